/*
 * The limits of the cartridge's tables and stacks, which only --strict enforces. All were measured
 * on the cartridge, as it is set up when switched on.
 */
#include <string.h>

#include "actionc/front/parser.h"

#define NAME_LIMIT 256
#define NAME_TABLE_BYTES 2047
#define GAP_BEFORE_LOCALS 32
#define NESTING_BYTES 512

static unsigned entry_bytes(const struct symbol *symbol)
{
    unsigned bytes = (unsigned)strlen(symbol->name) + 2;
    if (symbol->kind == SYMBOL_DEFINE)
        return bytes + symbol->size;
    if (symbol->kind == SYMBOL_ROUTINE)
        return bytes + 3 + symbol->routine->parameter_count;
    return bytes + 2;
}

void strict_count_name(struct strict_limits *strict, const struct symbol *symbol)
{
    if (!strict->report->strict || symbol->in_library || strict->names_full)
        return;
    bool local = symbol->owner != NULL;
    unsigned count = local ? ++strict->locals : ++strict->globals;
    *(local ? &strict->local_bytes : &strict->global_bytes) += entry_bytes(symbol);
    strict->names_full = true;
    if (count > NAME_LIMIT)
        reporter_extension(strict->report, local ? ERR_LOCALS : ERR_GLOBALS, symbol->span,
                           local ? "more than 256 local names" : "more than 256 global names");
    else if (strict->global_bytes + (local ? GAP_BEFORE_LOCALS + strict->local_bytes : 0) >
             NAME_TABLE_BYTES)
        reporter_extension(strict->report, ERR_NAME_SPACE, symbol->span,
                           "more names than its table of 2K holds");
    else
        strict->names_full = false;
}

static unsigned frame_bytes(enum token_kind word)
{
    static const uint8_t bytes[] = {
        [TOKEN_IF] = 7, [TOKEN_DO] = 8, [TOKEN_WHILE] = 8, [TOKEN_FOR] = 23
    };
    return word < COUNT_OF(bytes) ? bytes[word] : 0;
}

void strict_enter_statement(struct strict_limits *strict, const struct token *word)
{
    bool fitted = strict->nesting_bytes <= NESTING_BYTES;
    strict->nesting_bytes += frame_bytes(word->kind);
    if (fitted && strict->nesting_bytes > NESTING_BYTES)
        reporter_extension(strict->report, ERR_NESTING, word->span, "nesting as deep as this");
}

void strict_leave_statement(struct strict_limits *strict, enum token_kind word)
{
    strict->nesting_bytes -= frame_bytes(word);
}

#define FIRST_WORD 0xAE
#define LOWEST_WORD 0xA2

/*
 * The cartridge keeps partial results in seven words of page zero, and a call's result in one more.
 * To find where it runs out, the code below takes and releases those words as it would. In
 * `(a+b)*(c+d)` the sums take $AE and $AC, and the product takes $AA before they are released.
 */

struct scratch {
    unsigned busy;  /* a bit for each byte from ARGUMENTS */
    unsigned floor; /* the lowest word that is not an argument's */
    bool in_arguments;
    bool result_waiting;

    const struct expr *fault; /* the first, so that one statement gets one error */
    enum cartridge_error number;
    const char *what;
};

/* What a finished operand keeps busy until it is read. */
struct held_word {
    unsigned word; /* its bit, or 0 */
    bool points_to_word;
    bool is_result;
};

static void refuse(struct scratch *scratch, const struct expr *expr, enum cartridge_error number,
                   const char *what)
{
    if (scratch->fault == NULL) {
        scratch->fault = expr;
        scratch->number = number;
        scratch->what = what;
    }
}

static struct held_word take_word(struct scratch *scratch, const struct expr *expr)
{
    for (unsigned address = FIRST_WORD; address >= scratch->floor; address -= 2) {
        unsigned word = 1U << (address - ARGUMENTS);
        if (!(scratch->busy & word)) {
            scratch->busy |= word;
            return (struct held_word){ .word = word };
        }
    }
    refuse(scratch, expr, ERR_EXPRESSION, "an expression as complex as this");
    return (struct held_word){ 0 };
}

/* A pointer through which a whole word was read stays busy until the statement ends. */
static void release(struct scratch *scratch, struct held_word held, unsigned width_read)
{
    if (!held.points_to_word || width_read == 1)
        scratch->busy &= ~held.word;
    if (held.is_result)
        scratch->result_waiting = false;
}

static struct held_word simulate(struct scratch *scratch, const struct expr *expr);

/* The word in which an argument was computed stays busy too. */
static struct held_word simulate_call(struct scratch *scratch, const struct expr *call)
{
    if (scratch->in_arguments)
        refuse(scratch, call, ERR_EXPRESSION, "a call inside an argument");
    else if (scratch->result_waiting)
        refuse(scratch, call, ERR_EXPRESSION, "a call while another call's result is waiting");
    unsigned busy = scratch->busy;
    unsigned end = ARGUMENTS;
    scratch->busy = 0;
    scratch->in_arguments = true;
    unsigned parameter = 0;
    for (const struct expr *argument = call->left; argument != NULL; argument = argument->next) {
        unsigned width = parameter_width(call->symbol->routine, parameter++);
        end += width;
        scratch->floor = MAX(end, LOWEST_WORD);
        struct held_word held = simulate(scratch, argument);
        if (argument->kind != EXPR_BINARY)
            release(scratch, held, width);
    }
    scratch->busy = busy;
    scratch->floor = LOWEST_WORD;
    scratch->in_arguments = false;
    scratch->result_waiting = true;
    return (struct held_word){ .is_result = true };
}

static bool is_part(const struct expr *expr)
{
    return expr->kind == EXPR_ELEMENT || expr->kind == EXPR_FIELD ||
           (expr->kind == EXPR_VARIABLE && expr->symbol->kind == SYMBOL_RECORD);
}

static struct held_word simulate_place(struct scratch *scratch, const struct expr *place)
{
    const struct symbol *base = place->symbol;
    struct held_word index = { 0 };
    if (place->left != NULL)
        index = simulate(scratch, place->left);
    else if (base->in_page_zero && place->ref.offset == 0)
        return index;
    if (base->kind == SYMBOL_SMALL_ARRAY && !base->may_be_pointer) {
        if (place->left != NULL && is_part(place->left))
            refuse(scratch, place->left, ERR_SUBSCRIPT,
                   "an element or a field as the subscript of a small array");
        return index;
    }
    struct held_word pointer = take_word(scratch, place);
    pointer.points_to_word = place->type != TYPE_BYTE;
    release(scratch, index, 2);
    return pointer;
}

static struct held_word simulate_binary(struct scratch *scratch, const struct expr *expr)
{
    bool shifts = expr->op == OP_SHIFT_LEFT || expr->op == OP_SHIFT_RIGHT;
    bool multiplies = expr->op >= OP_MULTIPLY && expr->op <= OP_REMAINDER;
    struct held_word left = simulate(scratch, expr->left);
    struct held_word right = simulate(scratch, expr->right);
    /* Here the cartridge releases the operand too soon, which is one cause of its wrong code. */
    bool loses_result = multiplies && right.points_to_word;
    if (loses_result)
        release(scratch, right, 1);
    struct held_word result = take_word(scratch, expr);
    release(scratch, left, 2);
    release(scratch, right, shifts || multiplies ? 1 : 2);
    return result;
}

static struct held_word simulate(struct scratch *scratch, const struct expr *expr)
{
    if (expr->kind == EXPR_CALL)
        return simulate_call(scratch, expr);
    if (expr->kind == EXPR_ELEMENT || expr->kind == EXPR_FIELD)
        return simulate_place(scratch, expr);
    if (expr->kind == EXPR_BINARY)
        return simulate_binary(scratch, expr);
    if (expr_is_condition(expr)) {
        struct held_word left = simulate(scratch, expr->left);
        release(scratch, simulate(scratch, expr->right), 2);
        release(scratch, left, 2);
    }
    return (struct held_word){ 0 };
}

static void report_fault(struct strict_limits *strict, const struct scratch *scratch)
{
    if (scratch->fault != NULL)
        reporter_extension(strict->report, scratch->number, scratch->fault->span, scratch->what);
}

void strict_check_expr(struct strict_limits *strict, const struct expr *target,
                       const struct expr *value)
{
    if (!strict->report->strict)
        return;
    struct scratch scratch = { .floor = LOWEST_WORD };
    if (target != NULL)
        simulate(&scratch, target);
    simulate(&scratch, value);
    report_fault(strict, &scratch);
}

/* The three values count as one statement. */
void strict_check_range(struct strict_limits *strict, const struct statement *loop)
{
    if (!strict->report->strict)
        return;
    struct scratch scratch = { .floor = LOWEST_WORD };
    const struct expr *values[] = { loop->value, loop->limit, loop->step };
    for (size_t i = 0; i < COUNT_OF(values) && values[i] != NULL; i++)
        release(&scratch, simulate(&scratch, values[i]), type_width(loop->target->type));
    report_fault(strict, &scratch);
}

/* Adding any step but 1 leaves a word busy. */
void strict_check_until(struct strict_limits *strict, const struct statement *loop)
{
    if (!strict->report->strict)
        return;
    struct scratch scratch = { .floor = LOWEST_WORD };
    if (loop->step != NULL && !(expr_is_number(loop->step) && loop->step->ref.offset == 1))
        take_word(&scratch, loop->step);
    simulate(&scratch, loop->until);
    report_fault(strict, &scratch);
}
