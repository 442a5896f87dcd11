#include "common/disk/boot.h"

#include <string.h>

#include "common/disk/dos2.h"
#include "common/disk/sparta.h"
#include "common/media/xex.h"

extern const unsigned char common_disk_loader_dos2[], common_disk_loader_sparta[];
extern const unsigned char common_disk_dos_system[];
extern const size_t common_disk_dos_system_size;

#define LOADER_MARK "TYPE1"
#define BUILTIN_DOS_NAME "TYPEIN.SYS"

/* The SETTINGS segment of loader.inc. */
enum {
    SETTING_LAST_JUMP = 0x165,
    SETTING_TOP_PAGE = 0x16F,
    SETTING_SECTOR_SIZE = 0x170,
    SETTING_FIRST_SECTOR = 0x172,
    SETTING_PROGRAM = 0x174,
    SETTING_SEGMENTS = 0x176,
    SETTING_DEFAULT_RUN = 0x178,
    SETTING_LINK_MASK = 0x17A,
    SETTING_MARK = 0x17B,
};

enum {
    DOS2_BOOT_ERROR = 0x0719, /* in each loader */
    SPARTA_BOOT_ERROR = 0x0740,
    JMP = 0x4C,
    RAM_END = 0xC000, /* above it are the chips, and memory that a program must switch in itself */
    STACK_IN_USE = 0x01F0, /* return addresses, up to the end of the page */
    STACK_LAST = 0x01FF,
    DOS25_BUFFERS = 0x19CC, /* where DOS 2.5 ends, which tells it from the rest of its family */
};

/* The boot sectors follow one another in a disk's data, whatever its sector size. */
static uint8_t *boot_bytes(const struct volume *volume)
{
    return volume_sector(volume, 1);
}

static bool is_there(const struct disk_node *file)
{
    return file != NULL && !file->deleted && file->data.count > 0;
}

static uint32_t first_data_sector(const struct disk_node *file)
{
    return is_there(file) ? file->data.items[0].sector : 0;
}

/* The file that starts at this sector, or whose data does. */
static struct disk_node *file_at(const struct volume *volume, uint32_t sector)
{
    for (size_t i = 0; i < volume->nodes.count && sector != 0; i++) {
        struct disk_node *node = volume->nodes.items[i];
        if (!node->is_folder && is_there(node) &&
            (node->start == sector || first_data_sector(node) == sector))
            return node;
    }
    return NULL;
}

bool boot_is_loader(const uint8_t *bytes)
{
    return memcmp(bytes + SETTING_MARK, LOADER_MARK, strlen(LOADER_MARK)) == 0;
}

struct boot boot_find(const struct volume *volume)
{
    const uint8_t *bytes = boot_bytes(volume);
    if (bytes[BOOT_SECTOR_COUNT] == 0)
        return (struct boot){ BOOT_NOTHING, NULL, NULL };
    if (volume->disk->data.len >= DISK_BOOT_BYTES && boot_is_loader(bytes)) {
        uint32_t first = get_le16(bytes + SETTING_FIRST_SECTOR);
        uint32_t program = get_le16(bytes + SETTING_PROGRAM);
        return (struct boot){ BOOT_LOADER, first != program ? file_at(volume, first) : NULL,
                              file_at(volume, program) };
    }
    struct disk_node *dos = NULL;
    if (volume->format == FORMAT_SPARTA)
        dos = file_at(volume, get_le16(bytes + SPARTA_BOOT_MAP));
    else if (bytes[BOOT_DOS_PAGES] == 1 || bytes[BOOT_DOS_PAGES] == 2)
        dos = file_at(volume, get_le16(bytes + BOOT_DOS_START));
    return (struct boot){ dos != NULL ? BOOT_DOS : BOOT_OTHER, dos, NULL };
}

static bool starts_itself(const struct xex *xex)
{
    return xex_sets(xex, XEX_RUNAD) || xex_sets(xex, XEX_INITAD);
}

static unsigned highest_address(const struct xex *xex)
{
    unsigned highest = 0;
    for (size_t i = 0; i < xex->segments.count; i++) {
        if (xex->segments.items[i].first < RAM_END)
            highest = MAX(highest, MIN(xex->segments.items[i].last, RAM_END - 1U));
    }
    return highest;
}

/* The loader counts segments, so it needs no length and ignores a padded end. */
static void describe_program(const struct volume *volume, const struct disk_node *program,
                             uint8_t *loader)
{
    struct buf file = { 0 };
    struct xex xex;
    struct diag quiet = { 0 };
    volume_read(volume, program, &file);
    if (xex_read(&xex, buf_bytes(&file), NULL, &quiet)) {
        put_le16(loader + SETTING_PROGRAM, first_data_sector(program));
        put_le16(loader + SETTING_SEGMENTS, (unsigned)(0x10000 - xex.segments.count));
        loader[SETTING_TOP_PAGE] = (uint8_t)(highest_address(&xex) >> 8);
        if (!starts_itself(&xex))
            put_le16(loader + SETTING_DEFAULT_RUN, xex.segments.items[0].first);
    }
    if (xex.has_broken_tail) {
        loader[SETTING_LAST_JUMP] = JMP;
        put_le16(loader + SETTING_LAST_JUMP + 1,
                 volume->format == FORMAT_SPARTA ? SPARTA_BOOT_ERROR : DOS2_BOOT_ERROR);
    }
    xex_free(&xex);
    buf_free(&file);
}

void boot_write_sectors(struct volume *volume, const uint8_t *sectors)
{
    size_t resume = volume->format == FORMAT_SPARTA ? SPARTA_HEADER_END : SPARTA_ROOT_MAP;
    memcpy(boot_bytes(volume), sectors, SPARTA_ROOT_MAP);
    memcpy(boot_bytes(volume) + resume, sectors + resume, DISK_BOOT_BYTES - resume);
}

static void store_loader(struct volume *volume, const struct boot *boot)
{
    bool sparta = volume->format == FORMAT_SPARTA;
    uint8_t loader[DISK_BOOT_BYTES];
    memcpy(loader, sparta ? common_disk_loader_sparta : common_disk_loader_dos2, DISK_BOOT_BYTES);
    put_le16(loader + SETTING_SECTOR_SIZE, volume->disk->geometry.sector_size);
    if (is_there(boot->program))
        describe_program(volume, boot->program, loader);
    const struct disk_node *first = is_there(boot->program) ? boot->program : boot->dos;
    loader[SETTING_LINK_MASK] =
        is_there(first) && first->long_links ? 0xFF : DOS2_SHORT_LINK_MAX >> 8;
    put_le16(loader + SETTING_FIRST_SECTOR,
             sparta ? get_le16(loader + SETTING_PROGRAM) : first_data_sector(boot->dos));
    boot_write_sectors(volume, loader);
}

static void point_at_dos(struct volume *volume, const struct disk_node *dos)
{
    uint8_t *bytes = boot_bytes(volume);
    uint32_t start = is_there(dos) ? dos->start : 0;
    if (volume->format == FORMAT_SPARTA) {
        put_le16(bytes + SPARTA_BOOT_MAP, start);
        return;
    }
    bytes[BOOT_DOS_PAGES] = start != 0 ? (uint8_t)(volume->disk->geometry.sector_size / 128) : 0;
    put_le16(bytes + BOOT_DOS_START, start);
    bytes[BOOT_DOS_PAYLOAD] = (uint8_t)volume_payload(volume);
}

void boot_store(struct volume *volume, const struct boot *boot)
{
    if (boot->kind == BOOT_LOADER)
        store_loader(volume, boot);
    else if (boot->kind == BOOT_DOS)
        point_at_dos(volume, boot->dos);
}

void boot_add_builtin_dos(struct volume *volume, struct boot *boot)
{
    struct disk_name name = disk_name_of(BUILTIN_DOS_NAME);
    struct buf file = { 0 };
    xex_add_segment(&file, BOOT_LOADER_END,
                    (struct bytes){ common_disk_dos_system, common_disk_dos_system_size });
    volume_add_file(volume, volume->root, &name, buf_bytes(&file), STORE_PLAIN, &boot->dos);
    buf_free(&file);
}

bool boot_dos_misses(const struct volume *volume, const struct boot *boot,
                     const struct disk_node *file)
{
    bool has_other_dos =
        boot->kind == BOOT_DOS && get_le16(boot_bytes(volume) + BOOT_DOS_BUFFERS) != DOS25_BUFFERS;
    return has_other_dos && dos2_is_for_dos25_alone(volume, file);
}

enum store_style boot_program_style(const struct volume *volume)
{
    return volume->format == FORMAT_SPARTA ? STORE_IN_ONE_RUN : STORE_PLAIN;
}

unsigned boot_loader_end(const struct boot *boot)
{
    return is_there(boot->dos) ? BOOT_BUILTIN_DOS_END : BOOT_LOADER_END;
}

static void check_segment(const struct xex *xex, size_t index, const char *name, unsigned first,
                          unsigned last, const char *resident, struct diag *diag)
{
    const struct xex_segment *segment = &xex->segments.items[index];
    if (xex_overlaps(segment, first, last))
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "segment %zu ($%04X-$%04X) loads over %s, at $%04X-$%04X", index + 1,
                        segment->first, segment->last, resident, first, last);
}

bool boot_check_program(struct bytes program, const char *name, const struct boot *boot,
                        unsigned end, struct diag *diag)
{
    unsigned errors = diag->errors;
    struct xex xex;
    bool is_whole = xex_read(&xex, program, name, diag);
    for (size_t i = 0; i < xex.segments.count; i++) {
        check_segment(&xex, i, name, BOOT_START, end - 1,
                      is_there(boot->dos) ? "the DOS" : "the boot loader", diag);
        check_segment(&xex, i, name, STACK_IN_USE, STACK_LAST, "the loader's stack", diag);
    }
    if (is_whole && !starts_itself(&xex))
        diag_file_warn(diag, W_NO_RUN_ADDRESS, name, "it sets neither RUNAD nor INITAD, so %s",
                       boot->kind == BOOT_LOADER ? "the loader will start its first segment"
                                                 : "DOS will load it but not start it");
    xex_free(&xex);
    return diag->errors == errors;
}
