/*
 * Text that remembers where each byte came from. Rows may be cut out of an article, joined and
 * corrected, and a diagnostic still points into the user's own file.
 */
#ifndef COMMON_TEXT_TEXT_H
#define COMMON_TEXT_TEXT_H

#include "common/base/diag.h"
#include "common/base/memory.h"

/* The bytes from `offset` up to the next piece. Any beyond the origin's length map to its end. */
struct text_piece {
    uint32_t offset;
    struct span origin;
};

/* All zeros is an empty text. */
struct text {
    struct buf bytes; /* UTF-8 with a NUL after it */
    VEC(struct text_piece) pieces;
    bool is_borrowed; /* the bytes are a source's, until something is added */
};

/* The whole of a source, which must outlive it. */
struct text text_of_source(const struct source *source);

static inline const char *text_chars(const struct text *text)
{
    return text->bytes.data != NULL ? (const char *)text->bytes.data : "";
}

static inline size_t text_len(const struct text *text)
{
    return text->bytes.len;
}

/* Offsets into a text. */
struct text_range {
    size_t start, end;
};

/* Where these bytes stand in the user's file. A span stops at the end of its piece. */
struct span text_span(const struct text *text, size_t offset, size_t len);

/* The reverse: where a place in the user's file is in the text. SIZE_MAX if it is not there. */
size_t text_find(const struct text *text, struct span place);

/* The offset of the start of the line that holds `offset`. */
size_t text_line_start(const struct text *text, size_t offset);

/* The offset of the line end at or after `offset`, or the text's length. */
size_t text_line_end(const struct text *text, size_t offset);

void text_add_span(struct text *text, struct span span);

/* Adds other characters in a span's place, such as the meaning of an escape. */
void text_add_as(struct text *text, struct span origin, const char *chars);

/* Adds a character that is in no file, such as the space lost at the end of a row. */
void text_add_char(struct text *text, char c);

/* Adds part of another text, with its places. */
void text_add_text(struct text *text, const struct text *from, size_t offset, size_t len);
void text_free(struct text *text);

/* The length of the run of letters, digits and underscores at the start of these bytes. */
size_t word_length(const char *text, size_t len);

/* How often each word occurs in a text, in any letter case. All zeros is an empty one. */
struct vocabulary {
    struct multiset words;
};

/* Adds each word that starts with a letter. */
void vocabulary_learn(struct vocabulary *vocabulary, const char *text, size_t len);
size_t vocabulary_count(const struct vocabulary *vocabulary, const char *word, size_t len);
void vocabulary_free(struct vocabulary *vocabulary);

/* Far above any listing or article, and small enough for 32-bit offsets and quick searches. */
#define TEXT_SIZE_LIMIT (8U << 20)

/*
 * decode.c: makes UTF-8 with LF line ends of UTF-8, UTF-16, Windows-1252 or ATASCII (see
 * NATIVE_BYTE_BASE). Reports a file that is not text, and returns NULL.
 */
const struct source *text_decode(struct arena *arena, const char *name, struct bytes contents,
                                 struct diag *diag);

/* What a file's first bytes show it to be, such as "a PDF document"; NULL if it may be text. */
const char *detect_binary_format(struct bytes file);

/*
 * The ASCII that a word processor replaced: a space, quote or minus sign for its typographic
 * form; any other character unchanged. Lexers apply it outside strings and remarks.
 */
uint32_t plain_punctuation(uint32_t character);

#endif
