/*
 * The file system of SpartaDOS 2 and later, and of BW-DOS.
 *
 * Nothing has a fixed place but sector 1, whose header leads to the bitmap of free sectors and to
 * the root folder. Data sectors hold nothing but data. Map sectors, linked both ways, list them:
 *
 *     entry (flags, first map, length, name, date) -> map (next, previous, 31, 32, 0, 40) -> ...
 *
 * A 0 in a map is a hole, which reads as zeros. A folder is a file of 23-byte entries, whose first
 * describes the folder itself.
 */
#ifndef COMMON_DISK_SPARTA_H
#define COMMON_DISK_SPARTA_H

#include "common/base/util.h"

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

static inline unsigned sparta_size_code(uint32_t sector_size)
{
    return sector_size == 128 ? 0x80 : sector_size / 256 - 1;
}

#endif
