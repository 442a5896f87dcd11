/* Tells a program that has finished from one that gave up because its own data are wrong. */
#ifndef PLAYER_MACHINE_COMPLAINT_H
#define PLAYER_MACHINE_COMPLAINT_H

#include "player/machine/machine.h"

/* Keeps `last_words` after each frame. The frame's own printing starts at `printed[start]`. */
void complaint_listen(struct machine *machine, const struct machine_status *status,
                      const struct buf *printed, size_t start);

/* For a program that will do no more: whether it gave up. If so, `why` gets the reason. */
bool complaint_find(const struct machine *machine, const struct machine_status *status, char *why,
                    size_t size);

#endif
