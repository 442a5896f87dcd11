#include "player/host/setup.h"

#include <string.h>
#include <sys/stat.h>

#include "common/base/path.h"
#include "common/host/file.h"
#include "player/host/identify.h"
#include "player/host/media.h"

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

static void warn_of_unused_drives(struct diag *diag, const struct settings *settings)
{
    static const char why[] = "left out, since the Spectrum has no disk drive";
    if (settings->values[SETTING_FOLDER] != NULL)
        diag_file_warn(diag, W_SKIPPED_FILE, settings->values[SETTING_FOLDER], why);
    for (size_t i = 0; i < DRIVE_COUNT - 1; i++) {
        if (settings->values[SETTING_DRIVE + i] != NULL)
            diag_file_warn(diag, W_SKIPPED_FILE, settings->values[SETTING_DRIVE + i], why);
    }
}

const struct family *setup_read(struct machine_setup *setup, struct tool *tool,
                                const struct settings *settings, const char *media_path)
{
    *setup = (struct machine_setup){ 0 };
    settings_apply(settings, setup);
    if ((media_path != NULL && !media_read(tool, media_path, &setup->media)) ||
        !read_extras(tool, settings, setup))
        return NULL;
    const struct family *family =
        identify_family(settings->values[SETTING_MACHINE], setup, &tool->diag);
    if (family != &spectrum_family)
        return family;
    warn_of_unused_drives(&tool->diag, settings);
    if (setup->rom.name != NULL)
        return family;
    const char *opense = find_opense(&tool->diag);
    return opense != NULL && read_named(tool, opense, &setup->rom) ? family : NULL;
}
