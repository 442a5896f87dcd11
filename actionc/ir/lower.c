/* Statements, into the intermediate form. */
#include "actionc/ir/lowering.h"

static void lower_statements(struct lowering *lowering, const struct statement *first);

static void lower_source(struct lowering *lowering, struct span span)
{
    lower_emit(lowering, (struct ir){ IR_SOURCE, .span = span });
}

/* For the jump at an ELSE or an OD, which has a place but is no statement. */
static void lower_joint(struct lowering *lowering, struct span span)
{
    lower_source(lowering, (struct span){ span.source, span.start, 0 });
}

static void lower_if(struct lowering *lowering, const struct statement *statement)
{
    struct ref end = ref_new_label(lowering->arena, NULL);
    for (const struct arm *arm = statement->arms; arm != NULL; arm = arm->next) {
        struct ref next = arm->next != NULL ? ref_new_label(lowering->arena, NULL) : end;
        if (arm->condition != NULL && arm != statement->arms)
            lower_source(lowering, arm->span);
        if (arm->condition != NULL)
            lower_branch(lowering, arm->condition, false, next);
        lower_statements(lowering, arm->body);
        if (arm->next != NULL) {
            lower_joint(lowering, arm->next->span);
            lower_jump(lowering, end);
        }
        lower_label(lowering, next);
    }
}

static void lower_loop_body(struct lowering *lowering, const struct statement *loop, struct ref end)
{
    struct ref outer = lowering->exit;
    lowering->exit = end;
    lower_statements(lowering, loop->body);
    lowering->exit = outer;
    lower_joint(lowering, loop->end_span);
}

/* In a FOR loop, UNTIL sees the variable after it has been stepped. */
static void lower_loop_end(struct lowering *lowering, const struct statement *loop, struct ref top)
{
    if (loop->until == NULL) {
        lower_jump(lowering, top);
        return;
    }
    lower_source(lowering, loop->end_span);
    lower_branch(lowering, loop->until, false, top);
}

static void lower_loop(struct lowering *lowering, const struct statement *loop)
{
    struct ref top = ref_new_label(lowering->arena, NULL);
    struct ref end = ref_new_label(lowering->arena, NULL);
    lower_label(lowering, top);
    if (loop->value != NULL)
        lower_branch(lowering, loop->value, false, end);
    lower_loop_body(lowering, loop, end);
    lower_loop_end(lowering, loop, top);
    lower_label(lowering, end);
}

/* A limit or a step is worked out once, into a cell of its own. */
static struct operand lower_bound(struct lowering *lowering, const struct expr *expr,
                                  unsigned counter_width)
{
    if (expr == NULL)
        return operand_number(1);
    if (expr->kind == EXPR_CONSTANT)
        return lower_operand(lowering, expr);
    struct operand cell = { OPERAND_MEMORY, MIN(counter_width, type_width(expr->type)),
                            .ref = ref_new_label(lowering->arena, NULL) };
    lower_store(lowering, cell, expr);
    return cell;
}

static void place_bound(struct lowering *lowering, struct operand bound)
{
    if (bound.kind == OPERAND_MEMORY)
        lower_data(lowering, bound.ref, (struct item){ .kind = ITEM_SPACE, .size = bound.width });
}

static void lower_for(struct lowering *lowering, const struct statement *loop)
{
    struct ref top = ref_new_label(lowering->arena, NULL);
    struct ref body = ref_new_label(lowering->arena, NULL);
    struct ref end = ref_new_label(lowering->arena, NULL);
    enum type type = loop->target->type;
    struct operand counter = lower_operand(lowering, loop->target);
    lower_store(lowering, counter, loop->value);
    struct operand limit = lower_bound(lowering, loop->limit, counter.width);
    struct operand step = lower_bound(lowering, loop->step, counter.width);

    if (loop->body == NULL && loop->until == NULL)
        lower_emit(lowering, (struct ir){ IR_DELAY, .target = end });
    lower_label(lowering, top);
    lower_emit(lowering, (struct ir){ IR_BRANCH, OP_GREATER_EQUAL, type, .left = limit,
                                      .right = counter, .target = body });
    lower_jump(lowering, end);
    place_bound(lowering, limit);
    place_bound(lowering, step);
    lower_label(lowering, body);

    lower_loop_body(lowering, loop, end);
    if (operand_is_number(step, 1) && loop->until == NULL) {
        lower_emit(lowering, (struct ir){ IR_STEP, .result = counter, .target = top });
    } else {
        lower_emit(lowering,
                   (struct ir){ IR_BINARY, OP_ADD, type, counter, counter, .right = step });
        lower_loop_end(lowering, loop, top);
    }
    lower_label(lowering, end);
}

static void lower_return(struct lowering *lowering, const struct statement *statement)
{
    if (statement->value != NULL) {
        unsigned width = type_width(lowering->ir->routine->symbol->type);
        lower_store(lowering, (struct operand){ OPERAND_MEMORY, width, .ref = { NULL, RESULT } },
                    statement->value);
    }
    lower_emit(lowering, (struct ir){ .kind = IR_RETURN });
}

static void lower_statement(struct lowering *lowering, const struct statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_EMPTY:
        break;
    case STATEMENT_ASSIGN:
        lowering->target = lower_operand(lowering, statement->target);
        if (lowering->target.kind != OPERAND_CONSTANT)
            lower_store(lowering, lowering->target, statement->value);
        else
            lower_discard(lowering, statement->value);
        break;
    case STATEMENT_CALL:
        lower_call(lowering, statement->value, false);
        break;
    case STATEMENT_IF:
        lower_if(lowering, statement);
        break;
    case STATEMENT_LOOP:
        lower_loop(lowering, statement);
        break;
    case STATEMENT_FOR:
        lower_for(lowering, statement);
        break;
    case STATEMENT_EXIT:
        lower_jump(lowering, lowering->exit);
        break;
    case STATEMENT_RETURN:
        lower_return(lowering, statement);
        break;
    case STATEMENT_BLOCK:
        lower_emit(lowering,
                   (struct ir){ IR_ITEMS, .is_block = true, .items = statement->block.first });
        break;
    }
}

static void lower_statements(struct lowering *lowering, const struct statement *first)
{
    for (const struct statement *statement = first; statement != NULL;
         statement = statement->next) {
        if (statement->before.first != NULL)
            lower_emit(lowering, (struct ir){ IR_ITEMS, .items = statement->before.first });
        lower_source(lowering, statement->span);
        if (lowering->ir->stays_whole != NULL && lowering->ir->stays_whole(statement))
            lower_emit(lowering, (struct ir){ IR_WHOLE, .statement = statement });
        else
            lower_statement(lowering, statement);
    }
}

void ir_lower(struct arena *arena, const struct routine *routine, struct ir_routine *ir)
{
    struct lowering lowering = { .arena = arena, .ir = ir };
    ir->routine = routine;
    lower_source(&lowering, routine->span);
    if (!routine->addressed)
        lower_label(&lowering, routine->entry);
    if (!routine->addressed && routine->has_jump) {
        struct ref start = ref_new_label(arena, NULL);
        lower_jump(&lowering, start);
        lower_label(&lowering, start);
        lower_emit(&lowering, (struct ir){ .kind = IR_ENTER });
    }
    lower_statements(&lowering, routine->body);
}
