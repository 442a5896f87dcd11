#include "player/terminal/mosaic.h"

#include <string.h>

#include "common/base/utf8.h"
#include "player/terminal/fit.h"
#include "player/terminal/patch.h"

#define LABEL_ROW 4       /* this many single letters in a row are no sentence */
#define BLOCK 8           /* pixels a side, of the smallest character */
#define ACTIVE_HEIGHT 192 /* the part of the picture that is not border */

struct mosaic {
    struct grid *grid;
    const struct picture *picture;
    int cell_width, cell_height; /* in pixels */
    int left, top;               /* the pixel at the grid's first cell; it may be off the picture */
};

/* A row of the screen, where it is text. A cell that is not has character 0. */
struct text_row {
    struct cell cells[SCREEN_MAX_COLUMNS];
    int count;
    int column, row;   /* of the first, in the grid */
    int columns, rows; /* of the grid, that each covers */
};

/* The plain character that a code shows, in inverse video or not; or 0. */
static uint32_t character_of_code(const struct charset *charset, uint16_t code, struct buf *scratch)
{
    for (unsigned mask = 0xFF; mask >= 0x7F && code != CELL_UNKNOWN; mask >>= 1) {
        uint8_t byte = (uint8_t)(code & mask);
        uint32_t character;
        scratch->len = 0;
        charset->write(&byte, 1, scratch);
        if (charset->backslash != NULL && strcmp(buf_str(scratch), charset->backslash) == 0)
            return '\\';
        if (scratch->len > 0 &&
            utf8_read(buf_str(scratch), scratch->len, &character) == scratch->len)
            return character >= ' ' && character < FIRST_GRAPHIC ? character : 0;
        /* Only the ZX80 and the Atari spell inverse characters so; the Spectrum's are graphics. */
        if (scratch->len == 0 ||
            (scratch->data[0] != '%' && strstr(buf_str(scratch), "INV") == NULL))
            break;
    }
    return 0;
}

static void put(const struct mosaic *m, int column, int row, struct cell cell)
{
    if (row >= 0 && column >= 0 && row < (int)m->grid->rows && column < (int)m->grid->columns)
        *grid_cell(m->grid, (unsigned)column, (unsigned)row) = cell;
}

/* Blocks lose the thin lines of a small glyph. Where a dot is a pixel, Braille keeps them all. */
static void draw_glyph(const struct mosaic *m, struct patch glyph, struct cell colors)
{
    if (m->cell_width != 2 || glyph.width != BLOCK || patch_is_blocky(glyph))
        return;
    for (int y = glyph.y; y < glyph.y + glyph.height; y += m->cell_height) {
        for (int x = glyph.x; x < glyph.x + glyph.width; x += m->cell_width) {
            struct patch part = { m->picture, x, y, m->cell_width, m->cell_height };
            put(m, (x - m->left) / m->cell_width, (y - m->top) / m->cell_height,
                patch_as_dots(part, colors));
        }
    }
}

static void read_row(const struct mosaic *m, const struct screen *screen, unsigned row,
                     const struct charset *charset, struct text_row *text)
{
    struct patch patch = { m->picture, screen->first_cells[row].x, screen->first_cells[row].y,
                           screen->first_cells[row].width, screen->first_cells[row].height };
    *text = (struct text_row){
        .count = patch.width > 0 ? (int)screen->columns : 0,
        .column = (patch.x - m->left) / m->cell_width,
        .row = (patch.y - m->top) / m->cell_height,
        .columns = MAX(1, patch.width / m->cell_width),
        .rows = MAX(1, patch.height / m->cell_height),
    };
    struct buf scratch = { 0 };
    for (int i = 0; i < text->count; i++, patch.x += patch.width) {
        struct cell *cell = &text->cells[i];
        int character = (int)character_of_code(charset, screen->cells[row][i], &scratch);
        bool is_own = screen->first_cells[row].own_font && !(screen->stock_glyphs[row] >> i & 1);
        /* A glyph of the program's own is drawn if there is room; if not, a letter is some help. */
        bool is_plain =
            !is_own || character == ' ' ||
            (text->columns < 4 && (is_alnum(character) || charset == &spectrum_charset));
        if (!patch_colors(patch, cell))
            continue;
        if (is_plain && character != 0 && (cell->ink == cell->paper) == (character == ' '))
            cell->character = (uint32_t)character;
        else if (cell->ink != cell->paper && screen->cells[row][i] != CELL_UNKNOWN &&
                 charset == &spectrum_charset)
            draw_glyph(m, patch, *cell);
    }
    buf_free(&scratch);
}

static bool is_mark(const struct text_row *text, int index)
{
    return index < text->count && text->cells[index].character > ' ';
}

/*
 * A character covers two or more of the terminal's. Words are closed up to be readable, from where
 * they start; single letters stay in their places, for they label boards and columns.
 */
static int draw_phrase(const struct mosaic *m, const struct text_row *text, int first)
{
    int singles = 0;
    while (is_mark(text, first + 2 * singles) && !is_mark(text, first + 2 * singles + 1))
        singles++;
    int limit = singles >= LABEL_ROW ? first + 2 * singles - 1 : text->count;
    int end = first + 1;
    bool has_word = false;
    for (; end < limit && text->cells[end].character != 0 &&
           (is_mark(text, end) || is_mark(text, end + 1));
         end++)
        has_word = has_word || (is_mark(text, end - 1) && is_mark(text, end));

    int left = text->column + first * text->columns;
    for (int i = 0; i < (end - first) * text->columns * text->rows; i++) {
        int column = i / text->rows;
        uint32_t paper = text->cells[has_word ? first : first + column / text->columns].paper;
        put(m, left + column, text->row + i % text->rows, (struct cell){ ' ', paper, paper });
    }
    /* Large letters in the middle of a row are a heading, which stays in the middle. */
    int off_centre = 2 * left + (end - first) * text->columns - (int)m->grid->columns;
    if (has_word && text->columns * m->cell_width > BLOCK && abs(off_centre) <= 2 * text->columns)
        left += (end - first - 1) * (text->columns - 1) / 2;
    for (int i = first; i < end; i++)
        put(m, left + (i - first) * (has_word ? 1 : text->columns) + (text->columns - 1) / 2,
            text->row + (text->rows - 1) / 2, text->cells[i]);
    return end;
}

static void draw_text(const struct mosaic *m, const struct screen *screen,
                      const struct charset *charset)
{
    for (unsigned row = 0; row < screen->rows; row++) {
        struct text_row text;
        read_row(m, screen, row, charset, &text);
        for (int i = 0; i < text.count;)
            i = is_mark(&text, i) ? draw_phrase(m, &text, i) : i + 1;
    }
}

static void draw_picture(const struct mosaic *m)
{
    const struct picture *picture = m->picture;
    for (int row = 0; row < (int)m->grid->rows; row++) {
        for (int column = 0; column < (int)m->grid->columns; column++) {
            struct patch patch = { picture, m->left + column * m->cell_width,
                                   m->top + row * m->cell_height, m->cell_width, m->cell_height };
            if (patch.x >= 0 && patch.y >= 0 && patch.x < (int)picture->width &&
                patch.y < (int)picture->height)
                put(m, column, row, patch_as_blocks(patch));
        }
    }
}

/* The largest size at which all but the border fits, with text rows on whole cells. */
static struct mosaic lay_out(int columns, int rows, const struct picture *picture,
                             const struct screen *screen, const struct machine *machine)
{
    int active_width = (int)machine->family->active_width;
    struct mosaic m = { NULL, picture, BLOCK, BLOCK, 0, 0 };
    if (active_width / 4 <= columns)
        m.cell_width = 4;
    if (active_width / 2 <= columns && ACTIVE_HEIGHT / 4 <= rows) {
        m.cell_width = 2;
        m.cell_height = 4;
    }
    int origin_x = ((int)picture->width - active_width) / 2;
    int origin_y = ((int)picture->height - ACTIVE_HEIGHT) / 2;
    if (screen->rows * screen->first_cells[0].height == ACTIVE_HEIGHT &&
        screen->columns * screen->first_cells[0].width == (unsigned)active_width) {
        origin_x = screen->first_cells[0].x;
        origin_y = screen->first_cells[0].y;
    }
    if (screen->rows > 0 && screen->first_cells[screen->rows / 2].height > 0)
        origin_y -=
            (origin_y + PICTURE_MAX_HEIGHT * BLOCK - screen->first_cells[screen->rows / 2].y) %
            BLOCK;
    m.left = origin_x - MAX(0, (columns - active_width / m.cell_width) / 2) * m.cell_width;
    m.top = origin_y - MAX(0, (rows - ACTIVE_HEIGHT / m.cell_height) / 2) * m.cell_height;
    return m;
}

void mosaic_draw(struct grid *grid, unsigned columns, unsigned rows, const struct machine *machine,
                 const struct picture *picture)
{
    struct screen screen = { 0 };
    machine->family->screen(machine, &screen);
    struct mosaic m = lay_out((int)columns, (int)rows, picture, &screen, machine);

    /* The whole picture is drawn, and what the terminal has no room for is then cut. */
    int above = MAX(0, (m.top + m.cell_height - 1) / m.cell_height);
    m.top -= above * m.cell_height;
    int all = MAX(above + (int)rows, ((int)picture->height - m.top) / m.cell_height);
    struct grid whole = { 0 };
    grid_reset(&whole, columns, (unsigned)all, 0);
    m.grid = &whole;
    draw_picture(&m);
    draw_text(&m, &screen, machine->family->charset);
    fit_rows(grid, rows, &whole, (unsigned)above);
    grid_free(&whole);
}
