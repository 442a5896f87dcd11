/* Allocation that never returns NULL, and growable arrays. */
#ifndef COMMON_BASE_MEMORY_H
#define COMMON_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

/* Zeroed; release with free(). */
void *memory_alloc(size_t size);
void *memory_resize(void *block, size_t size);

/* Sets what happens when the host has no more memory. It must not return; the default aborts. */
void memory_on_exhaustion(void (*handler)(void));

/* Returns `items`, moved if need be, with room for `wanted` elements. */
void *memory_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

/* A growable array; all zeros is empty. A push may move the items. */
#define VEC(type)               \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers. */
#define VEC_PUSH(vec, ...)                                                               \
    do {                                                                                 \
        if ((vec)->count >= (vec)->capacity || (vec)->items == NULL)                     \
            (vec)->items = memory_grow((vec)->items, &(vec)->capacity, (vec)->count + 1, \
                                       sizeof *(vec)->items);                            \
        (vec)->items[(vec)->count] = (__VA_ARGS__);                                      \
        (vec)->count++;                                                                  \
    } while (0)
/* NOLINTEND(bugprone-sizeof-expression) */

#define VEC_FREE(vec)                       \
    do {                                    \
        free((vec)->items);                 \
        (vec)->items = NULL;                \
        (vec)->count = (vec)->capacity = 0; \
    } while (0)

/* A VEC of strings that someone else owns. */
struct strings {
    const char **items;
    size_t count, capacity;
};

#endif
