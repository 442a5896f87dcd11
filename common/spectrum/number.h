/*
 * The Spectrum's numbers are the ZX81's (common/sinclair/number.h), with one more form:
 *
 *     00 ss ll hh 00     a small integer, low byte first; ss is FF if 65536 is to be subtracted
 */
#ifndef COMMON_SPECTRUM_NUMBER_H
#define COMMON_SPECTRUM_NUMBER_H

#include "common/charset/spectrum.h"
#include "common/sinclair/number.h"

static inline double spectrum_number(const uint8_t *bytes)
{
    if (bytes[0] == 0)
        return get_le16(bytes + 2) - (bytes[1] != 0 ? 0x10000 : 0);
    return sinclair_to_double(sinclair_unpack(bytes));
}

#endif
