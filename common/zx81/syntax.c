/*
 * A recursive-descent parser over a line's codes, with expressions by precedence climbing. It
 * builds nothing, and checks only what the ZX81's editor does: the form, and the types. A comment
 * above a function is its grammar rule. Spaces count for nothing, even inside names and numbers,
 * but for one slip of the ROM: a space straight after a closing bracket ends the expression.
 */
#include "common/zx81/syntax.h"

#include "common/zx81/number.h"

struct zx81_checker {
    const uint8_t *codes;
    size_t len, at;
    unsigned depth;
    bool is_cut_short; /* by such a space */
    struct buf *stored;
    size_t stored_to; /* the codes before this are in `stored` */
    struct zx80_verdict verdict;
};

/* The next code that is not a space. */
static unsigned peek(struct zx81_checker *c)
{
    while (c->at < c->len && c->codes[c->at] == ZX81_SPACE)
        c->at++;
    return c->at < c->len ? c->codes[c->at] : ZX81_NEWLINE;
}

/* Where that code is. */
static size_t position(struct zx81_checker *c)
{
    peek(c);
    return c->at;
}

static bool accept(struct zx81_checker *c, unsigned code)
{
    bool is_there = peek(c) == code;
    c->at += is_there;
    return is_there;
}

/* Returns false, as does whatever then fails in turn. */
static bool refuse(struct zx81_checker *c, enum zx80_problem problem, size_t culprit)
{
    c->verdict.problem = problem;
    c->verdict.culprit = culprit;
    return false;
}

static bool refuse_here(struct zx81_checker *c, enum zx80_problem problem)
{
    return refuse(c, problem, position(c));
}

static bool expect(struct zx81_checker *c, unsigned token)
{
    if (accept(c, token))
        return true;
    c->verdict.token = (uint8_t)token;
    return refuse_here(c, ZX80_WANTS_TOKEN);
}

static void store_up_to(struct zx81_checker *c, size_t end)
{
    if (end > c->stored_to)
        buf_add(c->stored, c->codes + c->stored_to, end - c->stored_to);
    c->stored_to = end;
}

static enum operand_type expression(struct zx81_checker *c, enum operator_priority floor);

static bool typed(struct zx81_checker *c, enum operand_type wanted, enum operator_priority floor)
{
    size_t start = position(c);
    enum operand_type found = expression(c, floor);
    if (found == TYPE_NONE || found == wanted)
        return found == wanted;
    return refuse(c, wanted == TYPE_NUMBER ? ZX80_WANTS_NUMBER : ZX80_WANTS_STRING, start);
}

static bool number(struct zx81_checker *c)
{
    return typed(c, TYPE_NUMBER, PRIORITY_NONE);
}

/* number "," number */
static bool number_pair(struct zx81_checker *c)
{
    return number(c) && expect(c, ZX81_COMMA) && number(c);
}

/* After "(": number {"," number} ")" */
static bool subscripts(struct zx81_checker *c)
{
    do {
        if (!number(c))
            return false;
    } while (accept(c, ZX81_COMMA));
    return expect(c, ZX81_CLOSE);
}

/* After "(": [number] [TO [number]] ")". A variable may have subscripts before that. */
static bool slice(struct zx81_checker *c, bool has_subscripts)
{
    do {
        if (peek(c) != ZX81_TO && peek(c) != ZX81_CLOSE && !number(c))
            return false;
    } while (has_subscripts && accept(c, ZX81_COMMA));
    if (accept(c, ZX81_TO) && peek(c) != ZX81_CLOSE && !number(c))
        return false;
    return expect(c, ZX81_CLOSE);
}

/* A string may be sliced, again and again. */
static enum operand_type slices(struct zx81_checker *c, enum operand_type type)
{
    while (type == TYPE_STRING && accept(c, ZX81_OPEN))
        type = type_if(slice(c, false), type);
    return type;
}

static enum operand_type unsliced_number(struct zx81_checker *c)
{
    return type_if(peek(c) != ZX81_OPEN || refuse_here(c, ZX80_WANTS_END), TYPE_NUMBER);
}

/* Passes letter {letter | digit}, and returns how many characters that is. */
static size_t name(struct zx81_checker *c)
{
    size_t count = 0;
    if (!zx80_is_letter(peek(c)))
        refuse_here(c, ZX80_WANTS_VARIABLE);
    else
        for (; zx80_is_alphanumeric(peek(c)); c->at++)
            count++;
    return count;
}

/* name | letter "(" subscripts | letter "$" {"(" slice} */
static enum operand_type variable(struct zx81_checker *c)
{
    size_t start = position(c);
    size_t len = name(c);
    if (len == 0 || (peek(c) != ZX81_DOLLAR && peek(c) != ZX81_OPEN))
        return type_if(len > 0, TYPE_NUMBER);
    if (len > 1)
        return type_if(refuse(c, ZX80_LONG_NAME, start), TYPE_NONE);
    if (c->codes[c->at++] == ZX81_OPEN)
        return subscripts(c) ? unsliced_number(c) : TYPE_NONE;
    return slices(c, type_if(!accept(c, ZX81_OPEN) || slice(c, true), TYPE_STRING));
}

static bool literal(struct zx81_checker *c)
{
    size_t start = c->at;
    struct sinclair_number value;
    c->at += zx81_read_literal(c->codes + start, c->len - start, &value);
    if (c->verdict.statement != 0 && c->len - c->at >= ZX81_HIDDEN_SIZE &&
        c->codes[c->at] == ZX81_NUMBER) {
        c->at += ZX81_HIDDEN_SIZE;
        return true;
    }
    if (sinclair_is_too_big(value))
        return refuse(c, ZX80_BIG_NUMBER, start);
    if (c->stored != NULL) {
        uint8_t hidden[ZX81_HIDDEN_SIZE] = { ZX81_NUMBER };
        sinclair_pack(value, hidden + 1);
        store_up_to(c, c->at);
        buf_add(c->stored, hidden, sizeof hidden);
    }
    return true;
}

static bool string(struct zx81_checker *c)
{
    size_t start = c->at++;
    while (peek(c) != ZX81_QUOTE && peek(c) != ZX81_NEWLINE)
        c->at++;
    return accept(c, ZX81_QUOTE) || refuse(c, ZX80_OPEN_STRING, start);
}

/* literal | string | variable | "(" expression ")" | RND | PI | INKEY$ | prefix expression */
static enum operand_type operand(struct zx81_checker *c)
{
    unsigned code = peek(c);
    if (zx80_is_letter(code))
        return variable(c);
    if (zx80_is_digit(code) || code == ZX81_DOT)
        return type_if(literal(c), TYPE_NUMBER);
    if (code == ZX81_QUOTE)
        return slices(c, type_if(string(c), TYPE_STRING));
    if (accept(c, ZX81_OPEN)) {
        enum operand_type type = expression(c, PRIORITY_NONE);
        type = type_if(type != TYPE_NONE && expect(c, ZX81_CLOSE), type);
        c->is_cut_short = c->at < c->len && c->codes[c->at] == ZX81_SPACE;
        return c->is_cut_short ? type : slices(c, type);
    }
    if (accept(c, ZX81_RND) || accept(c, ZX81_PI))
        return unsliced_number(c);
    if (accept(c, ZX81_INKEY))
        return slices(c, TYPE_STRING);
    if (accept(c, ZX81_MINUS) || accept(c, ZX81_NOT))
        return type_if(typed(c, TYPE_NUMBER, code == ZX81_NOT ? PRIORITY_NOT : PRIORITY_NEGATE),
                       TYPE_NUMBER);
    if (!zx81_is_function(code))
        return type_if(refuse_here(c, ZX80_WANTS_OPERAND), TYPE_NONE);
    c->at++;
    return type_if(typed(c, zx81_takes_string(code) ? TYPE_STRING : TYPE_NUMBER, PRIORITY_FUNCTION),
                   zx81_gives_string(code) ? TYPE_STRING : TYPE_NUMBER);
}

/* operand {operator expression}, with the operators that bind tighter than `floor` */
static enum operand_type expression(struct zx81_checker *c, enum operator_priority floor)
{
    if (c->depth > ZX80_NESTING_LIMIT)
        return type_if(refuse_here(c, ZX80_TOO_DEEP), TYPE_NONE);
    c->depth++;
    enum operand_type type = operand(c);
    while (type != TYPE_NONE && !c->is_cut_short && zx81_priority(peek(c)) > floor) {
        uint8_t code = c->codes[c->at];
        enum operator_priority priority = zx81_priority(code);
        enum operand_type right = operator_right_type(priority, code == ZX81_PLUS, type);
        if (right == TYPE_NONE) {
            c->verdict.token = code;
            return type_if(refuse_here(c, ZX80_STRING_OPERATOR), TYPE_NONE);
        }
        c->at++;
        type = type_if(typed(c, right, priority), operator_result_type(priority, type));
    }
    c->is_cut_short &= floor != PRIORITY_NONE;
    c->depth--;
    return type;
}

/* The one letter that FOR, NEXT and DIM take. */
static bool letter(struct zx81_checker *c, enum zx80_problem if_longer)
{
    size_t start = position(c);
    size_t len = name(c);
    return len == 1 || (len > 1 && refuse(c, if_longer, start));
}

static bool is_separator(unsigned code)
{
    return code == ZX81_SEMICOLON || code == ZX81_COMMA;
}

/* AT number "," number | TAB number | expression */
static bool print_item(struct zx81_checker *c)
{
    if (accept(c, ZX81_AT))
        return number_pair(c);
    return accept(c, ZX81_TAB) ? number(c) : expression(c, PRIORITY_NONE) != TYPE_NONE;
}

/* [item] {(";" | ",") [item]} */
static bool print_items(struct zx81_checker *c)
{
    while (peek(c) != ZX81_NEWLINE) {
        if (!is_separator(peek(c)) && !print_item(c))
            return false;
        if (is_separator(peek(c)))
            c->at++;
        else if (peek(c) != ZX81_NEWLINE)
            return refuse_here(c, ZX80_WANTS_SEPARATOR);
    }
    return true;
}

static bool pass_rest(struct zx81_checker *c)
{
    c->at = c->len;
    return true;
}

/* What follows a statement's keyword. */
static bool parameters(struct zx81_checker *c)
{
    switch (c->verdict.statement) {
    case ZX81_LET: {
        enum operand_type type = variable(c);
        return type != TYPE_NONE && expect(c, ZX81_EQUAL) && typed(c, type, PRIORITY_NONE);
    }
    case ZX81_IF:
        return number(c) && expect(c, ZX81_THEN);
    case ZX81_INPUT:
        return variable(c) != TYPE_NONE;
    case ZX81_FOR:
        return letter(c, ZX80_LOOP_NAME) && expect(c, ZX81_EQUAL) && number(c) &&
               expect(c, ZX81_TO) && number(c) && (!accept(c, ZX81_STEP) || number(c));
    case ZX81_NEXT:
        return letter(c, ZX80_LOOP_NAME);
    case ZX81_DIM:
        if (!letter(c, ZX80_LONG_NAME))
            return false;
        accept(c, ZX81_DOLLAR);
        return expect(c, ZX81_OPEN) && subscripts(c);
    case ZX81_POKE:
    case ZX81_PLOT:
    case ZX81_UNPLOT:
        return number_pair(c);
    case ZX81_GOTO:
    case ZX81_GOSUB:
    case ZX81_PAUSE:
        return number(c);
    case ZX81_LIST:
    case ZX81_LLIST:
    case ZX81_RUN:
    case ZX81_RAND:
        return peek(c) == ZX81_NEWLINE || number(c);
    case ZX81_LOAD:
    case ZX81_SAVE:
        /* The ROM looks no further than the name. */
        return typed(c, TYPE_STRING, PRIORITY_NONE) && pass_rest(c);
    case ZX81_PRINT:
    case ZX81_LPRINT:
        return print_items(c);
    case ZX81_REM:
        return pass_rest(c);
    default:
        return true;
    }
}

/* {IF number THEN} [keyword parameters] */
static bool statement(struct zx81_checker *c)
{
    do {
        if (peek(c) == ZX81_NEWLINE)
            return true;
        if (peek(c) < ZX81_LPRINT)
            return refuse_here(c, ZX80_WANTS_STATEMENT);
        c->verdict.statement = c->codes[c->at++];
        if (!parameters(c))
            return false;
    } while (c->verdict.statement == ZX81_IF);
    return true;
}

static struct zx80_verdict finish(struct zx81_checker *c, bool is_fine)
{
    if (is_fine && peek(c) != ZX81_NEWLINE)
        refuse_here(c, ZX80_WANTS_END);
    else if (is_fine && c->stored != NULL)
        store_up_to(c, c->at);
    c->verdict.marker = c->at;
    return c->verdict;
}

struct zx80_verdict zx81_check_statement(const uint8_t *codes, size_t len, struct buf *stored)
{
    struct zx81_checker c = { .codes = codes, .len = len, .stored = stored };
    return finish(&c, statement(&c));
}

struct zx80_verdict zx81_check_expression(const uint8_t *codes, size_t len, enum operand_type type,
                                          struct buf *stored)
{
    struct zx81_checker c = { .codes = codes, .len = len, .stored = stored };
    return finish(&c, typed(&c, type, PRIORITY_NONE));
}
