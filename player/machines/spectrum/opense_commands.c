/* Where OpenSE's commands and functions are stricter than Sinclair's, or do more. */
#include <string.h>

#include "common/charset/spectrum.h"
#include "player/machines/spectrum/opense_mends.h"

/* In OpenSE. */
enum {
    PRINT_REPORT = 0x131C,
    LOOK_UP = 0x16DC,
    INVALID_STREAM = 0x1725,
    CAT_OFFSET = 0x1A3A,  /* each command has an offset from itself to its syntax */
    MOVE_SYNTAX = 0x1AE2, /* over that of commands which Sinclair lacks */
    TAKE_INTEGER = 0x1E99,
    TAKE_COORDINATES = 0x2307, /* without their signs */
    EVALUATE = 0x24FB,
    STACK_STRING = 0x2AB2,
    IN_USR = 0x2D2B,
};

enum {
    REPEAT_DELAY = 35,
    REPEAT_PERIOD = 5,
    PRINTER_CHANNEL = 16, /* its offset, as a stream holds it */
    TAKES_NO_MORE = 0x00, /* in a syntax; the address of the command follows */
    TAKES_STRING = 0x0A,
};

const struct patch opense_command_patches[] = {
    /* POINT, PLOT, SCREEN$ and ATTR ignore signs; the last two may look outside the screen. */
    PATCH(0x22CB, CALL(TAKE_COORDINATES)),
    PATCH(0x22DC, CALL(TAKE_COORDINATES)),
    PATCH(0x2535, CALL(TAKE_COORDINATES)),
    PATCH(0x2580, CALL(TAKE_COORDINATES)),
    /* A key that was pressed before PAUSE ends it. */
    PATCH(0x1F3A, CALL(TAKE_INTEGER)),
    PATCH(0x126B, LD_HL(REPEAT_PERIOD << 8 | REPEAT_DELAY)),
    /* The printer buffer is the program's: no palette or NMI address is kept there. */
    PATCH(0x120B, NOP, NOP),
    PATCH(0x1274, NOP, NOP, NOP),
    /* Address 23680 is the program's too: no ON ERR. Nor does a report click the speaker to quiet a
       sound chip. */
    PATCH(0x1308, NOP, NOP, NOP),
    PATCH(0x1310, JP(PRINT_REPORT)),
    /* FN keeps no copy of its arguments, for which OpenSE takes IX and the printer buffer. */
    PATCH(0x2855, CALL(EVALUATE)),
    /* Line numbers in commands may pass 16383. */
    PATCH(0x3901, JP(TAKE_INTEGER)),
    /* OPEN # and CLOSE # know channel "P", the printer, and not "R". */
    PATCH(0x164D, 'P'),
    PATCH(0x1753, 'P'),
    PATCH(0x177E, 'P'),
    PATCH(0x178A, PRINTER_CHANNEL),
    /* Codes 0 to 5 in a line are passed over, and &, \ and ~ are nonsense. */
    PATCH(0x008A, NOP),
    PATCH(0x2503, CALL(LOOK_UP)),
    /* CAT, FORMAT, MOVE and ERASE take their strings, and then find no Microdrive. */
    PATCH(MOVE_SYNTAX, TAKES_STRING, ',', TAKES_STRING, TAKES_NO_MORE, WORD(INVALID_STREAM)),
    PATCH(CAT_OFFSET, MOVE_SYNTAX + 3 - CAT_OFFSET, MOVE_SYNTAX + 2 - (CAT_OFFSET + 1),
          MOVE_SYNTAX - (CAT_OFFSET + 2), MOVE_SYNTAX + 2 - (CAT_OFFSET + 3)),
    /* When a line is refused, the cursor stays where it was. */
    PATCH(0x0013, NOP, NOP, NOP),
    /* command.c has found the keywords, and without taking the TO of `total` for one. */
    PATCH(0x39D7, RET),
    { 0 },
};

/* The result of SCREEN$ is stacked twice, which spoils "x"+SCREEN$ (0,0). */
static void end_screen_string(struct spectrum *zx)
{
    zx->cpu.pc = STACK_STRING;
}

/* SCREEN$ knows no graphics. A is the code that was found. */
static void find_only_text(struct spectrum *zx)
{
    if (zx->cpu.a >= SPECTRUM_FIRST_BLOCK) {
        zx->cpu.bc = 0;
        end_screen_string(zx);
    }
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

/* COPY empties the printer buffer, and leaves the screen's print position below its last row. */
static void copy(struct spectrum *zx)
{
    enum {
        BUFFER = 0x5B00,
        BUFFER_SIZE = 256,
        CHANNEL_LETTER = 4
    };
    bool to_printer = zx->memory[(uint16_t)(spectrum_word(zx, SYS_CURCHL) + CHANNEL_LETTER)] == 'P';
    memset(zx->memory + BUFFER, 0, BUFFER_SIZE);
    zx->cpu.bc = FIRST_COLUMN;
    zx->cpu.pc = to_printer ? spectrum_pop(zx) : OPENSE_SET_POSITION;
}

const struct mend opense_command_mends[] = {
    { 0x2564, find_only_text }, { 0x2568, end_screen_string }, { 0x257F, end_screen_string },
    { 0x0B1F, copy },           { 7962, count_free_memory },   { 0 },
};
