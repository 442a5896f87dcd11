#include "common/disk/volume.h"

#include <string.h>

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

static void drop_child(struct node *folder, size_t index)
{
    struct nodes *children = &folder->children;
    children->count--;
    for (size_t i = index; i < children->count; i++)
        children->items[i] = children->items[i + 1];
}

enum edit_result volume_place(struct volume *volume, struct node *node, struct node *folder)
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
    node_attach(node, folder);
    return EDIT_DONE;
}

static enum edit_result store_contents(struct volume *volume, struct node *file,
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
        VEC_PUSH(&file->data, (struct extent){ (uint16_t)sector, (uint16_t)len });
    }
    file->size = (uint32_t)contents.len;
    return volume->system->store_links(volume, file);
}

enum edit_result volume_add_file(struct volume *volume, struct node *folder,
                                 const struct disk_name *name, struct bytes contents,
                                 enum store_style style, struct node **added)
{
    struct node *file = *added = node_new(volume);
    file->name = *name;
    file->long_links =
        style == STORE_LONG_LINKS ||
        (style == STORE_PLAIN && volume->format == FORMAT_MYDOS && dos2_has_long_links(volume));
    enum edit_result result = volume_place(volume, file, folder);
    if (result == EDIT_DONE)
        result = store_contents(volume, file, contents, style);
    if (result == EDIT_DONE)
        volume->system->store_entry(volume, file);
    return result;
}

enum edit_result volume_add_folder(struct volume *volume, struct node *folder,
                                   const struct disk_name *name, struct node **added)
{
    if (!volume_has_folders(volume))
        return EDIT_NO_FOLDERS;
    if (node_depth(folder) >= VOLUME_DEPTH_LIMIT)
        return EDIT_TOO_DEEP;
    struct node *node = *added = node_new(volume);
    node->name = *name;
    node->is_folder = true;
    enum edit_result result = volume_place(volume, node, folder);
    if (result == EDIT_DONE)
        result = volume->system->start_folder(volume, node);
    if (result == EDIT_DONE)
        volume->system->store_entry(volume, node);
    return result;
}

static enum edit_result store_entry_if_unshared(struct volume *volume, struct node *node)
{
    if (node_entry_is_shared(volume, node))
        return EDIT_CROSS_LINKED;
    volume->system->store_entry(volume, node);
    return EDIT_DONE;
}

/*
 * The sectors go first, so that removing the node that runs into its own folder is allowed. An
 * entry that cannot be written goes with its folder. VOLUME_DEPTH_LIMIT bounds the recursion, here
 * and in height().
 */
enum edit_result volume_remove(struct volume *volume, struct node *node)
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
static unsigned height(const struct node *node)
{
    unsigned below = 0;
    for (size_t i = 0; i < node->children.count; i++) {
        unsigned child = node->children.items[i]->deleted ? 0 : height(node->children.items[i]);
        below = MAX(below, child);
    }
    return below + node->is_folder;
}

/* Leaves a deleted entry that leads nowhere in the node's slot. */
static void vacate_slot(struct volume *volume, struct node *node)
{
    struct node *vacancy = node_new(volume);
    *vacancy = (struct node){ .parent = node->parent, .slot = node->slot, .deleted = true };
    for (size_t i = 0; i < node->parent->children.count; i++) {
        if (node->parent->children.items[i] == node)
            node->parent->children.items[i] = vacancy;
    }
    volume->system->store_entry(volume, vacancy);
}

static enum edit_result change_folder(struct volume *volume, struct node *node, struct node *folder)
{
    for (const struct node *above = folder; above->parent != NULL; above = above->parent) {
        if (above == node)
            return EDIT_INTO_ITSELF;
    }
    if (node_depth(folder) + height(node) > VOLUME_DEPTH_LIMIT)
        return EDIT_TOO_DEEP;
    vacate_slot(volume, node);
    enum edit_result result = volume_place(volume, node, folder);
    /* DOS 2's links hold the slot. */
    return result == EDIT_DONE ? volume->system->store_links(volume, node) : result;
}

enum edit_result volume_move(struct volume *volume, struct node *node, struct node *folder,
                             const struct disk_name *name)
{
    const struct node *rival = node_child(folder, name);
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

enum edit_result volume_set_lock(struct volume *volume, struct node *node, bool locked)
{
    node->locked = locked;
    return store_entry_if_unshared(volume, node);
}

void volume_commit(struct volume *volume)
{
    volume->system->write_free_map(volume);
}
