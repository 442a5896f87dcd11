/*
 * Atari disks as numbered sectors, and the files that hold them.
 *
 * Sectors count from 1. A floppy disk has 720 of 128 bytes (single density), 1040 of 128 (enhanced)
 * or 720 of 256 (double). The OS always boots with 128-byte reads, so the first three sectors of a
 * double-density disk are short.
 *
 *     XFD   the sectors and nothing else, so its size must tell its geometry
 *     ATR   a header of 16 bytes with the sector size and the total size, and then the sectors
 *     DCM   DiskComm's archive, which is only read; one in several files must be joined first
 *
 * Any of them may be read from inside gzip.
 */
#ifndef COMMON_DISK_IMAGE_H
#define COMMON_DISK_IMAGE_H

#include "common/base/diag.h"

#define W_IMAGE_SIZE "image-size"

#define DISK_MAX_SECTORS 65535U
#define DISK_MAX_SECTOR_SIZE 8192U
#define DISK_BOOT_SECTORS 3U
#define DISK_BOOT_SECTOR_SIZE 128U
#define DISK_BOOT_BYTES ((size_t)DISK_BOOT_SECTORS * DISK_BOOT_SECTOR_SIZE)
#define DISK_STANDARD_SECTORS 720U
#define DISK_ENHANCED_SECTORS 1040U

/* Where sectors lie in a run of bytes. It is plain data, so a machine can keep it in its state. */
struct disk_geometry {
    uint32_t sector_size; /* a power of two from 128 to DISK_MAX_SECTOR_SIZE */
    uint32_t sector_count;
};

static inline bool disk_has_sector(struct disk_geometry geometry, uint32_t sector)
{
    return sector >= 1 && sector <= geometry.sector_count;
}

static inline bool disk_is_enhanced(struct disk_geometry geometry)
{
    return geometry.sector_size == 128 && geometry.sector_count == DISK_ENHANCED_SECTORS;
}

static inline size_t disk_sector_size(struct disk_geometry geometry, uint32_t sector)
{
    return geometry.sector_size == 256 && sector <= DISK_BOOT_SECTORS ? DISK_BOOT_SECTOR_SIZE
                                                                      : geometry.sector_size;
}

static inline size_t disk_sector_offset(struct disk_geometry geometry, uint32_t sector)
{
    size_t boot_sectors = MIN(sector - 1, DISK_BOOT_SECTORS);
    return boot_sectors * disk_sector_size(geometry, 1) +
           (sector - 1 - boot_sectors) * geometry.sector_size;
}

static inline size_t disk_data_size(struct disk_geometry geometry)
{
    return disk_sector_offset(geometry, geometry.sector_count + 1);
}

/* In the first sector of a disk that boots. */
enum {
    BOOT_SECTOR_COUNT = 1,
    BOOT_ADDRESS = 2,
    BOOT_INIT = 4,
};

enum disk_container {
    DISK_ATR,
    DISK_XFD,
    DISK_DCM,
};

struct disk {
    struct disk_geometry geometry;
    struct buf data; /* every sector, at disk_sector_offset(), whatever the file's layout */
    bool write_protected;

    /* What it was read from. */
    enum disk_container container;
    bool gzipped;
    bool padded;              /* the short boot sectors took 256 bytes each */
    uint32_t sectors_present; /* fewer than the geometry's in a file that was cut short */
    bool header_wrong;        /* the size in the header is not that of the file */
};

/* Every sector is zeros. */
void disk_new(struct disk *disk, struct disk_geometry geometry);
void disk_free(struct disk *disk);

/* The sector must exist. */
static inline uint8_t *disk_sector(const struct disk *disk, uint32_t sector)
{
    return disk->data.data + disk_sector_offset(disk->geometry, sector);
}

/*
 * Whether the file has the signature of an ATR or a DCM, or the exact size of a floppy disk's XFD.
 * It does not look inside gzip.
 */
bool disk_is_image(struct bytes file);

/*
 * Also takes a headerless image of any whole number of sectors. A size that differs from the
 * header's is a warning, and missing sectors read as zeros. Free `disk` whatever the result.
 */
bool disk_read(struct disk *disk, struct bytes file, const char *name, struct diag *diag);

/* Appends a true header and every sector. An XFD is `data` alone. */
void disk_write_atr(struct disk_geometry geometry, const uint8_t *data, bool write_protected,
                    struct buf *out);

/* Turns the disk's own memory into an ATR or an XFD, which leaves it with no sectors. */
struct buf disk_take_file(struct disk *disk, enum disk_container container);

#endif
