/* Calls of the OS's CIO, and the statements that are little more than one. */
#include "player/machines/atari/firmware/basic/interpreter.h"

#define IOCB_SIZE 16

/* The product wraps, so #16 is another name for the editor's channel. */
void xl_select_channel(struct interpreter *in, unsigned channel)
{
    in->iocb = (uint8_t)(channel * IOCB_SIZE);
    if (in->iocb > FILE_CHANNEL * IOCB_SIZE)
        raise_error(in, ERROR_CHANNEL);
}

void xl_set_buffer(struct interpreter *in, unsigned address, unsigned length)
{
    set_word(in, INBUFF, address);
    set_word(in, ICBAL + in->iocb, address);
    set_word(in, ICBLL + in->iocb, length);
}

void xl_try_cio(struct interpreter *in, unsigned command, basic_step *then)
{
    if (has_failed(in))
        return;
    set_byte(in, ICCOM + in->iocb, command);
    in->atari->cpu.x = in->iocb;
    run_routine(in, BASIC_CIO, then);
}

/* This is how ENTER ends. Revision C does the same for GET #7, unless there has been an INPUT. */
static void finish_file(struct interpreter *in)
{
    if (in->status == CIO_END_OF_FILE && byte_at(in, PROMPT) != '?')
        xl_end_of_file(in);
    else
        raise_error(in, in->status);
}

/* After BREAK the statement goes on, and the next one stops. */
void xl_check_status(struct interpreter *in, basic_step *then)
{
    in->status = in->atari->cpu.y;
    if (in->status == CIO_BREAK)
        set_byte(in, BRKKEY, 0);
    if (in->status <= CIO_BREAK)
        in->next = then;
    else if (in->iocb == FILE_CHANNEL * IOCB_SIZE)
        xl_try_cio(in, CIO_CLOSE, finish_file);
    else
        raise_error(in, in->status);
}

static void finish_call(struct interpreter *in)
{
    xl_check_status(in, in->after_call);
}

void xl_call_cio(struct interpreter *in, unsigned command, basic_step *then)
{
    in->after_call = then;
    xl_try_cio(in, command, finish_call);
}

void xl_put_byte(struct interpreter *in, unsigned byte, basic_step *then)
{
    in->after_call = then;
    in->atari->cpu.x = in->iocb;
    in->atari->cpu.y = (uint8_t)byte;
    run_routine(in, BASIC_PUT, finish_call);
}

static void finish_opening(struct interpreter *in)
{
    set_byte(in, in->name_end, in->under_name_end);
    set_word(in, INBUFF, LBUFF);
    finish_call(in);
}

/* The OS wants an end of line after the name, which borrows the next byte for the call. */
void xl_open_channel(struct interpreter *in, unsigned command, struct basic_operand name,
                     unsigned aux1, unsigned aux2, basic_step *then)
{
    if (!(name.type & DIMENSIONED))
        raise_error(in, ERROR_DIMENSION);
    if (has_failed(in))
        return;
    in->name_end = (uint16_t)(name.address + name.length);
    in->under_name_end = byte_at(in, in->name_end);
    set_byte(in, in->name_end, ATARI_EOL);
    xl_set_buffer(in, name.address, ROW_LIMIT);
    set_byte(in, ICAX1 + in->iocb, aux1);
    set_byte(in, ICAX2 + in->iocb, aux2);
    in->after_call = then;
    xl_try_cio(in, command, finish_opening);
}

static void close_next(struct interpreter *in)
{
    xl_select_channel(in, in->remaining--);
    xl_try_cio(in, CIO_CLOSE, in->remaining != 0 ? close_next : in->after_closing);
}

static void silence_and_close(struct interpreter *in)
{
    for (unsigned reg = POKEY_AUDCTL - 1; reg > 0; reg--)
        atari_poke(in->atari, (uint16_t)(POKEY_BASE + reg), 0);
    in->remaining = FILE_CHANNEL;
    close_next(in);
}

void xl_close_all(struct interpreter *in, basic_step *then)
{
    in->after_closing = then;
    run_routine(in, BASIC_RESUME, silence_and_close);
}

void xl_open(struct interpreter *in)
{
    const struct basic_operand *given = in->arguments;

    xl_open_channel(in, CIO_OPEN, given[3], given[1].word, given[2].word, xl_next_statement);
}

void xl_xio(struct interpreter *in)
{
    const struct basic_operand *given = in->arguments;

    xl_open_channel(in, given[0].word, given[4], given[2].word, given[3].word, xl_next_statement);
}

void xl_close(struct interpreter *in)
{
    xl_call_cio(in, CIO_CLOSE, xl_next_statement);
}

static void assign_word(struct interpreter *in, const struct basic_operand *to, uint16_t word)
{
    xl_assign_number(in, to, bcd_from_word(&in->meter, word));
}

static void take_status(struct interpreter *in)
{
    assign_word(in, &in->arguments[1], in->atari->cpu.y);
}

void xl_status(struct interpreter *in)
{
    xl_try_cio(in, CIO_STATUS, take_status);
}

static void take_place(struct interpreter *in)
{
    assign_word(in, &in->arguments[1], word_at(in, ICAX3 + in->iocb));
    assign_word(in, &in->arguments[2], byte_at(in, ICAX5 + in->iocb));
}

void xl_note(struct interpreter *in)
{
    xl_call_cio(in, CIO_NOTE, take_place);
}

void xl_point(struct interpreter *in)
{
    set_word(in, ICAX3 + in->iocb, in->arguments[1].word);
    set_byte(in, ICAX5 + in->iocb, in->arguments[2].word);
    xl_call_cio(in, CIO_POINT, xl_next_statement);
}

/* The variable is the last argument, of GET or of LOCATE. */
static void take_byte(struct interpreter *in)
{
    assign_word(in, &in->arguments[MAX(in->argument_count, 1) - 1],
                byte_at(in, word_at(in, INBUFF)));
}

void xl_get_byte(struct interpreter *in)
{
    xl_set_buffer(in, word_at(in, INBUFF), 1);
    xl_call_cio(in, CIO_GET_BYTES, take_byte);
}

void xl_get(struct interpreter *in)
{
    set_word(in, INBUFF, LBUFF);
    xl_get_byte(in);
}

void xl_put(struct interpreter *in)
{
    xl_put_byte(in, in->arguments[1].word, xl_next_statement);
}
