/* What a step's names and text mean on the machine that is loaded. */
#ifndef PLAYER_SCRIPT_BIND_H
#define PLAYER_SCRIPT_BIND_H

#include "player/host/session.h"
#include "player/script/script.h"

struct binding {
    VEC(uint16_t) keystrokes; /* `type`: codes and TYPE_ENTER */
    struct buf codes;         /* `expect text` */
    struct inputs inputs;
    const struct srcmap_variable *variable;
    enum srcmap_type type; /* of each value in memory: a BYTE, a CARD or an INT */
    bool is_declared;      /* that type is the variable's own */
};

/* Reports what the machine or the map lacks. Free the binding whatever the result. */
bool bind_step(struct session *session, const struct step *step, struct binding *binding);
void binding_free(struct binding *binding);

/* The step's address now: an array's elements can move while the program runs. */
uint16_t bound_address(const struct machine *machine, const struct step *step,
                       const struct binding *binding);

#endif
