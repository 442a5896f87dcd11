/* A PEEK or POKE whose address makes no sense, but is one digit from one that does. */
#ifndef COMMON_PROOF_ADDRESS_H
#define COMMON_PROOF_ADDRESS_H

#include "common/proof/proof.h"

/* Each stray address is compared with every number in the program. */
#define MOST_STRAYS 200

/* What is wrong with an address, on any machine. */
#define ADDRESS_IN_ROM "is in ROM"
#define ADDRESS_UNUSED "is in memory that this program never uses"

/* A table ends with an entry that has no name. Of two that are as near, the first is taken. */
struct known_address {
    uint16_t address;
    uint8_t size;
    const char *name;
};

/*
 * Warns if the number at `place`, in decimal or after a "$", is one digit from a known address.
 * `why` says what is wrong with it as it stands.
 */
void address_question(struct proof *proof, const struct known_address *table, struct edit place,
                      const char *why);

/* Whether a program that has the number `other` in it may be using the memory at `address`. */
static inline bool address_is_near(long address, long other)
{
    return address >= other - 256 && address < other + 1024;
}

#endif
