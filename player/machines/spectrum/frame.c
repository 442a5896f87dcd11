/* Runs the CPU from one place in the firmware to the next, and from frame to frame. */
#include "player/machines/spectrum/crash.h"
#include "player/machines/spectrum/printed.h"
#include "player/machines/spectrum/program.h"
#include "player/machines/spectrum/spectrum.h"

static void scan_keys(struct spectrum *zx)
{
    if (spectrum_return_address(zx) == firmware_address(zx, PLACE_IN_INTERRUPT))
        return;
    if (zx->watch.in_usr) {
        key_wait_call(zx);
        return;
    }
    uint16_t site = spectrum_word(zx, SYS_CH_ADD);
    typist_poll(zx, site);
    idle_poll(zx, site);
}

/* The firmware's own wait comes here too, and watch.c sees to that. */
static void look_for_key(struct spectrum *zx)
{
    if (zx->watch.in_usr && zx->cpu.iff1 && !zx->watch.in_wait) {
        zx->typist.flag_is_read = true;
        key_wait_call(zx);
    }
}

static void read_port(struct spectrum *zx)
{
    uint32_t site = (uint32_t)zx->cpu.bc << 16 | spectrum_word(zx, SYS_CH_ADD);
    if (!(zx->cpu.bc & 1))
        typist_poll(zx, site);
    idle_poll(zx, site);
}

static void peek(struct spectrum *zx)
{
    uint16_t address = zx->cpu.bc;
    if (address >= SYS_KSTATE && address <= SYS_LAST_K) {
        typist_poll_slowly(zx);
        idle_poll(zx, spectrum_word(zx, SYS_CH_ADD));
    } else if (address >= SYS_FRAMES && address < SYS_UDG) {
        idle_forget(zx);
        key_wait_read(zx, address);
    } else if (address < SPECTRUM_ROM_SIZE) {
        zx->cpu.bc = opense_read(zx, address);
    }
}

/* clang-format off */
static void (*const handlers[PLACE_STOP_COUNT])(struct spectrum *zx) = {
    [PLACE_RESET] = crash_reset,
    [PLACE_NEW] = crash_reset,
    [PLACE_RESTART] = crash_reset,
    [PLACE_REPORT] = watch_report,
    [PLACE_SAY_REPORT] = watch_say_report,
    [PLACE_PRINT] = printed_character,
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
    [PLACE_USR] = machine_code_usr,
    [PLACE_LOAD] = cassette_load,
    [PLACE_SAVE] = cassette_save,
    [PLACE_SAVE_GAP] = cassette_skip_gap,
    [PLACE_WAIT_TAPE] = watch_wait_tape,
    [PLACE_UNRUN] = machine_code_first_run,
    [PLACE_LOADED] = machine_code_first_run,
};
/* clang-format on */

/* The CPU stops wherever it passes between the program's machine code and the firmware. */
static void note_whose_code(struct spectrum *zx)
{
    bool in_program = zx->marks[zx->cpu.pc] & MARK_PROGRAM;
    if (zx->watch.in_machine_code && !in_program)
        machine_code_enter_rom(zx);
    else if (in_program && !zx->watch.in_machine_code)
        machine_code_leave_rom(zx);
    zx->watch.in_machine_code = in_program;
    zx->stop_mask = MARK_PLACE | (in_program ? MARK_FIRMWARE : MARK_PROGRAM);
}

/* Returns whether a statement starts here. */
static bool visit(struct spectrum *zx)
{
    unsigned place = zx->marks[zx->cpu.pc] & MARK_PLACE;
    if (place == PLACE_STATEMENT)
        return watch_statement(zx);
    if (place >= PLACE_STOP_COUNT)
        opense_mend(zx, place - PLACE_STOP_COUNT);
    else if (place != PLACE_NONE)
        handlers[place](zx);
    return false;
}

static bool run_and_count(struct spectrum *zx)
{
    uint32_t start = zx->cpu.clock - zx->ula.waited;
    bool stopped = spectrum_run_traced(zx, zx->machine.cycles_per_frame);
    if (zx->key_wait.sampling)
        key_wait_sample(zx);
    if (zx->watch.in_machine_code)
        zx->machine.program_cycles += zx->cpu.clock - zx->ula.waited - start;
    zx->machine.cycles = zx->frame_start + zx->cpu.clock;
    note_whose_code(zx); /* at the end of a frame too, or the interrupt would hide a call */
    return stopped;
}

static void end_frame(struct spectrum *zx)
{
    picture_end_frame(zx);
    sound_end_frame(zx);
    zx->cpu.clock -= zx->machine.cycles_per_frame;
    zx->frame_start += zx->machine.cycles_per_frame;
    zx->output = NULL;
    loader_end_frame(zx);
    typist_end_frame(zx);
    idle_end_frame(zx);
    key_wait_end_frame(zx);
    other_machines_end_frame(zx);
    stack_end_frame(zx);
    watch_end_frame(zx);
}

enum spectrum_event spectrum_advance(struct spectrum *zx, const struct frame_output *output)
{
    zx->output = output;
    picture_watch(zx);
    while (run_and_count(zx)) {
        if (visit(zx)) {
            zx->output = NULL;
            return EVENT_STATEMENT;
        }
    }
    end_frame(zx);
    return EVENT_FRAME;
}
