/* A parsed .play script. docs/scripts.md describes the language. */
#ifndef PLAYER_SCRIPT_SCRIPT_H
#define PLAYER_SCRIPT_SCRIPT_H

#include "player/host/duration.h"
#include "player/host/settings.h"

#define DEFAULT_TIMEOUT SECONDS(10)

enum step_kind {
    STEP_LOAD,
    STEP_SET,
    STEP_TIMEOUT,
    STEP_TYPE,
    STEP_PRESS, /* `press` and `joy` */
    STEP_HOLD,
    STEP_RELEASE,
    STEP_RUN,
    STEP_POKE,
    STEP_SAVE,
    STEP_RECORD, /* with no path, `record off` */
    STEP_EXPECT_TEXT,
    STEP_EXPECT_MEMORY,
    STEP_EXPECT_INPUT,
    STEP_EXPECT_SOUND,
    STEP_EXPECT_STOP,
    STEP_EXPECT_SCREEN,
};

enum comparison {
    COMPARE_EQUAL,
    COMPARE_UNEQUAL,
    COMPARE_LESS,
    COMPARE_GREATER,
    COMPARE_AT_MOST,
    COMPARE_AT_LEAST,
};

/* Indexed by enum comparison; ends with NULL. */
extern const char *const comparison_names[];

/* By their bits in enum joystick; ends with NULL. */
extern const char *const direction_names[];

struct address {
    struct span name; /* a global of the map, or empty */
    long offset;
};

/* A number as it was written. Whether it fits may depend on the type of a name. */
struct value {
    long number;
    struct span span;
};

/* Numbers that are not given are -1. */
struct step {
    enum step_kind kind;
    struct span span;     /* the whole line */
    struct span argument; /* the string's contents, keys, report code, or where the path stands */
    const char *value;    /* a path as this process would open it, or a setting; may be NULL */
    enum setting setting;
    struct duration time; /* `for`, `within`, or the step's own */
    bool negated;
    long row, column, line;

    long port; /* with `directions`, for a joystick; otherwise `argument` has keys */
    unsigned directions;

    struct address address;
    unsigned width; /* 1 after `byte`, 2 after `word`, and otherwise 0 */
    enum comparison comparison;
    const struct value *values;
    size_t value_count;
};

struct script {
    const char *path;
    VEC(struct step) steps;
};

/* Reads the whole script and reports every fault in it. Free it whatever the result. */
bool script_read(struct script *script, struct tool *tool, const char *path);
bool script_parse(struct script *script, struct tool *tool, const struct source *source);
void script_free(struct script *script);

#endif
