/* What a program that shows no sign of life is doing. */
#ifndef PLAYER_HOST_LOOP_H
#define PLAYER_HOST_LOOP_H

#include "player/host/session.h"

enum loop_kind {
    LOOP_COMPUTING, /* it is getting somewhere, or may be */
    LOOP_PARKED,    /* it was written never to leave: 20 GO TO 20, DO OD */
    LOOP_WAITING,   /* a joystick, or a key such as START, would take it out */
    LOOP_HANG,      /* it goes round for nothing */
};

struct loop {
    enum loop_kind kind;
    uint32_t place; /* one that it keeps passing, as a tracer's `step` is told of it; or 0 */
    bool prints;
};

/* Watches a copy of the machine for some seconds, with no key down. */
struct loop loop_examine(const struct session *session);

/* For a parked program: reports an error if it parked because it had given up. */
bool loop_check_parking(struct session *session);

#endif
