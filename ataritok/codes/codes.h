#ifndef ATARITOK_CODES_CODES_H
#define ATARITOK_CODES_CODES_H

#include "ataritok/ataritok.h"

/* The two letters for a line's ATASCII codes, with its number and without its ATARI_EOL. */
struct code_letters {
    char text[3];
};

struct code_letters ataritok_code_of(enum line_code_scheme scheme, struct bytes line);

#endif
