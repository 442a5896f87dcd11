/* A machine's keyboard and printing, joined to two streams. */
#ifndef PLAYER_HOST_CONSOLE_H
#define PLAYER_HOST_CONSOLE_H

#include "player/machine/machine.h"

struct console {
    FILE *input;
    FILE *output; /* NULL drops what is printed */
    struct diag *diag;

    struct buf printed; /* codes that are not yet written */
    struct buf line;    /* the codes of the input line in hand */
    size_t typed;       /* how many of them have gone; ENTER comes last */
    bool has_line;
    unsigned line_number;
};

/* Types the next key if the machine wants one. False when it wants one and none can be had. */
bool console_feed(struct console *console, struct machine *machine, enum activity activity);

/* Writes the finished lines of `printed`, or with `all` the unfinished one too. */
void console_print(struct console *console, const struct machine *machine, bool all);
void console_free(struct console *console);

#endif
