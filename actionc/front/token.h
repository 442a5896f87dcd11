/* The words and signs of ACTION!. */
#ifndef ACTIONC_FRONT_TOKEN_H
#define ACTIONC_FRONT_TOKEN_H

#include "actionc/tree/tree.h"

enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER, /* or 'c */
    TOKEN_STRING,
    TOKEN_OPERATOR, /* `op` says which; = and * are among them */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_OPEN_LIST,
    TOKEN_CLOSE_LIST,
    TOKEN_COMMA,
    TOKEN_DOT,
    TOKEN_CARET,
    TOKEN_AT,
    TOKEN_QUESTION,  /* no rule takes it, yet the cartridge does not skip it */
    TOKEN_BASE_TYPE, /* `type` says which */
    TOKEN_ARRAY,
    TOKEN_DEFINE,
    TOKEN_DO,
    TOKEN_ELSE,
    TOKEN_ELSEIF,
    TOKEN_EXIT,
    TOKEN_FI,
    TOKEN_FOR,
    TOKEN_FUNC,
    TOKEN_IF,
    TOKEN_INCLUDE,
    TOKEN_MODULE,
    TOKEN_OD,
    TOKEN_POINTER,
    TOKEN_PROC,
    TOKEN_RETURN,
    TOKEN_SET,
    TOKEN_STEP,
    TOKEN_THEN,
    TOKEN_TO,
    TOKEN_TYPE,
    TOKEN_UNTIL,
    TOKEN_WHILE,
};

struct token {
    enum token_kind kind;
    enum operation op;
    enum type type; /* of a number, the type that it has above 255 */
    uint16_t number;
    struct span span; /* within a DEFINE, where its name was used */
    const char *text; /* as written */
    size_t len;
    struct bytes string; /* with its length byte */
    bool starts_row;
    bool after_space;
    const struct symbol *define; /* that it comes from, or NULL */
    bool faulty;                 /* it has been reported, and the rest of its row skipped */
};

/* Sets the kind of a word or sign. False if the language has no such thing. */
bool token_classify(struct token *token);

bool is_reserved_word(const char *word, size_t len);

/* NULL past the last. */
const char *reserved_word(size_t index);

#endif
