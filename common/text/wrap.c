#include "common/text/wrap.h"

#include "common/base/utf8.h"

/* Nothing was printed in a narrower column, or cut to a wider one. */
#define NARROWEST 16
#define WIDEST 255

/* What the rows that must be continuations show, with the rows before them. */
struct evidence {
    size_t joints;
    size_t widths[WIDEST + 1], indents[WIDEST + 1];
    size_t blank_ends;
};

static size_t width_of(const struct row *row)
{
    return utf8_count(row->chars, row->len);
}

static size_t indent_of(const struct row *row)
{
    return utf8_count(row->chars, row->first);
}

static bool must_continue(const struct language *language, const struct row *row)
{
    return !row_opens_line(row) && !row_is_only_number(row) && !row_stands_alone(row, language);
}

static void gather(const struct rows *rows, const struct language *language, struct evidence *seen)
{
    for (size_t i = 1; i < rows->count; i++) {
        const struct row *before = &rows->items[i - 1];
        if (row_is_blank(&rows->items[i]) || !must_continue(language, &rows->items[i]))
            continue;
        seen->joints++;
        seen->widths[MIN(width_of(before), WIDEST)]++;
        seen->indents[MIN(indent_of(&rows->items[i]), WIDEST)]++;
        seen->blank_ends += before->last < before->len;
    }
}

/* The smallest indent that is more than a stray. */
static size_t usual_indent(const struct evidence *seen)
{
    for (size_t indent = 0; indent < WIDEST; indent++) {
        if (seen->indents[indent] * 5 > seen->joints)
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

static size_t count_wider(const struct rows *rows, const struct language *language, size_t width,
                          size_t *widest)
{
    size_t count = 0;
    *widest = 0;
    for (size_t i = 0; i < rows->count; i++) {
        size_t own = width_of(&rows->items[i]);
        if (own > MIN(width, *widest) && !row_stands_alone(&rows->items[i], language)) {
            count += own > width;
            *widest = MAX(*widest, own);
        }
    }
    return count;
}

static bool only_continuations_are_indented(const struct rows *rows, size_t indent)
{
    size_t openers = 0;
    size_t indented = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        size_t end;
        /* A number, one blank and a capital: nearly always the start of a line. */
        if (row_opens_line(row) && row_number(row, &end) >= 0 && row->chars[end] == ' ') {
            openers++;
            indented += indent_of(row) >= indent;
        }
    }
    /* Numbers set flush right are indented too, by up to three. */
    return indent > 0 && (indented == 0 || (indent > 3 && indented * 4 < openers));
}

struct wrap wrap_measure(const struct rows *rows, const struct language *language)
{
    struct evidence seen = { 0 };
    gather(rows, language, &seen);
    struct wrap wrap = { .indent = usual_indent(&seen), .width = commonest_width(&seen) };
    size_t widest;
    size_t wider = count_wider(rows, language, wrap.width, &widest);
    if (widest == wrap.width + 1 && widest < WIDEST && seen.widths[wrap.width] <= 2) {
        /* With so few joints, lost spaces can outvote the true width. */
        wrap.width = widest;
        wider = 0;
    }

    size_t full = seen.widths[wrap.width];
    size_t nearly_full = full + seen.widths[wrap.width - 1];
    wrap.at_words = nearly_full * 10 < seen.joints * 7 || wider * 5 > rows->count;
    if (seen.joints == 0 || wrap.at_words)
        wrap.width = widest;
    wrap.exact = widest == wrap.width;
    wrap.proven = wrap.at_words ? seen.joints >= 3 : full >= 3 && full * 2 > seen.joints;
    wrap.keeps_spaces = wrap.at_words ? seen.blank_ends * 2 > seen.joints : false;
    wrap.trims_starts = seen.indents[wrap.indent] == seen.joints && seen.joints > 40;
    wrap.indent_tells = only_continuations_are_indented(rows, wrap.indent);
    if (wrap.width < NARROWEST || wrap.width >= WIDEST)
        wrap.width = SIZE_MAX;
    return wrap;
}

bool wrap_indents(const struct wrap *wrap, const struct row *row)
{
    return wrap->indent_tells && indent_of(row) >= wrap->indent;
}

/* Blanks beyond the listing's own indent belong to the line. */
static size_t indent_bytes(const struct wrap *wrap, const struct row *row)
{
    size_t at = 0;
    for (size_t i = 0; i < wrap->indent && at < row->first; i++) {
        uint32_t character;
        at += utf8_read(row->chars + at, row->len - at, &character);
    }
    return at;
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

static void judge_word_joint(const struct wrap *wrap, const struct row *before,
                             const struct row *after, struct joint *joint)
{
    size_t width = width_of(before);
    size_t word = first_word_width(after);
    bool has_blank = before->last < before->len || joint->skip < after->first;
    /* A word too long for any row is cut where the row ends. */
    bool cut = width >= wrap->width && last_word_width(before) + word + wrap->indent > wrap->width;
    joint->plausible = width + 1 + word + wrap->keeps_spaces > wrap->width;
    joint->spaces = !(wrap->keeps_spaces || has_blank || cut);
    joint->certain = wrap->keeps_spaces && wrap->proven;
}

static void judge_column_joint(const struct wrap *wrap, const struct row *before,
                               struct joint *joint)
{
    size_t width = width_of(before);
    size_t missing = width < wrap->width ? wrap->width - width : 0;
    joint->plausible = missing <= 1;
    joint->spaces = wrap->exact && wrap->width != SIZE_MAX ? missing : MIN(missing, 1);
    joint->certain = wrap->proven && wrap->exact && !wrap->trims_starts;
}

struct joint wrap_joint(const struct wrap *wrap, const struct row *before, const struct row *after)
{
    struct joint joint = { .skip = indent_bytes(wrap, after) };
    if (wrap->at_words)
        judge_word_joint(wrap, before, after, &joint);
    else
        judge_column_joint(wrap, before, &joint);
    joint.plausible = joint.plausible || wrap_indents(wrap, after);
    return joint;
}
