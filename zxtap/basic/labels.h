/* The @labels of a listing, and the line numbers that they stand for. */
#ifndef ZXTAP_BASIC_LABELS_H
#define ZXTAP_BASIC_LABELS_H

#include "common/base/memory.h"
#include "common/base/util.h"

#define LABEL_LENGTH_LIMIT 64

struct label {
    const char *name; /* in the listing, without its @ */
    size_t len;
    unsigned line;
};

/* All zeros is empty. */
struct labels {
    struct label *items;
    size_t count, capacity;
};

/* Call once all are added. Labels of one name become neighbours, in the listing's order. */
void labels_sort(struct labels *labels);
bool labels_are_same(const struct label *a, const struct label *b);

/* The longest label that the text starts with, and that does not end inside a word; or NULL. */
const struct label *labels_find(const struct labels *labels, const char *text, size_t len);

/* How many characters at `text` could belong to a label's name. */
size_t label_length(const char *text, size_t len);

#endif
