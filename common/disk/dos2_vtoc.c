/*
 * The DOS 2 family's map of free sectors. It starts in sector 360; MyDOS continues it downwards,
 * and DOS 2.5 in sector 1024.
 */
#include "common/disk/dos2.h"

#include <string.h>

enum {
    VTOC_TYPE = 0,
    VTOC_TOTAL = 1,
    VTOC_FREE = 3,
    VTOC_BITMAP = 10,
    DOS2_TYPE = 2, /* MyDOS adds the map's size in pages, once that is over a sector */
    PAGE = 256,

    HIGH_SECTOR = 1024,
    HIGH_SKIPPED = 6, /* bytes of the bitmap that it does not repeat */
    HIGH_REPEATED = 84,
    HIGH_FREE = 122,
    DOS25_TOTAL = 1010,
    FIXED_SECTORS = DISK_BOOT_SECTORS + DOS2_FOLDER_SECTORS,
};

static const uint8_t *vtoc_of(const struct disk *disk)
{
    return disk_sector(disk, DOS2_VTOC_SECTOR);
}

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
    return get_le16(vtoc_of(disk) + VTOC_TOTAL) + FIXED_SECTORS +
           sectors_of_type(disk->geometry, type);
}

bool dos2_vtoc_is_plausible(const struct disk *disk)
{
    unsigned type = vtoc_of(disk)[VTOC_TYPE];
    uint32_t last = last_sector_of(disk, type);
    /* Some tools cut an image off after the last sector in use. */
    return type >= DOS2_TYPE && type <= mydos_type(disk->geometry) + 1 &&
           last >= DOS2_MIN_SECTORS &&
           last <= MAX(disk->geometry.sector_count, DISK_STANDARD_SECTORS);
}

/* What the type byte should be: its own value, unless that is impossible. */
static unsigned true_type(const struct disk *disk)
{
    unsigned type = vtoc_of(disk)[VTOC_TYPE];
    if (type >= DOS2_TYPE && type <= mydos_type(disk->geometry) + 1)
        return type;
    return disk_is_enhanced(disk->geometry) ? DOS2_TYPE : mydos_type(disk->geometry);
}

enum volume_format dos2_format_of(const struct disk *disk)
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
    unsigned stated = get_le16(vtoc_of(volume->disk) + VTOC_TOTAL);
    if (volume->format == FORMAT_DOS25)
        return stated == DOS25_TOTAL + 1 ? stated : DOS25_TOTAL;
    return last_managed(volume) - FIXED_SECTORS -
           sectors_of_type(volume->disk->geometry, true_type(volume->disk));
}

static void check_vtoc(struct volume *volume)
{
    const uint8_t *vtoc = vtoc_of(volume->disk);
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

void dos2_read_vtoc(struct volume *volume)
{
    uint32_t map_sectors = sectors_of_type(volume->disk->geometry, true_type(volume->disk));
    volume_reserve(volume, 1, DISK_BOOT_SECTORS);
    volume_reserve_movable(volume, DOS2_ROOT_SECTOR - map_sectors, map_sectors - 1);
    volume_reserve(volume, DOS2_VTOC_SECTOR, 1 + DOS2_FOLDER_SECTORS);
    for (uint32_t sector = last_managed(volume); sector >= 1; sector--) {
        volume->sectors[sector].managed = true;
        volume->sectors[sector].marked_free = bitmap_get(map_byte(volume, sector), sector);
    }
    if (volume->format == FORMAT_DOS25) {
        volume_reserve(volume, HIGH_SECTOR, 1);
        struct sector_state *spare = &volume->sectors[DOS25_HIGH_FIRST];
        spare->managed = right_total(volume) > DOS25_TOTAL;
        spare->marked_free = spare->marked_free && spare->managed;
    }
    check_vtoc(volume);
}

void dos2_write_vtoc(struct volume *volume)
{
    uint8_t *vtoc = volume_sector(volume, DOS2_VTOC_SECTOR);
    for (uint32_t sector = last_managed(volume); sector >= 1; sector--)
        bitmap_put(map_byte(volume, sector), sector, volume->sectors[sector].marked_free);
    put_le16(vtoc + VTOC_TOTAL, right_total(volume));
    put_le16(vtoc + VTOC_FREE, count_marked_free(volume, false));
    vtoc[VTOC_TYPE] = (uint8_t)true_type(volume->disk);
    if (volume->format == FORMAT_DOS25) {
        uint8_t *high = volume_sector(volume, HIGH_SECTOR);
        memcpy(high, vtoc + VTOC_BITMAP + HIGH_SKIPPED, HIGH_REPEATED);
        put_le16(high + HIGH_FREE, count_marked_free(volume, true));
    }
}

void dos2_format(struct disk *disk, enum volume_format format)
{
    uint8_t *vtoc = disk_sector(disk, DOS2_VTOC_SECTOR);
    unsigned type = format == FORMAT_MYDOS ? mydos_type(disk->geometry) : DOS2_TYPE;
    /* Nothing else would tell a small MyDOS disk from a DOS 2 one. */
    type += format == FORMAT_MYDOS && disk->geometry.sector_count < DISK_STANDARD_SECTORS;
    vtoc[VTOC_TYPE] = (uint8_t)type;
    /* Only MyDOS goes by this; writing the map sets the others' totals. */
    put_le16(vtoc + VTOC_TOTAL,
             disk->geometry.sector_count - FIXED_SECTORS - sectors_of_type(disk->geometry, type));
}
