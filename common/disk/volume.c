#include "common/disk/volume.h"

#include <string.h>

#include "common/disk/dos2.h"

const char *const volume_format_names[] = { "dos2", "dos25", "dos2d", "mydos", "sparta", NULL };

const char *volume_format_title(enum volume_format format)
{
    static const char *const titles[] = { "DOS 2.0S", "DOS 2.5", "DOS 2.0D", "MyDOS", "SpartaDOS" };
    return titles[format];
}

bool volume_open(struct volume *volume, struct disk *disk)
{
    static const struct file_system *const systems[] = { &sparta_file_system, &dos2_file_system };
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
        return size == 128 && count == DISK_ENHANCED_SECTORS
                   ? NULL
                   : "a DOS 2.5 disk has 1040 sectors of 128 bytes";
    case FORMAT_MYDOS:
        return size <= 256 && count >= DOS2_MIN_SECTORS
                   ? NULL
                   : "a MyDOS disk has at least 369 sectors, of 128 or 256 bytes";
    case FORMAT_SPARTA:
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

uint32_t volume_free_sectors(const struct volume *volume)
{
    uint32_t count = 0;
    for (uint32_t sector = 1; sector <= volume->disk->geometry.sector_count; sector++)
        count += sector_is_vacant(&volume->sectors[sector]);
    return count;
}

uint32_t volume_usable_sectors(const struct volume *volume)
{
    uint32_t count = 0;
    for (uint32_t sector = 1; sector <= volume->disk->geometry.sector_count; sector++)
        count += volume->sectors[sector].managed && !volume->sectors[sector].system;
    return count;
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

bool volume_sector_is_blank(const struct volume *volume, uint32_t sector)
{
    const uint8_t *bytes = volume_sector(volume, sector);
    return memcmp(bytes, bytes + 1, disk_sector_size(volume->disk->geometry, sector) - 1) == 0;
}

struct node *node_new(struct volume *volume)
{
    struct node *node = ARENA_NEW(&volume->arena, struct node);
    VEC_PUSH(&volume->nodes, node);
    return node;
}

void node_attach(struct node *node, struct node *folder)
{
    node->parent = folder;
    VEC_PUSH(&folder->children, node);
}

unsigned node_depth(const struct node *node)
{
    unsigned depth = 0;
    for (; node->parent != NULL; node = node->parent)
        depth++;
    return depth;
}

struct node *node_child(const struct node *folder, const struct disk_name *name)
{
    struct node *left_open = NULL;
    for (size_t i = 0; i < folder->children.count; i++) {
        struct node *child = folder->children.items[i];
        if (child->deleted || !disk_name_equals(&child->name, name))
            continue;
        if (!child->left_open)
            return child;
        left_open = left_open != NULL ? left_open : child;
    }
    return left_open;
}

const char *node_path(const struct node *node, struct arena *arena)
{
    const char *path = "";
    for (; node->parent != NULL; node = node->parent) {
        struct disk_name_text name = disk_name_spell(&node->name);
        path = arena_printf(arena, "%s%s%s", name.text, *path != '\0' ? "/" : "", path);
    }
    return path;
}

uint32_t node_sectors(const struct node *node)
{
    uint32_t count = (uint32_t)node->maps.count;
    for (size_t i = 0; i < node->data.count; i++)
        count += node->data.items[i].sector != 0;
    return count;
}

/* NULL in a hole or past the end. */
static uint8_t *byte_at(const struct volume *volume, const struct node *node, size_t offset)
{
    if (node->data.count == 0)
        return NULL;
    size_t step = node->data.items[0].len;
    size_t index = offset / step;
    if (index >= node->data.count || node->data.items[index].sector == 0)
        return NULL;
    return volume_sector(volume, node->data.items[index].sector) + offset % step;
}

void node_peek(const struct volume *volume, const struct node *node, size_t offset, uint8_t *out,
               size_t len)
{
    for (size_t i = 0; i < len; i++) {
        const uint8_t *byte = byte_at(volume, node, offset + i);
        out[i] = byte != NULL ? *byte : 0;
    }
}

void node_poke(struct volume *volume, const struct node *node, size_t offset, const uint8_t *bytes,
               size_t len)
{
    for (size_t i = 0; i < len; i++) {
        uint8_t *byte = byte_at(volume, node, offset + i);
        if (byte != NULL)
            *byte = bytes[i];
    }
}
