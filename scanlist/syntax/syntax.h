/*
 * This folder knows what listings usually say, in any BASIC and in ACTION!:
 *
 *     words.c     keywords, names and English
 *     syntax.c    the cost of each next character of a line
 *     decode.c    the cheapest reading of a line's cells, by ink and syntax together
 *
 * Nothing is forbidden, only dear, so that a clear misprint is read as it stands.
 */
#ifndef SCANLIST_SYNTAX_SYNTAX_H
#define SCANLIST_SYNTAX_SYNTAX_H

#include "scanlist/glyphs/cell.h"

/* Where a keyword may stand. */
enum keyword_place {
    PLACE_STATEMENT,
    PLACE_OPERAND,
    PLACE_OPERATOR,
    PLACE_COUNT,
};

enum syntax_mode {
    MODE_NONE,
    MODE_STATEMENT, /* these three expect what their name says */
    MODE_OPERAND,
    MODE_OPERATOR,
    MODE_TARGET, /* an operand that = must follow; only a keyword leads to it */
    MODE_MARGIN,
    MODE_LINE_CODE,
    MODE_LINE_NUMBER,
    MODE_KEYWORD,
    MODE_NAME,
    MODE_NUMBER,
    MODE_HEX,
    MODE_RELATION,
    MODE_STRING,
    MODE_REMARK,
    MODE_TRAILER, /* stray ink after the line */
};

/* A node in a tree of keywords. The first PLACE_COUNT nodes are the roots. */
struct keyword_node {
    uint16_t child, sibling; /* 0 for none */
    char character;
    enum syntax_mode then; /* MODE_NONE unless a keyword ends here */
    float cost;
};

#define TEXT_SYMBOLS 27 /* the letters, and one for all else */

struct syntax {
    bool is_action;
    VEC(struct keyword_node) keywords;
    float letters[TEXT_SYMBOLS][TEXT_SYMBOLS][TEXT_SYMBOLS]; /* the cost of a third after two */
    float name_starts[LABEL_COUNT], name_rests[LABEL_COUNT];
};

/* `other`, unless it is NULL, lends what it has learnt of English. */
struct syntax *syntax_new(bool is_action, const struct syntax *other);
void syntax_free(struct syntax *syntax);

/* Makes cheap the characters that names have among these cells; with none, all are alike. */
void syntax_learn_names(struct syntax *syntax, const struct cells *cells);

static inline size_t text_symbol(int c)
{
    return is_letter(c) ? (size_t)(to_upper(c) - 'A' + 1) : 0;
}

#define WANTS_EQUALS 0x80

/* How far a line has got. What `memory` holds depends on the mode. */
struct syntax_state {
    uint8_t mode, depth; /* of brackets, plus WANTS_EQUALS */
    uint16_t memory;
};

struct syntax_move {
    struct syntax_state to;
    float cost;
};

struct syntax_moves {
    struct syntax_move items[16];
    size_t count;
};

/* A fragment may start and end anywhere in a line. */
void syntax_start(const struct syntax *syntax, bool is_fragment, struct syntax_moves *moves);
void syntax_step(const struct syntax *syntax, struct syntax_state state, int label,
                 struct syntax_moves *moves);
float syntax_end(const struct syntax *syntax, struct syntax_state state, bool is_fragment);
enum cell_role syntax_role(struct syntax_state state);

/* Cells that are read as one text. */
struct passage {
    struct cells cells;
    bool is_fragment;
};

struct passages {
    struct passage *items;
    size_t count, capacity;
};

/* From the `ink` of each cell, sets its label, role and context. */
void passage_decode(const struct syntax *syntax, const struct passage *passage);

#endif
