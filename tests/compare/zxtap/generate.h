/* Random lines of BASIC as the keys that type them: most are good, and the rest nearly so. */
#ifndef TESTS_COMPARE_ZXTAP_GENERATE_H
#define TESTS_COMPARE_ZXTAP_GENERATE_H

#include "zxtap/basic/tokenizer.h"

struct generator {
    uint64_t state;
    struct buf codes;
};

/* Without a line number; valid until the next call. */
struct bytes generate_line(struct generator *g);

#endif
