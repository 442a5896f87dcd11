/* Changes a volume: adding, removing and moving files and folders, and then repair. */
#include <stdio.h>
#include <string.h>

#include "common/disk/boot.h"
#include "common/disk/dos2.h"

const char *edit_result_text(enum edit_result result)
{
    static const char *const texts[] = {
        [EDIT_DONE] = "done",
        [EDIT_DISK_FULL] = "the disk is full",
        [EDIT_FOLDER_FULL] = "the directory is full",
        [EDIT_NAME_TAKEN] = "the disk already has that name",
        [EDIT_TOO_LARGE] = "a file can hold no more than 16 MiB",
        [EDIT_TOO_DEEP] = "folders are nested past the limit of 32",
        [EDIT_NO_FOLDERS] = "only MyDOS and SpartaDOS disks have folders",
        [EDIT_INTO_ITSELF] = "a folder cannot go inside itself",
        [EDIT_DAMAGED] = "that part of the disk is damaged; see atrtool check",
        [EDIT_CROSS_LINKED] = "its directory is cross-linked; try atrtool check --repair",
    };
    return texts[result];
}

static void drop_child(struct disk_node *folder, size_t index)
{
    struct disk_nodes *children = &folder->children;
    children->count--;
    for (size_t i = index; i < children->count; i++)
        children->items[i] = children->items[i + 1];
}

/* Gives the node a slot in the folder, without writing its entry. */
static enum edit_result place_in_folder(struct volume *volume, struct disk_node *node,
                                        struct disk_node *folder)
{
    if (node_child(folder, &node->name) != NULL)
        return EDIT_NAME_TAKEN;
    if (folder->incomplete)
        return EDIT_DAMAGED;
    if (node_shares_sectors(volume, folder))
        return EDIT_CROSS_LINKED;
    enum edit_result result = volume->system->take_slot(volume, folder, node);
    if (result != EDIT_DONE)
        return result;
    for (size_t i = 0; i < folder->children.count; i++) {
        if (folder->children.items[i]->slot == node->slot)
            drop_child(folder, i);
    }
    node->parent = folder;
    VEC_PUSH(&folder->children, node);
    return EDIT_DONE;
}

static enum edit_result store_contents(struct volume *volume, struct disk_node *file,
                                       struct bytes contents, enum store_style style)
{
    size_t payload = volume_payload(volume);
    size_t count = (contents.len + payload - 1) / payload;
    if (count > volume->disk->geometry.sector_count)
        return EDIT_DISK_FULL;
    uint32_t run = style == STORE_IN_ONE_RUN ? volume_allocate(volume, file, (uint32_t)count) : 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t sector = style != STORE_IN_ONE_RUN ? volume_allocate(volume, file, 1)
                          : run != 0                ? run + (uint32_t)i
                                                    : 0;
        if (sector == 0)
            return EDIT_DISK_FULL;
        size_t len = MIN(payload, contents.len - i * payload);
        memcpy(volume_sector(volume, sector), contents.data + i * payload, len);
        VEC_PUSH(&file->data, (struct disk_extent){ (uint16_t)sector, (uint16_t)len });
    }
    file->size = (uint32_t)contents.len;
    return volume->system->store_links(volume, file);
}

enum edit_result volume_add_file(struct volume *volume, struct disk_node *folder,
                                 const struct disk_name *name, struct bytes contents,
                                 enum store_style style, struct disk_node **added)
{
    struct disk_node *file = *added = node_new(volume);
    file->name = *name;
    file->long_links =
        style == STORE_LONG_LINKS ||
        (style == STORE_PLAIN && volume->format == FORMAT_MYDOS && dos2_has_long_links(volume));
    enum edit_result result = place_in_folder(volume, file, folder);
    if (result == EDIT_DONE)
        result = store_contents(volume, file, contents, style);
    if (result == EDIT_DONE)
        volume->system->store_entry(volume, file);
    return result;
}

enum edit_result volume_add_folder(struct volume *volume, struct disk_node *folder,
                                   const struct disk_name *name, struct disk_node **added)
{
    if (!volume_has_folders(volume))
        return EDIT_NO_FOLDERS;
    if (node_depth(folder) >= VOLUME_DEPTH_LIMIT)
        return EDIT_TOO_DEEP;
    struct disk_node *node = *added = node_new(volume);
    node->name = *name;
    node->is_folder = true;
    enum edit_result result = place_in_folder(volume, node, folder);
    if (result == EDIT_DONE)
        result = volume->system->start_folder(volume, node);
    if (result == EDIT_DONE)
        volume->system->store_entry(volume, node);
    return result;
}

static enum edit_result store_entry_if_unshared(struct volume *volume, struct disk_node *node)
{
    if (node_entry_is_shared(volume, node))
        return EDIT_CROSS_LINKED;
    volume->system->store_entry(volume, node);
    return EDIT_DONE;
}

/*
 * The sectors are released before the entry is written, so that a file which runs into its own
 * folder can be removed. VOLUME_DEPTH_LIMIT bounds the recursion, here and in height().
 */
enum edit_result volume_remove(struct volume *volume, struct disk_node *node)
{
    for (size_t i = 0; i < node->children.count; i++) {
        if (!node->children.items[i]->deleted)
            volume_remove(volume, node->children.items[i]);
    }
    node->deleted = true;
    node->needs_store = false;
    for (size_t i = 0; i < node_part_count(node); i++)
        volume_release(volume, *node_part(node, i));
    return store_entry_if_unshared(volume, node);
}

/* The levels of folders from this node down. */
static unsigned height(const struct disk_node *node)
{
    unsigned below = 0;
    for (size_t i = 0; i < node->children.count; i++) {
        unsigned child = node->children.items[i]->deleted ? 0 : height(node->children.items[i]);
        below = MAX(below, child);
    }
    return below + node->is_folder;
}

/* Leaves a deleted entry that leads nowhere in the node's slot. */
static void vacate_slot(struct volume *volume, struct disk_node *node)
{
    struct disk_node *vacancy = node_new(volume);
    *vacancy = (struct disk_node){ .parent = node->parent, .slot = node->slot, .deleted = true };
    for (size_t i = 0; i < node->parent->children.count; i++) {
        if (node->parent->children.items[i] == node)
            node->parent->children.items[i] = vacancy;
    }
    volume->system->store_entry(volume, vacancy);
}

static enum edit_result change_folder(struct volume *volume, struct disk_node *node,
                                      struct disk_node *folder)
{
    for (const struct disk_node *above = folder; above->parent != NULL; above = above->parent) {
        if (above == node)
            return EDIT_INTO_ITSELF;
    }
    if (node_depth(folder) + height(node) > VOLUME_DEPTH_LIMIT)
        return EDIT_TOO_DEEP;
    vacate_slot(volume, node);
    enum edit_result result = place_in_folder(volume, node, folder);
    /* Each of a DOS 2 file's sectors holds its slot number, so the links must be written again. */
    return result == EDIT_DONE ? volume->system->store_links(volume, node) : result;
}

enum edit_result volume_move(struct volume *volume, struct disk_node *node,
                             struct disk_node *folder, const struct disk_name *name)
{
    const struct disk_node *rival = node_child(folder, name);
    if (rival != NULL && rival != node)
        return EDIT_NAME_TAKEN;
    if (node_entry_is_shared(volume, node))
        return EDIT_CROSS_LINKED;
    if (node->incomplete || node_shares_sectors(volume, node))
        return EDIT_DAMAGED;
    node->name = *name;
    enum edit_result result =
        folder == node->parent ? EDIT_DONE : change_folder(volume, node, folder);
    if (result == EDIT_DONE)
        volume->system->store_entry(volume, node);
    return result;
}

enum edit_result volume_set_lock(struct volume *volume, struct disk_node *node, bool locked)
{
    node->locked = locked;
    return store_entry_if_unshared(volume, node);
}

void volume_commit(struct volume *volume)
{
    volume->system->write_free_map(volume);
}

/*
 * Repair never changes what a file reads as. It works from the tree that opening the volume read:
 *
 *   1. Each file gets sectors of its own. If A is 4, 5 and B is 6, 5, then B becomes 6 and a copy.
 *   2. Links and entries that had a fault are written afresh from the tree.
 *   3. Lost sectors are freed if they are blank or a deleted file's, and else become new files.
 *   4. The free map is written to agree.
 */

/* The caller has made sure of the room. */
static void unshare(struct volume *volume, struct disk_node *file, uint16_t *sector)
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

static uint32_t copies_needed(const struct volume *volume, const struct disk_node *file)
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
        const struct disk_node *node = volume->nodes.items[i];
        /* Of two folders that share a sector, the later is incomplete. */
        if (node->is_folder && node->incomplete && node_shares_sectors(volume, node))
            return false;
        needed += copies_needed(volume, node);
    }
    return needed <= room;
}

/* A file is copied whole or not, and only if its entry can then be made to lead to the copy. */
static void separate(struct volume *volume, struct disk_node *file, bool all, uint32_t *room)
{
    uint32_t needed = copies_needed(volume, file);
    if (needed == 0 || needed > *room || (!all && node_entry_is_shared(volume, file)))
        return;
    *room -= needed;
    for (size_t i = 0; i < node_part_count(file); i++)
        unshare(volume, file, node_part(file, i));
}

/* The last file to be visited keeps a shared sector: one that the disk starts, or the earliest. */
static void separate_files(struct volume *volume, const struct boot *boot)
{
    uint32_t room = volume_free_sectors(volume);
    bool all = can_separate_all(volume, room);
    for (size_t i = volume->nodes.count; i-- > 0;) {
        struct disk_node *node = volume->nodes.items[i];
        if (node != boot->program && node != boot->dos)
            separate(volume, node, all, &room);
    }
    if (boot->program != NULL)
        separate(volume, boot->program, all, &room);
    if (boot->dos != NULL)
        separate(volume, boot->dos, all, &room);
}

/* Ends the name's base with the first number that makes it new in the folder. */
static void make_unique(const struct disk_node *folder, struct disk_name *name)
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

static void store_afresh(struct volume *volume, struct disk_node *node)
{
    /* An empty entry may repeat a name. But once an open one is closed, DOS might find it first. */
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
static void free_deleted(struct volume *volume, const struct disk_node *file)
{
    for (size_t i = 0; i < node_part_count(file); i++)
        free_if_lost(volume, *node_part(file, i));
}

/* Returns false once there is no room for such files. */
static bool adopt_lost(struct volume *volume, uint32_t first)
{
    struct disk_node *file = node_new(volume);
    volume->system->gather_lost(volume, first, file);
    if (file->data.count == 0)
        return true;
    size_t maps_needed = file->data.count / (volume->disk->geometry.sector_size / 4) + 2;
    if (volume->format == FORMAT_SPARTA && volume_free_sectors(volume) < maps_needed)
        return false;
    file->name = disk_name_of("LOST.CHK");
    make_unique(volume->root, &file->name);
    if (place_in_folder(volume, file, volume->root) != EDIT_DONE)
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
        const struct disk_node *node = volume->nodes.items[i];
        /* Lost sectors may hold the files of a folder that could not be read, so they stay. */
        if (node->is_folder && node->incomplete && !node->deleted)
            return;
    }
    for (size_t i = 0; i < volume->nodes.count; i++) {
        const struct disk_node *node = volume->nodes.items[i];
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

static uint32_t start_of(const struct disk_node *file)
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
