/*
 * Reads media as people have them: plain, gzipped, in a zip archive, or as a recording of a tape.
 */
#include "player/session/media.h"

#include <string.h>

#include "common/base/path.h"
#include "common/host/file.h"
#include "common/host/library.h"
#include "common/media/media.h"
#include "common/media/tape_recording.h"
#include "common/zx8x/recording.h"

/* A collection is often a zip of zips. A bound also ends one that holds itself. */
#define DEEPEST_ZIP 2

/* Recordings */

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

/*
 * Appends a TZX, a .o file or a ZX81's. `pick` is the text after the slash in RECORDING/2, or NULL
 * for the first program. Any doubt about that program is an error.
 */
static bool cassette_file_make(const char *name, struct bytes sound, const char *pick,
                               struct buf *file, struct diag *diag)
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
                        "no ZX80, ZX81 or Spectrum tape can be heard in this recording");
        ok = false;
    }
    recording_free(&zx80);
    tape_free(&tape);
    return ok;
}

/* Archives */

bool media_is_wanted(const char *path)
{
    const struct family *sharer = family_for_shared_ending(path);
    if (sharer == NULL || !file_is_regular(path))
        return family_for_ending(path) != NULL || path_has_ending(path, ".zip");
    struct diag quiet = { 0 };
    struct buf file = { 0 };
    bool wanted = file_read(path, &file, &quiet) && sharer->is_program(buf_bytes(&file));
    buf_free(&file);
    return wanted;
}

static bool list_zip(struct named_bytes file, int depth, struct arena *arena, struct strings *paths)
{
    struct diag quiet = { 0 };
    struct arena scratch = { 0 };
    struct buf contents = { 0 };
    struct zip zip;
    bool ok = depth <= DEEPEST_ZIP && zip_open(&zip, file.name, file.bytes, &scratch, &quiet);
    for (size_t i = 0; ok && i < zip.count; i++) {
        const struct zip_member *member = &zip.members[i];
        /* macOS adds a hidden twin of every file that it zips. */
        if (path_name(member->name)[0] == '.')
            continue;
        const char *path = path_join(arena, file.name, member->name);
        const struct family *sharer = family_for_shared_ending(path);
        bool wanted = family_for_ending(path) != NULL;
        contents.len = 0;
        if (path_has_ending(path, ".zip"))
            wanted = !zip_unpack(&zip, member, &contents, &quiet) ||
                     !list_zip((struct named_bytes){ path, buf_bytes(&contents) }, depth + 1, arena,
                               paths);
        else if (sharer != NULL)
            wanted = zip_unpack(&zip, member, &contents, &quiet) &&
                     sharer->is_program(buf_bytes(&contents));
        if (wanted)
            VEC_PUSH(paths, path);
    }
    buf_free(&contents);
    arena_free(&scratch);
    return ok;
}

bool media_list_zip(const char *path, struct arena *arena, struct strings *paths)
{
    struct tool quiet = { 0 };
    struct named_bytes file = { path, { 0 } };
    bool ok = path_has_ending(path, ".zip") && tool_read(&quiet, path, &file.bytes) &&
              list_zip(file, 1, arena, paths);
    tool_finish(&quiet);
    return ok;
}

/* The path, inside the archive, of its one medium. */
static const char *only_medium(struct tool *tool, struct named_bytes archive)
{
    struct strings paths = { 0 };
    list_zip(archive, 1, &tool->arena, &paths);
    const char *only = paths.count == 1 ? paths.items[0] + strlen(archive.name) + 1 : NULL;
    if (paths.count == 0)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, archive.name,
                        "the archive holds no ZX80, Spectrum or Atari media");
    else if (paths.count > 1)
        diag_file_error(&tool->diag, STATUS_USAGE, archive.name,
                        "the archive holds %zu media; name one, as in '%s'", paths.count,
                        paths.items[0]);
    VEC_FREE(&paths);
    return only;
}

/* Takes a member's name off the front of `rest`, which becomes NULL when nothing is left. */
static const struct zip_member *take_member(const struct zip *zip, const char **rest,
                                            struct diag *diag)
{
    for (size_t i = 0; i < zip->count; i++) {
        const char *name = zip->members[i].name;
        size_t len = strlen(name);
        if (strncmp(name, *rest, len) != 0)
            continue;
        char next = (*rest)[len];
        if (next == '\0' || next == '/') {
            *rest = next == '/' ? *rest + len + 1 : NULL;
            return &zip->members[i];
        }
    }
    diag_file_error(diag, STATUS_HOST, zip->name, "the archive has no %s", *rest);
    return NULL;
}

static void keep(struct tool *tool, struct buf *unpacked, struct named_bytes *media)
{
    media->bytes =
        (struct bytes){ arena_copy(&tool->arena, unpacked->data, unpacked->len), unpacked->len };
    buf_free(unpacked);
}

static bool unzip(struct tool *tool, const char **rest, struct named_bytes *media)
{
    struct zip zip;
    if (!zip_open(&zip, media->name, media->bytes, &tool->arena, &tool->diag))
        return false;
    if (*rest == NULL)
        *rest = only_medium(tool, *media);
    const struct zip_member *member = *rest != NULL ? take_member(&zip, rest, &tool->diag) : NULL;
    if (member == NULL)
        return false;
    struct buf unpacked = { 0 };
    bool ok = zip_unpack(&zip, member, &unpacked, &tool->diag);
    media->name = path_join(&tool->arena, zip.name, member->name);
    keep(tool, &unpacked, media);
    return ok;
}

const char *media_host_file(struct arena *arena, const char *path)
{
    for (const char *slash = path; (slash = strchr(slash, '/')) != NULL; slash++) {
        const char *front = arena_copy(arena, path, (size_t)(slash - path));
        if (file_is_regular(front))
            return front;
    }
    return path;
}

bool media_read(struct tool *tool, const char *path, struct named_bytes *media)
{
    media->name = media_host_file(&tool->arena, path);
    const char *rest = media->name != path ? path + strlen(media->name) + 1 : NULL;
    if (!tool_read(tool, media->name, &media->bytes))
        return false;
    for (int depth = 1; zip_has_signature(media->bytes) || path_has_ending(media->name, ".zip");
         depth++) {
        if (depth > DEEPEST_ZIP) {
            diag_file_error(&tool->diag, STATUS_BAD_INPUT, media->name,
                            "archives may be nested only %d deep", DEEPEST_ZIP);
            return false;
        }
        if (!unzip(tool, &rest, media))
            return false;
    }
    struct buf made = { 0 };
    bool ok = true;
    if (gzip_has_signature(media->bytes)) {
        ok = gzip_unpack(media->bytes, &made, media->name, &tool->diag);
        keep(tool, &made, media);
    }
    if (ok && tape_is_recording(media->bytes)) {
        ok = cassette_file_make(media->name, media->bytes, rest, &made, &tool->diag);
        keep(tool, &made, media);
    } else if (ok && rest != NULL) {
        diag_file_error(&tool->diag, STATUS_HOST, media->name,
                        "this is not a folder, an archive or a recording, so it has no %s", rest);
        ok = false;
    }
    return ok;
}

bool output_check_report(struct diag *diag, const char *option, const char *path)
{
    if (path == NULL)
        return true;
    bool is_picture = strcmp(option, "--screen") == 0 && path_has_ending(path, ".png");
    const char *kind = is_picture ? NULL : kind_by_any_ending(path);
    if (file_is_regular(path) && (kind_by_source_ending(path) != NULL || media_is_wanted(path)))
        diag_file_error(diag, STATUS_USAGE, path,
                        "%s would write over this; it takes the name of a new file", option);
    else if (kind != NULL)
        diag_file_error(diag, STATUS_USAGE, path, "%s is the ending of %s, which %s does not write",
                        path_ending(path), kind, option);
    else
        return true;
    return false;
}
