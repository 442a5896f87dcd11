#include "zx80tok/commands/commands.h"

static const char help[] =
    "usage: zx80tok [OPTION]... LISTING [-o OUT.o|OUT.p|OUT.wav]\n"
    "       zx80tok --list [--exact] [--pick N] PROGRAM|RECORDING\n"
    "       zx80tok [--pick N] RECORDING|PROGRAM.p [-o OUT.o|OUT.p|OUT.wav]\n"
    "Turns a ZX80 or ZX81 listing into the file that the machine saves, or back.\n"
    "\n"
    "  --machine zx80|zx81     .p, .81, .p81 and .b81 imply zx81\n"
    "  --ram 1k|2k|4k|8k|16k   report the bytes used and free in that much memory\n"
    "  --notation plain|sync|eightyone|zxtext2p|zmakebas   how the text is spelled\n"
    "  --code FILE[@LINE]      machine code in a REM, at 16427 (ZX81: 16514)\n"
    "  --autostart LINE, --name NAME   ZX81: run after LOAD; the name on tape\n"
    "  --collapse              ZX81: save the empty screen in 25 bytes, as 1K does\n"
    "  --article, --pick N     find the listing in prose; choose among several\n"
    "  --rows FIRST-LAST       take only these rows of the file\n"
    "  --wrap none|words|COLUMN   how the page broke its lines\n"
    "  --errata FILE, --clean  apply corrections; print the listing as it is then\n"
    "  --suggest FILE, --sheet FILE.png   the proofreader's errata; a proof sheet\n"
    "  --list, --exact         write a listing that rebuilds it; with every byte\n"
    "  -o FILE, --check        name the output; write nothing\n"
    "  --force                 replace errata or a listing that has been edited\n"
    "  -g, -MF FILE, -MT NAME, -MP   write OUT.map, for the player; a depfile\n"
    "  -Werror, -Wno-NAME, --diagnostics=text|json|github, --color, --version\n"
    "\n"
    "Example:\n"
    "  zx80tok --ram 1k game.bas -o game.o && player run game.o\n";

static bool check_options(struct tool *tool, const struct zx80tok_command *build, bool list)
{
    if (list)
        return options_allow_only(tool, "--list --exact --pick --machine " OUTPUT_OPTION_NAMES,
                                  "with --list") &&
               output_check_options(tool, &build->output, "a listing", listing_endings);
    return !build->intake.request.clean ||
           options_refuse(tool, "-o -g -MF -MT -MP", "with --clean, which only prints");
}

int main(int argc, char **argv)
{
    static const char *const rams[] = { "1k", "2k", "4k", "8k", "16k", NULL };
    struct tool tool;
    struct zx80tok_command build = { .own = zx80tok_defaults };
    build.own.machine = -1;
    int ram = -1;
    bool list = false;
    bool exact = false;
    const struct option options[] = {
        { "--machine", .choice = &build.own.machine, .choices = zx80tok_machines },
        { "--ram", .choice = &ram, .choices = rams },
        { "--notation", .choice = &build.own.notation, .choices = zx80tok_notations },
        { "--code", .list = &build.own.code },
        { "--autostart", .text = &build.own.autostart },
        { "--collapse", .flag = &build.own.collapse },
        { "--name", .text = &build.own.name },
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
        zx80tok_command_build(&tool, path, build);
    }
    return tool_finish(&tool);
}
