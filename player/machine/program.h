/* The BASIC program in a machine's memory, as plain text that is alike for every BASIC. */
#ifndef PLAYER_MACHINE_PROGRAM_H
#define PLAYER_MACHINE_PROGRAM_H

#include "player/machine/machine.h"

/*
 * The text is ASCII, such as `IF t<>c THEN` or `PRINT "Sum ";t`. Keywords are in capitals and set
 * off by spaces, and names are in small letters. A remark is just REM.
 */
struct statement {
    uint32_t place; /* as a tracer is told of it */
    const char *text;
};

struct program {
    struct arena arena;
    VEC(struct statement) statements; /* in order of place */
};

/* It is empty on a machine with no BASIC. */
struct program program_read(const struct machine *machine);
void basic_program_free(struct program *program);

/* For a family: adds the text that it has gathered, and empties that. */
void program_add(struct program *program, uint32_t place, struct buf *text);

/* NULL if there is none. */
const struct statement *program_find(const struct program *program, uint32_t place);

bool program_uses(const struct program *program, const char *keyword);
bool statement_is(const struct statement *statement, const char *keyword);

/* Whether it has a variable, or a function that may give another value next time. */
bool statement_varies(const struct statement *statement);

#endif
