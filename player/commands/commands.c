/* What the commands share. */
#include "player/commands/commands.h"

#include <string.h>

#include "common/disk/boot.h"
#include "common/disk/image.h"
#include "common/media/tape.h"
#include "common/media/xex.h"
#include "player/check/check.h"
#include "player/session/media.h"

const char *const *player_warnings(struct arena *arena)
{
    static const char *const own[] = { W_STALE_MAP,      W_SKIPPED_FILE, W_NO_MAP,
                                       W_BAD_ANSWER,     W_XEX_TAIL,     W_IMAGE_SIZE,
                                       W_NO_RUN_ADDRESS, W_DAMAGED_TAPE, NULL };
    struct strings all = { 0 };
    for (size_t i = 0; i <= LANGUAGE_COUNT; i++) {
        for (const char *const *name = i == 0 ? own : languages[i - 1].warnings; *name != NULL;
             name++) {
            size_t at = 0;
            while (at < all.count && strcmp(all.items[at], *name) != 0)
                at++;
            if (at == all.count)
                VEC_PUSH(&all, *name);
        }
    }
    VEC_PUSH(&all, NULL);
    size_t size = all.count * sizeof *all.items;
    const char *const *names = memcpy(arena_alloc(arena, size), all.items, size);
    VEC_FREE(&all);
    return names;
}
