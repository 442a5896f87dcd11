/* Cutting a failing run down to what matters. */
#ifndef PLAYER_CHECK_SHRINK_H
#define PLAYER_CHECK_SHRINK_H

#include "player/check/action.h"

/*
 * The actions lead from `start` to the fault or the hang that `end` describes, before and after.
 * The session is left there.
 */
void shrink_actions(struct session *session, const struct machine *start,
                    const struct machine_status *end, struct actions *actions);

/* For a hang, drops only the actions that came when the program was already stuck. */
void shrink_tail(struct session *session, const struct machine *start,
                 const struct machine_status *end, struct actions *actions);

#endif
