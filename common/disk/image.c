#include "common/disk/image.h"

#include <string.h>

#include "common/disk/sparta.h"
#include "common/media/media.h"
#include "common/media/xex.h"

enum {
    ATR_MAGIC = 0x0296,
    ATR_SIZE_LOW = 2, /* in paragraphs */
    ATR_SECTOR_SIZE = 4,
    ATR_SIZE_HIGH = 6,
    ATR_FLAGS = 15,
    ATR_HEADER_SIZE = 16,
    ATR_PARAGRAPH = 16,
    ATR_WRITE_PROTECTED = 0x01,
};

#define MAX_DATA_SIZE (32U << 20)

void disk_new(struct disk *disk, struct disk_geometry geometry)
{
    *disk = (struct disk){ .geometry = geometry, .sectors_present = geometry.sector_count };
    /* Fresh zeros cost nothing until they are touched. disk_take_file() needs the extra room. */
    disk->data.len = disk_data_size(geometry);
    disk->data.capacity = disk->data.len + ATR_HEADER_SIZE;
    disk->data.data = memory_alloc(disk->data.capacity);
}

void disk_free(struct disk *disk)
{
    buf_free(&disk->data);
}

/*
 * A DCM is a series of passes. Each has a magic byte, flags with the density, a sector number, and
 * then a record for each sector that is not blank. A record says how the sector differs from the
 * one before it, and is followed by the next sector's number unless that simply follows on.
 */
enum {
    MAGIC_SINGLE_FILE = 0xFA,
    MAGIC_MULTI_FILE = 0xF9,
    LAST_PASS = 0x80,
    PASS_NUMBER = 0x1F,
    NEXT_FOLLOWS_ON = 0x80,
    DOS_SECTOR_TAIL = 5,
};

enum dcm_record {
    NEW_HEAD = 0x41,
    FILL_WITH_TAIL,
    RUNS,
    NEW_TAIL,
    END_OF_PASS,
    REPEAT,
    RAW,
};

/* Once `ok` is false, everything reads as zeros. */
struct dcm_reader {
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

static bool dcm_has_signature(struct bytes file)
{
    return file.len > 4 && is_magic(file.data[0]) && (file.data[1] & PASS_NUMBER) == 1 &&
           density_of(file.data[1]) < COUNT_OF(densities);
}

static uint8_t read_byte(struct dcm_reader *r)
{
    r->ok = r->ok && r->at < r->file.len;
    return r->ok ? r->file.data[r->at++] : 0;
}

static uint32_t read_word(struct dcm_reader *r)
{
    uint32_t low = read_byte(r);
    return low | (uint32_t)read_byte(r) << 8;
}

static void read_range(struct dcm_reader *r, size_t start, size_t end)
{
    r->ok = r->ok && start <= end && end <= r->size;
    for (size_t i = start; r->ok && i < end; i++)
        r->sector[i] = read_byte(r);
}

/* Literal and filled runs take turns, each given by its end; 256 is written as 0. */
static void read_runs(struct dcm_reader *r)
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

static void read_record(struct dcm_reader *r, unsigned type)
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
static void store_sector(struct dcm_reader *r, struct disk *disk, uint32_t sector)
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
static bool read_pass(struct dcm_reader *r, struct disk *disk)
{
    bool has_magic = is_magic(read_byte(r));
    r->ok = r->ok && has_magic;
    unsigned flags = read_byte(r);
    uint32_t sector = read_word(r);
    for (unsigned type; (type = read_byte(r)) != END_OF_PASS && r->ok;) {
        read_record(r, type & ~NEXT_FOLLOWS_ON);
        store_sector(r, disk, sector);
        sector = type & NEXT_FOLLOWS_ON ? sector + 1 : read_word(r);
    }
    return r->ok && !(flags & LAST_PASS);
}

/* An archive that breaks off gives the sectors before the break, with a warning. */
static bool read_dcm(struct disk *disk, struct bytes file, const char *name, struct diag *diag)
{
    disk_new(disk, densities[density_of(file.data[1])]);
    disk->container = DISK_DCM;
    struct dcm_reader r = { .file = file, .ok = true, .size = disk->geometry.sector_size };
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

static bool is_atr(struct bytes file)
{
    return file.len >= 2 && get_le16(file.data) == ATR_MAGIC;
}

/* The sector size of a floppy disk that has this many bytes, or 0. */
static uint32_t floppy_sector_size(size_t size)
{
    static const struct disk_geometry floppies[] = {
        { 128, DISK_STANDARD_SECTORS },
        { 128, DISK_ENHANCED_SECTORS },
        { 256, DISK_STANDARD_SECTORS },
        { 256, 2 * DISK_STANDARD_SECTORS },
    };
    for (size_t i = 0; i < COUNT_OF(floppies); i++) {
        if (size == disk_data_size(floppies[i]) ||
            size == (size_t)floppies[i].sector_size * floppies[i].sector_count)
            return floppies[i].sector_size;
    }
    return 0;
}

bool disk_is_image(struct bytes file)
{
    return is_atr(file) || dcm_has_signature(file) ||
           (floppy_sector_size(file.len) != 0 && !xex_has_signature(file));
}

static bool is_zero(struct bytes data, size_t start, size_t len)
{
    for (size_t i = start; i < start + len && i < data.len; i++) {
        if (data.data[i] != 0)
            return false;
    }
    return true;
}

/*
 * Takes the sectors out of `data`, which should have `size` bytes but may be cut short. Some tools
 * give the short boot sectors 768 bytes: either all three and then zeros, or each spread over 256.
 */
static void unpack(struct disk *disk, uint32_t sector_size, size_t size, struct bytes data)
{
    bool padded = sector_size == 256 && size % 256 == 0 && size >= 2 * DISK_BOOT_BYTES;
    bool spread = padded && !is_zero(data, DISK_BOOT_BYTES, DISK_BOOT_BYTES);
    spread = spread || (padded && is_zero(data, DISK_BOOT_SECTOR_SIZE, DISK_BOOT_SECTOR_SIZE) &&
                        !is_zero(data, sector_size, DISK_BOOT_SECTOR_SIZE));
    size_t filler = padded ? DISK_BOOT_BYTES : 0;
    struct disk_geometry geometry = { sector_size, 1 };
    while (geometry.sector_count < DISK_MAX_SECTORS && disk_data_size(geometry) + filler < size)
        geometry.sector_count++;

    disk_new(disk, geometry);
    disk->padded = padded;
    disk->sectors_present = 0;
    for (uint32_t sector = 1; sector <= geometry.sector_count; sector++) {
        size_t offset = disk_sector_offset(geometry, sector);
        offset += sector > DISK_BOOT_SECTORS ? filler : spread ? offset : 0;
        if (offset >= data.len)
            break;
        size_t wanted = disk_sector_size(geometry, sector);
        memcpy(disk_sector(disk, sector), data.data + offset, MIN(wanted, data.len - offset));
        disk->sectors_present += wanted <= data.len - offset;
    }
}

static bool read_atr(struct disk *disk, struct bytes file, const char *name, struct diag *diag)
{
    if (file.len <= ATR_HEADER_SIZE) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the image ends before its first sector");
        return false;
    }
    uint32_t sector_size = get_le16(file.data + ATR_SECTOR_SIZE);
    if (sector_size < 128 || sector_size > DISK_MAX_SECTOR_SIZE ||
        (sector_size & (sector_size - 1))) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the header's sector size, %u, is not a power of two from 128 to %u",
                        (unsigned)sector_size, DISK_MAX_SECTOR_SIZE);
        return false;
    }
    struct bytes data = { file.data + ATR_HEADER_SIZE, file.len - ATR_HEADER_SIZE };
    size_t promised =
        ((size_t)file.data[ATR_SIZE_HIGH] << 16 | get_le16(file.data + ATR_SIZE_LOW)) *
        ATR_PARAGRAPH;
    size_t limit = MIN(MAX_DATA_SIZE, (size_t)DISK_MAX_SECTORS * sector_size);
    if (data.len > limit) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the image is over the limit of %u sectors or %u MiB", DISK_MAX_SECTORS,
                        MAX_DATA_SIZE >> 20);
        return false;
    }
    /*
     * The larger size wins, unless it is impossible, adds only a few stray bytes, or counts the
     * short boot sectors as whole ones.
     */
    bool miscounted =
        sector_size == 256 && promised % 256 == 0 && promised == data.len + DISK_BOOT_BYTES;
    bool stray = promised > 0 && data.len > promised && data.len - promised < sector_size;
    size_t size = promised > limit || miscounted ? data.len
                  : stray                        ? promised
                                                 : MAX(promised, data.len);
    unpack(disk, sector_size, size, data);
    disk->write_protected = file.data[ATR_FLAGS] & ATR_WRITE_PROTECTED;
    disk->header_wrong = promised != data.len;
    if (disk->header_wrong)
        diag_file_warn(diag, W_IMAGE_SIZE, name,
                       "the header gives %zu bytes of sectors, but the file holds %zu", promised,
                       data.len);
    return true;
}

/* With no header, the size must tell; SpartaDOS also records its sector size. */
static uint32_t xfd_sector_size(struct bytes file)
{
    for (uint32_t size = 128; size <= 512; size *= 2) {
        struct disk_geometry sparta = { size, get_le16(file.data + SPARTA_TOTAL) };
        if (file.data[SPARTA_SIZE_CODE] == sparta_size_code(size) &&
            disk_data_size(sparta) == file.len)
            return size;
    }
    if (floppy_sector_size(file.len) != 0)
        return floppy_sector_size(file.len);
    return file.len > (size_t)DISK_ENHANCED_SECTORS * 128 && file.len % 256 != 0 ? 256 : 128;
}

static bool read_xfd(struct disk *disk, struct bytes file, const char *name, struct diag *diag)
{
    bool whole = file.len > 0 && file.len % DISK_BOOT_SECTOR_SIZE == 0;
    uint32_t sector_size = whole ? xfd_sector_size(file) : 0;
    bool program = xex_has_signature(file) && floppy_sector_size(file.len) == 0;
    if (program || !whole || file.len > (size_t)DISK_MAX_SECTORS * sector_size) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is not a disk image: it is %s",
                        program         ? "an Atari executable"
                        : file.len == 0 ? "an empty file"
                                        : "neither ATR nor DCM, nor whole sectors of an XFD");
        return false;
    }
    unpack(disk, sector_size, file.len, file);
    disk->container = DISK_XFD;
    return true;
}

static bool read_plain(struct disk *disk, struct bytes file, const char *name, struct diag *diag)
{
    if (is_atr(file))
        return read_atr(disk, file, name, diag);
    if (dcm_has_signature(file) && floppy_sector_size(file.len) == 0)
        return read_dcm(disk, file, name, diag);
    return read_xfd(disk, file, name, diag);
}

bool disk_read(struct disk *disk, struct bytes file, const char *name, struct diag *diag)
{
    *disk = (struct disk){ 0 };
    if (!gzip_has_signature(file))
        return read_plain(disk, file, name, diag);
    struct buf plain = { 0 };
    bool ok =
        gzip_unpack(file, &plain, name, diag) && read_plain(disk, buf_bytes(&plain), name, diag);
    disk->gzipped = true;
    buf_free(&plain);
    return ok;
}

static void put_atr_header(uint8_t *header, struct disk_geometry geometry, bool write_protected)
{
    size_t paragraphs = disk_data_size(geometry) / ATR_PARAGRAPH;
    memset(header, 0, ATR_HEADER_SIZE);
    put_le16(header, ATR_MAGIC);
    put_le16(header + ATR_SIZE_LOW, (unsigned)paragraphs);
    put_le16(header + ATR_SECTOR_SIZE, geometry.sector_size);
    header[ATR_SIZE_HIGH] = (uint8_t)(paragraphs >> 16);
    header[ATR_FLAGS] = write_protected ? ATR_WRITE_PROTECTED : 0;
}

void disk_write_atr(struct disk_geometry geometry, const uint8_t *data, bool write_protected,
                    struct buf *out)
{
    uint8_t header[ATR_HEADER_SIZE];
    put_atr_header(header, geometry, write_protected);
    buf_add(out, header, sizeof header);
    buf_add(out, data, disk_data_size(geometry));
}

struct buf disk_take_file(struct disk *disk, enum disk_container container)
{
    struct buf file = disk->data;
    disk->data = (struct buf){ 0 };
    if (container == DISK_ATR) {
        buf_fill(&file, 0, ATR_HEADER_SIZE);
        memmove(file.data + ATR_HEADER_SIZE, file.data, file.len - ATR_HEADER_SIZE);
        put_atr_header(file.data, disk->geometry, disk->write_protected);
    }
    return file;
}
