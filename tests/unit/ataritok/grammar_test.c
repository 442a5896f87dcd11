/* The tokenizer, the lister and the numbers, against what Atari's own BASIC and OS gave. */
#include "ataritok/ataritok.h"
#include "common/atari_basic/number.h"
#include "common/atari_basic/program.h"
#include "common/charset/atari.h"
#include "tests/unit/support/unit.h"

static struct bytes atascii(const char *text, size_t len, struct buf *codes)
{
    codes->len = 0;
    assert_int_equal(atari_charset.read(text, len, codes), len);
    return buf_bytes(codes);
}

static enum atari_verdict verdict_of(struct bytes text, struct buf *listed)
{
    struct atari_names names = { 0 };
    struct atari_line line;
    atari_tokenize(text, &names, &line);
    if (listed != NULL && line.verdict <= ATARI_LINE_REFUSED)
        atari_list_line((struct bytes){ line.bytes, line.size }, &names, listed);
    atari_names_free(&names);
    return line.verdict;
}

static void lines_are_judged_and_listed_as_by_the_rom(void **state)
{
    struct buf table = { 0 }, typed = { 0 }, wanted = { 0 }, listed = { 0 };
    size_t rows = 0;
    (void)state;
    read_measured("atari-basic/syntax.tsv", &table);
    for (const char *row = strchr(buf_str(&table), '\n') + 1; *row != '\0';
         row = strchr(row, '\n') + 1, rows++) {
        int len = (int)strcspn(row, "\t");
        const char *shown = strchr(row + len + 1, '\t') + 1;
        bool is_taken = row[len + 1] == 'o';
        struct build_request request = { "row", .contents = { (const uint8_t *)row, (size_t)len } };
        struct build_result result;
        listed.len = 0;
        if ((verdict_of(atascii(row, (size_t)len, &typed), &listed) == ATARI_LINE_TAKEN) !=
                is_taken ||
            !bytes_equal(buf_bytes(&listed), atascii(shown, strcspn(shown, "\n"), &wanted)))
            fail_msg("%.*s: listed as %s", len, row, buf_str(&listed));
        if (ataritok_build(&request, &ataritok_defaults, NULL, &result) != is_taken)
            fail_msg("%.*s: the builder disagrees", len, row);
        build_result_free(&result);
    }
    assert_true(rows > 70);
    buf_free(&table);
    buf_free(&typed);
    buf_free(&wanted);
    buf_free(&listed);
}

static void lines_nest_as_deeply_as_in_the_rom(void **state)
{
    static const struct {
        const char *head, *opening, *middle, *closing;
        int most;
    } cases[] = {
        { "X=", "(", "A", ")", 29 },         { "X=", "(", "A$=A$", ")", 28 },
        { "X=", "A+", "A", "", 19 },         { "X=", "A(", "A", ")", 11 },
        { "X=", "A(A,", "A", ")", 9 },       { "X=", "INT(", "A", ")", 11 },
        { "X=", "LEN(A$(", "A", "))", 7 },   { "X=USR(", "A,", "A)", "", 26 },
        { "? ", "A;", "A", "", 18 },         { "? ", "A;", "", "", 17 },
        { "? ", ",", "", "", 30 },           { "? A", ";", "", "", 29 },
        { "READ ", "A,", "A", "", 30 },      { "DIM ", "A(A),", "A(A)", "", 28 },
        { "ON A GOTO ", "A,", "A", "", 28 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int count = cases[i].most; count <= cases[i].most + 1; count++) {
            struct buf line = { 0 };
            buf_printf(&line, "1 %s", cases[i].head);
            for (int n = 0; n <= 2 * count; n++)
                buf_add_str(&line, n < count    ? cases[i].opening
                                   : n == count ? cases[i].middle
                                                : cases[i].closing);
            if (verdict_of(buf_bytes(&line), NULL) !=
                (count > cases[i].most ? ATARI_LINE_TOO_DEEP : ATARI_LINE_TAKEN))
                fail_msg("%s", buf_str(&line));
            buf_free(&line);
        }
    }
}

static void only_a_refused_line_adds_no_names(void **state)
{
    struct atari_names names = { 0 };
    struct atari_line line;
    char text[32];
    (void)state;
    atari_tokenize(string_bytes("1 LOST=1O"), &names, &line);
    assert_int_equal(names.count, 0);
    atari_tokenize(string_bytes("1 V0=1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1+1"), &names, &line);
    assert_int_equal(line.verdict, ATARI_LINE_TOO_DEEP);
    assert_int_equal(names.count, 1);
    for (int i = 0; i <= ATARI_NAME_LIMIT; i++) {
        snprintf(text, sizeof text, "1 V%d=V0", i);
        atari_tokenize(string_bytes(text), &names, &line);
        assert_int_equal(line.verdict,
                         i < ATARI_NAME_LIMIT ? ATARI_LINE_TAKEN : ATARI_LINE_TOO_MANY_NAMES);
    }
    atari_names_free(&names);
}

static void numbers_are_read_and_written_as_by_the_os(void **state)
{
    static const struct {
        const char *text, *bytes, *written;
        size_t used;
    } cases[] = {
        { ".5", "\x3F\x50\0\0\0\0", "0.5", 2 },
        { ".01", "\x3F\x01\0\0\0\0", "0.01", 3 },
        { ".001", "\x3E\x10\0\0\0\0", "1.0E-03", 4 },
        { "1E-4", "\x3E\x01\0\0\0\0", "1E-04", 4 },
        { "1234567891", "\x44\x12\x34\x56\x78\x90", "1234567890", 10 },
        { "7654321.987", "\x43\x07\x65\x43\x21\x98", "7654321.98", 11 },
        { "-27E04096", "\xC2\x27\0\0\0\0", "-270000", 6 },
        { "15E10", "\x45\x15\0\0\0\0", "1.5E+11", 5 },
        { "1E0", "\x40\x01\0\0\0\0", "1", 1 },
        { "1E-99", "\0\0\0\0\0\0", "0", 5 },
        { "1E98", NULL, NULL, 0 },
        { "+.", NULL, NULL, 0 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint8_t number[ATARI_NUMBER_SIZE];
        char text[ATARI_NUMBER_TEXT_SIZE];
        assert_int_equal(atari_number_read(string_bytes(cases[i].text), number), cases[i].used);
        if (cases[i].used == 0)
            continue;
        assert_memory_equal(number, cases[i].bytes, sizeof number);
        atari_number_write(number, text);
        assert_string_equal(text, cases[i].written);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_judged_and_listed_as_by_the_rom),
        cmocka_unit_test(lines_nest_as_deeply_as_in_the_rom),
        cmocka_unit_test(only_a_refused_line_adds_no_names),
        cmocka_unit_test(numbers_are_read_and_written_as_by_the_os),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
