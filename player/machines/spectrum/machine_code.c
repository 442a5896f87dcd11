#include "player/machines/spectrum/machine_code.h"

#include <string.h>

#include "player/machines/spectrum/crash.h"
#include "player/machines/spectrum/opense.h"
#include "player/machines/spectrum/other_machines.h"
#include "player/machines/spectrum/spectrum.h"

enum {
    EMPTY_RUN = 256,   /* timing loops and padding have fewer NOPs in a row */
    EMPTY_AT_USR = 16, /* and code that was POKEd has fewer bytes of data before its start */
    LONGEST_INSTRUCTION = 4,
    NO_MEMORY = 0xFF,
};

void machine_code_load(struct spectrum *zx, uint16_t address, uint8_t value)
{
    spectrum_poke(zx, address, value);
    if (zx->marks[address] & MARK_PROGRAM)
        zx->marks[address] = MARK_PROGRAM | PLACE_LOADED;
}

static bool is_screen(unsigned address)
{
    return address >= ULA_BITMAP && address < ULA_SCREEN_END;
}

/* Zeros that came from tape are the program's own, unless they are part of a picture. */
static bool is_empty(const struct spectrum *zx, uint16_t start, unsigned count)
{
    uint8_t byte = zx->memory[start];
    if (byte != 0 && byte != NO_MEMORY && !(is_screen(start) && start >= ULA_ATTRIBUTES))
        return false;
    for (unsigned address = start; address < start + count; address++) {
        if (address == sizeof zx->memory || zx->memory[address] != byte)
            return false;
        if ((zx->marks[address] & MARK_PLACE) == PLACE_LOADED && !is_screen(address))
            return false;
    }
    return true;
}

/* The firmware starts the graphics off as copies of its capitals, at the top of memory. */
static bool is_unused_graphics(const struct spectrum *zx, uint16_t address)
{
    enum {
        GLYPH_SIZE = 8,
        GRAPHICS_SIZE = 21 * GLYPH_SIZE,
    };
    uint16_t offset = address - spectrum_word(zx, SYS_UDG);
    return offset <= GRAPHICS_SIZE - GLYPH_SIZE && address <= sizeof zx->memory - GLYPH_SIZE &&
           memcmp(zx->memory + address, zx->memory + ROM_FONT + 'A' * GLYPH_SIZE + offset,
                  GLYPH_SIZE) == 0;
}

/*
 * Some loaders are called far below where they were put, and the NOPs between lead to their first
 * byte. If such a one goes on to fail, the blocks that it should have loaded will show it.
 */
static bool slide_to_loader(struct spectrum *zx)
{
    uint16_t end = zx->cpu.pc;
    while (end < zx->code.loaded_start && zx->memory[end] == 0)
        end++;
    if (end != zx->code.loaded_start || !cassette_has_bare_block_ahead(zx))
        return false;
    for (uint16_t address = zx->cpu.pc; address < end; address++)
        zx->marks[address] &= ~MARK_PLACE;
    return true;
}

void machine_code_first_run(struct spectrum *zx)
{
    uint16_t pc = zx->cpu.pc;
    struct jump last = jumps_last(&zx->code.jumps);
    bool is_usr = last.kind == JUMP_USR && last.to == pc;
    other_machines_check_instruction(zx);
    if (!zx->watch.stopped && is_empty(zx, pc, is_usr ? EMPTY_AT_USR : EMPTY_RUN) &&
        !(is_usr && slide_to_loader(zx)))
        crash_into(zx, is_screen(pc) ? "the screen" : "empty memory");
    else if (is_unused_graphics(zx, pc))
        crash_into(zx, "the user-defined graphics");
    zx->marks[pc] &= ~MARK_PLACE;
}

/* Returns where the routine is in this firmware. */
static uint16_t call_rom(struct spectrum *zx, uint16_t address)
{
    other_machines_check_call(zx, address);
    if (firmware_has_no_code_at(zx, address))
        crash_at(zx, address, "the Z80 jumped to $%04X, where the ROM has no code", address);
    return opense_entry(zx, address);
}

void machine_code_usr(struct spectrum *zx)
{
    uint16_t address = zx->cpu.bc;
    zx->watch.in_usr = true;
    zx->watch.usr = address;
    jumps_add(&zx->code.jumps, JUMP_USR, zx->cpu.pc, address);
    other_machines_check_usr(zx);
    if (address < SPECTRUM_ROM_SIZE) {
        zx->watch.has_called_rom = true;
        zx->cpu.bc = call_rom(zx, address);
    }
}

void machine_code_enter_rom(struct spectrum *zx)
{
    struct z80 *cpu = &zx->cpu;
    struct jump last = jumps_last(&zx->code.jumps);
    if (last.to != cpu->pc && cpu->pc < LONGEST_INSTRUCTION)
        crash_at(zx, UINT16_MAX, "the Z80 ran off the end of memory");
    else if (last.to == cpu->pc && last.kind != Z80_RET && last.kind != Z80_INTERRUPT)
        cpu->trap_pc = cpu->pc = call_rom(zx, cpu->pc);
}

void machine_code_leave_rom(struct spectrum *zx)
{
    struct watch *watch = &zx->watch;

    /* Protected tapes start their code with no USR: by LOAD over the stack, or by an error. */
    bool takes_over = zx->stack.lost || zx->cpu.sp == spectrum_word(zx, SYS_ERR_SP) + 2;
    if (takes_over && !watch->in_usr) {
        watch->keyword = TOKEN_USR;
        watch->in_usr = true;
        watch->usr = -1;
    }
    zx->stack.lost = false;
    watch->mute_frames = 0;
}

uint8_t machine_code_read(struct spectrum *zx, uint16_t address)
{
    if (address < SPECTRUM_ROM_SIZE)
        return zx->memory[opense_read(zx, address)];
    key_wait_read(zx, address);
    return zx->memory[address];
}
