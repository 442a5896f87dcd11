/* atrtool ls and info, the commands that describe a disk or an executable. */
#include <string.h>

#include "atrtool/atrtool.h"
#include "common/base/json.h"
#include "common/media/xex.h"

static const char ls_help[] =
    "usage: atrtool ls IMAGE [NAME]... [--deleted] [--json]\n"
    "\n"
    "Lists each file with its bytes and sectors, and each folder with its contents.\n"
    "\n"
    "  --deleted    show deleted files too, and whether they can be recovered\n"
    "  --json       one object: the format, the free space and the files\n"
    "\n"
    "example: atrtool ls work.atr '*.ACT'\n";

static const char info_help[] =
    "usage: atrtool info IMAGE [--json]         the container, files and boot sectors\n"
    "       atrtool info PROGRAM.xex [--json]   an executable's segments\n"
    "       atrtool info IMAGE NAME [--json]    those of an executable on the disk\n"
    "\n"
    "example: atrtool info game.atr AUTORUN.SYS\n";

static void gather_rows(struct disk_node *node, enum selection selection, struct disk_nodes *rows)
{
    if (node->parent != NULL)
        VEC_PUSH(rows, node);
    for (size_t i = 0; i < node->children.count; i++) {
        if (node_is_selected(node->children.items[i], selection))
            gather_rows(node->children.items[i], selection, rows);
    }
}

/* A node that is inside a chosen folder is listed with that folder, and not again. */
static bool is_inside_any(const struct disk_node *node, const struct disk_nodes *folders)
{
    for (const struct disk_node *above = node->parent; above != NULL; above = above->parent) {
        if (nodes_have(folders, above))
            return true;
    }
    return false;
}

/* NULL if the entry has no date. */
static const char *date_of(const struct disk_node *node, struct arena *arena)
{
    enum {
        FIRST_YEAR = 78
    };
    const uint8_t *stamp = node->stamp;
    if (stamp[0] == 0)
        return NULL;
    return arena_printf(arena, "%d-%02u-%02u %02u:%02u:%02u",
                        stamp[2] + (stamp[2] < FIRST_YEAR ? 2000 : 1900), stamp[1], stamp[0],
                        stamp[3], stamp[4], stamp[5]);
}

static void add_row(struct image_file *image, const struct disk_node *node, int width,
                    struct buf *out)
{
    struct arena *arena = &image->tool->arena;
    const char *path = node_path(node, arena);
    if (node->is_folder)
        buf_printf(out, "%s/%*s", path, width - (int)strlen(path) + 8, "-");
    else
        buf_printf(out, "%-*s %8u", width, path, (unsigned)node->size);
    buf_printf(out, " %5u", (unsigned)node_sectors(node));

    const char *remarks[] = {
        date_of(node, arena),
        node->locked ? "locked" : NULL,
        node->hidden ? "hidden" : NULL,
        node->left_open ? "open" : NULL,
        node == image->boot.dos || node == image->basic || node == image_executable(image) ? "boot"
                                                                                           : NULL,
        node->deleted ? "deleted" : NULL,
        !node->incomplete ? NULL
        : node->deleted   ? "overwritten"
                          : "damaged",
    };
    for (size_t i = 0; i < COUNT_OF(remarks); i++) {
        if (remarks[i] != NULL)
            buf_printf(out, "  %s", remarks[i]);
    }
    buf_add_byte(out, '\n');
}

static void list_text(struct image_file *image, const struct disk_nodes *rows, struct buf *out)
{
    size_t width = DISK_NAME_SIZE + 1;
    size_t files = 0;
    for (size_t i = 0; i < rows->count; i++) {
        size_t len = strlen(node_path(rows->items[i], &image->tool->arena));
        width = MAX(width, len);
        files += !rows->items[i]->is_folder && !rows->items[i]->deleted;
    }
    for (size_t i = 0; i < rows->count; i++)
        add_row(image, rows->items[i], (int)width, out);
    unsigned free_sectors = volume_free_sectors(&image->volume);
    buf_printf(out, "%zu file%s, %u sectors free (%u bytes)\n", files, files == 1 ? "" : "s",
               free_sectors, (unsigned)(free_sectors * volume_payload(&image->volume)));
}

static void add_object(const struct disk_node *node, struct arena *arena, struct json *json)
{
    json_object(json, NULL);
    json_text(json, "name", node_path(node, arena));
    json_number(json, "size", node->is_folder ? 0 : node->size);
    json_number(json, "sectors", node_sectors(node));
    json_number(json, "start", node->start);
    json_text(json, "date", date_of(node, arena));
    json_flag(json, "folder", node->is_folder);
    json_flag(json, "locked", node->locked);
    json_flag(json, "hidden", node->hidden);
    json_flag(json, "open", node->left_open);
    json_flag(json, "damaged", node->incomplete && !node->deleted);
    json_flag(json, "deleted", node->deleted);
    if (node->deleted)
        json_flag(json, "recoverable", !node->incomplete && !node->is_folder);
    json_end(json);
}

static void list_json(struct image_file *image, const struct disk_nodes *rows, struct buf *out)
{
    struct json json = { .out = out };
    json_object(&json, NULL);
    json_text(&json, "format", volume_format_name(image->volume.format));
    json_number(&json, "free_sectors", volume_free_sectors(&image->volume));
    json_array(&json, "files");
    for (size_t i = 0; i < rows->count; i++)
        add_object(rows->items[i], &image->tool->arena, &json);
    json_end(&json);
    json_end(&json);
}

static void list(struct image_file *image, struct strings names, enum selection selection,
                 bool json)
{
    struct disk_nodes found = { 0 };
    struct disk_nodes rows = { 0 };
    image_warn_of_faults(image, image->volume.root);
    if (names.count == 0)
        VEC_PUSH(&found, image->volume.root);
    select_nodes(image, names, selection, &found);
    for (size_t i = 0; i < found.count; i++) {
        /* The matches of one pattern all have the same depth, so none is inside another. */
        if (names.count < 2 || !is_inside_any(found.items[i], &found))
            gather_rows(found.items[i], selection, &rows);
    }
    if (found.count > 0) {
        struct buf out = { 0 };
        (json ? list_json : list_text)(image, &rows, &out);
        print_report(&out);
    }
    VEC_FREE(&found);
    VEC_FREE(&rows);
}

void atrtool_ls(struct tool *tool, int argc, char **argv)
{
    bool deleted = false;
    bool json = false;
    const struct option options[] = {
        { "--deleted", .flag = &deleted },
        { "--json", .flag = &json },
        { 0 },
    };
    const struct command_line line = {
        ls_help, options, atrtool_warnings, "an image", 1, SIZE_MAX
    };
    struct strings operands;
    if (!options_parse(tool, &line, argc, argv, &operands))
        return;
    struct image_file image;
    if (image_open(&image, tool, operands.items[0]))
        list(&image, after_first(operands), deleted ? SELECT_BOTH : SELECT_LIVE, json);
    image_close(&image);
}

/* The parts of memory that are worth a remark when a segment loads into them. */
static const struct {
    uint16_t first, last;
    const char *name;
} regions[] = {
    { 0x0000, 0x00FF, "page 0" },         { 0x0100, 0x01FF, "the stack" },
    { 0x0200, 0x02DF, "OS variables" },   { 0x02E4, 0x05FF, "OS variables" },
    { 0x0600, 0x06FF, "page 6" },         { 0x0700, 0x1CFB, "DOS's memory" },
    { 0xA000, 0xBFFF, "BASIC's area" },   { 0xC000, 0xCFFF, "the OS ROM" },
    { 0xD000, 0xD7FF, "chip registers" }, { 0xD800, 0xFFFF, "the OS ROM" },
};

/* The last value that any segment gives to RUNAD, or -1. */
static long run_address(const struct xex *xex)
{
    long address = -1;
    for (size_t i = 0; i < xex->segments.count; i++) {
        long value = xex_vector(&xex->segments.items[i], XEX_RUNAD);
        address = value >= 0 ? value : address;
    }
    return address;
}

static void add_remarks(const struct xex_segment *segment, struct buf *out)
{
    const char *gap = "  ";
    const char *said = "";
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        if (xex_overlaps(segment, regions[i].first, regions[i].last) &&
            strcmp(regions[i].name, said) != 0) {
            buf_printf(out, "%sin %s", gap, said = regions[i].name);
            gap = "; ";
        }
    }
    if (xex_vector(segment, XEX_INITAD) >= 0) {
        buf_printf(out, "%sINITAD: calls $%04lX now", gap, xex_vector(segment, XEX_INITAD));
        gap = "; ";
    }
    if (xex_vector(segment, XEX_RUNAD) >= 0)
        buf_printf(out, "%sRUNAD: $%04lX", gap, xex_vector(segment, XEX_RUNAD));
}

static void describe_xex_text(const struct xex *xex, size_t file_size, struct buf *out)
{
    buf_printf(out, "Atari executable, %zu bytes\n\nsegment  offset  addresses    bytes\n",
               file_size);
    for (size_t i = 0; i < xex->segments.count; i++) {
        const struct xex_segment *segment = &xex->segments.items[i];
        buf_printf(out, "%7zu %7zu  $%04X-$%04X %6zu", i + 1, segment->offset, segment->first,
                   segment->last, xex_segment_size(segment));
        add_remarks(segment, out);
        buf_add_byte(out, '\n');
    }
    if (run_address(xex) >= 0)
        buf_printf(out, "\nOnce loaded, it runs at $%04lX.\n", run_address(xex));
    else
        buf_printf(out, "\nThere is no RUNAD%s.\n",
                   xex_sets(xex, XEX_INITAD) ? ": it runs through INITAD" : " and no INITAD");
}

static void add_address(struct json *json, const char *name, long address)
{
    if (address >= 0)
        json_number(json, name, (size_t)address);
    else
        json_text(json, name, NULL);
}

static void describe_xex_json(const struct xex *xex, size_t file_size, struct buf *out)
{
    struct json json = { .out = out };
    json_object(&json, NULL);
    json_text(&json, "container", "xex");
    json_number(&json, "size", file_size);
    add_address(&json, "run", run_address(xex));
    json_array(&json, "segments");
    for (size_t i = 0; i < xex->segments.count; i++) {
        const struct xex_segment *segment = &xex->segments.items[i];
        json_object(&json, NULL);
        json_number(&json, "offset", segment->offset);
        json_number(&json, "start", segment->first);
        json_number(&json, "end", segment->last);
        json_number(&json, "size", xex_segment_size(segment));
        add_address(&json, "init", xex_vector(segment, XEX_INITAD));
        add_address(&json, "run", xex_vector(segment, XEX_RUNAD));
        json_end(&json);
    }
    json_end(&json);
    json_end(&json);
}

/* A damaged file is an error, after the segments that come before the damage. */
static void describe_xex(struct tool *tool, const char *name, struct bytes file, bool json)
{
    struct xex xex;
    xex_read(&xex, file, name, &tool->diag);
    if (xex.segments.count > 0) {
        struct buf out = { 0 };
        (json ? describe_xex_json : describe_xex_text)(&xex, file.len, &out);
        print_report(&out);
    }
    xex_free(&xex);
}

static size_t count_files(const struct volume *volume)
{
    size_t count = 0;
    for (size_t i = 0; i < volume->nodes.count; i++)
        count += !volume->nodes.items[i]->is_folder && !volume->nodes.items[i]->deleted;
    return count;
}

static const char *path_or_null(struct image_file *image, const struct disk_node *node)
{
    return node != NULL ? node_path(node, &image->tool->arena) : NULL;
}

static const char *label_of(struct image_file *image)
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

static void describe_boot(struct image_file *image, struct buf *out)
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

static void describe_disk_text(struct image_file *image, struct buf *out)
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

static void describe_disk_json(struct image_file *image, struct buf *out)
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

static void describe_host_file(struct image_file *image, bool json)
{
    if (!image_read(image, false))
        return;
    struct bytes file = buf_bytes(&image->file);
    if (xex_has_signature(file)) {
        describe_xex(image->tool, image->path, file, json);
    } else if (image_decode(image)) {
        struct buf out = { 0 };
        (json ? describe_disk_json : describe_disk_text)(image, &out);
        print_report(&out);
    }
}

static void describe_disk_file(struct image_file *image, struct strings name, bool json)
{
    struct disk_nodes found = { 0 };
    bool ok = select_nodes(image, name, SELECT_LIVE, &found);
    if (ok && found.count > 1) {
        image_error(image, "%zu files match '%s'; name one", found.count, name.items[0]);
    } else if (ok) {
        struct arena *arena = &image->tool->arena;
        struct buf file = { 0 };
        image_warn_of_faults(image, found.items[0]);
        volume_read(&image->volume, found.items[0], &file);
        describe_xex(image->tool,
                     arena_printf(arena, "%s(%s)", image->path, node_path(found.items[0], arena)),
                     buf_bytes(&file), json);
        buf_free(&file);
    }
    VEC_FREE(&found);
}

void atrtool_info(struct tool *tool, int argc, char **argv)
{
    bool json = false;
    const struct option options[] = { { "--json", .flag = &json }, { 0 } };
    const struct command_line line = {
        info_help, options, atrtool_warnings, "an image or an executable", 1, 2
    };
    struct strings operands;
    if (!options_parse(tool, &line, argc, argv, &operands))
        return;
    struct image_file image;
    image_start(&image, tool, operands.items[0]);
    if (operands.count == 1)
        describe_host_file(&image, json);
    else if (image_open(&image, tool, operands.items[0]))
        describe_disk_file(&image, after_first(operands), json);
    image_close(&image);
}
