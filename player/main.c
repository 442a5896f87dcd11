#include <string.h>

#include "common/tool/options.h"
#include "player/commands/commands.h"

static const char help[] =
    "usage: player COMMAND [OPTION]... FILE...\n"
    "Runs ZX80, ZX Spectrum and Atari 800XL media, with no proprietary ROM.\n\n"
    "  player run MEDIA               run it as a console program\n"
    "  player check MEDIA|FOLDER...   smoke-test many, with no script\n"
    "  player test SCRIPT|FOLDER...   run .play scripts\n\n"
    "Each command has its own --help.\n\n"
    "example: player run --screen title.png --for 3s chess.tap\n";

static void no_command(struct tool *tool, int argc, char **argv)
{
    const struct command_line line = { help, NULL, player_warnings, "a command", 1, SIZE_MAX };
    struct arguments operands;
    if (options_parse(tool, &line, argc, argv, &operands))
        diag_file_error(&tool->diag, STATUS_USAGE, NULL, "unknown command '%s'; see --help",
                        operands.items[0]);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(struct tool *tool, int argc, char **argv);
    } commands[] = {
        { "run", command_run },
        { "check", command_check },
        { "test", command_test },
    };
    struct tool tool;
    tool_start(&tool, "player");
    for (size_t i = 0; i < COUNT_OF(commands) && argc > 1; i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            commands[i].run(&tool, argc - 1, argv + 1);
            return tool_finish(&tool);
        }
    }
    no_command(&tool, argc, argv);
    return tool_finish(&tool);
}
