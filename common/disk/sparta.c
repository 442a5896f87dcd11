/*
 * SpartaDOS's files and folders. Map sectors list a file's data sectors. A folder is a file of
 * entries, whose first describes the folder itself.
 */
#include "common/disk/sparta.h"

#include <string.h>

enum {
    ENTRY_FLAGS = 0,
    ENTRY_MAP = 1, /* in the first entry, the parent's */
    ENTRY_LENGTH = 3,
    ENTRY_NAME = 6,
    ENTRY_STAMP = 17,
    ENTRY_SIZE = 23,

    FLAG_LOCKED = 0x01,
    FLAG_HIDDEN = 0x02,
    FLAG_ARCHIVED = 0x04,
    FLAG_IN_USE = 0x08,
    FLAG_DELETED = 0x10,
    FLAG_FOLDER = 0x20,
    FLAG_OPEN = 0x80,

    MAX_FOLDER_SIZE = 32767, /* what SpartaDOS X can use */
    MAX_FOLDER_READ = 65535,
    MAX_FILE_SIZE = 0xFFFFFF,
};

static uint32_t get_length(const uint8_t *entry)
{
    return get_le16(entry + ENTRY_LENGTH) | (uint32_t)entry[ENTRY_LENGTH + 2] << 16;
}

static void put_length(uint8_t *entry, uint32_t length)
{
    put_le16(entry + ENTRY_LENGTH, length);
    entry[ENTRY_LENGTH + 2] = (uint8_t)(length >> 16);
}

static uint32_t sector_size(const struct volume *volume)
{
    return volume->disk->geometry.sector_size;
}

static void format(struct disk *disk, enum volume_format unused)
{
    (void)unused;
    uint32_t map = sparta_format_header(disk);
    put_le16(disk_sector(disk, map) + SPARTA_MAP_DATA, map + 1);
    uint8_t *entry = disk_sector(disk, map + 1);
    entry[ENTRY_FLAGS] = FLAG_IN_USE | FLAG_FOLDER;
    put_length(entry, ENTRY_SIZE);
    struct disk_name name = disk_name_of("MAIN");
    memcpy(entry + ENTRY_NAME, name.bytes, DISK_NAME_SIZE);
}

/*
 * Sectors past `wanted` are kept too, since DOS frees them with the file. One bad number leaves a
 * hole; a second shows that this is no map, and then the result is false.
 */
static bool read_map(struct volume *volume, struct node *node, uint32_t map, size_t wanted)
{
    const uint8_t *numbers = volume_sector(volume, map) + SPARTA_MAP_DATA;
    for (size_t i = 0; i < sparta_map_entries(sector_size(volume)); i++) {
        uint16_t sector = get_le16(numbers + 2 * i);
        bool was_incomplete = node->incomplete;
        if (sector != 0 && !volume_follow(volume, node, map, sector)) {
            if (was_incomplete)
                return false;
            sector = 0;
        }
        if (sector == 0 && node->data.count >= wanted)
            break;
        VEC_PUSH(&node->data, (struct extent){ sector, (uint16_t)sector_size(volume) });
    }
    return true;
}

static void follow_maps(struct volume *volume, struct node *node, size_t wanted)
{
    uint32_t from = node_entry_sector(volume, node);
    uint32_t previous = 0;
    for (uint32_t map = node->start; map != 0 && volume_follow(volume, node, from, map);) {
        unsigned stated = get_le16(volume_sector(volume, map) + SPARTA_MAP_PREVIOUS);
        if (stated != previous) {
            node->needs_store = true;
            volume_fault(volume, node, "bad-link", map, "has a map that points back to %u, not %u",
                         stated, (unsigned)previous);
            if (node->deleted)
                return;
        }
        VEC_PUSH(&node->maps, (uint16_t)map);
        if (!read_map(volume, node, map, wanted))
            return;
        from = previous = map;
        map = get_le16(volume_sector(volume, map) + SPARTA_MAP_NEXT);
    }
}

/* A hole can only come before data, so a file never ends with one. */
static void fit_size(struct volume *volume, struct node *node)
{
    while (node->data.count > 0 && node->data.items[node->data.count - 1].sector == 0)
        node->data.count--;
    size_t mapped = node->data.count * sector_size(volume);
    if (node->size <= mapped)
        return;
    if (!node->incomplete)
        volume_fault(volume, node, "length", node_entry_sector(volume, node),
                     "is listed with %u bytes, but its sectors hold %zu", (unsigned)node->size,
                     mapped);
    node->size = (uint32_t)mapped;
    node->needs_store = true;
    node->incomplete = node->incomplete || !node->is_folder || mapped == 0;
}

static void trace(struct volume *volume, struct node *node)
{
    follow_maps(volume, node, (node->size + sector_size(volume) - 1) / sector_size(volume));
    if (node->is_folder) {
        for (size_t i = 0; i < node->data.count && !node->incomplete; i++) {
            node->incomplete = node->data.items[i].sector == 0;
            if (node->incomplete)
                volume_fault(volume, node, "bad-link", node->start, "has a hole in its map");
        }
        /* The parent's copy of the length is often out of date. */
        uint8_t entry[ENTRY_SIZE];
        node_peek(volume, node, 0, entry, ENTRY_SIZE);
        node->size = MAX(MIN(get_length(entry), MAX_FOLDER_READ), ENTRY_SIZE);
    }
    fit_size(volume, node);
}

static void add_child(struct volume *volume, struct node *folder, uint32_t slot,
                      const uint8_t *entry)
{
    unsigned flags = entry[ENTRY_FLAGS];
    struct node *node = node_new_child(volume, folder, slot);
    node->start = get_le16(entry + ENTRY_MAP);
    node->size = flags & FLAG_FOLDER ? 0 : get_length(entry);
    node->locked = flags & FLAG_LOCKED;
    node->hidden = flags & FLAG_HIDDEN;
    node->archived = flags & FLAG_ARCHIVED;
    node->deleted = flags & FLAG_DELETED;
    node->is_folder = flags & FLAG_FOLDER;
    node->left_open = flags & FLAG_OPEN;
    memcpy(node->name.bytes, entry + ENTRY_NAME, DISK_NAME_SIZE);
    memcpy(node->stamp, entry + ENTRY_STAMP, sizeof node->stamp);
}

static void read_folder(struct volume *volume, struct node *folder)
{
    uint32_t slot = 1;
    for (; slot < folder->size / ENTRY_SIZE; slot++) {
        uint8_t entry[ENTRY_SIZE];
        node_peek(volume, folder, slot * ENTRY_SIZE, entry, ENTRY_SIZE);
        if (entry[ENTRY_FLAGS] == 0)
            break;
        if (entry[ENTRY_FLAGS] & (FLAG_IN_USE | FLAG_DELETED))
            add_child(volume, folder, slot, entry);
    }
    folder->size = MIN(folder->size, slot * ENTRY_SIZE);
}

static enum edit_result store_links(struct volume *volume, struct node *node)
{
    size_t per_map = sparta_map_entries(sector_size(volume));
    if (node->size > MAX_FILE_SIZE)
        return EDIT_TOO_LARGE;
    while (node->maps.count == 0 || node->maps.count * per_map < node->data.count) {
        uint32_t map = volume_allocate(volume, node, 1);
        if (map == 0)
            return EDIT_DISK_FULL;
        VEC_PUSH(&node->maps, (uint16_t)map);
    }
    for (size_t i = 0; i < node->maps.count; i++) {
        uint8_t *map = volume_sector(volume, node->maps.items[i]);
        memset(map, 0, sector_size(volume));
        put_le16(map + SPARTA_MAP_NEXT, i + 1 < node->maps.count ? node->maps.items[i + 1] : 0);
        put_le16(map + SPARTA_MAP_PREVIOUS, i > 0 ? node->maps.items[i - 1] : 0);
        for (size_t j = 0; j < per_map && i * per_map + j < node->data.count; j++)
            put_le16(map + SPARTA_MAP_DATA + 2 * j, node->data.items[i * per_map + j].sector);
    }
    node->start = node->maps.items[0];
    return EDIT_DONE;
}

static unsigned flags_of(const struct node *node)
{
    return (node->locked ? FLAG_LOCKED : 0) | (node->hidden ? FLAG_HIDDEN : 0) |
           (node->archived ? FLAG_ARCHIVED : 0) | (node->deleted ? FLAG_DELETED : FLAG_IN_USE) |
           (node->is_folder ? FLAG_FOLDER : 0) | (node->left_open ? FLAG_OPEN : 0);
}

/* A folder's own first entry. The root keeps the name that it has. */
static void store_first_entry(struct volume *volume, const struct node *folder)
{
    uint8_t entry[ENTRY_SIZE];
    node_peek(volume, folder, 0, entry, ENTRY_SIZE);
    entry[ENTRY_FLAGS] = FLAG_IN_USE | FLAG_FOLDER;
    put_length(entry, folder->size);
    if (folder->parent != NULL) {
        put_le16(entry + ENTRY_MAP, folder->parent->start);
        memcpy(entry + ENTRY_NAME, folder->name.bytes, DISK_NAME_SIZE);
    }
    node_poke(volume, folder, 0, entry, ENTRY_SIZE);
}

static void store_entry(struct volume *volume, struct node *node)
{
    if (node->is_folder && !node->deleted && !node->incomplete &&
        !node_shares_sectors(volume, node))
        store_first_entry(volume, node);
    if (node->parent == NULL)
        return;
    uint8_t entry[ENTRY_SIZE];
    entry[ENTRY_FLAGS] = (uint8_t)flags_of(node);
    put_le16(entry + ENTRY_MAP, node->start);
    put_length(entry, node->size);
    memcpy(entry + ENTRY_NAME, node->name.bytes, DISK_NAME_SIZE);
    memcpy(entry + ENTRY_STAMP, node->stamp, sizeof node->stamp);
    node_poke(volume, node->parent, node->slot * ENTRY_SIZE, entry, ENTRY_SIZE);
}

static enum edit_result add_entry_room(struct volume *volume, struct node *folder)
{
    if (folder->size + ENTRY_SIZE > MAX_FOLDER_SIZE)
        return EDIT_FOLDER_FULL;
    folder->size += ENTRY_SIZE;
    if (folder->size <= folder->data.count * sector_size(volume))
        return EDIT_DONE;
    uint32_t sector = volume_allocate(volume, folder, 1);
    if (sector == 0)
        return EDIT_DISK_FULL;
    VEC_PUSH(&folder->data, (struct extent){ (uint16_t)sector, (uint16_t)sector_size(volume) });
    return store_links(volume, folder);
}

static enum edit_result take_slot(struct volume *volume, struct node *folder, struct node *node)
{
    for (size_t i = 0; i < folder->children.count; i++) {
        if (folder->children.items[i]->deleted) {
            node->slot = folder->children.items[i]->slot;
            return EDIT_DONE;
        }
    }
    /* The folder grows, and its parent has a copy of its length. */
    if (node_entry_is_shared(volume, folder))
        return EDIT_CROSS_LINKED;
    node->slot = folder->size / ENTRY_SIZE;
    enum edit_result result = add_entry_room(volume, folder);
    if (result != EDIT_DONE) {
        folder->size = node->slot * ENTRY_SIZE;
        return result;
    }
    /* Some versions go by an end mark rather than by the length. */
    node_poke(volume, folder, folder->size, &(uint8_t){ 0 }, 1);
    store_entry(volume, folder);
    return EDIT_DONE;
}

/* Nothing in a data sector says where it belongs, so a run of them makes one file. */
static void gather_lost(struct volume *volume, uint32_t first, struct node *file)
{
    for (uint32_t sector = first; disk_has_sector(volume->disk->geometry, sector) &&
                                  sector_is_lost(&volume->sectors[sector]) &&
                                  file->size + sector_size(volume) <= MAX_FILE_SIZE;
         sector++) {
        VEC_PUSH(&file->data, (struct extent){ (uint16_t)sector, (uint16_t)sector_size(volume) });
        file->size += sector_size(volume);
    }
}

const struct file_system sparta_file_system = {
    .entry_size = ENTRY_SIZE,
    .detect = sparta_detect,
    .format = format,
    .read_layout = sparta_read_header,
    .write_free_map = sparta_write_header,
    .read_folder = read_folder,
    .trace = trace,
    .take_slot = take_slot,
    .start_folder = add_entry_room,
    .store_links = store_links,
    .store_entry = store_entry,
    .gather_lost = gather_lost,
};
