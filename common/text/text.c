#include "common/text/text.h"

#include <string.h>

static size_t piece_at(const struct text *text, size_t offset)
{
    size_t low = 0;
    size_t high = text->pieces.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (text->pieces.items[middle].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static struct span span_in_piece(const struct text_piece *piece, size_t offset, size_t len)
{
    struct span span = piece->origin;
    uint32_t skipped = (uint32_t)MIN(offset - piece->offset, span.len);
    span.start += skipped;
    span.len = (uint32_t)MIN(len, span.len - skipped);
    return span;
}

struct span text_span(const struct text *text, size_t offset, size_t len)
{
    if (text->pieces.count == 0)
        return NO_SPAN;
    return span_in_piece(&text->pieces.items[piece_at(text, offset)], offset, len);
}

size_t text_find(const struct text *text, struct span place)
{
    for (size_t i = 0; i < text->pieces.count && place.source != NULL; i++) {
        const struct text_piece *piece = &text->pieces.items[i];
        size_t inside = (size_t)place.start - piece->origin.start;
        if (piece->origin.source == place.source && inside < piece->origin.len)
            return MIN(piece->offset + inside, text_len(text));
    }
    return SIZE_MAX;
}

size_t text_line_start(const struct text *text, size_t offset)
{
    while (offset > 0 && text_chars(text)[offset - 1] != '\n')
        offset--;
    return offset;
}

size_t text_line_end(const struct text *text, size_t offset)
{
    const char *chars = text_chars(text);
    const char *end = memchr(chars + offset, '\n', text_len(text) - offset);
    return end != NULL ? (size_t)(end - chars) : text_len(text);
}

struct text text_of_source(const struct source *source)
{
    struct text text = { .bytes.len = source->len, .is_borrowed = true };
    memcpy(&text.bytes.data, &source->text, sizeof text.bytes.data); /* without its const */
    VEC_PUSH(&text.pieces, (struct text_piece){ 0, { source, 0, source->len } });
    return text;
}

static void append(struct text *text, const char *chars, size_t len)
{
    if (text->is_borrowed) {
        struct bytes borrowed = buf_bytes(&text->bytes);
        text->bytes = (struct buf){ 0 };
        text->is_borrowed = false;
        buf_add(&text->bytes, borrowed.data, borrowed.len);
    }
    buf_add(&text->bytes, chars, len);
    buf_str(&text->bytes);
}

static void add(struct text *text, struct span origin, const char *chars, size_t len)
{
    VEC_PUSH(&text->pieces, (struct text_piece){ (uint32_t)text_len(text), origin });
    append(text, chars, len);
}

void text_add_span(struct text *text, struct span span)
{
    add(text, span, span_text(span), span.len);
}

void text_add_as(struct text *text, struct span origin, const char *chars)
{
    size_t len = strlen(chars);
    struct text_piece *last =
        text->pieces.count > 0 ? &text->pieces.items[text->pieces.count - 1] : NULL;
    /* Characters that are added one by one share a piece, while they keep step with the file. */
    if (last != NULL && origin.len == len && last->origin.source == origin.source &&
        last->origin.start + last->origin.len == origin.start &&
        last->offset + last->origin.len == text_len(text)) {
        last->origin.len += origin.len;
        append(text, chars, len);
    } else {
        add(text, origin, chars, len);
    }
}

void text_add_char(struct text *text, char c)
{
    if (text->pieces.count == 0)
        add(text, NO_SPAN, "", 0);
    append(text, &c, 1);
}

void text_add_text(struct text *text, const struct text *from, size_t offset, size_t len)
{
    size_t end = offset + len;
    for (size_t i = piece_at(from, offset); offset < end; i++) {
        size_t stop = i + 1 < from->pieces.count ? MIN(end, from->pieces.items[i + 1].offset) : end;
        add(text, span_in_piece(&from->pieces.items[i], offset, stop - offset),
            text_chars(from) + offset, stop - offset);
        offset = stop;
    }
}

void text_free(struct text *text)
{
    if (!text->is_borrowed)
        buf_free(&text->bytes);
    VEC_FREE(&text->pieces);
    *text = (struct text){ 0 };
}

size_t word_length(const char *text, size_t len)
{
    size_t end = 0;
    while (end < len && is_word_character(text[end]))
        end++;
    return end;
}

static uint64_t hash_of(const char *word, size_t len)
{
    uint64_t hash = MULTISET_HASH_START;
    for (size_t i = 0; i < len; i++)
        hash = multiset_hash(hash, (uint8_t)to_upper(word[i]));
    return hash;
}

void vocabulary_learn(struct vocabulary *vocabulary, const char *text, size_t len)
{
    for (size_t at = 0, word; at < len; at += MAX(word, 1)) {
        word = word_length(text + at, len - at);
        if (is_letter(text[at]))
            multiset_add(&vocabulary->words, hash_of(text + at, word));
    }
}

size_t vocabulary_count(const struct vocabulary *vocabulary, const char *word, size_t len)
{
    return multiset_count(&vocabulary->words, hash_of(word, len));
}

void vocabulary_free(struct vocabulary *vocabulary)
{
    multiset_free(&vocabulary->words);
}
