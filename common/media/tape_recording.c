/*
 * Decodes the Spectrum's tape signal: it finds blocks in a waveform, and makes a tape of them.
 * A block is a pilot tone, two short sync pulses, and then two pulses for each bit:
 *
 *     T-states   2168 2168 ... 2168   667 735   855 855   1710 1710   ...
 *                pilot tone           sync      0         1
 *
 * The tone gives the tape's speed, and the sync pulses show which edges start a bit, so a recording
 * may be either way up. The check byte then settles what damage has left in doubt.
 *
 * Nothing that sounds like a block is passed over in silence. Bits with no tone before them are a
 * lost block, and a tone with other pulses after it is kept as a signal for a program's own loader.
 */
#include "common/media/tape_recording.h"

#include <math.h>

#include "common/media/media.h"
#include "common/media/tape_deck.h"

#define TSTATES_PER_SAMPLE ((double)TAPE_CLOCK_HZ / SAMPLE_RATE)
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

struct pilot_tone {
    size_t first, last; /* edges */
    double pulse;
    double loudness;
};

struct block_finder {
    const struct waveform *waveform;
    const double *edges;
    size_t edge_count;
    struct recording *found;
    double loudness;      /* of the last good block's tone; 0 before there is one */
    size_t wanted_bits;   /* of the data that must follow, if that block was a header */
    double lone_tone_end; /* of a tone that nothing followed, since that block; or 0 */
};

/* Whether the two pulses from an edge are a cycle of a tone. A deck may make them uneven. */
static bool is_tone_cycle(const struct block_finder *l, size_t edge, double pulse)
{
    const double *at = l->edges + edge;
    return fabs(at[2] - at[0] - 2 * pulse) < 2 * pulse * TONE_ERROR &&
           fabs(at[1] - at[0] - pulse) < pulse * 0.4;
}

/* Follows a tone across clicks and dropouts, up to a long gap or to pulses as short as bits. */
static void follow_tone(const struct block_finder *l, struct pilot_tone *tone)
{
    unsigned streak = 0;
    unsigned short_streak = 0;
    for (size_t edge = tone->last - 1; edge + 2 < l->edge_count && short_streak < 64 &&
                                       l->edges[edge] - l->edges[tone->last] < LONGEST_GAP;
         edge++) {
        double pulse = (l->edges[edge + 2] - l->edges[edge]) / 2;
        streak = is_tone_cycle(l, edge, tone->pulse) ? streak + 1 : 0;
        short_streak =
            pulse > tone->pulse * 0.3 && pulse < tone->pulse * 0.87 ? short_streak + 1 : 0;
        if (streak >= 6 || (streak > 0 && edge + 1 == tone->last)) {
            tone->last = edge + 2;
            tone->pulse += (pulse - tone->pulse) / 32;
        }
    }
}

static bool find_tone(const struct block_finder *l, size_t from, struct pilot_tone *tone)
{
    for (size_t first = from; first + SHORTEST_TONE + 2 < l->edge_count; first++) {
        double pulse = (l->edges[first + SHORTEST_TONE] - l->edges[first]) / SHORTEST_TONE;
        size_t edge = first;
        while (edge + 2 <= first + SHORTEST_TONE && is_tone_cycle(l, edge, pulse))
            edge++;
        if (edge + 2 <= first + SHORTEST_TONE || pulse < SAMPLES(600) || pulse > SAMPLES(4000))
            continue;
        *tone = (struct pilot_tone){ first, first + SHORTEST_TONE, pulse, 0 };
        follow_tone(l, tone);
        tone->loudness = waveform_loudness(l->waveform, l->edges[first], l->edges[tone->last]);
        return true;
    }
    return false;
}

static double stretch_of(const struct pilot_tone *tone)
{
    return tone->pulse / SAMPLES(ROM_PILOT);
}

static bool is_pilot(const struct pilot_tone *tone)
{
    return stretch_of(tone) > 0.7 && stretch_of(tone) < 1.4;
}

static bool is_long(const struct pilot_tone *tone)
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

static struct recorded_block block_of_run(const struct block_finder *l, const struct bit_run *run)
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
    if (block.verdict != BITS_GOOD && run->clear_time < (run->end - run->start) / 2)
        block.clear_count = 0;
    bit_choice_free(&choice);
    return block;
}

static struct recorded_block lost_block(double start, double end)
{
    return (struct recorded_block){ start, end, BITS_LOST, .fault_time = start };
}

/* The ROM's bits after a tone are a lost block even if their start is not found. */
static struct recorded_block read_without_sync(const struct block_finder *l,
                                               const struct pilot_tone *tone)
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
static bool is_sync(const struct block_finder *l, const struct pilot_tone *tone, size_t edge)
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
static struct recorded_block read_after_pilot(const struct block_finder *l,
                                              const struct pilot_tone *tone)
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

static struct recorded_block *last_block(const struct block_finder *l)
{
    return l->found->count > 0 ? &l->found->items[l->found->count - 1] : NULL;
}

/* What comes soon after a damaged block, with no long tone of its own, is the rest of it. */
static void add_damaged(struct block_finder *l, struct recorded_block block, bool has_pilot)
{
    struct recorded_block *last = last_block(l);
    l->wanted_bits = 0;
    l->lone_tone_end = 0;
    if (has_pilot || last == NULL || last->verdict == BITS_GOOD ||
        block.start - last->end > 5 * SAMPLE_RATE) {
        VEC_PUSH(l->found, block);
        return;
    }
    last->end = block.end;
    last->verdict = last->verdict == BITS_WRONG ? BITS_LOST : last->verdict;
    recorded_block_free(&block);
}

static void add_good(struct block_finder *l, struct recorded_block block,
                     const struct pilot_tone *tone)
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
static double end_of_signal(const struct block_finder *l, const struct pilot_tone *tone)
{
    const double step = LONGEST_GAP / 5;
    double end = l->edges[tone->last];
    while (end < (double)l->waveform->samples.count &&
           waveform_loudness(l->waveform, end, end + step) > QUIET * tone->loudness)
        end += step;
    struct block_finder until_then = *l;
    until_then.edge_count = waveform_edge_from(l->waveform, end);
    for (struct pilot_tone next = *tone; find_tone(&until_then, next.last, &next);) {
        if (stretch_of(&next) > 0.88 && is_pilot(&next) && is_long(&next))
            return l->edges[next.first];
    }
    return end + step;
}

static void keep_edges(const struct block_finder *l, struct recorded_block *block,
                       const struct pilot_tone *tone)
{
    for (size_t edge = tone->first; edge < l->edge_count && l->edges[edge] <= block->end; edge++)
        VEC_PUSH(&block->edges, l->edges[edge]);
}

/* Adds what follows a tone, if that is not the ROM's bits. Returns the time at which it ends. */
static double add_other_signal(struct block_finder *l, const struct pilot_tone *tone)
{
    double start = l->edges[tone->last];
    double end = end_of_signal(l, tone);
    bool is_followed = end - start > LONGEST_GAP / 2;
    /* It may be for a loader from earlier on the tape, unless it is shaped like a ROM's header. */
    bool is_header =
        is_pilot(tone) && tone->last - tone->first > 5000 && end - start < 2 * LONGEST_GAP;
    bool may_be_read = l->loudness > 0 && tone->loudness > QUIET * l->loudness && !is_header;
    const struct recorded_block *last = last_block(l);
    bool is_remnant = last != NULL && last->verdict != BITS_GOOD && !is_long(tone);
    if (is_followed && may_be_read && l->wanted_bits == 0 && !is_remnant) {
        struct recorded_block block = { l->edges[tone->first], end, BITS_GOOD, .clear_count = 0 };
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

/* Adds the block or other signal that follows a tone. Returns the time at which it ends. */
static double add_what_follows(struct block_finder *l, const struct pilot_tone *tone)
{
    struct recorded_block block = is_pilot(tone) ? read_after_pilot(l, tone) : lost_block(0, 0);
    if (block.clear_count == 0) {
        recorded_block_free(&block);
        return add_other_signal(l, tone);
    }
    block.start = l->edges[tone->first];
    if (block.verdict == BITS_GOOD) {
        add_good(l, block, tone);
    } else {
        keep_edges(l, &block, tone);
        add_damaged(l, block, is_long(tone));
    }
    return block.end;
}

/* Bits between two edges that no tone leads to. */
static void add_stray_bits(struct block_finder *l, size_t first, size_t end)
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
    struct block_finder l = { waveform, waveform->edges.items, waveform->edges.count,
                              .found = found };
    size_t done = 0;
    for (struct pilot_tone tone; find_tone(&l, done, &tone);) {
        add_stray_bits(&l, done, tone.first);
        done = waveform_edge_from(waveform, add_what_follows(&l, &tone));
        done = MAX(done, tone.last);
    }
    add_stray_bits(&l, done, l.edge_count);
}

/* The first filter bends pulses least, so it passes a turbo loader's. The second is for noise. */
static const struct tape_signal spectrum_signal = {
    .filters = { { .hum = 55, .hiss = 3, .level = 111, .clip = 2.2F, .silences_clicks = true },
                 { .hum = 25, .hiss = 5, .level = 83, .clip = 2.2F } },
    .find_blocks = find_blocks,
};

/* Making a tape of what was heard. */

#define DIRECT_TSTATES 79 /* a sample at 44.1 kHz */
#define DIRECT_SIZE_LIMIT 0xFFFFFFU

/* Silence between blocks says nothing, however long it is. */
#define LONGEST_PULSE (SAMPLE_RATE / 2.0)

/* A tone block of five bytes can last 20 minutes, so listening stops after this many samples. */
#define LISTENING_BUDGET ((size_t)100 * 60 * SAMPLE_RATE)

/* Such as ", in line 20", for a byte of the block that follows a header; or "". */
static const char *place_in_file(struct arena *arena, const struct tape_header *header,
                                 struct bytes block, size_t byte)
{
    enum {
        LINE_HEAD = 4
    };
    if (byte == 0 || byte > header->length)
        return byte == 0 ? ", in the flag byte" : ", in the check byte";
    if (header->type == TAPE_CODE)
        return arena_printf(arena, ", at address %zu", header->param1 + byte - 1);
    if (header->type != TAPE_PROGRAM)
        return "";
    if (byte > header->param2)
        return ", in the variables";
    const char *place = ", at the start of the first line";
    for (size_t at = 1; at + 2 <= MIN(byte, block.len);) {
        size_t next = at + LINE_HEAD <= MIN(byte, block.len)
                          ? at + LINE_HEAD + get_le16(block.data + at + 2)
                          : SIZE_MAX;
        place = arena_printf(arena, next <= byte ? ", in the line after %u" : ", in line %u",
                             get_be16(block.data + at));
        if (next > byte)
            break;
        at = next;
    }
    return place;
}

/* `before` is the block of data that comes before it, if there is one. */
static const char *fault_of(struct arena *arena, const struct recorded_block *heard,
                            const struct tape_block *before)
{
    if (heard->verdict == BITS_GOOD)
        return NULL;
    struct tape_header header;
    bool has_header =
        before != NULL && before->fault == NULL && tape_header_read(before->data, &header);
    const char *place =
        has_header ? place_in_file(arena, &header, buf_bytes(&heard->bytes), heard->fault_byte)
                   : "";
    if (heard->verdict != BITS_WRONG)
        return arena_printf(arena, "%s%s", recording_fault(arena, heard), place);
    const char *end = recording_time(arena, heard->end);
    if (has_header && heard->bytes.len < header.length + 2U)
        return arena_printf(arena, "at %s the block stops short%s", end, place);
    return arena_printf(
        arena, "bad checksum: the block that ends at %s is clear, but its check byte does not fit",
        end);
}

/* Moves a heard block's bytes and edges into the tape's own memory. */
static struct tape_block block_of(struct tape *tape, const struct recorded_block *heard,
                                  const struct tape_block *before)
{
    struct arena *arena = &tape->arena;
    bool is_signal = heard->verdict == BITS_GOOD && heard->bytes.len == 0;
    struct heard_block *kept = arena_alloc(arena, sizeof *kept);
    double *edges = arena_alloc(arena, heard->edges.count * sizeof *edges);
    for (size_t i = 0; i < heard->edges.count; i++)
        edges[i] = heard->edges.items[i];
    *kept = (struct heard_block){
        heard->start,     heard->end, heard->verdict == BITS_GOOD, heard->verdict == BITS_WRONG,
        heard->gap_count, edges,      heard->edges.count
    };
    struct tape_block block = { is_signal ? TZX_DIRECT : TZX_STANDARD, .heard = kept,
                                .fault = fault_of(arena, heard, before) };
    if (!is_signal)
        block.data = (struct bytes){ arena_copy(arena, heard->bytes.data, heard->bytes.len),
                                     heard->bytes.len };
    return block;
}

/* A header whose data is not heard at all shows where a block was lost. */
static void find_missing_data(struct tape *tape)
{
    for (size_t i = 0; i < tape->blocks.count; i++) {
        struct tape_block *block = &tape->blocks.items[i];
        struct tape_header header;
        if (block->fault == NULL && tape_header_read(block->data, &header) &&
            (i + 1 == tape->blocks.count ||
             (block[1].fault == NULL && tape_header_read(block[1].data, &header))))
            block->fault =
                arena_printf(&tape->arena, "no data is heard after the header that ends at %s",
                             recording_time(&tape->arena, block->heard->end));
    }
}

bool tape_is_recording(struct bytes file)
{
    return kind_is_sound(file) && !tape_recognises(file);
}

bool tape_read_recording(struct tape *tape, struct sound_source source, struct diag *diag)
{
    *tape = (struct tape){ .format = TAPE_RECORDING };
    struct recording recording;
    if (!recording_read(&recording, source, &spectrum_signal, diag))
        return false;
    for (size_t i = 0; i < recording.count; i++) {
        struct tape_block block =
            block_of(tape, &recording.items[i], i > 0 ? &tape->blocks.items[i - 1] : NULL);
        block.number = i + 1;
        VEC_PUSH(&tape->blocks, block);
    }
    find_missing_data(tape);
    recording_free(&recording);
    return true;
}

static bool holds_data_as_pulses(const struct tape_block *block)
{
    return block->id == TZX_DIRECT || block->id == TZX_CSW || block->id == TZX_GENERALIZED ||
           block->id == TZX_PULSES;
}

/* Those that may be part of the same signal as their neighbours. */
static bool is_part_of_signal(const struct tape_block *block)
{
    return holds_data_as_pulses(block) || block->id == TZX_TONE || block->id == TZX_PAUSE ||
           block->id == TZX_LEVEL || block->id == TZX_GROUP_START || block->id == TZX_GROUP_END ||
           block->id == TZX_TEXT;
}

static void spend(size_t *budget, size_t work)
{
    *budget -= MIN(*budget, work);
}

/* Plays blocks into samples, and notes in `ends` when each of them is over. */
static void play(struct tape_block *blocks, size_t count, struct samples *samples, double *ends,
                 size_t *budget)
{
    struct tape_deck deck = { 0 };
    for (size_t i = 0; i < count; i++) {
        struct tape one = { TAPE_TZX, .blocks = { &blocks[i], 1, 1 } };
        struct buf reel = { 0 };
        bool ok = *budget > 0 && tape_reel_make(&reel, &one, NULL, &(struct diag){ 0 });
        spend(budget, reel.len);
        deck.part = deck.step = 0;
        for (struct tape_pulse pulse;
             ok && *budget > 0 && tape_deck_part_pulse(&deck, reel.data, &pulse);) {
            double time = MIN(pulse.tstates / TSTATES_PER_SAMPLE, LONGEST_PULSE);
            samples_hold(samples, pulse.high ? 1 : -1, time);
            spend(budget, (size_t)time + 1);
        }
        ends[i] = (double)samples->count;
        buf_free(&reel);
    }
    samples_hold(samples, 0, LONGEST_GAP);
    spend(budget, (size_t)2 * SAMPLE_RATE);
}

static const struct tape_block *last_data(const struct tape *tape)
{
    for (size_t i = tape->blocks.count; i-- > 0;) {
        if (tape->blocks.items[i].data.data != NULL)
            return &tape->blocks.items[i];
    }
    return NULL;
}

/* Appends the blocks to the tape, each followed by what ends in it. */
static void hear_blocks(struct tape *tape, struct tape_block *blocks, size_t count, size_t *budget)
{
    struct samples samples = { 0 };
    struct recording found = { 0 };
    double *ends = memory_alloc(count * sizeof *ends);
    play(blocks, count, &samples, ends, budget);
    recording_listen(&found, samples, &spectrum_signal, &spectrum_signal.filters[0]);
    bool is_all_heard = found.count > 0;
    for (size_t i = 0; i < found.count; i++)
        is_all_heard =
            is_all_heard && found.items[i].verdict == BITS_GOOD && found.items[i].clear_count > 0;
    for (size_t i = 0, next = 0; i < count; i++) {
        blocks[i].is_all_heard = is_all_heard;
        VEC_PUSH(&tape->blocks, blocks[i]);
        for (; next < found.count && (found.items[next].end <= ends[i] + 1 || i + 1 == count);
             next++) {
            /* Anything but the ROM's bits is the business of the program's own loader. */
            if (found.items[next].clear_count == 0)
                continue;
            struct tape_block block = block_of(tape, &found.items[next], last_data(tape));
            block.id = blocks[i].id;
            block.number = blocks[i].number;
            block.offset = blocks[i].offset;
            VEC_PUSH(&tape->blocks, block);
        }
    }
    free(ends);
    recording_free(&found);
}

bool tape_hear_pulses(struct tape *tape)
{
    struct tape_block *blocks = tape->blocks.items;
    size_t count = tape->blocks.count;
    size_t budget = LISTENING_BUDGET;
    tape->blocks.items = NULL;
    VEC_FREE(&tape->blocks);
    for (size_t first = 0, end; first < count; first = end) {
        bool has_data = false;
        for (end = first; end < count && is_part_of_signal(&blocks[end]); end++) {
            /* A list of a few pulses is the sync between a tone and a block of pure data. */
            has_data =
                has_data || (holds_data_as_pulses(&blocks[end]) && blocks[end].body.len > 16);
        }
        end = MAX(end, first + 1);
        has_data = has_data && budget > 0;
        if (has_data)
            hear_blocks(tape, blocks + first, end - first, &budget);
        for (size_t i = first; i < end && !has_data; i++)
            VEC_PUSH(&tape->blocks, blocks[i]);
    }
    free(blocks);
    return budget > 0;
}

static void add_direct(struct buf *tzx, const struct heard_block *heard, unsigned pause_ms)
{
    const double step = DIRECT_TSTATES / TSTATES_PER_SAMPLE;
    size_t size = MIN((size_t)((heard->end - heard->edges[0]) / step / 8) + 2, DIRECT_SIZE_LIMIT);
    buf_add_byte(tzx, TZX_DIRECT);
    buf_add_le16(tzx, DIRECT_TSTATES);
    buf_add_le16(tzx, pause_ms);
    buf_add_byte(tzx, 8);
    buf_add_le16(tzx, size & 0xFFFF);
    buf_add_byte(tzx, (unsigned)(size >> 16));
    unsigned byte = 0;
    for (size_t bit = 0, passed = 0; bit < size * 8; bit++) {
        while (passed < heard->edge_count &&
               heard->edges[passed] <= heard->edges[0] + ((double)bit + 0.5) * step)
            passed++;
        byte = byte << 1 | passed % 2;
        if (bit % 8 == 7)
            buf_add_byte(tzx, byte & 0xFF);
    }
}

static void add_heard(struct buf *tzx, const struct tape *tape, size_t index)
{
    const struct tape_block *block = &tape->blocks.items[index];
    double pause_ms = TZX_USUAL_PAUSE_MS;
    if (tape->format == TAPE_RECORDING && index + 1 < tape->blocks.count)
        pause_ms = MAX(
            MIN((block[1].heard->start - block->heard->end) * 1000 / SAMPLE_RATE, UINT16_MAX), 1);
    if (block->data.len > 0 && block->heard->is_good)
        tzx_add_standard(tzx, block->data, (unsigned)pause_ms);
    else if (block->heard->edge_count > 0)
        add_direct(tzx, block->heard, (unsigned)pause_ms);
}

void tape_write(const struct tape *tape, struct buf *file)
{
    if (tape->format != TAPE_TAP)
        tzx_add_header(file, TZX_MAJOR, TZX_MINOR);
    for (size_t i = 0; i < tape->blocks.count; i++) {
        const struct tape_block *block = &tape->blocks.items[i];
        if (block->heard != NULL) {
            add_heard(file, tape, i);
        } else if (!block->is_all_heard) {
            if (tape->format == TAPE_TZX)
                buf_add_byte(file, block->id);
            buf_add(file, block->body.data, block->body.len);
        }
    }
}
