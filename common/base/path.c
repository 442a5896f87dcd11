#include "common/base/path.h"

#include <stdlib.h>
#include <string.h>

bool path_is_standard(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

const char *path_ending(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot != NULL && dot != name ? dot : name + strlen(name);
}

bool path_has_ending(const char *path, const char *ending)
{
    const char *own = path_ending(path);
    return is_word(own, strlen(own), ending);
}

const char *path_with_ending(struct arena *arena, const char *path, const char *ending)
{
    return arena_printf(arena, "%.*s%s", (int)(path_ending(path) - path), path, ending);
}

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    return arena_printf(arena, "%s%s%s", folder, *path_name(folder) != '\0' ? "/" : "", name);
}

const char *path_beside(struct arena *arena, const char *file, const char *path)
{
    int folder_len = path[0] == '/' ? 0 : (int)(path_name(file) - file);
    return arena_printf(arena, "%.*s%s", folder_len, file, path);
}

/* The absolute path of the file's folder, ending in a slash; NULL if there is no such folder. */
static const char *real_folder(struct arena *arena, const char *file)
{
    char *real = realpath(path_beside(arena, file, "."), NULL);
    const char *folder = real != NULL ? path_join(arena, real, "") : NULL;
    free(real);
    return folder;
}

const char *path_seen_from(struct arena *arena, const char *file, const char *path)
{
    const char *from = real_folder(arena, file);
    const char *to = real_folder(arena, path);
    if (from == NULL || to == NULL)
        return path_name(path);

    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++) {
        if (from[i] == '/')
            shared = i + 1;
    }
    const char *result = arena_printf(arena, "%s%s", to + shared, path_name(path));
    for (const char *at = from + shared; *at != '\0'; at++) {
        if (*at == '/')
            result = arena_printf(arena, "../%s", result);
    }
    return result;
}
