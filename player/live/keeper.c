#include "player/live/keeper.h"

#include <string.h>
#include <unistd.h>

#include "common/base/file.h"
#include "common/base/path.h"

const char *keeper_new_name(struct arena *arena, const char *media, const char *suffix,
                            const char *ending)
{
    const char *stem = path_with_ending(arena, media != NULL ? media : "player", "");
    const char *folder = path_beside(arena, stem, ".");
    if (!file_is_folder(folder) || access(folder, W_OK) != 0)
        stem = path_name(stem);
    const char *path = arena_printf(arena, "%s-%s%s", stem, suffix, ending);
    for (unsigned number = 2; file_exists(path); number++)
        path = arena_printf(arena, "%s-%s-%u%s", stem, suffix, number, ending);
    return path;
}

const char *keeper_keep(struct keeper *keeper, struct session *session, bool in_place)
{
    const struct family *family = session->machine->family;
    struct buf saved = { 0 };
    if (!family->saved(session->machine, &saved) ||
        (saved.len == keeper->kept.len &&
         (saved.len == 0 || memcmp(saved.data, keeper->kept.data, saved.len) == 0))) {
        buf_free(&saved);
        return NULL;
    }
    buf_free(&keeper->kept);
    keeper->kept = saved;

    struct tool *tool = session->tool;
    if (in_place && path_has_ending(session->name, ".atr") && file_is_regular(session->name))
        keeper->path = session->name;
    if (keeper->path == NULL)
        keeper->path = keeper_new_name(&tool->arena, session->name, "saved", family->saved_ending);
    return file_write(keeper->path, buf_bytes(&saved), &tool->diag) ? keeper->path : NULL;
}

void keeper_restart(struct keeper *keeper, const struct machine *machine)
{
    keeper_free(keeper);
    machine->family->saved(machine, &keeper->kept);
}

void keeper_free(struct keeper *keeper)
{
    keeper->path = NULL;
    buf_free(&keeper->kept);
}
