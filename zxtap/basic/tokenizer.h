/*
 * This folder checks one line of Spectrum BASIC as the machine's editor would, and gives the bytes
 * that the editor would store. notation.c turns the text into cells, the parser (parser.h) takes
 * the cells, and number.c makes the five bytes that are hidden after each literal.
 */
#ifndef ZXTAP_BASIC_TOKENIZER_H
#define ZXTAP_BASIC_TOKENIZER_H

#include "common/basic/listing.h"
#include "common/charset/spectrum.h"

#define W_NOTATION "notation"
#define W_PACKED_KEYWORD "packed-keyword"
#define W_REPLACED_CHARACTER "replaced-character"

#define NESTING_LIMIT 250 /* of brackets and prefix operators */
#define STATEMENT_LIMIT 127

/* notation.c */

enum zxtap_notation {
    NOTATION_PLAIN,
    NOTATION_BAS2TAP,
    NOTATION_BASIN,
};

/*
 * A cell is one code of a line, or one annotation, with the notation taken off. A cell below 128 is
 * that character as it was typed, and only such letters spell keywords.
 */
typedef uint16_t cell;

enum {
    CELL_RAW = 0x100,    /* plus a code: from an escape or a glyph, so a space is kept */
    CELL_FOLDED = 0x200, /* plus the ASCII that a tab or a typographic character stands for */
    CELL_END = 0x400,
    CELL_BAD,       /* a character or escape that the machine lacks */
    CELL_NUMBER,    /* \{NUMBER value} */
    CELL_UNCHECKED, /* \{UNCHECKED} */
    CELL_NO_ENTER,  /* \{NO ENTER} */
};

#define NUMBER_ANNOTATION "\\{NUMBER "
#define UNCHECKED_ANNOTATION "\\{UNCHECKED}"
#define NO_ENTER_ANNOTATION "\\{NO ENTER}"

/* All zeros is empty. The last cell is CELL_END. */
struct line_cells {
    cell *items;
    uint32_t *offsets; /* of each cell in the text */
    size_t count, capacity;
};

void zxtap_read_cells(struct line_cells *cells, const char *text, size_t len,
                      enum zxtap_notation notation);
void zxtap_free_cells(struct line_cells *cells);

/* Reports a text that is ambiguous. `basin_row` is its first Check, Auto or Var row, or NO_SPAN. */
enum zxtap_notation zxtap_detect_notation(const struct text *text, struct span basin_row,
                                          struct diag *diag);

/* Rows are as zmakebas has them, and BASin's Check, Auto and Var are bare directives. */
extern const struct listing_rules zxtap_rules;

static inline bool cell_has_code(cell c)
{
    return c < CELL_END;
}

static inline uint8_t cell_code(cell c)
{
    return (uint8_t)c;
}

/* Its code, or a value that matches no code. */
static inline int cell_value(cell c)
{
    return cell_has_code(c) ? cell_code(c) : c;
}

/* A space that only sets words apart. */
static inline bool cell_is_gap(cell c)
{
    return (c & ~CELL_FOLDED) == ' ';
}

/* dialect.c */

enum zxtap_machine {
    MACHINE_48K,
    MACHINE_128K,
    MACHINE_TS2068,
    MACHINE_COUNT,
};

/* Where a keyword may stand. */
enum keyword_role {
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

struct keyword_entry {
    const char *spelling;
    uint8_t code;
    bool has_space_after;
    uint16_t roles;
    uint8_t next; /* the next longest with the same first two letters: its index plus one */
};

#define KEYWORD_CAPACITY 100
#define LETTER_BITS 5 /* the low ones, which tell a letter in either case */

/* One machine's keywords. It points into itself, so it must not move after zxtap_init_dialect(). */
struct spectrum_dialect {
    enum zxtap_machine machine;
    struct keyword_entry keywords[KEYWORD_CAPACITY];
    size_t count;
    const struct keyword_entry *by_code[256];
    struct keyword_start {
        uint16_t roles; /* of all the keywords that start with these two letters */
        uint8_t first;
    } openings[1 << 2 * LETTER_BITS];
};

void zxtap_init_dialect(struct spectrum_dialect *dialect, enum zxtap_machine machine);

/* A keyword in a line, and how many cells it takes. NULL and 0 for none. */
struct keyword_match {
    const struct keyword_entry *keyword;
    size_t len;
};

static inline size_t opening_index(unsigned first, unsigned second)
{
    const unsigned mask = (1U << LETTER_BITS) - 1;
    return (first & mask) << LETTER_BITS | (second & mask);
}

struct keyword_match zxtap_match_letters(const struct spectrum_dialect *dialect, const cell *cells,
                                         unsigned roles);

/* The longest keyword with one of the roles, spelled out in any letter case or given as a code. */
static inline struct keyword_match dialect_match(const struct spectrum_dialect *dialect,
                                                 const cell *cells, unsigned roles)
{
    if (is_letter(cells[0]))
        return (dialect->openings[opening_index(cells[0], cells[1])].roles & roles) != 0
                   ? zxtap_match_letters(dialect, cells, roles)
                   : (struct keyword_match){ 0 };
    const struct keyword_entry *keyword =
        cell_has_code(cells[0]) ? dialect->by_code[cell_code(cells[0])] : NULL;
    return keyword != NULL && (keyword->roles & roles) != 0 ? (struct keyword_match){ keyword, 1 }
                                                            : (struct keyword_match){ 0 };
}

/* Whether LIST puts a space before it. */
static inline bool keyword_has_space_before(const struct keyword_entry *keyword)
{
    return (keyword->roles & ~ROLE_POSITION) != 0 && (keyword->roles & ROLE_OPERAND) == 0;
}

/* number.c */

/* The ROMs differ in one thing: Sinclair's truncates some quotients that Timex's rounds. */
enum arithmetic {
    ARITHMETIC_48K,
    ARITHMETIC_TS2068,
};

/* For the #!numbers directive; NULL last. */
extern const char *const zxtap_arithmetics[];

struct stored_number {
    uint8_t bytes[SPECTRUM_NUMBER_SIZE];
};

static inline struct stored_number number_from_integer(uint16_t value)
{
    return (struct stored_number){ { 0, 0, (uint8_t)value, (uint8_t)(value >> 8), 0 } };
}

/* The whole text is a literal such as 12, .5 or 1e-3, without spaces. False if it is refused. */
bool zxtap_encode_literal(const char *text, size_t len, enum arithmetic arithmetic,
                          struct stored_number *number);

/* A value in a directive or annotation: a literal with an optional sign, or 0x and five bytes. */
bool zxtap_encode_value(const char *text, size_t len, enum arithmetic arithmetic,
                        struct stored_number *number);

/* The reverse: a decimal that gives these very bytes, if a short one does. */
void zxtap_write_value(struct buf *out, const uint8_t *bytes, enum arithmetic arithmetic);

/* names.c */

/*
 * The variables that a program assigns. Only their hashes are kept, since a collision can do no
 * more than change which reading is tried first. All zeros is empty.
 */
struct assigned_names {
    struct multiset assigned;
    bool frozen;          /* nothing more is noted, so that trial parses leave no trace */
    VEC(uint64_t) misses; /* asked for in vain; a later line may still assign them */
};

void zxtap_add_name(struct assigned_names *names, const cell *name, size_t len);

/* Whether any of the misses from `first` up to `end` has been assigned since. */
bool zxtap_missed_a_name(const struct assigned_names *names, size_t first, size_t end);

/* tokenizer.c */

static inline enum arithmetic machine_arithmetic(enum zxtap_machine machine)
{
    return machine == MACHINE_TS2068 ? ARITHMETIC_TS2068 : ARITHMETIC_48K;
}

struct tokenizer_options {
    enum zxtap_machine machine;
    enum arithmetic arithmetic;
    enum zxtap_notation notation;
    bool labels_in_text; /* @label counts in strings and remarks too */
    bool keep_spaces;    /* spaces that LIST would not have added are stored */
    bool lenient;        /* a refused line is stored unchecked, with a warning */
};

/* An error or a warning, which is held back until the line is known not to be read again. */
struct finding {
    const char *warning; /* its name, or NULL for an error */
    const char *message;
    size_t offset, len;
};

/* What zxtap_tokenize() appends to. */
struct tokenized {
    struct buf bytes;
    VEC(struct finding) findings;
    VEC(uint32_t) statements; /* the offset of each in its line's text */
    struct arena messages;
    bool is_trial; /* only the verdict matters, so no effort goes into messages or leniency */
};

struct tokenizer {
    struct tokenizer_options options;
    struct spectrum_dialect dialect;
    struct line_labels labels; /* those of the listing, which owns them */
    struct assigned_names names;
    struct line_cells cells;
    struct buf digits;
};

void zxtap_init_tokenizer(struct tokenizer *tokenizer, const struct tokenizer_options *options);
void zxtap_free_tokenizer(struct tokenizer *tokenizer);

/* `text` is what follows the line number; the bytes end with ENTER. False after an error. */
bool zxtap_tokenize(struct tokenizer *tokenizer, const char *text, size_t len,
                    struct tokenized *out);
void zxtap_free_tokenized(struct tokenized *tokenized);

#endif
