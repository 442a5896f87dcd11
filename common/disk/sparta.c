/* SpartaDOS, in two parts: the header and its bitmap, and then files and folders. */
#include "common/disk/sparta.h"

#include <string.h>
#include <zlib.h>

#include "common/disk/file_system.h"

enum {
    SIGNATURE = 0x80,
    VERSION_2_0 = 0x20,
    VERSION_2_1 = 0x21,
    FLOPPY_TRACKS = 40,
    DOUBLE_SIDED = 0x80,

    MAP_NEXT = 0,
    MAP_PREVIOUS = 2,
    MAP_DATA = 4,
};

static uint32_t map_entries(uint32_t sector_size)
{
    return (sector_size - MAP_DATA) / 2;
}

static uint32_t boot_sectors(struct disk_geometry geometry)
{
    return geometry.sector_size > 256 ? 1 : DISK_BOOT_SECTORS;
}

/* Many disks have no boot code, and some no signature, so the fields must agree instead. */
static bool detect(struct volume *volume)
{
    struct disk_geometry geometry = volume->disk->geometry;
    const uint8_t *header = volume_sector(volume, 1);
    uint32_t bitmap = get_le16(header + SPARTA_BITMAP_START);
    volume->format = FORMAT_SPARTA;
    return (header[SPARTA_VERSION] == VERSION_2_0 || header[SPARTA_VERSION] == VERSION_2_1) &&
           header[SPARTA_SIZE_CODE] == sparta_size_code(geometry.sector_size) &&
           bitmap > boot_sectors(geometry) && header[SPARTA_BITMAP_COUNT] > 0 &&
           get_le16(header + SPARTA_TOTAL) > bitmap &&
           disk_has_sector(geometry, bitmap + header[SPARTA_BITMAP_COUNT] - 1) &&
           (header[SPARTA_SIGNATURE] == SIGNATURE ||
            get_le16(header + SPARTA_TOTAL) == geometry.sector_count);
}

static uint32_t last_managed(const struct volume *volume)
{
    const uint8_t *header = volume_sector(volume, 1);
    struct disk_geometry geometry = volume->disk->geometry;
    uint32_t covered = header[SPARTA_BITMAP_COUNT] * geometry.sector_size * 8 - 1;
    return MIN(MIN(covered, geometry.sector_count), get_le16(header + SPARTA_TOTAL));
}

static uint8_t *bitmap_byte(const struct volume *volume, uint32_t sector)
{
    uint32_t first = get_le16(volume_sector(volume, 1) + SPARTA_BITMAP_START);
    return volume_sector(volume, first) + sector / 8;
}

static void read_header(struct volume *volume)
{
    const uint8_t *header = volume_sector(volume, 1);
    memset(volume->label.bytes, ' ', DISK_NAME_SIZE);
    for (size_t i = 0; i < DISK_BASE_SIZE && header[SPARTA_LABEL + i] != 0; i++)
        volume->label.bytes[i] = header[SPARTA_LABEL + i];
    volume->root->start = get_le16(header + SPARTA_ROOT_MAP);
    volume_reserve(volume, 1, boot_sectors(volume->disk->geometry), false);
    volume_reserve(volume, get_le16(header + SPARTA_BITMAP_START), header[SPARTA_BITMAP_COUNT],
                   true);

    unsigned counted = 0;
    for (uint32_t sector = last_managed(volume); sector >= 1; sector--) {
        volume->sectors[sector].managed = true;
        volume->sectors[sector].marked_free = bitmap_get(bitmap_byte(volume, sector), sector);
        counted += volume->sectors[sector].marked_free;
    }
    /* A common formatter never frees the last sector, so a blank one does not count as lost. */
    struct sector_state *last = &volume->sectors[last_managed(volume)];
    last->managed = last->marked_free || !volume_sector_is_blank(volume, last_managed(volume));
    if (get_le16(header + SPARTA_TOTAL) > volume->disk->geometry.sector_count)
        volume_fault(volume, NULL, "vtoc-header", 1, "the total is %u sectors, but the disk has %u",
                     get_le16(header + SPARTA_TOTAL),
                     (unsigned)volume->disk->geometry.sector_count);
    if (get_le16(header + SPARTA_FREE) != counted)
        volume_fault(volume, NULL, "free-count", 1,
                     "the free count is %u, but the map has %u free sectors",
                     get_le16(header + SPARTA_FREE), counted);
}

static void write_header(struct volume *volume)
{
    uint8_t *header = volume_sector(volume, 1);
    unsigned counted = 0;
    for (uint32_t sector = last_managed(volume); sector >= 1; sector--) {
        bitmap_put(bitmap_byte(volume, sector), sector, volume->sectors[sector].marked_free);
        counted += volume->sectors[sector].marked_free;
    }
    put_le16(header + SPARTA_FREE, counted);
    put_le16(header + SPARTA_TOTAL,
             MIN(get_le16(header + SPARTA_TOTAL), volume->disk->geometry.sector_count));
    put_le16(header + SPARTA_ROOT_MAP, volume->root->start);
    /* SpartaDOS notices a change of disk by this number. A checksum keeps builds repeatable. */
    const struct buf *data = &volume->disk->data;
    put_le16(header + SPARTA_DISK_ID, (unsigned)crc32(0, data->data + SPARTA_HEADER_END,
                                                      (uInt)(data->len - SPARTA_HEADER_END)));
}

static unsigned tracks_of(struct disk_geometry geometry)
{
    if (geometry.sector_count == DISK_STANDARD_SECTORS ||
        geometry.sector_count == DISK_ENHANCED_SECTORS)
        return FLOPPY_TRACKS;
    return geometry.sector_count == 2 * DISK_STANDARD_SECTORS ? FLOPPY_TRACKS | DOUBLE_SIDED : 1;
}

/* Returns the sector of the root's map, which the caller fills in. */
static uint32_t format_header(struct disk *disk)
{
    struct disk_geometry geometry = disk->geometry;
    uint8_t *header = disk_sector(disk, 1);
    uint32_t bitmap = boot_sectors(geometry) + 1;
    uint32_t root = bitmap + geometry.sector_count / 8 / geometry.sector_size + 1;
    bitmap_put(disk_sector(disk, bitmap) + geometry.sector_count / 8, geometry.sector_count, true);
    header[SPARTA_SIGNATURE] = SIGNATURE;
    put_le16(header + SPARTA_ROOT_MAP, root);
    put_le16(header + SPARTA_TOTAL, geometry.sector_count);
    header[SPARTA_BITMAP_COUNT] = (uint8_t)(root - bitmap);
    put_le16(header + SPARTA_BITMAP_START, bitmap);
    put_le16(header + SPARTA_FILE_HINT, root + 2);
    put_le16(header + SPARTA_FOLDER_HINT, root + 2);
    struct disk_name label = disk_name_of("TYPEIN");
    memcpy(header + SPARTA_LABEL, label.bytes, DISK_BASE_SIZE);
    header[SPARTA_TRACKS] = (uint8_t)tracks_of(geometry);
    header[SPARTA_SIZE_CODE] = (uint8_t)sparta_size_code(geometry.sector_size);
    header[SPARTA_VERSION] = geometry.sector_size > 256 ? VERSION_2_1 : VERSION_2_0;
    if (header[SPARTA_VERSION] == VERSION_2_1) {
        put_le16(header + SPARTA_SECTOR_SIZE, geometry.sector_size);
        put_le16(header + SPARTA_MAP_ENTRIES, map_entries(geometry.sector_size));
        header[SPARTA_CLUSTER] = 1;
    }
    return root;
}

/* Files and folders. */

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
    uint32_t map = format_header(disk);
    put_le16(disk_sector(disk, map) + MAP_DATA, map + 1);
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
static bool read_map(struct volume *volume, struct disk_node *node, uint32_t map, size_t wanted)
{
    const uint8_t *numbers = volume_sector(volume, map) + MAP_DATA;
    for (size_t i = 0; i < map_entries(sector_size(volume)); i++) {
        uint16_t sector = get_le16(numbers + 2 * i);
        bool was_incomplete = node->incomplete;
        if (sector != 0 && !volume_follow(volume, node, map, sector)) {
            if (was_incomplete)
                return false;
            sector = 0;
        }
        if (sector == 0 && node->data.count >= wanted)
            break;
        VEC_PUSH(&node->data, (struct disk_extent){ sector, (uint16_t)sector_size(volume) });
    }
    return true;
}

static void follow_maps(struct volume *volume, struct disk_node *node, size_t wanted)
{
    uint32_t from = node_entry_sector(volume, node);
    uint32_t previous = 0;
    for (uint32_t map = node->start; map != 0 && volume_follow(volume, node, from, map);) {
        unsigned stated = get_le16(volume_sector(volume, map) + MAP_PREVIOUS);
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
        map = get_le16(volume_sector(volume, map) + MAP_NEXT);
    }
}

/* A hole can only come before data, so a file never ends with one. */
static void fit_size(struct volume *volume, struct disk_node *node)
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

static void trace(struct volume *volume, struct disk_node *node)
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

static void add_child(struct volume *volume, struct disk_node *folder, uint32_t slot,
                      const uint8_t *entry)
{
    unsigned flags = entry[ENTRY_FLAGS];
    struct disk_node *node = node_new_child(volume, folder, slot);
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

static void read_folder(struct volume *volume, struct disk_node *folder)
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

static enum edit_result store_links(struct volume *volume, struct disk_node *node)
{
    size_t per_map = map_entries(sector_size(volume));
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
        put_le16(map + MAP_NEXT, i + 1 < node->maps.count ? node->maps.items[i + 1] : 0);
        put_le16(map + MAP_PREVIOUS, i > 0 ? node->maps.items[i - 1] : 0);
        for (size_t j = 0; j < per_map && i * per_map + j < node->data.count; j++)
            put_le16(map + MAP_DATA + 2 * j, node->data.items[i * per_map + j].sector);
    }
    node->start = node->maps.items[0];
    return EDIT_DONE;
}

static unsigned flags_of(const struct disk_node *node)
{
    return (node->locked ? FLAG_LOCKED : 0) | (node->hidden ? FLAG_HIDDEN : 0) |
           (node->archived ? FLAG_ARCHIVED : 0) | (node->deleted ? FLAG_DELETED : FLAG_IN_USE) |
           (node->is_folder ? FLAG_FOLDER : 0) | (node->left_open ? FLAG_OPEN : 0);
}

/* A folder's own first entry. The root keeps the name that it has. */
static void store_first_entry(struct volume *volume, const struct disk_node *folder)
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

static void store_entry(struct volume *volume, struct disk_node *node)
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

static enum edit_result add_entry_room(struct volume *volume, struct disk_node *folder)
{
    if (folder->size + ENTRY_SIZE > MAX_FOLDER_SIZE)
        return EDIT_FOLDER_FULL;
    folder->size += ENTRY_SIZE;
    if (folder->size <= folder->data.count * sector_size(volume))
        return EDIT_DONE;
    uint32_t sector = volume_allocate(volume, folder, 1);
    if (sector == 0)
        return EDIT_DISK_FULL;
    VEC_PUSH(&folder->data,
             (struct disk_extent){ (uint16_t)sector, (uint16_t)sector_size(volume) });
    return store_links(volume, folder);
}

static enum edit_result take_slot(struct volume *volume, struct disk_node *folder,
                                  struct disk_node *node)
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
static void gather_lost(struct volume *volume, uint32_t first, struct disk_node *file)
{
    for (uint32_t sector = first; disk_has_sector(volume->disk->geometry, sector) &&
                                  sector_is_lost(&volume->sectors[sector]) &&
                                  file->size + sector_size(volume) <= MAX_FILE_SIZE;
         sector++) {
        VEC_PUSH(&file->data,
                 (struct disk_extent){ (uint16_t)sector, (uint16_t)sector_size(volume) });
        file->size += sector_size(volume);
    }
}

const struct file_system sparta_file_system = {
    .entry_size = ENTRY_SIZE,
    .detect = detect,
    .format = format,
    .read_layout = read_header,
    .write_free_map = write_header,
    .read_folder = read_folder,
    .trace = trace,
    .take_slot = take_slot,
    .start_folder = add_entry_room,
    .store_links = store_links,
    .store_entry = store_entry,
    .gather_lost = gather_lost,
};
