/*
 * The file that SAVE writes: seven words that say where BASIC's tables were, and then the tables.
 *
 *     0, names, the end of the names, values, lines, the line that was running, the end
 *
 * The last of the lines is the latest direct command.
 */
#ifndef COMMON_ATARI_BASIC_PROGRAM_H
#define COMMON_ATARI_BASIC_PROGRAM_H

#include "common/atari_basic/line.h"
#include "common/base/diag.h"

#define ATARI_SAVE_HEADER 14
#define ATARI_VALUE_SIZE 8 /* an `enum atari_type`, the index, and six bytes */

/* Each points into the file. */
struct atari_program {
    struct bytes names; /* without the final 0 */
    struct bytes values;
    struct bytes lines;  /* up to the last that is whole, without the direct command */
    struct bytes hidden; /* the rest, if protection has given a line an impossible size */
    size_t size;         /* of all the tables, in the machine's memory */
};

/* Whether what is left of the lines starts with the direct command, or has none. */
static inline bool atari_is_past_last_line(struct bytes lines)
{
    return lines.len < 2 || get_le16(lines.data) > ATARI_LAST_LINE;
}

/* Whether it starts with such seven words. It may still be cut short, or of another dialect. */
bool atari_program_is_recognised(struct bytes file);

/* The first token of a line that Atari BASIC lacks; or -1. */
int atari_foreign_token(struct bytes line);

/*
 * Reports a file that LOAD would refuse as bad input, and one with the tokens of another dialect,
 * such as Turbo-BASIC XL, with STATUS_HOST.
 */
bool atari_program_read(struct atari_program *program, const char *name, struct bytes file,
                        struct diag *diag);

/* Appends the file of a program that has never run. */
void atari_program_write(const struct atari_names *names, struct bytes lines, struct buf *out);

#endif
