/* The "#!" lines of a listing, which hold what is not program text; and BASin's likewise. */
#ifndef ZXTAP_LISTING_DIRECTIVES_H
#define ZXTAP_LISTING_DIRECTIVES_H

#include "zxtap/listing/entry.h"
#include "zxtap/listing/program.h"

/* What decides how a program's lines are read. */
struct settings {
    int machine, arithmetic, notation; /* or UNSET */
    bool verbatim;                     /* lines keep their order, and may have any number */
    bool keep_spaces;
};

#define DEFAULT_SETTINGS ((struct settings){ UNSET, UNSET, UNSET, false, false })

/* A length field that is not true, for the first line after a place in the text. */
struct stated_length {
    size_t at;
    uint16_t value;
};

/* What a program has besides its lines. */
struct extras {
    struct tape_header header;
    long program_length; /* for the header, if it is not the true one; or UNSET */
    VEC(struct stated_length) line_lengths; /* in the order of the text */
    struct buf junk, variables;
};

/* Whether the entry is "#!program", which starts the next program of a tape. */
bool directive_starts_program(const struct text *listing, const struct entry *entry);

/* A listing's directives are read twice, since the second kind depends on the first. */
void directive_read_setting(struct settings *settings, const struct text *listing,
                            const struct entry *entry, struct diag *diag);
void directive_read_extra(struct extras *extras, struct tokenizer *tokenizer,
                          const struct text *listing, const struct entry *entry, struct diag *diag);

/* A line number or an @label; UNSET if it is neither. */
long autostart_read(const struct labels *labels, const char *text, size_t len);

struct tokenizer_options settings_resolve(const struct settings *settings,
                                          const struct listing_options *options);

#endif
