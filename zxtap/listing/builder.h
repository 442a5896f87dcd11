/* The making of one program, shared by its steps. */
#ifndef ZXTAP_LISTING_BUILDER_H
#define ZXTAP_LISTING_BUILDER_H

#include "zxtap/listing/directives.h"

struct builder {
    const struct text *listing;
    const struct listing_options *options;
    struct diag *diag;
    struct program *program;

    size_t start, end; /* of this program in the listing */
    size_t line_count;
    VEC(struct entry) directives; /* and BASin's rows */
    struct settings settings;
    struct tokenizer tokenizer;
    struct extras extras;
};

/* numbering.c: gives the program its lines, each with its number, and defines the labels. */
void number_lines(struct builder *b);

/* layout.c: puts the tokenized lines in order, adds the rest, and fills in the header. */
void lay_out_program(struct builder *b, struct srcmap *map);

#endif
