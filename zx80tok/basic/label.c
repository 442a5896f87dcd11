#include "zx80tok/basic/label.h"

size_t zx80_label_length(const char *text, size_t len)
{
    size_t used = 0;
    while (used < len && is_word_character(text[used]))
        used++;
    return used;
}

static int compare_names(const void *a, const void *b)
{
    const struct label *left = a;
    const struct label *right = b;
    for (size_t i = 0; i < MIN(left->len, right->len); i++) {
        if (to_upper(left->name[i]) != to_upper(right->name[i]))
            return to_upper(left->name[i]) - to_upper(right->name[i]);
    }
    return (left->len > right->len) - (left->len < right->len);
}

bool label_has_name_of(const struct label *a, const struct label *b)
{
    return compare_names(a, b) == 0;
}

static int compare_labels(const void *a, const void *b)
{
    const struct label *left = a;
    const struct label *right = b;
    int order = compare_names(left, right);
    return order != 0 ? order : (left->offset > right->offset) - (left->offset < right->offset);
}

void zx80_labels_sort(struct labels *labels)
{
    if (labels->count > 0)
        qsort(labels->items, labels->count, sizeof *labels->items, compare_labels);
}

const struct label *zx80_labels_find(const struct labels *labels, const char *name, size_t len)
{
    const struct label wanted = { .name = name, .len = len };
    if (labels->count == 0)
        return NULL;
    return bsearch(&wanted, labels->items, labels->count, sizeof wanted, compare_names);
}
