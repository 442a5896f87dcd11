/* Where OpenSE's arithmetic is better than Sinclair's, and so gives other results. */
#include <string.h>

#include "player/spectrum/opense_mends.h"

/* In OpenSE. */
enum {
    STORE_SMALL_SUM = 0x3032,
    TO_POWER = 0x3846,
};

/* The calculator's own instructions, which follow RST 28h. */
enum {
    CALCULATE = 0xEF,
    MULTIPLY = 0x04,
    DIVIDE = 0x05,
    ABS = 0x2A,
    END = 0x38,
    PUSH_HALF = 0xA2,
    STORE_0 = 0xC0,
};

const struct patch opense_number_patches[] = {
    /* A digit after the point is multiplied by 0.1, 0.01 and so on, not divided by 10, 100. */
    PATCH(0x2CE3, DIVIDE, STORE_0, MULTIPLY),
    /* SQR x is x^0.5, so SQR 25 is not quite 5. */
    PATCH(0x3813, CALCULATE, PUSH_HALF, END, JP(TO_POWER)),
    /* A sum of -65536 is stored as a small integer, which cannot hold it. */
    PATCH(0x3225, JP(STORE_SMALL_SUM)),
    /* Printing a fraction leaves a zero on the stack, which spoils "a"+STR$ .5. */
    PATCH(0x2E25, ABS),
    /* BEEP allows 30.125 turns for its loop's overhead, so its highest note is just below 70. */
    PATCH(0x0458, 0x71),
    { 0 },
};

/* Truncation makes that same bad integer. HL points at the number. */
static void truncate_to_minus_65536(struct spectrum *zx)
{
    static const uint8_t whole_part[] = { 0x91, 0x80, 0x00 }, bad_integer[] = { 0, 0xFF, 0, 0, 0 };
    uint16_t address = zx->cpu.hl;
    if (address < SPECTRUM_ROM_SIZE || address > sizeof zx->memory - sizeof bad_integer)
        return;
    uint8_t *number = zx->memory + address;
    if (memcmp(number, whole_part, sizeof whole_part) == 0 && number[sizeof whole_part] < 0x80) {
        memcpy(number, bad_integer, sizeof bad_integer);
        zx->cpu.pc = spectrum_pop(zx);
    }
}

const struct mend opense_number_mends[] = {
    { 0x323D, truncate_to_minus_65536 },
    { 0 },
};
