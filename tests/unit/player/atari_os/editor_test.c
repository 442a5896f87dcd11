#include <string.h>

#include "tests/unit/player/atari_os/rig.h"

#define ESC "\x1B"
#define UP "\x1C"
#define DOWN "\x1D"
#define LEFT "\x1E"
#define RIGHT "\x1F"
#define CLEAR "\x7D"
#define RUB "\x7E"
#define TAB "\x7F"
#define DELETE_LINE "\x9C"
#define INSERT_LINE "\x9D"
#define CLEAR_TAB "\x9E"
#define SET_TAB "\x9F"
#define DELETE "\xFE"
#define INSERT "\xFF"

enum {
    LMARGN = 0x52,
    RMARGN = 0x53,
    CRSINH = 0x02F0,
    DSPFLG = 0x02FE,
    KEYS = 1, /* a channel */
};

static void print(struct machine *machine, const char *text)
{
    assert_int_equal(os_cio(machine, 0, CIO_PUT_BYTES, text), 1);
}

/* Rows of ten keep the cases short. */
static void start_narrow(struct machine *machine, unsigned mode)
{
    os_poke(machine, LMARGN, 0);
    os_poke(machine, RMARGN, 9);
    os_graphics(machine, mode);
}

static void controls_edit_logical_lines(void **state)
{
    static const char *const cases[][2] = {
        { "AB\nCD", "AB|CD_" },
        { "AB" CLEAR "C", "C_" },
        { "A" DOWN "B" UP "C" RIGHT "D", "A C D_| B" },
        { LEFT "A", "         A|_" },
        { "A" LEFT LEFT RIGHT RIGHT, "A_" },
        { UP "A" DOWN, " _|||||||||||||||||||||||A" },
        { "A" ESC CLEAR ESC ESC "B", "A~~B_" },
        { "ABC" RUB RUB, "A_" },
        { "A\n" RUB, "A|_" },
        { "0123456789" RUB "\nX", "012345678|X_" },
        { TAB "A", "       A_" },
        { "AB" SET_TAB "\n" TAB "C" TAB CLEAR_TAB "\n" TAB TAB "D", "AB|  C||D_" },
        { "ABCD" LEFT LEFT LEFT DELETE "\n", "ACD|_" },
        { "ABCD" LEFT LEFT LEFT INSERT, "A_BCD" },
        { "0123456789X\nNEXT" UP UP DELETE "\n\n", "012356789X|NEXT|_" },
        { "012345678\nNEXT" UP INSERT INSERT, "0123_ 4567|8|NEXT" },
        { "\nNEXT" UP "0123456", "    012345|6_|NEXT" },
        { "0123456789X\nNEXT" UP DELETE_LINE "\n", "NEXT|_" },
        { "A\nB" INSERT_LINE, "A|_|B" },
        { "0123456789012345678901234567890" UP DELETE_LINE "\n", "0|_" },
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_narrow(*state, 0);
        print(*state, cases[i][0]);
        if (strcmp(os_text(*state, TEXT, 24), cases[i][1]) != 0)
            fail_msg("case %zu gave %s", i, os_text(*state, TEXT, 24));
    }
}

static void scrolling_takes_a_whole_line(void **state)
{
    start_narrow(*state, 2);
    print(*state, "0123456789X\nA\nB");
    assert_string_equal(os_text(*state, WINDOW, 4), "0123456789|X|A|B_");
    print(*state, "\n");
    assert_string_equal(os_text(*state, WINDOW, 4), "A|B|_");
    assert_int_equal(os_peek(*state, DINDEX), 2);
    assert_int_equal(os_peek(*state, ROWCRS), 0);

    os_graphics(*state, 0);
    print(*state, "A\nB" UP UP "\n");
    assert_string_equal(os_text(*state, TEXT, 24), "B|||||||||||||||||||||||_");
}

static void flags_show_controls_and_hide_the_cursor(void **state)
{
    os_poke(*state, DSPFLG, 1);
    os_poke(*state, CRSINH, 1);
    print(*state, "A" CLEAR UP "\nB");
    assert_string_equal(os_text(*state, TEXT, 24), "  A~~|  B");
}

static void printing_ends_a_full_screen_picture(void **state)
{
    os_graphics(*state, 8 + FULL_SCREEN);
    print(*state, "A");
    assert_int_equal(os_peek(*state, DINDEX), 0);
    assert_string_equal(os_text(*state, TEXT, 24), "  A_");
}

static void type(struct machine *machine, const char *keys)
{
    for (; *keys != '\0'; keys++) {
        assert_true(atari_family.type(machine, *keys == '\n' ? TYPE_ENTER : (uint8_t)*keys));
        for (unsigned frame = 0; atari_family.is_typing(machine); frame++) {
            assert_true(frame < 100);
            os_run(machine, 1);
        }
    }
}

static void assert_read(const struct machine *machine, const char *text)
{
    assert_int_equal(os_moved(machine, 0), strlen(text) + 1);
    for (size_t i = 0; i <= strlen(text); i++)
        assert_int_equal(os_peek(machine, BUFFER + i), text[i] != '\0' ? (uint8_t)text[i] : EOL);
}

static void a_line_is_read_from_the_screen(void **state)
{
    static const char *const cases[][3] = {
        { "N? ", "Ann  \n", "Ann" },
        { "N? ", "\n", "" },
        { "N? ", " AX" RUB "B" LEFT LEFT LEFT LEFT "\n", " AB" },
        { "N? ", "0123456789" UP "\n", "N? 0123456789" },
        { "N? ", "A" DOWN UP "\n", "N? A" },
        { "OLD\nN? ", UP "\n", "OLD" },
        { "\n\n\nN? ", "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123\n", "ABCDEFGHIJKLMNOPQRSTUVWXYZ0" },
    };

    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        start_narrow(*state, i % 2);
        print(*state, cases[i / 2][0]);
        os_begin_cio(*state, 0, CIO_GET_LINE, 100, 0);
        type(*state, cases[i / 2][1]);
        assert_int_equal(os_finish(*state).y, 1);
        assert_read(*state, cases[i / 2][2]);
    }
}

static void a_long_line_is_cut_to_the_buffer(void **state)
{
    os_begin_cio(*state, 0, CIO_GET_LINE, 3, 0);
    type(*state, "ABCD\n");
    assert_int_equal(os_finish(*state).y, 137);
    assert_read(*state, "AB");
    assert_string_equal(os_text(*state, TEXT, 24), "  ABCD|  _");
}

static void forced_reading_needs_no_keys(void **state)
{
    print(*state, "RUN\n" UP);
    os_poke(*state, IOCB + ICAX1, 13);
    os_begin_cio(*state, 0, CIO_GET_LINE, 100, 0);
    os_finish(*state);
    assert_read(*state, "RUN");
}

static void break_ends_the_wait_once(void **state)
{
    os_begin_cio(*state, 0, CIO_GET_LINE, 100, 0);
    os_hold_key(*state, "BREAK", 3);
    assert_int_equal(os_finish(*state).y, 128);
    print(*state, "A");
}

static void key_codes_follow_the_locks(void **state)
{
    enum {
        A = 0x3F,
        ONE = 0x1F,
        THREE = 0x1A,
        MINUS = 0x0E,
        CAPS = 0x3C,
        INVERSE = 0x27
    };
    enum {
        SHIFT = 0x40,
        CONTROL = 0x80,
        NONE = 0xFF
    };
    static const struct {
        uint8_t before, key, code, status;
    } cases[] = {
        { NONE, A, 'A', 1 },
        { CAPS, A, 'a', 1 },
        { NONE, SHIFT | A, 'A', 1 },
        { CONTROL | CAPS, A, 1, 1 },
        { NONE, ONE, '1', 1 },
        { SHIFT | CAPS, A, 'A', 1 },
        { SHIFT | CONTROL | A, SHIFT | ONE, '!', 1 },
        { INVERSE, A, 'A' + 128, 1 },
        { NONE, CONTROL | MINUS, 0x1C, 1 },
        { NONE, CONTROL | THREE, EOL, 136 },
    };

    os_open(*state, KEYS, "K:\n", 4);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        os_begin_cio(*state, KEYS, CIO_GET_BYTES, 0, 0);
        os_poke(*state, CH, cases[i].before);
        os_run(*state, 3);
        os_poke(*state, CH, cases[i].key);

        struct registers out = os_finish(*state);
        if (out.a != cases[i].code || out.y != cases[i].status || os_peek(*state, CH) != NONE)
            fail_msg("case %zu gave $%02X with status %u", i, out.a, out.y);
    }
}

static void a_held_key_repeats_after_a_delay(void **state)
{
    os_begin_cio(*state, 0, CIO_GET_LINE, 100, 0);
    os_hold_key(*state, "A", 45);
    os_run(*state, 10);
    os_hold_key(*state, "B", 48 + 2 * 6 + 3);
    assert_string_equal(os_text(*state, TEXT, 24), "  ABBBB_");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        os_test(controls_edit_logical_lines),
        os_test(scrolling_takes_a_whole_line),
        os_test(flags_show_controls_and_hide_the_cursor),
        os_test(printing_ends_a_full_screen_picture),
        os_test(a_line_is_read_from_the_screen),
        os_test(a_long_line_is_cut_to_the_buffer),
        os_test(forced_reading_needs_no_keys),
        os_test(break_ends_the_wait_once),
        os_test(key_codes_follow_the_locks),
        os_test(a_held_key_repeats_after_a_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
