#include "player/terminal/patch.h"

#define DOTS 8 /* 2 by 4; dot 2y + x */
#define SHADE 0x2592
#define BRAILLE 0x2800

struct color {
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

static uint32_t pixel(struct patch patch, int x, int y)
{
    const struct picture *picture = patch.picture;
    x = MAX(0, MIN(patch.x + x, (int)picture->width - 1));
    y = MAX(0, MIN(patch.y + y, (int)picture->height - 1));
    return picture->palette[picture->pixels[y * (int)picture->width + x]];
}

/* 1 for a plain patch, 2 for two colours, 3 for more. */
static int count_colors(struct patch patch, uint32_t colors[2])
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
static bool is_stipple(struct patch patch)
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

static struct color dot_color(struct patch patch, int dot)
{
    int width = patch.width / 2;
    int count = width * (patch.height / 4);
    struct color sum = { { 0 } };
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
static uint32_t mean(const struct color *dots, unsigned chosen, long *error)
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
static uint32_t nearest_in(struct patch patch, uint32_t wanted)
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

struct cell patch_as_blocks(struct patch patch)
{
    uint32_t colors[2];
    int count = count_colors(patch, colors);
    struct cell best = { count == 1 ? ' ' : SHADE, colors[1], colors[0] };
    if (count == 1 || (count == 2 && is_stipple(patch)))
        return best;

    struct color dots[DOTS];
    for (int dot = 0; dot < DOTS; dot++)
        dots[dot] = dot_color(patch, dot);
    long least = -1;
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        long error = 0;
        struct cell cell = { .character = blocks[i].character };
        cell.ink = mean(dots, blocks[i].dots, &error);
        cell.paper = mean(dots, ~(unsigned)blocks[i].dots, &error);
        if (least < 0 || error < least) {
            least = error;
            best = cell;
        }
    }
    /* In two colours, a detail too fine for either to win still shows, as a blend. */
    struct cell pure = { best.character, nearest_in(patch, best.ink),
                         nearest_in(patch, best.paper) };
    return pure.ink != pure.paper || count > 2 ? pure : best;
}

bool patch_is_blocky(struct patch patch)
{
    for (int y = 0; y < patch.height; y++) {
        for (int x = 0; x < patch.width; x++) {
            if (pixel(patch, x, y) != pixel(patch, x, y & ~1))
                return is_stipple(patch);
        }
    }
    return true;
}

struct cell patch_as_dots(struct patch patch, struct cell colors)
{
    static const uint8_t bits[DOTS] = { 0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80 };
    uint32_t dots = 0;
    for (int dot = 0; dot < DOTS; dot++)
        dots |= pixel(patch, dot % 2, dot / 2) == colors.ink ? bits[dot] : 0;
    colors.character = dots != 0 ? BRAILLE + dots : ' ';
    return colors;
}

/* A bold glyph has more ink than paper, but not round its edge. */
bool patch_colors(struct patch patch, struct cell *cell)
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
