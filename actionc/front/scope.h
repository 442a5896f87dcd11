/* The names that can be seen: the library's, the globals, and one routine's locals. */
#ifndef ACTIONC_FRONT_SCOPE_H
#define ACTIONC_FRONT_SCOPE_H

#include "actionc/tree/tree.h"

enum scope_level {
    SCOPE_LIBRARY,
    SCOPE_GLOBAL,
    SCOPE_LOCAL,
};

#define SCOPE_BUCKETS 4096

/* All zeros is empty, at the library's level. */
struct scope {
    struct symbol *buckets[SCOPE_BUCKETS];
    VEC(struct symbol *) symbols; /* in order of declaration */
    size_t first_local;
    enum scope_level level, outer;
};

/* Names match in any letter case. NULL if there is none. */
struct symbol *scope_find(const struct scope *scope, const char *name, size_t len);

/* Hides any other symbol of that name. */
void scope_add(struct scope *scope, struct symbol *symbol);

void scope_open_locals(struct scope *scope);
void scope_close_locals(struct scope *scope);

/* The name or reserved word that a misspelling most likely stands for, or NULL. */
const char *scope_nearest(const struct scope *scope, const char *name);

/* The same if that is a reserved word; or else NULL. */
const char *scope_nearest_reserved(const struct scope *scope, const char *name);

#endif
