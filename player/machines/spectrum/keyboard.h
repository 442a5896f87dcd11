/*
 * The keys and the joysticks. A set of keys has a bit for each, five to a half-row.
 * Joystick 0 is a Kempston; 1 and 2 are Sinclair's, which press 6 to 0 and 1 to 5.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_KEYBOARD_H
#define PLAYER_MACHINES_SPECTRUM_KEYBOARD_H

#include <stdbool.h>
#include <stdint.h>

struct spectrum;

int keyboard_find(const char *name);

/* The keys that give a code in L mode, as INKEY$ reads them; none if it needs another mode. */
uint64_t keyboard_keys_for(uint8_t code);

/* Bits 0 to 4 of port FE, for the high byte of its address. */
uint8_t keyboard_read(const struct spectrum *zx, uint8_t rows);
uint8_t keyboard_kempston(const struct spectrum *zx);

/* Whether any key or joystick is held. */
bool keyboard_is_busy(const struct spectrum *zx);

#endif
