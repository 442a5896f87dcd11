/* The checks of a whole BASIC program that do not depend on the machine. */
#ifndef COMMON_PROOF_BASIC_CHECKS_H
#define COMMON_PROOF_BASIC_CHECKS_H

#include "common/proof/address.h"
#include "common/proof/basic/words.h"

/* Up to this many doubts of a kind are slips. More are the author's habit, and get one warning. */
#define FEW_DOUBTS 4

/* Each needs basic_cut() first. Loops come before variables, as one cure may serve both. */
void basic_check_variables(struct basic *basic);
void basic_check_jumps(struct basic *basic);
void basic_check_loops(struct basic *basic);
void basic_check_text(struct basic *basic);

/* Part of the first, once it has counted where each variable is set. */
void basic_check_spellings(struct basic *basic);

struct memory_map {
    const struct known_address *known;

    /* Why no program would use the address, or NULL. "" if any program might. */
    const char *(*fault)(const struct basic *basic, long address, bool is_write);
};

/* Where `fault` gives NULL the address is in free RAM, and other use of that RAM decides. */
void basic_check_addresses(struct basic *basic, const struct memory_map *map);

/* Warns if the operand is a constant outside the range. `what` is such as "INK". */
void basic_check_range(struct basic *basic, const struct word *operand, long min, long max,
                       const char *what);
void basic_check_poked_value(struct basic *basic, const struct word *poke);

/* Whether an opaque line has this word in it, and so may do anything with it. */
bool basic_opaque_mentions(const struct basic *basic, const char *word);

#endif
