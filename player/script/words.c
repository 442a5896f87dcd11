#include "player/script/words.h"

#include <string.h>

#include "common/base/utf8.h"
#include "common/text/decode.h"

static void drop(struct span *span, uint32_t len)
{
    span->start += len;
    span->len -= len;
}

/* The first character as written; `size` gets its length, which is 0 at the end. */
static uint32_t first(struct span span, uint32_t *size)
{
    uint32_t character = 0;
    *size = span.len > 0 ? (uint32_t)utf8_read(span_text(span), span.len, &character) : 0;
    return character;
}

/* A string that opens with a straight quote can hold curly ones. */
static void read_string(struct span *rest, struct word *word)
{
    uint32_t size;
    bool curly = first(*rest, &size) != '"';
    drop(rest, size);
    word->kind = WORD_OPEN_STRING;
    word->contents = *rest;
    while (rest->len > 0 && word->kind == WORD_OPEN_STRING) {
        uint32_t character = first(*rest, &size);
        if ((curly ? plain_punctuation(character) : character) == '"') {
            word->kind = WORD_STRING;
            word->contents.len = rest->start - word->contents.start;
        }
        drop(rest, size);
        if (character == '\\' && rest->len > 0 && strchr("\"\\", *span_text(*rest)) != NULL)
            drop(rest, 1);
    }
}

struct word word_next(struct span *rest)
{
    uint32_t size;
    while (plain_punctuation(first(*rest, &size)) == ' ')
        drop(rest, size);

    struct word word = { WORD_END, *rest, *rest };
    if (plain_punctuation(first(*rest, &size)) == '"') {
        read_string(rest, &word);
    } else {
        for (uint32_t c;
             (c = plain_punctuation(first(*rest, &size))) != 0 && c != ' ' && c != '#';) {
            word.kind = WORD_BARE;
            drop(rest, size);
        }
        word.contents.len = rest->start - word.span.start;
    }
    word.span.len = rest->start - word.span.start;
    return word;
}

struct span word_part(struct span *rest, char separator)
{
    /* The search starts at 1, so that the separator can itself be a part, as in SHIFT++. */
    struct span part = *rest;
    const char *text = span_text(*rest);
    const char *end = rest->len > 1 ? memchr(text + 1, separator, rest->len - 1) : NULL;
    if (end != NULL && end + 1 < text + rest->len)
        part.len = (uint32_t)(end - text);
    drop(rest, MIN(part.len + 1, rest->len));
    return part;
}

uint32_t word_minus(struct span span)
{
    uint32_t size;
    return plain_punctuation(first(span, &size)) == '-' ? size : 0;
}

const char *word_text(struct arena *arena, struct word word)
{
    char *text = arena_copy(arena, span_text(word.contents), word.contents.len);
    size_t len = 0;
    for (const char *c = text; *c != '\0'; c++) {
        c += word.kind == WORD_STRING && c[0] == '\\' && (c[1] == '"' || c[1] == '\\');
        text[len++] = *c;
    }
    text[len] = '\0';
    return text;
}
