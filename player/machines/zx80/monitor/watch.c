/* Keeps the machine's status up to date from the firmware's events. */
#include "player/machine/digest.h"
#include "player/machines/zx80/monitor/monitor.h"

/* A first wait may be a timed one, so it gets time to end by itself. */
#define FRAMES_OF_A_FIRST_WAIT 120
#define FRAMES_OF_A_LATER_WAIT 4

#define STACK_ROOM 128 /* the bytes at the top of RAM, which any wait may change */

const char *const zx80_meanings[] = {
    [REPORT_NO_GO_SUB] = "RETURN without GO SUB",
    ZX80_SHARED_MEANINGS,
    NULL,
};

static int running_line(const struct zx80 *m)
{
    unsigned line = zx80_peek_word(m, m->model->ppc);
    return zx80_is_line_number(line) && !m->watch.started_itself ? (int)line : -1;
}

void zx80_watch_run(struct zx80 *m)
{
    m->watch.activity = ACTIVITY_RUNNING;
    m->watch.is_interpreting = true;
    m->watch.started_itself = false;
    m->watch.report = m->watch.line = -1;
}

void zx80_watch_edit(struct zx80 *m)
{
    if (m->watch.is_interpreting)
        m->watch.line = running_line(m);
    m->watch.is_interpreting = false;
}

void zx80_watch_report(struct zx80 *m)
{
    zx80_watch_edit(m);
    m->watch.report = (uint8_t)(zx80_byte(m, ZX80_ERR_NR) + 1);
}

void zx80_watch_wait(struct zx80 *m)
{
    struct zx80_watch *watch = &m->watch;
    if (watch->is_waiting)
        return;
    watch->is_waiting = true;
    if (watch->is_interpreting)
        return;
    zx80_tv_forget(&m->board.tv);
    if (watch->activity != ACTIVITY_RUNNING)
        return;
    if (watch->report > REPORT_DONE && watch->report != REPORT_STOP)
        watch->activity = ACTIVITY_FAILED;
    else if (watch->report >= 0 || (zx80_peek(m, m->model->flagx) & ZX80_FLAGX_INPUT) == 0)
        watch->activity = ACTIVITY_ENDED;
}

void zx80_watch_key(struct zx80 *m)
{
    m->watch.is_waiting = false;
    zx80_typist_release(&m->typist);
    if (!m->watch.is_interpreting)
        zx80_tv_forget(&m->board.tv);
}

void zx80_watch_stop(struct zx80 *m, enum activity activity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(m->watch.message, sizeof m->watch.message, format, arguments);
    va_end(arguments);
    zx80_watch_edit(m);
    m->watch.activity = activity;
    m->watch.address = m->board.cpu.pc;
}

void zx80_watch_reset(struct zx80 *m)
{
    zx80_watch_stop(m, ACTIVITY_CRASHED, "the machine has been reset by a jump to address 0");
}

/* A program that starts itself from the display file has left the wait for a key. */
void zx80_watch_machine_code(struct zx80 *m)
{
    if (m->watch.is_waiting) {
        zx80_watch_key(m);
        zx80_watch_run(m);
        m->watch.started_itself = true;
    }
}

uint64_t zx80_digest(const struct zx80 *m)
{
    return digest_bytes(0, m->board.ram + ZX80_SYSTEM_SIZE,
                        m->board.ram_mask + 1U - ZX80_SYSTEM_SIZE - STACK_ROOM);
}

static bool is_idle(const struct zx80_watch *watch)
{
    return watch->idle_frames >=
           (watch->has_waited ? FRAMES_OF_A_LATER_WAIT : FRAMES_OF_A_FIRST_WAIT);
}

void zx80_watch_end_frame(struct zx80 *m)
{
    struct zx80_watch *watch = &m->watch;
    if (!m->board.was_polled || m->host_keys != 0 || zx80_typist_is_busy(&m->typist)) {
        watch->idle_frames = 0;
        return;
    }
    uint64_t sum = m->model->digest(m);
    watch->idle_frames =
        sum == watch->memory_sum ? MIN(watch->idle_frames + 1, FRAMES_OF_A_FIRST_WAIT) : 0;
    watch->memory_sum = sum;
    watch->has_waited |= is_idle(watch);
}

static void describe_report(const struct zx80 *m, struct machine_status *status)
{
    const char *const *meanings = m->model->meanings;
    int known = 0;
    while (meanings[known] != NULL)
        known++;
    bool is_known = m->watch.report < known;
    snprintf(status->code, sizeof status->code, is_known ? "%X" : "%u", (uint8_t)m->watch.report);
    snprintf(status->message, sizeof status->message, "%s",
             is_known ? meanings[m->watch.report] : "set by the program");
}

void zx80_status(const struct machine *machine, struct machine_status *status)
{
    const struct zx80 *m = (const struct zx80 *)machine;
    const struct zx80_watch *watch = &m->watch;
    *status =
        (struct machine_status){ watch->activity, .line = watch->line, .address = -1, .stack = -1 };
    if (watch->activity == ACTIVITY_RUNNING) {
        if (watch->is_waiting)
            status->activity = watch->is_interpreting ? ACTIVITY_WANTS_KEY : ACTIVITY_WANTS_LINE;
        else if (is_idle(watch))
            status->activity = ACTIVITY_WANTS_KEY;
        if (watch->is_interpreting)
            status->line = running_line(m);
        if (m->board.in_program)
            status->address = m->board.cpu.pc;
    } else if (zx80_has_stopped(m)) {
        status->address = watch->address;
        snprintf(status->message, sizeof status->message, "%s", watch->message);
        z80_describe_jumps(&m->board.jumps, status->detail, sizeof status->detail);
    } else if (watch->report >= 0) {
        describe_report(m, status);
    }
    status->wants_number = status->activity == ACTIVITY_WANTS_LINE &&
                           (zx80_peek(m, m->model->flagx) & ZX80_FLAGX_NUMBER) != 0;
    status->statement = status->line < 0                   ? -1
                        : status->line == watch->last_line ? watch->statement
                                                           : 1;
}

/* Sinclair's ROM runs on the Z80, and tells of its events by these addresses. */
enum original_address {
    AT_RESET = 0x0000,
    AT_KEY_SCAN = 0x013F,
    AT_KEY_DECISION = 0x0188, /* Z: it has one */
    AT_SAVE = 0x01B6,
    AT_LOAD = 0x0206,
    AT_NEW_COMMAND = 0x0283,
    AT_EDIT_LINE = 0x02F7,
    AT_RUN = 0x043C,
    AT_LINE = 0x0444, /* also for a command, and an answer to INPUT */
    AT_REPORT = 0x0488,
    AT_GLYPH = 0x0580, /* A goes to DE; carry: there is room */
    AT_THEN = 0x08C1,  /* the condition is true */
};

void zx80_install_original(struct zx80 *m)
{
    static const uint16_t breakpoints[] = {
        AT_RESET,     AT_KEY_SCAN, AT_KEY_DECISION, AT_SAVE,   AT_LOAD,  AT_NEW_COMMAND,
        AT_EDIT_LINE, AT_RUN,      AT_LINE,         AT_REPORT, AT_GLYPH, AT_THEN,
    };
    for (size_t i = 0; i < COUNT_OF(breakpoints); i++)
        m->board.traps[breakpoints[i]] = true;
    zx80_repeat_rom(&m->board);
}

/* NEW resets the machine too. Its keyword is then the last thing that was read. */
static void watch_original_reset(struct zx80 *m)
{
    uint16_t at = zx80_word(m, ZX80_CH_ADD) - 1;
    while (at >= ZX80_PROGRAM && zx80_peek(m, at) == ZX80_SPACE)
        at--;
    if (m->watch.is_interpreting && zx80_peek(m, at) == ZX80_NEW)
        zx80_watch_edit(m);
    else if (zx80_now(m) > 0)
        zx80_watch_reset(m);
}

static void load_for_original(struct zx80 *m)
{
    zx80_watch_edit(m);
    zx80_load_tape(&m->board, ZX80_RAM);
    m->board.cpu.sp += 2;
    m->board.cpu.pc = AT_NEW_COMMAND;
}

void zx80_watch_original(struct zx80 *m)
{
    switch (m->board.cpu.pc % ZX80_ROM_SIZE) {
    case AT_RESET:
        watch_original_reset(m);
        break;
    case AT_KEY_SCAN:
        zx80_watch_wait(m);
        break;
    case AT_KEY_DECISION:
        if ((m->board.cpu.f & Z80_Z) != 0)
            zx80_watch_key(m);
        break;
    case AT_SAVE:
        zx80_save_tape(&m->board, ZX80_RAM, zx80_word(m, ZX80_E_LINE));
        break;
    case AT_LOAD:
        load_for_original(m);
        break;
    case AT_RUN:
        zx80_watch_run(m);
        break;
    case AT_LINE:
        if (zx80_word(m, ZX80_PPC) != ZX80_DIRECT && !zx80_is_in_input(m))
            zx80_watch_statement(m, true);
        break;
    case AT_THEN:
        if (m->watch.is_interpreting && zx80_byte(m, ZX80_ERR_NR) == ZX80_NO_ERROR)
            zx80_watch_statement(m, false);
        break;
    case AT_REPORT:
        zx80_watch_report(m);
        break;
    case AT_GLYPH:
        /* STR$ comes this way too, but writes below the display file. */
        if ((m->board.cpu.f & Z80_C) != 0 && m->board.cpu.de > zx80_word(m, ZX80_D_FILE))
            zx80_watch_print(m, m->board.cpu.a);
        break;
    default:
        zx80_watch_edit(m);
        break;
    }
}
