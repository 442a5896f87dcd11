/* Writes a stored line as LIST shows it, with escapes for what LIST hides. */
#include <stdio.h>

#include "zx80tok/zx81/zx81.h"

#define MOST_DIGITS 10

struct zx81_speller {
    struct bytes body;
    size_t at;
    bool is_guarded;
    struct buf *out;
};

/* The code some way from the next one; NEWLINE outside the line. */
static unsigned code_near(const struct zx81_speller *s, int distance)
{
    size_t at = s->at + (size_t)distance;
    return at < s->body.len ? s->body.data[at] : ZX81_NEWLINE;
}

static void add_hex(struct buf *out, unsigned code)
{
    buf_printf(out, "\\%02X", code);
}

/* A code of a string or remark. */
static void add_character(struct buf *out, unsigned code)
{
    if (code != ZX81_QUOTE_IMAGE && zx81_token_text(code) != NULL)
        buf_printf(out, "\\{%s}", zx81_token_text(code));
    else
        zx81_write_character(code, out);
}

/* Machine code is clearer as hex throughout than with letters scattered through it. */
static void add_text(struct zx81_speller *s, size_t end, bool is_string)
{
    bool is_text = true;
    for (size_t i = s->at; i < end; i++)
        is_text &= zx80_is_glyph(s->body.data[i]) || zx81_token_text(s->body.data[i]) != NULL;
    for (; s->at < end; s->at++) {
        unsigned code = code_near(s, 0);
        if (!is_text || (code == ZX81_SPACE && s->at + 1 == s->body.len))
            add_hex(s->out, code);
        else if (code == ZX81_QUOTE_IMAGE && is_string)
            buf_add_str(s->out, "\"\"");
        else
            add_character(s->out, code);
    }
}

/* Where the string that opens at the next code ends. */
static size_t closing_quote(const struct zx81_speller *s)
{
    const uint8_t *close = memchr(s->body.data + s->at + 1, ZX81_QUOTE, s->body.len - s->at - 1);
    return close != NULL ? (size_t)(close - s->body.data) : s->body.len;
}

static void add_string(struct zx81_speller *s)
{
    size_t end = closing_quote(s);
    unsigned last = code_near(s, -1);
    /* These strings may hold keywords, unless they open with an escape. */
    bool is_special = last == ZX81_VAL || last == ZX81_CODE || code_near(s, -2) == ZX81_INKEY;
    buf_add_str(s->out, s->is_guarded && is_special ? "\\0B" : "\"");
    s->at++;
    add_text(s, end, true);
    if (s->at++ < s->body.len)
        buf_add_byte(s->out, '"');
}

/* As digits, if the ROM would make these very bytes of them. */
static void add_hidden_number(struct zx81_speller *s)
{
    const uint8_t *bytes = s->body.data + s->at + 1;
    s->at += ZX81_HIDDEN_SIZE;
    for (int digits = 5; digits <= MOST_DIGITS; digits++) {
        char text[32];
        uint8_t again[SINCLAIR_NUMBER_SIZE];
        int len = snprintf(text, sizeof text, "%.*G", digits, zx81_variables.number(bytes));
        if (zx80tok_read_zx81_value(text, (size_t)len, again) &&
            memcmp(again, bytes, sizeof again) == 0) {
            buf_printf(s->out, "\\{NUMBER %s}", text);
            return;
        }
    }
    buf_add_str(s->out, "\\{NUMBER 0x");
    for (size_t i = 0; i < SINCLAIR_NUMBER_SIZE; i++)
        buf_printf(s->out, "%02X", bytes[i]);
    buf_add_byte(s->out, '}');
}

/* A space is stored unasked only where it parts two letters or digits. */
static void add_glyph(struct zx81_speller *s)
{
    unsigned code = code_near(s, 0), last = code_near(s, -1);
    bool is_parting = zx80_is_alphanumeric(last) && zx80_is_alphanumeric(code_near(s, 1));
    bool starts_word =
        zx80_is_letter(code) && !zx80_is_letter(last) && zx80_is_letter(code_near(s, 1));
    bool is_escaped = code == ZX81_SPACE ? !is_parting : starts_word && s->is_guarded;
    (is_escaped ? add_hex : add_character)(s->out, code);
    s->at++;
}

static void add_literal(struct zx81_speller *s)
{
    struct sinclair_number value;
    uint8_t usual[ZX81_HIDDEN_SIZE] = { ZX81_NUMBER };
    size_t end = s->at + zx81_read_literal(s->body.data + s->at, s->body.len - s->at, &value);
    while (s->at < end)
        add_glyph(s);
    sinclair_pack(value, usual + 1);
    if (!sinclair_is_too_big(value) && s->body.len - end >= sizeof usual &&
        memcmp(s->body.data + end, usual, sizeof usual) == 0)
        s->at += sizeof usual;
}

static void add_token(struct zx81_speller *s)
{
    unsigned code = s->body.data[s->at++];
    if (s->is_guarded && code < ZX81_LPRINT && zx81_is_keyword(code)) {
        add_character(s->out, code);
        return;
    }
    if (zx81_has_space_before(code) && s->out->data[s->out->len - 1] != ' ')
        buf_add_byte(s->out, ' ');
    buf_add_str(s->out, zx81_token_text(code));
    if (zx81_has_space_after(code) && s->at < s->body.len)
        buf_add_byte(s->out, ' ');
    if (code == ZX81_REM)
        add_text(s, s->body.len, false);
}

/* VAL's string reads best as the expression that it is. */
static bool is_plain_val(const struct zx81_speller *s)
{
    return code_near(s, -1) == ZX81_VAL && !s->is_guarded &&
           zx81_check_expression(s->body.data + s->at + 1, closing_quote(s) - s->at - 1,
                                 TYPE_NUMBER, NULL)
                   .problem == ZX80_FINE;
}

void zx80tok_spell_zx81_line(struct bytes body, enum zx81_style style, struct buf *out)
{
    struct zx81_speller s = { body, 0, style == ZX81_STYLE_GUARDED, out };
    for (bool in_val = false; s.at < body.len;) {
        unsigned code = code_near(&s, 0);
        if (style == ZX81_STYLE_HEX) {
            add_hex(out, body.data[s.at++]);
        } else if (code == ZX81_QUOTE && !in_val && !is_plain_val(&s)) {
            add_string(&s);
        } else if (code == ZX81_NUMBER && body.len - s.at >= ZX81_HIDDEN_SIZE) {
            add_hidden_number(&s);
        } else if (zx80_is_digit(code) || code == ZX81_DOT) {
            add_literal(&s);
        } else if (zx80_is_letter(code)) {
            while (zx80_is_alphanumeric(code_near(&s, 0)) || code_near(&s, 0) == ZX81_SPACE)
                add_glyph(&s);
        } else if (code != ZX81_QUOTE_IMAGE && zx81_token_text(code) != NULL) {
            add_token(&s);
        } else {
            in_val ^= code == ZX81_QUOTE;
            add_glyph(&s);
        }
    }
}
