#include "common/media/tape_recording.h"

#include <string.h>

#include "common/media/kind.h"
#include "common/media/tape_listen.h"
#include "common/media/tape_reel.h"
#include "common/media/tzx.h"

#define DIRECT_TSTATES 79 /* a sample at 44.1 kHz */
#define DIRECT_SIZE_LIMIT 0xFFFFFFU

/* Silence between blocks says nothing, however long it is. */
#define LONGEST_PULSE (SAMPLE_RATE / 2.0)

/* Over an hour of pulses. A tone block of five bytes can last 20 minutes, so there must be a limit.
 */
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
    if (heard->verdict == BITS_SOUND)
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
    bool is_signal = heard->verdict == BITS_SOUND && heard->bytes.len == 0;
    struct heard_block *kept = arena_alloc(arena, sizeof *kept);
    double *edges = arena_alloc(arena, heard->edges.count * sizeof *edges);
    for (size_t i = 0; i < heard->edges.count; i++)
        edges[i] = heard->edges.items[i];
    *kept = (struct heard_block){ heard->start,
                                  heard->end,
                                  heard->verdict == BITS_SOUND,
                                  heard->verdict == BITS_WRONG,
                                  heard->gap_count,
                                  edges,
                                  heard->edges.count };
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

bool tape_read_recording(struct tape *tape, const char *name, struct bytes file, struct diag *diag)
{
    *tape = (struct tape){ .format = TAPE_RECORDING };
    struct recording recording;
    if (!recording_read(&recording, name, file, &spectrum_signal, diag))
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
            is_all_heard && found.items[i].verdict == BITS_SOUND && found.items[i].clear_count > 0;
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
    if (block->data.len > 0 && block->heard->is_sound)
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
