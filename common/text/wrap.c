/*
 * The geometry of wrapping, which is the same for every language.
 *
 * A row that was cut at a column is as wide as the column, less any blanks lost from its end. A row
 * that was broken between words had no room for the next word:
 *
 *       10 PRINT "A GAME FOR ONE PLAYE      32 wide: cut at 32, or broken after a word PLAYE
 *     R"
 *       20 PRINT "PRESS ANY KEY TO          29 wide: three blanks were lost at column 32, or one
 *     START"                                between words
 *
 * So the widest row gives the candidates for the width, and the rows that must be continuations
 * give those for the indent. The language then tries each candidate on all the rows.
 */
#include "common/text/wrap.h"

#include <string.h>

#include "common/base/utf8.h"

#define SCREEN_ROWS 24

static const size_t customary[] = { 32, 38, 40, 64, 72, 80 };

static size_t customary_from(size_t width)
{
    for (size_t i = 0; i < COUNT_OF(customary); i++) {
        if (customary[i] >= width)
            return customary[i];
    }
    return 0;
}

bool wrap_is_customary(size_t width)
{
    return width > 0 && customary_from(width) == width;
}

bool wrap_parse(const char *text, struct wrap *wrap)
{
    long width = 0;
    *wrap = (struct wrap){ .style = WRAP_COLUMN, .is_stated = true };
    if (strcmp(text, "none") == 0)
        wrap->style = WRAP_NONE;
    else if (strcmp(text, "words") == 0)
        wrap->style = WRAP_WORDS;
    else if (!parse_number(text, strlen(text), &width) || width < WRAP_NARROWEST ||
             width > WRAP_WIDEST)
        return false;
    wrap->width = (size_t)width;
    return true;
}

const char *wrap_option(struct arena *arena, const struct wrap *wrap)
{
    if (wrap->is_stated || wrap->style == WRAP_BY_HAND)
        return NULL;
    if (wrap->style == WRAP_COLUMN)
        return arena_printf(arena, "--wrap %zu", wrap->width);
    return wrap->style == WRAP_NONE ? "--wrap none" : "--wrap words";
}

size_t wrap_row_width(const struct wrap *wrap, const struct row *row)
{
    return wrap->count_cells != NULL ? wrap->count_cells(row->chars, row->len) : row_width(row);
}

static size_t first_word_width(const struct row *row)
{
    const char *word = row->chars + row->first;
    return utf8_count(word, MIN(strcspn(word, " \n"), row->len - row->first));
}

static size_t last_word_width(const struct row *row)
{
    size_t start = row->len;
    while (start > 0 && row->chars[start - 1] != ' ')
        start--;
    return utf8_count(row->chars + start, row->len - start);
}

bool wrap_overflows(size_t width, const struct row *above, const struct row *row)
{
    return row_width(above) + 2 + first_word_width(row) > width;
}

/* The blank in the escape "\: " is half of a graphic, and outlives the trimming of rows. */
static bool ends_in_blank(const struct row *row)
{
    return row->last < row->len && !(row->last >= 2 && row->chars[row->last - 2] == '\\');
}

static void judge_column(const struct wrap *wrap, const struct row *row, struct joint *joint)
{
    size_t width = wrap_row_width(wrap, row - 1);
    /* A row that has kept one blank at its end has lost none. */
    joint->fits &= width == wrap->width ||
                   (width < wrap->width && (wrap->is_stated || !ends_in_blank(row - 1)));
    joint->is_tight = width + 1 >= wrap->width;
    /* An empty row in mid-line was a whole row of spaces. */
    joint->spaces = wrap->width - MIN(width, wrap->width) +
                    MIN(row->blanks_above, SCREEN_ROWS) * (wrap->width - wrap->indent);
}

bool wrap_cuts_long_word(const struct wrap *wrap, const struct row *row)
{
    size_t last = last_word_width(row - 1);
    return last + first_word_width(row) + wrap->indent > wrap->width ||
           last + row_indent(row - 1) == row_width(row - 1);
}

static void judge_words(const struct wrap *wrap, const struct row *row, struct joint *joint)
{
    const struct row *above = row - 1;
    bool is_full = row_width(above) >= wrap->width;
    bool starts_blank = joint->skip < row->first;
    bool shows_blank = above->last < above->len || starts_blank;
    bool may_be_cut = is_full && !shows_blank && wrap_cuts_long_word(wrap, row);
    joint->is_tight = wrap_overflows(wrap->width, above, row) || row->spaces_above > 0;
    joint->fits &= joint->is_tight || wrap->is_stated;
    if (wrap->style == WRAP_FOLD) {
        joint->fits &= above->last < above->len ||
                       (is_full && (may_be_cut || starts_blank || row->spaces_above > 0));
        joint->spaces =
            row->spaces_above - MIN(row->spaces_above, row->blanks_above * wrap->indent);
        return;
    }
    joint->spaces = !may_be_cut || (wrap->is_stated &&
                                    last_word_width(above) + row_indent(above) < row_width(above));
    joint->is_open = may_be_cut || row->blanks_above > 0 ||
                     (starts_blank && row_width(above) + 1 < wrap->width && !wrap->is_stated);
}

struct joint wrap_joint(const struct wrap *wrap, const struct row *row)
{
    struct joint joint = { .fits = row_indent(row) >= wrap->indent };
    for (size_t i = 0; i < wrap->indent && joint.skip < row->first; i++) {
        uint32_t blank;
        joint.skip += utf8_read(row->chars + joint.skip, row->len - joint.skip, &blank);
    }
    if (wrap->style == WRAP_COLUMN)
        judge_column(wrap, row, &joint);
    else if (wrap->style == WRAP_WORDS || wrap->style == WRAP_FOLD)
        judge_words(wrap, row, &joint);
    else
        joint = (struct joint){ .fits = wrap->style == WRAP_BY_HAND,
                                .is_open = true,
                                .spaces = row[-1].last == row[-1].len,
                                .skip = row->first };
    return joint;
}

size_t wrap_blanks_at(const struct row *row, const struct joint *joint)
{
    return utf8_count(row[-1].chars + row[-1].last, row[-1].len - row[-1].last) + joint->spaces +
           utf8_count(row->chars + joint->skip, row->first - joint->skip);
}

/* What the rows show of the page before any wrap is tried. */
struct survey {
    size_t widest, widest_cells;
    size_t widest_breakable; /* of the rows that have a blank inside */
    size_t margin;           /* the indent that all rows share */
    size_t least_indent, usual_indent;
    bool has_escapes, ends_in_blanks;
};

static struct survey survey_of(const struct rows *rows, const enum row_role *roles,
                               const struct language *language)
{
    struct survey survey = { .margin = SIZE_MAX, .least_indent = SIZE_MAX };
    size_t indents[WRAP_WIDEST + 1] = { 0 };
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        if (roles[i] == ROW_IS_APART)
            continue;
        size_t width = row_width(row);
        size_t indent = MIN(row_indent(row), WRAP_WIDEST);
        size_t cells =
            language->count_cells != NULL ? language->count_cells(row->chars, row->len) : width;
        survey.widest = MAX(survey.widest, width);
        survey.widest_cells = MAX(survey.widest_cells, cells);
        survey.has_escapes |= cells != width;
        survey.margin = MIN(survey.margin, indent);
        if (memchr(row->chars + row->first, ' ', row->last - row->first) != NULL)
            survey.widest_breakable = MAX(survey.widest_breakable, width);
        if (roles[i] != ROW_CONTINUES || i == 0)
            continue;
        survey.ends_in_blanks |= row[-1].last < row[-1].len;
        survey.least_indent = MIN(survey.least_indent, indent);
        if (++indents[indent] > indents[survey.usual_indent])
            survey.usual_indent = indent;
    }
    survey.least_indent = survey.least_indent == SIZE_MAX ? survey.margin : survey.least_indent;
    return survey;
}

static void add(struct wraps *wraps, struct wrap wrap, enum wrap_style style, size_t width)
{
    wrap.style = style;
    wrap.width = width;
    for (size_t i = 0; i < wraps->count; i++) {
        const struct wrap *other = &wraps->items[i];
        if (other->style == style && other->width == width && other->indent == wrap.indent &&
            other->count_cells == wrap.count_cells)
            return;
    }
    if ((wrap.is_stated || (width >= WRAP_NARROWEST && width <= WRAP_WIDEST)) &&
        wrap.indent < width)
        VEC_PUSH(wraps, wrap);
}

static void add_columns(struct wraps *wraps, struct wrap wrap, size_t widest, size_t margin)
{
    if (wrap.is_stated) {
        /* A column is counted from the margin, if the rows do not fit it otherwise. */
        bool has_margin = widest > wrap.width && widest - wrap.width <= margin;
        add(wraps, wrap, WRAP_COLUMN, has_margin ? widest : wrap.width);
        return;
    }
    add(wraps, wrap, WRAP_COLUMN, widest);
    /* Every row that was cut may have lost blanks. */
    if (!wrap_is_customary(widest - MIN(widest, wrap.indent)))
        add(wraps, wrap, WRAP_COLUMN, customary_from(widest));
}

struct wraps wrap_candidates(const struct rows *rows, const enum row_role *roles,
                             struct wrap stated, const struct language *language)
{
    struct wraps wraps = { 0 };
    struct survey survey = survey_of(rows, roles, language);
    /* Of a few rows, each may start with a blank that is part of its line. */
    const size_t indents[] = { 0,
                               survey.least_indent,
                               survey.usual_indent,
                               survey.margin,
                               survey.least_indent - (survey.least_indent > 0),
                               survey.usual_indent - (survey.usual_indent > 0) };
    for (size_t i = 0; i < COUNT_OF(indents); i++) {
        struct wrap wrap = stated;
        wrap.indent = indents[i];
        if (stated.style != WRAP_COLUMN) {
            if (survey.ends_in_blanks)
                add(&wraps, wrap, WRAP_FOLD, survey.widest);
            add(&wraps, wrap, WRAP_WORDS, survey.widest);
            if (survey.widest_breakable + 1 < survey.widest && !stated.is_stated)
                add(&wraps, wrap, WRAP_WORDS, survey.widest_breakable);
        }
        if (stated.style == WRAP_WORDS)
            continue;
        add_columns(&wraps, wrap, survey.widest, survey.margin);
        wrap.count_cells = language->count_cells;
        if (survey.has_escapes && survey.widest > survey.widest_cells)
            add_columns(&wraps, wrap, survey.widest_cells, survey.margin);
    }
    return wraps;
}
