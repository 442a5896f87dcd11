/* The grammar of 4K BASIC: whether the editor takes a line, and where it puts its error marker. */
#ifndef COMMON_ZX80_SYNTAX_H
#define COMMON_ZX80_SYNTAX_H

#include "common/charset/zx80.h"

/* Brackets and prefix operators inside one another. */
#define ZX80_NESTING_LIMIT 500

enum zx80_problem {
    ZX80_FINE,
    ZX80_WANTS_STATEMENT,
    ZX80_WANTS_OPERAND,
    ZX80_WANTS_VARIABLE,
    ZX80_WANTS_TOKEN, /* the one in `token` */
    ZX80_WANTS_END,
    ZX80_WANTS_SEPARATOR, /* between the items of PRINT */
    ZX80_WANTS_NUMBER,
    ZX80_WANTS_STRING,
    ZX80_OPEN_STRING,
    ZX80_BIG_NUMBER,
    ZX80_STRING_OPERATOR, /* the one in `token`, which takes only numbers */
    ZX80_LONG_NAME,       /* of a string or array, or of a function that does not exist */
    ZX80_LOOP_NAME,
    ZX80_TOO_DEEP,
};

struct zx80_verdict {
    enum zx80_problem problem;
    size_t marker;       /* the offset before which the machine shows its inverse S */
    size_t culprit;      /* where the thing at fault starts; never after the marker */
    uint8_t token;       /* see `problem` */
    uint8_t statement;   /* the keyword of the statement at fault, or 0 */
    bool is_keyword_due; /* the cursor would be K at the end of the line */
};

/* Judges the stored bytes that follow a line's number. They end at `len` or the first NEWLINE. */
struct zx80_verdict zx80_check_statement(const uint8_t *codes, size_t len);

/* Judges an answer to INPUT. */
struct zx80_verdict zx80_check_answer(const uint8_t *codes, size_t len, bool is_string);

#define ZX80_PRIORITY_NOT 4
#define ZX80_PRIORITY_NEGATE 9

/* How tightly a binary operator binds; 0 for any other code. */
static inline unsigned zx80_priority(unsigned code)
{
    static const uint8_t from_minus[] = { 6, 6, 8, 7, 3, 2, 10, 5, 5, 5 };
    return code >= ZX80_MINUS && code <= ZX80_LESS ? from_minus[code - ZX80_MINUS] : 0;
}

static inline bool zx80_is_comparison(unsigned code)
{
    return code >= ZX80_EQUAL && code <= ZX80_LESS;
}

enum zx80_function {
    ZX80_NO_FUNCTION,
    ZX80_PEEK,
    ZX80_CHR,
    ZX80_CODE,
    ZX80_RND,
    ZX80_TL,
    ZX80_USR,
    ZX80_STR,
    ZX80_ABS,
};

/* Functions are spelled letter by letter. `name` includes any "$", but not the bracket. */
enum zx80_function zx80_find_function(const uint8_t *name, size_t len);

static inline bool zx80_takes_string(enum zx80_function function)
{
    return function == ZX80_CODE || function == ZX80_TL;
}

static inline bool zx80_gives_string(enum zx80_function function)
{
    return function == ZX80_CHR || function == ZX80_TL || function == ZX80_STR;
}

#endif
