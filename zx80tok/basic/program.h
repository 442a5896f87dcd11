/*
 * From a clean listing to a ZX80 program, and the .o file that it makes. lexer.h, beside this,
 * turns one line into bytes; common/basic sees to the numbers, the order and the labels.
 */
#ifndef ZX80TOK_BASIC_PROGRAM_H
#define ZX80TOK_BASIC_PROGRAM_H

#include "common/zx80/image.h"
#include "zx80tok/basic/lexer.h"

#define W_EMPTY_PROGRAM "empty-program"
#define W_EMPTY_REM "empty-rem"
#define W_LOWER_CASE "lower-case"
#define W_NEWLINE_IN_REM "newline-in-rem"

/* All zeros is an empty program. */
struct zx80_program {
    struct basic_listing listing;
    struct buf stored;     /* the bytes of the listing's lines, each with its number */
    bool *is_empty_remark; /* for each of the listing's rows */

    struct buf variables; /* without the byte that ends them */
    struct buf end;       /* that byte, where it is not the usual one */
    struct buf system;    /* the system variables, where they are not the usual ones */
    struct buf excess;    /* bytes after the end of the file proper */
    unsigned seed;
};

const struct listing_rules *zx80tok_rules(enum zx80_notation notation);

/*
 * Reports every line that the machine would refuse, and lends the labels to the dialect. `proof`
 * may be NULL. The text must last as long as the program.
 */
void zx80tok_parse(struct zx80_program *program, struct zx80_dialect *dialect,
                   const struct text *text, struct proof *proof, struct diag *diag);

/* Adds a REM that holds machine code. False if there is a line of that number already. */
bool zx80tok_add_code(struct zx80_program *program, unsigned number, struct bytes code);

/* Appends the .o file, and returns its size without the excess. */
size_t zx80tok_link(struct zx80_program *program, struct buf *file);
void zx80tok_free_program(struct zx80_program *program);

/* Appends a line as the machine stores it. */
static inline void add_stored_line(struct buf *out, unsigned number, struct bytes body)
{
    buf_add_be16(out, number);
    buf_add(out, body.data, body.len);
    buf_add_byte(out, ZX80_NEWLINE);
}

/* What stands between the number and the NEWLINE of a line that is no directive. */
static inline struct bytes stored_body(const struct zx80_program *program,
                                       const struct listing_line *line)
{
    return (struct bytes){ program->stored.data + line->at + ZX80_LINE_NUMBER_SIZE,
                           line->size - ZX80_LINE_NUMBER_SIZE - 1 };
}

#endif
