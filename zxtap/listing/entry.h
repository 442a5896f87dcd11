/* One line of a listing's text, split into its label, number and body. */
#ifndef ZXTAP_LISTING_ENTRY_H
#define ZXTAP_LISTING_ENTRY_H

#include "common/base/util.h"

enum entry_kind {
    ENTRY_NOTHING,   /* blank, or a comment */
    ENTRY_DIRECTIVE, /* the body follows "#!" */
    ENTRY_BASIN,     /* Check, Auto or Var; the body is all of it */
    ENTRY_LABEL,     /* a label alone */
    ENTRY_LINE,
};

#define NO_NUMBER (-1L)

/* Offsets are into the whole text. */
struct entry {
    enum entry_kind kind;
    size_t label, label_len; /* the name, after its @ */
    size_t start;            /* of the number, or else of the body */
    size_t body, end;
    long number; /* stops growing beyond six digits */
    long step;   /* in "9000+2" */
};

/* Reads the line that starts at `at`. The next one starts at `end` + 1. */
struct entry entry_read(const char *text, size_t len, size_t at);

/* Passes spaces, in any typographic form. */
size_t skip_gaps(const char *text, size_t at, size_t end);

#endif
