#include "player/machine/families.h"

const struct family *const families[] = {
    &atari_family,
    &spectrum_family,
    &zx80_family,
    NULL,
};
