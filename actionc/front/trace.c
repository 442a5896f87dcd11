#include "actionc/front/trace.h"

#include <string.h>

#include "actionc/tree/expr.h"

struct tracer {
    struct arena *arena;
    const struct scope *scope;
    struct span span;
    struct statement **end;
};

/* The library's routine, even if the program has its own of that name. */
static void add_call(struct tracer *tracer, const char *name, struct expr *argument)
{
    struct symbol *symbol = scope_find(tracer->scope, name, strlen(name));
    while (!symbol->in_library || strcmp(symbol->name, name) != 0)
        symbol = symbol->next_in_bucket;
    struct statement *call = ARENA_NEW(tracer->arena, struct statement);
    *call = (struct statement){ *tracer->end, STATEMENT_CALL, .span = tracer->span };
    call->value = expr_new(tracer->arena, (struct expr){ EXPR_CALL, .span = tracer->span,
                                                         .symbol = symbol, .left = argument });
    *tracer->end = call;
    tracer->end = &call->next;
}

static void add_text(struct tracer *tracer, const char *name, const char *text)
{
    size_t len = MIN(strlen(text), UINT8_MAX);
    uint8_t *counted = arena_alloc(tracer->arena, len + 1);
    counted[0] = (uint8_t)len;
    for (size_t i = 0; i < len; i++)
        counted[i + 1] = (uint8_t)text[i];
    add_call(tracer, name,
             expr_string(tracer->arena, tracer->span, (struct bytes){ counted, len + 1 }));
}

void trace_routine(struct arena *arena, const struct scope *scope, struct routine *routine)
{
    struct tracer tracer = { arena, scope, routine->span, &routine->body };
    add_text(&tracer, "Print", arena_printf(arena, "%s(", routine->symbol->name));
    for (unsigned i = 0; i < routine->parameter_count; i++) {
        if (i > 0)
            add_text(&tracer, "Print", ",");
        add_call(&tracer, "PrintC", expr_name(arena, routine->span, routine->parameters[i]));
    }
    add_text(&tracer, "PrintE", ")");
}
