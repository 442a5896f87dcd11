/* The five-byte numbers of BASIC, made from their digits with the ROMs' own rounding errors. */
#ifndef ZXTAP_BASIC_NUMBER_H
#define ZXTAP_BASIC_NUMBER_H

#include "common/base/memory.h"
#include "common/charset/spectrum.h"

/* The ROMs differ in one thing: Sinclair's truncates some quotients that Timex's rounds. */
enum arithmetic {
    ARITHMETIC_48K,
    ARITHMETIC_TS2068,
};

/* For the #!numbers directive; NULL last. */
extern const char *const arithmetic_names[];

struct number {
    uint8_t bytes[SPECTRUM_NUMBER_SIZE];
};

static inline struct number number_from_integer(uint16_t value)
{
    return (struct number){ { 0, 0, (uint8_t)value, (uint8_t)(value >> 8), 0 } };
}

/* The whole text is a literal such as 12, .5 or 1e-3, without spaces. False if it is refused. */
bool number_from_literal(const char *text, size_t len, enum arithmetic arithmetic,
                         struct number *number);

/* A value in a directive or annotation: a literal with an optional sign, or 0x and five bytes. */
bool number_from_value(const char *text, size_t len, enum arithmetic arithmetic,
                       struct number *number);

/* The reverse: a decimal that gives these very bytes, if a short one does. */
void number_write_value(struct buf *out, const uint8_t *bytes, enum arithmetic arithmetic);

#endif
