/* What the checker does to a machine. Each action takes exactly the frames of its script line. */
#ifndef PLAYER_CHECK_ACTION_H
#define PLAYER_CHECK_ACTION_H

#include "player/check/offer.h"
#include "player/host/session.h"

enum action_kind {
    ACTION_RUN,
    ACTION_PRESS,
    ACTION_JOY,
    ACTION_TYPE,
};

struct action {
    enum action_kind kind;
    uint32_t frames;
    const char *text; /* a key's name, or plain ASCII to type, where \n is ENTER */
    unsigned port, directions;
    bool leans;                /* it stays down even while the program waits for a key */
    uint32_t prompt;           /* the place that asked for the text, or 0 */
    const struct offer *offer; /* what it offered, or NULL */
};

struct actions {
    struct action *items;
    size_t count, capacity;
};

/* A machine of the checker's own, with someone to tell of each frame. */
struct trial {
    struct session *session;
    struct tracer *tracer; /* or NULL */
};

/* Ends early if the program stops. False then, and when typing is not read. */
bool action_perform(const struct action *action, const struct trial *trial);

/* Puts a copy of `start` in the trial's session and performs the actions. */
struct machine_status actions_replay(const struct action *actions, size_t count,
                                     const struct machine *start, const struct trial *trial);

/* The statement that the program is at, as a tracer is told of it; 0 if that is not known. */
uint32_t current_place(const struct session *session);

bool same_place(const struct machine_status *a, const struct machine_status *b);

/* Whether two runs went wrong in the same way at the same place. */
bool same_fault(const struct machine_status *a, const struct machine_status *b);

/* Appends, making one wait of two in a row. */
void actions_add(struct actions *actions, struct action action);

/* The last that is more than a wait, or NULL. */
const struct action *actions_last_input(const struct actions *actions);
void action_write(const struct action *action, struct buf *script);

#endif
