/* Plays a script. */
#ifndef PLAYER_SCRIPT_RUNNER_H
#define PLAYER_SCRIPT_RUNNER_H

#include "player/script/script.h"
#include "player/watch/measures.h"
#include "player/watch/watch.h"

struct run_options {
    struct settings settings; /* these win over the script's */
    const char *media;        /* for `load` with no file */
    const char *artifacts;    /* a folder for pictures of a failure, or NULL */
    bool update;              /* write golden screens that do not match */
    struct measures *measures;
    struct viewer *viewer; /* or NULL */
};

/* Stops at the first failure, which it reports. */
void script_run(const struct script *script, struct tool *tool, const struct run_options *options);

#endif
