#include "tests/compare/actionc/pieces.h"

#include <stdio.h>

#include "common/charset/atari.h"

static bool ends_row(int c)
{
    return c == '\n' || c == ATARI_EOL;
}

static const uint8_t *gap_end(const uint8_t *at, const uint8_t *end)
{
    for (bool in_comment = false; at < end; at++) {
        in_comment = (in_comment || *at == ';') && !ends_row(*at);
        if (!in_comment && *at > ' ' && *at <= '~')
            break;
    }
    return at;
}

static const uint8_t *token_end(const uint8_t *at, const uint8_t *end)
{
    int first = *at++;
    if (first == '"') {
        while (at < end && *at != '"')
            at++;
    }
    if (first == '"' || first == '\'')
        return MIN(at + 1, end);
    if (is_letter(first)) {
        while (at < end && (is_letter(*at) || is_digit(*at) || *at == '_'))
            at++;
    }
    while (at < end && (first == '$' ? hex_value(*at) >= 0 : is_digit(first) && is_digit(*at)))
        at++;
    return at;
}

void pieces_read(struct pieces *pieces)
{
    buf_reserve(&pieces->source, 1);
    for (int c; (c = getchar()) != EOF;)
        buf_add_byte(&pieces->source, (unsigned)c);
    const uint8_t *at = pieces->source.data;
    const uint8_t *end = at + pieces->source.len;
    for (bool last = false; !last;) {
        const uint8_t *start = gap_end(at, end);
        last = start == end;
        const uint8_t *stop = last ? end : token_end(start, end);
        VEC_PUSH(&pieces->list,
                 (struct piece){ { at, (size_t)(start - at) }, { start, (size_t)(stop - start) } });
        at = stop;
    }
}

void pieces_free(struct pieces *pieces)
{
    buf_free(&pieces->source);
    VEC_FREE(&pieces->list);
}

bool piece_is(struct piece piece, const char *word)
{
    return is_word((const char *)piece.text.data, piece.text.len, word);
}

void piece_print(struct piece piece, const char *instead)
{
    fwrite(piece.gap.data, 1, piece.gap.len, stdout);
    if (instead != NULL)
        fputs(instead, stdout);
    else
        fwrite(piece.text.data, 1, piece.text.len, stdout);
}
