/*
 * Lowers a routine's tree to the intermediate form, in one recursive walk. An expression yields an
 * operand, and a condition yields branches. The shapes of IF and FOR are the cartridge's.
 *
 *     IF a+1<b THEN c=0 FI        t0 = a + 1
 *                                 if t0 >= b goto end
 *                                 c = 0
 *                            end:
 */
#include "actionc/ir/ir.h"

struct lowering {
    struct arena *arena;
    struct ir_routine *ir;
    struct lower_options options;
    struct operand target; /* of the assignment under way */
    struct ref exit;       /* of the innermost loop */
};

static void lower_emit(struct lowering *lowering, struct ir ir)
{
    VEC_PUSH(&lowering->ir->code, ir);
}

static void lower_label(struct lowering *lowering, struct ref label)
{
    lower_emit(lowering, (struct ir){ IR_LABEL, .target = label });
}

static void lower_jump(struct lowering *lowering, struct ref label)
{
    lower_emit(lowering, (struct ir){ IR_JUMP, .target = label });
}

static struct operand new_temp(struct lowering *lowering, unsigned width, unsigned home)
{
    VEC_PUSH(&lowering->ir->temps, (struct temp){ width, home });
    return (struct operand){ OPERAND_TEMP, width, .temp = (unsigned)lowering->ir->temps.count - 1 };
}

static void move(struct lowering *lowering, struct operand result, struct operand value)
{
    lower_emit(lowering, (struct ir){ IR_MOVE, .result = result, .left = value });
}

static struct operand copy_of(struct lowering *lowering, struct operand value, unsigned width)
{
    struct operand temp = new_temp(lowering, width, 0);
    move(lowering, temp, value);
    return temp;
}

static struct operand sum_of(struct lowering *lowering, struct operand left, struct operand right)
{
    struct operand sum = new_temp(lowering, 2, 0);
    lower_emit(lowering,
               (struct ir){ IR_BINARY, OP_ADD, TYPE_CARD, sum, left, right, .far = false });
    return sum;
}

static struct operand pointer_of(const struct symbol *symbol)
{
    return (struct operand){ OPERAND_MEMORY, 2, .ref = symbol->address };
}

static const struct operand *keep(struct lowering *lowering, struct operand operand)
{
    return arena_copy(lowering->arena, &operand, sizeof operand);
}

static struct operand lower_operand(struct lowering *lowering, const struct expr *expr);

static struct operand subscript_of(struct lowering *lowering, const struct expr *element)
{
    return element->left != NULL ? lower_operand(lowering, element->left) : operand_number(0);
}

static struct operand small_element(struct lowering *lowering, const struct expr *element)
{
    struct operand index = subscript_of(lowering, element);
    struct ref base = element->symbol->address;
    if (index.kind == OPERAND_CONSTANT && index.ref.label == NULL)
        return (struct operand){ OPERAND_MEMORY, 1,
                                 .ref = ref_plus(base, index.ref.offset & 0xFF) };
    if (index.kind != OPERAND_MEMORY && index.kind != OPERAND_TEMP)
        index = copy_of(lowering, index, 1);
    return (struct operand){ OPERAND_INDEXED, 1, base, .via = keep(lowering, index) };
}

/* Of an element or a field that is reached through a pointer. */
static struct operand address_of(struct lowering *lowering, const struct expr *place)
{
    struct operand pointer = pointer_of(place->symbol);
    struct operand offset = operand_number(place->ref.offset);
    if (place->kind == EXPR_ELEMENT)
        offset = subscript_of(lowering, place);
    if (operand_is_number(offset, 0)) {
        /* A pointer in page zero is used where it lies, and so is read after any call beside it. */
        bool direct = place->left == NULL &&
                      (ref_in_page_zero(pointer.ref) ||
                       (lowering->options.before_linking && place->symbol->in_page_zero));
        return direct ? pointer : copy_of(lowering, pointer, 2);
    }
    if (place->kind == EXPR_FIELD || place->type == TYPE_BYTE)
        return sum_of(lowering, pointer, offset);
    struct operand address = new_temp(lowering, 2, 0);
    lower_emit(lowering,
               (struct ir){ IR_WORD_ELEMENT, .result = address, .left = pointer, .right = offset });
    return address;
}

static bool is_small_element(const struct expr *expr)
{
    return expr->kind == EXPR_ELEMENT && expr->symbol->kind == SYMBOL_SMALL_ARRAY;
}

static struct operand address_value(struct lowering *lowering, const struct expr *place)
{
    if (!is_small_element(place))
        return address_of(lowering, place);
    struct operand element = small_element(lowering, place);
    struct operand base = { OPERAND_CONSTANT, 2, .ref = element.ref };
    if (element.via == NULL)
        return base;
    return sum_of(lowering, base, copy_of(lowering, *element.via, 1));
}

/* Puts one labelled item in the code. The caller sees to it that nothing runs into it. */
static void lower_data(struct lowering *lowering, struct ref label, struct item item)
{
    struct items items = { 0 };
    items_add(&items, lowering->arena, (struct item){ .kind = ITEM_LABEL, .label = label.label });
    items_add(&items, lowering->arena, item);
    lower_emit(lowering, (struct ir){ IR_ITEMS, .items = items.first });
}

static struct operand string_value(struct lowering *lowering, const struct expr *string)
{
    struct ref after = ref_new_label(lowering->arena, NULL);
    lower_jump(lowering, after);
    lower_data(lowering, string->ref,
               (struct item){ .kind = ITEM_BYTES, .span = string->span, .bytes = string->bytes });
    lower_label(lowering, after);
    return (struct operand){ OPERAND_CONSTANT, 2, .ref = string->ref };
}

static void lower_branch(struct lowering *lowering, const struct expr *condition, bool truth,
                         struct ref target);

static struct operand truth_value(struct lowering *lowering, const struct expr *condition)
{
    struct ref after = ref_new_label(lowering->arena, NULL);
    struct operand truth = copy_of(lowering, operand_number(0), 1);
    lower_branch(lowering, condition, false, after);
    move(lowering, truth, operand_number(1));
    lower_label(lowering, after);
    return truth;
}

static bool later_argument_calls(const struct expr *argument)
{
    for (argument = argument->next; argument != NULL; argument = argument->next) {
        if (argument->has_call)
            return true;
    }
    return false;
}

static bool is_direct(const struct expr *expr)
{
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_STRING || expr->kind == EXPR_VARIABLE;
}

static void lower_store(struct lowering *lowering, struct operand result, const struct expr *expr);

/* A plain argument that goes in registers is loaded last; any other goes to its home now. */
static struct operand lower_argument(struct lowering *lowering, const struct expr *argument,
                                     unsigned position, unsigned width)
{
    if (position < REGISTER_BYTES && is_direct(argument) && !later_argument_calls(argument))
        return lower_operand(lowering, argument);
    struct operand home = new_temp(lowering, width, ARGUMENTS + position);
    lower_store(lowering, home, argument);
    return home;
}

static struct operand lower_call(struct lowering *lowering, const struct expr *call,
                                 bool result_used)
{
    const struct routine *callee = call->symbol->routine;
    struct operand arguments[PARAMETER_LIMIT];
    struct ir ir = { IR_CALL, .target = callee->entry, .span = call->span, .callee = callee };
    unsigned position = 0;
    lower_emit(lowering, (struct ir){ IR_BEGIN_CALL, .span = call->span });
    for (const struct expr *argument = call->left; argument != NULL; argument = argument->next) {
        unsigned width = parameter_width(callee, ir.argument_count);
        arguments[ir.argument_count++] = lower_argument(lowering, argument, position, width);
        position += width;
    }
    ir.arguments = arena_copy(lowering->arena, arguments, ir.argument_count * sizeof *arguments);
    if (result_used)
        ir.result = new_temp(lowering, type_width(call->type), 0);
    lower_emit(lowering, ir);
    return ir.result;
}

/* Emits what finds the value or the place, but does not yet read it. */
static struct operand lower_operand(struct lowering *lowering, const struct expr *expr)
{
    struct operand operand = { OPERAND_CONSTANT, type_width(expr->type), .ref = expr->ref };
    switch (expr->kind) {
    case EXPR_ERROR:
    case EXPR_CONSTANT:
        break;
    case EXPR_STRING:
        return string_value(lowering, expr);
    case EXPR_ARRAY:
    case EXPR_VARIABLE:
        if (expr->symbol->kind != SYMBOL_SMALL_ARRAY)
            operand.kind = OPERAND_MEMORY;
        break;
    case EXPR_ELEMENT:
    case EXPR_FIELD:
        if (is_small_element(expr))
            return small_element(lowering, expr);
        return (struct operand){ OPERAND_INDIRECT, operand.width,
                                 .via = keep(lowering, address_of(lowering, expr)) };
    case EXPR_ADDRESS:
        return address_value(lowering, expr->left);
    case EXPR_TARGET:
        return lowering->target;
    case EXPR_BINARY:
        operand = new_temp(lowering, operand.width, 0);
        lower_store(lowering, operand, expr);
        break;
    case EXPR_CALL:
        return lower_call(lowering, expr, true);
    case EXPR_COMPARE:
    case EXPR_LOGICAL:
        return truth_value(lowering, expr);
    }
    return operand;
}

/* In `p=p^` with p in page zero, storing the first byte would change where the second is read. */
static bool spoils(struct operand result, struct operand source)
{
    if (result.kind != OPERAND_MEMORY || result.width != 2 || source.kind != OPERAND_INDIRECT ||
        source.via->kind != OPERAND_MEMORY)
        return false;
    return abs(ref_address(result.ref) - ref_address(source.via->ref)) < 2;
}

static void lower_store(struct lowering *lowering, struct operand result, const struct expr *expr)
{
    struct ir ir = { IR_MOVE, expr->op, expr->type, .result = result };
    if (expr->kind == EXPR_BINARY) {
        ir.kind = IR_BINARY;
        ir.left = lower_operand(lowering, expr->left);
        ir.right = lower_operand(lowering, expr->right);
    } else {
        ir.left = lower_operand(lowering, expr);
    }
    bool detour = spoils(result, ir.left) || spoils(result, ir.right);
    if (detour)
        ir.result = new_temp(lowering, 2, 0);
    lower_emit(lowering, ir);
    if (detour)
        move(lowering, result, ir.result);
}

static const enum operation opposites[] = {
    [OP_EQUAL] = OP_UNEQUAL, [OP_LESS] = OP_GREATER_EQUAL, [OP_GREATER] = OP_LESS_EQUAL,
    [OP_UNEQUAL] = OP_EQUAL, [OP_GREATER_EQUAL] = OP_LESS, [OP_LESS_EQUAL] = OP_GREATER,
};

static void lower_logical(struct lowering *lowering, const struct expr *condition, bool truth,
                          struct ref target)
{
    bool settles = condition->op == OP_OR;
    struct ref after = settles == truth ? target : ref_new_label(lowering->arena, NULL);
    lower_branch(lowering, condition->left, settles, after);
    lower_branch(lowering, condition->right, truth, target);
    if (settles != truth)
        lower_label(lowering, after);
}

/* Jumps to `target` if the condition is `truth`, and otherwise goes on. */
static void lower_branch(struct lowering *lowering, const struct expr *condition, bool truth,
                         struct ref target)
{
    if (condition->kind == EXPR_LOGICAL) {
        lower_logical(lowering, condition, truth, target);
        return;
    }
    struct ir ir = { IR_BRANCH, OP_UNEQUAL, condition->type, .target = target, .far = !truth };
    if (condition->kind == EXPR_COMPARE) {
        ir.op = condition->op;
        ir.type = MAX(condition->left->type, condition->right->type);
        ir.left = lower_operand(lowering, condition->left);
        ir.right = lower_operand(lowering, condition->right);
    } else {
        ir.left = lower_operand(lowering, condition);
        ir.right = operand_number(0);
    }
    if (!truth)
        ir.op = opposites[ir.op];
    lower_emit(lowering, ir);
}

static void lower_statements(struct lowering *lowering, const struct statement *first);

static void lower_source(struct lowering *lowering, struct span span)
{
    lower_emit(lowering, (struct ir){ IR_SOURCE, .span = span });
}

/* The jump at an ELSE or an OD has a place in the source, but is no statement. */
static void lower_jump_source(struct lowering *lowering, struct span span)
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
            lower_jump_source(lowering, arm->next->span);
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
    lower_jump_source(lowering, loop->end_span);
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
    enum data_type type = loop->target->type;
    struct operand counter = lower_operand(lowering, loop->target);
    lower_store(lowering, counter, loop->value);
    struct operand limit = lower_bound(lowering, loop->limit, counter.width);
    struct operand step = lower_bound(lowering, loop->step, counter.width);

    if (loop->body == NULL && loop->until == NULL)
        lower_emit(lowering, (struct ir){ IR_TIMING_LOOP, .target = end });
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
            lower_store(lowering, new_temp(lowering, 1, 0), statement->value);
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
        if (lowering->options.skip == NULL ||
            !lowering->options.skip(lowering->options.context, statement))
            lower_statement(lowering, statement);
    }
}

void ir_lower(struct arena *arena, const struct routine *routine, struct lower_options options,
              struct ir_routine *ir)
{
    struct lowering lowering = { .arena = arena, .ir = ir, .options = options };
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

void ir_free(struct ir_routine *ir)
{
    VEC_FREE(&ir->code);
    VEC_FREE(&ir->temps);
}

bool operand_same_place(struct operand a, struct operand b)
{
    if (a.kind != b.kind || a.width != b.width || !ref_equal(a.ref, b.ref) || a.temp != b.temp)
        return false;
    return a.via == NULL || operand_same_place(*a.via, *b.via);
}
