/* Text that a front end shows over the picture. */
#ifndef PLAYER_LIVE_PAGE_H
#define PLAYER_LIVE_PAGE_H

#include "common/base/util.h"

#define PAGE_COLUMNS 78
#define PAGE_ROWS 23

/* 0xRRGGBB. */
enum ink {
    INK_PLAIN = 0xFFFFFF,
    INK_KEY = 0xFFD75F,
    INK_FAINT = 0x87AFD7,
};

/* All zeros is empty, and so is a cell of character 0. */
struct page {
    struct {
        uint32_t character, ink;
    } cells[PAGE_ROWS][PAGE_COLUMNS];
    unsigned columns, rows; /* in use */
    unsigned column, row;   /* where the next character goes */
};

/* Adds UTF-8, with nothing that a terminal would obey. What does not fit is left out. */
void page_add(struct page *page, enum ink ink, const char *text);

/* Adds one long line, broken between words. */
void page_add_wrapped(struct page *page, const char *text, unsigned columns);

#endif
