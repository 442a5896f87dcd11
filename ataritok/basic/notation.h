/* From a listing's text to the ATASCII codes that would be typed, and on to their tokens. */
#ifndef ATARITOK_BASIC_NOTATION_H
#define ATARITOK_BASIC_NOTATION_H

#include "common/atari_basic/line.h"
#include "common/text/language.h"

/* Unicode's zero-width space, which stands for no code. */
#define FILLER "\u200B"

/* All zeros is an empty one. It may be used for one line after another. */
struct typed_line {
    struct buf codes;      /* with a NUL after them */
    VEC(uint32_t) origins; /* of each code in the text, and of its end; none if they are the same */

    /* The first thing that stands for no code, if there is one. It is typed as a "?". */
    const char *problem;
    size_t problem_at, problem_len;
};

/* `text` starts with the line's number. */
void ataritok_type(struct typed_line *typed, const char *text, size_t len);
void ataritok_free_typed(struct typed_line *typed);

static inline size_t origin_of(const struct typed_line *typed, size_t index)
{
    index = MIN(index, typed->codes.len);
    return typed->origins.count > 0 ? typed->origins.items[index] : index;
}

/* As atari_tokenize(), but it also takes an ERROR- line in the form that LIST shows. */
void ataritok_tokenize(struct bytes codes, struct atari_names *names, struct atari_line *line);

/* braces.c: unwrap_basic(), for a page that may keep its braces whole. */
bool ataritok_join_any_rows(const struct text *text, const struct language *language,
                            struct unwrapping *job, struct text *out);

/* For `struct language`. */
bool ataritok_is_keyword(const char *word, size_t len);

#endif
