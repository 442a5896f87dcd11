/* SpartaDOS's first sector, and its bitmap of free sectors. */
#include "common/disk/sparta.h"

#include <string.h>
#include <zlib.h>

enum {
    SIGNATURE = 0x80,
    VERSION_2_0 = 0x20,
    VERSION_2_1 = 0x21,
    FLOPPY_TRACKS = 40,
    DOUBLE_SIDED = 0x80,
};

static uint32_t boot_sectors(struct disk_geometry geometry)
{
    return geometry.sector_size > 256 ? 1 : DISK_BOOT_SECTORS;
}

static uint32_t bitmap_sectors(uint32_t sector_size, uint32_t total)
{
    return total / 8 / sector_size + 1;
}

/* Many disks have no boot code, and some no signature, so the fields must agree instead. */
bool sparta_detect(struct volume *volume)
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

static uint8_t *map_byte(const struct volume *volume, uint32_t sector)
{
    uint32_t first = get_le16(volume_sector(volume, 1) + SPARTA_BITMAP_START);
    return volume_sector(volume, first) + sector / 8;
}

void sparta_read_header(struct volume *volume)
{
    const uint8_t *header = volume_sector(volume, 1);
    memset(volume->label.bytes, ' ', DISK_NAME_SIZE);
    for (size_t i = 0; i < DISK_BASE_SIZE && header[SPARTA_LABEL + i] != 0; i++)
        volume->label.bytes[i] = header[SPARTA_LABEL + i];
    volume->root->start = get_le16(header + SPARTA_ROOT_MAP);
    volume_reserve(volume, 1, boot_sectors(volume->disk->geometry));
    volume_reserve_movable(volume, get_le16(header + SPARTA_BITMAP_START),
                           header[SPARTA_BITMAP_COUNT]);

    unsigned counted = 0;
    for (uint32_t sector = last_managed(volume); sector >= 1; sector--) {
        volume->sectors[sector].managed = true;
        volume->sectors[sector].marked_free = bitmap_get(map_byte(volume, sector), sector);
        counted += volume->sectors[sector].marked_free;
    }
    /* A common formatter leaves the last sector out. */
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

void sparta_write_header(struct volume *volume)
{
    uint8_t *header = volume_sector(volume, 1);
    unsigned counted = 0;
    for (uint32_t sector = last_managed(volume); sector >= 1; sector--) {
        bitmap_put(map_byte(volume, sector), sector, volume->sectors[sector].marked_free);
        counted += volume->sectors[sector].marked_free;
    }
    put_le16(header + SPARTA_FREE, counted);
    put_le16(header + SPARTA_TOTAL,
             MIN(get_le16(header + SPARTA_TOTAL), volume->disk->geometry.sector_count));
    put_le16(header + SPARTA_ROOT_MAP, volume->root->start);
    /* SpartaDOS notices a change of disk by this number; its own formatter picks at random. */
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

uint32_t sparta_format_header(struct disk *disk)
{
    struct disk_geometry geometry = disk->geometry;
    uint8_t *header = disk_sector(disk, 1);
    uint32_t bitmap = boot_sectors(geometry) + 1;
    uint32_t root = bitmap + bitmap_sectors(geometry.sector_size, geometry.sector_count);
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
        put_le16(header + SPARTA_MAP_ENTRIES, sparta_map_entries(geometry.sector_size));
        header[SPARTA_CLUSTER] = 1;
    }
    return root;
}
