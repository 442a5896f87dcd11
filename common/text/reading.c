#include "common/text/reading.h"

#include <string.h>

#include "common/text/warnings.h"

/* Each bounds the parses that one line may cost. */
#define MOST_REPAIRS 24
#define MOST_DOUBTS 64

/* What a row adds to the work of a parse, besides its bytes. */
#define WORK_OF_A_ROW 16

static const struct row *row_at(const struct reading *reading, size_t index)
{
    return &reading->rows->items[reading->first + index];
}

static bool try_joints(struct reading *reading)
{
    struct buf *line = &reading->line;
    line->len = reading->stored.len = reading->starts.count = 0;
    for (size_t i = 0; i < reading->count; i++) {
        const struct joint *joint = &reading->joints.items[i];
        buf_fill(line, ' ', joint->spaces);
        VEC_PUSH(&reading->starts, line->len);
        buf_add(line, row_at(reading, i)->chars + joint->skip,
                row_at(reading, i)->len - joint->skip);
    }
    const struct language *language = reading->language;
    reading->reached = 0;
    reading->work += line->len + WORK_OF_A_ROW * reading->count;
    reading->parses = language->try_line(language->context, buf_str(line), line->len,
                                         &reading->stored, &reading->reached);
    return reading->parses;
}

/* Changes one of the two joints nearest the error, if that takes the parser further. */
static bool repair(struct reading *reading)
{
    size_t reached = reading->reached;
    size_t row = 0;
    while (row + 1 < reading->count && reading->starts.items[row + 1] <= reached)
        row++;
    for (size_t i = MAX(row, 1); i <= row + 1 && i < reading->count; i++) {
        struct joint *joint = &reading->joints.items[i];
        size_t spaces = joint->spaces;
        if (joint->certain)
            continue;
        joint->spaces = spaces == 0;
        if (try_joints(reading) || reading->reached > MAX(reached, reading->starts.items[i]) + 1)
            return true;
        joint->spaces = spaces;
        try_joints(reading);
    }
    return false;
}

bool reading_take(struct reading *reading, size_t first, size_t count)
{
    reading->first = first;
    reading->count = count;
    reading->joints.count = 0;
    VEC_PUSH(&reading->joints, (struct joint){ .plausible = true });
    for (size_t i = 1; i < count; i++) {
        struct joint joint = wrap_joint(reading->wrap, row_at(reading, i - 1), row_at(reading, i));
        if (reading->language->spells_spaces)
            joint =
                (struct joint){ .plausible = joint.plausible, .skip = row_at(reading, i)->first };
        VEC_PUSH(&reading->joints, joint);
    }
    try_joints(reading);
    for (int repairs = 0; repairs < MOST_REPAIRS && !reading->parses && repair(reading);)
        repairs++;
    return reading->parses;
}

static bool stores(const struct reading *reading, struct bytes stored)
{
    return reading->stored.len == stored.len &&
           (stored.len == 0 || memcmp(reading->stored.data, stored.data, stored.len) == 0);
}

static bool other_spacing_differs(struct reading *reading, size_t index, struct bytes stored)
{
    struct joint *joint = &reading->joints.items[index];
    size_t spaces = joint->spaces;
    joint->spaces = spaces == 0;
    bool differs = try_joints(reading) && !stores(reading, stored);
    joint->spaces = spaces;
    try_joints(reading);
    return differs;
}

/* AND + ABS( reads better with a space, where that changes nothing. */
static void part_words(struct reading *reading, size_t index, struct bytes stored)
{
    const struct row *before = row_at(reading, index - 1);
    const struct row *after = row_at(reading, index);
    struct joint *joint = &reading->joints.items[index];
    if (index > MOST_DOUBTS || joint->spaces > 0 ||
        wrap_joint(reading->wrap, before, after).spaces == 0)
        return;
    joint->spaces = 1;
    if (!try_joints(reading) || !stores(reading, stored))
        joint->spaces = 0;
}

void reading_settle(struct reading *reading, struct diag *diag)
{
    if (!reading->parses)
        return;
    struct buf stored = { 0 };
    buf_add(&stored, reading->stored.data, reading->stored.len);
    for (size_t i = 1, doubts = 0; i < reading->count && doubts <= MOST_DOUBTS; i++) {
        if (reading->joints.items[i].certain)
            continue;
        if (reading->language->spells_spaces) {
            part_words(reading, i, buf_bytes(&stored));
        } else if (doubts++ == MOST_DOUBTS) {
            diag_warn(diag, W_WRAPPED_ROW, row_span(reading->rows, row_at(reading, i)),
                      "spaces may be lost between the rows of this long line, from here on");
        } else if (other_spacing_differs(reading, i, buf_bytes(&stored))) {
            wrap_warn(diag, reading->rows, reading->first + i, reading->joints.items[i]);
        }
    }
    buf_free(&stored);
}

void reading_copy(const struct reading *reading, struct text *out)
{
    for (size_t i = 0; i < reading->count; i++) {
        const struct joint *joint = &reading->joints.items[i];
        const struct row *row = row_at(reading, i);
        for (size_t space = 0; space < joint->spaces; space++)
            text_add_char(out, ' ');
        text_add_text(out, reading->rows->text, row->offset + joint->skip, row->len - joint->skip);
    }
    text_add_char(out, '\n');
}

void reading_free(struct reading *reading)
{
    VEC_FREE(&reading->joints);
    VEC_FREE(&reading->starts);
    buf_free(&reading->line);
    buf_free(&reading->stored);
}
