/*
 * Expressions, by precedence climbing. From the loosest operators to the tightest:
 *
 *     XOR !      OR %      AND &      = # <> < <= > >=      + -      * / MOD LSH RSH
 *
 * AND, OR and XOR work on bits or on conditions, according to their operands; see expr_binary().
 */
#include "actionc/front/parser.h"

/* NULL for a name that has had its error already. */
static const char *kind_of(const struct symbol *symbol)
{
    static const char *const names[] = {
        [SYMBOL_VARIABLE] = "a plain variable",
        [SYMBOL_SMALL_ARRAY] = "an array",
        [SYMBOL_POINTER] = "a pointer",
        [SYMBOL_RECORD] = "a record",
        [SYMBOL_RECORD_POINTER] = "a record pointer",
        [SYMBOL_ROUTINE] = "a routine",
        [SYMBOL_TYPE] = "a type",
        [SYMBOL_FIELD] = "a field",
        [SYMBOL_DEFINE] = NULL, /* one that uses itself stays a name */
    };
    return symbol->is_array ? "an array" : names[symbol->kind];
}

/* arguments = "(" [ value { "," value } ] ")" */
static struct expr *parse_arguments(struct parser *parser, unsigned *count)
{
    struct expr *first = NULL;
    struct expr **end = &first;
    parser_advance(parser);
    if (parser_accept(parser, TOKEN_CLOSE))
        return NULL;
    do {
        *end = actionc_parse_value(parser, ERR_CONDITION);
        end = &(*end)->next;
        ++*count;
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_CLOSE, ERR_ARGUMENTS, "',' or ')'");
    return first;
}

/* call = name arguments */
static struct expr *parse_call(struct parser *parser, struct symbol *symbol, struct span span)
{
    const struct routine *routine = symbol->routine;
    unsigned count = 0;
    struct expr *arguments = parse_arguments(parser, &count);
    if (count > routine->parameter_count && !routine->faulty)
        reporter_error(parser->report, ERR_ARGUMENTS, span, "'%s' takes %u argument%s, not %u",
                       symbol->name, routine->parameter_count,
                       routine->parameter_count == 1 ? "" : "s", count);
    if (count > routine->parameter_count)
        return expr_error(parser->arena, span);
    return expr_new(parser->arena, (struct expr){ EXPR_CALL, symbol->type, .span = span,
                                                  .symbol = symbol, .left = arguments });
}

/* element = name ( "(" value ")" | "^" ) */
static struct expr *parse_subscript(struct parser *parser, struct symbol *symbol, struct span span)
{
    struct expr element = { EXPR_ELEMENT, symbol->type, .span = span, .symbol = symbol };
    if (!parser_accept(parser, TOKEN_CARET)) {
        parser_advance(parser);
        element.left = actionc_parse_value(parser, ERR_SUBSCRIPT);
        parser_expect(parser, TOKEN_CLOSE, ERR_SUBSCRIPT, "')' after the one subscript");
    }
    return expr_new(parser->arena, element);
}

/* field = name "." name */
static struct expr *parse_field(struct parser *parser, struct symbol *record, struct span span)
{
    parser_advance(parser);
    if (parser->token.kind != TOKEN_NAME) {
        parser_expected(parser, ERR_FIELD, "a field's name");
        return expr_error(parser->arena, span);
    }
    const struct symbol *field = parser_use_name(parser);
    if (field->kind != SYMBOL_FIELD && kind_of(field) != NULL)
        reporter_error(parser->report, ERR_FIELD, parser->token.span, "'%s' is %s, not a field",
                       field->name, kind_of(field));
    parser_advance(parser);
    if (field->kind != SYMBOL_FIELD)
        return expr_error(parser->arena, span);
    struct expr expr = { EXPR_FIELD, field->type, .span = span, .ref = field->address,
                         .symbol = record };
    if (record->kind == SYMBOL_RECORD) {
        expr.kind = EXPR_VARIABLE;
        expr.ref = ref_plus(record->address, field->address.offset);
    }
    return expr_new(parser->arena, expr);
}

/* Reads on past a suffix that the name cannot take, for the errors inside it. */
static struct expr *parse_wrong_suffix(struct parser *parser, const struct symbol *symbol,
                                       struct span span, enum cartridge_error number)
{
    enum token_kind suffix = parser->token.kind;
    if (number == ERR_EXPRESSION && suffix != TOKEN_OPEN)
        number = parser_stray_error(parser);
    if (kind_of(symbol) != NULL)
        reporter_error(parser->report, number, span, "'%s' is %s, so it %s", symbol->name,
                       kind_of(symbol),
                       suffix == TOKEN_OPEN  ? "takes no subscript or arguments"
                       : suffix == TOKEN_DOT ? "has no fields"
                                             : "takes no '^'");
    unsigned count = 0;
    if (suffix == TOKEN_OPEN)
        parse_arguments(parser, &count);
    else if (!parser_accept(parser, TOKEN_CARET) && parser_accept(parser, TOKEN_DOT))
        parser_accept(parser, TOKEN_NAME);
    return expr_error(parser->arena, span);
}

/* reference = name | element | field | call */
struct expr *actionc_parse_reference(struct parser *parser, enum cartridge_error number)
{
    struct span span = parser->token.span;
    struct symbol *symbol = parser_use_name(parser);
    parser_advance(parser);
    enum token_kind suffix = parser->token.kind;
    if (suffix != TOKEN_OPEN && suffix != TOKEN_CARET && suffix != TOKEN_DOT)
        return expr_name(parser->arena, span, symbol);

    bool array = symbol->kind == SYMBOL_SMALL_ARRAY || symbol->kind == SYMBOL_POINTER;
    bool record = symbol->kind == SYMBOL_RECORD || symbol->kind == SYMBOL_RECORD_POINTER;
    if (array && suffix != TOKEN_DOT)
        return parse_subscript(parser, symbol, span);
    if (record && suffix == TOKEN_DOT)
        return parse_field(parser, symbol, span);
    if (symbol->kind == SYMBOL_ROUTINE && suffix == TOKEN_OPEN)
        return parse_call(parser, symbol, span);
    return parse_wrong_suffix(parser, symbol, span, number);
}

/* An array that the cartridge reached through a pointer gets one as soon as that shows. */
static struct expr *with_pointer(struct parser *parser, struct expr *expr)
{
    if (expr->kind != EXPR_ARRAY)
        return expr;
    expr->symbol->kind = SYMBOL_POINTER;
    return expr_name(parser->arena, expr->span, expr->symbol);
}

/* address_of = "@" operand. The caller has parsed the operand. */
static struct expr *parse_address_of(struct parser *parser, struct span at, struct expr *operand)
{
    operand = with_pointer(parser, operand);
    struct symbol *symbol = operand->symbol;
    if (operand->kind == EXPR_ERROR)
        return operand;
    if (operand->kind == EXPR_ELEMENT || operand->kind == EXPR_FIELD) {
        reporter_extension(parser->report, ERR_EXPRESSION, at,
                           "the address of an element or of a pointer's field");
        return expr_new(parser->arena,
                        (struct expr){ EXPR_ADDRESS, TYPE_CARD, .span = at, .left = operand });
    }
    if (symbol == NULL || operand->kind == EXPR_CALL) {
        reporter_error(parser->report, ERR_EXPRESSION, at, "only a variable has an address");
        return expr_error(parser->arena, at);
    }
    symbol->address_taken = symbol->changed = true;
    if (operand->kind == EXPR_VARIABLE && symbol->kind != SYMBOL_ROUTINE)
        return expr_constant(parser->arena, at, TYPE_CARD, operand->ref);
    reporter_extension(parser->report, ERR_EXPRESSION, at,
                       arena_printf(parser->arena, "'@' before %s", kind_of(symbol)));
    return expr_constant(parser->arena, at, TYPE_CARD, symbol->address);
}

static const char *why_fixed(const struct symbol *symbol)
{
    if (symbol == NULL)
        return "it is a constant";
    if (symbol->kind == SYMBOL_SMALL_ARRAY)
        return "a BYTE ARRAY of up to 256 elements has a fixed address";
    return "a record is assigned field by field";
}

struct expr *parser_as_target(struct parser *parser, struct expr *expr)
{
    expr = with_pointer(parser, expr);
    if (expr->kind == EXPR_VARIABLE)
        expr->symbol->changed = true;
    if (expr->kind != EXPR_CONSTANT)
        return expr;
    if (expr->symbol != NULL && expr->symbol->kind == SYMBOL_ROUTINE) {
        reporter_warning(parser->report, W_FIXED_ROUTINE, expr->span,
                         "'%s' has a fixed address and no JMP to change, so this has no effect",
                         expr->symbol->name);
        return expr;
    }
    reporter_error(parser->report, expr->symbol != NULL ? ERR_ASSIGNMENT : ERR_STRAY, expr->span,
                   "this cannot be assigned: %s", why_fixed(expr->symbol));
    return expr_error(parser->arena, expr->span);
}

enum precedence {
    LEVEL_NOTHING,
    LEVEL_XOR,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
};

static enum precedence precedence_of(const struct token *token)
{
    static const enum precedence levels[] = { [OP_XOR] = LEVEL_XOR,
                                              [OP_OR] = LEVEL_OR,
                                              [OP_AND] = LEVEL_AND,
                                              [OP_ADD] = LEVEL_SUM,
                                              [OP_SUBTRACT] = LEVEL_SUM };
    if (token->kind != TOKEN_OPERATOR)
        return LEVEL_NOTHING;
    return token->op >= OP_EQUAL      ? LEVEL_COMPARISON
           : token->op >= OP_MULTIPLY ? LEVEL_PRODUCT
                                      : levels[token->op];
}

static struct expr *failed(struct parser *parser)
{
    return expr_error(parser->arena, parser->token.span);
}

static struct expr *parse_operand(struct parser *parser);

/* parenthesised = "(" expression ")" */
static struct expr *parse_parenthesised(struct parser *parser)
{
    parser_advance(parser);
    struct expr *expr = actionc_parse_expr(parser);
    expr->parenthesised = true;
    parser_expect(parser, TOKEN_CLOSE, ERR_PARENTHESIS, "')'");
    return expr;
}

/* negation = "-" operand */
static struct expr *parse_negation(struct parser *parser)
{
    struct span span = parser->token.span;
    parser_advance(parser);
    struct expr *operand = parse_operand(parser);
    if (expr_is_condition(operand))
        reporter_extension(parser->report, ERR_CONDITION, span, "a comparison as a number");
    return expr_negate(parser->arena, span, operand);
}

static struct expr *as_operand(struct parser *parser, struct expr *expr)
{
    if (expr->kind != EXPR_CALL || expr->symbol->routine->is_function)
        return expr;
    reporter_error(parser->report, ERR_EXPRESSION, expr->span,
                   "'%s' is a PROC, so it gives no value", expr->symbol->name);
    return failed(parser);
}

/* operand = number | string | reference | parenthesised | negation | address_of */
static struct expr *parse_nested_operand(struct parser *parser)
{
    struct token token = parser->token;
    if (token.kind == TOKEN_NAME)
        return as_operand(parser, actionc_parse_reference(parser, ERR_EXPRESSION));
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
    parser_expected(parser, ERR_EXPRESSION, "a value");
    return failed(parser);
}

/* An operand, within the limit on nesting. */
static struct expr *parse_operand(struct parser *parser)
{
    if (!parser_descend(parser))
        return failed(parser);
    struct expr *expr = parse_nested_operand(parser);
    parser->depth--;
    return expr;
}

/* Reports comparisons and numbers that are mixed in ways that the cartridge refuses. */
static void check_mixture(struct parser *parser, const struct token *sign, const struct expr *left,
                          const struct expr *right)
{
    enum precedence precedence = precedence_of(sign);
    unsigned conditions = (unsigned)expr_is_condition(left) + expr_is_condition(right);
    if (conditions == 0 || left->kind == EXPR_ERROR || right->kind == EXPR_ERROR)
        return;
    if (precedence == LEVEL_COMPARISON && expr_is_condition(left) && !left->parenthesised)
        reporter_error(parser->report, ERR_CONDITION, sign->span,
                       "comparisons cannot be chained; join them with AND");
    else if (precedence >= LEVEL_COMPARISON)
        reporter_extension(parser->report, ERR_CONDITION, sign->span, "a comparison as a number");
    else if (conditions == 1)
        reporter_extension(parser->report, ERR_CONDITION, sign->span,
                           "a comparison mixed with a value");
    else if (precedence == LEVEL_XOR)
        reporter_extension(parser->report, ERR_CONDITION, sign->span, "XOR of comparisons");

    bool masks = conditions == 1 && right->kind == EXPR_COMPARE && !right->parenthesised &&
                 expr_is_number(right->left) && expr_is_number(right->right);
    if (masks && precedence < LEVEL_COMPARISON && !parser->report->strict)
        reporter_warning(parser->report, W_PRECEDENCE, sign->span,
                         "the comparison is made before '%.*s'; put parentheses round the bits",
                         (int)sign->len, sign->text);
}

/* Reports what other languages spell with one more '=', and skips that. */
static void skip_second_equal(struct parser *parser, const struct token *sign)
{
    if (!parser_at_operator(parser, OP_EQUAL) || parser->token.after_space ||
        (sign->op != OP_EQUAL && sign->op != OP_XOR))
        return;
    parser_error(parser, ERR_EXPRESSION, sign->span, "'%.*s=' does not compare; write '%s'",
                 (int)sign->len, sign->text, sign->op == OP_EQUAL ? "=" : "<>");
    parser_advance(parser);
}

/* operators = { operator operand }, of those that bind tighter than `floor` */
static struct expr *parse_operators(struct parser *parser, struct expr *left, enum precedence floor)
{
    while (precedence_of(&parser->token) > floor) {
        struct token sign = parser->token;
        parser_advance(parser);
        skip_second_equal(parser, &sign);
        struct expr *right = parse_operators(parser, parse_operand(parser), precedence_of(&sign));
        check_mixture(parser, &sign, left, right);
        left = expr_binary(parser->arena, sign.span, sign.op, left, right);
        if (left->height > EXPR_HEIGHT_LIMIT) {
            parser_error(parser, ERR_UNNUMBERED, sign.span, "more than %d operators in a row",
                         EXPR_HEIGHT_LIMIT);
            left = failed(parser);
        }
    }
    if (parser->token.kind == TOKEN_OPEN || parser->token.kind == TOKEN_AT)
        parser_error(parser, ERR_EXPRESSION, parser->token.span,
                     "'%c' cannot follow a value; is an operator or a name missing?",
                     parser->token.kind == TOKEN_AT ? '@' : '(');
    return left;
}

/* expression = operand operators */
struct expr *actionc_parse_expr(struct parser *parser)
{
    return parse_operators(parser, parse_operand(parser), LEVEL_NOTHING);
}

static struct expr *as_value(struct parser *parser, struct expr *expr, enum cartridge_error number)
{
    if (expr_is_condition(expr))
        reporter_extension(parser->report, number, expr->span, "a comparison as a value");
    return expr;
}

/* value = expression. The cartridge refuses a condition here, with the error `if_condition`. */
struct expr *actionc_parse_value(struct parser *parser, enum cartridge_error if_condition)
{
    return as_value(parser, actionc_parse_expr(parser), if_condition);
}

/* The cartridge reads `x==` as `x=x`, and lets the next statement follow. */
static bool may_end_update(struct parser *parser)
{
    const struct token *token = &parser->token;
    const struct symbol *symbol = parser_peek_symbol(parser);
    enum cartridge_error number = parser_stray_error(parser);
    if (token->kind == TOKEN_NAME && !token->starts_row &&
        (symbol == NULL || symbol->kind != SYMBOL_ROUTINE)) {
        number = symbol == NULL ? ERR_UNDECLARED : ERR_ASSIGNMENT;
    } else if (token->kind == TOKEN_OPEN || token->kind == TOKEN_AT) {
        number = ERR_EXPRESSION;
    } else if (token->kind != TOKEN_NUMBER && token->kind != TOKEN_STRING) {
        reporter_warning(parser->report, W_EMPTY_UPDATE, parser->previous,
                         "'==' has no operator after it, so it changes nothing");
        return true;
    }
    parser_expected(parser, number, "an operator after '=='");
    return false;
}

/* update = operators. In `x==+1` they follow the "==", and x is their first operand. */
struct expr *actionc_parse_update(struct parser *parser, const struct expr *target)
{
    if (precedence_of(&parser->token) == LEVEL_NOTHING && !may_end_update(parser))
        return failed(parser);
    struct expr *left =
        expr_new(parser->arena, (struct expr){ EXPR_TARGET, target->type, .span = target->span });
    return as_value(parser, parse_operators(parser, left, LEVEL_NOTHING), ERR_EXPRESSION);
}
