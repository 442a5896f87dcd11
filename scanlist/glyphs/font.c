/*
 * Learns a page's font, in which each character recurs many times.
 *
 * A label's picture is the mean of the cells that have it. The cost of giving a label to a group of
 * cells has three parts: how unlike that character's usual shapes the group is, how unlike the
 * other cells with that label, and how badly the label would suit the group's lines. So a cluster
 * that looks like 5 or S becomes S if it stands in GOSUB, and then another that looks like 5 or S,
 * but not quite like the first, becomes 5.
 *
 * A group is always left out of the picture that it is compared with. Otherwise a rare character
 * would confirm whatever label it had been given first.
 */
#include "scanlist/glyphs/font.h"

#include <math.h>

#include "scanlist/glyphs/shapes.h"

#define FIT_WEIGHT 10.0F /* the cost of being e times as far from a picture as usual */
#define NEW_LABEL 9.0F   /* in place of that, for a label that no other cell has */
#define DAMAGED 5.0F /* on top of that, for a print that is like its shape but not its fellows */
#define STRAY_SHAPE 7.0F /* in place of the shape's cost, for ink that is no character */
#define FIRST_SMALL 4.0F /* many listings have no small letters at all */
#define OVERDUE 2.5F     /* few pages lack a digit or a common sign */
#define POOR_SHAPE 4.0F
#define UNLIKELY 25.0F
#define LEAST_NOISE 0.004F /* even a screenshot's characters may differ by this */
#define CLUSTER_RADIUS 2.6F
#define MOST_CLUSTERS 1500
#define NOISE_SAMPLES 150

struct glyph_class {
    float sum[PATCH_SIZE];
    float count;
    struct patch_model model;
    bool is_stale;
};

struct font {
    struct cells glyphs;
    size_t *clusters; /* for each glyph */
    size_t cluster_count;
    struct shapes *shapes;
    struct glyph_class classes[LABEL_COUNT];
    float noise; /* the usual distance from a cell to its character's picture */
    float mass;  /* of a usual cell */
};

/* Pictures */

static void enrol(struct font *font, const struct cell *cell, float weight)
{
    struct glyph_class *class = &font->classes[cell->label];
    if (!cell_is_character(cell) || !cell->teaches)
        return;
    patch_add(class->sum, cell->patch, weight);
    class->count += weight;
    class->is_stale = true;
}

static float distance_to_class(struct font *font, size_t label, const float *patch)
{
    struct glyph_class *class = &font->classes[label];
    if (class->is_stale)
        patch_model_make(&class->model, class->sum);
    class->is_stale = false;
    return patch_distance(&class->model, patch);
}

/* A small mark has the same blemishes as a large one, and they count for more. */
static float frailty(const struct font *font, float mass)
{
    return powf(MIN(MAX(font->mass / (mass + 0.1F), 1), 10), 0.7F);
}

static void gather_classes(struct font *font)
{
    VEC(float) distances = { 0 };
    memset(font->classes, 0, sizeof font->classes);
    for (size_t i = 0; i < font->glyphs.count; i++)
        enrol(font, font->glyphs.items[i], 1);
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const struct cell *cell = font->glyphs.items[i];
        float count = font->classes[cell->label].count;
        if (count >= 4 && cell->teaches)
            VEC_PUSH(&distances,
                     distance_to_class(font, cell->label, cell->patch) * count / (count - 1));
    }
    if (distances.count > 0)
        font->noise = fmaxf(LEAST_NOISE, quantile(distances.items, distances.count, 0.5F));
    VEC_FREE(&distances);
}

float font_noise(const struct font *font, const struct cell *cell)
{
    return font->noise * frailty(font, cell->mass);
}

float font_nearest(struct font *font, const struct cell *cell, const struct patch_model **model)
{
    float least = INFINITY;
    for (size_t label = '!'; label < LABEL_COUNT; label++) {
        float distance = font->classes[label].count >= 4
                             ? distance_to_class(font, label, cell->patch)
                             : INFINITY;
        if (distance < least) {
            least = distance;
            *model = &font->classes[label].model;
        }
    }
    return least / font_noise(font, cell);
}

bool font_fellows(struct font *font, const struct cell *cell, uint8_t label,
                  struct patch_model *model)
{
    struct glyph_class others = font->classes[label];
    float own = cell->teaches && cell->label == label ? 1 : 0;
    patch_add(others.sum, cell->patch, -own);
    patch_model_make(model, others.sum);
    return others.count - own >= 1;
}

/* Costs */

/* Stray ink and faint specks are no characters, and have no picture. */
static void add_other_labels(const struct cell *cell, float mass, float *costs)
{
    costs[LABEL_STRAY] = cell->is_inside ? COST_NEVER
                         : cell->is_rule ? -UNLIKELY
                                         : NEW_LABEL + STRAY_SHAPE;
    costs[' '] = mass < 8 ? 4 + 3.5F * mass : COST_NEVER;
}

/* The group must have been taken out of its classes. Returns its misfit with its first label. */
static float weigh_ink(struct font *font, const struct cells *group, float *costs)
{
    const struct cell *first = group->items[0];
    float mean[PATCH_SIZE] = { 0 }, size = (float)group->count, mass = 0, misfit = 0;
    for (size_t i = 0; i < group->count; i++) {
        patch_add(mean, group->items[i]->patch, 1);
        mass += group->items[i]->mass / size;
    }
    vector_normalise(mean, PATCH_SIZE);
    if (group->count == 1)
        memcpy(costs, first->shape, sizeof first->shape);
    else
        shapes_guess(font->shapes, mean, costs);
    float smalls = 0;
    for (size_t label = 'a'; label <= 'z'; label++)
        smalls += font->classes[label].count > 0.5F;
    for (size_t label = '!'; label < LABEL_COUNT; label++) {
        float count = font->classes[label].count;
        costs[label] += label >= 'a' && label <= 'z' ? FIRST_SMALL * MAX(0, 1 - smalls / 4) : 0;
        if (count < 0.5F || costs[label] >= COST_NEVER) {
            costs[label] +=
                NEW_LABEL - (strchr("+-=,;0123456789", (int)label) != NULL ? OVERDUE : 0);
            continue;
        }
        float expected = font->noise * (0.75F + (frailty(font, mass) - 0.75F) / size +
                                        frailty(font, mass) / count);
        float ratio = distance_to_class(font, label, mean) / expected;
        /* A picture made of few cells may be of the wrong character. */
        float fit =
            MIN(FIT_WEIGHT * logf(0.2F + 0.8F * ratio), NEW_LABEL + 5 * logf(1 + count / size));
        /* One made of many says more than the usual shapes do. */
        float trust = group->count == 1 && fit < NEW_LABEL ? 0.6F * count / (count + 3) : 0;
        costs[label] += MIN(fit - trust * MAX(0, costs[label]),
                            group->count == 1 ? NEW_LABEL + DAMAGED : COST_NEVER);
        misfit = label == first->label ? ratio : misfit;
    }
    add_other_labels(first, mass, costs);
    return misfit;
}

/* What a cell's line has against each label. Slight preferences would add up to a false certainty.
 */
static void add_votes(const struct cell *cell, float weight, float *votes)
{
    float least = 0;
    for (size_t label = 1; label < LABEL_COUNT; label++)
        least = MIN(least, cell->context[label]);
    for (size_t label = 1; label < LABEL_COUNT; label++)
        votes[label] += weight * MIN(MAX(cell->context[label] - least - 1.5F, 0), 5);
}

static uint8_t cheapest(const float *costs, const float *votes)
{
    uint8_t best = 1;
    for (int label = 2; label < LABEL_COUNT; label++)
        best = costs[label] + votes[label] < costs[best] + votes[best] ? (uint8_t)label : best;
    return best;
}

static float weigh_group(struct font *font, const struct cells *group, float *costs, float *votes)
{
    memset(votes, 0, LABEL_COUNT * sizeof *votes);
    for (size_t i = 0; i < group->count; i++) {
        enrol(font, group->items[i], -1);
        add_votes(group->items[i], 1, votes);
    }
    return weigh_ink(font, group, costs);
}

static void revise_group(struct font *font, const struct cells *group, bool relabels)
{
    float costs[LABEL_COUNT], votes[LABEL_COUNT];
    float misfit = weigh_group(font, group, costs, votes);
    uint8_t best = cheapest(costs, votes);
    for (size_t i = 0; i < group->count; i++) {
        struct cell *cell = group->items[i];
        /* A cell hears only the others' votes, and not so loudly that its own line cannot differ.
         */
        add_votes(cell, -1, votes);
        uint8_t favourite = cheapest(costs, votes);
        for (size_t label = 1; label < LABEL_COUNT; label++) {
            float dearer = costs[label] + votes[label] - costs[favourite] - votes[favourite];
            cell->ink[label] = MIN(dearer, MAX(costs[label] - costs[favourite], 0) + 6);
        }
        add_votes(cell, 1, votes);
        cell->ink[LABEL_STRAY] = cell->is_inside
                                     ? COST_NEVER
                                     : MIN(cell->ink[LABEL_STRAY],
                                           costs[LABEL_STRAY] < COST_NEVER ? COST_NEVER : UNLIKELY);
        cell->misfit = misfit;
        cell->label = relabels && cell->teaches ? best : cell->label;
        enrol(font, cell, 1);
    }
}

/* Groups */

static int compare_sizes(const void *a, const void *b)
{
    const struct cells *first = a, *second = b;
    if (first->count != second->count)
        return first->count < second->count ? 1 : -1;
    if (first->count == 0) /* the rest only makes the order the same on every system */
        return 0;
    const struct cell *one = first->items[0], *other = second->items[0];
    return one->base != other->base ? (one->base > other->base ? 1 : -1)
                                    : (one->x > other->x) - (one->x < other->x);
}

/* The largest first, and an empty one last. */
static struct cells *make_groups(const struct font *font, enum font_grouping grouping)
{
    size_t count = MOST_CLUSTERS + font->glyphs.count + 1;
    struct cells *groups = memory_alloc(count * sizeof *groups);
    for (size_t i = 0; i < font->glyphs.count; i++) {
        struct cell *cell = font->glyphs.items[i];
        size_t group = MOST_CLUSTERS + i;
        if (grouping == BY_CLUSTER && cell->teaches)
            group = font->clusters[i];
        else if (grouping == BY_LABEL && cell->teaches && cell_is_character(cell))
            group = cell->label;
        VEC_PUSH(&groups[group], cell);
    }
    qsort(groups, count, sizeof *groups, compare_sizes);
    return groups;
}

void font_revise(struct font *font, enum font_grouping grouping)
{
    struct cells *groups = make_groups(font, grouping);
    gather_classes(font);
    for (struct cells *group = groups; group->count > 0; group++) {
        revise_group(font, group, grouping != BY_CELL);
        VEC_FREE(group);
    }
    free(groups);
}

/* A label that no keyword proves rests on the usual shapes. Returns their mean cost; or 0. */
static float unproven_shape(const struct cells *group)
{
    float shape = 0;
    for (size_t i = 0; i < group->count; i++) {
        if (group->items[i]->role == ROLE_KEYWORD || group->items[i]->role == ROLE_LINE_NUMBER)
            return 0;
        shape += group->items[i]->shape[group->items[i]->label];
    }
    return shape / (float)group->count;
}

void font_admit_doubts(struct font *font)
{
    struct cells *groups = make_groups(font, BY_LABEL);
    gather_classes(font);
    for (struct cells *group = groups; group->count > 0; group++) {
        float costs[LABEL_COUNT], votes[LABEL_COUNT];
        weigh_group(font, group, costs, votes);
        float shape = unproven_shape(group), trust = shape < POOR_SHAPE ? 1 : 0.5F;
        for (size_t i = 0; i < group->count; i++) {
            struct cell *cell = group->items[i];
            cell->is_unknown = shape > UNKNOWN_SHAPE;
            float own = costs[cell->label] + votes[cell->label];
            for (size_t label = '!'; label < LABEL_COUNT && group->count > 1; label++)
                cell->ink[label] =
                    MIN(cell->ink[label],
                        cell->ink[cell->label] + trust * MAX(0, costs[label] + votes[label] - own));
            enrol(font, cell, 1);
        }
        VEC_FREE(group);
    }
    free(groups);
}

/* Clusters */

/* Before there are labels, a cell's nearest neighbour shows how much prints of one character
 * differ. */
static float estimate_noise(const struct cells *glyphs)
{
    float nearest[NOISE_SAMPLES];
    size_t count = MIN(glyphs->count, NOISE_SAMPLES);
    for (size_t i = 0; i < count; i++) {
        const struct cell *cell = glyphs->items[i * glyphs->count / count];
        struct patch_model model;
        patch_model_make(&model, cell->patch);
        nearest[i] = 0.2F;
        for (size_t j = 0; j < glyphs->count; j++) {
            if (glyphs->items[j] != cell)
                nearest[i] = fminf(nearest[i], patch_distance(&model, glyphs->items[j]->patch));
        }
    }
    return fmaxf(LEAST_NOISE, quantile(nearest, count, 0.4F));
}

/* Each cell joins the nearest cluster, or starts one if none is near. */
static void find_clusters(struct font *font)
{
    struct glyph_class *clusters = memory_alloc(MOST_CLUSTERS * sizeof *clusters);
    for (size_t i = 0; i < font->glyphs.count; i++) {
        const struct cell *cell = font->glyphs.items[i];
        if (!cell->teaches)
            continue;
        size_t best = font->cluster_count;
        float least = best < MOST_CLUSTERS ? CLUSTER_RADIUS * font->noise : INFINITY;
        for (size_t j = 0; j < font->cluster_count; j++) {
            float distance = patch_distance(&clusters[j].model, cell->patch);
            if (distance < least) {
                least = distance;
                best = j;
            }
        }
        font->cluster_count = MAX(font->cluster_count, best + 1);
        font->clusters[i] = best;
        patch_add(clusters[best].sum, cell->patch, 1);
        patch_model_make(&clusters[best].model, clusters[best].sum);
    }
    free(clusters);
}

/* The cells that are not glyphs need no font. */
static void set_plain_ink(struct cell *cell)
{
    for (size_t label = 0; label < LABEL_COUNT; label++)
        cell->ink[label] = COST_NEVER;
    cell->ink[cell->kind == CELL_BLOCK ? LABEL_BLOCK : ' '] = 0;
    if (cell->kind == CELL_BLOCK && !cell->is_inside)
        cell->ink[LABEL_STRAY] = cell->is_rule ? -NEW_LABEL : 5;
    if (cell->kind == CELL_GAP)
        cell->ink[LABEL_NOTHING] = cell->mass;
}

struct font *font_new(const struct cells *cells, struct arena *arena)
{
    struct font *font = ARENA_NEW(arena, struct font);
    struct cells teachers = { 0 };
    float *masses = arena_alloc(arena, cells->count * sizeof *masses);
    font->glyphs.items = arena_alloc(arena, cells->count * sizeof(struct cell *));
    font->clusters = arena_alloc(arena, cells->count * sizeof *font->clusters);
    for (size_t i = 0; i < cells->count; i++) {
        struct cell *cell = cells->items[i];
        set_plain_ink(cell);
        if (cell->kind == CELL_GLYPH)
            font->glyphs.items[font->glyphs.count++] = cell;
        if (cell->kind == CELL_GLYPH && cell->teaches) {
            masses[teachers.count] = cell->mass;
            VEC_PUSH(&teachers, cell);
        }
    }
    font->mass = quantile(masses, teachers.count, 0.5F);
    font->shapes = shapes_fit(&teachers, arena);
    for (size_t i = 0; i < font->glyphs.count; i++)
        shapes_guess(font->shapes, font->glyphs.items[i]->patch, font->glyphs.items[i]->shape);
    font->noise = estimate_noise(&teachers);
    VEC_FREE(&teachers);
    find_clusters(font);
    return font;
}
