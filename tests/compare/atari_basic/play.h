/* Plays a BASIC program in such a way that nothing in it depends on how fast it runs. */
#ifndef TESTS_COMPARE_ATARI_BASIC_PLAY_H
#define TESTS_COMPARE_ATARI_BASIC_PLAY_H

#include "player/machine/machine.h"

#define STATEMENT_LIMIT 5000

struct played_statement {
    uint32_t place;
    uint8_t token;
    uint8_t collisions[16]; /* the registers, as it read them */
    uint64_t cycles; /* by the machine's clock until the next; 0 if it waited or was the last */
};

struct played_program {
    VEC(struct played_statement) path;
    char ending[300]; /* "" if it was still running */

    /* As they were when the last statement started. */
    struct buf tables, screen;
};

/*
 * `is_generated` chooses the answers that it gets, and `model` is an earlier play of it or NULL.
 * False if the machine does not start.
 */
bool play_program(const struct machine_setup *setup, bool is_generated,
                  const struct played_program *model, struct played_program *play);
void played_program_free(struct played_program *play);

#endif
