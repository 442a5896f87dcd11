/*
 * Which rows of an article belong to an ACTION! listing, which has no line numbers to show it.
 *
 * A keyword, an assignment or a call marks a row as code. A row with none, such as a list of names
 * or numbers, belongs if the code above is still open, or if it is made of the listing's own names.
 *
 *     BYTE first, second,                   code
 *          third                            part: the row above ends in a comma
 *     RETURM                                part: one slip from a keyword
 *     That is the whole program.            text
 */
#include <string.h>

#include "common/text/article.h"
#include "common/text/joiner.h"

enum row_style {
    STYLE_PROSE,
    STYLE_UNSURE,
    STYLE_KEYWORD, /* written as a sentence starts: "Return" */
    STYLE_CODE,
};

struct action_marker {
    const struct language *language;
    struct vocabulary names;
    size_t width, full_rows; /* of the widest row of code, and how many are so wide */

    const struct row *above; /* the last that was kept */
    long brackets;           /* open after it */
};

static size_t first_word_length(const struct row *row)
{
    return word_length(row_body(row), row_body_len(row));
}

/* A blank may come before the bracket, but then the name must start the row. */
static bool has_call(const struct row *row)
{
    size_t after_name = row_skip_blanks(row, row->first + first_word_length(row));
    if (is_letter(row->chars[row->first]) && row->chars[after_name] == '(' &&
        !row_mentions(row, "continue"))
        return true;
    for (size_t at = row->first + 1; at < row->last; at++) {
        if (row->chars[at] == '(' && is_word_character(row->chars[at - 1]))
            return true;
    }
    return false;
}

static enum row_style style_of(const struct row *row, const struct language *language)
{
    const char *start = row_body(row);
    if (*start == language->comment)
        return STYLE_CODE;
    size_t words = row_plain_words(row, language);
    bool has_code = row_has_any(row, "=[]") || has_call(row);
    size_t len = first_word_length(row);
    bool keyword = len > 0 && language->is_keyword(start, len);
    bool ends_sentence = strchr(".!?", row->chars[row->last - 1]) != NULL &&
                         memchr(start, language->comment, row_body_len(row)) == NULL;
    if (words >= (has_code ? 4U : 3U) || (words > 0 && ends_sentence && !row_has_any(row, "\"'")) ||
        row_is_heading(row))
        return STYLE_PROSE;
    if (keyword && row_starts_sentence(row) && !has_code)
        return STYLE_KEYWORD;
    bool is_underline = strspn(start, "=-*_ ") >= row_body_len(row);
    bool is_markup =
        strchr("#!<|", *start) != NULL || row_mentions(row, "://") || row_mentions(row, "](");
    return (keyword || has_code) && !is_underline && !is_markup ? STYLE_CODE : STYLE_UNSURE;
}

bool row_is_action_code(const struct row *row, const struct language *language)
{
    return style_of(row, language) >= STYLE_KEYWORD;
}

/* The bytes of the row before any comment. */
static size_t code_length(const struct action_marker *m, const struct row *row)
{
    bool quoted = false;
    size_t at = 0;
    for (; at < row->len && (quoted || row->chars[at] != m->language->comment); at++)
        quoted ^= row->chars[at] == '"';
    return at;
}

/* Whether print may have wrapped the last row into this one. Words need more than a lack of room.
 */
static bool is_wrapped(const struct action_marker *m, const struct row *row)
{
    const struct row *above = m->above;
    if (above + 1 != row || row_width(row) > m->width + 1 || !wrap_overflows(m->width, above, row))
        return false;
    return code_length(m, above) < above->len || row_has_any(above, "\"") || m->full_rows > 1 ||
           row_plain_words(row, m->language) < 2;
}

static bool has_only_known_names(const struct action_marker *m, const struct row *row)
{
    size_t names = 0;
    for (size_t at = row->first, end = code_length(m, row), len; at < end; at += MAX(len, 1)) {
        len = word_length(row->chars + at, end - at);
        if (!is_letter(row->chars[at]))
            continue;
        if (vocabulary_count(&m->names, row->chars + at, len) == 0 &&
            memchr(row->chars + at, '_', len) == NULL)
            return false;
        names++;
    }
    return names > 0;
}

/* As in RETURM, 0D, or Print"A") and scor-5, which have lost what would mark them as code. */
static bool is_damaged_code(const struct action_marker *m, const struct row *row)
{
    const char *word = row_body(row);
    size_t len = first_word_length(row);
    size_t words = row_plain_words(row, m->language);
    if (words <= 2 && row_starts_near_keyword(row, strlen("BYTE"), m->language))
        return true;
    if (style_of(row, m->language) != STYLE_UNSURE || row_starts_sentence(row) ||
        row_mentions(row, "://") || len == 0 || words > 1)
        return false;
    bool is_number = strspn(word, "0123456789") == len;
    bool is_keyword = word[len - 1] < 'a' && is_nearly_keyword(word, len, m->language);
    return !is_number && (is_keyword || row_has_any(row, words == 0 ? "\")$+-*," : ")"));
}

/* Whether a row that is no code by itself goes on with the code above. */
static bool belongs(const struct action_marker *m, const struct row *row, enum row_style style)
{
    if (row_is_heading(row))
        return false;
    if (is_wrapped(m, row) || has_only_known_names(m, row))
        return true;
    bool is_next = m->above + 1 == row;
    if (style == STYLE_PROSE)
        return is_next && row_has_any(row, "=\"[]");
    size_t end = code_length(m, m->above);
    while (end > 0 && is_blank(m->above->chars[end - 1]))
        end--;
    bool is_open = m->brackets > 0 || (end > 0 && strchr(",=+-&%", m->above->chars[end - 1]));
    const char *word = row_body(row);
    if (is_letter(*word))
        return vocabulary_count(&m->names, word, first_word_length(row)) > 0 ||
               (is_open && (is_next || !row_starts_sentence(row)));
    if (row_plain_words(row, m->language) > 1 && !(is_open && is_next))
        return false;
    bool has_operand = strspn(word, "=-*_~#+. ") < row_body_len(row);
    return is_open || *word == ':' || (!is_digit(*word) && has_operand && is_next);
}

static void keep_row(struct action_marker *m, const struct row *row)
{
    m->above = row;
    for (size_t at = 0, end = code_length(m, row); at < end; at++) {
        char sign = row->chars[at];
        m->brackets += (sign == '(' || sign == '[') - (sign == ')' || sign == ']');
        m->brackets = MAX(m->brackets, 0);
    }
}

/* The mark of a row that is no code by itself, somewhere under one that is. */
static enum row_mark mark_other_row(const struct action_marker *m, const struct rows *rows,
                                    const enum row_mark *marks, size_t i)
{
    const struct row *row = &rows->items[i];
    enum row_mark below = i + 1 < rows->count ? marks[i + 1] : MARK_BLANK;
    /* In a table numbers are data, though the joiner asks about one that is alone. */
    bool is_data = m->brackets > 0 && is_digit(row->chars[row->last - 1]) &&
                   row_plain_words(row, m->language) == 0;
    if (marks[i - 1] == MARK_BLANK && below == MARK_BLANK && row_is_page_mark(row) && !is_data)
        return MARK_TEXT;

    enum row_style style = style_of(row, m->language);
    bool is_next = m->above + 1 == row && marks[i - 1] > MARK_STRAY;
    bool is_damaged = is_damaged_code(m, row);
    /* Hard between two rows of code, a row is code if it lines up with them or is no prose. */
    bool lines_up = row->first > 0 && row->first == m->above->first;
    bool is_furniture =
        row_is_page_mark(row) || row_is_caption(row) || row_mentions(row, "continued");
    bool is_between = is_next && below > MARK_FENCE &&
                      (first_word_length(row) == row_body_len(row) ||
                       (!is_furniture && (lines_up || style != STYLE_PROSE))) &&
                      style_of(row + 1, m->language) != STYLE_PROSE;
    if (style != STYLE_KEYWORD && !is_damaged && !is_between && !belongs(m, row, style))
        return MARK_TEXT;
    bool is_next_but_one = i >= 2 && marks[i - 2] >= MARK_STRAY && marks[i - 1] == MARK_BLANK;
    return is_next || (is_next_but_one && (is_damaged || m->brackets > 0)) ? MARK_PART : MARK_STRAY;
}

void article_mark_action(const struct rows *rows, const struct language *language,
                         enum row_mark *marks)
{
    struct action_marker m = { .language = language };
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        if (marks[i] != MARK_TEXT || style_of(row, language) != STYLE_CODE)
            continue;
        marks[i] = MARK_CODE;
        size_t width = row_width(row);
        m.full_rows = width > m.width ? 1 : m.full_rows + (width == m.width);
        m.width = MAX(m.width, width);
        vocabulary_learn(&m.names, row->chars, code_length(&m, row));
    }
    for (size_t i = 0; i < rows->count; i++) {
        if (marks[i] == MARK_TEXT && m.above != NULL)
            marks[i] = mark_other_row(&m, rows, marks, i);
        /* A listing's first row may be damaged too. */
        if ((marks[i] == MARK_TEXT || marks[i] == MARK_STRAY) && i + 1 < rows->count &&
            marks[i + 1] == MARK_CODE && is_damaged_code(&m, &rows->items[i]))
            marks[i] = MARK_PART;
        if (marks[i] >= MARK_STRAY)
            keep_row(&m, &rows->items[i]);
        else if (marks[i] == MARK_FENCE)
            m = (struct action_marker){ language, m.names, m.width, m.full_rows, NULL, 0 };
    }
    vocabulary_free(&m.names);
}
