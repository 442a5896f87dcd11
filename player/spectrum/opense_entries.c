/* Machine code calls Sinclair's routines by address. OpenSE keeps most where they were. */
#include "player/spectrum/opense.h"

#include "player/spectrum/spectrum.h"

/* In OpenSE. */
enum {
    DO_NOTHING = 0x0050,
    CALCULATOR_TABLE = 0x32DE,
};

/* With the names that the routines are commonly known by. */
static const struct {
    uint16_t sinclair, opense;
} moved[] = {
    { 0x0A6D, 0x0A5D },     /* PO-TV-2 */
    { 0x0A75, 0x0A65 },     /* PO-2-OPER */
    { 0x0A7A, 0x0A6A },     /* PO-1-OPER */
    { 0x0A7D, 0x0A6D },     /* PO-TV-1 */
    { 0x0A80, 0x0A70 },     /* PO-CHANGE */
    { 0x0C76, 0x0CCE },     /* USR 3190, which scrolls */
    { 0x0CD0, 0x0CCE },     /* and USR 3280 */
    { 0x0CD2, 0x0CCE },     /* PO-SCR-3 */
    { 0x0EAC, DO_NOTHING }, /* COPY, and the other routines for a printer */
    { 0x0ECD, DO_NOTHING }, /* COPY-BUFF */
    { 0x0EDF, DO_NOTHING }, /* CLEAR-PRB */
    { 0x0EF4, DO_NOTHING }, /* COPY-LINE */
    { 0x1097, 0x1095 },     /* CLEAR-SP */
    { 0x10A8, 0x10A6 },     /* KEY-INPUT */
    { 0x11B7, 0x11BB },     /* NEW */
    { 0x11CB, 0x11CF },     /* START-NEW */
    { 0x1303, 0x1301 },     /* MAIN-4 */
    { 0x1313, 0x130F },     /* MAIN-G */
    { 0x18B6, 0x18B1 },     /* NUMBER */
    { 0x18C1, 0x18EE },     /* OUT-FLASH */
    { 0x1937, 0x0010 },     /* OUT-CHAR */
    { 0x1CAD, 0x1CA8 },     /* makes the temporary colours permanent */
    { 0x2538, 0x3898 },     /* SCREEN$ at BC */
    { 0x335B, 0x3362 },     /* CALCULATE */
    { 0x335E, 0x3365 },     /* GEN-ENT-1 */
    { 0x3362, 0x3369 },     /* GEN-ENT-2 */
    { 0x33A9, 0x33AD },     /* TEST-5-SP */
    { 0x33B4, 0x33B8 },     /* STACK-NUM */
    { 0x3406, 0x33F7 },     /* LOC-MEM */
    { 0x34E9, 0x34C5 },     /* TEST-ZERO */
    { 0x350B, 0x34E7 },     /* FP-0/1 */
    { 0x35BF, 0x3597 },     /* STK-PNTRS */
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

uint16_t opense_entry(const struct spectrum *zx, uint16_t address)
{
    if (zx->firmware != FIRMWARE_OPENSE || address < moved[0].sinclair)
        return address;
    for (size_t i = 0; i < COUNT_OF(moved); i++) {
        if (moved[i].sinclair == address)
            return moved[i].opense;
    }
    for (size_t code = 0; code < COUNT_OF(operations); code++) {
        if (operations[code] == address)
            return spectrum_word(zx, CALCULATOR_TABLE + 2 * code);
    }
    return address;
}
