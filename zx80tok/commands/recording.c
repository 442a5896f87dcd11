#include "zx80tok/commands/recording.h"

#include <string.h>

#include "common/host/library.h"
#include "common/media/tape_recording.h"

/* People saved a program twice, for safety. */
static bool are_all_copies(const struct recording *recording)
{
    const struct buf *first = &recording->items[0].bytes;
    for (size_t i = 0; i < recording->count; i++) {
        const struct recorded_block *program = &recording->items[i];
        if (program->verdict != BITS_GOOD || program->bytes.len != first->len ||
            memcmp(program->bytes.data, first->data, first->len) != 0)
            return false;
    }
    return true;
}

static void note_programs(struct tool *tool, const struct recording *recording)
{
    for (size_t i = 0; i < recording->count; i++) {
        const struct recorded_block *program = &recording->items[i];
        diag_note(&tool->diag, NO_SPAN, "--pick %zu: from %s to %s, %s", i + 1,
                  recording_time(&tool->arena, program->start),
                  recording_time(&tool->arena, program->end),
                  program->verdict == BITS_GOOD
                      ? arena_printf(&tool->arena, "%zu bytes", program->bytes.len)
                      : "damaged");
    }
}

static void report_nothing(struct tool *tool, const char *name, struct bytes sound)
{
    struct tape tape;
    tape_read_recording(&tape, sound_file_source(name, sound), &tool->diag);
    diag_file_error(
        &tool->diag, STATUS_BAD_INPUT, name, "no ZX80 tape can be heard in this recording%s",
        tape_count_programs(&tape) > 0 ? "; it is a Spectrum's, so try zxtap --list" : "");
    tape_free(&tape);
}

bool recording_take_program(struct tool *tool, const char *name, struct bytes sound,
                            const struct arguments *picks, enum zx80_need need, struct buf *file)
{
    size_t pick;
    struct recording recording;
    if (!options_read_pick(tool, picks, &pick) ||
        !zx80_recording_read(&recording, sound_file_source(name, sound), need, &tool->diag))
        return false;
    const struct recorded_block *program = NULL;
    if (recording.count == 0) {
        report_nothing(tool, name, sound);
    } else if (pick > recording.count) {
        diag_file_error(&tool->diag, STATUS_USAGE, name,
                        "there is no program %zu: the recording has %zu", pick, recording.count);
        note_programs(tool, &recording);
    } else if (pick == 0 && recording.count > 1 && !are_all_copies(&recording)) {
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, name,
                        "the recording has %zu programs; choose one with --pick", recording.count);
        note_programs(tool, &recording);
    } else {
        program = &recording.items[MAX(pick, 1) - 1];
    }
    bool ok = program != NULL && zx80_recording_check(program, name, &tool->diag);
    if (ok)
        buf_add(file, program->bytes.data, program->bytes.len);
    recording_free(&recording);
    return ok;
}
