/* What the files that adapt OpenSE share. Each table ends with an empty row. */
#ifndef PLAYER_MACHINES_SPECTRUM_OPENSE_MENDS_H
#define PLAYER_MACHINES_SPECTRUM_OPENSE_MENDS_H

#include "player/machines/spectrum/spectrum.h"

#define OPENSE_SET_POSITION 0x0DD9 /* of printing, from BC */
#define FIRST_COLUMN 33            /* in C; they count down */

struct patch {
    uint16_t address;
    uint8_t size;
    uint8_t code[6];
};

#define PATCH(address, ...)                        \
    {                                              \
        address, sizeof(uint8_t[]){ __VA_ARGS__ }, \
        {                                          \
            __VA_ARGS__                            \
        }                                          \
    }

/* Z80 instructions, for patches. */
#define WORD(value) ((value)&0xFF), ((value) >> 8)
#define NOP 0x00
#define RET 0xC9
#define EI 0xFB
#define ADD_HL_HL 0x29
#define PUSH(pair) (0xC5 | (pair) << 4)
#define POP(pair) (0xC1 | (pair) << 4)
#define JR(from, to) 0x18, (uint8_t)((to) - (from)-2)
#define LD_A(value) 0x3E, (value)
#define CALL(address) 0xCD, WORD(address)
#define JP(address) 0xC3, WORD(address)
#define LD_D(value) 0x16, (value)
#define LD_HL(value) 0x21, WORD(value)

enum pair {
    PAIR_BC,
    PAIR_DE,
    PAIR_HL,
    PAIR_AF,
};

/* All the mends together must fit below MARK_PLACE. */
struct mend {
    uint16_t address;
    void (*apply)(struct spectrum *zx);
};

extern const struct patch opense_text_patches[], opense_command_patches[], opense_number_patches[],
    opense_entry_patches[];
extern const struct mend opense_text_mends[], opense_command_mends[], opense_number_mends[],
    opense_entry_mends[];

/* Where OpenSE has the code or text that Sinclair's ROM has at this address; or -1. */
int32_t opense_find(uint16_t address);

#endif
