/*
 * A disk drive's commands. It takes any disk at all, and answers at once.
 *
 * Not emulated: copy protection, fast transfer modes, and formatting to another size.
 */
#ifndef PLAYER_MACHINES_ATARI_DRIVE_H
#define PLAYER_MACHINES_ATARI_DRIVE_H

#include "common/disk/geometry.h"

#define DRIVE_LONGEST_FRAME DISK_MAX_SECTOR_SIZE

/* A format clears the disk in zones of this many sectors. */
#define DRIVE_ZONE_SECTORS 64U

struct drive {
    uint32_t offset; /* of the disk's sectors in the machine; 0 when there is no drive */
    struct disk_geometry geometry;
    bool write_protected, written, last_failed;
    uint32_t sectors_present;    /* in an image that was cut short; the rest are not known */
    struct disk_geometry wanted; /* for the next format */

    /* Not written since the last format. A program can ask for a thousand formats in a frame. */
    bool blank_zones[DISK_MAX_SECTORS / DRIVE_ZONE_SECTORS + 1];
};

enum {
    COMMAND_FORMAT = 0x21,
    COMMAND_FORMAT_ENHANCED = 0x22,
    COMMAND_GET_GEOMETRY = 0x4E,
    COMMAND_SET_GEOMETRY = 0x4F,
    COMMAND_PUT = 0x50,
    COMMAND_READ = 0x52,
    COMMAND_STATUS = 0x53,
    COMMAND_WRITE = 0x57,
};

struct drive_command {
    uint8_t code;
    uint16_t sector;
};

/* The data that go with a command: at most one of the two. */
struct drive_transfer {
    bool accepted;
    size_t to_drive, from_drive;
};

struct drive_transfer drive_accept(const struct drive *drive, struct drive_command command);

/* Carries out an accepted command on the data in `frame`; false for an error. */
bool drive_execute(struct drive *drive, uint8_t *disk, struct drive_command command,
                   uint8_t *frame);

#endif
