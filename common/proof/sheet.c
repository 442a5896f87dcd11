/* Draws the proof sheet. The builder sets each line as cells, and this wraps and paints them. */
#include <string.h>

#include "common/media/media.h"
#include "common/proof/proof.h"

#define SCALE 2
#define MARGIN 1 /* cells on each side */
#define MOST_ROWS 10000

static const uint8_t palette[][3] = {
    { 0, 0, 0 },     { 0, 0, 205 },   { 205, 0, 0 },     { 205, 0, 205 },   { 0, 205, 0 },
    { 0, 205, 205 }, { 205, 205, 0 }, { 255, 255, 255 }, { 216, 216, 216 }, { 255, 96, 0 },
};

void tiles_add(struct tiles *tiles, const uint8_t dots[GLYPH_SIZE], bool inverse)
{
    struct tile tile = { .ink = inverse ? SHEET_WHITE : SHEET_BLACK,
                         .paper = inverse ? SHEET_BLACK : SHEET_WHITE };
    memcpy(tile.dots, dots, GLYPH_SIZE);
    VEC_PUSH(tiles, tile);
}

static void add_blanks(struct tiles *page, size_t count, enum sheet_colour paper)
{
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(page, (struct tile){ .paper = (uint8_t)paper });
}

/* Wraps a line into rows, between the margins. */
static void add_line(struct tiles *page, const struct tiles *line, size_t columns, bool is_marked)
{
    for (size_t at = 0; at == 0 || at < line->count; at += columns) {
        size_t count = MIN(columns, line->count - at);
        add_blanks(page, MARGIN, is_marked ? SHEET_MARKER : SHEET_SHADE);
        for (size_t i = 0; i < count; i++)
            VEC_PUSH(page, line->items[at + i]);
        add_blanks(page, columns - count, SHEET_WHITE);
        add_blanks(page, MARGIN, SHEET_SHADE);
    }
}

static void set_page(const struct proof *proof, const struct typeface *typeface, struct tiles *page)
{
    const struct language *language = proof->language;
    size_t width = typeface->columns + 2 * MARGIN;
    struct tiles line = { 0 };
    size_t suggestion = 0;
    add_blanks(page, width, SHEET_SHADE);
    for (size_t at = 0; at < text_len(proof->listing) && page->count <= MOST_ROWS * width;) {
        const char *text = proof_text(proof, at);
        size_t len = text_line_end(proof->listing, at) - at;
        size_t first = suggestion;
        at += len + 1;
        while (suggestion < proof->suggestions.count &&
               proof->suggestions.items[suggestion].edit.at < at)
            suggestion++;
        if (language->layout != LAYOUT_FREE &&
            (strspn(text, " \t") >= len || language->is_aside(language->context, text, len)))
            continue;
        line.count = 0;
        typeface->set_line(proof, typeface->context, text, len, &line);
        add_line(page, &line, typeface->columns, suggestion > first);
    }
    add_blanks(page, width, SHEET_SHADE);
    VEC_FREE(&line);
}

struct sheet_page {
    struct tiles tiles;
    size_t width; /* in cells */
};

static void draw_row(void *context, size_t y, uint8_t *pixels)
{
    const struct sheet_page *page = context;
    const struct tile *row = &page->tiles.items[y / SCALE / GLYPH_SIZE * page->width];
    for (size_t x = 0; x < page->width * GLYPH_SIZE * SCALE; x++) {
        const struct tile *tile = &row[x / SCALE / GLYPH_SIZE];
        bool is_ink = tile->dots[y / SCALE % GLYPH_SIZE] & (0x80 >> x / SCALE % GLYPH_SIZE);
        pixels[x] = is_ink ? tile->ink : tile->paper;
    }
}

void sheet_draw(const struct proof *proof, const struct typeface *typeface, struct buf *png)
{
    struct sheet_page page = { .width = typeface->columns + 2 * MARGIN };
    set_page(proof, typeface, &page.tiles);
    size_t rows = page.tiles.count / page.width;
    const struct picture_source picture = {
        .width = page.width * GLYPH_SIZE * SCALE,
        .height = rows * GLYPH_SIZE * SCALE,
        .palette = { palette[0], sizeof palette },
        .draw_row = draw_row,
        .context = &page,
    };
    if (rows <= MOST_ROWS)
        picture_to_png(&picture, png);
    else
        diag_file_error(proof->build->diag, STATUS_BAD_INPUT, NULL,
                        "a proof sheet holds at most %d rows", MOST_ROWS);
    VEC_FREE(&page.tiles);
}
