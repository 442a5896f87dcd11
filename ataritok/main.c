#include "ataritok/commands/commands.h"

#include "common/base/path.h"

static const char help[] =
    "usage: ataritok [OPTION]... LISTING [-o OUT.bas|OUT.lst]\n"
    "       ataritok --codes typo2|compute LISTING [-o OUT.txt]\n"
    "       ataritok --list PROGRAM.bas|DISK.atr [NAME]\n"
    "Turns an Atari BASIC listing into a file for LOAD (.bas) or ENTER (.lst), or\n"
    "back. If it has a magazine's two-letter codes, each line is checked by them.\n"
    "\n"
    "  --codes typo2|compute   put Antic's or Compute!'s codes before the lines\n"
    "  --codes none            ignore the codes that the listing has\n"
    "  --keep-refused          store a refused line as an ERROR- line, as BASIC does\n"
    "  --article, --pick N     find the listing in prose; choose among several\n"
    "  --rows FIRST-LAST       take only these rows of the file\n"
    "  --wrap none|words|COLUMN   how the page broke its lines\n"
    "  --errata FILE, --clean  apply corrections; print the listing as it is then\n"
    "  --suggest FILE, --sheet FILE.png   the proofreader's errata; a proof sheet\n"
    "  --list                  write a listing that rebuilds the program\n"
    "  -o FILE, --check        name the output; write nothing\n"
    "  --force                 replace errata or a listing that has been edited\n"
    "  -g                      write OUT.map, for the player\n"
    "  -MF FILE, -MT NAME, -MP write a depfile\n"
    "  -Werror, -Wno-NAME, --diagnostics=text|json|github, --color, --version\n"
    "\n"
    "Example:\n"
    "  ataritok game.txt -o game.bas && player game.bas\n";

/* Settles what is written, and where. */
static bool check_options(struct tool *tool, struct ataritok_command *command, bool list,
                          const struct strings *operands)
{
    static const char *const endings[] = { ".bas", ".lst", NULL };
    struct output_options *output = &command->output;
    bool adds_codes = command->own.codes < CODES_NONE;
    if (operands->count > 1 && !list) {
        diag_usage(&tool->diag, "give one listing; '%s' is another", operands->items[1]);
        return false;
    }
    if (command->intake.request.clean && !list) {
        if (!options_refuse(tool, "-o -g -MF -MT -MP", "with --clean, which only prints"))
            return false;
        command->intake.request.clean = !adds_codes;
    }
    if (output->path == NULL && (list || adds_codes))
        output->path = "-";
    output_default(tool, output, operands->items[0], ".bas");
    command->writes_listing = list || path_has_ending(output->path, ".lst") ||
                              (adds_codes && !path_has_ending(output->path, ".bas"));
    return (!list || options_allow_only(tool, "--list --codes --pick " OUTPUT_OPTION_NAMES,
                                        "with --list")) &&
           (!command->writes_listing ||
            options_refuse(tool, "-g", "when the output is a listing")) &&
           output_check_options(tool, output,
                                command->writes_listing ? "a listing" : "an Atari BASIC program",
                                endings);
}

int main(int argc, char **argv)
{
    struct tool tool;
    struct ataritok_command command = { .own = ataritok_defaults };
    bool list = false;
    const struct option options[] = {
        { "--codes", .choice = &command.own.codes, .choices = ataritok_schemes },
        { "--keep-refused", .flag = &command.own.keeps_refused },
        { "--list", .flag = &list },
        { "--force", .flag = &tool.force },
        INTAKE_OPTIONS(command.intake),
        OUTPUT_OPTIONS(command.output),
        { 0 },
    };
    const struct command_line line = { help, options, ataritok_warnings, "a listing or a program",
                                       1,    2 };
    struct strings operands;
    tool_start(&tool, "ataritok");
    if (!options_parse(&tool, &line, argc, argv, &operands) ||
        !check_options(&tool, &command, list, &operands))
        return tool_finish(&tool);
    if (list)
        ataritok_command_list(&tool, operands.items[0],
                              operands.count > 1 ? operands.items[1] : NULL, &command);
    else
        ataritok_command_build(&tool, operands.items[0], &command);
    return tool_finish(&tool);
}
