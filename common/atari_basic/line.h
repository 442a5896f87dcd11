/* One line of Atari BASIC: from what was typed to its tokens, and back to what LIST shows. */
#ifndef COMMON_ATARI_BASIC_LINE_H
#define COMMON_ATARI_BASIC_LINE_H

#include "common/atari_basic/tokens.h"
#include "common/base/memory.h"

#define ATARI_NAME_LIMIT 128
#define ATARI_ENTERED_LIMIT 254 /* characters that ENTER reads as one line */

/* names.c */

/* The first byte of a variable's value. DIM adds 1 to it. */
enum atari_type {
    ATARI_SCALAR = 0x00,
    ATARI_ARRAY = 0x40,
    ATARI_STRING = 0x80,
};

/* The names of the variables, in the order of their first entry. All zeros is an empty one. */
struct atari_names {
    struct buf table; /* as stored: "$" or "(" is part of a name, and its last byte has bit 7 */
    size_t count;
    uint32_t starts[ATARI_NAME_LIMIT + 1];
};

/* Fills an empty one from a stored table. */
void atari_names_read(struct atari_names *names, struct bytes table);

/* The index of a name that is given without bit 7. A new one is added; -1 if there is no room. */
int atari_names_enter(struct atari_names *names, struct bytes name);

/* Appends a name without its bit 7, or nothing if there is no such index. */
void atari_names_spell(const struct atari_names *names, size_t index, struct buf *out);
enum atari_type atari_names_type(const struct atari_names *names, size_t index);

/* Forgets all but the first `count`. */
void atari_names_keep(struct atari_names *names, size_t count);
void atari_names_free(struct atari_names *names);

/* tokenize.c */

enum atari_verdict {
    ATARI_LINE_TAKEN,
    ATARI_LINE_REFUSED, /* BASIC stores it all the same, as an ERROR- line */
    ATARI_LINE_BLANK,
    ATARI_LINE_NUMBER_ALONE, /* which deletes that line */

    /* For these nothing is stored, and BASIC reports an error. */
    ATARI_LINE_BAD_NUMBER,     /* 3 */
    ATARI_LINE_TOO_MANY_NAMES, /* 4 */
    ATARI_LINE_TOO_LONG,       /* 14 */
    ATARI_LINE_TOO_DEEP,       /* 14 */
};

/* What the grammar would have taken, beside single tokens. */
enum atari_wanted {
    ATARI_WANTS_STATEMENT = ITEM_COUNT,
    ATARI_WANTS_NUMBER, /* any expression */
    ATARI_WANTS_STRING,
    ATARI_WANTS_VARIABLE,
    ATARI_WANTS_SCALAR,
};

struct atari_line {
    enum atari_verdict verdict;
    unsigned number; /* ATARI_DIRECT_LINE if it has none */
    size_t size;
    uint8_t bytes[ATARI_LINE_LIMIT];
    uint16_t origins[ATARI_LINE_LIMIT]; /* where each token starts in the text */

    /* For a line that is not taken: the furthest place that the grammar reached. */
    size_t reached;
    uint8_t wanted;         /* there: a token, or an `enum atari_wanted` */
    size_t statement_count; /* with the one at fault */
    uint8_t statement;      /* the last of those */
    size_t statement_start; /* in the text */
};

/* `text` has no ATARI_EOL in it. A refused line adds no names, but one with an error does. */
void atari_tokenize(struct bytes text, struct atari_names *names, struct atari_line *line);

/* list.c */

/* Appends what LIST shows of a stored line, without the ATARI_EOL. Any bytes are safe. */
void atari_list_line(struct bytes line, const struct atari_names *names, struct buf *out);

#endif
