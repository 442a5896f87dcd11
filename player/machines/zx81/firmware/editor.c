/*
 * The line editor, for commands, program lines and answers to INPUT. Its screen has the program
 * above and the edit line below. The edit line lies at E_LINE, with the cursor as a code within it.
 *
 * Printing raises a report when the screen or the memory is full. So each step that draws first
 * puts the step that deals with that at ERR_SP.
 */
#include "player/machines/zx81/firmware/basic.h"

/* As for zx81_need_room(). */
#define DEPTH_OF_KEY 0
#define DEPTH_OF_NEW_LINE 4
#define DEPTH_OF_ANSWER 8

#define LOWER_ROWS 2
#define FLAG_L_CURSOR 0x04 /* in FLAGS */

/* In MODE. */
#define MODE_FUNCTION 1
#define MODE_GRAPHICS 4

static bool is_answering(const struct zx81 *m)
{
    return has_bit(m, ZX81_FLAGX, ZX80_FLAGX_INPUT);
}

static enum zx81_cursor cursor_letter(const struct zx81 *m)
{
    if (zx81_byte(m, ZX81_MODE) != 0)
        return zx81_byte(m, ZX81_MODE) == MODE_GRAPHICS ? CURSOR_G : CURSOR_F;
    return has_bit(m, ZX81_FLAGS, FLAG_L_CURSOR) ? CURSOR_L : CURSOR_K;
}

/* Drawing */

/* CH_ADD walks the text, since it follows if printing moves that. Returns the address after it. */
static unsigned list_text(struct zx81 *m, unsigned address)
{
    set_bit(m, ZX81_FLAGS, ZX81_FLAG_AFTER_KEYWORD, true);
    zx81_set_word(m, ZX81_CH_ADD, address);
    for (;;) {
        unsigned at = zx81_word(m, ZX81_CH_ADD);
        unsigned code = zx81_peek(m, at);
        if (at == zx81_word(m, ZX81_X_PTR))
            zx81_put(m, ZX81_INVERSE + ZX81_LETTER('S'));
        zx81_set_word(m, ZX81_CH_ADD,
                      zx81_word(m, ZX81_CH_ADD) + (code == ZX81_NUMBER ? ZX81_HIDDEN_SIZE : 1U));
        spend(m, COST_LIST_CODE, 1);
        if (code == ZX81_NEWLINE) {
            zx81_put(m, code);
            return zx81_word(m, ZX81_CH_ADD);
        }
        if (code == ZX81_CURSOR) {
            bool is_after_keyword = has_bit(m, ZX81_FLAGS, ZX81_FLAG_AFTER_KEYWORD);
            zx81_put(m, cursor_letter(m));
            set_bit(m, ZX81_FLAGS, ZX81_FLAG_AFTER_KEYWORD, is_after_keyword);
        } else if (code != ZX81_NUMBER) {
            zx81_print_code(m, code);
        }
    }
}

unsigned zx81_list_line(struct zx81 *m, unsigned address)
{
    unsigned number = zx81_line_number(m, address);
    spend(m, COST_LIST_LINE, 1);
    zx81_print_line_number(m, number, 4);
    zx81_put(m, number == zx81_word(m, ZX81_E_PPC) ? ZX81_INVERSE + ZX81_GREATER : ZX81_SPACE);
    return list_text(m, address + ZX81_LINE_HEAD_SIZE);
}

/* The number of the line at the address, or else of the one before it; 0 if there is neither. */
static unsigned number_near(const struct zx81 *m, unsigned address, unsigned previous)
{
    unsigned number = zx81_line_number(m, address);
    if (!zx80_is_line_number(number))
        number = zx81_line_number(m, previous);
    return zx80_is_line_number(number) ? number : 0;
}

/* The number of the line after this one, or of the last. */
static unsigned number_after(struct zx81 *m, unsigned number)
{
    struct zx81_found_line found = zx81_seek_line(m, number + 1);
    return number_near(m, found.address, found.previous);
}

/* HL is the line that is being drawn. */
static void draw_listing(struct zx81 *m)
{
    struct z80 *cpu = cpu_of(m);
    zx80_watch_edit(&m->base);
    push_word(m, STEP_LISTED);
    zx81_set_word(m, ZX81_S_TOP, MIN(zx81_word(m, ZX81_S_TOP), zx81_word(m, ZX81_E_PPC)));
    struct zx81_found_line top = zx81_seek_line(m, zx81_word(m, ZX81_S_TOP));
    cpu->hl =
        zx81_line_number(m, top.address) == zx81_word(m, ZX81_S_TOP) ? top.address : top.previous;
    zx81_clear_screen(m);
    while (zx80_is_line_number(zx81_line_number(m, cpu->hl)))
        cpu->hl = (uint16_t)zx81_list_line(m, cpu->hl);
    cpu->pc = pop_word(m);
}

/* If it fell short of the marked line, it scrolls by a line, or from afar to just before that. */
static void end_listing(struct zx81 *m)
{
    unsigned marked = zx81_word(m, ZX81_E_PPC);
    unsigned top = zx81_word(m, ZX81_S_TOP);
    unsigned reached = cpu_of(m)->hl;
    go_to_step(m, STEP_EDIT_LINE);
    if (zx81_line_number(m, reached) > marked || !zx80_is_line_number(zx81_line_number(m, reached)))
        return;
    unsigned previous = zx81_seek_line(m, marked).previous;
    unsigned next =
        zx81_word(m, ZX81_CH_ADD) > previous ? number_after(m, top) : zx81_line_number(m, previous);
    if (next > top && next <= marked) {
        zx81_set_word(m, ZX81_S_TOP, next);
        go_to_step(m, STEP_LISTING);
    }
}

static struct bytes edit_line(const struct zx81 *m)
{
    return zx81_ram(m, zx81_word(m, ZX81_E_LINE), zx81_word(m, ZX81_STKBOT) - 1U);
}

static unsigned cursor_address(const struct zx81 *m)
{
    struct bytes line = edit_line(m);
    const uint8_t *cursor = memchr(line.data, ZX81_CURSOR, line.len);
    return zx81_word(m, ZX81_E_LINE) + (unsigned)(cursor != NULL ? cursor - line.data : 0);
}

/* A keyword is due at the start and after THEN. Digits and spaces change nothing. */
static void choose_cursor(struct zx81 *m)
{
    struct bytes line = edit_line(m);
    bool is_keyword_due = !is_answering(m);
    for (size_t i = 0; i < line.len && line.data[i] != ZX81_CURSOR; i++) {
        if (!zx80_is_digit(line.data[i]) && line.data[i] != ZX81_SPACE)
            is_keyword_due = line.data[i] == ZX81_THEN;
    }
    set_bit(m, ZX81_FLAGS, FLAG_L_CURSOR, !is_keyword_due);
}

/* Lets printing go on to the bottom of the screen. BC keeps DF_SZ meanwhile. */
static void open_lower_screen(struct zx81 *m, enum zx81_step then)
{
    unsigned rows = cpu_of(m)->bc = zx81_byte(m, ZX81_DF_SZ);
    push_word(m, then);
    zx81_clear_rows(m, rows);
    zx81_set_byte(m, ZX81_DF_SZ, 0);
    zx81_locate(m, (uint8_t)(rows - 1), FIRST_COLUMN);
}

static void draw_edit_line(struct zx81 *m)
{
    zx80_watch_edit(&m->base);
    zx81_set_byte(m, ZX81_ERR_NR, ZX81_NO_ERROR);
    spend(m, COST_EDIT_LINE, 1);
    spend(m, COST_EDIT_CODE, (unsigned)edit_line(m).len);
    choose_cursor(m);
    open_lower_screen(m, STEP_EDIT_LINE_DRAWN);
    list_text(m, zx81_word(m, ZX81_E_LINE));
    cpu_of(m)->pc = pop_word(m);
}

static void end_edit_line(struct zx81 *m)
{
    unsigned rows = cpu_of(m)->bc;
    bool is_too_long = zx81_byte(m, ZX81_ERR_NR) == REPORT_SCREEN_FULL - 1 && rows < ZX81_ROWS;
    zx81_set_byte(m, ZX81_DF_SZ, rows + is_too_long);
    go_to_step(m, is_too_long ? STEP_EDIT_LINE : STEP_KEY_WAIT);
}

/* Starting */

static void set_edit_line(struct zx81 *m, const uint8_t *codes, unsigned len)
{
    unsigned line = zx81_word(m, ZX81_E_LINE);
    for (unsigned i = 0; i < len; i++)
        zx81_poke(m, line + i, codes[i]);
    zx81_clear_work_space(m, line + len);
}

static void clear_edit_line(struct zx81 *m)
{
    set_edit_line(m, (const uint8_t[]){ ZX81_CURSOR, ZX81_NEWLINE }, 2);
}

void zx81_start_command(struct zx81 *m)
{
    clear_edit_line(m);
    zx81_set_byte(m, ZX81_DF_SZ, LOWER_ROWS);
    go_to_step(m, STEP_LISTING);
}

void zx81_show_report(struct zx81 *m)
{
    unsigned report = (uint8_t)(zx81_byte(m, ZX81_ERR_NR) + 1);
    unsigned line = zx81_word(m, ZX81_PPC);
    zx80_watch_report(&m->base);
    set_bit(m, ZX81_FLAGX, ZX80_FLAGX_INPUT, false);
    if (report != REPORT_DONE)
        zx81_set_word(m, ZX81_OLDPPC, line + (report == REPORT_STOP));
    if (!has_bit(m, ZX81_PR_CC, PRINTER_IS_IDLE))
        zx81_flush_printer(m);
    zx81_clear_work_space(m, zx81_word(m, ZX81_E_LINE));
    zx81_poke_word(m, zx81_word(m, ZX81_ERR_SP), STEP_REPORTED);
    zx81_locate(m, 1, FIRST_COLUMN);
    zx81_put(m, (uint8_t)(ZX81_0 + report) & ~ZX80_GLYPH_COUNT);
    zx81_put(m, ZX81_DIVIDE);
    zx81_print_line_number(m, zx80_is_line_number(line) ? line : 0, 0);
    go_to_step(m, STEP_REPORTED);
}

static void end_report(struct zx81 *m)
{
    clear_edit_line(m);
    zx81_set_byte(m, ZX81_DF_SZ, LOWER_ROWS);
    go_to_step(m, STEP_KEY_WAIT);
}

/* T_ADDR keeps the print position meanwhile. */
void zx81_start_answer(struct zx81 *m)
{
    static const uint8_t for_string[] = { ZX81_QUOTE, ZX81_CURSOR, ZX81_QUOTE, ZX81_NEWLINE };
    zx81_clear_work_space(m, zx81_word(m, ZX81_E_LINE));
    spend(m, COST_INPUT, 1);
    bool wants_number = has_bit(m, ZX81_FLAGX, ZX80_FLAGX_NUMBER);
    zx81_need_room(m, wants_number ? 2 : sizeof for_string, DEPTH_OF_ANSWER);
    set_bit(m, ZX81_FLAGX, ZX80_FLAGX_INPUT, true);
    if (wants_number)
        clear_edit_line(m);
    else
        set_edit_line(m, for_string, sizeof for_string);
    zx81_set_word(m, ZX81_T_ADDR, zx81_word(m, ZX81_COLUMN));
    pop_word(m);
    go_to_step(m, STEP_EDIT_LINE);
    if (zx81_byte(m, ZX81_DF_SZ) == 0)
        zx80_watch_stop(&m->base, ACTIVITY_CRASHED,
                        "INPUT has no row to use, since DF_SZ (16418) is 0, which crashes a ZX81");
}

/* NEWLINE */

/* Passes any line number at CH_ADD. */
static unsigned take_line_number(struct zx81 *m)
{
    unsigned number = 0;
    for (; zx80_is_digit(code_here(m)); pass_code(m))
        number = MIN(number * 10 + code_here(m) - ZX81_0, ZX81_LAST_LINE + 1);
    return number;
}

/* Replaces, adds or deletes the program's line. Its text is at CH_ADD. */
static void enter_line(struct zx81 *m, unsigned number)
{
    zx81_set_word(m, ZX81_E_PPC, number);
    zx81_clear_screen(m);
    unsigned len = (uint16_t)(zx81_word(m, ZX81_STKBOT) - zx81_word(m, ZX81_CH_ADD));
    unsigned line = zx81_seek_line(m, number).address;
    if (zx81_line_number(m, line) == number)
        zx81_remove(m, line, (uint16_t)(zx81_line_after(m, line) - line));
    if (len > 1) {
        /* The gap opens before the last byte, so that D_FILE moves even if the line comes last. */
        zx81_insert(m, line - 1, ZX81_LINE_HEAD_SIZE + len, DEPTH_OF_NEW_LINE);
        zx81_poke_word(m, line, number << 8 | number >> 8);
        zx81_poke_word(m, line + 2, len);
        zx81_move(m, line + ZX81_LINE_HEAD_SIZE, zx81_word(m, ZX81_CH_ADD), len);
    }
    pop_word(m);
    zx81_start_command(m);
}

static void start_running(struct zx81 *m)
{
    pop_word(m);
    push_word(m, STEP_NEXT_LINE);
    zx81_set_byte(m, ZX81_DF_SZ, LOWER_ROWS);
    zx81_set_byte(m, ZX81_FLAGS, ZX81_FLAG_RUNNING);
    zx81_set_word(m, ZX81_MEM, ZX81_MEMBOT);
    go_to_step(m, STEP_RUN);
}

/* The run starts only when the editor's time has passed. */
static void run_edit_line(struct zx81 *m)
{
    zx81_catch_up(m);
    zx80_watch_run(&m->base);
    m->basic.budget = 0;
    spend(m, COST_COMMAND, 1);
    go_to_step(m, STEP_STATEMENT);
    if (!is_answering(m))
        return;
    set_bit(m, ZX81_FLAGX, ZX80_FLAGX_INPUT, false);
    if (code_here(m) == ZX81_STOP)
        zx81_fail(m, REPORT_BREAK);
    zx81_start_expression(m, FOR_ANSWER);
}

static void accept_answer(struct zx81 *m)
{
    spend(m, has_bit(m, ZX81_FLAGX, ZX80_FLAGX_NUMBER) ? COST_NUMBER_ANSWER : COST_STRING_ANSWER,
          1);
    zx81_clear_rows(m, zx81_byte(m, ZX81_DF_SZ));
    zx81_locate(m, zx81_byte(m, ZX81_T_ADDR + 1), zx81_byte(m, ZX81_T_ADDR));
    start_running(m);
}

static void accept_command(struct zx81 *m, unsigned number)
{
    if (number != 0) {
        enter_line(m, number);
        return;
    }
    zx81_set_word(m, ZX81_PPC, ZX80_DIRECT);
    zx81_set_word(m, ZX81_NXTLIN, zx81_word(m, ZX81_D_FILE));
    if (code_here(m) == ZX81_NEWLINE) {
        pop_word(m);
        zx81_start_command(m);
        return;
    }
    if (code_here(m) == ZX81_COPY)
        zx81_clear_rows(m, zx81_byte(m, ZX81_DF_SZ));
    else
        zx81_clear_screen(m);
    start_running(m);
}

/* The line is checked without its cursor, which comes back if the line is refused. */
static void take_newline(struct zx81 *m)
{
    unsigned cursor = cursor_address(m) - zx81_word(m, ZX81_E_LINE);
    zx81_remove(m, cursor_address(m), 1);
    cpu_of(m)->de = (uint16_t)cursor;
    push_word(m, STEP_REFUSED);
    zx81_set_word(m, ZX81_CH_ADD, zx81_word(m, ZX81_E_LINE));
    unsigned number = is_answering(m) ? 0 : take_line_number(m);
    enum operand_type type = !is_answering(m)                            ? TYPE_NONE
                             : has_bit(m, ZX81_FLAGX, ZX80_FLAGX_NUMBER) ? TYPE_NUMBER
                                                                         : TYPE_STRING;
    if (number > ZX81_LAST_LINE)
        zx81_fail(m, REPORT_NONSENSE);
    if (type == TYPE_NONE || code_here(m) != ZX81_STOP) {
        unsigned text = zx81_word(m, ZX81_CH_ADD);
        struct zx80_verdict verdict =
            zx81_check_in_place(m, text, (uint16_t)(zx81_word(m, ZX81_STKBOT) - 1 - text), type);
        if (verdict.problem != ZX80_FINE && (type != TYPE_NONE || code_here(m) != ZX81_NEWLINE)) {
            zx81_set_word(m, ZX81_CH_ADD, text + (unsigned)verdict.marker);
            zx81_fail(m, REPORT_NONSENSE);
        }
    }
    if (type == TYPE_NONE)
        accept_command(m, number);
    else
        accept_answer(m);
}

/* Takes the hidden numbers out of the edit line. */
static void strip_numbers(struct zx81 *m)
{
    for (unsigned i = 0; i < edit_line(m).len; i++) {
        while (i + ZX81_HIDDEN_SIZE <= edit_line(m).len && edit_line(m).data[i] == ZX81_NUMBER)
            zx81_remove(m, zx81_word(m, ZX81_E_LINE) + i, ZX81_HIDDEN_SIZE);
    }
}

/* The byte that the cursor had is still free. DE has its place, and CH_ADD the error's. */
static void refuse_line(struct zx81 *m)
{
    strip_numbers(m);
    unsigned cursor = zx81_word(m, ZX81_E_LINE) + MIN(cpu_of(m)->de, (unsigned)edit_line(m).len);
    unsigned marker = zx81_word(m, ZX81_CH_ADD);
    zx81_open_gap(m, cursor, 1);
    zx81_poke(m, cursor, ZX81_CURSOR);
    zx81_set_word(m, ZX81_X_PTR, marker + (marker >= cursor));
    go_to_step(m, is_answering(m) ? STEP_EDIT_LINE : STEP_LISTING);
}

/* Other keys */

/* Copies the marked line into the edit line, if there is room. */
static void take_edit(struct zx81 *m)
{
    struct zx81_found_line found = zx81_seek_line(m, zx81_word(m, ZX81_E_PPC));
    unsigned number = number_near(m, found.address, found.previous);
    unsigned line = zx81_line_number(m, found.address) == number ? found.address : found.previous;
    zx81_clear_rows(m, zx81_byte(m, ZX81_DF_SZ));
    clear_edit_line(m);
    if (number == 0 || is_answering(m))
        return;
    uint8_t head[] = { 0, 0, 0, 0, ZX81_CURSOR };
    for (unsigned i = 4, rest = number; i-- > 0 && rest > 0; rest /= 10)
        head[i] = (uint8_t)(ZX81_0 + (i == 0 ? rest : rest % 10));
    unsigned len = zx81_peek_word(m, line + 2);
    zx81_need_room(m, sizeof head + len, DEPTH_OF_KEY);
    set_edit_line(m, head, sizeof head);
    unsigned text = zx81_word(m, ZX81_STKBOT);
    zx81_move(m, text, line + ZX81_LINE_HEAD_SIZE, len);
    zx81_clear_work_space(m, text + len);
    strip_numbers(m);
}

static void mark_line(struct zx81 *m, bool is_up)
{
    unsigned marked = zx81_word(m, ZX81_E_PPC);
    unsigned previous = zx81_seek_line(m, marked).previous;
    if (is_answering(m))
        return;
    zx81_set_word(m, ZX81_E_PPC,
                  is_up ? number_near(m, previous, previous) : number_after(m, marked));
    go_to_step(m, STEP_LISTING);
}

static void move_cursor(struct zx81 *m, unsigned from, unsigned to)
{
    zx81_poke(m, from, zx81_peek(m, to));
    zx81_poke(m, to, ZX81_CURSOR);
}

static void take_key(struct zx81 *m, unsigned code)
{
    unsigned cursor = cursor_address(m);
    bool is_at_start = cursor == zx81_word(m, ZX81_E_LINE);
    switch (code) {
    case ZX81_PLAIN:
    case ZX81_GRAPHICS:
    case ZX81_FUNCTION:
        break;
    case ZX81_EDIT:
        take_edit(m);
        break;
    case ZX81_UP:
    case ZX81_DOWN:
        mark_line(m, code == ZX81_UP);
        break;
    case ZX81_LEFT:
        if (!is_at_start)
            move_cursor(m, cursor, cursor - 1);
        break;
    case ZX81_RIGHT:
        if (zx81_peek(m, cursor + 1) != ZX81_NEWLINE)
            move_cursor(m, cursor, cursor + 1);
        break;
    case ZX81_RUBOUT:
        if (!is_at_start)
            zx81_remove(m, cursor - 1, 1);
        break;
    default:
        zx81_insert(m, cursor, 1, DEPTH_OF_KEY);
        zx81_poke(m, cursor, code);
        break;
    }
}

/* F lasts for one key, and G until it is ended. */
static void change_mode(struct zx81 *m, unsigned code)
{
    unsigned mode = zx81_byte(m, ZX81_MODE);
    if (code == ZX81_GRAPHICS || (mode == MODE_GRAPHICS && code != ZX81_PLAIN))
        zx81_set_byte(m, ZX81_MODE, MODE_GRAPHICS);
    else
        zx81_set_byte(m, ZX81_MODE, code == ZX81_FUNCTION && mode == 0 ? MODE_FUNCTION : 0);
}

static void wait_for_key(struct zx81 *m)
{
    zx80_watch_wait(&m->base);
    if (!m->base.board.makes_nmi)
        zx81_show_frame(m);
    if (!has_bit(m, ZX81_CDFLAG, CDFLAG_KEY)) {
        m->basic.work = MAX(m->basic.work, m->basic.budget);
        return;
    }
    unsigned matrix = zx81_word(m, ZX81_LAST_K);
    unsigned key = zx80_key_in_matrix(matrix);
    zx80_watch_key(&m->base);
    zx81_is_breaking(m);
    zx81_set_byte(m, ZX81_ERR_NR, ZX81_NO_ERROR);
    zx81_set_byte(m, ZX81_X_PTR + 1, NO_MARKER);
    go_to_step(m, STEP_EDIT_LINE);
    if (key == 0)
        return;
    choose_cursor(m);
    unsigned code = zx81_key_code(key, (matrix & ZX80_UNSHIFTED) == 0, cursor_letter(m));
    change_mode(m, code);
    if (code == ZX81_NEWLINE) {
        take_newline(m);
        return;
    }
    push_word(m, STEP_EDIT_LINE);
    take_key(m, code);
    pop_word(m);
}

void zx81_edit(struct zx81 *m)
{
    static void (*const steps[])(struct zx81 * m) = {
        draw_listing, end_listing,  draw_edit_line, end_edit_line,
        end_report,   wait_for_key, refuse_line,    run_edit_line,
    };
    steps[cpu_of(m)->pc - STEP_LISTING](m);
}
