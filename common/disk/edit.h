/*
 * Changes to a volume. After a refusal it may be half changed: the caller then drops the disk,
 * which is only in memory. No edit writes to a sector that has two users.
 */
#ifndef COMMON_DISK_EDIT_H
#define COMMON_DISK_EDIT_H

#include "common/disk/volume.h"

enum edit_result {
    EDIT_DONE,
    EDIT_DISK_FULL,
    EDIT_FOLDER_FULL,
    EDIT_NAME_TAKEN,
    EDIT_TOO_LARGE,
    EDIT_TOO_DEEP,
    EDIT_NO_FOLDERS,
    EDIT_INTO_ITSELF,
    EDIT_DAMAGED,
    EDIT_CROSS_LINKED,
};

enum store_style {
    STORE_PLAIN,
    STORE_IN_ONE_RUN,  /* consecutive sectors */
    STORE_SHORT_LINKS, /* these two whatever a MyDOS disk of its size would use */
    STORE_LONG_LINKS,
};

/* For a message: "the disk is full". */
const char *edit_result_text(enum edit_result result);

enum edit_result volume_add_file(struct volume *volume, struct node *folder,
                                 const struct disk_name *name, struct bytes contents,
                                 enum store_style style, struct node **added);
enum edit_result volume_add_folder(struct volume *volume, struct node *folder,
                                   const struct disk_name *name, struct node **added);

/* A folder goes with all that is in it. */
enum edit_result volume_remove(struct volume *volume, struct node *node);
enum edit_result volume_move(struct volume *volume, struct node *node, struct node *folder,
                             const struct disk_name *name);
enum edit_result volume_set_lock(struct volume *volume, struct node *node, bool locked);

/* Writes the free map and its counts. Call it after the last edit. */
void volume_commit(struct volume *volume);

/*
 * Mends what it can without changing what any file reads as, and opens the volume again, so that
 * `faults` has those that remain. Sectors that hold data but belong to no file become LOSTn.CHK.
 */
void volume_repair(struct volume *volume);

#endif
