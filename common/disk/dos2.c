/* DOS 2, DOS 2.5 and MyDOS, in three parts: the free map, chains of sectors, and folders. */
#include "common/disk/dos2.h"

#include <string.h>

/* The free map. */

enum {
    DOS2_TYPE = 2, /* MyDOS adds the map's size in pages, once that is over a sector */
    PAGE = 256,

    HIGH_SECTOR = 1024, /* DOS 2.5's second map, which starts by repeating most of the first */
    HIGH_SKIPPED = 6,   /* bytes at the start of the first, which are not repeated */
    HIGH_REPEATED = 84,
    HIGH_FREE = 122,
    DOS25_TOTAL = 1010,
    FIXED_SECTORS = DISK_BOOT_SECTORS + DOS2_FOLDER_SECTORS,
};

static unsigned mydos_type(struct disk_geometry geometry)
{
    uint32_t bytes = VTOC_BITMAP + geometry.sector_count / 8 + 1;
    if (bytes <= geometry.sector_size && geometry.sector_count <= DOS2_SHORT_LINK_MAX)
        return DOS2_TYPE;
    return DOS2_TYPE + (bytes + PAGE - 1) / PAGE;
}

static uint32_t sectors_of_type(struct disk_geometry geometry, unsigned type)
{
    return type <= DOS2_TYPE ? 1 : (type - DOS2_TYPE) * PAGE / geometry.sector_size;
}

/* The last sector that a map of this type and total covers. */
static uint32_t last_sector_of(const struct disk *disk, unsigned type)
{
    return get_le16(dos2_vtoc(disk) + VTOC_TOTAL) + FIXED_SECTORS +
           sectors_of_type(disk->geometry, type);
}

static bool vtoc_is_plausible(const struct disk *disk)
{
    unsigned type = dos2_vtoc(disk)[VTOC_TYPE];
    uint32_t last = last_sector_of(disk, type);
    /* Some tools cut an image off after the last sector in use. */
    return type >= DOS2_TYPE && type <= mydos_type(disk->geometry) + 1 &&
           last >= DOS2_MIN_SECTORS &&
           last <= MAX(disk->geometry.sector_count, DISK_STANDARD_SECTORS);
}

/* What the type byte should be: its own value, unless that is impossible. */
static unsigned true_type(const struct disk *disk)
{
    unsigned type = dos2_vtoc(disk)[VTOC_TYPE];
    if (type >= DOS2_TYPE && type <= mydos_type(disk->geometry) + 1)
        return type;
    return disk_is_enhanced(disk->geometry) ? DOS2_TYPE : mydos_type(disk->geometry);
}

static enum volume_format format_of(const struct disk *disk)
{
    uint32_t count = disk->geometry.sector_count;
    uint32_t last = last_sector_of(disk, DOS2_TYPE);
    if (true_type(disk) > DOS2_TYPE)
        return FORMAT_MYDOS;
    if (disk->geometry.sector_size == 128 && count >= HIGH_SECTOR && last != DOS25_HIGH_FIRST - 1 &&
        last != DOS25_HIGH_FIRST)
        return FORMAT_DOS25;
    if (last >= DOS25_HIGH_FIRST && last <= count)
        return FORMAT_MYDOS;
    return disk->geometry.sector_size == 128 ? FORMAT_DOS2 : FORMAT_DOS2D;
}

bool dos2_has_long_links(const struct volume *volume)
{
    return true_type(volume->disk) > DOS2_TYPE;
}

static uint32_t last_managed(const struct volume *volume)
{
    const struct disk *disk = volume->disk;
    unsigned type = true_type(disk);
    uint32_t map_bytes = sectors_of_type(disk->geometry, type) * disk->geometry.sector_size;
    uint32_t last = MIN(disk->geometry.sector_count, (map_bytes - VTOC_BITMAP) * 8 - 1);
    if (volume->format == FORMAT_DOS25)
        return HIGH_SECTOR - 1;
    if (volume->format != FORMAT_MYDOS)
        return MIN(last, DOS25_HIGH_FIRST - 1);
    return type > DOS2_TYPE ? last
                            : MIN(MIN(last, DOS2_SHORT_LINK_MAX), last_sector_of(disk, type));
}

static bool is_high(const struct volume *volume, uint32_t sector)
{
    return volume->format == FORMAT_DOS25 && sector >= DOS25_HIGH_FIRST;
}

static uint8_t *map_byte(const struct volume *volume, uint32_t sector)
{
    if (is_high(volume, sector))
        return volume_sector(volume, HIGH_SECTOR) + sector / 8 - HIGH_SKIPPED;
    uint32_t size = volume->disk->geometry.sector_size;
    uint32_t offset = VTOC_BITMAP + sector / 8;
    return volume_sector(volume, DOS2_VTOC_SECTOR - offset / size) + offset % size;
}

static unsigned count_marked_free(const struct volume *volume, bool high)
{
    unsigned count = 0;
    for (uint32_t sector = 1; sector <= volume->disk->geometry.sector_count; sector++)
        count += volume->sectors[sector].marked_free && is_high(volume, sector) == high;
    return count;
}

static void check_count(struct volume *volume, uint32_t sector, size_t offset)
{
    unsigned stated = get_le16(volume_sector(volume, sector) + offset);
    unsigned counted = count_marked_free(volume, sector == HIGH_SECTOR);
    if (stated != counted)
        volume_fault(volume, NULL, "free-count", sector,
                     "the free count is %u, but the map has %u free sectors", stated, counted);
}

/* Some formatters give DOS 2.5 sector 720 too. Unless they count it, its bit means nothing. */
static unsigned right_total(const struct volume *volume)
{
    unsigned stated = get_le16(dos2_vtoc(volume->disk) + VTOC_TOTAL);
    if (volume->format == FORMAT_DOS25)
        return stated == DOS25_TOTAL + 1 ? stated : DOS25_TOTAL;
    return last_managed(volume) - FIXED_SECTORS -
           sectors_of_type(volume->disk->geometry, true_type(volume->disk));
}

static void check_vtoc(struct volume *volume)
{
    const uint8_t *vtoc = dos2_vtoc(volume->disk);
    if (vtoc[VTOC_TYPE] != true_type(volume->disk))
        volume_fault(volume, NULL, "vtoc-header", DOS2_VTOC_SECTOR, "the type is %u, not %u",
                     vtoc[VTOC_TYPE], true_type(volume->disk));
    if (get_le16(vtoc + VTOC_TOTAL) != right_total(volume))
        volume_fault(volume, NULL, "vtoc-header", DOS2_VTOC_SECTOR,
                     "the total is %u sectors, but the disk has %u for files",
                     get_le16(vtoc + VTOC_TOTAL), right_total(volume));
    check_count(volume, DOS2_VTOC_SECTOR, VTOC_FREE);
    if (volume->format != FORMAT_DOS25)
        return;
    check_count(volume, HIGH_SECTOR, HIGH_FREE);
    if (memcmp(volume_sector(volume, HIGH_SECTOR), vtoc + VTOC_BITMAP + HIGH_SKIPPED,
               HIGH_REPEATED) != 0)
        volume_fault(volume, NULL, "stale-map", HIGH_SECTOR,
                     "its copy of the free map differs from the one in sector %d",
                     DOS2_VTOC_SECTOR);
}

static void read_vtoc(struct volume *volume)
{
    uint32_t map_sectors = sectors_of_type(volume->disk->geometry, true_type(volume->disk));
    volume_reserve(volume, 1, DISK_BOOT_SECTORS, false);
    volume_reserve(volume, DOS2_ROOT_SECTOR - map_sectors, map_sectors - 1, true);
    volume_reserve(volume, DOS2_VTOC_SECTOR, 1 + DOS2_FOLDER_SECTORS, false);
    for (uint32_t sector = last_managed(volume); sector >= 1; sector--) {
        volume->sectors[sector].managed = true;
        volume->sectors[sector].marked_free = bitmap_get(map_byte(volume, sector), sector);
    }
    if (volume->format == FORMAT_DOS25) {
        volume_reserve(volume, HIGH_SECTOR, 1, false);
        struct sector_state *spare = &volume->sectors[DOS25_HIGH_FIRST];
        spare->managed = right_total(volume) > DOS25_TOTAL;
        spare->marked_free = spare->marked_free && spare->managed;
    }
    check_vtoc(volume);
}

static void write_vtoc(struct volume *volume)
{
    uint8_t *vtoc = dos2_vtoc(volume->disk);
    uint8_t *byte = map_byte(volume, 1);
    for (uint32_t sector = 1, last = last_managed(volume); sector <= last; sector++) {
        byte = sector % 8 == 0 ? map_byte(volume, sector) : byte;
        bitmap_put(byte, sector, volume->sectors[sector].marked_free);
    }
    put_le16(vtoc + VTOC_TOTAL, right_total(volume));
    put_le16(vtoc + VTOC_FREE, count_marked_free(volume, false));
    vtoc[VTOC_TYPE] = (uint8_t)true_type(volume->disk);
    if (volume->format == FORMAT_DOS25) {
        uint8_t *high = volume_sector(volume, HIGH_SECTOR);
        memcpy(high, vtoc + VTOC_BITMAP + HIGH_SKIPPED, HIGH_REPEATED);
        put_le16(high + HIGH_FREE, count_marked_free(volume, true));
    }
}

static void format_disk(struct disk *disk, enum volume_format format)
{
    uint8_t *vtoc = dos2_vtoc(disk);
    unsigned type = format == FORMAT_MYDOS ? mydos_type(disk->geometry) : DOS2_TYPE;
    /* Nothing else would tell a small MyDOS disk from a DOS 2 one. */
    type += format == FORMAT_MYDOS && disk->geometry.sector_count < DISK_STANDARD_SECTORS;
    vtoc[VTOC_TYPE] = (uint8_t)type;
    /* Only MyDOS takes its size from this total. write_vtoc() corrects it for the others. */
    put_le16(vtoc + VTOC_TOTAL,
             disk->geometry.sector_count - FIXED_SECTORS - sectors_of_type(disk->geometry, type));
}

/* Chains of sectors. */

#define NUMBER_SHIFT 10
#define FILE_NUMBERS 64
#define DOS1_COUNT_AT 127
#define DOS1_IS_COUNT 0x80

struct sector_trailer {
    uint32_t link, number, used;
};

static struct sector_trailer read_trailer(const struct volume *volume, uint32_t sector,
                                          bool long_links)
{
    const uint8_t *end = volume_sector(volume, sector) + volume_payload(volume);
    uint32_t word = get_be16(end);
    /* Early versions of DOS flag a short sector in the top bit of its count. */
    uint32_t used = end[2] & (volume->disk->geometry.sector_size - 1);
    if (long_links)
        return (struct sector_trailer){ word, 0, used };
    return (struct sector_trailer){ word & DOS2_SHORT_LINK_MAX, word >> NUMBER_SHIFT, used };
}

static void add_extent(struct disk_node *node, uint32_t sector, uint32_t len)
{
    VEC_PUSH(&node->data, (struct disk_extent){ (uint16_t)sector, (uint16_t)len });
    node->size += len;
}

static void trace_folder(struct volume *volume, struct disk_node *folder)
{
    uint32_t from = node_entry_sector(volume, folder);
    folder->size = 0;
    /* An image may stop inside the root folder, before the entry that ends it. */
    folder->may_be_cut =
        folder->parent == NULL && volume->disk->sectors_present < DOS2_MIN_SECTORS - 1 &&
        volume_sector(
            volume, volume->disk->sectors_present)[DOS2_FOLDER_BYTES_A_SECTOR - DOS2_ENTRY_SIZE] !=
            0;
    for (uint32_t i = 0; i < DOS2_FOLDER_SECTORS; i++) {
        if (folder->parent != NULL && !volume_follow(volume, folder, from, folder->start + i))
            break;
        add_extent(folder, folder->start + i, DOS2_FOLDER_BYTES_A_SECTOR);
    }
}

static void check_numbers(struct volume *volume, struct disk_node *file)
{
    for (size_t i = 0; i < file->data.count && !file->long_links; i++) {
        uint32_t sector = file->data.items[i].sector;
        uint32_t number = read_trailer(volume, sector, false).number;
        if (number != file->slot % FILE_NUMBERS) {
            file->needs_store = true;
            volume_fault(volume, file, "file-number", sector,
                         "is file number %u, but this sector says %u", (unsigned)file->slot,
                         (unsigned)number);
            return;
        }
    }
}

/* Tools that reorder a folder leave a whole file with one wrong number, which loses nothing. */
static bool changes_number(const struct volume *volume, const struct disk_node *file)
{
    for (size_t i = 1; i < file->data.count && !file->long_links; i++) {
        if (read_trailer(volume, file->data.items[i].sector, false).number !=
            read_trailer(volume, file->start, false).number)
            return true;
    }
    return false;
}

static void follow_links(struct volume *volume, struct disk_node *file)
{
    uint32_t from = node_entry_sector(volume, file);
    for (uint32_t sector = file->start; sector != 0 && volume_follow(volume, file, from, sector);) {
        struct sector_trailer trailer = read_trailer(volume, sector, file->long_links);
        if (file->deleted && !file->long_links && trailer.number != file->slot)
            return;
        if (file->dos1_counts && volume_sector(volume, sector)[DOS1_COUNT_AT] < DOS1_IS_COUNT)
            trailer.used = volume_payload(volume);
        if (trailer.used > volume_payload(volume)) {
            file->needs_store = true;
            volume_fault(volume, file, "byte-count", sector,
                         "has %u bytes in a sector that holds %u", (unsigned)trailer.used,
                         (unsigned)volume_payload(volume));
        }
        add_extent(file, sector, MIN(trailer.used, volume_payload(volume)));
        from = sector;
        sector = trailer.link;
    }
}

/* DOS 1's files lack FLAG_DOS2. So do those of some careless tools, so the sectors must agree. */
static bool has_dos1_counts(const struct volume *volume, const struct disk_node *file)
{
    if (volume->disk->geometry.sector_size != 128 ||
        !disk_has_sector(volume->disk->geometry, file->start))
        return false;
    unsigned first = volume_sector(volume, file->start)[DOS1_COUNT_AT];
    return volume->format == FORMAT_DOS1 ||
           (first <= 1 && read_trailer(volume, file->start, false).link != 0);
}

void dos2_trace(struct volume *volume, struct disk_node *node)
{
    if (node->is_folder) {
        trace_folder(volume, node);
        return;
    }
    unsigned stated = node->size; /* in sectors */
    node->size = 0;
    node->dos1_counts = node->dos1_counts && has_dos1_counts(volume, node);
    follow_links(volume, node);
    check_numbers(volume, node);
    /* A whole file nearly always ends with a sector that is partly filled. */
    bool has_end = node->data.count == 0 ||
                   node->data.items[node->data.count - 1].len % volume_payload(volume) != 0;
    node->has_strayed = changes_number(volume, node);
    node->may_be_cut = stated != node->data.count &&
                       (node->has_strayed || (node->data.count < stated && !has_end));
    if (stated != node->data.count && !node->incomplete && !node->left_open) {
        node->needs_store = true;
        volume_fault(volume, node, "sector-count", node_entry_sector(volume, node),
                     "is listed with %u sectors, but has %zu from sector %u", stated,
                     node->data.count, (unsigned)node->start);
    }
}

static enum edit_result store_links(struct volume *volume, struct disk_node *node)
{
    if (node->is_folder)
        return EDIT_DONE;
    /* As DOS does, give an empty file one sector. */
    if (node->data.count == 0) {
        uint32_t sector = volume_allocate(volume, node, 1);
        if (sector == 0)
            return EDIT_DISK_FULL;
        add_extent(node, sector, 0);
    }
    for (size_t i = 0; i < node->data.count; i++)
        node->long_links = node->long_links || node->data.items[i].sector > DOS2_SHORT_LINK_MAX;
    for (size_t i = 0; i < node->data.count; i++) {
        uint8_t *end = volume_sector(volume, node->data.items[i].sector) + volume_payload(volume);
        uint32_t word = i + 1 < node->data.count ? node->data.items[i + 1].sector : 0;
        word |= node->long_links ? 0 : node->slot << NUMBER_SHIFT;
        end[0] = (uint8_t)(word >> 8);
        end[1] = (uint8_t)word;
        end[2] = (uint8_t)node->data.items[i].len;
    }
    node->start = node->data.items[0].sector;
    return EDIT_DONE;
}

/* A program may read sectors by number. Those have no trailer, and must not be given one. */
static void gather_lost(struct volume *volume, uint32_t first, struct disk_node *file)
{
    file->long_links = dos2_has_long_links(volume);
    uint32_t number = read_trailer(volume, first, file->long_links).number;
    volume->visit++;
    for (uint32_t sector = first; sector != 0;) {
        struct sector_state *state = &volume->sectors[sector];
        struct sector_trailer trailer = read_trailer(volume, sector, file->long_links);
        if (!sector_is_lost(state) || state->visit == volume->visit || trailer.number != number ||
            trailer.used == 0 || trailer.used > volume_payload(volume) ||
            trailer.link > volume->disk->geometry.sector_count)
            return;
        state->visit = volume->visit;
        add_extent(file, sector, trailer.used);
        sector = trailer.link;
    }
}

/* Folders. */

enum {
    ENTRY_FLAGS = 0,
    ENTRY_COUNT = 1,
    ENTRY_START = 3,
    ENTRY_NAME = 5,
    ENTRIES_A_SECTOR = DOS2_FOLDER_BYTES_A_SECTOR / DOS2_ENTRY_SIZE,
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

/* One likely entry is enough, since a ruined VTOC must not hide the files. */
static bool detect(struct volume *volume)
{
    const struct disk *disk = volume->disk;
    if (disk->geometry.sector_size > 256 || disk->geometry.sector_count < DOS2_MIN_SECTORS - 1 ||
        disk->sectors_present < DOS2_ROOT_SECTOR)
        return false;
    bool found = vtoc_is_plausible(disk);
    for (size_t i = 0; i < ENTRIES_A_SECTOR && !found; i++)
        found = dos2_entry_is_plausible(disk,
                                        disk_sector(disk, DOS2_ROOT_SECTOR) + i * DOS2_ENTRY_SIZE);
    volume->format = format_of(disk);
    return found;
}

static void read_layout(struct volume *volume)
{
    volume->root->start = DOS2_ROOT_SECTOR;
    volume->lacks_sectors = volume->disk->sectors_present < DOS2_MIN_SECTORS - 1;
    read_vtoc(volume);
}

static struct disk_node *add_child(struct volume *volume, struct disk_node *folder, uint32_t slot,
                                   const uint8_t *entry)
{
    unsigned flags = entry[ENTRY_FLAGS];
    struct disk_node *node = node_new_child(volume, folder, slot);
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

void dos2_read_folder(struct volume *volume, struct disk_node *folder)
{
    bool ended = false;
    for (uint32_t slot = 0; slot < folder->size / DOS2_ENTRY_SIZE; slot++) {
        uint8_t entry[DOS2_ENTRY_SIZE];
        node_peek(volume, folder, slot * DOS2_ENTRY_SIZE, entry, DOS2_ENTRY_SIZE);
        unsigned flags = entry[ENTRY_FLAGS];
        ended = ended || flags == 0;
        if (ended ? !dos2_entry_is_plausible(volume->disk, entry)
                  : !is_live(flags) && !((flags & FLAG_DELETED) && entry[ENTRY_NAME] != 0))
            continue;
        struct disk_node *node = add_child(volume, folder, slot, entry);
        if (ended) {
            node->needs_store = true;
            volume_fault(volume, node, "after-end", node_entry_sector(volume, node),
                         "comes after the folder's end mark, where DOS does not look");
        }
    }
}

static uint8_t flags_at(const struct volume *volume, const struct disk_node *folder, uint32_t slot)
{
    uint8_t flags;
    node_peek(volume, folder, slot * DOS2_ENTRY_SIZE + ENTRY_FLAGS, &flags, 1);
    return flags;
}

static bool is_taken(const struct disk_node *folder, uint32_t slot)
{
    for (size_t i = 0; i < folder->children.count; i++) {
        if (folder->children.items[i]->slot == slot && !folder->children.items[i]->deleted)
            return true;
    }
    return false;
}

/* Puts the folder's end mark after `last`, without bringing the rubbish behind it to life. */
static void move_end_mark(struct volume *volume, const struct disk_node *folder, uint32_t last)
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
        node_poke(volume, folder, slot * DOS2_ENTRY_SIZE + ENTRY_FLAGS, &flags, 1);
        if (slot > last)
            return;
    }
}

static enum edit_result take_slot(struct volume *volume, struct disk_node *folder,
                                  struct disk_node *node)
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

static enum edit_result start_folder(struct volume *volume, struct disk_node *folder)
{
    folder->start = volume_allocate(volume, folder, DOS2_FOLDER_SECTORS);
    if (folder->start == 0)
        return EDIT_DISK_FULL;
    for (uint32_t i = 0; i < DOS2_FOLDER_SECTORS; i++)
        VEC_PUSH(&folder->data,
                 (struct disk_extent){ (uint16_t)(folder->start + i), DOS2_FOLDER_BYTES_A_SECTOR });
    folder->size = SLOTS * DOS2_ENTRY_SIZE;
    return EDIT_DONE;
}

bool dos2_is_for_dos25_alone(const struct volume *volume, const struct disk_node *file)
{
    for (size_t i = 0; i < file->data.count && volume->format == FORMAT_DOS25; i++) {
        if (file->data.items[i].sector >= DOS25_HIGH_FIRST && !file->long_links)
            return true;
    }
    return false;
}

static unsigned flags_of(const struct volume *volume, const struct disk_node *node)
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

static void store_entry(struct volume *volume, struct disk_node *node)
{
    uint8_t entry[DOS2_ENTRY_SIZE];
    entry[ENTRY_FLAGS] = (uint8_t)flags_of(volume, node);
    put_le16(entry + ENTRY_COUNT, (unsigned)node->data.count);
    put_le16(entry + ENTRY_START, node->start);
    memcpy(entry + ENTRY_NAME, node->name.bytes, DISK_NAME_SIZE);
    node_poke(volume, node->parent, node->slot * DOS2_ENTRY_SIZE, entry, DOS2_ENTRY_SIZE);
    if (node->needs_store)
        move_end_mark(volume, node->parent, node->slot);
}

/* Whether the free map, read as DOS 2 would, agrees with the files about nearly every sector. */
static bool map_fits_files(const struct volume *volume)
{
    size_t agree = 0;
    size_t differ = 0;
    for (uint32_t sector = 1; sector <= volume->disk->geometry.sector_count; sector++) {
        const struct sector_state *state = &volume->sectors[sector];
        bool is_used = state->system || state->users > 0;
        agree += state->managed && is_used != state->marked_free;
        differ += state->managed && is_used == state->marked_free;
    }
    return agree > 20 * differ;
}

/*
 * A wiped map is damage, and so is a wrong byte in the header of a map that fits the files. A
 * header of another kind on a map that does not fit is most likely another DOS's.
 */
const char *dos2_why_unknown(const struct volume *volume, struct arena *arena)
{
    for (size_t i = 0; i < volume->nodes.count; i++) {
        if (volume->nodes.items[i]->dos1_counts)
            return arena_printf(arena, "%s is a file of DOS 1, which can only be read",
                                node_path(volume->nodes.items[i], arena));
    }
    if (vtoc_is_plausible(volume->disk) || volume_sector_is_blank(volume, DOS2_VTOC_SECTOR) ||
        map_fits_files(volume))
        return NULL;
    return arena_printf(arena,
                        "sector %d is not a free map of DOS 2 or MyDOS, so this may be another "
                        "DOS's disk, which writing would ruin",
                        DOS2_VTOC_SECTOR);
}

const struct file_system dos2_file_system = {
    .entry_size = DOS2_ENTRY_SIZE,
    .trailer_size = DOS2_TRAILER_SIZE,
    .detect = detect,
    .format = format_disk,
    .read_layout = read_layout,
    .write_free_map = write_vtoc,
    .read_folder = dos2_read_folder,
    .trace = dos2_trace,
    .take_slot = take_slot,
    .start_folder = start_folder,
    .store_links = store_links,
    .store_entry = store_entry,
    .gather_lost = gather_lost,
};
