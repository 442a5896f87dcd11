/* How a routine uses what it names. All that plain code names stays where it is. */
#include "actionc/opt/survey/survey.h"
#include "actionc/tree/walk.h"

struct mentions {
    struct plan *plan;
    struct unit *unit;
    const struct statement *delay; /* the outermost one round this point */
};

static void note_order(const struct mentions *mentions, struct storage *storage, bool assigns)
{
    if (storage != NULL && storage->last_mention != mentions->unit->routine) {
        storage->last_mention = mentions->unit->routine;
        storage->is_carried |= !assigns;
    }
}

static void note_read(void *context, const struct expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        note_order(context, storage_at(expr->ref), false);
}

static void note_counter(void *context, const struct expr *expr)
{
    struct storage *storage = storage_at(expr->ref);
    (void)context;
    if (expr->kind == EXPR_VARIABLE && storage != NULL)
        storage->counts = true;
}

static void escape(struct ref ref)
{
    struct storage *storage = storage_at(ref);
    if (storage != NULL && !storage->is_scalar)
        storage->escapes = true;
}

static void pin(const struct mentions *mentions, struct ref ref)
{
    struct storage *storage = storage_at(ref);
    if (storage != NULL)
        storage_share(storage, mentions->unit->is_exposed ? SHARING_VOLATILE : SHARING_MEMORY);
}

static void note_plain(const struct mentions *mentions, const struct expr *expr)
{
    if (expr->kind == EXPR_CALL) {
        struct unit *callee = plan_unit(mentions->plan, expr->symbol->routine);
        if (callee != NULL) {
            callee->is_standard = true;
            mentions->unit->calls_optimised |= !callee->is_plain || callee->calls_optimised;
        }
    } else if (expr->symbol != NULL) {
        pin(mentions, expr->symbol->address);
        escape(expr->symbol->address);
        escape(expr->symbol->elements);
    }
}

/* Any word that the library is given first may be an address, such as a string's. */
static void give_up_page_zero(struct plan *plan, const struct expr *expr)
{
    struct extent fixed = expr_fixed_bytes(expr);
    if (expr->kind == EXPR_CALL && expr->symbol->in_library && expr->left != NULL &&
        expr_is_number(expr->left) && parameter_width(expr->symbol->routine, 0) == 2)
        fixed.size = MAX(fixed.size, 2);
    if (fixed.size > 0)
        plan->page_zero &= ~page_set_of(fixed.address, fixed.address + fixed.size - 1);
}

static void note_expr(void *context, const struct expr *expr)
{
    struct mentions *mentions = context;
    note_read(mentions, expr);
    give_up_page_zero(mentions->plan, expr);
    if (mentions->unit->is_plain || mentions->delay != NULL)
        note_plain(mentions, expr);
    if (expr->kind == EXPR_ELEMENT && expr->left != NULL && expr->left->height < 2)
        walk_expr(expr->left, &(struct visitor){ .expr = note_counter });
    if (expr->kind == EXPR_CONSTANT || expr->kind == EXPR_ARRAY)
        escape(expr->ref);
    const struct symbol *symbol = expr->kind == EXPR_ADDRESS ? expr->left->symbol : expr->symbol;
    if (expr->kind == EXPR_ADDRESS)
        escape(symbol->address);
    if (symbol != NULL && expr->kind != EXPR_ELEMENT)
        escape(symbol->elements);
}

static void enter(void *context, const struct statement *statement)
{
    struct mentions *mentions = context;
    const struct expr *target = statement->target;
    if (mentions->delay == NULL && statement_is_delay(statement))
        mentions->delay = statement;
    if (target == NULL || target->kind != EXPR_VARIABLE)
        return;
    if (statement->kind == STATEMENT_FOR)
        note_counter(NULL, target);
    const struct expr *first = statement->value;
    while (first->kind == EXPR_BINARY)
        first = first->left;
    walk_expr(statement->value, &(struct visitor){ mentions, .expr = note_read });
    note_order(mentions, storage_at(target->ref), first->kind != EXPR_TARGET);
}

static void leave(void *context, const struct statement *statement)
{
    struct mentions *mentions = context;
    if (mentions->delay == statement)
        mentions->delay = NULL;
}

void survey_mentions(struct plan *plan, struct unit *unit)
{
    const struct routine *routine = unit->routine;
    struct mentions mentions = { plan, unit, NULL };
    for (unsigned i = 0; i < routine->parameter_count; i++)
        note_order(&mentions, storage_at(routine->parameters[i]->address), true);
    walk_statements(routine->body, &(struct visitor){ &mentions, enter, note_expr, leave });
    unit->is_standard |= unit->is_recursive;
}
