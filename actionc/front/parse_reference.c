/* A name and what may follow it: a subscript, a field, ^ or arguments. */
#include "actionc/front/parser.h"
#include "actionc/tree/expr.h"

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
        *end = parse_argument(parser, REFUSE_CONDITION);
        end = &(*end)->next;
        ++*count;
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_expect(parser, TOKEN_CLOSE, REFUSE_ARGUMENTS, "',' or ')'");
    return first;
}

static struct expr *parse_call(struct parser *parser, struct symbol *symbol, struct span span)
{
    const struct routine *routine = symbol->routine;
    unsigned count = 0;
    struct expr *arguments = parse_arguments(parser, &count);
    if (count > routine->parameter_count && !routine->faulty)
        report_error(parser->report, REFUSE_ARGUMENTS, span, "'%s' takes %u argument%s, not %u",
                     symbol->name, routine->parameter_count,
                     routine->parameter_count == 1 ? "" : "s", count);
    if (count > routine->parameter_count)
        return expr_error(parser->arena, span);
    return expr_new(parser->arena, (struct expr){ EXPR_CALL, symbol->type, .span = span,
                                                  .symbol = symbol, .left = arguments });
}

static struct expr *parse_element(struct parser *parser, struct symbol *symbol, struct span span)
{
    struct expr element = { EXPR_ELEMENT, symbol->type, .span = span, .symbol = symbol };
    if (!parser_accept(parser, TOKEN_CARET)) {
        parser_advance(parser);
        element.left = parse_argument(parser, REFUSE_SUBSCRIPT);
        parser_expect(parser, TOKEN_CLOSE, REFUSE_SUBSCRIPT, "')' after the one subscript");
    }
    return expr_new(parser->arena, element);
}

static struct expr *parse_field(struct parser *parser, struct symbol *record, struct span span)
{
    parser_advance(parser);
    if (parser->token.kind != TOKEN_NAME) {
        parser_expected(parser, REFUSE_FIELD, "a field's name");
        return expr_error(parser->arena, span);
    }
    const struct symbol *field = parser_use_name(parser);
    if (field->kind != SYMBOL_FIELD && kind_of(field) != NULL)
        report_error(parser->report, REFUSE_FIELD, parser->token.span, "'%s' is %s, not a field",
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
                                       struct span span, enum refusal number)
{
    enum token_kind suffix = parser->token.kind;
    if (number == REFUSE_EXPRESSION && suffix != TOKEN_OPEN)
        number = parser_stray_number(parser);
    if (kind_of(symbol) != NULL)
        report_error(parser->report, number, span, "'%s' is %s, so it %s", symbol->name,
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

/* reference = name [ "(" value ")" | "^" | "." field | arguments ] */
struct expr *parse_reference(struct parser *parser, enum refusal number)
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
        return parse_element(parser, symbol, span);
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

struct expr *parse_address_of(struct parser *parser, struct span at, struct expr *operand)
{
    operand = with_pointer(parser, operand);
    struct symbol *symbol = operand->symbol;
    if (operand->kind == EXPR_ERROR)
        return operand;
    if (operand->kind == EXPR_ELEMENT || operand->kind == EXPR_FIELD) {
        report_extension(parser->report, REFUSE_EXPRESSION, at,
                         "the address of an element or of a pointer's field");
        return expr_new(parser->arena,
                        (struct expr){ EXPR_ADDRESS, TYPE_CARD, .span = at, .left = operand });
    }
    if (symbol == NULL || operand->kind == EXPR_CALL) {
        report_error(parser->report, REFUSE_EXPRESSION, at, "only a variable has an address");
        return expr_error(parser->arena, at);
    }
    symbol->address_taken = symbol->changed = true;
    if (operand->kind == EXPR_VARIABLE && symbol->kind != SYMBOL_ROUTINE)
        return expr_constant(parser->arena, at, TYPE_CARD, operand->ref);
    report_extension(parser->report, REFUSE_EXPRESSION, at,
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
        report_warning(parser->report, W_FIXED_ROUTINE, expr->span,
                       "'%s' has a fixed address and no JMP to change, so this has no effect",
                       expr->symbol->name);
        return expr;
    }
    report_error(parser->report, expr->symbol != NULL ? REFUSE_ASSIGNMENT : REFUSE_STRAY,
                 expr->span, "this cannot be assigned: %s", why_fixed(expr->symbol));
    return expr_error(parser->arena, expr->span);
}
