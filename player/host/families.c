#include "player/host/families.h"

#include <string.h>

#include "common/base/path.h"
#include "common/host/tool.h"

/* The first to recognise a file gets it, so the surest signatures come first. */
static const struct family *const families[] = { &atari_family, &spectrum_family, &zx80_family };

const struct family *family_named(const char *name, const char **model)
{
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        int index = choice_find(families[i]->models, name, strlen(name));
        if (index >= 0 || is_word(name, strlen(name), families[i]->title)) {
            *model = families[i]->models[MAX(index, 0)];
            return families[i];
        }
    }
    return NULL;
}

const char *family_names(struct arena *arena)
{
    struct strings names = { 0 };
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        for (const char *const *model = families[i]->models; *model != NULL; model++)
            VEC_PUSH(&names, *model);
    }
    VEC_PUSH(&names, NULL);
    const char *list = choice_list(arena, names.items);
    VEC_FREE(&names);
    return list;
}

const struct family *family_for_ending(const char *path)
{
    const char *name = path_name(path);
    const char *end = path_has_ending(name, ".gz") ? path_ending(name) : name + strlen(name);
    const char *ending = end;
    while (ending > name && *--ending != '.')
        continue;
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (choice_find(families[i]->endings, ending, (size_t)(end - ending)) >= 0)
            return families[i];
    }
    return NULL;
}

const struct family *family_for_contents(struct bytes media)
{
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (families[i]->recognises(media))
            return families[i];
    }
    return NULL;
}
