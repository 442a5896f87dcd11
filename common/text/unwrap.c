/*
 * Which rows start lines is a shortest-path problem: every way of cutting the rows into lines has
 * a cost for what is odd about it, and the cheapest wins.
 */
#include "common/text/unwrap.h"

#include <limits.h>
#include <string.h>

#include "common/base/utf8.h"
#include "common/text/backslash.h"
#include "common/text/line_start.h"
#include "common/text/reading.h"
#include "common/text/warnings.h"

enum cost {
    COST_SWALLOWED = 10, /* a row that could start a line is taken as a continuation */
    COST_UNNUMBERED = 20,
    COST_ONLY_NUMBER = 30,
    COST_DISORDER = 40,
    COST_SHORT_ROW = 60, /* it is continued though it is not full */
    COST_FURNITURE = 70,
    COST_ERROR = 100,
    COST_SHORT_BEFORE_LINE = 150,
};

/* How many possible starts one line may swallow. It keeps the search linear. */
#define MOST_SWALLOWED 64
#define WEIGHT_OF_OPENER 8
/* A few times what the largest and most awkward real listing takes. */
#define MOST_WORK (40U << 20)

enum role {
    ROLE_CONTINUES,
    ROLE_MAY_START,
    ROLE_ASIDE,
};

/* The cheapest way found to end a line just before a given row, with this line as its last. */
struct path {
    size_t start;    /* of this line */
    size_t previous; /* index of the path that it extends */
    size_t sibling;  /* index of the next path that ends at the same row; 0 ends the list */
    long cost;
    long number; /* of the last numbered line so far */
    bool furniture;
};

struct search {
    const struct language *language;
    bool in_article;
    struct rows rows;
    struct wrap wrap;
    struct reading reading;
    enum role *roles;
    size_t *arrivals; /* for each row, the first path that ends before it */
    VEC(struct path) paths;
};

/* Blanks at the end of a remark are stored, unless an editor has put them after most rows. */
static bool is_padding(size_t padded_lines, size_t lines)
{
    return padded_lines > 1 && padded_lines * 2 > lines;
}

/* The usual case, which then costs no trial parse. */
static bool is_one_line_a_row(const struct text *text, const struct language *language)
{
    long last = -1;
    size_t lines = 0;
    size_t padded = 0;
    for (size_t at = 0, end; at < text_len(text);) {
        struct row row = row_at_offset(text, at);
        long number = row_number(&row, &end);
        at += row.len + 1;
        if (number > last && row_has_statement_at(&row, end)) {
            last = number;
            lines++;
            padded += row.last < row.len;
        } else if (!row_is_blank(&row) && !row_stands_alone(&row, language)) {
            return false;
        }
    }
    return !is_padding(padded, lines);
}

static struct joint joint_before(const struct search *s, size_t row)
{
    return wrap_joint(&s->wrap, &s->rows.items[row - 1], &s->rows.items[row]);
}

static bool is_furniture(const struct search *s, const struct row *row)
{
    return s->in_article && !row_has_any(row, "\"=;$\\") &&
           (row_plain_words(row, s->language) > 0 || row_is_only_number(row) ||
            !row_has_any(row, "0123456789()"));
}

/* A backslash that joins rows is gone by now. */
static bool ends_in_escape(const struct row *row, const struct language *language)
{
    size_t at = row->len;
    while (at > 1 && row->chars[at - 1] != '}' && row->chars[at - 1] != '{')
        at--;
    return (at > 1 && row->chars[at - 1] == '{' && row->chars[at - 2] == '\\') ||
           ends_in_backslash(row, language);
}

static enum role role_of(const struct search *s, size_t index)
{
    const struct row *row = &s->rows.items[index];
    if (index > 0 && wrap_indents(&s->wrap, row) && s->roles[index - 1] != ROLE_ASIDE &&
        (s->wrap.proven || !row_opens_line(row)))
        return ROLE_CONTINUES;
    if (index > 0 && ends_in_escape(row - 1, s->language) && joint_before(s, index).plausible)
        return ROLE_CONTINUES;
    if (row_stands_alone(row, s->language))
        return ROLE_ASIDE;
    if (index == 0 || row_opens_line(row) || row_is_only_number(row) || is_furniture(s, row) ||
        s->roles[index - 1] == ROLE_ASIDE || !joint_before(s, index).plausible)
        return ROLE_MAY_START;
    return ROLE_CONTINUES;
}

static long joint_cost(const struct search *s, size_t index)
{
    const struct row *row = &s->rows.items[index];
    struct joint joint = joint_before(s, index);
    bool numbered = row_opens_line(row) || row_is_only_number(row);
    if (joint.plausible)
        return s->roles[index] == ROLE_ASIDE || numbered ? COST_SWALLOWED : 0;
    /* Where the listing is plainly wrapped, a short row has lost a run of spaces. */
    if (s->wrap.proven && !is_furniture(s, row))
        return row_opens_line(row)       ? COST_ERROR
               : row_is_only_number(row) ? COST_SHORT_ROW
                                         : COST_SWALLOWED;
    bool is_invited = !numbered && (row->first > row[-1].first + 1 ||
                                    strchr(":;,", row[-1].chars[row[-1].last - 1]) != NULL);
    return row_is_only_number(row) || is_invited ? COST_SHORT_ROW : COST_SHORT_BEFORE_LINE;
}

/* Straight after a full row, the # of PRINT #0 is likelier than a comment. */
static long aside_cost(const struct search *s, size_t index)
{
    bool crowded = index > 0 && s->roles[index - 1] != ROLE_ASIDE &&
                   s->rows.items[index].blanks_above == 0 && s->wrap.joints > 0 &&
                   joint_before(s, index).plausible;
    return crowded ? 2 * COST_SWALLOWED : 0;
}

static void extend(struct search *s, size_t start, size_t end, long cost, bool furniture)
{
    bool numbered = !furniture && s->roles[start] != ROLE_ASIDE;
    long number = numbered ? row_number(&s->rows.items[start], NULL) : -1;
    struct path best = { start, 0, s->arrivals[end], LONG_MAX, number, furniture };
    for (size_t i = s->arrivals[start]; i != 0; i = s->paths.items[i].sibling) {
        const struct path *before = &s->paths.items[i];
        long total =
            before->cost + cost + (number >= 0 && number <= before->number ? COST_DISORDER : 0);
        if (total < best.cost) {
            best.cost = total;
            best.previous = i;
            best.number = number >= 0 ? number : before->number;
        }
    }
    s->arrivals[end] = s->paths.count;
    VEC_PUSH(&s->paths, best);
}

static long line_cost(struct search *s, size_t start, size_t end)
{
    const struct row *row = &s->rows.items[start];
    if (row_number(row, NULL) < 0)
        return COST_ERROR + COST_UNNUMBERED;
    if (end - start == 1 && row_is_only_number(row))
        return COST_ONLY_NUMBER;
    if (!reading_take(&s->reading, start, end - start))
        return COST_ERROR;
    /* Print puts a blank after a line's number; a cut through 13\{6} or 10TO does not. */
    size_t digits;
    row_number(row, &digits);
    return is_blank(row->chars[digits]) ? 0 : 2 * COST_SWALLOWED;
}

/* A remark takes anything, and must not hide the next line just because that has a slip. */
static bool is_next_line(struct search *s, size_t start, size_t index)
{
    const struct row *row = &s->rows.items[index];
    return row_number(row, NULL) > row_number(&s->rows.items[start], NULL) &&
           row_starts_statement(row, s->language);
}

static void try_lines_from(struct search *s, size_t start)
{
    if (s->roles[start] == ROLE_ASIDE) {
        extend(s, start, start + 1, aside_cost(s, start), false);
        return;
    }
    const struct row *row = &s->rows.items[start];
    if (is_furniture(s, row))
        extend(s, start, start + 1,
               row_opens_line(row) && !row_is_running_head(row, s->language) ? COST_ERROR + 1
                                                                             : COST_FURNITURE,
               true);

    long joints = 0;
    size_t swallowed = 0;
    for (size_t end = start + 1; end <= s->rows.count; end++) {
        if (end < s->rows.count && s->roles[end] == ROLE_CONTINUES)
            continue;
        long cost = line_cost(s, start, end);
        extend(s, start, end, joints + cost, false);
        if (end == s->rows.count || (row_number(row, NULL) < 0 && !joint_before(s, end).plausible))
            break;
        long joint = joint_cost(s, end);
        if (joint < COST_ERROR && cost == 0 && is_next_line(s, start, end))
            joint += COST_ERROR;
        joints += joint;
        swallowed += row_number_end(&s->rows.items[end]) > 0 ? WEIGHT_OF_OPENER : 1;
        if (swallowed > MOST_SWALLOWED || s->reading.work > MOST_WORK ||
            (joint >= COST_ERROR && cost == 0))
            break;
    }
}

/* A row that was taken as a continuation although the line was whole without it. */
static void warn_of_doubtful_rows(struct search *s, size_t start, size_t end, struct diag *diag)
{
    for (size_t i = start + 1, checked = 0; i < end && checked < MOST_SWALLOWED; i++) {
        const struct row *row = &s->rows.items[i];
        if (wrap_indents(&s->wrap, row))
            continue;
        bool could_be_line = row_opens_line(row) && reading_take(&s->reading, i, end - i);
        could_be_line = could_be_line ||
                        (row_has_misread_number(row) && row_starts_statement(row, s->language) &&
                         reading_take(&s->reading, start, i - start));
        could_be_line = could_be_line || (s->roles[i] == ROLE_ASIDE && i + 1 == end &&
                                          reading_take(&s->reading, start, i - start));
        if (s->wrap.proven && joint_cost(s, i) <= COST_SWALLOWED && !could_be_line)
            continue;
        checked++;
        if (could_be_line || reading_take(&s->reading, start, i - start))
            diag_warn(diag, W_WRAPPED_ROW, row_span(&s->rows, row),
                      "this row is read as the rest of line %ld, but it may be a line of its own",
                      row_number(&s->rows.items[start], NULL));
    }
}

/* The reverse: a bare number, or a # with no blank after it, that would do as the line's end. */
static void warn_of_next_row(struct search *s, size_t start, size_t end, struct diag *diag)
{
    const struct row *row = &s->rows.items[end];
    if (end == s->rows.count || s->roles[start] == ROLE_ASIDE || row->blanks_above > 0)
        return;
    bool is_odd = s->roles[end] == ROLE_ASIDE
                      ? s->wrap.proven && is_digit(row->chars[row->first + 1])
                      : row_is_only_number(row);
    if (is_odd && reading_take(&s->reading, start, end + 1 - start))
        diag_warn(diag, W_WRAPPED_ROW, row_span(&s->rows, row),
                  "this row is read by itself, but it may be the rest of line %ld",
                  row_number(&s->rows.items[start], NULL));
}

static void emit(struct search *s, const struct path *path, size_t end, struct diag *diag,
                 struct text *out)
{
    const struct row *row = &s->rows.items[path->start];
    if (path->furniture) {
        /* Words after the last line are only the article going on. */
        if (end < s->rows.count)
            diag_warn(diag, W_SKIPPED_ROW, row_span(&s->rows, row), SKIPPED_ROW_MESSAGE);
    } else if (end - path->start == 1) {
        rows_copy(&s->rows, row, 0, out);
    } else {
        if (reading_take(&s->reading, path->start, end - path->start))
            warn_of_doubtful_rows(s, path->start, end, diag);
        reading_take(&s->reading, path->start, end - path->start);
        reading_settle(&s->reading, diag);
        reading_copy(&s->reading, out);
    }
    if (!path->furniture && !s->in_article)
        warn_of_next_row(s, path->start, end, diag);
}

static void emit_cheapest(struct search *s, struct diag *diag, struct text *out)
{
    size_t best = s->arrivals[s->rows.count];
    for (size_t i = best; i != 0; i = s->paths.items[i].sibling) {
        if (s->paths.items[i].cost < s->paths.items[best].cost)
            best = i;
    }
    VEC(size_t) chain = { 0 };
    for (size_t i = best; s->paths.items[i].previous != 0; i = s->paths.items[i].previous)
        VEC_PUSH(&chain, i);
    for (size_t i = chain.count; i-- > 0;) {
        size_t end = i > 0 ? s->paths.items[chain.items[i - 1]].start : s->rows.count;
        emit(s, &s->paths.items[chain.items[i]], end, diag, out);
    }
    VEC_FREE(&chain);
}

static void trim_padding(struct rows *rows, const struct language *language)
{
    size_t ends = 0;
    size_t padded = 0;
    for (size_t i = 0; i < rows->count; i++) {
        bool ends_line = i + 1 == rows->count || row_number_end(&rows->items[i + 1]) > 0;
        ends += ends_line;
        padded += ends_line && rows->items[i].last < rows->items[i].len;
    }
    if (!is_padding(padded, ends) && !language->spells_spaces)
        return;
    for (size_t i = 0; i < rows->count; i++) {
        struct row *row = &rows->items[i];
        /* The blank in the escape "\: " is half of a graphic. */
        bool in_escape = row->last >= 2 && row->chars[row->last - 2] == '\\' &&
                         strchr(".':", row->chars[row->last - 1]) != NULL;
        uint32_t blank;
        size_t kept = in_escape && row->last < row->len
                          ? utf8_read(row->chars + row->last, row->len - row->last, &blank)
                          : 0;
        row->len = row->last + (uint32_t)kept;
    }
}

static bool search_lines(struct search *s, struct diag *diag)
{
    size_t count = s->rows.count;
    s->roles = memory_alloc(count * sizeof *s->roles);
    s->arrivals = memory_alloc((count + 1) * sizeof *s->arrivals);
    for (size_t i = 0; i < count; i++)
        s->roles[i] = role_of(s, i);

    /* Path 0 stands for none, and path 1 for the start of the listing. */
    VEC_PUSH(&s->paths, (struct path){ 0 });
    VEC_PUSH(&s->paths, (struct path){ .number = -1 });
    s->arrivals[0] = 1;
    for (size_t i = 0; i < count; i++) {
        if (s->arrivals[i] != 0)
            try_lines_from(s, i);
        if (s->reading.work > MOST_WORK) {
            diag_error(
                diag, row_span(&s->rows, &s->rows.items[i]),
                "too many rows up to here could be joined in too many ways; is this a listing?");
            return false;
        }
    }
    return true;
}

bool unwrap_rows(const struct text *text, const struct language *language, bool in_article,
                 struct diag *diag, struct text *out)
{
    if (!in_article && is_one_line_a_row(text, language))
        return false;
    struct search s = { .language = language, .in_article = in_article, .rows = rows_of(text) };
    rows_drop_blanks(&s.rows);
    trim_padding(&s.rows, language);
    s.wrap = wrap_measure(&s.rows, language);
    s.reading = (struct reading){ .language = language, .wrap = &s.wrap, .rows = &s.rows };
    if (search_lines(&s, diag))
        emit_cheapest(&s, diag, out);
    reading_free(&s.reading);
    free(s.roles);
    free(s.arrivals);
    VEC_FREE(&s.paths);
    VEC_FREE(&s.rows);
    return true;
}
