/* This folder holds what the Spectrum's numbers and variables add to those of common/sinclair. */
#ifndef COMMON_SPECTRUM_VARIABLE_H
#define COMMON_SPECTRUM_VARIABLE_H

#include "common/charset/spectrum.h"
#include "common/sinclair/variable.h"

extern const struct variable_format spectrum_variables;

#endif
