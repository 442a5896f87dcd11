#include "player/check/shrink.h"

/* Emulated frames that shrinking may spend: half an hour's play. */
#define FRAME_BUDGET 100000
#define STUCK_FRAMES 200
#define AFTERMATH_FRAMES 50

struct shrinker {
    struct trial trial;
    const struct machine *start;
    const struct machine_status *end;
    struct actions *actions;
    uint64_t spent;
};

static bool is_input(const struct action *action)
{
    return action->kind != ACTION_RUN;
}

/* A hang has no report to compare, so the program must ask for nothing and pass the same place. */
static bool ends_alike(struct shrinker *s, const struct actions *actions)
{
    struct machine *machine = s->trial.session->machine;
    struct machine_status now = actions_replay(actions->items, actions->count, s->start, &s->trial);
    bool alike = same_fault(s->end, &now);
    for (int i = 0; i < STUCK_FRAMES && s->end->activity == ACTIVITY_RUNNING; i++) {
        alike = now.activity == ACTIVITY_RUNNING && (alike || same_place(s->end, &now));
        if (now.activity != ACTIVITY_RUNNING)
            break;
        machine_step(machine, NULL);
        now = machine_status(machine);
    }
    s->spent += machine->frames;
    return alike;
}

void shrink_tail(struct session *session, const struct machine *start,
                 const struct machine_status *end, struct actions *actions)
{
    struct shrinker s = { { session, NULL }, start, end, actions, 0 };
    struct actions front = *actions;
    for (front.count = 0; front.count < actions->count; front.count = front.count * 2 + 1) {
        if (ends_alike(&s, &front))
            actions->count = front.count;
    }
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
    bool still_fails = changed && ends_alike(s, &shorter);
    struct actions *unwanted = still_fails ? s->actions : &shorter;
    VEC_FREE(unwanted);
    if (still_fails)
        *s->actions = shorter;
    return still_fails;
}

void shrink_actions(struct session *session, const struct machine *start,
                    const struct machine_status *end, struct actions *actions)
{
    struct shrinker s = { { session, NULL }, start, end, actions, 0 };
    if (end->activity != ACTIVITY_RUNNING)
        actions_add(actions, (struct action){ .kind = ACTION_RUN, .frames = AFTERMATH_FRAMES });
    for (size_t size = actions->count; size > 0; size /= 2) {
        for (size_t from = 0; from < actions->count && s.spent < FRAME_BUDGET;) {
            if (!try_without(&s, from, from + size))
                from += size;
        }
    }
    actions_replay(actions->items, actions->count, start, &s.trial);
}
