/*
 * A recursive-descent parser over a line's stored codes. It builds nothing, and checks only what
 * the ZX80's editor does, since it must put the error marker in the same place. For `LET A=1+"X"`,
 * the culprit is the string, and the marker comes after it, because a type is known only at its
 * end.
 *
 * The first problem counts, but like the editor the parser reads on, to see if a keyword is due.
 */
#include "common/zx80/syntax.h"

#include <string.h>

#define LARGEST_CONSTANT 32767

enum zx80_type {
    NUMBER,
    STRING,
};

struct syntax_checker {
    const uint8_t *codes;
    size_t len, at;
    unsigned depth;
    bool is_lost; /* an operand was missing, which ends the expression up to its bracket */
    uint8_t statement;
    struct zx80_verdict verdict;
};

enum zx80_function zx80_find_function(const uint8_t *name, size_t len)
{
#define L ZX80_LETTER
    static const uint8_t names[][4] = {
        [ZX80_PEEK] = { L('P'), L('E'), L('E'), L('K') },
        [ZX80_CHR] = { L('C'), L('H'), L('R'), ZX80_DOLLAR },
        [ZX80_CODE] = { L('C'), L('O'), L('D'), L('E') },
        [ZX80_RND] = { L('R'), L('N'), L('D') },
        [ZX80_TL] = { L('T'), L('L'), ZX80_DOLLAR },
        [ZX80_USR] = { L('U'), L('S'), L('R') },
        [ZX80_STR] = { L('S'), L('T'), L('R'), ZX80_DOLLAR },
        [ZX80_ABS] = { L('A'), L('B'), L('S') },
    };
#undef L
    if (len != 3 && len != 4)
        return ZX80_NO_FUNCTION;
    const uint8_t padded[4] = { name[0], name[1], name[2], len == 4 ? name[3] : 0 };
    for (enum zx80_function function = ZX80_PEEK; function <= ZX80_ABS; function++) {
        if (memcmp(padded, names[function], sizeof padded) == 0)
            return function;
    }
    return ZX80_NO_FUNCTION;
}

/* The code at the cursor, which may be a space. */
static unsigned here(const struct syntax_checker *c)
{
    return c->at < c->len ? c->codes[c->at] : ZX80_NEWLINE;
}

/* The next code that is not a space. */
static unsigned peek(struct syntax_checker *c)
{
    while (here(c) == ZX80_SPACE)
        c->at++;
    return here(c);
}

static void refuse(struct syntax_checker *c, enum zx80_problem problem, size_t culprit,
                   unsigned token)
{
    if (c->verdict.problem == ZX80_FINE)
        c->verdict =
            (struct zx80_verdict){ problem, c->at, culprit, (uint8_t)token, c->statement, false };
}

static void refuse_here(struct syntax_checker *c, enum zx80_problem problem)
{
    refuse(c, problem, c->at, 0);
}

static bool expect(struct syntax_checker *c, unsigned token)
{
    bool is_there = peek(c) == token;
    if (!is_there)
        refuse(c, ZX80_WANTS_TOKEN, c->at, token);
    c->at += is_there;
    c->is_lost = false;
    return is_there;
}

/* Between the parts of a statement. A THEN in its place leaves the cursor K for good. */
static void separator(struct syntax_checker *c, unsigned token)
{
    if (!expect(c, token) && here(c) == ZX80_THEN)
        c->verdict.is_keyword_due = true;
}

static void expect_end(struct syntax_checker *c)
{
    if (peek(c) != ZX80_NEWLINE)
        refuse_here(c, ZX80_WANTS_END);
}

static void require(struct syntax_checker *c, enum zx80_type found, enum zx80_type wanted,
                    size_t start)
{
    if (found != wanted)
        refuse(c, wanted == NUMBER ? ZX80_WANTS_NUMBER : ZX80_WANTS_STRING, start, 0);
}

static enum zx80_type expression(struct syntax_checker *c, unsigned floor);

static void typed_expression(struct syntax_checker *c, unsigned floor, enum zx80_type wanted)
{
    peek(c);
    size_t start = c->at;
    require(c, expression(c, floor), wanted, start);
}

/* bracket = "(" expression ")" */
static enum zx80_type bracket(struct syntax_checker *c)
{
    c->at++;
    enum zx80_type type = expression(c, 0);
    expect(c, ZX80_CLOSE);
    return type;
}

/* The machine looks at an argument's type only once it has passed the bracket. */
static void argument(struct syntax_checker *c, enum zx80_type wanted)
{
    size_t start = c->at + 1;
    enum zx80_type type = bracket(c);
    peek(c);
    require(c, type, wanted, start);
}

/* name = letter "$" | letter bracket | function bracket | letter {letter | digit} */
static enum zx80_type name(struct syntax_checker *c)
{
    size_t start = c->at;
    while (zx80_is_alphanumeric(here(c)))
        c->at++;
    bool is_single = c->at - start == 1;
    if (here(c) != ZX80_DOLLAR && here(c) != ZX80_OPEN)
        return NUMBER;
    if (is_single && here(c) == ZX80_OPEN) {
        argument(c, NUMBER);
        return NUMBER;
    }
    if (here(c) == ZX80_DOLLAR)
        c->at++;
    if (is_single)
        return STRING;
    enum zx80_function function = zx80_find_function(c->codes + start, c->at - start);
    if (function == ZX80_NO_FUNCTION || here(c) != ZX80_OPEN) {
        size_t end = c->at;
        c->at = start;
        refuse_here(c, ZX80_LONG_NAME);
        c->at = end;
        return NUMBER;
    }
    argument(c, zx80_takes_string(function) ? STRING : NUMBER);
    return zx80_gives_string(function) ? STRING : NUMBER;
}

static void constant(struct syntax_checker *c)
{
    size_t start = c->at;
    unsigned value = 0;
    for (; zx80_is_digit(here(c)); c->at++)
        value = MIN(value * 10 + here(c) - ZX80_0, LARGEST_CONSTANT + 1);
    if (value > LARGEST_CONSTANT)
        refuse(c, ZX80_BIG_NUMBER, start, 0);
}

static void string(struct syntax_checker *c)
{
    size_t start = c->at++;
    while (here(c) != ZX80_QUOTE && here(c) != ZX80_NEWLINE)
        c->at++;
    if (here(c) == ZX80_QUOTE)
        c->at++;
    else
        refuse(c, ZX80_OPEN_STRING, start, 0);
}

/* operand = constant | string | name | bracket | ("-" | NOT) expression */
static enum zx80_type operand(struct syntax_checker *c)
{
    unsigned code = peek(c);
    if (zx80_is_letter(code))
        return name(c);
    if (code == ZX80_OPEN)
        return bracket(c);
    if (code == ZX80_QUOTE) {
        string(c);
        return STRING;
    }
    if (zx80_is_digit(code)) {
        constant(c);
    } else if (code == ZX80_MINUS || code == ZX80_NOT) {
        c->at++;
        typed_expression(c, code == ZX80_NOT ? ZX80_PRIORITY_NOT : ZX80_PRIORITY_NEGATE, NUMBER);
    } else {
        refuse_here(c, ZX80_WANTS_OPERAND);
        c->is_lost = true;
    }
    return NUMBER;
}

/* expression = operand {operator expression}, with the operators that bind tighter than `floor` */
static enum zx80_type expression(struct syntax_checker *c, unsigned floor)
{
    if (c->depth++ > ZX80_NESTING_LIMIT) {
        refuse_here(c, ZX80_TOO_DEEP);
        c->at = c->len;
    }
    enum zx80_type type = operand(c);
    while (zx80_priority(peek(c)) > floor && !c->is_lost) {
        unsigned code = here(c);
        if (type == STRING && !zx80_is_comparison(code))
            refuse(c, ZX80_STRING_OPERATOR, c->at, code);
        c->at++;
        typed_expression(c, zx80_priority(code), type);
        type = NUMBER;
    }
    c->depth--;
    return type;
}

static void number(struct syntax_checker *c)
{
    typed_expression(c, 0, NUMBER);
}

/* What LET and INPUT set. The machine lets a function stand here too. */
static enum zx80_type target(struct syntax_checker *c)
{
    if (zx80_is_letter(peek(c)))
        return name(c);
    refuse_here(c, ZX80_WANTS_VARIABLE);
    return NUMBER;
}

/* The one letter that FOR, NEXT and DIM take. */
static void letter(struct syntax_checker *c)
{
    if (!zx80_is_letter(peek(c))) {
        refuse_here(c, ZX80_WANTS_VARIABLE);
        return;
    }
    size_t start = c->at++;
    if (zx80_is_alphanumeric(here(c)))
        refuse(c, c->statement == ZX80_DIM ? ZX80_LONG_NAME : ZX80_LOOP_NAME, start, 0);
}

static bool is_separator(unsigned code)
{
    return code == ZX80_SEMICOLON || code == ZX80_COMMA;
}

/* items = [expression] {(";" | ",") [expression]} */
static void print_items(struct syntax_checker *c)
{
    while (peek(c) != ZX80_NEWLINE && c->verdict.problem == ZX80_FINE) {
        if (!is_separator(here(c)))
            expression(c, 0);
        if (is_separator(peek(c)))
            c->at++;
        else if (here(c) != ZX80_NEWLINE)
            refuse_here(c, ZX80_WANTS_SEPARATOR);
    }
}

/* What follows the keyword of any statement but IF. */
static void parameters(struct syntax_checker *c)
{
    switch (c->statement) {
    case ZX80_LET: {
        enum zx80_type type = target(c);
        separator(c, ZX80_EQUAL);
        typed_expression(c, 0, type);
        break;
    }
    case ZX80_INPUT:
        target(c);
        break;
    case ZX80_FOR:
        letter(c);
        separator(c, ZX80_EQUAL);
        number(c);
        separator(c, ZX80_TO);
        number(c);
        break;
    case ZX80_NEXT:
        letter(c);
        break;
    case ZX80_DIM:
        letter(c);
        separator(c, ZX80_OPEN);
        number(c);
        separator(c, ZX80_CLOSE);
        break;
    case ZX80_POKE:
        number(c);
        separator(c, ZX80_COMMA);
        expression(c, 0); /* the machine does not check this one's type */
        break;
    case ZX80_GO_TO:
    case ZX80_GO_SUB:
        number(c);
        break;
    case ZX80_LIST:
    case ZX80_RUN:
    case ZX80_RANDOMISE:
        if (peek(c) != ZX80_NEWLINE)
            number(c);
        break;
    case ZX80_PRINT:
        print_items(c);
        break;
    case ZX80_REM:
        c->at = c->len;
        break;
    default:
        break;
    }
}

/* statement = {IF number THEN} [keyword parameters] */
struct zx80_verdict zx80_check_statement(const uint8_t *codes, size_t len)
{
    struct syntax_checker c = { .codes = codes, .len = len };
    while (peek(&c) == ZX80_IF) {
        c.statement = c.codes[c.at++];
        number(&c);
        if (!expect(&c, ZX80_THEN))
            return c.verdict;
    }
    if (here(&c) == ZX80_NEWLINE) {
        c.verdict.is_keyword_due = true;
    } else if (here(&c) >= ZX80_LIST && zx80_is_keyword(here(&c))) {
        c.statement = c.codes[c.at++];
        parameters(&c);
        expect_end(&c);
    } else {
        size_t culprit = c.at++;
        peek(&c);
        refuse(&c, ZX80_WANTS_STATEMENT, culprit, 0);
    }
    return c.verdict;
}

struct zx80_verdict zx80_check_answer(const uint8_t *codes, size_t len, bool is_string)
{
    struct syntax_checker c = { .codes = codes, .len = len, .statement = ZX80_INPUT };
    typed_expression(&c, 0, is_string ? STRING : NUMBER);
    expect_end(&c);
    return c.verdict;
}
