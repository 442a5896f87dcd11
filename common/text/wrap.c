#include "common/text/wrap.h"

#include "common/base/utf8.h"

/* Nothing was printed in a narrower column, or cut to a wider one. */
#define NARROWEST 16
#define WIDEST 255
#define SCREEN_ROWS 24
#define CONVINCING 6
/* Among this many joints of a fixed column, some fall before a space. */
#define MANY_JOINTS 40

/* What the rows that must be continuations show, with the rows before them. */
struct evidence {
    size_t joints;
    size_t widths[WIDEST + 1], indents[WIDEST + 1];
    size_t blank_ends, spaced;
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
    return !row_opens_line(row) && !row_stands_alone(row, language);
}

static void gather(const struct rows *rows, const struct language *language, struct evidence *seen)
{
    for (size_t i = 1; i < rows->count; i++) {
        const struct row *before = &rows->items[i - 1];
        if (!must_continue(language, &rows->items[i]))
            continue;
        seen->joints++;
        seen->widths[MIN(width_of(before), WIDEST)]++;
        seen->indents[MIN(indent_of(&rows->items[i]), WIDEST)]++;
        seen->spaced += rows->items[i].blanks_above > 0;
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

static size_t widest_row(const struct rows *rows, const struct language *language)
{
    size_t widest = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (width_of(&rows->items[i]) > widest && !row_stands_alone(&rows->items[i], language))
            widest = width_of(&rows->items[i]);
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

/* A word too long for any row is cut where the row ends, however the others are wrapped. */
static bool splits_long_word(const struct wrap *wrap, const struct row *before,
                             const struct row *after)
{
    return width_of(before) >= wrap->width &&
           last_word_width(before) + first_word_width(after) + wrap->indent > wrap->width;
}

static bool has_odd_quotes(const struct row *row)
{
    bool odd = false;
    for (size_t at = 0; at < row->len; at++)
        odd = odd != (row->chars[at] == '"');
    return odd;
}

/* Above 0 for a sign of a fixed column, below 0 for one of wrapping at words. */
static int weigh_joint(const struct wrap *wrap, const struct row *before, const struct row *after,
                       bool in_string)
{
    size_t width = width_of(before);
    size_t word = first_word_width(after);
    if (width >= wrap->width)
        return before->last < before->len || splits_long_word(wrap, before, after) ? 0 : 2;
    /* A row that is short by one has most likely lost its last space. */
    if (before->last == before->len && width + 1 == wrap->width)
        return 0;
    /* Only a string, or a remark, has runs of spaces for a fixed column to lose. */
    if (before->last < before->len || width + 1 + word > wrap->width)
        return in_string && before->last == before->len ? -1
               : before->last < before->len             ? -3
                                                        : -CONVINCING;
    return in_string ? 1 : 0;
}

static long weigh_joints(const struct rows *rows, const struct language *language,
                         const struct wrap *wrap)
{
    long weight = 0;
    bool in_string = false;
    bool in_remark = false;
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        if (i > 0 && must_continue(language, row))
            weight += weigh_joint(wrap, row - 1, row, in_string || in_remark);
        else if (row_opens_line(row))
            in_string = in_remark = false;
        in_remark = in_remark || row_mentions(row, "REM");
        in_string = in_string != has_odd_quotes(row);
    }
    return weight;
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

/* With few joints, every row may have lost a space: a customary width just above wins. */
static size_t customary_width(const struct evidence *seen, size_t widest)
{
    static const size_t customary[] = { 32, 38, 40, 64, 72, 80 };
    for (size_t i = 0; i < COUNT_OF(customary) && seen->widths[MIN(widest, WIDEST)] <= 3; i++) {
        if (customary[i] >= widest)
            return customary[i] == widest + 1 && seen->joints > 0 ? customary[i] : widest;
    }
    return widest;
}

struct wrap wrap_measure(const struct rows *rows, const struct language *language)
{
    struct evidence seen = { 0 };
    gather(rows, language, &seen);
    size_t widest = widest_row(rows, language);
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
    long weight = weigh_joints(rows, language, &wrap);
    wrap.at_words = weight < 0;
    wrap.proven =
        labs(weight) >= CONVINCING && (wrap.at_words || (size_t)weight * 2 >= seen.joints);
    wrap.keeps_spaces = wrap.at_words && seen.blank_ends * 2 > seen.joints;
    wrap.trims_starts = seen.indents[wrap.indent] == seen.joints && seen.joints > MANY_JOINTS;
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

static void judge_word_joint(const struct wrap *wrap, const struct row *before,
                             const struct row *after, struct joint *joint)
{
    size_t filled = width_of(before) + first_word_width(after);
    bool ends_blank = before->last < before->len;
    joint->plausible = filled + 1 + wrap->keeps_spaces > wrap->width;
    joint->certain = wrap->keeps_spaces && wrap->proven;
    if (wrap->keeps_spaces || ends_blank || splits_long_word(wrap, before, after))
        joint->spaces = 0;
    else if (joint->skip < after->first && wrap->width != SIZE_MAX &&
             width_of(before) < wrap->width)
        joint->spaces = wrap->width - width_of(before);
    else
        joint->spaces = joint->skip == after->first;
    if (after->blanks_above > 0 && !wrap->double_spaced) {
        joint->spaces +=
            after->spaces_above - MIN(after->spaces_above, after->blanks_above * wrap->indent);
        joint->certain = joint->certain && after->spaces_above > 0;
    }
}

static void judge_column_joint(const struct wrap *wrap, const struct row *before,
                               const struct row *after, struct joint *joint)
{
    size_t width = width_of(before);
    size_t missing = width < wrap->width ? wrap->width - width : 0;
    joint->plausible = missing <= 1;
    joint->spaces = wrap->exact && wrap->width != SIZE_MAX ? missing : MIN(missing, 1);
    joint->certain = wrap->proven && wrap->exact && !wrap->trims_starts;
    /* An empty row in mid-line may be a whole row of spaces, or only a gap in the page. */
    if (after->blanks_above > 0 && !wrap->double_spaced && wrap->width != SIZE_MAX) {
        joint->spaces += MIN(after->blanks_above, SCREEN_ROWS) * (wrap->width - wrap->indent);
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
