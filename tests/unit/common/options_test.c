#include "tests/unit/support/unit.h"

#include <string.h>

#include "common/host/tool.h"

/* Parses the words of `command`, and describes the result or the error. */
static void parse(const char *command, struct buf *result)
{
    static const char *const sizes[] = { "1k", "16k", NULL };
    static const char *const warnings[] = { "odd", NULL };
    struct tool tool;
    tool_init(&tool, NULL);
    tool.printer.log = result;
    char *argv[16] = { NULL };
    int argc = 1;
    for (char *word = strtok(arena_printf(&tool.arena, "%s", command), " "); word != NULL;
         word = strtok(NULL, " "))
        argv[argc++] = word;

    bool flag = false;
    const char *out = "";
    long origin = 0;
    int ram = -1;
    struct strings folders = { 0 };
    const struct option options[] = {
        { "--check", .flag = &flag },
        { "-o", .text = &out },
        { "-I", .list = &folders },
        { "--origin", .number = &origin, .min = 1, .max = 65535 },
        { "--ram", .choice = &ram, .choices = sizes },
        { 0 },
    };
    const struct command_line line = { "", options, warnings, "a listing", 1, 1 };
    struct strings operands;
    if (options_parse(&tool, &line, argc, argv, &operands))
        buf_printf(result, "%s check=%d o=%s I=%zu origin=%ld ram=%d color=%d", operands.items[0],
                   flag, out, folders.count, origin, ram, tool.printer.color);
    int status = tool_finish(&tool);
    assert_int_equal(status, strncmp(buf_str(result), "error", 5) == 0 ? STATUS_USAGE : STATUS_OK);
}

static void command_lines_are_read_or_refused(void **state)
{
    static const struct {
        const char *command, *result;
    } cases[] = {
        { "--ram 16K a -o b --check", "a check=1 o=b I=0 origin=0 ram=1 color=0" },
        { "-Ix -I y --origin=$2000 -", "- check=0 o= I=2 origin=8192 ram=-1 color=0" },
        { "--color a -Wno-odd", "a check=0 o= I=0 origin=0 ram=-1 color=1" },
        { "--color never -- -o", "-o check=0 o= I=0 origin=0 ram=-1 color=0" },
        { "--color --color=auto a", "a check=0 o= I=0 origin=0 ram=-1 color=0" },
        { "", "error: expected a listing; see --help\n" },
        { "a b", "error: unexpected argument 'b'; see --help\n" },
        { "a -o", "error: -o needs a value\n" },
        { "a --check=1", "error: --check takes no value\n" },
        { "a --ram 2k", "error: --ram takes 1k or 16k, not '2k'\n" },
        { "a --origin 0", "error: --origin takes a number from 1 to 65535, not '0'\n" },
        { "a --orgin=1", "error: unknown option '--orgin=1'; did you mean --origin?\n" },
        { "a -Wno-even", "error: there is no warning named 'even'\n" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf result = { 0 };
        parse(cases[i].command, &result);
        if (strcmp(buf_str(&result), cases[i].result) != 0)
            fail_msg("'%s' gave: %s", cases[i].command, buf_str(&result));
        buf_free(&result);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(command_lines_are_read_or_refused) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
