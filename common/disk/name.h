/* File names on a disk: eight bytes and three, padded with spaces. They need not be text. */
#ifndef COMMON_DISK_NAME_H
#define COMMON_DISK_NAME_H

#include "common/base/memory.h"

#define DISK_BASE_SIZE 8
#define DISK_NAME_SIZE 11

struct disk_name {
    uint8_t bytes[DISK_NAME_SIZE];
};

/* Room for every byte escaped, the dot and a NUL. */
struct disk_name_text {
    char text[3 * DISK_NAME_SIZE + 2];
};

/*
 * NAME.EXT, with %XX for each byte that is not plain in a host's file name. It is never empty,
 * "." or "..", holds no separator, and differs for different names.
 */
struct disk_name_text disk_name_spell(const struct disk_name *name);

/*
 * The nearest name that a DOS can open: capitals and digits, and with `underscore` also "_" and
 * "@". Returns whether nothing but the letter case was lost. The result may be blank.
 */
bool disk_name_make(struct disk_name *name, const char *text, size_t len, bool underscore);

/* For a name that the program itself spells. */
struct disk_name disk_name_of(const char *text);

bool disk_name_is_blank(const struct disk_name *name);
bool disk_name_equals(const struct disk_name *a, const struct disk_name *b);

/* Compares with the spelled name, in any letter case. As in DOS, "*.*" matches every name. */
bool disk_name_matches(const struct disk_name *name, const char *pattern, size_t len);

#endif
