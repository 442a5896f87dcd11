/* INPUT and READ, which take items from a typed row or from DATA. */
#include "player/machines/atari/firmware/basic/interpreter.h"

/* Up to the end of the row, or to a comma if that counts. */
static unsigned item_length(const struct interpreter *in, bool ends_at_comma)
{
    unsigned length = 0;

    for (uint8_t c; length < ROW_LIMIT && (c = byte_at(in, in->item + length)) != ATARI_EOL &&
                    (c != ',' || !ends_at_comma);)
        length++;
    return length;
}

static basic_step read_variable, get_row, find_data;

static void leave_data_line(struct interpreter *in)
{
    set_byte(in, DATAD, 0);
    in->data_line = line_after(in, in->data_line);
    in->next = find_data;
    if (word_at(in, DATALN) > ATARI_LAST_LINE)
        raise_error(in, ERROR_OUT_OF_DATA);
}

static void finish_item(struct interpreter *in)
{
    set_word(in, INBUFF, LBUFF);
    if (in->reads_data)
        set_byte(in, DATAD, byte_at(in, DATAD) + 1U);
    if (is_at_end(in))
        set_byte(in, ENTDTD, 0);
    else if (byte_at(in, in->item++) == ',')
        read_variable(in);
    else
        in->next = in->reads_data ? leave_data_line : get_row;
}

/* A string takes the whole rest of a typed row, commas and all. */
static void take_item(struct interpreter *in)
{
    const struct basic_operand *variable = &in->arguments[0];
    bool is_string = variable->type & ATARI_STRING;
    unsigned length = item_length(in, in->reads_data || !is_string);
    uint16_t start = in->item;
    struct bcd number = BCD_ZERO;

    in->item += length;
    if (is_string) {
        charge(in, COST_READ_STRING);
        spend_each(&in->meter, COST_READ_CHARACTER, length);
        xl_assign_string(in, *variable, xl_text(start, length), finish_item);
        return;
    }
    charge(in, COST_READ_NUMBER);
    if (length == 0 || xl_parse_number(in, bytes_at(in, start, length), &number) != length)
        raise_error(in, ERROR_INPUT);
    xl_assign_number(in, variable, number);
    in->next = finish_item;
}

static void read_variable(struct interpreter *in)
{
    xl_read_arguments(in, "v", take_item);
}

static void take_row(struct interpreter *in)
{
    in->item = LBUFF;
    if (byte_at(in, BRKKEY) != 0)
        read_variable(in);
}

static void get_typed_row(struct interpreter *in)
{
    xl_select_channel(in, byte_at(in, ENTDTD));
    xl_set_buffer(in, LBUFF, ROW_LIMIT);
    xl_call_cio(in, CIO_GET_LINE, take_row);
}

static void get_row(struct interpreter *in)
{
    charge(in, COST_INPUT_ROW);
    if (byte_at(in, ENTDTD) == 0)
        xl_put_text(in, string_bytes("?"), get_typed_row);
    else
        get_typed_row(in);
}

static void take_channel(struct interpreter *in)
{
    set_byte(in, ENTDTD, in->arguments[0].word);
    get_row(in);
}

void xl_input(struct interpreter *in)
{
    in->reads_data = false;
    set_byte(in, PROMPT, '?');
    if (peek_token(in) == ITEM_HASH)
        xl_read_arguments(in, "w", take_channel);
    else
        get_row(in);
}

/* The address of the text of a line's DATA, or 0. */
static uint16_t data_in(struct interpreter *in, uint16_t line)
{
    unsigned size = byte_at(in, line + 2);

    for (unsigned at = ATARI_LINE_HEADER; at < size; at = MAX(byte_at(in, line + at), at + 1)) {
        charge(in, COST_DATA_STATEMENT);
        if (byte_at(in, line + at + 1) == STMT_DATA)
            return (uint16_t)(line + at + 2);
    }
    return 0;
}

/* Passes the items that have been read. False if there is no other. */
static bool skip_items(struct interpreter *in)
{
    for (unsigned i = 0; i < byte_at(in, DATAD); i++) {
        unsigned length = item_length(in, true);

        charge(in, COST_DATA_ITEM);
        spend_each(&in->meter, COST_DATA_CHARACTER, length);
        in->item += length;
        if (byte_at(in, in->item++) != ',')
            return false;
    }
    return true;
}

static void find_data(struct interpreter *in)
{
    charge(in, COST_DATA_LINE);
    set_word(in, DATALN, word_at(in, in->data_line));
    in->item = data_in(in, in->data_line);
    in->next = in->item != 0 && skip_items(in) ? read_variable : leave_data_line;
}

/* Only the line's number and a count are kept, so each READ searches there and back. */
void xl_read(struct interpreter *in)
{
    xl_go_and_return(in);
    in->data_line = xl_find_line(in, word_at(in, DATALN));
    in->reads_data = true;
    in->next = find_data;
}

static void take_data_line(struct interpreter *in)
{
    set_word(in, DATALN, in->argument_count != 0 ? in->arguments[0].word : 0);
}

void xl_restore(struct interpreter *in)
{
    set_byte(in, DATAD, 0);
    xl_read_arguments(in, "l", take_data_line);
}
