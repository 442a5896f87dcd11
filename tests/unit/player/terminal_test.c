#include "tests/unit/support/unit.h"

#include <string.h>

#include "player/terminal/terminal.h"

static struct terminal_key read_key(const char *text, bool settled)
{
    return terminal_key_read((struct bytes){ (const uint8_t *)text, strlen(text) }, settled);
}

static void keys_are_read_whole(void **state)
{
    static const struct {
        const char *bytes;
        uint32_t key;
    } cases[] = {
        { "£", 0xA3 },
        { "\r", KEY_ENTER },
        { "\x7F", KEY_BACKSPACE },
        { "\033", KEY_ESCAPE },
        { "\033p", KEY_ALT + 'p' },
        { "\033[A", KEY_UP },
        { "\033OD", KEY_LEFT },
        { "\033[1;2B", KEY_DOWN },
        { "\033OS", KEY_F(4) },
        { "\033[[E", KEY_F(5) },
        { "\033[24~", KEY_F(12) },
        { "\033[99999999999~", 0 },
        { "\033[13u", KEY_ENTER },
        { "\033[50;2;34u", '"' },
        { "\033[99;5u", CONTROL('C') },
        { "\033[112;3u", KEY_ALT + 'p' },
        { "\033[57441;2u", 0 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct terminal_key key = read_key(cases[i].bytes, true);
        if (key.key != cases[i].key || key.len != strlen(cases[i].bytes))
            fail_msg("case %zu: key %X of %zu bytes", i, (unsigned)key.key, key.len);
    }
}

static void a_key_that_is_cut_short_waits(void **state)
{
    static const char *const starts[] = { "\033", "\033[", "\033[1;", "\xC2", "\033[200~text" };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        assert_int_equal(read_key(starts[i], false).len, 0);
}

static void a_release_names_the_key_that_was_pressed(void **state)
{
    (void)state;
    assert_true(read_key("\033[1;1:3A", true).released);
    assert_true(read_key("\033[1;1:2A", true).repeats);
    assert_int_equal(read_key("\033[1;1:3A", true).id, read_key("\033[A", true).id);
    assert_int_equal(read_key("\033[97;1:3u", true).id, read_key("\033[97;2;65u", true).id);
    assert_int_not_equal(read_key("\033[97u", true).id, read_key("\033[98u", true).id);
}

#define COLUMNS 6
#define BLOCK 0x2584

/* A row is six characters, and # is a piece of the picture. Two rows are kept, from the second. */
static void text_outside_the_rows_is_brought_in(void **state)
{
    static const struct {
        const char *whole, *fitted;
    } cases[] = {
        /* clang-format off */
        { "######" "##  ##" "      " "######", "##  ##" "      " },
        { "      " "      " "######" "  AB  ", "######" "  AB  " },
        { "  AB  " "######" "      " "      ", "  AB  " "######" },
        { "  AB  " "  ##  " "####  " "  CD  ", "AB##  " "####CD" },
        { "      " "######" "######" " ABC  ", "######" "#ABC##" },
        /* clang-format on */
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct terminal_grid whole = { 0 };
        struct terminal_grid grid = { 0 };
        grid_reset(&whole, COLUMNS, 4, 0);
        for (size_t at = 0; cases[i].whole[at] != '\0'; at++)
            whole.cells[at].character = cases[i].whole[at] == '#' ? BLOCK : cases[i].whole[at];
        fit_rows(&grid, 2, &whole, 1);
        char found[2 * COLUMNS + 1] = "";
        for (size_t at = 0; at + 1 < sizeof found; at++)
            found[at] = (char)(grid.cells[at].character == BLOCK ? '#' : grid.cells[at].character);
        assert_string_equal(found, cases[i].fitted);
        grid_free(&whole);
        grid_free(&grid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_are_read_whole),
        cmocka_unit_test(a_key_that_is_cut_short_waits),
        cmocka_unit_test(a_release_names_the_key_that_was_pressed),
        cmocka_unit_test(text_outside_the_rows_is_brought_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
