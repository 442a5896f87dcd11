#include "common/text/wrap.h"

#include <string.h>

#include "common/base/utf8.h"
#include "common/text/warnings.h"

/* Nothing was printed in a narrower column, or cut to a wider one. */
#define NARROWEST 16
#define WIDEST 255
#define SCREEN_ROWS 24
/* Weights of the evidence for a style of wrapping. */
#define CONVINCING 6
#define FOR_FULL_ROW 2
/* Among this many joints of a fixed column, some fall before a space. */
#define MANY_JOINTS 40

static const size_t customary[] = { 32, 38, 40, 64, 72, 80 };

/* What the rows that must be continuations show, with the rows before them. */
struct evidence {
    size_t joints;
    size_t widths[WIDEST + 1], indents[WIDEST + 1];
    size_t blank_ends, long_blank_ends, spaced;
};

static size_t indent_of(const struct row *row)
{
    return utf8_count(row->chars, row->first);
}

static bool is_one_word(const struct row *row)
{
    return memchr(row->chars + row->first, ' ', row->len - row->first) == NULL;
}

static void gather(const struct rows *rows, const enum row_sign *signs, struct evidence *seen)
{
    for (size_t i = 1; i < rows->count; i++) {
        const struct row *before = &rows->items[i - 1];
        if (signs[i] < SIGN_CONTINUES)
            continue;
        seen->joints++;
        seen->widths[MIN(row_width(before), WIDEST)]++;
        seen->indents[MIN(indent_of(&rows->items[i]), WIDEST)]++;
        seen->spaced += rows->items[i].blanks_above > 0;
        seen->blank_ends += before->last < before->len;
        seen->long_blank_ends += before->last + 1 < before->len;
    }
}

/* The smallest indent that is more than a stray. */
static size_t usual_indent(const struct evidence *seen)
{
    /* A column often falls before a space, which is no indent. */
    if (seen->indents[0] > 0 && seen->indents[1] > seen->joints / 5)
        return 0;
    for (size_t indent = 0; indent < WIDEST; indent++) {
        if (seen->indents[indent] > MAX(seen->joints / 5, 1))
            return indent;
    }
    for (size_t indent = 0; indent < WIDEST && seen->joints < 5; indent++) {
        if (seen->indents[indent] > 0)
            return indent;
    }
    return 0;
}

static size_t commonest_width(const struct evidence *seen)
{
    size_t best = 0;
    for (size_t width = 1; width < WIDEST; width++) {
        if (seen->widths[width] >= seen->widths[best])
            best = width;
    }
    return best;
}

static size_t widest_row(const struct rows *rows, const enum row_sign *signs)
{
    size_t widest = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (row_width(&rows->items[i]) > widest && signs[i] != SIGN_ASIDE)
            widest = row_width(&rows->items[i]);
    }
    return widest;
}

static size_t first_word_width(const struct row *row)
{
    size_t end = row->first;
    while (end < row->len && row->chars[end] != ' ')
        end++;
    return utf8_count(row->chars + row->first, end - row->first);
}

static size_t last_word_width(const struct row *row)
{
    size_t start = row->len;
    while (start > 0 && row->chars[start - 1] != ' ')
        start--;
    return utf8_count(row->chars + start, row->len - start);
}

/* Whether a word too long for any row starts on a new one, rather than filling the last. */
static bool moves_long_words(const struct rows *rows, const enum row_sign *signs, size_t width)
{
    for (size_t i = 1; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        if (signs[i] >= SIGN_CONTINUES && row_width(row - 1) + 2 < width &&
            row_width(row) == width && is_one_word(row))
            return true;
    }
    return false;
}

/* A word too long for any row is cut where the row ends, however the others are wrapped. */
static bool splits_long_word(const struct wrap *wrap, const struct row *before,
                             const struct row *after)
{
    return row_width(before) >= wrap->width && (!wrap->moves_long_words || is_one_word(before)) &&
           last_word_width(before) + first_word_width(after) + wrap->indent > wrap->width;
}

/* Above 0 for a sign of a fixed column, below 0 for one of wrapping at words. */
static int weigh_joint(const struct wrap *wrap, const struct row *before, const struct row *after,
                       bool in_string)
{
    size_t width = row_width(before);
    bool ends_blank = before->last < before->len;
    if (width >= wrap->width)
        return ends_blank || splits_long_word(wrap, before, after) ? 0 : FOR_FULL_ROW;
    if (ends_blank)
        return -CONVINCING / 2;
    /* A row that is short by one has most likely lost its last space. */
    if (width + 1 == wrap->width)
        return 0;
    if (indent_of(after) > wrap->indent || !wrap_overflows(wrap->width, before, after))
        return 1;
    /* At a fixed column this takes a run of spaces that ends just there, which code seldom has. */
    return in_string ? -CONVINCING / 2 : -CONVINCING;
}

/* Sets the style, and whether it is proven. */
static void weigh_joints(const struct rows *rows, const enum row_sign *signs,
                         const struct evidence *seen, struct wrap *wrap)
{
    long weight = 0;
    size_t full = 0;
    size_t ragged = 0;
    for (size_t i = 1; i < rows->count; i++) {
        if (signs[i] < SIGN_CONTINUES)
            continue;
        int own = weigh_joint(wrap, &rows->items[i - 1], &rows->items[i],
                              signs[i] == SIGN_CONTINUES_TEXT);
        weight += own;
        full += own == FOR_FULL_ROW;
        ragged += own < 0;
    }
    wrap->at_words = weight < 0 || (weight == 0 && seen->blank_ends > 0);
    /* Three words in a row end just at the margin often enough, so a fixed column takes more. */
    wrap->proven = wrap->at_words ? weight <= -CONVINCING
                                  : weight > CONVINCING && (size_t)weight * 2 >= wrap->joints &&
                                        ragged * 6 <= full;
}

/* The column at which most lines' numbers end, or 0. */
static size_t usual_number_end(const struct rows *rows)
{
    size_t counts[NARROWEST] = { 0 };
    size_t lines = 0;
    for (size_t i = 0; i < rows->count; i++) {
        size_t end = row_number_end(&rows->items[i]);
        lines += end > 0;
        counts[end < NARROWEST ? end : 0]++;
    }
    for (size_t end = 1; end < NARROWEST; end++) {
        if (counts[end] * 2 > lines)
            return end;
    }
    return 0;
}

static bool only_continuations_are_indented(const struct rows *rows, size_t indent)
{
    size_t openers = 0;
    size_t indented = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        if (row_number_end(row) > 0) {
            openers++;
            indented += indent_of(row) >= indent;
        }
    }
    /* Numbers set flush right are indented too, by up to three. */
    return indent > 0 && (indented == 0 || (indent > 3 && indented * 4 < openers));
}

/* With few joints, every row may have lost a space: a customary width just above wins. */
static size_t customary_width(const struct evidence *seen, size_t widest)
{
    if (seen->blank_ends > 0 || seen->widths[MIN(widest, WIDEST)] > 3)
        return widest;
    for (size_t i = 0; i < COUNT_OF(customary); i++) {
        if (customary[i] >= widest)
            return customary[i] == widest + 1 && seen->joints > 0 ? customary[i] : widest;
    }
    return widest;
}

/* The blank at which a row was broken may end that row or start the next, or be lost. */
static void judge_blanks(const struct rows *rows, const enum row_sign *signs,
                         const struct evidence *seen, struct wrap *wrap)
{
    size_t lost = 0;
    size_t blank_starts = 0;
    for (size_t i = 1; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        lost += signs[i] >= SIGN_CONTINUES && row[-1].last == row[-1].len &&
                row_width(row - 1) < wrap->width && indent_of(row) <= wrap->indent;
        blank_starts += signs[i] == SIGN_CONTINUES_TEXT && indent_of(row) > wrap->indent &&
                        row_width(row - 1) == wrap->width;
    }
    wrap->keeps_spaces = seen->blank_ends > 2 * lost;
    wrap->keeps_runs = !wrap->keeps_spaces && seen->blank_ends + blank_starts > 0 &&
                       (seen->long_blank_ends > 0 || seen->blank_ends * 2 <= lost);
    wrap->keeps_all = lost == 0 && seen->blank_ends >= CONVINCING;
    wrap->moves_long_words = moves_long_words(rows, signs, wrap->width);
}

/* If every full row were cut before the same word, each might have lost a space. */
static bool has_varied_cuts(const struct rows *rows, const enum row_sign *signs, size_t width)
{
    enum {
        ENOUGH = 4
    };
    char ends[ENOUGH];
    size_t count = 0;
    for (size_t i = 1; i < rows->count && count < ENOUGH; i++) {
        const struct row *before = &rows->items[i - 1];
        if (signs[i] >= SIGN_CONTINUES && row_width(before) == width &&
            memchr(ends, before->chars[before->len - 1], count) == NULL)
            ends[count++] = before->chars[before->len - 1];
    }
    return count == ENOUGH;
}

struct wrap wrap_measure_signs(const struct rows *rows, const enum row_sign *signs)
{
    struct evidence seen = { 0 };
    gather(rows, signs, &seen);
    size_t widest = widest_row(rows, signs);
    size_t usual = commonest_width(&seen);
    /* A typist or a typesetter lets a row run over now and then; a program never does. */
    bool overruns =
        seen.widths[usual] >= 3 && seen.widths[usual] * 2 > seen.joints && widest > usual + 1;
    struct wrap wrap = {
        .width = overruns ? usual : customary_width(&seen, widest),
        .indent = usual_indent(&seen),
        .joints = seen.joints,
        .exact = !overruns,
        .double_spaced = seen.spaced * 2 > seen.joints && seen.joints > 2,
    };
    weigh_joints(rows, signs, &seen, &wrap);
    /* A few rows may all start with spaces of their own. */
    wrap.knows_indent = wrap.indent == 0 || (seen.indents[wrap.indent] * 2 > seen.joints + 2 &&
                                             (wrap.indent > 1 || seen.joints > MANY_JOINTS));
    wrap.knows_width = wrap_is_customary(wrap.width) || has_varied_cuts(rows, signs, wrap.width);
    if (wrap.at_words)
        judge_blanks(rows, signs, &seen, &wrap);
    wrap.trims_starts = seen.indents[wrap.indent] == seen.joints && seen.joints > MANY_JOINTS;
    if (wrap.width < NARROWEST || wrap.width >= WIDEST)
        wrap.width = SIZE_MAX;
    return wrap;
}

struct wrap wrap_measure(const struct rows *rows, const struct language *language)
{
    enum row_sign *signs = memory_alloc(rows->count * sizeof *signs);
    bool in_string = false;
    bool in_remark = false;
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        if (row_stands_alone(row, language)) {
            signs[i] = SIGN_ASIDE;
            continue;
        }
        if (row_opens_line(row))
            in_string = in_remark = false;
        else if (i > 0)
            signs[i] = in_string || in_remark ? SIGN_CONTINUES_TEXT : SIGN_CONTINUES;
        in_remark = in_remark || row_mentions(row, "REM");
        in_string = in_string != row_has_odd_quotes(row);
    }
    struct wrap wrap = wrap_measure_signs(rows, signs);
    wrap.number_end = usual_number_end(rows);
    wrap.indent_tells = only_continuations_are_indented(rows, wrap.indent);
    free(signs);
    return wrap;
}

bool wrap_overflows(size_t width, const struct row *before, const struct row *after)
{
    return row_width(before) + 2 + first_word_width(after) > width;
}

bool wrap_is_customary(size_t width)
{
    for (size_t i = 0; i < COUNT_OF(customary); i++) {
        if (customary[i] == width)
            return true;
    }
    return false;
}

bool wrap_shows_column(const struct wrap *wrap, const struct rows *rows)
{
    size_t signs = (size_t)(wrap->joints > 1) + wrap_is_customary(wrap->width);
    for (size_t i = 0; i < rows->count; i++)
        signs += row_width(&rows->items[i]) + wrap->at_words >= wrap->width;
    return signs + wrap->at_words > 1;
}

bool wrap_indents(const struct wrap *wrap, const struct row *row)
{
    return wrap->indent_tells && indent_of(row) >= wrap->indent &&
           (wrap->number_end == 0 || row_number_end(row) != wrap->number_end);
}

/* Blanks beyond the listing's own indent belong to the line. */
static size_t indent_bytes(const struct wrap *wrap, const struct row *row)
{
    size_t at = 0;
    for (size_t i = 0; (i < wrap->indent || wrap->skips_any_indent) && at < row->first; i++) {
        uint32_t character;
        at += utf8_read(row->chars + at, row->len - at, &character);
    }
    return at;
}

static void judge_word_joint(const struct wrap *wrap, const struct row *before,
                             const struct row *after, struct joint *joint)
{
    size_t filled = row_width(before) + first_word_width(after);
    bool ends_blank = before->last < before->len;
    bool is_at_blank = ends_blank || joint->skip < after->first;
    joint->plausible = filled + 1 + wrap->keeps_spaces > wrap->width &&
                       (!wrap->keeps_spaces || is_at_blank || row_width(before) >= wrap->width);
    joint->certain = wrap->keeps_all && wrap->knows_indent;
    if (wrap->keeps_runs && is_at_blank)
        joint->spaces = 1;
    else if (wrap->keeps_spaces || ends_blank || splits_long_word(wrap, before, after))
        joint->spaces = 0;
    else if (joint->skip < after->first && wrap->width != SIZE_MAX &&
             row_width(before) < wrap->width)
        joint->spaces = wrap->width - row_width(before);
    else
        joint->spaces = joint->skip == after->first;
    if (after->blanks_above > 0 && !wrap->double_spaced) {
        joint->spaces +=
            after->spaces_above - MIN(after->spaces_above, after->blanks_above * wrap->indent);
        joint->spaces += wrap->keeps_runs ? after->blanks_above : 0;
        joint->certain = joint->certain && after->spaces_above > 0;
    }
}

static void judge_column_joint(const struct wrap *wrap, const struct row *before,
                               const struct row *after, struct joint *joint)
{
    size_t width = row_width(before);
    size_t missing = width < wrap->width ? wrap->width - width : 0;
    joint->plausible = missing <= 1;
    joint->spaces = wrap->exact && wrap->width != SIZE_MAX ? missing : MIN(missing, 1);
    joint->certain = wrap->proven && wrap->exact && wrap->knows_width && wrap->knows_indent &&
                     !wrap->trims_starts;
    /* What has kept one blank at its end has lost none. */
    if (missing > 0 && before->last < before->len) {
        joint->spaces = 0;
        joint->certain = false;
    }
    /* An empty row in mid-line may be a whole row of spaces, or only a gap in the page. */
    if (after->blanks_above > 0 && !wrap->double_spaced && wrap->width != SIZE_MAX) {
        /* Where rows run over the width, even the indent may. */
        size_t room = wrap->width - MIN(wrap->indent, wrap->width);
        joint->spaces += MIN(after->blanks_above, SCREEN_ROWS) * room;
        joint->certain = false;
    }
}

struct joint wrap_joint(const struct wrap *wrap, const struct row *before, const struct row *after)
{
    struct joint joint = { .skip = indent_bytes(wrap, after) };
    if (wrap->at_words)
        judge_word_joint(wrap, before, after, &joint);
    else
        judge_column_joint(wrap, before, after, &joint);
    joint.plausible = joint.plausible || wrap_indents(wrap, after);
    return joint;
}

void wrap_warn(struct diag *diag, const struct rows *rows, size_t index, struct joint joint)
{
    enum {
        REACH = 12
    };
    const struct row *before = &rows->items[index - 1];
    const struct row *row = &rows->items[index];
    size_t from =
        utf8_start(before->chars, MAX(before->first, before->len - MIN(before->len, REACH)));
    size_t to = MIN(row->len, joint.skip + REACH);
    while (to < row->len && utf8_is_continuation(row->chars[to]))
        to++;
    int tail = (int)(before->len - from);
    int head = (int)(to - joint.skip);
    struct span span = row_span(rows, row);
    span.len = MIN(span.len, 1);
    diag_warn(diag, W_WRAPPED_ROW, span,
              "this row is joined to the last as '%.*s%*s%.*s', but it may have been "
              "'%.*s%*s%.*s'",
              tail, before->chars + from, (int)joint.spaces, "", head, row->chars + joint.skip,
              tail, before->chars + from, joint.spaces == 0, "", head, row->chars + joint.skip);
}
