#include "tests/unit/support/unit.h"

#include <string.h>

#include "common/host/diag_printer.h"
#include "common/host/library.h"
#include "common/media/media.h"
#include "common/media/tape_deck.h"
#include "common/media/tape_recording.h"
#include "common/zx80/cassette.h"
#include "common/zx80/image.h"
#include "common/zx8x/recording.h"
#include "tests/unit/common/worn_tape.h"

#define RATE 44100
#define HEADER_SIZE 44
#define SILENCE 0x80
#define SEEDS 6

enum outcome {
    RIGHT,
    REFUSED,
};

struct machine {
    const char *name;
    struct buf file, wav;
    enum outcome (*hear)(const struct machine *machine, struct bytes wav, struct buf *log);
};

static bool same(struct bytes a, struct bytes b)
{
    return a.len == b.len && a.len > 0 && memcmp(a.data, b.data, a.len) == 0;
}

/* A reading that is sound but wrong fails the test at once. */
static enum outcome hear_zx80(const struct machine *machine, struct bytes wav, struct buf *log)
{
    struct diag diag = DIAG_PRINTED(.log = log);
    struct recording recording;
    assert_true(
        zx80_recording_read(&recording, sound_file_source("a.wav", wav), ZX80_NEED_FILE, &diag));
    assert_int_equal(recording.count, 1);
    bool is_sound = zx80_recording_check(&recording.items[0], "a.wav", &diag);
    assert_true(!is_sound || same(buf_bytes(&recording.items[0].bytes), buf_bytes(&machine->file)));
    recording_free(&recording);
    return is_sound ? RIGHT : REFUSED;
}

static enum outcome hear_spectrum(const struct machine *machine, struct bytes wav, struct buf *log)
{
    struct tape tape;
    struct buf tap = { 0 };
    assert_true(
        tape_read_recording(&tape, sound_file_source("a.wav", wav), &DIAG_PRINTED(.log = log)));
    enum outcome outcome = RIGHT;
    for (size_t i = 0; i < tape.blocks.count; i++) {
        tap_add_data(&tap, tape.blocks.items[i].data);
        if (tape.blocks.items[i].fault != NULL) {
            buf_add_str(log, tape.blocks.items[i].fault);
            outcome = REFUSED;
        }
    }
    assert_true(outcome == REFUSED || same(buf_bytes(&tap), buf_bytes(&machine->file)));
    buf_free(&tap);
    tape_free(&tape);
    return outcome;
}

/* 10 REM ABCDEFGHIJKL and 20 REM with the same text, after a short lead-in. */
static struct machine make_zx80(void)
{
    static const char program[] = "\0\x0A\xFE&'()*+,-./01v\0\x14\xFE&'()*+,-./01v\x80";
    struct machine machine = { "ZX80", .hear = hear_zx80 };
    buf_fill(&machine.file, 0, ZX80_SYSTEM_SIZE);
    zx80_image_system(machine.file.data, sizeof program - 2, 1);
    buf_add(&machine.file, program, sizeof program - 1);
    zx80_cassette_write(buf_bytes(&machine.file), &machine.wav);
    size_t lead = (size_t)RATE * 49 / 10;
    machine.wav.len -= lead;
    memmove(machine.wav.data + HEADER_SIZE, machine.wav.data + HEADER_SIZE + lead,
            machine.wav.len - HEADER_SIZE);
    return machine;
}

/* The same program. Most of each pilot tone and pause is left out. */
static struct machine make_spectrum(void)
{
    static const char program[] = "\0\x0A\x0E\0\xEAGHIJKLMNOPQR\r\0\x14\x0E\0\xEAGHIJKLMNOPQR\r";
    struct machine machine = { "Spectrum", .hear = hear_spectrum };
    tap_add_header(&machine.file,
                   &(struct tape_header){ TAPE_PROGRAM, "two lines ", sizeof program - 1,
                                          TAPE_NO_AUTOSTART, sizeof program - 1 });
    tap_add_block(&machine.file, TAPE_FLAG_DATA, (struct bytes){ BYTES(program) });
    struct tape tape;
    struct buf reel = { 0 };
    struct diag diag = { 0 };
    assert_true(tape_read(&tape, "", buf_bytes(&machine.file), &diag) &&
                tape_reel_make(&reel, &tape, "", &diag));
    struct wav wav;
    wav_start(&wav, &machine.wav, RATE, 8);
    struct tape_deck deck = { 0 };
    for (struct tape_pulse pulse; tape_deck_pulse(&deck, reel.data, &pulse);) {
        /* An even number of pulses goes, so that the level still changes at each. */
        if (pulse.tstates == 2168 && deck.step > 601)
            continue;
        wav_add_level(&wav, pulse.high ? WAV_TAPE_LEVEL : -WAV_TAPE_LEVEL,
                      MIN(pulse.tstates, TAPE_CLOCK_HZ / 4), TAPE_CLOCK_HZ);
    }
    wav_finish(&wav);
    buf_free(&reel);
    tape_free(&tape);
    return machine;
}

static int set_up(void **state)
{
    static struct machine machines[2];
    machines[0] = make_zx80();
    machines[1] = make_spectrum();
    *state = machines;
    return 0;
}

static int tear_down(void **state)
{
    for (struct machine *machine = *state; machine < (struct machine *)*state + 2; machine++) {
        buf_free(&machine->file);
        buf_free(&machine->wav);
    }
    return 0;
}

static enum outcome hear_worn(const struct machine *machine, unsigned wear, uint32_t seed)
{
    struct buf worn = { 0 };
    struct buf log = { 0 };
    wear_tape(buf_bytes(&machine->wav), wear, seed, &worn);
    enum outcome outcome = machine->hear(machine, buf_bytes(&worn), &log);
    buf_free(&worn);
    buf_free(&log);
    return outcome;
}

static void wear_that_loses_no_bit_is_heard_through(void **state)
{
    static const unsigned kinds[] = { WEAR_DRIFT, WEAR_DULL,  WEAR_FADE,   WEAR_HUM,
                                      WEAR_HISS,  WEAR_QUIET, WEAR_CHANNEL };
    for (const struct machine *machine = *state; machine < (struct machine *)*state + 2;
         machine++) {
        for (uint32_t seed = 0; seed < SEEDS * COUNT_OF(kinds); seed++) {
            if (hear_worn(machine, kinds[seed % COUNT_OF(kinds)], seed) != RIGHT)
                fail_msg("%s, seed %u: refused", machine->name, (unsigned)seed);
        }
    }
}

static void mixed_wear_is_mostly_mended_and_never_wrong(void **state)
{
    for (const struct machine *machine = *state; machine < (struct machine *)*state + 2;
         machine++) {
        unsigned right = 0;
        for (uint32_t seed = 0; seed < 50; seed++)
            right += hear_worn(machine, wear_of_seed(seed), seed) == RIGHT;
        assert_in_range(right, 38, 50);
    }
}

/* Silences so many milliseconds, from a time before the end of the signal. */
static enum outcome hear_dropout(const struct machine *machine, double before_end_ms, double ms,
                                 struct buf *log)
{
    struct buf wav = { 0 };
    buf_add(&wav, machine->wav.data, machine->wav.len);
    size_t end = wav.len - 2;
    while (wav.data[end] == wav.data[wav.len - 2])
        end--;
    memset(wav.data + end - (size_t)(before_end_ms * RATE / 1000), SILENCE,
           (size_t)(ms * RATE / 1000));
    enum outcome outcome = machine->hear(machine, buf_bytes(&wav), log);
    buf_free(&wav);
    return outcome;
}

/* It can take the start of a 1 after a 0, or the end of a 1 before a 0, and leave the same bursts.
 */
static void a_zx80_dropout_is_refused_only_where_two_readings_fit(void **state)
{
    unsigned refused = 0;
    for (unsigned step = 0; step < 100; step++) {
        struct buf log = { 0 };
        if (hear_dropout(*state, 100 + step * 0.37, 1.6, &log) == REFUSED) {
            assert_non_null(strstr(buf_str(&log), "in doubt, in line 20"));
            refused++;
        }
        buf_free(&log);
    }
    assert_in_range(refused, 1, 25);
}

static void the_check_byte_mends_a_short_dropout(void **state)
{
    for (unsigned step = 0; step < 60; step++) {
        struct buf log = { 0 };
        if (hear_dropout((struct machine *)*state + 1, 20 + step * 1.3, 1.5, &log) != RIGHT)
            fail_msg("step %u: %s", step, buf_str(&log));
        buf_free(&log);
    }
}

static void a_long_dropout_is_an_error_with_its_time_and_line(void **state)
{
    static const struct {
        double before_end_ms, ms;
        const char *time;
    } cases[] = { { 700, 200, "at 0:01." }, { 150, 30, "at 0:01." } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf log = { 0 };
        assert_int_equal(
            hear_dropout((struct machine *)*state + i, cases[i].before_end_ms, cases[i].ms, &log),
            REFUSED);
        if (strstr(buf_str(&log), cases[i].time) == NULL ||
            strstr(buf_str(&log), ", in line 10") == NULL)
            fail_msg("%s", buf_str(&log));
        buf_free(&log);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wear_that_loses_no_bit_is_heard_through),
        cmocka_unit_test(mixed_wear_is_mostly_mended_and_never_wrong),
        cmocka_unit_test(a_zx80_dropout_is_refused_only_where_two_readings_fit),
        cmocka_unit_test(the_check_byte_mends_a_short_dropout),
        cmocka_unit_test(a_long_dropout_is_an_error_with_its_time_and_line),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
