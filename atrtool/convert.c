/* atrtool convert */
#include "atrtool/commands.h"
#include "atrtool/image_file.h"
#include "common/base/path.h"
#include "common/host/file.h"

static const char help[] =
    "usage: atrtool convert IMAGE [-o] [OUT.atr|OUT.xfd]\n"
    "\n"
    "Writes the same sectors as a plain ATR or XFD; by default to IMAGE's name.atr.\n"
    "\n"
    "  --force    replace a file that is there already\n"
    "  --check    write nothing\n"
    "  -MF FILE, -MT TARGET, -MP    write a depfile\n"
    "\n"
    "example: atrtool convert game.dcm -o game.atr\n";

static const char *default_output(struct tool *tool, const char *input)
{
    input = image_unpacked_path(tool, input);
    return path_is_standard(input) ? input : path_with_ending(&tool->arena, input, ".atr");
}

static void convert(struct tool *tool, const char *input, struct output_options *output, bool force)
{
    struct image image;
    image_start(&image, tool, input);
    if (image_read(&image, false) && image_decode(&image)) {
        if (!force && !output->check && !path_is_standard(output->path) &&
            file_exists(output->path))
            diag_file_error(&tool->diag, STATUS_BAD_INPUT, output->path,
                            "the file is there already; --force replaces it");
        image_adopt_map(&image, input, buf_bytes(&image.file));
        image_write_new(&image, output);
    }
    image_close(&image);
}

void command_convert(struct tool *tool, int argc, char **argv)
{
    struct output_options output = { 0 };
    bool force = false;
    const struct option options[] = {
        { "-o", .text = &output.path },
        { "--check", .flag = &output.check },
        { "--force", .flag = &force },
        DEPFILE_OPTIONS(output),
        { 0 },
    };
    const struct command_line line = { help, options, atrtool_warnings, "an image", 1, 2 };
    struct arguments operands;
    if (!options_parse(tool, &line, argc, argv, &operands))
        return;
    if (operands.count == 2 && output.path != NULL) {
        diag_usage(&tool->diag, "there are two names for the output");
        return;
    }
    /* As with every builder, -o may name a file that an earlier build left. */
    force = force || output.path != NULL;
    if (output.path == NULL)
        output.path =
            operands.count == 2 ? operands.items[1] : default_output(tool, *operands.items);
    convert(tool, operands.items[0], &output, force);
}
