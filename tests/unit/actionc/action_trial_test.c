/* Trial parses: they share the library's names, and say how much they read. */
#include "actionc/front/front.h"
#include "common/host/tool.h"
#include "tests/unit/support/unit.h"

static size_t errors_in(struct trial_parser *trial, const char *chars)
{
    struct buf text = { 0 };
    buf_add_str(&text, chars);
    size_t errors = trial_parse(trial, buf_bytes(&text));
    buf_free(&text);
    return errors;
}

static void one_trial_leaves_no_trace_in_the_next(void **state)
{
    static const struct {
        const char *text;
        size_t errors;
    } cases[] = {
        { "BYTE Put, own PROC P() Put=own", 0 },
        { "PROC P() Put(own) Put(1,2)", 2 },
        { "DEFINE Put=\"1\" PROC Show=Print() PROC P() color=Put", 0 },
        { "PROC P() Put(color) Print(\"a\") Retrun", 1 },
    };
    struct trial_parser trial = { .path = "t.act" };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t errors = errors_in(&trial, cases[i].text);
        if (errors != cases[i].errors)
            fail_msg("%s: %zu errors", cases[i].text, errors);
    }
    trial_free(&trial);
}

static void what_defines_add_is_counted(void **state)
{
    struct trial_parser trial = { .path = "t.act" };
    (void)state;
    errors_in(&trial, "DEFINE A=\"1 2 3 4 5 \", B=\"A A A A A A A A A A\" [B B B B B B B B B B]");
    assert_in_range(trial.inserted, 1000, 3000);
    errors_in(&trial, "[1]");
    assert_int_equal(trial.inserted, 0);
    trial_free(&trial);
}

/* Each search lists a folder. */
static void includes_that_are_not_found_cannot_go_on(void **state)
{
    struct tool tool;
    tool_init(&tool, "test");
    struct trial_parser trial = { .path = "no.such/t.act", .reader = &tool.reader };
    (void)state;
    size_t errors = errors_in(&trial, "DEFINE A=\"INCLUDE \"\"F\"\"\", B=\"A A A A A A A A\",\n"
                                      "C=\"B B B B B B B B\", D=\"C C C C C C C C\"\n"
                                      "D D D D D D D D");
    assert_in_range(errors, 1000, 2049); /* of 4,096 */
    trial_free(&trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_trial_leaves_no_trace_in_the_next),
        cmocka_unit_test(what_defines_add_is_counted),
        cmocka_unit_test(includes_that_are_not_found_cannot_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
