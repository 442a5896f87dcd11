/*
 * Machine code uses Sinclair's ROM by address: it calls routines, jumps into the middle of them,
 * and reads or copies their bytes. OpenSE keeps most routines where they were. For the rest, the
 * program is sent to where OpenSE has the same thing; and if that is not known to behave alike, the
 * address is kept, so that a later crash is not blamed on the program.
 */
#include "player/machines/spectrum/opense_mends.h"

enum {
    SINCLAIR_KEY_INPUT = 0x10A8,
    SINCLAIR_CALCULATOR_TABLE = 0x32D7,
    SINCLAIR_CALCULATE = 0x335B,
};

/* In OpenSE. */
enum {
    SAME_AT_START = 2, /* bytes */
    DO_NOTHING = 0x0052,
    READ_KEYBOARD = 0x02BF,
    LOADER = 0x0556,
    NEXT_BYTE = 0x05C5, /* of a block that is loading */
    LOADER_END = 0x0605,
    KEY_INPUT = 0x10A6,
    AFTER_RUN = 0x1303,
    RUN_LINE = 0x1B8A,
    CALCULATOR_TABLE = 0x32DE,
    HOLDS_FF = 0x39FF,
};

const struct patch opense_entry_patches[] = {
    /*
     * A game's own interrupt routine ends by jumping into the firmware's, at 003Ah or 0048h, with
     * what that would have pushed by then. Code that can run anywhere finds its address by calling
     * the RET at 0052h. The two additions only take time, about as much as Sinclair's routine does.
     */
    PATCH(ROM_INTERRUPT, PUSH(PAIR_AF), PUSH(PAIR_HL)),
    PATCH(0x0046, ADD_HL_HL, ADD_HL_HL, PUSH(PAIR_BC), PUSH(PAIR_DE)),
    PATCH(0x004A, CALL(READ_KEYBOARD)),
    PATCH(0x004D, POP(PAIR_DE), POP(PAIR_BC), POP(PAIR_HL), POP(PAIR_AF), EI, RET),
    /* Games copy the loader to RAM, and mend only the addresses that Sinclair's has in it. */
    PATCH(0x05BA, JR(0x05BA, NEXT_BYTE), NOP),
    /* The keyboard's channel holds Sinclair's address, which the mend below makes good. */
    PATCH(0x0DA5, WORD(SINCLAIR_KEY_INPUT)),
    PATCH(0x1111, WORD(SINCLAIR_KEY_INPUT)),
    PATCH(0x15B1, WORD(SINCLAIR_KEY_INPUT)),
    /* Register I starts at 3Fh. */
    PATCH(0x11D3, LD_A(0x3F)),
    /* A program returns to 1303h, an address that machine code puts on the stack itself. */
    PATCH(0x12FE, NOP, NOP, CALL(RUN_LINE), NOP),
    PATCH(0x12C1, AFTER_RUN - 0x12C2),
    PATCH(0x1556, LD_HL(AFTER_RUN)),
    { 0 },
};

static void enter_key_input(struct spectrum *zx)
{
    zx->cpu.pc = KEY_INPUT;
}

/*
 * As BASIC starts. Programs tell a 48K from a 128K by the printer's position, at its buffer's
 * start. USR 4700 comes here too, without the clearing of B and the keys that goes before.
 */
static void set_variables(struct spectrum *zx)
{
    enum {
        SECOND_KEY = 4,
        NO_KEY = 0xFF,
        SYS_P_POSN = 23679,
        SYS_PR_CC = 23680,
    };
    zx->cpu.bc = 0;
    zx->memory[SYS_KSTATE] = zx->memory[SYS_KSTATE + SECOND_KEY] = NO_KEY;
    zx->memory[SYS_P_POSN] = FIRST_COLUMN;
    spectrum_poke_word(zx, SYS_PR_CC, ULA_SCREEN_END);
}

const struct mend opense_entry_mends[] = {
    { SINCLAIR_KEY_INPUT, enter_key_input },
    { 0x127D, set_variables },
    { 0 },
};

/* With the names that the routines are commonly known by. */
static const struct {
    uint16_t sinclair, opense;
} moved[] = {
    { 0x0091, 0x0094 },             /* sets CH_ADD from HL, and the carry */
    { 0x0A3D, 0x0A37 },             /* PO-RIGHT */
    { 0x0A4F, 0x0A49 },             /* PO-ENTER */
    { 0x0A5F, 0x0A52 },             /* PO-COMMA */
    { 0x0A69, 0x0A59 },             /* PO-QUEST */
    { 0x0A6D, 0x0A5D },             /* PO-TV-2 */
    { 0x0A75, 0x0A65 },             /* PO-2-OPER */
    { 0x0A7A, 0x0A6A },             /* PO-1-OPER */
    { 0x0A7D, 0x0A6D },             /* PO-TV-1 */
    { 0x0A80, 0x0A70 },             /* PO-CHANGE */
    { 0x0C76, 0x0CCE },             /* USR 3190, which scrolls */
    { 0x0CD0, 0x0CCE },             /* and USR 3280 */
    { 0x0CD2, 0x0CCE },             /* PO-SCR-3 */
    { 0x0EAC, DO_NOTHING },         /* COPY, and the other routines for a printer */
    { 0x0ECD, DO_NOTHING },         /* COPY-BUFF */
    { 0x0EDF, DO_NOTHING },         /* CLEAR-PRB */
    { 0x0EF4, DO_NOTHING },         /* COPY-LINE */
    { 0x1097, 0x1095 },             /* CLEAR-SP */
    { 0x11B7, 0x11BB },             /* NEW */
    { 0x11CB, 0x11CF },             /* START-NEW */
    { 0x125C, 0x1263 },             /* USR 4700, which looks like NEW but keeps the program */
    { 0x1313, 0x130F },             /* MAIN-G */
    { 0x18B6, 0x18B1 },             /* NUMBER */
    { 0x18C1, 0x18EE },             /* OUT-FLASH */
    { 0x1937, 0x0010 },             /* OUT-CHAR */
    { 0x1CAD, 0x1CA8 },             /* makes the temporary colours permanent */
    { 0x2538, 0x3898 },             /* SCREEN$ at BC */
    { SINCLAIR_CALCULATE, 0x3362 }, /* CALCULATE */
    { 0x335E, 0x3365 },             /* GEN-ENT-1 */
    { 0x3362, 0x3369 },             /* GEN-ENT-2 */
    { 0x33A9, 0x33AD },             /* TEST-5-SP */
    { 0x33B4, 0x33B8 },             /* STACK-NUM */
    { 0x33C3, 0x33C7 },             /* LDIR and RET */
    { 0x3406, 0x33F7 },             /* LOC-MEM */
    { 0x34E9, 0x34C5 },             /* TEST-ZERO */
    { 0x350B, 0x34E7 },             /* FP-0/1 */
    { 0x35BF, 0x3597 },             /* STK-PNTRS */
};

/* The calculator's operations, which compiled BASIC calls directly, by their codes. */
static const uint16_t operations[] = {
    [0x01] = 0x343C, [0x02] = 0x33A1, [0x06] = 0x3851, [0x07] = 0x351B, [0x08] = 0x3524,
    [0x09] = 0x353B, [0x10] = 0x352D, [0x17] = 0x359C, [0x18] = 0x35DE, [0x19] = 0x34BC,
    [0x1A] = 0x3645, [0x1B] = 0x346E, [0x1C] = 0x3669, [0x1E] = 0x3674, [0x1F] = 0x37B5,
    [0x20] = 0x37AA, [0x21] = 0x37DA, [0x22] = 0x3833, [0x23] = 0x3843, [0x24] = 0x37E2,
    [0x25] = 0x3713, [0x26] = 0x36C4, [0x27] = 0x36AF, [0x28] = 0x384A, [0x29] = 0x3492,
    [0x2A] = 0x346A, [0x2B] = 0x34AC, [0x2C] = 0x34A5, [0x2D] = 0x34B3, [0x2E] = 0x361F,
    [0x2F] = 0x35C9, [0x30] = 0x3501, [0x31] = 0x33C0, [0x32] = 0x36A0, [0x36] = 0x3506,
    [0x37] = 0x34F9, [0x39] = 0x3783,
};

/* Entries where OpenSE has other instructions, but does the same for the programs that call them.
 */
static const uint16_t alike[] = {
    0x003A, 0x0333, 0x03B5, 0x03B6, 0x03D4, 0x04C2, 0x04C6, 0x0556,    0x060B, 0x09F4,
    0x09F7, 0x0A9B, 0x0B03, 0x0C55, 0x0DD9, 0x1219, 0x12AC, AFTER_RUN, 0x1615, 0x162C,
    0x1642, 0x1795, 0x192A, 0x1A1B, 0x1A30, 0x1E73, 0x1EB7, 0x1F1A,    0x2B31, SINCLAIR_KEY_INPUT,
};

static void rely(struct spectrum *zx, enum reliance reliance, uint16_t address)
{
    if (reliance > zx->opense.reliance)
        zx->opense = (struct opense){ reliance, address };
}

uint16_t opense_entry(struct spectrum *zx, uint16_t address)
{
    bool is_restart = address <= ROM_INTERRUPT && (address % 8 == 0 || address < ROM_ERROR);
    if (zx->firmware != FIRMWARE_OPENSE || is_restart || address >= ROM_SPARE)
        return address;
    for (size_t i = 0; i < COUNT_OF(alike); i++) {
        if (alike[i] == address)
            return address;
    }
    for (size_t i = 0; i < COUNT_OF(moved); i++) {
        if (moved[i].sinclair == address)
            return moved[i].opense;
    }
    for (size_t code = 0; code < COUNT_OF(operations) && address >= CALCULATOR_TABLE; code++) {
        if (operations[code] == address)
            return spectrum_word(zx, CALCULATOR_TABLE + 2 * code);
    }
    /* An address in a register may be one that OpenSE itself gave the program. */
    int32_t found = opense_find(address);
    if (found != address)
        rely(zx, RELIES_BY_CALL, address);
    return found < 0 || jumps_last(&zx->code.jumps).kind == Z80_JP_REGISTER ? address : found;
}

uint16_t opense_read(struct spectrum *zx, uint16_t address)
{
    if (zx->firmware != FIRMWARE_OPENSE || address >= ROM_GLYPHS || address < SAME_AT_START ||
        (address >= LOADER && address < LOADER_END))
        return address;
    if (address >= ROM_SPARE)
        return HOLDS_FF;
    if (address >= SINCLAIR_CALCULATOR_TABLE && address < SINCLAIR_CALCULATE)
        return address + (CALCULATOR_TABLE - SINCLAIR_CALCULATOR_TABLE);
    int32_t found = opense_find(address);
    if (found != address)
        rely(zx, RELIES_BY_READ, address);
    return found < 0 ? address : found;
}

/*
 * A 16K game has no room for a table of vectors, and points register I into the ROM. These are the
 * addresses of RAM that the interrupt then reaches on Sinclair's ROM, where OpenSE has others.
 */
uint16_t opense_interrupt(const struct spectrum *zx, uint16_t target)
{
    static const uint16_t targets[] = {
        [0x00] = 20430, [0x01] = 52818, [0x02] = 22269, [0x06] = 29149,
        [0x09] = 65129, [0x0A] = 32802, [0x0C] = 53183, [0x0F] = 27928,
        [0x12] = 52481, [0x13] = 49749, [0x14] = 25705, [0x23] = 49537,
        [0x26] = 20444, [0x35] = 57124, [0x36] = 34307, [0x37] = 41231,
    };
    uint8_t page = zx->cpu.i;
    bool differs = zx->cpu.interrupt_mode == 2 && zx->firmware == FIRMWARE_OPENSE &&
                   page < COUNT_OF(targets) && targets[page] != 0;
    return differs ? targets[page] : target;
}

bool opense_doubt(const struct spectrum *zx, char *text, size_t size)
{
    if (zx->opense.reliance != RELIES_NOT)
        snprintf(text, size,
                 "the program %s address %u ($%04X) of the ROM, where OpenSE may differ from "
                 "Sinclair's; give the original with --rom",
                 zx->opense.reliance == RELIES_BY_CALL ? "called" : "read", zx->opense.address,
                 zx->opense.address);
    return zx->opense.reliance != RELIES_NOT;
}

void opense_hint(const struct spectrum *zx, char *text, size_t size)
{
    if (zx->opense.reliance == RELIES_BY_CALL)
        opense_doubt(zx, text, size);
}
