#include "tests/unit/support/unit.h"

#include <string.h>

#include "common/zx80/syntax.h"

/* Text as the screen would show it, with signs turned into their tokens. */
static void read_codes(const char *text, struct buf *codes)
{
    assert_int_equal(zx80_charset.read(text, strlen(text), codes), strlen(text));
    for (size_t i = 0; i < codes->len; i++)
        codes->data[i] = (uint8_t)zx80_typed_code(codes->data[i]);
}

#define PRINT "\\F4"
#define LET "\\F0"
#define IF "\\FA"
#define THEN "\\D5"

/* The markers and cursors are those that the original ROM shows. */
static void marker_and_cursor_are_the_machines(void **state)
{
    static const struct {
        const char *line;
        enum zx80_problem problem;
        unsigned marker;
        bool is_keyword_due;
    } cases[] = {
        { "", ZX80_FINE, 0, true },
        { IF "1" THEN " ", ZX80_FINE, 0, true },
        { PRINT "32767", ZX80_FINE, 0, false },
        { PRINT "32768", ZX80_BIG_NUMBER, 6, false },
        { PRINT "\"A\"+1", ZX80_STRING_OPERATOR, 4, false },
        { PRINT "1+\"A\"", ZX80_WANTS_NUMBER, 6, false },
        { PRINT "CODE(1) ", ZX80_WANTS_STRING, 9, false },
        { PRINT "LEN(A$)", ZX80_LONG_NAME, 1, false },
        { ".A", ZX80_WANTS_STATEMENT, 1, false },
        { IF "\"A\"" THEN, ZX80_WANTS_NUMBER, 4, true },
        { IF "(1" THEN, ZX80_WANTS_TOKEN, 3, true },
        { IF "+" THEN, ZX80_WANTS_OPERAND, 1, false },
        { LET "B" THEN "5", ZX80_WANTS_TOKEN, 2, true },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf codes = { 0 };
        read_codes(cases[i].line, &codes);
        struct zx80_verdict verdict = zx80_check_statement(codes.data, codes.len);
        buf_free(&codes);
        if (verdict.problem != cases[i].problem || verdict.marker != cases[i].marker ||
            verdict.is_keyword_due != cases[i].is_keyword_due)
            fail_msg("%s: problem %d at %zu, cursor %c", cases[i].line, verdict.problem,
                     verdict.marker, verdict.is_keyword_due ? 'K' : 'L');
    }
}

static void every_code_reads_back_from_its_spelling(void **state)
{
    (void)state;
    for (unsigned code = 0; code < 256; code++) {
        struct buf text = { 0 };
        zx80_write_character(code, &text);
        struct zx8x_character read =
            zx8x_read_character(&zx80_glyphs, buf_str(&text), text.len, -1);
        if (read.spelling == ZX8X_SPELLED_WRONG || read.code != code || read.len != text.len)
            fail_msg("%u is spelled %s, which reads as %u", code, buf_str(&text), read.code);
        buf_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marker_and_cursor_are_the_machines),
        cmocka_unit_test(every_code_reads_back_from_its_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
