#include "zx80tok/zx80tok.h"

#include "common/base/path.h"
#include "common/media/media.h"
#include "common/media/tape.h"
#include "common/text/intake.h"
#include "zx80tok/proof/proofread.h"
#include "zx80tok/zx80/zx80.h"
#include "zx80tok/zx81/zx81.h"

const char *const zx80tok_machines[] = { "zx80", "zx81", NULL };
const char *const zx80tok_notations[] = {
    "plain", "sync", "eightyone", "zxtext2p", "zmakebas", NULL
};
const char *const zx80tok_warnings[] = {
    INTAKE_WARNINGS,  W_EMPTY_PROGRAM, W_EMPTY_REM,          W_LINE_ORDER, W_LOWER_CASE,
    W_NEWLINE_IN_REM, W_REPEATED_LINE, BASIC_PROOF_WARNINGS, NULL,
};
const struct zx80tok_options zx80tok_defaults = { .notation = -1 };

/* For `struct language`, by which the intake joins rows. The context is the dialect. */

static bool try_line(void *context, const char *text, size_t len, struct buf *stored,
                     size_t *reached)
{
    const struct zx80_dialect *dialect = context;
    struct listing_row row = listing_read_row(zx80tok_rules(dialect->notation), text, len, 0);
    *reached = row.start;
    if (row.number == NO_NUMBER || row.number > ZX80_LAST_LINE)
        return false;

    struct lexed_line lexed = { 0 };
    size_t start = stored->len;
    zx80tok_lex_line(dialect, text + row.body, len - row.body, &lexed);
    struct bytes codes = buf_bytes(&lexed.codes);
    bool is_taken = zx80tok_may_number(dialect->basic, row.number, codes);
    if (is_taken) {
        struct zx80_verdict verdict =
            zx80tok_store_line(dialect->basic, (unsigned)row.number, codes, stored);
        size_t code = verdict.problem == ZX80_WANTS_STATEMENT ? verdict.culprit : verdict.marker;
        is_taken = verdict.problem == ZX80_FINE && lexed.fault == LEX_FINE;
        if (!is_taken)
            *reached =
                row.body + (is_syntax_error_first(&verdict, &lexed) ? lexed.origins.items[code]
                                                                    : lexed.fault_at);
    }
    stored->len = is_taken ? stored->len : start;
    zx80tok_free_line(&lexed);
    return is_taken;
}

static bool is_aside(void *context, const char *text, size_t len)
{
    const struct zx80_dialect *dialect = context;
    struct listing_row row = listing_read_row(zx80tok_rules(dialect->notation), text, len, 0);
    return listing_is_aside(&row);
}

/* Parses and proofreads the listing of `proof`, which has a suggested correction in it. */
static void reread(struct proof *proof, const void *context)
{
    struct zx80_dialect dialect = *(const struct zx80_dialect *)context;
    struct zx80_program program = { 0 };
    zx80tok_parse(&program, &dialect, proof->listing, proof, proof->build->diag);
    zx80tok_proofread(proof, &dialect, &program);
    zx80tok_free_program(&program);
}

/* Fills `listing` with the clean text, and parses that. False if there is nothing to parse. */
static bool read_listing(struct build *build, struct zx80_dialect *dialect, struct text *listing,
                         struct zx80_program *program)
{
    const struct source *source = build_decode(build);
    if (source == NULL)
        return false;
    dialect_survey(dialect, source->text);
    bool is_labelled = dialect_numbers_lines(dialect) && !build->request->article;
    struct language language = dialect->basic->language;
    language.layout = is_labelled ? LAYOUT_LABELLED : LAYOUT_NUMBERED;
    language.context = dialect;
    language.try_line = try_line;
    language.is_aside = is_aside;
    language.spells_spaces = dialect->notation == NOTATION_SYNC;
    const char *readings;
    if (!intake_listing(build, source, &language, listing, &readings))
        return false;
    struct proof proof = {
        build,      listing, &language, readings, { dialect->basic->spell_keys, reread, dialect },
        .effort = 0
    };
    if (text_chars(listing) != source->text) /* errata and joined rows may bring more names */
        dialect_survey(dialect, text_chars(listing));
    zx80tok_parse(program, dialect, listing, &proof, build->diag);
    zx80tok_proofread(&proof, dialect, program);
    proof_finish(&proof, zx80tok_typeface(dialect));
    program->listing.proof = NULL;
    return true;
}

/* Takes "@LINE" off the end of `*path`; the line is 1 without it, and 0 after an error. */
static unsigned split_line_number(struct build *build, const char **path)
{
    const char *mark = strrchr(*path, '@');
    long number;
    if (mark == NULL || !parse_number(mark + 1, strlen(mark + 1), &number))
        return 1;
    if (number < 1 || number > ZX80_LAST_LINE) {
        diag_usage(build->diag, "--code %s: a line number runs from 1 to %d", *path,
                   ZX80_LAST_LINE);
        return 0;
    }
    *path = arena_copy(build->arena, *path, (size_t)(mark - *path));
    return (unsigned)number;
}

static void add_code(struct build *build, const char *path, struct zx80_program *program)
{
    unsigned number = split_line_number(build, &path);
    struct bytes code;
    if (number == 0 || !build_read(build, path, &code) || !dump_decode(build, path, -1, &code))
        return;
    struct zx80_image image;
    if (tape_is_certain(code) || kind_is_sound(code) || zx81_image_is(code) ||
        (zx80_image_read(&image, path, code, &(struct diag){ 0 }) &&
         image.variables.data[image.variables.len - 1] == ZX80_VARIABLES_END)) {
        diag_usage(build->diag, "--code %s: this is a tape or a whole program, not bare code",
                   path);
        return;
    }
    if (code.len == 0 || !zx80tok_add_code(program, number, code)) {
        diag_file_error(build->diag, STATUS_BAD_INPUT, path,
                        code.len == 0
                            ? "there is no code for line %u: the file is empty"
                            : "there is a line %u already; name a free one with FILE@LINE",
                        number);
        return;
    }
    const uint8_t *newline = memchr(code.data, ZX80_NEWLINE, code.len);
    if (newline != NULL && !program->basic->has_line_lengths)
        diag_file_warn(build->diag, W_NEWLINE_IN_REM, path,
                       "the byte at offset %zu is 76h, which ends a line: the ZX80 takes what "
                       "follows for another",
                       (size_t)(newline - code.data));
}

static void check_size(struct build *build, const struct zx80_program *program, unsigned ram_kb,
                       size_t size)
{
    const struct zx8x_basic *basic = program->basic;
    /* A copy of a ZX81's file may come from a larger RAM pack, or be machine code. */
    bool is_copy = basic == &zx80tok_zx81_basic && program->system.len > 0;
    size_t ram = ram_kb > 0 ? (size_t)ram_kb * 1024 : is_copy ? 3 * ZX80_MAX_RAM : ZX80_MAX_RAM;
    size_t limit = (is_copy ? zx81_image_limit : basic->size_limit)(ram);
    if (size > limit) {
        diag_file_error(build->diag, STATUS_BAD_INPUT, build->request->name,
                        "the program is %zu bytes, %zu too many: a %uK %s can load at most %zu",
                        size, size - limit, (unsigned)(ram / 1024), basic->title, limit);
    } else if (ram_kb > 0 && build->diag->errors == 0) {
        size_t used = size + basic->unsaved_size;
        build->diag->last_hidden = false; /* this note belongs to no warning */
        diag_note(build->diag, NO_SPAN,
                  "%zu of %zu bytes used, %zu free for variables, the screen and the stack", used,
                  ram, ram - used);
    }
}

void zx80tok_add_name(const char *given, struct bytes own, const char *path, struct buf *file,
                      struct diag *diag)
{
    struct buf name = { 0 };
    if (given != NULL) {
        bool is_valid = zx81_charset.read(given, strlen(given), &name) == strlen(given);
        for (size_t i = 0; i < name.len; i++)
            is_valid &= name.data[i] < ZX81_INVERSE;
        if (!is_valid || name.len == 0 || name.len > ZX81_LONGEST_NAME)
            diag_usage(diag, "--name takes 1 to %d of the ZX81's characters, none inverse",
                       ZX81_LONGEST_NAME);
    } else if (own.len > 0) {
        buf_add(&name, own.data, own.len);
    } else {
        const char *stem = path_name(path);
        for (size_t i = 0; i < strlen(stem) - strlen(path_ending(stem)); i++) {
            if (is_alnum(stem[i]) && name.len < ZX81_LONGEST_NAME)
                buf_add_byte(&name, zx80_alphanumeric(stem[i]));
        }
    }
    if (name.len == 0)
        buf_add_byte(&name, ZX81_LETTER('P'));
    name.data[name.len - 1] |= ZX81_INVERSE;
    buf_add(file, name.data, name.len);
    buf_free(&name);
}

static void link_program(struct build *build, const struct zx80tok_options *options,
                         struct zx80_program *program)
{
    struct zx81_extras *extras = &program->zx81;
    for (size_t i = 0; i < options->code.count; i++)
        add_code(build, options->code.items[i], program);
    if (program->listing.lines.count == 0 && program->variables.len == 0 &&
        build->diag->errors == 0)
        diag_warn(build->diag, W_EMPTY_PROGRAM, NO_SPAN, "the listing has no lines");
    if (options->autostart != NULL) {
        extras->autostart = options->autostart;
        extras->autostart_len = strlen(options->autostart);
        extras->autostart_place = NO_SPAN;
    }
    extras->is_collapsed |=
        options->collapse ||
        (options->ram_kb > 0 && ZX81_RAM + options->ram_kb * 1024 < ZX81_FULL_DISPLAY_RAMTOP);
    if (options->is_for_tape && options->machine == ZX80TOK_ZX81)
        zx80tok_add_name(options->name, buf_bytes(&extras->name), build->request->name,
                         &build->result->media, build->diag);
    check_size(build, program, options->ram_kb,
               program->basic->link(program, &build->result->media));
}

bool zx80tok_build(const struct build_request *request, const struct zx80tok_options *options,
                   const struct file_reader *reader, struct build_result *result)
{
    struct build build = build_start(request, reader, result);
    struct text listing = { 0 };
    struct zx80_program program = { 0 };
    bool is_eightyone =
        path_has_ending(request->name, ".b80") || path_has_ending(request->name, ".b81");
    struct zx80_dialect dialect = {
        options->machine == ZX80TOK_ZX81 ? &zx80tok_zx81_basic : &zx80tok_zx80_basic,
        options->notation >= 0 ? (enum zx80_notation)options->notation
        : is_eightyone         ? NOTATION_EIGHTYONE
                               : NOTATION_PLAIN,
        .is_notation_given = options->notation >= 0 || is_eightyone,
        .awaits_code = options->code.count > 0,
    };
    if (dialect.notation >= NOTATION_ZXTEXT2P && options->machine != ZX80TOK_ZX81) {
        diag_usage(build.diag, "--notation %s is for the ZX81: add --machine zx81",
                   zx80tok_notations[dialect.notation]);
    } else if (read_listing(&build, &dialect, &listing, &program)) {
        link_program(&build, options, &program);
        if (request->wants_map)
            listing_map(&program.listing, &result->map);
    }
    zx80tok_free_program(&program);
    multiset_free(&dialect.names);
    text_free(&listing);
    return build_finish(&build);
}

bool zx80tok_list(enum zx80tok_machine machine, const char *name, struct bytes file, bool exact,
                  struct buf *out, struct diag *diag)
{
    return (machine == ZX80TOK_ZX81 ? zx80tok_list_zx81 : zx80tok_list_zx80)(name, file, exact, out,
                                                                             diag);
}
