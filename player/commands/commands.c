/* What the commands share. */
#include "player/commands/commands.h"

#include "common/disk/boot.h"
#include "common/disk/image.h"
#include "common/media/tape.h"
#include "common/media/xex.h"
#include "player/check/check.h"
#include "player/host/setup.h"

const char *const player_warnings[] = { W_STALE_MAP,      W_SKIPPED_FILE, W_NO_MAP,
                                        W_BAD_ANSWER,     W_XEX_TAIL,     W_IMAGE_SIZE,
                                        W_NO_RUN_ADDRESS, W_DAMAGED_TAPE, NULL };
