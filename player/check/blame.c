/*
 * An answer is at fault when, with another in its place, the same statement runs and does not
 * fail. That another answer merely avoids the statement proves nothing: a typo under the third
 * choice of a menu is still a typo.
 */
#include "player/check/blame.h"

#include <string.h>

#include "player/check/monkey.h"
#include "player/host/inspect.h"

#define RECENT_ANSWERS 3
#define MOST_OTHER_ANSWERS 24
#define AFTERMATH_FRAMES 100

struct lookout {
    struct tracer tracer; /* first, so that the two pointers are one */
    uint32_t place;
    uint64_t passes;
};

struct inquiry {
    struct session *session;
    const struct actions *actions;
    struct machine_status fault;
    struct lookout lookout;
};

static void look(struct tracer *tracer, uint32_t place, uint64_t cycles)
{
    struct lookout *lookout = (struct lookout *)tracer;
    (void)cycles;
    lookout->passes += place == lookout->place;
}

static bool find_place(const struct session *session, const struct machine_status *fault,
                       uint32_t *place)
{
    if (fault->line >= 0) {
        *place = TRACE_STATEMENT(fault->line, (uint32_t)MAX(fault->statement, 1));
        return true;
    }
    struct calls calls = inspect_calls(session->machine, &session->map);
    *place = calls.addresses[0];
    return calls.count > 0;
}

/* A key is an answer only where BASIC has evaluated it, as in VAL INKEY$; elsewhere it is play. */
static bool is_answer(const struct inquiry *inquiry, const struct action *action)
{
    const char *code = inquiry->fault.code;
    return action->kind == ACTION_TYPE ||
           (action->kind == ACTION_PRESS && (strcmp(code, "C") == 0 || strcmp(code, "2") == 0));
}

/* Plays on from `before` with `text` for the answer at `first`, or with `all` for the later too. */
static bool gets_past(struct inquiry *inquiry, const struct machine *before, size_t first,
                      const char *text, bool all)
{
    const struct actions *actions = inquiry->actions;
    struct actions changed = { 0 };
    for (size_t i = first; i < actions->count; i++) {
        struct action action = actions->items[i];
        if (i == first || (all && action.kind == actions->items[first].kind))
            action.text = text;
        actions_add(&changed, action);
    }
    actions_add(&changed, (struct action){ .kind = ACTION_RUN, .frames = AFTERMATH_FRAMES });

    inquiry->lookout.passes = 0;
    struct trial trial = { inquiry->session, &inquiry->lookout.tracer };
    struct machine_status end = actions_replay(changed.items, changed.count, before, &trial);
    VEC_FREE(&changed);
    uint32_t place;
    bool failed_there = activity_is_fault(end.activity) &&
                        find_place(inquiry->session, &end, &place) &&
                        place == inquiry->lookout.place;
    /* Another report from the same statement shows just as well that the answer decides. */
    if (failed_there)
        return strcmp(end.code, inquiry->fault.code) != 0;
    return inquiry->lookout.passes > 0;
}

static bool is_at_fault(struct inquiry *inquiry, const struct machine *start, size_t index)
{
    const struct action *answer = &inquiry->actions->items[index];
    struct trial plain = { inquiry->session, NULL };
    struct machine_status asked = actions_replay(inquiry->actions->items, index, start, &plain);
    if (asked.activity == ACTIVITY_PAGING)
        return false;

    struct machine *before = machine_copy(inquiry->session->machine);
    bool guilty = false;
    const char *const *others =
        answer->kind == ACTION_TYPE ? monkey_answers(&asked) : monkey_answer_keys;
    for (size_t i = 0; i < MOST_OTHER_ANSWERS && others[i] != NULL && !guilty; i++)
        guilty = gets_past(inquiry, before, index, others[i], false) ||
                 gets_past(inquiry, before, index, others[i], true);
    free(before);
    return guilty;
}

/* BREAK and its kin come from keys alone; and a ZX80 game does not expect endless wrong guesses. */
static const struct action *blame_by_report(const struct inquiry *inquiry)
{
    const char *code = inquiry->fault.code;
    const struct action *last = NULL;
    size_t answers = 0;
    for (size_t i = 0; i < inquiry->actions->count; i++) {
        const struct action *action = &inquiry->actions->items[i];
        answers += action->kind == ACTION_TYPE;
        if (action->kind == ACTION_TYPE || action->kind == ACTION_PRESS)
            last = action;
    }
    bool screen_full = inquiry->session->machine->family == &zx80_family && strcmp(code, "5") == 0;
    if (screen_full)
        return answers > RECENT_ANSWERS ? last : NULL;
    return strlen(code) == 1 && strchr("DHL", code[0]) != NULL ? last : NULL;
}

const struct action *blame_answer(struct session *session, const struct machine *start,
                                  const struct actions *actions)
{
    struct inquiry inquiry = {
        session, actions, machine_status(session->machine), { { look }, 0, 0 }
    };
    if (inquiry.fault.activity != ACTIVITY_FAILED)
        return NULL;
    const struct action *culprit = blame_by_report(&inquiry);
    if (culprit != NULL || !find_place(session, &inquiry.fault, &inquiry.lookout.place))
        return culprit;

    /* The latest answers, and the first ones: those set sizes and levels that tell much later. */
    size_t total = 0;
    for (size_t i = 0; i < actions->count; i++)
        total += is_answer(&inquiry, &actions->items[i]);
    for (size_t i = actions->count, seen = 0; i-- > 0;) {
        if (!is_answer(&inquiry, &actions->items[i]))
            continue;
        seen++;
        if ((seen <= RECENT_ANSWERS || total - seen < RECENT_ANSWERS) &&
            is_at_fault(&inquiry, start, i))
            return &actions->items[i];
    }
    return NULL;
}
