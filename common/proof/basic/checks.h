/*
 * The proofreader's checks that the BASICs share. They work on a program as one run of words, so
 * that they need know nothing of a listing's notation. For a Sinclair machine, words.c splits those
 * from the stored bytes, and the builder says what each code means. Another builder makes its own.
 *
 *     variables.c   names that are never set, or are misspelt in one place
 *     jumps.c       jumps to lines that are not there
 *     loops.c       FOR without NEXT, and the reverse
 *     literals.c    numbers that cannot be right, and strings
 *     lines.c       lines that the machine refuses, or that are out of order
 */
#ifndef COMMON_PROOF_BASIC_CHECKS_H
#define COMMON_PROOF_BASIC_CHECKS_H

#include "common/proof/lookalike.h"

#define BASIC_LAST_LINE 32767 /* on any machine */
#define SINCLAIR_LAST_LINE 9999

/* What a stored code means, and the kind of a word. From 32 to 127 it is ASCII. */
/* clang-format off */
enum code_meaning {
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

struct basic_word {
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

/* The builder fills in the fields down to `lines`. */
struct basic_proof {
    struct proof *proof;
    uint8_t meanings[256];

    /* Where in the listing one of a line's stored bytes was written. Quickest in order. */
    size_t (*locate)(void *context, const struct basic_line *line, size_t index);
    void *context;
    bool is_strict;               /* a jump needs its very line, and a string needs a DIM */
    bool may_be_incomplete;       /* some of its lines or variables cannot be seen */
    VEC(struct basic_line) lines; /* those that the machine takes, in the listing's order */

    VEC(struct basic_word) words;
    VEC(struct basic_statement) statements;
    VEC(struct basic_variable) variables;
    uint32_t buckets[NAME_BUCKETS];
    bool has[256]; /* by kind of word */
    bool has_empty_string;
};

void basic_split_words(struct basic_proof *basic);
void basic_free(struct basic_proof *basic);

/* Adds it if it is new. The result lasts until the next call. */
struct basic_variable *basic_variable(struct basic_proof *basic, const char *name, size_t len,
                                      enum variable_type type);

static inline struct basic_variable *variable_of(const struct basic_proof *basic,
                                                 const struct basic_word *word)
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

static inline const struct basic_word *basic_first(const struct basic_proof *basic,
                                                   const struct basic_statement *statement)
{
    return &basic->words.items[statement->word];
}

const struct basic_statement *basic_statement_of(const struct basic_proof *basic,
                                                 const struct basic_word *word);
const struct basic_line *basic_line_of(const struct basic_proof *basic,
                                       const struct basic_word *word);

/* Where a word is in the listing: a name without its "$", a string with its quotes. */
struct edit basic_place(const struct basic_proof *basic, const struct basic_word *word);

/* The codes between a string's quotes. */
struct bytes basic_string(const struct basic_proof *basic, const struct basic_word *word);

/* The number, if it is the whole operand that starts here; or else NULL. `value` gets its sign. */
const struct basic_word *basic_constant(const struct basic_word *operand, long *value);

/* The comma, semicolon, TO, STEP, closing bracket or WORD_END that ends an operand. */
const struct basic_word *basic_operand_end(const struct basic_word *operand);

/* Up to this many oddities of a kind are slips. More are the author's habit, and get one warning.
 */
#define FEW_SLIPS 4

/* Each needs basic_split_words() first. Loops come before variables, as one edit may serve both. */
void basic_check_variables(struct basic_proof *basic);
void basic_check_jumps(struct basic_proof *basic);
void basic_check_loops(struct basic_proof *basic);
void basic_check_text(struct basic_proof *basic);

struct memory_map {
    const struct known_address *known;

    /* Why no program would use the address, or NULL. "" if any program might. */
    const char *(*fault)(const struct basic_proof *basic, long address, bool is_write);
};

/* Where `fault` gives NULL the address is in free RAM, and other use of that RAM decides. */
void basic_check_addresses(struct basic_proof *basic, const struct memory_map *map);

/* Warns if the operand is a constant outside the range. `what` is such as "INK". */
void basic_check_range(struct basic_proof *basic, const struct basic_word *operand, long min,
                       long max, const char *what);
void basic_check_poked_value(struct basic_proof *basic, const struct basic_word *poke);

/* Whether an opaque line has this word in it, and so may do anything with it. */
bool basic_opaque_mentions(const struct basic_proof *basic, const char *word);

/* The language's try_line(), for a line with an edit made. A labelled one needs no number. */
bool proof_try_line(const struct proof *proof, const char *line, size_t len, struct edit edit,
                    struct buf *stored, size_t *reached);

#endif
