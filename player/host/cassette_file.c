#include "player/host/cassette_file.h"

#include <string.h>

#include "common/host/library.h"
#include "common/media/tape_recording.h"
#include "common/zx80/cassette.h"

static bool has_program(const char *name, size_t number, size_t count, struct diag *diag)
{
    if (number > count)
        diag_file_error(diag, STATUS_USAGE, name, "there is no program %zu: the recording has %zu",
                        number, count);
    return number <= count;
}

static void note_others(const char *name, size_t count, struct diag *diag)
{
    if (count > 1)
        diag_note(diag, NO_SPAN, "the recording has %zu programs; load another as '%s/N'", count,
                  name);
}

/*
 * The tape runs on past the program, which may load more. Damage there is left for its loader to
 * meet, and so is a clear block with a check byte of its loader's own kind.
 */
static bool make_tzx(const char *name, struct tape *tape, size_t pick, struct buf *file,
                     struct diag *diag)
{
    size_t count = tape_count_programs(tape);
    size_t first, end;
    if (!has_program(name, pick, count, diag))
        return false;
    tape_find_program(tape, MAX(pick, 1), &first, &end);
    first = pick > 0 ? first : 0;
    for (size_t i = first; i < end; i++) {
        const struct tape_block *block = &tape->blocks.items[i];
        struct tape_header header;
        bool has_header = i > first && tape_header_read(block[-1].data, &header);
        if (block->fault == NULL || (block->heard->has_bad_check && i > first && !has_header))
            continue;
        diag_file_error(diag, STATUS_BAD_INPUT, name, "block %zu: %s", block->number, block->fault);
        if (count > 0 && (count > 1 || !tape_starts_program(&tape->blocks.items[0])))
            diag_note(diag, NO_SPAN, "'%s/N' starts at program N, of %zu", name, count);
        return false;
    }
    tape_keep_only(tape, first, tape->blocks.count);
    tape_write(tape, file);
    return true;
}

static bool make_zx80_file(const char *name, const struct recording *recording, size_t pick,
                           struct buf *file, struct diag *diag)
{
    if (!has_program(name, pick, recording->count, diag))
        return false;
    const struct recorded_block *program = &recording->items[MAX(pick, 1) - 1];
    if (!zx80_recording_check(program, name, diag)) {
        note_others(name, recording->count, diag);
        return false;
    }
    buf_add(file, program->bytes.data, program->bytes.len);
    return true;
}

static bool has_sound_block(const struct tape *tape)
{
    for (size_t i = 0; i < tape->blocks.count; i++) {
        if (!tape_is_misheard(&tape->blocks.items[i]))
            return true;
    }
    return false;
}

bool cassette_file_make(const char *name, struct bytes sound, const char *pick, struct buf *file,
                        struct diag *diag)
{
    long number = 0;
    if (pick != NULL && (!parse_number(pick, strlen(pick), &number) || number == 0)) {
        diag_file_error(diag, STATUS_USAGE, name,
                        "a recording's programs are numbered from 1, so none is '%s'", pick);
        return false;
    }
    struct tape tape;
    struct recording zx80 = { 0 };
    bool ok = tape_read_recording(&tape, sound_file_source(name, sound), diag) &&
              (has_sound_block(&tape) ||
               zx80_recording_read(&zx80, sound_file_source(name, sound), ZX80_NEED_FILE, diag));
    if (ok && zx80.count > 0) {
        ok = make_zx80_file(name, &zx80, (size_t)number, file, diag);
    } else if (ok && tape.blocks.count > 0) {
        ok = make_tzx(name, &tape, (size_t)number, file, diag);
    } else if (ok) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "no ZX80 or Spectrum tape can be heard in this recording");
        ok = false;
    }
    recording_free(&zx80);
    tape_free(&tape);
    return ok;
}
