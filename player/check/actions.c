/*
 * Performs, replays and writes the checker's actions, and cuts a failing run down to what matters.
 */
#include "player/check/tester.h"

#include <string.h>

#include "player/script/script.h"

static bool run_frame(const struct traced_session *traced)
{
    session_step(traced->session, &(struct frame_output){ .tracer = traced->tracer });
    return !activity_is_over(machine_status(traced->session->machine).activity);
}

static bool type_character(char character, const struct traced_session *traced)
{
    struct machine *machine = traced->session->machine;
    struct buf codes = { 0 };
    bool ok = character == '\n' ? machine->family->type(machine, TYPE_ENTER)
                                : machine->family->charset->read(&character, 1, &codes) == 1 &&
                                      machine->family->type(machine, codes.data[0]);
    buf_free(&codes);
    for (uint64_t left = duration_frames(DEFAULT_TIMEOUT, machine);
         ok && machine->family->is_typing(machine); left--)
        ok = left > 0 && run_frame(traced);
    return ok;
}

bool action_perform(const struct player_action *action, const struct traced_session *traced)
{
    struct machine *machine = traced->session->machine;
    bool ok = true;
    if (action->kind == ACTION_TYPE) {
        for (const char *c = action->text; *c != '\0' && ok; c++)
            ok = type_character(*c, traced);
        return ok;
    }
    if (action->kind == ACTION_PRESS)
        inputs_press(&machine->inputs, machine->family->find_key(action->text));
    else if (action->kind == ACTION_JOY)
        machine->inputs.joysticks[action->port] = (uint8_t)action->directions;
    if (action->kind == ACTION_JOY && action->on_both_ports)
        machine->inputs.joysticks[!action->port] = (uint8_t)action->directions;
    for (uint32_t i = 0; i < action->frames && ok; i++)
        ok = run_frame(traced);
    machine->inputs = (struct inputs){ 0 };
    return ok;
}

struct machine_status actions_replay(const struct player_action *actions, size_t count,
                                     const struct machine *start,
                                     const struct traced_session *traced)
{
    session_restore(traced->session, start);
    bool going = !activity_is_over(machine_status(start).activity);
    for (size_t i = 0; i < count && going; i++)
        going = action_perform(&actions[i], traced);
    return machine_status(traced->session->machine);
}

uint32_t current_place(const struct session *session)
{
    struct machine_status status = machine_status(session->machine);
    if (status.line >= 0)
        return TRACE_STATEMENT(status.line, (uint32_t)MAX(status.statement, 1));
    return inspect_calls(session->machine, &session->map).addresses[0];
}

static bool same_place(const struct machine_status *a, const struct machine_status *b)
{
    return a->line == b->line && a->statement == b->statement &&
           (a->line >= 0 || a->address == b->address);
}

/* Whether two runs went wrong in the same way at the same place. */
static bool same_fault(const struct machine_status *a, const struct machine_status *b)
{
    return activity_is_fault(a->activity) && a->activity == b->activity &&
           strcmp(a->code, b->code) == 0 && same_place(a, b);
}

void actions_add(struct player_actions *actions, struct player_action action)
{
    size_t count = actions->count;
    if (count > 0 && actions->items[count - 1].kind == ACTION_RUN && action.kind == ACTION_RUN)
        actions->items[count - 1].frames += action.frames;
    else
        VEC_PUSH(actions, action);
}

const struct player_action *actions_last_input(const struct player_actions *actions)
{
    for (size_t i = actions->count; i-- > 0;) {
        if (actions->items[i].kind != ACTION_RUN)
            return &actions->items[i];
    }
    return NULL;
}

static void write_other_port(const struct player_action *action, const char *verb,
                             struct buf *script)
{
    if (!action->on_both_ports)
        return;
    buf_printf(script, "%s ", verb);
    script_write_joystick(script, !action->port, action->directions);
    buf_add_byte(script, '\n');
}

void action_write(const struct player_action *action, struct buf *script)
{
    switch (action->kind) {
    case ACTION_RUN:
        buf_printf(script, "run %uf\n", (unsigned)action->frames);
        break;
    case ACTION_PRESS:
        buf_printf(script, "press %s for %uf\n", action->text, (unsigned)action->frames);
        break;
    case ACTION_JOY:
        write_other_port(action, "hold", script);
        script_write_joystick(script, action->port, action->directions);
        buf_printf(script, " for %uf\n", (unsigned)action->frames);
        write_other_port(action, "release", script);
        break;
    case ACTION_TYPE:
        script_write_typing(script, action->text);
        break;
    }
}

/*
 * Shrinking. Inputs are replaced by waits of the same length, first all of them, then halves,
 * quarters and so on. Each change after which the program still fails in the same way is kept:
 *
 *     press A, press B, type "7", press C   ->   run 20f, type "7"
 */

/* Emulated frames that shrinking may spend: half an hour's play. */
#define FRAME_BUDGET 100000
#define STUCK_FRAMES 200
#define AFTERMATH_FRAMES 50

struct shrinker {
    struct traced_session traced;
    const struct machine *start;
    const struct machine_status *end;
    struct player_actions *actions;
    uint64_t spent;
};

static bool is_input(const struct player_action *action)
{
    return action->kind != ACTION_RUN;
}

/* A hang has no report to compare, so the program must ask for nothing and pass the same place. */
static bool ends_alike(struct shrinker *s, const struct player_actions *actions)
{
    struct machine *machine = s->traced.session->machine;
    struct machine_status now =
        actions_replay(actions->items, actions->count, s->start, &s->traced);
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
                 const struct machine_status *end, struct player_actions *actions)
{
    struct shrinker s = { { session, NULL }, start, end, actions, 0 };
    struct player_actions front = *actions;
    for (front.count = 0; front.count < actions->count; front.count = front.count * 2 + 1) {
        if (ends_alike(&s, &front))
            actions->count = front.count;
    }
}

/* Tries without the inputs from `from` up to `to`, waiting in their place. */
static bool try_without(struct shrinker *s, size_t from, size_t to)
{
    struct player_actions shorter = { 0 };
    bool changed = false;
    for (size_t i = 0; i < s->actions->count; i++) {
        struct player_action action = s->actions->items[i];
        bool dropped = i >= from && i < to && is_input(&action);
        changed = changed || dropped;
        if (!dropped)
            actions_add(&shorter, action);
        else if (action.frames > 0)
            actions_add(&shorter,
                        (struct player_action){ .kind = ACTION_RUN, .frames = action.frames });
    }
    bool still_fails = changed && ends_alike(s, &shorter);
    struct player_actions *unwanted = still_fails ? s->actions : &shorter;
    VEC_FREE(unwanted);
    if (still_fails)
        *s->actions = shorter;
    return still_fails;
}

void shrink_actions(struct session *session, const struct machine *start,
                    const struct machine_status *end, struct player_actions *actions)
{
    struct shrinker s = { { session, NULL }, start, end, actions, 0 };
    if (end->activity != ACTIVITY_RUNNING)
        actions_add(actions,
                    (struct player_action){ .kind = ACTION_RUN, .frames = AFTERMATH_FRAMES });
    for (size_t size = actions->count; size > 0; size /= 2) {
        for (size_t from = 0; from < actions->count && s.spent < FRAME_BUDGET;) {
            if (!try_without(&s, from, from + size))
                from += size;
        }
    }
    actions_replay(actions->items, actions->count, start, &s.traced);
}
