#include "player/machines/atari/drive.h"

#include <string.h>

#define STATUS_SIZE 4
#define STATUS_FAILED 0x04
#define STATUS_PROTECTED 0x08
#define STATUS_MOTOR 0x10
#define STATUS_DOUBLE 0x20
#define STATUS_ENHANCED 0x80
#define CONTROLLER_PROTECTED 0x40 /* the controller's bits read inverted */
#define FORMAT_SECONDS 0xE0

/* The geometry block's fields; its words have the high byte first. */
enum {
    TRACKS,
    STEP_RATE,
    SECTORS,
    LAST_SIDE = 4,
    ENCODING,
    SECTOR_SIZE,
    ONLINE = 8,
    GEOMETRY_SIZE = 12
};

#define ENCODING_MFM 4
#define SINGLE_DENSITY_SIZE 128

static const struct disk_geometry enhanced = { SINGLE_DENSITY_SIZE, DISK_ENHANCED_SECTORS };

static bool same_geometry(struct disk_geometry a, struct disk_geometry b)
{
    return a.sector_size == b.sector_size && a.sector_count == b.sector_count;
}

struct drive_transfer drive_accept(const struct drive *drive, struct drive_command command)
{
    bool exists = disk_has_sector(drive->geometry, command.sector);
    size_t size = disk_sector_size(drive->geometry, command.sector);

    switch (command.code) {
    case COMMAND_READ:
        return (struct drive_transfer){ exists, 0, size };
    case COMMAND_PUT:
    case COMMAND_WRITE:
        return (struct drive_transfer){ exists, size, 0 };
    case COMMAND_STATUS:
        return (struct drive_transfer){ true, 0, STATUS_SIZE };
    case COMMAND_GET_GEOMETRY:
        return (struct drive_transfer){ true, 0, GEOMETRY_SIZE };
    case COMMAND_SET_GEOMETRY:
        return (struct drive_transfer){ true, GEOMETRY_SIZE, 0 };
    case COMMAND_FORMAT:
        return (struct drive_transfer){ true, 0, drive->geometry.sector_size };
    case COMMAND_FORMAT_ENHANCED:
        /* DOS 2.5 takes a refusal to mean an older drive, and formats in single density. */
        return (struct drive_transfer){ same_geometry(drive->geometry, enhanced), 0,
                                        enhanced.sector_size };
    default:
        return (struct drive_transfer){ 0 };
    }
}

static void give_status(const struct drive *drive, uint8_t *frame)
{
    frame[0] = STATUS_MOTOR | (drive->last_failed ? STATUS_FAILED : 0) |
               (drive->write_protected ? STATUS_PROTECTED : 0) |
               (drive->geometry.sector_size > SINGLE_DENSITY_SIZE ? STATUS_DOUBLE : 0) |
               (same_geometry(drive->geometry, enhanced) ? STATUS_ENHANCED : 0);
    frame[1] = drive->last_failed && drive->write_protected ? 0xFF ^ CONTROLLER_PROTECTED : 0xFF;
    frame[2] = FORMAT_SECONDS;
    frame[3] = 0;
}

struct layout {
    unsigned tracks, sides;
};

/* Anything but a floppy disk has one long track, as a hard disk does. */
static struct layout layout_of(unsigned sector_count)
{
    switch (sector_count) {
    case DISK_STANDARD_SECTORS:
    case DISK_ENHANCED_SECTORS:
        return (struct layout){ 40, 1 };
    case 2 * DISK_STANDARD_SECTORS:
        return (struct layout){ 40, 2 };
    case 4 * DISK_STANDARD_SECTORS:
        return (struct layout){ 80, 2 };
    default:
        return (struct layout){ 1, 1 };
    }
}

static void give_geometry(struct disk_geometry geometry, uint8_t *frame)
{
    unsigned count = geometry.sector_count;
    struct layout layout = layout_of(count);
    unsigned sectors = count / layout.tracks / layout.sides;

    memset(frame, 0, GEOMETRY_SIZE);
    frame[TRACKS] = (uint8_t)layout.tracks;
    frame[STEP_RATE] = 1;
    frame[SECTORS] = (uint8_t)(sectors >> 8);
    frame[SECTORS + 1] = (uint8_t)sectors;
    frame[LAST_SIDE] = (uint8_t)(layout.sides - 1);
    frame[ENCODING] = geometry.sector_size > SINGLE_DENSITY_SIZE || count > DISK_STANDARD_SECTORS
                          ? ENCODING_MFM
                          : 0;
    frame[SECTOR_SIZE] = (uint8_t)(geometry.sector_size >> 8);
    frame[SECTOR_SIZE + 1] = (uint8_t)geometry.sector_size;
    frame[ONLINE] = 0xFF;
}

static struct disk_geometry take_geometry(const uint8_t *frame)
{
    return (struct disk_geometry){ get_be16(&frame[SECTOR_SIZE]), (uint32_t)frame[TRACKS] *
                                                                      get_be16(&frame[SECTORS]) *
                                                                      (frame[LAST_SIDE] + 1U) };
}

static void clear_zones(struct drive *drive, uint8_t *disk)
{
    uint32_t count = drive->geometry.sector_count;

    for (uint32_t before = 0; before < count; before += DRIVE_ZONE_SECTORS) {
        bool *blank = &drive->blank_zones[before / DRIVE_ZONE_SECTORS];

        if (*blank)
            continue;

        size_t from = disk_sector_offset(drive->geometry, before + 1);
        size_t to =
            disk_sector_offset(drive->geometry, MIN(before + DRIVE_ZONE_SECTORS, count) + 1);
        memset(&disk[from], 0, to - from);
        *blank = true;
    }
}

/* The answer lists the bad sectors, and $FFFF ends it. */
static bool format(struct drive *drive, uint8_t *disk, uint8_t *frame)
{
    memset(frame, 0xFF, drive->geometry.sector_size);
    if (drive->write_protected || drive->wanted.sector_size != drive->geometry.sector_size ||
        drive->wanted.sector_count > drive->geometry.sector_count)
        return false;
    clear_zones(drive, disk);
    return drive->written = true;
}

static bool transfer_sector(struct drive *drive, uint8_t *disk, struct drive_command command,
                            uint8_t *frame)
{
    uint8_t *sector = &disk[disk_sector_offset(drive->geometry, command.sector)];
    size_t size = disk_sector_size(drive->geometry, command.sector);

    if (command.code == COMMAND_READ) {
        memcpy(frame, sector, size);
        return true;
    }
    if (drive->write_protected)
        return false;
    memcpy(sector, frame, size);
    drive->blank_zones[(command.sector - 1U) / DRIVE_ZONE_SECTORS] = false;
    return drive->written = true;
}

bool drive_execute(struct drive *drive, uint8_t *disk, struct drive_command command, uint8_t *frame)
{
    bool ok = true;

    if (command.code == COMMAND_STATUS)
        give_status(drive, frame);
    else if (command.code == COMMAND_GET_GEOMETRY)
        give_geometry(drive->geometry, frame);
    else if (command.code == COMMAND_SET_GEOMETRY)
        drive->wanted = take_geometry(frame);
    else if (command.code == COMMAND_FORMAT || command.code == COMMAND_FORMAT_ENHANCED)
        ok = format(drive, disk, frame);
    else
        ok = transfer_sector(drive, disk, command, frame);
    drive->last_failed = !ok;
    return ok;
}
