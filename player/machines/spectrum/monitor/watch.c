/*
 * Follows what BASIC is doing, from the places that it passes in the firmware.
 *
 * `10 INPUT a` passes PLACE_STATEMENT, and is running. It then turns round PLACE_WAIT_KEY from the
 * editor, and wants a line. After the answer comes PLACE_REPORT, but the program counts as over
 * only at the next wait, when the report is whole on the screen.
 */
#include <stdarg.h>

#include "player/machines/spectrum/monitor/monitor.h"

/* In frames. A program can leave the firmware unable to print its report. */
#define LONGEST_REPORT 25
#define LONGEST_MUTE 1500

#define CHANNEL_INPUT 2 /* where a channel has the address of its routine */

void spectrum_stop(struct spectrum *zx, enum activity activity, int report, const char *format, ...)
{
    struct spectrum_watch *watch = &zx->watch;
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

bool spectrum_reads_tape(const struct spectrum_watch *watch)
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

/* Returns whether it really runs, and is not just having its syntax checked. */
static bool watch_statement(struct spectrum *zx)
{
    struct spectrum_watch *watch = &zx->watch;
    if (!(zx->board.memory[SYS_FLAGS] & FLAGS_RUNNING))
        return false;
    watch->editing = watch->reporting = watch->prompting = watch->in_usr = false;
    if (watch->stopped) /* the place and the reason of the stop must stay on record */
        return false;
    watch->activity = ACTIVITY_RUNNING;
    watch->line = spectrum_word(&zx->board, SYS_PPC);
    watch->statement = zx->board.memory[SYS_SUBPPC];
    watch->keyword = zx->board.cpu.a;
    watch->text = spectrum_word(&zx->board, SYS_CH_ADD);
    watch->untraced = true;
    watch->statement_frames = watch->mute_frames = 0;
    watch->detail[0] = watch->note[0] = '\0';
    watch->has_run = true;
    if (z80_last_jump(&zx->jumps).kind != JUMP_STATEMENT)
        z80_note_jump(&zx->jumps, JUMP_STATEMENT, 0, 0);
    spectrum_stack_statement(zx);
    return true;
}

/* Reports. */

static inline bool report_is_clean(int report)
{
    return report == REPORT_OK || report == REPORT_STOP;
}

/* Whether the keys or the tape bring it about. */
static inline bool report_is_from_outside(int report)
{
    return report == REPORT_BREAK || report == REPORT_STOP_IN_INPUT || report == REPORT_BREAK_IN ||
           report == REPORT_TAPE;
}

/* The editor lets in no line that gives these reports, so memory is not as it should be. */
static bool is_sign_of_damage(int report)
{
    return report == REPORT_NONSENSE || report == REPORT_DEVICE || report == REPORT_LOST ||
           report > REPORT_TAPE;
}

static void judge_error(struct spectrum *zx)
{
    struct spectrum_watch *watch = &zx->watch;
    const char *text = spectrum_report_text(watch->report);
    char fault[64];
    snprintf(fault, sizeof fault, "it stopped with report %c%s%s",
             spectrum_report_code(watch->report), text != NULL ? ": " : "",
             text != NULL ? text : "");
    other_machines_check_report(zx);
    if (watch->stopped ||
        ((watch->in_usr || is_sign_of_damage(watch->report)) && spectrum_excuse(zx, fault)))
        return;
    snprintf(watch->detail, sizeof watch->detail, "%s", zx->stack.cause);
    if (watch->in_usr)
        z80_describe_jumps(&zx->jumps, watch->note, sizeof watch->note);
    else if (zx->firmware.reliance == RELIES_BY_CALL) /* a mere read causes no error in BASIC */
        opense_doubt(&zx->firmware, watch->note, sizeof watch->note);
}

static void start_report(struct spectrum *zx, uint8_t report)
{
    struct spectrum_watch *watch = &zx->watch;
    if (watch->stopped)
        return;
    watch->report = report;
    watch->address = -1;
    watch->activity = ACTIVITY_RUNNING;
    watch->reporting = true;
    watch->statement_frames = 0;
    if (report_is_clean(report)) {
        watch->detail[0] = '\0';
        spectrum_stack_clean_end(zx);
    }
    if (watch->stopped)
        return;
    if (!watch->in_usr ||
        spectrum_word(&zx->board, SYS_PPC) <= LAST_LINE) { /* machine code may use PPC as storage */
        watch->line = spectrum_word(&zx->board, SYS_PPC);
        watch->statement = zx->board.memory[SYS_SUBPPC];
    }
    if (!report_is_clean(report) && !report_is_from_outside(report))
        judge_error(zx);
}

static void crash_without_interrupts(struct spectrum *zx)
{
    spectrum_crash(zx, zx->board.cpu.pc,
                   "BASIC has locked up, since machine code left the interrupts off");
}

static void watch_report(struct spectrum *zx)
{
    if (zx->firmware.kind == FIRMWARE_OPENSE_2068 && free_2068_take_error(zx))
        return;
    uint8_t report = zx->board.memory[SYS_ERR_NR] + 1;
    if (!zx->board.cpu.iff1 && report_is_clean(report))
        crash_without_interrupts(zx);
    start_report(zx, report);
}

static void watch_say_report(struct spectrum *zx)
{
    if (!zx->watch.reporting && zx->watch.started && !activity_is_over(zx->watch.activity))
        start_report(zx, zx->board.cpu.a);
}

static void end_report(struct spectrum_watch *watch)
{
    watch->activity = report_is_clean(watch->report) ? ACTIVITY_ENDED : ACTIVITY_FAILED;
    watch->reporting = false;
}

/* Waits for a key. */

static void watch_scroll_ask(struct spectrum *zx)
{
    zx->watch.prompting = true;
}

static void watch_scroll_done(struct spectrum *zx)
{
    zx->watch.prompting = false;
    set_activity(zx, ACTIVITY_RUNNING);
}

/* NEW comes to the prompt with no report, and so may machine code that has printed its own. */
static void end_without_report(struct spectrum *zx)
{
    bool is_new = zx->watch.keyword == TOKEN_NEW || !zx->watch.in_usr;
    start_report(zx, is_new ? REPORT_OK : zx->board.memory[SYS_ERR_NR] + 1);
    if (!zx->watch.stopped)
        end_report(&zx->watch);
}

static void wait_in_editor(struct spectrum *zx, bool has_key)
{
    struct spectrum_watch *watch = &zx->watch;
    bool busy = has_key || zx->board.memory[SYS_TV_FLAG] & TV_FLAG_REDRAW;
    watch->started = watch->editing = true;
    watch->wants_number = zx->board.memory[SYS_FLAGX] & FLAGX_NUMERIC;
    if (watch->reporting)
        end_report(watch);
    else if (zx->board.memory[SYS_FLAGX] & FLAGX_INPUT)
        set_activity(zx, busy ? ACTIVITY_RUNNING : ACTIVITY_WANTS_LINE);
    else if (!activity_is_over(watch->activity))
        end_without_report(zx);
}

static void watch_wait_key(struct spectrum *zx)
{
    uint16_t caller = spectrum_return_address(&zx->board);
    uint16_t input =
        spectrum_word(&zx->board, spectrum_word(&zx->board, SYS_CURCHL) + CHANNEL_INPUT);
    if (!zx->board.cpu.iff1 && input < SPECTRUM_ROM_SIZE && !zx->watch.reporting)
        crash_without_interrupts(zx);
    zx->watch.in_wait = true;
    spectrum_typist_serve(zx);
    bool has_key = zx->board.memory[SYS_FLAGS] & FLAGS_NEW_KEY;
    if (caller == spectrum_address(zx, PLACE_IN_EDITOR))
        wait_in_editor(zx, has_key);
    else if (has_key)
        set_activity(zx, ACTIVITY_RUNNING);
    else if (caller == spectrum_address(zx, PLACE_IN_SCROLL) ||
             caller == spectrum_address(zx, PLACE_IN_SAVE))
        set_activity(zx, ACTIVITY_PAGING);
    else
        set_activity(zx, ACTIVITY_WANTS_KEY);
}

/* A real key can arrive between the start of the turn and here. */
static void watch_take_key(struct spectrum *zx)
{
    bool in_editor = spectrum_return_address(&zx->board) == spectrum_address(zx, PLACE_IN_EDITOR);
    zx->watch.in_wait = false;
    if (!(zx->board.cpu.f & Z80_C))
        return;
    set_activity(zx, ACTIVITY_RUNNING);
    if (in_editor && zx->board.cpu.a == SPECTRUM_ENTER &&
        !(zx->board.memory[SYS_FLAGX] & FLAGX_INPUT)) {
        spectrum_tokenize_command(&zx->board);
        zx->watch.stopped = zx->watch.activity == ACTIVITY_BEYOND;
    }
}

static void watch_wait_scroll(struct spectrum *zx)
{
    /* This loop passes over some keys without taking them. */
    zx->board.memory[SYS_FLAGS] &= ~FLAGS_NEW_KEY;
    spectrum_typist_serve(zx);
    bool has_key = zx->board.memory[SYS_FLAGS] & FLAGS_NEW_KEY;
    set_activity(zx, has_key ? ACTIVITY_RUNNING : ACTIVITY_PAGING);
}

static void watch_wait_tape(struct spectrum *zx)
{
    spectrum_typist_wait(zx);
    set_activity(zx, zx->board.typed_keys != 0 ? ACTIVITY_RUNNING : ACTIVITY_PAGING);
}

static void watch_pause(struct spectrum *zx)
{
    spectrum_typist_wait(zx);
    bool ending = zx->board.typed_keys != 0 || zx->board.memory[SYS_FLAGS] & FLAGS_NEW_KEY;
    if (zx->board.cpu.bc == 0)
        set_activity(zx, ending ? ACTIVITY_RUNNING : ACTIVITY_WANTS_KEY);
}

/* Looks at the keys that do not wait: INKEY$, IN, PEEK, and the ROM's routines from machine code.
 */

static void scan_keys(struct spectrum *zx)
{
    if (spectrum_return_address(&zx->board) == spectrum_address(zx, PLACE_IN_INTERRUPT))
        return;
    if (zx->watch.in_usr) {
        code_wait_call(zx);
        return;
    }
    uint16_t site = spectrum_word(&zx->board, SYS_CH_ADD);
    spectrum_typist_poll(zx, site);
    basic_wait_poll(zx, site);
}

/* The firmware's own wait comes here too, but watch_wait_key() has seen to that. */
static void look_for_key(struct spectrum *zx)
{
    if (zx->watch.in_usr && zx->board.cpu.iff1 && !zx->watch.in_wait) {
        zx->typist.flag_is_read = true;
        code_wait_call(zx);
    }
}

static void read_port(struct spectrum *zx)
{
    uint32_t site = (uint32_t)zx->board.cpu.bc << 16 | spectrum_word(&zx->board, SYS_CH_ADD);
    if (!(zx->board.cpu.bc & 1))
        spectrum_typist_poll(zx, site);
    basic_wait_poll(zx, site);
}

static void peek(struct spectrum *zx)
{
    uint16_t address = zx->board.cpu.bc;
    if (address >= SYS_KSTATE && address <= SYS_LAST_K) {
        spectrum_typist_poll_slowly(zx);
        basic_wait_poll(zx, spectrum_word(&zx->board, SYS_CH_ADD));
    } else if (address >= SYS_FRAMES && address < SYS_UDG) {
        basic_wait_forget(zx);
        code_wait_read(zx, address);
    } else if (zx->firmware.kind == FIRMWARE_OPENSE_2068) {
        free_2068_peek(zx);
    } else if (address < SPECTRUM_ROM_SIZE) {
        zx->board.cpu.bc = opense_read(&zx->firmware, address);
    }
}

/* Printing. */

/* Reports, prompts, the echo of typing and the names of files on tape are the firmware's. */
static bool is_programs_own(const struct spectrum *zx)
{
    const struct spectrum_watch *watch = &zx->watch;
    bool uses_tape = spectrum_reads_tape(watch) || watch->keyword == TOKEN_SAVE;
    return !activity_is_over(watch->activity) && !watch->reporting && !watch->prompting &&
           !uses_tape && watch->keyword != TOKEN_NEW &&
           !(zx->board.memory[SYS_FLAGX] & FLAGX_INPUT) &&
           !(zx->board.memory[SYS_FLAGS] & FLAGS_PRINTER);
}

static void watch_print(struct spectrum *zx)
{
    uint8_t code = zx->board.cpu.a;
    uint16_t font = spectrum_word(&zx->board, SYS_CHARS);
    zx->watch.mute_frames = 0;
    if (font != ROM_FONT)
        zx->watch.font = font;

    /* A keyword comes back through here, a letter at a time. */
    if (code >= SPECTRUM_FIRST_KEYWORD || timex_prints_as_keyword(&zx->board, code))
        return;

    /* The other control codes move or colour; a comma or TAB comes back as spaces. */
    if (spectrum_is_meaningless(code))
        code = '?';
    struct buf *printed = zx->board.output->printed;
    if (printed != NULL && (code >= ' ' || code == SPECTRUM_ENTER) && is_programs_own(zx))
        buf_add_byte(printed, code);
}

static void skip_tape_gap(struct spectrum *zx)
{
    zx->board.cpu.bc = 0x0100 | (zx->board.cpu.bc & 0xFF);
}

/* clang-format off */
static void (*const handlers[PLACE_STOP_COUNT])(struct spectrum *zx) = {
    [PLACE_RESET] = spectrum_check_reset,
    [PLACE_NEW] = spectrum_check_reset,
    [PLACE_RESTART] = spectrum_check_reset,
    [PLACE_REPORT] = watch_report,
    [PLACE_SAY_REPORT] = watch_say_report,
    [PLACE_PRINT] = watch_print,
    [PLACE_SCROLL_ASK] = watch_scroll_ask,
    [PLACE_SCROLL_DONE] = watch_scroll_done,
    [PLACE_WAIT_KEY] = watch_wait_key,
    [PLACE_TAKE_KEY] = watch_take_key,
    [PLACE_WAIT_SCROLL] = watch_wait_scroll,
    [PLACE_PAUSE] = watch_pause,
    [PLACE_KEY_SCAN] = scan_keys,
    [PLACE_KEY_INPUT] = look_for_key,
    [PLACE_IN] = read_port,
    [PLACE_PEEK] = peek,
    [PLACE_USR] = spectrum_check_usr,
    [PLACE_AFTER_USR] = free_2068_end_usr,
    [PLACE_CHANNEL] = free_2068_use_channel,
    [PLACE_LOAD] = spectrum_load_block,
    [PLACE_SAVE] = spectrum_save_block,
    [PLACE_SAVE_GAP] = skip_tape_gap,
    [PLACE_WAIT_TAPE] = watch_wait_tape,
    [PLACE_UNRUN] = spectrum_check_first_run,
    [PLACE_LOADED] = spectrum_check_first_run,
};
/* clang-format on */

bool spectrum_watch_place(struct spectrum *zx)
{
    unsigned place = zx->board.marks[zx->board.cpu.pc] & MARK_PLACE;
    if (place == PLACE_STATEMENT)
        return watch_statement(zx);
    if (place >= PLACE_STOP_COUNT)
        opense_run_hook(&zx->board, place - PLACE_STOP_COUNT);
    else if (place != PLACE_NONE)
        handlers[place](zx);
    return false;
}

static bool is_in_function(const struct spectrum *zx)
{
    uint16_t arguments = spectrum_word(&zx->board, SYS_DEFADD);
    return arguments > spectrum_word(&zx->board, SYS_PROG) &&
           arguments < spectrum_word(&zx->board, SYS_VARS);
}

/* Only PAUSE, the tape and a function that calls itself keep the firmware busy for so long. */
static void check_progress(struct spectrum *zx)
{
    struct spectrum_watch *watch = &zx->watch;
    bool has_reason = watch->activity != ACTIVITY_RUNNING || watch->in_machine_code ||
                      zx->board.cpu.halted || zx->board.machine.loading ||
                      spectrum_reads_tape(watch) || is_in_function(zx);
    watch->mute_frames = has_reason ? 0 : watch->mute_frames + 1;
    if (watch->mute_frames == LONGEST_MUTE)
        spectrum_crash(zx, zx->board.cpu.pc, "the Z80 is lost in the ROM, near $%04X",
                       zx->board.cpu.pc);
}

void spectrum_watch_end_frame(struct spectrum *zx)
{
    struct spectrum_watch *watch = &zx->watch;
    check_progress(zx);
    watch->statement_frames += watch->statement_frames < UINT16_MAX;
    if (watch->reporting && watch->statement_frames == LONGEST_REPORT) {
        if (report_is_clean(watch->report))
            spectrum_crash(zx, zx->board.cpu.pc, "BASIC has locked up while printing its report");
        else
            end_report(watch);
    }
    if (!zx->board.cpu.halted || zx->board.cpu.iff1 || watch->reporting)
        return;
    uint16_t halt = zx->board.cpu.pc - 1;
    if (halt < SPECTRUM_ROM_SIZE)
        crash_without_interrupts(zx);
    else
        spectrum_crash(zx, halt, "the Z80 halted at $%04X with its interrupts off", halt);
}

static void describe_end(const struct spectrum_watch *watch, struct machine_status *status)
{
    status->address = watch->address;
    status->may_be_meant = watch->stopped && watch->may_be_meant;
    snprintf(status->detail, sizeof status->detail, "%s", watch->note);
    if (watch->activity == ACTIVITY_ENDED && !watch->has_run) {
        status->never_started = true;
        status->code[0] = spectrum_report_code(REPORT_OK);
        snprintf(status->message, sizeof status->message, "%s", watch->detail);
        return;
    }
    if (watch->report < 0) {
        snprintf(status->message, sizeof status->message, "%s", watch->detail);
        return;
    }
    const char *text = spectrum_report_text(watch->report);
    status->code[0] = spectrum_report_code(watch->report);
    snprintf(status->message, sizeof status->message, "%s%s%s",
             text != NULL ? text : "a report of the program's own",
             watch->detail[0] != '\0' ? ": " : "", watch->detail);
}

void spectrum_status(const struct machine *machine, struct machine_status *status)
{
    const struct spectrum *zx = (const struct spectrum *)machine;
    const struct spectrum_watch *watch = &zx->watch;
    bool in_program = watch->line != DIRECT_LINE;
    *status = (struct machine_status){
        .activity = watch->activity,
        .line = in_program ? watch->line : -1,
        .statement = in_program ? watch->statement : -1,
        .address = watch->in_machine_code ? zx->board.cpu.pc : -1,
        .stack = -1,
        .wants_number = watch->activity == ACTIVITY_WANTS_LINE && watch->wants_number,
    };
    if (activity_is_over(watch->activity))
        describe_end(watch, status);
    else if (watch->activity == ACTIVITY_RUNNING && spectrum_waits_for_key(zx))
        status->activity = ACTIVITY_WANTS_KEY;
    else if (watch->activity == ACTIVITY_RUNNING && (watch->in_usr || watch->in_machine_code))
        spectrum_doubt(zx, status->doubt, sizeof status->doubt);
}
