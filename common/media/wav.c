/* Writes WAV files. */
#include "common/media/media.h"

#define HEADER_SIZE 44
#define FORMAT_SIZE 16
#define FORMAT_PCM 1

void wav_start(struct wav *wav, struct buf *file, unsigned rate, unsigned bits)
{
    *wav = (struct wav){ .file = file, .start = file->len, .rate = rate, .bits = bits };
    buf_add_str(file, "RIFF....WAVEfmt ");
    buf_add_le32(file, FORMAT_SIZE);
    buf_add_le16(file, FORMAT_PCM);
    buf_add_le16(file, 1);
    buf_add_le32(file, rate);
    buf_add_le32(file, rate * bits / 8);
    buf_add_le16(file, bits / 8);
    buf_add_le16(file, bits);
    buf_add_str(file, "data....");
}

static void add_run(struct wav *wav, int16_t level, size_t count)
{
    if (wav->bits == 8) {
        buf_fill(wav->file, (uint8_t)((level - INT16_MIN) >> 8), count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        buf_add_le16(wav->file, (uint16_t)level);
}

void wav_add_samples(struct wav *wav, const int16_t *samples, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_run(wav, samples[i], 1);
}

void wav_add_level(struct wav *wav, int16_t level, uint32_t ticks, uint32_t clock_hz)
{
    wav->remainder += (uint64_t)ticks * wav->rate;
    add_run(wav, level, (size_t)(wav->remainder / clock_hz));
    wav->remainder %= clock_hz;
}

void wav_finish(struct wav *wav)
{
    size_t data_size = wav->file->len - wav->start - HEADER_SIZE;
    if (data_size % 2 != 0)
        buf_add_byte(wav->file, 0); /* RIFF chunks have even sizes */
    uint8_t *header = wav->file->data + wav->start;
    put_le32(header + 4, (uint32_t)(wav->file->len - wav->start - 8));
    put_le32(header + HEADER_SIZE - 4, (uint32_t)data_size);
}
