#include "actionc/link/describe.h"

static bool is_placed(struct ref ref)
{
    return ref.label == NULL || ref.label->placed;
}

static void map_variable(const struct symbol *symbol, struct srcmap *map)
{
    static const enum srcmap_type types[] = {
        [TYPE_BYTE] = SRCMAP_BYTE,
        [TYPE_INT] = SRCMAP_INT,
        [TYPE_CARD] = SRCMAP_CARD,
    };
    const struct routine *owner = symbol->owner;
    struct srcmap_variable variable = {
        .name = symbol->name,
        .routine = owner != NULL && owner->symbol != NULL ? owner->symbol->name : NULL,
        .address = ref_address(symbol->address),
        .type = types[symbol->type],
        .size = (uint16_t)symbol->size,
    };
    if (symbol->kind == SYMBOL_RECORD || symbol->kind == SYMBOL_RECORD_POINTER)
        variable.type = SRCMAP_RECORD;
    if (symbol->kind == SYMBOL_SMALL_ARRAY)
        variable.shape = SRCMAP_ARRAY;
    else if (symbol_is_pointer(symbol))
        variable.shape = symbol->is_array ? SRCMAP_INDIRECT_ARRAY : SRCMAP_POINTER;

    /* The optimiser leaves some variables no place, and some arrays no pointer. */
    if (!is_placed(symbol->address)) {
        if (!symbol->is_array || symbol->changed || !is_placed(symbol->elements) ||
            ref_address(symbol->elements) == 0)
            return;
        variable.shape = SRCMAP_ARRAY;
        variable.address = ref_address(symbol->elements);
    }
    VEC_PUSH(&map->variables, variable);
}

static bool is_heading(const struct row *row)
{
    struct span heading = row->routine->span;
    return row->span.source == heading.source && row->span.start == heading.start;
}

static void map_code(const struct row *row, const struct row *before, struct srcmap *map)
{
    bool adjoins = before != NULL && before->address + before->size == row->address;
    bool starts = row->starts_statement && !is_heading(row);
    if (adjoins && !starts && before->span.source == row->span.source &&
        before->span.start == row->span.start)
        map->code.items[map->code.count - 1].size += row->size;
    else
        VEC_PUSH(&map->code, (struct srcmap_code){ (uint16_t)row->address, (uint16_t)row->size,
                                                   srcmap_place(map, row->span), !starts });
    if (row->routine->symbol == NULL)
        return;
    if (adjoins && before->routine == row->routine)
        map->routines.items[map->routines.count - 1].size += row->size;
    else
        VEC_PUSH(&map->routines,
                 (struct srcmap_routine){ row->routine->symbol->name, (uint16_t)row->address,
                                          (uint16_t)row->size });
}

static bool is_constant(const struct expr *expr)
{
    if (expr == NULL || expr->kind == EXPR_CONSTANT)
        return true;
    return (expr->kind == EXPR_BINARY || expr->kind == EXPR_COMPARE) && is_constant(expr->left) &&
           is_constant(expr->right);
}

static bool contains(const struct statement *statement, bool (*matches)(const struct statement *))
{
    for (; statement != NULL; statement = statement->next) {
        if (matches(statement) || contains(statement->body, matches))
            return true;
        for (const struct arm *arm = statement->arms; arm != NULL; arm = arm->next) {
            if (contains(arm->body, matches))
                return true;
        }
    }
    return false;
}

static bool leaves_or_loops(const struct statement *statement)
{
    return statement->kind == STATEMENT_EXIT || statement->kind == STATEMENT_RETURN ||
           statement->kind == STATEMENT_LOOP;
}

static bool parks(const struct statement *statement)
{
    return statement->kind == STATEMENT_LOOP && is_constant(statement->value) &&
           is_constant(statement->until) && !contains(statement->body, leaves_or_loops);
}

/* The optimiser drops a test that can never hold, after which a hang looks like DO OD. */
static bool never_parks(const struct linker *linker)
{
    bool is_optimised = false;
    for (size_t i = 0; i < linker->program->routines.count; i++) {
        if (contains(linker->program->routines.items[i]->body, parks))
            return false;
        is_optimised |= linker->code[i].is_optimised;
    }
    return is_optimised;
}

void describe_map(const struct linker *linker, struct srcmap *map)
{
    const struct row *before = NULL;
    map->never_parks = never_parks(linker);
    for (size_t i = 0; i < linker->rows.count; i++) {
        const struct row *row = &linker->rows.items[i];
        if (row->kind == ROW_LIBRARY) {
            VEC_PUSH(&map->routines, (struct srcmap_routine){ row->name, (uint16_t)row->address,
                                                              (uint16_t)row->size });
        } else if (row->routine != NULL && row->size > 0 && row->span.source != NULL) {
            map_code(row, before, map);
            before = row;
        }
    }
    for (size_t i = 0; i < linker->program->variables.count; i++)
        map_variable(linker->program->variables.items[i], map);
}

void describe_stats(const struct linker *linker, struct buf *json)
{
    buf_printf(json, "{\"program_bytes\": %u, \"runtime_bytes\": %u, \"array_bytes\": %u}\n",
               linked_program_bytes(linker), linked_bytes(linker, ROW_LIBRARY),
               linked_bytes(linker, ROW_LATE_ARRAY));
}
