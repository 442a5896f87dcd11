#include "actionc/front/include.h"

#include <string.h>

#include "common/base/file.h"
#include "common/base/path.h"

#define SEPARATORS "/\\>:"
#define DOS_STEM 8
#define DOS_ENDING 3

static const char *without_device(const char *name)
{
    name += strspn(name, " ");
    if (!is_letter(name[0]))
        return name;
    size_t colon = is_digit(name[1]) ? 2 : 1;
    return name[colon] == ':' ? name + colon + 1 : name;
}

/* `folder` is empty or ends with a slash. The exact spelling wins. */
static const char *find_entry(struct arena *arena, const char *folder, const char *name, size_t len)
{
    const char *path = arena_printf(arena, "%s%.*s", folder, (int)len, name);
    if (file_exists(path))
        return path;
    struct strings entries = { 0 };
    struct diag quiet = { 0 };
    file_list_folder(folder[0] != '\0' ? folder : ".", arena, &entries, &quiet);
    path = NULL;
    for (size_t i = 0; i < entries.count && path == NULL; i++) {
        if (is_word(name, len, entries.items[i]))
            path = arena_printf(arena, "%s%s", folder, entries.items[i]);
    }
    VEC_FREE(&entries);
    return path;
}

/* The name as DOS reads it, with no more than 8 letters and an ending of 3. */
static const char *shortened(struct arena *arena, const char *name, size_t len)
{
    size_t stem = MIN(strcspn(name, "."), len);
    return arena_printf(arena, "%.*s%.*s", (int)MIN(stem, DOS_STEM), name,
                        (int)MIN(len - stem, 1 + DOS_ENDING), name + stem);
}

static const char *find_below(struct arena *arena, const char *folder, const char *name)
{
    for (;;) {
        name += strspn(name, SEPARATORS);
        size_t len = strcspn(name, SEPARATORS);
        bool last = name[len] == '\0';
        while (last && len > 0 && name[len - 1] == ' ')
            len--;
        const char *path = len > 0 ? find_entry(arena, folder, name, len) : NULL;
        if (path == NULL && len > 0) {
            const char *cut = shortened(arena, name, len);
            path = find_entry(arena, folder, cut, strlen(cut));
        }
        if (path == NULL || file_is_folder(path) == last)
            return NULL;
        if (last)
            return path_is_standard(path) ? "./-" : path;
        folder = arena_printf(arena, "%s/", path);
        name += len;
    }
}

const char *include_find(struct arena *arena, const char *name, const char *from,
                         struct arguments folders)
{
    if (name[0] == '/')
        return find_below(arena, "/", name);
    name = without_device(name);
    const char *beside = arena_copy(arena, from, (size_t)(path_name(from) - from));
    const char *path = find_below(arena, beside, name);
    for (size_t i = 0; i < folders.count && path == NULL; i++)
        path = find_below(arena, path_join(arena, folders.items[i], ""), name);
    return path;
}
