#include "common/text/line_start.h"

#include <string.h>

bool row_starts_statement(const struct row *row, const struct language *language)
{
    size_t end = row->first;
    while (end < row->last && is_alnum(row->chars[end]))
        end++;
    size_t word = end + strspn(row->chars + end, " ");
    if (word == end || !is_letter(row->chars[word]))
        return false;
    struct buf line = { 0 };
    struct buf stored = { 0 };
    size_t reached = 0;
    buf_printf(&line, "1 %.*s", (int)(row->len - word), row->chars + word);
    bool parses =
        language->try_line(language->context, buf_str(&line), line.len, &stored, &reached);
    buf_free(&line);
    buf_free(&stored);
    return parses || reached > strlen("1 ");
}

bool row_is_running_head(const struct row *row, const struct language *language)
{
    static const char *const signs[] = { " 197", " 198", " 199", "magazine", "issue", "vol" };
    bool has_sign = false;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        has_sign = has_sign || row_mentions(row, signs[i]);
    return has_sign && row_plain_words(row, language) > 1 && !row_starts_statement(row, language);
}

bool row_has_misread_number(const struct row *row)
{
    const char *word = row->chars + row->first;
    size_t len = strspn(word, "0123456789OIlSB");
    return len <= 4 && word[len] == ' ' && strcspn(word, "0123456789") < len &&
           strspn(word, "0123456789") < len;
}
