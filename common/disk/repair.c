/*
 * Repair works from the tree that opening the volume has read: each file gets sectors of its own,
 * then its links and entry are written afresh, then the free map is made to agree.
 */
#include <stdio.h>
#include <string.h>

#include "common/disk/boot.h"
#include "common/disk/file_system.h"

/* The caller has made sure of the room. */
static void unshare(struct volume *volume, struct node *file, uint16_t *sector)
{
    if (volume->sectors[*sector].users < 2)
        return;
    uint32_t copy = volume_allocate(volume, file, 1);
    memcpy(volume_sector(volume, copy), volume_sector(volume, *sector),
           volume->disk->geometry.sector_size);
    volume_release(volume, *sector);
    *sector = (uint16_t)copy;
    file->needs_store = true;
}

static uint32_t copies_needed(const struct volume *volume, const struct node *file)
{
    uint32_t count = 0;
    if (file->is_folder || file->deleted)
        return 0;
    for (size_t i = 0; i < node_part_count(file); i++)
        count += volume->sectors[*node_part(file, i)].users > 1;
    return count;
}

/* Whether copying files is sure to leave every folder its sectors to itself. */
static bool can_separate_all(const struct volume *volume, uint32_t room)
{
    size_t needed = 0;
    for (size_t i = 0; i < volume->nodes.count; i++) {
        const struct node *node = volume->nodes.items[i];
        /* Of two folders that share a sector, the later is incomplete. */
        if (node->is_folder && node->incomplete && node_shares_sectors(volume, node))
            return false;
        needed += copies_needed(volume, node);
    }
    return needed <= room;
}

/* A file is copied whole or not, and only if its entry can then be made to lead to the copy. */
static void separate(struct volume *volume, struct node *file, bool all, uint32_t *room)
{
    uint32_t needed = copies_needed(volume, file);
    if (needed == 0 || needed > *room || (!all && node_entry_is_shared(volume, file)))
        return;
    *room -= needed;
    for (size_t i = 0; i < node_part_count(file); i++)
        unshare(volume, file, node_part(file, i));
}

/* Whichever comes last here keeps the sectors: a file that the disk starts, else the earliest. */
static void separate_files(struct volume *volume, const struct boot *boot)
{
    uint32_t room = volume_free_sectors(volume);
    bool all = can_separate_all(volume, room);
    for (size_t i = volume->nodes.count; i-- > 0;) {
        struct node *node = volume->nodes.items[i];
        if (node != boot->program && node != boot->dos)
            separate(volume, node, all, &room);
    }
    if (boot->program != NULL)
        separate(volume, boot->program, all, &room);
    if (boot->dos != NULL)
        separate(volume, boot->dos, all, &room);
}

/* Ends the name's base with the first number that makes it new in the folder. */
static void make_unique(const struct node *folder, struct disk_name *name)
{
    size_t len = DISK_BASE_SIZE;
    while (len > 0 && name->bytes[len - 1] == ' ')
        len--;
    for (unsigned number = 2; node_child(folder, name) != NULL; number++) {
        char digits[DISK_BASE_SIZE];
        size_t count = (size_t)snprintf(digits, sizeof digits, "%u", number % 100000);
        memcpy(name->bytes + MIN(len, DISK_BASE_SIZE - count), digits, count);
    }
}

static void store_afresh(struct volume *volume, struct node *node)
{
    /* An empty entry may repeat a name, but must not take it over by being closed. */
    if (node->parent != NULL && (node->size > 0 || node->left_open) &&
        node_child(node->parent, &node->name) != node) {
        struct disk_name name = node->name;
        make_unique(node->parent, &name);
        node->name = name;
        node->needs_store = true;
    }
    /* What a broken folder leads to is unknown, so its entry is left as evidence. */
    if (!node->needs_store || (node->is_folder && node->incomplete) ||
        node_shares_sectors(volume, node) || node_entry_is_shared(volume, node))
        return;
    node->left_open = false;
    if (volume->system->store_links(volume, node) == EDIT_DONE)
        volume->system->store_entry(volume, node);
}

static void free_if_lost(struct volume *volume, uint32_t sector)
{
    if (sector_is_lost(&volume->sectors[sector])) {
        volume->sectors[sector].marked_free = true;
        volume->lowest_free = MIN(volume->lowest_free, sector);
    }
}

/* A deleted file whose sectors were never freed is no loss: someone meant it to go. */
static void free_deleted(struct volume *volume, const struct node *file)
{
    for (size_t i = 0; i < node_part_count(file); i++)
        free_if_lost(volume, *node_part(file, i));
}

/* Returns false once there is no room for such files. */
static bool adopt_lost(struct volume *volume, uint32_t first)
{
    struct node *file = node_new(volume);
    volume->system->gather_lost(volume, first, file);
    if (file->data.count == 0)
        return true;
    size_t maps_needed = file->data.count / (volume->disk->geometry.sector_size / 4) + 2;
    if (volume->format == FORMAT_SPARTA && volume_free_sectors(volume) < maps_needed)
        return false;
    file->name = disk_name_of("LOST.CHK");
    make_unique(volume->root, &file->name);
    if (volume_place(volume, file, volume->root) != EDIT_DONE)
        return false;
    for (size_t i = 0; i < file->data.count; i++)
        volume_claim(volume, file, file->data.items[i].sector);
    volume->system->store_links(volume, file);
    volume->system->store_entry(volume, file);
    return true;
}

static void settle_lost(struct volume *volume)
{
    uint32_t count = volume->disk->geometry.sector_count;
    for (size_t i = 0; i < volume->nodes.count; i++) {
        const struct node *node = volume->nodes.items[i];
        /* They may be the files of a folder that could not be read. */
        if (node->is_folder && node->incomplete && !node->deleted)
            return;
    }
    for (size_t i = 0; i < volume->nodes.count; i++) {
        const struct node *node = volume->nodes.items[i];
        if (node->deleted && !node->incomplete)
            free_deleted(volume, node);
    }
    bool has_room = true;
    for (uint32_t sector = 1; sector <= count; sector++) {
        if (sector_is_lost(&volume->sectors[sector]) && volume_sector_is_blank(volume, sector))
            free_if_lost(volume, sector);
        if (sector_is_lost(&volume->sectors[sector]) && has_room)
            has_room = adopt_lost(volume, sector);
    }
}

static void mark_used(struct volume *volume)
{
    for (uint32_t sector = 1; sector <= volume->disk->geometry.sector_count; sector++) {
        struct sector_state *state = &volume->sectors[sector];
        state->marked_free = state->marked_free && !state->system && state->users == 0;
    }
}

static uint32_t start_of(const struct node *file)
{
    return file != NULL ? file->start : 0;
}

void volume_repair(struct volume *volume)
{
    struct boot boot = boot_find(volume);
    uint32_t dos_start = start_of(boot.dos);
    uint32_t program_start = start_of(boot.program);
    mark_used(volume);
    separate_files(volume, &boot);
    for (size_t i = 0; i < volume->nodes.count; i++) {
        if (!volume->nodes.items[i]->deleted)
            store_afresh(volume, volume->nodes.items[i]);
    }
    if (start_of(boot.dos) != dos_start || start_of(boot.program) != program_start)
        boot_store(volume, &boot);
    settle_lost(volume);
    volume_commit(volume);

    struct volume fresh = { .disk = volume->disk,
                            .system = volume->system,
                            .format = volume->format };
    volume_close(volume);
    *volume = fresh;
    volume_scan(volume);
}
