/* What zxtap's tests share. */
#ifndef TESTS_UNIT_ZXTAP_SUPPORT_H
#define TESTS_UNIT_ZXTAP_SUPPORT_H

#include "tests/unit/support/unit.h"
#include "zxtap/program/program.h"

/* The first program of the tape that zxtap makes of a listing. */
struct built {
    bool ok;
    struct tape_header header;
    struct buf bytes, messages;
};

struct built build_text(const char *listing, int machine);
void built_free(struct built *built);

/* Two lower-case digits a byte. The text lasts until the next call. */
const char *hex_of(struct bytes bytes);

/* Cuts the next field, which ends at a tab or a line end, out of a table; NULL at the end. */
char *next_field(char **table);

#endif
