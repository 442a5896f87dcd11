/* Expressions and variables, with their types. */
#include "zxtap/basic/parser.h"

/* The ROM's own. A prefix operator takes all that binds tighter, wherever it stands. */
enum priority {
    PRIORITY_NONE,
    PRIORITY_OR,
    PRIORITY_AND,
    PRIORITY_NOT,
    PRIORITY_COMPARE,
    PRIORITY_ADD,
    PRIORITY_MULTIPLY,
    PRIORITY_NEGATE,
    PRIORITY_POWER,
    PRIORITY_FUNCTION,
};

static enum type parse_above(struct parser *p, enum priority floor);

static enum type type_if(bool ok, enum type type)
{
    return ok ? type : TYPE_NONE;
}

static bool parse_typed_above(struct parser *p, enum type type, enum priority floor)
{
    parser_peek(p);
    size_t start = p->at;
    enum type found = parse_above(p, floor);
    if (found == TYPE_NONE || found == type)
        return found == type;
    return parser_fail(p, start, p->at, "expected %s",
                       type == TYPE_NUMBER ? "a number, not a string" : "a string, not a number");
}

bool parse_typed_before(struct parser *p, enum type type, unsigned followers)
{
    unsigned outer = p->followers;
    p->followers = followers;
    bool ok = parse_typed_above(p, type, PRIORITY_NONE);
    p->followers = outer;
    return ok;
}

bool parse_typed(struct parser *p, enum type type)
{
    return parse_typed_before(p, type, 0);
}

enum type parse_expression(struct parser *p)
{
    unsigned outer = p->followers;
    p->followers = 0;
    enum type type = parse_above(p, PRIORITY_NONE);
    p->followers = outer;
    return type;
}

/* number "," number */
bool parse_number_pair(struct parser *p)
{
    return parse_typed(p, TYPE_NUMBER) && spectrum_parser_expect(p, ',') &&
           parse_typed(p, TYPE_NUMBER);
}

/* number { "," number } */
bool parse_number_list(struct parser *p)
{
    do {
        if (!parse_typed(p, TYPE_NUMBER))
            return false;
    } while (parser_accept(p, ','));
    return true;
}

/* After "(": [ number ] [ TO [ number ] ] ")". A variable may have subscripts before that. */
static bool parse_slice(struct parser *p, bool has_subscripts)
{
    bool has_to;
    do {
        has_to = parse_keyword_or_not(p, ROLE_TO, false) != NULL;
        if (has_to || parser_peek(p) == ')')
            break;
        if (!parse_typed_before(p, TYPE_NUMBER, ROLE_TO))
            return false;
        has_to = parser_match(p, ROLE_TO).keyword != NULL && parser_expect_keyword(p, TOKEN_TO);
    } while (!has_to && has_subscripts && parser_accept(p, ','));
    if (has_to && parser_peek(p) != ')' && !parse_typed(p, TYPE_NUMBER))
        return false;
    return spectrum_parser_expect(p, ')');
}

/* A string operand may be sliced, again and again. The result of a prefix function may not. */
static enum type parse_slices(struct parser *p, enum type type)
{
    while (type == TYPE_STRING && parser_accept(p, '('))
        type = type_if(parse_slice(p, false), type);
    return type;
}

/* name | letter "(" numbers ")" | letter "$" { slice } */
static enum type parse_variable(struct parser *p, size_t end, bool is_target)
{
    size_t start = p->at;
    parser_store_cells(p, end - start);
    int next = parser_peek(p);
    if (next != '$' && next != '(') {
        if (is_target)
            names_add(&p->tokenizer->names, p->cells + start, end - start);
        return TYPE_NUMBER;
    }
    if (end - start > 1)
        return type_if(parser_fail(p, start, p->at + (next == '$'), "the name of %s is one letter",
                                   next == '$' ? "a string" : "an array"),
                       TYPE_NONE);
    parser_store(p);
    if (next == '(')
        return type_if(parse_number_list(p) && spectrum_parser_expect(p, ')'), TYPE_NUMBER);
    return parse_slices(p, type_if(!parser_accept(p, '(') || parse_slice(p, true), TYPE_STRING));
}

/* Before the "=" of a LET no keyword can stand, so all the letters are the name. */
enum type parse_target(struct parser *p, bool runs_to_equals)
{
    if (!is_letter(parser_peek(p)))
        return type_if(spectrum_parser_expected(p, "a variable"), TYPE_NONE);
    return parse_variable(p, runs_to_equals ? whole_name_end(p) : choose_name_end(p), true);
}

/* letter [ "$" ] */
enum type parse_letter_name(struct parser *p, const char *what)
{
    if (!is_letter(parser_peek(p)))
        return type_if(spectrum_parser_expected(p, what), TYPE_NONE);
    size_t end = p->at + 1;
    while (is_alnum(p->cells[end]))
        end++;
    if (end > p->at + 1)
        return type_if(parser_fail(p, p->at, end, "%s is one letter", what), TYPE_NONE);
    parser_store(p);
    return parser_accept(p, '$') ? TYPE_STRING : TYPE_NUMBER;
}

/* After FN: letter [ "$" ] "(" [ expression { "," expression } ] ")" */
static enum type parse_call(struct parser *p)
{
    enum type type = parse_letter_name(p, "the name of a function");
    if (type == TYPE_NONE || !spectrum_parser_expect(p, '('))
        return TYPE_NONE;
    if (parser_accept(p, ')'))
        return type;
    do {
        if (parse_expression(p) == TYPE_NONE)
            return TYPE_NONE;
    } while (parser_accept(p, ','));
    return type_if(spectrum_parser_expect(p, ')'), type);
}

static enum type parse_function(struct parser *p, enum type argument, enum type result)
{
    return type_if(parse_typed_above(p, argument, PRIORITY_FUNCTION), result);
}

static bool parse_coordinates(struct parser *p)
{
    return spectrum_parser_expect(p, '(') && parse_number_pair(p) && spectrum_parser_expect(p, ')');
}

static enum type parse_keyword_operand(struct parser *p, uint8_t keyword)
{
    switch (keyword) {
    case TOKEN_RND:
    case TOKEN_PI:
    case TOKEN_FREE:
        return TYPE_NUMBER;
    case TOKEN_INKEY:
        return parser_accept(p, '#') ? parse_function(p, TYPE_NUMBER, TYPE_STRING)
                                     : parse_slices(p, TYPE_STRING);
    case TOKEN_FN:
        return parse_slices(p, parse_call(p));
    case TOKEN_POINT:
    case TOKEN_ATTR:
    case TOKEN_STICK:
        return type_if(parse_coordinates(p), TYPE_NUMBER);
    case TOKEN_SCREEN:
        return parse_slices(p, type_if(parse_coordinates(p), TYPE_STRING));
    case TOKEN_VAL_STRING:
        return parse_function(p, TYPE_STRING, TYPE_STRING);
    case TOKEN_CODE:
    case TOKEN_VAL:
    case TOKEN_LEN:
        return parse_function(p, TYPE_STRING, TYPE_NUMBER);
    case TOKEN_STR:
    case TOKEN_CHR:
        return parse_function(p, TYPE_NUMBER, TYPE_STRING);
    case TOKEN_USR:
        return type_if(parse_above(p, PRIORITY_FUNCTION) != TYPE_NONE, TYPE_NUMBER);
    case TOKEN_NOT:
        return type_if(parse_typed_above(p, TYPE_NUMBER, PRIORITY_NOT), TYPE_NUMBER);
    case TOKEN_BIN:
        return type_if(parse_binary_literal(p), TYPE_NUMBER);
    default:
        return parse_function(p, TYPE_NUMBER, TYPE_NUMBER);
    }
}

/* "IF a=THEN STOP" has lost an operand; THEN is not one, unless the program assigns to it. */
static bool is_misplaced_keyword(struct parser *p, size_t end)
{
    struct match match = dialect_match(p->dialect, p->cells + p->at, ROLE_ANY);
    if (match.keyword == NULL || !match_is_whole_word(p, p->at, match) ||
        is_digit(p->cells[p->at + match.len]))
        return false;
    bool capitals = cells_are_capitals(p->cells + p->at, match.len);
    bool is_alone = end == p->at + match.len;
    return (capitals || (!p->capitals && !is_alone)) &&
           !names_has(&p->tokenizer->names, p->cells + p->at, end - p->at, false);
}

static enum type parse_word(struct parser *p)
{
    const struct keyword *keyword = parse_keyword_or_not(p, ROLE_OPERAND, false);
    if (keyword != NULL)
        return parse_keyword_operand(p, keyword->code);
    if (is_letter(parser_peek(p))) {
        size_t end = choose_name_end(p);
        if (end == p->at + 1 || !is_misplaced_keyword(p, end))
            return parse_variable(p, end, false);
    }
    return type_if(spectrum_parser_expected(p, "an expression"), TYPE_NONE);
}

static enum type parse_operand(struct parser *p)
{
    while (parser_accept(p, '+'))
        continue;
    int c = parser_peek(p);
    if (is_digit(c) || c == '.')
        return type_if(parse_number_literal(p), TYPE_NUMBER);
    if (c == '"')
        return parse_slices(p, type_if(parse_string(p, true), TYPE_STRING));
    if (p->cells[p->at] == '@')
        return type_if(parse_label(p), TYPE_NUMBER);
    if (parser_accept(p, '-'))
        return type_if(parse_typed_above(p, TYPE_NUMBER, PRIORITY_NEGATE), TYPE_NUMBER);
    if (!parser_accept(p, '('))
        return parse_word(p);
    enum type type = parse_expression(p);
    return parse_slices(p, type_if(type != TYPE_NONE && spectrum_parser_expect(p, ')'), type));
}

struct infix {
    enum priority priority;
    uint8_t code;
    size_t len;
};

static struct infix find_operator(struct parser *p)
{
    int c = parser_peek(p);
    const cell *cells = p->cells + p->at;
    if (cells[0] == '<' && (cells[1] == '=' || cells[1] == '>'))
        return (struct infix){ PRIORITY_COMPARE, cells[1] == '=' ? TOKEN_LESS_EQUAL : TOKEN_UNEQUAL,
                               2 };
    if (cells[0] == '>' && cells[1] == '=')
        return (struct infix){ PRIORITY_COMPARE, TOKEN_GREATER_EQUAL, 2 };
    switch (c) {
    case '^':
        return (struct infix){ PRIORITY_POWER, (uint8_t)c, 1 };
    case '*':
    case '/':
        return (struct infix){ PRIORITY_MULTIPLY, (uint8_t)c, 1 };
    case '+':
    case '-':
        return (struct infix){ PRIORITY_ADD, (uint8_t)c, 1 };
    case '=':
    case '<':
    case '>':
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL:
    case TOKEN_UNEQUAL:
        return (struct infix){ PRIORITY_COMPARE, (uint8_t)c, 1 };
    default:
        break;
    }
    struct match match = dialect_match(p->dialect, cells, ROLE_LOGIC);
    if (match.keyword == NULL)
        return (struct infix){ PRIORITY_NONE, 0, 0 };
    uint8_t code = match.keyword->code;
    return (struct infix){ code == TOKEN_AND ? PRIORITY_AND : PRIORITY_OR, code, match.len };
}

/* Strings can be added, compared, and be on the left of AND. */
static enum type parse_right_side(struct parser *p, enum type left, struct infix op)
{
    bool compares = op.priority == PRIORITY_COMPARE;
    if (left == TYPE_STRING && !compares && op.code != '+' && op.code != TOKEN_AND)
        return type_if(
            parser_fail(p, p->at, p->at + op.len, "this operator cannot follow a string"),
            TYPE_NONE);
    if (op.code >= SPECTRUM_FIRST_KEYWORD)
        parser_store_keyword(p, (struct match){ p->dialect->by_code[op.code], op.len });
    else
        parser_store(p);
    bool ok = parse_typed_above(p, op.code == TOKEN_AND ? TYPE_NUMBER : left, op.priority);
    return type_if(ok, compares ? TYPE_NUMBER : left);
}

/* operand { operator operand }, for operators that bind tighter than `floor`. */
static enum type parse_above(struct parser *p, enum priority floor)
{
    if (p->depth == NESTING_LIMIT)
        return type_if(parser_fail(p, p->at, p->at + 1,
                                   "the expression is nested more than %d deep", NESTING_LIMIT),
                       TYPE_NONE);
    p->depth++;
    enum type type = parse_operand(p);
    while (type != TYPE_NONE) {
        struct infix op = find_operator(p);
        if (op.priority <= floor)
            break;
        type = parse_right_side(p, type, op);
    }
    p->depth--;
    return type;
}
