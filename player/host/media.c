#include "player/host/media.h"

#include <string.h>

#include "common/base/file.h"
#include "common/base/path.h"
#include "common/media/gzip.h"
#include "common/media/zip.h"
#include "player/machine/families.h"

bool media_has_ending(const char *path)
{
    return family_for_ending(path) != NULL;
}

/* macOS adds a hidden twin of every file that it zips. */
static bool is_medium(const struct zip_member *member)
{
    return media_has_ending(member->name) && path_name(member->name)[0] != '.';
}

bool media_list_zip(const char *path, struct arena *arena, struct strings *paths)
{
    struct diag quiet = { 0 };
    struct buf file = { 0 };
    struct zip zip;
    bool ok =
        file_read(path, &file, &quiet) && zip_open(&zip, path, buf_bytes(&file), arena, &quiet);
    for (size_t i = 0; ok && i < zip.count; i++) {
        if (is_medium(&zip.members[i]))
            VEC_PUSH(paths, path_join(arena, path, zip.members[i].name));
    }
    buf_free(&file);
    return ok;
}

static const struct zip_member *find_member(const struct zip *zip, const char *name,
                                            struct diag *diag)
{
    const struct zip_member *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < zip->count; i++) {
        const struct zip_member *member = &zip->members[i];
        if (name != NULL && strcmp(member->name, name) == 0)
            return member;
        if (name == NULL && is_medium(member) && count++ == 0)
            found = member;
    }
    if (name != NULL)
        diag_file_error(diag, STATUS_HOST, zip->name, "the archive has no %s", name);
    else if (found == NULL)
        diag_file_error(diag, STATUS_BAD_INPUT, zip->name,
                        "the archive holds no ZX80, Spectrum or Atari media");
    else if (count > 1)
        diag_file_error(diag, STATUS_USAGE, zip->name,
                        "the archive holds %zu media; name one, as in '%s/%s'", count, zip->name,
                        found->name);
    return count == 1 ? found : NULL;
}

static void keep(struct tool *tool, struct buf *unpacked, struct named_bytes *media)
{
    media->bytes =
        (struct bytes){ arena_copy(&tool->arena, unpacked->data, unpacked->len), unpacked->len };
    buf_free(unpacked);
}

static bool unzip(struct tool *tool, const char *member_name, struct named_bytes *media)
{
    struct zip zip;
    if (!zip_open(&zip, media->name, media->bytes, &tool->arena, &tool->diag))
        return false;
    const struct zip_member *member = find_member(&zip, member_name, &tool->diag);
    if (member == NULL)
        return false;
    struct buf unpacked = { 0 };
    bool ok = zip_unpack(&zip, member, &unpacked, &tool->diag);
    media->name = path_join(&tool->arena, zip.name, member->name);
    keep(tool, &unpacked, media);
    return ok;
}

/* For ARCHIVE.zip/MEMBER, the archive; `member` gets the rest. Otherwise the path itself. */
static const char *split(struct arena *arena, const char *path, const char **member)
{
    *member = NULL;
    for (const char *slash = path; (slash = strchr(slash, '/')) != NULL; slash++) {
        const char *front = arena_copy(arena, path, (size_t)(slash - path));
        if (path_has_ending(front, ".zip") && file_is_regular(front)) {
            *member = slash + 1;
            return front;
        }
    }
    return path;
}

bool media_read(struct tool *tool, const char *path, struct named_bytes *media)
{
    const char *member;
    media->name = split(&tool->arena, path, &member);
    if (!tool_read(tool, media->name, &media->bytes))
        return false;
    bool zipped = zip_has_signature(media->bytes) || path_has_ending(media->name, ".zip");
    if (zipped && !unzip(tool, member, media))
        return false;
    if (!gzip_has_signature(media->bytes))
        return true;
    struct buf unpacked = { 0 };
    bool ok = gzip_unpack(media->bytes, &unpacked, media->name, &tool->diag);
    keep(tool, &unpacked, media);
    return ok;
}
