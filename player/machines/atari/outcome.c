#include <stdio.h>

#include "player/machines/atari/addresses.h"
#include "player/machines/atari/atari.h"
#include "player/machines/atari/errors.h"
#include "player/machines/atari/os/rom.h"

#define OPCODE_JSR 0x20
#define OPCODE_JMP 0x4C
#define OPCODE_JMP_INDIRECT 0x6C

/* After an error's signal, time for its message to reach the screen. */
#define ERROR_MESSAGE_FRAMES 4

#define MANY_BREAKS 8 /* in a frame */

/* Longer than any OS takes from the RESET key to a program's own routine for it. */
#define RESET_FRAMES 30

struct machine_status outcome_status_at(const struct atari *atari, enum activity activity,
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
    struct machine_status *status = &atari->outcome.status;
    va_list arguments;

    if (outcome_is_known(&atari->outcome))
        return;
    *status = outcome_status_at(atari, activity, address);
    va_start(arguments, format);
    vsnprintf(status->message, sizeof status->message, format, arguments);
    va_end(arguments);
}

void outcome_note_end(struct atari *atari)
{
    if (!outcome_is_known(&atari->outcome))
        atari->outcome.status = outcome_status_at(atari, ACTIVITY_ENDED, -1);
}

void outcome_note_error(struct atari *atari, uint16_t address)
{
    struct outcome *outcome = &atari->outcome;

    if (outcome_is_known(outcome))
        return;
    conclude(atari, ACTIVITY_FAILED, address, "%s", atari_error_text(atari->cpu.a));
    snprintf(outcome->status.code, sizeof outcome->status.code, "%u", atari->cpu.a);
    outcome->frames_held_back = ERROR_MESSAGE_FRAMES;
}

void outcome_note_no_boot(struct atari *atari, const char *hint, const char *format, ...)
{
    struct machine_status *status = &atari->outcome.status;
    va_list arguments;

    *status = outcome_status_at(atari, ACTIVITY_CRASHED, -1);
    status->never_started = true;
    atari->monitor.printed_count = 0; /* the OS says BOOT ERROR over and over */
    size_t len =
        (size_t)snprintf(status->message, sizeof status->message, "the disk does not boot: ");
    va_start(arguments, format);
    vsnprintf(status->message + len, sizeof status->message - len, format, arguments);
    va_end(arguments);
    snprintf(status->detail, sizeof status->detail, "%s", hint);
}

void outcome_note_lost_sector(struct atari *atari, unsigned sector, unsigned last)
{
    conclude(atari, ACTIVITY_CRASHED, -1,
             "it needs sector %u, but the disk image is cut off after sector %u", sector, last);
}

void outcome_note_bad_load(struct atari *atari, const char *format, ...)
{
    char message[sizeof atari->outcome.status.message];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    conclude(atari, ACTIVITY_CRASHED, -1, "%s", message);
    atari->outcome.status.never_started = true;
}

static bool is_in_own_rom(const struct atari *atari, uint16_t address)
{
    return atari->outcome.own_rom && !mmu_is_ram(atari, address) && address >= ROM_START &&
           !is_chip_address(address);
}

static void note_private_call(struct atari *atari, uint16_t place)
{
    conclude(atari, ACTIVITY_BEYOND, place,
             "the program jumped to $%04X, which is inside Atari's own OS; give that with --rom",
             atari->cpu.pc);
}

void outcome_note_jam(struct atari *atari)
{
    uint16_t pc = atari->cpu.pc;

    if (is_in_own_rom(atari, pc))
        note_private_call(atari, pc);
    else if (is_chip_address(pc))
        conclude(atari, ACTIVITY_CRASHED, atari->cpu.jump_source,
                 "the program jumped to $%04X, among the hardware registers", pc);
    else
        conclude(atari, ACTIVITY_CRASHED, pc, "the CPU jammed on opcode $%02X at $%04X",
                 atari->cpu.memory[pc], pc);
}

static bool is_in_slot(uint16_t address)
{
    return address >= CARTRIDGE_UPPER_HALF && address < ROM_START;
}

/* A call or a start there is no accident, when the slot is empty. */
static bool wants_cartridge(const struct atari *atari, uint16_t place)
{
    uint16_t call = (uint16_t)(m6502_return_address(&atari->cpu) - 3);
    bool was_called =
        atari->cpu.memory[call] == OPCODE_JSR && atari_word(atari, (uint16_t)(call + 1)) == place;

    return is_in_slot(place) && atari->cartridge.scheme == CARTRIDGE_NONE &&
           (was_called || place == CARTRIDGE_UPPER_HALF);
}

/* The OS returns from an unclaimed BRK, so a lost CPU would wander on through zeros or data. */
void outcome_note_break(struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;
    const uint8_t *stack = &cpu->memory[M6502_STACK];
    uint16_t place =
        (uint16_t)((stack[(uint8_t)(cpu->s + 2)] | stack[(uint8_t)(cpu->s + 3)] << 8) - 2);
    bool claimed = !mmu_rom_is_on(atari) || atari_word(atari, OS_VIMIRQ) < ROM_START ||
                   atari_word(atari, OS_VBREAK) < ROM_START;
    bool is_empty = atari_word(atari, place) == 0 && atari_word(atari, (uint16_t)(place + 2)) == 0;

    /* The program's handler of interrupts may just return too, or be empty memory itself. */
    bool is_lost =
        (is_empty || cpu->memory[cpu->pc] == 0) && ++atari->outcome.breaks >= MANY_BREAKS;

    if (claimed && !is_lost)
        return;
    cpu->s = (uint8_t)(cpu->s + 3);
    cpu->jammed = true;
    if (!is_empty)
        conclude(atari, ACTIVITY_CRASHED, place,
                 "the program ran into a BRK at $%04X, and has no handler for it", place);
    else if (wants_cartridge(atari, place))
        conclude(atari, ACTIVITY_BEYOND, place,
                 "it calls $%04X, where BASIC or another cartridge would be; give that with --cart",
                 place);
    else
        conclude(atari, ACTIVITY_CRASHED, place, "the program ran into empty memory at $%04X%s",
                 place, is_in_slot(place) ? "; it may need a cartridge, given with --cart" : "");
}

static bool is_rom_entry(const struct mmu *mmu, uint16_t address)
{
    for (uint16_t at = ATARI_OS_ENTRIES; mmu_rom_word(mmu, at) >= ROM_START; at += 2)
        if (mmu_rom_word(mmu, at) == address)
            return true;
    return false;
}

void outcome_check_rom_entry(struct atari *atari)
{
    const struct m6502 *cpu = &atari->cpu;
    uint8_t opcode = cpu->memory[cpu->jump_source];

    if (!is_in_own_rom(atari, cpu->pc) || is_in_own_rom(atari, cpu->jump_source) ||
        (opcode != OPCODE_JSR && opcode != OPCODE_JMP && opcode != OPCODE_JMP_INDIRECT))
        return;

    uint8_t *known = &atari->outcome.rom_entries[(cpu->pc - ROM_START) / 8];
    if (*known & 1U << cpu->pc % 8)
        return;
    if (is_rom_entry(&atari->mmu, cpu->pc)) {
        *known |= 1U << cpu->pc % 8;
    } else {
        note_private_call(atari, cpu->jump_source);
        atari->cpu.jammed = true;
    }
}

/* A reset may come to a cold start; only one that nobody asked for is a crash. */
void outcome_note_cold_start(struct atari *atari)
{
    uint16_t source = atari->cpu.jump_source;
    uint8_t opcode = atari->cpu.memory[source];

    if (source >= ROM_START || atari->outcome.frames_of_reset != 0 ||
        outcome_is_known(&atari->outcome))
        return;
    conclude(atari, ACTIVITY_CRASHED, source, "the program reset the machine");
    atari->outcome.status.may_be_meant =
        opcode == OPCODE_JSR || opcode == OPCODE_JMP || opcode == OPCODE_JMP_INDIRECT;
}

void outcome_reset(struct atari *atari)
{
    atari->outcome.status.activity = ACTIVITY_RUNNING;
    atari->outcome.frames_held_back = 0;
    atari->outcome.frames_of_reset = atari->line_cycle != 0 ? RESET_FRAMES : 0;
}

void outcome_start_frame(struct outcome *outcome)
{
    outcome->breaks = 0;
    if (outcome->frames_of_reset > 0)
        outcome->frames_of_reset--;
    if (outcome->frames_held_back > 0)
        outcome->frames_held_back--;
}
