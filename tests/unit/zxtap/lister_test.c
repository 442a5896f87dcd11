#include <string.h>

#include "tests/unit/zxtap/support.h"
#include "zxtap/detokenize/detokenize.h"

#define RANDOM_PROGRAMS 3000

static void a_listing_in_the_listers_spelling_comes_back_as_it_was(void **state)
{
    static const char *const listings[] = {
        ("#!name \"a \"\"b\"\" £\"\n#!autostart 10\n"
         "10 IF a<=1 AND NOT b THEN PRINT AT 1,.5; INK 2;\"©▞\\a\\\\\": GO TO 10\n"
         "20 DEF FN f(x,y$)=BIN 101+RND*PI\n30 REM  two spaces\\{32}\n"),
        "#!name \"\"\n10 PRINT \"\\{INK 2}\\{AT 1,2}\\{226}\"\n",
        "#!name \"\"\n10 PRINT 1\\{NUMBER 7};2\\{NUMBER 0x0000020001}\n",
        "#!name \"\"\n10 DEF FN f(x\\{NUMBER 3})=\\{112}i\n",
        "#!name \"\"\n#!verbatim\n0 REM first\n20 STOP\n10 STOP\n10 CLS\n15000 RUN\n#!junk 8001\n",
        "#!name \"\"\n10 \\{UNCHECKED}LOAD *\"m\";1;\"x\"\n20 \\{UNCHECKED}STOP\\{NO ENTER}\n",
        "#!name \"\"\n#!machine ts2068\n10 ON ERR GO TO .5\n",
        "#!name \"\"\n#!machine 128k\n10 PLAY \"\\t\"\n",
        "#!name \"\"\n#!numbers ts2068\n10 BEEP .5,.25\n",
        "#!name \"\"\n#!keep-spaces\n10   FOR i = 1  TO 2\n20   NEXT i\n",
        "#!notation plain\n#!name \"\"\n10 PRINT \"{INK 2}\"\n",
        ("#!name \"\"\n10 STOP\n#!var a=-1.5\n#!var hiscore2=65536\n#!var a$=\"x\"\"\"\n"
         "#!var m(2,2)=1,0,3\n#!var n$(3,4)=\"Ann\",\"\",\"Bob\"\n#!var i=1,10,2,10,2\n"
         "#!var-bytes 0102\n"),
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(listings); i++) {
        struct built built = build_text(listings[i], UNSET);
        assert_string_equal(buf_str(&built.messages), "");
        struct buf text = { 0 };
        zxtap_list_program(&text, &built.header, buf_bytes(&built.bytes), UNSET);
        assert_string_equal(buf_str(&text), listings[i]);
        buf_free(&text);
        built_free(&built);
    }
}

static void variables_are_laid_out_as_the_rom_saves_them(void **state)
{
    static const char *const cases[][2] = {
        { "#!var b=2", "620000020000" },
        { "#!var Hi 2=-1", "a869b200ffffff00" },
        { "#!var c$=\"ab\"", "4302006162" },
        { "#!var d(2)=1", "840d0001020000000100000000000000" },
        { "#!var e$(2,2)=\"a\"", "c50900020200020061202020" },
        { "#!var f=1,2,3,260,4", "e6000001000000000200000000030000040104" },
        { "Var e$: StrArray(2, 2) = \"abc\"", "c50900020200020061626320" },
        { "Var f: NumFOR = 1, 2, 3, 260, 4", "e6000001000000000200000000030000040104" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct built built = build_text(cases[i][0], UNSET);
        assert_string_equal(hex_of(buf_bytes(&built.bytes)), cases[i][1]);
        assert_int_equal(built.header.param2, 0);
        built_free(&built);
    }
}

static unsigned below(uint32_t *seed, unsigned count)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (*seed >> 8) % count;
}

/* Pieces of good lines and of nonsense, in any order. */
static void add_random_line(struct buf *program, unsigned number, uint32_t *seed)
{
    /* clang-format off */
    static const char *const pieces[] = {
        "\xF5", "\xF5", "\xF1", "\xEA", "\xCE", "\xC4", "\xFA", "\xCB", "\xC7", "\"", "\"", "a",
        "pi", "to", "INT", "or", "e", "1", ".", " ", " ", "=", "<", ">", ":", "(", ")", "$", "+",
        "\\", "@", "#", "{A}", "\x10\x0E", "\r", "1\x0E\x81\x01\x02\x03\x04",
    };
    /* clang-format on */
    buf_add_be16(program, number);
    buf_add_le16(program, 0);
    size_t start = program->len;
    for (unsigned count = below(seed, 9); count > 0; count--) {
        if (below(seed, 8) == 0)
            buf_add_byte(program, below(seed, 256));
        else
            buf_add_str(program, pieces[below(seed, COUNT_OF(pieces))]);
    }
    if (below(seed, 20) != 0)
        buf_add_byte(program, SPECTRUM_ENTER);
    put_le16(program->data + start - 2, (unsigned)(program->len - start));
}

static struct tape_header make_random_program(struct buf *program, uint32_t *seed)
{
    struct tape_header header = { .param1 = (uint16_t)below(seed, 0x10000) };
    for (size_t i = 0; i < TAPE_NAME_SIZE; i++)
        header.name[i] = (uint8_t)below(seed, 256);
    for (unsigned line = 1, count = 1 + below(seed, 6); line <= count; line++)
        add_random_line(program, below(seed, 20) == 0 ? below(seed, 0x10000) : 10 * line, seed);
    header.param2 = (uint16_t)(program->len + below(seed, 5) - 2);
    for (unsigned count = below(seed, 3) * below(seed, 12); count > 0; count--)
        buf_add_byte(program, below(seed, 2) * below(seed, 256));
    header.length = (uint16_t)program->len;
    return header;
}

static void any_bytes_at_all_come_back(void **state)
{
    (void)state;
    uint32_t seed = 1;
    for (int i = 0; i < RANDOM_PROGRAMS; i++) {
        struct buf program = { 0 };
        struct buf text = { 0 };
        struct tape_header header = make_random_program(&program, &seed);
        zxtap_list_program(&text, &header, buf_bytes(&program), UNSET);
        struct built built = build_text(buf_str(&text), UNSET);
        if (!built.ok || built.messages.len > 0 || built.bytes.len != program.len ||
            memcmp(built.bytes.data, program.data, program.len) != 0 ||
            memcmp(built.header.name, header.name, TAPE_NAME_SIZE) != 0 ||
            built.header.param1 != header.param1 || built.header.param2 != header.param2)
            fail_msg("%s:\n%s%s", hex_of(buf_bytes(&program)), buf_str(&text),
                     buf_str(&built.messages));
        built_free(&built);
        buf_free(&text);
        buf_free(&program);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listing_in_the_listers_spelling_comes_back_as_it_was),
        cmocka_unit_test(variables_are_laid_out_as_the_rom_saves_them),
        cmocka_unit_test(any_bytes_at_all_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
