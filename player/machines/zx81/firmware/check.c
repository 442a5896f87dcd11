/*
 * Checks the syntax of a typed line or of VAL's text, and gives it its hidden numbers. Most of the
 * original's time for that goes on working those out, digit by digit.
 */
#include "player/machines/zx81/firmware/basic.h"

#define DEPTH_OF_NUMBERS 41 /* as for zx81_need_room() */

/* Returns the index after the literal. Its digits cost little while they are all zeros. */
static size_t spend_on_literal(struct zx81 *m, struct bytes text, size_t at)
{
    struct sinclair_number value;
    size_t end = at + zx81_read_literal(text.data + at, text.len - at, &value);
    enum zx81_cost cost = COST_CHECK_LEADING_DIGIT;
    for (; at < end && text.data[at] != ZX81_LETTER('E'); at++) {
        unsigned code = text.data[at];
        spend(m, code == ZX81_DOT ? COST_CHECK_POINT : cost, 1);
        if (code == ZX81_0)
            spend(m,
                  cost == COST_CHECK_DIGIT     ? COST_CHECK_ZERO
                  : cost == COST_CHECK_DECIMAL ? COST_CHECK_ZERO_DECIMAL
                                               : COST_CHECK_LEADING_ZERO,
                  1);
        else if (cost != COST_CHECK_DECIMAL)
            cost = code == ZX81_DOT ? COST_CHECK_DECIMAL : COST_CHECK_DIGIT;
    }
    unsigned places = 0;
    for (spend(m, COST_CHECK_EXPONENT, at < end); at < end; at++) {
        if (zx80_is_digit(text.data[at])) {
            spend(m, places == 0 ? COST_CHECK_LEADING_DIGIT : COST_CHECK_DIGIT, 1);
            places = MIN(places * 10 + text.data[at] - ZX81_0, UINT8_MAX);
        }
    }
    bool is_small = value.exponent <= SINCLAIR_BIAS;
    spend(m, is_small ? COST_SCALE_DOWN_7 : COST_SCALE_UP_7, places / 7);
    spend(m, is_small ? COST_SCALE_DOWN : COST_SCALE_UP, places % 7);
    return end;
}

static void spend_on_checking(struct zx81 *m, struct bytes text)
{
    bool in_name = false;
    bool in_string = false;
    for (size_t at = 0; at < text.len;) {
        unsigned code = text.data[at];
        in_string ^= code == ZX81_QUOTE;
        if (in_string || code == ZX81_QUOTE) {
            spend(m, COST_STRING_CODE, 1);
            at++;
            continue;
        }
        if ((zx80_is_digit(code) && !in_name) || code == ZX81_DOT) {
            at = spend_on_literal(m, text, at);
            continue;
        }
        bool goes_on = in_name && (zx80_is_alphanumeric(code) || code == ZX81_SPACE);
        in_name = goes_on || zx80_is_letter(code);
        spend(m, goes_on ? COST_NAME_CODE : in_name ? COST_CHECK_NAME : COST_CHECK_SIGN, 1);
        at++;
    }
}

struct zx80_verdict zx81_check_in_place(struct zx81 *m, unsigned address, unsigned len,
                                        enum operand_type type)
{
    struct bytes text = zx81_ram(m, address, address + len);
    struct buf stored = { 0 };
    spend_on_checking(m, text);
    struct zx80_verdict verdict = type == TYPE_NONE
                                      ? zx81_check_statement(text.data, text.len, &stored)
                                      : zx81_check_expression(text.data, text.len, type, &stored);
    /* Making room may raise a report, so nothing can stay on the heap. */
    uint8_t codes[ZX81_MAX_RAM];
    size_t size = MIN(stored.len, sizeof codes);
    memcpy(codes, buf_str(&stored), size);
    buf_free(&stored);
    if (verdict.problem == ZX80_FINE && size > len) {
        zx81_insert(m, address + len, (unsigned)size - len, DEPTH_OF_NUMBERS);
        for (unsigned i = 0; i < size; i++)
            zx81_poke(m, address + i, codes[i]);
    }
    return verdict;
}
