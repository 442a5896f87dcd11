#include "common/media/tape_deck.h"

#include <string.h>

#include "common/media/tape_reel.h"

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

/* The first millisecond has the edge that ends the last pulse; the rest is low. */
static struct tape_pulse pause_pulse(const struct reel_part *part, const struct tape_deck *deck)
{
    if (deck->step == reel_part_steps(part))
        return (struct tape_pulse){ TSTATES_PER_MS, .high = deck->step > 0 && !deck->high };
    return (struct tape_pulse){ (part->pause_ms - 1) * TSTATES_PER_MS, .silent = true };
}

bool tape_deck_pulse(struct tape_deck *deck, const uint8_t *reel, struct tape_pulse *pulse)
{
    struct reel_part part;
    for (; part_at(reel, deck->part, &part); deck->part++, deck->step = 0) {
        uint32_t steps = reel_part_steps(&part);
        if (deck->step >= steps + (part.pause_ms > 0 ? 2 : 0))
            continue;
        *pulse = deck->step < steps ? signal_pulse(&part, reel, deck) : pause_pulse(&part, deck);
        deck->high = pulse->high;
        deck->step++;
        return true;
    }
    return false;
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
