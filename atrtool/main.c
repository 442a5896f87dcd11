/* Chooses the command. */
#include <string.h>

#include "atrtool/atrtool.h"
#include "common/media/xex.h"

const char *const atrtool_warnings[] = {
    W_BOOT,      W_DAMAGE,   W_IMAGE_SIZE, W_NO_RUN_ADDRESS, W_SHORT_NAME, W_SKIPPED_FILE,
    W_STALE_MAP, W_XEX_TAIL, NULL,
};

static const char help[] =
    "usage: atrtool COMMAND IMAGE ...      Make, read, edit and check Atari disks.\n"
    "\n"
    "  create OUT.atr [FILE[=NAME]]...     a new disk: --format, --boot, --dos\n"
    "  ls IMAGE [NAME]...                  list files\n"
    "  info IMAGE|PROGRAM.xex              describe a disk, or a program's segments\n"
    "  check IMAGE... [--repair]           name each fault, or mend it\n"
    "  get IMAGE NAME... [-o PATH]         copy files out\n"
    "  extract IMAGE [-o FOLDER]           copy everything out\n"
    "  put IMAGE FILE[=NAME]...            copy files and folders in\n"
    "  rm|mkdir|lock|unlock IMAGE NAME...\n"
    "  mv IMAGE NAME... NEW                rename, or move into a folder\n"
    "  convert IMAGE -o OUT.atr|OUT.xfd    change the container\n"
    "\n"
    "It reads ATR, XFD, DCM and gzip, with DOS 2.0, 2.5, MyDOS or SpartaDOS on them.\n"
    "NAME may have folders, * and ?. atrtool COMMAND --help gives its options.\n"
    "\n"
    "example: atrtool create game.atr --boot game.xex --dos builtin levels.dat\n";

static const struct {
    const char *name;
    void (*run)(struct tool *tool, int argc, char **argv);
} commands[] = {
    { "create", atrtool_create },   { "ls", atrtool_ls },     { "info", atrtool_info },
    { "check", atrtool_check },     { "get", atrtool_get },   { "extract", atrtool_get },
    { "put", atrtool_put },         { "rm", atrtool_rm },     { "mv", atrtool_mv },
    { "mkdir", atrtool_mkdir },     { "lock", atrtool_lock }, { "unlock", atrtool_lock },
    { "convert", atrtool_convert },
};

static void report_unknown(struct tool *tool, const char *word)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *name = commands[i].name;
        if (edit_distance(word, strlen(word), name, strlen(name)) <= strlen(name) / 3) {
            diag_usage(&tool->diag, "unknown command '%s'; did you mean %s?", word, name);
            return;
        }
    }
    diag_usage(&tool->diag, "unknown command '%s'; see --help", word);
}

static void run_command(struct tool *tool, int argc, char **argv)
{
    /* Options may come before the command, which then moves to the front. */
    int at = 1;
    while (at < argc && argv[at][0] == '-')
        at++;
    for (size_t i = 0; at < argc && i < COUNT_OF(commands); i++) {
        if (strcmp(argv[at], commands[i].name) == 0) {
            char *name = argv[at];
            memmove(argv + 2, argv + 1, (size_t)(at - 1) * sizeof *argv);
            argv[1] = name;
            commands[i].run(tool, argc - 1, argv + 1);
            return;
        }
    }
    const struct command_line line = { help, NULL, atrtool_warnings, "a command", 1, 1 };
    struct strings operands;
    if (options_parse(tool, &line, MIN(argc, at + 1), argv, &operands))
        report_unknown(tool, operands.items[0]);
}

int main(int argc, char **argv)
{
    struct tool tool;
    tool_start(&tool, "atrtool");
    run_command(&tool, argc, argv);
    return tool_finish(&tool);
}
