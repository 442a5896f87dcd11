/* Says why a line is refused, and what the machine has in place of a habit from another BASIC. */
#ifndef ZX80TOK_BASIC_EXPLAIN_H
#define ZX80TOK_BASIC_EXPLAIN_H

#include "zx80tok/basic/lexer.h"

/* Appends the message, and returns the index of the code that it is about. */
size_t zx80tok_explain_verdict(const struct zx8x_basic *basic, const struct zx80_verdict *verdict,
                               struct bytes codes, struct buf *message);

/* Appends the message for the lexer's fault in `text`. */
void zx80tok_explain_fault(const struct zx8x_basic *basic, const struct lexed_line *line,
                           const char *text, struct buf *message);

/* The rest is for the machines' own advice. */

/* A refused line, seen from the place at fault. */
struct refused_line {
    const struct zx8x_basic *basic;
    const struct zx80_verdict *verdict;
    struct bytes codes;
    size_t at;
    struct buf *message;
};

/* The code some way from the fault; NEWLINE outside the line. */
static inline unsigned code_at(const struct refused_line *f, int distance)
{
    size_t at = f->at + (size_t)distance;
    return at < f->codes.len ? f->codes.data[at] : ZX80_NEWLINE;
}

/* Sets the message, unless the text is NULL. Returns whether there is one. */
static inline bool advise(const struct refused_line *f, const char *text)
{
    if (text != NULL)
        buf_add_str(f->message, text);
    return text != NULL;
}

/* How many letters, with any "$", start at `at`. */
size_t zx80tok_word_length(const struct refused_line *f, size_t at);

/* Where the name just before the fault starts: in PRINT AT 1,2 a ZX80 refuses the 1. */
size_t zx80tok_previous_name(const struct refused_line *f);

/* If another BASIC's word starts at `at`, explains it and moves the fault there. */
bool zx80tok_explain_word(struct refused_line *f, size_t at);

#endif
