#include <string.h>

#include "tests/unit/zxtap/support.h"

/* The hidden bytes of the literal in "PRINT literal", or REJECT. */
static void check_literal(const char *literal, int machine, const char *expected)
{
    struct buf line = { 0 };
    buf_printf(&line, "1 PRINT %s", literal);
    struct built built = build_text(buf_str(&line), machine);
    const char *found = "REJECT";
    if (built.ok)
        found =
            hex_of((struct bytes){ built.bytes.data + built.bytes.len - 6, SPECTRUM_NUMBER_SIZE });
    if (strcmp(found, expected) != 0)
        fail_msg("%s on the %s: %s, not %s", literal, zxtap_machines[machine], found, expected);
    built_free(&built);
    buf_free(&line);
}

static void literals_have_each_roms_rounding_errors(void **state)
{
    static const char *const cases[][3] = {
        { "65535", "0000ffff00", "0000ffff00" },
        { "65536", "9100000000", "9100000000" },
        { ".5", "7f7fffffff", "8000000000" },
        { ".25", "7e7fffffff", "7f00000001" },
        { "0.1", "7d4ccccccc", "7d4ccccccd" },
        { "1.5E-7", "6a210fafa0", "6a210fafa1" },
        { "6e4", "000060ea00", "000060ea00" },
        { "1e10", "a21502f900", "a21502f900" },
        { "1e39", "REJECT", "REJECT" },
        { "0e64", "REJECT", "REJECT" },
        { "1e-40", "0000000000", "0000000000" },
        { "BIN 1 01", "0000050000", "0000050000" },
        { "BIN 0x1F", "00001f0000", "00001f0000" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_literal(cases[i][0], MACHINE_48K, cases[i][1]);
        check_literal(cases[i][0], MACHINE_128K, cases[i][1]);
        check_literal(cases[i][0], MACHINE_TS2068, cases[i][2]);
    }
}

static void literals_match_the_measured_table(void **state)
{
    (void)state;
    struct buf table = { 0 };
    read_measured("spectrum/numbers.tsv", &table);
    buf_str(&table);
    char *at = strchr((char *)table.data, '\n') + 1;
    size_t rows = 0;
    for (const char *literal; (literal = next_field(&at)) != NULL; rows++) {
        const char *sinclair = next_field(&at);
        const char *timex = next_field(&at);
        check_literal(literal, MACHINE_48K, sinclair);
        check_literal(literal, MACHINE_TS2068, strcmp(timex, "=") == 0 ? sinclair : timex);
    }
    assert_true(rows >= 420);
    buf_free(&table);
}

static void values_are_written_as_decimals_where_that_is_exact(void **state)
{
    static const struct {
        uint8_t bytes[SPECTRUM_NUMBER_SIZE];
        const char *text;
    } cases[] = {
        { { 0, 0, 7, 0, 0 }, "7" },
        { { 0, 0xFF, 0xFB, 0xFF, 0 }, "-5" },
        { { 0x81, 0xC0, 0, 0, 0 }, "-1.5" },
        { { 0x91, 0, 0, 0, 0 }, "65536" },
        { { 0, 0, 7, 0, 1 }, "0x0000070001" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf text = { 0 };
        zxtap_write_value(&text, cases[i].bytes, ARITHMETIC_48K);
        assert_string_equal(buf_str(&text), cases[i].text);
        buf_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(literals_have_each_roms_rounding_errors),
        cmocka_unit_test(literals_match_the_measured_table),
        cmocka_unit_test(values_are_written_as_decimals_where_that_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
