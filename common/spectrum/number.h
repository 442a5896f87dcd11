/*
 * The one reader of Sinclair BASIC's five-byte numbers, which come in two forms:
 *
 *     00 ss ll hh 00     a small integer, low byte first; ss is FF if 65536 is to be subtracted
 *     ee mm mm mm mm     a fraction from 0.5 up to 1, times two to the power of ee - 128
 *
 * The fraction's top bit is always 1, so the sign is stored in its place: 82 A0 00 00 00 is -2.5.
 */
#ifndef COMMON_SPECTRUM_NUMBER_H
#define COMMON_SPECTRUM_NUMBER_H

#include <math.h>

#include "common/charset/spectrum.h"

static inline double spectrum_number(const uint8_t *bytes)
{
    if (bytes[0] == 0)
        return get_le16(bytes + 2) - (bytes[1] != 0 ? 0x10000 : 0);
    uint32_t mantissa = (uint32_t)get_be16(bytes + 1) << 16 | get_be16(bytes + 3);
    double value = ldexp(mantissa | 0x80000000U, bytes[0] - 128 - 32);
    return mantissa >> 31 ? -value : value;
}

#endif
