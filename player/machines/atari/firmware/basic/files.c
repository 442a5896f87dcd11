/* The program as a whole: LIST and ENTER as text, SAVE and LOAD as its tables, and RUN. */
#include "player/machines/atari/firmware/basic/interpreter.h"

#define SHORT_GAPS 0x80 /* between a cassette's records */

static void open_closed_file(struct interpreter *in)
{
    const struct basic_operand *name = &in->arguments[0];

    xl_open_channel(in, CIO_OPEN, *name, in->file_mode,
                    name->address == BASIC_CASSETTE_NAME ? SHORT_GAPS : 0, in->after_closing);
}

/* The name is the first argument. */
static void open_file(struct interpreter *in, uint8_t mode, basic_step *then)
{
    in->file_mode = mode;
    in->after_closing = then;
    xl_select_channel(in, FILE_CHANNEL);
    xl_try_cio(in, CIO_CLOSE, open_closed_file);
}

void xl_close_file(struct interpreter *in)
{
    xl_select_channel(in, FILE_CHANNEL);
    xl_call_cio(in, CIO_CLOSE, xl_next_statement);
}

/* Text */

/* A line's text can be longer than any buffer, so it is made again for each part. */
static void list_more(struct interpreter *in)
{
    struct atari_names names = xl_names(in);
    struct bytes line = bytes_at(in, in->listed_line, byte_at(in, in->listed_line + 2));
    struct buf text = { 0 };

    if (line.len >= ATARI_LINE_HEADER)
        atari_list_line(line, &names, &text);
    buf_add_byte(&text, ATARI_EOL);

    size_t start = MIN(in->remaining, text.len - 1), count = MIN(text.len - start, sizeof in->text);
    in->remaining += count;
    xl_put_text(in, (struct bytes){ text.data + start, count },
                start + count < text.len ? list_more : in->after_output);
    buf_free(&text);
    atari_names_free(&names);
}

void xl_list_line(struct interpreter *in, uint16_t address, basic_step *then)
{
    charge(in, COST_LIST_LINE);
    spend_each(&in->meter, COST_LIST_BYTE, byte_at(in, address + 2));
    in->listed_line = address;
    in->remaining = word_at(in, address) > ATARI_LAST_LINE ? strlen("32768 ") : 0;
    in->after_output = then;
    in->next = list_more;
}

static void finish_listing(struct interpreter *in)
{
    if (byte_at(in, LISTDTD) != 0)
        xl_close_file(in);
    set_byte(in, BRKKEY, UINT8_MAX);
    set_byte(in, DSPFLG, 0);
    set_byte(in, LISTDTD, 0);
}

static basic_step list_next_line;

static void list_from(struct interpreter *in, uint16_t line)
{
    if (word_at(in, line) <= in->last_listed)
        xl_list_line(in, line, list_next_line);
    else
        finish_listing(in);
}

/* BREAK ends the listing, and not the program. */
static void list_next_line(struct interpreter *in)
{
    if (byte_at(in, BRKKEY) != 0)
        list_from(in, line_after(in, in->listed_line));
    else
        finish_listing(in);
}

static void list_range(struct interpreter *in)
{
    unsigned count = in->argument_count;

    in->last_listed = count != 0 ? in->arguments[count - 1].word : ATARI_LAST_LINE;
    list_from(in, xl_find_line(in, count != 0 ? in->arguments[0].word : 0));
}

static void list_to_file(struct interpreter *in)
{
    set_byte(in, LISTDTD, FILE_CHANNEL);
    xl_read_arguments(in, "ll", list_range);
}

/* Only its value tells a file's name from a line number, which is then read again. */
static void choose_listing(struct interpreter *in)
{
    if (in->argument_count != 0 && (in->arguments[0].type & ATARI_STRING)) {
        open_file(in, OPEN_WRITE, list_to_file);
    } else {
        in->at = in->token_offset + 1U;
        xl_read_arguments(in, "ll", list_range);
    }
}

/* DSPFLG makes the editor show control characters, and not obey them. */
void xl_list(struct interpreter *in)
{
    xl_go_and_return(in);
    set_byte(in, DSPFLG, 1);
    xl_put_text(in, (struct bytes){ &(uint8_t){ ATARI_EOL }, 1 }, choose_listing);
}

static void read_commands_from_file(struct interpreter *in)
{
    set_byte(in, ENTDTD, FILE_CHANNEL);
    in->next = xl_read_command;
}

void xl_enter(struct interpreter *in)
{
    open_file(in, OPEN_READ, read_commands_from_file);
}

/* Tables. The file starts with the pointers from LOMEM to STARP, less LOMEM. */

/* The length counts from where the names usually start, which revision B's files have moved. */
static void transfer_tables(struct interpreter *in, unsigned command, basic_step *then)
{
    xl_set_buffer(in, word_at(in, VNTP),
                  (unsigned)(word_at(in, STARP) - word_at(in, LOMEM) - SPARE_BYTES));
    xl_call_cio(in, command, then);
}

static void save_tables(struct interpreter *in)
{
    transfer_tables(in, CIO_PUT_BYTES, xl_close_file);
}

static void save_header(struct interpreter *in)
{
    for (unsigned i = 0; i < ATARI_SAVE_HEADER; i += 2)
        set_word(in, LBUFF + i, (unsigned)(word_at(in, LOMEM + i) - word_at(in, LOMEM)));
    xl_set_buffer(in, LBUFF, ATARI_SAVE_HEADER);
    xl_call_cio(in, CIO_PUT_BYTES, save_tables);
}

void xl_save(struct interpreter *in)
{
    open_file(in, OPEN_WRITE, save_header);
}

void xl_csave(struct interpreter *in)
{
    in->arguments[0] = xl_text(BASIC_CASSETTE_NAME, 2);
    xl_save(in);
}

static void start_program(struct interpreter *in)
{
    set_byte(in, ENTDTD, 0);
    xl_enter_line(in, word_at(in, STMTAB));
    if (current_line(in) > ATARI_LAST_LINE) {
        in->next = xl_ready;
        return;
    }
    xl_reset_run(in);
    xl_clr(in);
}

static void run_program(struct interpreter *in)
{
    xl_close_all(in, start_program);
}

static void finish_loading(struct interpreter *in)
{
    xl_clr(in);
    set_byte(in, LOADFLG, 0);
    in->next = in->after_output;
}

static void load_tables(struct interpreter *in)
{
    unsigned base = word_at(in, MEMLO);

    if (word_at(in, LBUFF) != 0) {
        set_byte(in, LOADFLG, 0);
        raise_error(in, ERROR_NOT_A_PROGRAM);
        return;
    }
    for (unsigned pointer = STARP; pointer >= LOMEM; pointer -= 2) {
        unsigned address = base + word_at(in, LBUFF + pointer - LOMEM);

        if (address >= word_at(in, HIMEM)) {
            raise_error(in, ERROR_TOO_BIG_TO_LOAD);
            return;
        }
        set_word(in, pointer, address);
    }
    transfer_tables(in, CIO_GET_BYTES, finish_loading);
}

/* From here until the tables are whole, a failure wipes the program. */
static void load_header(struct interpreter *in)
{
    set_byte(in, LOADFLG, 1);
    xl_set_buffer(in, LBUFF, ATARI_SAVE_HEADER);
    xl_call_cio(in, CIO_GET_BYTES, load_tables);
}

void xl_load(struct interpreter *in)
{
    in->after_output = xl_finish_run;
    open_file(in, OPEN_READ, load_header);
}

void xl_cload(struct interpreter *in)
{
    in->arguments[0] = xl_text(BASIC_CASSETTE_NAME, 2);
    xl_load(in);
}

void xl_run(struct interpreter *in)
{
    in->after_output = run_program;
    if (in->argument_count != 0)
        open_file(in, OPEN_READ, load_header);
    else
        run_program(in);
}
