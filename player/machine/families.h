#ifndef PLAYER_MACHINE_FAMILIES_H
#define PLAYER_MACHINE_FAMILIES_H

#include "player/machine/machine.h"

/* Ends with NULL. The first to recognise a file gets it, so the surest signatures come first. */
extern const struct family *const families[];

/* Takes a model or a family's title. `model` gets the former in its own spelling. NULL if unknown.
 */
const struct family *family_named(const char *name, const char **model);

/* Every name that family_named() takes, as prose. */
const char *family_names(struct arena *arena);

/* NULL if no machine takes the file. */
const struct family *family_for_contents(struct bytes media);
const struct family *family_for_ending(const char *path);

#endif
