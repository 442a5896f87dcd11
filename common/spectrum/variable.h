/*
 * Spectrum BASIC's variables, as they lie in memory and on tape. This folder holds the layouts that
 * zxtap and the player share.
 */
#ifndef COMMON_SPECTRUM_VARIABLE_H
#define COMMON_SPECTRUM_VARIABLE_H

#include "common/charset/spectrum.h"
#include "common/sinclair/variable.h"

extern const struct variable_format spectrum_variables;

/* A variable's first byte is its kind plus its letter, from 1 to 26. */
enum spectrum_variable_kind {
    SPECTRUM_STRING = 0x40,       /* a length, then the characters */
    SPECTRUM_SHORT_NAME = 0x60,   /* a number */
    SPECTRUM_NUMBER_ARRAY = 0x80, /* a length, a count of dimensions, each of them, the elements */
    SPECTRUM_LONG_NAME = 0xA0,    /* the rest of the name, then a number */
    SPECTRUM_STRING_ARRAY = 0xC0,
    SPECTRUM_LOOP = 0xE0, /* the value, limit and step, then the line and statement after FOR */
};

#define SPECTRUM_LETTER_MASK 0x1F
#define SPECTRUM_NAME_END 0x80        /* is set in the last character of a long name */
#define SPECTRUM_VARIABLE_HEAD_SIZE 3 /* of a string or array: the letter and the length */

struct spectrum_variable {
    enum spectrum_variable_kind kind;
    struct bytes whole;
    struct bytes value; /* what follows the name, and the length if there is one */
};

/* Takes the first variable off `rest`. False if no whole one stands there. */
bool spectrum_take_variable(struct bytes *rest, struct spectrum_variable *variable);

/* Appends the codes of its name, without any "$". In a damaged variable they may be any below 128.
 */
void spectrum_variable_name(const struct spectrum_variable *variable, struct buf *codes);

#endif
