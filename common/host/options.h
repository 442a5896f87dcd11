/*
 * Command lines. Options and operands may be mixed, and "--" ends the options. A value follows
 * as the next argument, after "=" (--ram=1k), or directly after a short option (-Ilib).
 * Every tool gets --help, --version, --color, --diagnostics, -Werror and -Wno-NAME from here.
 */
#ifndef COMMON_HOST_OPTIONS_H
#define COMMON_HOST_OPTIONS_H

#include "common/host/tool.h"

/* Exactly one destination is set. It keeps its value when the option is not given. */
struct option {
    const char *name; /* with its dashes */
    bool *flag;
    const char **text;
    struct arguments *list; /* repeatable */
    long *number;           /* from `min` to `max` */
    int *choice;            /* an index into `choices`, which ends with NULL */
    long min, max;
    const char *const *choices;
};

struct command_line {
    const char *help;
    const struct option *options; /* ends with an entry that has no name */
    const char *const *warnings;  /* the names that -Wno- takes; ends with NULL */
    const char *operand;          /* what the first missing operand is, such as "a listing" */
    size_t min_operands;
    size_t max_operands; /* SIZE_MAX for any number */
};

/*
 * Reads argv from index 1. Returns false when there is nothing more to do: the usage was bad,
 * or --help or --version has been answered.
 */
bool options_parse(struct tool *tool, const struct command_line *line, int argc, char **argv,
                   struct arguments *operands);

/*
 * Make it a usage error to have given an option that would have no effect. `names` has a blank
 * between options, and `where` ends the message "-g does not apply", as in "with --list".
 */
bool options_allow_only(struct tool *tool, const char *names, const char *where);
bool options_refuse(struct tool *tool, const char *names, const char *where);

/* The one program that --pick chooses from a tape, counted from 1; or 0 without it. */
bool options_read_pick(struct tool *tool, const struct arguments *picks, size_t *pick);

#endif
