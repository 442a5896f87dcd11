/* Numbers, labels, strings and remarks. */
#include <string.h>

#include "zxtap/basic/parser.h"

static void store_number(struct line_parser *p, struct stored_number number)
{
    uint8_t *room = parser_room(p, 1 + SPECTRUM_NUMBER_SIZE);
    room[0] = SPECTRUM_NUMBER;
    memcpy(room + 1, number.bytes, SPECTRUM_NUMBER_SIZE);
}

/* Stores the number that an annotation gives, or else the usual one. */
bool zxtap_parse_hidden_number(struct line_parser *p, struct stored_number usual)
{
    if (p->cells[p->at] == CELL_NUMBER) {
        const uint32_t *offsets = p->tokenizer->cells.offsets + p->at;
        size_t start = offsets[0] + strlen(NUMBER_ANNOTATION);
        if (!zxtap_encode_value(p->text + start, offsets[1] - 1 - start,
                                p->tokenizer->options.arithmetic, &usual))
            return zxtap_fail(p, p->at, p->at + 1,
                              "NUMBER takes a decimal, or 0x and ten hexadecimal digits");
        p->at++;
    }
    store_number(p, usual);
    return true;
}

/* Passes spaces if the literal goes on after them. Those are stored, as the editor does. */
static bool goes_on_with(struct line_parser *p, bool (*wanted)(int))
{
    size_t next = zxtap_look_past(p, p->at);
    if (!wanted(cell_value(p->cells[next])))
        return false;
    parser_store_cells(p, next - p->at);
    return true;
}

static void take_character(struct line_parser *p)
{
    buf_add_byte(&p->tokenizer->digits, cell_code(p->cells[p->at]));
    parser_store(p);
}

static void take_digits(struct line_parser *p)
{
    while (is_digit(cell_value(p->cells[p->at])))
        take_character(p);
}

static bool is_e(int c)
{
    return c == 'e' || c == 'E';
}

static bool is_sign(int c)
{
    return c == '+' || c == '-';
}

static bool is_bit(int c)
{
    return c == '0' || c == '1';
}

/* Most literals are small whole numbers, for which the ROM's arithmetic is exact. */
static bool take_small_integer(struct line_parser *p, uint16_t *value)
{
    const cell *cells = p->cells + p->at;
    size_t count = 0;
    uint32_t sum = 0;
    for (; is_digit(cell_value(cells[count])) && sum <= UINT16_MAX; count++)
        sum = sum * 10 + cell_code(cells[count]) - '0';
    if (sum > UINT16_MAX || cell_value(cells[count]) == '.' || is_e(cell_value(cells[count])))
        return false;
    parser_store_cells(p, count);
    *value = (uint16_t)sum;
    return true;
}

/* The ROM passes over spaces everywhere but in and just after a run of whole digits. */
bool zxtap_parse_number_literal(struct line_parser *p)
{
    uint16_t small;
    if (take_small_integer(p, &small)) {
        parser_peek(p);
        return zxtap_parse_hidden_number(p, number_from_integer(small));
    }
    struct buf *digits = &p->tokenizer->digits;
    size_t start = p->at;
    digits->len = 0;
    take_digits(p);
    bool has_point = cell_value(p->cells[p->at]) == '.';
    if (has_point) {
        do
            take_character(p);
        while (goes_on_with(p, is_digit));
        if (digits->len == 1)
            return zxtap_expected(p, "a digit after the point");
    }
    if (has_point ? goes_on_with(p, is_e) : is_e(cell_value(p->cells[p->at]))) {
        take_character(p);
        if (goes_on_with(p, is_sign))
            take_character(p);
        if (!goes_on_with(p, is_digit))
            return zxtap_expected(p, "the digits of an exponent");
        take_digits(p);
    }
    struct stored_number number;
    if (!zxtap_encode_literal((const char *)digits->data, digits->len,
                              p->tokenizer->options.arithmetic, &number))
        return zxtap_fail(p, start, p->at, "this number is beyond the machine's range");
    parser_peek(p);
    return zxtap_parse_hidden_number(p, number);
}

/* After BIN. zmakebas's "BIN 0x1F" runs too, since only the hidden number counts. */
bool zxtap_parse_binary_literal(struct line_parser *p)
{
    parser_peek(p);
    size_t start = p->at;
    unsigned long value = 0;
    if (p->cells[start] == '0' && to_upper(p->cells[start + 1]) == 'X' &&
        hex_value(p->cells[start + 2]) >= 0) {
        for (parser_store_cells(p, 2); hex_value(p->cells[p->at]) >= 0; parser_store(p))
            value = MIN(value, 0x10000U) * 16 + (unsigned long)hex_value(p->cells[p->at]);
    } else {
        for (; goes_on_with(p, is_bit); parser_store(p))
            value = MIN(value, 0x10000U) * 2 + (cell_code(p->cells[p->at]) == '1');
    }
    if (value > UINT16_MAX)
        return zxtap_fail(p, start, p->at, "BIN takes at most 16 bits");
    parser_peek(p);
    return zxtap_parse_hidden_number(p, number_from_integer((uint16_t)value));
}

/* Stores the digits of the line that the @ at the cursor names; NULL if it names none. */
static const struct line_label *take_label(struct line_parser *p)
{
    const uint32_t *offsets = p->tokenizer->cells.offsets;
    size_t start = offsets[p->at] + 1;
    const struct line_label *label =
        line_labels_find(&p->tokenizer->labels, p->text + start, p->len - start);
    if (label == NULL)
        return NULL;
    buf_printf(&p->out->bytes, "%u", label->number);
    while (offsets[p->at] < start + label->len)
        p->at++;
    return label;
}

bool zxtap_parse_label(struct line_parser *p)
{
    const struct line_label *label = take_label(p);
    if (label != NULL)
        return zxtap_parse_hidden_number(p, number_from_integer((uint16_t)label->number));
    size_t start = p->tokenizer->cells.offsets[p->at] + 1;
    size_t len = line_label_length(&p->tokenizer->labels, p->text + start, p->len - start);
    return zxtap_fail(p, p->at, p->at + 1 + len, "there is no label '@%.*s'", (int)len,
                      p->text + start);
}

/* The bulk of any string or remark: what needs no second look. */
static void take_ordinary_text(struct line_parser *p)
{
    struct buf *out = &p->out->bytes;
    uint8_t *next = parser_room(p, p->tokenizer->cells.count - p->at);
    const cell *c = p->cells + p->at;
    for (; *c < CELL_RAW && *c != '"' && *c != '@'; c++)
        *next++ = (uint8_t)*c;
    out->len = (size_t)(next - out->data);
    p->at = (size_t)(c - p->cells);
}

/* Takes a character of a string or remark, if it is one that the machine has. */
static bool take_text(struct line_parser *p)
{
    cell c = p->cells[p->at];
    if (c == '@' && p->tokenizer->options.labels_in_text && take_label(p) != NULL)
        return true;
    if (c < CELL_FOLDED) {
        parser_store(p);
        take_ordinary_text(p);
        return true;
    }
    if (p->tokenizer->options.notation != NOTATION_BAS2TAP ||
        p->text[p->tokenizer->cells.offsets[p->at]] != '\t')
        return false;
    buf_add_byte(&p->out->bytes, SPECTRUM_COMMA);
    p->at++;
    return true;
}

static bool is_quote(cell c, cell opening, bool checked)
{
    return c == '"' || c == opening || (checked && c == (CELL_RAW | '"'));
}

bool zxtap_parse_string(struct line_parser *p, bool checked)
{
    size_t start = p->at;
    cell opening = p->cells[start];
    do {
        for (parser_store(p); !is_quote(p->cells[p->at], opening, checked);) {
            cell c = p->cells[p->at];
            if (!checked && (c == CELL_END || c == CELL_NO_ENTER))
                return true;
            if (c == CELL_END)
                return zxtap_fail(p, start, p->at, "this string has no closing quote");
            if (checked && c == (CELL_RAW | SPECTRUM_ENTER))
                return zxtap_fail(p, p->at, p->at + 1, "code 13 would end the line in this string");
            if (!take_text(p))
                return zxtap_fail_cell(p);
        }
        parser_store(p);
    } while (is_quote(p->cells[p->at], opening, checked));
    return true;
}

bool zxtap_parse_remark(struct line_parser *p)
{
    bool warned = false;
    while (p->cells[p->at] != CELL_END && p->cells[p->at] != CELL_NO_ENTER) {
        cell c = p->cells[p->at];
        if (take_text(p))
            continue;
        if (!cell_has_code(c))
            return zxtap_fail_cell(p);
        if (!warned)
            zxtap_warn(p, W_REPLACED_CHARACTER, p->at, p->at + 1,
                       "the Spectrum lacks this character, so the remark gets '%c'", cell_code(c));
        warned = true;
        parser_store(p);
    }
    return true;
}
