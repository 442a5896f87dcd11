/* Reads the screen's pixels back as characters, by matching each cell against the glyphs in use. */
#include "player/machines/spectrum/monitor/monitor.h"

enum {
    TEXT_ROWS = ULA_ROWS / 8,
    FONT_SIZE = SPECTRUM_FIRST_BLOCK - ' ',
    BLOCK_COUNT = SPECTRUM_FIRST_UDG - SPECTRUM_FIRST_BLOCK,
    UDG_COUNT = SPECTRUM_FIRST_KEYWORD - SPECTRUM_FIRST_UDG,
    MOST_GLYPHS = 3 * FONT_SIZE + BLOCK_COUNT + UDG_COUNT,
    SOLID_BLOCK = SPECTRUM_FIRST_BLOCK + BLOCK_COUNT - 1,
};

/* Every shape that the program could have printed, the likeliest first. The top row is highest. */
struct known_glyphs {
    size_t count;
    uint64_t shapes[MOST_GLYPHS];
    uint8_t codes[MOST_GLYPHS];
};

static void add_glyph(struct known_glyphs *glyphs, uint64_t shape, unsigned code)
{
    glyphs->shapes[glyphs->count] = shape;
    glyphs->codes[glyphs->count++] = code;
}

static uint64_t glyph_at(const struct spectrum *zx, uint16_t address)
{
    uint64_t shape = 0;
    for (unsigned y = 0; y < 8; y++)
        shape = shape << 8 | *timex_home(&zx->board, address + y);
    return shape;
}

static void add_run(struct known_glyphs *glyphs, const struct spectrum *zx, uint16_t address,
                    unsigned first, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        add_glyph(glyphs, glyph_at(zx, address + i * 8), first + i);
}

static void add_blocks(struct known_glyphs *glyphs)
{
    static const uint32_t halves[4] = { 0, 0x0F0F0F0F, 0xF0F0F0F0, 0xFFFFFFFF };
    for (unsigned i = 0; i < BLOCK_COUNT; i++)
        add_glyph(glyphs, (uint64_t)halves[i & 3] << 32 | halves[i >> 2], SPECTRUM_FIRST_BLOCK + i);
}

static void collect(const struct spectrum *zx, struct known_glyphs *glyphs)
{
    const uint16_t fonts[] = { spectrum_word(&zx->board, SYS_CHARS), ROM_FONT, zx->watch.font };
    glyphs->count = 0;
    for (size_t i = 0; i < COUNT_OF(fonts); i++) {
        if (fonts[i] != 0 && (i == 0 || fonts[i] != fonts[0]))
            add_run(glyphs, zx, fonts[i] + ' ' * 8, ' ', FONT_SIZE);
    }
    add_blocks(glyphs);
    add_run(glyphs, zx, spectrum_word(&zx->board, SYS_UDG), SPECTRUM_FIRST_UDG, UDG_COUNT);
}

static uint16_t find(const struct known_glyphs *glyphs, uint64_t shape)
{
    if (shape == 0)
        return ' ';
    if (shape == UINT64_MAX)
        return SOLID_BLOCK;
    for (size_t i = 0; i < glyphs->count; i++) {
        if (glyphs->shapes[i] == shape)
            return glyphs->codes[i];
    }
    return CELL_UNKNOWN;
}

static uint64_t shape_at(const struct spectrum *zx, unsigned row, unsigned column)
{
    bool second = zx->board.timex.control & TIMEX_SECOND_SCREEN;
    if (zx->board.timex.control & TIMEX_WIDE) {
        second = column & 1;
        column /= 2;
    }
    const uint8_t *bitmap = timex_home(&zx->board, ULA_BITMAP + second * TIMEX_SCREEN_STEP);
    uint64_t shape = 0;
    for (unsigned y = row * 8; y < row * 8 + 8; y++)
        shape = shape << 8 | bitmap[ula_bitmap_offset(y, column)];
    return shape;
}

/* Solid cells that touch an inverse character are the spaces of inverse text. */
static void clear_inverse_spaces(uint16_t *cells, unsigned columns, unsigned inverse)
{
    for (unsigned i = inverse + 1; i < columns && cells[i] == SOLID_BLOCK; i++)
        cells[i] = ' ';
    for (unsigned i = inverse; i > 0 && cells[i - 1] == SOLID_BLOCK; i--)
        cells[i - 1] = ' ';
}

static void read_row(const struct spectrum *zx, const struct known_glyphs *glyphs, unsigned row,
                     struct screen *screen)
{
    uint16_t *cells = screen->cells[row];
    for (unsigned column = 0; column < screen->columns; column++)
        cells[column] = find(glyphs, shape_at(zx, row, column));
    for (unsigned column = 0; column < screen->columns; column++) {
        uint64_t shape = shape_at(zx, row, column);
        if (cells[column] == CELL_UNKNOWN) {
            shape = ~shape;
            cells[column] = find(glyphs, shape);
            if (cells[column] < SPECTRUM_FIRST_BLOCK)
                clear_inverse_spaces(cells, screen->columns, column);
        }
        if (cells[column] > ' ' && cells[column] < SPECTRUM_FIRST_BLOCK) {
            bool stock = shape == glyph_at(zx, ROM_FONT + cells[column] * 8);
            screen->first_cells[row].own_font |= !stock;
            screen->stock_glyphs[row] |= (uint64_t)stock << column;
        }
    }
}

void spectrum_read_screen(const struct machine *machine, struct screen *screen)
{
    const struct spectrum *zx = (const struct spectrum *)machine;
    struct known_glyphs glyphs;
    collect(zx, &glyphs);
    screen->rows = TEXT_ROWS;
    screen->columns = zx->board.timex.control & TIMEX_WIDE ? 2 * ULA_COLUMNS : ULA_COLUMNS;
    for (unsigned row = 0; row < TEXT_ROWS; row++) {
        read_row(zx, &glyphs, row, screen);
        screen->first_cells[row].x = ULA_BORDER_COLUMNS * 8 * screen->columns / ULA_COLUMNS;
        screen->first_cells[row].y = ULA_BORDER_ROWS + row * 8;
        screen->first_cells[row].width = screen->first_cells[row].height = 8;
    }
}
