#include "common/text/rows.h"

#include <string.h>

#include "common/base/utf8.h"
#include "common/text/decode.h"
#include "common/text/text.h"

#define LONGEST_NUMBER 5

/* What OCR makes of digits, and the digits themselves. */
static const char misread[] = "OoQD@Il|!iZSs$GbB";
static const char meant[] = "00000111112555668";

bool row_parses(const struct row *row, const struct language *language)
{
    struct buf stored = { 0 };
    size_t reached;
    bool parses = language->try_line(language->context, row->chars, row->len, &stored, &reached);
    buf_free(&stored);
    return parses;
}

size_t row_skip_escapes(const struct row *row, size_t at)
{
    for (at = row_skip_blanks(row, at); at < row->last && strchr("\\{", row->chars[at]) != NULL;)
        at = row_skip_blanks(row, MIN(at + strcspn(row->chars + at, "}\n") + 1, row->len));
    return at;
}

enum progress {
    NO_STATEMENT,
    STARTS_STATEMENT,
    WHOLE_STATEMENT,
};

/* How far the grammar gets in the row from `at` on, if a good number is put before it. */
static enum progress try_statement(const struct row *row, size_t at,
                                   const struct language *language)
{
    const char *word = row->chars + row_skip_escapes(row, at);
    size_t letters = 0;
    while (is_letter(word[letters]))
        letters++;
    struct buf line = { 0 };
    struct buf stored = { 0 };
    size_t reached = 0;
    buf_printf(&line, "1 %.*s", (int)(row->len - at), row->chars + at);
    bool parses = at < row->last && language->try_line(language->context, buf_str(&line), line.len,
                                                       &stored, &reached);
    buf_free(&line);
    buf_free(&stored);
    if (parses)
        return WHOLE_STATEMENT;
    /* LETTERS starts no LET statement, though LETA=1 does. */
    bool is_apart = language->is_keyword(word, letters) || row_has_any(row, "=\"");
    return reached > strlen("1 ") && is_apart ? STARTS_STATEMENT : NO_STATEMENT;
}

bool is_nearly_keyword(const char *word, size_t len, const struct language *language)
{
    const char *keyword;
    for (size_t i = 0; len > 1 && (keyword = language->keyword_at(i)) != NULL; i++) {
        size_t own = strcspn(keyword, " ");
        /* One slip leaves the first letter or the last as it was. */
        if ((to_upper(word[0]) == keyword[0] || to_upper(word[len - 1]) == keyword[own - 1]) &&
            len + 1 >= own && len <= own + 1 && edit_distance(word, len, keyword, own) <= 1)
            return true;
    }
    return false;
}

/* The end of what stands where a line's number would; a speck or a blank in it is passed over. */
static size_t number_end(const struct row *row)
{
    size_t end = row->first + strcspn(row->chars + row->first, " \t\n");
    size_t rest = end + (row->chars[end] == ' ');
    size_t digits = strspn(row->chars + rest, "0123456789");
    if (digits > 0 && is_digit(row->chars[end - 1]) && row->chars[rest + digits] == ' ')
        end = rest + digits;
    return end - row->first <= LONGEST_NUMBER && end < row->last ? end : row->first;
}

long row_likely_number(const struct row *row)
{
    long number = -1;
    for (size_t at = row->first, end = number_end(row); at < end; at++) {
        char c = row->chars[at];
        const char *slip = strchr(misread, c);
        if (is_letter(c) && slip == NULL)
            return row_opens_line(row) ? row_number(row, NULL) : -1;
        if (is_digit(c) || slip != NULL)
            number = MAX(number, 0) * 10 + (is_digit(c) ? c : meant[slip - misread]) - '0';
    }
    return number >= 0 ? number : row_number(row, NULL);
}

static bool has_signs_of_code(const struct row *row, const struct language *language)
{
    bool is_rule = strspn(row->chars + row->first, "=") == row->last - row->first &&
                   row->last - row->first > 2;
    return (row_has_any(row, "\"=;$\\") && !is_rule) ||
           (row_has_any(row, "0123456789(") && row_plain_words(row, language) == 0 &&
            !(row->chars[row->first] == '-' && row->chars[row->last - 1] == '-'));
}

bool row_reads_as_words(const struct row *row, size_t at, const struct language *language)
{
    static const char small[] = "abcdefghijklmnopqrstuvwxyz";
    const char *word = row->chars + at;
    size_t len = word_length(word, row->last - at);
    if (is_word(word, len, "REM") ||
        (row_has_any(row, "\"=$(") && row_plain_words(row, language) < 5))
        return false;
    size_t first = word[len] == ' ' ? strspn(word + len + 1, small) : 0;
    size_t second =
        first > 0 && word[len + 1 + first] == ' ' ? strspn(word + len + first + 2, small) : 0;
    bool is_capitalised = len > 1 && word[0] <= 'Z' && strspn(word + 1, small) == len - 1;
    return (is_capitalised && first > 1) ||
           (second > 1 && !language->is_keyword(word + len + 1, first) &&
            !language->is_keyword(word + len + first + 2, second));
}

/* As in 1OPRINT, where no blank shows the end of the number. */
static bool has_misread_prefix(const struct row *row, const struct language *language)
{
    for (size_t end = row->first + 1; end < MIN(row->last, row->first + LONGEST_NUMBER); end++) {
        char c = row->chars[end - 1];
        if (!is_digit(c) && strchr(misread, c) == NULL)
            break;
        if (is_letter(row->chars[end]) &&
            strcspn(row->chars + row->first, "0123456789\n") < end - row->first &&
            try_statement(row, end, language) == WHOLE_STATEMENT)
            return true;
    }
    return false;
}

static bool is_damaged_line(const struct row *row, const struct language *language)
{
    size_t end = number_end(row);
    size_t at = row_skip_blanks(row, end);
    bool has_digit = strcspn(row->chars + row->first, "0123456789\n") < end - row->first;
    bool is_escape = strcspn(row->chars + row->first, "{}\\\n") < end - row->first;
    if (end == row->first || is_escape || (!has_digit && row_likely_number(row) < 0) ||
        row_reads_as_words(row, at, language))
        return false;
    enum progress progress = try_statement(row, at, language);
    if (progress == WHOLE_STATEMENT || (progress == STARTS_STATEMENT && has_digit))
        return row_likely_number(row) >= 0 || row_has_any(row, "=\"") || end - row->first < 4;
    if (!has_digit || row_likely_number(row) < 0)
        return false;
    /* The slip is in the keyword, or the keyword is lost, or belongs to another BASIC. */
    const char *word = row->chars + at;
    size_t len = strcspn(word, " \n\"(:");
    size_t capitals = 0;
    for (size_t i = 0; i < len; i++)
        capitals += word[i] < 'a';
    size_t words = row_plain_words(row, language);
    if (row_has_any(row, "=\"") && words < 4)
        return is_alnum(word[0]) || word[0] == '?' || word[0] == '|';
    bool is_terse = is_letter(word[0]) && !row_mentions(row, " 19") &&
                    (capitals == len ? words <= 2 && row_opens_line(row) &&
                                           !row_has_any(row, "abcdefghijklmnopqrstuvwxyz")
                                     : at + len == row->last && capitals == 0);
    return is_terse ||
           ((capitals * 2 > len || words < 2) && is_nearly_keyword(word, len, language));
}

enum row_class row_classify(const struct row *row, const struct language *language)
{
    size_t end;
    if (row_stands_alone(row, language))
        return ROW_ASIDE;
    if (row_is_only_number(row))
        return ROW_NUMBER;
    if (row_number(row, &end) >= 0 && row_has_statement_at(row, end)) {
        const char *rest = row->chars + row_skip_blanks(row, end);
        /* Colour codes may fill the row before the statement starts. */
        if (strncmp(rest, "\\{", 2) == 0 ||
            try_statement(row, row_skip_blanks(row, end), language) != NO_STATEMENT)
            return ROW_LINE;
    }
    if (is_damaged_line(row, language) || has_misread_prefix(row, language))
        return ROW_DAMAGED;
    if (is_letter(row->chars[row->first]) && !row_reads_as_words(row, row->first, language) &&
        try_statement(row, row->first, language) == WHOLE_STATEMENT)
        return ROW_STATEMENT;
    return has_signs_of_code(row, language) ? ROW_FRAGMENT : ROW_WORDS;
}

void line_scan_character(struct line_scan *scan, uint32_t c)
{
    if (c == '\n')
        *scan = (struct line_scan){ IN_CODE };
    else if (c == '"' && scan->place != IN_REMARK)
        scan->place = scan->place == IN_CODE ? IN_STRING : IN_CODE;
    if (scan->place != IN_CODE || c <= ' ')
        return;
    scan->recent = (uint32_t)(scan->recent << 8 | (uint8_t)to_upper((int)c));
    int before = (int)(scan->recent >> 24);
    if ((scan->recent & 0xFFFFFF) == ('R' << 16 | 'E' << 8 | 'M') &&
        (is_digit(before) || before == ':' || before == '}' || before == 'N'))
        scan->place = IN_REMARK;
}

void line_scan_row(struct line_scan *scan, const struct row *row)
{
    for (size_t at = row->first; at < row->last;) {
        uint32_t c;
        at += utf8_read(row->chars + at, row->last - at, &c);
        line_scan_character(scan, plain_punctuation(c));
    }
}
