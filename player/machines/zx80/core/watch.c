#include "player/machines/zx80/core/watch.h"

#include <zlib.h>

/* A first wait may be a timed one, so it gets time to end by itself. */
#define FRAMES_OF_A_FIRST_WAIT 120
#define FRAMES_OF_A_LATER_WAIT 4

#define STACK_ROOM 128

static const char *const meanings[] = {
    [REPORT_DONE] = "done",
    [REPORT_NO_FOR] = "NEXT with a variable that no FOR has set",
    [REPORT_UNKNOWN_VARIABLE] = "unknown variable",
    [REPORT_SUBSCRIPT] = "subscript out of range",
    [REPORT_NO_ROOM] = "no room in memory",
    [REPORT_SCREEN_FULL] = "the screen is full",
    [REPORT_OVERFLOW] = "arithmetic overflow",
    [REPORT_NO_GO_SUB] = "RETURN without GO SUB",
    [REPORT_DIRECT_INPUT] = "INPUT as a direct command",
    [REPORT_STOP] = "STOP",
};

static int running_line(const struct zx80 *m)
{
    unsigned line = zx80_word(m, ZX80_PPC);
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
    zx80_tv_forget(&m->tv);
    if (watch->activity != ACTIVITY_RUNNING)
        return;
    if (watch->report > REPORT_DONE && watch->report != REPORT_STOP)
        watch->activity = ACTIVITY_FAILED;
    else if (watch->report >= 0 || !zx80_is_in_input(m))
        watch->activity = ACTIVITY_ENDED;
}

void zx80_watch_key(struct zx80 *m)
{
    m->watch.is_waiting = false;
    zx80_typist_release(&m->typist);
    if (!m->watch.is_interpreting)
        zx80_tv_forget(&m->tv);
}

void zx80_watch_stop(struct zx80 *m, enum activity activity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(m->watch.message, sizeof m->watch.message, format, arguments);
    va_end(arguments);
    zx80_watch_edit(m);
    m->watch.activity = activity;
    m->watch.address = m->cpu.pc;
}

void zx80_watch_reset(struct zx80 *m)
{
    zx80_watch_stop(m, ACTIVITY_CRASHED, "the machine has been reset by a jump to address 0");
}

static bool is_idle(const struct zx80_watch *watch)
{
    return watch->idle_frames >=
           (watch->has_waited ? FRAMES_OF_A_LATER_WAIT : FRAMES_OF_A_FIRST_WAIT);
}

void zx80_watch_end_frame(struct zx80 *m)
{
    struct zx80_watch *watch = &m->watch;
    if (!m->typist.was_polled || m->keys != 0 || zx80_typist_is_busy(&m->typist)) {
        watch->idle_frames = 0;
        return;
    }
    uint32_t sum = (uint32_t)crc32(0, m->ram + ZX80_SYSTEM_SIZE,
                                   m->ram_mask + 1U - ZX80_SYSTEM_SIZE - STACK_ROOM);
    watch->idle_frames =
        sum == watch->memory_sum ? MIN(watch->idle_frames + 1, FRAMES_OF_A_FIRST_WAIT) : 0;
    watch->memory_sum = sum;
    watch->has_waited |= is_idle(watch);
}

void zx80_watch_status(const struct zx80 *m, struct machine_status *status)
{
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
        if (m->in_program)
            status->address = m->cpu.pc;
    } else if (zx80_has_stopped(m)) {
        status->address = watch->address;
        snprintf(status->message, sizeof status->message, "%s", watch->message);
        jumps_describe(&m->jumps, status->detail, sizeof status->detail);
    } else if (watch->report >= 0) {
        snprintf(status->code, sizeof status->code, "%u", (uint8_t)watch->report);
        snprintf(status->message, sizeof status->message, "%s",
                 watch->report <= REPORT_STOP ? meanings[watch->report] : "set by the program");
    }
    status->wants_number = status->activity == ACTIVITY_WANTS_LINE &&
                           (zx80_byte(m, ZX80_FLAGX) & ZX80_FLAGX_NUMBER) != 0;
    status->statement = status->line < 0                   ? -1
                        : status->line == watch->last_line ? watch->statement
                                                           : 1;
}
