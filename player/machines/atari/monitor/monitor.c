/*
 * Follows a run. The CPU stops wherever it enters a routine that matters: the editor's put routine
 * gives what is printed, the get routines show a wait, and SIOV and the loader's addresses are
 * served from outside. A program or its loader can also send a signal.
 */
#include "player/machines/atari/monitor/monitor.h"

#include <stdio.h>
#include <string.h>

#include "common/atari/signals.h"

/* Longer than any OS takes from the RESET key to a program's own routine for it. */
#define RESET_FRAMES 30

/* A disk that sends no signal has loaded once its drive has been quiet for this long. */
#define QUIET_FRAMES 30
#define LONGEST_BOOT_FRAMES 1500
#define LONGEST_ENTER_FRAMES 30000 /* BASIC takes minutes to tokenize a long listing */

/* Signals, and other reads */

/* The program waits for the next frame, so that how long the loading took makes no difference. */
void atari_note_start(struct atari_monitor *monitor)
{
    if (monitor->started)
        return;
    monitor->started = true;
    monitor->cycles_before_start = m6502_program_cycles(&monitor->atari.cpu);
    atari_park(&monitor->atari, PARKED_FOR_FRAME);
}

static void note_end(struct atari_monitor *monitor)
{
    atari_conclude(monitor, ACTIVITY_ENDED, -1, "%s", "");
}

static void note_signal(struct atari_monitor *monitor, uint16_t signal)
{
    uint16_t place = (uint16_t)(monitor->atari.cpu.pc - 3);

    if (monitor->atari.cpu.memory[place] != OPCODE_BIT)
        return;
    if (signal == SIGNAL_ENDED) {
        note_end(monitor);
    } else if (signal == SIGNAL_ERROR) {
        atari_fail(monitor, place, monitor->atari.cpu.a, atari_error_text(monitor->atari.cpu.a));
    } else if (signal == SIGNAL_BASIC) {
        atari_basic_note_request(monitor);
    } else if (!monitor->started) {
        /* What sends it is the loader, which lies with any DOS below MEMLO. */
        atari_mark_resident(&monitor->atari,
                            MAX(atari_word(&monitor->atari, OS_MEMLO), place + 0x100U));
        atari_note_start(monitor);
        m6502_pause(&monitor->atari.cpu);
    }
}

static void on_read(struct atari *atari, uint16_t address)
{
    struct atari_monitor *monitor = (struct atari_monitor *)atari;

    if (address >= SIGNAL_ENDED && address <= SIGNAL_BASIC)
        note_signal(monitor, address);
    else if (is_slot_address(address))
        atari_basic_note_rom_read(monitor, address);
    else
        atari_input_note_read(monitor, address);
}

/* The firmware's routines */

/* A program may have copied the ROM to the RAM under it. */
static bool holds_rom_code(const struct atari_monitor *monitor, uint16_t address)
{
    return address >= ROM_START && address < M6502_NMI_VECTOR &&
           memcmp(&monitor->atari.cpu.memory[address], &monitor->atari.mmu.rom[address - ROM_START],
                  3) == 0;
}

void atari_watch_firmware(struct atari_monitor *monitor)
{
    const uint16_t watched[] = { monitor->editor_get,
                                 monitor->editor_put,
                                 monitor->keyboard_get,
                                 OS_SIOV,
                                 OS_COLDSV,
                                 mmu_rom_word(&monitor->atari.mmu, M6502_RESET_VECTOR) };

    for (size_t i = 0; i < COUNT_OF(watched); i++)
        m6502_watch(&monitor->atari.cpu, watched[i], true);
}

/* What the editor prints while it reads a line is only the echo of the typing. */
static void note_printing(struct atari_monitor *monitor)
{
    if (atari_is_over(monitor) || atari_input_is_inside_call(monitor) ||
        monitor->printed_count == PRINTED_CAPACITY)
        return;
    monitor->printed[monitor->printed_count++] = monitor->atari.cpu.a;
    atari_basic_note_printing(monitor, monitor->atari.cpu.a);
}

void atari_take_printed(struct atari_monitor *monitor, struct buf *printed)
{
    size_t taken = monitor->printed_count - monitor->basic.held;

    if (printed != NULL)
        buf_add(printed, monitor->printed, taken);
    monitor->printed_count -= taken;
    memmove(monitor->printed, monitor->printed + taken, monitor->printed_count);
}

static void note_reading(struct atari_monitor *monitor, enum activity kind)
{
    if (!atari_input_is_inside_call(monitor))
        atari_basic_note_reading(monitor);
    atari_input_begin_call(monitor, kind);
}

static void note_cold_start(struct atari_monitor *monitor)
{
    atari_judge_cold_start(monitor);
    xex_loader_power_on(&monitor->loader, &monitor->atari);
    atari_keys_hold_option(&monitor->atari, true);
}

static void check_lost_sector(struct atari_monitor *monitor)
{
    struct sio *sio = &monitor->atari.sio;

    if (sio->lost_sector != 0)
        atari_conclude(monitor, ACTIVITY_CRASHED, -1,
                       "it needs sector %u, but the disk image is cut off after sector %u",
                       sio->lost_sector, sio->last_sector_present);
    sio->lost_sector = 0;
}

static void serve_disk_call(struct atari_monitor *monitor)
{
    atari_basic_note_serial_call(monitor);
    siov_serve(&monitor->atari);
    check_lost_sector(monitor);
    m6502_return(&monitor->atari.cpu);
}

static void note_firmware_call(struct atari_monitor *monitor)
{
    uint16_t pc = monitor->atari.cpu.pc;

    if (pc == OS_SIOV)
        serve_disk_call(monitor);
    else if (pc == monitor->editor_put)
        note_printing(monitor);
    else if (pc == monitor->editor_get)
        note_reading(monitor, ACTIVITY_WANTS_LINE);
    else if (pc == monitor->keyboard_get)
        note_reading(monitor, ACTIVITY_WANTS_KEY);
    else if (pc == OS_COLDSV || pc == mmu_rom_word(&monitor->atari.mmu, M6502_RESET_VECTOR))
        note_cold_start(monitor);
}

/* Returns false if the CPU is at none of the loader's addresses. */
static bool run_loader(struct atari_monitor *monitor)
{
    enum xex_loader_event event = xex_loader_arrive(&monitor->loader, &monitor->atari);

    /* A program that cannot be loaded makes no report, so no script can expect this. */
    if (monitor->loader.fault[0] != '\0') {
        atari_conclude(monitor, ACTIVITY_CRASHED, -1, "%s", monitor->loader.fault);
        monitor->outcome.status.never_started = true;
    }
    if (event == LOADER_STARTS_PROGRAM)
        atari_note_start(monitor);
    else if (event == LOADER_PROGRAM_ENDED)
        note_end(monitor);
    return event != LOADER_ELSEWHERE;
}

static void note_arrival(struct atari_monitor *monitor, struct tracer *tracer)
{
    atari_judge_rom_entry(monitor);
    atari_judge_dos_entry(monitor);
    atari_input_check_return(monitor);
    if (holds_rom_code(monitor, monitor->atari.cpu.pc))
        note_firmware_call(monitor);
    else if (monitor->atari.cpu.pc == monitor->basic.entry.address)
        atari_basic_note_statement(monitor, tracer);
    else
        run_loader(monitor);
}

/* A copy of our BASIC in RAM is not run, since the program has made it to change Atari's code. */
static bool run_interpreter(struct atari_monitor *monitor)
{
    return monitor->has_own_basic && !mmu_is_ram(&monitor->atari, CARTRIDGE_UPPER_HALF) &&
           interpreter_arrive(&monitor->interpreter, &monitor->atari);
}

static void on_stop(struct atari *atari, enum m6502_stop stop, struct tracer *tracer)
{
    struct atari_monitor *monitor = (struct atari_monitor *)atari;

    if (stop == M6502_ARRIVED)
        note_arrival(monitor, tracer);
    else if (stop == M6502_BROKE)
        atari_judge_break(monitor);
    else if (run_loader(monitor))
        monitor->atari.cpu.jammed = false; /* the loader's routines are jams too */
    else if (!run_interpreter(monitor))
        atari_judge_jam(monitor);
}

/* Frames */

static void reset(struct atari_monitor *monitor)
{
    atari_reset(&monitor->atari);
    atari_input_end_call(monitor);
    monitor->basic.is_running = false;
    monitor->outcome.status.activity = ACTIVITY_RUNNING;
    monitor->outcome.frames_held_back = 0;
    monitor->outcome.frames_of_reset = monitor->atari.line_cycle != 0 ? RESET_FRAMES : 0;
}

void atari_monitor_frame(struct atari_monitor *monitor, const struct frame_output *output)
{
    static const struct atari_observer observer = { on_stop, on_read };
    struct atari_outcome *outcome = &monitor->outcome;

    if (atari_input_press_keys(monitor))
        reset(monitor);
    outcome->breaks = 0;
    outcome->frames_of_reset -= outcome->frames_of_reset > 0;
    outcome->frames_held_back -= outcome->frames_held_back > 0;
    atari_input_start_frame(monitor);
    atari_basic_trace(monitor, output->tracer);
    atari_run_frame(&monitor->atari, output, &observer);
    atari_input_end_frame(monitor);
    atari_basic_end_frame(monitor);
    check_lost_sector(monitor);
    monitor->atari.machine.program_cycles -= monitor->cycles_before_start;
}

/* Without a disk to wait for, it is the cartridge's first instruction that counts. */
static bool has_booted(const struct atari_monitor *monitor, bool awaits_basic)
{
    const struct atari *atari = &monitor->atari;
    uint64_t used = atari->sio.last_used;

    if (monitor->started || atari_is_over(monitor) ||
        atari_input_activity(monitor) != ACTIVITY_RUNNING ||
        monitor->printed_count > PRINTED_CAPACITY / 2)
        return true;
    if (awaits_basic || monitor->basic.is_running)
        return false;
    if (used == 0)
        return atari->sio.drives[0].offset == 0 && atari->machine.program_cycles != 0;
    return atari->line_cycle - used > (uint64_t)QUIET_FRAMES * atari->machine.cycles_per_frame;
}

void atari_boot(struct atari_monitor *monitor, bool awaits_basic)
{
    struct atari *atari = &monitor->atari;

    monitor->editor_get = (uint16_t)(mmu_rom_word(&atari->mmu, OS_EDITOR_GET) + 1);
    monitor->editor_put = (uint16_t)(mmu_rom_word(&atari->mmu, OS_EDITOR_PUT) + 1);
    monitor->keyboard_get = (uint16_t)(mmu_rom_word(&atari->mmu, OS_KEYBOARD_GET) + 1);
    atari_watch_firmware(monitor);
    if (monitor->basic.entry.address != 0)
        m6502_watch(&atari->cpu, monitor->basic.entry.address, true);
    xex_loader_power_on(&monitor->loader, atari);
    atari_keys_hold_option(atari, true);
    reset(monitor);

    for (unsigned i = 0;
         i < (monitor->basic.is_running ? LONGEST_ENTER_FRAMES : LONGEST_BOOT_FRAMES) &&
         !has_booted(monitor, awaits_basic);
         i++)
        atari_monitor_frame(monitor, &(struct frame_output){ 0 });
    if (monitor->loader.end == 0 && atari->sio.last_used != 0 && !monitor->started)
        atari_judge_disk_boot(monitor);
}

/* Until the host has taken what was printed, the program counts as running. */
void atari_status(const struct atari_monitor *monitor, struct machine_status *status)
{
    *status = atari_status_at(monitor, ACTIVITY_RUNNING, monitor->atari.cpu.pc);
    if (monitor->printed_count != 0 || monitor->outcome.frames_held_back != 0)
        return;
    if (atari_is_over(monitor)) {
        *status = monitor->outcome.status;
        return;
    }
    status->activity = atari_input_activity(monitor);
    if (monitor->basic.doubt != NULL)
        snprintf(status->doubt, sizeof status->doubt, "%s", monitor->basic.doubt);
    if (status->activity == ACTIVITY_WANTS_LINE)
        atari_basic_describe_wait(monitor, status);
}
