#include "common/base/arena.h"

#include <stdalign.h>
#include <string.h>

#include "common/base/buf.h"
#include "common/base/memory.h"

/* Under ASan every allocation is its own block, so that overruns are seen. */
#ifdef UNDER_ASAN
#define BLOCK_SIZE 0
#else
#define BLOCK_SIZE 32768
#endif

struct arena_block {
    struct arena_block *next;
    alignas(max_align_t) uint8_t data[];
};

/* A block is not cleared as a whole: touching its unused pages would cost more than using it. */
static void *take(struct arena *arena, size_t size)
{
    size_t start = (arena->used + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (arena->blocks == NULL || start > arena->size || size > arena->size - start) {
        arena->size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        struct arena_block *block = memory_resize(NULL, sizeof *block + arena->size);
        block->next = arena->blocks;
        arena->blocks = block;
        start = 0;
    }
    arena->used = start + size;
    return arena->blocks->data + start;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    return memset(take(arena, size), 0, size);
}

void *arena_copy(struct arena *arena, const void *data, size_t len)
{
    char *copy = take(arena, len + 1);
    copy[len] = '\0';
    return len > 0 ? memcpy(copy, data, len) : copy;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    struct buf text = { 0 };
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_copy(arena, text.data, text.len);
    buf_free(&text);
    return copy;
}

void arena_free(struct arena *arena)
{
    while (arena->blocks != NULL) {
        struct arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    *arena = (struct arena){ 0 };
}
