/*
 * Which rows of an article belong to a BASIC listing.
 *
 * Lines show themselves, damaged or not. The rows under a line hang on it if print may have wrapped
 * them so, or if they look like code; the joiner then decides. The rest is the article's text.
 */
#include <string.h>

#include "common/text/article.h"
#include "common/text/joiner.h"

#define SENTENCE_WORDS 6
#define NEIGHBOURHOOD 40 /* rows */

struct marker {
    const struct rows *rows;
    const struct language *language;
    enum row_mark *marks;
    enum row_class *kinds;

    /* Of the line that the next row may hang on. */
    const struct row *above;
    struct line_scan scan;
    size_t width;          /* of the widest line near it */
    bool is_double_spaced; /* as where a web page makes each row a paragraph */
};

static bool is_sentence(const struct marker *m, size_t index)
{
    return m->marks[index] != MARK_BLANK && m->marks[index] < MARK_DAMAGED &&
           row_plain_words(&m->rows->items[index], m->language) >= SENTENCE_WORDS;
}

static void measure_neighbours(struct marker *m, size_t index)
{
    size_t lines = 0;
    m->width = 0;
    m->is_double_spaced = true;
    for (int step = -1; step <= 1; step += 2) {
        for (size_t i = index, n = 0; i < m->rows->count && n < NEIGHBOURHOOD;
             i += (size_t)step, n++) {
            bool is_alone = i == 0 || m->marks[i - 1] <= MARK_FENCE;
            if (m->marks[i] == MARK_FENCE || (is_alone && is_sentence(m, i)))
                break;
            if (m->marks[i] < MARK_DAMAGED)
                continue;
            lines += i != index;
            m->width = MAX(m->width, row_width(&m->rows->items[i]));
            m->is_double_spaced &=
                is_alone && (i + 1 == m->rows->count || m->marks[i + 1] <= MARK_FENCE);
        }
    }
    m->is_double_spaced &= lines > 0;
}

/* Whether a line follows in the same paragraph. */
static bool is_inside(const struct marker *m, size_t index)
{
    size_t end = MIN(m->rows->count, index + NEIGHBOURHOOD);
    while (index < end && m->marks[index] > MARK_FENCE && m->marks[index] < MARK_DAMAGED)
        index++;
    return index < end && m->marks[index] >= MARK_DAMAGED;
}

static bool hangs(const struct marker *m, size_t index)
{
    const struct row *row = &m->rows->items[index];
    size_t width = row_width(row);
    bool may_be_wrapped = wrap_overflows(MAX(m->width, width), m->above, row);
    bool is_full = row_width(m->above) + 1 >= m->width && width <= m->width + 1;
    bool is_prose = row_starts_sentence(row) || is_sentence(m, index);
    if (((row_is_heading(row) || row_is_caption(row)) && !is_full) ||
        (row_is_page_number(row) && row_mentions(row, "page")))
        return false;
    if (m->scan.place == IN_STRING)
        return may_be_wrapped || width <= m->width + 1 || row_has_any(row, "\"") ||
               is_inside(m, index);
    if (m->scan.place == IN_REMARK && m->kinds[index] == ROW_WORDS) {
        bool is_rule = strspn(row->chars, "-_=") == row->len && !is_full;
        return may_be_wrapped ||
               (width <= m->width + 1 && (is_inside(m, index) || (!is_prose && !is_rule)));
    }
    if (m->kinds[index] == ROW_WORDS)
        return is_full || (!is_prose && (may_be_wrapped || row->first > 0 ||
                                         row_plain_words(row, m->language) == 1));
    return may_be_wrapped || !is_prose || (row_has_any(row, "=\"") && !is_sentence(m, index));
}

/* Under a blank row: the rest of a line that has a row of spaces in it, or a gap in the page. */
static enum row_mark mark_apart(const struct marker *m, size_t index)
{
    const struct row *row = &m->rows->items[index];
    bool fits = m->above != NULL && row_width(row) <= m->width + 1;
    bool is_caption = row_starts_sentence(row) || is_sentence(m, index);
    bool may_be_cut = fits && (m->is_double_spaced || m->kinds[index] != ROW_WORDS
                                   ? wrap_overflows(m->width, m->above, row)
                                   : row_width(m->above) + 1 >= m->width);
    size_t next = index + 1;
    while (next < m->rows->count && m->marks[next] == MARK_BLANK)
        next++;
    /* A page may end in mid-line. A number alone is the page's, unless it may end the line. */
    bool ends_line = next == m->rows->count || m->marks[next] == MARK_CODE || is_sentence(m, next);
    bool is_set_off = next > index + 1 && (!m->is_double_spaced || !may_be_cut);
    if (is_set_off && (row_is_page_mark(row) || row_mentions(row, "continued")) &&
        !(m->kinds[index] == ROW_NUMBER && ends_line && may_be_cut))
        return MARK_TEXT;
    if (row_is_heading(row) || row_is_caption(row))
        return MARK_TEXT;
    if (fits && m->scan.place == IN_STRING &&
        (!is_sentence(m, index) || row_has_any(row, "\"") || may_be_cut))
        return MARK_PART;
    if (fits && m->scan.place == IN_REMARK && m->kinds[index] == ROW_FRAGMENT && !is_caption &&
        row->first > 0)
        return MARK_PART;
    if (may_be_cut && (!is_caption || (row_width(m->above) == m->width &&
                                       (m->is_double_spaced || is_inside(m, index)))))
        return MARK_PART;
    /* A last line that has lost its number. */
    if (m->kinds[index] == ROW_STATEMENT && m->above != NULL && m->above + 2 == row &&
        row_has_any(row, "0123456789=\""))
        return MARK_PART;
    if (m->kinds[index] == ROW_WORDS)
        return fits && m->scan.place == IN_REMARK && (is_inside(m, index) || row->first > 0)
                   ? MARK_STRAY
                   : MARK_TEXT;
    if (m->kinds[index] == ROW_ASIDE)
        return row->chars[row->first] == '#' && row->chars[row->first + 1] != '!' &&
                       !is_inside(m, index)
                   ? MARK_TEXT
                   : MARK_STRAY;
    return is_caption || m->kinds[index] == ROW_NUMBER ? MARK_TEXT : MARK_STRAY;
}

/* A first line that has lost its number, or a directive. */
static void mark_rows_above(struct marker *m, size_t index)
{
    for (size_t i = index; i-- > 0 && (m->marks[i] == MARK_STRAY || m->marks[i] == MARK_TEXT);) {
        const char *start = m->rows->items[i].chars + m->rows->items[i].first;
        bool is_code = m->kinds[i] == ROW_STATEMENT
                           ? start[1] < 'a' || row_has_any(&m->rows->items[i], "=\"")
                           : m->kinds[i] == ROW_ASIDE && (start[0] != '#' || start[1] == '!');
        if (!is_code)
            break;
        m->marks[i] = MARK_PART;
    }
}

/* Whether the nearest line on that side, with no text between, has a number that fits. */
static bool fits_neighbour(const struct marker *m, size_t index, size_t step)
{
    long number = row_number(&m->rows->items[index], NULL);
    for (size_t i = index + step, n = 0; i < m->rows->count && n < NEIGHBOURHOOD; i += step, n++) {
        if (m->marks[i] >= MARK_DAMAGED)
            return (row_likely_number(&m->rows->items[i]) > number) == (step == 1);
        if (m->marks[i] == MARK_FENCE ||
            (m->marks[i] == MARK_TEXT && m->kinds[i] == ROW_WORDS &&
             (row_opens_line(&m->rows->items[i]) || is_sentence(m, i))))
            break;
    }
    return false;
}

/* "30 Print result" may be a line, or a row of a table that describes the lines. Its number
 * decides. */
static void unmark_tables(struct marker *m)
{
    for (size_t i = 0, end; i < m->rows->count; i++) {
        const struct row *row = &m->rows->items[i];
        if (m->marks[i] == MARK_CODE && row_number(row, &end) >= 0 &&
            row_reads_as_words(row, row_skip_blanks(row, end), m->language))
            m->marks[i] = MARK_TEXT;
    }
    for (size_t i = 0; i < m->rows->count; i++) {
        if (m->marks[i] == MARK_TEXT && m->kinds[i] == ROW_LINE && fits_neighbour(m, i, SIZE_MAX))
            m->marks[i] = MARK_DAMAGED;
    }
    for (size_t i = m->rows->count; i-- > 0;) {
        if (m->marks[i] == MARK_TEXT && m->kinds[i] == ROW_LINE && fits_neighbour(m, i, 1))
            m->marks[i] = MARK_DAMAGED;
        else if (m->marks[i] == MARK_TEXT && m->kinds[i] == ROW_LINE)
            m->kinds[i] = ROW_WORDS;
    }
}

void article_mark_basic(const struct rows *rows, const struct language *language,
                        enum row_mark *marks)
{
    struct marker m = { rows, language, marks, memory_alloc(rows->count * sizeof *m.kinds),
                        NULL, { 0 },    0,     false };
    for (size_t i = 0; i < rows->count; i++) {
        if (marks[i] != MARK_TEXT)
            continue;
        m.kinds[i] = row_classify(&rows->items[i], language);
        if (m.kinds[i] == ROW_LINE || m.kinds[i] == ROW_DAMAGED)
            marks[i] = m.kinds[i] == ROW_LINE ? MARK_CODE : MARK_DAMAGED;
    }
    unmark_tables(&m);
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        bool is_next = m.above != NULL && m.above + 1 == row;
        /* In mid-line, a row may look like a line by chance: "1000 POINTS". The joiner decides. */
        if (marks[i] == MARK_DAMAGED && is_next && wrap_overflows(m.width, m.above, row))
            marks[i] = MARK_PART;
        if (marks[i] >= MARK_DAMAGED) {
            mark_rows_above(&m, i);
            measure_neighbours(&m, i);
            m.scan = (struct line_scan){ 0 };
        } else if (marks[i] == MARK_TEXT) {
            marks[i] = !is_next ? mark_apart(&m, i) : hangs(&m, i) ? MARK_PART : MARK_TEXT;
            /* What goes on from a stray row is as stray. */
            if (is_next && marks[i] == MARK_PART && marks[i - 1] == MARK_STRAY)
                marks[i] = MARK_STRAY;
        }
        if (marks[i] >= MARK_STRAY && (m.above != NULL || marks[i] > MARK_STRAY)) {
            m.above = row;
            line_scan_row(&m.scan, row);
        } else if (marks[i] == MARK_FENCE || is_sentence(&m, i)) {
            m.above = NULL;
        }
    }
    free(m.kinds);
}
