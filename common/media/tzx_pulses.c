/* The TZX blocks that list or record their pulses one by one. */
#include "common/media/gzip.h"
#include "common/media/tape_deck.h"
#include "common/media/tape_reel.h"
#include "common/media/tzx.h"

#define DIRECT_FIXED 8
#define CSW_FIXED 14
#define CSW_RUNS 1
#define CSW_DEFLATED_RUNS 2
#define GENERALIZED_FIXED 18
#define LEVEL_FIXED 5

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
            samples = tzx_field(runs.data + at, 4);
            at += 4;
        }
        if (!add_pulse(reel, REEL_TOGGLE, (samples * TAPE_CLOCK_HZ + rate / 2) / rate))
            return false;
    }
    return true;
}

static bool add_csw(struct bytes body, struct buf *reel)
{
    uint32_t rate = tzx_field(body.data + 6, 3);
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
struct symbols {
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

static struct symbols symbols_at(const uint8_t *p)
{
    return (struct symbols){ tzx_field(p, 4), p[4], p[5] != 0 ? p[5] : 256U, NULL, NULL };
}

static bool take_symbols(struct bytes *rest, struct symbols *symbols, unsigned bits_each)
{
    return symbols->stream_count == 0 ||
           (take(rest, symbols->alphabet_size * (1 + 2 * symbols->longest), &symbols->alphabet) &&
            take(rest, ((uint64_t)symbols->stream_count * bits_each + 7) / 8, &symbols->stream));
}

/* Always adds a pulse, if only an empty one, so that the reel's limit bounds the work. */
static bool add_symbol(const struct symbols *symbols, size_t symbol, struct buf *reel)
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
    struct symbols pilot = symbols_at(body.data + 6);
    struct symbols data = symbols_at(body.data + 12);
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

bool tzx_pulses(const struct tape_block *block, struct buf *reel, uint32_t *pause_ms)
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
