/*
 * Time, as the display shares it out, and the keys that it reads once a frame.
 *
 * In SLOW the CPU computes only in the blank lines, and each of those loses part of its time to an
 * NMI. The firmware keeps that rhythm without drawing: BASIC adds up the T-states that the original
 * would spend, and zx81_pass_time() fits them into the blank lines. Machine code on the Z80 takes
 * real NMIs, and comes to the same count.
 *
 *     start_frame()   54 lines of work   draw_picture()   54 lines of work
 *     1,863 T-states  150 in each        40,363 T-states  150 in each
 */
#include "player/machines/zx81/firmware/basic.h"

/* In T-states. */
#define TO_TAKE_NMI (11 + ZX81_NMI_WAIT)
#define TO_COUNT_A_LINE 32
#define WORK_IN_A_LINE (TV_LINE_CYCLES - TO_TAKE_NMI - TO_COUNT_A_LINE)
#define TO_DRAW_PICTURE 40363 /* from the last NMI before it to the first after it */
#define TO_START_FRAME 1863
#define WORK_AFTER_PICTURE 7 /* before that NMI */
#define WORK_AFTER_START 10

/* Games take random numbers from R, which counts the ROM's instructions too. */
#define TO_FETCH 7 /* T-states from one to the next, on average */
#define FETCHES_TO_COUNT_A_LINE 5
#define FETCHES_TO_START_FRAME 12
#define R_AFTER_PICTURE 0x9B

#define PAL_MARGIN 55
#define NTSC_MARGIN 31

#define AT_MOST_SHIFT 0xFE00
#define DEBOUNCE_FULL 0x1F /* a bit goes with each frame without a key */
#define FRAMES_RUN_ON 0x8000

static uint8_t lines_left(const struct zx81 *m)
{
    return (uint8_t) - (m->base.board.cpu.af_alt >> 8);
}

static void count_lines(struct zx81 *m, unsigned count)
{
    cpu_of(m)->af_alt += (uint16_t)(count << 8);
    m->base.board.next_nmi += (uint64_t)count * TV_LINE_CYCLES;
}

static void count_fetches(struct z80 *cpu, unsigned count)
{
    cpu->r = (uint8_t)((cpu->r & 0x80) | ((cpu->r + count) & 0x7F));
}

static void set_clock(struct zx81 *m, uint64_t time)
{
    cpu_of(m)->clock = (uint32_t)(time - m->base.board.machine.cycles);
}

/* PAUSE clears the top bit, and ends when the count does. Otherwise it goes round. */
static bool count_frame(struct zx81 *m)
{
    unsigned frames = (uint16_t)(zx81_word(m, ZX81_FRAMES) - 1);
    zx81_set_word(m, ZX81_FRAMES, frames == FRAMES_RUN_ON ? 0 : frames);
    return frames != 0;
}

/* A key counts when it is down in two frames running, after five without one. */
static void scan_keys(struct zx81 *m)
{
    unsigned matrix = zx80_key_matrix(zx81_keys_down(&m->base));
    unsigned last = zx81_word(m, ZX81_LAST_K);
    unsigned debounce = zx81_byte(m, ZX81_DEBOUNCE);
    bool was_idle = last >= AT_MOST_SHIFT;
    set_bit(m, ZX81_CDFLAG, CDFLAG_KEY, matrix == last + was_idle && debounce == 0);
    zx81_set_word(m, ZX81_LAST_K, matrix);
    zx81_set_byte(m, ZX81_DEBOUNCE, (was_idle ? debounce & DEBOUNCE_FULL : DEBOUNCE_FULL) >> 1);
    zx81_set_byte(m, ZX81_MARGIN, m->base.board.is_pal ? PAL_MARGIN : NTSC_MARGIN);
}

/* Only machine code or a POKE can put anything but glyphs there. */
static void check_display_file(struct zx81 *m)
{
    unsigned opcode = m->basic.may_be_damaged ? zx81_read_display_file(m, NULL) : 0;
    m->basic.may_be_damaged = false;
    if (opcode != 0)
        zx80_watch_stop(&m->base, ACTIVITY_BEYOND,
                        "the display file has code %u at %u, which the Z80 would run; give the "
                        "original ROM with --rom to see what follows",
                        zx81_peek(m, opcode), opcode);
}

/* Gives the CPU back a little before the first NMI of the next margin. */
static void start_margin(struct zx81 *m, uint64_t first_nmi, unsigned work, unsigned then)
{
    m->base.board.next_nmi = m->base.board.next_sync = first_nmi;
    m->base.board.makes_nmi = true;
    set_clock(m, first_nmi - work);
    cpu_of(m)->af_alt = (uint16_t)((1U - zx81_byte(m, ZX81_MARGIN)) << 8 | Z80_S | Z80_C);
    cpu_of(m)->ix = (uint16_t)then;
}

static void start_frame(struct zx81 *m, uint64_t first_nmi)
{
    if (!count_frame(m))
        zx80_watch_stop(&m->base, ACTIVITY_CRASHED,
                        "FRAMES has counted down to 0 with its top bit clear, which crashes a ZX81 "
                        "in SLOW");
    scan_keys(m);
    count_fetches(cpu_of(m), FETCHES_TO_START_FRAME);
    start_margin(m, first_nmi, WORK_AFTER_START, ZX81_DRAW_PICTURE);
}

/* The NMI before `next_nmi` was the margin's last. */
static void end_margin(struct zx81 *m)
{
    uint64_t last_nmi = m->base.board.next_nmi - TV_LINE_CYCLES;
    if (cpu_of(m)->ix == ZX81_START_FRAME) {
        start_frame(m, last_nmi + TO_START_FRAME);
    } else if (cpu_of(m)->ix == ZX81_DRAW_PICTURE) {
        check_display_file(m);
        cpu_of(m)->r = R_AFTER_PICTURE;
        start_margin(m, last_nmi + TO_DRAW_PICTURE, WORK_AFTER_PICTURE, ZX81_START_FRAME);
    } else {
        zx80_watch_stop(&m->base, ACTIVITY_BEYOND,
                        "the program points IX at $%04X in SLOW, as one that makes its own picture "
                        "does; give the original ROM with --rom",
                        cpu_of(m)->ix);
    }
}

static void handle_nmi(struct zx81 *m)
{
    cpu_of(m)->af_alt += 1 << 8;
    cpu_of(m)->clock += TO_COUNT_A_LINE;
    if (lines_left(m) == 0)
        end_margin(m);
}

void zx81_count_line(struct zx81 *m)
{
    cpu_of(m)->pc = pop_word(m);
    count_fetches(cpu_of(m), FETCHES_TO_COUNT_A_LINE);
    handle_nmi(m);
}

static int32_t time_to_nmi(const struct zx81 *m)
{
    return (int32_t)MAX((int64_t)(m->base.board.next_nmi - zx80_now(&m->base)), 0);
}

void zx81_pass_time(struct zx81 *m, uint32_t until)
{
    struct z80 *cpu = cpu_of(m);
    int64_t *work = &m->basic.work;
    while (*work > 0 && cpu->clock < until && !zx80_has_stopped(&m->base)) {
        int64_t free =
            MIN(*work, m->base.board.makes_nmi ? time_to_nmi(m) : (int64_t)(until - cpu->clock));
        cpu->clock += (uint32_t)free;
        count_fetches(cpu, (unsigned)free / TO_FETCH);
        if ((*work -= free) == 0 || !m->base.board.makes_nmi)
            break;
        unsigned lines = (unsigned)MIN(*work / WORK_IN_A_LINE, (uint8_t)(lines_left(m) - 1));
        *work -= (int64_t)lines * WORK_IN_A_LINE;
        count_lines(m, lines);
        count_fetches(cpu, lines * TV_LINE_CYCLES / TO_FETCH);
        cpu->clock += lines * TV_LINE_CYCLES + TO_TAKE_NMI;
        m->base.board.next_nmi += TV_LINE_CYCLES;
        handle_nmi(m);
    }
}

void zx81_catch_up(struct zx81 *m)
{
    m->basic.budget -= MAX(m->basic.work, 0);
    zx81_pass_time(m, UINT32_MAX);
}

int32_t zx81_budget(const struct zx81 *m, uint32_t until)
{
    int32_t time = (int32_t)(until - m->base.board.cpu.clock);
    if (!m->base.board.makes_nmi)
        return time;
    int32_t lines = MIN((uint8_t)(lines_left(m) - 1), time / TV_LINE_CYCLES);
    return time_to_nmi(m) + lines * WORK_IN_A_LINE + 1;
}

/* What was spent so far passes at the old pace, and the budget no longer holds. */
static void change_pace(struct zx81 *m)
{
    zx81_pass_time(m, UINT32_MAX);
    m->basic.budget = 0;
}

void zx81_stop_display(struct zx81 *m)
{
    change_pace(m);
    m->base.board.makes_nmi = false;
    set_bit(m, ZX81_CDFLAG, ZX81_SLOW_NOW, false);
}

void zx81_resume_display(struct zx81 *m)
{
    if (!has_bit(m, ZX81_CDFLAG, ZX81_SLOW_WANTED) || has_bit(m, ZX81_CDFLAG, ZX81_SLOW_NOW))
        return;
    spend(m, COST_RESUME_DISPLAY, 1);
    change_pace(m);
    set_bit(m, ZX81_CDFLAG, ZX81_SLOW_NOW, true);
    start_frame(m, zx80_now(&m->base) + TO_START_FRAME);
}

void zx81_set_pace(struct zx81 *m, bool is_slow)
{
    set_bit(m, ZX81_CDFLAG, ZX81_SLOW_WANTED, is_slow);
    if (is_slow)
        zx81_resume_display(m);
    else
        zx81_stop_display(m);
}

bool zx81_show_frame(struct zx81 *m)
{
    if (!count_frame(m))
        return true;
    scan_keys(m);
    if (has_bit(m, ZX81_CDFLAG, CDFLAG_KEY))
        return true;
    check_display_file(m);
    spend(m, m->base.board.is_pal ? COST_PAL_FRAME : COST_NTSC_FRAME, 1);
    return false;
}

bool zx81_is_breaking(struct zx81 *m)
{
    zx81_set_byte(m, ZX81_DEBOUNCE, UINT8_MAX);
    set_bit(m, ZX81_CDFLAG, CDFLAG_KEY, false);
    return (zx81_keys_down(&m->base) & ZX80_KEY_BIT(ZX80_KEY_SPACE)) != 0;
}
