#include "player/host/media.h"

#include <string.h>

#include "common/base/path.h"
#include "common/host/file.h"
#include "common/host/library.h"
#include "common/media/media.h"
#include "common/media/tape_recording.h"
#include "common/media/xex.h"
#include "player/host/cassette_file.h"
#include "player/host/families.h"

/* A collection is often a zip of zips. A bound also ends one that holds itself. */
#define DEEPEST_ZIP 2

static bool has_media_ending(const char *path)
{
    return family_for_ending(path) != NULL;
}

/* Atari programs share these endings with other systems', so only the contents can tell. */
static bool has_shared_ending(const char *path)
{
    return path_has_ending(path, ".com") || path_has_ending(path, ".exe") ||
           path_has_ending(path, ".obx");
}

bool media_is_wanted(const char *path)
{
    if (!has_shared_ending(path) || !file_is_regular(path))
        return has_media_ending(path) || path_has_ending(path, ".zip");
    struct diag quiet = { 0 };
    struct buf file = { 0 };
    bool wanted = file_read(path, &file, &quiet) && xex_has_signature(buf_bytes(&file));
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
        bool wanted = has_media_ending(path);
        contents.len = 0;
        if (path_has_ending(path, ".zip"))
            wanted = !zip_unpack(&zip, member, &contents, &quiet) ||
                     !list_zip((struct named_bytes){ path, buf_bytes(&contents) }, depth + 1, arena,
                               paths);
        else if (has_shared_ending(path))
            wanted = zip_unpack(&zip, member, &contents, &quiet) &&
                     xex_has_signature(buf_bytes(&contents));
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
