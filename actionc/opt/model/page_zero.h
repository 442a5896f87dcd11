/*
 * The bytes of page zero that optimised code may have. On the cartridge they were the compiler's
 * own, so programs leave them alone; any that a program does name is given up.
 */
#ifndef ACTIONC_OPT_MODEL_PAGE_ZERO_H
#define ACTIONC_OPT_MODEL_PAGE_ZERO_H

#include "common/base/util.h"

/* A bit for each of those bytes, in order of address. */
typedef uint64_t page_set;

#define PAGE_SET_BITS 62

/* Those from `first` to `last`. */
page_set page_set_of(unsigned first, unsigned last);
unsigned page_set_address(unsigned bit);

/* Those of `low` for which the next address is in `high`. */
page_set page_set_pairs(page_set low, page_set high);

/* What the library and plain code change. */
page_set page_set_scratch(void);

/* Three pointers that no program can count on, and which are therefore always to be had. */
page_set page_set_reserve(void);

/* Whether plain code passes arguments, results or operands at this address. */
bool is_plain_scratch(unsigned address);

#endif
