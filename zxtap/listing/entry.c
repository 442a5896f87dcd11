#include "zxtap/listing/entry.h"

#include <string.h>

#include "common/base/utf8.h"
#include "common/text/decode.h"
#include "zxtap/basic/labels.h"

#define LARGE_NUMBER 1000000L

size_t skip_gaps(const char *text, size_t at, size_t end)
{
    while (at < end) {
        uint32_t character = (uint8_t)text[at];
        size_t size = character < 0x80 ? 1 : utf8_read(text + at, end - at, &character);
        if (character != ' ' && (is_digit((int)character) || plain_punctuation(character) != ' '))
            break;
        at += size;
    }
    return at;
}

static bool has_at(const char *text, size_t at, size_t end, const char *word)
{
    return end - at >= strlen(word) && is_word(text + at, strlen(word), word);
}

static bool is_basin_header(const char *text, size_t at, size_t end)
{
    if (has_at(text, at, end, "Var ")) {
        const char *colon = memchr(text + at, ':', end - at);
        size_t type = colon != NULL ? skip_gaps(text, (size_t)(colon - text) + 1, end) : end;
        return has_at(text, type, end, "Num") || has_at(text, type, end, "Str");
    }
    bool is_check = has_at(text, at, end, "Check ");
    if (!is_check && !has_at(text, at, end, "Auto "))
        return false;
    size_t first = skip_gaps(text, at + (is_check ? strlen("Check") : strlen("Auto")), end);
    if (!is_check && first < end && text[first] == '@')
        return true;
    for (at = first; at < end && (is_check ? hex_value(text[at]) >= 0 : is_digit(text[at]));)
        at++;
    return (is_check ? at - first == 8 : at > first) && skip_gaps(text, at, end) == end;
}

static long read_number(const char *text, size_t *at, size_t end)
{
    if (*at == end || !is_digit(text[*at]))
        return NO_NUMBER;
    long number = 0;
    for (; *at < end && is_digit(text[*at]); ++*at)
        number = MIN(number * 10 + text[*at] - '0', LARGE_NUMBER);
    return number;
}

/* "@name:" before a line, or "@name" alone. Returns what follows it. */
static size_t read_label(const char *text, size_t at, struct entry *entry)
{
    size_t len = label_length(text + at + 1, entry->end - at - 1);
    size_t after = at + 1 + len;
    bool has_colon = after < entry->end && text[after] == ':';
    size_t next = skip_gaps(text, after + has_colon, entry->end);
    if (len == 0 || (!has_colon && next < entry->end))
        return at;
    entry->label = at + 1;
    entry->label_len = len;
    return next;
}

/* The editor drops even real spaces before a line's number. */
static size_t skip_to_number(const char *text, size_t at, size_t end)
{
    static const char space[] = "\\{32}";
    size_t next = at;
    while (text[next] == '\\' && has_at(text, next, end, space))
        next = skip_gaps(text, next + strlen(space), end);
    return next < end && is_digit(text[next]) ? next : at;
}

struct entry entry_read(const char *text, size_t len, size_t at)
{
    const char *line_end = memchr(text + at, '\n', len - at);
    size_t end = line_end != NULL ? (size_t)(line_end - text) : len;
    at = skip_gaps(text, at, end);
    struct entry entry = { ENTRY_NOTHING, 0, 0, at, at, end, NO_NUMBER, NO_NUMBER };
    if (at == end)
        return entry;
    if (text[at] == '#') {
        if (end - at > 2 && text[at + 1] == '!' && is_letter(text[at + 2])) {
            entry.kind = ENTRY_DIRECTIVE;
            entry.body = at + 2;
        }
        return entry;
    }
    if (is_letter(text[at]) && is_basin_header(text, at, end)) {
        entry.kind = ENTRY_BASIN;
        return entry;
    }
    if (text[at] == '@')
        at = read_label(text, at, &entry);
    entry.kind = at < end ? ENTRY_LINE : ENTRY_LABEL;
    entry.start = entry.body = at < end ? skip_to_number(text, at, end) : at;
    entry.number = read_number(text, &entry.body, end);
    if (entry.number != NO_NUMBER && end - entry.body > 1 && text[entry.body] == '+' &&
        is_digit(text[entry.body + 1])) {
        entry.body++;
        entry.step = read_number(text, &entry.body, end);
    }
    return entry;
}
