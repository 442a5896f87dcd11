/*
 * This folder reads one page:
 *
 *     page.c       reads each typeface in turn, and puts the lines in order
 *     align.c      moves cells to where they fit the font
 *     lines.c      gathers rows of cells into lines
 *     wrap.c       finds how the page broke its long lines, and joins them
 *     reading.c    keeps what a line's cells say, and what else they may say
 */
#ifndef SCANLIST_READER_LINES_H
#define SCANLIST_READER_LINES_H

#include "scanlist/glyphs/font.h"
#include "scanlist/layout/page.h"
#include "scanlist/reader/reading.h"
#include "scanlist/syntax/syntax.h"

/* The part of a line that is on one baseline. */
struct line_row {
    struct cells cells;
    float left, right, base; /* the middles of its first and last characters */
};

struct printed_line {
    VEC(struct line_row) rows;
    bool is_headless, is_marked;
};

struct printed_lines {
    struct printed_line *items;
    size_t count, capacity;
};

/* One typeface on a page, and what has been found in it. */
struct print {
    struct page *page;
    struct print_face face;
    bool is_action;
    struct cell_rows rows;
    struct printed_lines lines;
    struct passages passages; /* at first one for each row, and later one for each line */
    struct arena arena;
};

/* The width of a usual character. */
static inline float print_pitch(const struct print *print)
{
    return print->face.pitch > 0 ? print->face.pitch : 0.8F * print->face.height;
}

/* Appends a blank, or a gap that may be one. */
void print_add_blank(struct print *print, struct cells *cells, enum cell_kind kind);

void align_row(const struct print *print, struct font *font, struct cell_row *row);

/* Moves one cell to where it best fits the others that have its label. */
void align_cell(const struct print *print, struct font *font, struct cell *cell);

/* Each row must have been decoded alone. */
void lines_gather(struct print *print);
void lines_free(struct printed_lines *lines);

/* All the cells of a line, with the blanks that its breaks stand for. */
struct cells wrap_join(struct print *print, const struct printed_line *line);

struct read_line reading_keep(const struct print *print, const struct printed_line *line,
                              const struct cells *cells, const struct page_request *request);

#endif
