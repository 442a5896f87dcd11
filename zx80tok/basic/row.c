#include "zx80tok/basic/row.h"

/* In SYNC's notation a wrapped row may start with "#", so a comment's has a space after it. */
static bool starts_comment(enum notation notation, const char *text, size_t len, size_t at)
{
    if (text[at] != '#')
        return false;
    return notation != NOTATION_SYNC || (at == 0 && len > 1 && is_blank(text[1]));
}

struct row row_read(enum notation notation, const char *text, size_t len)
{
    struct row row = { .kind = ROW_BLANK };
    size_t at = skip_spaces(text, len, 0);
    if (at < len && text[at] == '@') {
        size_t name_len = zx80_label_length(text + at + 1, len - at - 1);
        size_t colon = at + 1 + name_len;
        if (name_len > 0 && colon < len && text[colon] == ':') {
            row.label = at + 1;
            row.label_len = name_len;
            at = skip_spaces(text, len, colon + 1);
        }
    }
    row.start = row.body = at;
    if (at + 2 < len && text[at] == '#' && text[at + 1] == '!' && is_letter(text[at + 2])) {
        row.kind = ROW_DIRECTIVE;
        row.body = at + 2;
    } else if (at < len && !starts_comment(notation, text, len, at)) {
        row.kind = is_digit(text[at]) ? ROW_NUMBERED : ROW_UNNUMBERED;
        for (; row.body < len && is_digit(text[row.body]); row.body++)
            row.number = MIN(row.number * 10 + (unsigned)(text[row.body] - '0'), ROW_HUGE_NUMBER);
    }
    return row;
}

bool row_is_aside(const struct row *row)
{
    return row->kind == ROW_BLANK || row->kind == ROW_DIRECTIVE;
}
