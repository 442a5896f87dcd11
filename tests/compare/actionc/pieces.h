/* An ACTION! source cut into tokens, so that it can be printed again with changes. */
#ifndef TESTS_COMPARE_ACTIONC_PIECES_H
#define TESTS_COMPARE_ACTIONC_PIECES_H

#include "common/base/memory.h"

struct piece {
    struct bytes gap; /* the blanks and comments before it */
    struct bytes text;
};

struct pieces {
    struct buf source;
    VEC(struct piece) list; /* the last has no text */
};

/* Reads standard input. Rows may end in LF or in the Atari's line end. */
void pieces_read(struct pieces *pieces);
void pieces_free(struct pieces *pieces);

bool piece_is(struct piece piece, const char *word);

/* Prints the gap, and then the text or, if it is not NULL, `instead`. */
void piece_print(struct piece piece, const char *instead);

#endif
