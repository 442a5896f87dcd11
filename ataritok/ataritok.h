/*
 * Atari BASIC's tokenizer: a listing in, the file that SAVE writes out. This is its one public
 * header. The grammar is in common/atari_basic, since the firmware has the same.
 *
 * basic/ makes a program of the listing, codes/ checks it against a magazine's line codes, proof/
 * questions it, and detokenize.c goes back to text. main.c and commands/ are the command line.
 */
#ifndef ATARITOK_ATARITOK_H
#define ATARITOK_ATARITOK_H

#include "common/text/build.h"

/* The two letters that a magazine printed before each line. */
enum line_code_scheme {
    CODES_TYPO2,
    CODES_COMPUTE,
    CODES_NONE,
    CODES_UNSTATED,
};

/* The names of those that can be stated; NULL after the last. */
extern const char *const ataritok_schemes[];

struct ataritok_options {
    int codes;          /* that the listing must have; CODES_NONE ignores any that it has */
    bool keeps_refused; /* a refused line is stored as an ERROR- line, as the machine does */
};

extern const struct ataritok_options ataritok_defaults;

/* The names of its warnings; NULL after the last. */
extern const char *const ataritok_warnings[];

/* Returns whether the result has media. The caller frees the result in any case. */
bool ataritok_build(const struct build_request *request, const struct ataritok_options *options,
                    const struct file_reader *reader, struct build_result *result);

struct ataritok_list_options {
    int codes;      /* to put before each line */
    bool is_native; /* ATASCII, for ENTER */
};

/*
 * The reverse: appends a listing that builds to the same names and statements. False if the file is
 * damaged or of another kind.
 */
bool ataritok_list(const char *name, struct bytes file, const struct ataritok_list_options *options,
                   struct buf *out, struct diag *diag);

#endif
