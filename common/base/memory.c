#include "common/base/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static void (*on_exhaustion)(void) = abort;

void memory_on_exhaustion(void (*handler)(void))
{
    on_exhaustion = handler;
}

static void *checked(void *block)
{
    if (block == NULL)
        on_exhaustion();
    return block;
}

void *memory_alloc(size_t size)
{
    return checked(calloc(1, size > 0 ? size : 1));
}

void *memory_resize(void *block, size_t size)
{
    return checked(realloc(block, size > 0 ? size : 1));
}

void *memory_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return items;
    if (wanted > SIZE_MAX / 2 / item_size)
        return checked(NULL);
    size_t doubled = *capacity > 0 ? *capacity * 2 : 16;
    *capacity = wanted > doubled ? wanted : doubled;
    return memory_resize(items, *capacity * item_size);
}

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

void buf_reserve(struct buf *buf, size_t extra)
{
    if (extra <= buf->capacity - buf->len)
        return;
    /* A sum that wrapped round would leave the caller with no room and no failure. */
    buf->data =
        memory_grow(buf->data, &buf->capacity, buf->len + MIN(extra, SIZE_MAX - buf->len), 1);
}

void buf_add(struct buf *buf, const void *data, size_t len)
{
    if (len == 0)
        return;
    buf_reserve(buf, len);
    memcpy(buf->data + buf->len, data, len);
    buf->len += len;
}

void buf_add_str(struct buf *buf, const char *text)
{
    buf_add(buf, text, strlen(text));
}

void buf_add_le16(struct buf *buf, unsigned value)
{
    buf_add_byte(buf, value);
    buf_add_byte(buf, value >> 8);
}

void buf_add_le32(struct buf *buf, uint32_t value)
{
    buf_add_le16(buf, value & 0xFFFF);
    buf_add_le16(buf, value >> 16);
}

void buf_add_be16(struct buf *buf, unsigned value)
{
    buf_add_byte(buf, value >> 8);
    buf_add_byte(buf, value);
}

void buf_fill(struct buf *buf, uint8_t value, size_t count)
{
    if (count == 0)
        return;
    buf_reserve(buf, count);
    memset(buf->data + buf->len, value, count);
    buf->len += count;
}

void buf_vprintf(struct buf *buf, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    buf_reserve(buf, 64);
    size_t room = buf->capacity - buf->len;
    int len = vsnprintf((char *)buf->data + buf->len, room, format, arguments);
    if (len > 0 && (size_t)len >= room) {
        buf_reserve(buf, (size_t)len + 1);
        vsnprintf((char *)buf->data + buf->len, (size_t)len + 1, format, again);
    }
    va_end(again);
    if (len > 0)
        buf->len += (size_t)len;
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(buf, format, arguments);
    va_end(arguments);
}

const char *buf_str(struct buf *buf)
{
    buf_reserve(buf, 1);
    buf->data[buf->len] = '\0';
    return (const char *)buf->data;
}

void buf_free(struct buf *buf)
{
    free(buf->data);
    *buf = (struct buf){ 0 };
}

#define FIRST_CAPACITY 256

struct multiset_slot {
    uint64_t hash;
    size_t uses; /* 0 in a free slot */
};

static struct multiset_slot *slot_of(const struct multiset *set, uint64_t hash)
{
    size_t mask = set->capacity - 1;
    size_t index = (size_t)(hash ^ hash >> 32) & mask;
    while (set->slots[index].uses > 0 && set->slots[index].hash != hash)
        index = (index + 1) & mask;
    return &set->slots[index];
}

static void grow(struct multiset *set)
{
    struct multiset old = *set;
    set->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
    set->slots = memory_alloc(set->capacity * sizeof *set->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].uses > 0)
            *slot_of(set, old.slots[i].hash) = old.slots[i];
    }
    free(old.slots);
}

size_t multiset_add(struct multiset *set, uint64_t hash)
{
    if (2 * set->count >= set->capacity)
        grow(set);
    struct multiset_slot *slot = slot_of(set, hash);
    slot->hash = hash;
    set->count += slot->uses++ == 0;
    return slot->uses;
}

size_t multiset_count(const struct multiset *set, uint64_t hash)
{
    return set->count > 0 ? slot_of(set, hash)->uses : 0;
}

void multiset_free(struct multiset *set)
{
    free(set->slots);
    *set = (struct multiset){ 0 };
}
