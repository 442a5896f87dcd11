/* GTIA's 256 colours as a television shows them. */
#ifndef PLAYER_MACHINES_ATARI_PALETTE_H
#define PLAYER_MACHINES_ATARI_PALETTE_H

#include "common/base/util.h"

void palette_make(uint32_t palette[256], bool pal);

#endif
