#include "common/zx80/ear.h"

#include <string.h>

#include "common/zx80/memory.h"

#define RIFF_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8
#define LOWEST_RATE 8000

/* In percent of the swing. The gap between them keeps noise from making edges. */
#define RISES_ABOVE 40
#define FALLS_BELOW 25

bool zx80_is_wav(struct bytes file)
{
    return file.len >= RIFF_HEADER_SIZE && memcmp(file.data, "RIFF", 4) == 0 &&
           memcmp(file.data + 8, "WAVE", 4) == 0;
}

static bool is_integer_pcm(const uint8_t *format, size_t size)
{
    enum {
        PCM = 1,
        EXTENSIBLE = 0xFFFE,
        PLAIN_SIZE = 16,
        SUBFORMAT = 24
    };
    if (size >= SUBFORMAT + 2 && get_le16(format) == EXTENSIBLE)
        return get_le16(format + SUBFORMAT) == PCM;
    return size >= PLAIN_SIZE && get_le16(format) == PCM;
}

static bool read_chunks(struct zx80_ear *ear, struct bytes file)
{
    for (size_t at = RIFF_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= file.len;) {
        const uint8_t *chunk = file.data + at;
        const uint8_t *body = chunk + CHUNK_HEADER_SIZE;
        size_t size = MIN(get_le32(chunk + 4), file.len - at - CHUNK_HEADER_SIZE);
        if (memcmp(chunk, "data", 4) == 0) {
            ear->frames = (struct bytes){ body, size };
        } else if (memcmp(chunk, "fmt ", 4) == 0 && is_integer_pcm(body, size)) {
            ear->rate = get_le32(body + 4);
            ear->frame_size = get_le16(body + 12);
            ear->sample_size = get_le16(body + 14) / 8U;
        }
        at += CHUNK_HEADER_SIZE + size + size % 2;
    }
    return ear->rate >= LOWEST_RATE && ear->sample_size > 0 && ear->frame_size >= ear->sample_size;
}

static size_t frame_count(const struct zx80_ear *ear)
{
    return ear->frames.len / ear->frame_size;
}

static uint64_t time_of(const struct zx80_ear *ear, size_t frame)
{
    return (uint64_t)frame * ZX80_CLOCK_HZ / ear->rate;
}

/* The top eight bits of the first channel, from 0 to 255. */
static int level_at(const struct zx80_ear *ear, size_t frame)
{
    uint8_t top = ear->frames.data[frame * ear->frame_size + ear->sample_size - 1];
    return ear->sample_size == 1 ? top : top ^ 0x80;
}

/* A pulse is a swing well away from the commonest level, to the side that swings further. */
static void measure_levels(struct zx80_ear *ear)
{
    size_t tally[256] = { 0 };
    for (size_t i = 0, count = frame_count(ear); i < count; i++)
        tally[level_at(ear, i)]++;
    int rest = 0;
    int lowest = 255;
    int highest = 0;
    for (int level = 0; level < 256; level++) {
        rest = tally[level] > tally[rest] ? level : rest;
        lowest = tally[level] > 0 ? MIN(lowest, level) : lowest;
        highest = tally[level] > 0 ? level : highest;
    }
    ear->rest = rest;
    ear->swing = rest - lowest > (highest - rest) * 3 / 2 ? lowest - rest : highest - rest;
}

static void find_edge(struct zx80_ear *ear)
{
    size_t count = ear->swing != 0 ? frame_count(ear) : 0;
    for (size_t i = ear->next; i < count; i++) {
        int percent = (level_at(ear, i) - ear->rest) * 100 / ear->swing;
        if (ear->is_high ? percent < FALLS_BELOW : percent > RISES_ABOVE) {
            ear->edge = time_of(ear, i);
            ear->next = i + 1;
            return;
        }
    }
    ear->edge = ZX80_NO_EDGE;
}

bool zx80_ear_open(struct zx80_ear *ear, const char *name, struct bytes file, struct diag *diag)
{
    *ear = (struct zx80_ear){ 0 };
    if (!read_chunks(ear, file)) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "this WAV file is damaged, or is not integer PCM of %d Hz or more",
                        LOWEST_RATE);
        return false;
    }
    measure_levels(ear);
    zx80_ear_rewind(ear);
    return true;
}

void zx80_ear_rewind(struct zx80_ear *ear)
{
    ear->is_high = false;
    ear->next = 0;
    find_edge(ear);
}

void zx80_ear_pass_edge(struct zx80_ear *ear)
{
    ear->is_high = !ear->is_high;
    find_edge(ear);
}

uint64_t zx80_ear_duration(const struct zx80_ear *ear)
{
    return time_of(ear, frame_count(ear));
}
