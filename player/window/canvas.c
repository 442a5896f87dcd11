/*
 * Scales a picture to any size without blurring it. A pixel of the window that lies inside one of
 * the picture's takes its colour; only one that straddles two is a blend, by the share of each:
 *
 *     picture  |   A   |   B   |
 *     window   | A  |A+B |  B  |
 *
 * Only the rows that have changed since the last frame are drawn again.
 */
#include "player/window/display.h"

#include <string.h>

#include "common/atari/font.h"

#define GLYPH_SIDE 8
#define LINE_HEIGHT 10
#define MARGIN 4 /* round a page, in the font's pixels */
#define GROUND 0x101828

/* A window's pixel shows source pixel `first`, and `share` 256ths of the next. */
struct sample {
    unsigned first, share;
};

void canvas_resize(struct canvas *canvas, unsigned width, unsigned height)
{
    if (canvas->pixels != NULL && width == canvas->width && height == canvas->height)
        return;
    canvas_free(canvas);
    *canvas =
        (struct canvas){ width, height, memory_alloc((size_t)width * height * sizeof(uint32_t)),
                         memory_alloc(sizeof(struct picture)), true };
}

static struct sample sample_at(unsigned at, unsigned size, unsigned source_size)
{
    unsigned first = at * source_size / size;
    unsigned end = (at + 1) * source_size;
    unsigned edge = (first + 1) * size;
    unsigned share =
        end > edge && first + 1 < source_size ? (end - edge) * 256 / MAX(source_size, 1) : 0;
    return (struct sample){ first, MIN(share, 255) };
}

static uint32_t blend(uint32_t a, uint32_t b, unsigned share)
{
    uint32_t outer = ((a & 0xFF00FF) * (256 - share) + (b & 0xFF00FF) * share) >> 8;
    uint32_t green = ((a & 0x00FF00) * (256 - share) + (b & 0x00FF00) * share) >> 8;
    return (outer & 0xFF00FF) | (green & 0x00FF00);
}

static void stretch_row(const struct picture *picture, unsigned y, const struct sample *columns,
                        unsigned width, uint32_t *out)
{
    const uint8_t *row = picture->pixels + (size_t)y * picture->width;
    for (unsigned x = 0; x < width; x++) {
        struct sample at = columns[x];
        out[x] = picture->palette[row[at.first]];
        if (at.share != 0 && row[at.first] != row[at.first + 1])
            out[x] = blend(out[x], picture->palette[row[at.first + 1]], at.share);
    }
}

/* The rows of the picture from the first that has changed to the last. */
static struct band find_changes(const struct canvas *canvas, const struct picture *picture)
{
    struct band band = { picture->height, 0 };
    for (unsigned y = 0; y < picture->height; y++) {
        size_t start = (size_t)y * picture->width;
        if (canvas->stale ||
            memcmp(canvas->drawn->pixels + start, picture->pixels + start, picture->width) != 0)
            band = (struct band){ MIN(band.top, y), y + 1 };
    }
    return band;
}

static struct band draw_rows(struct canvas *canvas, const struct picture *picture, unsigned width,
                             unsigned height)
{
    struct band changed = find_changes(canvas, picture);
    if (changed.bottom == 0)
        return changed;
    struct sample *columns = memory_alloc(width * sizeof *columns);
    uint32_t *next = memory_alloc(width * sizeof *next);
    for (unsigned x = 0; x < width; x++)
        columns[x] = sample_at(x, width, picture->width);

    struct band band = { canvas->height, 0 };
    unsigned top = (canvas->height - height) / 2;
    uint32_t *out = canvas->pixels + (size_t)top * canvas->width + (canvas->width - width) / 2;
    unsigned above = UINT32_MAX; /* the source row that the row above shows, unblended */
    for (unsigned y = 0; y < height; y++, out += canvas->width) {
        struct sample at = sample_at(y, height, picture->height);
        if (at.first + (at.share != 0) < changed.top || at.first >= changed.bottom)
            continue;
        if (above == at.first)
            memcpy(out, out - canvas->width, width * sizeof *out);
        else
            stretch_row(picture, at.first, columns, width, out);
        above = at.share == 0 ? at.first : UINT32_MAX;
        if (at.share != 0)
            stretch_row(picture, at.first + 1, columns, width, next);
        for (unsigned x = 0; x < width && at.share != 0; x++)
            out[x] = blend(out[x], next[x], at.share);
        band = (struct band){ MIN(band.top, top + y), top + y + 1 };
    }
    free(columns);
    free(next);
    return band;
}

struct band canvas_draw(struct canvas *canvas, const struct picture *picture, double aspect)
{
    const struct picture *old = canvas->drawn;
    if (old->width != picture->width || old->height != picture->height ||
        memcmp(old->palette, picture->palette, sizeof old->palette) != 0)
        canvas->stale = true;
    if (canvas->stale)
        memset(canvas->pixels, 0, (size_t)canvas->width * canvas->height * sizeof(uint32_t));

    double shape = aspect * picture->width / picture->height;
    unsigned width = MIN(canvas->width, (unsigned)(canvas->height * shape) + 1);
    unsigned height = MIN(canvas->height, (unsigned)(canvas->width / shape) + 1);
    struct band band = draw_rows(canvas, picture, width, height);
    if (canvas->stale)
        band = (struct band){ 0, canvas->height };
    if (band.bottom > 0)
        *canvas->drawn = *picture;
    canvas->stale = false;
    return band;
}

/* The Atari's font has most of ASCII. Listings often need the few glyphs that are drawn here. */
static const uint8_t *glyph_of(uint32_t character)
{
    static const struct {
        uint32_t character;
        uint8_t lines[GLYPH_SIDE];
    } extras[] = {
        { '`', { 0x00, 0x30, 0x18, 0x0C } },
        { '{', { 0x0E, 0x18, 0x18, 0x70, 0x18, 0x18, 0x0E } },
        { '}', { 0x70, 0x18, 0x18, 0x0E, 0x18, 0x18, 0x70 } },
        { '~', { 0x00, 0x00, 0x3B, 0x6E } },
        { 0xA3, { 0x00, 0x1E, 0x30, 0x7C, 0x30, 0x30, 0x7E } }, /* the pound sign */
    };
    for (size_t i = 0; i < COUNT_OF(extras); i++) {
        if (extras[i].character == character)
            return extras[i].lines;
    }
    size_t index = character > '|' ? '?' - ' ' : character < '`' ? character - ' ' : character;
    return &common_atari_font[index * GLYPH_SIDE];
}

/* The ink of a page at one of the font's pixels, or `ground`. */
static uint32_t page_pixel(const struct overlay_page *page, unsigned x, unsigned y, uint32_t ground)
{
    unsigned column = (x - MARGIN) / GLYPH_SIDE;
    unsigned row = (y - MARGIN) / LINE_HEIGHT;
    unsigned line = (y - MARGIN) % LINE_HEIGHT;
    if (x < MARGIN || y < MARGIN || column >= page->columns || row >= page->rows ||
        line >= GLYPH_SIDE || page->cells[row][column].character == 0)
        return ground;
    bool inked =
        glyph_of(page->cells[row][column].character)[line] << (x - MARGIN) % GLYPH_SIDE & 0x80;
    return inked ? page->cells[row][column].ink : ground;
}

static uint32_t page_sample(const struct overlay_page *page, struct sample x, unsigned y,
                            uint32_t ground)
{
    uint32_t color = page_pixel(page, x.first, y, ground);
    return x.share != 0 ? blend(color, page_pixel(page, x.first + 1, y, ground), x.share) : color;
}

void canvas_write(struct canvas *canvas, const struct overlay_page *page, bool fills,
                  struct band band)
{
    static const double tallness = 1.5; /* of the font's pixels */
    unsigned source_width = page->columns * GLYPH_SIDE + 2 * MARGIN;
    unsigned source_height = page->rows * LINE_HEIGHT + 2 * MARGIN - 2;
    unsigned fitted = (fills ? PAGE_COLUMNS + 2 : NOTICE_COLUMNS + 2) * GLYPH_SIDE;
    double scale = MIN((double)canvas->width / fitted,
                       canvas->height / (tallness * (PAGE_ROWS + 1) * LINE_HEIGHT));
    unsigned width = MIN(canvas->width, (unsigned)(source_width * scale));
    unsigned height = MIN(canvas->height, (unsigned)(source_height * scale * tallness));
    unsigned left = (canvas->width - width) / 2;
    unsigned top = (canvas->height - height) / (fills ? 2 : 1);

    for (unsigned y = MAX(fills ? 0 : top, band.top); y < band.bottom; y++) {
        uint32_t *out = canvas->pixels + (size_t)y * canvas->width;
        for (unsigned x = 0; x < canvas->width; x++)
            out[x] = blend(out[x], GROUND, 244);
        for (unsigned x = 0; x < width && y >= top && y < top + height; x++) {
            struct sample across = sample_at(x, width, source_width);
            struct sample down = sample_at(y - top, height, source_height);
            uint32_t ground = out[left + x];
            out[left + x] = page_sample(page, across, down.first, ground);
            if (down.share != 0)
                out[left + x] = blend(
                    out[left + x], page_sample(page, across, down.first + 1, ground), down.share);
        }
    }
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->pixels);
    free(canvas->drawn);
    *canvas = (struct canvas){ 0 };
}
