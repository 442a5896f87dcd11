/*
 * The line editor, for commands, program lines and answers to INPUT. Its screen has the program
 * above and the edit line below. The edit line lies at E_LINE; the cursor is a code within it, and
 * P_PTR points at that.
 */
#include "common/zx80/syntax.h"
#include "player/machines/zx80/firmware/basic.h"

/* As for zx80_fits(). */
#define DEPTH_OF_NEWLINE 4
#define DEPTH_OF_TEXT 6
#define DEPTH_OF_NUMBER 12
#define DEPTH_OF_NEW_LINE 4
#define DEPTH_OF_EDITED_NUMBER 10

/* What EDIT wants to be left between the line and the stack. */
#define EDIT_MARGIN 36

#define FIRST_TOKEN 0xC0

/* The number of the line at the address, or else of the one before it; 0 if there is neither. */
static unsigned line_near(const struct zx80 *m, unsigned address, unsigned previous)
{
    if (zx80_is_line_number(zx80_line_number(m, address)))
        return zx80_line_number(m, address);
    return zx80_is_line_number(zx80_line_number(m, previous)) ? zx80_line_number(m, previous) : 0;
}

/* The number of the line after this one, or of the last. */
static unsigned line_after(struct zx80 *m, unsigned number)
{
    struct zx80_found_line found = zx80_find_line(m, (uint16_t)(number + 1));
    return line_near(m, found.address, found.previous);
}

/* Lists from `*at` to the next code from 64 to 127, which is NEWLINE in a healthy line. */
static bool list_text(struct zx80 *m, struct zx80_position *pos, uint16_t *at)
{
    set_flag(m, ZX80_FLAG_AFTER_KEYWORD, true);
    for (bool fits = true; fits;) {
        if (*at == zx80_word(m, ZX80_X_PTR) &&
            !zx80_put(m, pos, ZX80_INVERSE + ZX80_LETTER('S'), DEPTH_OF_TEXT))
            return false;
        unsigned code = zx80_peek(m, (*at)++);
        if (code == CURSOR_CODE)
            fits = zx80_put(m, pos, code + !has_flag(m, ZX80_FLAG_KEYWORD_DUE), DEPTH_OF_TEXT);
        else if (code >= FIRST_TOKEN)
            fits = zx80_put_token(m, pos, code, DEPTH_OF_TEXT);
        else if (zx80_is_glyph(code))
            fits = zx80_put_plain(m, pos, code, DEPTH_OF_TEXT);
        else
            return zx80_put_plain(m, pos, code, DEPTH_OF_NEWLINE);
    }
    return false;
}

static bool list_line(struct zx80 *m, struct zx80_position *pos, uint16_t *at)
{
    unsigned number = zx80_line_number(m, *at);
    if (!zx80_is_line_number(number))
        return false;
    ++*at;
    if (!zx80_put_line_number(m, pos, number, DEPTH_OF_NUMBER))
        return false;
    ++*at;
    bool is_marked = number == zx80_word(m, ZX80_E_PPC);
    return zx80_put(m, pos, is_marked ? ZX80_INVERSE + ZX80_ARROW : ZX80_SPACE, DEPTH_OF_TEXT) &&
           list_text(m, pos, at);
}

/* Scrolls by a line if the listing came near the marked one, and else jumps to just before it. */
static void scroll(struct zx80 *m, unsigned reached)
{
    unsigned previous = zx80_find_line(m, zx80_word(m, ZX80_E_PPC)).previous;
    zx80_set_word(m, ZX80_S_TOP,
                  reached >= previous ? line_after(m, zx80_word(m, ZX80_S_TOP))
                                      : zx80_line_number(m, previous));
}

/* This step repeats while the listing scrolls towards the marked line. */
void zx80_draw_listing(struct zx80 *m)
{
    zx80_watch_edit(m);
    spend(m, COST_ITEM, 1);
    struct zx80_position pos = zx80_clear_screen(m);
    if (zx80_byte(m, ZX80_DF_SZ) >= TV_ROWS) {
        m->board.cpu.pc = STEP_EDIT_LINE;
        return;
    }
    pos.row = TV_ROWS - zx80_byte(m, ZX80_DF_SZ);
    unsigned marked = zx80_word(m, ZX80_E_PPC);
    zx80_set_word(m, ZX80_S_TOP, MIN(zx80_word(m, ZX80_S_TOP), marked));

    uint16_t at = zx80_find_line(m, zx80_word(m, ZX80_S_TOP)).address;
    bool falls_short = false;
    do {
        unsigned number = zx80_line_number(m, at);
        falls_short = number == marked ? falls_short : number < marked;
    } while (list_line(m, &pos, &at));
    if (falls_short) {
        scroll(m, at);
        return;
    }
    zx80_complete_screen(m, &pos);
    zx80_set_word(m, ZX80_DF_EA, pos.address);
    m->board.cpu.pc = STEP_EDIT_LINE;
}

/* False if the listing must first make way for it. */
static bool draw_edit_line(struct zx80 *m)
{
    /* As if after a full row, so that it starts one of its own. */
    struct zx80_position pos = { zx80_word(m, ZX80_DF_EA), 1, zx80_byte(m, ZX80_DF_SZ) };
    uint16_t at = zx80_word(m, ZX80_E_LINE);
    if (!list_text(m, &pos, &at)) {
        uint8_t rows = zx80_byte(m, ZX80_DF_SZ) + 1;
        zx80_set_byte(m, ZX80_DF_SZ, MIN(rows, TV_ROWS));
        if (rows <= TV_ROWS)
            return false;
    }
    zx80_complete_screen(m, &pos);
    return true;
}

void zx80_start_command(struct zx80 *m)
{
    unsigned line = zx80_word(m, ZX80_E_LINE);
    zx80_poke(m, line, CURSOR_CODE);
    zx80_poke(m, line + 1, ZX80_NEWLINE);
    zx80_set_word(m, ZX80_D_FILE, line + 2);
    zx80_set_byte(m, ZX80_DF_SZ, 2);
    m->board.cpu.pc = STEP_LISTING;
}

/* The edit line without its cursors. After an EDIT that found no room, there are two. */
struct bare_line {
    uint8_t codes[ZX80_MAX_RAM];
    size_t len, first_cursor, last_cursor;
};

static void read_edit_line(struct zx80 *m, struct bare_line *line)
{
    unsigned start = zx80_word(m, ZX80_E_LINE);
    unsigned size = MIN(zx80_distance_to(m, start, ZX80_NEWLINE), sizeof line->codes);
    line->len = line->last_cursor = 0;
    line->first_cursor = size;
    for (unsigned i = 0; i < size; i++) {
        if (zx80_peek(m, start + i) != CURSOR_CODE) {
            line->codes[line->len++] = zx80_peek(m, start + i);
        } else {
            line->first_cursor = MIN(line->first_cursor, line->len);
            line->last_cursor = line->len;
            zx80_set_word(m, ZX80_P_PTR, start + i);
        }
    }
    spend(m, COST_CHECKED, size);
}

/* The index after any line number. */
static size_t pass_number(const struct bare_line *line, bool *is_too_big)
{
    size_t at = 0;
    unsigned number = 0;
    while (at < line->len && line->codes[at] == ZX80_SPACE)
        at++;
    for (; at < line->len && zx80_is_digit(line->codes[at]); at++)
        number = MIN(number * 10 + line->codes[at] - ZX80_0, ZX80_LAST_LINE + 1);
    *is_too_big = number > ZX80_LAST_LINE;
    return at;
}

static bool is_keyword_due(const struct bare_line *line, size_t start, size_t cursor)
{
    return cursor <= start ||
           zx80_check_statement(line->codes + start, cursor - start).is_keyword_due;
}

static bool wants_keyword(const struct bare_line *line, size_t start)
{
    return is_keyword_due(line, start, line->last_cursor) ||
           (line->first_cursor < line->last_cursor &&
            is_keyword_due(line, start, line->first_cursor));
}

/* Where a code of the bare line is. */
static unsigned address_of(const struct zx80 *m, size_t index)
{
    unsigned address = zx80_word(m, ZX80_E_LINE);
    while (zx80_peek(m, address) == CURSOR_CODE || index-- > 0)
        address++;
    return address;
}

/* Sets the cursor's letter, and X_PTR to the first error. */
static void check_edit_line(struct zx80 *m)
{
    struct bare_line line;
    struct zx80_verdict verdict = { .problem = ZX80_BIG_NUMBER };
    size_t start = 0;
    bool is_too_big = false;
    read_edit_line(m, &line);
    if (zx80_is_in_input(m)) {
        verdict = zx80_check_answer(line.codes, line.len,
                                    (zx80_byte(m, ZX80_FLAGX) & ZX80_FLAGX_NUMBER) == 0);
    } else {
        start = pass_number(&line, &is_too_big);
        if (!is_too_big)
            verdict = zx80_check_statement(line.codes + start, line.len - start);
    }
    zx80_set_byte(m, ZX80_FLAGS,
                  !zx80_is_in_input(m) && wants_keyword(&line, start) ? ZX80_FLAG_KEYWORD_DUE : 0);
    zx80_set_word(m, ZX80_X_PTR,
                  verdict.problem == ZX80_FINE ? 0 : address_of(m, start + verdict.marker));
}

void zx80_show_edit_line(struct zx80 *m)
{
    zx80_watch_edit(m);
    check_edit_line(m);
    if (draw_edit_line(m))
        zx80_wait_for_key(m, STEP_KEY);
    else
        m->board.cpu.pc = STEP_LISTING;
}

/* Replaces, adds or deletes the program's line. Its text is at the cursor. */
static void enter_line(struct zx80 *m, unsigned number)
{
    zx80_set_word(m, ZX80_E_PPC, number);
    zx80_clear_screen(m);
    m->board.cpu.pc = STEP_COMMAND;

    unsigned from_end = (uint16_t)(zx80_word(m, ZX80_D_FILE) - m->cursor);
    unsigned size = ZX80_LINE_NUMBER_SIZE + from_end;
    unsigned address = zx80_find_line(m, number).address;
    if (zx80_line_number(m, address) == number)
        zx80_remove(m, address, zx80_line_size(m, address));
    if (from_end == 1 || !zx80_has_room(m, size, DEPTH_OF_NEW_LINE))
        return;
    zx80_insert(m, address, size);
    if (zx80_word(m, ZX80_VARS) == address)
        zx80_set_word(m, ZX80_VARS, address + size);
    zx80_poke(m, address, number >> 8);
    zx80_poke(m, address + 1, number);
    for (unsigned i = ZX80_LINE_NUMBER_SIZE; i < size; i++)
        zx80_poke(m, address + i, zx80_peek(m, zx80_word(m, ZX80_D_FILE) - size + i));
}

static void start_running(struct zx80 *m)
{
    zx80_watch_run(m);
    zx80_set_byte(m, ZX80_ERR_NR, ZX80_NO_ERROR);
    zx80_set_byte(m, ZX80_FLAGS, ZX80_FLAG_RUNNING | ZX80_FLAG_JUMP);
    m->board.cpu.pc = STEP_STATEMENT;
}

static void take_newline(struct zx80 *m)
{
    if (zx80_word(m, ZX80_X_PTR) != 0)
        return;
    zx80_remove(m, zx80_word(m, ZX80_P_PTR), 1);
    m->cursor = zx80_word(m, ZX80_E_LINE);
    current_code(m);
    if (zx80_is_in_input(m)) {
        start_running(m);
        zx80_start_expression(m, FOR_LET, 0);
        return;
    }
    unsigned number = zx80_read_constant(m);
    while (zx80_peek(m, m->cursor) == CURSOR_CODE)
        m->cursor++;
    if (number != 0) {
        enter_line(m, number);
        return;
    }
    zx80_set_word(m, ZX80_PPC, ZX80_DIRECT);
    zx80_clear_screen(m);
    if (zx80_peek(m, m->cursor) == ZX80_NEWLINE)
        m->board.cpu.pc = STEP_COMMAND;
    else
        start_running(m);
}

/* Copies the marked line into the edit line, if there is room. */
static void take_edit(struct zx80 *m)
{
    struct zx80_found_line found = zx80_find_line(m, zx80_word(m, ZX80_E_PPC));
    unsigned number = line_near(m, found.address, found.previous);
    if (number == 0) {
        m->board.cpu.pc = STEP_COMMAND;
        return;
    }
    unsigned line = zx80_line_number(m, found.address) == number ? found.address : found.previous;
    unsigned body = line + ZX80_LINE_NUMBER_SIZE;
    unsigned len = zx80_line_size(m, line) - ZX80_LINE_NUMBER_SIZE;
    struct zx80_position pos = { zx80_word(m, ZX80_E_LINE), 0, 0 }; /* it has no rows to count */
    zx80_put_line_number(m, &pos, number, DEPTH_OF_EDITED_NUMBER);
    zx80_poke(m, pos.address++, CURSOR_CODE);
    if (pos.address + len + EDIT_MARGIN >= m->board.cpu.sp) {
        push(m, body); /* the original leaves this on the stack for good */
        return;
    }
    for (unsigned i = 0; i < len; i++)
        zx80_poke(m, pos.address + i, zx80_peek(m, body + i));
    zx80_set_word(m, ZX80_D_FILE, pos.address + len);
    m->board.cpu.pc = STEP_LISTING;
}

static void mark_line(struct zx80 *m, unsigned number)
{
    if (!zx80_is_in_input(m)) {
        zx80_set_word(m, ZX80_E_PPC, number);
        m->board.cpu.pc = STEP_LISTING;
    }
}

static void move_cursor(struct zx80 *m, unsigned from, unsigned to)
{
    zx80_poke(m, from, zx80_peek(m, to));
    zx80_poke(m, to, CURSOR_CODE);
}

void zx80_take_key(struct zx80 *m, int code)
{
    unsigned cursor = zx80_word(m, ZX80_P_PTR);
    unsigned marked = zx80_word(m, ZX80_E_PPC);
    bool is_at_start = cursor == zx80_word(m, ZX80_E_LINE);
    spend(m, COST_KEY, 1);
    m->board.cpu.pc = STEP_EDIT_LINE;
    switch (code) {
    case -1:
        break;
    case ZX80_NEWLINE:
        take_newline(m);
        break;
    case ZX80_EDIT:
        take_edit(m);
        break;
    case ZX80_UP: {
        unsigned previous = zx80_find_line(m, marked).previous;
        mark_line(m, line_near(m, previous, previous));
        break;
    }
    case ZX80_DOWN:
        mark_line(m, line_after(m, marked));
        break;
    case ZX80_HOME:
        mark_line(m, 0);
        break;
    case ZX80_LEFT:
        if (!is_at_start)
            move_cursor(m, cursor, cursor - 1);
        break;
    case ZX80_RIGHT:
        if (zx80_peek(m, cursor + 1) != ZX80_NEWLINE)
            move_cursor(m, cursor, cursor + 1);
        break;
    case ZX80_RUBOUT:
        if (!is_at_start)
            zx80_remove(m, cursor - 1, 1);
        break;
    default:
        zx80_insert(m, cursor, 1);
        bool is_keyword = zx80_is_letter(code) && has_flag(m, ZX80_FLAG_KEYWORD_DUE);
        zx80_poke(m, cursor, is_keyword ? code + ZX80_LIST - ZX80_A : code);
        break;
    }
}
