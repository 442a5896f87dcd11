/* The Atari's memory as the compiler fills it, and as SET and ^ see it. */
#ifndef ACTIONC_LINK_IMAGE_H
#define ACTIONC_LINK_IMAGE_H

#include "actionc/base/places.h"
#include "common/base/memory.h"

enum cell_flags {
    CELL_PROGRAM = 1,  /* part of the code stream */
    CELL_LIBRARY = 2,  /* part of the run-time library */
    CELL_VALUE = 4,    /* it has been given one */
    CELL_SYMBOLIC = 8, /* which came from a label, not from a plain number */
    CELL_SETTING = 16, /* one of the cartridge's variables, which is not loaded */
};

struct image {
    uint8_t bytes[MEMORY_SIZE];
    uint8_t cells[MEMORY_SIZE];
    bool called[MEMORY_SIZE]; /* by code that is known to run */
    uint32_t pointer;         /* the cartridge's, at $0E; it runs past $FFFF rather than wrap */
    uint16_t offset;  /* the cartridge's, at $B5: from `pointer` to where the code will run */
    bool relocated;   /* `offset` has been used */
    bool pointer_set; /* by the program */
};

void image_reset(struct image *image, uint16_t origin);

/* Gives a word among the cartridge's variables the value that it starts with. */
void image_preset(struct image *image, uint16_t address, uint16_t value);

/* The next address of the code stream; above $FFFF, if that has overflowed. */
uint32_t image_here(const struct image *image);

/* Adds a byte to the code stream. Without CELL_VALUE it keeps the value that it has. */
void image_add(struct image *image, uint8_t value, unsigned flags);

/* What SET does with each byte. */
void image_store(struct image *image, uint16_t address, uint8_t value, unsigned flags);

/* What ^ does. False for a byte that only the running machine has. */
bool image_fetch(const struct image *image, uint16_t address, uint8_t *value);

/* Whether the program or the library has any of these bytes. */
bool image_is_taken(const struct image *image, uint32_t address, unsigned size);

/* Appends the segments of an XEX. */
void image_write(const struct image *image, struct buf *xex);

#endif
