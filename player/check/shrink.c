#include "player/check/shrink.h"

/* Emulated frames that shrinking may spend; a few minutes' play. */
#define FRAME_BUDGET 40000
#define AFTERMATH_FRAMES 50

struct shrinker {
    struct trial trial;
    const struct machine *start;
    const struct machine_status *fault;
    struct actions *actions;
    uint64_t spent;
};

static bool is_input(const struct action *action)
{
    return action->kind != ACTION_RUN;
}

/* Tries without the inputs from `from` up to `to`, waiting in their place. */
static bool try_without(struct shrinker *s, size_t from, size_t to)
{
    struct actions shorter = { 0 };
    bool changed = false;
    for (size_t i = 0; i < s->actions->count; i++) {
        struct action action = s->actions->items[i];
        bool dropped = i >= from && i < to && is_input(&action);
        changed = changed || dropped;
        if (!dropped)
            actions_add(&shorter, action);
        else if (action.frames > 0)
            actions_add(&shorter, (struct action){ .kind = ACTION_RUN, .frames = action.frames });
    }
    bool still_fails = false;
    if (changed) {
        struct machine_status end =
            actions_replay(shorter.items, shorter.count, s->start, &s->trial);
        s->spent += s->trial.session->machine->frames;
        still_fails = same_fault(s->fault, &end);
    }
    struct actions *unwanted = still_fails ? s->actions : &shorter;
    VEC_FREE(unwanted);
    if (still_fails)
        *s->actions = shorter;
    return still_fails;
}

void shrink_actions(struct session *session, const struct machine *start,
                    const struct machine_status *fault, struct actions *actions)
{
    struct shrinker s = { { session, NULL }, start, fault, actions, 0 };
    actions_add(actions, (struct action){ .kind = ACTION_RUN, .frames = AFTERMATH_FRAMES });
    for (size_t size = actions->count; size > 0; size /= 2) {
        for (size_t from = 0; from < actions->count && s.spent < FRAME_BUDGET;) {
            if (!try_without(&s, from, from + size))
                from += size;
        }
    }
    actions_replay(actions->items, actions->count, start, &s.trial);
}
