#include "actionc/front/strict.h"

#include <string.h>

/* All of these were measured on the cartridge, as it is set up when switched on. */
#define NAME_LIMIT 256
#define NAME_TABLE_BYTES 2047
#define NESTING_BYTES 512
#define LOWEST_TEMPORARY 0xA2
#define FIRST_TEMPORARY 0xAE

static unsigned entry_bytes(const struct symbol *symbol)
{
    unsigned bytes = (unsigned)strlen(symbol->name) + 2;
    if (symbol->kind == SYMBOL_DEFINE)
        return bytes + symbol->size;
    if (symbol->kind == SYMBOL_ROUTINE)
        return bytes + 3 + symbol->routine->parameter_count;
    return bytes + 2;
}

void strict_count_name(struct strict *strict, const struct symbol *symbol)
{
    if (!strict->report->strict || symbol->in_library || strict->names_full)
        return;
    bool local = symbol->owner != NULL;
    unsigned count = local ? ++strict->locals : ++strict->globals;
    *(local ? &strict->local_bytes : &strict->global_bytes) += entry_bytes(symbol);
    strict->names_full = true;
    if (count > NAME_LIMIT)
        report_extension(strict->report, local ? REFUSE_LOCALS : REFUSE_GLOBALS, symbol->span,
                         local ? "more than 256 local names" : "more than 256 global names");
    else if (strict->global_bytes + strict->local_bytes > NAME_TABLE_BYTES)
        report_extension(strict->report, REFUSE_NAME_SPACE, symbol->span,
                         "more names than its table of 2K holds");
    else
        strict->names_full = false;
}

void strict_end_routine(struct strict *strict)
{
    strict->locals = strict->local_bytes = 0;
}

static unsigned frame_bytes(enum token_kind word)
{
    switch (word) {
    case TOKEN_IF:
        return 7;
    case TOKEN_DO:
    case TOKEN_WHILE:
        return 8;
    case TOKEN_FOR:
        return 23;
    default:
        return 0;
    }
}

void strict_enter_statement(struct strict *strict, const struct token *word)
{
    bool fitted = strict->nesting_bytes <= NESTING_BYTES;
    strict->nesting_bytes += frame_bytes(word->kind);
    if (fitted && strict->nesting_bytes > NESTING_BYTES)
        report_extension(strict->report, REFUSE_NESTING, word->span, "nesting as deep as this");
}

void strict_leave_statement(struct strict *strict, enum token_kind word)
{
    strict->nesting_bytes -= frame_bytes(word);
}

/* The cartridge keeps partial results in a few words of page zero, and a call's in one more. */
struct scratch {
    const struct expr *fault; /* the first, so that one statement gets one error */
    enum refusal number;
    const char *what;
    unsigned floor; /* the lowest word that is not an argument's */
    bool in_arguments;
};

/* What a finished operand keeps busy until it is used. */
struct held {
    unsigned words;
    bool result;
};

static void refuse(struct scratch *scratch, const struct expr *expr, enum refusal number,
                   const char *what)
{
    if (scratch->fault == NULL) {
        scratch->fault = expr;
        scratch->number = number;
        scratch->what = what;
    }
}

static struct held plus(struct held a, struct held b)
{
    return (struct held){ a.words + b.words, a.result || b.result };
}

static struct held take_word(struct scratch *scratch, const struct expr *expr, struct held busy)
{
    if (busy.words * 2 + scratch->floor > FIRST_TEMPORARY)
        refuse(scratch, expr, REFUSE_EXPRESSION, "an expression as complex as this");
    return (struct held){ 1, false };
}

static struct held follow(struct scratch *scratch, const struct expr *expr, struct held busy);

static struct held follow_call(struct scratch *scratch, const struct expr *call, struct held busy)
{
    if (scratch->in_arguments)
        refuse(scratch, call, REFUSE_EXPRESSION, "a call inside an argument");
    else if (busy.result)
        refuse(scratch, call, REFUSE_EXPRESSION, "a call while another call's result is waiting");
    struct scratch inner = *scratch;
    inner.in_arguments = true;
    unsigned slot = ARGUMENTS;
    struct symbol *const *parameter = call->symbol->routine->parameters;
    for (const struct expr *argument = call->left; argument != NULL; argument = argument->next) {
        slot += type_width(symbol_cell_type(*parameter++));
        inner.floor = MAX(slot, LOWEST_TEMPORARY);
        follow(&inner, argument, (struct held){ 0 });
    }
    if (inner.fault != NULL)
        refuse(scratch, inner.fault, inner.number, inner.what);
    return (struct held){ 0, true };
}

static bool is_reached_indirectly(const struct expr *expr)
{
    return expr->kind == EXPR_ELEMENT || expr->kind == EXPR_FIELD ||
           (expr->kind == EXPR_VARIABLE && expr->symbol->kind == SYMBOL_RECORD);
}

static struct held follow_element(struct scratch *scratch, const struct expr *element,
                                  struct held busy)
{
    const struct symbol *array = element->symbol;
    struct held index = { 0 };
    if (element->left != NULL)
        index = follow(scratch, element->left, busy);
    if (array->kind != SYMBOL_SMALL_ARRAY || array->may_be_pointer)
        return take_word(scratch, element, plus(busy, index));
    if (element->left != NULL && is_reached_indirectly(element->left))
        refuse(scratch, element->left, REFUSE_SUBSCRIPT,
               "an element or a field as the subscript of a small array");
    return index;
}

static struct held follow(struct scratch *scratch, const struct expr *expr, struct held busy)
{
    switch (expr->kind) {
    case EXPR_CALL:
        return follow_call(scratch, expr, busy);
    case EXPR_ELEMENT:
        return follow_element(scratch, expr, busy);
    case EXPR_FIELD:
        return take_word(scratch, expr, busy);
    case EXPR_BINARY:
        busy = plus(busy, follow(scratch, expr->left, busy));
        return take_word(scratch, expr, plus(busy, follow(scratch, expr->right, busy)));
    case EXPR_COMPARE:
        follow(scratch, expr->right, plus(busy, follow(scratch, expr->left, busy)));
        break;
    case EXPR_LOGICAL:
        follow(scratch, expr->left, busy);
        follow(scratch, expr->right, busy);
        break;
    default:
        break;
    }
    return (struct held){ 0 };
}

void strict_check_expr(struct strict *strict, const struct expr *target, const struct expr *value)
{
    if (!strict->report->strict)
        return;
    struct scratch scratch = { .floor = LOWEST_TEMPORARY };
    struct held busy = { 0 };
    if (target != NULL)
        busy = follow(&scratch, target, busy);
    follow(&scratch, value, busy);
    if (scratch.fault != NULL)
        report_extension(strict->report, scratch.number, scratch.fault->span, scratch.what);
}
