#include "common/disk/volume.h"

#include "common/disk/dos2.h"

const char *const volume_format_names[] = { "dos2", "dos25", "dos2d", "mydos", "sparta", NULL };

const char *volume_format_name(enum volume_format format)
{
    static const char *const relatives[] = { "dos1", "litedos", "bibo" };
    return format < FORMAT_DOS1 ? volume_format_names[format] : relatives[format - FORMAT_DOS1];
}

const char *volume_format_title(enum volume_format format)
{
    static const char *const titles[] = { "DOS 2.0S",  "DOS 2.5", "DOS 2.0D", "MyDOS",
                                          "SpartaDOS", "DOS 1",   "LiteDOS",  "Bibo-DOS" };
    return titles[format];
}

bool volume_open(struct volume *volume, struct disk *disk)
{
    static const struct file_system *const systems[] = { &sparta_file_system,
                                                         &dos2_relative_file_system,
                                                         &dos2_file_system };
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        *volume = (struct volume){ .disk = disk, .system = systems[i] };
        if (systems[i]->detect(volume)) {
            volume_scan(volume);
            return true;
        }
    }
    *volume = (struct volume){ 0 };
    return false;
}

const char *volume_why_read_only(const struct volume *volume, struct arena *arena)
{
    if (volume->format >= FORMAT_DOS1)
        return arena_printf(arena, "this is a %s disk, which can only be read",
                            volume_format_title(volume->format));
    return volume->format == FORMAT_SPARTA ? NULL : dos2_why_unknown(volume, arena);
}

void volume_close(struct volume *volume)
{
    for (size_t i = 0; i < volume->nodes.count; i++) {
        VEC_FREE(&volume->nodes.items[i]->children);
        VEC_FREE(&volume->nodes.items[i]->data);
        VEC_FREE(&volume->nodes.items[i]->maps);
    }
    VEC_FREE(&volume->nodes);
    VEC_FREE(&volume->faults);
    free(volume->sectors);
    arena_free(&volume->arena);
    *volume = (struct volume){ 0 };
}

const char *volume_refuses(enum volume_format format, struct disk_geometry geometry)
{
    enum {
        SPARTA_MIN_SECTORS = 16
    };
    uint32_t size = geometry.sector_size;
    uint32_t count = geometry.sector_count;
    switch (format) {
    case FORMAT_DOS2:
    case FORMAT_DOS2D:
        if (size != (format == FORMAT_DOS2 ? 128 : 256))
            return "dos2 has sectors of 128 bytes, and dos2d of 256";
        return count >= DOS2_MIN_SECTORS && count <= DISK_STANDARD_SECTORS
                   ? NULL
                   : "a DOS 2 disk has 369 to 720 sectors; dos25, mydos and sparta have more";
    case FORMAT_DOS25:
        return disk_is_enhanced(geometry) ? NULL : "a DOS 2.5 disk has 1040 sectors of 128 bytes";
    case FORMAT_MYDOS:
        return size <= 256 && count >= DOS2_MIN_SECTORS
                   ? NULL
                   : "a MyDOS disk has at least 369 sectors, of 128 or 256 bytes";
    default:
        break;
    }
    return count >= SPARTA_MIN_SECTORS ? NULL : "a SpartaDOS disk has at least 16 sectors";
}

void volume_format(struct volume *volume, struct disk *disk, enum volume_format format)
{
    *volume = (struct volume){
        .disk = disk,
        .system = format == FORMAT_SPARTA ? &sparta_file_system : &dos2_file_system,
        .format = format,
    };
    volume->system->format(disk, format);
    volume_scan(volume);
    /* Its only faults are those of a map that has not been filled in. */
    volume->faults.count = 0;
    for (uint32_t sector = 1; sector <= disk->geometry.sector_count; sector++)
        volume->sectors[sector].marked_free |= sector_is_lost(&volume->sectors[sector]);
    volume_commit(volume);
}

void volume_read(const struct volume *volume, const struct node *file, struct buf *out)
{
    size_t left = file->size;
    for (size_t i = 0; i < file->data.count && left > 0; i++) {
        struct extent extent = file->data.items[i];
        size_t len = MIN(left, extent.len);
        if (extent.sector == 0)
            buf_fill(out, 0, len);
        else
            buf_add(out, volume_sector(volume, extent.sector), len);
        left -= len;
    }
}

uint32_t volume_payload(const struct volume *volume)
{
    return volume->disk->geometry.sector_size - volume->system->trailer_size;
}

bool volume_has_folders(const struct volume *volume)
{
    return volume->format == FORMAT_MYDOS || volume->format == FORMAT_SPARTA;
}

bool volume_takes_underscore(const struct volume *volume)
{
    return volume_has_folders(volume);
}
