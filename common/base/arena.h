/* Memory that is released all at once. All zeros is an empty arena. */
#ifndef COMMON_BASE_ARENA_H
#define COMMON_BASE_ARENA_H

#include "common/base/util.h"

struct arena {
    struct arena_block *blocks;
    size_t used, size; /* of the newest block */
};

/* Zeroed, and aligned for any type. */
void *arena_alloc(struct arena *arena, size_t size);
#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))

/* A copy with a NUL after it, so it serves for strings too. */
void *arena_copy(struct arena *arena, const void *data, size_t len);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
void arena_free(struct arena *arena);

#endif
