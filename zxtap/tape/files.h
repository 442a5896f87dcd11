/* The files on a tape: each a header and the block after it. Adding them, and finding them. */
#ifndef ZXTAP_TAPE_FILES_H
#define ZXTAP_TAPE_FILES_H

#include "common/media/tape.h"
#include "common/text/build.h"

#define SCREEN_ADDRESS 16384
#define SCREEN_SIZE 6912
#define UNUSED_PARAMETER 0x8000

struct tape_file {
    struct tape_header header;
    struct bytes contents;
};

/* Each reads a host file and names the tape's file after it. The contents are in the arena. */
bool tape_file_from_code(struct build *build, const char *path, long address,
                         struct tape_file *file);
bool tape_file_from_code_or_dump(struct build *build, const char *path, long address,
                                 struct tape_file *file);
bool tape_file_from_screen(struct build *build, const char *path, struct tape_file *file);
bool tape_file_from_array(struct build *build, const char *path, struct tape_file *file);

/* For an array's header: the kind and letter with which the variable starts in memory. */
unsigned array_first_byte(const struct tape_header *header);

/* Appends the text that tape_file_from_array() takes; false if no text gives this file's contents.
 */
bool tape_file_spell_array(const struct tape_file *file, struct buf *out);

void tap_add_file(struct buf *tap, const struct tape_file *file);

/* What is wrong with a block of data taken alone, or NULL. The text is in the arena. */
const char *block_fault(struct arena *arena, const struct tape_block *block);

/* The index of the next block after `index` that holds data, or the count of blocks. */
size_t next_data_block(const struct tape *tape, size_t index);

/* Why the block after the header at `index` is not its data; NULL, with `file` filled, if it is. */
const char *find_file(struct arena *arena, const struct tape *tape, size_t index,
                      struct tape_file *file);

#endif
