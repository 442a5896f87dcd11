#include "common/text/article_marks.h"

#include <string.h>

#include "common/text/vocabulary.h"

static size_t word_end(const struct row *row, size_t at)
{
    return at + word_length(row->chars + at, row->last - MIN(at, row->last));
}

static size_t skip(const struct row *row, size_t at, const char *characters)
{
    while (at < row->last && strchr(characters, row->chars[at]) != NULL)
        at++;
    return at;
}

/* Written as a sentence starts: "Print", not "PRINT" or "print". */
static bool is_capitalised(const char *word, size_t len)
{
    return len > 1 && word[0] == to_upper(word[0]) && word[1] != to_upper(word[1]);
}

static bool is_heading(const struct row *row)
{
    size_t start = skip(row, row->first, "#*_ ");
    size_t end = word_end(row, start);
    size_t number = skip(row, end, " ");
    return (is_word(row->chars + start, end - start, "listing") ||
            is_word(row->chars + start, end - start, "program")) &&
           number < row->last && is_digit(row->chars[number]) && row->last - row->first < 60 &&
           !row_mentions(row, "cont");
}

/* As in "30 PRINT the score", which a Spectrum would take, since its names may have spaces. */
static bool describes_keyword(const struct row *row, size_t start, size_t end)
{
    static const char small[] = "abcdefghijklmnopqrstuvwxyz";
    size_t first = skip(row, end, " ");
    size_t second = skip(row, skip(row, first, small), " ");
    return end > start && row->chars[end - 1] <= 'Z' && first > end &&
           !is_word(row->chars + start, end - start, "REM") && skip(row, first, small) > first &&
           row->chars[second - 1] == ' ' && skip(row, second, small) > second + 2;
}

static enum mark mark_basic(const struct row *row, const struct language *language)
{
    size_t words = row_plain_words(row, language);
    enum mark otherwise = words >= 6 && !row_has_any(row, "=$") ? MARK_PROSE : MARK_UNSURE;
    size_t start;
    if (!row_opens_line(row) || row_number(row, &start) < 0)
        return otherwise;
    start = skip(row, start, " \t");
    size_t end = word_end(row, start);

    struct buf stored = { 0 };
    size_t reached = 0;
    bool parses = language->try_line(language->context, row->chars, row->len, &stored, &reached);
    buf_free(&stored);
    /* "30 Print results" in a table of lines can be BASIC too. */
    bool reads_as_words =
        (is_capitalised(row->chars + start, end - start) || describes_keyword(row, start, end)) &&
        !row_has_any(row, "\"=$(");
    if (parses || reached >= row->last)
        return reads_as_words ? MARK_LIKELY : MARK_CODE;
    if (reads_as_words || (words >= 3 && row->chars[start] != to_upper(row->chars[start])))
        return otherwise;
    return reached > end || row_has_any(row, "\"=") ? MARK_LIKELY : otherwise;
}

/* A blank may come before the bracket, but then the name must start the row. */
static bool has_call(const struct row *row)
{
    size_t after_name = skip(row, word_end(row, row->first), " ");
    if (is_letter(row->chars[row->first]) && row->chars[after_name] == '(' &&
        !row_mentions(row, "continue"))
        return true;
    for (size_t at = row->first + 1; at < row->last; at++) {
        if (row->chars[at] == '(' && word_end(row, at - 1) == at)
            return true;
    }
    return false;
}

static enum mark mark_free(const struct row *row, const struct language *language)
{
    const char *start = row->chars + row->first;
    if (*start == language->comment)
        return MARK_CODE;
    size_t words = row_plain_words(row, language);
    bool has_code = row_has_any(row, "=[]") || has_call(row);
    size_t len = word_end(row, row->first) - row->first;
    bool keyword = len > 0 && language->is_keyword(start, len);
    bool ends_sentence = strchr(".!?", row->chars[row->last - 1]) != NULL &&
                         memchr(start, language->comment, row->last - row->first) == NULL;
    if (words >= (has_code ? 4U : 3U) || (words > 0 && ends_sentence && !row_has_any(row, "\"'")))
        return MARK_PROSE;
    if (keyword && is_capitalised(start, len) && !has_code)
        return MARK_LIKELY;
    bool is_rule = skip(row, row->first, "=-*_ ") == row->last;
    bool is_markup =
        strchr("#!<|", *start) != NULL || row_mentions(row, "://") || row_mentions(row, "](");
    return (keyword || has_code) && !is_rule && !is_markup ? MARK_CODE : MARK_UNSURE;
}

enum mark article_mark(const struct row *row, const struct language *language)
{
    const char *start = row->chars + row->first;
    if (row_is_blank(row))
        return MARK_BLANK;
    if (strncmp(start, "```", 3) == 0 || strncmp(start, "~~~", 3) == 0)
        return MARK_FENCE;
    if (is_heading(row))
        return MARK_HEADING;
    return language->layout == LAYOUT_FREE ? mark_free(row, language) : mark_basic(row, language);
}
