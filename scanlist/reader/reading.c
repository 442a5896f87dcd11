#include "scanlist/reader/lines.h"

#include <math.h>

#define RIVAL_RANGE 12.0F /* a reading that is dearer by this is forgotten */
#define WEAK_SHAPE 5.0F
#define SPECK_MASS 3.0F
#define INK_DISSENT 7.0F /* the syntax may not pass over ink that is better by this, unremarked */

static bool is_empty(int label)
{
    return label == LABEL_STRAY || label == LABEL_NOTHING;
}

/* Outside text, blanks make no difference. */
static bool is_different(const struct cell *cell, int label)
{
    bool is_text = cell->role == ROLE_STRING || cell->role == ROLE_REMARK;
    bool both_empty = (is_empty(label) || (label == ' ' && !is_text)) &&
                      (is_empty(cell->label) || (cell->label == ' ' && !is_text));
    return label != cell->label && !both_empty;
}

static void add_rival(struct read_character *character, struct rival rival)
{
    for (size_t i = 0; i < MOST_RIVALS; i++) {
        struct rival held = character->rivals[i];
        if (rival.label != 0 && (held.label == 0 || rival.margin < held.margin)) {
            character->rivals[i] = rival;
            rival = held;
        }
    }
}

/* Whether its own label, however poorly, suits its shape and its line far better than any other. */
static bool stands_out(const struct cell *cell)
{
    for (int label = '!'; label < LABEL_COUNT; label++) {
        if (label != cell->label && cell->shape[label] + MIN(cell->context[label], 8) <
                                        cell->shape[cell->label] + DOUBTFUL_MARGIN)
            return false;
    }
    return true;
}

static bool is_weak(const struct cell *cell)
{
    if (cell->kind != CELL_GLYPH || !cell_is_character(cell) || cell->role == ROLE_KEYWORD)
        return false;
    for (int label = '!'; label < LABEL_COUNT; label++) {
        if (cell->shape[label] < cell->shape[cell->label] - 1)
            return true;
    }
    return cell->shape[cell->label] > WEAK_SHAPE;
}

static bool is_odd(const struct cell *cell)
{
    if (!is_weak(cell))
        return false;
    return cell_is_odd(cell) ||
           ((cell->is_unknown || (cell->is_unexpected && cell->role == ROLE_CODE)) &&
            !stands_out(cell));
}

static struct read_character keep_character(const struct cell *cell)
{
    struct read_character character = {
        .label = is_empty(cell->label) || (cell->label == ' ' && cell->role == ROLE_MARGIN)
                     ? LABEL_NOTHING
                     : cell->label,
        .block = cell->block,
        .is_inverse = cell->is_inverse && cell_is_character(cell),
        .is_weak = is_weak(cell),
        .is_odd = is_odd(cell),
        .role = cell->role,
    };
    for (int label = 1; label < LABEL_COUNT; label++) {
        float ink = cell->ink[label] - cell->ink[cell->label], margin = ink + cell->context[label];
        if (label > ' ' && cell_is_character(cell))
            margin = MIN(margin, ink + INK_DISSENT + DOUBTFUL_MARGIN);
        if (margin < RIVAL_RANGE && is_different(cell, label))
            add_rival(&character,
                      (struct rival){ (uint8_t)(is_empty(label) ? LABEL_NOTHING : label), margin });
    }
    return character;
}

static bool is_like_print(const struct cell *cell)
{
    for (int label = '!'; label < LABEL_COUNT; label++) {
        if (cell->ink[label] < cell->ink[LABEL_STRAY] - DOUBTFUL_MARGIN)
            return true;
    }
    return false;
}

/* Rules and brackets often touch a line's end. Any other ink there may be a damaged character. */
static bool has_unread_end(const struct cells *cells)
{
    size_t end = cells->count;
    while (end > 0 && !cell_is_character(cells->items[end - 1]))
        end--;
    for (size_t i = end; i < cells->count; i++) {
        const struct cell *cell = cells->items[i];
        if (cell->is_rule || (i > end + 1 && cells->items[i - 1]->kind != CELL_GLYPH))
            break;
        if (cell->label == LABEL_STRAY && cell->mass > SPECK_MASS &&
            (i == end || is_like_print(cell)))
            return true;
    }
    return false;
}

static bool is_unfinished(const struct cells *cells)
{
    const struct cell *last = NULL;
    int depth = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const struct cell *cell = cells->items[i];
        last = cell_is_character(cell) ? cell : last;
        depth += cell->role == ROLE_CODE ? (cell->label == '(') - (cell->label == ')') : 0;
    }
    return last == NULL || last->role == ROLE_STRING || last->role <= ROLE_LINE_NUMBER ||
           depth > 0 || (last->role == ROLE_CODE && strchr("=+-*/<>", last->label) != NULL);
}

static struct bytes take_picture(const struct print *print, const struct printed_line *line,
                                 struct arena *arena)
{
    float left = INFINITY, right = 0, height = print->face.height;
    for (size_t i = 0; i < line->rows.count; i++) {
        left = MIN(left, line->rows.items[i].left - 2 * height);
        right = MAX(right, line->rows.items[i].right + 3 * height);
    }
    float top = line->rows.items[0].base - 1.5F * height;
    float bottom = line->rows.items[line->rows.count - 1].base + 0.6F * height;
    BOX *box = boxCreate((int)left, (int)top, (int)(right - left), (int)(bottom - top));
    PIX *part = pixClipRectangle(print->page->grey, box, NULL);
    l_uint8 *png = NULL;
    size_t len = 0;
    pixWriteMemPng(&png, &len, part, 0);
    struct bytes kept = { png != NULL ? arena_copy(arena, png, len) : NULL, len };
    lept_free(png);
    pixDestroy(&part);
    boxDestroy(&box);
    return kept;
}

struct read_line reading_keep(const struct print *print, const struct printed_line *line,
                              const struct cells *cells, const struct page_request *request)
{
    struct read_line kept = {
        .page = request->name,
        .left = line->rows.items[0].left,
        .base = line->rows.items[0].base,
        .last_base = line->rows.items[line->rows.count - 1].base,
        .pitch = print_pitch(print),
        .leading = print->face.leading,
        .is_action = print->is_action,
        .is_marked = line->is_marked,
        .is_headless = line->is_headless,
    };
    for (size_t i = 0; i < cells->count; i++)
        VEC_PUSH(&kept.characters, keep_character(cells->items[i]));
    if (has_unread_end(cells))
        VEC_PUSH(&kept.doubts, "there is ink at its end that could not be read");
    else if (!line->is_headless && !print->is_action && is_unfinished(cells))
        VEC_PUSH(&kept.doubts, "it stops short; some of it may be missing");
    if (request->wants_pictures)
        kept.picture = take_picture(print, line, request->arena);
    return kept;
}

long read_line_number(const struct read_line *line)
{
    long number = -1;
    for (size_t i = 0; i < line->characters.count && !line->is_headless; i++) {
        const struct read_character *character = &line->characters.items[i];
        if (is_digit(character->label))
            number = MIN(MAX(number, 0), 99999) * 10 + character->label - '0';
        else if (character->label != LABEL_NOTHING &&
                 (number >= 0 || character->role > ROLE_LINE_NUMBER))
            break;
    }
    return line->is_action ? -1 : number;
}

void read_line_free(struct read_line *line)
{
    VEC_FREE(&line->characters);
    VEC_FREE(&line->doubts);
}

void read_lines_free(struct read_lines *lines)
{
    for (size_t i = 0; i < lines->count; i++)
        read_line_free(&lines->items[i]);
    VEC_FREE(lines);
}
