/* Expressions and conditions, into the intermediate form. */
#include "actionc/ir/lowering.h"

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
        /* It is then read after any call beside it. The optimiser comes before the addresses. */
        bool direct = place->left == NULL &&
                      (ref_in_page_zero(pointer.ref) ||
                       (lowering->ir->stays_whole != NULL && place->symbol->in_page_zero));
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

void lower_data(struct lowering *lowering, struct ref label, struct item item)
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

struct operand lower_call(struct lowering *lowering, const struct expr *call, bool result_used)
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

struct operand lower_operand(struct lowering *lowering, const struct expr *expr)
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

/* In `p=p^` with p in page zero, the first byte stored would redirect the reading of the second. */
static bool spoils(struct operand result, struct operand source)
{
    if (result.kind != OPERAND_MEMORY || result.width != 2 || source.kind != OPERAND_INDIRECT ||
        source.via->kind != OPERAND_MEMORY)
        return false;
    return abs(ref_address(result.ref) - ref_address(source.via->ref)) < 2;
}

void lower_store(struct lowering *lowering, struct operand result, const struct expr *expr)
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

void lower_discard(struct lowering *lowering, const struct expr *expr)
{
    lower_store(lowering, new_temp(lowering, 1, 0), expr);
}

static enum operation opposite(enum operation op)
{
    switch (op) {
    case OP_EQUAL:
        return OP_UNEQUAL;
    case OP_UNEQUAL:
        return OP_EQUAL;
    case OP_LESS:
        return OP_GREATER_EQUAL;
    case OP_GREATER_EQUAL:
        return OP_LESS;
    case OP_GREATER:
        return OP_LESS_EQUAL;
    default:
        return OP_GREATER;
    }
}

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

void lower_branch(struct lowering *lowering, const struct expr *condition, bool truth,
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
        ir.op = opposite(ir.op);
    lower_emit(lowering, ir);
}
