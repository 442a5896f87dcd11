/* Machine code that uses the ROM by address gets what Sinclair's would give. */
#include <string.h>

#include "tests/unit/player/spectrum_rig.h"

#define CODE(text) (const uint8_t *)(text), sizeof(text) - 1

static void entries_and_bytes_are_sinclairs(void **state)
{
    static const struct {
        const char *name;
        const uint8_t *code; /* at 40000, which is 9C40h; USR gives its BC */
        size_t size;
        const char *printed;
    } cases[] = {
        { "003Ah, with AF and HL pushed",
          CODE("\x21\xD2\x04\xCD\x49\x9C\x44\x4D\xC9\xF5\xE5\xC3\x3A\x00"), "1234\n" },
        { "0048h, likewise", CODE("\x21\xD2\x04\xCD\x49\x9C\x44\x4D\xC9\xF5\xE5\xC3\x48\x00"),
          "1234\n" },
        { "004Dh, with BC and DE too", CODE("\x01\xD2\x04\x11\x00\x00\xF5\xE5\xC5\xD5\xC3\x4D\x00"),
          "1234\n" },
        { "0052h, to find one's own address", CODE("\xF3\xCD\x52\x00\x3B\x3B\xC1\xFB\xC9"),
          "40004\n" },
        { "33C3h, which copies",
          CODE("\x21\x40\x9C\x11\x00\x80\x01\x02\x00\xCD\xC3\x33\x42\x4B\xC9"), "32770\n" },
        /* It gives the number of rows by which the print position has moved. */
        { "0A4Fh, which starts a new row",
          CODE("\x3E\x02\xCD\x01\x16\xCD\x03\x0B\xC5\xCD\x4F\x0A\xF1\xFD\x96\x4F\x4F\x06\x00"
               "\xC9"),
          "1\n" },
        { "the address that a program returns to", CODE("\x2A\x3D\x5C\x4E\x23\x46\xC9"), "4867\n" },
        { "the keyboard's channel", CODE("\xED\x4B\xB8\x5C\xC9"), "4264\n" },
        { "register I", CODE("\xED\x57\x4F\x06\x00\xC9"), "63\n" },
        { "the spare part", CODE("\xED\x4B\x80\x3A\xC9"), "65535\n" },
        { "the table of keywords, from RND", CODE("\xED\x4B\x96\x00\xC9"), "20050\n" },
        /* It puts `LD BC,7; RET` at 65129 and halts in mode 2. */
        { "the vector with I at 9",
          CODE("\x21\x01\x07\x22\x69\xFE\x21\x00\xC9\x22\x6B\xFE\x3E\x09\xED\x47\xED\x5E\x76"
               "\xED\x56\xFB\xC9"),
          "7\n" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_start(NULL);
        rig_poke(40000, cases[i].code, cases[i].size);
        struct machine_status status = rig_enter("PRINT USR 4e4");
        if (status.activity != ACTIVITY_ENDED || strcmp(rig_printed(), cases[i].printed) != 0)
            fail_msg("%s: printed %s; %s", cases[i].name, rig_printed(), status.message);
    }
}

static void basic_finds_that_this_is_a_48k(void **state)
{
    (void)state;
    rig_start(NULL);
    rig_enter("PRINT PEEK 14446'PEEK 75'PEEK 2899'PEEK 23681");
    assert_string_equal(rig_printed(), "255\n191\n165\n91\n");
}

static void fn_leaves_ix_and_the_printer_buffer_alone(void **state)
{
    (void)state;
    rig_start(NULL);
    rig_poke(40000, CODE("\xDD\x21\xD2\x04\xDD\xE5\xC1\xC9")); /* sets IX; gives IX */
    rig_enter("1 DEF FN f(a,b)=10*a+b\n"
              "PRINT USR 4e4'FN f(1,FN f(2,3))'USR 40004'PEEK 23548+PEEK 23549");
    assert_string_equal(rig_printed(), "1234\n43\n1234\n0\n");
}

static void usr_4700_ends_the_program_and_keeps_it(void **state)
{
    (void)state;
    rig_start(NULL);
    assert_int_equal(rig_enter("1 PRINT 7\nRANDOMIZE USR 4700").activity, ACTIVITY_ENDED);
    rig_enter("RUN");
    assert_string_equal(rig_printed(), "7\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(entries_and_bytes_are_sinclairs),
        RIG_TEST(basic_finds_that_this_is_a_48k),
        RIG_TEST(fn_leaves_ix_and_the_printer_buffer_alone),
        RIG_TEST(usr_4700_ends_the_program_and_keeps_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
