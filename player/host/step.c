/*
 * Running a session. After a jump into nowhere the machine cannot say where it came from, so the
 * last moments are run again from a checkpoint, this time with a tracer.
 */
#include "player/host/session.h"

#include <string.h>

#define CHECKPOINT_FRAMES 64

struct trail {
    struct tracer tracer; /* first, so that the two pointers are one */
    uint8_t is_own_code[0x10000];
    int32_t last;
};

static void follow(struct tracer *tracer, uint32_t place, uint64_t cycles)
{
    struct trail *trail = (struct trail *)tracer;
    (void)cycles;
    if (place < sizeof trail->is_own_code && trail->is_own_code[place])
        trail->last = (int32_t)place;
}

static int32_t find_last_address(const struct session *session)
{
    struct trail *trail = memory_alloc(sizeof *trail);
    trail->tracer.step = follow;
    trail->last = -1;
    for (size_t i = 0; i < session->map.code.count; i++) {
        const struct srcmap_code *code = &session->map.code.items[i];
        memset(trail->is_own_code + code->address, 1,
               MIN(code->size, sizeof trail->is_own_code - code->address));
    }
    struct machine *again = machine_copy(session->checkpoint);
    while (again->frames < session->machine->frames &&
           !activity_is_over(machine_status(again).activity))
        machine_step(again, &(struct frame_output){ .tracer = &trail->tracer });
    int32_t last = machine_status(again).activity == ACTIVITY_CRASHED ? trail->last : -1;
    free(again);
    free(trail);
    return last;
}

/* The checkpoint must lead to the present with no help from outside. */
static bool checkpoint_is_good(const struct session *session)
{
    const struct machine *now = session->machine;
    const struct machine *then = session->checkpoint;
    return then != NULL && now->frames - then->frames < CHECKPOINT_FRAMES &&
           inputs_equal(&now->inputs, &then->inputs) && !now->family->is_typing(now);
}

void session_changed(struct session *session)
{
    free(session->checkpoint);
    session->checkpoint = NULL;
    session->last_address = -1;
}

void session_restore(struct session *session, const struct machine *copy)
{
    memcpy(session->machine, copy, copy->size);
    session_changed(session);
}

void session_step(struct session *session, const struct frame_output *output)
{
    bool watched = session->map.code.count > 0 && session->last_address < 0;
    if (watched && !checkpoint_is_good(session)) {
        session_changed(session);
        session->checkpoint = machine_copy(session->machine);
    }
    machine_step(session->machine, output);
    if (watched && machine_status(session->machine).activity == ACTIVITY_CRASHED)
        session->last_address = find_last_address(session);
}
