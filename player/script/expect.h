/* The conditions that `expect` waits for, apart from golden screens. */
#ifndef PLAYER_SCRIPT_EXPECT_H
#define PLAYER_SCRIPT_EXPECT_H

#include "player/script/bind.h"

bool expectation_holds(const struct machine *machine, const struct step *step,
                       const struct binding *binding);

/* Whether an `expect stop` step describes this status. */
bool stop_matches(const struct step *step, const struct machine_status *status);

/* Appends "expected ..., but ..." for one that does not hold. */
void expectation_explain(const struct machine *machine, const struct step *step,
                         const struct binding *binding, struct buf *out);

#endif
