/* The bytes at fixed addresses that an expression names, which may be the compiler's own. */
#include <string.h>

#include "actionc/opt/survey/survey.h"

static const struct expr *argument_at(const struct expr *call, unsigned position)
{
    const struct expr *argument = call->left;
    for (; argument != NULL && position > 0; position--)
        argument = argument->next;
    return argument;
}

/* The library's routines that take an address first. */
static struct extent call_extent(const struct expr *call)
{
    static const struct {
        const char *name;
        unsigned size;    /* or 0, if an argument gives it */
        unsigned size_at; /* which argument */
    } routines[] = {
        { "Peek", 1, 0 }, { "PeekC", 2, 0 },    { "Poke", 1, 0 },      { "PokeC", 2, 0 },
        { "Zero", 0, 1 }, { "SetBlock", 0, 1 }, { "MoveBlock", 0, 2 },
    };
    if (!call->symbol->in_library || call->left == NULL || !expr_is_number(call->left))
        return (struct extent){ 0 };
    struct extent extent = { call->left->ref.offset, 0 };
    for (size_t i = 0; i < COUNT_OF(routines); i++) {
        if (strcmp(call->symbol->name, routines[i].name) != 0)
            continue;
        const struct expr *size = argument_at(call, routines[i].size_at);
        extent.size = routines[i].size != 0                  ? routines[i].size
                      : size != NULL && expr_is_number(size) ? size->ref.offset
                                                             : PAGE_SIZE;
    }
    return extent;
}

/* Of an array, a record or what a pointer starts out at: one part if that is known, or else all. */
static struct extent parts_extent(const struct expr *expr)
{
    const struct symbol *symbol = expr->symbol;
    bool is_pointer = symbol_is_pointer(symbol);
    struct ref base = is_pointer ? symbol->elements : symbol->address;
    unsigned width = type_width(expr->type);
    if (base.label != NULL || (is_pointer && !symbol->has_initialiser))
        return (struct extent){ 0 };
    if (expr->kind == EXPR_FIELD)
        return (struct extent){ ref_plus(base, expr->ref.offset).offset, width };
    if (expr->kind != EXPR_ELEMENT || expr->left == NULL || !expr_is_number(expr->left))
        return (struct extent){ base.offset, MAX(symbol->size, 1) };
    unsigned subscript = is_pointer ? expr->left->ref.offset : (uint8_t)expr->left->ref.offset;
    return (struct extent){ ref_plus(base, subscript * width).offset, width };
}

struct extent expr_fixed_bytes(const struct expr *expr)
{
    if (expr->kind == EXPR_CALL)
        return call_extent(expr);
    if (expr->kind == EXPR_VARIABLE && expr->ref.label == NULL)
        return (struct extent){ expr->ref.offset, type_width(expr->type) };
    if (expr->symbol == NULL || expr->symbol->kind == SYMBOL_ROUTINE)
        return (struct extent){ 0 };
    return parts_extent(expr);
}
