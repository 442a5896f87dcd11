/* The files that a command line names, one at a time, so that memory does not grow with them. */
#ifndef PLAYER_BATCH_WALK_H
#define PLAYER_BATCH_WALK_H

#include "common/host/tool.h"

struct finder {
    /* Which files of a folder to take. Files that are named outright are always taken. */
    bool (*wants)(const char *path);

    /* May be NULL. If the file is an archive, appends the paths of what to take in its place. */
    bool (*open_archive)(const char *path, struct arena *arena, struct strings *paths);
};

struct walk_level {
    struct arena arena;
    const char *folder; /* NULL in an archive, whose names are whole paths */
    struct strings names;
    size_t next;
};

struct walk {
    struct arguments operands;
    struct finder finder;
    struct diag *diag;
    size_t next_operand;
    VEC(struct walk_level) levels;
    struct arena scratch; /* holds the last path */
};

/* In the order of the operands, and of names within a folder. NULL at the end. */
const char *walk_next(struct walk *walk);
void walk_free(struct walk *walk);

#endif
