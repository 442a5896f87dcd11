/* What the reader of recordings knows of one machine's files. Bits come a byte each. */
#ifndef COMMON_ZX8X_LAYOUT_H
#define COMMON_ZX8X_LAYOUT_H

#include "common/zx8x/recording.h"

/* A click or a buzz just before the program may pass for this many bits. */
#define MOST_STRAY_BITS 32

/* Which bytes must be beyond doubt: all that were heard, the program, or what a listing shows. */
enum checked_bytes {
    WITH_EXCESS,
    WHOLE_IMAGE,
    LISTED_BYTES,
};

struct layout_check {
    enum checked_bytes extent;
    const struct bit_run *run;
};

struct file_layout {
    const char *machine;
    unsigned missing_bit; /* what the bits before the first one heard are taken for */

    /* For `struct bit_check`. The context is a `struct layout_check`. */
    bool (*fits)(const void *context, struct bytes bits, struct buf *file);

    /* The size that a file claims, or 0 if its pointers are out of order. */
    size_t (*claimed_size)(struct bytes file);

    /* Such as "in line 20". */
    const char *(*place_of)(struct arena *arena, struct bytes file, size_t offset);
};

extern const struct file_layout zx80_layout, zx81_layout;

/* A byte of a file that starts at bit `shift`. */
static inline unsigned byte_at(const struct file_layout *layout, struct bytes bits, long shift,
                               size_t offset)
{
    unsigned byte = 0;
    for (long at = shift + 8 * (long)offset, left = 8; left-- > 0; at++)
        byte = byte << 1 | (at < 0 ? layout->missing_bit : at < (long)bits.len ? bits.data[at] : 0);
    return byte;
}

/* Tries the shifts 0, -1, 1, -2 and so on. */
static inline long next_shift(long shift)
{
    return shift < 0 ? -shift : -shift - 1;
}

/* A damaged stretch that is read too short or too long must not be made up for at the start. */
static inline bool has_clear_start(const struct bit_run *run, size_t pointers_offset)
{
    return run->gap_count == 0 || run->first_gap_at > 8 * pointers_offset + MOST_STRAY_BITS;
}

#endif
