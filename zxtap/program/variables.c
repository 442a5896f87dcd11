/* Reads a saved variable from the text of a directive or a --data file, into its form in memory. */
#include <string.h>

#include "common/spectrum/variable.h"
#include "zxtap/program/program.h"

#define SIZE_LIMIT 0xFFFFU
#define DIMENSION_LIMIT 255
#define LONGEST_VALUE 64

struct variable_reader {
    const char *text;
    const struct line_cells *cells;
    size_t at;
    enum arithmetic arithmetic;
    struct buf *out;
    const char *fault;
    bool is_basin; /* the definition names its type */
};

static cell peek(struct variable_reader *r)
{
    while (cell_is_gap(r->cells->items[r->at]))
        r->at++;
    return r->cells->items[r->at];
}

static bool accept(struct variable_reader *r, char c)
{
    bool found = peek(r) == c;
    r->at += found;
    return found;
}

static bool fail(struct variable_reader *r, const char *fault)
{
    r->fault = fault;
    return false;
}

/* The text of the value at the cursor, and its length, which is also its number of cells. */
static const char *value_text(struct variable_reader *r, size_t *len)
{
    peek(r);
    const cell *cells = r->cells->items + r->at;
    for (*len = 0; *len < LONGEST_VALUE && (is_alnum(cells[*len]) || cells[*len] == '.' ||
                                            cells[*len] == '+' || cells[*len] == '-');)
        ++*len;
    return r->text + r->cells->offsets[r->at];
}

static bool read_number(struct variable_reader *r)
{
    size_t len;
    const char *text = value_text(r, &len);
    struct stored_number number;
    if (!zxtap_encode_value(text, len, r->arithmetic, &number))
        return fail(r,
                    "expected a decimal in the machine's range, or 0x and ten hexadecimal digits");
    r->at += len;
    buf_add(r->out, number.bytes, SPECTRUM_NUMBER_SIZE);
    return true;
}

static bool read_whole(struct variable_reader *r, long least, long most, long *value)
{
    size_t len;
    const char *text = value_text(r, &len);
    if (!parse_number(text, len, value) || *value < least || *value > most)
        return fail(r, "expected a whole number in range");
    r->at += len;
    return true;
}

static bool read_string(struct variable_reader *r)
{
    if (!accept(r, '"'))
        return fail(r, "expected a string in quotes");
    for (const cell *cells = r->cells->items;; r->at++) {
        if (cells[r->at] == '"' && cells[++r->at] != '"')
            return true;
        if (cells[r->at] >= CELL_FOLDED)
            return fail(r, cells[r->at] == CELL_END ? "this string has no closing quote"
                                                    : "the Spectrum has no such character");
        buf_add_byte(r->out, cell_code(cells[r->at]));
    }
}

static bool read_equals(struct variable_reader *r)
{
    return accept(r, '=') || fail(r, "expected '='");
}

static bool set_length(struct variable_reader *r, size_t head)
{
    size_t length = r->out->len - head - SINCLAIR_VARIABLE_HEAD_SIZE;
    put_le16(r->out->data + head + 1, (unsigned)length);
    return length <= SIZE_LIMIT || fail(r, "the variable is larger than any Spectrum's memory");
}

/* After "(". `bytes` starts as the size of one element; `last` gets the last dimension. */
static bool read_dimensions(struct variable_reader *r, size_t *bytes, size_t *last)
{
    size_t count_at = r->out->len;
    buf_add_byte(r->out, 0);
    do {
        long size;
        if (!read_whole(r, 1, SIZE_LIMIT, &size))
            return false;
        *last = (size_t)size;
        *bytes *= *last;
        if (*bytes > SIZE_LIMIT || r->out->data[count_at]++ == DIMENSION_LIMIT)
            return fail(r, "the array is larger than any Spectrum's memory");
        buf_add_le16(r->out, (unsigned)size);
    } while (accept(r, ','));
    return accept(r, ')') || fail(r, "expected ')'");
}

/* A string is filled out to the last dimension with spaces. BASin gives all rows as one. */
static bool read_element(struct variable_reader *r, bool is_string, size_t width)
{
    size_t end = r->out->len + width;
    if (!is_string)
        return read_number(r);
    if (!read_string(r))
        return false;
    if (r->out->len > end)
        return fail(r, "this string is longer than the array's last dimension");
    buf_fill(r->out, ' ', end - r->out->len);
    return true;
}

static bool is_only_element(const struct variable_reader *r)
{
    bool quoted = false;
    const cell *c = r->cells->items + r->at;
    for (; *c != CELL_END && (quoted || *c != ','); c++)
        quoted ^= *c == '"';
    return *c == CELL_END;
}

/* Elements that are left out are as DIM makes them. */
static bool read_array(struct variable_reader *r, bool is_string)
{
    size_t bytes = is_string ? 1 : SPECTRUM_NUMBER_SIZE;
    size_t width = 0;
    if (!read_dimensions(r, &bytes, &width))
        return false;
    size_t end = r->out->len + bytes;
    for (bool more = accept(r, '='); more; more = accept(r, ',')) {
        if (r->out->len == end)
            return fail(r, "the array has no room for this element");
        if (!read_element(r, is_string,
                          r->is_basin && is_only_element(r) ? end - r->out->len : width))
            return false;
    }
    buf_fill(r->out, is_string ? ' ' : 0, end - r->out->len);
    return true;
}

/* Reads the rest of a loop's variable, after its value and the comma. */
static bool read_loop(struct variable_reader *r)
{
    long line;
    long statement;
    if (!read_number(r) || !accept(r, ',') || !read_number(r) || !accept(r, ',') ||
        !read_whole(r, 0, SIZE_LIMIT, &line) || !accept(r, ',') ||
        !read_whole(r, 0, UINT8_MAX, &statement))
        return fail(r, "a loop has a value, a limit, a step, a line and a statement");
    buf_add_le16(r->out, (unsigned)line);
    buf_add_byte(r->out, (unsigned)statement);
    return true;
}

/* Stores the name as that of a number. Returns how many cells it has, with any spaces inside it. */
static size_t read_name(struct variable_reader *r)
{
    size_t start = r->at;
    size_t count = 1;
    buf_add_byte(r->out, r->cells->items[r->at++] & SINCLAIR_LETTER_MASK);
    for (cell c; is_alnum(c = peek(r)); count = ++r->at - start)
        buf_add_byte(r->out, c | ' ');
    if (count > 1)
        r->out->data[r->out->len - 1] |= SINCLAIR_NAME_END;
    return count;
}

/* `kind` gets what the text turns out to define. */
static bool read_definition(struct variable_reader *r, bool is_long,
                            enum sinclair_variable_kind *kind)
{
    size_t head = r->out->len - 1;
    bool is_string = accept(r, '$');
    r->is_basin = accept(r, ':');
    while (r->is_basin && is_letter(peek(r)))
        r->at++;
    bool is_array = accept(r, '(');
    if (is_array || is_string) {
        *kind = !is_array   ? SINCLAIR_STRING
                : is_string ? SINCLAIR_STRING_ARRAY
                            : SINCLAIR_NUMBER_ARRAY;
        buf_add_le16(r->out, 0);
        if (is_long)
            return fail(r, "the name of a string or array is one letter");
        return (is_array ? read_array(r, is_string) : read_equals(r) && read_string(r)) &&
               set_length(r, head);
    }
    if (!read_equals(r) || !read_number(r))
        return false;
    *kind = is_long ? SINCLAIR_LONG_NAME : accept(r, ',') ? SINCLAIR_LOOP : SINCLAIR_SHORT_NAME;
    return *kind != SINCLAIR_LOOP || read_loop(r);
}

static bool read_variable(struct variable_reader *r, struct assigned_names *names)
{
    if (!is_letter(peek(r)))
        return fail(r, "expected the name of a variable");
    size_t head = r->out->len;
    const cell *name = r->cells->items + r->at;
    size_t name_len = read_name(r);
    enum sinclair_variable_kind kind = SINCLAIR_SHORT_NAME;
    if (!read_definition(r, name_len > 1, &kind))
        return false;
    r->out->data[head] |= kind;
    if (kind == SINCLAIR_LONG_NAME)
        zxtap_add_name(names, name, name_len);
    return peek(r) == CELL_END || fail(r, "expected the end of the line");
}

bool zxtap_read_variable(struct tokenizer *tokenizer, const char *text, size_t len, struct buf *out,
                         struct finding *fault)
{
    zxtap_read_cells(&tokenizer->cells, text, len, tokenizer->options.notation);
    struct variable_reader r = {
        text, &tokenizer->cells, 0, tokenizer->options.arithmetic, out, NULL, false
    };
    size_t before = out->len;
    if (read_variable(&r, &tokenizer->names))
        return true;
    out->len = before;
    *fault = (struct finding){ NULL, r.fault, tokenizer->cells.offsets[r.at], 1 };
    return false;
}

bool zxtap_read_name(const char *text, size_t len, uint8_t name[TAPE_NAME_SIZE], struct span span,
                     struct diag *diag)
{
    struct line_cells cells = { 0 };
    struct buf codes = { 0 };
    zxtap_read_cells(&cells, text, len, NOTATION_PLAIN);
    struct variable_reader r = { .text = text, .cells = &cells, .out = &codes };
    bool ok = read_string(&r) && peek(&r) == CELL_END && codes.len <= TAPE_NAME_SIZE;
    if (!ok)
        diag_error(diag, span, "expected a name of up to %d characters, in quotes", TAPE_NAME_SIZE);
    buf_fill(&codes, ' ', TAPE_NAME_SIZE);
    memcpy(name, codes.data, TAPE_NAME_SIZE);
    buf_free(&codes);
    zxtap_free_cells(&cells);
    return ok;
}
