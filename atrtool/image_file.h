/* A disk image in a host file: opened, perhaps changed in memory, and saved in one step. */
#ifndef ATRTOOL_IMAGE_FILE_H
#define ATRTOOL_IMAGE_FILE_H

#include "common/disk/boot.h"
#include "common/host/output.h"

#define W_DAMAGE "damage"
#define W_SHORT_NAME "short-name"
#define W_SKIPPED_FILE "skipped-file"
#define W_STALE_MAP "stale-map"
#define W_BOOT "boot"

struct image {
    struct tool *tool;
    const char *path;
    struct buf file; /* as it was read */
    int lock;        /* a descriptor, or -1 */

    struct disk disk;
    bool has_volume;
    struct volume volume;
    struct boot boot;
    bool boot_changed;

    struct srcmap map; /* of the program that the disk starts */
    bool has_map;
};

/* An image is to be closed whether or not any of these succeeds. */
void image_start(struct image *image, struct tool *tool, const char *path);
void image_close(struct image *image);

void image_error(struct image *image, const char *format, ...) PRINTF_LIKE(2, 3);

/* The path without any ".gz", to name an output after. */
const char *image_unpacked_path(struct tool *tool, const char *path);

/* Reads the host file. For an edit, other runs then wait, so that neither undoes the other. */
bool image_read(struct image *image, bool for_edit);

/* Finds the sectors in what was read, and the file system if there is one. */
bool image_decode(struct image *image);

/* All three steps, and a file system is required. */
bool image_open(struct image *image, struct tool *tool, const char *path);
bool image_open_for_edit(struct image *image, struct tool *tool, const char *path);

/* Reports an image that cannot be written back without loss. */
bool image_is_editable(struct image *image);

/* The faults of one node and what is in it; for the root, all of them. */
void image_warn_of_faults(struct image *image, const struct node *node);

/* image_program.c */

/* Takes MEDIA.map as the image's own, if that describes `media`. */
void image_adopt_map(struct image *image, const char *media_path, struct bytes media);

/* Call when a file goes. The boot sectors follow it to `replacement`, which may be NULL. */
void image_file_replaced(struct image *image, const struct node *old, struct node *replacement);

/* The file that the disk starts, or NULL. */
const struct node *image_program(const struct image *image);

/* image_write.c. After any of these three the disk has no sectors left. */

/* Writes the image and its map as a builder does: an XFD if that is the ending, else an ATR. */
void image_write_new(struct image *image, struct output_options *output);

/* Writes the image over its file, and its map. */
bool image_write_back(struct image *image);

/* Completes an edit, unless there has been an error. */
void image_save(struct image *image);

#endif
