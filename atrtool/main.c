#include "atrtool/commands.h"

int main(int argc, char **argv)
{
    struct tool tool;
    tool_start(&tool, "atrtool");
    commands_run(&tool, argc, argv);
    return tool_finish(&tool);
}
