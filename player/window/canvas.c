#include "player/window/canvas.h"

#include <string.h>

#include "common/base/utf8.h"
#include "player/atari/os/rom.h"

#define GLYPH_SIDE 8
#define LINE_HEIGHT 10
#define FONT_OFFSET 0x2000 /* in the Atari's ROM, whose font has nearly all of ASCII */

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

static void draw_glyph(struct canvas *canvas, uint32_t character, unsigned left, unsigned top,
                       unsigned scale_x, unsigned scale_y, struct band band)
{
    if (character < ' ' || character > '|')
        character = '?';
    size_t index = character < '`' ? character - ' ' : character;
    const uint8_t *glyph = player_atari_os_rom + FONT_OFFSET + index * GLYPH_SIDE;
    for (unsigned y = 0; y < GLYPH_SIDE * scale_y && top + y < band.bottom; y++) {
        for (unsigned x = 0; x < GLYPH_SIDE * scale_x && left + x < canvas->width; x++) {
            if (top + y >= band.top && glyph[y / scale_y] << x / scale_x & 0x80)
                canvas->pixels[(size_t)(top + y) * canvas->width + left + x] = 0xFFFFFF;
        }
    }
}

static void measure(const char *text, unsigned *columns, unsigned *rows)
{
    for (*columns = *rows = 0; *text != '\0'; ++*rows) {
        size_t len = strcspn(text, "\n");
        *columns = MAX(*columns, (unsigned)utf8_count(text, len));
        text += len + (text[len] != '\0');
    }
}

void canvas_write(struct canvas *canvas, const char *text, bool centred, struct band band)
{
    unsigned columns;
    unsigned rows;
    measure(text, &columns, &rows);
    unsigned scale_x = MAX(1, canvas->width / (GLYPH_SIDE * (MAX(columns, 50) + 2)));
    unsigned scale_y = MAX(1, MIN(2 * scale_x, canvas->height / (LINE_HEIGHT * 28)));
    scale_x = MIN(scale_x, scale_y);
    unsigned height = MIN(canvas->height, (rows * LINE_HEIGHT + 4) * scale_y);
    unsigned top = (canvas->height - height) / (centred ? 2 : 1);
    unsigned left = (canvas->width - MIN(canvas->width, columns * GLYPH_SIDE * scale_x)) / 2;

    for (size_t i = (size_t)MAX(top, band.top) * canvas->width;
         i < (size_t)MIN(top + height, band.bottom) * canvas->width; i++)
        canvas->pixels[i] = canvas->pixels[i] >> 3 & 0x1F1F1F;
    unsigned x = left;
    unsigned y = top + 3 * scale_y;
    for (size_t at = 0, len = strlen(text); at < len;) {
        uint32_t character;
        at += utf8_read(text + at, len - at, &character);
        if (character != '\n')
            draw_glyph(canvas, character, x, y, scale_x, scale_y, band);
        x = character == '\n' ? left : x + GLYPH_SIDE * scale_x;
        y += character == '\n' ? LINE_HEIGHT * scale_y : 0;
    }
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->pixels);
    free(canvas->drawn);
    *canvas = (struct canvas){ 0 };
}
