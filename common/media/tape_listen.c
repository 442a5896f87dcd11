/*
 * A block is a pilot tone, two short sync pulses, and then its bits. The tone gives the tape's
 * speed, and the sync pulses show which edges start a bit, so a recording may be either way up.
 *
 * Nothing that sounds like a block is passed over in silence. Bits with no tone before them are a
 * lost block, and a tone with other pulses after it is kept as a signal for a program's own loader.
 */
#include "common/media/tape_listen.h"

#include <math.h>

#include "common/media/tape_reel.h"

#define SAMPLES(tstates) ((tstates) / TSTATES_PER_SAMPLE)

/* In pulses. The ROM's tones have thousands; a run of equal bits can pass for a short one. */
#define SHORTEST_TONE 64
#define SURE_TONE 512
#define TONE_ERROR 0.1

/* The sync pulses are sought this many edges past the last clear pulse of the tone. */
#define SYNC_SEARCH 32

#define HEADER_BLOCK_SIZE ((size_t)TAPE_HEADER_SIZE + 2)

#define FEWEST_STRAY_BITS 64
#define QUIET 0.3 /* as a part of the tone's loudness */

static const struct bit_code rom_code = {
    .length = { SAMPLES(2 * ROM_ZERO), SAMPLES(2 * ROM_ONE) },
    .low = { SAMPLES(ROM_ZERO), SAMPLES(ROM_ONE) },
    .edge_error = SAMPLES(500),
    .points = 8,
    .distortion = 0.15,
};

struct tone {
    size_t first, last; /* edges */
    double pulse;
    double loudness;
};

struct listener {
    const struct waveform *waveform;
    const double *edges;
    size_t edge_count;
    struct recording *found;
    double loudness;      /* of the last sound block's tone; 0 before there is one */
    size_t wanted_bits;   /* if that block was a header */
    double lone_tone_end; /* of a tone that nothing followed, since that block; or 0 */
};

/* Whether the two pulses from an edge are a cycle of a tone. A deck may make them uneven. */
static bool is_tone_cycle(const struct listener *l, size_t edge, double pulse)
{
    const double *at = l->edges + edge;
    return fabs(at[2] - at[0] - 2 * pulse) < 2 * pulse * TONE_ERROR &&
           fabs(at[1] - at[0] - pulse) < pulse * 0.4;
}

/* Follows a tone across clicks and dropouts, up to a long gap or to pulses as short as bits. */
static void follow_tone(const struct listener *l, struct tone *tone)
{
    unsigned row = 0;
    unsigned short_row = 0;
    for (size_t edge = tone->last - 1; edge + 2 < l->edge_count && short_row < 64 &&
                                       l->edges[edge] - l->edges[tone->last] < LONGEST_GAP;
         edge++) {
        double pulse = (l->edges[edge + 2] - l->edges[edge]) / 2;
        row = is_tone_cycle(l, edge, tone->pulse) ? row + 1 : 0;
        short_row = pulse > tone->pulse * 0.3 && pulse < tone->pulse * 0.87 ? short_row + 1 : 0;
        if (row >= 6 || (row > 0 && edge + 1 == tone->last)) {
            tone->last = edge + 2;
            tone->pulse += (pulse - tone->pulse) / 32;
        }
    }
}

static bool find_tone(const struct listener *l, size_t from, struct tone *tone)
{
    for (size_t first = from; first + SHORTEST_TONE + 2 < l->edge_count; first++) {
        double pulse = (l->edges[first + SHORTEST_TONE] - l->edges[first]) / SHORTEST_TONE;
        size_t edge = first;
        while (edge + 2 <= first + SHORTEST_TONE && is_tone_cycle(l, edge, pulse))
            edge++;
        if (edge + 2 <= first + SHORTEST_TONE || pulse < SAMPLES(600) || pulse > SAMPLES(4000))
            continue;
        *tone = (struct tone){ first, first + SHORTEST_TONE, pulse, 0 };
        follow_tone(l, tone);
        tone->loudness = waveform_loudness(l->waveform, l->edges[first], l->edges[tone->last]);
        return true;
    }
    return false;
}

static double stretch_of(const struct tone *tone)
{
    return tone->pulse / SAMPLES(ROM_PILOT);
}

static bool is_pilot(const struct tone *tone)
{
    return stretch_of(tone) > 0.7 && stretch_of(tone) < 1.4;
}

static bool is_long(const struct tone *tone)
{
    return tone->last - tone->first >= SURE_TONE;
}

/*
 * A check byte fits just as well with a byte of zeros more or less, or with every bit moved along
 * by one. So the flag must bear out a start that was not clear, and a header must have its own
 * size.
 */
static bool check_byte_fits(const void *context, struct bytes bits, struct buf *bytes)
{
    const struct bit_run *run = context;
    size_t size = bits.len / 8;
    if (bits.len % 8 != 0 || size < 2 || size > TAPE_PAYLOAD_LIMIT + 2)
        return false;
    bits_pack(bits, bytes);
    uint8_t flag = bytes->data[0];
    bool has_clear_flag = run->gap_count == 0 || run->first_gap_at >= 8;
    bool is_header = flag == TAPE_FLAG_HEADER && size == HEADER_BLOCK_SIZE;
    bool is_nearly_header =
        flag == TAPE_FLAG_HEADER && size + 4 > HEADER_BLOCK_SIZE && size < HEADER_BLOCK_SIZE + 4;
    return tape_parity(buf_bytes(bytes)) == 0 && is_header == is_nearly_header &&
           (has_clear_flag || is_header || flag == TAPE_FLAG_DATA);
}

static struct recorded_block block_of_run(const struct listener *l, const struct bit_run *run)
{
    struct bit_check check = { l->wanted_bits, 0.6, check_byte_fits, run };
    /* After a header may come another, whose flag starts with a 0. */
    if (check.count > 0 && run->starts_clear && run->sure.data[0] == 0 &&
        run->sure.len <= 8 * HEADER_BLOCK_SIZE)
        check.count = 8 * HEADER_BLOCK_SIZE;
    struct bit_choice choice = bit_choose(run, &check);
    struct recorded_block block = recorded_block_of(run, &choice);
    bits_pack(buf_bytes(&choice.bits), &block.bytes);
    /* A faster loader's 1 can pass for the ROM's 0, but its other bits fit nothing. */
    if (block.verdict != BITS_SOUND && run->clear_time < (run->end - run->start) / 2)
        block.clear_count = 0;
    bit_choice_free(&choice);
    return block;
}

static struct recorded_block lost_block(double start, double end)
{
    return (struct recorded_block){ start, end, BITS_LOST, .fault_time = start };
}

/* The ROM's bits after a tone are a lost block even if their start is not found. */
static struct recorded_block read_without_sync(const struct listener *l, const struct tone *tone)
{
    struct recorded_block block = lost_block(l->edges[tone->last], l->edges[tone->last]);
    for (size_t edge = tone->last; edge < tone->last + 2; edge++) {
        struct bit_run run =
            bit_run_read(l->waveform, &rom_code, (struct run_start){ edge, stretch_of(tone), -1 });
        if (run.clear_count >= MAX(block.clear_count, FEWEST_STRAY_BITS) &&
            run.clear_time > (run.end - run.start) / 2) {
            block.clear_count = run.clear_count;
            block.end = run.end;
        }
        bit_run_free(&run);
    }
    return block;
}

/* Whether the last pulse of a tone ends at this edge, and the two sync pulses follow. */
static bool is_sync(const struct listener *l, const struct tone *tone, size_t edge)
{
    if (edge + 2 >= l->edge_count)
        return false;
    const double *at = l->edges + edge;
    double sync = (at[2] - at[0]) / tone->pulse;
    return is_tone_cycle(l, edge - 2, tone->pulse) && sync > 0.45 && sync < 1.0;
}

/*
 * Noise in the tone can look like sync pulses, so they count only if clear bits follow at once, or
 * if they come straight after the tone. Without them, the bits cannot be counted off into bytes.
 */
static struct recorded_block read_after_pilot(const struct listener *l, const struct tone *tone)
{
    struct bit_run best = { 0 };
    for (size_t edge = tone->last - 1; edge < tone->last + SYNC_SEARCH && !best.starts_clear;
         edge++) {
        if (!is_sync(l, tone, edge))
            continue;
        struct bit_run run =
            bit_run_read(l->waveform, &rom_code,
                         (struct run_start){ edge + 2, stretch_of(tone), l->edges[edge + 2] });
        bool is_better = run.starts_clear || (best.clear_count == 0 && edge <= tone->last);
        bit_run_free(is_better ? &best : &run);
        best = is_better ? run : best;
    }
    struct recorded_block block =
        best.clear_count > 0 ? block_of_run(l, &best) : read_without_sync(l, tone);
    bit_run_free(&best);
    return block;
}

static struct recorded_block *last_block(const struct listener *l)
{
    return l->found->count > 0 ? &l->found->items[l->found->count - 1] : NULL;
}

/* What comes soon after a damaged block, with no long tone of its own, is the rest of that block.
 */
static void add_damaged(struct listener *l, struct recorded_block block, bool has_pilot)
{
    struct recorded_block *last = last_block(l);
    l->wanted_bits = 0;
    l->lone_tone_end = 0;
    if (has_pilot || last == NULL || last->verdict == BITS_SOUND ||
        block.start - last->end > 5 * SAMPLE_RATE) {
        VEC_PUSH(l->found, block);
        return;
    }
    last->end = block.end;
    last->verdict = last->verdict == BITS_WRONG ? BITS_LOST : last->verdict;
    recorded_block_free(&block);
}

static void add_sound(struct listener *l, struct recorded_block block, const struct tone *tone)
{
    struct tape_header header;
    bool is_header = tape_header_read(buf_bytes(&block.bytes), &header);
    /* A tone, a block's pause and then data: the header that belongs between them is gone. */
    if (!is_header && l->wanted_bits == 0 && l->lone_tone_end > 0 &&
        l->edges[tone->first] - l->lone_tone_end > 0.7 * SAMPLE_RATE)
        VEC_PUSH(l->found, lost_block(l->lone_tone_end, l->lone_tone_end + LONGEST_GAP));
    VEC_PUSH(l->found, block);
    l->wanted_bits = is_header ? 8 * (header.length + (size_t)2) : 0;
    l->loudness = tone->loudness;
    l->lone_tone_end = 0;
}

/* Where the sound after a tone dies away, or the ROM's next pilot starts. */
static double end_of_signal(const struct listener *l, const struct tone *tone)
{
    const double step = LONGEST_GAP / 5;
    double end = l->edges[tone->last];
    while (end < (double)l->waveform->samples.count &&
           waveform_loudness(l->waveform, end, end + step) > QUIET * tone->loudness)
        end += step;
    struct listener until_then = *l;
    until_then.edge_count = waveform_edge_from(l->waveform, end);
    for (struct tone next = *tone; find_tone(&until_then, next.last, &next);) {
        if (stretch_of(&next) > 0.88 && is_pilot(&next) && is_long(&next))
            return l->edges[next.first];
    }
    return end + step;
}

static void keep_edges(const struct listener *l, struct recorded_block *block,
                       const struct tone *tone)
{
    for (size_t edge = tone->first; edge < l->edge_count && l->edges[edge] <= block->end; edge++)
        VEC_PUSH(&block->edges, l->edges[edge]);
}

/* For a tone with none of the ROM's bits after it. Returns the time up to which all is dealt with.
 */
static double add_other_signal(struct listener *l, const struct tone *tone)
{
    double start = l->edges[tone->last];
    double end = end_of_signal(l, tone);
    bool is_followed = end - start > LONGEST_GAP / 2;
    /* Only a program from earlier on the tape could read it, and a header has a long tone. */
    bool is_header =
        is_pilot(tone) && tone->last - tone->first > 5000 && end - start < 2 * LONGEST_GAP;
    bool may_be_read = l->loudness > 0 && tone->loudness > QUIET * l->loudness && !is_header;
    const struct recorded_block *last = last_block(l);
    bool is_remnant = last != NULL && last->verdict != BITS_SOUND && !is_long(tone);
    if (is_followed && may_be_read && l->wanted_bits == 0 && !is_remnant) {
        struct recorded_block block = { l->edges[tone->first], end, BITS_SOUND, .clear_count = 0 };
        keep_edges(l, &block, tone);
        VEC_PUSH(l->found, block);
        return end;
    }
    if (!is_pilot(tone) || !is_long(tone))
        return start;
    if (!is_followed) {
        l->lone_tone_end = start;
        return start;
    }
    struct recorded_block block = lost_block(start, end);
    keep_edges(l, &block, tone);
    add_damaged(l, block, true);
    return end;
}

/* Returns the time up to which all is dealt with. */
static double add_what_follows(struct listener *l, const struct tone *tone)
{
    struct recorded_block block = is_pilot(tone) ? read_after_pilot(l, tone) : lost_block(0, 0);
    if (block.clear_count == 0) {
        recorded_block_free(&block);
        return add_other_signal(l, tone);
    }
    block.start = l->edges[tone->first];
    if (block.verdict == BITS_SOUND) {
        add_sound(l, block, tone);
    } else {
        keep_edges(l, &block, tone);
        add_damaged(l, block, is_long(tone));
    }
    return block.end;
}

/* Bits between two edges that no tone leads to. */
static void add_stray_bits(struct listener *l, size_t first, size_t end)
{
    struct run_start start = { .edge = first };
    while (bit_run_find(l->waveform, &rom_code, end, 1, &start)) {
        struct bit_run run = bit_run_read(l->waveform, &rom_code, start);
        double run_end = MIN(run.end, l->edges[end - 1]);
        size_t ones = 0;
        for (size_t i = 0; i < run.sure.len; i++)
            ones += run.sure.data[i];
        /* A tone that is too noisy to be found may still pass for equal bits. */
        if (run.clear_count >= FEWEST_STRAY_BITS &&
            MIN(ones, run.sure.len - ones) > run.sure.len / 16 &&
            waveform_loudness(l->waveform, run.start, run_end) > QUIET * l->loudness)
            add_damaged(l, lost_block(run.start, run_end), false);
        start.edge =
            waveform_edge_from(l->waveform, MAX(run.end, l->edges[start.edge] + LONGEST_GAP));
        bit_run_free(&run);
    }
}

static void find_blocks(const struct waveform *waveform, const void *context,
                        struct recording *found)
{
    (void)context;
    struct listener l = { waveform, waveform->edges.items, waveform->edges.count, .found = found };
    size_t done = 0;
    for (struct tone tone; find_tone(&l, done, &tone);) {
        add_stray_bits(&l, done, tone.first);
        done = waveform_edge_from(waveform, add_what_follows(&l, &tone));
        done = MAX(done, tone.last);
    }
    add_stray_bits(&l, done, l.edge_count);
}

/* The first filter bends the pulses least, and passes a turbo loader's. The second is for loud hum
 * or hiss. */
const struct tape_signal spectrum_signal = {
    .filters = { { .hum = 55, .hiss = 3, .level = 111, .clip = 2.2F, .silences_clicks = true },
                 { .hum = 25, .hiss = 5, .level = 83, .clip = 2.2F } },
    .find_blocks = find_blocks,
};
