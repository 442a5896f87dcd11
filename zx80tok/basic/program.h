/*
 * From a clean listing to a program. lexer.h, beside this, turns one line into codes, common/basic
 * sees to the numbers, the order and the labels, and the machine's `link` makes the file.
 */
#ifndef ZX80TOK_BASIC_PROGRAM_H
#define ZX80TOK_BASIC_PROGRAM_H

#include "common/zx80/memory.h"
#include "common/zx81/memory.h"
#include "zx80tok/basic/lexer.h"

#define W_EMPTY_PROGRAM "empty-program"
#define W_EMPTY_REM "empty-rem"
#define W_LOWER_CASE "lower-case"
#define W_NEWLINE_IN_REM "newline-in-rem"

enum common_directive {
    DIRECTIVE_LINE,
    DIRECTIVE_BYTES,
    DIRECTIVE_VARIABLES,
    DIRECTIVE_END,
    DIRECTIVE_SEED,
    DIRECTIVE_SYSTEM,
    DIRECTIVE_EXCESS,
    DIRECTIVE_MACHINE,
    COMMON_DIRECTIVES,
};

#define COMMON_DIRECTIVE_NAMES \
    "line", "bytes", "variables", "end", "seed", "system", "excess", "machine"

/* What a ZX81's file has and a ZX80's has not. */
struct zx81_extras {
    const char *autostart; /* a line's number or @label, or NULL */
    size_t autostart_len;
    struct span autostart_place;

    bool is_fast, is_collapsed;
    struct buf rows[ZX81_ROWS]; /* of the screen */
    bool has_display;           /* which is then given whole, in place of the rows */
    struct buf display;
    struct buf name; /* on tape */
};

/* All zeros is an empty program. */
struct zx80_program {
    const struct zx8x_basic *basic;
    struct basic_listing listing;
    struct buf stored;     /* the bytes of the listing's lines, each with its head */
    bool *is_empty_remark; /* for each of the listing's rows */

    struct buf variables; /* without the byte that ends them */
    struct buf end;       /* that byte, where it is not the usual one */
    struct buf system;    /* the system variables, where they are not the usual ones */
    struct buf excess;    /* bytes after the end of the file proper */
    unsigned seed;
    struct zx81_extras zx81;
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

/* Appends the bytes of its lines. */
void zx80tok_add_lines(const struct zx80_program *program, struct buf *file);

/* Appends its variables, and the byte that ends them. */
void zx80tok_add_variables(const struct zx80_program *program, struct buf *file);
void zx80tok_free_program(struct zx80_program *program);

/* Appends a line as the machine stores it, even if the verdict is against it. */
struct zx80_verdict zx80tok_store_line(const struct zx8x_basic *basic, unsigned number,
                                       struct bytes codes, struct buf *out);

/* Whether a line with these codes may have this number in a listing. */
bool zx80tok_may_number(const struct zx8x_basic *basic, long number, struct bytes codes);

/* What stands between the head and the NEWLINE of a line that is no directive. */
static inline struct bytes stored_body(const struct zx80_program *program,
                                       const struct listing_line *line)
{
    size_t head = program->basic->has_line_lengths ? ZX81_LINE_HEAD_SIZE : ZX80_LINE_NUMBER_SIZE;
    return (struct bytes){ program->stored.data + line->at + head, line->size - head - 1 };
}

#endif
