/* Allocation that never returns NULL, and the containers: arrays, arenas, buffers and multisets. */
#ifndef COMMON_BASE_MEMORY_H
#define COMMON_BASE_MEMORY_H

#include <stdarg.h>
#include <stdlib.h>

#include "common/base/util.h"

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

/* A VEC of strings that someone else owns. Where the array is lent too, `capacity` is 0. */
struct strings {
    const char **items;
    size_t count, capacity;
};

/* Memory that is released all at once. All zeros is an empty arena. */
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

/* A growable run of bytes. All zeros is an empty one. */
struct buf {
    uint8_t *data;
    size_t len, capacity;
};

/* Makes room for `extra` more bytes, without changing the length. */
void buf_reserve(struct buf *buf, size_t extra);
void buf_add(struct buf *buf, const void *data, size_t len);
void buf_add_str(struct buf *buf, const char *text);
void buf_add_le16(struct buf *buf, unsigned value);
void buf_add_le32(struct buf *buf, uint32_t value);
void buf_add_be16(struct buf *buf, unsigned value);
void buf_fill(struct buf *buf, uint8_t value, size_t count);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vprintf(struct buf *buf, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The contents as a C string, valid until the next change. */
const char *buf_str(struct buf *buf);
void buf_free(struct buf *buf);

static inline void buf_add_byte(struct buf *buf, unsigned value)
{
    if (buf->len == buf->capacity)
        buf_reserve(buf, 1);
    buf->data[buf->len++] = (uint8_t)value;
}

static inline struct bytes buf_bytes(const struct buf *buf)
{
    return (struct bytes){ buf->data, buf->len };
}

/*
 * Counts how often each key was added. All zeros is an empty one. It keeps only hashes, so very
 * rarely two keys pass for one.
 */
struct multiset {
    struct multiset_slot *slots;
    size_t count, capacity;
};

/* A key's hash (FNV-1a) starts as this, and takes in one byte at a time. */
#define MULTISET_HASH_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t multiset_hash(uint64_t hash, uint8_t byte)
{
    return (hash ^ byte) * UINT64_C(0x100000001B3);
}

/* Returns the new count. */
size_t multiset_add(struct multiset *set, uint64_t hash);
size_t multiset_count(const struct multiset *set, uint64_t hash);
void multiset_free(struct multiset *set);

#endif
