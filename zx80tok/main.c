#include "zx80tok/commands/commands.h"

static const char help[] =
    "usage: zx80tok [OPTION]... LISTING [-o OUT.o|OUT.wav]\n"
    "       zx80tok --list [--exact] [--pick N] PROGRAM.o|RECORDING\n"
    "       zx80tok [--pick N] RECORDING [-o OUT.o]\n"
    "Turns a ZX80 (4K BASIC) listing into the file that the machine saves, or back.\n"
    "\n"
    "  --ram 1k|2k|4k|8k|16k   report the bytes used and free in that much memory\n"
    "  --notation NAME         plain; sync (# is a space); eightyone (# is a pound,\n"
    "                          line numbers are optional; the default for .b80)\n"
    "  --code FILE[@LINE]      put machine code in a REM; in line 1 it is at 16427\n"
    "  --article, --pick N     find the listing in prose; choose among several\n"
    "  --rows FIRST-LAST       take only these rows of the file\n"
    "  --wrap none|words|COLUMN   how the page broke its lines\n"
    "  --errata FILE, --clean  apply corrections; print the listing as it is then\n"
    "  --suggest FILE, --sheet FILE.png   the proofreader's errata; a proof sheet\n"
    "  --list                  write a listing that rebuilds the file\n"
    "  --exact                 with --list: and every other byte of the file\n"
    "  -o FILE, --check        name the output; write nothing\n"
    "  --force                 replace errata or a listing that has been edited\n"
    "  -g                      write OUT.map, for the player\n"
    "  -MF FILE, -MT NAME, -MP write a depfile\n"
    "  -Werror, -Wno-NAME, --diagnostics=text|json|github, --color, --version\n"
    "\n"
    "Example:\n"
    "  zx80tok --ram 1k game.bas -o game.o && player run game.o\n";

static bool check_options(struct tool *tool, const struct zx80tok_command *build, bool list)
{
    static const char *const endings[] = { ".o", ".80", ".wav", NULL };
    if (list)
        return options_allow_only(tool, "--list --exact --pick " OUTPUT_OPTION_NAMES,
                                  "with --list") &&
               output_check_options(tool, &build->output, "a listing", listing_endings);
    if (build->intake.request.clean)
        return options_refuse(tool, "-o -g -MF -MT -MP", "with --clean, which only prints");
    return output_check_options(tool, &build->output, "a ZX80 program", endings);
}

int main(int argc, char **argv)
{
    static const char *const rams[] = { "1k", "2k", "4k", "8k", "16k", NULL };
    struct tool tool;
    struct zx80tok_command build = { .own = zx80tok_defaults };
    int ram = -1;
    bool list = false;
    bool exact = false;
    const struct option options[] = {
        { "--ram", .choice = &ram, .choices = rams },
        { "--notation", .choice = &build.own.notation, .choices = zx80tok_notations },
        { "--code", .list = &build.own.code },
        { "--list", .flag = &list },
        { "--exact", .flag = &exact },
        { "--force", .flag = &tool.force },
        INTAKE_OPTIONS(build.intake),
        OUTPUT_OPTIONS(build.output),
        { 0 },
    };
    const struct command_line line = { help, options, zx80tok_warnings, "a listing or a program",
                                       1,    1 };
    struct strings operands;
    tool_start(&tool, "zx80tok");
    if (!options_parse(&tool, &line, argc, argv, &operands) || !check_options(&tool, &build, list))
        return tool_finish(&tool);

    const char *path = operands.items[0];
    if (list) {
        zx80tok_command_list(&tool, path, exact, &build);
    } else if (exact) {
        diag_usage(&tool.diag, "--exact goes with --list");
    } else {
        build.own.ram_kb = ram < 0 ? 0 : 1U << ram;
        output_default(&tool, &build.output, path, ".o");
        zx80tok_command_build(&tool, path, &build);
    }
    return tool_finish(&tool);
}
