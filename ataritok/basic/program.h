/* A listing as Atari BASIC would hold it once all its lines had been entered. */
#ifndef ATARITOK_BASIC_PROGRAM_H
#define ATARITOK_BASIC_PROGRAM_H

#include "ataritok/basic/notation.h"
#include "common/basic/listing.h"
#include "common/proof/proof.h"

/* docs/ataritok.md explains each warning. */
#define W_KEYWORD_IN_NAME "keyword-in-name"
#define W_REFUSED_LINE "refused-line"
#define W_EMPTY_PROGRAM "empty-program"

/* The most that the tables can take: all the memory below the screen, with no DOS. */
#define LARGEST_PROGRAM 37905

extern const struct listing_rules ataritok_rules;

/* One line of the listing, as it was just tokenized. */
struct parsed_line {
    const struct listing_row *row;
    size_t start; /* of its row in the listing, with any line code */
    struct typed_line typed;
    struct atari_line tokens;
};

/* Where one of the typed codes is in the listing. */
static inline size_t place_of(const struct parsed_line *line, size_t index)
{
    return line->row->start + origin_of(&line->typed, index);
}

/* All zeros is an empty one. */
struct tokenized_program {
    struct basic_listing listing;
    struct atari_names names;
    struct buf stored;

    bool keeps_refused; /* see `struct ataritok_options` */
};

/* program.c: call these in turn. */
void ataritok_start_program(struct tokenized_program *program, struct proof *proof);

/* Obeys any directives, and tokenizes the next line. False after the last. `line` starts as zeros.
 */
bool ataritok_next_line(struct tokenized_program *program, struct parsed_line *line);

/* Reports what is wrong with it, or else stores it. Returns whether the machine takes it. */
bool ataritok_store_line(struct tokenized_program *program, const struct parsed_line *line);

/* Appends the file that SAVE would write. The lines must be sorted. */
void ataritok_link(const struct tokenized_program *program, const char *name, struct buf *out);
void ataritok_free_program(struct tokenized_program *program);

/* Whether it is capitals and digits, and then at most a "$" or a "(". */
bool ataritok_is_name(struct bytes name);

/* explain.c */
void ataritok_report_refusal(const struct basic_listing *listing, const struct parsed_line *line);

/* Warns where the machine takes a line, but sees a keyword in what looks like a name. */
void ataritok_warn_of_traps(const struct basic_listing *listing, const struct parsed_line *line);

#endif
