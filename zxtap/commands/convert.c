#include "zxtap/commands/convert.h"

#include "common/base/path.h"
#include "common/media/media.h"
#include "common/media/tape.h"
#include "common/media/tape_deck.h"
#include "common/media/tape_recording.h"

#define WAV_RATE 44100
#define WAV_MINUTES_LIMIT 120
#define LEAD_IN_TSTATES (TAPE_CLOCK_HZ / 2)
#define LEAD_OUT_TSTATES (TAPE_CLOCK_HZ / 100)

static bool to_wav(const struct tape *tape, const char *name, struct buf *out, struct diag *diag)
{
    struct buf reel = { 0 };
    bool ok = tape_reel_make(&reel, tape, name, diag);
    struct wav wav;
    wav_start(&wav, out, WAV_RATE, 8);
    wav_add_level(&wav, -WAV_TAPE_LEVEL, LEAD_IN_TSTATES, TAPE_CLOCK_HZ);
    struct tape_deck deck = { 0 };
    uint64_t length = 0;
    for (struct tape_pulse pulse; ok && tape_deck_pulse(&deck, reel.data, &pulse);) {
        wav_add_level(&wav, pulse.high ? WAV_TAPE_LEVEL : -WAV_TAPE_LEVEL, pulse.tstates,
                      TAPE_CLOCK_HZ);
        /* Empty pulses count for something, so that a loop of them ends too. */
        length += MAX(pulse.tstates, TAPE_CLOCK_HZ / WAV_RATE);
        ok = length <= (uint64_t)WAV_MINUTES_LIMIT * 60 * TAPE_CLOCK_HZ;
        if (!ok)
            diag_file_error(diag, STATUS_BAD_INPUT, name, "the tape plays for over %d minutes",
                            WAV_MINUTES_LIMIT);
    }
    /* A decoder may see that the last block is over only at the next edge. */
    wav_add_level(&wav, deck.high ? -WAV_TAPE_LEVEL : WAV_TAPE_LEVEL, LEAD_OUT_TSTATES,
                  TAPE_CLOCK_HZ);
    wav_finish(&wav);
    buf_free(&reel);
    return ok;
}

static void to_tzx(const struct tape *tape, struct buf *out)
{
    tzx_add_header(out, TZX_MAJOR, TZX_MINOR);
    for (size_t i = 0; i < tape->blocks.count; i++)
        tzx_add_standard(out, tape->blocks.items[i].data, TZX_USUAL_PAUSE_MS);
}

static bool to_tap(const struct tape *tape, const char *name, struct buf *out, struct diag *diag)
{
    for (size_t i = 0; i < tape->blocks.count; i++) {
        const struct tape_block *block = &tape->blocks.items[i];
        if (tape_has_rom_timing(block) && !tape_is_misheard(block) &&
            block->data.len <= UINT16_MAX) {
            tap_add_data(out, block->data);
        } else if (!block->is_all_heard &&
                   (block->id < TZX_PAUSE || (block->id >= TZX_JUMP && block->id <= TZX_RETURN))) {
            diag_file_error(diag, STATUS_BAD_INPUT, name,
                            "block %zu (%s) cannot be held in a TAP file; write a .tzx or .wav",
                            block->number, tzx_block_name(block->id));
            return false;
        }
    }
    return true;
}

bool tape_convert(struct buf *file, const char *name, const char *path, struct diag *diag)
{
    bool wants_wav = path_has_ending(path, ".wav");
    bool wants_tzx = path_has_ending(path, ".tzx");
    if (!wants_wav && wants_tzx == tzx_recognises(buf_bytes(file)))
        return true;
    struct tape tape;
    struct buf out = { 0 };
    bool ok =
        tape_read(&tape, name, buf_bytes(file), diag) && tape_report_rest(&tape, false, name, diag);
    if (ok && !wants_wav)
        tape_hear_pulses(&tape);
    if (ok && wants_tzx)
        to_tzx(&tape, &out);
    else if (ok)
        ok = (wants_wav ? to_wav : to_tap)(&tape, name, &out, diag);
    tape_free(&tape);
    buf_free(file);
    *file = out;
    return ok;
}
