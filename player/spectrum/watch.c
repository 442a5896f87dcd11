#include "player/spectrum/watch.h"

#include <stdarg.h>

#include "common/charset/spectrum.h"
#include "player/spectrum/command.h"
#include "player/spectrum/opense.h"
#include "player/spectrum/report.h"
#include "player/spectrum/spectrum.h"

/* In frames. A program can leave the firmware unable to print its report. */
#define LONGEST_REPORT 25

void watch_stop(struct spectrum *zx, enum activity activity, int report, const char *format, ...)
{
    struct watch *watch = &zx->watch;
    if (activity_is_over(watch->activity))
        return;
    watch->activity = activity;
    watch->stopped = true;
    watch->reporting = false;
    watch->report = report;
    watch->address = -1;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(watch->detail, sizeof watch->detail, format, arguments);
    va_end(arguments);
}

bool watch_reads_tape(const struct watch *watch)
{
    return watch->keyword == TOKEN_LOAD || watch->keyword == TOKEN_VERIFY ||
           watch->keyword == TOKEN_MERGE;
}

/* A program that is over stays so, whatever the firmware does, until a statement runs. */
static void set_activity(struct spectrum *zx, enum activity activity)
{
    if (!activity_is_over(zx->watch.activity))
        zx->watch.activity = activity;
}

bool watch_statement(struct spectrum *zx)
{
    struct watch *watch = &zx->watch;
    if (!(zx->memory[SYS_FLAGS] & FLAGS_RUNNING))
        return false;
    watch->editing = watch->reporting = watch->prompting = watch->in_usr = false;
    if (watch->stopped) /* its place and its reason must last */
        return false;
    watch->activity = ACTIVITY_RUNNING;
    watch->line = spectrum_word(zx, SYS_PPC);
    watch->statement = zx->memory[SYS_SUBPPC];
    watch->keyword = zx->cpu.a;
    watch->text = spectrum_word(zx, SYS_CH_ADD);
    watch->untraced = true;
    watch->statement_frames = 0;
    watch->detail[0] = '\0';
    return true;
}

void watch_report(struct spectrum *zx)
{
    struct watch *watch = &zx->watch;
    if (watch->stopped)
        return;
    watch->report = (uint8_t)(zx->memory[SYS_ERR_NR] + 1);
    watch->address = -1;
    watch->line = spectrum_word(zx, SYS_PPC);
    watch->statement = zx->memory[SYS_SUBPPC];
    watch->activity = ACTIVITY_RUNNING;
    watch->reporting = true;
    watch->statement_frames = 0;
    if (watch->report != REPORT_TAPE)
        report_explain(zx, watch->detail, sizeof watch->detail);
}

static void end_report(struct watch *watch)
{
    watch->activity = report_is_clean(watch->report) ? ACTIVITY_ENDED : ACTIVITY_FAILED;
    watch->reporting = false;
}

void watch_reset(struct spectrum *zx)
{
    struct watch *watch = &zx->watch;
    if (!watch->started || activity_is_over(watch->activity))
        return;
    watch_stop(zx, ACTIVITY_CRASHED, -1, "the machine was reset");
    if (watch->in_usr)
        snprintf(watch->detail, sizeof watch->detail, "the machine was reset after USR %u",
                 watch->usr);
}

void watch_scroll_ask(struct spectrum *zx)
{
    zx->watch.prompting = true;
}

void watch_scroll_done(struct spectrum *zx)
{
    zx->watch.prompting = false;
    set_activity(zx, ACTIVITY_RUNNING);
}

/* NEW does that. */
static void end_without_report(struct spectrum *zx)
{
    zx->watch.report = REPORT_OK;
    zx->watch.address = -1;
    end_report(&zx->watch);
}

static void wait_in_editor(struct spectrum *zx, bool has_key)
{
    struct watch *watch = &zx->watch;
    bool busy = has_key || zx->memory[SYS_TV_FLAG] & TV_FLAG_REDRAW;
    watch->started = watch->editing = true;
    watch->wants_number = zx->memory[SYS_FLAGX] & FLAGX_NUMERIC;
    if (watch->reporting)
        end_report(watch);
    else if (zx->memory[SYS_FLAGX] & FLAGX_INPUT)
        set_activity(zx, busy ? ACTIVITY_RUNNING : ACTIVITY_WANTS_LINE);
    else if (!activity_is_over(watch->activity))
        end_without_report(zx);
}

void watch_wait_key(struct spectrum *zx)
{
    uint16_t caller = spectrum_return_address(zx);
    typist_serve(zx);
    bool has_key = zx->memory[SYS_FLAGS] & FLAGS_NEW_KEY;
    if (caller == firmware_address(zx, PLACE_IN_EDITOR))
        wait_in_editor(zx, has_key);
    else if (has_key)
        set_activity(zx, ACTIVITY_RUNNING);
    else if (caller == firmware_address(zx, PLACE_IN_SCROLL) ||
             caller == firmware_address(zx, PLACE_IN_SAVE))
        set_activity(zx, ACTIVITY_PAGING);
    else
        set_activity(zx, ACTIVITY_WANTS_KEY);
}

/* A real key can arrive between the start of the turn and here. */
void watch_take_key(struct spectrum *zx)
{
    bool in_editor = spectrum_return_address(zx) == firmware_address(zx, PLACE_IN_EDITOR);
    if (!(zx->cpu.f & Z80_C))
        return;
    set_activity(zx, ACTIVITY_RUNNING);
    if (in_editor && zx->cpu.a == SPECTRUM_ENTER && !(zx->memory[SYS_FLAGX] & FLAGX_INPUT)) {
        command_tokenize(zx);
        zx->watch.stopped = zx->watch.activity == ACTIVITY_BEYOND;
    }
}

void watch_wait_scroll(struct spectrum *zx)
{
    /* This loop passes over some keys without taking them. */
    zx->memory[SYS_FLAGS] &= ~FLAGS_NEW_KEY;
    typist_serve(zx);
    bool has_key = zx->memory[SYS_FLAGS] & FLAGS_NEW_KEY;
    set_activity(zx, has_key ? ACTIVITY_RUNNING : ACTIVITY_PAGING);
}

void watch_wait_tape(struct spectrum *zx)
{
    typist_wait(zx);
    set_activity(zx, zx->typist.keys != 0 ? ACTIVITY_RUNNING : ACTIVITY_PAGING);
}

void watch_pause(struct spectrum *zx)
{
    typist_wait(zx);
    bool ending = zx->typist.keys != 0 || zx->memory[SYS_FLAGS] & FLAGS_NEW_KEY;
    if (zx->cpu.bc == 0)
        set_activity(zx, ending ? ACTIVITY_RUNNING : ACTIVITY_WANTS_KEY);
}

void watch_usr(struct spectrum *zx)
{
    zx->watch.in_usr = true;
    zx->watch.usr = zx->cpu.bc;
    if (zx->cpu.bc < SPECTRUM_ROM_SIZE) {
        zx->watch.has_called_rom = true;
        zx->watch.rom_call = zx->cpu.bc;
        zx->cpu.bc = opense_entry(zx, zx->cpu.bc);
    }
}

void watch_end_frame(struct spectrum *zx)
{
    struct watch *watch = &zx->watch;
    watch->statement_frames += watch->statement_frames < UINT16_MAX;
    if (watch->reporting && watch->statement_frames == LONGEST_REPORT)
        end_report(watch);
    if (zx->cpu.halted && !zx->cpu.iff1 && !activity_is_over(watch->activity)) {
        watch_stop(zx, ACTIVITY_CRASHED, -1, "the Z80 halted with its interrupts off");
        watch->address = (uint16_t)(zx->cpu.pc - 1);
    }
}
