/* What a name that has no value may be a slip for: another name, a number or a keyword. */
#ifndef COMMON_PROOF_BASIC_REMEDY_H
#define COMMON_PROOF_BASIC_REMEDY_H

#include "common/proof/basic/words.h"

struct remedy {
    const char *name; /* or a number; NULL if there is none */
    const char *dollar;
    bool is_guess;
};

enum kinship {
    KIN_NONE,
    KIN_FAINT,    /* a lost "$", or a letter more or less in a short name */
    KIN_SHORT,    /* a changed letter in a short name */
    KIN_ONE_EDIT, /* in a longer name; from here on it is no guess */
    KIN_LOOKALIKE,
};

/* How likely it is that `other` was meant. */
enum kinship basic_kinship(const struct basic_variable *variable,
                           const struct basic_variable *other);

/* The name in the letter case of the one that is written at `place`. */
const char *basic_respell(const struct basic *basic, struct edit place, const char *name);

/* `place` is the word's. */
struct remedy basic_remedy(const struct basic *basic, const struct word *word, struct edit place);

/* The number that a name looks like as it is spelled at `place`, where one could stand; or NULL. */
const char *basic_number_for(const struct basic *basic, const struct word *word, struct edit place);

#endif
