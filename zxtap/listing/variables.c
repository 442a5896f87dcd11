#include "zxtap/listing/variables.h"

#include <string.h>

#define SIZE_LIMIT 0xFFFFU
#define DIMENSION_LIMIT 255
#define LONGEST_VALUE 64
#define LOOP_SIZE (1 + 3 * SPECTRUM_NUMBER_SIZE + 3)

static size_t claimed_size(struct bytes bytes)
{
    size_t last = 1;
    switch (variable_kind_of(bytes.data[0])) {
    case VARIABLE_NUMBER:
        return 1 + SPECTRUM_NUMBER_SIZE;
    case VARIABLE_LOOP:
        return LOOP_SIZE;
    case VARIABLE_LONG_NUMBER:
        while (last < bytes.len && (bytes.data[last] & VARIABLE_LAST_CHARACTER) == 0)
            last++;
        return last + 1 + SPECTRUM_NUMBER_SIZE;
    case VARIABLE_STRING:
    case VARIABLE_NUMBER_ARRAY:
    case VARIABLE_STRING_ARRAY:
        return VARIABLE_HEAD_SIZE + get_le16(bytes.data + 1);
    default:
        return 0;
    }
}

size_t variable_size(struct bytes bytes)
{
    size_t size = bytes.len >= VARIABLE_HEAD_SIZE ? claimed_size(bytes) : 0;
    return size <= bytes.len ? size : 0;
}

struct reader {
    const char *text;
    const struct cells *cells;
    size_t at;
    enum arithmetic arithmetic;
    struct buf *out;
    const char *fault;
    bool is_basin; /* the definition names its type */
};

static cell peek(struct reader *r)
{
    while (cell_is_gap(r->cells->items[r->at]))
        r->at++;
    return r->cells->items[r->at];
}

static bool accept(struct reader *r, char c)
{
    bool found = peek(r) == c;
    r->at += found;
    return found;
}

static bool fail(struct reader *r, const char *fault)
{
    r->fault = fault;
    return false;
}

/* The text of the value at the cursor, and its length, which is also its number of cells. */
static const char *value_text(struct reader *r, size_t *len)
{
    peek(r);
    const cell *cells = r->cells->items + r->at;
    for (*len = 0; *len < LONGEST_VALUE && (is_alnum(cells[*len]) || cells[*len] == '.' ||
                                            cells[*len] == '+' || cells[*len] == '-');)
        ++*len;
    return r->text + r->cells->offsets[r->at];
}

static bool read_number(struct reader *r)
{
    size_t len;
    const char *text = value_text(r, &len);
    struct number number;
    if (!number_from_value(text, len, r->arithmetic, &number))
        return fail(r,
                    "expected a decimal in the machine's range, or 0x and ten hexadecimal digits");
    r->at += len;
    buf_add(r->out, number.bytes, SPECTRUM_NUMBER_SIZE);
    return true;
}

static bool read_whole(struct reader *r, long least, long most, long *value)
{
    size_t len;
    const char *text = value_text(r, &len);
    if (!parse_number(text, len, value) || *value < least || *value > most)
        return fail(r, "expected a whole number in range");
    r->at += len;
    return true;
}

static bool read_string(struct reader *r)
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

static bool read_equals(struct reader *r)
{
    return accept(r, '=') || fail(r, "expected '='");
}

static bool set_length(struct reader *r, size_t head)
{
    size_t length = r->out->len - head - VARIABLE_HEAD_SIZE;
    put_le16(r->out->data + head + 1, (unsigned)length);
    return length <= SIZE_LIMIT || fail(r, "the variable is larger than any Spectrum's memory");
}

/* After "(". `bytes` starts as the size of one element; `last` gets the last dimension. */
static bool read_dimensions(struct reader *r, size_t *bytes, size_t *last)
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
static bool read_element(struct reader *r, bool is_string, size_t width)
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

static bool is_only_element(const struct reader *r)
{
    bool quoted = false;
    const cell *c = r->cells->items + r->at;
    for (; *c != CELL_END && (quoted || *c != ','); c++)
        quoted ^= *c == '"';
    return *c == CELL_END;
}

/* Elements that are left out are as DIM makes them. */
static bool read_array(struct reader *r, bool is_string)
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

/* After the value and its comma. */
static bool read_loop(struct reader *r)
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
static size_t read_name(struct reader *r)
{
    size_t start = r->at;
    size_t count = 1;
    buf_add_byte(r->out, r->cells->items[r->at++] & VARIABLE_LETTER_MASK);
    for (cell c; is_alnum(c = peek(r)); count = ++r->at - start)
        buf_add_byte(r->out, c | ' ');
    if (count > 1)
        r->out->data[r->out->len - 1] |= VARIABLE_LAST_CHARACTER;
    return count;
}

/* `kind` gets what the text turns out to define. */
static bool read_definition(struct reader *r, bool is_long, enum variable_kind *kind)
{
    size_t head = r->out->len - 1;
    bool is_string = accept(r, '$');
    r->is_basin = accept(r, ':');
    while (r->is_basin && is_letter(peek(r)))
        r->at++;
    bool is_array = accept(r, '(');
    if (is_array || is_string) {
        *kind = !is_array   ? VARIABLE_STRING
                : is_string ? VARIABLE_STRING_ARRAY
                            : VARIABLE_NUMBER_ARRAY;
        buf_add_le16(r->out, 0);
        if (is_long)
            return fail(r, "the name of a string or array is one letter");
        return (is_array ? read_array(r, is_string) : read_equals(r) && read_string(r)) &&
               set_length(r, head);
    }
    if (!read_equals(r) || !read_number(r))
        return false;
    *kind = is_long ? VARIABLE_LONG_NUMBER : accept(r, ',') ? VARIABLE_LOOP : VARIABLE_NUMBER;
    return *kind != VARIABLE_LOOP || read_loop(r);
}

static bool read_variable(struct reader *r, struct names *names)
{
    if (!is_letter(peek(r)))
        return fail(r, "expected the name of a variable");
    size_t head = r->out->len;
    const cell *name = r->cells->items + r->at;
    size_t name_len = read_name(r);
    enum variable_kind kind = VARIABLE_NUMBER;
    if (!read_definition(r, name_len > 1, &kind))
        return false;
    r->out->data[head] |= kind;
    if (kind == VARIABLE_LONG_NUMBER)
        names_add(names, name, name_len);
    return peek(r) == CELL_END || fail(r, "expected the end of the line");
}

bool variable_read(struct tokenizer *tokenizer, const char *text, size_t len, struct buf *out,
                   struct finding *fault)
{
    cells_read(&tokenizer->cells, text, len, tokenizer->options.notation);
    struct reader r = {
        text, &tokenizer->cells, 0, tokenizer->options.arithmetic, out, NULL, false
    };
    size_t before = out->len;
    if (read_variable(&r, &tokenizer->names))
        return true;
    out->len = before;
    *fault = (struct finding){ NULL, r.fault, tokenizer->cells.offsets[r.at], 1 };
    return false;
}

bool quoted_name_read(const char *text, size_t len, uint8_t name[TAPE_NAME_SIZE], struct span span,
                      struct diag *diag)
{
    struct cells cells = { 0 };
    struct buf codes = { 0 };
    cells_read(&cells, text, len, NOTATION_PLAIN);
    struct reader r = { .text = text, .cells = &cells, .out = &codes };
    bool ok = read_string(&r) && peek(&r) == CELL_END && codes.len <= TAPE_NAME_SIZE;
    if (!ok)
        diag_error(diag, span, "expected a name of up to %d characters, in quotes", TAPE_NAME_SIZE);
    buf_fill(&codes, ' ', TAPE_NAME_SIZE);
    memcpy(name, codes.data, TAPE_NAME_SIZE);
    buf_free(&codes);
    cells_free(&cells);
    return ok;
}
