/* Where OpenSE's arithmetic gives other results than Sinclair's, mostly by being better. */
#include <string.h>

#include "common/spectrum/number.h"
#include "player/machines/spectrum/opense_mends.h"

/* In OpenSE. */
enum {
    DRAW_STRAIGHT = 0x2477,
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

/* The top `count` numbers of the calculator's stack; NULL if a program has put it in the ROM. */
static uint8_t *top_numbers(struct spectrum *zx, unsigned count)
{
    uint16_t end = spectrum_word(zx, SYS_STKEND);
    return end >= SPECTRUM_ROM_SIZE + count * SPECTRUM_NUMBER_SIZE
               ? zx->memory + end - count * SPECTRUM_NUMBER_SIZE
               : NULL;
}

/* Truncation makes that same bad integer. */
static void truncate_to_minus_65536(struct spectrum *zx)
{
    static const uint8_t whole_part[] = { 0x91, 0x80, 0x00 }, bad_integer[] = { 0, 0xFF, 0, 0, 0 };
    uint8_t *number = top_numbers(zx, 1);
    if (number != NULL && memcmp(number, whole_part, sizeof whole_part) == 0 &&
        number[sizeof whole_part] < 0x80) {
        memcpy(number, bad_integer, sizeof bad_integer);
        zx->cpu.pc = spectrum_pop(zx);
    }
}

/* An arc of a circle less than a pixel across is drawn straight. The diameter is on top. */
static void straighten_tiny_arc(struct spectrum *zx)
{
    const uint8_t *numbers = top_numbers(zx, 2);
    if (numbers != NULL && spectrum_number(numbers + SPECTRUM_NUMBER_SIZE) < 1) {
        spectrum_poke_word(zx, SYS_STKEND, numbers - zx->memory);
        zx->cpu.pc = DRAW_STRAIGHT;
    }
}

/* So is one whose chords would be shorter than a pixel. By now x and y have changed places. */
static void straighten_short_chords(struct spectrum *zx)
{
    const uint8_t *chord = zx->memory + SYS_MEMBOT + SPECTRUM_NUMBER_SIZE;
    uint8_t *numbers = top_numbers(zx, 2), y[SPECTRUM_NUMBER_SIZE];
    if (numbers == NULL ||
        fabs(spectrum_number(chord)) + fabs(spectrum_number(chord + SPECTRUM_NUMBER_SIZE)) >= 1)
        return;
    memcpy(y, numbers, SPECTRUM_NUMBER_SIZE);
    memcpy(numbers, numbers + SPECTRUM_NUMBER_SIZE, SPECTRUM_NUMBER_SIZE);
    memcpy(numbers + SPECTRUM_NUMBER_SIZE, y, SPECTRUM_NUMBER_SIZE);
    spectrum_pop(zx); /* the count of chords */
    zx->cpu.pc = DRAW_STRAIGHT;
}

const struct mend opense_number_mends[] = {
    { 0x323D, truncate_to_minus_65536 },
    { 0x23B4, straighten_tiny_arc },
    { 0x23ED, straighten_short_chords },
    { 0 },
};
