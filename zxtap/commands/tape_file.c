/* A tape as a TAP file, a TZX file or sound: opening any of them, and writing one as another. */
#include <string.h>

#include "common/base/path.h"
#include "common/base/utf8.h"
#include "common/host/library.h"
#include "common/media/media.h"
#include "common/media/tape_deck.h"
#include "common/media/tape_recording.h"
#include "common/text/text.h"
#include "common/zx8x/recording.h"
#include "zxtap/commands/commands.h"

#define WAV_RATE 44100
#define WAV_MINUTES_LIMIT 120
#define LEAD_IN_TSTATES (TAPE_CLOCK_HZ / 2)
#define LEAD_OUT_TSTATES (TAPE_CLOCK_HZ / 100)

static const char *other_kind(struct bytes file, const char *name)
{
    if (kind_by_ending(name) != NULL)
        return kind_by_ending(name);
    if (path_has_ending(name, ".o"))
        return "a ZX80 program";
    bool is_text = file.len > 2 && memchr(file.data, 0, file.len) == NULL &&
                   utf8_is_valid((const char *)file.data, file.len);
    const char *kind = is_text ? detect_binary_format(file) : kind_by_signature(file);
    /* A TAP starts with any length, and so perhaps with another format's signature. */
    if (kind != NULL && (file.len <= 2 || file.data[2] != TAPE_FLAG_DATA || kind_is_picture(file)))
        return kind;
    return is_text ? "text" : NULL;
}

bool zxtap_is_plausible_tape(struct bytes file, const char *name, struct diag *diag)
{
    const char *kind = tape_recognises(file) ? NULL : other_kind(file, name);
    if (kind != NULL)
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is %s, not a TAP or TZX tape", kind);
    return kind == NULL;
}

static bool open_file(struct tape *tape, const char *name, struct bytes file, struct diag *diag)
{
    bool ok = zxtap_is_plausible_tape(file, name, diag) && tape_read(tape, name, file, diag);
    if (!tape_hear_pulses(tape))
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the tape has over an hour of pulses, which is too long to listen to");
    return ok;
}

static bool open_recording(struct tape *tape, const char *name, struct bytes file,
                           struct diag *diag)
{
    if (!tape_read_recording(tape, sound_file_source(name, file), diag))
        return false;
    if (tape->blocks.count > 0)
        return true;
    struct recording zx80;
    zx80_recording_read(&zx80, sound_file_source(name, file), ZX80_NEED_LISTING, diag);
    diag_file_error(diag, STATUS_BAD_INPUT, name,
                    "no Spectrum tape can be heard in this recording%s",
                    zx80.count > 0 ? "; it is a ZX80's or a ZX81's, so try zx80tok --list" : "");
    recording_free(&zx80);
    return false;
}

bool zxtap_open_tape(struct tape *tape, const char *name, struct bytes file, size_t pick,
                     struct diag *diag)
{
    *tape = (struct tape){ 0 };
    if (!(tape_is_recording(file) ? open_recording : open_file)(tape, name, file, diag))
        return false;
    size_t count = tape_count_programs(tape);
    if (pick > count) {
        diag_file_error(diag, STATUS_USAGE, name, "there is no program %zu: the tape has %zu", pick,
                        count);
        zxtap_note_programs(tape, diag);
    } else if (pick > 0) {
        size_t first, end;
        tape_find_program(tape, pick, &first, &end);
        tape_keep_only(tape, first, end);
    }
    return pick <= count;
}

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

bool zxtap_convert_tape(struct buf *file, const char *name, const char *path, struct diag *diag)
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
