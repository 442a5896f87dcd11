/*
 * The ZX80's tokenizer: a listing in, the file that the machine saves out. This is its one public
 * header.
 *
 * basic/ makes a program of the listing, proof/ questions it, and detokenize.c goes back to text.
 * main.c and commands/ are the command line, and are no part of the library.
 */
#ifndef ZX80TOK_ZX80TOK_H
#define ZX80TOK_ZX80TOK_H

#include "common/text/build.h"

/* The names that `notation` counts in; NULL after the last. */
extern const char *const zx80tok_notations[];

struct zx80tok_options {
    int notation;        /* or -1, to go by the listing's name */
    unsigned ram_kb;     /* if not 0, the program must fit, and a note gives its size */
    struct strings code; /* FILE or FILE@LINE */
};

extern const struct zx80tok_options zx80tok_defaults;

/* The names of its warnings; NULL after the last. */
extern const char *const zx80tok_warnings[];

/* Returns whether the result has media. The caller frees the result in any case. */
bool zx80tok_build(const struct build_request *request, const struct zx80tok_options *options,
                   const struct file_reader *reader, struct build_result *result);

/*
 * The reverse: appends a listing that rebuilds the .o file. With `exact`, it also carries the
 * system variables and any bytes that LOAD ignores. False if the file is damaged or of another
 * kind.
 */
bool zx80tok_list(const char *name, struct bytes file, bool exact, struct buf *out,
                  struct diag *diag);

#endif
