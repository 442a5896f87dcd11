#include "zx80tok/build.h"

#include <string.h>

#include "common/base/path.h"
#include "common/media/kind.h"
#include "common/media/tape.h"
#include "common/text/decode.h"
#include "common/text/dump.h"
#include "common/zx80/cassette.h"
#include "zx80tok/basic/parse.h"
#include "zx80tok/list.h"
#include "zx80tok/proof/proofread.h"
#include "zx80tok/recording.h"

static void reread(struct proof *proof, const void *context)
{
    const struct dialect *first = context;
    struct dialect dialect = { first->notation, first->operator_names, .has_labels = false };
    struct program program = { 0 };
    parse_listing(&program, &dialect, proof->listing, proof, &proof->tool->diag);
    proofread_program(proof, &dialect, &program);
    program_free(&program);
    VEC_FREE(&dialect.labels);
}

static bool read_listing(struct tool *tool, const char *path, struct bytes contents,
                         const struct build_options *options, struct program *program)
{
    const struct source *source =
        text_decode(&tool->arena, path_shown(path), contents, &tool->diag);
    if (source == NULL)
        return false;
    struct dialect dialect = { .notation = options->notation };
    dialect_find_names(&dialect, source->text);
    bool is_labelled = options->notation == NOTATION_EIGHTYONE && !options->intake.article;
    const struct language language = {
        .layout = is_labelled ? LAYOUT_LABELLED : LAYOUT_NUMBERED,
        .context = &dialect,
        .try_line = parse_try_line,
        .is_aside = parse_is_aside,
        .is_keyword = parse_is_keyword,
        .keyword_at = parse_keyword_at,
        .spells_spaces = options->notation == NOTATION_SYNC,
    };
    struct text listing = { 0 };
    const char *readings;
    bool ok = intake_listing(tool, source, &options->intake, &language, &listing, &readings);
    if (ok) {
        struct proof proof = {
            tool, &listing, &language, readings, { zx80_spell_keys, reread, &dialect }, .effort = 0
        };
        if (text_chars(&listing) != source->text) /* errata and joined rows may bring more */
            dialect_find_names(&dialect, text_chars(&listing));
        program_reserve(program, source->row_count, source->len);
        parse_listing(program, &dialect, &listing, &proof, &tool->diag);
        proofread_program(&proof, &dialect, program);
        proof_finish(&proof, &options->intake, zx80_typeface(&dialect));
    }
    text_free(&listing);
    VEC_FREE(&dialect.labels);
    return ok;
}

/* Takes "@LINE" off the end of `*path`; the line is 1 without it, and 0 after an error. */
static unsigned split_line_number(struct tool *tool, const char **path)
{
    const char *mark = strrchr(*path, '@');
    long number;
    if (mark == NULL || !parse_number(mark + 1, strlen(mark + 1), &number))
        return 1;
    if (number < 1 || number > ZX80_LAST_LINE) {
        diag_usage(&tool->diag, "--code %s: a line number runs from 1 to %d", *path,
                   ZX80_LAST_LINE);
        return 0;
    }
    *path = arena_copy(&tool->arena, *path, (size_t)(mark - *path));
    return (unsigned)number;
}

static void add_code(struct tool *tool, const char *path, struct program *program)
{
    unsigned number = split_line_number(tool, &path);
    struct bytes code;
    if (number == 0 || !tool_read(tool, path, &code) || !dump_decode(tool, path, -1, &code))
        return;
    struct zx80_image image;
    if (tape_is_certain(code) || kind_is_sound(code) ||
        (zx80_image_read(&image, path, code, &(struct diag){ 0 }) &&
         image.variables.data[image.variables.len - 1] == ZX80_VARIABLES_END)) {
        diag_usage(&tool->diag, "--code %s: this is a tape or a whole program, not bare code",
                   path);
        return;
    }
    if (code.len == 0 || program_has_line(program, number)) {
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, path,
                        code.len == 0
                            ? "there is no code for line %u: the file is empty"
                            : "there is a line %u already; name a free one with FILE@LINE",
                        number);
        return;
    }
    const uint8_t *newline = memchr(code.data, ZX80_NEWLINE, code.len);
    if (newline != NULL)
        diag_file_warn(&tool->diag, W_NEWLINE_IN_REM, path,
                       "the byte at offset %zu is 76h, which ends a line: the ZX80 takes what "
                       "follows for another",
                       (size_t)(newline - code.data));
    struct buf body = { 0 };
    buf_add_byte(&body, ZX80_REM);
    buf_add(&body, code.data, code.len);
    program_type_line(program, number, buf_bytes(&body), false, NO_SPAN);
    buf_free(&body);
}

static void check_size(struct tool *tool, const char *path, const struct build_options *options,
                       size_t size)
{
    size_t ram = (size_t)options->ram_kb * 1024;
    size_t limit = zx80_image_limit(ram);
    if (size > limit) {
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, path,
                        "the program is %zu bytes, %zu too many: a %uK ZX80 can load at most %zu",
                        size, size - limit, options->ram_kb, limit);
    } else if (options->report_size && tool->diag.errors == 0) {
        tool->diag.last_hidden = false; /* this note belongs to no warning */
        diag_note(&tool->diag, NO_SPAN,
                  "%zu of %zu bytes used, %zu free for variables, the screen and the stack", size,
                  ram, ram - size);
    }
}

static void write_media(struct tool *tool, const struct output_options *output, struct bytes file,
                        const struct srcmap *map)
{
    struct buf wav = { 0 };
    bool is_tape = path_has_ending(output->path, ".wav") && tool->diag.errors == 0;
    if (is_tape && file.len > ZX80_CASSETTE_LIMIT) {
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, output->path,
                        "with its #!excess the file is %zu bytes, and a tape takes at most %d",
                        file.len, ZX80_CASSETTE_LIMIT);
    } else if (is_tape) {
        zx80_cassette_write(file, &wav);
        file = buf_bytes(&wav);
    }
    output_write(tool, output, file, map);
    buf_free(&wav);
}

static void convert_recording(struct tool *tool, const char *path, struct bytes sound,
                              const struct build_options *options)
{
    struct buf file = { 0 };
    if (options_allow_only(tool, "--pick " OUTPUT_OPTION_NAMES, "to a recording") &&
        recording_take_program(tool, path_shown(path), sound, &options->intake.picks,
                               ZX80_NEED_FILE, &file))
        write_media(tool, &options->output, buf_bytes(&file), NULL);
    buf_free(&file);
}

void build_program(struct tool *tool, const char *path, const struct build_options *options)
{
    struct program program = { 0 };
    struct bytes contents;
    if (!tool_read(tool, path, &contents))
        return;
    if (kind_is_sound(contents)) {
        convert_recording(tool, path, contents, options);
    } else if (read_listing(tool, path, contents, options, &program)) {
        for (size_t i = 0; i < options->code.count; i++)
            add_code(tool, options->code.items[i], &program);
        struct buf file = { 0 };
        struct srcmap map = { 0 };
        size_t size = program_link(&program, &file, options->output.map ? &map : NULL, &tool->diag);
        check_size(tool, path_shown(path), options, size);
        write_media(tool, &options->output, buf_bytes(&file), &map);
        srcmap_free(&map);
        buf_free(&file);
    }
    program_free(&program);
}

/* Appends the .o file that `path` is, or that it records. */
static bool read_program(struct tool *tool, const char *path, const struct arguments *picks,
                         bool exact, struct buf *file)
{
    struct bytes contents;
    if (!tool_read(tool, path, &contents))
        return false;
    if (kind_is_sound(contents))
        return recording_take_program(tool, path_shown(path), contents, picks,
                                      exact ? ZX80_NEED_FILE : ZX80_NEED_LISTING, file);
    buf_add(file, contents.data, contents.len);
    return options_refuse(tool, "--pick", "to a .o file, which holds one program");
}

void build_listing(struct tool *tool, const char *path, bool exact,
                   const struct build_options *options)
{
    struct output_options output = options->output;
    struct buf file = { 0 };
    struct buf listing = { 0 };
    struct zx80_image image;
    if (read_program(tool, path, &options->intake.picks, exact, &file) &&
        zx80_image_read(&image, path_shown(path), buf_bytes(&file), &tool->diag)) {
        list_image(&image, exact, &listing);
        if (output.path == NULL)
            output.path = "-";
        output.role = FILE_EDITABLE;
        output_write(tool, &output, buf_bytes(&listing), NULL);
    }
    buf_free(&listing);
    buf_free(&file);
}
