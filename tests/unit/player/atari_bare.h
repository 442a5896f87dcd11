/* An Atari with no OS, whose CPU runs straight-line code that a test puts together. */
#ifndef TESTS_UNIT_PLAYER_ATARI_BARE_H
#define TESTS_UNIT_PLAYER_ATARI_BARE_H

#include "player/machines/atari/atari.h"

#define BARE_CODE 0x2000
#define BARE_LIST 0x1000
#define BARE_SCREEN 0x3000
#define BARE_FONT 0x0800

#define GTIA(reg) (GTIA_BASE + GTIA_##reg)
#define ANTIC(reg) (ANTIC_BASE + ANTIC_##reg)
#define POKEY(reg) (POKEY_BASE + POKEY_##reg)

/* The ROM is all zeros but for a reset that jams, and handlers that return. Release with free(). */
struct atari *bare_start(struct machine_setup setup);

void bare_frame(struct atari *atari, struct picture *picture);

enum opcode {
    JAM = 0x02,
    BIT_ZERO_PAGE = 0x24,
    RTI = 0x40,
    JMP = 0x4C,
    ADC = 0x6D,
    STA = 0x8D,
    LDA_VALUE = 0xA9,
    LDA = 0xAD,
    CMP = 0xCD,
    BNE = 0xD0,
    NOP = 0xEA,
    INC = 0xEE,
};

/* Appends instructions. */
void code_absolute(struct buf *code, enum opcode opcode, unsigned address);
void code_store(struct buf *code, unsigned address, unsigned value);
void code_copy(struct buf *code, unsigned from, unsigned to);
void code_delay(struct buf *code, unsigned cycles); /* not 1 */
void code_wait_for_line(struct buf *code, unsigned even_line);

/* Runs the code for a frame, and frees it. */
void bare_run(struct atari *atari, struct buf *code, struct picture *picture);

/* Shows the instructions, the first with the screen's address, from the top of the picture. */
void bare_show(struct atari *atari, const uint8_t *instructions, size_t count, uint8_t dmactl);

#endif
