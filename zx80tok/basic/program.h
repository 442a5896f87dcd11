/* A program being put together, and the .o file that it makes. */
#ifndef ZX80TOK_BASIC_PROGRAM_H
#define ZX80TOK_BASIC_PROGRAM_H

#include "common/media/srcmap.h"
#include "common/zx80/image.h"

#define W_EMPTY_PROGRAM "empty-program"
#define W_EMPTY_REM "empty-rem"
#define W_LINE_ORDER "line-order"
#define W_LOWER_CASE "lower-case"
#define W_NEWLINE_IN_REM "newline-in-rem"
#define W_REPEATED_LINE "repeated-line"
#define PROGRAM_WARNINGS \
    W_EMPTY_PROGRAM, W_EMPTY_REM, W_LINE_ORDER, W_LOWER_CASE, W_NEWLINE_IN_REM, W_REPEATED_LINE

/* A typed line, or bytes that stay as they are behind the typed line before them. */
struct part {
    unsigned number; /* of that typed line, or 0 */
    bool is_typed;
    bool is_empty_remark;
    uint32_t order;      /* among the parts as they were added */
    uint32_t start, len; /* in program.stored; a typed line with no bytes is deleted */
    struct span span;
    uint32_t body;                 /* where a typed line's statement is in the listing */
    uint32_t branch, branch_count; /* in program.branches */
};

/* All zeros is an empty program. */
struct program {
    VEC(struct part) parts;
    struct buf stored;
    unsigned last_typed;
    VEC(struct span) branches; /* the statements that follow THEN */

    struct buf variables; /* without the byte that ends them */
    struct buf end;       /* that byte, where it is not the usual one */
    struct buf system;    /* the system variables, where they are not the usual ones */
    struct buf excess;    /* bytes after the end of the file proper */
    unsigned seed;
};

/* Saves the copies and fresh pages of growing step by step. */
void program_reserve(struct program *program, size_t lines, size_t bytes);

/* As when it is typed: it replaces a line of that number, and an empty body deletes one. */
void program_type_line(struct program *program, unsigned number, struct bytes body,
                       bool is_empty_remark, struct span span);

/* Notes the next statement of the line that was typed last. */
void program_add_branch(struct program *program, struct span span);
void program_add_bytes(struct program *program, struct bytes bytes, struct span span);
bool program_has_line(const struct program *program, unsigned number);

/* Appends a line as the machine stores it. */
void add_stored_line(struct buf *out, unsigned number, struct bytes body);

/* Puts the lines in order and appends the file. Returns its size without the excess. */
size_t program_link(struct program *program, struct buf *file, struct srcmap *map,
                    struct diag *diag);
void zx80_program_free(struct program *program);

#endif
