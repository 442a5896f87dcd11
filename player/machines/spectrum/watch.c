#include "player/machines/spectrum/watch.h"

#include <stdarg.h>

#include "common/charset/spectrum.h"
#include "player/machines/spectrum/command.h"
#include "player/machines/spectrum/crash.h"
#include "player/machines/spectrum/report.h"
#include "player/machines/spectrum/spectrum.h"

/* In frames. A program can leave the firmware unable to print its report. */
#define LONGEST_REPORT 25
#define LONGEST_MUTE 1500

#define CHANNEL_INPUT 2 /* where a channel has the address of its routine */

void watch_stop(struct spectrum *zx, enum activity activity, int report, const char *format, ...)
{
    struct watch *watch = &zx->watch;
    if (activity_is_over(watch->activity))
        return;
    watch->activity = activity;
    watch->stopped = true;
    watch->may_be_meant = false;
    watch->reporting = false;
    watch->report = report;
    watch->address = -1;
    watch->note[0] = '\0';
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
    watch->statement_frames = watch->mute_frames = 0;
    watch->detail[0] = watch->note[0] = '\0';
    watch->has_run = true;
    if (jumps_last(&zx->code.jumps).kind != JUMP_STATEMENT)
        jumps_add(&zx->code.jumps, JUMP_STATEMENT, 0, 0);
    stack_statement(zx);
    return true;
}

/* The editor lets in no line that gives these, so memory is not as it should be. */
static bool is_sign_of_damage(int report)
{
    return report == REPORT_NONSENSE || report == REPORT_DEVICE || report == REPORT_LOST ||
           report > REPORT_TAPE;
}

static void judge_error(struct spectrum *zx)
{
    struct watch *watch = &zx->watch;
    const char *text = report_text(watch->report);
    char fault[64];
    snprintf(fault, sizeof fault, "it stopped with report %c%s%s", report_code(watch->report),
             text != NULL ? ": " : "", text != NULL ? text : "");
    other_machines_check_report(zx);
    if (watch->stopped ||
        ((watch->in_usr || is_sign_of_damage(watch->report)) && crash_excuse(zx, fault)))
        return;
    snprintf(watch->detail, sizeof watch->detail, "%s", zx->stack.cause);
    if (watch->in_usr)
        crash_note_jumps(zx);
    else
        opense_hint(zx, watch->note, sizeof watch->note);
}

static void start_report(struct spectrum *zx, uint8_t report)
{
    struct watch *watch = &zx->watch;
    if (watch->stopped)
        return;
    watch->report = report;
    watch->address = -1;
    watch->activity = ACTIVITY_RUNNING;
    watch->reporting = true;
    watch->statement_frames = 0;
    if (report_is_clean(report)) {
        watch->detail[0] = '\0';
        stack_clean_end(zx);
    }
    if (watch->stopped)
        return;
    if (!watch->in_usr || spectrum_word(zx, SYS_PPC) <= LAST_LINE) { /* or it was overwritten */
        watch->line = spectrum_word(zx, SYS_PPC);
        watch->statement = zx->memory[SYS_SUBPPC];
    }
    if (!report_is_clean(report) && !report_is_from_outside(report))
        judge_error(zx);
}

static void crash_without_interrupts(struct spectrum *zx)
{
    crash_at(zx, zx->cpu.pc, "BASIC has locked up, since machine code left the interrupts off");
}

void watch_report(struct spectrum *zx)
{
    uint8_t report = zx->memory[SYS_ERR_NR] + 1;
    if (!zx->cpu.iff1 && report_is_clean(report))
        crash_without_interrupts(zx);
    start_report(zx, report);
}

void watch_say_report(struct spectrum *zx)
{
    if (!zx->watch.reporting && zx->watch.started && !activity_is_over(zx->watch.activity))
        start_report(zx, zx->cpu.a);
}

static void end_report(struct watch *watch)
{
    watch->activity = report_is_clean(watch->report) ? ACTIVITY_ENDED : ACTIVITY_FAILED;
    watch->reporting = false;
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

/* NEW does that, and so may machine code that has printed a report of its own. */
static void end_without_report(struct spectrum *zx)
{
    bool is_new = zx->watch.keyword == TOKEN_NEW || !zx->watch.in_usr;
    start_report(zx, is_new ? REPORT_OK : zx->memory[SYS_ERR_NR] + 1);
    if (!zx->watch.stopped)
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
    uint16_t input = spectrum_word(zx, spectrum_word(zx, SYS_CURCHL) + CHANNEL_INPUT);
    if (!zx->cpu.iff1 && input < SPECTRUM_ROM_SIZE && !zx->watch.reporting)
        crash_without_interrupts(zx);
    zx->watch.in_wait = true;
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
    zx->watch.in_wait = false;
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

static bool is_in_function(const struct spectrum *zx)
{
    uint16_t arguments = spectrum_word(zx, SYS_DEFADD);
    return arguments > spectrum_word(zx, SYS_PROG) && arguments < spectrum_word(zx, SYS_VARS);
}

/* Only PAUSE, the tape and a function that calls itself keep the firmware busy for so long. */
static void check_progress(struct spectrum *zx)
{
    struct watch *watch = &zx->watch;
    bool has_reason = watch->activity != ACTIVITY_RUNNING || watch->in_machine_code ||
                      zx->cpu.halted || zx->machine.loading || watch_reads_tape(watch) ||
                      is_in_function(zx);
    watch->mute_frames = has_reason ? 0 : watch->mute_frames + 1;
    if (watch->mute_frames == LONGEST_MUTE)
        crash_at(zx, zx->cpu.pc, "the Z80 is lost in the ROM, near $%04X", zx->cpu.pc);
}

void watch_end_frame(struct spectrum *zx)
{
    struct watch *watch = &zx->watch;
    check_progress(zx);
    watch->statement_frames += watch->statement_frames < UINT16_MAX;
    if (watch->reporting && watch->statement_frames == LONGEST_REPORT) {
        if (report_is_clean(watch->report))
            crash_at(zx, zx->cpu.pc, "BASIC has locked up while printing its report");
        else
            end_report(watch);
    }
    if (!zx->cpu.halted || zx->cpu.iff1 || watch->reporting)
        return;
    uint16_t halt = zx->cpu.pc - 1;
    if (halt < SPECTRUM_ROM_SIZE)
        crash_without_interrupts(zx);
    else
        crash_at(zx, halt, "the Z80 halted at $%04X with its interrupts off", halt);
}
