/*
 * Translates addresses of Sinclair's ROM into OpenSE's.
 *
 * Machine code uses the ROM by address: it calls routines, jumps into the middle of them, and reads
 * or copies their bytes. OpenSE keeps most routines where they were. For the rest, the program is
 * sent to where OpenSE has the same thing: CALL 33B4h, which stacks a number, goes to 33B8h. If the
 * target is not known to behave alike, the address is noted, so that a later crash is not blamed on
 * the program.
 */
#include "player/machines/spectrum/firmware/opense.h"

enum {
    SINCLAIR_CALCULATOR_TABLE = 0x32D7,
    SINCLAIR_CALCULATE = 0x335B,

    /* In OpenSE. */
    SAME_AT_START = 2, /* bytes */
    LOADER = 0x0556,
    LOADER_END = 0x0605,
    HOLDS_FF = 0x39FF,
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

/* Entries where OpenSE has other instructions, but does the same for their callers. */
static const uint16_t alike[] = {
    0x003A, 0x0333, 0x03B5, 0x03B6, 0x03D4, 0x04C2, 0x04C6, 0x0556, 0x060B, 0x09F4,
    0x09F7, 0x0A9B, 0x0B03, 0x0C55, 0x0DD9, 0x1219, 0x12AC, 0x1303, 0x1615, 0x162C,
    0x1642, 0x1795, 0x192A, 0x1A1B, 0x1A30, 0x1E73, 0x1EB7, 0x1F1A, 0x2B31, 0x10A8,
};

/* The stretches that both ROMs have. The tool opense_ranges finds them. */
static const struct rom_range ranges[] = {
    { 0x0048, 23, 0x0048 },  { 0x006E, 16, 0x006E },  { 0x0089, 12, 0x008D },
    { 0x0096, 137, 0x00A9 }, { 0x0122, 49, 0x0135 },  { 0x0156, 88, 0x0169 },
    { 0x01B4, 78, 0x01C5 },  { 0x0205, 39, 0x0239 },  { 0x028E, 99, 0x028E },
    { 0x030F, 16, 0x030F },  { 0x0322, 14, 0x0322 },  { 0x0366, 16, 0x035E },
    { 0x0377, 24, 0x036F },  { 0x0394, 17, 0x038C },  { 0x03C1, 19, 0x03C1 },
    { 0x03F0, 44, 0x03F0 },  { 0x0432, 49, 0x0432 },  { 0x0467, 16, 0x0467 },
    { 0x0496, 14, 0x0496 },  { 0x04E0, 14, 0x04E0 },  { 0x050B, 23, 0x050B },
    { 0x052F, 39, 0x052F },  { 0x055A, 25, 0x055A },  { 0x0579, 65, 0x0579 },
    { 0x05BD, 77, 0x05BD },  { 0x0650, 23, 0x0650 },  { 0x066E, 23, 0x066E },
    { 0x068A, 38, 0x068A },  { 0x06BB, 69, 0x06BB },  { 0x0710, 37, 0x0710 },
    { 0x0759, 14, 0x0759 },  { 0x0783, 26, 0x0783 },  { 0x07A0, 45, 0x07A0 },
    { 0x07DA, 16, 0x07DA },  { 0x07F4, 21, 0x07F4 },  { 0x0837, 26, 0x0837 },
    { 0x0856, 39, 0x0856 },  { 0x0882, 16, 0x0882 },  { 0x0897, 32, 0x0897 },
    { 0x08BC, 35, 0x08BC },  { 0x08E1, 49, 0x08E1 },  { 0x0915, 14, 0x0915 },
    { 0x095B, 70, 0x095B },  { 0x0A56, 9, 0x0A49 },   { 0x0A73, 20, 0x0A63 },
    { 0x0A87, 18, 0x0A87 },  { 0x0AA9, 25, 0x0AA3 },  { 0x0AD0, 14, 0x0AD0 },
    { 0x0AE2, 26, 0x0ADC },  { 0x0B23, 42, 0x0B23 },  { 0x0B4F, 39, 0x0B4F },
    { 0x0B93, 24, 0x0B87 },  { 0x0BDB, 71, 0x0BDB },  { 0x0C25, 48, 0x0C25 },
    { 0x0C5A, 16, 0x0C55 },  { 0x0C7A, 12, 0x0C75 },  { 0x0C8D, 34, 0x0C8D },
    { 0x0CC5, 51, 0x0CC1 },  { 0x0D00, 44, 0x0D00 },  { 0x0D2D, 72, 0x0D2D },
    { 0x0D78, 14, 0x0D75 },  { 0x0D87, 53, 0x0D87 },  { 0x0DBE, 24, 0x0DB9 },
    { 0x0DE2, 28, 0x0DD9 },  { 0x0DFE, 91, 0x0DFE },  { 0x0E5B, 12, 0x0E5A },
    { 0x0E6E, 62, 0x0E6E },  { 0x0F2C, 16, 0x0F2C },  { 0x0F45, 28, 0x0F45 },
    { 0x0F6B, 21, 0x0F6B },  { 0x0F85, 13, 0x0F81 },  { 0x0F92, 15, 0x0F92 },
    { 0x0FA7, 52, 0x0FA7 },  { 0x1021, 38, 0x101A },  { 0x104E, 9, 0x103F },
    { 0x1094, 52, 0x1092 },  { 0x10CD, 13, 0x10CB },  { 0x10E6, 129, 0x10E6 },
    { 0x1167, 11, 0x1168 },  { 0x117C, 59, 0x117C },  { 0x1219, 9, 0x1213 },
    { 0x1222, 19, 0x1222 },  { 0x1241, 10, 0x124E },  { 0x1292, 26, 0x1292 },
    { 0x12AE, 14, 0x12AD },  { 0x12C3, 10, 0x12C2 },  { 0x12E2, 24, 0x12E0 },
    { 0x135F, 23, 0x135F },  { 0x13D7, 19, 0x143D },  { 0x1420, 30, 0x1476 },
    { 0x147B, 20, 0x14BE },  { 0x14C4, 26, 0x14ED },  { 0x1516, 15, 0x1539 },
    { 0x152B, 12, 0x1549 },  { 0x155A, 95, 0x155A },  { 0x15C0, 68, 0x15C0 },
    { 0x1651, 131, 0x1651 }, { 0x16DB, 55, 0x16DB },  { 0x171C, 17, 0x171C },
    { 0x173E, 35, 0x173E },  { 0x1763, 17, 0x1763 },  { 0x1777, 30, 0x1777 },
    { 0x17B8, 85, 0x17B8 },  { 0x181A, 47, 0x181A },  { 0x1853, 33, 0x1853 },
    { 0x189E, 15, 0x1892 },  { 0x18B6, 11, 0x18B1 },  { 0x18E1, 10, 0x18D3 },
    { 0x190F, 25, 0x190F },  { 0x196E, 26, 0x196E },  { 0x198B, 135, 0x198B },
    { 0x1A22, 14, 0x1A22 },  { 0x1A30, 18, 0x3C84 },  { 0x1A88, 33, 0x1A7D },
    { 0x1AAA, 28, 0x1A9F },  { 0x1B17, 47, 0x1B17 },  { 0x1B49, 96, 0x1B49 },
    { 0x1BB3, 19, 0x1BB3 },  { 0x1BDB, 35, 0x1BDB },  { 0x1C0D, 66, 0x1C0D },
    { 0x1C56, 64, 0x1C56 },  { 0x1CA7, 26, 0x1CA2 },  { 0x1CC7, 19, 0x1CC3 },
    { 0x1CDB, 110, 0x1CDB }, { 0x1D62, 60, 0x1D62 },  { 0x1DA0, 165, 0x1DA0 },
    { 0x1E47, 44, 0x1E47 },  { 0x1E79, 54, 0x1E79 },  { 0x1ED6, 68, 0x1ED6 },
    { 0x1F22, 33, 0x1F22 },  { 0x1F45, 329, 0x1F45 }, { 0x2093, 23, 0x2093 },
    { 0x20AD, 86, 0x20AD },  { 0x210D, 119, 0x210D }, { 0x218C, 25, 0x218C },
    { 0x21A7, 65, 0x21A7 },  { 0x21FC, 35, 0x21FC },  { 0x2222, 78, 0x2222 },
    { 0x2272, 95, 0x2272 },  { 0x22D3, 25, 0x22D3 },  { 0x22EE, 197, 0x22EE },
    { 0x23C1, 54, 0x23B4 },  { 0x2406, 27, 0x23EB },  { 0x2425, 153, 0x2425 },
    { 0x24C1, 73, 0x24C1 },  { 0x250D, 43, 0x250D },  { 0x254F, 9, 0x253E },
    { 0x2559, 10, 0x2548 },  { 0x2580, 210, 0x2580 }, { 0x2660, 156, 0x2660 },
    { 0x2701, 34, 0x2701 },  { 0x2729, 294, 0x2729 }, { 0x2852, 166, 0x2852 },
    { 0x28FA, 99, 0x28FA },  { 0x296B, 454, 0x296B }, { 0x2B34, 16, 0x2B34 },
    { 0x2B47, 133, 0x2B47 }, { 0x2BD1, 19, 0x2BD1 },  { 0x2BE6, 172, 0x2BE6 },
    { 0x2C9A, 25, 0x2C9A },  { 0x2CB5, 99, 0x2CB5 },  { 0x2D1B, 20, 0x2D1B },
    { 0x2D34, 88, 0x2D34 },  { 0x2D91, 13, 0x2D8F },  { 0x2DA2, 14, 0x2DA2 },
    { 0x2DC0, 91, 0x2DC0 },  { 0x2E25, 46, 0x2E26 },  { 0x2E65, 15, 0x2E65 },
    { 0x2E77, 29, 0x2E77 },  { 0x2EB3, 36, 0x2EB3 },  { 0x2EDB, 50, 0x2EDB },
    { 0x2F15, 18, 0x2F15 },  { 0x2F2D, 52, 0x2F2D },  { 0x2F78, 19, 0x2F78 },
    { 0x2FA0, 124, 0x2FA0 }, { 0x3032, 168, 0x3032 }, { 0x30E7, 307, 0x30E7 },
    { 0x3252, 26, 0x3252 },  { 0x326D, 60, 0x326D },  { 0x32AB, 27, 0x32AB },
    { 0x335A, 37, 0x3361 },  { 0x338B, 29, 0x338F },  { 0x33A9, 38, 0x33AD },
    { 0x33D0, 22, 0x33D3 },  { 0x3406, 9, 0x33F7 },   { 0x342D, 9, 0x3411 },
    { 0x3448, 65, 0x342C },  { 0x348C, 9, 0x347F },   { 0x3495, 43, 0x3475 },
    { 0x34D1, 24, 0x34AD },  { 0x34F6, 61, 0x34D2 },  { 0x353E, 16, 0x3518 },
    { 0x355B, 103, 0x3533 }, { 0x35E1, 31, 0x35B2 },  { 0x3601, 29, 0x35D1 },
    { 0x3623, 20, 0x35F6 },  { 0x3637, 14, 0x360E },  { 0x364D, 10, 0x361C },
    { 0x3657, 74, 0x362C },  { 0x36AD, 24, 0x3682 },  { 0x36C6, 86, 0x369A },
    { 0x371E, 102, 0x36F0 }, { 0x3785, 85, 0x3756 },  { 0x37E0, 107, 0x37A9 },
    { 0x3851, 29, 0x3846 },
};

int32_t rom_range_find(const struct rom_range *table, size_t count, uint16_t address)
{
    size_t low = 0, high = count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(table[middle].from <= address ? &low : &high) = middle;
    }
    uint16_t offset = address - table[low].from;
    return offset < table[low].size ? table[low].to + offset : -1;
}

int32_t opense_find_bytes(uint16_t address)
{
    return rom_range_find(ranges, COUNT_OF(ranges), address);
}

int32_t opense_find_routine(const struct spectrum_board *board, uint16_t address)
{
    if (address <= ROM_INTERRUPT && (address % 8 == 0 || address < ROM_ERROR))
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
            return spectrum_word(board, CALCULATOR_TABLE + 2 * code);
    }
    return -1;
}

void opense_rely(struct spectrum_firmware *firmware, enum opense_reliance reliance,
                 uint16_t address)
{
    if (reliance > firmware->reliance) {
        firmware->reliance = reliance;
        firmware->relied_on = address;
    }
}

uint16_t opense_entry(const struct spectrum_board *board, struct spectrum_firmware *firmware,
                      uint16_t address, bool is_from_register)
{
    if (firmware->kind != FIRMWARE_OPENSE || address >= ROM_SPARE)
        return address;
    int32_t found = opense_find_routine(board, address);
    if (found >= 0)
        return found;
    /* An address in a register may be one that OpenSE itself gave the program. */
    found = opense_find_bytes(address);
    if (found != address)
        opense_rely(firmware, RELIES_BY_CALL, address);
    return found < 0 || is_from_register ? address : found;
}

uint16_t opense_read(struct spectrum_firmware *firmware, uint16_t address)
{
    if (firmware->kind == FIRMWARE_OPENSE_2068)
        return timex_read(firmware, address);
    if (firmware->kind != FIRMWARE_OPENSE || address >= ROM_GLYPHS || address < SAME_AT_START ||
        (address >= LOADER && address < LOADER_END))
        return address;
    if (address >= ROM_SPARE)
        return HOLDS_FF;
    if (address >= SINCLAIR_CALCULATOR_TABLE && address < SINCLAIR_CALCULATE)
        return address + (CALCULATOR_TABLE - SINCLAIR_CALCULATOR_TABLE);
    int32_t found = opense_find_bytes(address);
    if (found != address)
        opense_rely(firmware, RELIES_BY_READ, address);
    return found < 0 ? address : found;
}

/*
 * A 16K game has no room for a table of vectors, and points register I into the ROM. These are the
 * addresses of RAM that the interrupt then reaches on Sinclair's ROM, where OpenSE has others.
 */
uint16_t opense_interrupt(const struct z80 *cpu, enum spectrum_rom kind, uint16_t target)
{
    static const uint16_t targets[] = {
        [0x00] = 20430, [0x01] = 52818, [0x02] = 22269, [0x06] = 29149,
        [0x09] = 65129, [0x0A] = 32802, [0x0C] = 53183, [0x0F] = 27928,
        [0x12] = 52481, [0x13] = 49749, [0x14] = 25705, [0x23] = 49537,
        [0x26] = 20444, [0x35] = 57124, [0x36] = 34307, [0x37] = 41231,
    };
    uint8_t page = cpu->i;
    bool differs = cpu->interrupt_mode == 2 && kind == FIRMWARE_OPENSE &&
                   page < COUNT_OF(targets) && targets[page] != 0;
    return differs ? targets[page] : target;
}

bool opense_doubt(const struct spectrum_firmware *firmware, char *text, size_t size)
{
    if (firmware->reliance != RELIES_NOT)
        snprintf(text, size,
                 "the program %s address %u ($%04X) of the ROM, where OpenSE may differ from "
                 "%s; give the original with --rom",
                 firmware->reliance == RELIES_BY_CALL ? "called" : "read", firmware->relied_on,
                 firmware->relied_on, firmware->kind == FIRMWARE_OPENSE ? "Sinclair's" : "Timex's");
    return firmware->reliance != RELIES_NOT;
}
