/*
 * A reel holds the bytes and listed pulses of every block once, and then a list of parts that refer
 * to them, one for each time that a block is played:
 *
 *     TZX     loop start (2), tone, loop end, standard data
 *     parts   tone, tone, pilot + sync + bits + pause
 *
 * So a loop costs only its parts, and a deck is just a part's number and a step within it. The file
 * has three stages: the blocks that list their pulses, making a reel, and playing one.
 */
#include "common/media/tape_deck.h"

#include <string.h>

#include "common/media/media.h"

#define TSTATES_PER_MS (TAPE_CLOCK_HZ / 1000)
#define ROM_PILOT_NEEDED 512 /* pulses, before the ROM looks for the sync */
#define HEADER_PILOT_COUNT 8063
#define DATA_PILOT_COUNT 3223
#define VISIT_LIMIT (1U << 20)
/* Pulses are limited, and not time, since a pulse may take none. A 16 MiB TAP has this many. */
#define PULSE_LIMIT (1U << 28)
#define NO_PART UINT32_MAX

/* The sizes of the fixed fields of blocks, and the two kinds of CSW data. */
#define DIRECT_FIXED 8
#define CSW_FIXED 14
#define CSW_RUNS 1
#define CSW_DEFLATED_RUNS 2
#define GENERALIZED_FIXED 18
#define LEVEL_FIXED 5

/* Far more than the hours of signal that a cassette holds. */
#define REEL_SIZE_LIMIT (64U << 20)

enum reel_kind {
    REEL_BITS,   /* a pilot tone, sync pulses, then two pulses a bit; any may be absent */
    REEL_PULSES, /* a list of 32-bit pulses */
    REEL_STOP,
};

/* A listed pulse is its T-states, and in the top two bits how its level comes about. */
enum reel_edge {
    REEL_TOGGLE,
    REEL_SAME,
    REEL_LOW,
    REEL_HIGH,
};

#define REEL_EDGE_SHIFT 30
#define REEL_LONGEST_PULSE ((1U << REEL_EDGE_SHIFT) - 1)

/* Every kind ends with its pause. */
struct reel_part {
    uint32_t kind;
    uint32_t offset, count; /* of its bits or pulses in the reel */
    uint32_t pilot_count, sync_count, pause_ms;
    uint16_t pilot, sync[2], bit[2], unused;
};

/* The pulses before the pause. */
static uint32_t reel_part_steps(const struct reel_part *part)
{
    if (part->kind == REEL_BITS)
        return part->pilot_count + part->sync_count + 2 * part->count;
    return part->kind == REEL_PULSES ? part->count : 1;
}

/* A reel starts with this. */
struct reel_index {
    uint32_t offset, count; /* of the parts */
};

static bool add_pulse(struct buf *reel, enum reel_edge edge, uint64_t tstates)
{
    uint32_t pulse = (uint32_t)edge << REEL_EDGE_SHIFT | (uint32_t)MIN(tstates, REEL_LONGEST_PULSE);
    buf_add(reel, &pulse, sizeof pulse);
    return reel->len < REEL_SIZE_LIMIT;
}

static unsigned bit_at(const uint8_t *bits, size_t index)
{
    return bits[index / 8] >> (7 - index % 8) & 1U;
}

static bool add_listed(struct bytes body, struct buf *reel)
{
    for (size_t at = 1; at < body.len; at += 2) {
        if (!add_pulse(reel, REEL_TOGGLE, get_le16(body.data + at)))
            return false;
    }
    return true;
}

static bool add_direct(struct bytes body, struct buf *reel)
{
    const uint8_t *samples = body.data + DIRECT_FIXED;
    size_t size = body.len - DIRECT_FIXED;
    size_t count = size > 0 ? (size - 1) * 8 + MIN(body.data[4], 8) : 0;
    for (size_t start = 0, end = 0; start < count; start = end) {
        unsigned level = bit_at(samples, start);
        while (end < count && bit_at(samples, end) == level)
            end++;
        if (!add_pulse(reel, level ? REEL_HIGH : REEL_LOW,
                       (uint64_t)(end - start) * get_le16(body.data)))
            return false;
    }
    return true;
}

/* A run is a byte of samples, or 0 and four bytes. */
static bool add_runs(struct bytes runs, uint32_t rate, struct buf *reel)
{
    for (size_t at = 0; at < runs.len;) {
        uint64_t samples = runs.data[at++];
        if (samples == 0) {
            if (runs.len - at < 4)
                return false;
            samples = get_le32(runs.data + at);
            at += 4;
        }
        if (!add_pulse(reel, REEL_TOGGLE, (samples * TAPE_CLOCK_HZ + rate / 2) / rate))
            return false;
    }
    return true;
}

static bool add_csw(struct bytes body, struct buf *reel)
{
    uint32_t rate = get_le32(body.data + 6) & 0xFFFFFF;
    struct bytes runs = { body.data + CSW_FIXED, body.len - CSW_FIXED };
    if (rate == 0)
        return false;
    if (body.data[9] != CSW_DEFLATED_RUNS)
        return body.data[9] == CSW_RUNS && add_runs(runs, rate, reel);
    struct buf unpacked = { 0 };
    bool ok = zlib_unpack(runs, &unpacked) && add_runs(buf_bytes(&unpacked), rate, reel);
    buf_free(&unpacked);
    return ok;
}

/* One half of a generalized block: an alphabet of pulse shapes, and a stream of its symbols. */
struct tzx_symbols {
    uint32_t stream_count;
    size_t longest, alphabet_size;
    const uint8_t *alphabet, *stream;
};

static bool take(struct bytes *rest, uint64_t size, const uint8_t **taken)
{
    if (size > rest->len)
        return false;
    *taken = rest->data;
    *rest = (struct bytes){ rest->data + size, rest->len - (size_t)size };
    return true;
}

static struct tzx_symbols symbols_at(const uint8_t *p)
{
    return (struct tzx_symbols){ get_le32(p), p[4], p[5] != 0 ? p[5] : 256U, NULL, NULL };
}

static bool take_symbols(struct bytes *rest, struct tzx_symbols *symbols, unsigned bits_each)
{
    return symbols->stream_count == 0 ||
           (take(rest, symbols->alphabet_size * (1 + 2 * symbols->longest), &symbols->alphabet) &&
            take(rest, ((uint64_t)symbols->stream_count * bits_each + 7) / 8, &symbols->stream));
}

/* Always adds a pulse, if only an empty one, so that the reel's limit bounds the work. */
static bool add_symbol(const struct tzx_symbols *symbols, size_t symbol, struct buf *reel)
{
    if (symbol >= symbols->alphabet_size || symbols->longest == 0)
        return false;
    const uint8_t *shape = symbols->alphabet + symbol * (1 + 2 * symbols->longest);
    bool ok = add_pulse(reel, (enum reel_edge)(shape[0] & 3), get_le16(shape + 1));
    for (size_t i = 1; ok && i < symbols->longest && get_le16(shape + 1 + 2 * i) != 0; i++)
        ok = add_pulse(reel, REEL_TOGGLE, get_le16(shape + 1 + 2 * i));
    return ok;
}

static bool add_generalized(struct bytes body, struct buf *reel)
{
    struct tzx_symbols pilot = symbols_at(body.data + 6);
    struct tzx_symbols data = symbols_at(body.data + 12);
    unsigned bits_each = 0;
    while ((1U << bits_each) < data.alphabet_size)
        bits_each++;
    struct bytes rest = { body.data + GENERALIZED_FIXED, body.len - GENERALIZED_FIXED };
    bool ok = take_symbols(&rest, &pilot, 24) && take_symbols(&rest, &data, bits_each);
    for (size_t i = 0; ok && i < pilot.stream_count; i++) {
        const uint8_t *run = pilot.stream + 3 * i;
        for (unsigned repeats = get_le16(run + 1); ok && repeats > 0; repeats--)
            ok = add_symbol(&pilot, run[0], reel);
    }
    for (size_t i = 0; ok && i < data.stream_count; i++) {
        size_t symbol = 0;
        for (size_t bit = 0; bit < bits_each; bit++)
            symbol = symbol << 1 | bit_at(data.stream, i * bits_each + bit);
        ok = add_symbol(&data, symbol, reel);
    }
    return ok;
}

/* Appends the pulses of a TZX block that lists or records them. False if it is malformed. */
static bool add_block_pulses(const struct tape_block *block, struct buf *reel, uint32_t *pause_ms)
{
    struct bytes body = block->body;
    switch (block->id) {
    case TZX_PULSES:
        return add_listed(body, reel);
    case TZX_DIRECT:
        *pause_ms = get_le16(body.data + 2);
        return add_direct(body, reel);
    case TZX_LEVEL:
        /* The level asked for is that of the next pulse, which will start with an edge. */
        return body.len >= LEVEL_FIXED && add_pulse(reel, body.data[4] ? REEL_LOW : REEL_HIGH, 0);
    default:
        if (body.len < (block->id == TZX_CSW ? CSW_FIXED : GENERALIZED_FIXED))
            return false;
        *pause_ms = get_le16(body.data + 4);
        return block->id == TZX_CSW ? add_csw(body, reel) : add_generalized(body, reel);
    }
}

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

/* The caller says where the part's bits are. */
static struct reel_part turbo_part(const struct tape_block *block)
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
        *part = turbo_part(block);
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
        bool ok = add_block_pulses(block, reel, &part->pause_ms);
        part->kind = REEL_PULSES;
        part->count = (uint32_t)((reel->len - part->offset) / sizeof(uint32_t));
        return ok;
    }
    default:
        part->kind = NO_PART;
        return true;
    }
}

/* A block, and the state of the one loop and one list of calls that TZX allows at a time. */
struct tape_position {
    size_t at;
    size_t loop_start, loops_left;
    size_t call, calls_made;
};

static size_t relative(size_t from, const uint8_t *distance)
{
    return from + (size_t)(int16_t)get_le16(distance);
}

static size_t next_call(const struct tape *tape, struct tape_position *walk)
{
    const uint8_t *list = tape->blocks.items[walk->call].body.data;
    if (walk->calls_made < get_le16(list))
        return relative(walk->call, list + 2 * ++walk->calls_made);
    walk->calls_made = 0;
    return walk->call + 1;
}

static size_t next_block(const struct tape *tape, struct tape_position *walk)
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
    struct tape_position walk = { 0 };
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
    struct reel_part part = turbo_part(block);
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
