/*
 * Where a disk's sectors lie in a run of bytes with no header. This is plain data and arithmetic,
 * so that a machine can keep a disk inside its state. Sectors count from 1.
 */
#ifndef COMMON_DISK_GEOMETRY_H
#define COMMON_DISK_GEOMETRY_H

#include "common/base/util.h"

#define DISK_MAX_SECTORS 65535U
#define DISK_MAX_SECTOR_SIZE 8192U
#define DISK_BOOT_SECTORS 3U
#define DISK_BOOT_SECTOR_SIZE 128U
#define DISK_BOOT_BYTES ((size_t)DISK_BOOT_SECTORS * DISK_BOOT_SECTOR_SIZE)
#define DISK_STANDARD_SECTORS 720U
#define DISK_ENHANCED_SECTORS 1040U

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

/* Only disks of 256-byte sectors have short boot sectors. */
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

#endif
