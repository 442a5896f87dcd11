#include "common/zx80/cassette.h"

#include <string.h>

#include "common/charset/zx80.h"
#include "common/media/media.h"
#include "common/zx80/image.h"

/* In T-states. */
#define LEAD_IN (5 * ZX80_CLOCK_HZ)
#define LEAD_OUT (ZX80_CLOCK_HZ / 2)

#define WAV_RATE 44100

static unsigned pulses_for(struct bytes bytes, size_t bit)
{
    return (bytes.data[bit / 8] << bit % 8 & 0x80) != 0 ? ZX80_PULSES_FOR_1 : ZX80_PULSES_FOR_0;
}

uint64_t zx80_cassette_duration(struct bytes bytes)
{
    uint64_t duration = LEAD_IN;
    for (size_t bit = 0; bit < bytes.len * 8; bit++)
        duration += pulses_for(bytes, bit) * 2 * ZX80_HALF_PULSE + ZX80_BIT_GAP;
    return duration;
}

void zx80_cassette_write(struct bytes bytes, struct buf *file)
{
    struct wav wav;
    wav_start(&wav, file, WAV_RATE, 8);
    wav_add_level(&wav, 0, LEAD_IN, ZX80_CLOCK_HZ);
    for (size_t bit = 0; bit < bytes.len * 8; bit++) {
        for (unsigned pulse = pulses_for(bytes, bit); pulse > 0; pulse--) {
            wav_add_level(&wav, WAV_TAPE_LEVEL, ZX80_HALF_PULSE, ZX80_CLOCK_HZ);
            wav_add_level(&wav, -WAV_TAPE_LEVEL, ZX80_HALF_PULSE, ZX80_CLOCK_HZ);
        }
        wav_add_level(&wav, 0, ZX80_BIT_GAP, ZX80_CLOCK_HZ);
    }
    wav_add_level(&wav, 0, LEAD_OUT, ZX80_CLOCK_HZ);
    wav_finish(&wav);
}

/*
 * The ZX80 writes no header and no check byte. What shows that a program is whole is its own
 * layout: VARS and E_LINE, near its start, must point just past a NEWLINE and the byte that ends
 * the variables. One bit too many or too few anywhere between moves those away.
 *
 * Nothing marks the first bit either, so the bits are tried at each shift. If a click before the
 * program was heard as a bit, the pointers make sense only at a shift of 1.
 */

#define SAMPLES(tstates) ((double)(tstates)*SAMPLE_RATE / ZX80_CLOCK_HZ)
#define OFFSET(address) ((size_t)(address)-ZX80_RAM)

/* Fewer are taken for chance. The shortest program has 328. */
#define FEWEST_BITS 64

/* A click or a buzz just before the program may pass for this many bits. */
#define MOST_STRAY_BITS 32

static const struct bit_code code = {
    .length = { SAMPLES(ZX80_PULSES_FOR_0 * 2 * ZX80_HALF_PULSE + ZX80_BIT_GAP),
                SAMPLES(ZX80_PULSES_FOR_1 * 2 * ZX80_HALF_PULSE + ZX80_BIT_GAP) },
    .low = { SAMPLES(ZX80_BIT_GAP), SAMPLES(ZX80_BIT_GAP) },
    .edge_error = SAMPLES(ZX80_HALF_PULSE * 2),
    .points = 16,
    .distortion = 0.22,
};

/* Which bytes must be beyond doubt: all that were heard, the program, or what a listing shows. */
enum checked_bytes {
    WITH_EXCESS,
    WHOLE_IMAGE,
    LISTED_BYTES,
};

struct layout_check {
    enum checked_bytes extent;
    const struct bit_run *run;
};

/* A byte of a program that starts at bit `shift`. Earlier bits are 1s, as ERR_NR has them. */
static unsigned byte_at(struct bytes bits, long shift, size_t offset)
{
    unsigned byte = 0;
    for (long at = shift + 8 * (long)offset, left = 8; left-- > 0; at++)
        byte = byte << 1 | (at < 0 ? 1 : at < (long)bits.len ? bits.data[at] : 0);
    return byte;
}

static size_t pointer_at(struct bytes bits, long shift, enum zx80_address address)
{
    return byte_at(bits, shift, OFFSET(address)) | byte_at(bits, shift, OFFSET(address) + 1) << 8;
}

/* The size that the program claims, or 0 if its pointers are out of order. */
static size_t claimed_size(struct bytes bits, long shift)
{
    size_t variables = pointer_at(bits, shift, ZX80_VARS);
    size_t end = pointer_at(bits, shift, ZX80_E_LINE);
    return variables >= ZX80_PROGRAM && end > variables && end <= ZX80_RAM + ZX80_MAX_RAM
               ? OFFSET(end)
               : 0;
}

static bool is_whole(struct bytes bits, long shift, bool is_clear)
{
    size_t size = claimed_size(bits, shift);
    if (size == 0 || shift + 8 * (long)size > (long)bits.len)
        return false;
    size_t variables = OFFSET(pointer_at(bits, shift, ZX80_VARS));
    /* Machine code may have overwritten the markers, but only a flawless signal can show that. */
    return (is_clear && shift == 0 && bits.len == 8 * size &&
            byte_at(bits, 0, size - 1) >> 1 != ZX80_VARIABLES_END >> 1) ||
           (byte_at(bits, shift, size - 1) == ZX80_VARIABLES_END &&
            (variables == ZX80_SYSTEM_SIZE || byte_at(bits, shift, variables - 1) == ZX80_NEWLINE));
}

static bool is_listed(size_t offset)
{
    size_t word = offset & ~(size_t)1;
    return offset >= ZX80_SYSTEM_SIZE || word == OFFSET(ZX80_VARS) || word == OFFSET(ZX80_E_LINE) ||
           word == OFFSET(ZX80_SEED);
}

/* Tries the shifts 0, -1, 1, -2 and so on. */
static long next_shift(long shift)
{
    return shift < 0 ? -shift : -shift - 1;
}

static bool layout_fits(const void *context, struct bytes bits, struct buf *file)
{
    const struct layout_check *check = context;
    /* A damaged stretch that is read too short or too long must not be made up for at the start. */
    long before_pointers = 8 * (long)OFFSET(ZX80_VARS);
    bool has_clear_start = check->run->gap_count == 0 ||
                           (long)check->run->first_gap_at > before_pointers + MOST_STRAY_BITS;
    long most_missing = check->extent == LISTED_BYTES ? before_pointers : 7;
    long shift = 0;
    while (shift > MOST_STRAY_BITS || !is_whole(bits, shift, check->run->gap_count == 0)) {
        shift = next_shift(shift);
        if (shift < -MAX(most_missing, MOST_STRAY_BITS + 1))
            return false;
    }
    if (shift != 0 && !has_clear_start && check->extent != LISTED_BYTES)
        return false;
    size_t heard = (size_t)((long)bits.len - shift);
    if (shift < -most_missing || (check->extent == WITH_EXCESS && heard % 8 != 0))
        return false;
    size_t size = check->extent == WITH_EXCESS ? heard / 8 : claimed_size(bits, shift);
    for (size_t i = 0; i < size; i++)
        buf_add_byte(file,
                     check->extent != LISTED_BYTES || is_listed(i) ? byte_at(bits, shift, i) : 0);
    /* With no bit before it to time it by, the first 1 that is heard may look like a 0. */
    unsigned first_heard = shift <= 0 && shift > -8 ? 0x80U >> -shift : 0;
    if ((file->data[0] | first_heard) == ZX80_NO_ERROR)
        file->data[0] = ZX80_NO_ERROR;
    return file->data[0] == ZX80_NO_ERROR || check->extent == LISTED_BYTES ||
           (shift == 0 && has_clear_start);
}

/* For a message: the likeliest bytes, lined up by the pointers if those were heard. */
static void add_likeliest(struct recorded_block *program, const struct bit_choice *choice)
{
    struct bytes bits = buf_bytes(&choice->bits);
    long shift = 0;
    while (shift <= 8 && claimed_size(bits, shift) == 0)
        shift = next_shift(shift);
    shift = shift <= 8 ? shift : 0;
    for (long i = 0; shift + 8 * (i + 1) <= (long)bits.len; i++)
        buf_add_byte(&program->bytes, byte_at(bits, shift, (size_t)i));
    program->fault_byte = (size_t)MAX((long)choice->at - shift, 0) / 8;
}

static struct recorded_block read_program(const struct bit_run *run, enum zx80_need need)
{
    struct layout_check layout = { WITH_EXCESS, run };
    const struct bit_check check = { 0, 0.3, layout_fits, &layout };
    struct bit_choice choice = bit_choose(run, &check);
    while (choice.verdict != BITS_GOOD &&
           layout.extent++ < (need == ZX80_NEED_FILE ? WHOLE_IMAGE : LISTED_BYTES)) {
        bit_choice_free(&choice);
        choice = bit_choose(run, &check);
    }
    struct recorded_block program = recorded_block_of(run, &choice);
    if (choice.verdict == BITS_GOOD)
        buf_add(&program.bytes, choice.meaning.data, choice.meaning.len);
    else
        add_likeliest(&program, &choice);
    bit_choice_free(&choice);
    return program;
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

/* Such as "in line 20". */
static const char *place_of(struct arena *arena, struct bytes file, size_t offset)
{
    if (offset < ZX80_SYSTEM_SIZE || file.len < ZX80_SYSTEM_SIZE)
        return "in the system variables, before the first line";
    size_t variables = OFFSET(get_le16(file.data + OFFSET(ZX80_VARS)));
    if (offset >= variables)
        return "in the variables, after the last line";
    const char *place = "at the start of the first line";
    for (size_t at = ZX80_SYSTEM_SIZE; at + 2 <= MIN(offset, file.len);) {
        const uint8_t *end =
            memchr(file.data + at + 2, ZX80_NEWLINE, MIN(offset, file.len) - at - 2);
        place = arena_printf(arena, end != NULL ? "in the line after %u" : "in line %u",
                             get_be16(file.data + at));
        at = end != NULL ? (size_t)(end - file.data) + 1 : offset;
    }
    return place;
}

/* The ZX81 has the same signal, and starts with a name whose last character has bit 7 set. */
static bool is_for_zx81(struct bytes file)
{
    size_t name = 0;
    while (name < file.len && file.data[name++] < 0x80)
        continue;
    return zx80_image_is_zx81((struct bytes){ file.data + name, file.len - name });
}

bool zx80_recording_check(const struct recorded_block *program, const char *name, struct diag *diag)
{
    if (program->verdict == BITS_GOOD)
        return true;
    struct arena arena = { 0 };
    struct bytes file = buf_bytes(&program->bytes);
    const char *start = recording_time(&arena, program->start);
    const char *place = place_of(&arena, file, program->fault_byte);
    size_t end = file.len >= ZX80_SYSTEM_SIZE ? get_le16(file.data + OFFSET(ZX80_E_LINE)) : 0;
    if (is_for_zx81(file))
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the program at %s is a ZX81's, not a ZX80's",
                        start);
    else if (program->verdict != BITS_WRONG)
        diag_file_error(diag, STATUS_BAD_INPUT, name, "%s, %s", recording_fault(&arena, program),
                        place);
    else if (end > ZX80_RAM + file.len && end <= ZX80_RAM + ZX80_MAX_RAM)
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "at %s the program stops short, %s: %zu of its %zu bytes were heard",
                        recording_time(&arena, program->fault_time), place, file.len, OFFSET(end));
    else
        diag_file_error(
            diag, STATUS_BAD_INPUT, name,
            "the bits from %s to %s are not a whole ZX80 program; its start may be lost", start,
            recording_time(&arena, program->end));
    arena_free(&arena);
    return false;
}
