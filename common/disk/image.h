/* Atari disk images: ATR and XFD in and out; DCM in; any of them inside gzip. */
#ifndef COMMON_DISK_IMAGE_H
#define COMMON_DISK_IMAGE_H

#include "common/base/diag.h"
#include "common/disk/geometry.h"

#define W_IMAGE_SIZE "image-size"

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
    struct buf data; /* every sector, laid out as geometry.h says, whatever the file's layout */
    bool write_protected;

    /* What it was read from. */
    enum disk_container container;
    bool gzipped, padded;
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
