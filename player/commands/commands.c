#include "player/commands/commands.h"

#include "player/host/session.h"

const char *const player_warnings[] = { W_STALE_MAP, NULL };
