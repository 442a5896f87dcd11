#include <string.h>

#include "common/atari/signals.h"
#include "common/disk/boot.h"
#include "player/machines/atari/addresses.h"
#include "player/machines/atari/atari.h"

#define OPCODE_BIT 0x2C

/* A program may have copied the ROM to the RAM under it. */
static bool holds_rom_code(const struct atari *atari, uint16_t address)
{
    return address >= ROM_START && address < M6502_NMI_VECTOR &&
           memcmp(&atari->cpu.memory[address], &atari->mmu.rom[address - ROM_START], 3) == 0;
}

void monitor_watch_firmware(struct atari *atari)
{
    const struct monitor *monitor = &atari->monitor;
    const uint16_t watched[] = { monitor->editor_get,
                                 monitor->editor_put,
                                 monitor->keyboard_get,
                                 OS_SIOV,
                                 OS_COLDSV,
                                 mmu_rom_word(&atari->mmu, M6502_RESET_VECTOR) };

    for (size_t i = 0; i < COUNT_OF(watched); i++)
        m6502_watch(&atari->cpu, watched[i], true);
}

void monitor_power_on(struct atari *atari)
{
    struct monitor *monitor = &atari->monitor;

    monitor->editor_get = (uint16_t)(mmu_rom_word(&atari->mmu, OS_EDITOR_GET) + 1);
    monitor->editor_put = (uint16_t)(mmu_rom_word(&atari->mmu, OS_EDITOR_PUT) + 1);
    monitor->keyboard_get = (uint16_t)(mmu_rom_word(&atari->mmu, OS_KEYBOARD_GET) + 1);
    monitor_watch_firmware(atari);
}

/* Starting and parking */

void monitor_park(struct atari *atari, enum parking parking)
{
    atari->monitor.parking = parking;
    atari->monitor.parked_at = atari->cpu.pc;
}

/* The program waits for the next frame, so that how long the loading took makes no difference. */
void monitor_note_start(struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;

    if (atari->monitor.started)
        return;
    atari->monitor.started = true;
    atari->monitor.cycles_before_start = m6502_program_cycles(cpu);
    monitor_park(atari, PARKED_FOR_FRAME);
}

void monitor_note_resident(struct atari *atari, unsigned end)
{
    for (unsigned page = BOOT_START >> 8; page < end >> 8 && end <= EXTENDED_WINDOW; page++)
        atari->cpu.pages[page] |= M6502_FIRMWARE;
    m6502_jump(&atari->cpu, atari->cpu.pc);
}

void monitor_note_signal(struct atari *atari, uint16_t signal)
{
    uint16_t place = (uint16_t)(atari->cpu.pc - 3);

    if (atari->cpu.memory[place] != OPCODE_BIT)
        return;
    if (signal == SIGNAL_ENDED) {
        outcome_note_end(atari);
    } else if (signal == SIGNAL_ERROR) {
        outcome_note_error(atari, place);
    } else if (!atari->monitor.started) {
        /* What sends it is the loader, which lies with any DOS below MEMLO. */
        monitor_note_resident(atari, MAX(atari_word(atari, OS_MEMLO), place + 0x100U));
        monitor_note_start(atari);
        m6502_pause(&atari->cpu);
    }
}

/* The firmware's routines */

/* What the editor prints while it reads a line is only the echo of the typing. */
static void note_printing(struct atari *atari)
{
    struct monitor *monitor = &atari->monitor;

    if (!outcome_is_known(&atari->outcome) && !waiting_is_inside_call(atari) &&
        monitor->printed_count < PRINTED_CAPACITY)
        monitor->printed[monitor->printed_count++] = atari->cpu.a;
}

void monitor_take_printed(struct atari *atari, struct buf *printed)
{
    if (printed != NULL)
        buf_add(printed, atari->monitor.printed, atari->monitor.printed_count);
    atari->monitor.printed_count = 0;
}

static void note_cold_start(struct atari *atari)
{
    outcome_note_cold_start(atari);
    loader_power_on(atari);
    atari_keys_hold_option(atari, true);
}

static void note_firmware_call(struct atari *atari)
{
    const struct monitor *monitor = &atari->monitor;
    uint16_t pc = atari->cpu.pc;

    if (pc == OS_SIOV)
        sio_serve_call(atari);
    else if (pc == monitor->editor_put)
        note_printing(atari);
    else if (pc == monitor->editor_get)
        waiting_begin_call(atari, ACTIVITY_WANTS_LINE);
    else if (pc == monitor->keyboard_get)
        waiting_begin_call(atari, ACTIVITY_WANTS_KEY);
    else if (pc == OS_COLDSV || pc == mmu_rom_word(&atari->mmu, M6502_RESET_VECTOR))
        note_cold_start(atari);
}

static void note_arrival(struct atari *atari)
{
    const struct m6502 *cpu = &atari->cpu;

    outcome_check_rom_entry(atari);
    if (waiting_has_returned(atari))
        waiting_end_call(atari);
    if (holds_rom_code(atari, cpu->pc))
        note_firmware_call(atari);
    else
        loader_arrive(atari);
}

/* The loader's routines are jams too. */
static void note_jam(struct atari *atari)
{
    if (loader_arrive(atari))
        atari->cpu.jammed = false;
    else
        outcome_note_jam(atari);
}

void monitor_note_stop(struct atari *atari, enum m6502_stop stop)
{
    if (stop == M6502_ARRIVED)
        note_arrival(atari);
    else if (stop == M6502_BROKE)
        outcome_note_break(atari);
    else if (stop == M6502_JAMMED)
        note_jam(atari);
}

void monitor_reset(struct atari *atari)
{
    waiting_end_call(atari);
    atari->monitor.parking = NOT_PARKED;
    outcome_reset(atari);
}

void monitor_start_frame(struct atari *atari)
{
    struct monitor *monitor = &atari->monitor;

    if (monitor->parking == PARKED_FOR_FRAME)
        monitor->parking = NOT_PARKED;
    outcome_start_frame(&atari->outcome);
}

bool monitor_wants_host(const struct atari *atari)
{
    const struct monitor *monitor = &atari->monitor;

    return monitor->started || outcome_is_known(&atari->outcome) ||
           waiting_activity(atari) != ACTIVITY_RUNNING ||
           monitor->printed_count > PRINTED_CAPACITY / 2;
}

/* Until the host has taken what was printed, the program counts as running. */
void monitor_status(const struct atari *atari, struct machine_status *status)
{
    *status = outcome_status_at(atari, ACTIVITY_RUNNING, atari->cpu.pc);
    if (atari->monitor.printed_count != 0 || atari->outcome.frames_held_back != 0)
        return;
    if (outcome_is_known(&atari->outcome))
        *status = atari->outcome.status;
    else
        status->activity = waiting_activity(atari);
}
