#include "common/text/rows.h"

#include <string.h>

#include "common/base/utf8.h"
#include "common/text/text.h"

#define MOST_DIGITS 5

/* The character at `at` in its plain form; moves `at` past it. */
static inline uint32_t take(const struct row *row, size_t *at)
{
    uint32_t character = (uint8_t)row->chars[*at];
    if (character >= ' ' && character <= '~') {
        ++*at;
        return character;
    }
    *at += utf8_read(row->chars + *at, row->len - *at, &character);
    return plain_punctuation(character);
}

size_t row_skip_blanks(const struct row *row, size_t at)
{
    for (size_t next = at; at < row->len && take(row, &next) == ' ';)
        at = next;
    return at;
}

struct row row_at_offset(const struct text *text, size_t offset)
{
    uint32_t len = (uint32_t)(text_line_end(text, offset) - offset);
    struct row row = { text_chars(text) + offset, (uint32_t)offset, len, .last = len };
    row.first = (uint32_t)row_skip_blanks(&row, 0);
    while (row.last > row.first) {
        size_t start = utf8_start(row.chars, row.last - 1);
        size_t next = start;
        if (take(&row, &next) != ' ')
            break;
        row.last = (uint32_t)start;
    }
    return row;
}

struct rows rows_of(const struct text *text)
{
    struct rows rows = { .text = text };
    for (size_t at = 0; at < text_len(text); at += rows.items[rows.count - 1].len + 1)
        VEC_PUSH(&rows, row_at_offset(text, at));
    return rows;
}

void rows_drop_blanks(struct rows *rows)
{
    size_t kept = 0;
    uint32_t blanks = 0;
    uint32_t spaces = 0;
    bool is_double_spaced = true;
    for (size_t i = 0; i < rows->count; i++) {
        if (row_is_blank(&rows->items[i])) {
            blanks++;
            spaces += (uint32_t)row_width(&rows->items[i]);
            continue;
        }
        is_double_spaced &= kept == 0 || blanks > 0;
        rows->items[kept] = rows->items[i];
        rows->items[kept].blanks_above = blanks;
        rows->items[kept++].spaces_above = spaces;
        blanks = spaces = 0;
    }
    rows->count = kept;
    for (size_t i = 1; i < kept && is_double_spaced && kept > 2; i++)
        rows->items[i].blanks_above = (rows->items[i].blanks_above - 1) / 2;
}

size_t row_indent(const struct row *row)
{
    return utf8_count(row->chars, row->first);
}

size_t row_width(const struct row *row)
{
    return utf8_count(row->chars, row->len);
}

size_t row_last_word_length(const struct row *row)
{
    size_t start = row->last;
    while (start > 0 && is_word_character(row->chars[start - 1]))
        start--;
    return row->last - start;
}

struct cut_word row_cut_word(const struct row *row)
{
    struct cut_word cut = { .left = row_last_word_length(row - 1),
                            .right = word_length(row_body(row), row_body_len(row)) };
    cut.left = MIN(cut.left, sizeof cut.whole / 2 - 1);
    cut.right = MIN(cut.right, sizeof cut.whole / 2);
    memcpy(cut.whole, row[-1].chars + row[-1].last - cut.left, cut.left);
    memcpy(cut.whole + cut.left, row_body(row), cut.right);
    return cut;
}

struct span row_span(const struct text *text, const struct row *row)
{
    return text_span(text, row->offset + row->first, row_body_len(row));
}

void row_copy(const struct text *text, const struct row *row, size_t from, struct text *out)
{
    text_add_text(out, text, row->offset + from, row->len - from);
    text_add_char(out, '\n');
}

long row_number(const struct row *row, size_t *end)
{
    size_t at = row->first;
    long number = 0;
    for (; at < row->len && at - row->first <= MOST_DIGITS && is_digit(row->chars[at]); at++)
        number = number * 10 + (row->chars[at] - '0');
    if (end != NULL)
        *end = at;
    return at > row->first && at - row->first <= MOST_DIGITS ? number : -1;
}

bool row_is_only_number(const struct row *row)
{
    size_t end;
    return row_number(row, &end) >= 0 && end == row->last;
}

bool row_opens_line(const struct row *row)
{
    size_t end;
    return row_number(row, &end) >= 0 && row_has_statement_at(row, end);
}

bool row_has_statement_at(const struct row *row, size_t end)
{
    if (end == row->last)
        return false;
    size_t next = row_skip_blanks(row, end);
    /* On the Atari, "?" is PRINT and "." is REM. */
    return is_letter(row->chars[next]) || row->chars[next] == '?' ||
           (row->chars[next] == ':' && next + 1 == row->last) ||
           (next > end && strchr("\\{:.", row->chars[next]) != NULL);
}

bool row_stands_alone(const struct row *row, const struct language *language)
{
    return language->is_aside != NULL &&
           language->is_aside(language->context, row->chars, row->len);
}

bool row_mentions(const struct row *row, const char *word)
{
    for (size_t at = row->first; at + strlen(word) <= row->last; at++) {
        if (is_word(row->chars + at, strlen(word), word))
            return true;
    }
    return false;
}

bool row_starts_sentence(const struct row *row)
{
    const char *word = row->chars + row->first;
    size_t len = 1 + (row->first < row->len ? strspn(word + 1, "abcdefghijklmnopqrstuvwxyz") : 0);
    return word[0] >= 'A' && word[0] <= 'Z' && len > 1 && strchr(" .,:", word[len]) != NULL;
}

bool row_has_any(const struct row *row, const char *characters)
{
    for (size_t at = row->first; at < row->last;) {
        uint32_t character = take(row, &at);
        if (character < 0x80 && strchr(characters, (int)character) != NULL)
            return true;
    }
    return false;
}

/* Passes what lies before the next blank. Returns its letters' length if it is a word, or else 0.
 */
static size_t pass_word(const struct row *row, size_t *at, char comment)
{
    size_t start = *at;
    size_t letters = 0;
    bool plain = true;
    bool quoted = false;
    for (size_t next = *at; *at < row->last; *at = next) {
        uint32_t c = take(row, &next);
        if (c == ' ' && !quoted)
            break;
        if (comment != '\0' && c == (uint32_t)comment && !quoted) {
            *at = row->last;
            break;
        }
        quoted = quoted != (c == '"');
        bool is_accented = c >= 0xC0 && c < 0x250;
        bool joins_parts = (c == '\'' || c == '-') && letters > 1;
        if ((is_letter((int)c) || is_accented || joins_parts) && letters == *at - start)
            letters = next - start;
        else
            plain = plain && c < 0x80 && strchr(",.:?!", (int)c) != NULL;
    }
    return plain ? letters : 0;
}

size_t row_plain_words(const struct row *row, const struct language *language)
{
    bool is_free = language->layout == LAYOUT_FREE;
    size_t longest = 0;
    size_t run = 0;
    for (size_t at = row->first; at < row->last; at = row_skip_blanks(row, at)) {
        const char *word = row->chars + at;
        size_t letters = pass_word(row, &at, is_free ? language->comment : '\0');
        bool counts = letters > 0 && !(is_free && language->is_keyword(word, letters));
        run = counts ? run + 1 : 0;
        longest = MAX(longest, run);
        /* Declarations are lists of names. */
        if (is_free && row->chars[at - 1] == ',')
            run = 0;
    }
    return longest;
}
