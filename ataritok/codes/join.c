/*
 * Joins wrapped rows by their TYPO II codes. A code shows where its line starts, and its sum counts
 * blanks, so here the breaks can be known, where the intake's joiner has to weigh them.
 *
 *     HX 10 ? "TO PLAY THE GAME AGAIN, PRESS         PRESSSTART gives YZ, and PRESS START gives HX
 *     START"
 *
 * 1. The page's style is the one under which most wrapped lines fit.
 * 2. A line that does not fit so gets more blanks at its breaks, or fewer, until it does.
 *
 * Every try has a chance of 1 in 676 to hide a slip. So the second step is left out if the page has
 * shown that it loses no blanks, and a long run is tried only where there is a sign of one.
 * What is left is an error, with the run among its cures.
 */
#include "ataritok/codes/codes.h"

#include "common/base/utf8.h"

#define MOST_ROWS 12     /* of one line */
#define MOST_TRIES 50000 /* many times what a real listing takes */
#define MOST_CHANGES 3
#define SHORT_RUN 3
#define LONGEST_RUN 16

/* The first three cut at a column, so blanks that were lost from the end of a row come back. */
enum page_style {
    AT_WIDEST_ROW, /* and with no indent, however many rows start with a blank */
    AT_USUAL_WIDTH,

    AT_WIDTH_OF_TEXT, /* an escape is as wide as it is written */
    AS_WRITTEN,
    BETWEEN_WORDS,
    STYLE_COUNT,
};

struct coded_page {
    const struct page_codes *codes;
    struct rows rows;
    const struct printed_code **printed; /* for each row; NULL if it has no code */
    size_t widths[2]; /* the usual ones of a full row without a code, and with one */
    size_t indent;    /* the usual one of a row that continues a line */
    enum page_style style;
    bool is_proven;    /* some wrapped line fits in that style */
    bool keeps_blanks; /* and one of those has a row that starts with a blank */
    size_t tries;      /* of other blanks */
    struct buf text;
    struct typed_line typed;
};

/* Some rows as one line. */
struct row_group {
    size_t first, count;
    size_t blanks[MOST_ROWS]; /* before each row but the first */
};

/* Without the blanks at the end. */
static size_t width_of(const struct coded_page *page, const struct row *row)
{
    return row_indent(row) +
           (page->style == AT_WIDTH_OF_TEXT ? utf8_count : page->codes->language->count_cells)(
               row_body(row), row_body_len(row));
}

/* How much narrower than a full row the one at `index` is. */
static size_t room_in(const struct coded_page *page, size_t index)
{
    size_t full = page->widths[page->printed[index] != NULL];
    return full - MIN(full, width_of(page, &page->rows.items[index]));
}

static size_t commonest(const size_t counts[WRAP_WIDEST + 1], bool prefers_higher)
{
    size_t best = 0;
    for (size_t i = 1; i <= WRAP_WIDEST; i++)
        best = counts[i] + (prefers_higher && counts[i] > 0) > counts[best] ? i : best;
    return best;
}

static void take_style(struct coded_page *page, enum page_style style)
{
    size_t widths[2][WRAP_WIDEST + 1] = { 0 }, indents[WRAP_WIDEST + 1] = { 0 };
    size_t widest[2] = { 0 };
    page->style = style;
    for (size_t i = 1; i < page->rows.count; i++) {
        const struct row *row = &page->rows.items[i];
        if (page->printed[i] != NULL || row_stands_alone(row - 1, page->codes->language))
            continue;
        bool has_code = page->printed[i - 1] != NULL;
        size_t width = MIN(width_of(page, row - 1), WRAP_WIDEST);
        widths[has_code][width]++;
        widest[has_code] = MAX(widest[has_code], width);
        indents[MIN(row_indent(row), WRAP_WIDEST)]++;
    }
    page->indent = style == AT_WIDEST_ROW ? 0 : commonest(indents, false);
    for (int i = 0; i < 2; i++)
        page->widths[i] = style == AT_WIDEST_ROW ? widest[i] : commonest(widths[i], true);
}

static size_t leading_blanks(const struct coded_page *page, const struct row *row)
{
    return row_indent(row) - MIN(row_indent(row), page->indent);
}

static struct row_group group_of(const struct coded_page *page, size_t first, size_t count)
{
    struct row_group group = { first, count, { 0 } };
    for (size_t i = 1; i < count; i++) {
        const struct row *row = &page->rows.items[first + i], *above = row - 1;
        size_t kept = above->len - above->last;
        group.blanks[i] = (page->printed[first + i] == NULL ? leading_blanks(page, row) : 0) +
                          (page->style < AS_WRITTEN ? room_in(page, first + i - 1) : kept);
        /* A word that is too long for any row is cut. */
        if (page->style == BETWEEN_WORDS)
            group.blanks[i] += memchr(row_body(above), ' ', row_body_len(above)) != NULL ||
                               row_body_len(above) < WRAP_NARROWEST_SCREEN;
    }
    return group;
}

/* The line as the rows spell it. It lasts until the next call. */
static struct bytes type_rows(struct coded_page *page, const struct row_group *group)
{
    page->text.len = 0;
    for (size_t i = 0; i < group->count; i++) {
        const struct row *row = &page->rows.items[group->first + i];
        buf_fill(&page->text, ' ', group->blanks[i]);
        if (i > 0 && page->printed[group->first + i] != NULL)
            buf_printf(&page->text, "%s ", page->printed[group->first + i]->code.letters.text);
        buf_add(&page->text, row_body(row), row_body_len(row));
    }
    ataritok_type(&page->typed, buf_str(&page->text), page->text.len);
    return buf_bytes(&page->typed.codes);
}

static bool fits(struct coded_page *page, const struct row_group *group)
{
    return ataritok_fits(&page->printed[group->first]->code, type_rows(page, group));
}

/* Blanks that LIST would not keep make no other line, and so give no other chance to fit. */
static bool fits_as_listed(struct coded_page *page, const struct row_group *group)
{
    return page->tries++ < MOST_TRIES &&
           ataritok_fits_as_listed(&page->printed[group->first]->code, type_rows(page, group));
}

/* The rows up to the next code. */
static size_t count_rows(const struct coded_page *page, size_t first)
{
    size_t count = 1;
    while (first + count < page->rows.count && page->printed[first + count] == NULL &&
           count < MOST_ROWS)
        count++;
    return count;
}

static void find_style(struct coded_page *page)
{
    size_t most = 0;
    enum page_style best = AT_WIDEST_ROW;
    for (enum page_style style = 0; style < STYLE_COUNT; style++) {
        take_style(page, style);
        size_t fitting = 0;
        bool keeps_blanks = false;
        for (size_t first = 0; first < page->rows.count; first++) {
            if (page->printed[first] == NULL)
                continue;
            struct row_group group = group_of(page, first, count_rows(page, first));
            bool is_fit = group.count > 1 && fits(page, &group);
            fitting += is_fit;
            for (size_t i = 1; is_fit && i < group.count; i++)
                keeps_blanks |= leading_blanks(page, &page->rows.items[first + i]) > 0;
        }
        if (fitting > most) {
            most = fitting;
            best = style;
            page->keeps_blanks = keeps_blanks && best != BETWEEN_WORDS;
        }
    }
    take_style(page, best);
    page->is_proven = most > 0;
}

/* By the look of the page alone: a row goes on if it is full, unless a whole line follows. */
static size_t count_likely_rows(const struct coded_page *page, size_t first)
{
    const struct language *language = page->codes->language;
    size_t count = 1;
    for (size_t most = count_rows(page, first); count < most; count++) {
        const struct row *row = &page->rows.items[first + count];
        bool has_room = room_in(page, first + count - 1) > 1 + strcspn(row_body(row), " \n");
        if (row_stands_alone(row, language) || (row_opens_line(row) && row_parses(row, language)) ||
            (has_room && row->blanks_above > 0))
            break;
    }
    return count;
}

/* Tries every way to change the blanks at `changes` of the breaks from `from` on, by one each. */
static bool fits_with_changes(struct coded_page *page, struct row_group *group, size_t from,
                              size_t changes)
{
    if (changes == 0 || page->tries >= MOST_TRIES)
        return fits_as_listed(page, group);
    for (size_t i = from; i < group->count; i++) {
        size_t own = group->blanks[i];
        group->blanks[i] = own + 1;
        if (fits_with_changes(page, group, i + 1, changes - 1))
            return true;
        group->blanks[i] = 0;
        if (own > 0 && fits_with_changes(page, group, i + 1, changes - 1))
            return true;
        group->blanks[i] = own;
    }
    return false;
}

/* The line's only break inside a string or a remark; or 0. */
static size_t find_break_in_text(const struct coded_page *page, const struct row_group *group)
{
    struct line_scan scan = { 0 };
    size_t found = 0, count = 0;
    for (size_t i = 1; i < group->count; i++) {
        line_scan_row(&scan, &page->rows.items[group->first + i - 1]);
        found = scan.place != IN_CODE ? i : found;
        count += scan.place != IN_CODE;
    }
    return count == 1 ? found : 0;
}

static bool fits_with_run(struct coded_page *page, struct row_group *group, size_t index)
{
    const struct row *row = &page->rows.items[group->first + index];
    size_t own = group->blanks[index];
    bool has_sign = own > 0 || *row_body(row) == '"' || row[-1].chars[row[-1].last - 1] == '"';
    for (size_t extra = 2; extra <= (has_sign ? LONGEST_RUN : SHORT_RUN); extra++) {
        group->blanks[index] = own + extra;
        if (fits_as_listed(page, group))
            return true;
    }
    group->blanks[index] = own;
    return false;
}

/* An empty row may be a gap in the page, or a row of blanks. */
static bool fits_with_empty_rows(struct coded_page *page, struct row_group *group)
{
    struct row_group wider = group_of(page, group->first, count_rows(page, group->first));
    for (size_t i = 1; i < wider.count; i++)
        wider.blanks[i] += MIN(page->rows.items[group->first + i].blanks_above, MOST_ROWS) *
                           (page->widths[0] - MIN(page->widths[0], page->indent));
    if (!fits_as_listed(page, &wider))
        return false;
    *group = wider;
    return true;
}

/* A row that is short may have lost its first blanks, and not its last. */
static bool fits_with_moved_blanks(struct coded_page *page, struct row_group *group)
{
    for (size_t i = 2; i < group->count && page->style < AS_WRITTEN; i++) {
        for (struct row_group moved = *group; moved.blanks[i] > 0;) {
            moved.blanks[i]--;
            moved.blanks[i - 1]++;
            if (fits_as_listed(page, &moved)) {
                *group = moved;
                return true;
            }
        }
    }
    return false;
}

static void try_other_blanks(struct coded_page *page, struct row_group *group)
{
    if (fits_with_moved_blanks(page, group))
        return;
    for (size_t changes = 1; changes <= MOST_CHANGES; changes++) {
        if (fits_with_changes(page, group, 1, changes))
            return;
    }
    if (find_break_in_text(page, group) > 0)
        fits_with_run(page, group, find_break_in_text(page, group));
}

/* What was taken for the next line's code may be this one's text, as in TO 55 STEP 2. */
static bool fits_with_next(struct coded_page *page, struct row_group *group)
{
    size_t count = count_rows(page, group->first), next = group->first + count;
    if (next == page->rows.count || page->printed[next] == NULL ||
        count + count_rows(page, next) > MOST_ROWS)
        return false;
    struct row_group rest = group_of(page, next, count_rows(page, next));
    struct row_group both = group_of(page, group->first, count + rest.count);
    if (fits(page, &rest) ||
        !(fits_as_listed(page, &both) || fits_with_changes(page, &both, count, 1)))
        return false;
    *group = both;
    return true;
}

/* A line that fits in no way is joined as the page looks, and has its error later. */
static struct row_group find_line(struct coded_page *page, size_t first)
{
    if (page->printed[first] == NULL)
        return group_of(page, first, page->is_proven ? count_likely_rows(page, first) : 1);
    struct row_group group = group_of(page, first, count_rows(page, first));
    for (; group.count > 0; group.count--) {
        if (fits(page, &group))
            return group;
    }
    group = group_of(page, first, count_likely_rows(page, first));
    if (!fits_with_empty_rows(page, &group) && !fits_with_next(page, &group) && !page->keeps_blanks)
        try_other_blanks(page, &group);
    return group;
}

static void write_line(const struct coded_page *page, const struct row_group *group,
                       struct text *out)
{
    for (size_t i = 0; i < group->count; i++) {
        const struct row *row = &page->rows.items[group->first + i];
        for (size_t n = 0; n < group->blanks[i]; n++)
            text_add_char(out, ' ');
        const struct printed_code *taken = page->printed[group->first + i];
        if (i > 0 && taken != NULL) {
            text_add_as(out, taken->place, taken->code.letters.text);
            text_add_char(out, ' ');
        }
        text_add_text(out, page->rows.text, row->offset + row->first,
                      (i + 1 < group->count ? row->last : row->len) - row->first);
    }
    text_add_char(out, '\n');
}

void ataritok_join_coded_rows(const struct page_codes *codes, const struct text *text,
                              struct unwrapping *job, struct text *out)
{
    struct coded_page page = { codes, rows_of(text), .printed = NULL };
    rows_drop_blanks(&page.rows);
    page.printed = memory_alloc(page.rows.count * sizeof(const struct printed_code *));
    for (size_t i = 0; i < page.rows.count; i++)
        page.printed[i] = ataritok_code_before(codes, text, &page.rows.items[i]);

    find_style(&page);
    for (size_t first = 0; first < page.rows.count;) {
        const struct row *row = &page.rows.items[first];
        struct row_group group = { first, 1, { 0 } };
        if (page.printed[first] == NULL && job->in_article &&
            row_classify(row, codes->language) == ROW_WORDS) {
            diag_warn(job->diag, W_SKIPPED_ROW, row_span(text, row), SKIPPED_ROW_MESSAGE);
        } else {
            if (page.printed[first] != NULL || !row_stands_alone(row, codes->language))
                group = find_line(&page, first);
            write_line(&page, &group, out);
        }
        first += group.count;
    }
    free(page.printed);
    buf_free(&page.text);
    ataritok_free_typed(&page.typed);
    VEC_FREE(&page.rows);
}
