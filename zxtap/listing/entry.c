#include "zxtap/listing/entry.h"

#include <string.h>

#include "common/base/utf8.h"
#include "common/text/decode.h"
#include "zxtap/basic/labels.h"

#define LARGE_NUMBER 1000000L

size_t skip_gaps(const char *text, size_t at, size_t end)
{
    for (;;) {
        while (at < end && is_blank(text[at]))
            at++;
        if (at >= end || (uint8_t)text[at] < 0x80)
            return at;
        uint32_t character;
        size_t size = utf8_read(text + at, end - at, &character);
        if (plain_punctuation(character) != ' ')
            return at;
        at += size;
    }
}

static bool has_at(const char *text, size_t at, size_t end, const char *word)
{
    return has_prefix(text + at, end - at, word);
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

static inline long read_number(const char *text, size_t *at, size_t end)
{
    size_t next = *at;
    long number = 0;
    for (; next < end && is_digit(text[next]); next++)
        number = MIN(number * 10 + text[next] - '0', LARGE_NUMBER);
    if (next == *at)
        return NO_NUMBER;
    *at = next;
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

/* For a row that does not start with a digit: finds its kind, and where a number would be. */
static void read_opening(const char *text, struct entry *entry)
{
    size_t end = entry->end;
    size_t at = entry->start = entry->body = skip_gaps(text, entry->start, end);
    if (at == end || text[at] == '#') {
        bool is_directive = end - at > 2 && text[at + 1] == '!' && is_letter(text[at + 2]);
        entry->kind = is_directive ? ENTRY_DIRECTIVE : ENTRY_NOTHING;
        entry->body += is_directive ? 2 : 0;
    } else if (is_letter(text[at]) && is_basin_header(text, at, end)) {
        entry->kind = ENTRY_BASIN;
    } else {
        if (text[at] == '@')
            at = read_label(text, at, entry);
        entry->kind = at < end ? ENTRY_LINE : ENTRY_LABEL;
        entry->start = entry->body = at < end ? skip_to_number(text, at, end) : at;
    }
}

struct entry entry_read(const char *text, size_t len, size_t at)
{
    const char *line_end = memchr(text + at, '\n', len - at);
    size_t end = line_end != NULL ? (size_t)(line_end - text) : len;
    while (at < end && text[at] == ' ')
        at++;
    struct entry entry = { ENTRY_LINE, 0, 0, at, at, end, NO_NUMBER, NO_NUMBER };
    if (at == end || !is_digit(text[at]))
        read_opening(text, &entry);
    if (entry.kind != ENTRY_LINE)
        return entry;
    entry.number = read_number(text, &entry.body, end);
    if (entry.number != NO_NUMBER && end - entry.body > 1 && text[entry.body] == '+' &&
        is_digit(text[entry.body + 1])) {
        entry.body++;
        entry.step = read_number(text, &entry.body, end);
    }
    return entry;
}
