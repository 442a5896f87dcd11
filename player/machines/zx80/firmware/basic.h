/* What the parts of the firmware share. */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_BASIC_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_BASIC_H

#include "player/machines/zx80/core/watch.h"
#include "player/machines/zx80/firmware/timing.h"

/* Where PC stands between steps. These lie in the font, where no program calls the original. */
enum place {
    PLACE_POWER_ON = 0x0FE0,
    PLACE_COMMAND,   /* start an empty edit line */
    PLACE_LISTING,   /* draw the program */
    PLACE_EDIT_LINE, /* draw the edit line, and wait for a key */
    PLACE_KEY,       /* act on the key */
    PLACE_KEY_SCAN,
    PLACE_LOWER_BORDER,
    PLACE_STATEMENT,
    PLACE_OPERAND, /* go on with an expression */
    PLACE_USR_RETURN,
    PLACE_USR_ESCAPE, /* for machine code that drops its return address, as the original allows */
    PLACE_NEXT_LINE,
    PLACE_REPORT,
};

#define CURSOR_CODE (ZX80_INVERSE + ZX80_LETTER('K'))

/* A quote in the ROM. */
#define EMPTY_STRING 0x0C00

/* The high byte of the word under the GO SUB stack. */
#define STACK_MARKER 0x3F

/* No search goes further, whatever has been POKEd. */
#define ADDRESS_SPACE 0x10000U

static inline bool has_failed(const struct zx80 *m)
{
    return zx80_byte(m, ZX80_ERR_NR) < 0x80;
}

/* The first error is the one reported. */
static inline void set_report(struct zx80 *m, unsigned report)
{
    if (!has_failed(m))
        zx80_set_byte(m, ZX80_ERR_NR, report - 1);
}

static inline bool has_flag(const struct zx80 *m, unsigned flag)
{
    return (zx80_byte(m, ZX80_FLAGS) & flag) != 0;
}

static inline void set_flag(struct zx80 *m, unsigned flag, bool on)
{
    zx80_set_byte(m, ZX80_FLAGS, (zx80_byte(m, ZX80_FLAGS) & ~flag) | (on ? flag : 0));
}

static inline void push(struct zx80 *m, unsigned word)
{
    m->cpu.sp -= 2;
    zx80_poke_word(m, m->cpu.sp, word);
}

static inline uint16_t pop(struct zx80 *m)
{
    m->cpu.sp += 2;
    return zx80_peek_word(m, m->cpu.sp - 2U);
}

/* The code at the cursor, after any spaces. */
static inline unsigned current_code(struct zx80 *m)
{
    unsigned code;
    while ((code = zx80_peek(m, m->cursor)) == ZX80_SPACE) {
        m->cursor++;
        spend(m, COST_SPACE, 1);
    }
    return code;
}

/* Moves past the code at the cursor if it is this one. */
static inline bool accept_code(struct zx80 *m, unsigned code)
{
    bool is_there = current_code(m) == code;
    m->cursor += is_there;
    return is_there;
}

#endif
