#include "player/host/session.h"

#include <string.h>
#include <sys/stat.h>

#include "common/base/file.h"
#include "common/base/path.h"
#include "common/text/decode.h"
#include "player/host/identify.h"
#include "player/host/image.h"
#include "player/host/media.h"
#include "player/machine/screen.h"

#define OPENSE_VARIABLE "TYPEIN_OPENSE"

static const char *find_opense(struct diag *diag)
{
    static const char *const places[] = {
        "/usr/share/spectrum-roms/opense.rom",
        "/usr/local/share/spectrum-roms/opense.rom",
    };
    const char *chosen = getenv(OPENSE_VARIABLE);
    if (chosen != NULL && file_exists(chosen))
        return chosen;
    for (size_t i = 0; i < COUNT_OF(places) && chosen == NULL; i++) {
        if (file_exists(places[i]))
            return places[i];
    }
    diag_file_error(diag, STATUS_HOST, NULL, "the Spectrum needs OpenSE BASIC, and there is no %s",
                    chosen != NULL ? chosen : places[0]);
    diag_note(diag, NO_SPAN,
              "on Debian and Ubuntu, run 'apt-get install opense-basic'; elsewhere, set %s to "
              "that package's opense.rom, or give a ROM with --rom",
              OPENSE_VARIABLE);
    return NULL;
}

static bool read_named(struct tool *tool, const char *path, struct named_bytes *file)
{
    file->name = path;
    return path == NULL || tool_read(tool, path, &file->bytes);
}

/* A symbolic link is left out, since it could give the program a file outside the folder. */
static bool is_for_program(struct tool *tool, const char *path)
{
    struct stat info;
    if (path_name(path)[0] == '.')
        return false;
    if (lstat(path, &info) != 0 || S_ISREG(info.st_mode))
        return true;
    diag_file_warn(&tool->diag, W_SKIPPED_FILE, path, "left off the D: drive, since it is %s",
                   S_ISLNK(info.st_mode) ? "a symbolic link" : "not a plain file");
    return false;
}

static bool read_folder(struct tool *tool, const char *folder, struct machine_setup *setup)
{
    struct strings names = { 0 };
    bool ok = folder == NULL || file_list_folder(folder, &tool->arena, &names, &tool->diag);
    struct named_bytes *files = arena_alloc(&tool->arena, names.count * sizeof *files);
    for (size_t i = 0; i < names.count && ok; i++) {
        const char *path = path_join(&tool->arena, folder, names.items[i]);
        if (is_for_program(tool, path))
            ok = read_named(tool, path, &files[setup->file_count++]);
    }
    setup->files = files;
    VEC_FREE(&names);
    return ok;
}

/* The 2068's two ROMs reach the machine as one. Fuse ships them as NAME-0.rom and NAME-1.rom. */
static bool read_roms(struct tool *tool, const struct settings *settings, struct named_bytes *rom)
{
    const char *first = settings->values[SETTING_ROM];
    const char *second = settings->values[SETTING_EXROM];
    const char *machine = settings->values[SETTING_MACHINE];
    if (first != NULL && second == NULL && machine != NULL &&
        is_word(machine, strlen(machine), "ts2068")) {
        const char *ending = path_ending(first);
        const char *twin =
            arena_printf(&tool->arena, "%.*s1%s", (int)MAX(ending - first - 1, 0), first, ending);
        if (ending > first && ending[-1] == '0' && file_exists(twin))
            second = twin;
    }
    struct named_bytes more = { 0 };
    if (!read_named(tool, first, rom) || !read_named(tool, second, &more))
        return false;
    struct buf both = { 0 };
    buf_add(&both, rom->bytes.data, rom->bytes.len);
    buf_add(&both, more.bytes.data, more.bytes.len);
    rom->bytes = (struct bytes){ arena_copy(&tool->arena, both.data, both.len), both.len };
    buf_free(&both);
    return true;
}

static bool read_extras(struct tool *tool, const struct settings *settings,
                        struct machine_setup *setup)
{
    bool ok = read_roms(tool, settings, &setup->rom) &&
              read_named(tool, settings->values[SETTING_CART], &setup->cart) &&
              read_folder(tool, settings->values[SETTING_FOLDER], setup);
    for (size_t i = 0; i < COUNT_OF(setup->drives) && ok; i++)
        ok = read_named(tool, settings->values[SETTING_DRIVE + i], &setup->drives[i]);
    return ok;
}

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
    bool ok =
        srcmap_read(&session->map, path, text, &tool->arena, named != NULL ? &tool->diag : &quiet);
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
    struct named_bytes media = { 0 };
    if (media_path != NULL && !media_read(tool, media_path, &media))
        return false;
    struct machine_setup setup = { .media = media };
    settings_apply(settings, &setup);
    if (!read_extras(tool, settings, &setup))
        return false;
    const struct family *family =
        identify_family(settings->values[SETTING_MACHINE], &setup, &tool->diag);
    if (family == NULL)
        return false;
    if (setup.rom.name == NULL && family == &spectrum_family) {
        const char *path = find_opense(&tool->diag);
        if (path == NULL || !read_named(tool, path, &setup.rom))
            return false;
    }
    if (!read_map(session, settings->values[SETTING_MAP], media))
        return false;

    session->name = media.name != NULL ? media.name : setup.cart.name;
    session->machine = family->start(&setup, &tool->diag);
    if (session->machine != NULL)
        session->machine->frames = 0;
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
    if (path_has_ending(path, ".png")) {
        struct image image = image_of_machine(session->machine);
        image_to_png(&image, &file);
        image_free(&image);
    } else {
        screen_text(session->machine, &file);
    }
    bool ok = tool_write(session->tool, path, buf_bytes(&file));
    buf_free(&file);
    return ok;
}
