#include "player/commands/commands.h"

#include "player/check/check.h"

const char *const player_warnings[] = { W_STALE_MAP, W_NO_MAP, W_BAD_ANSWER, NULL };
