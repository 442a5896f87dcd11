/* BASIC's five-byte numbers. */
#ifndef PLAYER_MACHINES_SPECTRUM_NUMBER_H
#define PLAYER_MACHINES_SPECTRUM_NUMBER_H

#include <math.h>

#include "common/charset/spectrum.h"

static inline double spectrum_number(const uint8_t *bytes)
{
    if (bytes[0] == 0)
        return get_le16(bytes + 2) - (bytes[1] != 0 ? 0x10000 : 0);
    uint32_t mantissa = (uint32_t)get_be16(bytes + 1) << 16 | get_be16(bytes + 3);
    double value = ldexp(mantissa | 0x80000000U, bytes[0] - 160);
    return mantissa >> 31 ? -value : value;
}

#endif
