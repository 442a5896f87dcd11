/* Typing, keys and joysticks, and knowing what the program waits for. */
#include <string.h>

#include "tests/unit/player/spectrum_rig.h"

static void each_way_of_reading_gets_each_character_once(void **state)
{
    static const struct {
        const char *program, *typed, *printed;
    } cases[] = {
        { "1 FOR i=1 TO 99: NEXT i: INPUT \"?\";a$: PRINT a$", "aa[£A\n", "?aa[£A\n" },
        { "1 INPUT a: PRINT a", "1)2\n\\{12}\\{12}3\n", "13\n" },
        { "1 POKE 23658,8: INPUT LINE a$: PRINT a$", "y\"\n", "Y\"\n" },
        { "1 LET a$=INKEY$: PRINT a$;: GO TO 1", "aaB+", "aaB+" },
        { "1 PAUSE 0: PRINT INKEY$;: GO TO 1", "aab", "aab" },
        { "1 IF INKEY$<>\"\" THEN GO TO 1\n2 IF INKEY$=\"\" THEN GO TO 2\n"
          "3 PRINT INKEY$;: BEEP .3,0: GO TO 1",
          "xxy", "xxy" },
        { "1 IF INKEY$=\"\" THEN GO TO 1\n2 INPUT a: PRINT a", "742\n", "42\n" },
        { "1 IF IN 64510=190 THEN PRINT \"Q\";\n2 GO TO 1", "qwq", "QQ" },
        { "1 POKE 23560,0\n2 IF NOT PEEK 23560 THEN GO TO 2\n3 PRINT CHR$ PEEK 23560;: RUN", "kk",
          "kk" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_start(NULL);
        rig_type(cases[i].program);
        rig_type("\nRUN\n");
        rig_type(cases[i].typed);
        rig_run(30);
        if (strcmp(rig_printed(), cases[i].printed) != 0)
            fail_msg("%s: printed %s", cases[i].program, rig_printed());
    }
}

static void the_activity_is_known(void **state)
{
    static const struct {
        const char *program;
        enum activity activity;
        bool wants_number;
    } cases[] = {
        { "1 INPUT a", ACTIVITY_WANTS_LINE, true },
        { "1 INPUT a$", ACTIVITY_WANTS_LINE, false },
        { "1 PAUSE 0", ACTIVITY_WANTS_KEY, false },
        { "1 PAUSE 500", ACTIVITY_RUNNING, false },
        { "1 PRINT AT 0,0;1: IF INKEY$=\"\" THEN GO TO 1", ACTIVITY_WANTS_KEY, false },
        { "1 FOR i=1 TO 999: IF INKEY$=\"\" THEN NEXT i", ACTIVITY_RUNNING, false },
        { "1 IF INKEY$=\"\" AND PEEK 23674=0 THEN GO TO 1", ACTIVITY_RUNNING, false },
        { "1 GO TO 1", ACTIVITY_RUNNING, false },
        { "1 PRINT : GO TO 1", ACTIVITY_PAGING, false },
        { "1 SAVE \"a\"", ACTIVITY_PAGING, false },
        { "1 NEW", ACTIVITY_ENDED, false },
        { "1 PRINT USR 0", ACTIVITY_CRASHED, false },
        { "1 POKE 4e4,243: POKE 40001,118: PRINT USR 4e4", ACTIVITY_CRASHED, false },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_start(NULL);
        rig_type(cases[i].program);
        rig_type("\nRUN\n");
        rig_run(100);
        struct machine_status status = machine_status(rig.machine);
        if (status.activity != cases[i].activity || status.wants_number != cases[i].wants_number)
            fail_msg("%s: activity %d", cases[i].program, status.activity);
    }
}

/* Each leaves the key, or its row of port FE, in A. */
static void machine_code_that_polls_waits_and_gets_each_key_once(void **state)
{
    static const struct {
        const char *name, *code;
        size_t size;
        const char *printed;
    } cases[] = {
#define CODE(text) text, sizeof(text) - 1
        { "LAST_K", CODE("\x21\x08\x5C\x36\x00\x7E\xB7\x28\xFC"), "113\n113\n" },
        { "LAST_K, counting", CODE("\x21\x08\x5C\x36\x00\x13\x7E\xB7\x28\xFB"), "113\n113\n" },
        { "FLAGS", CODE("\xFD\xCB\x01\xAE\xFD\xCB\x01\x6E\x28\xFA\x3A\x08\x5C"), "113\n113\n" },
        { "FLAGS, every 15 frames",
          CODE("\xFD\xCB\x01\xAE\x06\x0F\x76\x10\xFD\xFD\xCB\x01\x6E\x28\xF5\x3A\x08\x5C"),
          "113\n113\n" },
        { "the port, up and then down",
          CODE("\x3E\xFB\xDB\xFE\x1F\x30\xF9\x3E\xFB\xDB\xFE\x1F\x38\xF9\xE6\x0F"), "15\n15\n" },
        { "the ROM's scan", CODE("\xCD\x8E\x02\x1C\x20\xFA\xCD\x8E\x02\x1C\x28\xFA\x7B"),
          "38\n38\n" },
        { "the ROM's channel", CODE("\xFD\xCB\x01\xAE\xCD\xA8\x10\x30\xFB"), "113\n113\n" },
    };
    static const uint8_t give_a[] = { 0x4F, 0x06, 0x00, 0xC9 };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_start(NULL);
        rig_poke(40000, (const uint8_t *)cases[i].code, cases[i].size);
        rig_poke(40000 + cases[i].size, give_a, sizeof give_a);
        struct machine_status status =
            rig_enter("PRINT USR 4e4: PRINT USR 4e4: INPUT a$: PRINT a$;");
        for (int key = 0; key < 2; key++) {
            if (status.activity != ACTIVITY_WANTS_KEY)
                fail_msg("%s: activity %d before key %d", cases[i].name, status.activity, key);
            rig_type("q");
            status = rig_settle();
        }
        rig_type("\n");
        rig_settle();
        if (strcmp(rig_printed(), cases[i].printed) != 0)
            fail_msg("%s: printed %s", cases[i].name, rig_printed());
    }
}

static void a_counting_loop_that_looks_from_afar_waits_steadily(void **state)
{
    /* It counts at 50000, and looks at the port both here and at 41000. */
    static const uint8_t loop[] = { 0x2A, 0x50, 0xC3, 0x23, 0x22, 0x50, 0xC3, 0xAF,
                                    0xDB, 0xFE, 0xCD, 0x28, 0xA0, 0x76, 0x18, 0xF0 };
    static const uint8_t far[] = { 0xAF, 0xDB, 0xFE, 0xAF, 0xDB, 0xFE, 0xC9 };
    (void)state;
    rig_start(NULL);
    rig_poke(40000, loop, sizeof loop);
    rig_poke(41000, far, sizeof far);
    rig_enter("PRINT USR 4e4");
    for (unsigned frame = 0; frame < 200; frame++, rig_run(1))
        assert_int_equal(machine_status(rig.machine).activity, ACTIVITY_WANTS_KEY);
    assert_int_equal(rig.zx->code_wait.ahead.rest, 0); /* it has run ahead only once */
}

static void machine_code_that_will_go_on_by_itself_is_not_waiting(void **state)
{
    /* Each looks at the keys for some seconds, and then gives report B. */
    static const uint8_t counts[] = { 0x1E, 0x05, 0xAF, 0xDB, 0xFE, 0x0B, 0x78, 0xB1,
                                      0x20, 0xF8, 0x1D, 0x20, 0xF5, 0xCF, 0x0A };
    static const uint8_t times[] = { 0x3A, 0x08, 0x5C, 0x3A, 0x79, 0x5C,
                                     0xFE, 0x03, 0x20, 0xF6, 0xCF, 0x0A };
    (void)state;
    rig_start(NULL);
    rig_poke(40000, counts, sizeof counts);
    rig_poke(41000, times, sizeof times);
    assert_string_equal(rig_enter("PRINT USR 41e3").code, "B");
    assert_string_equal(rig_enter("PRINT USR 4e4").code, "B");
}

static void prompts_and_echo_are_not_printed_text(void **state)
{
    (void)state;
    rig_start(NULL);
    rig_enter("PRINT AT 21,0; INK 2;\"a\",CHR$ 226'\"b\": INPUT a: LPRINT a: PRINT x");
    assert_string_equal(rig_screen(24), "a               STOP / scroll?");
    rig_type("\n5\n");
    assert_int_equal(rig_settle().activity, ACTIVITY_FAILED);
    assert_string_equal(rig_printed(), "a               STOP \nb\n");
}

static void input_waits_only_once_its_line_is_shown(void **state)
{
    (void)state;
    rig_start(NULL);
    rig_enter("INPUT \"n\";a$");
    assert_string_equal(rig_screen(24), "n\"L\"");
    rig_type("a rather long answer");
    assert_int_equal(rig_settle().activity, ACTIVITY_WANTS_LINE);
    assert_string_equal(rig_screen(24), "n\"a rather long answerL\"");
}

static void hold(const char *name)
{
    rig.machine->inputs = (struct inputs){ 0 };
    inputs_press(&rig.machine->inputs, spectrum_family.find_key(name));
}

static void keys_and_joysticks_reach_their_ports(void **state)
{
    static const struct {
        const char *key;
        uint8_t stick, held;
        uint16_t port;
        uint8_t value;
    } cases[] = {
        { "SHIFT", 0, 0, 0xFEFE, 0xBE },       { "V", 0, 0, 0xFEFE, 0xAF },
        { "V", 0, 0, 0xFDFE, 0xBF },           { "6", 0, 0, 0xEFFE, 0xAF },
        { "ENTER", 0, 0, 0x00FE, 0xBE },       { "SYMBOL", 0, 0, 0x7FFE, 0xBD },
        { "LEFT", 0, 0, 0xF6FE, 0xAE },        { "A", 0, JOY_RIGHT | JOY_FIRE, 31, 0x11 },
        { "A", 0, JOY_UP | JOY_LEFT, 31, 10 }, { "A", 1, JOY_UP | JOY_FIRE, 0xEFFE, 0xBC },
        { "A", 1, JOY_LEFT, 0xEFFE, 0xAF },    { "A", 2, JOY_DOWN | JOY_LEFT, 0xF7FE, 0xBA },
    };
    (void)state;
    rig_start(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        hold(cases[i].key);
        rig.machine->inputs.joysticks[cases[i].stick] = cases[i].held;
        if (spectrum_in(&rig.zx->board, cases[i].port, 0) != cases[i].value)
            fail_msg("case %zu reads %02X", i, spectrum_in(&rig.zx->board, cases[i].port, 0));
    }
    assert_int_equal(spectrum_family.find_key("START"), -1);
}

static void real_keys_enter_a_command_and_break_it(void **state)
{
    (void)state;
    rig_start(NULL);
    rig_type("1 GO TO 1\nrun");
    hold("ENTER");
    rig_run(10);
    assert_int_equal(machine_status(rig.machine).activity, ACTIVITY_RUNNING);
    hold("BREAK");
    assert_string_equal(rig_settle().code, "L");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_way_of_reading_gets_each_character_once),
        RIG_TEST(the_activity_is_known),
        RIG_TEST(machine_code_that_polls_waits_and_gets_each_key_once),
        RIG_TEST(a_counting_loop_that_looks_from_afar_waits_steadily),
        RIG_TEST(machine_code_that_will_go_on_by_itself_is_not_waiting),
        RIG_TEST(prompts_and_echo_are_not_printed_text),
        RIG_TEST(input_waits_only_once_its_line_is_shown),
        RIG_TEST(keys_and_joysticks_reach_their_ports),
        RIG_TEST(real_keys_enter_a_command_and_break_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
