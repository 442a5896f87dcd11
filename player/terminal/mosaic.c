#include "player/terminal/mosaic.h"

#include <string.h>

#include "common/base/utf8.h"

#define BRAILLE 0x2800
#define BLOCK 8           /* pixels a side, of the smallest character */
#define ACTIVE_HEIGHT 192 /* the part of the picture that is not border */

struct area {
    int x, y, width, height;
};

struct mosaic {
    struct grid *grid;
    const struct picture *picture;
    int cell_width, cell_height; /* in pixels */
    int left, top;               /* the pixel at the grid's first cell; it may be off the picture */
};

struct shades {
    uint8_t paper, ink; /* the commonest colour, and the one that stands out most beside it */
    unsigned count;
};

static uint8_t pixel_at(const struct picture *picture, int x, int y)
{
    x = MAX(0, MIN(x, (int)picture->width - 1));
    y = MAX(0, MIN(y, (int)picture->height - 1));
    return picture->pixels[y * (int)picture->width + x];
}

static unsigned contrast(const struct picture *picture, uint8_t a, uint8_t b)
{
    unsigned sum = 0;
    for (int shift = 0; shift < 24; shift += 8)
        sum += (unsigned)abs((int)(picture->palette[a] >> shift & 0xFF) -
                             (int)(picture->palette[b] >> shift & 0xFF));
    return sum;
}

static struct shades shades_of(const struct picture *picture, struct area area)
{
    uint16_t counts[256] = { 0 };
    uint8_t seen[256];
    struct shades shades = { .paper = pixel_at(picture, area.x, area.y) };
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            uint8_t color = pixel_at(picture, x, y);
            if (counts[color]++ == 0)
                seen[shades.count++] = color;
            if (counts[color] > counts[shades.paper])
                shades.paper = color;
        }
    }
    shades.ink = shades.paper;
    for (unsigned i = 0, best = 0; i < shades.count; i++) {
        unsigned weight = contrast(picture, seen[i], shades.paper) * (counts[seen[i]] + 8U);
        if (weight > best) {
            best = weight;
            shades.ink = seen[i];
        }
    }
    return shades;
}

/* Bit 2y + x for each of the 2 by 4 dots. Half its pixels light a dot, so that thin lines show. */
static unsigned dots_of(const struct picture *picture, struct area area, struct shades shades)
{
    int dot_width = area.width / 2;
    int dot_height = area.height / 4;
    unsigned dots = 0;
    for (int dot = 0; dot < 8; dot++) {
        int lit = 0;
        for (int i = 0; i < dot_width * dot_height; i++) {
            uint8_t color = pixel_at(picture, area.x + dot % 2 * dot_width + i % dot_width,
                                     area.y + dot / 2 * dot_height + i / dot_width);
            lit += color != shades.paper &&
                   contrast(picture, color, shades.ink) < contrast(picture, color, shades.paper);
        }
        dots |= (unsigned)(lit * 2 >= dot_width * dot_height) << dot;
    }
    return dots;
}

static uint32_t character_of_dots(unsigned dots)
{
    static const uint16_t quadrants[16] = {
        ' ',    0x2598, 0x259D, 0x2580, 0x2596, 0x258C, 0x259E, 0x259B,
        0x2597, 0x259A, 0x2590, 0x259C, 0x2584, 0x2599, 0x259F, 0x2588,
    };
    static const uint8_t braille_bits[8] = { 0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80 };
    if ((dots & 0x33) == (dots >> 2 & 0x33))
        return quadrants[(dots & 3) | (dots >> 2 & 0xC)];
    if (dots == 0xC0)
        return 0x2582;
    uint32_t character = BRAILLE;
    for (int dot = 0; dot < 8; dot++)
        character |= dots >> dot & 1 ? braille_bits[dot] : 0;
    return character;
}

/* One pixel in two, like a chessboard: the machines' grey, which dots would make solid. */
static bool is_stipple(const struct picture *picture, struct area area, struct shades shades)
{
    for (int y = area.y; y + 1 < area.y + area.height; y++) {
        for (int x = area.x; x + 1 < area.x + area.width; x++) {
            if (pixel_at(picture, x, y) == pixel_at(picture, x + 1, y) ||
                pixel_at(picture, x, y) == pixel_at(picture, x, y + 1))
                return false;
        }
    }
    return shades.count == 2;
}

static struct cell draw_cell(const struct picture *picture, struct area area)
{
    struct shades shades = shades_of(picture, area);
    struct cell cell = { ' ', picture->palette[shades.ink], picture->palette[shades.paper] };
    if (shades.count > 1)
        cell.character = is_stipple(picture, area, shades)
                             ? 0x2592
                             : character_of_dots(dots_of(picture, area, shades));
    return cell;
}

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
            return character > ' ' && character < 0x2500 ? character : 0;
        /* Only the ZX80 and the Atari spell inverse characters so; the Spectrum's are graphics. */
        if (scratch->len == 0 ||
            (scratch->data[0] != '%' && strstr(buf_str(scratch), "INV") == NULL))
            break;
    }
    return 0;
}

static void put_text(const struct mosaic *m, struct area area, uint32_t character,
                     struct shades shades)
{
    int first_column = (area.x - m->left) / m->cell_width;
    int first_row = (area.y - m->top) / m->cell_height;
    int columns = MAX(1, area.width / m->cell_width);
    int rows = MAX(1, area.height / m->cell_height);
    const uint32_t *palette = m->picture->palette;
    /* A bold letter has more ink than paper, but its corner is always paper. */
    if (pixel_at(m->picture, area.x, area.y + area.height - 1) == shades.ink &&
        pixel_at(m->picture, area.x, area.y) == shades.ink)
        shades = (struct shades){ shades.ink, shades.paper, shades.count };
    for (int row = first_row; row < first_row + rows; row++) {
        for (int column = first_column; column < first_column + columns; column++) {
            bool middle =
                row == first_row + (rows - 1) / 2 && column == first_column + (columns - 1) / 2;
            if (row >= 0 && column >= 0 && row < (int)m->grid->rows &&
                column < (int)m->grid->columns)
                *grid_cell(m->grid, (unsigned)column, (unsigned)row) =
                    (struct cell){ middle ? character : ' ', palette[shades.ink],
                                   palette[shades.paper] };
        }
    }
}

static void draw_text(const struct mosaic *m, const struct screen *screen,
                      const struct charset *charset)
{
    struct buf scratch = { 0 };
    for (unsigned row = 0; row < screen->rows; row++) {
        struct area area = { screen->first_cells[row].x, screen->first_cells[row].y,
                             screen->first_cells[row].width, screen->first_cells[row].height };
        /* With a dot for each of its pixels, a glyph can be shown as it is. */
        bool drawable = area.width >= 4 * m->cell_width && area.height >= 2 * m->cell_height;
        bool own_font = screen->first_cells[row].own_font;
        for (unsigned column = 0; column < screen->columns && area.width > 0;
             column++, area.x += area.width) {
            uint32_t character = character_of_code(charset, screen->cells[row][column], &scratch);
            if (character == 0 || (own_font && (drawable || !(is_letter((int)character) ||
                                                              is_digit((int)character)))))
                continue;
            struct shades shades = shades_of(m->picture, area);
            if (shades.count == 2)
                put_text(m, area, character, shades);
        }
    }
    buf_free(&scratch);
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
            struct area area = { m.left + (int)column * m.cell_width,
                                 m.top + (int)row * m.cell_height, m.cell_width, m.cell_height };
            if (area.x >= 0 && area.y >= 0 && area.x < (int)picture->width &&
                area.y < (int)picture->height)
                *grid_cell(grid, column, row) = draw_cell(picture, area);
        }
    }
    draw_text(&m, &screen, machine->family->charset);
}
