/* Where the Z80 may enter the firmware: the original's addresses that programs call, and ours. */
#include "player/machines/zx80/firmware/firmware.h"

#include <string.h>

#include "player/machines/zx80/firmware/display.h"
#include "player/machines/zx80/firmware/editor.h"
#include "player/machines/zx80/firmware/interpreter.h"
#include "player/machines/zx80/firmware/listing.h"
#include "player/machines/zx80/firmware/print.h"
#include "player/machines/zx80/firmware/variables.h"

enum entry {
    ENTRY_RESET = 0x0000,
    ENTRY_REPORT = 0x0008,
    ENTRY_INTERRUPT = 0x0038,
    ENTRY_DRAW_FRAME = 0x0196,
    ENTRY_DRAW_BORDER_AND_ROWS = 0x01AD,
    ENTRY_DRAW_ROWS = 0x01B0,
    ENTRY_COMPLETE_SCREEN = 0x05C2,
    ENTRY_LOAD_PEN = 0x06E0,
    ENTRY_PRINT = 0x0720,
    ENTRY_DIM = 0x0CD3,
};

/* In T-states. */
#define TO_REPORT 80
#define TO_LOAD_PEN 87
#define TO_TEST_A_BYTE 73

#define DEPTH_OF_PRINT 4 /* as for zx80_fits() */

static void power_on(struct zx80 *m)
{
    unsigned size = m->ram_mask + 1U;
    memset(m->ram, 0, size);
    m->cpu.clock += size * TO_TEST_A_BYTE;
    m->cpu.sp = (uint16_t)(ZX80_RAM + size);
    push(m, STACK_MARKER << 8);
    m->cpu.i = ZX80_FONT >> 8;
    m->cpu.iy = ZX80_RAM;
    m->cpu.interrupt_mode = 1;
    zx80_set_word(m, ZX80_VARS, ZX80_PROGRAM);
    zx80_poke(m, ZX80_PROGRAM, ZX80_VARIABLES_END);
    zx80_set_word(m, ZX80_E_LINE, ZX80_PROGRAM + 1);
    m->cpu.pc = PLACE_COMMAND;
}

static void swap(uint16_t *a, uint16_t *b)
{
    uint16_t old = *a;
    *a = *b;
    *b = old;
}

/* The printing entries keep the pen in BC' and DE', and all but the first return with EXX done. */
static void exchange_registers(struct z80 *cpu)
{
    swap(&cpu->bc, &cpu->bc_alt);
    swap(&cpu->de, &cpu->de_alt);
    swap(&cpu->hl, &cpu->hl_alt);
}

static struct pen held_pen(const struct z80 *cpu)
{
    return (struct pen){ cpu->de_alt, (uint8_t)cpu->bc_alt, (uint8_t)(cpu->bc_alt >> 8) };
}

static void hold_pen(struct z80 *cpu, struct pen pen)
{
    cpu->de_alt = pen.address;
    cpu->bc_alt = (uint16_t)(pen.row << 8 | pen.column);
}

/* The byte after the RST is the report less one. It returns to the caller's caller. */
static void enter_report(struct zx80 *m)
{
    m->cpu.hl = pop(m);
    uint8_t code = zx80_peek(m, m->cpu.hl);
    m->cpu.hl = (m->cpu.hl & 0xFF00) | code;
    set_report(m, code + 1U);
    m->cpu.clock += TO_REPORT;
    m->cpu.pc = pop(m);
}

static void enter_load_pen(struct zx80 *m)
{
    hold_pen(&m->cpu, zx80_load_pen(m));
    m->cpu.clock += TO_LOAD_PEN;
    m->cpu.pc = m->cpu.hl = pop(m);
}

static void enter_print(struct zx80 *m)
{
    struct z80 *cpu = &m->cpu;
    struct pen pen = held_pen(cpu);
    bool was_written = zx80_put_plain(m, &pen, cpu->a, DEPTH_OF_PRINT);
    zx80_print_finish(m, pen, was_written);
    hold_pen(cpu, pen);
    cpu->f = was_written ? Z80_C : 0;
    if (was_written) {
        exchange_registers(cpu);
        swap(&cpu->de, &cpu->hl);
    }
    cpu->pc = pop(m);
}

static void enter_complete_screen(struct zx80 *m)
{
    struct pen pen = held_pen(&m->cpu);
    zx80_complete_screen(m, &pen);
    spend(m, COST_ROW_ADDED, 2);
    hold_pen(&m->cpu, pen);
    exchange_registers(&m->cpu);
    m->cpu.pc = pop(m);
}

/* BC is the top subscript, and DEST points at the letter. HL returns as the end of the array. */
static void enter_dim(struct zx80 *m)
{
    spend(m, COST_DIM, 1);
    m->cpu.pc = pop(m);
    zx80_make_array(m, zx80_word(m, ZX80_DEST), m->cpu.bc);
    m->cpu.hl = zx80_word(m, ZX80_E_LINE) - 1;
}

static void enter_elsewhere(struct zx80 *m)
{
    if (m->cpu.pc >= ZX80_DISPLAY_ECHO)
        zx80_watch_stop(m, ACTIVITY_CRASHED, "the Z80 has run off into nowhere, at $%04X",
                        m->cpu.pc);
    else
        zx80_watch_stop(m, ACTIVITY_BEYOND,
                        "the program calls the ROM at $%04X (%u), which our firmware does not "
                        "have; give the original with --rom",
                        m->cpu.pc, m->cpu.pc);
}

void zx80_firmware_step(struct zx80 *m, uint32_t until)
{
    m->cpu.trapped = m->in_program = false;
    switch (m->cpu.pc) {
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
    case ENTRY_LOAD_PEN:
        enter_load_pen(m);
        break;
    case ENTRY_PRINT:
        enter_print(m);
        break;
    case ENTRY_DIM:
        enter_dim(m);
        break;
    case PLACE_POWER_ON:
        power_on(m);
        break;
    case PLACE_COMMAND:
        zx80_start_command(m);
        break;
    case PLACE_LISTING:
        zx80_draw_listing(m);
        break;
    case PLACE_EDIT_LINE:
        zx80_show_edit_line(m);
        break;
    case PLACE_KEY:
        zx80_take_key(m, zx80_key_in_matrix(m->cpu.bc));
        break;
    case PLACE_KEY_SCAN:
        zx80_scan_keys(m);
        break;
    case PLACE_LOWER_BORDER:
        zx80_draw_lower_border(m);
        break;
    case PLACE_STATEMENT:
    case PLACE_OPERAND:
    case PLACE_USR_RETURN:
    case PLACE_USR_ESCAPE:
    case PLACE_NEXT_LINE:
        zx80_interpret(m, until);
        break;
    case PLACE_REPORT:
        zx80_show_report(m);
        break;
    default:
        enter_elsewhere(m);
        break;
    }
}
