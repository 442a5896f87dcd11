/* A recording of a cassette, turned into the file that its machine loads. */
#ifndef PLAYER_HOST_CASSETTE_FILE_H
#define PLAYER_HOST_CASSETTE_FILE_H

#include "common/base/diag.h"

/*
 * Appends a TZX or a .o file. `pick` is the text after the slash in RECORDING/2, or NULL for the
 * first program. Any doubt about that program is an error.
 */
bool cassette_file_make(const char *name, struct bytes sound, const char *pick, struct buf *file,
                        struct diag *diag);

#endif
