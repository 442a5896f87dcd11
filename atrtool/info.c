/* atrtool info */
#include "atrtool/commands.h"
#include "atrtool/explain.h"
#include "atrtool/select.h"
#include "common/base/json.h"
#include "common/media/xex.h"

static const char help[] =
    "usage: atrtool info IMAGE [--json]         the container, files and boot sectors\n"
    "       atrtool info PROGRAM.xex [--json]   an executable's segments\n"
    "       atrtool info IMAGE NAME [--json]    those of an executable on the disk\n"
    "\n"
    "example: atrtool info game.atr AUTORUN.SYS\n";

static size_t count_files(const struct volume *volume)
{
    size_t count = 0;
    for (size_t i = 0; i < volume->nodes.count; i++)
        count += !volume->nodes.items[i]->is_folder && !volume->nodes.items[i]->deleted;
    return count;
}

static const char *path_or_null(struct image *image, const struct node *node)
{
    return node != NULL ? node_path(node, &image->tool->arena) : NULL;
}

static const char *label_of(struct image *image)
{
    struct disk_name_text label = disk_name_spell(&image->volume.label);
    if (image->volume.format != FORMAT_SPARTA || disk_name_is_blank(&image->volume.label))
        return NULL;
    return arena_printf(&image->tool->arena, "%s", label.text);
}

static const char *density_of(struct disk_geometry geometry)
{
    if (geometry.sector_count == DISK_STANDARD_SECTORS && geometry.sector_size <= 256)
        return geometry.sector_size == 128 ? " (single density)" : " (double density)";
    return disk_is_enhanced(geometry) ? " (enhanced density)" : "";
}

static void describe_boot(struct image *image, struct buf *out)
{
    const uint8_t *first = disk_sector(&image->disk, 1);
    const char *dos = path_or_null(image, image->boot.dos);
    const char *program = path_or_null(image, image_program(image));
    bool ours = image->boot.kind == BOOT_LOADER;
    if (first[BOOT_SECTOR_COUNT] == 0 || (ours && dos == NULL && program == NULL)) {
        buf_add_str(out, "boot:        none\n");
        return;
    }
    buf_printf(out, "boot:        %u sectors at $%04X%s\n", first[BOOT_SECTOR_COUNT],
               get_le16(first + BOOT_ADDRESS), ours ? " (typein's loader)" : "");
    if (dos != NULL)
        buf_printf(out, "DOS:         %s\n", dos);
    if (program != NULL)
        buf_printf(out, "starts:      %s\n", program);
}

static void describe_text(struct image *image, struct buf *out)
{
    static const char *const containers[] = { "ATR", "XFD", "DCM" };
    const struct disk *disk = &image->disk;
    const struct volume *volume = &image->volume;
    const char *title =
        image->has_volume ? volume_format_title(volume->format) : volume_foreign_title(disk);
    buf_printf(out, "container:   %s%s%s%s\n", containers[disk->container],
               disk->gzipped ? " in gzip" : "", disk->padded ? ", padded boot sectors" : "",
               disk->write_protected ? ", write-protected" : "");
    buf_printf(out, "sectors:     %u of %u bytes%s\n", (unsigned)disk->geometry.sector_count,
               (unsigned)disk->geometry.sector_size, density_of(disk->geometry));
    buf_printf(out, "file system: %s\n", title != NULL ? title : "none known");
    if (label_of(image) != NULL)
        buf_printf(out, "label:       %s\n", label_of(image));
    if (image->has_volume)
        buf_printf(out, "files:       %zu\nfree:        %u of %u sectors\nfaults:      %zu\n",
                   count_files(volume), (unsigned)volume_free_sectors(volume),
                   (unsigned)volume_usable_sectors(volume), volume->faults.count);
    describe_boot(image, out);
}

static void describe_json(struct image *image, struct buf *out)
{
    static const char *const containers[] = { "atr", "xfd", "dcm" };
    const struct disk *disk = &image->disk;
    const struct volume *volume = &image->volume;
    struct json json = { .out = out };
    json_object(&json, NULL);
    json_text(&json, "container", containers[disk->container]);
    json_flag(&json, "gzip", disk->gzipped);
    json_flag(&json, "padded", disk->padded);
    json_flag(&json, "write_protected", disk->write_protected);
    json_number(&json, "sector_size", disk->geometry.sector_size);
    json_number(&json, "sectors", disk->geometry.sector_count);
    json_text(&json, "format", image->has_volume ? volume_format_name(volume->format) : NULL);
    if (image->has_volume) {
        json_text(&json, "label", label_of(image));
        json_number(&json, "files", count_files(volume));
        json_number(&json, "usable_sectors", volume_usable_sectors(volume));
        json_number(&json, "free_sectors", volume_free_sectors(volume));
        json_number(&json, "faults", volume->faults.count);
    }
    json_number(&json, "boot_sectors", disk_sector(disk, 1)[BOOT_SECTOR_COUNT]);
    json_number(&json, "boot_address", get_le16(disk_sector(disk, 1) + BOOT_ADDRESS));
    json_text(&json, "dos", path_or_null(image, image->boot.dos));
    json_text(&json, "program", path_or_null(image, image_program(image)));
    json_end(&json);
}

static void describe_host_file(struct image *image, bool json)
{
    if (!image_read(image, false))
        return;
    struct bytes file = buf_bytes(&image->file);
    if (xex_has_signature(file)) {
        explain_xex(image->tool, image->path, file, json);
    } else if (image_decode(image)) {
        struct buf out = { 0 };
        (json ? describe_json : describe_text)(image, &out);
        print_report(&out);
    }
}

static void describe_disk_file(struct image *image, struct arguments name, bool json)
{
    struct nodes found = { 0 };
    bool ok = select_nodes(image, name, SELECT_LIVE, &found);
    if (ok && found.count > 1) {
        image_error(image, "%zu files match '%s'; name one", found.count, name.items[0]);
    } else if (ok) {
        struct arena *arena = &image->tool->arena;
        struct buf file = { 0 };
        image_warn_of_faults(image, found.items[0]);
        volume_read(&image->volume, found.items[0], &file);
        explain_xex(image->tool,
                    arena_printf(arena, "%s(%s)", image->path, node_path(found.items[0], arena)),
                    buf_bytes(&file), json);
        buf_free(&file);
    }
    VEC_FREE(&found);
}

void command_info(struct tool *tool, int argc, char **argv)
{
    bool json = false;
    const struct option options[] = { { "--json", .flag = &json }, { 0 } };
    const struct command_line line = { help, options, atrtool_warnings, "an image or an executable",
                                       1,    2 };
    struct arguments operands;
    if (!options_parse(tool, &line, argc, argv, &operands))
        return;
    struct image image;
    image_start(&image, tool, operands.items[0]);
    if (operands.count == 1)
        describe_host_file(&image, json);
    else if (image_open(&image, tool, operands.items[0]))
        describe_disk_file(&image, after_first(operands), json);
    image_close(&image);
}
