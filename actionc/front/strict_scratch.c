/*
 * The cartridge keeps partial results in seven words of page zero, and a call's result in one more.
 * This follows an expression as it does, to find where it runs out. The rules were measured.
 */
#include "actionc/front/strict.h"

#define FIRST_WORD 0xAE
#define LOWEST_WORD 0xA2

struct scratch {
    unsigned busy;  /* a bit for each byte from ARGUMENTS */
    unsigned floor; /* the lowest word that is not an argument's */
    bool in_arguments;
    bool result_waiting;

    const struct expr *fault; /* the first, so that one statement gets one error */
    enum refusal number;
    const char *what;
};

/* What a finished operand keeps busy until it is read. */
struct held {
    unsigned word; /* its bit, or 0 */
    bool points_to_word;
    bool is_result;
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

static struct held take(struct scratch *scratch, const struct expr *expr)
{
    for (unsigned address = FIRST_WORD; address >= scratch->floor; address -= 2) {
        unsigned word = 1U << (address - ARGUMENTS);
        if (!(scratch->busy & word)) {
            scratch->busy |= word;
            return (struct held){ .word = word };
        }
    }
    refuse(scratch, expr, REFUSE_EXPRESSION, "an expression as complex as this");
    return (struct held){ 0 };
}

/* A pointer through which a whole word was read is lost until the statement ends. */
static void release(struct scratch *scratch, struct held held, unsigned width_read)
{
    if (!held.points_to_word || width_read == 1)
        scratch->busy &= ~held.word;
    if (held.is_result)
        scratch->result_waiting = false;
}

static struct held follow(struct scratch *scratch, const struct expr *expr);

/* The word of a computed argument is lost too. */
static struct held follow_call(struct scratch *scratch, const struct expr *call)
{
    if (scratch->in_arguments)
        refuse(scratch, call, REFUSE_EXPRESSION, "a call inside an argument");
    else if (scratch->result_waiting)
        refuse(scratch, call, REFUSE_EXPRESSION, "a call while another call's result is waiting");
    unsigned busy = scratch->busy;
    unsigned end = ARGUMENTS;
    scratch->busy = 0;
    scratch->in_arguments = true;
    unsigned parameter = 0;
    for (const struct expr *argument = call->left; argument != NULL; argument = argument->next) {
        unsigned width = parameter_width(call->symbol->routine, parameter++);
        end += width;
        scratch->floor = MAX(end, LOWEST_WORD);
        struct held held = follow(scratch, argument);
        if (argument->kind != EXPR_BINARY)
            release(scratch, held, width);
    }
    scratch->busy = busy;
    scratch->floor = LOWEST_WORD;
    scratch->in_arguments = false;
    scratch->result_waiting = true;
    return (struct held){ .is_result = true };
}

static bool is_part(const struct expr *expr)
{
    return expr->kind == EXPR_ELEMENT || expr->kind == EXPR_FIELD ||
           (expr->kind == EXPR_VARIABLE && expr->symbol->kind == SYMBOL_RECORD);
}

static struct held follow_place(struct scratch *scratch, const struct expr *place)
{
    const struct symbol *base = place->symbol;
    struct held index = { 0 };
    if (place->left != NULL)
        index = follow(scratch, place->left);
    else if (base->in_page_zero && place->ref.offset == 0)
        return index;
    if (base->kind == SYMBOL_SMALL_ARRAY && !base->may_be_pointer) {
        if (place->left != NULL && is_part(place->left))
            refuse(scratch, place->left, REFUSE_SUBSCRIPT,
                   "an element or a field as the subscript of a small array");
        return index;
    }
    struct held pointer = take(scratch, place);
    pointer.points_to_word = place->type != TYPE_BYTE;
    release(scratch, index, 2);
    return pointer;
}

static struct held follow_binary(struct scratch *scratch, const struct expr *expr)
{
    bool shifts = expr->op == OP_SHIFT_LEFT || expr->op == OP_SHIFT_RIGHT;
    bool multiplies = expr->op >= OP_MULTIPLY && expr->op <= OP_REMAINDER;
    struct held left = follow(scratch, expr->left);
    struct held right = follow(scratch, expr->right);
    /* Here it lets go of the result as well, and may then overwrite it: its wrong code. */
    bool loses_result = multiplies && right.points_to_word;
    if (loses_result)
        release(scratch, right, 1);
    struct held result = take(scratch, expr);
    release(scratch, left, 2);
    release(scratch, right, shifts || multiplies ? 1 : 2);
    return result;
}

static struct held follow(struct scratch *scratch, const struct expr *expr)
{
    if (expr->kind == EXPR_CALL)
        return follow_call(scratch, expr);
    if (expr->kind == EXPR_ELEMENT || expr->kind == EXPR_FIELD)
        return follow_place(scratch, expr);
    if (expr->kind == EXPR_BINARY)
        return follow_binary(scratch, expr);
    if (expr_is_condition(expr)) {
        struct held left = follow(scratch, expr->left);
        release(scratch, follow(scratch, expr->right), 2);
        release(scratch, left, 2);
    }
    return (struct held){ 0 };
}

static void report_fault(struct strict *strict, const struct scratch *scratch)
{
    if (scratch->fault != NULL)
        report_extension(strict->report, scratch->number, scratch->fault->span, scratch->what);
}

void strict_check_expr(struct strict *strict, const struct expr *target, const struct expr *value)
{
    if (!strict->report->strict)
        return;
    struct scratch scratch = { .floor = LOWEST_WORD };
    if (target != NULL)
        follow(&scratch, target);
    follow(&scratch, value);
    report_fault(strict, &scratch);
}

/* The three values count as one statement. */
void strict_check_range(struct strict *strict, const struct statement *loop)
{
    if (!strict->report->strict)
        return;
    struct scratch scratch = { .floor = LOWEST_WORD };
    const struct expr *values[] = { loop->value, loop->limit, loop->step };
    for (size_t i = 0; i < COUNT_OF(values) && values[i] != NULL; i++)
        release(&scratch, follow(&scratch, values[i]), type_width(loop->target->type));
    report_fault(strict, &scratch);
}

/* Adding any step but 1 leaves a word busy. */
void strict_check_until(struct strict *strict, const struct statement *loop)
{
    if (!strict->report->strict)
        return;
    struct scratch scratch = { .floor = LOWEST_WORD };
    if (loop->step != NULL && !(expr_is_number(loop->step) && loop->step->ref.offset == 1))
        take(&scratch, loop->step);
    follow(&scratch, loop->until);
    report_fault(strict, &scratch);
}
