#include "common/disk/dcm.h"

#include <string.h>

enum {
    MAGIC_SINGLE_FILE = 0xFA,
    MAGIC_MULTI_FILE = 0xF9,
    LAST_PASS = 0x80,
    PASS_NUMBER = 0x1F,
    NEXT_FOLLOWS_ON = 0x80,
    DOS_SECTOR_TAIL = 5,
};

/* Each record alters the sector before it. */
enum record {
    NEW_HEAD = 0x41,
    FILL_WITH_TAIL,
    RUNS,
    NEW_TAIL,
    END_OF_PASS,
    REPEAT,
    RAW,
};

/* Once `ok` is false, everything reads as zeros. */
struct reader {
    struct bytes file;
    size_t at;
    bool ok;
    uint8_t sector[256];
    size_t size;
    uint32_t last_stored;
};

static const struct disk_geometry densities[] = {
    { 128, DISK_STANDARD_SECTORS },
    { 256, DISK_STANDARD_SECTORS },
    { 128, DISK_ENHANCED_SECTORS },
};

static unsigned density_of(uint8_t flags)
{
    return flags >> 5 & 3;
}

static bool is_magic(unsigned byte)
{
    return byte == MAGIC_SINGLE_FILE || byte == MAGIC_MULTI_FILE;
}

bool dcm_has_signature(struct bytes file)
{
    return file.len > 4 && is_magic(file.data[0]) && (file.data[1] & PASS_NUMBER) == 1 &&
           density_of(file.data[1]) < COUNT_OF(densities);
}

static uint8_t read_byte(struct reader *r)
{
    r->ok = r->ok && r->at < r->file.len;
    return r->ok ? r->file.data[r->at++] : 0;
}

static uint32_t read_word(struct reader *r)
{
    uint32_t low = read_byte(r);
    return low | (uint32_t)read_byte(r) << 8;
}

static void read_range(struct reader *r, size_t start, size_t end)
{
    r->ok = r->ok && start <= end && end <= r->size;
    for (size_t i = start; r->ok && i < end; i++)
        r->sector[i] = read_byte(r);
}

/* Literal and filled runs take turns, each given by its end; 256 is written as 0. */
static void read_runs(struct reader *r)
{
    size_t at = 0;
    for (unsigned run = 0; r->ok && at < r->size; run++) {
        size_t end = read_byte(r);
        if (end == 0 && run > 0)
            end = 256;
        r->ok = r->ok && end >= at && end <= r->size;
        if (run % 2 == 0)
            read_range(r, at, end);
        else if (r->ok)
            memset(r->sector + at, read_byte(r), end - at);
        at = end;
    }
}

static void read_record(struct reader *r, unsigned type)
{
    switch (type) {
    case NEW_HEAD:
        for (int i = read_byte(r); i >= 0; i--)
            read_range(r, (size_t)i, (size_t)i + 1);
        break;
    case FILL_WITH_TAIL:
        read_range(r, 128 - DOS_SECTOR_TAIL, 128);
        memset(r->sector, r->sector[128 - DOS_SECTOR_TAIL], 128 - DOS_SECTOR_TAIL);
        break;
    case RUNS:
        read_runs(r);
        break;
    case NEW_TAIL:
        read_range(r, read_byte(r), r->size);
        break;
    case REPEAT:
        break;
    case RAW:
        read_range(r, 0, r->size);
        break;
    default:
        r->ok = false;
    }
}

/* Double-sided disks have no density code of their own, so the disk grows to fit. */
static void store(struct reader *r, struct disk *disk, uint32_t sector)
{
    r->ok = r->ok && sector >= 1 && sector <= DISK_MAX_SECTORS;
    if (!r->ok)
        return;
    if (sector > disk->geometry.sector_count) {
        disk->geometry.sector_count = MAX(sector, 2 * DISK_STANDARD_SECTORS);
        buf_fill(&disk->data, 0, disk_data_size(disk->geometry) - disk->data.len);
    }
    memcpy(disk_sector(disk, sector), r->sector, disk_sector_size(disk->geometry, sector));
    r->last_stored = sector;
}

/* Returns whether another pass follows. */
static bool read_pass(struct reader *r, struct disk *disk)
{
    bool has_magic = is_magic(read_byte(r));
    r->ok = r->ok && has_magic;
    unsigned flags = read_byte(r);
    uint32_t sector = read_word(r);
    for (unsigned type; (type = read_byte(r)) != END_OF_PASS && r->ok;) {
        read_record(r, type & ~NEXT_FOLLOWS_ON);
        store(r, disk, sector);
        sector = type & NEXT_FOLLOWS_ON ? sector + 1 : read_word(r);
    }
    return r->ok && !(flags & LAST_PASS);
}

bool dcm_read(struct disk *disk, struct bytes file, const char *name, struct diag *diag)
{
    disk_new(disk, densities[density_of(file.data[1])]);
    disk->container = DISK_DCM;
    struct reader r = { .file = file, .ok = true, .size = disk->geometry.sector_size };
    while (read_pass(&r, disk))
        continue;
    disk->sectors_present = r.ok ? disk->geometry.sector_count : r.last_stored;
    if (disk->sectors_present == 0) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the DCM archive is damaged at offset %zu, before its first sector", r.at);
        return false;
    }
    if (!r.ok)
        diag_file_warn(diag, W_IMAGE_SIZE, name,
                       "the DCM archive breaks off at offset %zu, after sector %u", r.at,
                       (unsigned)r.last_stored);
    return true;
}
