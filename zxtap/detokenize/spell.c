/* Spells a stored line or variable as text, with the spaces that LIST would show. */
#include <string.h>

#include "zxtap/detokenize/detokenize.h"

#define LONGEST_KEYWORD 16

struct line_speller {
    struct buf *out;
    const uint8_t *codes;
    size_t len, at;
    enum line_style style;
    const struct tokenizer *tokenizer;
    bool wants_space; /* the last keyword's own, held back in case the line ends */
    bool in_parameters;
};

static void put_held_space(struct line_speller *s)
{
    if (s->wants_space)
        buf_add_byte(s->out, ' ');
    s->wants_space = false;
}

static void put_escaped(struct line_speller *s)
{
    put_held_space(s);
    buf_printf(s->out, "\\{%u}", s->codes[s->at++]);
}

/* One character, or a control code with its operands, looking no further than `end`. */
static void put_character(struct line_speller *s, size_t end)
{
    put_held_space(s);
    s->at += spectrum_write_one(s->codes + s->at, end - s->at, s->out);
}

static void put_remark(struct line_speller *s)
{
    while (s->at < s->len) {
        if (s->at + 1 == s->len && s->codes[s->at] == ' ')
            put_escaped(s); /* editors strip a space from a row's end */
        else
            put_character(s, s->len);
    }
}

static void put_string(struct line_speller *s)
{
    const uint8_t *close = memchr(s->codes + s->at + 1, '"', s->len - s->at - 1);
    if (close == NULL) {
        put_remark(s);
        return;
    }
    size_t end = (size_t)(close - s->codes);
    while (s->at < end)
        put_character(s, end);
    put_character(s, end + 1);
}

static void put_keyword(struct line_speller *s, const struct keyword_entry *keyword)
{
    uint8_t last = s->out->data[s->out->len - 1];
    bool follows_keyword = s->wants_space || s->at == 0;
    s->wants_space |= !follows_keyword && (keyword_has_space_before(keyword) ||
                                           (is_alnum(last) && keyword->roles != 0));
    put_held_space(s);
    buf_add_str(s->out, keyword->spelling);
    s->at++;
    s->wants_space = keyword->has_space_after || (s->at < s->len && is_alnum(s->codes[s->at]) &&
                                                  is_letter(s->out->data[s->out->len - 1]));
    s->in_parameters = keyword->code == TOKEN_DEF_FN;
}

static bool has_hidden_number_at(const struct line_speller *s, size_t at)
{
    return at + SPECTRUM_NUMBER_SIZE < s->len && s->codes[at] == SPECTRUM_NUMBER;
}

static void put_annotation(struct line_speller *s)
{
    put_held_space(s);
    buf_add_str(s->out, NUMBER_ANNOTATION);
    zxtap_write_value(s->out, s->codes + s->at + 1, s->tokenizer->options.arithmetic);
    buf_add_byte(s->out, '}');
    s->at += 1 + SPECTRUM_NUMBER_SIZE;
}

static bool is_passed_over(const struct line_speller *s, size_t at)
{
    return at < s->len && s->codes[at] <= ' ' && s->codes[at] != SPECTRUM_NUMBER &&
           s->tokenizer->dialect.by_code[s->codes[at]] == NULL;
}

/* Says nothing if the tokenizer will arrive at the same bytes in the same place. */
static void put_hidden_number(struct line_speller *s, const struct stored_number *usual,
                              bool is_literal)
{
    if (usual != NULL && memcmp(usual->bytes, s->codes + s->at + 1, SPECTRUM_NUMBER_SIZE) == 0 &&
        !(is_literal && is_passed_over(s, s->at + 1 + SPECTRUM_NUMBER_SIZE)))
        s->at += 1 + SPECTRUM_NUMBER_SIZE;
    else
        put_annotation(s);
}

static void put_space(struct line_speller *s)
{
    size_t next = s->at + (has_hidden_number_at(s, s->at + 1) ? 2 + SPECTRUM_NUMBER_SIZE : 1);
    if (s->tokenizer->options.keep_spaces && s->style < STYLE_SURE_NAMES && next < s->len)
        put_character(s, s->len);
    else
        put_escaped(s);
}

/* Gathers a literal's characters; returns where its hidden number should start. */
static size_t scan_literal(const struct line_speller *s, struct buf *digits)
{
    size_t at = s->at;
    while (at < s->len) {
        uint8_t c = s->codes[at];
        bool is_sign = (c == '+' || c == '-') && digits->len > 0 &&
                       to_upper(digits->data[digits->len - 1]) == 'E';
        if (is_digit(c) || c == '.' || to_upper(c) == 'E' || is_sign)
            buf_add_byte(digits, c);
        else if (!is_passed_over(s, at))
            break;
        at += 1 + spectrum_operands(c);
    }
    return at;
}

static bool binary_value(const struct buf *digits, struct stored_number *number)
{
    unsigned value = 0;
    for (size_t i = 0; i < digits->len; i++) {
        value = value * 2 + (digits->data[i] == '1');
        if (value > UINT16_MAX || (digits->data[i] != '0' && digits->data[i] != '1'))
            return false;
    }
    *number = number_from_integer((uint16_t)value);
    return true;
}

/* The end of a literal that has its hidden number, or 0. `usual` gets what its digits give. */
static size_t find_literal(const struct line_speller *s, bool is_binary,
                           struct stored_number *usual)
{
    struct buf digits = { 0 };
    size_t end = scan_literal(s, &digits);
    bool is_sound = has_hidden_number_at(s, end) &&
                    (is_binary ? binary_value(&digits, usual)
                               : zxtap_encode_literal(buf_str(&digits), digits.len,
                                                      s->tokenizer->options.arithmetic, usual));
    buf_free(&digits);
    return is_sound ? end : 0;
}

static bool put_literal(struct line_speller *s, bool is_binary)
{
    struct stored_number usual;
    size_t end = find_literal(s, is_binary, &usual);
    if (end == 0)
        return false;
    while (s->at < end) {
        if (s->codes[s->at] == ' ')
            put_space(s);
        else
            put_character(s, end);
    }
    put_hidden_number(s, &usual, true);
    return true;
}

/* Whether the letters at the cursor could be taken for a keyword in this style. */
static bool needs_escape(const struct line_speller *s)
{
    if (s->style == STYLE_CLEAN)
        return false;
    cell cells[LONGEST_KEYWORD + 1] = { 0 };
    for (size_t i = 0; i < LONGEST_KEYWORD && s->at + i < s->len && s->codes[s->at + i] < 128; i++)
        cells[i] = s->codes[s->at + i];
    struct keyword_match match = dialect_match(&s->tokenizer->dialect, cells, ROLE_ANY);
    if (match.keyword == NULL || s->style == STYLE_SURE_NAMES)
        return match.keyword != NULL;
    return (s->at == 0 || !is_letter(s->codes[s->at - 1])) && !is_letter(cells[match.len]);
}

static size_t name_end(const struct line_speller *s)
{
    size_t end = s->at;
    for (size_t at = end; at < s->len; at++) {
        if (is_alnum(s->codes[at]))
            end = at + 1;
        else if (s->codes[at] != ' ' || s->style == STYLE_UNCHECKED)
            break;
    }
    return end;
}

static void put_name(struct line_speller *s)
{
    bool escapes_digits = false;
    for (size_t end = name_end(s); s->at < end;) {
        uint8_t c = s->codes[s->at];
        /* With no grammar, digits after an escape would start a number. */
        bool escapes = is_letter(c) ? needs_escape(s) : escapes_digits;
        escapes_digits = escapes && s->style == STYLE_UNCHECKED;
        if (escapes)
            put_escaped(s);
        else
            put_character(s, end);
    }
}

static void put_token(struct line_speller *s, const struct keyword_entry *keyword)
{
    if (keyword->code == TOKEN_BIN && s->style == STYLE_UNCHECKED) {
        struct line_speller ahead = *s;
        struct stored_number usual;
        ahead.at++;
        if (find_literal(&ahead, true, &usual) == 0) {
            put_escaped(s);
            return;
        }
    }
    put_keyword(s, keyword);
    if (keyword->code == TOKEN_REM)
        put_remark(s);
    else if (keyword->code == TOKEN_BIN)
        put_literal(s, true);
}

/* Whether "<" or ">" and the character after it would be read as one token. */
static bool would_join(const struct line_speller *s)
{
    uint8_t c = s->codes[s->at];
    uint8_t next = s->at + 1 < s->len ? s->codes[s->at + 1] : 0;
    if (next >= TOKEN_LESS_EQUAL && next <= TOKEN_UNEQUAL)
        next = (uint8_t)spectrum_keyword(next)[0];
    return (c == '<' && (next == '=' || next == '>')) || (c == '>' && next == '=');
}

static void put_next(struct line_speller *s)
{
    static const struct stored_number empty_slot = { { 0 } };
    uint8_t c = s->codes[s->at];
    const struct keyword_entry *keyword = s->tokenizer->dialect.by_code[c];
    if (keyword != NULL) {
        put_token(s, keyword);
    } else if (c == '"') {
        put_string(s);
    } else if (is_letter(c)) {
        put_name(s);
    } else if (is_digit(c) || c == '.') {
        if (!put_literal(s, false))
            put_escaped(s);
    } else if (has_hidden_number_at(s, s->at)) {
        put_hidden_number(s, s->in_parameters && s->style < STYLE_UNCHECKED ? &empty_slot : NULL,
                          false);
    } else if (c == ' ') {
        put_space(s);
    } else if (would_join(s)) {
        put_escaped(s);
    } else {
        s->in_parameters &= c != ')';
        put_character(s, s->len);
    }
}

void zxtap_spell_line(struct buf *out, struct bytes line, enum line_style style,
                      const struct tokenizer *tokenizer)
{
    bool has_enter = line.len > 0 && line.data[line.len - 1] == SPECTRUM_ENTER;
    struct line_speller s = { out,   line.data, line.len - has_enter, 0, style, tokenizer,
                              false, false };
    buf_add_byte(out, ' ');
    if (style >= STYLE_UNCHECKED)
        buf_add_str(out, UNCHECKED_ANNOTATION);
    while (s.at < s.len) {
        if (style == STYLE_BYTES)
            put_escaped(&s);
        else
            put_next(&s);
    }
    if (!has_enter)
        buf_add_str(out, NO_ENTER_ANNOTATION);
}

/* A string in quotes, as a directive takes it. */
static void spell_quoted(struct buf *out, struct bytes codes)
{
    buf_add_byte(out, '"');
    for (size_t at = 0; at < codes.len;) {
        if (codes.data[at] == '"')
            buf_add_byte(out, '"');
        at += spectrum_write_one(codes.data + at, codes.len - at, out);
    }
    buf_add_byte(out, '"');
}

void zxtap_spell_padded(struct buf *out, struct bytes codes)
{
    while (codes.len > 0 && codes.data[codes.len - 1] == ' ')
        codes.len--;
    spell_quoted(out, codes);
}

static void write_numbers(struct buf *out, const uint8_t *bytes, size_t count,
                          enum arithmetic arithmetic)
{
    for (size_t i = 0; i < count; i++) {
        buf_add_byte(out, i == 0 ? '=' : ',');
        zxtap_write_value(out, bytes + i * SPECTRUM_NUMBER_SIZE, arithmetic);
    }
}

/* Leaves out the elements at the end that are still as DIM made them. */
static void write_array(struct buf *out, struct bytes body, bool is_string,
                        enum arithmetic arithmetic)
{
    size_t start = body.len > 0 ? 1 + 2 * (size_t)body.data[0] : 0;
    if (start < 3 || start > body.len)
        return;
    for (size_t at = 1; at < start; at += 2)
        buf_printf(out, "%c%u", at == 1 ? '(' : ',', get_le16(body.data + at));
    buf_add_byte(out, ')');
    size_t width = is_string ? get_le16(body.data + start - 2) : SPECTRUM_NUMBER_SIZE;
    size_t end = body.len;
    while (end > start && body.data[end - 1] == (is_string ? ' ' : 0))
        end--;
    for (size_t at = start; at < end && width > 0 && at + width <= body.len; at += width) {
        buf_add_byte(out, at == start ? '=' : ',');
        if (is_string)
            zxtap_spell_padded(out, (struct bytes){ body.data + at, width });
        else
            zxtap_write_value(out, body.data + at, arithmetic);
    }
}

static void write_variable(struct buf *out, const struct sinclair_variable *variable,
                           enum arithmetic arithmetic)
{
    struct bytes body = variable->value;
    const uint8_t *end = body.data + body.len;
    enum sinclair_variable_kind kind = variable->kind;
    sinclair_variable_name(&spectrum_variables, variable, out);
    switch (kind) {
    case SINCLAIR_STRING:
        buf_add_str(out, "$=");
        spell_quoted(out, body);
        break;
    case SINCLAIR_STRING_ARRAY:
    case SINCLAIR_NUMBER_ARRAY:
        buf_add_str(out, kind == SINCLAIR_STRING_ARRAY ? "$" : "");
        write_array(out, body, kind == SINCLAIR_STRING_ARRAY, arithmetic);
        break;
    case SINCLAIR_LOOP:
        write_numbers(out, body.data, 3, arithmetic);
        buf_printf(out, ",%u,%u", get_le16(end - 3), end[-1]);
        break;
    default:
        write_numbers(out, body.data, 1, arithmetic);
        break;
    }
}

bool zxtap_spell_variable(struct buf *out, const struct sinclair_variable *variable,
                          struct tokenizer *tokenizer)
{
    size_t start = out->len;
    write_variable(out, variable, tokenizer->options.arithmetic);
    struct buf back = { 0 };
    struct finding fault;
    bool exact = zxtap_read_variable(tokenizer, (const char *)out->data + start, out->len - start,
                                     &back, &fault) &&
                 bytes_equal(buf_bytes(&back), variable->whole);
    buf_free(&back);
    if (!exact)
        out->len = start;
    return exact;
}
