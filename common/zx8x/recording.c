#include "common/zx8x/recording.h"

#include "common/zx80/cassette.h"
#include "common/zx80/memory.h"
#include "common/zx8x/layout.h"

#define SAMPLES(tstates) ((double)(tstates)*SAMPLE_RATE / ZX80_CLOCK_HZ)

/* Fewer are taken for chance. The shortest program has 328. */
#define FEWEST_BITS 64

static const struct bit_code code = {
    .length = { SAMPLES(ZX80_PULSES_FOR_0 * 2 * ZX80_HALF_PULSE + ZX80_BIT_GAP),
                SAMPLES(ZX80_PULSES_FOR_1 * 2 * ZX80_HALF_PULSE + ZX80_BIT_GAP) },
    .low = { SAMPLES(ZX80_BIT_GAP), SAMPLES(ZX80_BIT_GAP) },
    .edge_error = SAMPLES(ZX80_HALF_PULSE * 2),
    .points = 16,
    .distortion = 0.22,
};

/* Whose a damaged file is. A ZX80's starts with FFh, and the rest can pass for a ZX81's. */
static const struct file_layout *layout_of(struct bytes file)
{
    return zx81_layout.claimed_size(file) > 0 && file.data[0] != ZX80_NO_ERROR ? &zx81_layout
                                                                               : &zx80_layout;
}

static void add_bytes(const struct file_layout *layout, struct bytes bits, long shift,
                      struct buf *bytes)
{
    bytes->len = 0;
    for (long i = 0; shift + 8 * (i + 1) <= (long)bits.len; i++)
        buf_add_byte(bytes, byte_at(layout, bits, shift, (size_t)i));
}

/* For a message: the likeliest bytes, lined up by the pointers. False if those were not heard. */
static bool add_likeliest(const struct file_layout *layout, struct recorded_block *program,
                          const struct bit_choice *choice)
{
    struct bytes bits = buf_bytes(&choice->bits);
    long shift = 0;
    for (; shift <= 8; shift = next_shift(shift)) {
        add_bytes(layout, bits, shift, &program->bytes);
        if (layout->claimed_size(buf_bytes(&program->bytes)) > 0)
            break;
    }
    if (shift > 8)
        add_bytes(layout, bits, 0, &program->bytes);
    program->fault_byte = (size_t)MAX((long)choice->at - (shift <= 8 ? shift : 0), 0) / 8;
    return shift <= 8;
}

/* Returns whether it looks like a file of this layout, be it whole or not. */
static bool read_as(const struct file_layout *layout, const struct bit_run *run,
                    enum checked_bytes least, struct recorded_block *program)
{
    struct layout_check extent = { WITH_EXCESS, run };
    const struct bit_check check = { 0, 0.3, layout->fits, &extent };
    struct bit_choice choice = bit_choose(run, &check);
    while (choice.verdict != BITS_GOOD && extent.extent++ < least) {
        bit_choice_free(&choice);
        choice = bit_choose(run, &check);
    }
    *program = recorded_block_of(run, &choice);
    if (choice.verdict == BITS_GOOD)
        buf_add(&program->bytes, choice.meaning.data, choice.meaning.len);
    bool is_likely = choice.verdict == BITS_GOOD || add_likeliest(layout, program, &choice);
    bit_choice_free(&choice);
    return is_likely;
}

static struct recorded_block read_program(const struct bit_run *run, enum zx80_need need)
{
    struct recorded_block zx80, zx81;
    read_as(&zx80_layout, run, need == ZX80_NEED_FILE ? WHOLE_IMAGE : LISTED_BYTES, &zx80);
    if (zx80.verdict == BITS_GOOD)
        return zx80;
    bool is_zx81 = read_as(&zx81_layout, run, WHOLE_IMAGE, &zx81) &&
                   (zx81.verdict == BITS_GOOD || layout_of(buf_bytes(&zx81.bytes)) == &zx81_layout);
    recorded_block_free(is_zx81 ? &zx80 : &zx81);
    return is_zx81 ? zx81 : zx80;
}

/* A buzz can pass for a few bytes, but they are all alike. */
static bool may_be_program(const struct recorded_block *program)
{
    size_t mixed = 0;
    for (size_t i = 0; i < program->bytes.len; i++)
        mixed += program->bytes.data[i] != 0 && program->bytes.data[i] != 0xFF;
    return program->verdict == BITS_GOOD || mixed >= FEWEST_BITS / 8;
}

/* SAVE starts with five seconds of silence, so damage soon after damage is the same program's. */
static void add_program(struct recording *found, struct recorded_block program)
{
    struct recorded_block *last = found->count > 0 ? &found->items[found->count - 1] : NULL;
    if (program.verdict != BITS_GOOD && last != NULL && last->verdict != BITS_GOOD &&
        program.start - last->end < 2 * SAMPLE_RATE) {
        last->end = program.end;
        last->verdict = last->verdict == BITS_WRONG ? BITS_LOST : last->verdict;
    } else if (may_be_program(&program)) {
        VEC_PUSH(found, program);
        return;
    }
    recorded_block_free(&program);
}

static void find_programs(const struct waveform *waveform, const void *context,
                          struct recording *found)
{
    struct run_start start = { 0 };
    while (bit_run_find(waveform, &code, waveform->edges.count, 2, &start)) {
        struct bit_run run = bit_run_read(waveform, &code, start);
        if (run.clear_count >= FEWEST_BITS)
            add_program(found, read_program(&run, *(const enum zx80_need *)context));
        start.edge = waveform_edge_from(
            waveform, MAX(run.end, waveform->edges.items[start.edge] + LONGEST_GAP));
        start.edge += start.edge % 2;
        bit_run_free(&run);
    }
}

bool zx80_recording_read(struct recording *recording, struct sound_source source,
                         enum zx80_need need, struct diag *diag)
{
    /* The first filter takes a tape that is far off speed. The second lets less hiss through. */
    const struct tape_signal signal = {
        .filters = { { .hum = 9,
                       .hiss = 15,
                       .level = 225,
                       .clip = 3,
                       .silences_clicks = true,
                       .is_burst = true },
                     { .hum = 9, .hiss = 25, .level = 225, .clip = 3, .is_burst = true } },
        .find_blocks = find_programs,
        .context = &need,
    };
    return recording_read(recording, source, &signal, diag);
}

bool zx80_recording_check(const struct recorded_block *program, const char *name, struct diag *diag)
{
    if (program->verdict == BITS_GOOD)
        return true;
    struct arena arena = { 0 };
    struct bytes file = buf_bytes(&program->bytes);
    const char *start = recording_time(&arena, program->start);
    const struct file_layout *layout = layout_of(file);
    const char *place = layout->place_of(&arena, file, program->fault_byte);
    size_t size = layout->claimed_size(file);
    if (program->verdict != BITS_WRONG)
        diag_file_error(diag, STATUS_BAD_INPUT, name, "%s, %s", recording_fault(&arena, program),
                        place);
    else if (size > file.len)
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "at %s the program stops short, %s: %zu of its %zu bytes were heard",
                        recording_time(&arena, program->fault_time), place, file.len, size);
    else
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the bits from %s to %s are not a whole %s program; its start may be lost",
                        start, recording_time(&arena, program->end),
                        size > 0 ? layout->machine : "ZX80 or ZX81");
    arena_free(&arena);
    return false;
}
