/* A quick hash, to tell whether memory has changed. */
#ifndef PLAYER_MACHINES_SPECTRUM_DIGEST_H
#define PLAYER_MACHINES_SPECTRUM_DIGEST_H

#include <string.h>

#include "player/machines/spectrum/spectrum.h"

static inline uint64_t digest_word(uint64_t digest, uint64_t word)
{
    digest = (digest ^ word) * 0x9E3779B97F4A7C15U;
    return digest ^ digest >> 32;
}

static inline uint64_t digest_bytes(uint64_t digest, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        digest = digest_word(digest, word);
    }
    memcpy(&word, bytes, size);
    return digest_word(digest, word);
}

/* Nothing, unless `from` is below `to`. */
static inline uint64_t digest_memory(uint64_t digest, const struct spectrum *zx, size_t from,
                                     size_t to)
{
    return from < to ? digest_bytes(digest, zx->memory + from, to - from) : digest;
}

#endif
