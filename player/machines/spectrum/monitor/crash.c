/*
 * Notices that machine code has crashed, says how, and says whether that was its own fault.
 *
 * A Z80 has no illegal instruction, so a crash is told by where the CPU goes: to a reset, into a
 * part of the ROM with no code, or into RAM that holds none. Every address of RAM starts with a
 * mark that stops the CPU there once, so each is looked at as it first runs and costs nothing after
 * that. USR 40000 with nothing loaded stops at 40000, which starts 16 zeros, and is reported there
 * and not seconds later as a reset.
 */
#include <stdarg.h>
#include <string.h>

#include "player/machines/spectrum/monitor/monitor.h"

enum {
    EMPTY_RUN = 256,   /* timing loops and padding have fewer NOPs in a row */
    EMPTY_AT_USR = 16, /* and code that was POKEd has fewer bytes of data before its start */
    LONGEST_INSTRUCTION = 4,
    NO_MEMORY = 0xFF,
    DEEPEST_STACK = 256, /* more bytes than BASIC has on the stack as it loads */

    /* In frames since the stack was overwritten. */
    LONGEST_LOST = 50,
    LONGEST_SUSPECT = 250, /* machine code that has run so long was meant to */
};

static bool stack_is_overwritten(const struct spectrum *zx)
{
    return zx->stack.cause[0] != '\0';
}

bool spectrum_doubt(const struct spectrum *zx, char *text, size_t size)
{
    return other_machines_doubt(zx, text, size) || opense_doubt(&zx->firmware, text, size);
}

bool spectrum_excuse(struct spectrum *zx, const char *fault)
{
    char doubt[sizeof zx->watch.detail];
    if (!spectrum_doubt(zx, doubt, sizeof doubt))
        return false;
    spectrum_stop(zx, ACTIVITY_BEYOND, -1, "%s", doubt);
    snprintf(zx->watch.note, sizeof zx->watch.note, "after that, %s", fault);
    return true;
}

void spectrum_crash(struct spectrum *zx, uint16_t address, const char *format, ...)
{
    struct spectrum_watch *watch = &zx->watch;
    struct buf text = { 0 };
    char fault[sizeof watch->detail];
    if (!watch->started || activity_is_over(watch->activity))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);

    if (stack_is_overwritten(zx))
        buf_printf(&text, "%s, and then ", zx->stack.cause);
    buf_add_str(&text, fault);
    if (watch->in_usr && watch->usr >= 0)
        buf_printf(&text, ", after USR %d", (int)watch->usr);

    /* No difference between machines makes BASIC call an address that holds nothing. */
    struct z80_jump_note last = z80_last_jump(&zx->jumps);
    bool is_plain = last.kind == JUMP_USR && last.to == address && address >= SYS_KSTATE;
    if (is_plain && zx->cassette.loaded_size > 0)
        buf_printf(&text, "; the last block was loaded at %u to %u", zx->cassette.loaded_start,
                   zx->cassette.loaded_start + zx->cassette.loaded_size - 1);
    if (is_plain || !spectrum_excuse(zx, fault)) {
        spectrum_stop(zx, ACTIVITY_CRASHED, -1, "%s", buf_str(&text));
        z80_describe_jumps(&zx->jumps, watch->note, sizeof watch->note);
    }
    watch->address = address;
    buf_free(&text);
}

/* The CPU is about to run something that is no code, such as "the screen". */
static void crash_into(struct spectrum *zx, const char *what)
{
    spectrum_crash(zx, zx->board.cpu.pc, "the Z80 ran into %s at $%04X", what, zx->board.cpu.pc);
}

void spectrum_check_reset(struct spectrum *zx)
{
    struct z80_jump_note last = z80_last_jump(&zx->jumps);
    if (activity_is_over(zx->watch.activity) ||
        (zx->watch.keyword == TOKEN_NEW && zx->board.cpu.pc != 0))
        return;
    /* NEW and a reset share their code, and A tells them apart there. */
    bool is_new = zx->board.cpu.pc != 0 && zx->board.cpu.a == UINT8_MAX;
    const char *what = is_new ? "NEW was called" : "the machine was reset";
    if (last.kind == JUMP_STATEMENT || last.kind == JUMP_USR)
        spectrum_crash(zx, zx->board.cpu.pc, "%s", what);
    else
        spectrum_crash(zx, last.from, "%s from $%04X", what, last.from);
    bool is_asked_for = last.kind == JUMP_USR || last.kind == Z80_JP || last.kind == Z80_CALL ||
                        last.kind == Z80_RST;
    zx->watch.may_be_meant = is_asked_for && (last.to == 0 || is_new);
}

static bool is_screen(unsigned address)
{
    return address >= ULA_BITMAP && address < ULA_SCREEN_END;
}

/* Zeros that came from tape are the program's own, unless they are part of a picture. */
static bool is_empty(const struct spectrum *zx, uint16_t start, unsigned count)
{
    uint8_t byte = zx->board.memory[start];
    if (byte != 0 && byte != NO_MEMORY && !(is_screen(start) && start >= ULA_ATTRIBUTES))
        return false;
    for (unsigned address = start; address < start + count; address++) {
        if (address == sizeof zx->board.memory || zx->board.memory[address] != byte)
            return false;
        if ((zx->board.marks[address] & MARK_PLACE) == PLACE_LOADED && !is_screen(address))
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
    uint16_t offset = address - spectrum_word(&zx->board, SYS_UDG);
    return offset <= GRAPHICS_SIZE - GLYPH_SIZE &&
           address <= sizeof zx->board.memory - GLYPH_SIZE &&
           memcmp(zx->board.memory + address,
                  zx->board.memory + ROM_FONT + 'A' * GLYPH_SIZE + offset, GLYPH_SIZE) == 0;
}

/*
 * Some loaders are called far below where they were put, and the NOPs between lead to their first
 * byte. If such a one goes on to fail, the blocks that it should have loaded will show it.
 */
static bool slide_to_loader(struct spectrum *zx)
{
    uint16_t end = zx->board.cpu.pc;
    while (end < zx->cassette.loaded_start && zx->board.memory[end] == 0)
        end++;
    if (end != zx->cassette.loaded_start || !spectrum_has_bare_block_ahead(zx))
        return false;
    for (uint16_t address = zx->board.cpu.pc; address < end; address++)
        zx->board.marks[address] &= ~MARK_PLACE;
    return true;
}

void spectrum_check_first_run(struct spectrum *zx)
{
    uint16_t pc = zx->board.cpu.pc;
    struct z80_jump_note last = z80_last_jump(&zx->jumps);
    bool is_usr = last.kind == JUMP_USR && last.to == pc;
    other_machines_check_instruction(zx);
    if (free_2068_enter_routines(zx))
        return;
    if (!zx->watch.stopped && is_empty(zx, pc, is_usr ? EMPTY_AT_USR : EMPTY_RUN) &&
        !(is_usr && slide_to_loader(zx)))
        crash_into(zx, is_screen(pc) ? "the screen" : "empty memory");
    else if (is_unused_graphics(zx, pc))
        crash_into(zx, "the user-defined graphics");
    zx->board.marks[pc] &= ~MARK_PLACE;
}

/* Returns where the routine is in this firmware. */
static uint16_t call_rom(struct spectrum *zx, uint16_t address)
{
    other_machines_check_call(zx, address);
    if (spectrum_rom_has_no_code_at(&zx->board, zx->firmware.kind, address))
        spectrum_crash(zx, address, "the Z80 jumped to $%04X, where the ROM has no code", address);
    if (zx->firmware.kind == FIRMWARE_OPENSE_2068)
        return free_2068_call(zx, address);
    return opense_entry(&zx->board, &zx->firmware, address,
                        z80_last_jump(&zx->jumps).kind == Z80_JP_REGISTER);
}

void spectrum_check_usr(struct spectrum *zx)
{
    uint16_t address = zx->board.cpu.bc;
    zx->watch.in_usr = true;
    zx->watch.usr = address;
    z80_note_jump(&zx->jumps, JUMP_USR, zx->board.cpu.pc, address);
    other_machines_check_usr(zx);
    if (address < SPECTRUM_ROM_SIZE) {
        zx->watch.has_called_rom = true;
        zx->board.cpu.bc = call_rom(zx, address);
    }
}

/* Whether the program chose this way into the ROM, and does not just go back where it came from. */
static bool is_call(const struct spectrum *zx, struct z80_jump_note jump)
{
    bool may_return = jump.kind == Z80_RET || jump.kind == Z80_JP_REGISTER;
    if (may_return && zx->firmware.kind == FIRMWARE_OPENSE_2068)
        return !opense_is_own_return(&zx->board, jump.to);
    return jump.kind != Z80_RET && jump.kind != Z80_INTERRUPT;
}

void spectrum_enter_rom(struct spectrum *zx)
{
    struct z80 *cpu = &zx->board.cpu;
    struct z80_jump_note last = z80_last_jump(&zx->jumps);
    if (last.to != cpu->pc && cpu->pc < LONGEST_INSTRUCTION)
        spectrum_crash(zx, UINT16_MAX, "the Z80 ran off the end of memory");
    else if (last.to == cpu->pc && is_call(zx, last))
        cpu->trap_pc = cpu->pc = call_rom(zx, cpu->pc);
}

void spectrum_leave_rom(struct spectrum *zx)
{
    struct spectrum_watch *watch = &zx->watch;

    /* Protected tapes start their code with no USR: by LOAD over the stack, or by an error. */
    bool takes_over =
        zx->stack.lost || zx->board.cpu.sp == spectrum_word(&zx->board, SYS_ERR_SP) + 2;
    if (takes_over && !watch->in_usr) {
        watch->keyword = TOKEN_USR;
        watch->in_usr = true;
        watch->usr = -1;
    }
    zx->stack.lost = false;
    watch->mute_frames = 0;
}

/*
 * A LOAD over the Z80's stack is no fault in itself: some tapes start themselves so, and a copy of
 * all memory brings its own stack. It is named if things then go wrong, and it is a crash if
 * control never comes back to any program.
 */
void spectrum_stack_check_load(struct spectrum *zx, uint16_t start, const uint8_t *bytes,
                               unsigned size)
{
    /* BASIC's part of it ends with the address for errors. Of machine code's, only the top is
     * known. */
    uint16_t sp = zx->board.cpu.sp, depth = spectrum_word(&zx->board, SYS_ERR_SP) - sp;
    if (zx->watch.in_usr || depth > DEEPEST_STACK)
        depth = 0;
    for (unsigned i = 0; i < depth + 2U; i++) {
        uint16_t address = sp + i, offset = address - start;
        if (offset < size && bytes[offset] != zx->board.memory[address]) {
            zx->stack =
                (struct overwritten_stack){ .lost = true,
                                            .is_image = (uint16_t)(SYS_ERR_SP - start) < size };
            snprintf(zx->stack.cause, sizeof zx->stack.cause,
                     "loading %u to %u wrote over the stack at %u", start,
                     (uint16_t)(start + size - 1), address);
            return;
        }
    }
}

void spectrum_stack_statement(struct spectrum *zx)
{
    if (!stack_is_overwritten(zx))
        return;
    zx->stack.lost = false;
    uint16_t on_error = spectrum_word(&zx->board, spectrum_word(&zx->board, SYS_ERR_SP));
    if (on_error == spectrum_address(zx, PLACE_AFTER_RUN))
        zx->stack = (struct overwritten_stack){ 0 };
}

static void crash_lost(struct spectrum *zx)
{
    spectrum_crash(zx, zx->board.cpu.pc, "the Z80 never came back to the program");
}

void spectrum_stack_clean_end(struct spectrum *zx)
{
    if (zx->stack.lost && !zx->stack.is_image && !zx->watch.in_usr)
        crash_lost(zx);
}

void spectrum_stack_end_frame(struct spectrum *zx)
{
    struct overwritten_stack *stack = &zx->stack;
    if (!stack_is_overwritten(zx) || !(stack->lost || zx->watch.in_machine_code))
        return;
    stack->frames++;
    if (stack->lost && stack->frames == LONGEST_LOST && !zx->watch.reporting)
        crash_lost(zx);
    if (stack->frames == LONGEST_SUSPECT)
        *stack = (struct overwritten_stack){ 0 };
}
