/* The words and strings of one row of a script. */
#ifndef PLAYER_SCRIPT_WORDS_H
#define PLAYER_SCRIPT_WORDS_H

#include "common/base/diag.h"

enum word_kind {
    WORD_END, /* of the row, or a comment */
    WORD_BARE,
    WORD_STRING,
    WORD_OPEN_STRING,
};

struct word {
    enum word_kind kind;
    struct span span;     /* with any quotes */
    struct span contents; /* without them; escapes stay as written */
};

/* Takes the next word off the front of `rest`. */
struct word word_next(struct span *rest);

/* Takes the text up to the next `separator` off the front of `rest`, and the separator too. */
struct span word_part(struct span *rest, char separator);

/* The length of the minus sign that it starts with, plain or typographic; or 0. */
uint32_t word_minus(struct span span);

/* A word as a name: without its quotes, and with \" and \\ undone. */
const char *word_text(struct arena *arena, struct word word);

static inline bool span_is(struct span span, const char *word)
{
    return is_word(span_text(span), span.len, word);
}

/* For "%.*s". */
#define SPAN_ARGUMENTS(span) (int)(span).len, span_text(span)

#endif
