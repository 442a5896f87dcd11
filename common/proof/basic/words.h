/*
 * A Sinclair BASIC program as one run of words, cut from the bytes that the machine would store.
 * The checks that the ZX80 and the Spectrum share work on this.
 */
#ifndef COMMON_PROOF_BASIC_WORDS_H
#define COMMON_PROOF_BASIC_WORDS_H

#include "common/proof/proof.h"

/* What a stored code means, and the kind of a word. From 32 to 127 it is ASCII. */
/* clang-format off */
enum meaning {
    /* Like a space, these make no word. */
    CODE_WITH_OPERAND = 1, CODE_WITH_TWO_OPERANDS,

    CODE_HIDDEN_NUMBER = 128,
    WORD_NAME,   /* `value` is its index among the variables */
    WORD_NUMBER, /* `value` is it, rounded */
    WORD_STRING, /* `value` is its length */
    WORD_OTHER,  /* a keyword or function that no check cares about */

    KEY_AT, KEY_BORDER, KEY_CHR, KEY_CIRCLE, KEY_CLEAR, KEY_CODE, KEY_DATA, KEY_DEF_FN, KEY_DIM,
    KEY_FN, KEY_FOR, KEY_GO_SUB, KEY_GO_TO, KEY_IF, KEY_INPUT, KEY_LET, KEY_LINE, KEY_LOAD,
    KEY_MERGE, KEY_NEXT, KEY_PEEK, KEY_PLOT, KEY_POINT, KEY_POKE, KEY_PRINT, KEY_READ, KEY_REM,
    KEY_RESTORE, KEY_RETURN, KEY_RUN, KEY_SAVE, KEY_STEP, KEY_STOP, KEY_THEN, KEY_TO, KEY_USR,
    KEY_VAL,
    KEY_INK, KEY_PAPER, KEY_FLASH, KEY_BRIGHT, KEY_INVERSE, KEY_OVER,
};
/* clang-format on */

/* Every statement ends with one of these, whether a colon, THEN or the line's end closed it. */
#define WORD_END ':'

struct word {
    uint8_t kind;
    bool is_fraction; /* or too large to be kept as a whole number */
    uint16_t at;      /* among its line's stored bytes */
    int32_t value;
};

struct basic_line {
    unsigned number;
    size_t body, end;    /* in the listing: what follows the number */
    struct bytes stored; /* the same */
};

struct basic_statement {
    uint32_t word; /* its first */
    uint32_t line; /* an index */
    bool is_conditional;
};

enum variable_type {
    NUMERIC_VARIABLE,
    STRING_VARIABLE, /* or an array of them, which takes the same name */
    NUMERIC_ARRAY,
    NUMERIC_FUNCTION,
    STRING_FUNCTION,
    VARIABLE_TYPES,
};

struct basic_variable {
    const char *name; /* as it was first spelled, without any "$" */
    enum variable_type type;
    uint32_t uses, capitals; /* all its words, and those that start with a capital */
    uint32_t sets;           /* those that give it a value */
    bool is_saved;           /* it may have a value from elsewhere */
    uint32_t next;           /* with the same hash, plus one */
};

#define NAME_BUCKETS 512

/* The machine fills in the fields down to `lines`. */
struct basic {
    struct proof *proof;
    uint8_t meanings[256];

    /* Where in the listing one of a line's stored bytes was written. Quickest in order. */
    size_t (*locate)(void *context, const struct basic_line *line, size_t index);
    void *context;
    bool may_be_incomplete;       /* some of its lines or variables cannot be seen */
    VEC(struct basic_line) lines; /* those that the machine takes, in the listing's order */

    VEC(struct word) words;
    VEC(struct basic_statement) statements;
    VEC(struct basic_variable) variables;
    uint32_t buckets[NAME_BUCKETS];
    bool has[256]; /* by kind of word */
    bool has_empty_string;
};

void basic_cut(struct basic *basic);
void basic_free(struct basic *basic);

/* Adds it if it is new. The result lasts until the next call. */
struct basic_variable *basic_variable(struct basic *basic, const char *name, size_t len,
                                      enum variable_type type);

static inline struct basic_variable *variable_of(const struct basic *basic, const struct word *word)
{
    return &basic->variables.items[word->value];
}

static inline bool has_value(const struct basic_variable *variable)
{
    return variable->sets > 0 || variable->is_saved;
}

static inline const char *dollar_of(const struct basic_variable *variable)
{
    return variable->type == STRING_VARIABLE || variable->type == STRING_FUNCTION ? "$" : "";
}

static inline const struct word *basic_first(const struct basic *basic,
                                             const struct basic_statement *statement)
{
    return &basic->words.items[statement->word];
}

const struct basic_statement *basic_statement_of(const struct basic *basic,
                                                 const struct word *word);
const struct basic_line *basic_line_of(const struct basic *basic, const struct word *word);

/* Where a word is in the listing: a name without its "$", a string with its quotes. */
struct edit basic_place(const struct basic *basic, const struct word *word);

/* The codes between a string's quotes. */
struct bytes basic_string(const struct basic *basic, const struct word *word);

/* The number, if it is the whole operand that starts here; or else NULL. `value` gets its sign. */
const struct word *basic_constant(const struct word *operand, long *value);

/* The comma, semicolon, TO, STEP, closing bracket or WORD_END that ends an operand. */
const struct word *basic_operand_end(const struct word *operand);

#endif
