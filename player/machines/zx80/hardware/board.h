/*
 * The board of the Sinclair ZX80: a Z80 at 3.25 MHz, 4K of ROM, 1K to 16K of RAM, forty keys and a
 * few gates that turn the CPU's fetches into a picture. Nothing in this folder knows BASIC.
 *
 * The ZX81 has the same board, with 8K of ROM and one more circuit, which ../../zx81 adds.
 *
 * Not emulated: add-ons, the tape's signal, and the buzz that the picture makes in a tape
 * recorder. LOAD and SAVE copy to and from `tape`.
 */
#ifndef PLAYER_MACHINES_ZX80_HARDWARE_BOARD_H
#define PLAYER_MACHINES_ZX80_HARDWARE_BOARD_H

#include "common/charset/zx80.h"
#include "common/zx80/memory.h"
#include "player/cpu/z80.h"
#include "player/machines/zx80/hardware/tv.h"

#define ZX80_DISPLAY_ECHO 0x8000 /* from here up, the circuit draws what the CPU fetches */
#define ZX80_ROM_SPACE 0x2000    /* the ZX80's own ROM fills it twice */

struct zx80_board {
    struct machine machine; /* its `cycles` is the time at which the CPU's clock was 0 */
    struct z80 cpu;
    uint16_t ram_mask;
    bool is_pal;
    bool in_program; /* the CPU runs machine code in RAM, and stops when it enters the ROM */
    bool was_polled; /* that code has read the keys */
    uint64_t keys;   /* that are down */

    uint8_t ram[ZX80_MAX_RAM];
    uint8_t rom[ZX80_ROM_SPACE];
    bool traps[ZX80_ROM_SPACE]; /* breakpoints */

    /* What LOAD finds: the media, and after a SAVE what that wrote. */
    uint8_t tape[ZX80_MAX_RAM];
    size_t tape_len;
    bool has_saved;

    struct tv tv;
    struct z80_jumps jumps; /* of machine code in RAM */

    /* Only on the ZX81. Times are T-states since power on. */
    bool makes_nmi;
    uint64_t next_sync; /* when its counter starts the next scan line */
    uint64_t next_nmi;  /* while `makes_nmi` */
    uint64_t reads;     /* a bit for each of the first 64 bytes of RAM that a program has read */
};

/* ROM answers while A14 is low and RAM while it is high. Both repeat, and A15 is ignored. */
static inline uint8_t zx80_board_read(const struct zx80_board *board, unsigned address)
{
    return (address & ZX80_RAM) != 0 ? board->ram[address & board->ram_mask]
                                     : board->rom[address % ZX80_ROM_SPACE];
}

static inline void zx80_board_write(struct zx80_board *board, unsigned address, unsigned value)
{
    if ((address & ZX80_RAM) != 0)
        board->ram[address & board->ram_mask] = (uint8_t)value;
}

/*
 * Runs until the CPU's clock reaches `until`. Returns true early at a breakpoint, at empty memory,
 * and where the CPU passes between ROM and RAM; the caller then sets `in_program`.
 */
bool zx80_board_run(struct zx80_board *board, uint32_t until);

/* Whether a Z80 that has come to this address would run on through unused RAM. */
bool zx80_is_empty(const struct zx80_board *board, uint16_t address);

/* Copies RAM to the tape, as SAVE does; and back, as LOAD does. */
void zx80_save_tape(struct zx80_board *board, uint16_t start, uint16_t end);
void zx80_load_tape(struct zx80_board *board, uint16_t start);

/* Fills the upper half of `rom` and `traps` from the lower. */
void zx80_repeat_rom(struct zx80_board *board);

/* keyboard.c. A set of keys has a bit for each. */

/* Keys are numbered by half-row (A8 to A15), and then by data bit. */
#define ZX80_ROW_KEYS 5
#define ZX80_KEY_SHIFT 0
#define ZX80_KEY_SPACE 35
#define ZX80_KEY_COUNT 40
#define ZX80_KEY_BIT(key) ((uint64_t)1 << (key))

/* What the editing keys give in place of a character. */
enum zx80_editing_key {
    ZX80_UP = 0x70,
    ZX80_DOWN,
    ZX80_LEFT,
    ZX80_RIGHT,
    ZX80_HOME,
    ZX80_EDIT,
    ZX80_RUBOUT = 0x77,
};

/* The code that a key other than SHIFT gives where no keyword is due. */
uint8_t zx80_key_code(unsigned key, bool shifted);

/* For `family.find_key`. Names such as RUBOUT get numbers from ZX80_KEY_COUNT up. */
int zx80_find_key(const char *name);
int zx81_find_key(const char *name);

/* The keys that are down, given the bits from zx80_find_key(). */
uint64_t zx80_real_keys(uint64_t named);

/* The keys for a character, a token or TYPE_ENTER; 0 if none give it. */
uint64_t zx80_keys_for(unsigned code);

/*
 * Keys as both ROMs note them: a clear bit for each half-row with a key down, and above those one
 * for SHIFT and one for each column.
 */
#define ZX80_NO_KEY 0xFFFF
#define ZX80_UNSHIFTED 0x100
unsigned zx80_key_matrix(uint64_t keys);

/* The one key other than SHIFT that is down in such a note; else 0. */
unsigned zx80_key_in_matrix(unsigned matrix);

#endif
