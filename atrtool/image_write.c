/* An image and its map, written to the host. */
#include <sys/stat.h>

#include "atrtool/image_file.h"
#include "common/base/path.h"
#include "common/host/file.h"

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
    static const char *const endings[] = { ".atr", ".xfd", NULL };
    if (!output_check_options(image->tool, output, "an Atari disk image", endings))
        return;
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

bool image_write_back(struct image *image)
{
    struct buf media = disk_take_file(&image->disk, image->disk.container);
    /* The map goes first: a failure must leave the image as it was, and a stale map is harmless. */
    bool with_map = image->has_map && !path_is_standard(image->path);
    bool ok =
        (!with_map || map_file_write(image->tool, image->path, buf_bytes(&media), &image->map)) &&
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
