/*
 * The tokenizer for the ZX80 and the ZX81: a listing in, the file that the machine saves out. This
 * is its one public header.
 *
 * basic/ makes a program of the listing, and proof/ questions it. zx80/ and zx81/ have what is
 * particular to each machine, with the way back to text.
 * main.c and commands/ are the command line, and are no part of the library.
 */
#ifndef ZX80TOK_ZX80TOK_H
#define ZX80TOK_ZX80TOK_H

#include "common/text/build.h"

enum zx80tok_machine {
    ZX80TOK_ZX80,
    ZX80TOK_ZX81,
};

/* The names that `machine` and `notation` count in; NULL after the last. */
extern const char *const zx80tok_machines[];
extern const char *const zx80tok_notations[];

struct zx80tok_options {
    int machine;
    int notation;        /* or -1, to go by the listing's name */
    unsigned ram_kb;     /* if not 0, the program must fit, and a note gives its size */
    struct strings code; /* FILE or FILE@LINE */

    /* These are for the ZX81, and come before the listing's directives. */
    const char *autostart; /* a line's number or @label, or NULL */
    bool collapse;         /* the screen's rows are left empty, as with 1K */
    bool is_for_tape;      /* the file then starts with a name */
    const char *name;      /* or NULL, for the listing's own */
};

extern const struct zx80tok_options zx80tok_defaults;

/* The names of its warnings; NULL after the last. */
extern const char *const zx80tok_warnings[];

/* Returns whether the result has media. The caller frees the result in any case. */
bool zx80tok_build(const struct build_request *request, const struct zx80tok_options *options,
                   const struct file_reader *reader, struct build_result *result);

/*
 * The reverse: appends a listing that rebuilds the file. With `exact`, it also carries the
 * system variables and any bytes that LOAD ignores. False if the file is damaged or of another
 * kind.
 */
bool zx80tok_list(enum zx80tok_machine machine, const char *name, struct bytes file, bool exact,
                  struct buf *out, struct diag *diag);

/* Appends a ZX81's name for tape: the given one, or the program's own, or else one from `path`. */
void zx80tok_add_name(const char *given, struct bytes own, const char *path, struct buf *file,
                      struct diag *diag);

#endif
