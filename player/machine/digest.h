/* A quick hash, to tell whether a machine's memory has changed. It is never stored. */
#ifndef PLAYER_MACHINE_DIGEST_H
#define PLAYER_MACHINE_DIGEST_H

#include <stdint.h>
#include <string.h>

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

#endif
