#include "player/check/action.h"

#include <string.h>

#include "player/host/inspect.h"
#include "player/script/script.h"
#include "player/script/write.h"

static bool run_frame(const struct trial *trial)
{
    session_step(trial->session, &(struct frame_output){ .tracer = trial->tracer });
    return !activity_is_over(machine_status(trial->session->machine).activity);
}

static bool type_character(char character, const struct trial *trial)
{
    struct machine *machine = trial->session->machine;
    struct buf codes = { 0 };
    bool ok = character == '\n' ? machine->family->type(machine, TYPE_ENTER)
                                : machine->family->charset->read(&character, 1, &codes) == 1 &&
                                      machine->family->type(machine, codes.data[0]);
    buf_free(&codes);
    for (uint64_t left = duration_frames(DEFAULT_TIMEOUT, machine);
         ok && machine->family->is_typing(machine); left--)
        ok = left > 0 && run_frame(trial);
    return ok;
}

bool action_perform(const struct action *action, const struct trial *trial)
{
    struct machine *machine = trial->session->machine;
    bool ok = true;
    if (action->kind == ACTION_TYPE) {
        for (const char *c = action->text; *c != '\0' && ok; c++)
            ok = type_character(*c, trial);
        return ok;
    }
    if (action->kind == ACTION_PRESS)
        inputs_press(&machine->inputs, machine->family->find_key(action->text));
    else if (action->kind == ACTION_JOY)
        machine->inputs.joysticks[action->port] = (uint8_t)action->directions;
    for (uint32_t i = 0; i < action->frames && ok; i++)
        ok = run_frame(trial);
    machine->inputs = (struct inputs){ 0 };
    return ok;
}

struct machine_status actions_replay(const struct action *actions, size_t count,
                                     const struct machine *start, const struct trial *trial)
{
    session_restore(trial->session, start);
    bool going = !activity_is_over(machine_status(start).activity);
    for (size_t i = 0; i < count && going; i++)
        going = action_perform(&actions[i], trial);
    return machine_status(trial->session->machine);
}

uint32_t current_place(const struct session *session)
{
    struct machine_status status = machine_status(session->machine);
    if (status.line >= 0)
        return TRACE_STATEMENT(status.line, (uint32_t)MAX(status.statement, 1));
    return inspect_calls(session->machine, &session->map).addresses[0];
}

bool same_place(const struct machine_status *a, const struct machine_status *b)
{
    return a->line == b->line && a->statement == b->statement &&
           (a->line >= 0 || a->address == b->address);
}

bool same_fault(const struct machine_status *a, const struct machine_status *b)
{
    return activity_is_fault(a->activity) && a->activity == b->activity &&
           strcmp(a->code, b->code) == 0 && same_place(a, b);
}

void actions_add(struct actions *actions, struct action action)
{
    size_t count = actions->count;
    if (count > 0 && actions->items[count - 1].kind == ACTION_RUN && action.kind == ACTION_RUN)
        actions->items[count - 1].frames += action.frames;
    else
        VEC_PUSH(actions, action);
}

const struct action *actions_last_input(const struct actions *actions)
{
    for (size_t i = actions->count; i-- > 0;) {
        if (actions->items[i].kind != ACTION_RUN)
            return &actions->items[i];
    }
    return NULL;
}

void action_write(const struct action *action, struct buf *script)
{
    switch (action->kind) {
    case ACTION_RUN:
        buf_printf(script, "run %uf\n", (unsigned)action->frames);
        break;
    case ACTION_PRESS:
        buf_printf(script, "press %s for %uf\n", action->text, (unsigned)action->frames);
        break;
    case ACTION_JOY:
        write_joystick(script, action->port, action->directions);
        buf_printf(script, " for %uf\n", (unsigned)action->frames);
        break;
    case ACTION_TYPE:
        write_typing(script, action->text);
        break;
    }
}
