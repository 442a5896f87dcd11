/* Operators and their operands. */
#include "actionc/front/parser.h"
#include "actionc/tree/expr.h"

enum binding {
    BINDS_NOTHING,
    BINDS_XOR,
    BINDS_OR,
    BINDS_AND,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
};

static enum binding binding_of(const struct token *token)
{
    if (token->kind != TOKEN_OPERATOR)
        return BINDS_NOTHING;
    switch (token->op) {
    case OP_XOR:
        return BINDS_XOR;
    case OP_OR:
        return BINDS_OR;
    case OP_AND:
        return BINDS_AND;
    case OP_ADD:
    case OP_SUBTRACT:
        return BINDS_SUM;
    default:
        return token->op >= OP_EQUAL ? BINDS_COMPARISON : BINDS_PRODUCT;
    }
}

static struct expr *failed(struct parser *parser)
{
    return expr_error(parser->arena, parser->token.span);
}

static struct expr *parse_operand(struct parser *parser);

static struct expr *parse_parenthesised(struct parser *parser)
{
    parser_advance(parser);
    struct expr *expr = parse_condition(parser);
    expr->parenthesised = true;
    parser_expect(parser, TOKEN_CLOSE, REFUSE_PARENTHESIS, "')'");
    return expr;
}

static struct expr *parse_negation(struct parser *parser)
{
    struct span span = parser->token.span;
    parser_advance(parser);
    struct expr *operand = parse_operand(parser);
    if (expr_is_condition(operand))
        report_extension(parser->report, REFUSE_CONDITION, span, "a comparison as a number");
    return expr_negate(parser->arena, span, operand);
}

static struct expr *parse_named(struct parser *parser)
{
    struct expr *expr = parse_reference(parser, REFUSE_EXPRESSION);
    if (expr->kind != EXPR_CALL || expr->symbol->routine->is_function)
        return expr;
    report_error(parser->report, REFUSE_EXPRESSION, expr->span,
                 "'%s' is a PROC, so it gives no value", expr->symbol->name);
    return failed(parser);
}

/* operand = number | string | reference | "(" expression ")" | "-" operand | "@" operand */
static struct expr *parse_nested_operand(struct parser *parser)
{
    struct token token = parser->token;
    if (token.kind == TOKEN_NAME)
        return parse_named(parser);
    if (token.kind == TOKEN_OPEN)
        return parse_parenthesised(parser);
    if (parser_at_operator(parser, OP_SUBTRACT))
        return parse_negation(parser);
    if (parser_accept(parser, TOKEN_NUMBER))
        return expr_literal(parser->arena, token.span, token.number, token.type);
    if (parser_accept(parser, TOKEN_STRING))
        return expr_string(parser->arena, token.span, token.string);
    if (parser_accept(parser, TOKEN_AT))
        return parse_address_of(parser, token.span, parse_operand(parser));
    parser_expected(parser, REFUSE_EXPRESSION, "a value");
    return failed(parser);
}

static struct expr *parse_operand(struct parser *parser)
{
    if (!parser_descend(parser))
        return failed(parser);
    struct expr *expr = parse_nested_operand(parser);
    parser->depth--;
    return expr;
}

static void check_mixture(struct parser *parser, const struct token *sign, const struct expr *left,
                          const struct expr *right)
{
    enum binding binding = binding_of(sign);
    unsigned conditions = (unsigned)expr_is_condition(left) + expr_is_condition(right);
    if (conditions == 0 || left->kind == EXPR_ERROR || right->kind == EXPR_ERROR)
        return;
    if (binding == BINDS_COMPARISON && expr_is_condition(left) && !left->parenthesised)
        report_error(parser->report, REFUSE_CONDITION, sign->span,
                     "comparisons cannot be chained; join them with AND");
    else if (binding >= BINDS_COMPARISON)
        report_extension(parser->report, REFUSE_CONDITION, sign->span, "a comparison as a number");
    else if (conditions == 1)
        report_extension(parser->report, REFUSE_CONDITION, sign->span,
                         "a comparison mixed with a value");
    else if (binding == BINDS_XOR)
        report_extension(parser->report, REFUSE_CONDITION, sign->span, "XOR of comparisons");

    bool masks = conditions == 1 && right->kind == EXPR_COMPARE && !right->parenthesised &&
                 expr_is_number(right->left) && expr_is_number(right->right);
    if (masks && binding < BINDS_COMPARISON && !parser->report->strict)
        report_warning(parser->report, W_PRECEDENCE, sign->span,
                       "the comparison is made before '%.*s'; put parentheses round the bits",
                       (int)sign->len, sign->text);
}

/* Reports what other languages spell with one more '=', and skips that. */
static void skip_second_equal(struct parser *parser, const struct token *sign)
{
    if (!parser_at_operator(parser, OP_EQUAL) || parser->token.after_space ||
        (sign->op != OP_EQUAL && sign->op != OP_XOR))
        return;
    parser_error(parser, REFUSE_EXPRESSION, sign->span, "'%.*s=' does not compare; write '%s'",
                 (int)sign->len, sign->text, sign->op == OP_EQUAL ? "=" : "<>");
    parser_advance(parser);
}

/* Takes the operators after `left` that bind tighter than `floor`. */
static struct expr *parse_operators(struct parser *parser, struct expr *left, enum binding floor)
{
    while (binding_of(&parser->token) > floor) {
        struct token sign = parser->token;
        parser_advance(parser);
        skip_second_equal(parser, &sign);
        struct expr *right = parse_operators(parser, parse_operand(parser), binding_of(&sign));
        check_mixture(parser, &sign, left, right);
        left = expr_binary(parser->arena, sign.span, sign.op, left, right);
        if (left->height > EXPR_HEIGHT_LIMIT) {
            parser_error(parser, REFUSE_OURS, sign.span, "more than %d operators in a row",
                         EXPR_HEIGHT_LIMIT);
            left = failed(parser);
        }
    }
    if (parser->token.kind == TOKEN_OPEN || parser->token.kind == TOKEN_AT)
        parser_error(parser, REFUSE_EXPRESSION, parser->token.span,
                     "'%c' cannot follow a value; is an operator or a name missing?",
                     parser->token.kind == TOKEN_AT ? '@' : '(');
    return left;
}

struct expr *parse_condition(struct parser *parser)
{
    return parse_operators(parser, parse_operand(parser), BINDS_NOTHING);
}

static struct expr *as_value(struct parser *parser, struct expr *expr, enum refusal number)
{
    if (expr_is_condition(expr))
        report_extension(parser->report, number, expr->span, "a comparison as a value");
    return expr;
}

struct expr *parse_value(struct parser *parser)
{
    return as_value(parser, parse_condition(parser), REFUSE_EXPRESSION);
}

struct expr *parse_argument(struct parser *parser, enum refusal for_comparison)
{
    return as_value(parser, parse_condition(parser), for_comparison);
}

/* The cartridge reads `x==` as `x=x`, and lets the next statement follow. */
static bool may_end_update(struct parser *parser)
{
    const struct token *token = &parser->token;
    const struct symbol *symbol = parser_peek_symbol(parser);
    enum refusal number = parser_stray_number(parser);
    if (token->kind == TOKEN_NAME && !token->starts_row &&
        (symbol == NULL || symbol->kind != SYMBOL_ROUTINE)) {
        number = symbol == NULL ? REFUSE_UNDECLARED : REFUSE_ASSIGNMENT;
    } else if (token->kind == TOKEN_OPEN || token->kind == TOKEN_AT) {
        number = REFUSE_EXPRESSION;
    } else if (token->kind != TOKEN_NUMBER && token->kind != TOKEN_STRING) {
        report_warning(parser->report, W_EMPTY_UPDATE, parser->previous,
                       "'==' has no operator after it, so it changes nothing");
        return true;
    }
    parser_expected(parser, number, "an operator after '=='");
    return false;
}

struct expr *parse_update(struct parser *parser, const struct expr *target)
{
    if (binding_of(&parser->token) == BINDS_NOTHING && !may_end_update(parser))
        return failed(parser);
    struct expr *left =
        expr_new(parser->arena, (struct expr){ EXPR_TARGET, target->type, .span = target->span });
    return as_value(parser, parse_operators(parser, left, BINDS_NOTHING), REFUSE_EXPRESSION);
}
