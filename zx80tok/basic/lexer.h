/*
 * From the text of one line to the codes that typing it would give. Their grammar is checked in
 * common/, since the player's firmware needs it too.
 *
 * lexer.c reads spaces, digits, labels, strings and remarks. It leaves words and signs to the
 * machine, which uses the functions in the second half of this header.
 */
#ifndef ZX80TOK_BASIC_LEXER_H
#define ZX80TOK_BASIC_LEXER_H

#include "zx80tok/basic/dialect.h"

enum lex_fault {
    LEX_FINE,
    LEX_CHARACTER,    /* one that the machine lacks, or a broken escape */
    LEX_LABEL,        /* one that is not defined */
    LEX_FOREIGN_WORD, /* one of another BASIC's, which would pass for part of a name */
    LEX_PACKED_WORD,  /* a name that is never set, and may be a keyword run into another name */
    LEX_ZMAKEBAS,     /* an escape that means something else to zmakebas */
};

#define NOWHERE SIZE_MAX

/* All zeros is ready for use, and one may serve many lines. Offsets are into the line's text. */
struct lexed_line {
    struct buf codes;
    VEC(uint32_t) origins;    /* an offset for each code, and one for the end */
    VEC(uint32_t) statements; /* where each starts */
    enum lex_fault fault;     /* the codes stop at it */
    size_t fault_at, fault_len;
    size_t lower_case_at; /* the first small letter in a string or remark, or NOWHERE */
    size_t remark_at;     /* the index in `codes` of what follows REM, or NOWHERE */
};

/* `text` is what follows the line's number. */
void zx80tok_lex_line(const struct zx80_dialect *dialect, const char *text, size_t len,
                      struct lexed_line *line);
void zx80tok_free_line(struct lexed_line *line);

/* The lexer stops at a fault, so a syntax error at that very place may only be its echo. */
static inline bool is_syntax_error_first(const struct zx80_verdict *verdict,
                                         const struct lexed_line *lexed)
{
    return verdict->problem != ZX80_FINE &&
           (lexed->fault == LEX_FINE || verdict->marker < lexed->codes.len ||
            verdict->problem == ZX80_WANTS_STATEMENT);
}

/* What comes next in the line. */
enum lexer_state {
    AT_STATEMENT,
    AT_OPERAND,
    AT_OPERATOR,
    IN_STRING,
    IN_REMARK,
};

struct line_lexer {
    const struct zx80_dialect *dialect;
    const struct zx8x_basic *basic;
    const char *text;
    size_t len, at;
    enum lexer_state state;
    bool curly;       /* the open string began with a typographic quote */
    bool after_space; /* spaces that are not stored came before this item */
    bool is_packed;   /* no space followed the statement's keyword */
    bool in_val;      /* the open string is VAL's, and is read as an expression */
    struct lexed_line *line;
};

/* Stores a code for the next `len` bytes of text. */
void zx80tok_take(struct line_lexer *l, unsigned code, size_t len);

/* Takes a token whose text runs to `end`, and the space that LIST would put after it. */
void zx80tok_take_keyword(struct line_lexer *l, unsigned token, size_t end);

/* Takes the letters and digits up to `end`, or until there are no more. */
void zx80tok_take_name(struct line_lexer *l, size_t end);

/* The next character or escape, by the rules that the machines share. */
struct zx8x_character zx80tok_next_character(const struct line_lexer *l);

static inline void lexer_fail(struct line_lexer *l, enum lex_fault fault, size_t len)
{
    l->line->fault = fault;
    l->line->fault_at = l->at;
    l->line->fault_len = len;
}

/* The code that stands `back` before the next one, or NEWLINE. */
static inline unsigned lexer_code_before(const struct line_lexer *l, size_t back)
{
    const struct buf *codes = &l->line->codes;
    return codes->len >= back ? codes->data[codes->len - back] : ZX80_NEWLINE;
}

/* Where `word` ends if it stands at `at`, or 0. A space in it stands for any number, or none. */
static inline size_t match_word(const char *text, size_t len, size_t at, const char *word)
{
    for (; *word != '\0'; word++) {
        if (*word == ' ')
            at = listing_skip_blanks(text, at, len);
        else if (at < len && to_upper(text[at]) == *word)
            at++;
        else
            return 0;
    }
    return at;
}

/* The key in a dialect's `names`. Letter case does not count, and spaces do. */
static inline uint64_t name_hash(const char *text, size_t len)
{
    uint64_t hash = MULTISET_HASH_START;
    for (size_t i = 0; i < len; i++)
        hash = multiset_hash(hash, (uint8_t)to_upper(text[i]));
    return hash;
}

static inline bool is_set_name(const struct zx80_dialect *dialect, const char *text, size_t len)
{
    return dialect->names.count > 0 && multiset_count(&dialect->names, name_hash(text, len)) > 0;
}

#endif
