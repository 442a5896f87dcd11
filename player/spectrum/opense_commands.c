/* Mends of OpenSE's commands and functions. */
#include "player/spectrum/opense_mends.h"

/* In OpenSE. */
enum {
    TAKE_COORDINATES = 0x2307, /* without their signs */
    TAKE_INTEGER = 0x1E99,
    STACK_STRING = 0x2AB2,
    IN_USR = 0x2D2B,
};

/* Sinclair's ROM ignores signs, and lets ATTR and SCREEN$ look outside the screen. */
static void take_any_coordinates(struct spectrum *zx)
{
    opense_call_instead(zx, TAKE_COORDINATES);
}

/* It also stacks the result of SCREEN$ twice, which spoils "x"+SCREEN$ (0,0). */
static void end_screen_string(struct spectrum *zx)
{
    zx->cpu.pc = STACK_STRING;
}

/* And it knows no graphics. A is the code that was found. */
static void find_only_text(struct spectrum *zx)
{
    if (zx->cpu.a >= 128) {
        zx->cpu.bc = 0;
        end_screen_string(zx);
    }
}

/* A key that was pressed before PAUSE ends it. */
static void keep_early_key(struct spectrum *zx)
{
    opense_call_instead(zx, TAKE_INTEGER);
}

static void set_key_repeat(struct spectrum *zx)
{
    enum {
        DELAY = 35,
        PERIOD = 5
    };
    zx->cpu.hl = PERIOD << 8 | DELAY;
}

/* Listings find the free memory as 65535-USR 7962. */
static void count_free_memory(struct spectrum *zx)
{
    enum {
        MARGIN = 80,
        CALL_DEPTH = 2
    };
    if (spectrum_return_address(zx) != IN_USR)
        return;
    zx->cpu.bc = spectrum_word(zx, SYS_STKEND) + MARGIN - (zx->cpu.sp - CALL_DEPTH);
    zx->cpu.pc = spectrum_pop(zx);
}

const struct mend opense_command_mends[] = {
    { 0x22CB, take_any_coordinates }, /* POINT */
    { 0x22DC, take_any_coordinates }, /* PLOT */
    { 0x2535, take_any_coordinates }, /* SCREEN$ */
    { 0x2580, take_any_coordinates }, /* ATTR */
    { 0x2564, find_only_text },
    { 0x2568, end_screen_string },
    { 0x257F, end_screen_string },
    { 0x1F3A, keep_early_key },
    { 0x126E, set_key_repeat },
    { 7962, count_free_memory },
    { 0 },
};
