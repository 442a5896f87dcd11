#include "player/machine/families.h"

const struct family *const families[] = {
    &spectrum_family,
    &zx80_family,
    NULL,
};
