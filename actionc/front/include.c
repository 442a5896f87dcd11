#include "actionc/front/include.h"

#include <string.h>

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
static const char *find_entry(struct build *build, const char *folder, const char *name, size_t len)
{
    const struct file_reader *reader = build->reader;
    const char *path = arena_printf(build->arena, "%s%.*s", folder, (int)len, name);
    if (reader->type_of(reader->context, path) != IS_MISSING)
        return path;
    struct strings entries = { 0 };
    reader->list(reader->context, folder[0] != '\0' ? folder : ".", build->arena, &entries);
    path = NULL;
    for (size_t i = 0; i < entries.count && path == NULL; i++) {
        if (is_word(name, len, entries.items[i]))
            path = arena_printf(build->arena, "%s%s", folder, entries.items[i]);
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

static const char *find_below(struct build *build, const char *folder, const char *name)
{
    for (;;) {
        name += strspn(name, SEPARATORS);
        size_t len = strcspn(name, SEPARATORS);
        bool last = name[len] == '\0';
        while (last && len > 0 && name[len - 1] == ' ')
            len--;
        const char *path = len > 0 ? find_entry(build, folder, name, len) : NULL;
        if (path == NULL && len > 0) {
            const char *cut = shortened(build->arena, name, len);
            path = find_entry(build, folder, cut, strlen(cut));
        }
        if (path == NULL ||
            (build->reader->type_of(build->reader->context, path) == IS_FOLDER) == last)
            return NULL;
        if (last)
            return path_is_standard(path) ? "./-" : path;
        folder = arena_printf(build->arena, "%s/", path);
        name += len;
    }
}

const char *include_find(struct build *build, const char *name, const char *from,
                         struct arguments folders)
{
    if (build->reader->type_of == NULL)
        return without_device(name);
    if (name[0] == '/')
        return find_below(build, "/", name);
    name = without_device(name);
    const char *beside = arena_copy(build->arena, from, (size_t)(path_name(from) - from));
    const char *path = find_below(build, beside, name);
    for (size_t i = 0; i < folders.count && path == NULL; i++)
        path = find_below(build, path_join(build->arena, folders.items[i], ""), name);
    return path;
}
