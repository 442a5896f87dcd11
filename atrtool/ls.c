/* atrtool ls */
#include <string.h>

#include "atrtool/commands.h"
#include "atrtool/select.h"
#include "common/base/json.h"

static const char help[] =
    "usage: atrtool ls IMAGE [NAME]... [--deleted] [--json]\n"
    "\n"
    "Lists each file with its bytes and sectors, and each folder with its contents.\n"
    "\n"
    "  --deleted    show deleted files too, and whether they can be recovered\n"
    "  --json       one object: the format, the free space and the files\n"
    "\n"
    "example: atrtool ls work.atr '*.ACT'\n";

static void gather(struct node *node, enum selection selection, struct nodes *rows)
{
    if (node->parent != NULL)
        VEC_PUSH(rows, node);
    for (size_t i = 0; i < node->children.count; i++) {
        if (is_selected(node->children.items[i], selection))
            gather(node->children.items[i], selection, rows);
    }
}

/* Such a node is listed with its folder. */
static bool is_inside_any(const struct node *node, const struct nodes *folders)
{
    for (const struct node *above = node->parent; above != NULL; above = above->parent) {
        if (nodes_have(folders, above))
            return true;
    }
    return false;
}

/* NULL if the entry has no date. */
static const char *date_of(const struct node *node, struct arena *arena)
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

static bool is_recoverable(const struct node *node)
{
    return node->deleted && !node->incomplete && !node->is_folder;
}

static void add_row(struct image *image, const struct node *node, int width, struct buf *out)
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
        node == image->boot.dos || node == image_program(image) ? "boot" : NULL,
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

static void list_text(struct image *image, const struct nodes *rows, struct buf *out)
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

static void add_object(const struct node *node, struct arena *arena, struct json *json)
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
        json_flag(json, "recoverable", is_recoverable(node));
    json_end(json);
}

static void list_json(struct image *image, const struct nodes *rows, struct buf *out)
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

static void list(struct image *image, struct arguments names, enum selection selection, bool json)
{
    struct nodes found = { 0 };
    struct nodes rows = { 0 };
    image_warn_of_faults(image, image->volume.root);
    if (names.count == 0)
        VEC_PUSH(&found, image->volume.root);
    select_nodes(image, names, selection, &found);
    for (size_t i = 0; i < found.count; i++) {
        /* The matches of one name all have one depth. */
        if (names.count < 2 || !is_inside_any(found.items[i], &found))
            gather(found.items[i], selection, &rows);
    }
    if (found.count > 0) {
        struct buf out = { 0 };
        (json ? list_json : list_text)(image, &rows, &out);
        print_report(&out);
    }
    VEC_FREE(&found);
    VEC_FREE(&rows);
}

void command_ls(struct tool *tool, int argc, char **argv)
{
    bool deleted = false;
    bool json = false;
    const struct option options[] = {
        { "--deleted", .flag = &deleted },
        { "--json", .flag = &json },
        { 0 },
    };
    const struct command_line line = { help, options, atrtool_warnings, "an image", 1, SIZE_MAX };
    struct arguments operands;
    if (!options_parse(tool, &line, argc, argv, &operands))
        return;
    struct image image;
    if (image_open(&image, tool, operands.items[0]))
        list(&image, after_first(operands), deleted ? SELECT_BOTH : SELECT_LIVE, json);
    image_close(&image);
}
