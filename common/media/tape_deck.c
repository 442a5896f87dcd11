#include "common/media/tape_deck.h"

#include <string.h>

#include "common/media/tape_reel.h"
#include "common/media/tzx.h"

#define TSTATES_PER_MS (TAPE_CLOCK_HZ / 1000)
#define ROM_PILOT_NEEDED 512

static bool part_at(const uint8_t *reel, uint32_t number, struct reel_part *part)
{
    struct reel_index index;
    memcpy(&index, reel, sizeof index);
    if (number >= index.count)
        return false;
    memcpy(part, reel + index.offset + (size_t)number * sizeof *part, sizeof *part);
    return true;
}

static uint32_t bits_pulse(const struct reel_part *part, const uint8_t *reel, uint32_t step)
{
    if (step < part->pilot_count)
        return part->pilot;
    step -= part->pilot_count;
    if (step < part->sync_count)
        return part->sync[step];
    uint32_t bit = (step - part->sync_count) / 2;
    return part->bit[reel[part->offset + bit / 8] >> (7 - bit % 8) & 1];
}

static struct tape_pulse signal_pulse(const struct reel_part *part, const uint8_t *reel,
                                      const struct tape_deck *deck)
{
    if (part->kind == REEL_STOP)
        return (struct tape_pulse){ .high = deck->high, .silent = true, .stop = true };
    if (part->kind == REEL_BITS)
        return (struct tape_pulse){ bits_pulse(part, reel, deck->step), .high = !deck->high };
    uint32_t listed;
    memcpy(&listed, reel + part->offset + (size_t)deck->step * sizeof listed, sizeof listed);
    const bool levels[] = {
        [REEL_TOGGLE] = !deck->high, [REEL_SAME] = deck->high, [REEL_HIGH] = true
    };
    return (struct tape_pulse){ listed & REEL_LONGEST_PULSE,
                                .high = levels[listed >> REEL_EDGE_SHIFT] };
}

/* The last pulse before a silence is over only at an edge: TZX gives it 1 ms at the other level. */
static bool close_pulse(struct tape_deck *deck, struct tape_pulse *pulse)
{
    *pulse = (struct tape_pulse){ TSTATES_PER_MS, .high = deck->is_open && !deck->high };
    deck->high = pulse->high;
    deck->is_open = false;
    return true;
}

bool tape_deck_part_pulse(struct tape_deck *deck, const uint8_t *reel, struct tape_pulse *pulse)
{
    struct reel_part part;
    for (; part_at(reel, deck->part, &part); deck->part++, deck->step = 0) {
        uint32_t steps = reel_part_steps(&part);
        if (deck->step >= steps + (part.pause_ms > 0 ? 2 : 0))
            continue;
        if (part.kind == REEL_STOP && deck->is_open)
            return close_pulse(deck, pulse);
        if (deck->step == steps)
            close_pulse(deck, pulse);
        else if (deck->step > steps)
            *pulse = (struct tape_pulse){ (part.pause_ms - 1) * TSTATES_PER_MS, .silent = true };
        else
            *pulse = signal_pulse(&part, reel, deck);
        deck->high = pulse->high;
        deck->is_open = deck->is_open || (deck->step < steps && pulse->tstates > 0);
        deck->step++;
        return true;
    }
    return false;
}

bool tape_deck_pulse(struct tape_deck *deck, const uint8_t *reel, struct tape_pulse *pulse)
{
    return tape_deck_part_pulse(deck, reel, pulse) || (deck->is_open && close_pulse(deck, pulse));
}

static bool is_near(unsigned tstates, unsigned nominal)
{
    return tstates * 8 >= nominal * 7 && tstates * 8 <= nominal * 9;
}

static bool rom_can_load(const struct reel_part *part)
{
    return part->kind == REEL_BITS && part->sync_count == 2 && part->count % 8 == 0 &&
           part->pilot_count >= ROM_PILOT_NEEDED && is_near(part->pilot, ROM_PILOT) &&
           is_near(part->bit[0], ROM_ZERO) && is_near(part->bit[1], ROM_ONE);
}

bool tape_has_rom_timing(const struct tape_block *block)
{
    if (block->id != TZX_TURBO)
        return block->id == TZX_STANDARD || (block->heard != NULL && block->data.data != NULL);
    struct reel_part part = reel_turbo_part(block);
    return rom_can_load(&part);
}

enum tape_ahead tape_deck_take(struct tape_deck *deck, const uint8_t *reel, struct bytes *data)
{
    struct reel_part part;
    for (; part_at(reel, deck->part, &part); deck->part++, deck->step = 0) {
        uint32_t steps = reel_part_steps(&part);
        if (part.kind == REEL_STOP || deck->step >= steps)
            continue;
        if (!rom_can_load(&part))
            return TAPE_AHEAD_SIGNAL;
        if (deck->step > part.pilot_count)
            continue;
        *data = (struct bytes){ reel + part.offset, part.count / 8 };
        deck->step = steps;
        return TAPE_AHEAD_BLOCK;
    }
    return TAPE_AHEAD_END;
}
