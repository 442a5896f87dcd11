/* The grammar of 8K BASIC: whether the editor takes a line, and what it then stores. */
#ifndef COMMON_ZX81_SYNTAX_H
#define COMMON_ZX81_SYNTAX_H

#include "common/charset/zx81.h"
#include "common/sinclair/operator.h"
#include "common/zx80/syntax.h"

/*
 * Judges the codes that follow a line's number. They end at `len` or the first NEWLINE. The kinds
 * of problem are the ZX80's. If all is well and `stored` is not NULL, the codes are appended to it
 * with a hidden number after each literal. A literal that already has one keeps it.
 */
struct zx80_verdict zx81_check_statement(const uint8_t *codes, size_t len, struct buf *stored);

/* The same for an answer to INPUT, or the text of VAL. */
struct zx80_verdict zx81_check_expression(const uint8_t *codes, size_t len, enum operand_type type,
                                          struct buf *stored);

/* How tightly a binary operator binds; PRIORITY_NONE for any other code. */
static inline enum operator_priority zx81_priority(unsigned code)
{
    static const uint8_t priorities[256] = {
        [ZX81_OR] = PRIORITY_OR,
        [ZX81_AND] = PRIORITY_AND,
        [ZX81_EQUAL] = PRIORITY_COMPARE,
        [ZX81_LESS] = PRIORITY_COMPARE,
        [ZX81_GREATER] = PRIORITY_COMPARE,
        [ZX81_LESS_EQUAL] = PRIORITY_COMPARE,
        [ZX81_GREATER_EQUAL] = PRIORITY_COMPARE,
        [ZX81_UNEQUAL] = PRIORITY_COMPARE,
        [ZX81_PLUS] = PRIORITY_ADD,
        [ZX81_MINUS] = PRIORITY_ADD,
        [ZX81_TIMES] = PRIORITY_MULTIPLY,
        [ZX81_DIVIDE] = PRIORITY_MULTIPLY,
        [ZX81_POWER] = PRIORITY_POWER,
    };
    return priorities[(uint8_t)code];
}

/* Whether it is a function that takes an operand. NOT is an operator. */
static inline bool zx81_is_function(unsigned code)
{
    return code >= ZX81_CODE && code <= ZX81_CHR;
}

static inline bool zx81_takes_string(unsigned function)
{
    return function <= ZX81_LEN;
}

static inline bool zx81_gives_string(unsigned function)
{
    return function >= ZX81_STR;
}

#endif
