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

/*
 * Writes the golden unless the screen will match it within `patience` frames. It gets the screen
 * that the program settles on, or the present one if that never happens. No time passes.
 */
bool golden_update(struct session *session, const char *path, uint64_t patience);

#endif
