/* The DOS 2 family's folders: 64 entries of flags, sector count, first sector and name. */
#include "common/disk/dos2.h"

#include <string.h>

enum {
    ENTRY_FLAGS = 0,
    ENTRY_COUNT = 1,
    ENTRY_START = 3,
    ENTRY_NAME = 5,
    ENTRY_SIZE = 16,
    ENTRIES_A_SECTOR = DOS2_FOLDER_BYTES_A_SECTOR / ENTRY_SIZE,
    SLOTS = DOS2_FOLDER_SECTORS * ENTRIES_A_SECTOR,

    FLAG_OPEN = 0x01, /* without FLAG_IN_USE: a DOS 2.5 file that DOS 2.0 must not see */
    FLAG_DOS2 = 0x02,
    FLAG_LONG_LINKS = 0x04,
    FLAG_FOLDER = 0x10,
    FLAG_LOCKED = 0x20,
    FLAG_IN_USE = 0x40,
    FLAG_DELETED = 0x80,
};

static bool is_live(unsigned flags)
{
    return !(flags & FLAG_DELETED) && (flags & (FLAG_IN_USE | FLAG_FOLDER | FLAG_DOS2));
}

/* Strict enough to tell an entry from whatever else a sector may hold. */
bool dos2_entry_is_plausible(const struct disk *disk, const uint8_t *entry)
{
    unsigned kind = entry[ENTRY_FLAGS] & ~FLAG_LOCKED;
    unsigned file = FLAG_IN_USE | FLAG_DOS2;
    if ((kind & ~FLAG_LONG_LINKS) != file && kind != (FLAG_DOS2 | FLAG_OPEN) && kind != FLAG_FOLDER)
        return false;
    for (size_t i = 0; i < DISK_NAME_SIZE; i++) {
        if (entry[ENTRY_NAME + i] < ' ' || entry[ENTRY_NAME + i] > 'z')
            return false;
    }
    uint32_t start = get_le16(entry + ENTRY_START);
    return start > DISK_BOOT_SECTORS && disk_has_sector(disk->geometry, start) &&
           disk_has_sector(disk->geometry, get_le16(entry + ENTRY_COUNT));
}

/* A ruined VTOC must not hide the files. */
static bool detect(struct volume *volume)
{
    const struct disk *disk = volume->disk;
    if (disk->geometry.sector_size > 256 || disk->geometry.sector_count < DOS2_MIN_SECTORS - 1 ||
        disk->sectors_present < DOS2_ROOT_SECTOR)
        return false;
    bool found = dos2_vtoc_is_plausible(disk);
    for (size_t i = 0; i < ENTRIES_A_SECTOR && !found; i++)
        found = dos2_entry_is_plausible(disk, disk_sector(disk, DOS2_ROOT_SECTOR) + i * ENTRY_SIZE);
    volume->format = dos2_format_of(disk);
    return found;
}

static void read_layout(struct volume *volume)
{
    volume->root->start = DOS2_ROOT_SECTOR;
    volume->lacks_sectors = volume->disk->sectors_present < DOS2_MIN_SECTORS - 1;
    dos2_read_vtoc(volume);
}

static struct node *add_child(struct volume *volume, struct node *folder, uint32_t slot,
                              const uint8_t *entry)
{
    unsigned flags = entry[ENTRY_FLAGS];
    struct node *node = node_new_child(volume, folder, slot);
    node->start = get_le16(entry + ENTRY_START);
    node->size = get_le16(entry + ENTRY_COUNT);
    node->deleted = flags & FLAG_DELETED;
    node->is_folder = flags & FLAG_FOLDER;
    node->locked = flags & FLAG_LOCKED;
    node->left_open = (flags & FLAG_IN_USE) && (flags & FLAG_OPEN);
    node->dos1_counts = node->deleted ? volume->format == FORMAT_DOS1
                                      : !(flags & (FLAG_DOS2 | FLAG_LONG_LINKS | FLAG_FOLDER));
    node->long_links = node->deleted ? dos2_has_long_links(volume) : flags & FLAG_LONG_LINKS;

    bool has_nul = false;
    for (size_t i = 0; i < DISK_NAME_SIZE; i++) {
        uint8_t byte = entry[ENTRY_NAME + i];
        size_t field_end = i < DISK_BASE_SIZE ? DISK_BASE_SIZE : DISK_NAME_SIZE;
        bool pads = byte == 0 && entry[ENTRY_NAME + field_end - 1] == 0 && i > 0;
        node->name.bytes[i] = pads ? ' ' : byte;
        has_nul = has_nul || pads;
    }
    if (has_nul && !node->deleted) {
        node->needs_store = true;
        volume_fault(volume, node, "name-padding", node_entry_sector(volume, node),
                     "is padded with zeros, so DOS cannot find it");
    }
    return node;
}

void dos2_read_folder(struct volume *volume, struct node *folder)
{
    bool ended = false;
    for (uint32_t slot = 0; slot < folder->size / ENTRY_SIZE; slot++) {
        uint8_t entry[ENTRY_SIZE];
        node_peek(volume, folder, slot * ENTRY_SIZE, entry, ENTRY_SIZE);
        unsigned flags = entry[ENTRY_FLAGS];
        ended = ended || flags == 0;
        if (ended ? !dos2_entry_is_plausible(volume->disk, entry)
                  : !is_live(flags) && !((flags & FLAG_DELETED) && entry[ENTRY_NAME] != 0))
            continue;
        struct node *node = add_child(volume, folder, slot, entry);
        if (ended) {
            node->needs_store = true;
            volume_fault(volume, node, "after-end", node_entry_sector(volume, node),
                         "comes after the folder's end mark, where DOS does not look");
        }
    }
}

static uint8_t flags_at(const struct volume *volume, const struct node *folder, uint32_t slot)
{
    uint8_t flags;
    node_peek(volume, folder, slot * ENTRY_SIZE + ENTRY_FLAGS, &flags, 1);
    return flags;
}

static bool is_taken(const struct node *folder, uint32_t slot)
{
    for (size_t i = 0; i < folder->children.count; i++) {
        if (folder->children.items[i]->slot == slot && !folder->children.items[i]->deleted)
            return true;
    }
    return false;
}

/* Puts the folder's end mark after `last`, without bringing the rubbish behind it to life. */
static void move_end_mark(struct volume *volume, const struct node *folder, uint32_t last)
{
    uint32_t slot = 0;
    while (slot <= last && flags_at(volume, folder, slot) != 0)
        slot++;
    if (slot > last)
        return;
    for (; slot < SLOTS; slot++) {
        if (is_taken(folder, slot))
            continue;
        uint8_t flags = slot <= last ? FLAG_DELETED : 0;
        node_poke(volume, folder, slot * ENTRY_SIZE + ENTRY_FLAGS, &flags, 1);
        if (slot > last)
            return;
    }
}

static enum edit_result take_slot(struct volume *volume, struct node *folder, struct node *node)
{
    for (node->slot = 0; node->slot < SLOTS; node->slot++) {
        unsigned flags = flags_at(volume, folder, node->slot);
        if ((flags == 0 || (flags & FLAG_DELETED)) && !is_taken(folder, node->slot)) {
            move_end_mark(volume, folder, node->slot);
            return EDIT_DONE;
        }
    }
    return EDIT_FOLDER_FULL;
}

static enum edit_result start_folder(struct volume *volume, struct node *folder)
{
    folder->start = volume_allocate(volume, folder, DOS2_FOLDER_SECTORS);
    if (folder->start == 0)
        return EDIT_DISK_FULL;
    for (uint32_t i = 0; i < DOS2_FOLDER_SECTORS; i++)
        VEC_PUSH(&folder->data,
                 (struct extent){ (uint16_t)(folder->start + i), DOS2_FOLDER_BYTES_A_SECTOR });
    folder->size = SLOTS * ENTRY_SIZE;
    return EDIT_DONE;
}

bool dos2_is_for_dos25_alone(const struct volume *volume, const struct node *file)
{
    for (size_t i = 0; i < file->data.count && volume->format == FORMAT_DOS25; i++) {
        if (file->data.items[i].sector >= DOS25_HIGH_FIRST && !file->long_links)
            return true;
    }
    return false;
}

static unsigned flags_of(const struct volume *volume, const struct node *node)
{
    unsigned lock = node->locked ? FLAG_LOCKED : 0;
    if (node->deleted)
        return FLAG_DELETED;
    if (node->is_folder)
        return FLAG_FOLDER | lock;
    if (dos2_is_for_dos25_alone(volume, node))
        return FLAG_DOS2 | FLAG_OPEN | lock;
    return FLAG_IN_USE | FLAG_DOS2 | lock | (node->long_links ? FLAG_LONG_LINKS : 0) |
           (node->left_open ? FLAG_OPEN : 0);
}

static void store_entry(struct volume *volume, struct node *node)
{
    uint8_t entry[ENTRY_SIZE];
    entry[ENTRY_FLAGS] = (uint8_t)flags_of(volume, node);
    put_le16(entry + ENTRY_COUNT, (unsigned)node->data.count);
    put_le16(entry + ENTRY_START, node->start);
    memcpy(entry + ENTRY_NAME, node->name.bytes, DISK_NAME_SIZE);
    node_poke(volume, node->parent, node->slot * ENTRY_SIZE, entry, ENTRY_SIZE);
    if (node->needs_store)
        move_end_mark(volume, node->parent, node->slot);
}

const struct file_system dos2_file_system = {
    .entry_size = ENTRY_SIZE,
    .trailer_size = DOS2_TRAILER_SIZE,
    .detect = detect,
    .format = dos2_format,
    .read_layout = read_layout,
    .write_free_map = dos2_write_vtoc,
    .read_folder = dos2_read_folder,
    .trace = dos2_trace,
    .take_slot = take_slot,
    .start_folder = start_folder,
    .store_links = dos2_store_links,
    .store_entry = store_entry,
    .gather_lost = dos2_gather_lost,
};
