/*
 * Atari executables. After $FF $FF come segments, each with its first and last address and then its
 * data; $FF $FF may be repeated before any of them. A program starts by loading its address into
 * RUNAD or INITAD. So FF FF 00 06 00 06 60 E0 02 E1 02 00 06 puts an RTS at $0600 and runs it.
 */
#ifndef COMMON_MEDIA_XEX_H
#define COMMON_MEDIA_XEX_H

#include "common/base/diag.h"

#define XEX_RUNAD 0x02E0  /* where to start once the whole file is in */
#define XEX_INITAD 0x02E2 /* called straight after the segment that sets it */

/* As many as our boot loader can count. */
#define XEX_SEGMENT_LIMIT 65535

#define W_XEX_TAIL "xex-tail"

struct xex_segment {
    size_t offset; /* of its addresses in the file */
    uint16_t first, last;
    const uint8_t *data; /* inside the file */
};

/* All zeros is empty. */
struct xex {
    VEC(struct xex_segment) segments;
    size_t used;          /* bytes of the file up to the end of the last whole segment */
    bool has_broken_tail; /* DOS would fail on what follows, unless an INITAD routine takes over */
};

static inline size_t xex_segment_size(const struct xex_segment *segment)
{
    return segment->last - segment->first + 1U;
}

bool xex_has_signature(struct bytes file);

/*
 * Reports what would stop DOS from loading the file, and warns of bytes at the end that DOS would
 * ignore, or that an INITAD routine may never let it reach. The segments before a fault are kept;
 * free `xex` whatever the result.
 */
bool xex_read(struct xex *xex, struct bytes file, const char *name, struct diag *diag);
void xex_free(struct xex *xex);

/* Whether the segment loads anything from `first` to `last`. */
bool xex_overlaps(const struct xex_segment *segment, unsigned first, unsigned last);

/* The first segment that does, or NULL. */
const struct xex_segment *xex_first_overlap(const struct xex *xex, unsigned first, unsigned last);

/* The word that the segment puts at `vector`, or -1 unless it sets both bytes. */
long xex_vector(const struct xex_segment *segment, uint16_t vector);

/* Whether any segment loads a byte of the word at `vector`. */
bool xex_sets(const struct xex *xex, uint16_t vector);

/* These append to a file, starting an empty one with the signature. Empty data adds nothing. */
void xex_add_segment(struct buf *file, uint16_t address, struct bytes data);
void xex_add_vector(struct buf *file, uint16_t vector, uint16_t address);

#endif
