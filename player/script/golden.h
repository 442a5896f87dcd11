/* A screen to compare with: a picture, or text. */
#ifndef PLAYER_SCRIPT_GOLDEN_H
#define PLAYER_SCRIPT_GOLDEN_H

#include "player/host/image.h"
#include "player/host/session.h"

struct golden {
    bool is_picture;
    struct image image;
    struct buf text; /* without blanks at the ends of rows, or empty rows at the end */
};

/* The name's ending decides the kind. Free the golden whatever the result. */
bool golden_read(struct golden *golden, struct tool *tool, const char *path);
struct golden golden_of_machine(const struct machine *machine, bool is_picture);
void golden_free(struct golden *golden);

bool golden_matches(const struct golden *golden, const struct machine *machine);

/* Appends how the screen differs. */
void golden_explain(const struct golden *golden, const struct machine *machine, struct buf *out);

/* For --update: the goldens that a script has met. None is written until the script has passed. */
struct golden_update {
    const char *path;
    struct golden golden;
    bool is_changed;
    struct buf file; /* its new contents */
};

struct golden_updates {
    struct golden_update *items;
    size_t count, capacity;
};

/*
 * The golden to expect, valid until the next call. It is the file's if the screen will match that
 * within `patience` frames, or an earlier line used it. Otherwise it is the screen that the program
 * settles on, or the present one if that never happens. No time passes.
 */
const struct golden *golden_update(struct golden_updates *updates, const struct machine *machine,
                                   const char *path, uint64_t patience);

/* Frees them, after writing the changed ones if the script has passed. */
void golden_updates_finish(struct golden_updates *updates, struct tool *tool, bool passed);

#endif
