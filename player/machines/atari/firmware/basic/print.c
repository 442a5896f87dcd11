/* PRINT and LPRINT, and the putting of any text, a byte at a time. */
#include "player/machines/atari/firmware/basic/interpreter.h"

static void put_character(struct interpreter *in, unsigned byte, basic_step *then)
{
    charge(in, COST_PUT_CHARACTER);
    in->column++;
    xl_select_channel(in, byte_at(in, LISTDTD));
    xl_put_byte(in, byte, then);
}

static void put_more(struct interpreter *in)
{
    unsigned at = in->text_at++;

    if (at == in->text_length)
        in->next = in->after_text;
    else
        put_character(in, in->text_is_copied ? in->text[at] : byte_at(in, in->text_address + at),
                      put_more);
}

static void put_string(struct interpreter *in, struct basic_operand string, basic_step *then)
{
    in->text_is_copied = false;
    in->text_address = string.address;
    in->text_length = string.length;
    in->text_at = 0;
    in->after_text = then;
    in->next = put_more;
}

void xl_put_text(struct interpreter *in, struct bytes text, basic_step *then)
{
    put_string(in, xl_text(0, (unsigned)text.len), then);
    memcpy(in->text, text.data, text.len);
    in->text_is_copied = true;
}

static void print_item(struct interpreter *in);

static void pad(struct interpreter *in)
{
    if (in->column < in->tab_stop)
        put_character(in, ' ', pad);
    else
        in->next = print_item;
}

/* A comma leaves two blanks at least, unless the stop wraps past 255. PTABW at 0 never gets on. */
static void find_tab_stop(struct interpreter *in)
{
    if ((uint8_t)(in->column + 1) < in->tab_stop) {
        in->next = pad;
        return;
    }
    charge(in, COST_TAB_STOP);
    in->tab_stop += byte_at(in, PTABW);
    in->next = in->tab_stop < byte_at(in, PTABW) ? pad : find_tab_stop;
}

/* Of ten digits, the last is not shown. */
static void print_value(struct interpreter *in)
{
    struct basic_operand value = in->arguments[0];

    in->at--; /* the separator is the next item */
    if (!(value.type & ATARI_STRING)) {
        if (value.number.bytes[1] >= 0x10)
            value.number.bytes[BCD_PAIRS] &= 0xF0;
        charge(in, COST_PRINT_NUMBER);
        value = xl_spell_number(in, value.number);
    } else if (value.type & DIMENSIONED) {
        charge(in, COST_PRINT_STRING);
    } else {
        raise_error(in, ERROR_DIMENSION);
    }
    put_string(in, value, print_item);
}

static void take_channel(struct interpreter *in)
{
    charge(in, COST_PRINT_CHANNEL);
    in->at--;
    set_byte(in, LISTDTD, in->arguments[0].word);
    in->next = print_item;
}

static void finish_printing(struct interpreter *in)
{
    set_byte(in, LISTDTD, 0);
    in->next = in->after_output;
}

static void print_item(struct interpreter *in)
{
    unsigned token = peek_token(in);
    bool held_line = in->holds_line;

    in->holds_line = token == ITEM_COMMA || token == ITEM_SEMICOLON;
    if (is_at_end(in) && held_line) {
        finish_printing(in);
    } else if (is_at_end(in)) {
        put_character(in, ATARI_EOL, finish_printing);
    } else if (in->holds_line) {
        charge(in, COST_PRINT_SEPARATOR);
        in->at++;
        in->next = token == ITEM_COMMA ? find_tab_stop : print_item;
    } else if (token == ITEM_HASH) {
        xl_read_arguments(in, "w", take_channel);
    } else {
        xl_read_arguments(in, "x", print_value);
    }
}

/* The commas count from where this statement starts, wherever the cursor is. */
static void start_printing(struct interpreter *in, basic_step *then)
{
    in->column = 0;
    in->tab_stop = byte_at(in, PTABW);
    in->holds_line = false;
    in->after_output = then;
    in->next = print_item;
}

void xl_print(struct interpreter *in)
{
    start_printing(in, xl_next_statement);
}

static void print_on_paper(struct interpreter *in)
{
    set_byte(in, LISTDTD, FILE_CHANNEL);
    start_printing(in, xl_close_file);
}

void xl_lprint(struct interpreter *in)
{
    xl_select_channel(in, FILE_CHANNEL);
    xl_open_channel(in, CIO_OPEN, xl_text(BASIC_PRINTER_NAME, 2), OPEN_WRITE, 0, print_on_paper);
}
