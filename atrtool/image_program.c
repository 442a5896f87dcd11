/* The program that a disk starts, and its source map, followed through edits. */
#include "atrtool/image_file.h"
#include "common/base/path.h"
#include "common/host/file.h"

void image_adopt_map(struct image *image, const char *media_path, struct bytes media)
{
    struct tool *tool = image->tool;
    const char *path = srcmap_path(&tool->arena, media_path);
    srcmap_free(&image->map);
    image->has_map = false;
    if (path_is_standard(media_path) || !file_exists(path))
        return;
    /* Linkers write other kinds of map under the same name. */
    struct buf text = { 0 };
    struct diag quiet = { 0 };
    bool is_ours = file_read(path, &text, &quiet) &&
                   map_file_read(&image->map, path, buf_bytes(&text), &tool->arena, &quiet);
    buf_free(&text);
    image->has_map = is_ours && srcmap_describes(&image->map, media);
    if (is_ours && !image->has_map && media_path != image->path)
        diag_file_warn(&tool->diag, W_STALE_MAP, path,
                       "this map is for another build of %s, and is not carried over", media_path);
}

const struct node *image_program(const struct image *image)
{
    const struct disk_name names[] = { disk_name_of("AUTORUN.SYS"), disk_name_of("AUTORUN.AR0") };
    bool has_dos = image->boot.kind == BOOT_DOS || image->boot.kind == BOOT_OTHER;
    const struct node *program = image->boot.program;
    for (size_t i = 0; i < COUNT_OF(names) && has_dos && program == NULL; i++)
        program = node_child(image->volume.root, &names[i]);
    return program;
}

void image_file_replaced(struct image *image, const struct node *old, struct node *replacement)
{
    struct boot *boot = &image->boot;
    if (old != boot->program && old != boot->dos)
        return;
    struct node **started = old == boot->program ? &boot->program : &boot->dos;
    /* Our loader can start no DOS but its own. */
    *started = old == boot->program || boot->kind == BOOT_DOS ? replacement : NULL;
    image->boot_changed = true;
    if (*started == NULL)
        diag_file_warn(&image->tool->diag, W_BOOT, image->path, "the disk no longer starts %s",
                       node_path(old, &image->tool->arena));
}
