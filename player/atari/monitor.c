#include <stdio.h>
#include <string.h>

#include "common/atari/signals.h"
#include "common/disk/boot.h"
#include "player/atari/addresses.h"
#include "player/atari/atari.h"
#include "player/atari/errors.h"
#include "player/atari/os/rom.h"

#define OPCODE_JSR 0x20
#define OPCODE_BIT 0x2C
#define OPCODE_JMP 0x4C
#define OPCODE_JMP_INDIRECT 0x6C

/* After an error's signal, time for its message to reach the screen. */
#define ERROR_MESSAGE_FRAMES 4

/* Longer than any OS takes from the RESET key to a program's own routine for it. */
#define RESET_FRAMES 30

static uint16_t rom_word(const struct atari *atari, uint16_t address)
{
    return get_le16(&atari->mmu.rom[address - ROM_START]);
}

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
                                 rom_word(atari, M6502_RESET_VECTOR) };

    for (size_t i = 0; i < COUNT_OF(watched); i++)
        m6502_watch(&atari->cpu, watched[i], true);
}

void monitor_power_on(struct atari *atari, bool own_rom)
{
    struct monitor *monitor = &atari->monitor;

    monitor->own_rom = own_rom;
    monitor->editor_get = (uint16_t)(rom_word(atari, OS_EDITOR_GET) + 1);
    monitor->editor_put = (uint16_t)(rom_word(atari, OS_EDITOR_PUT) + 1);
    monitor->keyboard_get = (uint16_t)(rom_word(atari, OS_KEYBOARD_GET) + 1);
    monitor_watch_firmware(atari);
}

/* The outcome */

static bool is_over(const struct monitor *monitor)
{
    return monitor->outcome.activity != ACTIVITY_RUNNING;
}

static struct machine_status status_at(const struct atari *atari, enum activity activity,
                                       int32_t address)
{
    return (struct machine_status){ .activity = activity,
                                    .line = -1,
                                    .statement = -1,
                                    .address = address,
                                    .stack = M6502_STACK + atari->cpu.s + 1 };
}

PRINTF_LIKE(4, 5)
static void conclude(struct atari *atari, enum activity activity, int32_t address,
                     const char *format, ...)
{
    struct machine_status *outcome = &atari->monitor.outcome;
    va_list arguments;

    if (is_over(&atari->monitor))
        return;
    *outcome = status_at(atari, activity, address);
    va_start(arguments, format);
    vsnprintf(outcome->message, sizeof outcome->message, format, arguments);
    va_end(arguments);
}

void monitor_note_end(struct atari *atari)
{
    if (!is_over(&atari->monitor))
        atari->monitor.outcome = status_at(atari, ACTIVITY_ENDED, -1);
}

static void note_error(struct atari *atari, uint16_t address)
{
    struct monitor *monitor = &atari->monitor;

    if (is_over(monitor))
        return;
    conclude(atari, ACTIVITY_FAILED, address, "%s", atari_error_text(atari->cpu.a));
    snprintf(monitor->outcome.code, sizeof monitor->outcome.code, "%u", atari->cpu.a);
    monitor->frames_until_outcome = ERROR_MESSAGE_FRAMES;
}

static bool is_in_own_rom(const struct atari *atari, uint16_t address)
{
    return atari->monitor.own_rom && !mmu_is_ram(atari, address) && address >= ROM_START &&
           (address < GTIA_BASE || address >= CHIPS_END);
}

static void note_private_call(struct atari *atari, uint16_t place)
{
    conclude(atari, ACTIVITY_BEYOND, place,
             "the program jumped to $%04X, which is inside Atari's own OS; give that with --rom",
             atari->cpu.pc);
}

static void note_jam(struct atari *atari)
{
    uint16_t pc = atari->cpu.pc;

    if (loader_arrive(atari))
        atari->cpu.jammed = false;
    else if (is_in_own_rom(atari, pc))
        note_private_call(atari, pc);
    else if (pc >= GTIA_BASE && pc < CHIPS_END)
        conclude(atari, ACTIVITY_CRASHED, atari->cpu.jump_source,
                 "the program jumped to $%04X, among the hardware registers", pc);
    else
        conclude(atari, ACTIVITY_CRASHED, pc, "the CPU jammed on opcode $%02X at $%04X",
                 atari->cpu.memory[pc], pc);
}

/* The OS returns from an unclaimed BRK, so a lost CPU would wander on through zeros. */
static void note_break(struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;
    const uint8_t *stack = &cpu->memory[M6502_STACK];
    uint16_t place =
        (uint16_t)((stack[(uint8_t)(cpu->s + 2)] | stack[(uint8_t)(cpu->s + 3)] << 8) - 2);
    bool claimed = !mmu_rom_is_on(atari) || atari_word(atari, OS_VIMIRQ) < ROM_START ||
                   atari_word(atari, OS_VBREAK) < ROM_START;

    if (claimed || atari_word(atari, place) != 0 || atari_word(atari, (uint16_t)(place + 2)) != 0)
        return;
    cpu->s = (uint8_t)(cpu->s + 3);
    cpu->jammed = true;
    bool in_slot = place >= 0xA000 && place < ROM_START;
    conclude(atari, ACTIVITY_CRASHED, place, "the program ran into empty memory at $%04X%s", place,
             in_slot ? "; it may need a cartridge, given with --cart" : "");
}

static void check_rom_entry(struct atari *atari)
{
    const struct m6502 *cpu = &atari->cpu;
    uint8_t opcode = cpu->memory[cpu->jump_source];

    if (!is_in_own_rom(atari, cpu->pc) || is_in_own_rom(atari, cpu->jump_source) ||
        (opcode != OPCODE_JSR && opcode != OPCODE_JMP && opcode != OPCODE_JMP_INDIRECT))
        return;

    uint8_t *known = &atari->monitor.rom_entries[(cpu->pc - ROM_START) / 8];
    if (*known & 1U << cpu->pc % 8)
        return;
    if (atari_os_is_entry(cpu->pc)) {
        *known |= 1U << cpu->pc % 8;
    } else {
        note_private_call(atari, cpu->jump_source);
        atari->cpu.jammed = true;
    }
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

/* A reset may come to a cold start; only one that nobody asked for is a crash. */
static void note_cold_start(struct atari *atari)
{
    struct monitor *monitor = &atari->monitor;
    uint16_t source = atari->cpu.jump_source;

    if (source < ROM_START && monitor->frames_of_reset == 0)
        conclude(atari, ACTIVITY_CRASHED, source, "the program reset the machine");
    loader_power_on(atari);
    atari_keys_hold_option(atari, true);
}

void monitor_note_signal(struct atari *atari, uint16_t signal)
{
    uint16_t place = (uint16_t)(atari->cpu.pc - 3);

    if (atari->cpu.memory[place] != OPCODE_BIT)
        return;
    if (signal == SIGNAL_ENDED) {
        monitor_note_end(atari);
    } else if (signal == SIGNAL_ERROR) {
        note_error(atari, place);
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

    if (!is_over(monitor) && !waiting_is_inside_call(atari) &&
        monitor->printed_count < PRINTED_CAPACITY)
        monitor->printed[monitor->printed_count++] = atari->cpu.a;
}

void monitor_take_printed(struct atari *atari, struct buf *printed)
{
    if (printed != NULL)
        buf_add(printed, atari->monitor.printed, atari->monitor.printed_count);
    atari->monitor.printed_count = 0;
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
    else if (pc == OS_COLDSV || pc == rom_word(atari, M6502_RESET_VECTOR))
        note_cold_start(atari);
}

static void note_arrival(struct atari *atari)
{
    const struct m6502 *cpu = &atari->cpu;

    check_rom_entry(atari);
    if (waiting_has_returned(atari))
        waiting_end_call(atari);
    if (holds_rom_code(atari, cpu->pc))
        note_firmware_call(atari);
    else
        loader_arrive(atari);
}

void monitor_note_stop(struct atari *atari, enum m6502_stop stop)
{
    if (stop == M6502_ARRIVED)
        note_arrival(atari);
    else if (stop == M6502_BROKE)
        note_break(atari);
    else if (stop == M6502_JAMMED)
        note_jam(atari);
}

void monitor_reset(struct atari *atari)
{
    waiting_end_call(atari);
    atari->monitor.frames_until_outcome = 0;
    atari->monitor.frames_of_reset = atari->line_cycle != 0 ? RESET_FRAMES : 0;
    atari->monitor.parking = NOT_PARKED;
    atari->monitor.outcome.activity = ACTIVITY_RUNNING;
}

void monitor_start_frame(struct atari *atari)
{
    struct monitor *monitor = &atari->monitor;

    if (monitor->parking == PARKED_FOR_FRAME)
        monitor->parking = NOT_PARKED;
    if (monitor->frames_of_reset > 0)
        monitor->frames_of_reset--;
    if (monitor->frames_until_outcome > 0)
        monitor->frames_until_outcome--;
}

bool monitor_wants_host(const struct atari *atari)
{
    const struct monitor *monitor = &atari->monitor;

    return monitor->started || is_over(monitor) || waiting_activity(atari) != ACTIVITY_RUNNING ||
           monitor->printed_count > PRINTED_CAPACITY / 2;
}

/* Until the host has taken what was printed, the program counts as running. */
void monitor_status(const struct atari *atari, struct machine_status *status)
{
    const struct monitor *monitor = &atari->monitor;

    *status = status_at(atari, ACTIVITY_RUNNING, atari->cpu.pc);
    if (monitor->printed_count != 0 || monitor->frames_until_outcome != 0)
        return;
    if (is_over(monitor))
        *status = monitor->outcome;
    else
        status->activity = waiting_activity(atari);
}
