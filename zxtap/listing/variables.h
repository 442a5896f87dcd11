/* Saved variables: their layout in memory, and reading one from text. */
#ifndef ZXTAP_LISTING_VARIABLES_H
#define ZXTAP_LISTING_VARIABLES_H

#include "common/media/tape.h"
#include "zxtap/basic/tokenizer.h"

/* A variable's first byte is its kind plus its letter, from 1 to 26. */
enum variable_kind {
    VARIABLE_STRING = 0x40,
    VARIABLE_NUMBER = 0x60,
    VARIABLE_NUMBER_ARRAY = 0x80,
    VARIABLE_LONG_NUMBER = 0xA0,
    VARIABLE_STRING_ARRAY = 0xC0,
    VARIABLE_LOOP = 0xE0,
};

#define VARIABLE_LETTER_MASK 0x1F
#define VARIABLE_LAST_CHARACTER 0x80 /* marks the end of a long name */
#define VARIABLE_HEAD_SIZE 3         /* of a string or array: the letter and the length */

static inline enum variable_kind variable_kind_of(uint8_t first_byte)
{
    return (enum variable_kind)(first_byte & ~VARIABLE_LETTER_MASK);
}

/* The size of the variable that the bytes start with; 0 if they hold no whole one. */
size_t variable_size(struct bytes bytes);

/*
 * Appends the variable that the text defines:
 *     score=12    a$="text"    m(2,3)=1,2,3,4,5,6    n$(2,5)="Ann","Bob"
 *     i=3,10,1,20,2      (a loop: value, limit, step, and the line and statement after its FOR)
 * BASin's "m: NumArray(2,3) = ..." is read too. Returns false and fills `fault` if it is wrong.
 */
bool variable_read(struct tokenizer *tokenizer, const char *text, size_t len, struct buf *out,
                   struct finding *fault);

/* Reads a file's "name", which is spelled as a string's value is, and pads it with spaces; reports
 * it if the span is not that. */
bool quoted_name_read(const char *text, size_t len, uint8_t name[TAPE_NAME_SIZE], struct span span,
                      struct diag *diag);

#endif
