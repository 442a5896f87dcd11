/*
 * File systems that are near enough to DOS 2's to pass for a damaged one, so that an edit or a
 * repair would ruin them. Three are read. All have DOS 2's entries and linked sectors, and differ
 * so:
 *
 *   DOS 1     One boot sector. A sector's last byte is a count only if its top bit is set.
 *   LiteDOS   The free map is of clusters, and the folder fills the rest of the map's own clusters.
 *   Bibo-DOS  At double density, the folder's sectors are filled to the end with entries.
 */
#include <string.h>

#include "common/disk/dos2.h"

enum {
    VTOC_TOTAL = 1,
    VTOC_FREE = 3,
    VTOC_SPARE = 5,
    VTOC_BITMAP = 10,
    ENTRY_SIZE = 16,

    DOS1_TYPE = 1,
    DOS1_TOTAL = 709,

    /* The first byte is one of these, plus the sectors in a cluster less one. */
    LITEDOS_2 = 0x80,
    LITEDOS_SE = 0x40,
    LITEDOS_2_FREE = 0x71,
};

static const uint8_t *vtoc_of(const struct disk *disk)
{
    return disk_sector(disk, DOS2_VTOC_SECTOR);
}

/* The sectors in a cluster, or 0 if this is not LiteDOS. */
static unsigned litedos_cluster(const struct disk *disk)
{
    const uint8_t *vtoc = vtoc_of(disk);
    if (vtoc[0] >= LITEDOS_2)
        return memcmp(vtoc + VTOC_FREE, "LiteDOS", 7) == 0 ? vtoc[0] - LITEDOS_2 + 1U : 0;
    unsigned cluster = vtoc[0] >= LITEDOS_SE ? vtoc[0] - LITEDOS_SE + 1U : 0;
    /* A very large MyDOS disk has smaller type bytes than these, so the rest need only be likely.
     */
    bool is_likely = (cluster & (cluster - 1)) == 0 &&
                     memcmp(vtoc + VTOC_SPARE, "\0\0\0\0", 5) == 0 &&
                     !bitmap_get(vtoc + VTOC_BITMAP, 0) && get_le16(vtoc + VTOC_TOTAL) > 0;
    return is_likely ? cluster : 0;
}

static bool is_dos1(const struct disk *disk)
{
    const uint8_t *vtoc = vtoc_of(disk);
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
    for (size_t at = 0; at < 256 && first[at] != 0 && !has_ninth; at += ENTRY_SIZE) {
        /* Some DOSes leave a stale copy of other entries in the half that they do not use. */
        has_ninth = at >= DOS2_FOLDER_BYTES_A_SECTOR && dos2_entry_is_plausible(disk, first + at) &&
                    memcmp(first + at, first + at - DOS2_FOLDER_BYTES_A_SECTOR, ENTRY_SIZE) != 0 &&
                    memcmp(first + at, second + at - DOS2_FOLDER_BYTES_A_SECTOR, ENTRY_SIZE) != 0;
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
    volume_reserve(volume, sector, 1);
    VEC_PUSH(&volume->root->data, (struct extent){ (uint16_t)sector, len });
    volume->root->size += len;
}

/* The folder starts after the map, and wraps round within the aligned sectors that it shares with
 * it. */
static void read_litedos_layout(struct volume *volume)
{
    const uint8_t *vtoc = vtoc_of(volume->disk);
    uint32_t shared = litedos_cluster(volume->disk) * (vtoc[0] >= LITEDOS_2 ? 1 : 2);
    uint32_t first = DOS2_VTOC_SECTOR - DOS2_VTOC_SECTOR % MAX(shared, 1);
    for (uint32_t i = 1; i < shared; i++)
        add_folder_sector(volume, first + (DOS2_VTOC_SECTOR - first + i) % shared,
                          DOS2_FOLDER_BYTES_A_SECTOR);
}

/* The free map is not judged, since nothing here writes it. Its own counts are shown instead. */
static void read_layout(struct volume *volume)
{
    const uint8_t *vtoc = vtoc_of(volume->disk);
    volume->root->start = DOS2_ROOT_SECTOR;
    volume->stated_total = get_le16(vtoc + VTOC_TOTAL);
    volume->stated_free =
        get_le16(vtoc + (volume->format == FORMAT_LITEDOS && vtoc[0] >= LITEDOS_2 ? LITEDOS_2_FREE
                                                                                  : VTOC_FREE));
    volume_reserve(volume, 1, 1);
    volume_reserve(volume, DOS2_VTOC_SECTOR, 1);
    if (volume->format == FORMAT_LITEDOS) {
        read_litedos_layout(volume);
        return;
    }
    for (uint32_t i = 0; i < DOS2_FOLDER_SECTORS; i++)
        add_folder_sector(volume, DOS2_ROOT_SECTOR + i,
                          (uint16_t)volume->disk->geometry.sector_size);
}

static void trace(struct volume *volume, struct node *node)
{
    if (node->parent != NULL)
        dos2_trace(volume, node);
}

const struct file_system dos2_relative_file_system = {
    .entry_size = ENTRY_SIZE,
    .trailer_size = DOS2_TRAILER_SIZE,
    .detect = detect,
    .read_layout = read_layout,
    .read_folder = dos2_read_folder,
    .trace = trace,
};

/* Whether most of the sectors that files use are marked as used in a DOS 2 map. */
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
    if (dos2_vtoc_is_plausible(volume->disk) || volume_sector_is_blank(volume, DOS2_VTOC_SECTOR) ||
        map_fits_files(volume))
        return NULL;
    return arena_printf(arena,
                        "sector %d is not a free map of DOS 2 or MyDOS, so this may be another "
                        "DOS's disk, which writing would ruin",
                        DOS2_VTOC_SECTOR);
}

const char *volume_foreign_title(const struct disk *disk)
{
    enum {
        DOS3_BOOT_SECTORS = 9,
        DOS3_FOLDER = 16,
        DOS3_MARK_AT = 15,
        DOS3_MARK = 0xA5,
        DOS_XE_START = 0x0730,
        SPARTA_VERSION_AT = 0x20,
        SPARTA_1 = 0x11,
    };
    const uint8_t *boot = disk_sector(disk, 1);
    if (disk->geometry.sector_size == 128 && disk_has_sector(disk->geometry, DOS3_FOLDER) &&
        boot[BOOT_SECTOR_COUNT] == DOS3_BOOT_SECTORS &&
        disk_sector(disk, DOS3_FOLDER)[DOS3_MARK_AT] == DOS3_MARK)
        return "Atari DOS 3";
    if (boot[0] == 'X' && get_le16(boot + 7) == DOS_XE_START)
        return "Atari DOS XE";
    return boot[6] == 0x4C && boot[7] == 0x80 && boot[SPARTA_VERSION_AT] == SPARTA_1 ? "SpartaDOS 1"
                                                                                     : NULL;
}
