/*
 * File systems so like DOS 2's that they would pass for a damaged one, and an edit or a repair
 * would ruin them. They are only read. All have DOS 2's entries and chains, but:
 *
 *   DOS 1     One boot sector. A sector's last byte is a count only if its top bit is set.
 *   LiteDOS   The free map is of clusters, and the folder fills the rest of the map's own clusters.
 *   Bibo-DOS  At double density, the folder's sectors are filled to the end with entries.
 */
#include <string.h>

#include "common/disk/dos2.h"

enum {
    DOS1_TYPE = 1,
    DOS1_TOTAL = 709,

    /* LiteDOS's type byte is one of these, plus the sectors in a cluster less one. */
    LITEDOS_2 = 0x80,
    LITEDOS_SE = 0x40,
    LITEDOS_2_FREE = 0x71,
};

/* The sectors in a cluster, or 0 if this is not LiteDOS. */
static unsigned litedos_cluster(const struct disk *disk)
{
    const uint8_t *vtoc = dos2_vtoc(disk);
    if (vtoc[0] >= LITEDOS_2)
        return memcmp(vtoc + VTOC_FREE, "LiteDOS", 7) == 0 ? vtoc[0] - LITEDOS_2 + 1U : 0;
    unsigned cluster = vtoc[0] >= LITEDOS_SE ? vtoc[0] - LITEDOS_SE + 1U : 0;
    /* Even the largest MyDOS disk has a smaller type than these, so a loose check is enough. */
    bool is_likely = (cluster & (cluster - 1)) == 0 &&
                     memcmp(vtoc + VTOC_SPARE, "\0\0\0\0", 5) == 0 &&
                     !bitmap_get(vtoc + VTOC_BITMAP, 0) && get_le16(vtoc + VTOC_TOTAL) > 0;
    return is_likely ? cluster : 0;
}

static bool is_dos1(const struct disk *disk)
{
    const uint8_t *vtoc = dos2_vtoc(disk);
    return disk->geometry.sector_size == 128 && vtoc[0] <= DOS1_TYPE &&
           get_le16(vtoc + VTOC_TOTAL) == DOS1_TOTAL;
}

/* With eight entries or fewer it is the same as DOS 2.0D. */
static bool is_bibo(const struct disk *disk)
{
    const uint8_t *first = disk_sector(disk, DOS2_ROOT_SECTOR);
    const uint8_t *second = disk_sector(disk, DOS2_ROOT_SECTOR + 1);
    bool has_ninth = false;
    if (disk->geometry.sector_size != 256)
        return false;
    for (size_t at = 0; at < 256 && first[at] != 0 && !has_ninth; at += DOS2_ENTRY_SIZE) {
        /* Some DOSes leave a stale copy of other entries in the half that they do not use. */
        has_ninth =
            at >= DOS2_FOLDER_BYTES_A_SECTOR && dos2_entry_is_plausible(disk, first + at) &&
            memcmp(first + at, first + at - DOS2_FOLDER_BYTES_A_SECTOR, DOS2_ENTRY_SIZE) != 0 &&
            memcmp(first + at, second + at - DOS2_FOLDER_BYTES_A_SECTOR, DOS2_ENTRY_SIZE) != 0;
    }
    return has_ninth;
}

static bool detect(struct volume *volume)
{
    const struct disk *disk = volume->disk;
    if (disk->geometry.sector_size > 256 || disk->geometry.sector_count < DOS2_MIN_SECTORS ||
        disk->sectors_present < DOS2_ROOT_SECTOR)
        return false;
    volume->format = litedos_cluster(disk) > 0 ? FORMAT_LITEDOS
                     : is_dos1(disk)           ? FORMAT_DOS1
                                               : FORMAT_BIBO;
    return volume->format != FORMAT_BIBO || is_bibo(disk);
}

static void add_folder_sector(struct volume *volume, uint32_t sector, uint16_t len)
{
    if (!disk_has_sector(volume->disk->geometry, sector))
        return;
    volume_reserve(volume, sector, 1, false);
    VEC_PUSH(&volume->root->data, (struct disk_extent){ (uint16_t)sector, len });
    volume->root->size += len;
}

/* The folder starts after the map, and wraps round to the start of the map's clusters. */
static void read_litedos_layout(struct volume *volume)
{
    const uint8_t *vtoc = dos2_vtoc(volume->disk);
    uint32_t shared = litedos_cluster(volume->disk) * (vtoc[0] >= LITEDOS_2 ? 1 : 2);
    uint32_t first = DOS2_VTOC_SECTOR - DOS2_VTOC_SECTOR % MAX(shared, 1);
    for (uint32_t i = 1; i < shared; i++)
        add_folder_sector(volume, first + (DOS2_VTOC_SECTOR - first + i) % shared,
                          DOS2_FOLDER_BYTES_A_SECTOR);
}

/* The free map is not judged, since nothing here writes it. Its own counts are shown instead. */
static void read_layout(struct volume *volume)
{
    const uint8_t *vtoc = dos2_vtoc(volume->disk);
    volume->root->start = DOS2_ROOT_SECTOR;
    volume->stated_total = get_le16(vtoc + VTOC_TOTAL);
    volume->stated_free =
        get_le16(vtoc + (volume->format == FORMAT_LITEDOS && vtoc[0] >= LITEDOS_2 ? LITEDOS_2_FREE
                                                                                  : VTOC_FREE));
    volume_reserve(volume, 1, 1, false);
    volume_reserve(volume, DOS2_VTOC_SECTOR, 1, false);
    if (volume->format == FORMAT_LITEDOS) {
        read_litedos_layout(volume);
        return;
    }
    for (uint32_t i = 0; i < DOS2_FOLDER_SECTORS; i++)
        add_folder_sector(volume, DOS2_ROOT_SECTOR + i,
                          (uint16_t)volume->disk->geometry.sector_size);
}

static void trace(struct volume *volume, struct disk_node *node)
{
    if (node->parent != NULL)
        dos2_trace(volume, node);
}

const struct file_system dos2_relative_file_system = {
    .entry_size = DOS2_ENTRY_SIZE,
    .trailer_size = DOS2_TRAILER_SIZE,
    .detect = detect,
    .read_layout = read_layout,
    .read_folder = dos2_read_folder,
    .trace = trace,
};
