/*
 * Finds each temporary a place in page zero. They are taken from $AE downwards, as the cartridge
 * takes them, because interrupt handlers and code blocks count on the rest being left alone.
 */
#ifndef ACTIONC_BACK_TEMPS_H
#define ACTIONC_BACK_TEMPS_H

#include "actionc/base/report.h"
#include "actionc/ir/ir.h"

/* A set of bytes of page zero. */
typedef uint64_t cell_set;

#define CELL_SET_BASE ARGUMENTS
#define CELL_SET_BITS 64

struct allocation {
    uint8_t *addresses; /* for each temporary */
    cell_set *saved;    /* for each instruction that begins or makes a call: what must outlive it */
};

struct allocation temps_allocate(struct arena *arena, struct report *report,
                                 const struct ir_routine *ir);

#endif
