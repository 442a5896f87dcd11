/* Turns a tape's blocks into parts of a reel, and puts those in playing order. */
#include "common/media/tape_reel.h"

#include <string.h>

#include "common/media/tape_deck.h"
#include "common/media/tzx.h"

#define HEADER_PILOT_COUNT 8063
#define DATA_PILOT_COUNT 3223
#define VISIT_LIMIT (1U << 20)
/* Pulses may take no time, so a limit on time would not end them. A 16 MiB TAP has this many. */
#define PULSE_LIMIT (1U << 28)
#define NO_PART UINT32_MAX

static uint32_t bit_count(struct bytes data, unsigned last_bits)
{
    return data.len > 0 ? (uint32_t)(data.len - 1) * 8 + MIN(last_bits, 8) : 0;
}

static void add_bits(struct reel_part *part, struct bytes data, unsigned last_bits,
                     struct buf *reel)
{
    part->count = bit_count(data, last_bits);
    buf_add(reel, data.data, data.len);
}

static void standard_part(struct reel_part *part, struct bytes data, struct buf *reel)
{
    part->pilot = ROM_PILOT;
    part->pilot_count = data.len > 0 && data.data[0] < 0x80 ? HEADER_PILOT_COUNT : DATA_PILOT_COUNT;
    part->sync_count = 2;
    part->sync[0] = ROM_SYNC1;
    part->sync[1] = ROM_SYNC2;
    part->bit[0] = ROM_ZERO;
    part->bit[1] = ROM_ONE;
    add_bits(part, data, 8, reel);
}

struct reel_part reel_turbo_part(const struct tape_block *block)
{
    const uint8_t *p = block->body.data;
    return (struct reel_part){
        .kind = REEL_BITS,
        .count = bit_count(block->data, p[12]),
        .pilot = get_le16(p),
        .pilot_count = get_le16(p + 10),
        .sync_count = 2,
        .sync = { get_le16(p + 2), get_le16(p + 4) },
        .bit = { get_le16(p + 6), get_le16(p + 8) },
        .pause_ms = get_le16(p + 13),
    };
}

static bool make_part(struct reel_part *part, enum tape_format format,
                      const struct tape_block *block, struct buf *reel)
{
    const uint8_t *p = block->body.data;
    *part = (struct reel_part){ .kind = REEL_BITS, .offset = (uint32_t)reel->len };
    switch (block->id) {
    case TZX_STANDARD:
        standard_part(part, block->data, reel);
        part->pause_ms = format == TAPE_TZX ? get_le16(p) : TZX_USUAL_PAUSE_MS;
        return true;
    case TZX_TURBO:
        *part = reel_turbo_part(block);
        part->offset = (uint32_t)reel->len;
        buf_add(reel, block->data.data, block->data.len);
        return true;
    case TZX_TONE:
        part->pilot = get_le16(p);
        part->pilot_count = get_le16(p + 2);
        return true;
    case TZX_PURE_DATA:
        part->bit[0] = get_le16(p);
        part->bit[1] = get_le16(p + 2);
        part->pause_ms = get_le16(p + 5);
        add_bits(part, block->data, p[4], reel);
        return true;
    case TZX_PAUSE:
    case TZX_STOP_48K:
        part->pause_ms = block->id == TZX_PAUSE ? get_le16(p) : 0;
        part->kind = part->pause_ms == 0 ? REEL_STOP : REEL_BITS;
        return true;
    case TZX_PULSES:
    case TZX_DIRECT:
    case TZX_CSW:
    case TZX_GENERALIZED:
    case TZX_LEVEL: {
        bool ok = tzx_pulses(block, reel, &part->pause_ms);
        part->kind = REEL_PULSES;
        part->count = (uint32_t)((reel->len - part->offset) / sizeof(uint32_t));
        return ok;
    }
    default:
        part->kind = NO_PART;
        return true;
    }
}

/* TZX allows one loop and one list of calls at a time. */
struct walk {
    size_t at;
    size_t loop_start, loops_left;
    size_t call, calls_made;
};

static size_t relative(size_t from, const uint8_t *distance)
{
    return from + (size_t)(int16_t)get_le16(distance);
}

static size_t next_call(const struct tape *tape, struct walk *walk)
{
    const uint8_t *list = tape->blocks.items[walk->call].body.data;
    if (walk->calls_made < get_le16(list))
        return relative(walk->call, list + 2 * ++walk->calls_made);
    walk->calls_made = 0;
    return walk->call + 1;
}

static size_t next_block(const struct tape *tape, struct walk *walk)
{
    const struct tape_block *block = &tape->blocks.items[walk->at];
    if (block->id == TZX_JUMP)
        return relative(walk->at, block->body.data);
    if (block->id == TZX_LOOP_START) {
        walk->loop_start = walk->at + 1;
        walk->loops_left = get_le16(block->body.data);
    } else if (block->id == TZX_LOOP_END && walk->loops_left > 1) {
        walk->loops_left--;
        return walk->loop_start;
    } else if (block->id == TZX_CALL) {
        walk->call = walk->at;
        walk->calls_made = 0;
        return next_call(tape, walk);
    } else if (block->id == TZX_RETURN && walk->calls_made > 0) {
        return next_call(tape, walk);
    }
    return walk->at + 1;
}

static bool block_error(struct diag *diag, const char *name, const struct tape *tape, size_t index,
                        const char *fault)
{
    diag_file_error(diag, STATUS_BAD_INPUT, name, "block %zu (%s) %s",
                    tape->blocks.items[index].number, tzx_block_name(tape->blocks.items[index].id),
                    fault);
    return false;
}

static bool add_in_order(struct buf *reel, const struct tape *tape, const struct reel_part *parts,
                         const char *name, struct diag *diag)
{
    struct reel_index index = { (uint32_t)reel->len, 0 };
    struct walk walk = { 0 };
    size_t last_turn = 0;
    uint64_t pulses = 0;
    for (size_t visits = 0; walk.at < tape->blocks.count; visits++) {
        if (visits > VISIT_LIMIT + tape->blocks.count)
            return block_error(diag, name, tape, last_turn, "repeats the tape without end");
        if (parts[walk.at].kind != NO_PART) {
            buf_add(reel, &parts[walk.at], sizeof *parts);
            index.count++;
            pulses += reel_part_steps(&parts[walk.at]);
        }
        size_t next = next_block(tape, &walk);
        if (next > tape->blocks.count)
            return block_error(diag, name, tape, walk.at, "leads off the tape");
        if (next <= walk.at)
            last_turn = walk.at;
        walk.at = next;
    }
    if (pulses > PULSE_LIMIT) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the tape is too long to play: it has over %u pulses", PULSE_LIMIT);
        return false;
    }
    memcpy(reel->data, &index, sizeof index);
    return true;
}

bool tape_reel_make(struct buf *reel, const struct tape *tape, const char *name, struct diag *diag)
{
    struct reel_part *parts = memory_alloc((tape->blocks.count + 1) * sizeof *parts);
    buf_fill(reel, 0, sizeof(struct reel_index));
    bool ok = true;
    for (size_t i = 0; ok && i < tape->blocks.count; i++) {
        if (!make_part(&parts[i], tape->format, &tape->blocks.items[i], reel))
            ok = block_error(diag, name, tape, i,
                             reel->len >= REEL_SIZE_LIMIT ? "makes the tape too long to play"
                                                          : "is malformed");
    }
    ok = ok && add_in_order(reel, tape, parts, name, diag);
    free(parts);
    return ok;
}
