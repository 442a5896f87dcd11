/* Whose fault an error or a hang was: the program's, or that of an answer that the checker gave. */
#ifndef PLAYER_CHECK_BLAME_H
#define PLAYER_CHECK_BLAME_H

#include "player/check/monkey.h"

/*
 * The session has just failed after these actions, or hangs, at `place`. Returns the answer at
 * fault, or NULL if the program is. The session's machine is then in no particular state.
 */
const struct action *blame_answer(struct session *session, const struct machine *start,
                                  struct monkey *monkey, const struct actions *actions,
                                  uint32_t place);

#endif
