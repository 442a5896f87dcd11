#include "tests/unit/support/unit.h"

#include <string.h>
#include <sys/resource.h>

#include "common/zx80/cassette.h"

#define PLAIN_HEADER_SIZE 44

enum encoding {
    INTEGER = 1,
    FLOAT = 3,
};

struct format {
    const char *name;
    enum encoding encoding;
    bool is_extensible, is_inverted;
    unsigned channels, sample_size;
};

/* The sizes are those of a recorder that was cut off: the data runs to the end of the file. */
static void add_header(struct buf *file, const struct format *format)
{
    unsigned frame_size = format->channels * format->sample_size;
    buf_add_str(file, "RIFF\xFF\xFF\xFF\xFFWAVEfmt ");
    buf_add_le32(file, format->is_extensible ? 40 : 16);
    buf_add_le16(file, format->is_extensible ? 0xFFFE : format->encoding);
    buf_add_le16(file, format->channels);
    buf_add_le32(file, 44100);
    buf_add_le32(file, 44100 * frame_size);
    buf_add_le16(file, frame_size);
    buf_add_le16(file, format->sample_size * 8);
    if (format->is_extensible) {
        buf_fill(file, 0, 8);
        buf_add_le16(file, format->encoding);
        buf_fill(file, 0, 14);
    }
    buf_add_str(file, "data\xFF\xFF\xFF\xFF");
}

/* Appends the signal for some text, in the first channel. */
static void record(struct buf *file, const struct format *format, const char *text)
{
    struct buf plain = { 0 };
    zx80_cassette_write((struct bytes){ (const uint8_t *)text, strlen(text) }, &plain);
    for (size_t i = PLAIN_HEADER_SIZE; i + 1 < plain.len; i++) {
        unsigned level = plain.data[i] ^ (format->is_inverted ? 0xFF : 0);
        buf_fill(file, 0, format->sample_size - 1);
        buf_add_byte(file, format->sample_size > 1 ? level ^ 0x80 : level);
        buf_fill(file, 0, (size_t)(format->channels - 1) * format->sample_size);
    }
    buf_free(&plain);
}

/* Fails unless what is heard, or else the error, has this text. Frees the file. */
static void expect_heard(const char *name, struct buf *file, bool is_heard, const char *text)
{
    struct buf heard = { 0 }, log = { 0 };
    bool ok = zx80_cassette_unwrap("a.wav", buf_bytes(file), &heard, &(struct diag){ .log = &log });
    if (ok != is_heard ||
        (ok ? strcmp(buf_str(&heard), text) != 0 : strstr(buf_str(&log), text) == NULL))
        fail_msg("%s: heard '%s'; %s", name, buf_str(&heard), buf_str(&log));
    buf_free(&heard);
    buf_free(&log);
    buf_free(file);
}

static const struct format plain = { "8-bit mono", INTEGER, false, false, 1, 1 };

static void only_integer_samples_are_heard(void **state)
{
    static const struct format formats[] = {
        { "8-bit, upside down", INTEGER, false, true, 1, 1 },
        { "16-bit stereo", INTEGER, false, false, 2, 2 },
        { "24-bit, extensible", INTEGER, true, false, 1, 3 },
        { "float", FLOAT, false, false, 1, 4 },
        { "float, extensible", FLOAT, true, false, 1, 4 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct buf file = { 0 };
        bool is_heard = formats[i].encoding == INTEGER;
        add_header(&file, &formats[i]);
        record(&file, &formats[i], "tape");
        expect_heard(formats[i].name, &file, is_heard, is_heard ? "tape" : "not integer PCM");
    }
}

static void the_longest_program_is_taken(void **state)
{
    struct buf file = { 0 };
    (void)state;
    add_header(&file, &plain);
    record(&file, &plain, "one");
    record(&file, &plain, "longest");
    record(&file, &plain, "last");
    expect_heard("three programs", &file, true, "longest");
}

static void silence_is_no_tape(void **state)
{
    struct buf file = { 0 };
    (void)state;
    add_header(&file, &plain);
    buf_fill(&file, 0x80, 1000);
    expect_heard("silence", &file, false, "no ZX80 tape can be heard");
}

/* In the system's own unit. */
static long peak_memory(void)
{
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss;
}

static void an_edge_at_every_sample_takes_no_memory(void **state)
{
    enum {
        SAMPLES = 8 << 20
    };
    struct buf file = { 0 };
    (void)state;
    add_header(&file, &plain);
    buf_reserve(&file, SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        buf_add_byte(&file, i % 2 * 0xFF);
    long before = peak_memory();
    expect_heard("a whistle", &file, false, "no ZX80 tape can be heard");
    assert_in_range(peak_memory(), before, before + before / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edge_at_every_sample_takes_no_memory),
        cmocka_unit_test(only_integer_samples_are_heard),
        cmocka_unit_test(the_longest_program_is_taken),
        cmocka_unit_test(silence_is_no_tape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
