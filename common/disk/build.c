#include "common/disk/build.h"

#include <string.h>

#include "common/base/path.h"
#include "common/disk/boot.h"
#include "common/media/xex.h"

static size_t sectors_for(size_t len, size_t sector_size)
{
    return len / (sector_size - 3) + 1;
}

static struct disk_geometry choose_geometry(struct bytes program, const struct disk_file *files,
                                            size_t count)
{
    for (uint32_t size = 128;; size *= 2) {
        size_t needed = sectors_for(program.len, size);
        for (size_t i = 0; i < count; i++)
            needed += sectors_for(files[i].contents.len, size);
        if (size == 256)
            return (struct disk_geometry){
                size, (uint32_t)MIN(DISK_MAX_SECTORS, 2 * needed + DISK_STANDARD_SECTORS)
            };
        if (needed <= DISK_STANDARD_SECTORS / 2)
            return (struct disk_geometry){ size, DISK_STANDARD_SECTORS };
    }
}

static bool leaves_room_for_dos(struct bytes program)
{
    struct xex xex;
    struct diag quiet = { 0 };
    bool room = true;
    xex_read(&xex, program, NULL, &quiet);
    for (size_t i = 0; i < xex.segments.count; i++)
        room = room && !xex_overlaps(&xex.segments.items[i], BOOT_START, BOOT_BUILTIN_DOS_END - 1);
    xex_free(&xex);
    return room;
}

static bool report(enum edit_result result, const char *name, struct diag *diag)
{
    if (result != EDIT_DONE)
        diag_file_error(diag, STATUS_BAD_INPUT, name, "cannot put it on the D: drive: %s",
                        edit_result_text(result));
    return result == EDIT_DONE;
}

static struct disk_name name_for(const struct disk_file *file)
{
    const char *text = path_name(file->name);
    struct disk_name name;
    disk_name_make(&name, text, strlen(text), true);
    return name;
}

static void report_clash(const struct disk_file *files, size_t index, struct diag *diag)
{
    struct disk_name name = name_for(&files[index]);
    struct disk_name_text spelled = disk_name_spell(&name);
    const char *rival = "the built-in DOS";
    for (size_t i = index; i-- > 0;) {
        struct disk_name other = name_for(&files[i]);
        rival = disk_name_equals(&name, &other) ? files[i].name : rival;
    }
    diag_file_error(diag, STATUS_BAD_INPUT, files[index].name,
                    "cannot put it on the D: drive: both it and %s would be %s", rival,
                    spelled.text);
}

static bool add_file(struct volume *volume, const struct disk_file *files, size_t index,
                     struct diag *diag)
{
    const struct disk_file *file = &files[index];
    struct disk_name name = name_for(file);
    struct node *added;
    if (node_child(volume->root, &name) != NULL) {
        report_clash(files, index, diag);
        return false;
    }
    if (disk_name_is_blank(&name)) {
        diag_file_error(diag, STATUS_BAD_INPUT, file->name,
                        "cannot put it on the D: drive: its name has no letter or digit");
        return false;
    }
    return report(volume_add_file(volume, volume->root, &name, file->contents, STORE_PLAIN, &added),
                  file->name, diag);
}

/* The loader goes by sector, so any name serves that the program's own files do not have. */
static bool add_program(struct volume *volume, struct boot *boot, struct bytes program,
                        const char *program_name, struct diag *diag)
{
    struct disk_name name = disk_name_of("AUTORUN.SYS");
    for (uint8_t last = '1'; node_child(volume->root, &name) != NULL; last++)
        name.bytes[DISK_BASE_SIZE - 1] = last;
    return report(
        volume_add_file(volume, volume->root, &name, program, STORE_PLAIN, &boot->program),
        program_name, diag);
}

bool disk_for_program(struct disk *disk, struct bytes program, const char *program_name,
                      const struct disk_file *files, size_t count, struct diag *diag)
{
    struct volume volume;
    struct boot boot = { .kind = BOOT_LOADER };
    disk_new(disk, choose_geometry(program, files, count));
    volume_format(&volume, disk, FORMAT_MYDOS);
    if (count > 0 || leaves_room_for_dos(program))
        boot_add_builtin_dos(&volume, &boot);
    bool ok = boot_check_program(program, program_name, &boot, boot_loader_end(&boot), diag);
    for (size_t i = 0; i < count; i++)
        ok = add_file(&volume, files, i, diag) && ok;
    ok = ok && add_program(&volume, &boot, program, program_name, diag);
    if (ok) {
        boot_store(&volume, &boot);
        volume_commit(&volume);
    }
    volume_close(&volume);
    return ok;
}
