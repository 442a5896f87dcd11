/*
 * atrtool check. With --repair, every fault found is first taken as mended; the volume is then read
 * again, and each fault that is still there is marked so.
 */
#include <string.h>

#include "atrtool/atrtool.h"
#include "common/base/json.h"
#include "common/base/path.h"
#include "common/base/utf8.h"

static const char help[] =
    "usage: atrtool check IMAGE... [--repair] [--json]\n"
    "\n"
    "Names each fault with its sector, and exits with 1 if any is left.\n"
    "\n"
    "  --repair    mend what it can; every file still reads as it did, and data\n"
    "              that belongs to no file becomes LOST.CHK, LOST2.CHK and so on\n"
    "  --json      one object a line, for each image\n"
    "\n"
    "example: atrtool check --repair old.atr\n";

struct disk_finding {
    const char *kind;
    uint32_t sector;
    const char *message;
    bool mended;
};

struct disk_findings {
    struct disk_finding *items;
    size_t count, capacity;
};

/* A disk with no file system passes if the OS could boot it. */
static bool is_bootable(const struct disk *disk)
{
    enum {
        LOWEST = 0x0080,
        RAM_END = 0xC000
    };
    const uint8_t *first = disk_sector(disk, 1);
    unsigned count = first[BOOT_SECTOR_COUNT] != 0 ? first[BOOT_SECTOR_COUNT] : 256;
    unsigned address = get_le16(first + BOOT_ADDRESS);
    return disk_has_sector(disk->geometry, count) && address >= LOWEST &&
           address + count * DISK_BOOT_SECTOR_SIZE <= RAM_END;
}

static void find_container_fault(struct image_file *image, struct disk_findings *found)
{
    const struct disk *disk = &image->disk;
    unsigned present = disk->sectors_present;
    unsigned count = disk->geometry.sector_count;
    const char *message = NULL;
    if (present < count)
        message = arena_printf(&image->tool->arena,
                               "the image ends here, but should have %u sectors", count);
    else if (disk->header_wrong)
        message = "the image ends here, but its header gives another size";
    if (message != NULL)
        VEC_PUSH(found,
                 (struct disk_finding){ "image-size", MIN(present + 1, count), message, false });
}

/* A fault of the same kind and sector as a mended one replaces it. */
static void find_volume_faults(struct image_file *image, struct disk_findings *found)
{
    size_t earlier = found->count;
    for (size_t i = 0; i < image->volume.faults.count; i++) {
        const struct disk_fault *fault = &image->volume.faults.items[i];
        size_t same = 0;
        while (same < earlier &&
               (!found->items[same].mended || found->items[same].sector != fault->sector ||
                strcmp(found->items[same].kind, fault->kind) != 0))
            same++;
        const char *message = arena_printf(&image->tool->arena, "%s", fault->message);
        struct disk_finding finding = { fault->kind, fault->sector, message, false };
        if (same < earlier)
            found->items[same] = finding;
        else
            VEC_PUSH(found, finding);
    }
}

static void repair(struct image_file *image, struct disk_findings *found)
{
    if (!image_is_editable(image))
        return;
    struct disk_findings after = { 0 };
    for (size_t i = 0; i < found->count; i++) {
        VEC_PUSH(&after, found->items[i]);
        after.items[i].mended = true;
    }
    image_adopt_map(image, image->path, buf_bytes(&image->file));
    volume_repair(&image->volume);
    find_volume_faults(image, &after);

    bool any = false;
    for (size_t i = 0; i < after.count; i++)
        any = any || after.items[i].mended;
    if (any && image_write_back(image)) {
        struct disk_findings before = *found;
        *found = after;
        after = before;
    }
    VEC_FREE(&after);
}

static void report_text(struct image_file *image, const struct disk_findings *found,
                        struct buf *out)
{
    struct buf name = { 0 };
    escape_terminal(&name, image->path, strlen(image->path));
    for (size_t i = 0; i < found->count; i++) {
        if (found->items[i].mended)
            buf_printf(out, "%s: mended: sector %u: %s\n", buf_str(&name),
                       (unsigned)found->items[i].sector, found->items[i].message);
    }
    if (found->count == 0)
        buf_printf(out, "%s: %s\n", buf_str(&name),
                   image->has_volume ? "sound" : "a boot disk, with no file system to check");
    buf_free(&name);
}

static void report_json(struct image_file *image, const struct disk_findings *found,
                        struct buf *out)
{
    struct json json = { .out = out };
    json_object(&json, NULL);
    json_text(&json, "image", image->path);
    json_text(&json, "format", image->has_volume ? volume_format_name(image->volume.format) : NULL);
    json_array(&json, "faults");
    for (size_t i = 0; i < found->count; i++) {
        json_object(&json, NULL);
        json_text(&json, "kind", found->items[i].kind);
        json_number(&json, "sector", found->items[i].sector);
        json_text(&json, "message", found->items[i].message);
        json_flag(&json, "mended", found->items[i].mended);
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
}

static void find_missing_volume(struct image_file *image, struct disk_findings *found)
{
    const char *foreign = volume_foreign_title(&image->disk);
    const char *message = "the disk has neither a known file system nor a boot program";
    if (foreign != NULL)
        message =
            arena_printf(&image->tool->arena,
                         "the file system is that of %s, which atrtool cannot check", foreign);
    if (foreign != NULL || !is_bootable(&image->disk))
        VEC_PUSH(found, (struct disk_finding){ "no-file-system", 1, message, false });
}

static void check(struct image_file *image, bool mend, bool json)
{
    struct disk_findings found = { 0 };
    find_container_fault(image, &found);
    if (image->has_volume)
        find_volume_faults(image, &found);
    else
        find_missing_volume(image, &found);
    if (mend && found.count > 0 && image->has_volume)
        repair(image, &found);

    struct buf out = { 0 };
    (json ? report_json : report_text)(image, &found, &out);
    print_report(&out);
    for (size_t i = 0; i < found.count; i++) {
        if (!found.items[i].mended)
            image_error(image, "sector %u: %s", (unsigned)found.items[i].sector,
                        found.items[i].message);
    }
    VEC_FREE(&found);
}

void atrtool_check(struct tool *tool, int argc, char **argv)
{
    bool mend = false;
    bool json = false;
    const struct option options[] = {
        { "--repair", .flag = &mend },
        { "--json", .flag = &json },
        { 0 },
    };
    const struct command_line line = { help, options, atrtool_warnings, "an image", 1, SIZE_MAX };
    struct strings operands;
    if (!options_parse(tool, &line, argc, argv, &operands))
        return;
    VEC_PUSH(&tool->diag.silenced, W_IMAGE_SIZE); /* it is a fault here */
    for (size_t i = 0; i < operands.count; i++) {
        struct image_file image;
        image_start(&image, tool, operands.items[i]);
        if (mend && path_is_standard(image.path))
            diag_usage(&tool->diag, "--repair needs a file to write back");
        else if (image_read(&image, mend) && image_decode(&image))
            check(&image, mend, json);
        image_close(&image);
    }
}
