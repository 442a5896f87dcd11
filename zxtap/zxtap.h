/*
 * The Spectrum's tokenizer: a listing in, a TAP file out. This is its one public header.
 *
 * basic/ checks and tokenizes one line, and listing/ makes programs of the lines. list/ goes back
 * to text.
 */
#ifndef ZXTAP_ZXTAP_H
#define ZXTAP_ZXTAP_H

#include "common/text/build.h"

#define ZXTAP_LAST_LINE 9999

/* What is set here overrides the listing's directives. A number that is not set is -1. */
struct zxtap_options {
    int machine, notation; /* as they count in zxtap_machines and zxtap_notations */
    const char *name, *autostart;
    const char *name_to_cut; /* zmakebas's -n, which keeps the first ten characters */
    bool labelled;           /* lines are numbered for the user */
    long first_line, step;
    bool lenient;
    bool raw; /* the bare program, with no tape round it */

    /* More files for the tape. */
    const char *screen;
    struct arguments code, data; /* FILE@ADDRESS, and FILE */
};

extern const struct zxtap_options zxtap_defaults;

/* Each ends with NULL. */
extern const char *const zxtap_machines[], *const zxtap_notations[], *const zxtap_warnings[];

/* Returns whether the result has media. The caller frees the result in any case. */
bool zxtap_build(const struct build_request *request, const struct zxtap_options *options,
                 const struct file_reader *reader, struct build_result *result);

#endif
