#include "tests/compare/zx80tok/rom.h"

#include <z80ex/z80ex.h>

#include "common/charset/zx81.h"
#include "common/zx81/memory.h"

#define STEP_LIMIT 100000000
#define CURSOR 0x7F

static struct zx81_computer {
    uint8_t memory[ZX81_RAM + ZX81_MAX_RAM];
    uint16_t registers[regIFF2 + 1];
} computer, ready;
static Z80EX_CONTEXT *cpu;
static bool holds_newline;
static unsigned frames;

/* The CPU runs the screen in the top half of memory, where the circuit turns glyphs into NOPs. */
static Z80EX_BYTE read_memory(Z80EX_CONTEXT *context, Z80EX_WORD address, int m1, void *data)
{
    (void)context, (void)data;
    uint8_t value = computer.memory[address % sizeof computer.memory];
    return m1 && address >= sizeof computer.memory && zx80_is_glyph(value) ? 0 : value;
}

static void write_memory(Z80EX_CONTEXT *context, Z80EX_WORD address, Z80EX_BYTE value, void *data)
{
    (void)context, (void)data;
    frames += address == ZX81_FRAMES;
    if ((address & ZX81_RAM) != 0)
        computer.memory[address % sizeof computer.memory] = value;
}

static Z80EX_BYTE read_port(Z80EX_CONTEXT *context, Z80EX_WORD port, void *data)
{
    (void)context, (void)data;
    return holds_newline && (port & 0x4000) == 0 ? 0x7E : 0x7F;
}

static void write_port(Z80EX_CONTEXT *context, Z80EX_WORD port, Z80EX_BYTE value, void *data)
{
    (void)context, (void)port, (void)value, (void)data;
}

static Z80EX_BYTE read_vector(Z80EX_CONTEXT *context, void *data)
{
    (void)context, (void)data;
    return 0xFF;
}

/* Bit 6 of the refresh address is wired to the interrupt. */
static bool run_frames(unsigned count)
{
    frames = 0;
    for (long step = 0; frames < count && step < STEP_LIMIT; step++) {
        z80ex_step(cpu);
        if (z80ex_last_op_type(cpu) == 0 && ((z80ex_get_reg(cpu, regR) - 1) & 0x40) == 0)
            z80ex_int(cpu);
    }
    return frames >= count;
}

bool rom_power_on(struct bytes rom)
{
    if (rom.len != ZX81_ROM_SIZE)
        return false;
    memcpy(computer.memory, rom.data, rom.len);
    cpu = z80ex_create(read_memory, NULL, write_memory, NULL, read_port, NULL, write_port, NULL,
                       read_vector, NULL);
    bool ok = run_frames(12);
    for (int i = 0; i <= regIFF2; i++)
        computer.registers[i] = z80ex_get_reg(cpu, (Z80_REG_T)i);
    ready = computer;
    return ok;
}

/* The line is put in place, as if typed, and only NEWLINE is pressed. */
const uint8_t *rom_enter(struct bytes codes, struct bytes variables)
{
    computer = ready;
    z80ex_reset(cpu);
    for (int i = 0; i <= regIFF2; i++)
        z80ex_set_reg(cpu, (Z80_REG_T)i, computer.registers[i]);
    uint8_t *memory = computer.memory;
    unsigned at = get_le16(memory + ZX81_VARS);
    for (size_t i = 0; i < variables.len; i++)
        memory[at++] = variables.data[i];
    memory[at++] = ZX81_VARIABLES_END;
    put_le16(memory + ZX81_E_LINE, at);
    for (size_t i = 0; i < codes.len; i++)
        memory[at++] = codes.data[i];
    memory[at++] = CURSOR;
    memory[at++] = ZX81_NEWLINE;
    put_le16(memory + ZX81_STKBOT, at);
    put_le16(memory + ZX81_STKEND, at);
    holds_newline = true;
    return run_frames(4) ? memory : NULL;
}
