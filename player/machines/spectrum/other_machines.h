/*
 * Recognises a program for another machine, or for an add-on, from what it does: a keyword that
 * this BASIC refuses, or an address or port that means something only there. Lines that never run
 * and bytes that only look like keywords show nothing.
 *
 * A sure sign ends the program as beyond this machine. A weaker one is kept as a clue, which counts
 * only if the program then crashes or hangs: many 48K games try the 128K's port and do without it.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_OTHER_MACHINES_H
#define PLAYER_MACHINES_SPECTRUM_OTHER_MACHINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct spectrum;
struct tape;

struct other_machines {
    char clue[200];        /* or "" */
    uint8_t paging;        /* as last written to the 128K's port */
    unsigned paged_frames; /* that ended with other memory than the 48K's asked for */
    bool basic_has_paged;  /* which only a program for the 128K has reason to do */
    bool has_called_rom;   /* from machine code, and past the restarts */
};

/* Each looks at one thing that the program does. */
void other_machines_check_report(struct spectrum *zx);
void other_machines_check_usr(struct spectrum *zx);
void other_machines_check_call(struct spectrum *zx, uint16_t address);
void other_machines_check_instruction(struct spectrum *zx);
void other_machines_check_out(struct spectrum *zx, uint16_t port, uint8_t value);
void other_machines_check_load(struct spectrum *zx, uint16_t start, unsigned size);
void other_machines_check_missing(struct spectrum *zx, const uint8_t *name);

/* For a tape that has no header of the Spectrum's: the words that follow "it is for"; or NULL. */
const char *other_machines_for_tape(const struct tape *tape);

void other_machines_end_frame(struct spectrum *zx);

/* Whether there is a clue; and what it is, with what to do. */
bool other_machines_doubt(const struct spectrum *zx, char *text, size_t size);

#endif
