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

const char *path_flattened(struct arena *arena, const char *path)
{
    enum {
        LONGEST = 200
    }; /* file systems take 255 bytes, and the caller adds some */
    path += strlen(path) - MIN(strlen(path), LONGEST);
    while (*path == '.' || *path == '/' || (*path & 0xC0) == 0x80)
        path++;
    char *name = arena_copy(arena, path, strlen(path));
    for (char *slash = name; (slash = strchr(slash, '/')) != NULL;)
        *slash = '-';
    return name;
}

const char *path_beside(struct arena *arena, const char *file, const char *path)
{
    int folder_len = path[0] == '/' ? 0 : (int)(path_name(file) - file);
    return arena_printf(arena, "%.*s%s", folder_len, file, path);
}

/* The path from the root. Its last parts need not exist: they may lie inside an archive. */
static const char *real_path(struct arena *arena, const char *path)
{
    for (size_t cut = (size_t)(path_name(path) - path);; cut--) {
        if (cut > 0 && path[cut - 1] != '/')
            continue;
        char *real = realpath(arena_printf(arena, "%.*s.", (int)cut, path), NULL);
        const char *whole = real != NULL ? path_join(arena, real, path + cut) : NULL;
        free(real);
        if (whole != NULL || cut == 0)
            return whole;
    }
}

const char *path_seen_from(struct arena *arena, const char *file, const char *path)
{
    const char *from = real_path(arena, file);
    const char *to = real_path(arena, path);
    if (from == NULL || to == NULL)
        return path_name(path);

    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++) {
        if (from[i] == '/')
            shared = i + 1;
    }
    const char *result = to + shared;
    for (const char *at = from + shared; *at != '\0'; at++) {
        if (*at == '/')
            result = arena_printf(arena, "../%s", result);
    }
    return result;
}
