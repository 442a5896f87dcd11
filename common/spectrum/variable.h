/* This folder holds the layouts that zxtap and the player share, beyond those of common/sinclair.
 */
#ifndef COMMON_SPECTRUM_VARIABLE_H
#define COMMON_SPECTRUM_VARIABLE_H

#include "common/charset/spectrum.h"
#include "common/sinclair/variable.h"

extern const struct variable_format spectrum_variables;

#endif
