/* The disk that the player makes for a bare program, which is an executable or in BASIC. */
#ifndef COMMON_DISK_PROGRAM_DISK_H
#define COMMON_DISK_PROGRAM_DISK_H

#include "common/disk/boot.h"

struct disk_file {
    const char *name; /* a host's; it is cut to 8.3 */
    struct bytes contents;
};

/* Whether the executable loads nothing over our loader and DOS. */
bool disk_program_leaves_room_for_dos(struct bytes program);

/*
 * Makes a disk with our loader to start the program, and our DOS to be its D: drive.
 * The disk is a single-density one if that leaves half of it free, and else a large MyDOS one.
 * With no files, a program that loads over the DOS gets the loader alone. Free `disk` whatever
 * the result. The warnings are W_XEX_TAIL and W_NO_RUN_ADDRESS.
 */
bool disk_for_program(struct disk *disk, struct bytes program, const char *program_name,
                      const struct disk_file *files, size_t count, struct diag *diag);

#endif
