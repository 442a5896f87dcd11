#include "common/spectrum/variable.h"

#include "common/spectrum/number.h"

const struct variable_format spectrum_variables = { &spectrum_charset, 0x60, 3, spectrum_number };
