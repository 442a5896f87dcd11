#include "atrtool/image_file.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "atrtool/commands.h"
#include "common/base/file.h"
#include "common/base/path.h"

#define WARNING_LIMIT 20

void image_start(struct image *image, struct tool *tool, const char *path)
{
    *image = (struct image){ .tool = tool, .path = path, .lock = -1 };
}

void image_close(struct image *image)
{
    srcmap_free(&image->map);
    volume_close(&image->volume);
    disk_free(&image->disk);
    buf_free(&image->file);
    if (image->lock >= 0)
        close(image->lock);
}

void image_error(struct image *image, const char *format, ...)
{
    struct buf text = { 0 };
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&text, format, arguments);
    va_end(arguments);
    diag_file_error(&image->tool->diag, STATUS_BAD_INPUT, image->path, "%s", buf_str(&text));
    buf_free(&text);
}

/*
 * Closing any descriptor of a file drops its lock, so this one must do the reading too. Returns
 * false where the host cannot do that; reading or writing the usual way then says why.
 */
static bool read_under_lock(struct image *image)
{
    struct stat held;
    struct stat now;
    do {
        if (image->lock >= 0)
            close(image->lock);
        image->lock = open(image->path, O_RDWR);
        struct flock whole = { .l_type = F_WRLCK, .l_whence = SEEK_SET };
        if (image->lock < 0 || fcntl(image->lock, F_SETLKW, &whole) != 0 ||
            fstat(image->lock, &held) != 0 || stat(image->path, &now) != 0)
            return false;
    } while (held.st_ino != now.st_ino); /* the run before has replaced the file */
    if (!S_ISREG(held.st_mode) || held.st_size > FILE_SIZE_LIMIT)
        return false;
    buf_reserve(&image->file, (size_t)held.st_size);
    if (read(image->lock, image->file.data, (size_t)held.st_size) != held.st_size)
        return false;
    image->file.len = (size_t)held.st_size;
    return true;
}

bool image_read(struct image *image, bool for_edit)
{
    if (!path_is_standard(image->path)) {
        VEC_PUSH(&image->tool->inputs, image->path);
        if (for_edit && read_under_lock(image))
            return true;
    }
    return file_read(image->path, &image->file, &image->tool->diag);
}

bool image_decode(struct image *image)
{
    if (!disk_read(&image->disk, buf_bytes(&image->file), image->path, &image->tool->diag))
        return false;
    image->has_volume = volume_open(&image->volume, &image->disk);
    if (image->has_volume)
        image->boot = boot_find(&image->volume);
    return true;
}

static bool open_volume(struct image *image, struct tool *tool, const char *path, bool for_edit)
{
    image_start(image, tool, path);
    if (!image_read(image, for_edit) || !image_decode(image))
        return false;
    if (!image->has_volume)
        image_error(image, "the disk has no DOS 2, MyDOS or SpartaDOS file system");
    return image->has_volume;
}

bool image_open(struct image *image, struct tool *tool, const char *path)
{
    return open_volume(image, tool, path, false);
}

bool image_is_editable(struct image *image)
{
    if (image->disk.container == DISK_DCM || image->disk.gzipped)
        image_error(image, "a %s archive can only be read; atrtool convert makes an ATR of it",
                    image->disk.gzipped ? "gzip" : "DCM");
    else if (image->volume.lacks_sectors)
        image_error(image,
                    "the image ends at sector %u, and writing it would hide that files "
                    "have lost their later sectors",
                    (unsigned)image->disk.sectors_present);
    else
        return true;
    return false;
}

bool image_open_for_edit(struct image *image, struct tool *tool, const char *path)
{
    if (!open_volume(image, tool, path, true) || !image_is_editable(image))
        return false;
    image_warn_of_faults(image, image->volume.root);
    image_adopt_map(image, path, buf_bytes(&image->file));
    return true;
}

static bool is_within(const struct node *node, const struct node *folder)
{
    while (node != NULL && node != folder)
        node = node->parent;
    return node != NULL || folder->parent == NULL;
}

void image_warn_of_faults(struct image *image, const struct node *node)
{
    size_t shown = 0;
    for (size_t i = 0; i < image->volume.faults.count && shown <= WARNING_LIMIT; i++) {
        const struct fault *fault = &image->volume.faults.items[i];
        if (!is_within(fault->node, node))
            continue;
        if (shown++ < WARNING_LIMIT)
            diag_file_warn(&image->tool->diag, W_DAMAGE, image->path, "sector %u: %s",
                           (unsigned)fault->sector, fault->message);
        else
            diag_file_warn(&image->tool->diag, W_DAMAGE, image->path,
                           "there are more faults; atrtool check lists them");
    }
}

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
                   srcmap_read(&image->map, path, buf_bytes(&text), &tool->arena, &quiet);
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
    if (old == boot->program)
        boot->program = replacement;
    else if (old == boot->dos)
        boot->dos = boot->kind == BOOT_DOS ? replacement : NULL;
    else
        return;
    image->boot_changed = true;
    if (replacement != boot->program && replacement != boot->dos)
        replacement = NULL;
    if (replacement == NULL)
        diag_file_warn(&image->tool->diag, W_BOOT, image->path, "the disk no longer starts %s",
                       node_path(old, &image->tool->arena));
}

/* An XFD has no header, so a reader must be able to tell its shape from the rest. */
static bool reads_back(const struct image *image, struct bytes xfd)
{
    struct disk again;
    struct diag quiet = { 0 };
    bool same = disk_read(&again, xfd, NULL, &quiet) && again.container == DISK_XFD &&
                again.geometry.sector_size == image->disk.geometry.sector_size;
    disk_free(&again);
    return same;
}

/* With the image's name left out of a command, the first file would be taken for it. */
static bool is_other_file(const char *path)
{
    struct stat info;
    if (path_has_ending(path, ".atr") || path_has_ending(path, ".xfd") || path_is_standard(path) ||
        stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0)
        return false;
    struct buf file = { 0 };
    struct diag quiet = { 0 };
    bool is_image = file_read(path, &file, &quiet) && disk_is_image(buf_bytes(&file));
    buf_free(&file);
    return !is_image;
}

void image_write_new(struct image *image, struct output_options *output)
{
    struct diag *diag = &image->tool->diag;
    bool xfd = path_has_ending(output->path, ".xfd");
    if (path_has_ending(output->path, ".dcm") || path_has_ending(output->path, ".gz") ||
        path_has_ending(output->path, ".xex")) {
        diag_file_error(diag, STATUS_USAGE, output->path,
                        "this is the name of the image to write, which must be an ATR or an XFD");
        return;
    }
    if (is_other_file(output->path))
        diag_file_error(diag, STATUS_BAD_INPUT, output->path,
                        "the file is there already, and is not a disk image to be replaced");
    struct buf media = disk_take_file(&image->disk, xfd ? DISK_XFD : DISK_ATR);
    if (xfd && !reads_back(image, buf_bytes(&media)))
        diag_file_error(diag, STATUS_BAD_INPUT, output->path,
                        "an XFD has no header to record this disk's sector size; write an ATR");
    output->map = image->has_map && !path_is_standard(output->path);
    output_write(image->tool, output, buf_bytes(&media), &image->map);
    buf_free(&media);
}

static bool write_map(struct image *image, struct bytes media)
{
    const char *path = srcmap_path(&image->tool->arena, image->path);
    struct buf text = { 0 };
    srcmap_write(&image->map, path, media, &text);
    bool ok = file_write(path, buf_bytes(&text), &image->tool->diag);
    buf_free(&text);
    return ok;
}

bool image_write_back(struct image *image)
{
    struct buf media = disk_take_file(&image->disk, image->disk.container);
    /* The map goes first: a failure must leave the image as it was, and a stale map is harmless. */
    bool with_map = image->has_map && !path_is_standard(image->path);
    bool ok = (!with_map || write_map(image, buf_bytes(&media))) &&
              file_write(image->path, buf_bytes(&media), &image->tool->diag);
    buf_free(&media);
    return ok;
}

void image_save(struct image *image)
{
    if (image->tool->diag.errors > 0)
        return;
    if (image->boot_changed)
        boot_store(&image->volume, &image->boot);
    volume_commit(&image->volume);
    image_write_back(image);
}
