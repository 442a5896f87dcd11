/* What the intake must know of a language to find a listing and join its rows. */
#ifndef COMMON_TEXT_LANGUAGE_H
#define COMMON_TEXT_LANGUAGE_H

#include "common/text/text.h"

enum line_layout {
    /* BASIC: numbered lines, which print wraps into rows. A final backslash joins two rows. */
    LAYOUT_NUMBERED,
    /* BASIC with labels in place of numbers: a row is a line, unless a final backslash joins it. */
    LAYOUT_LABELLED,
    /* ACTION!: line ends mean nothing, except that they end a word or a comment. */
    LAYOUT_FREE,
};

struct unwrapping;

/* "Numbered", "labelled" and "free" say which layouts need a field. */
struct language {
    enum line_layout layout;
    void *context; /* passed to the functions below */

    const char *builder; /* its name, such as "zxtap" */

    /*
     * Numbered: tokenizes one line, with its number, reporting nothing and changing nothing.
     * Returns whether the machine would take it. If so, its stored bytes are appended to `stored`;
     * if not, `reached` gets the offset of the first error (`len` when it ends too soon).
     */
    bool (*try_line)(void *context, const char *line, size_t len, struct buf *stored,
                     size_t *reached);

    /* Numbered and labelled: whether the row is an aside: a comment, directive or label. */
    bool (*is_aside)(void *context, const char *row, size_t len);

    /* Numbered: spaces that matter are spelled out, so a row's end never hides one in a string. */
    bool spells_spaces;

    /* Numbered: the backslash is an ordinary character, and joins no rows. */
    bool has_plain_backslash;

    /* Numbered: a row that a backslash joins to the last may be indented, as in BASin. */
    bool ignores_indents;

    /* Numbered: the columns that a row with escapes takes on the machine's screen; or NULL. */
    size_t (*count_cells)(const char *row, size_t len);

    /*
     * Numbered: for a check code that a magazine printed before each line's number; or NULL. The
     * first makes a page without the codes, if it has any, and `unwrap` must put them back. The
     * second says how many bytes at the start of a joined line are such a code.
     */
    bool (*clear_codes)(void *context, const struct text *page, struct text *out);
    size_t (*code_length)(void *context, const char *line, size_t len);

    /* In any letter case. For BASIC, GO TO is two words and also one, and CHR$ has no "$". */
    bool (*is_keyword)(const char *word, size_t len);

    /* Those that may start a statement, in capitals; NULL after the last. */
    const char *(*keyword_at)(size_t index);

    /* Free: the character that starts a comment. */
    char comment;

    /* Takes the place of unwrap_basic(). A free layout needs it. */
    bool (*unwrap)(void *context, const struct text *text, struct unwrapping *job,
                   struct text *out);
};

#endif
