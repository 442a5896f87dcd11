/*
 * From the text of one line to the bytes that the ZX80 would store if it were typed. Their grammar
 * is checked by common/zx80/syntax.h, which the player's firmware uses too.
 */
#ifndef ZX80TOK_BASIC_LEXER_H
#define ZX80TOK_BASIC_LEXER_H

#include "common/basic/listing.h"
#include "common/zx80/syntax.h"

enum zx80_notation {
    NOTATION_PLAIN,     /* "#" is an error */
    NOTATION_SYNC,      /* "#" is a space that counts */
    NOTATION_EIGHTYONE, /* "#" is the pound sign, spare spaces are stored, numbers are optional */
};

/* What the whole listing decides about each line. */
struct zx80_dialect {
    enum zx80_notation notation;
    unsigned operator_names;   /* a bit for each of THEN, TO, AND and OR that names a variable */
    bool knows_labels;         /* until it does, any label passes */
    struct line_labels labels; /* those of the listing, which owns them */
};

enum lex_fault {
    LEX_FINE,
    LEX_CHARACTER, /* one that the machine lacks, or a broken escape */
    LEX_LABEL,     /* one that is not defined */
};

#define NOWHERE SIZE_MAX

/* All zeros is ready for use, and one may serve many lines. Offsets are into the line's text. */
struct lexed_line {
    struct buf codes;
    VEC(uint32_t) origins; /* an offset for each code, and one for the end */
    enum lex_fault fault;  /* the codes stop at it */
    size_t fault_at, fault_len;
    size_t lower_case_at; /* the first small letter in a string, or NOWHERE */
    size_t remark_at;     /* the index in `codes` of what follows REM, or NOWHERE */
};

/* `text` is what follows the line's number. */
void zx80tok_lex_line(const struct zx80_dialect *dialect, const char *text, size_t len,
                      struct lexed_line *line);
void zx80tok_free_line(struct lexed_line *line);

/* Notes the variables that a listing sets and that are spelled like an operator, as in LET TO=0. */
void zx80tok_find_names(struct zx80_dialect *dialect, const char *text);

/* The lexer stops at a fault, so a syntax error at that very place may only be its echo. */
static inline bool is_syntax_error_first(const struct zx80_verdict *verdict,
                                         const struct lexed_line *lexed)
{
    return verdict->problem != ZX80_FINE &&
           (lexed->fault == LEX_FINE || verdict->marker < lexed->codes.len ||
            verdict->problem == ZX80_WANTS_STATEMENT);
}

/* explain.c: appends the message, and returns the index of the code that it is about. */
size_t zx80tok_explain_verdict(const struct zx80_verdict *verdict, struct bytes codes,
                               struct buf *message);

/* Appends the message for the lexer's fault in `text`. */
void zx80tok_explain_fault(const struct lexed_line *line, const char *text, struct buf *message);

#endif
