/* BASIC's variables, as they lie in memory and on tape. */
#ifndef COMMON_SINCLAIR_VARIABLE_H
#define COMMON_SINCLAIR_VARIABLE_H

#include "common/charset/charset.h"

/* A variable's first byte is its kind plus the low five bits of its letter. */
enum sinclair_variable_kind {
    SINCLAIR_STRING = 0x40,       /* a length, then the characters */
    SINCLAIR_SHORT_NAME = 0x60,   /* a number */
    SINCLAIR_NUMBER_ARRAY = 0x80, /* a length, a count of dimensions, each of them, the elements */
    SINCLAIR_LONG_NAME = 0xA0,    /* the rest of the name, then a number */
    SINCLAIR_STRING_ARRAY = 0xC0,
    SINCLAIR_LOOP = 0xE0, /* the value, limit and step, then the place after FOR */
};

#define SINCLAIR_LETTER_MASK 0x1F
#define SINCLAIR_NAME_END 0x80        /* is set in the last character of a long name */
#define SINCLAIR_VARIABLE_HEAD_SIZE 3 /* of a string or array: the letter and the length */

/* The little in which the two machines' variables differ. */
struct variable_format {
    const struct charset *charset;
    uint8_t letter_bits;     /* the top three of a letter's code */
    uint8_t loop_place_size; /* a line, and on the Spectrum a statement */
    double (*number)(const uint8_t *bytes);
};

struct sinclair_variable {
    enum sinclair_variable_kind kind;
    struct bytes whole;
    struct bytes value; /* what follows the name, and the length if there is one */
};

/* Takes the first variable off `rest`. False if no whole one stands there. */
bool sinclair_take_variable(const struct variable_format *format, struct bytes *rest,
                            struct sinclair_variable *variable);

/* Appends the codes of its name, without any "$". If it is damaged, they may be any below 128. */
void sinclair_variable_name(const struct variable_format *format,
                            const struct sinclair_variable *variable, struct buf *codes);

/* Appends a row such as `a$ = "yes"` or `b(2) = 5, 0` for each variable. Long values are cut. */
void sinclair_describe_variables(const struct variable_format *format, struct bytes variables,
                                 struct buf *text);

#endif
