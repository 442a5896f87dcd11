/* The layout that DOS 2.0, DOS 2.5 and MyDOS share. */
#ifndef COMMON_DISK_DOS2_H
#define COMMON_DISK_DOS2_H

#include "common/disk/file_system.h"

enum {
    DOS2_VTOC_SECTOR = 360,
    DOS2_ROOT_SECTOR = 361,
    DOS2_FOLDER_SECTORS = 8,
    DOS2_FOLDER_BYTES_A_SECTOR = 128, /* whatever its size */
    DOS2_TRAILER_SIZE = 3,
    DOS2_MIN_SECTORS = DOS2_ROOT_SECTOR + DOS2_FOLDER_SECTORS,
    DOS25_HIGH_FIRST = 720, /* the first sector that DOS 2.0 does not know */
    DOS2_SHORT_LINK_MAX = 1023,
};

/* dos2.c */
bool dos2_entry_is_plausible(const struct disk *disk, const uint8_t *entry);
void dos2_read_folder(struct volume *volume, struct node *folder);
bool dos2_is_for_dos25_alone(const struct volume *volume, const struct node *file);

/* dos2_vtoc.c */
bool dos2_vtoc_is_plausible(const struct disk *disk);
enum volume_format dos2_format_of(const struct disk *disk);
bool dos2_has_long_links(const struct volume *volume);
void dos2_format(struct disk *disk, enum volume_format format);
void dos2_read_vtoc(struct volume *volume);
void dos2_write_vtoc(struct volume *volume);

/* dos2_relatives.c */
const char *dos2_why_unknown(const struct volume *volume, struct arena *arena);

/* dos2_chain.c */
void dos2_trace(struct volume *volume, struct node *node);
enum edit_result dos2_store_links(struct volume *volume, struct node *node);
void dos2_gather_lost(struct volume *volume, uint32_t first, struct node *file);

#endif
