/*
 * The parts of file.h that ask where a path really leads. They are apart from file.c because the
 * fuzz targets replace that with files in memory.
 */
#include <stdlib.h>
#include <string.h>

#include "common/base/path.h"
#include "common/host/file.h"

/* The real name of the folder that the first `len` bytes name, to be freed; or NULL. */
static char *real_folder(const char *path, size_t len)
{
    struct buf folder = { 0 };
    buf_printf(&folder, "%.*s.", (int)len, path);
    char *real = realpath(buf_str(&folder), NULL);
    buf_free(&folder);
    return real;
}

const char *path_by_own_name(struct arena *arena, const char *path)
{
    size_t len = strlen(path);
    while (len > 1 && path[len - 1] == '/')
        len--;
    const char *own = arena_copy(arena, path, len);
    bool has_none = strcmp(path_name(own), ".") == 0 || strcmp(path_name(own), "..") == 0;
    char *real = has_none ? realpath(own, NULL) : NULL;
    if (real != NULL)
        own = arena_copy(arena, real, strlen(real));
    free(real);
    return own;
}

/* The length of the folders that end within the first `len` bytes. */
static size_t folders_len(const char *path, size_t len)
{
    while (len > 0 && path[len - 1] != '/')
        len--;
    return len;
}

/* The length of the folders that exist. It halves, since a damaged map can name any number. */
static size_t existing_len(const char *path)
{
    size_t low = 0;
    for (size_t high = strlen(path); high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        char *real = real_folder(path, folders_len(path, middle));
        if (real != NULL)
            low = middle;
        else
            high = middle;
        free(real);
    }
    return folders_len(path, low);
}

/* The path from the root. Its last parts need not exist: they may lie inside an archive. */
static const char *real_path(struct arena *arena, const char *path)
{
    size_t cut = (size_t)(path_name(path) - path);
    char *real = real_folder(path, cut);
    if (real == NULL) {
        cut = existing_len(path);
        real = real_folder(path, cut);
    }
    const char *whole = real != NULL ? path_join(arena, real, path + cut) : NULL;
    free(real);
    return whole;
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
