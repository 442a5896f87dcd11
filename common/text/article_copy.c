/* Which rows round and inside a listing belong to it. */
#include <string.h>

#include "common/text/article_marks.h"
#include "common/text/vocabulary.h"
#include "common/text/warnings.h"
#include "common/text/wrap.h"

struct copier {
    const struct article *article;
    struct listing listing;
    size_t width;     /* of the widest row of code */
    size_t full_rows; /* that are so wide */
    size_t indent;    /* Markdown sets a listing off with blanks, which are no part of its rows */
    bool is_double_spaced; /* as where a page makes each row a paragraph */

    /* For a free language. */
    struct vocabulary names;
    const struct row *last; /* that was kept */
    long brackets;          /* open after it */
};

static const struct row *row_at(const struct copier *c, size_t index)
{
    return &c->article->rows.items[index];
}

static bool ends_paragraph(const struct article *article, size_t row)
{
    return row >= article->rows.count || article->marks[row] <= MARK_HEADING;
}

/* The bytes of the row before any comment. */
static size_t code_length(const struct copier *c, const struct row *row)
{
    bool quoted = false;
    size_t at = 0;
    for (; at < row->len && (quoted || row->chars[at] != c->article->language->comment); at++)
        quoted ^= row->chars[at] == '"';
    return at;
}

static void measure(struct copier *c)
{
    const enum mark *marks = c->article->marks;
    size_t spaced = 0;
    c->indent = SIZE_MAX;
    for (size_t i = c->listing.first; i < c->listing.end; i++) {
        const struct row *row = row_at(c, i);
        if (!is_code(marks[i]))
            continue;
        spaced += i > c->listing.first && marks[i] == MARK_CODE && marks[i - 1] == MARK_BLANK;
        c->indent = MIN(c->indent, strspn(row->chars, " \t"));
        c->full_rows = row_width(row) > c->width ? 1 : c->full_rows + (row_width(row) == c->width);
        c->width = MAX(c->width, row_width(row));
        if (!is_basic(c->article))
            vocabulary_learn(&c->names, row->chars, code_length(c, row));
    }
    c->is_double_spaced = c->listing.lines > 1 && spaced + 1 >= c->listing.lines;
}

static bool has_operand(const struct row *row)
{
    for (size_t at = row->first; at < row->last; at++) {
        if (is_word_character(row->chars[at]) || row->chars[at] == '"')
            return true;
    }
    return false;
}

/* The rest of BASIC's last line hangs on a full row, or is indented, or has the signs of code. */
static bool ends_last_line(const struct copier *c, const struct row *before, size_t index)
{
    const struct row *row = row_at(c, index);
    enum mark mark = c->article->marks[index];
    if (c->is_double_spaced && mark != MARK_UNSURE)
        return false;
    if (mark == MARK_PROSE && row_width(row) > c->width + 1)
        return false;
    return wrap_overflows(c->width, before, row) || row->first > c->indent ||
           (mark == MARK_UNSURE && has_operand(row) &&
            row_plain_words(row, c->article->language) < 3) ||
           row_has_any(row, "\"");
}

/* A paragraph with no line in it and no sign of one. The rest is for the unwrapper. */
static bool is_basic_furniture(const struct copier *c, size_t first, size_t end)
{
    bool is_caption = row_starts_sentence(row_at(c, first));
    for (size_t i = first; i < end; i++) {
        enum mark mark = c->article->marks[i];
        if (is_code(mark) ||
            (mark == MARK_UNSURE && !is_caption && row_has_any(row_at(c, i), "\"=;$\\")))
            return false;
    }
    return true;
}

/* Whether print has wrapped the last row into this one, by the look of them. */
static bool is_wrapped(const struct copier *c, const struct row *row)
{
    const struct row *last = c->last;
    if (last + 1 != row || row_width(row) > c->width + 1 || !wrap_overflows(c->width, last, row))
        return false;
    return code_length(c, last) < last->len || row_has_any(last, "\"") || c->full_rows > 1 ||
           row_plain_words(row, c->article->language) < 2;
}

static bool has_only_known_names(const struct copier *c, const struct row *row)
{
    size_t names = 0;
    for (size_t at = row->first, end = code_length(c, row), len; at < end; at += MAX(len, 1)) {
        len = word_length(row->chars + at, end - at);
        if (!is_letter(row->chars[at]))
            continue;
        if (vocabulary_count(&c->names, row->chars + at, len) == 0 &&
            memchr(row->chars + at, '_', len) == NULL)
            return false;
        names++;
    }
    return names > 0;
}

/* Numbers in a list, and the names of a declaration, are code that has no sign of it. */
static bool is_free_furniture(const struct copier *c, size_t index)
{
    const struct row *row = row_at(c, index);
    enum mark mark = c->article->marks[index];
    if (mark != MARK_UNSURE && mark != MARK_PROSE)
        return mark == MARK_HEADING;
    if (c->last == NULL || is_wrapped(c, row))
        return false;
    bool is_next = c->last + 1 == row;
    if (has_only_known_names(c, row))
        return false;
    if (mark == MARK_PROSE)
        return !is_next || !row_has_any(row, "=\"[]");
    size_t end = code_length(c, c->last);
    while (end > 0 && is_blank(c->last->chars[end - 1]))
        end--;
    bool is_open = c->brackets > 0 || (end > 0 && strchr(",=+-&%", c->last->chars[end - 1]));
    const char *word = row->chars + row->first;
    size_t len = word_length(word, row->last - row->first);
    if (is_letter(*word))
        return vocabulary_count(&c->names, word, len) == 0 &&
               !(is_open && (is_next || !row_starts_sentence(row)));
    if (row_plain_words(row, c->article->language) > 1 && !(is_open && is_next))
        return true;
    return !is_open && (is_digit(*word) || !has_operand(row) || !is_next) && *word != ':';
}

static void keep(struct copier *c, const struct row *row, struct text *out)
{
    rows_copy(&c->article->rows, row, MIN(c->indent, strspn(row->chars, " \t")), out);
    if (row_is_blank(row) || is_basic(c->article))
        return;
    c->last = row;
    for (size_t at = 0, end = code_length(c, row); at < end; at++) {
        char sign = row->chars[at];
        c->brackets += (sign == '(' || sign == '[') - (sign == ')' || sign == ']');
        c->brackets = MAX(c->brackets, 0);
    }
}

static void copy_body(struct copier *c, struct text *out)
{
    const struct article *article = c->article;
    bool by_paragraph = is_basic(article) && !c->is_double_spaced;
    bool leaving_out = false;
    bool warned = false;
    size_t kept_end = SIZE_MAX;
    for (size_t i = c->listing.first, paragraph_end = i; i < c->listing.end; i++) {
        const struct row *row = row_at(c, i);
        if (article->marks[i] == MARK_FENCE || (by_paragraph && row_is_blank(row)))
            continue;
        if (by_paragraph && i >= paragraph_end) {
            for (paragraph_end = i + 1; !ends_paragraph(article, paragraph_end);)
                paragraph_end++;
            leaving_out = is_basic_furniture(c, i, paragraph_end);
        } else if (!is_basic(article)) {
            leaving_out = is_free_furniture(c, i);
        }
        if (leaving_out && !warned)
            diag_warn(article->diag, W_SKIPPED_ROW, row_span(&article->rows, row),
                      SKIPPED_ROW_MESSAGE);
        warned = leaving_out || (warned && row_is_blank(row));
        /* An empty row in mid-line may be a row of spaces, unless it sets off furniture. */
        for (size_t gap = kept_end;
             by_paragraph && !leaving_out && gap < i && row_is_blank(row_at(c, gap)); gap++)
            keep(c, row_at(c, gap), out);
        if (!leaving_out)
            keep(c, row, out);
        kept_end = leaving_out ? SIZE_MAX : i + 1;
    }
}

static void copy_tail(struct copier *c, struct text *out)
{
    size_t step = c->is_double_spaced && is_basic(c->article) ? 2 : 1;
    for (size_t i = c->listing.end + step - 1; !ends_paragraph(c->article, i); i += step) {
        if (is_basic(c->article) ? !ends_last_line(c, row_at(c, i - step), i)
                                 : is_free_furniture(c, i))
            break;
        keep(c, row_at(c, i), out);
    }
}

void article_copy(const struct article *article, struct listing listing, struct text *out)
{
    struct copier copier = { article, listing, .width = 0 };
    measure(&copier);
    copy_body(&copier, out);
    copy_tail(&copier, out);
    vocabulary_free(&copier.names);
}
