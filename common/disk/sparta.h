/* The layout of SpartaDOS 2 and later, and of BW-DOS. */
#ifndef COMMON_DISK_SPARTA_H
#define COMMON_DISK_SPARTA_H

#include "common/disk/file_system.h"

/* In sector 1. */
enum {
    SPARTA_SIGNATURE = 7,
    SPARTA_ROOT_MAP = 9,
    SPARTA_TOTAL = 11,
    SPARTA_FREE = 13,
    SPARTA_BITMAP_COUNT = 15,
    SPARTA_BITMAP_START = 16,
    SPARTA_FILE_HINT = 18,
    SPARTA_FOLDER_HINT = 20,
    SPARTA_LABEL = 22,
    SPARTA_TRACKS = 30,
    SPARTA_SIZE_CODE = 31,
    SPARTA_VERSION = 32,
    SPARTA_SECTOR_SIZE = 33, /* these three from version 2.1 */
    SPARTA_MAP_ENTRIES = 35,
    SPARTA_CLUSTER = 37,
    SPARTA_DISK_ID = 38,
    SPARTA_BOOT_MAP = 40,
    SPARTA_HEADER_END = 43,
};

/* A map sector: the next map, the one before, then data sectors. */
enum {
    SPARTA_MAP_NEXT = 0,
    SPARTA_MAP_PREVIOUS = 2,
    SPARTA_MAP_DATA = 4,
};

static inline uint32_t sparta_map_entries(uint32_t sector_size)
{
    return (sector_size - SPARTA_MAP_DATA) / 2;
}

static inline unsigned sparta_size_code(uint32_t sector_size)
{
    return sector_size == 128 ? 0x80 : sector_size / 256 - 1;
}

/* sparta_header.c */
bool sparta_detect(struct volume *volume);
void sparta_read_header(struct volume *volume);
void sparta_write_header(struct volume *volume);

/* Returns the sector of the root's map, which the caller fills in. */
uint32_t sparta_format_header(struct disk *disk);

#endif
