/* Rewrites of an instruction and those just before it. None adds to what is live before them. */
#ifndef ACTIONC_OPT_MACHINE_PEEPHOLE_H
#define ACTIONC_OPT_MACHINE_PEEPHOLE_H

#include "actionc/opt/model/liveness.h"

struct window {
    const struct graph *machine;
    struct instruction *first, *last; /* of the block; and the one at hand */
    const struct live *live;          /* after that */
};

void shorten_run(const struct window *window);

/* A byte that is stored only to be loaded once can wait in X or Y instead. */
void park_in_register(const struct window *window);

#endif
