/* Spells one stored line as text. */
#ifndef ZXTAP_LIST_SPELL_H
#define ZXTAP_LIST_SPELL_H

#include "zxtap/basic/tokenizer.h"

/* From the cleanest text to the surest. The lister takes the first that gives the line back. */
enum style {
    STYLE_CLEAN,
    STYLE_PLAIN_NAMES, /* a letter is escaped where it starts a word that is a keyword */
    STYLE_SURE_NAMES,  /* and wherever else a keyword could be seen; stored spaces too */
    STYLE_UNCHECKED,
    STYLE_BYTES, /* every byte as a number: never wrong */
};

/* `line` is what follows the number and length. Uses the tokenizer's options and dialect. */
void spell_line(struct buf *out, struct bytes line, enum style style,
                const struct tokenizer *tokenizer);

/* A string in quotes, as a directive takes it. */
void spell_quoted(struct buf *out, struct bytes codes);

/* Likewise, without the spaces at its end. */
void spell_padded(struct buf *out, struct bytes codes);

#endif
