/* The characters that a scanner, a typesetter or a tired reader takes for one another. */
#ifndef COMMON_PROOF_LOOKALIKE_H
#define COMMON_PROOF_LOOKALIKE_H

#include "common/proof/proof.h"

/* What may have been printed where `c` was read, the likeliest first. */
const char *lookalikes_of(char c);

/* The digit that a character is or looks like, or 0. */
char lookalike_digit(char c);

/* The word as digits, if it has a letter and every letter looks like one; or else NULL. */
const char *lookalike_number(struct arena *arena, const char *word, size_t len);

/*
 * The index of a word's only digit, if it looks like a letter and has letters on both sides, as in
 * SC0RE; or else 0.
 */
size_t lookalike_stray_digit(const char *word, size_t len);

/* The letter for a word's 0, 1, 5 or 8, in the case of the letter after it. */
const char *lookalike_letter(const char *word, size_t at);

/* Whether two words differ only in letter case and lookalikes. */
bool lookalike_words(const char *a, size_t a_len, const char *b, size_t b_len);

/* Whether two digits have much the same shape in worn print, as 3 and 8 have. */
bool lookalike_digits(char a, char b);

/* A stray address is one that makes no sense in a PEEK or POKE. Each is compared with every number
 * in the program. */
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
void proof_check_address(struct proof *proof, const struct known_address *table, struct edit place,
                         const char *why);

/* Whether a program that has the number `other` in it may be using the memory at `address`. */
static inline bool address_is_near(long address, long other)
{
    return address >= other - 256 && address < other + 1024;
}

#endif
