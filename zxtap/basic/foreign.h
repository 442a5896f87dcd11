/* The escapes that BASin and bas2tap have and the plain notation lacks. */
#ifndef ZXTAP_BASIC_FOREIGN_H
#define ZXTAP_BASIC_FOREIGN_H

#include "common/base/util.h"

#define FOREIGN_CODE_LIMIT 64

struct foreign_codes {
    uint8_t codes[FOREIGN_CODE_LIMIT];
    size_t count;
};

/* Each returns the length of the escape that starts the text, or 0 if there is none. */
size_t basin_escape(const char *text, size_t len, struct foreign_codes *out);
size_t bas2tap_escape(const char *text, size_t len, struct foreign_codes *out);

#endif
