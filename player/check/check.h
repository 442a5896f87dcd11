/*
 * `player check`: plays a program with no script, looking for errors, crashes and hangs. check.c
 * has the method, and tester.h the parts that it is made of.
 */
#ifndef PLAYER_CHECK_CHECK_H
#define PLAYER_CHECK_CHECK_H

#include "player/observe/observe.h"

#define W_BAD_ANSWER "bad-answer"

struct check_options {
    struct machine_settings settings;
    struct duration length;  /* of the play, over all its rounds */
    struct duration timeout; /* with no sign of life for this long, the program may hang */
    const char *artifacts;   /* the folder for the scripts that repeat failures */
    struct measures *measures;
};

/* The verdict is in the tool's diagnostics. For a pass, it returns how far the program got. */
const char *check_media(struct tool *tool, const struct check_options *options, const char *path);

#endif
