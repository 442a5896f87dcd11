/* What the files that adapt OpenSE 3.2.1 share: its addresses, and the means to patch it. */
#ifndef PLAYER_MACHINES_SPECTRUM_FIRMWARE_OPENSE_H
#define PLAYER_MACHINES_SPECTRUM_FIRMWARE_OPENSE_H

#include "player/machines/spectrum/firmware/firmware.h"

enum {
    PRINT = 0x0010,
    THIS_CHARACTER = 0x0018, /* of the line that is running */
    NEXT_CHARACTER = 0x0020,
    DO_NOTHING = 0x0052,
    RAISE_ERROR = 0x0055, /* with its number in L */
    READ_KEYBOARD = 0x02BF,
    NEXT_BYTE = 0x05C5, /* of a block that is loading */
    DRAW_ANY_CODE = 0x0B24,
    DRAW_CHARACTER = 0x0B65, /* without moving the print position */
    PRINT_KEEPING = 0x0C3B,  /* prints A, and keeps BC, DE and HL */
    CLEAR_ALL = 0x0DAF,
    SET_POSITION = 0x0DD9, /* of printing, from BC */
    PRINT_FOUR_DIGITS = 0x0F20,
    KEY_INPUT = 0x10A6,
    SINCLAIR_KEY_INPUT = 0x10A8,
    RUN_COMMAND = 0x1300,
    PRINT_REPORT = 0x131C,
    START_TAPE_TABLE = 0x13B5,
    FILE_KIND_TABLE = 0x13D4,
    REPORT_TABLE = 0x1402,
    LOOK_UP = 0x16DC,
    INVALID_STREAM = 0x1725,
    IN_CURSOR = 0x18F9,
    FIND_LINE = 0x196E,
    RECLAIM = 0x19E5,       /* the bytes from DE up to HL */
    CAT_OFFSET = 0x1A3A,    /* each command has an offset from itself to its syntax */
    MOVE_SYNTAX = 0x1AE2,   /* over that of commands which Sinclair lacks */
    FOLLOW_SYNTAX = 0x1B55, /* at HL */
    AFTER_STATEMENT = 0x1B76,
    RUN_LINE = 0x1B8A,
    SKIP_LINE = 0x1BB2,
    END_SYNTAX_CHECK = 0x1BEE,
    NONSENSE = 0x1C8A,
    TAKE_BYTE = 0x1E94,
    TAKE_INTEGER = 0x1E99,
    OUT_OF_MEMORY = 0x1F15,
    TAKE_COORDINATES = 0x2307, /* without their signs */
    DRAW_STRAIGHT = 0x2477,
    EVALUATE = 0x24FB,
    TAKE_PAIR = 0x2522,    /* reads two numbers in brackets */
    TEST_RUNNING = 0x2530, /* Z if syntax is only being checked */
    SCREEN_NOT_FOUND = 0x257F,
    AFTER_NUMBER = 0x2630, /* passes the last character of a function */
    STACK_STRING = 0x2AB2,
    STACK_BYTE = 0x2D28,
    STACK_INTEGER = 0x2D2B,    /* USR returns here */
    TAKE_ANY_INTEGER = 0x2DA2, /* with no sign, and no error if it is too big */
    STORE_SMALL_SUM = 0x3032,
    SCROLL_TABLE = 0x3235,
    CALCULATOR_TABLE = 0x32DE,
    TO_POWER = 0x3846,
    SAY_NEXT = 0x38FF, /* an unused byte, to which each character of our texts returns */
};

/* A statement's syntax is a row of these and of characters. The last is followed by its routine. */
enum {
    TAKES_NO_MORE = 0x00,
    TAKES_NUMBER_OR_NONE = 0x03, /* which counts as 0, and is the last */
    TAKES_OWN = 0x05,            /* the routine reads the rest, and checks its syntax too */
    TAKES_NUMBER = 0x06,
    TAKES_TWO_NUMBERS = 0x08,
    TAKES_STRING = 0x0A,
    TAKES_LAST_NUMBER = 0x0C,
};

/* clang-format off */
#define PATCH(address, ...) { address, sizeof(uint8_t[]){ __VA_ARGS__ }, { __VA_ARGS__ } }
/* clang-format on */

/* Z80 instructions, for patches. */
#define WORD(value) ((value)&0xFF), ((value) >> 8)
#define NOP 0x00
#define RET 0xC9
#define CALCULATE 0xEF /* RST 28h */
#define HALT 0x76
#define EI 0xFB
#define ADD_HL_HL 0x29
#define INC_HL 0x23
#define INC_L 0x2C
#define INC_AT_HL 0x34
#define PUSH(pair) (0xC5 | (pair) << 4)
#define POP(pair) (0xC1 | (pair) << 4)
#define JR(from, to) 0x18, (uint8_t)((to) - (from)-2)
#define JR_NZ(from, to) 0x20, (uint8_t)((to) - (from)-2)
#define LD_A(value) 0x3E, (value)
#define CALL(address) 0xCD, WORD(address)
#define JP(address) 0xC3, WORD(address)
#define CALL_NZ(address) 0xC4, WORD(address)
#define JP_Z(address) 0xCA, WORD(address)
#define JP_C(address) 0xDA, WORD(address)
#define RST(address) (0xC7 | (address))
#define LD_DE_AT(address) 0xED, 0x5B, WORD(address)
#define CP(value) 0xFE, (value)
#define SBC_HL_DE 0xED, 0x52
#define RET_Z 0xC8
#define RET_C 0xD8
#define JP_NC(address) 0xD2, WORD(address)
#define AND_A 0xA7
#define ADD_HL_DE 0x19
#define EX_DE_HL 0xEB
#define EX_SP_HL 0xE3
#define LD_BC(value) 0x01, WORD(value)
#define LD_DE(value) 0x11, WORD(value)
#define LD_D(value) 0x16, (value)
#define LD_HL(value) 0x21, WORD(value)

enum {
    PAIR_BC,
    PAIR_DE,
    PAIR_HL,
    PAIR_AF,
};

/* The CPU stops at the address, and goes on from wherever `run` leaves it. */
struct opense_hook {
    uint16_t address;
    void (*run)(struct spectrum_board *board);
};

/* timex_patches.c */

/* The addresses that the 2068's channels hold. */
enum {
    TIMEX_PRINT = 0x0500,
    TIMEX_EDIT = 0x0AE7,
    TIMEX_KEY_INPUT = 0x0C0E,
    TIMEX_NO_INPUT = 0x11BF,
};

/* Two places, in code that only the 2068's patches lead to. */
#define TIMEX_AFTER_USR 0x3A00
#define TIMEX_USE_CHANNEL 0x3A01

#define TIMEX_HOOK_COUNT 17

extern const struct opense_hook timex_hooks[TIMEX_HOOK_COUNT];

/* Whether the patch or hook at this address copies something that only Sinclair's ROM does. */
bool timex_does_without(uint16_t address);

/* opense_entries.c */

bool opense_is_entry(const struct spectrum_firmware *firmware, uint16_t address);

/* opense_addresses.c */

/* A stretch of one ROM that another has too. Tables of them are in order of `from`. */
struct rom_range {
    uint16_t from, size, to;
};

/* Where the other ROM has what is at this address; or -1. */
int32_t rom_range_find(const struct rom_range *table, size_t count, uint16_t address);

/* Where OpenSE has the routine, or else the bytes, at this address of Sinclair's ROM; or -1. */
int32_t opense_find_routine(const struct spectrum_board *board, uint16_t address);
int32_t opense_find_bytes(uint16_t address);

#endif
