/*
 * Finds where OpenSE's code can be entered by a program that was written for another ROM.
 *
 * Two ROMs with the same routine still differ in the addresses that it holds and pushes. So the
 * copies behave alike only from the start of an instruction, and with nothing of the routine's own
 * on the stack. Each routine is followed from its start, counting its PUSHes and POPs:
 *
 *     CALL fetch      an entry, as OpenSE calls it
 *     PUSH AF         an entry too, for a program that has A ready
 *     OUT (FEh),A     none: the POP would take the program's return address
 *     POP AF          none
 *     RET             an entry
 */
#include "player/machines/spectrum/firmware/opense.h"

enum {
    CALL_SIZE = 3,
    CALL_ALWAYS = 0xCD,
    JP_ALWAYS = 0xC3,
    JP_HL = 0xE9,
    JR_ALWAYS = 0x18,
    DJNZ = 0x10,
    PREFIX_BITS = 0xCB,
    PREFIX_IX = 0xDD,
    PREFIX_OTHER = 0xED,
    PREFIX_IY = 0xFD,

    /* An opcode without its condition or register, or without its pair. */
    NO_FIELD = 0xC7,
    NO_PAIR = 0xCF,
};

static bool is_call(uint8_t opcode)
{
    return opcode == CALL_ALWAYS || (opcode & NO_FIELD) == 0xC4;
}

static bool is_call_or_jump(uint8_t opcode)
{
    return is_call(opcode) || opcode == JP_ALWAYS || (opcode & NO_FIELD) == 0xC2;
}

static bool is_relative(uint8_t opcode)
{
    return (opcode & NO_FIELD) == 0 && opcode >= DJNZ;
}

/* Whether it has (HL), which becomes (IX+d) after a prefix. */
static bool uses_offset(uint8_t opcode)
{
    return opcode == PREFIX_BITS || (opcode >= 0x34 && opcode <= 0x36) || (opcode & 0xF8) == 0x70 ||
           (opcode >= 0x40 && opcode < 0xC0 && opcode % 8 == 6);
}

static unsigned instruction_size(const uint8_t *code)
{
    uint8_t opcode = code[0], kind = opcode & NO_FIELD;
    if (opcode == PREFIX_IX || opcode == PREFIX_IY)
        return 1 + instruction_size(code + 1) + uses_offset(code[1]);
    if (opcode == PREFIX_OTHER)
        return (code[1] & NO_FIELD) == 0x43 ? 4 : 2;
    if (is_call_or_jump(opcode) || (opcode & NO_PAIR) == 0x01 || (opcode & 0xE7) == 0x22)
        return 3;
    bool has_byte = kind == 0x06 || kind == 0xC6 || (opcode & 0xF7) == 0xD3;
    return has_byte || is_relative(opcode) || opcode == PREFIX_BITS ? 2 : 1;
}

/* Whether what follows is another routine, or data. */
static bool ends_code(uint8_t opcode)
{
    return opcode == RET || opcode == JP_ALWAYS || opcode == JR_ALWAYS || opcode == JP_HL ||
           opcode == RST(ROM_ERROR) || opcode == CALCULATE;
}

bool opense_is_entry(const struct spectrum_firmware *firmware, uint16_t address)
{
    return firmware->entries[address / 8] >> address % 8 & 1;
}

static void follow(const uint8_t *rom, struct spectrum_firmware *firmware, unsigned at)
{
    for (int depth = 0; at < ROM_GLYPHS && depth >= 0; at += instruction_size(rom + at)) {
        if (depth == 0 && opense_is_entry(firmware, at))
            return;
        if (depth == 0)
            firmware->entries[at / 8] |= 1 << at % 8;
        if (depth == 0 && is_relative(rom[at]))
            follow(rom, firmware, at + 2 + (int8_t)rom[at + 1]);
        if (ends_code(rom[at]))
            return;
        depth += ((rom[at] & NO_PAIR) == PUSH(0)) - ((rom[at] & NO_PAIR) == POP(0));
    }
}

/* A routine starts where OpenSE calls it, or goes for a statement, a key or an operation. */
void opense_find_entries(const struct spectrum_board *board, struct spectrum_firmware *firmware)
{
    enum {
        SYNTAXES = 0x1A6F,
        SYNTAXES_END = 0x1B0C,
        OPERATION_COUNT = 66,
    };
    for (unsigned at = 0; at < ROM_GLYPHS; at++) {
        uint8_t code = board->memory[at];
        bool ends_syntax = at >= SYNTAXES && at < SYNTAXES_END &&
                           (code == TAKES_NO_MORE || code == TAKES_NUMBER_OR_NONE ||
                            code == TAKES_OWN || code == TAKES_LAST_NUMBER);
        if (is_call_or_jump(code) || ends_syntax)
            follow(board->memory, firmware, spectrum_word(board, at + 1));
    }
    follow(board->memory, firmware, KEY_INPUT);
    for (unsigned i = 0; i < OPERATION_COUNT; i++)
        follow(board->memory, firmware, spectrum_word(board, CALCULATOR_TABLE + 2 * i));
}

/* An interrupt in mode 2 may return to any address; otherwise only a CALL or an RST leaves one. */
bool opense_is_own_return(const struct spectrum_board *board, uint16_t address)
{
    return address == TIMEX_AFTER_USR || address == AFTER_STATEMENT ||
           board->cpu.interrupt_mode == 2 ||
           is_call(board->memory[(uint16_t)(address - CALL_SIZE)]) ||
           (board->memory[(uint16_t)(address - 1)] & NO_FIELD) == RST(0);
}
