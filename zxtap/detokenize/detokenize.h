/*
 * This folder goes from a stored program back to text that builds to the same bytes, whatever they
 * are. lister.c has the method, and spell.c writes each line and variable.
 */
#ifndef ZXTAP_DETOKENIZE_DETOKENIZE_H
#define ZXTAP_DETOKENIZE_DETOKENIZE_H

#include "common/spectrum/variable.h"
#include "zxtap/program/program.h"

/* `machine` is UNSET to choose the one that suits the program. */
void zxtap_list_program(struct buf *out, const struct tape_header *header, struct bytes contents,
                        int machine);

/* From the cleanest text to the surest. The lister takes the first that gives the line back. */
enum line_style {
    STYLE_CLEAN,
    STYLE_PLAIN_NAMES, /* a letter is escaped where it starts a word that is a keyword */
    STYLE_SURE_NAMES,  /* and wherever else a keyword could be seen; stored spaces too */
    STYLE_UNCHECKED,
    STYLE_BYTES, /* every byte as a number: never wrong */
};

/* `line` is what follows the number and length. Uses the tokenizer's options and dialect. */
void zxtap_spell_line(struct buf *out, struct bytes line, enum line_style style,
                      const struct tokenizer *tokenizer);

/* A string in quotes, as a directive takes it, without the spaces at its end. */
void zxtap_spell_padded(struct buf *out, struct bytes codes);

/* As "#!var" takes it. False, with nothing written, if no text would give just these bytes back. */
bool zxtap_spell_variable(struct buf *out, const struct sinclair_variable *variable,
                          struct tokenizer *tokenizer);

#endif
