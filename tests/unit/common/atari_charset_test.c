#include "tests/unit/support/unit.h"

#include <string.h>

#include "common/charset/atari.h"

static void spellings_give_their_codes(void **state)
{
    static const struct {
        const char *text;
        struct bytes codes;
    } cases[] = {
        { "Az 9|", { BYTES("Az 9|") } },
        { "♥├♦♠↰█▀", { BYTES("\x00\x01\x60\x7B\x7D\xA0\x95") } },
        { "`{}~", { BYTES("\x60\x7B\x7D\x7E") } },
        { "\t\n\x1B", { BYTES("\x7F\x9B\x1B") } },
        { "\\{$1B}\\{$fd}\\{CHAR:$00}", { BYTES("\x1B\xFD\x00") } },
        { "\\{INV:A ♥\\{$7D}}.", { BYTES("\xC1\xA0\x80\xFD.") } },
        { "\\{inv:}\\{RETURN}\\{ESCAPE}", { BYTES("\x9B\x1B") } },
        { "\\{SCREEN:A a♥}", { BYTES("\x21\x00\x61\x40") } },
        { "\\n\\{x}\\", { BYTES("\\n\\{x}\\") } },
        { "\uE0AA\uE05C{$41}", { BYTES("\xAA\\{$41}") } },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf codes = { 0 };
        size_t len = strlen(cases[i].text);
        if (atari_charset.read(cases[i].text, len, &codes) != len ||
            !bytes_equal(buf_bytes(&codes), cases[i].codes))
            fail_msg("%s is misread", cases[i].text);
        buf_free(&codes);
    }
}

static void bad_spellings_are_found(void **state)
{
    static const char *const cases[] = {
        "ab£", "ab\\{$1}", "ab\\{$1G}", "ab\\{$1B", "ab\\{INV:x", "ab\\{INV:x\n}", "ab\\{INV:xé}",
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf codes = { 0 };
        if (atari_charset.read(cases[i], strlen(cases[i]), &codes) != 2 || codes.len != 2)
            fail_msg("%s is not refused at offset 2", cases[i]);
        buf_free(&codes);
    }
}

static void inverse_text_stays_in_one_escape(void **state)
{
    struct buf text = { 0 };
    (void)state;
    atari_charset.write(BYTES("\xC7\xCF\xA0\xCF\xCE-\xA0\x95"), &text);
    assert_string_equal(buf_str(&text), "\\{INV:GO ON}-█▀");
    buf_free(&text);
}

static void every_pair_of_codes_reads_back(void **state)
{
    struct buf text = { 0 };
    struct buf back = { 0 };
    (void)state;
    for (unsigned pair = 0; pair <= 0xFFFF; pair++) {
        const uint8_t codes[] = { pair >> 8, pair & 0xFF, '$', '4', '1', '}' };
        text.len = back.len = 0;
        atari_charset.write(codes, sizeof codes, &text);
        atari_charset.read(buf_str(&text), text.len, &back);
        if (back.len != sizeof codes || memcmp(back.data, codes, sizeof codes) != 0)
            fail_msg("$%04X is spelled %s", pair, buf_str(&text));
    }
    buf_free(&text);
    buf_free(&back);
}

static void screen_codes_convert_both_ways(void **state)
{
    (void)state;
    assert_int_equal(atari_to_screen_code(0xC1), 0xA1);
    for (unsigned code = 0; code < 256; code++)
        assert_int_equal(atari_from_screen_code(atari_to_screen_code((uint8_t)code)), code);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_give_their_codes),
        cmocka_unit_test(bad_spellings_are_found),
        cmocka_unit_test(inverse_text_stays_in_one_escape),
        cmocka_unit_test(every_pair_of_codes_reads_back),
        cmocka_unit_test(screen_codes_convert_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
