/*
 * What the Sinclair ZX81 adds to the ZX80's board, which ../../zx80/hardware has.
 *
 * A counter starts a scan line every 207 T-states, and the CPU's interrupt only brings it into
 * step. In SLOW each line also raises an NMI, so the CPU can compute in the blank lines above and
 * below the picture, and count them. WAIT holds the CPU until that pulse ends.
 *
 * The RAM answers refresh cycles, as the built-in 1K and later packs do. So with I pointing into
 * it, its bytes are drawn as they are, which is how true high resolution works.
 */
#ifndef PLAYER_MACHINES_ZX81_HARDWARE_BOARD_H
#define PLAYER_MACHINES_ZX81_HARDWARE_BOARD_H

#include "common/charset/zx81.h"
#include "common/zx81/memory.h"
#include "player/machines/zx80/hardware/board.h"

/* The T-states that WAIT takes from a running CPU at each NMI. */
#define ZX81_NMI_WAIT 14

/* As zx80_board_run(). */
bool zx81_board_run(struct zx80_board *board, uint32_t until);

/* Keeps the board's `reads`. */
static inline void zx81_note_read(struct zx80_board *board, unsigned address)
{
    if (address / 64 == ZX81_RAM / 64)
        board->reads |= (uint64_t)1 << address % 64;
}

/* keyboard.c */

/* What the editing keys give in place of a character. */
enum zx81_editing_key {
    ZX81_UP = 0x70,
    ZX81_DOWN,
    ZX81_LEFT,
    ZX81_RIGHT,
    ZX81_GRAPHICS,
    ZX81_EDIT,
    ZX81_RUBOUT = 0x77,
    ZX81_PLAIN, /* it only ends the F or G cursor */
    ZX81_FUNCTION,
};

/* The editor's cursors, which are inverse letters. */
enum zx81_cursor {
    CURSOR_K = ZX81_INVERSE + ZX81_LETTER('K'),
    CURSOR_L = ZX81_INVERSE + ZX81_LETTER('L'),
    CURSOR_F = ZX81_INVERSE + ZX81_LETTER('F'),
    CURSOR_G = ZX81_INVERSE + ZX81_LETTER('G'),
};

/* The code that a key other than SHIFT gives. */
uint8_t zx81_key_code(unsigned key, bool shifted, enum zx81_cursor cursor);

#define ZX81_MOST_PRESSES 3

/* The sets of keys that type a code or TYPE_ENTER, one after another. Returns how many; or 0. */
size_t zx81_keys_for(unsigned code, uint64_t presses[ZX81_MOST_PRESSES]);

#endif
