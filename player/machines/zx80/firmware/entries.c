/*
 * The ROM as machine code finds it. To read, it has the key table, the font and noise between them.
 * To call, it has the original's addresses that programs use, and our own steps.
 */
#include "player/machines/zx80/firmware/firmware.h"

#include <string.h>

#include "common/zx80/font.h"
#include "player/machines/zx80/firmware/basic.h"

enum rom_entry {
    ENTRY_RESET = 0x0000,
    ENTRY_REPORT = 0x0008,
    ENTRY_INTERRUPT = 0x0038,
    ENTRY_DRAW_FRAME = 0x0196,
    ENTRY_DRAW_BORDER_AND_ROWS = 0x01AD,
    ENTRY_DRAW_ROWS = 0x01B0,
    ENTRY_COMPLETE_SCREEN = 0x05C2,
    ENTRY_LOAD_POSITION = 0x06E0,
    ENTRY_PRINT = 0x0720,
    ENTRY_DIM = 0x0CD3,
};

/* In T-states. */
#define TO_REPORT 80
#define TO_LOAD_POSITION 87
#define TO_TEST_A_BYTE 73

#define DEPTH_OF_PRINT 4 /* as for zx80_fits() */

#define KEY_TABLE 0x006C

void zx80_fill_with_noise(uint8_t *rom, size_t size)
{
    uint32_t state = 1;
    for (size_t i = 0; i < size; i++) {
        state = state * 1664525U + 1013904223U;
        rom[i] = (uint8_t)(state >> 24);
    }
}

void zx80_firmware_install(struct zx80 *m)
{
    zx80_fill_with_noise(m->board.rom, ZX80_ROM_SIZE);
    for (unsigned key = ZX80_KEY_SHIFT + 1; key < ZX80_KEY_COUNT; key++) {
        m->board.rom[KEY_TABLE + key - 1] = zx80_key_code(key, false);
        m->board.rom[KEY_TABLE + key - 1 + ZX80_KEY_COUNT - 1] = zx80_key_code(key, true);
    }
    m->board.rom[EMPTY_STRING] = ZX80_QUOTE;
    zx80_draw_font(&m->board.rom[ZX80_FONT]);
    memset(m->board.traps, true, sizeof m->board.traps);
    zx80_repeat_rom(&m->board);
    m->board.cpu.pc = STEP_POWER_ON;
}

static void power_on(struct zx80 *m)
{
    unsigned size = m->board.ram_mask + 1U;
    memset(m->board.ram, 0, size);
    m->board.cpu.clock += size * TO_TEST_A_BYTE;
    m->board.cpu.sp = (uint16_t)(ZX80_RAM + size);
    push(m, STACK_MARKER << 8);
    m->board.cpu.i = ZX80_FONT >> 8;
    m->board.cpu.iy = ZX80_RAM;
    m->board.cpu.interrupt_mode = 1;
    zx80_set_word(m, ZX80_VARS, ZX80_PROGRAM);
    zx80_poke(m, ZX80_PROGRAM, ZX80_VARIABLES_END);
    zx80_set_word(m, ZX80_E_LINE, ZX80_PROGRAM + 1);
    m->board.cpu.pc = STEP_COMMAND;
}

static void swap(uint16_t *a, uint16_t *b)
{
    uint16_t old = *a;
    *a = *b;
    *b = old;
}

/* The printing entries keep the position in BC' and DE', and all but the first return with EXX
 * done. */
static void exchange_registers(struct z80 *cpu)
{
    swap(&cpu->bc, &cpu->bc_alt);
    swap(&cpu->de, &cpu->de_alt);
    swap(&cpu->hl, &cpu->hl_alt);
}

static struct zx80_position held_position(const struct z80 *cpu)
{
    return (struct zx80_position){ cpu->de_alt, (uint8_t)cpu->bc_alt, (uint8_t)(cpu->bc_alt >> 8) };
}

static void hold_position(struct z80 *cpu, struct zx80_position pos)
{
    cpu->de_alt = pos.address;
    cpu->bc_alt = (uint16_t)(pos.row << 8 | pos.column);
}

/* The byte after the RST is the report less one. It returns to the caller's caller. */
static void enter_report(struct zx80 *m)
{
    m->board.cpu.hl = pop(m);
    uint8_t code = zx80_peek(m, m->board.cpu.hl);
    m->board.cpu.hl = (m->board.cpu.hl & 0xFF00) | code;
    set_report(m, code + 1U);
    m->board.cpu.clock += TO_REPORT;
    m->board.cpu.pc = pop(m);
}

static void enter_load_position(struct zx80 *m)
{
    hold_position(&m->board.cpu, zx80_load_position(m));
    m->board.cpu.clock += TO_LOAD_POSITION;
    m->board.cpu.pc = m->board.cpu.hl = pop(m);
}

static void enter_print(struct zx80 *m)
{
    struct z80 *cpu = &m->board.cpu;
    struct zx80_position pos = held_position(cpu);
    bool was_written = zx80_put_plain(m, &pos, cpu->a, DEPTH_OF_PRINT);
    zx80_print_finish(m, pos, was_written);
    hold_position(cpu, pos);
    cpu->f = was_written ? Z80_C : 0;
    if (was_written) {
        exchange_registers(cpu);
        swap(&cpu->de, &cpu->hl);
    }
    cpu->pc = pop(m);
}

static void enter_complete_screen(struct zx80 *m)
{
    struct zx80_position pos = held_position(&m->board.cpu);
    zx80_complete_screen(m, &pos);
    spend(m, COST_ROW_ADDED, 2);
    hold_position(&m->board.cpu, pos);
    exchange_registers(&m->board.cpu);
    m->board.cpu.pc = pop(m);
}

/* BC is the top subscript, and DEST points at the letter. HL returns as the end of the array. */
static void enter_dim(struct zx80 *m)
{
    spend(m, COST_DIM, 1);
    m->board.cpu.pc = pop(m);
    zx80_make_array(m, zx80_word(m, ZX80_DEST), m->board.cpu.bc);
    m->board.cpu.hl = zx80_word(m, ZX80_E_LINE) - 1;
}

static void enter_elsewhere(struct zx80 *m)
{
    if (m->board.cpu.pc >= ZX80_DISPLAY_ECHO)
        zx80_watch_stop(m, ACTIVITY_CRASHED, "the Z80 has run off into nowhere, at $%04X",
                        m->board.cpu.pc);
    else
        zx80_watch_stop(m, ACTIVITY_BEYOND,
                        "the program calls the ROM at $%04X (%u), which our firmware does not "
                        "have; give the original with --rom",
                        m->board.cpu.pc, m->board.cpu.pc);
}

void zx80_firmware_step(struct zx80 *m, uint32_t until)
{
    m->board.cpu.trapped = m->board.in_program = false;
    switch (m->board.cpu.pc) {
    case ENTRY_RESET:
        zx80_watch_reset(m);
        break;
    case ENTRY_REPORT:
        enter_report(m);
        break;
    case ENTRY_INTERRUPT:
        zx80_end_scan_line(m);
        break;
    case ENTRY_DRAW_FRAME:
        zx80_draw_frame(m);
        break;
    case ENTRY_DRAW_BORDER_AND_ROWS:
        zx80_draw_border_and_rows(m);
        break;
    case ENTRY_DRAW_ROWS:
        zx80_draw_rows(m);
        break;
    case ENTRY_COMPLETE_SCREEN:
        enter_complete_screen(m);
        break;
    case ENTRY_LOAD_POSITION:
        enter_load_position(m);
        break;
    case ENTRY_PRINT:
        enter_print(m);
        break;
    case ENTRY_DIM:
        enter_dim(m);
        break;
    case STEP_POWER_ON:
        power_on(m);
        break;
    case STEP_COMMAND:
        zx80_start_command(m);
        break;
    case STEP_LISTING:
        zx80_draw_listing(m);
        break;
    case STEP_EDIT_LINE:
        zx80_show_edit_line(m);
        break;
    case STEP_KEY:
        zx80_take_key(m, zx80_code_in_matrix(m->board.cpu.bc));
        break;
    case STEP_KEY_SCAN:
        zx80_scan_keys(m);
        break;
    case STEP_LOWER_BORDER:
        zx80_draw_lower_border(m);
        break;
    case STEP_STATEMENT:
    case STEP_OPERAND:
    case STEP_USR_RETURN:
    case STEP_USR_ESCAPE:
    case STEP_NEXT_LINE:
        zx80_interpret(m, until);
        break;
    case STEP_REPORT:
        zx80_show_report(m);
        break;
    default:
        enter_elsewhere(m);
        break;
    }
}
