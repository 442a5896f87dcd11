/*
 * Directives hold what a program stores besides its lines, as in "#!seed 12  # for RND". Each
 * tokenizer has its own set of them, and reads their arguments with these functions.
 */
#include "common/basic/listing.h"

struct directive_reader directive_open(const struct text *text, const struct listing_row *row,
                                       struct diag *diag)
{
    const char *chars = text_chars(text);
    size_t name_end = row->body;
    while (name_end < row->end && (is_letter(chars[name_end]) || chars[name_end] == '-'))
        name_end++;
    size_t at = listing_skip_blanks(chars, name_end, row->end);
    size_t end = row->end;
    while (end > at && is_blank(chars[end - 1]))
        end--;
    return (struct directive_reader){ text, diag, row->body, name_end - row->body, at, end };
}

bool directive_is(const struct directive_reader *d, const char *name)
{
    return is_word(text_chars(d->text) + d->name, d->name_len, name);
}

static int choose(const struct directive_reader *d, size_t at, size_t len,
                  const char *const *choices)
{
    int choice = choice_find(choices, text_chars(d->text) + at, len);
    if (choice < 0) {
        struct arena arena = { 0 };
        diag_error(d->diag, text_span(d->text, at, len), "expected %s",
                   choice_list(&arena, choices));
        arena_free(&arena);
    }
    return choice;
}

int directive_read_name(const struct directive_reader *d, const char *const *names)
{
    return choose(d, d->name, d->name_len, names);
}

/* Moves past the next word, and returns where it starts. */
static size_t take_word(struct directive_reader *d)
{
    const char *chars = text_chars(d->text);
    size_t start = listing_skip_blanks(chars, d->at, d->end);
    for (d->at = start; d->at < d->end && !is_blank(chars[d->at]);)
        d->at++;
    return start;
}

int directive_read_choice(struct directive_reader *d, const char *const *choices)
{
    size_t start = take_word(d);
    int choice = choose(d, start, d->at - start, choices);
    return choice >= 0 && directive_read_end(d) ? choice : -1;
}

bool directive_read_number(struct directive_reader *d, unsigned *value)
{
    size_t start = take_word(d);
    long number;
    if (!parse_number(text_chars(d->text) + start, d->at - start, &number) || number > UINT16_MAX) {
        diag_error(d->diag, text_span(d->text, start, d->at - start),
                   "expected a number from 0 to 65535");
        return false;
    }
    *value = (unsigned)number;
    return true;
}

static bool is_at_end(struct directive_reader *d)
{
    d->at = listing_skip_blanks(text_chars(d->text), d->at, d->end);
    return d->at == d->end || text_chars(d->text)[d->at] == '#';
}

void directive_read_hex(struct directive_reader *d, struct buf *out, size_t limit)
{
    for (; !is_at_end(d); d->at += 2) {
        int byte = d->at + 1 < d->end ? hex_pair(text_chars(d->text) + d->at) : -1;
        if (byte < 0) {
            diag_error(d->diag, text_span(d->text, d->at, 1), "expected a byte as two hex digits");
            return;
        }
        if (out->len == limit) {
            diag_error(d->diag, text_span(d->text, d->at, 2), "too many bytes: the most is %zu",
                       limit);
            return;
        }
        buf_add_byte(out, (unsigned)byte);
    }
}

bool directive_read_end(struct directive_reader *d)
{
    if (is_at_end(d))
        return true;
    diag_error(d->diag, text_span(d->text, d->at, d->end - d->at), "expected the end of the row");
    return false;
}

void directive_write_hex(struct buf *out, const char *name, struct bytes bytes, bool is_spaced,
                         const char *comment)
{
    size_t per_row = is_spaced ? 16 : 32;
    for (size_t row = 0; row < bytes.len; row += per_row) {
        buf_printf(out, "#!%s", name);
        for (size_t i = row; i < MIN(row + per_row, bytes.len); i++)
            buf_printf(out, "%s%02X", is_spaced || i == row ? " " : "", bytes.data[i]);
        if (row == 0 && comment != NULL)
            buf_printf(out, "  # %s", comment);
        buf_add_byte(out, '\n');
    }
}
