#include "tests/unit/player/atari_bare.h"

#include <string.h>

#include "tests/unit/support/unit.h"

#define RESET_ROUTINE 0xF000
#define RETURN_ROUTINE 0xF003

struct atari *bare_start(struct machine_setup setup)
{
    static uint8_t rom[ROM_SIZE];
    struct diag diag = { 0 };

    /* A jam ends the boot at once. */
    rom[RESET_ROUTINE - ROM_START] = JAM;
    rom[RETURN_ROUTINE - ROM_START] = RTI;
    put_le16(&rom[M6502_RESET_VECTOR - ROM_START], RESET_ROUTINE);
    put_le16(&rom[M6502_NMI_VECTOR - ROM_START], RETURN_ROUTINE);
    put_le16(&rom[M6502_IRQ_VECTOR - ROM_START], RETURN_ROUTINE);
    setup.rom = (struct named_bytes){ "bare.rom", { rom, sizeof rom } };

    struct atari_monitor *monitor = atari_switch_on(&setup, &diag);
    assert_non_null(monitor);
    return &monitor->atari;
}

void bare_frame(struct atari *atari, struct picture *picture)
{
    machine_step(&atari->machine, &(struct frame_output){ .picture = picture });
}

void code_absolute(struct buf *code, enum opcode opcode, unsigned address)
{
    buf_add_byte(code, opcode);
    buf_add_le16(code, address);
}

static void add_short(struct buf *code, enum opcode opcode, unsigned operand)
{
    buf_add_byte(code, opcode);
    buf_add_byte(code, operand);
}

void code_store(struct buf *code, unsigned address, unsigned value)
{
    add_short(code, LDA_VALUE, value);
    code_absolute(code, STA, address);
}

void code_copy(struct buf *code, unsigned from, unsigned to)
{
    code_absolute(code, LDA, from);
    code_absolute(code, STA, to);
}

void code_delay(struct buf *code, unsigned cycles)
{
    if (cycles % 2 == 1) {
        add_short(code, BIT_ZERO_PAGE, 0);
        cycles -= 3;
    }
    buf_fill(code, NOP, cycles / 2);
}

void code_wait_for_line(struct buf *code, unsigned even_line)
{
    add_short(code, LDA_VALUE, even_line / 2);
    code_absolute(code, CMP, ANTIC(VCOUNT));
    add_short(code, BNE, (uint8_t)-5);
}

void bare_run(struct atari *atari, struct buf *code, struct picture *picture)
{
    code_absolute(code, JMP, BARE_CODE + (unsigned)code->len);
    memcpy(&atari->cpu.memory[BARE_CODE], code->data, code->len);
    buf_free(code);
    atari->cpu.jammed = false;
    m6502_jump(&atari->cpu, BARE_CODE);
    bare_frame(atari, picture);
}

void bare_show(struct atari *atari, const uint8_t *instructions, size_t count, uint8_t dmactl)
{
    uint8_t *list = &atari->cpu.memory[BARE_LIST];

    list[0] = instructions[0] | LIST_LOAD;
    put_le16(&list[1], BARE_SCREEN);
    memcpy(&list[3], &instructions[1], count - 1);
    list[count + 2] = LIST_JUMP | LIST_LOAD;
    put_le16(&list[count + 3], BARE_LIST);
    atari_poke(atari, ANTIC(DLISTL), BARE_LIST & 0xFF);
    atari_poke(atari, ANTIC(DLISTH), BARE_LIST >> 8);
    atari_poke(atari, ANTIC(CHBASE), BARE_FONT >> 8);
    atari_poke(atari, ANTIC(DMACTL), dmactl);
}
