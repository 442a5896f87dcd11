#include "zx80tok/zx80tok.h"

#include <string.h>

#include "common/base/path.h"
#include "common/media/media.h"
#include "common/media/tape.h"
#include "common/text/intake.h"
#include "common/zx80/image.h"
#include "zx80tok/proof/proofread.h"

const char *const zx80tok_notations[] = { "plain", "sync", "eightyone", NULL };
const char *const zx80tok_warnings[] = {
    INTAKE_WARNINGS,  W_EMPTY_PROGRAM, W_EMPTY_REM,          W_LINE_ORDER, W_LOWER_CASE,
    W_NEWLINE_IN_REM, W_REPEATED_LINE, BASIC_PROOF_WARNINGS, NULL,
};
const struct zx80tok_options zx80tok_defaults = { .notation = -1 };

/* The functions of `struct language`, by which the intake joins rows. The context is the dialect.
 */

static bool try_line(void *context, const char *text, size_t len, struct buf *stored,
                     size_t *reached)
{
    const struct zx80_dialect *dialect = context;
    struct listing_row row = listing_read_row(zx80tok_rules(dialect->notation), text, len, 0);
    *reached = row.start;
    if (row.number < 1 || row.number > ZX80_LAST_LINE)
        return false;

    struct lexed_line lexed = { 0 };
    zx80tok_lex_line(dialect, text + row.body, len - row.body, &lexed);
    struct zx80_verdict verdict = zx80_check_statement(lexed.codes.data, lexed.codes.len);
    size_t code = verdict.problem == ZX80_WANTS_STATEMENT ? verdict.culprit : verdict.marker;
    bool is_taken = verdict.problem == ZX80_FINE && lexed.fault == LEX_FINE;
    if (is_taken)
        add_stored_line(stored, (unsigned)row.number, buf_bytes(&lexed.codes));
    else if (is_syntax_error_first(&verdict, &lexed))
        *reached = row.body + lexed.origins.items[code];
    else
        *reached = row.body + lexed.fault_at;
    zx80tok_free_line(&lexed);
    return is_taken;
}

static bool is_aside(void *context, const char *text, size_t len)
{
    const struct zx80_dialect *dialect = context;
    struct listing_row row = listing_read_row(zx80tok_rules(dialect->notation), text, len, 0);
    return listing_is_aside(&row);
}

static bool is_keyword(const char *word, size_t len)
{
    /* The machine spells its functions out, and has no token for them. */
    static const char *const others[] = { "GO",  "SUB", "GOTO", "GOSUB", "RANDOMIZE",
                                          "ABS", "CHR", "CODE", "PEEK",  "RND",
                                          "STR", "TL",  "USR",  NULL };
    for (unsigned code = ZX80_THEN; code <= ZX80_REM; code++) {
        if (zx80_is_keyword(code) && is_word(word, len, zx80_token_text(code)))
            return true;
    }
    return choice_find(others, word, len) >= 0;
}

static const char *keyword_at(size_t index)
{
    for (unsigned code = ZX80_LIST; code <= ZX80_REM; code++) {
        if (zx80_is_keyword(code) && index-- == 0)
            return zx80_token_text(code);
    }
    return NULL;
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
static bool read_listing(struct build *build, enum zx80_notation notation, struct text *listing,
                         struct zx80_program *program)
{
    const struct source *source = build_decode(build);
    if (source == NULL)
        return false;
    struct zx80_dialect dialect = { .notation = notation };
    zx80tok_find_names(&dialect, source->text);
    bool is_labelled = notation == NOTATION_EIGHTYONE && !build->request->article;
    const struct language language = {
        .layout = is_labelled ? LAYOUT_LABELLED : LAYOUT_NUMBERED,
        .context = &dialect,
        .builder = "zx80tok",
        .try_line = try_line,
        .is_aside = is_aside,
        .is_keyword = is_keyword,
        .keyword_at = keyword_at,
        .spells_spaces = notation == NOTATION_SYNC,
    };
    const char *readings;
    if (!intake_listing(build, source, &language, listing, &readings))
        return false;
    struct proof proof = {
        build, listing, &language, readings, { zx80tok_spell_keys, reread, &dialect }, .effort = 0
    };
    if (text_chars(listing) != source->text) /* errata and joined rows may bring more names */
        zx80tok_find_names(&dialect, text_chars(listing));
    zx80tok_parse(program, &dialect, listing, &proof, build->diag);
    zx80tok_proofread(&proof, &dialect, program);
    proof_finish(&proof, zx80tok_typeface(&dialect));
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
    if (tape_is_certain(code) || kind_is_sound(code) ||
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
    if (newline != NULL)
        diag_file_warn(build->diag, W_NEWLINE_IN_REM, path,
                       "the byte at offset %zu is 76h, which ends a line: the ZX80 takes what "
                       "follows for another",
                       (size_t)(newline - code.data));
}

static void check_size(struct build *build, const char *path, unsigned ram_kb, size_t size)
{
    size_t ram = ram_kb > 0 ? (size_t)ram_kb * 1024 : ZX80_MAX_RAM;
    size_t limit = zx80_image_limit(ram);
    if (size > limit) {
        diag_file_error(build->diag, STATUS_BAD_INPUT, path,
                        "the program is %zu bytes, %zu too many: a %uK ZX80 can load at most %zu",
                        size, size - limit, (unsigned)(ram / 1024), limit);
    } else if (ram_kb > 0 && build->diag->errors == 0) {
        build->diag->last_hidden = false; /* this note belongs to no warning */
        diag_note(build->diag, NO_SPAN,
                  "%zu of %zu bytes used, %zu free for variables, the screen and the stack", size,
                  ram, ram - size);
    }
}

bool zx80tok_build(const struct build_request *request, const struct zx80tok_options *options,
                   const struct file_reader *reader, struct build_result *result)
{
    struct build build = build_start(request, reader, result);
    struct text listing = { 0 };
    struct zx80_program program = { 0 };
    enum zx80_notation usual =
        path_has_ending(request->name, ".b80") ? NOTATION_EIGHTYONE : NOTATION_PLAIN;
    if (read_listing(&build, options->notation >= 0 ? (enum zx80_notation)options->notation : usual,
                     &listing, &program)) {
        for (size_t i = 0; i < options->code.count; i++)
            add_code(&build, options->code.items[i], &program);
        check_size(&build, request->name, options->ram_kb, zx80tok_link(&program, &result->media));
        if (request->wants_map)
            listing_map(&program.listing, &result->map);
    }
    zx80tok_free_program(&program);
    text_free(&listing);
    return build_finish(&build);
}
