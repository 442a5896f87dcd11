/*
 * Evaluates an expression with a stack of operands and one of operators. An operator waits on its
 * stack until one comes that binds no tighter. In A=B*C+1, the + finds * there and applies it, and
 * the end of the statement applies + and then =.
 *
 * All the state is in those stacks, so an operator can hand over to the CPU, and the evaluation
 * starts again afterwards at the same token.
 */
#include "player/machines/atari/firmware/basic/interpreter.h"

enum basic_binding {
    BINDS_NOTHING, /* what ends an expression, and open brackets */
    BINDS_ASSIGNMENT,
    BINDS_OR,
    BINDS_AND,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_POWER,
    BINDS_SIGN,
    BINDS_STRINGS,
    BINDS_FUNCTION,
};

static enum basic_binding binding_of(unsigned token)
{
    if (token >= ITEM_STR)
        return BINDS_FUNCTION;
    if (token >= ITEM_LESS_EQUAL && token <= ITEM_EQUAL)
        return BINDS_COMPARISON;
    if (token >= ITEM_STRING_LESS_EQUAL && token <= ITEM_STRING_EQUAL)
        return BINDS_STRINGS;

    static const uint8_t others[ITEM_STR] = {
        [ITEM_ASSIGN_NUMBER] = BINDS_ASSIGNMENT,
        [ITEM_ASSIGN_STRING] = BINDS_ASSIGNMENT,
        [ITEM_OR] = BINDS_OR,
        [ITEM_AND] = BINDS_AND,
        [ITEM_PLUS] = BINDS_SUM,
        [ITEM_MINUS] = BINDS_SUM,
        [ITEM_TIMES] = BINDS_PRODUCT,
        [ITEM_DIVIDE] = BINDS_PRODUCT,
        [ITEM_POWER] = BINDS_POWER,
        [ITEM_NOT] = BINDS_SIGN,
        [ITEM_UNARY_PLUS] = BINDS_SIGN,
        [ITEM_UNARY_MINUS] = BINDS_SIGN,
    };
    return others[token];
}

static bool is_open_bracket(unsigned token)
{
    return token == ITEM_OPEN || (token >= ITEM_OPEN_SUBSTRING && token <= ITEM_OPEN_DIM_STRING);
}

/* Whether it comes before its operand, so that nothing on the stack can be applied yet. */
static bool is_prefix(unsigned token)
{
    return is_open_bracket(token) || binding_of(token) == BINDS_SIGN || token >= ITEM_STR;
}

/* Only a damaged line can take too much from a stack, or put too much on it. */
struct basic_operand xl_pop(struct interpreter *in)
{
    if (in->operand_count == 0) {
        raise_error(in, ERROR_EXPRESSION);
        return (struct basic_operand){ 0 };
    }
    return in->operands[--in->operand_count];
}

void xl_push(struct interpreter *in, struct basic_operand operand)
{
    if (in->operand_count == EXPRESSION_DEPTH)
        raise_error(in, ERROR_EXPRESSION);
    else
        in->operands[in->operand_count++] = operand;
}

struct basic_operand xl_pop_string(struct interpreter *in)
{
    struct basic_operand string = xl_pop(in);

    if (!(string.type & DIMENSIONED))
        raise_error(in, ERROR_DIMENSION);
    return string;
}

void xl_push_number(struct interpreter *in, struct bcd number)
{
    xl_push(in, (struct basic_operand){ .number = number });
}

struct basic_operand xl_text(uint16_t address, unsigned length)
{
    return (struct basic_operand){ .type = ATARI_STRING | DIMENSIONED,
                                   .address = address,
                                   .length = (uint16_t)length };
}

static void push_truth(struct interpreter *in, bool is_true)
{
    xl_push_number(in, is_true ? BCD_ONE : BCD_ZERO);
}

/* Only the sign of `order` counts. */
static bool holds(unsigned comparison, int order)
{
    if (order == 0)
        return comparison == ITEM_EQUAL || comparison == ITEM_LESS_EQUAL ||
               comparison == ITEM_GREATER_EQUAL;
    if (order < 0)
        return comparison == ITEM_NOT_EQUAL || comparison == ITEM_LESS_EQUAL ||
               comparison == ITEM_LESS;
    return comparison == ITEM_NOT_EQUAL || comparison == ITEM_GREATER_EQUAL ||
           comparison == ITEM_GREATER;
}

static void compare_strings(struct interpreter *in, unsigned comparison)
{
    struct basic_operand b = xl_pop_string(in), a = xl_pop_string(in);
    unsigned shared = MIN(a.length, b.length), same = 0;

    while (same < shared && byte_at(in, a.address + same) == byte_at(in, b.address + same))
        same++;
    spend_each(&in->meter, COST_COMPARE_BYTE, same);

    int gap = same < shared ? byte_at(in, a.address + same) - byte_at(in, b.address + same)
                            : a.length - b.length;
    push_truth(in, holds(comparison, gap));
}

static void apply_to_numbers(struct interpreter *in, unsigned token)
{
    struct basic_meter *meter = &in->meter;
    struct bcd b = xl_pop(in).number, a = xl_pop(in).number;

    switch (token) {
    case ITEM_PLUS:
        xl_push_number(in, bcd_add(meter, a, b));
        break;
    case ITEM_MINUS:
        xl_push_number(in, bcd_subtract(meter, a, b));
        break;
    case ITEM_TIMES:
        xl_push_number(in, bcd_multiply(meter, a, b));
        break;
    case ITEM_DIVIDE:
        xl_push_number(in, bcd_divide(meter, a, b));
        break;
    case ITEM_POWER:
        xl_push_number(in, bcd_power(meter, a, b));
        break;
    case ITEM_AND: /* of the exponents' bits, so that 1 AND 0.5 is false, as on an Atari */
        push_truth(in, (a.bytes[0] & b.bytes[0]) != 0);
        break;
    case ITEM_OR:
        push_truth(in, !bcd_is_zero(a) || !bcd_is_zero(b));
        break;
    default:
        push_truth(in, holds(token, bcd_compare(meter, a, b)));
        break;
    }
}

/* An assignment leaves its variable on the stack, which is how FOR learns of it. */
static void assign(struct interpreter *in, unsigned token)
{
    struct basic_operand value = token == ITEM_ASSIGN_STRING ? xl_pop_string(in) : xl_pop(in);

    if (in->target_bracket != 0) {
        in->enclosed = in->target_subscripts;
        xl_subscript(in, in->target_bracket, true);
    }

    struct basic_operand target = xl_pop(in);
    xl_push(in, target);
    if (token == ITEM_ASSIGN_STRING)
        xl_assign_string(in, target, value, xl_evaluate);
    else
        xl_assign_number(in, &target, value.number);
}

static void apply(struct interpreter *in, unsigned token)
{
    enum basic_binding binding = binding_of(token);

    charge(in, atari_item_cycles[token]);
    if (binding == BINDS_FUNCTION)
        xl_call_function(in, token);
    else if (binding == BINDS_ASSIGNMENT)
        assign(in, token);
    else if (binding == BINDS_STRINGS)
        compare_strings(in, token - ITEM_STRING_LESS_EQUAL + ITEM_LESS_EQUAL);
    else if (token == ITEM_NOT)
        push_truth(in, bcd_is_zero(xl_pop(in).number));
    else if (token == ITEM_UNARY_MINUS)
        xl_push_number(in, bcd_negate(xl_pop(in).number));
    else if (token != ITEM_UNARY_PLUS)
        apply_to_numbers(in, token);
}

static void close_bracket(struct interpreter *in)
{
    if (in->operator_count == 0) {
        raise_error(in, ERROR_EXPRESSION);
        return;
    }

    struct basic_operator bracket = in->operators[--in->operator_count];
    charge(in, atari_item_cycles[bracket.token]);
    in->enclosed = in->operand_count - MIN(bracket.operands_below, in->operand_count);
    if (bracket.token == ITEM_OPEN || bracket.token == ITEM_OPEN_FUNCTION)
        return;

    /* What is assigned to is found only once its value is known. */
    if (peek_token(in) == ITEM_ASSIGN_NUMBER || peek_token(in) == ITEM_ASSIGN_STRING) {
        in->target_bracket = bracket.token;
        in->target_subscripts = (uint8_t)in->enclosed;
    } else {
        xl_subscript(in, bracket.token, false);
    }
}

static void push_operand(struct interpreter *in, unsigned token)
{
    uint16_t data = (uint16_t)(word_at(in, STMCUR) + ++in->at);

    if (token >= ITEM_VARIABLE) {
        charge(in, COST_VARIABLE);
        xl_push(in, xl_variable(in, token));
    } else if (token == ITEM_NUMBER) {
        charge(in, COST_NUMBER);
        xl_push_number(in, xl_load_number(in, data));
        in->at += ATARI_NUMBER_SIZE;
    } else {
        charge(in, COST_STRING);
        xl_push(in, xl_text((uint16_t)(data + 1), byte_at(in, data)));
        in->at += 1U + byte_at(in, data);
    }
}

/* Returns false if it has ended the expression. */
static bool take_operator(struct interpreter *in, unsigned token)
{
    in->at++;
    if (token < ITEM_LESS_EQUAL) {
        in->separator = (uint8_t)token;
        return false;
    }
    if (token == ITEM_CLOSE)
        close_bracket(in);
    else if (token == ITEM_INNER_COMMA)
        charge(in, atari_item_cycles[token]);
    else if (in->operator_count == EXPRESSION_DEPTH)
        raise_error(in, ERROR_EXPRESSION);
    else
        in->operators[in->operator_count++] =
            (struct basic_operator){ (uint8_t)token, (uint8_t)in->operand_count };
    return true;
}

static bool must_apply_before(const struct interpreter *in, unsigned token)
{
    if (in->operator_count == 0 || is_prefix(token))
        return false;

    unsigned waiting = in->operators[in->operator_count - 1].token;
    return !is_open_bracket(waiting) && binding_of(waiting) >= binding_of(token);
}

void xl_evaluate(struct interpreter *in)
{
    while (!has_failed(in) && in->routine == 0) {
        unsigned token = peek_token(in);

        if (in->at > ATARI_LINE_LIMIT) {
            raise_error(in, ERROR_EXPRESSION);
        } else if (token >= ITEM_VARIABLE || token == ITEM_NUMBER || token == ITEM_STRING) {
            push_operand(in, token);
        } else if (token >= ITEM_COUNT) {
            run_routine(in, BASIC_FOREIGN_TOKEN, NULL);
        } else if (must_apply_before(in, token)) {
            apply(in, in->operators[--in->operator_count].token);
        } else if (!take_operator(in, token)) {
            xl_take_argument(in, xl_pop(in));
            return;
        }
    }
}
