/* The files that a command line names, one at a time, so that memory does not grow with them. */
#include "player/batch/batch.h"

#include <string.h>

#include "common/base/path.h"
#include "common/host/file.h"

static void enter(struct file_walk *walk, const char *folder)
{
    /* A link back to a folder on the way here would never end. */
    for (size_t i = 0; i < walk->levels.count; i++) {
        if (file_is_same(folder, walk->levels.items[i].folder))
            return;
    }
    struct walk_level level = { 0 };
    level.folder = arena_copy(&level.arena, folder, strlen(folder));
    file_list_folder(folder, &level.arena, &level.names, walk->diag);
    VEC_PUSH(&walk->levels, level);
}

static bool enter_archive(struct file_walk *walk, const char *path)
{
    struct walk_level level = { 0 };
    if (walk->finder.open_archive != NULL &&
        walk->finder.open_archive(path, &level.arena, &level.names)) {
        VEC_PUSH(&walk->levels, level);
        return true;
    }
    arena_free(&level.arena);
    return false;
}

static void leave(struct file_walk *walk)
{
    struct walk_level *level = &walk->levels.items[--walk->levels.count];
    VEC_FREE(&level->names);
    arena_free(&level->arena);
}

const char *walk_next(struct file_walk *walk)
{
    while (walk->levels.count > 0 || walk->next_operand < walk->operands.count) {
        if (walk->levels.count == 0) {
            const char *operand = walk->operands.items[walk->next_operand++];
            if (file_is_folder(operand))
                enter(walk, operand);
            else if (!enter_archive(walk, operand))
                return operand;
            continue;
        }
        struct walk_level *level = &walk->levels.items[walk->levels.count - 1];
        if (level->next == level->names.count) {
            leave(walk);
            continue;
        }
        const char *name = level->names.items[level->next++];
        if (level->folder == NULL)
            return name;
        if (name[0] == '.')
            continue;
        arena_free(&walk->scratch);
        /* GitHub does not find the file of an annotation whose path starts with "./". */
        const char *folder = strcmp(level->folder, ".") == 0 ? "" : level->folder;
        const char *path = path_join(&walk->scratch, folder, name);
        if (file_is_folder(path))
            enter(walk, path);
        else if (walk->finder.wants(path) && file_is_regular(path) && !enter_archive(walk, path))
            return path;
    }
    return NULL;
}

void walk_free(struct file_walk *walk)
{
    while (walk->levels.count > 0)
        leave(walk);
    VEC_FREE(&walk->levels);
    arena_free(&walk->scratch);
}
