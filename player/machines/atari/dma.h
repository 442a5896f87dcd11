/* Which of a scan line's cycles ANTIC takes, and so when each of the CPU's cycles happens. */
#ifndef PLAYER_MACHINES_ATARI_DMA_H
#define PLAYER_MACHINES_ATARI_DMA_H

#include "common/base/util.h"

#define LINE_CYCLES 114

/* A cell's bitmap byte and its glyph byte are fetched this long after its character would be. */
#define BITMAP_DELAY 2
#define GLYPH_DELAY 3

enum dma_fetch {
    FETCH_MISSILES = 1,
    FETCH_PLAYERS = 2,
    FETCH_INSTRUCTION = 4,
    FETCH_ADDRESS = 8,
    FETCH_CHARACTERS = 16,
    FETCH_GLYPHS = 32,
    FETCH_BITMAP = 64,
    FETCH_PLAYFIELD = FETCH_CHARACTERS | FETCH_GLYPHS | FETCH_BITMAP,
};

/* The playfield has a cell every `step` cycles, from `start` and before `stop`. */
struct dma_request {
    uint8_t fetches, step, start, stop;
};

struct dma_plan {
    uint32_t key;
    uint8_t free_before[LINE_CYCLES + 1]; /* the CPU's cycles before each of the line's */
    uint8_t cycle_of[LINE_CYCLES];        /* the reverse */
};

#define DMA_CACHE_BITS 6
#define DMA_SPLICED (1 << DMA_CACHE_BITS)

/* A screen needs only a few plans, so they are kept. Call dma_reset() first. */
struct dma {
    unsigned current;
    struct dma_plan plans[DMA_SPLICED + 1];
};

void dma_reset(struct dma *dma);
void dma_make_plan(struct dma_plan *plan, uint32_t key);

/* What a line would leave the CPU. */
unsigned dma_free_cycles(const struct dma *dma, struct dma_request request);

/* Keeps the line as planned before `cycle`, and follows the request from there on. */
void dma_change_line(struct dma *dma, struct dma_request request, unsigned cycle);

static inline uint32_t dma_key(struct dma_request request)
{
    return request.fetches | (uint32_t)request.step << 8 | (uint32_t)request.start << 16 |
           (uint32_t)request.stop << 24;
}

static inline unsigned dma_slot(uint32_t key)
{
    return key * 0x9E3779B1U >> (32 - DMA_CACHE_BITS);
}

static inline void dma_start_line(struct dma *dma, struct dma_request request)
{
    uint32_t key = dma_key(request);

    dma->current = dma_slot(key);
    if (dma->plans[dma->current].key != key)
        dma_make_plan(&dma->plans[dma->current], key);
}

static inline const struct dma_plan *dma_plan(const struct dma *dma)
{
    return &dma->plans[dma->current];
}

#endif
