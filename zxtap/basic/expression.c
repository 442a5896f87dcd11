/*
 * Expressions and variables, parsed by precedence climbing. Nothing is built or evaluated: the
 * codes are stored in the order in which they stand, and only the types are checked, as the editor
 * does.
 */
#include "zxtap/basic/parser.h"

static enum operand_type parse_above(struct line_parser *p, enum operator_priority floor);

static bool parse_typed_above(struct line_parser *p, enum operand_type type,
                              enum operator_priority floor)
{
    parser_peek(p);
    size_t start = p->at;
    enum operand_type found = parse_above(p, floor);
    if (found == TYPE_NONE || found == type)
        return found == type;
    return zxtap_fail(p, start, p->at, "expected %s",
                      type == TYPE_NUMBER ? "a number, not a string" : "a string, not a number");
}

bool zxtap_parse_typed_before(struct line_parser *p, enum operand_type type, unsigned followers)
{
    unsigned outer = p->followers;
    p->followers = followers;
    bool ok = parse_typed_above(p, type, PRIORITY_NONE);
    p->followers = outer;
    return ok;
}

bool zxtap_parse_typed(struct line_parser *p, enum operand_type type)
{
    return zxtap_parse_typed_before(p, type, 0);
}

enum operand_type zxtap_parse_expression(struct line_parser *p)
{
    unsigned outer = p->followers;
    p->followers = 0;
    enum operand_type type = parse_above(p, PRIORITY_NONE);
    p->followers = outer;
    return type;
}

/* number "," number */
bool zxtap_parse_number_pair(struct line_parser *p)
{
    return zxtap_parse_typed(p, TYPE_NUMBER) && zxtap_expect(p, ',') &&
           zxtap_parse_typed(p, TYPE_NUMBER);
}

/* number { "," number } */
bool zxtap_parse_number_list(struct line_parser *p)
{
    do {
        if (!zxtap_parse_typed(p, TYPE_NUMBER))
            return false;
    } while (parser_accept(p, ','));
    return true;
}

/* After "(": [ number ] [ TO [ number ] ] ")". A variable may have subscripts before that. */
static bool parse_slice(struct line_parser *p, bool has_subscripts)
{
    bool has_to;
    do {
        has_to = zxtap_accept_keyword(p, ROLE_TO, false) != NULL;
        if (has_to || parser_peek(p) == ')')
            break;
        if (!zxtap_parse_typed_before(p, TYPE_NUMBER, ROLE_TO))
            return false;
        has_to = parser_match(p, ROLE_TO).keyword != NULL && zxtap_expect_keyword(p, TOKEN_TO);
    } while (!has_to && has_subscripts && parser_accept(p, ','));
    if (has_to && parser_peek(p) != ')' && !zxtap_parse_typed(p, TYPE_NUMBER))
        return false;
    return zxtap_expect(p, ')');
}

/* A string operand may be sliced, again and again. The result of a prefix function may not. */
static enum operand_type parse_slices(struct line_parser *p, enum operand_type type)
{
    while (type == TYPE_STRING && parser_accept(p, '('))
        type = type_if(parse_slice(p, false), type);
    return type;
}

/* name | letter "(" numbers ")" | letter "$" { slice } */
static enum operand_type parse_variable(struct line_parser *p, size_t end, bool is_target)
{
    size_t start = p->at;
    parser_store_cells(p, end - start);
    int next = parser_peek(p);
    if (next != '$' && next != '(') {
        if (is_target)
            zxtap_add_name(&p->tokenizer->names, p->cells + start, end - start);
        return TYPE_NUMBER;
    }
    if (end - start > 1)
        return type_if(zxtap_fail(p, start, p->at + (next == '$'), "the name of %s is one letter",
                                  next == '$' ? "a string" : "an array"),
                       TYPE_NONE);
    parser_store(p);
    if (next == '(')
        return type_if(zxtap_parse_number_list(p) && zxtap_expect(p, ')'), TYPE_NUMBER);
    return parse_slices(p, type_if(!parser_accept(p, '(') || parse_slice(p, true), TYPE_STRING));
}

/* Before the "=" of a LET no keyword can stand, so all the letters are the name. */
enum operand_type zxtap_parse_target(struct line_parser *p, bool runs_to_equals)
{
    if (!is_letter(parser_peek(p)))
        return type_if(zxtap_expected(p, "a variable"), TYPE_NONE);
    return parse_variable(p, runs_to_equals ? zxtap_whole_name_end(p) : zxtap_choose_name_end(p),
                          true);
}

/* letter [ "$" ] */
enum operand_type zxtap_parse_letter_name(struct line_parser *p, const char *what)
{
    if (!is_letter(parser_peek(p)))
        return type_if(zxtap_expected(p, what), TYPE_NONE);
    size_t end = p->at + 1;
    while (is_alnum(p->cells[end]))
        end++;
    if (end > p->at + 1)
        return type_if(zxtap_fail(p, p->at, end, "%s is one letter", what), TYPE_NONE);
    parser_store(p);
    return parser_accept(p, '$') ? TYPE_STRING : TYPE_NUMBER;
}

/* After FN: letter [ "$" ] "(" [ expression { "," expression } ] ")" */
static enum operand_type parse_call(struct line_parser *p)
{
    enum operand_type type = zxtap_parse_letter_name(p, "the name of a function");
    if (type == TYPE_NONE || !zxtap_expect(p, '('))
        return TYPE_NONE;
    if (parser_accept(p, ')'))
        return type;
    do {
        if (zxtap_parse_expression(p) == TYPE_NONE)
            return TYPE_NONE;
    } while (parser_accept(p, ','));
    return type_if(zxtap_expect(p, ')'), type);
}

static enum operand_type parse_function(struct line_parser *p, enum operand_type argument,
                                        enum operand_type result)
{
    return type_if(parse_typed_above(p, argument, PRIORITY_FUNCTION), result);
}

static bool parse_coordinates(struct line_parser *p)
{
    return zxtap_expect(p, '(') && zxtap_parse_number_pair(p) && zxtap_expect(p, ')');
}

static enum operand_type parse_keyword_operand(struct line_parser *p, uint8_t keyword)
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
        return type_if(zxtap_parse_binary_literal(p), TYPE_NUMBER);
    default:
        return parse_function(p, TYPE_NUMBER, TYPE_NUMBER);
    }
}

/* "IF a=THEN STOP" has lost an operand; THEN is not one, unless the program assigns to it. */
static bool is_misplaced_keyword(struct line_parser *p, size_t end)
{
    struct keyword_match match = dialect_match(p->dialect, p->cells + p->at, ROLE_ANY);
    if (match.keyword == NULL || !zxtap_is_whole_word(p, p->at, match) ||
        is_digit(p->cells[p->at + match.len]))
        return false;
    bool capitals = cells_are_capitals(p->cells + p->at, match.len);
    bool is_alone = end == p->at + match.len;
    return (capitals || (!p->capitals && !is_alone)) && !zxtap_is_assigned(p, p->at, end, false);
}

static enum operand_type parse_word(struct line_parser *p)
{
    const struct keyword_entry *keyword = zxtap_accept_keyword(p, ROLE_OPERAND, false);
    if (keyword != NULL)
        return parse_keyword_operand(p, keyword->code);
    if (is_letter(parser_peek(p))) {
        size_t end = zxtap_choose_name_end(p);
        if (end == p->at + 1 || !is_misplaced_keyword(p, end))
            return parse_variable(p, end, false);
    }
    return type_if(zxtap_expected(p, "an expression"), TYPE_NONE);
}

static enum operand_type parse_operand(struct line_parser *p)
{
    while (parser_accept(p, '+'))
        continue;
    int c = parser_peek(p);
    if (is_digit(c) || c == '.')
        return type_if(zxtap_parse_number_literal(p), TYPE_NUMBER);
    if (c == '"')
        return parse_slices(p, type_if(zxtap_parse_string(p, true), TYPE_STRING));
    if (p->cells[p->at] == '@')
        return type_if(zxtap_parse_label(p), TYPE_NUMBER);
    if (parser_accept(p, '-'))
        return type_if(parse_typed_above(p, TYPE_NUMBER, PRIORITY_NEGATE), TYPE_NUMBER);
    if (!parser_accept(p, '('))
        return parse_word(p);
    enum operand_type type = zxtap_parse_expression(p);
    return parse_slices(p, type_if(type != TYPE_NONE && zxtap_expect(p, ')'), type));
}

struct infix {
    enum operator_priority priority;
    uint8_t code;
    size_t len;
};

static struct infix find_operator(struct line_parser *p)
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
    struct keyword_match match = dialect_match(p->dialect, cells, ROLE_LOGIC);
    if (match.keyword == NULL)
        return (struct infix){ PRIORITY_NONE, 0, 0 };
    uint8_t code = match.keyword->code;
    return (struct infix){ code == TOKEN_AND ? PRIORITY_AND : PRIORITY_OR, code, match.len };
}

static enum operand_type parse_right_side(struct line_parser *p, enum operand_type left,
                                          struct infix op)
{
    enum operand_type right = operator_right_type(op.priority, op.code == '+', left);
    if (right == TYPE_NONE)
        return type_if(zxtap_fail(p, p->at, p->at + op.len, "this operator cannot follow a string"),
                       TYPE_NONE);
    if (op.code >= SPECTRUM_FIRST_KEYWORD)
        parser_store_keyword(p, (struct keyword_match){ p->dialect->by_code[op.code], op.len });
    else
        parser_store(p);
    return type_if(parse_typed_above(p, right, op.priority),
                   operator_result_type(op.priority, left));
}

/* operand { operator operand }, for operators that bind tighter than `floor`. */
static enum operand_type parse_above(struct line_parser *p, enum operator_priority floor)
{
    if (p->depth == NESTING_LIMIT)
        return type_if(zxtap_fail(p, p->at, p->at + 1, "the expression is nested more than %d deep",
                                  NESTING_LIMIT),
                       TYPE_NONE);
    p->depth++;
    enum operand_type type = parse_operand(p);
    while (type != TYPE_NONE) {
        struct infix op = find_operator(p);
        if (op.priority <= floor)
            break;
        type = parse_right_side(p, type, op);
    }
    p->depth--;
    return type;
}
