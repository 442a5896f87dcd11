/* Opens a tape of any kind, and tells a damaged tape from a file of another kind. */
#include <string.h>

#include "common/base/path.h"
#include "common/base/utf8.h"
#include "common/host/library.h"
#include "common/media/media.h"
#include "common/media/tape_recording.h"
#include "common/text/decode.h"
#include "common/zx80/cassette.h"
#include "zxtap/commands/inspect.h"
#include "zxtap/list/spell.h"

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

bool tape_is_plausible(struct bytes file, const char *name, struct diag *diag)
{
    const char *kind = tape_recognises(file) ? NULL : other_kind(file, name);
    if (kind != NULL)
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is %s, not a TAP or TZX tape", kind);
    return kind == NULL;
}

static bool open_file(struct tape *tape, const char *name, struct bytes file, struct diag *diag)
{
    bool ok = tape_is_plausible(file, name, diag) && tape_read(tape, name, file, diag);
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

void tape_note_programs(const struct tape *tape, struct diag *diag)
{
    size_t number = 0;
    for (size_t i = 0; i < tape->blocks.count; i++) {
        struct tape_header header;
        struct buf name = { 0 };
        if (!tape_starts_program(&tape->blocks.items[i]) ||
            !tape_header_read(tape->blocks.items[i].data, &header))
            continue;
        spell_padded(&name, (struct bytes){ header.name, TAPE_NAME_SIZE });
        diag->last_hidden = false;
        diag_note(diag, NO_SPAN, "--pick %zu takes only the program %s, from block %zu", ++number,
                  buf_str(&name), tape->blocks.items[i].number);
        buf_free(&name);
    }
}

bool tape_open(struct tape *tape, const char *name, struct bytes file, size_t pick,
               struct diag *diag)
{
    *tape = (struct tape){ 0 };
    if (!(tape_is_recording(file) ? open_recording : open_file)(tape, name, file, diag))
        return false;
    size_t count = tape_count_programs(tape);
    if (pick > count) {
        diag_file_error(diag, STATUS_USAGE, name, "there is no program %zu: the tape has %zu", pick,
                        count);
        tape_note_programs(tape, diag);
    } else if (pick > 0) {
        size_t first, end;
        tape_find_program(tape, pick, &first, &end);
        tape_keep_only(tape, first, end);
    }
    return pick <= count;
}
