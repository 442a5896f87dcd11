/*
 * The file system of Atari DOS 2.0, and of DOS 2.5 and MyDOS, which extend it.
 *
 *     sectors 1-3       the boot sectors
 *     sector 360        the VTOC: a type, the total and free counts, and the map of free sectors
 *     sectors 361-368   the root folder: 64 entries of flags, sector count, first sector and name
 *
 * A file is a chain of sectors, and its length is recorded nowhere else. Each sector ends with
 * three bytes: the number of the file's entry (6 bits), the next sector (10 bits; 0 in the last),
 * and how many bytes are used. So 130 bytes in entry 1, at sectors 4 and 5, end with 04 05 7D and
 * 04 00 05.
 *
 * DOS 2.5 maps sectors 720-1023 in sector 1024, and flags files that use them so that DOS 2.0 does
 * not see them. MyDOS continues the map downwards from sector 359, has folders laid out like the
 * root, and on large disks gives all 16 bits to the link ("long links").
 */
#ifndef COMMON_DISK_DOS2_H
#define COMMON_DISK_DOS2_H

#include "common/disk/file_system.h"

enum {
    DOS2_VTOC_SECTOR = 360,
    DOS2_ROOT_SECTOR = 361,
    DOS2_FOLDER_SECTORS = 8,
    DOS2_FOLDER_BYTES_A_SECTOR = 128, /* whatever its size */
    DOS2_ENTRY_SIZE = 16,
    DOS2_TRAILER_SIZE = 3,
    DOS2_MIN_SECTORS = DOS2_ROOT_SECTOR + DOS2_FOLDER_SECTORS,
    DOS25_HIGH_FIRST = 720, /* the first sector that DOS 2.0 does not know */
    DOS2_SHORT_LINK_MAX = 1023,

    VTOC_TYPE = 0,
    VTOC_TOTAL = 1,
    VTOC_FREE = 3,
    VTOC_SPARE = 5,
    VTOC_BITMAP = 10,
};

static inline uint8_t *dos2_vtoc(const struct disk *disk)
{
    return disk_sector(disk, DOS2_VTOC_SECTOR);
}

bool dos2_has_long_links(const struct volume *volume);
bool dos2_is_for_dos25_alone(const struct volume *volume, const struct disk_node *file);

/* Why the disk may belong to a DOS that only resembles these; or NULL. */
const char *dos2_why_unknown(const struct volume *volume, struct arena *arena);

/* What dos2_relatives.c borrows. */
bool dos2_entry_is_plausible(const struct disk *disk, const uint8_t *entry);
void dos2_read_folder(struct volume *volume, struct disk_node *folder);
void dos2_trace(struct volume *volume, struct disk_node *node);

#endif
