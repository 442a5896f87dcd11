/*
 * Jumps, loops and subroutines. GOSUB and FOR each push a frame of four bytes: 0 or the variable's
 * token, the line's number, and the offset of the statement's token. FOR has its limit and its step
 * under that. The way back is therefore a search for the line, which slows down as a program grows.
 */
#include "player/machines/atari/firmware/basic/interpreter.h"

#define FRAME_SIZE 4
#define LOOP_SIZE (2 * ATARI_NUMBER_SIZE)

struct stack_frame {
    uint16_t start; /* of all its bytes */
    uint8_t variable;
    uint16_t line;
    uint8_t offset;
};

/* False if the stack has nothing under `top`. */
static bool frame_under(struct interpreter *in, uint16_t top, struct stack_frame *frame)
{
    int at = top - FRAME_SIZE;

    if (at < word_at(in, RUNSTK))
        return false;
    *frame = (struct stack_frame){ (uint16_t)at, byte_at(in, at), word_at(in, at + 1),
                                   byte_at(in, at + 3) };
    if (frame->variable != 0)
        frame->start = (uint16_t)MAX(at - LOOP_SIZE, 0);
    charge(in, frame->variable != 0 ? COST_POP_LOOP : COST_POP_CALL);
    return true;
}

static void cut_stack(struct interpreter *in, uint16_t top)
{
    set_word(in, MEMTOP, top);
    set_word(in, APPMHI, top);
}

static bool pop_frame(struct interpreter *in, struct stack_frame *frame)
{
    if (!frame_under(in, word_at(in, MEMTOP), frame))
        return false;
    cut_stack(in, frame->start);
    return true;
}

static void push_frame(struct interpreter *in, unsigned variable)
{
    uint16_t at = word_at(in, MEMTOP);

    xl_make_room(in, MEMTOP, at, FRAME_SIZE);
    if (has_failed(in))
        return;
    set_byte(in, at, variable);
    set_word(in, at + 1, current_line(in));
    set_byte(in, at + 3, in->token_offset);
}

/* The line may have been changed since, so it must still have a statement of that kind there. */
static void go_back(struct interpreter *in, struct stack_frame frame)
{
    uint16_t line = xl_find_line(in, frame.line);
    unsigned token = byte_at(in, line + frame.offset);

    if (word_at(in, line) != frame.line ||
        (frame.variable != 0 ? token != STMT_FOR : token != STMT_GOSUB && token != STMT_ON))
        raise_error(in, ERROR_CALLER_DELETED);
    if (has_failed(in))
        return;
    xl_enter_line(in, line);
    set_byte(in, NXTSTD, byte_at(in, line + frame.offset - 1U));
}

void xl_go_to_line(struct interpreter *in, unsigned number)
{
    uint16_t line = xl_find_line(in, number);

    if (word_at(in, line) == number)
        xl_enter_line(in, line);
    else
        raise_error(in, ERROR_NO_LINE);
}

void xl_goto(struct interpreter *in)
{
    xl_go_to_line(in, in->arguments[0].word);
}

void xl_gosub(struct interpreter *in)
{
    push_frame(in, 0);
    xl_read_arguments(in, "l", xl_goto);
}

void xl_return(struct interpreter *in)
{
    for (struct stack_frame frame; pop_frame(in, &frame);) {
        if (frame.variable == 0) {
            go_back(in, frame);
            return;
        }
    }
    raise_error(in, ERROR_NO_GOSUB);
}

void xl_pop_frame(struct interpreter *in)
{
    pop_frame(in, &(struct stack_frame){ 0 });
}

void xl_go_and_return(struct interpreter *in)
{
    push_frame(in, 0);
    if (!has_failed(in))
        xl_pop_frame(in);
    xl_find_line(in, current_line(in));
}

static void pass_target(struct interpreter *in)
{
    charge(in, COST_ON_TARGET);
    if (--in->remaining == 0)
        xl_goto(in);
    else if (!is_at_end(in))
        xl_read_arguments(in, "l", pass_target);
    else if (in->is_call)
        xl_pop_frame(in);
}

void xl_on(struct interpreter *in)
{
    in->remaining = in->arguments[0].word;
    if (in->remaining == 0)
        return;
    in->is_call = in->separator == ITEM_GOSUB;
    charge(in, in->is_call ? COST_ON_GOSUB : COST_ON_GOTO);
    if (in->is_call)
        push_frame(in, 0);
    xl_read_arguments(in, "l", pass_target);
}

/* It looks only at the first digits. THEN ends the statement, unless a line number follows it. */
void xl_if(struct interpreter *in)
{
    if (in->arguments[0].number.bytes[1] == 0) {
        set_byte(in, NXTSTD, byte_at(in, LLNGTH));
    } else if (!is_at_end(in)) {
        charge(in, COST_THEN_LINE);
        xl_read_arguments(in, "l", xl_goto);
    }
}

static uint8_t loop_variable(const struct interpreter *in)
{
    return byte_at(in, word_at(in, STMCUR) + in->token_offset + 1U);
}

static void start_loop(struct interpreter *in)
{
    xl_store_number(in, word_at(in, MEMTOP) - ATARI_NUMBER_SIZE,
                    in->argument_count != 0 ? in->arguments[0].number : BCD_ONE);
    push_frame(in, loop_variable(in));
}

static void take_limit(struct interpreter *in)
{
    xl_store_number(in, word_at(in, MEMTOP) - LOOP_SIZE, in->arguments[0].number);
    xl_read_arguments(in, "x", start_loop);
}

/* An earlier loop on this variable ends, with all inside it, unless a GOSUB lies between. */
void xl_for(struct interpreter *in)
{
    struct stack_frame frame = { .start = word_at(in, MEMTOP) };

    while (frame_under(in, frame.start, &frame) && frame.variable != 0) {
        if (frame.variable == loop_variable(in)) {
            cut_stack(in, frame.start);
            break;
        }
    }
    xl_make_room(in, MEMTOP, word_at(in, MEMTOP), LOOP_SIZE);
    xl_read_arguments(in, "x", take_limit);
}

void xl_next(struct interpreter *in)
{
    uint8_t token = peek_token(in);
    struct stack_frame frame;

    do {
        if (!pop_frame(in, &frame) || frame.variable == 0) {
            raise_error(in, ERROR_NO_FOR);
            return;
        }
    } while (frame.variable != token);

    struct basic_operand variable = xl_variable(in, token);
    struct bcd limit = xl_load_number(in, frame.start);
    struct bcd step = xl_load_number(in, frame.start + ATARI_NUMBER_SIZE);
    struct bcd value = bcd_add(&in->meter, variable.number, step);

    xl_assign_number(in, &variable, value);
    if (bcd_compare(&in->meter, value, limit) == (bcd_is_negative(step) ? -1 : 1) || has_failed(in))
        return;
    charge(in, COST_LOOP_AGAIN);
    cut_stack(in, (uint16_t)(frame.start + LOOP_SIZE + FRAME_SIZE));
    go_back(in, frame);
}

void xl_trap(struct interpreter *in)
{
    set_word(in, TRAPLN, in->arguments[0].word);
}

/* It goes on with the line after the one that stopped. In a program it does nothing. */
void xl_cont(struct interpreter *in)
{
    if (current_line(in) <= ATARI_LAST_LINE)
        return;

    uint16_t line = xl_find_line(in, word_at(in, STOPLN));
    if (word_at(in, line) <= ATARI_LAST_LINE)
        line = line_after(in, line);
    xl_enter_line(in, line);
    if (current_line(in) > ATARI_LAST_LINE)
        in->next = xl_end;
}
