/* Takes the picture of one cell, and tells blanks, block graphics and inverse video from glyphs. */
#include "scanlist/layout/page.h"

#include <math.h>

#define LEAST_MASS 1.0F /* of a character */
#define MACHINE_HEIGHT                                                                         \
    (PATCH_BASE + PATCH_TOP)                 /* the rows of a patch that a screen's cell fills \
                                              */
#define TALLEST_GRAPHIC (4 * MACHINE_HEIGHT) /* anything taller is a border or a drawing */
#define RULE_INK 0.5F

/* A cell's place, for reading the page in the pixels of its patch. */
struct sampler {
    const struct page *page;
    struct text_run greys;
    float left, top, across, down;
};

static float ink_at(const struct sampler *s, float x, float y)
{
    return page_ink(s->page, &s->greys, s->left + x * s->across, s->top + y * s->down);
}

static float mean_of(const float *patch, int left, int top, int width, int height)
{
    float sum = 0;
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++)
            sum += patch[y * PATCH_WIDTH + x];
    }
    return sum / (float)(width * height);
}

/* The quarters of a block graphic, each of which is all ink or all paper; or 0. */
static uint8_t find_block(const float *patch)
{
    uint8_t block = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        int left = quarter % 2 * 6 + 1, top = quarter / 2 * 8 + 1;
        float least = 1, most = 0;
        for (int part = 0; part < 6; part++) {
            float ink = mean_of(patch, left + part % 2 * 2, top + part / 2 * 2, 2, 2);
            least = MIN(least, ink);
            most = MAX(most, ink);
        }
        if (least > 0.68F)
            block |= (uint8_t)(1 << quarter);
        else if (most > 0.35F)
            return 0;
    }
    return block;
}

/* Inverse video has ink all round the edge of its cell. */
static bool is_inverse(const float *patch)
{
    float sides = mean_of(patch, 0, 0, 1, MACHINE_HEIGHT) +
                  mean_of(patch, PATCH_WIDTH - 1, 0, 1, MACHINE_HEIGHT);
    return mean_of(patch, 1, 0, PATCH_WIDTH - 2, PATCH_TOP) > 0.5F &&
           mean_of(patch, 1, PATCH_BASE, PATCH_WIDTH - 2, PATCH_TOP) > 0.45F && sides > 1.1F;
}

/* The length of the unbroken ink through a pixel of the patch, along (dx, dy). */
static int stroke_length(const struct sampler *s, int x, int y, int dx, int dy)
{
    int length = 0;
    for (int way = -1; way <= 1; way += 2) {
        for (int i = way > 0; i < TALLEST_GRAPHIC + 2; i++, length++) {
            if (ink_at(s, (float)(x + way * i * dx) + 0.5F, (float)(y + way * i * dy) + 0.5F) <
                RULE_INK)
                break;
        }
    }
    return length;
}

/* A thin upright line that is taller than two capitals is a frame or a bracket round some lines. */
static void erase_upright_rule(const struct sampler *s, float *patch)
{
    int first = PATCH_WIDTH, last = -1;
    for (int x = 0; x < PATCH_WIDTH; x++) {
        for (int y = 0; y < PATCH_HEIGHT; y += PATCH_HEIGHT - 1) {
            if (patch[y * PATCH_WIDTH + x] >= RULE_INK &&
                stroke_length(s, x, y, 0, 1) > 2 * PATCH_CAPITAL + 6) {
                first = MIN(first, x);
                last = x;
            }
        }
    }
    for (int i = 0; i < PATCH_SIZE && last >= 0; i++) {
        if (i % PATCH_WIDTH >= first - 1 && i % PATCH_WIDTH <= last + 1)
            patch[i] = 0;
    }
}

/* Whether nearly all the ink is in one level line, which goes on well beyond the cell. */
static bool is_level_rule(const struct sampler *s, const float *patch)
{
    float total = mean_of(patch, 0, 0, PATCH_WIDTH, PATCH_HEIGHT) * PATCH_HEIGHT;
    for (int y = 0; y < PATCH_HEIGHT; y++) {
        int top = MAX(y - 3, 0), height = MIN(y + 4, PATCH_HEIGHT) - top;
        if (mean_of(patch, 0, top, PATCH_WIDTH, height) * (float)height < 0.8F * total)
            continue;
        if (MAX(stroke_length(s, 0, y, 1, 0), stroke_length(s, PATCH_WIDTH - 1, y, 1, 0)) >
                PATCH_WIDTH + 3 &&
            mean_of(patch, 0, y, PATCH_WIDTH, 1) > 0.25F)
            return true;
    }
    return false;
}

/* From a pixel at the edge inwards, erases ink that comes from outside and fades away. */
static void erase_intrusion(const struct sampler *s, float *patch, int x, int y, int dx, int dy)
{
    float *edge = &patch[y * PATCH_WIDTH + x];
    ptrdiff_t step = dy * PATCH_WIDTH + dx, depth = 0;
    if (*edge < 0.15F || ink_at(s, (float)x + 0.5F - 1.5F * (float)dx,
                                (float)y + 0.5F - 1.5F * (float)dy) < MAX(*edge - 0.1F, 0.45F))
        return;
    while (depth < 4 &&
           edge[(depth + 1) * step] < edge[depth * step] + (edge[depth * step] > 0.7F ? 0.1F : 0))
        depth++;
    if (edge[depth * step] > 0.45F)
        return;
    while (depth-- > 0)
        edge[depth * step] = 0;
}

static void erase_neighbours(const struct sampler *s, float *patch)
{
    for (int y = 0; y < PATCH_HEIGHT; y++) {
        erase_intrusion(s, patch, 0, y, 1, 0);
        erase_intrusion(s, patch, PATCH_WIDTH - 1, y, -1, 0);
    }
    for (int x = 0; x < PATCH_WIDTH; x++) {
        erase_intrusion(s, patch, x, 0, 0, 1);
        erase_intrusion(s, patch, x, PATCH_HEIGHT - 1, 0, -1);
    }
}

/* Paper beside an inverse cell blurs into its edge, which would then seem to be a stroke. */
static void invert(const struct sampler *s, float *patch)
{
    for (int i = 0; i < PATCH_SIZE; i++) {
        int x = i % PATCH_WIDTH, y = i / PATCH_WIDTH;
        bool is_blurred =
            (x == 0 && ink_at(s, -2, 0.5F + PATCH_BASE) < RULE_INK) ||
            (x == PATCH_WIDTH - 1 && ink_at(s, PATCH_WIDTH + 2, 0.5F + PATCH_BASE) < RULE_INK);
        patch[i] = y >= PATCH_TOP && y <= PATCH_BASE && !is_blurred ? 1 - patch[i] : 0;
    }
}

static void finish_patch(struct cell *cell)
{
    float *patch = cell->patch;
    cell->mass = 0;
    for (int i = 0; i < PATCH_SIZE; i++) {
        int x = i % PATCH_WIDTH, y = i / PATCH_WIDTH;
        if (x > 1 && x < PATCH_WIDTH - 2 && y >= PATCH_TOP && y <= PATCH_BASE)
            cell->mass += MAX(0, patch[i] - 0.18F) / 0.82F;
        patch[i] = MAX(0, patch[i] - 0.08F);
    }
    patch_soften(patch, cell->next_row);
}

void cell_sample(const struct page *page, const struct print_face *face, struct cell *cell)
{
    /* A proportional letter is squeezed to the width that it would have on a grid. */
    float width = face->pitch > 0 ? cell->width : MAX(1.25F * cell->width, 0.68F * face->height);
    struct sampler s = { page,
                         { .paper = cell->paper, .ink = cell->full_ink },
                         .left = cell->x - width / 2,
                         .across = width / PATCH_WIDTH,
                         .down = face->height / PATCH_CAPITAL };
    s.top = cell->base - PATCH_BASE * s.down;
    float *patch = cell->patch;
    for (int i = 0; i < PATCH_SIZE; i++) {
        int row = i / PATCH_WIDTH;
        float x = (float)(i % PATCH_WIDTH), y = (float)row;
        bool is_own = fabsf((x + 0.5F) * s.across - width / 2) <= cell->width / 2 + 0.5F;
        patch[i] =
            is_own ? (ink_at(&s, x + 0.25F, y + 0.25F) + ink_at(&s, x + 0.75F, y + 0.75F)) / 2 : 0;
    }
    cell->block = face->pitch > 0 ? find_block(patch) : 0;
    cell->is_inverse = cell->block == 0 && face->pitch > 0 && is_inverse(patch);
    if (!cell->is_inverse && cell->block == 0 && !typeface_is_crowded(face))
        erase_upright_rule(&s, patch);
    cell->is_rule = cell->block == 0 ? is_level_rule(&s, patch)
                                     : MAX(stroke_length(&s, 3, 8, 0, 1),
                                           stroke_length(&s, 9, 8, 0, 1)) > TALLEST_GRAPHIC;
    if (cell->is_inverse)
        invert(&s, patch);
    else if (!cell->is_rule)
        erase_neighbours(&s, patch);
    cell->next_row = PATCH_TOP + face->leading / face->height * PATCH_CAPITAL;
    finish_patch(cell);
    cell->kind = cell->block != 0 ? CELL_BLOCK : cell->mass >= LEAST_MASS ? CELL_GLYPH : CELL_BLANK;
}
