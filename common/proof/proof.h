/*
 * The proofreader: it questions a listing, and never changes it. Each doubt is shown as a warning,
 * or as a note on the tool's own error, and is kept for --suggest and the proof sheet.
 */
#ifndef COMMON_PROOF_PROOF_H
#define COMMON_PROOF_PROOF_H

#include "common/proof/habits.h"
#include "common/proof/warnings.h"
#include "common/text/intake.h"
#include "common/text/vocabulary.h"

/* Bytes of the listing, and what may belong in their place. */
struct edit {
    size_t at, len;
    const char *with; /* NULL if that is not known */
    bool is_guess;    /* too weak to apply until someone has looked at the page */
};

/* Appends the text with the edit made. */
void edit_apply(struct buf *out, const char *text, size_t len, struct edit edit);

struct doubt {
    struct edit edit;
    const char *reason;
};

/* A BASIC line that the machine would not take, or that is stored unchecked. */
struct opaque_line {
    const char *text; /* mended, if a slip explains it */
    size_t len;
};

/* How a key is pressed, to type a character that print could not show. */
enum key_mode {
    TYPED_PLAIN,
    TYPED_INVERSE,
    TYPED_GRAPHIC,
    TYPED_SHIFTED_GRAPHIC,
    TYPED_CONTROL,
};

struct proof;

/* What the proofreader asks of the tool that it serves. */
struct proof_builder {
    /* Appends the listing's spelling of what the keys give. False if the machine has no such key.
     */
    bool (*spell_keys)(enum key_mode mode, const char *keys, struct buf *out);

    /* Parses and proofreads another listing, the one of `proof`, and builds nothing. */
    void (*reread)(struct proof *proof, const void *context);
    const void *context;
};

/* The first five fields must be set. The listing must not change until proof_finish(). */
struct proof {
    struct build *build;
    const struct text *listing;
    const struct language *language;
    const char *readings; /* from the intake, for --suggest */
    struct proof_builder builder;

    VEC(struct doubt) doubts;
    VEC(struct opaque_line) opaque;
    VEC(long) other_numbers; /* that opaque or misplaced lines have, or may be meant to have */
    struct habits habits;    /* this and the next are learnt at the first error */
    struct vocabulary words;
    size_t effort;           /* bytes put through trial parses */
    char characters[128][2]; /* strings of one, for edits that outlive their search */
};

void proof_warn(struct proof *proof, const char *name, struct edit edit, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Follows an error or a warning, and shares its fate. */
void proof_note(struct proof *proof, struct edit edit, const char *format, ...) PRINTF_LIKE(3, 4);

/* Another case of the last warning: not worth showing, but --suggest and the sheet have it. */
void proof_repeat(struct proof *proof, struct edit edit, const char *reason);

/* A doubt too weak to show, which --suggest and the sheet have unless its kind is silenced. */
void proof_keep(struct proof *proof, const char *name, struct edit edit, const char *reason);

/* Counts the work of a trial parse. False when a run has had its share, so that none is slow. */
bool proof_afford(struct proof *proof, size_t bytes);

static inline const char *proof_text(const struct proof *proof, size_t at)
{
    return text_chars(proof->listing) + at;
}

/* The offset of the start of the listing's line that holds `at`. */
size_t proof_line_start(const struct proof *proof, size_t at);

/* Where a place in the user's file is in the listing. False if it is not there. */
bool proof_find(const struct proof *proof, struct span span, struct edit *place);

struct tiles;

/* How a machine shows a listing, for the proof sheet. */
struct typeface {
    uint8_t columns;

    /* Appends the cells of one line of the listing, which need not parse. */
    void (*set_line)(const struct proof *proof, const void *context, const char *line, size_t len,
                     struct tiles *out);
    const void *context;
};

/* Adds to the result what the request asks for, even after errors, and releases the memory. */
void proof_finish(struct proof *proof, struct typeface typeface);

#endif
