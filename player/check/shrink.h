/* Cutting a failing run down to what matters. */
#ifndef PLAYER_CHECK_SHRINK_H
#define PLAYER_CHECK_SHRINK_H

#include "player/check/action.h"

/* The actions lead from `start` to `fault`, before and after. The session ends in that fault. */
void shrink_actions(struct session *session, const struct machine *start,
                    const struct machine_status *fault, struct actions *actions);

#endif
