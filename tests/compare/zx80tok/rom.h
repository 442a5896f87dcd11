/* The ZX81's original ROM, on libz80ex. It has no NMI, so it runs in FAST. */
#ifndef TESTS_COMPARE_ZX80TOK_ROM_H
#define TESTS_COMPARE_ZX80TOK_ROM_H

#include "common/base/util.h"

/* False if it does not come to its editor. */
bool rom_power_on(struct bytes rom);

/*
 * Enters a line on the machine as it was at power on, and returns its memory until the next call.
 * NULL if it is still busy minutes later, as it is with an exponent of many digits.
 */
const uint8_t *rom_enter(struct bytes codes, struct bytes variables);

#endif
