#include "zx80tok/commands/commands.h"

#include "common/base/path.h"
#include "common/media/media.h"
#include "common/zx80/cassette.h"
#include "zx80tok/commands/recording.h"
#include "zx80tok/list.h"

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
        recording_take_program(tool, path_shown(path), sound, &options->intake.request.picks,
                               ZX80_NEED_FILE, &file))
        write_media(tool, &options->output, buf_bytes(&file), NULL);
    buf_free(&file);
}

void build_program(struct tool *tool, const char *path, const struct build_options *options)
{
    struct bytes contents;
    struct build_request request;
    if (!tool_read(tool, path, &contents))
        return;
    if (kind_is_sound(contents)) {
        convert_recording(tool, path, contents, options);
    } else if (intake_make_request(tool, &options->intake, path, contents, &request)) {
        struct build_result result;
        request.wants_map = options->output.map;
        zx80tok_build(&request, &options->own, &tool->reader, &result);
        if (intake_take_result(tool, &options->intake, &result))
            write_media(tool, &options->output, buf_bytes(&result.media), &result.map);
        build_result_free(&result);
    }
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
    if (read_program(tool, path, &options->intake.request.picks, exact, &file) &&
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
