#include "zxtap/basic/cells.h"

#include <string.h>

#include "common/base/utf8.h"
#include "common/text/decode.h"
#include "zxtap/basic/foreign.h"

#define LONGEST_ANNOTATION 64
#define BLOCK_SIZE 16

static void add(struct cells *cells, unsigned value, size_t offset)
{
    cells->items[cells->count] = (cell)value;
    cells->offsets[cells->count++] = (uint32_t)offset;
}

static void add_codes(struct cells *cells, const uint8_t *codes, size_t count, size_t offset)
{
    for (size_t i = 0; i < count; i++)
        add(cells, CELL_RAW | codes[i], offset);
}

/* Takes all of an annotation or a faulty \{...}, so that a message can show it. */
static size_t read_braced(struct cells *cells, const char *text, size_t len, size_t offset)
{
    const char *close = memchr(text, '}', MIN(len, LONGEST_ANNOTATION));
    if (len < 2 || text[1] != '{' || close == NULL) {
        add(cells, CELL_BAD, offset);
        return len > 1 && text[1] > ' ' && text[1] <= '~' && text[1] != '"' ? 2 : 1;
    }
    if (has_prefix(text, len, NUMBER_ANNOTATION))
        add(cells, CELL_NUMBER, offset);
    else if (has_prefix(text, len, UNCHECKED_ANNOTATION))
        add(cells, CELL_UNCHECKED, offset);
    else
        add(cells, has_prefix(text, len, NO_ENTER_ANNOTATION) ? CELL_NO_ENTER : CELL_BAD, offset);
    return (size_t)(close - text) + 1;
}

static size_t read_plain(struct cells *cells, const char *text, size_t len, size_t offset)
{
    struct spectrum_codes one;
    size_t size = spectrum_read_one(text, len, &one);
    if (size > 0) {
        add_codes(cells, one.codes, one.count, offset);
        return size;
    }
    if (text[0] == '\\')
        return read_braced(cells, text, len, offset);
    uint32_t character;
    size = utf8_read(text, len, &character);
    uint32_t plain = plain_punctuation(character);
    add(cells, plain != character ? CELL_FOLDED | plain : CELL_BAD, offset);
    return size;
}

static size_t read_special(struct cells *cells, const char *text, size_t len, size_t offset,
                           enum notation notation)
{
    struct foreign_codes foreign;
    size_t size = 0;
    if (notation == NOTATION_BASIN)
        size = basin_escape(text, len, &foreign);
    else if (notation == NOTATION_BAS2TAP)
        size = bas2tap_escape(text, len, &foreign);
    if (size > 0) {
        add_codes(cells, foreign.codes, foreign.count, offset);
        return size;
    }
    if (text[0] == '{' || (text[0] == '\\' && notation == NOTATION_BAS2TAP)) {
        add(cells, (unsigned)text[0], offset);
        return 1;
    }
    return read_plain(cells, text, len, offset);
}

static bool is_special(uint8_t c)
{
    return ((uint8_t)(c - ' ') >= '{' - ' ') | (c == '\\');
}

/* Returns whether all were ordinary. Its fixed count lets the compiler use vector instructions. */
static bool read_block(cell *restrict items, uint32_t *restrict offsets,
                       const uint8_t *restrict run, uint32_t offset)
{
    uint8_t specials[BLOCK_SIZE];
    for (uint32_t i = 0; i < BLOCK_SIZE; i++) {
        specials[i] = is_special(run[i]);
        items[i] = run[i];
        offsets[i] = offset + i;
    }
    return memcmp(specials, (const uint8_t[BLOCK_SIZE]){ 0 }, BLOCK_SIZE) == 0;
}

/* Takes a run of characters that stand for themselves, and returns where it ends. */
static size_t read_ordinary(struct cells *cells, const char *text, size_t start, size_t len)
{
    cell *items = cells->items + cells->count;
    uint32_t *offsets = cells->offsets + cells->count;
    const uint8_t *run = (const uint8_t *)text + start;
    size_t count = 0, most = len - start;
    while (count < most && most >= BLOCK_SIZE) {
        size_t at = MIN(count, most - BLOCK_SIZE); /* the last block overlaps the one before */
        if (!read_block(items + at, offsets + at, run + at, (uint32_t)(start + at)))
            break;
        count = at + BLOCK_SIZE;
    }
    for (; count < most && !is_special(run[count]); count++) {
        items[count] = run[count];
        offsets[count] = (uint32_t)(start + count);
    }
    cells->count += count;
    return start + count;
}

void cells_read(struct cells *cells, const char *text, size_t len, enum notation notation)
{
    /* No escape stands for more codes than it has characters. */
    if (len + 1 > cells->capacity) {
        cells->items = memory_grow(cells->items, &cells->capacity, len + 1, sizeof *cells->items);
        cells->offsets = memory_resize(cells->offsets, cells->capacity * sizeof *cells->offsets);
    }
    cells->count = 0;
    for (size_t at = 0; at < len;) {
        at = read_ordinary(cells, text, at, len);
        if (at < len)
            at += read_special(cells, text + at, len - at, at, notation);
    }
    add(cells, CELL_END, len);
}

void cells_free(struct cells *cells)
{
    free(cells->items);
    free(cells->offsets);
    *cells = (struct cells){ 0 };
}
