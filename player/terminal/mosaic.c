#include "player/terminal/mosaic.h"

#include <string.h>

#include "common/base/utf8.h"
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
            return character >= ' ' && character < 0x2500 ? character : 0;
        /* Only the ZX80 and the Atari spell inverse characters so; the Spectrum's are graphics. */
        if (scratch->len == 0 ||
            (scratch->data[0] != '%' && strstr(buf_str(scratch), "INV") == NULL))
            break;
    }
    return 0;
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
    /* A glyph of the program's own is drawn if there is room; if not, a letter is some help. */
    bool own_font = screen->first_cells[row].own_font;
    if (own_font && text->columns >= 4)
        text->count = 0;
    struct buf scratch = { 0 };
    for (int i = 0; i < text->count; i++, patch.x += patch.width) {
        struct cell *cell = &text->cells[i];
        int character = (int)character_of_code(charset, screen->cells[row][i], &scratch);
        bool is_plain = !own_font || character == ' ' || is_letter(character) ||
                        is_digit(character) || charset == &spectrum_charset;
        if (is_plain && patch_colors(patch, cell) &&
            (cell->ink == cell->paper) == (character == ' '))
            cell->character = (uint32_t)character;
    }
    buf_free(&scratch);
}

static void put(const struct mosaic *m, int column, int row, struct cell cell)
{
    if (row >= 0 && column >= 0 && row < (int)m->grid->rows && column < (int)m->grid->columns)
        *grid_cell(m->grid, (unsigned)column, (unsigned)row) = cell;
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

/* The largest size at which all but the border fits, with text rows on whole cells. */
static struct mosaic lay_out(struct grid *grid, const struct picture *picture,
                             const struct screen *screen, const struct machine *machine)
{
    int active_width = machine->family == &atari_family ? 320 : 256;
    struct mosaic m = { grid, picture, BLOCK, BLOCK, 0, 0 };
    if (active_width / 4 <= (int)grid->columns)
        m.cell_width = 4;
    if (active_width / 2 <= (int)grid->columns && ACTIVE_HEIGHT / 4 <= (int)grid->rows) {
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
    m.left =
        origin_x - MAX(0, ((int)grid->columns - active_width / m.cell_width) / 2) * m.cell_width;
    m.top =
        origin_y - MAX(0, ((int)grid->rows - ACTIVE_HEIGHT / m.cell_height) / 2) * m.cell_height;
    return m;
}

void mosaic_draw(struct grid *grid, unsigned columns, unsigned rows, const struct machine *machine,
                 const struct picture *picture)
{
    struct screen screen = { 0 };
    machine->family->screen(machine, &screen);
    grid_reset(grid, columns, rows, 0);
    struct mosaic m = lay_out(grid, picture, &screen, machine);
    for (unsigned row = 0; row < rows; row++) {
        for (unsigned column = 0; column < columns; column++) {
            struct patch patch = { picture, m.left + (int)column * m.cell_width,
                                   m.top + (int)row * m.cell_height, m.cell_width, m.cell_height };
            if (patch.x >= 0 && patch.y >= 0 && patch.x < (int)picture->width &&
                patch.y < (int)picture->height)
                *grid_cell(grid, column, row) = patch_as_blocks(patch);
        }
    }
    draw_text(&m, &screen, machine->family->charset);
}
