/* Media as archives distribute them: plain, gzipped, or in a zip, named as ARCHIVE.zip/MEMBER. */
#ifndef PLAYER_HOST_MEDIA_H
#define PLAYER_HOST_MEDIA_H

#include "common/host/tool.h"
#include "player/machine/machine.h"

/*
 * Reads and unpacks into the arena. A zip by itself will do if it holds just one medium. A
 * recording becomes a tape or a program; RECORDING/2 starts at its second.
 */
bool media_read(struct tool *tool, const char *path, struct named_bytes *media);

/* Whether a file that is found in a folder should be media, or an archive of some. */
bool media_is_wanted(const char *path);

/* For ARCHIVE.zip/MEMBER or RECORDING/N, the file. Otherwise the path itself. */
const char *media_host_file(struct arena *arena, const char *path);

/* Appends the paths of the media in a zip. False, with nothing reported, for any other file. */
bool media_list_zip(const char *path, struct arena *arena, struct strings *paths);

#endif
