/* The items of PRINT and INPUT, and the colours of PLOT, DRAW and CIRCLE. */
#include "zxtap/basic/parser.h"

static bool at_items_end(struct parser *p)
{
    return parser_at_statement_end(p) || parser_peek(p) == ')';
}

static bool accept_separator(struct parser *p)
{
    return parser_accept(p, ';') || parser_accept(p, ',') || parser_accept(p, '\'');
}

static bool parse_control_operands(struct parser *p, const struct keyword *keyword)
{
    return keyword->code == TOKEN_AT ? parse_number_pair(p) : parse_typed(p, TYPE_NUMBER);
}

/* AT number "," number | TAB number | colour number | "#" number | expression */
static bool parse_print_item(struct parser *p)
{
    const struct keyword *keyword = parse_keyword_or_not(p, ROLE_POSITION | ROLE_COLOUR, false);
    if (keyword != NULL)
        return parse_control_operands(p, keyword);
    if (parser_accept(p, '#'))
        return parse_typed(p, TYPE_NUMBER);
    return parse_expression(p) != TYPE_NONE;
}

/* { separator } [ item { separator { separator } item } { separator } ] */
static bool parse_items(struct parser *p, bool (*parse_item)(struct parser *))
{
    for (;;) {
        while (accept_separator(p))
            continue;
        if (at_items_end(p))
            return true;
        if (!parse_item(p))
            return false;
        if (at_items_end(p))
            return true;
        if (!accept_separator(p))
            return spectrum_parser_expected(p, "';', ',' or the end of the statement");
    }
}

bool parse_print(struct parser *p)
{
    return parse_items(p, parse_print_item);
}

static bool parse_line_target(struct parser *p)
{
    parser_peek(p);
    size_t start = p->at;
    enum type type = parse_target(p, false);
    if (type == TYPE_NUMBER)
        return parser_fail(p, start, p->at, "INPUT LINE needs a string variable");
    return type == TYPE_STRING;
}

/* "(" print items ")" | LINE string-variable | variable | any other print item */
static bool parse_input_item(struct parser *p)
{
    if (parser_accept(p, '('))
        return parse_print(p) && spectrum_parser_expect(p, ')');
    size_t start = p->at;
    size_t stored = p->out->bytes.len;
    const struct keyword *keyword =
        parse_keyword_or_not(p, ROLE_LINE | ROLE_POSITION | ROLE_COLOUR | ROLE_OPERAND, true);
    if (keyword == NULL)
        return is_letter(parser_peek(p)) ? parse_target(p, false) != TYPE_NONE
                                         : parse_print_item(p);
    if (keyword->code == TOKEN_LINE)
        return parse_line_target(p);
    if ((keyword->roles & ROLE_OPERAND) == 0)
        return parse_control_operands(p, keyword);
    p->at = start;
    p->out->bytes.len = stored;
    return parse_expression(p) != TYPE_NONE;
}

bool parse_input(struct parser *p)
{
    if (at_items_end(p))
        return spectrum_parser_expected(p, "a variable");
    return parse_items(p, parse_input_item);
}

/* { colour number ( ";" | "," ) } */
bool parse_colours(struct parser *p)
{
    while (parse_keyword_or_not(p, ROLE_COLOUR, false) != NULL) {
        if (!parse_typed(p, TYPE_NUMBER) ||
            !(parser_accept(p, ',') || spectrum_parser_expect(p, ';')))
            return false;
    }
    return true;
}
