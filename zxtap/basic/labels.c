#include "zxtap/basic/labels.h"

#include <string.h>

static int compare_names(const void *left, const void *right)
{
    const struct label *a = left;
    const struct label *b = right;
    if (a->len != b->len)
        return a->len < b->len ? -1 : 1;
    return memcmp(a->name, b->name, a->len);
}

static int compare_places(const void *left, const void *right)
{
    const struct label *a = left;
    const struct label *b = right;
    int order = compare_names(a, b);
    return order != 0 ? order : (a->name > b->name) - (a->name < b->name);
}

void labels_sort(struct labels *labels)
{
    if (labels->count > 1)
        qsort(labels->items, labels->count, sizeof *labels->items, compare_places);
}

bool labels_are_same(const struct label *a, const struct label *b)
{
    return compare_names(a, b) == 0;
}

size_t label_length(const char *text, size_t len)
{
    size_t at = 0;
    while (at < MIN(len, LABEL_LENGTH_LIMIT) && text[at] > ' ' && text[at] <= '~' &&
           text[at] != ':')
        at++;
    return at;
}

const struct label *labels_find(const struct labels *labels, const char *text, size_t len)
{
    if (labels->count == 0)
        return NULL;
    for (struct label key = { text, label_length(text, len), 0 }; key.len > 0; key.len--) {
        if (key.len < len && is_word_character(text[key.len]))
            continue;
        const struct label *found =
            bsearch(&key, labels->items, labels->count, sizeof key, compare_names);
        if (found != NULL)
            return found;
    }
    return NULL;
}
