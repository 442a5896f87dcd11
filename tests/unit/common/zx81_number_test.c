/* The five-byte arithmetic, against what the original ROM stored and printed. */
#include <stdio.h>

#include "common/zx81/number.h"
#include "tests/unit/support/unit.h"

static struct sinclair_number literal(const char *text)
{
    struct buf codes = { 0 };
    struct sinclair_number value;
    assert_int_equal(zx81_charset.read(text, strlen(text), &codes), strlen(text));
    assert_int_equal(zx81_read_literal(codes.data, codes.len, &value), codes.len);
    buf_free(&codes);
    return value;
}

static void check_printed(struct sinclair_number value, const char *expected)
{
    uint8_t codes[ZX81_LONGEST_NUMBER];
    struct buf text = { 0 };
    if (sinclair_is_too_big(value))
        buf_add_str(&text, "error 6");
    else
        zx81_charset.write(codes, zx81_format_number(value, codes), &text);
    assert_string_equal(buf_str(&text), expected);
    buf_free(&text);
}

static void literals_match_the_measured_table(void **state)
{
    (void)state;
    struct buf table = { 0 };
    read_measured("zx81/numbers.tsv", &table);
    size_t count = 0;
    char text[64], expected[16];
    for (const char *row = strchr(buf_str(&table), '\n');
         sscanf(row, "%63s %15s", text, expected) == 2; row = strchr(row + 1, '\n'), count++) {
        uint8_t b[SINCLAIR_NUMBER_SIZE];
        char found[16];
        sinclair_pack(literal(text), b);
        snprintf(found, sizeof found, "%02x%02x%02x%02x%02x", b[0], b[1], b[2], b[3], b[4]);
        if (strcmp(found, expected) != 0)
            fail_msg("%s: %s, not %s", text, found, expected);
    }
    assert_int_equal(count, 600);
    buf_free(&table);
}

/* The rows that are one literal, or two with + - * or / between them. */
static void sums_match_the_measured_table(void **state)
{
    (void)state;
    static sinclair_division *const operations[] = { sinclair_add, sinclair_subtract,
                                                     sinclair_multiply, sinclair_divide };
    struct buf table = { 0 };
    read_measured("zx81/expressions.tsv", &table);
    size_t count = 0;
    char text[256], expected[64];
    for (const char *row = strchr(buf_str(&table), '\n');
         sscanf(row, " %255[^\t]\t%63[^\n]", text, expected) == 2; row = strchr(row + 1, '\n')) {
        struct buf codes = { 0 };
        zx81_charset.read(text, strlen(text), &codes);
        struct sinclair_number left, right;
        size_t at = zx81_read_literal(codes.data, codes.len, &left);
        unsigned operation = at < codes.len ? codes.data[at] - ZX81_PLUS : UINT8_MAX;
        if (at > 0 && operation < COUNT_OF(operations)) {
            at += 1 + zx81_read_literal(codes.data + at + 1, codes.len - at - 1, &right);
            left = operations[operation](left, right);
        }
        if (at == codes.len) {
            check_printed(left, expected);
            count++;
        }
        buf_free(&codes);
    }
    assert_true(count > 40);
    buf_free(&table);
}

static void comparisons_subtract(void **state)
{
    (void)state;
    struct sinclair_number half = sinclair_divide(literal("1"), literal("2"));
    check_printed(zx81_compare(ZX81_EQUAL, literal(".5"), half), "1");
    check_printed(zx81_compare(ZX81_EQUAL, half, literal(".5")), "0");
    check_printed(zx81_compare(ZX81_LESS, literal("1"), literal("2")), "1");
    check_printed(zx81_compare(ZX81_GREATER_EQUAL, literal("1"), literal("2")), "0");
    check_printed(zx81_compare(ZX81_LESS_EQUAL, literal("2"), literal("2")), "1");
    check_printed(zx81_compare(ZX81_GREATER, literal("1E38"), sinclair_negate(literal("1E38"))),
                  "error 6");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(literals_match_the_measured_table),
        cmocka_unit_test(sums_match_the_measured_table),
        cmocka_unit_test(comparisons_subtract),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
