/* Whole files in and out. The path "-" is standard input or output. Failures are reported. */
#ifndef COMMON_HOST_FILE_H
#define COMMON_HOST_FILE_H

#include "common/base/diag.h"

/* Appends the file to `out`. */
bool file_read(const char *path, struct buf *out, struct diag *diag);

/* Replaces the file in one step, so that a failure or a kill leaves the old one whole. */
bool file_write(const char *path, struct bytes contents, struct diag *diag);

/* Makes a folder and any parents that are missing. */
bool file_make_folder(const char *path, struct diag *diag);

/* Appends the names in a folder, sorted by their bytes, without "." and "..". */
bool file_list_folder(const char *path, struct arena *arena, struct strings *names,
                      struct diag *diag);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
bool file_is_regular(const char *path);

/* A number that changes when the file does; 0 if there is no such file. */
uint64_t file_stamp(const char *path);

/* Whether both paths exist and lead to one file. */
bool file_is_same(const char *a, const char *b);

/* Whether the path leads to what standard output or standard error is writing to. */
bool file_is_standard_stream(const char *path);
bool file_is_link(const char *path);

/*
 * A short text in an extended attribute. Where the system has none, setting does nothing and
 * getting fails.
 */
void file_set_attribute(const char *path, const char *name, const char *value);
bool file_get_attribute(const char *path, const char *name, char *value, size_t size);

/* Maps a regular file that is over FILE_SIZE_LIMIT. For any other it fails, and says nothing. */
bool file_map_large(const char *path, struct bytes *contents);
void file_unmap(struct bytes contents);

/* The same path, made to end with the name of what it leads to, and not with ".", ".." or "/". */
const char *path_by_own_name(struct arena *arena, const char *path);

/* How to write `path` inside `file`, so that both can move together. */
const char *path_seen_from(struct arena *arena, const char *file, const char *path);

#endif
