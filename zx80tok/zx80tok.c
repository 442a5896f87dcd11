#include "zx80tok/zx80tok.h"

#include <string.h>

#include "common/base/path.h"
#include "common/media/media.h"
#include "common/media/tape.h"
#include "common/text/intake.h"
#include "common/zx80/image.h"
#include "zx80tok/basic/parse.h"
#include "zx80tok/proof/proofread.h"

const char *const zx80tok_notations[] = { "plain", "sync", "eightyone", NULL };
const char *const zx80tok_warnings[] = { INTAKE_WARNINGS, PROGRAM_WARNINGS, BASIC_PROOF_WARNINGS,
                                         NULL };
const struct zx80tok_options zx80tok_defaults = { .notation = -1 };

static void reread(struct proof *proof, const void *context)
{
    const struct dialect *first = context;
    struct dialect dialect = { first->notation, first->operator_names, .has_labels = false };
    struct program program = { 0 };
    parse_listing(&program, &dialect, proof->listing, proof, proof->build->diag);
    zx80_proofread_program(proof, &dialect, &program);
    zx80_program_free(&program);
    VEC_FREE(&dialect.labels);
}

static bool read_listing(struct build *build, enum notation notation, struct program *program)
{
    const struct source *source = build_decode(build);
    if (source == NULL)
        return false;
    struct dialect dialect = { .notation = notation };
    dialect_find_names(&dialect, source->text);
    bool is_labelled = notation == NOTATION_EIGHTYONE && !build->request->article;
    const struct language language = {
        .layout = is_labelled ? LAYOUT_LABELLED : LAYOUT_NUMBERED,
        .context = &dialect,
        .builder = "zx80tok",
        .try_line = parse_try_line,
        .is_aside = parse_is_aside,
        .is_keyword = parse_is_keyword,
        .keyword_at = parse_keyword_at,
        .spells_spaces = notation == NOTATION_SYNC,
    };
    struct text listing = { 0 };
    const char *readings;
    bool ok = intake_listing(build, source, &language, &listing, &readings);
    if (ok) {
        struct proof proof = {
            build, &listing, &language, readings, { zx80_spell_keys, reread, &dialect }, .effort = 0
        };
        if (text_chars(&listing) != source->text) /* errata and joined rows may bring more */
            dialect_find_names(&dialect, text_chars(&listing));
        program_reserve(program, source->row_count, source->len);
        parse_listing(program, &dialect, &listing, &proof, build->diag);
        zx80_proofread_program(&proof, &dialect, program);
        proof_finish(&proof, zx80_typeface(&dialect));
    }
    text_free(&listing);
    VEC_FREE(&dialect.labels);
    return ok;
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

static void add_code(struct build *build, const char *path, struct program *program)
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
    if (code.len == 0 || program_has_line(program, number)) {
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
    struct buf body = { 0 };
    buf_add_byte(&body, ZX80_REM);
    buf_add(&body, code.data, code.len);
    program_type_line(program, number, buf_bytes(&body), false, NO_SPAN);
    buf_free(&body);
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
    struct program program = { 0 };
    enum notation usual =
        path_has_ending(request->name, ".b80") ? NOTATION_EIGHTYONE : NOTATION_PLAIN;
    if (read_listing(&build, options->notation >= 0 ? (enum notation)options->notation : usual,
                     &program)) {
        for (size_t i = 0; i < options->code.count; i++)
            add_code(&build, options->code.items[i], &program);
        size_t size = program_link(&program, &result->media,
                                   request->wants_map ? &result->map : NULL, build.diag);
        check_size(&build, request->name, options->ram_kb, size);
    }
    zx80_program_free(&program);
    return build_finish(&build);
}
