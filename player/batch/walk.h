/* The files that a command line names, one at a time, so that memory does not grow with them. */
#ifndef PLAYER_BATCH_WALK_H
#define PLAYER_BATCH_WALK_H

#include "common/tool/options.h"

struct walk_level {
    struct arena arena;
    const char *folder;
    struct strings names;
    size_t next;
};

struct walk {
    struct arguments operands;
    bool (*wants)(const char *path);
    struct diag *diag;
    size_t next_operand;
    VEC(struct walk_level) levels;
};

/* In the order of the operands, and of names within a folder. NULL at the end. */
const char *walk_next(struct walk *walk);
void walk_free(struct walk *walk);

#endif
