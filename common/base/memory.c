#include "common/base/memory.h"

#include <stdint.h>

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
