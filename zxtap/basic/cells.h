/* A line with its notation taken off: one cell for each machine code or annotation. */
#ifndef ZXTAP_BASIC_CELLS_H
#define ZXTAP_BASIC_CELLS_H

#include "common/base/memory.h"
#include "common/charset/spectrum.h"

enum notation {
    NOTATION_PLAIN,
    NOTATION_BAS2TAP,
    NOTATION_BASIN,
};

/* A cell below 128 is that character as typed; only such letters spell keywords. */
typedef uint16_t cell;

enum {
    CELL_RAW = 0x100,    /* plus a code: from an escape or a glyph, so a space is kept */
    CELL_FOLDED = 0x200, /* plus the ASCII that a tab or a typographic character stands for */
    CELL_END = 0x400,
    CELL_BAD,       /* a character or escape that the machine lacks */
    CELL_NUMBER,    /* \{NUMBER value} */
    CELL_UNCHECKED, /* \{UNCHECKED} */
    CELL_NO_ENTER,  /* \{NO ENTER} */
};

#define NUMBER_ANNOTATION "\\{NUMBER "
#define UNCHECKED_ANNOTATION "\\{UNCHECKED}"
#define NO_ENTER_ANNOTATION "\\{NO ENTER}"

/* All zeros is empty. The last cell is CELL_END. */
struct cells {
    cell *items;
    uint32_t *offsets; /* of each cell in the text */
    size_t count, capacity;
};

void cells_read(struct cells *cells, const char *text, size_t len, enum notation notation);
void cells_free(struct cells *cells);

static inline bool cell_has_code(cell c)
{
    return c < CELL_END;
}

static inline uint8_t cell_code(cell c)
{
    return (uint8_t)c;
}

/* Its code, or a value that matches no code. */
static inline int cell_value(cell c)
{
    return cell_has_code(c) ? cell_code(c) : c;
}

/* A space that only sets words apart. */
static inline bool cell_is_gap(cell c)
{
    return (c & ~CELL_FOLDED) == ' ';
}

#endif
