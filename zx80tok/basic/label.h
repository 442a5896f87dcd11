/* Labels: names such as @loop that stand for line numbers, in any letter case. */
#ifndef ZX80TOK_BASIC_LABEL_H
#define ZX80TOK_BASIC_LABEL_H

#include "common/base/memory.h"
#include "common/base/util.h"

struct label {
    const char *name; /* after the "@" */
    size_t len;
    unsigned line;
    size_t offset; /* in the listing */
};

/* A VEC. */
struct labels {
    struct label *items;
    size_t count, capacity;
};

/* The length of the label's name that starts at `text`. */
size_t zx80_label_length(const char *text, size_t len);
bool label_has_name_of(const struct label *a, const struct label *b);

/* Orders them by name, then by place. */
void zx80_labels_sort(struct labels *labels);

/* One of that name among sorted labels, or NULL. */
const struct label *zx80_labels_find(const struct labels *labels, const char *name, size_t len);

#endif
