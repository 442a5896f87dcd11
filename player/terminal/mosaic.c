/*
 * Draws a machine's screen in a terminal's cells.
 *
 * Each cell stands for a patch of the picture, which is reduced to 2 by 4 dots. Every block element
 * is tried, with the mean colours of the dots inside and outside it, and the nearest is taken:
 *
 *     . .
 *     . .      the lower half block, with the ink of # and the paper of .
 *     # #
 *     # #
 *
 * Text in the firmware's font is then written over the blocks as real characters.
 */
#include "player/terminal/terminal.h"

#include <string.h>

#include "common/base/utf8.h"

#define DOTS 8 /* 2 by 4; dot 2y + x */
#define SHADE 0x2592
#define BRAILLE 0x2800
#define LABEL_ROW 4       /* this many single letters in a row are no sentence */
#define BLOCK 8           /* pixels a side, of the smallest character */
#define ACTIVE_HEIGHT 192 /* the part of the picture that is not border */

/* One patch */

/* Pixels off the picture read as the nearest on it. */
struct picture_patch {
    const struct picture *picture;
    int x, y, width, height;
};

struct mean_color {
    int parts[3];
};

/* The blocks that every font has, by the dots that they cover. Their opposites come free. */
static const struct {
    uint8_t dots;
    uint16_t character;
} blocks[] = {
    { 0xF0, 0x2584 }, { 0x55, 0x258C }, { 0xC0, 0x2582 }, { 0xFC, 0x2586 }, { 0x05, 0x2598 },
    { 0x0A, 0x259D }, { 0x50, 0x2596 }, { 0xA0, 0x2597 }, { 0x5A, 0x259E },
};

static uint32_t pixel(struct picture_patch patch, int x, int y)
{
    const struct picture *picture = patch.picture;
    x = MAX(0, MIN(patch.x + x, (int)picture->width - 1));
    y = MAX(0, MIN(patch.y + y, (int)picture->height - 1));
    return picture->palette[picture->pixels[y * (int)picture->width + x]];
}

/* 1 for a plain patch, 2 for two colours, 3 for more. */
static int count_colors(struct picture_patch patch, uint32_t colors[2])
{
    colors[0] = colors[1] = pixel(patch, 0, 0);
    for (int y = 0; y < patch.height; y++) {
        for (int x = 0; x < patch.width; x++) {
            uint32_t color = pixel(patch, x, y);
            if (color != colors[0] && color != colors[1] && colors[0] != colors[1])
                return 3;
            if (color != colors[0])
                colors[1] = color;
        }
    }
    return colors[0] == colors[1] ? 1 : 2;
}

/* One pixel in two, like a chessboard: the machines' grey. */
static bool is_stipple(struct picture_patch patch)
{
    for (int y = 0; y + 1 < patch.height; y++) {
        for (int x = 0; x + 1 < patch.width; x++) {
            if (pixel(patch, x, y) == pixel(patch, x + 1, y) ||
                pixel(patch, x, y) == pixel(patch, x, y + 1))
                return false;
        }
    }
    return true;
}

static struct mean_color dot_color(struct picture_patch patch, int dot)
{
    int width = patch.width / 2;
    int count = width * (patch.height / 4);
    struct mean_color sum = { { 0 } };
    for (int i = 0; i < count; i++) {
        uint32_t color =
            pixel(patch, dot % 2 * width + i % width, dot / 2 * (patch.height / 4) + i / width);
        for (int part = 0; part < 3; part++)
            sum.parts[part] += (int)(color >> 8 * part & 0xFF);
    }
    for (int part = 0; part < 3; part++)
        sum.parts[part] /= MAX(count, 1);
    return sum;
}

/* The mean of some dots. Adds how far they lie from it to `error`. */
static uint32_t mean(const struct mean_color *dots, unsigned chosen, long *error)
{
    uint32_t color = 0;
    for (int part = 0; part < 3; part++) {
        long count = 0;
        long sum = 0;
        long squares = 0;
        for (int dot = 0; dot < DOTS; dot++) {
            long value = chosen >> dot & 1 ? dots[dot].parts[part] : 0;
            count += chosen >> dot & 1;
            sum += value;
            squares += value * value;
        }
        count = MAX(count, 1);
        *error += squares - sum * sum / count;
        color |= (uint32_t)(sum / count) << 8 * part;
    }
    return color;
}

/* A blend is no colour of the machine's, and a terminal of 256 rounds it to yet another. */
static uint32_t nearest_in(struct picture_patch patch, uint32_t wanted)
{
    uint32_t nearest = wanted;
    int least = -1;
    for (int i = 0; i < patch.width * patch.height; i++) {
        uint32_t color = pixel(patch, i % patch.width, i / patch.width);
        int distance = 0;
        for (int shift = 0; shift < 24; shift += 8)
            distance += abs((int)(color >> shift & 0xFF) - (int)(wanted >> shift & 0xFF));
        if (least < 0 || distance < least) {
            least = distance;
            nearest = color;
        }
    }
    return nearest;
}

/* The block element and two colours that come nearest. Its sides must be multiples of 2 and 4. */
static struct terminal_cell patch_as_blocks(struct picture_patch patch)
{
    uint32_t colors[2];
    int count = count_colors(patch, colors);
    struct terminal_cell best = { count == 1 ? ' ' : SHADE, colors[1], colors[0] };
    if (count == 1 || (count == 2 && is_stipple(patch)))
        return best;

    struct mean_color dots[DOTS];
    for (int dot = 0; dot < DOTS; dot++)
        dots[dot] = dot_color(patch, dot);
    long least = -1;
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        long error = 0;
        struct terminal_cell cell = { .character = blocks[i].character };
        cell.ink = mean(dots, blocks[i].dots, &error);
        cell.paper = mean(dots, ~(unsigned)blocks[i].dots, &error);
        if (least < 0 || error < least) {
            least = error;
            best = cell;
        }
    }
    /* In two colours, a detail too fine for either to win still shows, as a blend. */
    struct terminal_cell pure = { best.character, nearest_in(patch, best.ink),
                                  nearest_in(patch, best.paper) };
    return pure.ink != pure.paper || count > 2 ? pure : best;
}

/* Whether block elements show it exactly, at 2 by 4 pixels a cell. */
static bool patch_is_blocky(struct picture_patch patch)
{
    for (int y = 0; y < patch.height; y++) {
        for (int x = 0; x < patch.width; x++) {
            if (pixel(patch, x, y) != pixel(patch, x, y & ~1))
                return is_stipple(patch);
        }
    }
    return true;
}

/* A patch of 2 by 4, pixel for pixel, in the cell's ink and paper. */
static struct terminal_cell patch_as_dots(struct picture_patch patch, struct terminal_cell colors)
{
    static const uint8_t bits[DOTS] = { 0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80 };
    uint32_t dots = 0;
    for (int dot = 0; dot < DOTS; dot++)
        dots |= pixel(patch, dot % 2, dot / 2) == colors.ink ? bits[dot] : 0;
    colors.character = dots != 0 ? BRAILLE + dots : ' ';
    return colors;
}

/* A bold glyph has more ink than paper, but not round its edge. */
/* Gives a cell the colours of a character that fills the patch. False if it has more than two. */
static bool patch_colors(struct picture_patch patch, struct terminal_cell *cell)
{
    uint32_t colors[2];
    if (count_colors(patch, colors) > 2)
        return false;
    int lead = 0;
    for (int x = 0; x < patch.width; x++)
        lead += pixel(patch, x, 0) == colors[0] ? 1 : -1;
    for (int y = 0; y < patch.height; y++)
        lead += (pixel(patch, 0, y) == colors[0] ? 1 : -1) +
                (pixel(patch, patch.width - 1, y) == colors[0] ? 1 : -1);
    cell->paper = colors[lead < 0];
    cell->ink = colors[lead >= 0];
    return true;
}

/* The whole screen */

struct mosaic {
    struct terminal_grid *grid;
    const struct picture *picture;
    int cell_width, cell_height; /* in pixels */
    int left, top;               /* the pixel at the grid's first cell; it may be off the picture */
};

/* A row of the screen, where it is text. A cell that is not has character 0. */
struct text_row {
    struct terminal_cell cells[SCREEN_MAX_COLUMNS];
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

static void put(const struct mosaic *m, int column, int row, struct terminal_cell cell)
{
    if (row >= 0 && column >= 0 && row < (int)m->grid->rows && column < (int)m->grid->columns)
        *grid_cell(m->grid, (unsigned)column, (unsigned)row) = cell;
}

/* Blocks lose the thin lines of a small glyph. Where a dot is a pixel, Braille keeps them all. */
static void draw_glyph(const struct mosaic *m, struct picture_patch glyph,
                       struct terminal_cell colors)
{
    if (m->cell_width != 2 || glyph.width != BLOCK || patch_is_blocky(glyph))
        return;
    for (int y = glyph.y; y < glyph.y + glyph.height; y += m->cell_height) {
        for (int x = glyph.x; x < glyph.x + glyph.width; x += m->cell_width) {
            struct picture_patch part = { m->picture, x, y, m->cell_width, m->cell_height };
            put(m, (x - m->left) / m->cell_width, (y - m->top) / m->cell_height,
                patch_as_dots(part, colors));
        }
    }
}

static void read_row(const struct mosaic *m, const struct screen *screen, unsigned row,
                     const struct family *family, struct text_row *text)
{
    struct picture_patch patch = { m->picture, screen->first_cells[row].x,
                                   screen->first_cells[row].y, screen->first_cells[row].width,
                                   screen->first_cells[row].height };
    *text = (struct text_row){
        .count = patch.width > 0 ? (int)screen->columns : 0,
        .column = (patch.x - m->left) / m->cell_width,
        .row = (patch.y - m->top) / m->cell_height,
        .columns = MAX(1, patch.width / m->cell_width),
        .rows = MAX(1, patch.height / m->cell_height),
    };
    struct buf scratch = { 0 };
    for (int i = 0; i < text->count; i++, patch.x += patch.width) {
        struct terminal_cell *cell = &text->cells[i];
        int character = (int)character_of_code(family->charset, screen->cells[row][i], &scratch);
        bool is_own = screen->first_cells[row].own_font && !(screen->stock_glyphs[row] >> i & 1);
        /* A glyph of the program's own is drawn if there is room; if not, a letter is some help. */
        bool is_plain = !is_own || character == ' ' ||
                        (text->columns < 4 && (is_alnum(character) || family->has_user_graphics));
        if (!patch_colors(patch, cell))
            continue;
        if (is_plain && character != 0 && (cell->ink == cell->paper) == (character == ' '))
            cell->character = (uint32_t)character;
        else if (cell->ink != cell->paper && screen->cells[row][i] != CELL_UNKNOWN &&
                 family->has_user_graphics)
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
        put(m, left + column, text->row + i % text->rows,
            (struct terminal_cell){ ' ', paper, paper });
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
                      const struct family *family)
{
    for (unsigned row = 0; row < screen->rows; row++) {
        struct text_row text;
        read_row(m, screen, row, family, &text);
        for (int i = 0; i < text.count;)
            i = is_mark(&text, i) ? draw_phrase(m, &text, i) : i + 1;
    }
}

static void draw_picture(const struct mosaic *m)
{
    const struct picture *picture = m->picture;
    for (int row = 0; row < (int)m->grid->rows; row++) {
        for (int column = 0; column < (int)m->grid->columns; column++) {
            struct picture_patch patch = { picture, m->left + column * m->cell_width,
                                           m->top + row * m->cell_height, m->cell_width,
                                           m->cell_height };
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

void mosaic_draw(struct terminal_grid *grid, unsigned columns, unsigned rows,
                 const struct machine *machine, const struct picture *picture)
{
    struct screen screen = { 0 };
    machine->family->screen(machine, &screen);
    struct mosaic m = lay_out((int)columns, (int)rows, picture, &screen, machine);

    /* The whole picture is drawn, and what the terminal has no room for is then cut. */
    int above = MAX(0, (m.top + m.cell_height - 1) / m.cell_height);
    m.top -= above * m.cell_height;
    int all = MAX(above + (int)rows, ((int)picture->height - m.top) / m.cell_height);
    struct terminal_grid whole = { 0 };
    grid_reset(&whole, columns, (unsigned)all, 0);
    m.grid = &whole;
    draw_picture(&m);
    draw_text(&m, &screen, machine->family);
    fit_rows(grid, rows, &whole, (unsigned)above);
    grid_free(&whole);
}
