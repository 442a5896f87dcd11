/* Direct mode: starting, READY, typed lines, and the ways in which a run comes back to them. */
#include <stdio.h>

#include "player/machines/atari/firmware/basic/interpreter.h"

#define USUAL_TAB_WIDTH 10
#define NO_TRAP 0xFF   /* TRAPLN's high byte after RUN */
#define USED_TRAP 0x80 /* and once it has been sprung */

static void store_typed_line(struct interpreter *in, const struct atari_line *line)
{
    struct bytes bytes = { line->bytes, line->verdict == ATARI_LINE_NUMBER_ALONE ? 0 : line->size };
    uint16_t address = xl_store_line(in, line->number, bytes);

    spend_each(&in->meter, COST_COMMAND_BYTE, (unsigned)bytes.len);
    if (has_failed(in))
        return;
    set_word(in, STMCUR, address);
    if (line->verdict == ATARI_LINE_REFUSED) {
        xl_list_line(in, address, xl_read_command);
    } else if (line->number > ATARI_LAST_LINE) {
        xl_enter_line(in, address);
        in->next = xl_next_statement;
    }
}

static void take_command(struct interpreter *in)
{
    struct bytes text = bytes_at(in, LBUFF, ROW_LIMIT);
    const uint8_t *end = memchr(text.data, ATARI_EOL, text.len);
    struct atari_names names = xl_names(in);
    size_t known = names.count;
    struct atari_line line;

    text.len = end != NULL ? (size_t)(end - text.data) : text.len;
    atari_tokenize(text, &names, &line);
    charge(in, COST_COMMAND);
    in->next = xl_read_command;
    switch (line.verdict) {
    case ATARI_LINE_BLANK:
        break;
    case ATARI_LINE_BAD_NUMBER:
        raise_error(in, ERROR_VALUE);
        break;
    case ATARI_LINE_TOO_MANY_NAMES:
        raise_error(in, ERROR_TOO_MANY_VARIABLES);
        break;
    case ATARI_LINE_TOO_LONG:
    case ATARI_LINE_TOO_DEEP:
        raise_error(in, ERROR_LINE_TOO_LONG);
        break;
    default:
        xl_add_names(in, &names, known);
        store_typed_line(in, &line);
        break;
    }
    atari_names_free(&names);
}

static void use_screen(struct interpreter *in)
{
    set_byte(in, ENTDTD, 0);
    set_byte(in, LISTDTD, 0);
}

/* BREAK only drops the line. */
static void check_command(struct interpreter *in)
{
    if (in->atari->cpu.y == CIO_BREAK || byte_at(in, BRKKEY) == 0) {
        set_byte(in, BRKKEY, UINT8_MAX);
        in->next = xl_read_command;
    } else {
        xl_check_status(in, take_command);
    }
}

/* Programs set LOADFLG on purpose, so that stopping them wipes them. */
void xl_read_command(struct interpreter *in)
{
    in->atari->cpu.s = UINT8_MAX;
    if (byte_at(in, LOADFLG) != 0) {
        xl_new(in);
        return;
    }
    set_byte(in, PROMPT, ']');
    xl_select_channel(in, byte_at(in, ENTDTD));
    xl_set_buffer(in, LBUFF, ROW_LIMIT);
    xl_try_cio(in, CIO_GET_LINE, check_command);
}

static void say(struct interpreter *in, const char *message)
{
    char text[40];

    snprintf(text, sizeof text, "%c%s%c", ATARI_EOL, message, ATARI_EOL);
    xl_put_text(in, string_bytes(text), xl_read_command);
}

void xl_ready(struct interpreter *in)
{
    say(in, "READY");
}

void xl_end_of_file(struct interpreter *in)
{
    use_screen(in);
    set_byte(in, DSPFLG, 0);
    xl_ready(in);
}

static void note_stop(struct interpreter *in)
{
    if (current_line(in) <= ATARI_LAST_LINE)
        set_word(in, STOPLN, current_line(in));
}

/* Says why the run has stopped, and in which line if that is one of the program's. */
static void report(struct interpreter *in, const char *reason)
{
    char text[32];

    snprintf(text, sizeof text, current_line(in) <= ATARI_LAST_LINE ? "%s AT LINE %u" : "%s",
             reason, current_line(in));
    say(in, text);
}

void xl_report_error(struct interpreter *in, unsigned error)
{
    uint16_t trap = word_at(in, TRAPLN);
    char reason[16];

    use_screen(in);
    set_byte(in, DSPFLG, 0);
    note_stop(in);
    if (trap <= ATARI_LAST_LINE) {
        charge(in, COST_TRAP);
        set_byte(in, ERRSAVE, error);
        set_byte(in, TRAPLN + 1, USED_TRAP);
        xl_go_to_line(in, trap);
    } else {
        snprintf(reason, sizeof reason, "ERROR-   %u", (uint8_t)error);
        report(in, reason);
    }
}

void xl_stop(struct interpreter *in)
{
    use_screen(in);
    note_stop(in);
    report(in, "STOPPED ");
}

void xl_finish_run(struct interpreter *in)
{
    use_screen(in);
    xl_close_all(in, xl_ready);
}

void xl_end(struct interpreter *in)
{
    note_stop(in);
    xl_finish_run(in);
}

void xl_reset_run(struct interpreter *in)
{
    set_byte(in, TRAPLN + 1, NO_TRAP);
    set_word(in, STOPLN, 0);
    set_word(in, DATALN, 0);
    set_byte(in, DATAD, 0);
    set_byte(in, RADFLG, 0);
    set_byte(in, BRKKEY, UINT8_MAX);
}

void xl_warm_start(struct interpreter *in)
{
    m6502_set_flags(&in->atari->cpu, 0);
    xl_reset_run(in);
    xl_finish_run(in);
}

void xl_new(struct interpreter *in)
{
    xl_empty_tables(in);
    set_byte(in, LOADFLG, 0);
    set_byte(in, PTABW, USUAL_TAB_WIDTH);
    xl_close_all(in, xl_warm_start);
}

/* The program outlives RESET, and a visit to a DOS that has left it alone. */
void xl_start(struct interpreter *in)
{
    if (byte_at(in, WARMST) == 0 || byte_at(in, LOADFLG) != 0)
        xl_new(in);
    else
        xl_warm_start(in);
}

static void leave_for_dos(struct interpreter *in)
{
    run_routine(in, BASIC_DOS, NULL);
}

void xl_dos(struct interpreter *in)
{
    xl_close_all(in, leave_for_dos);
}

static void leave_for_self_test(struct interpreter *in)
{
    run_routine(in, BASIC_BYE, NULL);
}

void xl_bye(struct interpreter *in)
{
    xl_close_all(in, leave_for_self_test);
}
