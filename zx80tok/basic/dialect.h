/*
 * This folder turns a clean listing into a program, for either machine. All that it must know of
 * one is in a `struct zx8x_basic`; zx80/ and zx81/ each fill one in.
 */
#ifndef ZX80TOK_BASIC_DIALECT_H
#define ZX80TOK_BASIC_DIALECT_H

#include "common/basic/listing.h"
#include "common/proof/basic/checks.h"
#include "common/zx80/syntax.h"

enum zx80_notation {
    NOTATION_PLAIN,     /* "#" is an error */
    NOTATION_SYNC,      /* "#" is a space that counts */
    NOTATION_EIGHTYONE, /* "#" is the pound sign, and numbers are optional */

    /* These two are the ZX81's only. Numbers are optional in both. */
    NOTATION_ZXTEXT2P, /* "#" is the pound sign */
    NOTATION_ZMAKEBAS, /* small letters are inverse, and the escapes are others */
};

/* What the whole listing decides about each line. */
struct zx80_dialect {
    const struct zx8x_basic *basic;
    enum zx80_notation notation;
    bool is_notation_given; /* or else the listing's own escapes may choose it */
    bool may_be_zmakebas;   /* it has some of that tool's escapes, and none that rule it out */

    bool awaits_code; /* REMs that the listing lacks will be added */

    /* The variables that the listing sets, as a name may be spelled like a keyword. */
    struct multiset names;
    bool has_spaced_name;

    bool knows_labels;         /* until it does, any label passes */
    struct line_labels labels; /* those of the listing, which owns them */
};

/* Words of other BASICs, with spaces around each, and what to write instead. */
struct foreign_words {
    const char *words, *advice;
};

struct line_lexer;
struct refused_line;
struct zx80_program;

struct zx8x_basic {
    const char *title;
    struct language language; /* the fields of it that no notation changes */

    /* Its codes. `meanings` leaves out the letters and digits, and what no check cares about. */
    const struct zx8x_glyphs *glyphs;
    const uint8_t *meanings;
    uint8_t quote, minus, remark, first_statement;
    const char *(*token_text)(unsigned code);
    bool (*has_space_before)(unsigned code), (*has_space_after)(unsigned code); /* in LIST */
    void (*draw_font)(uint8_t *font);

    /* For the lexer; see lexer.h. */
    bool lists_spaces; /* in EightyOne's notation, those that no keyword owns are stored */
    void (*take_word)(struct line_lexer *l);
    bool (*take_symbol)(struct line_lexer *l); /* false to leave it to the common rules */
    bool (*starts_operator)(const struct line_lexer *l, size_t at);
    void (*survey)(struct zx80_dialect *dialect, const char *text);

    /* Judges a line's codes, and appends them to `stored` as the editor would if it took them. */
    struct zx80_verdict (*check)(const uint8_t *codes, size_t len, struct buf *stored);
    bool (*advise)(struct refused_line *f); /* false to leave it to the common messages */
    const struct foreign_words *foreign_words;
    const char *(*advice_for)(uint32_t character);

    bool has_line_lengths;            /* so that a NEWLINE within a line does not end it */
    bool takes_line_zero;             /* for a first REM, which programs renumbered to protect it */
    bool knows_zmakebas;              /* so that a small letter may be inverse */
    size_t system_size, unsaved_size; /* of the system variables in a file, and before it */
    const char *const *directives;    /* those of enum common_directive, and then its own */
    void (*read_directive)(struct zx80_program *program, int index, struct directive_reader *d);

    /* Appends the file, and returns its size without the excess. */
    size_t (*link)(struct zx80_program *program, struct buf *file);
    size_t (*size_limit)(size_t ram_size);

    void (*proofread)(struct basic_proof *basic);
    bool (*spell_keys)(enum key_mode mode, const char *keys, struct buf *out);
};

/* Notes what the text of a listing shows of its names and notation, in place of earlier notes. */
static inline void dialect_survey(struct zx80_dialect *dialect, const char *text)
{
    multiset_free(&dialect->names);
    dialect->basic->survey(dialect, text);
}

static inline bool dialect_numbers_lines(const struct zx80_dialect *dialect)
{
    return dialect->notation >= NOTATION_EIGHTYONE && dialect->is_notation_given;
}

#endif
