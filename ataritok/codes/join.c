/*
 * Joins wrapped rows by their TYPO II codes. A code shows where its line starts, and its sum counts
 * blanks, so here the breaks can be known, where the intake's joiner has to weigh them.
 *
 *     QX 10 ? "PRESS ANY KEY TO START THE G      as they are:  THE GAME, OR  SELECT    does not fit
 *        AME, OR ...
 *
 * 1. The page's style is the one under which most wrapped lines fit.
 * 2. A line that does not fit so gets more blanks at its breaks, or fewer, until it does.
 *
 * Every try has a chance of 1 in 676 to hide a slip. So the second step is left out if the page has
 * shown that it loses no blanks, and long runs are tried only where there is a sign of one.
 */
#include "ataritok/codes/codes.h"

#define MOST_ROWS 12 /* of one line */
#define LONGEST_RUN 80

enum page_style {
    AT_COLUMN, /* blanks that were lost from the end of a row come back */
    AS_WRITTEN,
    BETWEEN_WORDS,
    STYLE_COUNT,
};

struct coded_page {
    const struct page_codes *codes;
    struct rows rows;
    const struct printed_code **printed; /* for each row; NULL if it has no code */
    size_t width, indent;                /* the usual ones of a full row and of a continued row */
    enum page_style style;
    bool is_proven;    /* some wrapped line fits in that style */
    bool keeps_blanks; /* and one of those has a row that starts with a blank */
    struct buf text;
};

/* Some rows as one line. */
struct row_group {
    size_t first, count;
    size_t blanks[MOST_ROWS]; /* before each row but the first */
};

/* In the machine's characters, without the blanks at the end. */
static size_t width_of(const struct coded_page *page, const struct row *row)
{
    return row_indent(row) + page->codes->language->count_cells(row_body(row), row_body_len(row));
}

static size_t commonest(const size_t counts[WRAP_WIDEST + 1], bool prefers_higher)
{
    size_t best = 0;
    for (size_t i = 1; i <= WRAP_WIDEST; i++)
        best = counts[i] + (prefers_higher && counts[i] > 0) > counts[best] ? i : best;
    return best;
}

static void measure(struct coded_page *page)
{
    size_t widths[WRAP_WIDEST + 1] = { 0 }, indents[WRAP_WIDEST + 1] = { 0 };
    for (size_t i = 1; i < page->rows.count; i++) {
        const struct row *row = &page->rows.items[i];
        if (page->printed[i] == NULL && !row_stands_alone(row - 1, page->codes->language)) {
            widths[MIN(width_of(page, row - 1), WRAP_WIDEST)]++;
            indents[MIN(row_indent(row), WRAP_WIDEST)]++;
        }
    }
    page->width = commonest(widths, true);
    page->indent = commonest(indents, false);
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
        size_t lost = page->width - MIN(page->width, width_of(page, above));
        size_t kept = above->len - above->last;
        group.blanks[i] = leading_blanks(page, row) + (page->style == AT_COLUMN ? lost : kept);
        group.blanks[i] += page->style == BETWEEN_WORDS && group.blanks[i] == 0;
    }
    return group;
}

static bool fits(struct coded_page *page, const struct row_group *group)
{
    page->text.len = 0;
    for (size_t i = 0; i < group->count; i++) {
        const struct row *row = &page->rows.items[group->first + i];
        buf_fill(&page->text, ' ', group->blanks[i]);
        buf_add(&page->text, row_body(row), row_body_len(row));
    }
    return ataritok_text_fits(&page->printed[group->first]->code, buf_str(&page->text),
                              page->text.len);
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
    enum page_style best = AT_COLUMN;
    for (page->style = 0; page->style < STYLE_COUNT; page->style++) {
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
            best = page->style;
            page->keeps_blanks = keeps_blanks && best != BETWEEN_WORDS;
        }
    }
    page->style = best;
    page->is_proven = most > 0;
}

/* By the look of the page alone: a row goes on if it is full, unless a whole line follows. */
static size_t count_likely_rows(const struct coded_page *page, size_t first)
{
    const struct language *language = page->codes->language;
    size_t count = 1;
    for (size_t most = count_rows(page, first); count < most; count++) {
        const struct row *row = &page->rows.items[first + count];
        size_t width = width_of(page, row - 1);
        bool has_room = width + 1 + strcspn(row_body(row), " \n") < page->width;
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
    if (changes == 0)
        return fits(page, group);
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

static bool fits_with_run(struct coded_page *page, struct row_group *group, size_t extra)
{
    for (size_t i = 1; i < group->count; i++) {
        const struct row *row = &page->rows.items[group->first + i];
        bool has_sign =
            group->blanks[i] > 0 || *row_body(row) == '"' || row[-1].chars[row[-1].last - 1] == '"';
        group->blanks[i] += extra;
        if ((has_sign || extra == 2) && fits(page, group))
            return true;
        group->blanks[i] -= extra;
    }
    return false;
}

static bool fits_with_other_blanks(struct coded_page *page, struct row_group *group)
{
    bool is_fit = false;
    for (size_t changes = 1; changes <= 3 && !is_fit; changes++)
        is_fit = fits_with_changes(page, group, 1, changes);
    for (size_t extra = 2; extra < LONGEST_RUN && !is_fit; extra++)
        is_fit = fits_with_run(page, group, extra);
    return is_fit;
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
    if (!page->keeps_blanks)
        fits_with_other_blanks(page, &group);
    return group;
}

static void write_line(const struct coded_page *page, const struct row_group *group,
                       struct text *out)
{
    for (size_t i = 0; i < group->count; i++) {
        const struct row *row = &page->rows.items[group->first + i];
        for (size_t n = 0; n < group->blanks[i]; n++)
            text_add_char(out, ' ');
        text_add_text(out, page->rows.text, row->offset + row->first,
                      (i + 1 < group->count ? row->last : row->len) - row->first);
    }
    text_add_char(out, '\n');
}

void ataritok_join_rows(const struct page_codes *codes, const struct text *text,
                        struct unwrapping *job, struct text *out)
{
    struct coded_page page = { codes, rows_of(text), .printed = NULL };
    rows_drop_blanks(&page.rows);
    page.printed = memory_alloc(page.rows.count * sizeof(const struct printed_code *));
    for (size_t i = 0; i < page.rows.count; i++)
        page.printed[i] = ataritok_code_before(codes, text, &page.rows.items[i]);
    measure(&page);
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
    VEC_FREE(&page.rows);
}
