/* What the program is doing. Both firmwares tell of the same events, so scripts suit either. */
#ifndef PLAYER_MACHINES_ZX80_CORE_WATCH_H
#define PLAYER_MACHINES_ZX80_CORE_WATCH_H

#include "player/machines/zx80/core/zx80.h"

enum report {
    REPORT_DONE,
    REPORT_NO_FOR,
    REPORT_UNKNOWN_VARIABLE,
    REPORT_SUBSCRIPT,
    REPORT_NO_ROOM,
    REPORT_SCREEN_FULL,
    REPORT_OVERFLOW,
    REPORT_NO_GO_SUB,
    REPORT_DIRECT_INPUT,
    REPORT_STOP,
};

/* A command starts to run, or an answer to INPUT does. */
void zx80_watch_run(struct zx80 *m);

/* The editor takes over, for a command or an answer. */
void zx80_watch_edit(struct zx80 *m);

/* The report in ERR_NR and PPC is about to be shown. */
void zx80_watch_report(struct zx80 *m);

/* The screen is complete, and the firmware waits for a key; and then has one. */
void zx80_watch_wait(struct zx80 *m);
void zx80_watch_key(struct zx80 *m);

/* The next statement of the line in PPC starts to run: its first, or one that follows THEN. */
static inline void zx80_watch_statement(struct zx80 *m, bool is_first)
{
    struct zx80_watch *watch = &m->watch;
    watch->last_line = zx80_word(m, ZX80_PPC);
    if (jumps_last(&m->jumps).kind != JUMP_STATEMENT)
        jumps_add(&m->jumps, JUMP_STATEMENT, 0, 0);
    watch->statement = is_first ? 1 : MIN(watch->statement + 1, UINT8_MAX);
    if (m->tracer != NULL && watch->last_line != ZX80_DIRECT)
        m->tracer->step(m->tracer, TRACE_STATEMENT(watch->last_line, watch->statement),
                        zx80_now(m));
}

/* A glyph reaches the display file, or PRINT ends a line. */
static inline void zx80_watch_print(struct zx80 *m, unsigned code)
{
    if (m->printed != NULL && m->watch.is_interpreting)
        buf_add_byte(m->printed, code);
}

/* Stops the machine for good, as ACTIVITY_CRASHED or ACTIVITY_BEYOND. */
void zx80_watch_stop(struct zx80 *m, enum activity activity, const char *format, ...)
    PRINTF_LIKE(3, 4);

void zx80_watch_reset(struct zx80 *m);

/* Call before the typist forgets that the keys were polled. */
void zx80_watch_end_frame(struct zx80 *m);

static inline bool zx80_has_stopped(const struct zx80 *m)
{
    return m->watch.activity == ACTIVITY_CRASHED || m->watch.activity == ACTIVITY_BEYOND;
}

void zx80_watch_status(const struct zx80 *m, struct machine_status *status);

#endif
