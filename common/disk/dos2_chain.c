/*
 * A DOS 2 file's linked sectors. Each ends with a link, high byte first, and a count of bytes.
 * Unless the file has long links, the top six bits of the link are the number of its entry.
 */
#include "common/disk/dos2.h"

#define NUMBER_SHIFT 10
#define FILE_NUMBERS 64
#define DOS1_COUNT_AT 127
#define DOS1_IS_COUNT 0x80

struct trailer {
    uint32_t link, number, used;
};

static struct trailer read_trailer(const struct volume *volume, uint32_t sector, bool long_links)
{
    const uint8_t *end = volume_sector(volume, sector) + volume_payload(volume);
    uint32_t word = get_be16(end);
    /* Early versions of DOS flag a short sector in the top bit of its count. */
    uint32_t used = end[2] & (volume->disk->geometry.sector_size - 1);
    if (long_links)
        return (struct trailer){ word, 0, used };
    return (struct trailer){ word & DOS2_SHORT_LINK_MAX, word >> NUMBER_SHIFT, used };
}

static void add_extent(struct node *node, uint32_t sector, uint32_t len)
{
    VEC_PUSH(&node->data, (struct extent){ (uint16_t)sector, (uint16_t)len });
    node->size += len;
}

static void trace_folder(struct volume *volume, struct node *folder)
{
    uint32_t from = node_entry_sector(volume, folder);
    folder->size = 0;
    /* An image may stop inside the root folder, before the entry that ends it. */
    folder->may_be_cut =
        folder->parent == NULL && volume->disk->sectors_present < DOS2_MIN_SECTORS - 1 &&
        volume_sector(volume, volume->disk->sectors_present)[DOS2_FOLDER_BYTES_A_SECTOR - 16] != 0;
    for (uint32_t i = 0; i < DOS2_FOLDER_SECTORS; i++) {
        if (folder->parent != NULL && !volume_follow(volume, folder, from, folder->start + i))
            break;
        add_extent(folder, folder->start + i, DOS2_FOLDER_BYTES_A_SECTOR);
    }
}

static void check_numbers(struct volume *volume, struct node *file)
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
static bool changes_number(const struct volume *volume, const struct node *file)
{
    for (size_t i = 1; i < file->data.count && !file->long_links; i++) {
        if (read_trailer(volume, file->data.items[i].sector, false).number !=
            read_trailer(volume, file->start, false).number)
            return true;
    }
    return false;
}

static void follow_links(struct volume *volume, struct node *file)
{
    uint32_t from = node_entry_sector(volume, file);
    for (uint32_t sector = file->start; sector != 0 && volume_follow(volume, file, from, sector);) {
        struct trailer trailer = read_trailer(volume, sector, file->long_links);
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

/* DOS 2 reads DOS 1's files, which lack its flag. But so do the files of some careless tools. */
static bool has_dos1_counts(const struct volume *volume, const struct node *file)
{
    if (volume->disk->geometry.sector_size != 128 ||
        !disk_has_sector(volume->disk->geometry, file->start))
        return false;
    unsigned first = volume_sector(volume, file->start)[DOS1_COUNT_AT];
    return volume->format == FORMAT_DOS1 ||
           (first <= 1 && read_trailer(volume, file->start, false).link != 0);
}

void dos2_trace(struct volume *volume, struct node *node)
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

enum edit_result dos2_store_links(struct volume *volume, struct node *node)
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

/* Sectors that a program reads by number have no trailer, and must not be given one. */
void dos2_gather_lost(struct volume *volume, uint32_t first, struct node *file)
{
    file->long_links = dos2_has_long_links(volume);
    uint32_t number = read_trailer(volume, first, file->long_links).number;
    volume->visit++;
    for (uint32_t sector = first; sector != 0;) {
        struct sector_state *state = &volume->sectors[sector];
        struct trailer trailer = read_trailer(volume, sector, file->long_links);
        if (!sector_is_lost(state) || state->visit == volume->visit || trailer.number != number ||
            trailer.used == 0 || trailer.used > volume_payload(volume) ||
            trailer.link > volume->disk->geometry.sector_count)
            return;
        state->visit = volume->visit;
        add_extent(file, sector, trailer.used);
        sector = trailer.link;
    }
}
