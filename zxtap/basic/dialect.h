/* The three BASICs: their keywords, and finding one in a line. */
#ifndef ZXTAP_BASIC_DIALECT_H
#define ZXTAP_BASIC_DIALECT_H

#include "common/charset/spectrum.h"
#include "zxtap/basic/cells.h"

enum machine {
    MACHINE_48K,
    MACHINE_128K,
    MACHINE_TS2068,
    MACHINE_COUNT,
};

/* For --machine; NULL last. */
extern const char *const zxtap_machines[];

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
    bool has_space_after;
    uint16_t roles;
    uint8_t next; /* with the same first two letters, and no longer: its index plus one */
};

#define KEYWORD_CAPACITY 100
#define LETTER_BITS 5 /* the low ones, which tell a letter in either case */

/* Points into itself, so it stays where dialect_init() found it. */
struct dialect {
    enum machine machine;
    struct keyword keywords[KEYWORD_CAPACITY];
    size_t count;
    const struct keyword *by_code[256];
    struct opening {
        uint16_t roles; /* of all the keywords that open so */
        uint8_t first;
    } openings[1 << 2 * LETTER_BITS];
};

void dialect_init(struct dialect *dialect, enum machine machine);

/* A keyword in a line, and how many cells it takes. NULL and 0 for none. */
struct match {
    const struct keyword *keyword;
    size_t len;
};

static inline size_t opening_index(unsigned first, unsigned second)
{
    const unsigned mask = (1U << LETTER_BITS) - 1;
    return (first & mask) << LETTER_BITS | (second & mask);
}

struct match dialect_match_letters(const struct dialect *dialect, const cell *cells,
                                   unsigned roles);

/* The longest keyword with one of the roles, spelled out in any letter case or given as a code. */
static inline struct match dialect_match(const struct dialect *dialect, const cell *cells,
                                         unsigned roles)
{
    if (is_letter(cells[0]))
        return (dialect->openings[opening_index(cells[0], cells[1])].roles & roles) != 0
                   ? dialect_match_letters(dialect, cells, roles)
                   : (struct match){ 0 };
    const struct keyword *keyword =
        cell_has_code(cells[0]) ? dialect->by_code[cell_code(cells[0])] : NULL;
    return keyword != NULL && (keyword->roles & roles) != 0 ? (struct match){ keyword, 1 }
                                                            : (struct match){ 0 };
}

/* Whether LIST puts a space before it, and after it. */
bool keyword_has_space_before(const struct keyword *keyword);

static inline bool keyword_has_space_after(const struct keyword *keyword)
{
    return keyword->has_space_after;
}

#endif
