/* From the text of a listing to the programs in it. */
#ifndef ZXTAP_LISTING_PROGRAM_H
#define ZXTAP_LISTING_PROGRAM_H

#include "common/media/srcmap.h"
#include "common/media/tape.h"
#include "common/text/text.h"
#include "zxtap/basic/tokenizer.h"
#include "zxtap/zxtap.h"

#define W_LINE_ORDER "line-order"
#define W_REPEATED_LINE "repeated-line"
#define W_EMPTY_LINE "empty-line"

#define PROGRAM_LIMIT 1000
#define LAST_LINE ZXTAP_LAST_LINE
#define LINE_HEAD_SIZE 4 /* the number and the length */
#define UNSET (-1)

struct builder;

struct listing_options {
    struct zxtap_options given;

    /* Both or neither. The function gets each program once it is laid out. */
    struct proof *proof;
    void (*proofread)(struct builder *b);
};

struct program_line {
    unsigned number;
    uint32_t start, body, end;         /* in the text */
    uint32_t stored, size;             /* in `tokenized.bytes` */
    uint32_t stated_size;              /* for its length field */
    uint32_t finding, finding_end;     /* in `tokenized.findings` */
    uint32_t statement, statement_end; /* in `tokenized.statements` */
    uint32_t miss, miss_end;           /* in the names' misses */
};

/* All zeros is empty. */
struct program {
    struct tape_header header;
    struct buf bytes; /* the lines, then the variables */

    /* How it was made. The lines are in the order in which they are stored. */
    VEC(struct program_line) lines;
    struct tokenized tokenized;
};

struct programs {
    struct program *items;
    size_t count, capacity;
};

/* Appends at least one program. The map, unless it is NULL, describes the first. */
void programs_build(struct programs *programs, const struct text *listing,
                    const struct listing_options *options, struct srcmap *map, struct diag *diag);
void programs_free(struct programs *programs);

/* The most bytes of program and variables that LOAD takes on a machine just switched on. */
size_t program_size_limit(enum machine machine);

#endif
