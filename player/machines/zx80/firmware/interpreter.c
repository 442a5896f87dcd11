#include "player/machines/zx80/firmware/interpreter.h"

#include "player/machines/zx80/firmware/display.h"
#include "player/machines/zx80/firmware/pen.h"
#include "player/machines/zx80/firmware/statements.h"
#include "player/machines/zx80/firmware/store.h"

/* As for zx80_fits(). */
#define DEPTH_OF_REPORT 4
#define DEPTH_OF_REPORTED_LINE 10

/* The address of the line that runs next, or 0 if there can be none. */
static unsigned next_address(struct zx80 *m)
{
    unsigned line = zx80_word(m, ZX80_PPC);
    if (zx80_is_in_input(m)) {
        zx80_set_byte(m, ZX80_FLAGX, zx80_byte(m, ZX80_FLAGX) & ~ZX80_FLAGX_INPUT);
        line++;
    }
    if (has_failed(m))
        return 0;
    if (!has_flag(m, ZX80_FLAG_JUMP)) {
        current_code(m); /* the NEWLINE, unless the editor would have refused the line */
        return m->cursor + 1U;
    }
    spend(m, COST_JUMP, 1);
    set_flag(m, ZX80_FLAG_JUMP, false);
    return zx80_is_line_number(line) ? zx80_find_line(m, line).address : 0;
}

static void next_line(struct zx80 *m)
{
    spend(m, COST_LINE, 1);
    zx80_clear_work_space(m);
    unsigned address = next_address(m);
    unsigned line = zx80_line_number(m, address);
    m->cpu.pc = PLACE_REPORT;
    if (address == 0 || !zx80_is_line_number(line))
        return;
    zx80_set_word(m, ZX80_PPC, line);
    m->cursor = (uint16_t)(address + ZX80_LINE_NUMBER_SIZE);
    if ((m->keys & ZX80_KEY_BIT(ZX80_KEY_SPACE)) != 0) /* BREAK */
        return;
    zx80_watch_statement(m, true);
    m->cpu.pc = PLACE_STATEMENT;
}

void zx80_interpret(struct zx80 *m, uint32_t until)
{
    struct outcome outcome;
    while (m->cpu.clock < until) {
        switch (m->cpu.pc) {
        case PLACE_STATEMENT:
            zx80_start_statement(m);
            break;
        case PLACE_OPERAND:
        case PLACE_USR_RETURN:
        case PLACE_USR_ESCAPE:
            if (!zx80_evaluate(m, until, &outcome))
                return;
            zx80_continue_statement(m, &outcome);
            break;
        case PLACE_NEXT_LINE:
            next_line(m);
            break;
        default:
            return;
        }
    }
}

void zx80_show_report(struct zx80 *m)
{
    zx80_watch_report(m);
    uint8_t report = zx80_byte(m, ZX80_ERR_NR) + 1;
    uint16_t line = zx80_word(m, ZX80_PPC);
    if (report != 0)
        zx80_set_word(m, ZX80_OLDPPC, line + (report == REPORT_STOP));

    struct pen pen = zx80_load_pen(m);
    zx80_complete_screen(m, &pen);
    pen.row = 1;
    pen.column = ZX80_FIRST_COLUMN - 1;
    zx80_put_plain(m, &pen, (uint8_t)(ZX80_0 + report), DEPTH_OF_REPORT);
    zx80_put(m, &pen, ZX80_SLASH, DEPTH_OF_REPORT);
    zx80_put_number(m, &pen, (int16_t)line, DEPTH_OF_REPORTED_LINE);
    zx80_complete_screen(m, &pen);
    zx80_wait_for_key(m, PLACE_COMMAND);
}
