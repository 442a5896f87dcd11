/*
 * The variables that a program assigns. Where letters could be a keyword or a name, a name that is
 * assigned somewhere wins. Only hashes are kept: a collision can only change a preference.
 */
#ifndef ZXTAP_BASIC_NAMES_H
#define ZXTAP_BASIC_NAMES_H

#include "common/base/memory.h"
#include "zxtap/basic/cells.h"

/* All zeros is empty. */
struct names {
    struct multiset assigned;
    bool frozen;          /* nothing more is noted, so that trial parses leave no trace */
    VEC(uint64_t) misses; /* asked for in vain; a later line may still assign them */
};

void names_add(struct names *names, const cell *name, size_t len);

/* With `in_capitals`, only an assignment that spelled it in capitals counts. */
bool names_has(struct names *names, const cell *name, size_t len, bool in_capitals);

/* Whether any of the misses from `first` up to `end` has been assigned since. */
bool names_missed_any(const struct names *names, size_t first, size_t end);
void names_free(struct names *names);

/* Whether there is no lower-case letter among the cells. */
static inline bool cells_are_capitals(const cell *cells, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        if (cells[i] >= 'a' && cells[i] <= 'z')
            return false;
    }
    return true;
}

#endif
