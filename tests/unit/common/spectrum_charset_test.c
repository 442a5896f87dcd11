#include <string.h>

#include "common/charset/spectrum.h"
#include "tests/unit/support/unit.h"

static void each_spelling_gives_its_codes(void **state)
{
    static const char *const cases[][2] = {
        { "£`©\\*↑^", "``\x7F\x7F^^" },
        { "\\a\\UⒷ", "\x90\xA4\x91" },
        { "\\  \\':\\:.▝▞█", "\x80\x87\x8E\x81\x89\x8F" },
        { "\\{65}\\{0x41}\\{0101}\\{stop}", "AAA\xE2" },
        { "\\{INK 2}\\{at 1, 2}\\{TAB 258}", "\x10\x02\x16\x01\x02\x17\x02\x01" },
        { "\\\\\\@", "\\@" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf codes = { 0 };
        size_t len = strlen(cases[i][0]);
        assert_int_equal(spectrum_charset.read(cases[i][0], len, &codes), len);
        assert_string_equal(buf_str(&codes), cases[i][1]);
        buf_free(&codes);
    }
}

static void reading_stops_at_what_the_machine_lacks(void **state)
{
    static const char *const cases[] = { "aé",        "a\\v",  "a\\", "a\\{256}",
                                         "a\\{AT 1}", "a\\{1", "a\t" };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf codes = { 0 };
        assert_int_equal(spectrum_charset.read(cases[i], strlen(cases[i]), &codes), 1);
        buf_free(&codes);
    }
}

static void every_code_is_read_back_as_written(void **state)
{
    (void)state;
    for (unsigned code = 0; code <= UINT8_MAX; code++) {
        const uint8_t codes[] = { (uint8_t)code, '{', '7', (uint8_t)code };
        struct buf text = { 0 };
        struct buf back = { 0 };
        spectrum_charset.write(codes, sizeof codes, &text);
        assert_int_equal(spectrum_charset.read(buf_str(&text), text.len, &back), text.len);
        assert_int_equal(back.len, sizeof codes);
        assert_memory_equal(back.data, codes, sizeof codes);
        buf_free(&back);
        buf_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_spelling_gives_its_codes),
        cmocka_unit_test(reading_stops_at_what_the_machine_lacks),
        cmocka_unit_test(every_code_is_read_back_as_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
