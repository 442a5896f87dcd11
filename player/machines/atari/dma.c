#include "player/machines/atari/dma.h"

#include <string.h>

#define NO_KEY UINT32_MAX

#define MISSILE_CYCLE 0
#define INSTRUCTION_CYCLE 1
#define PLAYER_CYCLE 2
#define ADDRESS_CYCLE 6
#define PLAYFIELD_LIMIT 106 /* later fetches do not stop the CPU */
#define FIRST_REFRESH 25
#define REFRESH_STEP 4
#define REFRESH_COUNT 9

static void take_playfield(bool taken[], struct dma_request request, unsigned delay)
{
    unsigned stop = MIN(request.stop + delay, PLAYFIELD_LIMIT);

    for (unsigned cycle = request.start + delay; cycle < stop; cycle += request.step)
        taken[cycle] = true;
}

/* A refresh waits for a free cycle, and is dropped if the next one finds it still waiting. */
static void take_refreshes(bool taken[])
{
    unsigned cycle = 0;

    for (unsigned i = 0; i < REFRESH_COUNT; i++) {
        unsigned due = FIRST_REFRESH + i * REFRESH_STEP;

        if (cycle >= due)
            continue;
        for (cycle = due; taken[cycle];)
            cycle++;
        taken[cycle] = true;
    }
}

static void take_cycles(bool taken[], struct dma_request request)
{
    memset(taken, 0, LINE_CYCLES * sizeof *taken);
    taken[MISSILE_CYCLE] = request.fetches & FETCH_MISSILES;
    taken[INSTRUCTION_CYCLE] = request.fetches & FETCH_INSTRUCTION;
    for (unsigned i = 0; i < 4; i++)
        taken[PLAYER_CYCLE + i] = request.fetches & FETCH_PLAYERS;
    taken[ADDRESS_CYCLE] = taken[ADDRESS_CYCLE + 1] = request.fetches & FETCH_ADDRESS;
    if (request.fetches & FETCH_CHARACTERS)
        take_playfield(taken, request, 0);
    if (request.fetches & FETCH_BITMAP)
        take_playfield(taken, request, BITMAP_DELAY);
    if (request.fetches & FETCH_GLYPHS)
        take_playfield(taken, request, GLYPH_DELAY);
    take_refreshes(taken);
}

static void count_free_cycles(struct dma_plan *plan, const bool taken[])
{
    uint8_t count = 0;

    for (uint8_t cycle = 0; cycle < LINE_CYCLES; cycle++) {
        plan->free_before[cycle] = count;
        plan->cycle_of[count] = cycle;
        count += !taken[cycle];
    }
    plan->free_before[LINE_CYCLES] = count;
}

void dma_reset(struct dma *dma)
{
    for (size_t i = 0; i < COUNT_OF(dma->plans); i++)
        dma->plans[i].key = NO_KEY;
    dma_start_line(dma, (struct dma_request){ 0 });
}

void dma_make_plan(struct dma_plan *plan, uint32_t key)
{
    bool taken[LINE_CYCLES];

    take_cycles(taken, (struct dma_request){ (uint8_t)key, (uint8_t)(key >> 8),
                                             (uint8_t)(key >> 16), (uint8_t)(key >> 24) });
    count_free_cycles(plan, taken);
    plan->key = key;
}

unsigned dma_free_cycles(const struct dma *dma, struct dma_request request)
{
    uint32_t key = dma_key(request);
    const struct dma_plan *kept = &dma->plans[dma_slot(key)];
    struct dma_plan plan;

    if (kept->key == key)
        return kept->free_before[LINE_CYCLES];
    dma_make_plan(&plan, key);
    return plan.free_before[LINE_CYCLES];
}

void dma_change_line(struct dma *dma, struct dma_request request, unsigned cycle)
{
    const struct dma_plan *old = dma_plan(dma);
    bool taken[LINE_CYCLES];

    take_cycles(taken, request);
    for (unsigned i = 0; i < MIN(cycle, LINE_CYCLES); i++)
        taken[i] = old->free_before[i] == old->free_before[i + 1];
    dma->current = DMA_SPLICED;
    count_free_cycles(&dma->plans[DMA_SPLICED], taken);
}
