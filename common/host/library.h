/*
 * The formats that other people's libraries read. Those libraries and their codecs take longer to
 * load than a listing takes to build, so each is loaded when its first file is opened.
 */
#ifndef COMMON_HOST_LIBRARY_H
#define COMMON_HOST_LIBRARY_H

#include "common/sound/recording.h"

/* A recording for libsndfile to read. Nothing is read until the decoder asks. */
struct sound_source sound_file_source(const char *name, struct bytes file);

struct zip_member {
    const char *name; /* in UTF-8 */
    uint64_t entry;   /* its offset in the archive's directory */
};

/* A zip archive, which zlib's minizip reads. */
struct zip {
    const char *name;
    struct bytes file;
    struct zip_member *members;
    size_t count;
};

bool zip_has_signature(struct bytes file);

/* Reads the directory into the arena. */
bool zip_open(struct zip *zip, const char *name, struct bytes file, struct arena *arena,
              struct diag *diag);

/* Appends a member, which may be up to FILE_SIZE_LIMIT. */
bool zip_unpack(const struct zip *zip, const struct zip_member *member, struct buf *out,
                struct diag *diag);

/* The first of `names`, which ends with NULL, that the system has; or NULL. */
void *shared_library_open(const char *const *names);

/* Sets the function pointer at `function`. False if the library has no such function. */
bool shared_library_find(void *library, const char *name, void *function);

/* Bytes that a library can read and seek in. They may have come from a pipe or an archive. */
struct memory_file {
    struct bytes bytes;
    int64_t at; /* may be past the end */
};

/* `whence` is as for fseek(). Returns the new offset, or -1. */
int64_t memory_file_seek(struct memory_file *file, int64_t offset, int whence);
int64_t memory_file_read(struct memory_file *file, void *out, int64_t count);

#endif
