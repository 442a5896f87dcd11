/*
 * A recording, heard for both machines. Each byte of the input is a pulse: its length in samples
 * and its loudness. So the decoder is what gets tried, and not the library that reads sound files.
 */
#include "common/host/library.h"
#include "common/media/media.h"
#include "common/media/tape_recording.h"
#include "common/zx8x/recording.h"
#include "tests/fuzz/support/fuzz.h"

#define RATE 22050
#define MOST_PULSES 4096

void fuzz(struct bytes input)
{
    struct buf file = { 0 };
    struct wav wav;
    wav_start(&wav, &file, RATE, 8);
    for (size_t i = 0; i < MIN(input.len, MOST_PULSES); i++) {
        int level = (input.data[i] >> 6) * (i % 2 == 0 ? 10000 : -10000);
        wav_add_level(&wav, (int16_t)level, input.data[i] & 63, 2 * RATE);
    }
    wav_finish(&wav);

    struct diag quiet = { 0 };
    struct recording recording;
    zx80_recording_read(&recording, sound_file_source("in.wav", buf_bytes(&file)),
                        ZX80_NEED_LISTING, &quiet);
    for (size_t i = 0; i < recording.count; i++)
        zx80_recording_check(&recording.items[i], "in.wav", &quiet);
    recording_free(&recording);

    struct tape tape;
    struct tape written;
    struct buf tzx = { 0 };
    tape_read_recording(&tape, sound_file_source("in.wav", buf_bytes(&file)), &quiet);
    tape_write(&tape, &tzx);
    require(tape_read(&written, "out.tzx", buf_bytes(&tzx), &quiet) && written.rest.len == 0,
            "what is heard makes a whole TZX");
    tape_free(&written);
    tape_free(&tape);
    buf_free(&tzx);
    buf_free(&file);
}
