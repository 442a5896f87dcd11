/* The machines that there are, and finding one by a name or a file. */
#ifndef PLAYER_HOST_FAMILIES_H
#define PLAYER_HOST_FAMILIES_H

#include "player/machine/machine.h"

/* Takes a model or a family's title. `model` gets the model's own spelling. NULL if unknown. */
const struct family *family_named(const char *name, const char **model);

/* Every model, as prose. */
const char *family_names(struct arena *arena);

/* NULL if no machine takes the file. */
const struct family *family_for_contents(struct bytes media);
const struct family *family_for_ending(const char *path);

#endif
