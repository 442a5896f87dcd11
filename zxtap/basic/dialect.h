/* The three BASICs: their keywords, and finding one in a line. */
#ifndef ZXTAP_BASIC_DIALECT_H
#define ZXTAP_BASIC_DIALECT_H

#include "zxtap/basic/cells.h"
#include "zxtap/basic/token.h"

enum machine {
    MACHINE_48K,
    MACHINE_128K,
    MACHINE_TS2068,
    MACHINE_COUNT,
};

/* For --machine; NULL last. */
extern const char *const machine_names[];

/* Where a keyword may stand. */
enum role {
    ROLE_STATEMENT = 1 << 0,
    ROLE_OPERAND = 1 << 1,  /* functions, NOT and BIN */
    ROLE_POSITION = 1 << 2, /* AT and TAB */
    ROLE_COLOUR = 1 << 3,
    ROLE_LOGIC = 1 << 4, /* AND and OR */
    ROLE_THEN = 1 << 5,
    ROLE_TO = 1 << 6,
    ROLE_STEP = 1 << 7,
    ROLE_LINE = 1 << 8,
    ROLE_FILE = 1 << 9, /* what may follow a file's name */
    ROLE_ANY = (1 << 10) - 1,
};

struct keyword {
    const char *spelling;
    uint8_t code;
    uint16_t roles;
    const struct keyword *next; /* with the same first letter, and no longer */
};

#define KEYWORD_CAPACITY 100

/* Points into itself, so it stays where dialect_init() found it. */
struct dialect {
    enum machine machine;
    struct keyword keywords[KEYWORD_CAPACITY];
    size_t count;
    const struct keyword *by_letter[26];
    const struct keyword *by_code[256];
    uint16_t roles_by_letter[26];
};

void dialect_init(struct dialect *dialect, enum machine machine);

/* A keyword in a line, and how many cells it takes. NULL and 0 for none. */
struct match {
    const struct keyword *keyword;
    size_t len;
};

/* The longest keyword with one of the roles, spelled out in any letter case or given as a code. */
struct match dialect_match(const struct dialect *dialect, const cell *cells, unsigned roles);

/* Whether LIST puts a space before it, and after it. */
bool keyword_has_space_before(const struct keyword *keyword);
bool keyword_has_space_after(const struct keyword *keyword);

#endif
