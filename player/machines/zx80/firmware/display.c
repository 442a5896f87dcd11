/*
 * The firmware's part in making a picture, and the wait for a key that goes with it. The Z80 draws
 * by running the display file; these steps come between its rows, and take exactly as long as the
 * original's, because flicker-free games count on that.
 */
#include "player/machines/zx80/firmware/basic.h"

/* While the firmware waits it keeps these in RESULT and CH_ADD, which are idle. */
#define DEBOUNCE ZX80_RESULT
#define BORDER_HEIGHT (ZX80_RESULT + 1)
#define LAST_KEY ZX80_CH_ADD

#define AT_MOST_SHIFT 0xFE00
#define DEBOUNCE_FULL 0x1F /* a bit goes with each frame without a key */

/* The values of R from which bit 6 falls, and so interrupts, at the end of the scan line. */
#define R_FOR_ROW 0xDD
#define R_FOR_UPPER_BORDER 0xEC
#define R_FOR_LOWER_BORDER 0xF3

/* In T-states. */
#define TO_LOAD_HEIGHT 19
#define TO_START_ROWS 24
#define TO_NEXT_SCAN_LINE 58
#define TO_RETURN_FROM_ROWS 39
#define TO_END_SYNC 7
#define TO_START_FRAME 66
#define TO_START_LOWER_BORDER 69
#define TO_START_SYNC 173
#define TO_RETURN_KEY 992
#define TO_SCAN_KEYS 1419

static void set_r(struct z80 *cpu, unsigned value, unsigned fetches)
{
    cpu->r = (uint8_t)((value & 0x80) | ((value + fetches) & 0x7F));
}

static void run_display_file(struct z80 *cpu)
{
    cpu->iff1 = cpu->iff2 = true;
    cpu->after_ei = false;
    cpu->pc = cpu->hl;
}

void zx80_draw_rows(struct zx80 *m)
{
    set_r(&m->board.cpu, m->board.cpu.a, 3);
    m->board.cpu.a = R_FOR_ROW;
    m->board.cpu.clock += TO_START_ROWS;
    run_display_file(&m->board.cpu);
}

void zx80_draw_border_and_rows(struct zx80 *m)
{
    m->board.cpu.bc =
        (m->board.cpu.bc & 0xFF00) | zx80_peek(m, m->board.cpu.iy + (BORDER_HEIGHT - ZX80_RAM));
    m->board.cpu.clock += TO_LOAD_HEIGHT;
    zx80_draw_rows(m);
}

void zx80_end_scan_line(struct zx80 *m)
{
    struct z80 *cpu = &m->board.cpu;
    uint8_t rows = cpu->bc >> 8;
    uint8_t lines = (uint8_t)(cpu->bc - 1);
    bool ends_row = lines == 0;
    /* The interrupt has pushed the address of the next row. */
    *(ends_row ? &cpu->hl : &cpu->de) = pop(m);
    if (ends_row && --rows == 0) {
        cpu->bc = 0;
        cpu->f = (cpu->f & Z80_C) | Z80_Z | Z80_N;
        set_r(cpu, cpu->r, 5);
        cpu->clock += TO_RETURN_FROM_ROWS;
        cpu->pc = pop(m);
        return;
    }
    cpu->bc = (uint16_t)(rows << 8 | (ends_row ? 8 : lines));
    cpu->f = (cpu->f & Z80_C) | Z80_N;
    set_r(cpu, cpu->a, 2);
    cpu->clock += TO_NEXT_SCAN_LINE;
    run_display_file(cpu);
}

void zx80_draw_frame(struct zx80 *m)
{
    zx80_tv_end_sync(&m->board.tv, zx80_now(m) + TO_END_SYNC);
    m->board.cpu.a = R_FOR_UPPER_BORDER;
    m->board.cpu.bc = (1 + TV_ROWS) << 8; /* the NEWLINE that starts the file is the border */
    m->board.cpu.hl = zx80_word(m, ZX80_D_FILE) | ZX80_DISPLAY_ECHO;
    m->board.cpu.clock += TO_START_FRAME;
    push(m, STEP_LOWER_BORDER);
    zx80_draw_border_and_rows(m);
}

void zx80_draw_lower_border(struct zx80 *m)
{
    m->board.cpu.a = R_FOR_LOWER_BORDER;
    m->board.cpu.bc = 1 << 8;
    m->board.cpu.hl--;
    zx80_set_byte(m, BORDER_HEIGHT, zx80_byte(m, BORDER_HEIGHT) - 1U);
    m->board.cpu.clock += TO_START_LOWER_BORDER;
    push(m, STEP_KEY_SCAN);
    zx80_draw_border_and_rows(m);
}

void zx80_wait_for_key(struct zx80 *m, enum zx80_step then)
{
    zx80_set_word(m, LAST_KEY, ZX80_NO_KEY);
    zx80_set_byte(m, DEBOUNCE, DEBOUNCE_FULL);
    push(m, then);
    m->board.cpu.pc = STEP_KEY_SCAN;
}

int zx80_code_in_matrix(unsigned matrix)
{
    unsigned key = zx80_key_in_matrix(matrix);
    return key != 0 ? zx80_key_code(key, (matrix & ZX80_UNSHIFTED) == 0) : -1;
}

/* Whether it has all its rows, and each fits the screen and holds only glyphs. */
static bool display_file_is_healthy(const struct zx80 *m)
{
    unsigned at = zx80_word(m, ZX80_D_FILE);
    for (unsigned row = 0; row <= TV_ROWS; row++) {
        unsigned end = at + (row > 0 ? TV_COLUMNS : 0);
        while (at < end && zx80_is_glyph(zx80_peek(m, at)))
            at++;
        if (zx80_peek(m, at++) != ZX80_NEWLINE)
            return false;
    }
    return true;
}

/*
 * A key counts when it is down in two frames running, after five without one. A program that sets
 * LAST_KEY to one less than no key gets back after one frame, as it does on the original.
 */
void zx80_scan_keys(struct zx80 *m)
{
    zx80_watch_wait(m);
    zx80_set_word(m, ZX80_FRAMES, zx80_word(m, ZX80_FRAMES) + 1U);
    zx80_set_byte(m, BORDER_HEIGHT, m->board.is_pal ? TV_PAL_BORDER : TV_NTSC_BORDER);
    unsigned matrix = zx80_key_matrix(zx80_keys_down(m));
    unsigned last = zx80_word(m, LAST_KEY);
    bool was_idle = last >= AT_MOST_SHIFT;
    zx80_set_word(m, LAST_KEY, matrix);
    if (matrix == last + was_idle && zx80_byte(m, DEBOUNCE) == 0) {
        zx80_watch_key(m);
        zx80_tv_start_sync(&m->board.tv, zx80_now(m) + TO_START_SYNC);
        m->board.cpu.clock += TO_RETURN_KEY;
        m->board.cpu.bc = (uint16_t)last;
        m->board.cpu.pc = pop(m);
        return;
    }
    zx80_set_byte(m, DEBOUNCE,
                  (was_idle ? zx80_byte(m, DEBOUNCE) & DEBOUNCE_FULL : DEBOUNCE_FULL) >> 1);

    /* Running a healthy display file changes nothing, so only the time need pass. */
    if (!m->watch.is_interpreting && display_file_is_healthy(m)) {
        m->board.cpu.clock += m->board.machine.cycles_per_frame;
        return;
    }
    zx80_tv_start_sync(&m->board.tv, zx80_now(m) + TO_START_SYNC);
    m->board.cpu.clock += TO_SCAN_KEYS;
    zx80_draw_frame(m);
}
