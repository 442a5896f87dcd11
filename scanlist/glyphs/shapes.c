/*
 * Guesses a character from the shapes in shapes.txt, which are drawn as wide and as bold as the
 * page's own letters. Pictures are compared by which way their edges face in each part of the cell,
 * since that differs less from font to font than the pixels do.
 */
#include "scanlist/glyphs/shapes.h"

#include <math.h>

extern const unsigned char scanlist_glyphs_shapes[];
extern const size_t scanlist_glyphs_shapes_size;

#define DIRECTIONS 8
#define ZONES_ACROSS 5
#define ZONES_DOWN 7
#define FEATURES ((size_t)DIRECTIONS * ZONES_ACROSS * ZONES_DOWN)
#define MOST_FORMS 400
#define RARE 3.0F /* the cost of a sign that few listings have at all */
#define SAMPLES 150
#define WEIGHT 11.0F /* the cost of a form that is e times as far away as usual */

/* In pixels of a patch. */
struct pen {
    float letter_width, across, down;
    float small_rise; /* how much taller the small letters are than shapes.txt has them */
    float tail_cut;   /* the share of a tail that is left off */
    int blurs;
};

struct shapes {
    float features[MOST_FORMS][FEATURES];
    uint8_t labels[MOST_FORMS];
    size_t count;
    float next_row; /* as the cells have it */
    float usual;    /* the distance from a glyph to its nearest form */
};

/* Drawing */

/* From the middle of a capital. */
static float height_of(const struct pen *pen, char digit)
{
    float y = (float)hex_value(digit);
    if (y > 12)
        return 6 + (y - 12) * (1 - pen->tail_cut);
    return y - 6 - pen->small_rise * MIN(y / 4, (12 - y) / 8);
}

/* Measures in pen widths, so that the pen is round. */
static void draw_segment(float *patch, const struct pen *pen, const char *from, const char *to)
{
    float across = (pen->letter_width - pen->across) / 8 / pen->across;
    float down = (PATCH_CAPITAL - pen->down) / 12 / pen->down;
    float x0 = (float)(hex_value(from[0]) - 4) * across, y0 = height_of(pen, from[1]) * down;
    float dx = (float)(hex_value(to[0]) - 4) * across - x0;
    float dy = height_of(pen, to[1]) * down - y0;
    int top = (int)((MIN(y0, y0 + dy) - 1) * pen->down) + 7,
        end = (int)((MAX(y0, y0 + dy) + 1) * pen->down) + 10;
    for (int i = MAX(top, 0) * PATCH_WIDTH; i < MIN(end, PATCH_HEIGHT) * PATCH_WIDTH; i++) {
        int column = i % PATCH_WIDTH - PATCH_WIDTH / 2;
        int row = i / PATCH_WIDTH - (PATCH_TOP + PATCH_BASE) / 2;
        float x = ((float)column + 0.5F) / pen->across - x0,
              y = ((float)row + 0.5F) / pen->down - y0;
        float along = (x * dx + y * dy) / (dx * dx + dy * dy + 1e-6F);
        along = MIN(MAX(along, 0), 1);
        x -= along * dx;
        y -= along * dy;
        float ink = 0.5F + (0.55F - sqrtf(x * x + y * y)) * pen->down / 1.4F;
        patch[i] = MAX(patch[i], MIN(ink, 1));
    }
}

static const char *draw_form(float *patch, const struct pen *pen, const char *at)
{
    for (; *at != '|' && *at != '\n'; at += *at == ' ' ? 1 : 2) {
        if (*at != ' ' && hex_value(at[2]) >= 0)
            draw_segment(patch, pen, at, at + 2);
    }

    return at;
}

/* Features */

static float ink_at(const float *patch, int x, int y)
{
    return x < 0 || x >= PATCH_WIDTH || y < 0 || y >= PATCH_HEIGHT ? 0 : patch[y * PATCH_WIDTH + x];
}

static float find_centre(const float *patch)
{
    float sum = 0, total = 1e-9F;
    for (int i = 0; i < PATCH_SIZE; i++) {
        sum += patch[i] * patch[i] * (float)(i % PATCH_WIDTH);
        total += patch[i] * patch[i];
    }
    return sum / total;
}

/* Shares an edge among the two nearest directions and the four nearest zones. */
static void add_edge(float *features, float x, float y, float direction, float strength)
{
    for (int corner = 0; corner < 8; corner++) {
        int column = (int)floorf(x) + (corner & 1), row = (int)floorf(y) + (corner >> 1 & 1);
        int way = (int)direction + (corner >> 2);
        if (column >= 0 && column < ZONES_ACROSS && row >= 0 && row < ZONES_DOWN)
            features[(row * ZONES_ACROSS + column) * DIRECTIONS + way % DIRECTIONS] +=
                strength * (1 - fabsf(x - (float)column)) * (1 - fabsf(y - (float)row)) *
                (1 - fabsf(direction - (float)way));
    }
}

static void find_features(const float *patch, float *features)
{
    float centre = find_centre(patch);
    memset(features, 0, FEATURES * sizeof *features);
    for (int i = 0; i < PATCH_SIZE; i++) {
        int x = i % PATCH_WIDTH, y = i / PATCH_WIDTH;
        float dx = ink_at(patch, x + 1, y) - ink_at(patch, x - 1, y);
        float dy = ink_at(patch, x, y + 1) - ink_at(patch, x, y - 1);
        if (dx != 0 || dy != 0)
            add_edge(features, ((float)x - centre) / 2.6F + 2, ((float)y - 1) / 2.6F,
                     (atan2f(dy, dx) / (2 * (float)M_PI) + 1) * DIRECTIONS,
                     sqrtf(dx * dx + dy * dy));
    }
    for (size_t i = 0; i < FEATURES; i++)
        features[i] = powf(features[i], 0.7F);
    vector_normalise(features, FEATURES);
}

/* Guessing */

static void draw_all(struct shapes *shapes, const struct pen *pen)
{
    const char *at = (const char *)scanlist_glyphs_shapes, *end = at + scanlist_glyphs_shapes_size;
    shapes->count = 0;
    for (; at < end; at = (const char *)memchr(at, '\n', (size_t)(end - at)) + 1) {
        if (at[0] == '\n' || at[1] != '\t')
            continue;
        uint8_t label = (uint8_t)*at++;
        struct pen own = *pen;
        own.small_rise = label >= 'a' && label <= 'z' ? pen->small_rise : 0;
        while (*at != '\n' && shapes->count < MOST_FORMS) {
            float patch[PATCH_SIZE] = { 0 };
            at = draw_form(patch, &own, at + 1);
            for (int i = 0; i < pen->blurs; i++)
                patch_blur(patch, 0.8F);
            patch_soften(patch, shapes->next_row);
            find_features(patch, shapes->features[shapes->count]);
            shapes->labels[shapes->count++] = label;
        }
    }
}

static float distance_to(const struct shapes *shapes, size_t form, const float *features)
{
    return 1.01F - vector_dot(shapes->features[form], features, FEATURES);
}

static float try_pen(struct shapes *shapes, const struct pen *pen, const float *samples,
                     size_t count)
{
    float nearest[SAMPLES], sum = 0;
    draw_all(shapes, pen);
    for (size_t i = 0; i < count; i++) {
        nearest[i] = 2;
        for (size_t form = 0; form < shapes->count; form++)
            nearest[i] = fminf(nearest[i], distance_to(shapes, form, samples + i * FEATURES));
        sum += logf(nearest[i]);
    }
    shapes->usual = quantile(nearest, count, 0.5F);
    return sum;
}

struct shapes *shapes_fit(const struct cells *glyphs, struct arena *arena)
{
    static const struct pen changes[] = { { .blurs = 1 },         { .letter_width = 0.9F },
                                          { .across = 0.7F },     { .down = 0.5F },
                                          { .small_rise = 0.8F }, { .tail_cut = 0.2F } };
    struct shapes *shapes = ARENA_NEW(arena, struct shapes);
    size_t count = MIN(glyphs->count, SAMPLES);
    float *samples = arena_alloc(arena, count * FEATURES * sizeof *samples);
    for (size_t i = 0; i < count; i++)
        find_features(glyphs->items[i * glyphs->count / count]->patch, samples + i * FEATURES);
    shapes->next_row = count > 0 ? glyphs->items[0]->next_row : PATCH_HEIGHT;
    struct pen best = { 9.6F, 2.2F, 2, 0.8F, 0.2F, 0 };
    float least = try_pen(shapes, &best, samples, count);
    for (size_t i = 0; i < 2 * COUNT_OF(changes); i++) {
        const struct pen *change = &changes[i / 2];
        float way = i % 2 == 0 ? 1 : -1;
        for (int steps = 0; steps < 2; steps++) {
            struct pen pen = { best.letter_width + way * change->letter_width,
                               best.across + way * change->across,
                               best.down + way * change->down,
                               best.small_rise + way * change->small_rise,
                               best.tail_cut + way * change->tail_cut,
                               best.blurs + (int)way * change->blurs };
            float distance = try_pen(shapes, &pen, samples, count);
            if (distance >= least)
                break;
            least = distance;
            best = pen;
        }
    }
    try_pen(shapes, &best, samples, count);
    return shapes;
}

void shapes_guess(const struct shapes *shapes, const float *patch, float costs[LABEL_COUNT])
{
    float features[FEATURES];
    find_features(patch, features);
    for (size_t label = 0; label < LABEL_COUNT; label++)
        costs[label] = COST_NEVER;
    for (size_t form = 0; form < shapes->count; form++) {
        float *cost = &costs[shapes->labels[form]];
        float rarity = strchr("@[\\]^_`{|}~", shapes->labels[form]) != NULL ? RARE : 0;
        *cost = fminf(*cost,
                      rarity + WEIGHT * logf(distance_to(shapes, form, features) / shapes->usual));
    }
}
