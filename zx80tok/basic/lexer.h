/* From the text of one line to the bytes that the machine would store if it were typed. */
#ifndef ZX80TOK_BASIC_LEXER_H
#define ZX80TOK_BASIC_LEXER_H

#include "common/charset/zx80.h"
#include "zx80tok/basic/label.h"

enum notation {
    NOTATION_PLAIN,     /* "#" is an error */
    NOTATION_SYNC,      /* "#" is a space that counts */
    NOTATION_EIGHTYONE, /* "#" is the pound sign, spare spaces are stored, numbers are optional */
};

/* What the whole listing decides about each line. */
struct dialect {
    enum notation notation;
    unsigned operator_names; /* a bit for each of THEN, TO, AND and OR that names a variable */
    bool has_labels;         /* until they are known, any label passes */
    struct labels labels;    /* sorted */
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

/* Lexes what follows a line's number. */
void lex_line(const struct dialect *dialect, const char *text, size_t len, struct lexed_line *line);
void lexed_line_free(struct lexed_line *line);

/* Notes the variables that a listing sets and that are spelled like an operator, as in LET TO=0. */
void dialect_find_names(struct dialect *dialect, const char *text);

/* The offset of the first character at or after `at` that is no kind of space. */
size_t skip_spaces(const char *text, size_t len, size_t at);

#endif
