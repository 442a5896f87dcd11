#include "player/host/session.h"

#include "common/base/path.h"
#include "common/host/file.h"
#include "common/text/decode.h"
#include "player/host/image.h"
#include "player/host/setup.h"

/* A map that the user named is taken on trust; one that merely lies there must fit the media. */
static bool read_map(struct session *session, const char *named, struct named_bytes media)
{
    struct tool *tool = session->tool;
    if (named == NULL && media.name == NULL)
        return true;
    const char *path = named != NULL ? named : srcmap_path(&tool->arena, media.name);
    if (named == NULL && !file_exists(path))
        return true;

    struct diag quiet = { 0 };
    struct bytes text;
    if (!tool_read(tool, path, &text))
        return false;
    bool ok = map_file_read(&session->map, path, text, &tool->arena,
                            named != NULL ? &tool->diag : &quiet);
    if (named != NULL || (ok && srcmap_describes(&session->map, media.bytes)))
        return ok;
    diag_file_warn(&tool->diag, W_STALE_MAP, path,
                   "this is not the map of %s as it is now, so it is not used; build with -g",
                   path_name(media.name));
    srcmap_free(&session->map);
    return true;
}

bool session_open(struct session *session, struct tool *tool, const struct settings *settings,
                  const char *media_path)
{
    *session = (struct session){ .tool = tool, .last_address = -1 };
    struct machine_setup setup;
    const struct family *family = setup_read(&setup, tool, settings, media_path);
    if (family == NULL || !read_map(session, settings->values[SETTING_MAP], setup.media))
        return false;

    session->name = setup.media.name != NULL ? setup.media.name : setup.cart.name;
    session->machine = family->start(&setup, &tool->diag);
    if (session->machine != NULL)
        session->machine->frames = session->machine->loading_frames = 0;
    return session->machine != NULL;
}

void session_close(struct session *session)
{
    session_changed(session);
    free(session->machine);
    session->machine = NULL;
    srcmap_free(&session->map);
}

const struct source *session_listing(struct session *session, size_t index)
{
    const char *path = session->map.files.items[index];
    struct diag quiet = { 0 };
    struct buf file = { 0 };
    const struct source *source = NULL;
    if (file_is_regular(path) && file_read(path, &file, &quiet))
        source = text_decode(&session->tool->arena, path, buf_bytes(&file), &quiet);
    buf_free(&file);
    return source;
}

bool session_save_screen(struct session *session, const char *path)
{
    struct buf file = { 0 };
    screen_file(session->machine, path, &file);
    bool ok = tool_write(session->tool, path, buf_bytes(&file));
    buf_free(&file);
    return ok;
}
