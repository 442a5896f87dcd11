/*
 * An answer is at fault when, with another in its place, the same statement runs and does not
 * fail. That another answer merely avoids the statement proves nothing: a typo under the third
 * choice of a menu is still a typo.
 */
#include "player/check/blame.h"

#include <string.h>

#define RECENT_ANSWERS 3
#define MOST_OTHER_ANSWERS 32
#define AFTERMATH_FRAMES 100

struct lookout {
    struct tracer tracer; /* first, so that the two pointers are one */
    uint32_t place;
    uint64_t passes;
};

struct inquiry {
    struct session *session;
    struct monkey *monkey;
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

/* A key is an answer only where BASIC has evaluated it, as in VAL INKEY$; elsewhere it is play. */
static bool is_answer(const struct inquiry *inquiry, const struct action *action)
{
    const char *code = inquiry->fault.code;
    return action->kind == ACTION_TYPE ||
           (action->kind == ACTION_PRESS && (strcmp(code, "C") == 0 || strcmp(code, "2") == 0));
}

static size_t count_answers(const struct actions *actions, uint32_t prompt)
{
    size_t count = 0;
    for (size_t i = 0; i < actions->count; i++)
        count += prompt != 0 && actions->items[i].prompt == prompt;
    return count;
}

/* Plays on from `before` with `text` for the answer at `first`, or with `all` for the later too. */
static bool gets_past(struct inquiry *inquiry, const struct machine *before, size_t first,
                      const char *text, bool all)
{
    const struct actions *actions = inquiry->actions;
    const struct action *answer = &actions->items[first];
    struct trial trial = { inquiry->session, &inquiry->lookout.tracer };
    session_restore(inquiry->session, before);
    bool going = true;
    for (size_t i = first; i < actions->count; i++) {
        struct action action = actions->items[i];
        if (i == first || (all && action.kind == answer->kind))
            action.text = text;
        /* Winning a game early says nothing of a fault that comes in a later turn. */
        if (i == first || (answer->prompt != 0 && action.prompt == answer->prompt))
            inquiry->lookout.passes = 0;
        going = going && action_perform(&action, &trial);
    }
    if (!activity_is_over(machine_status(inquiry->session->machine).activity))
        action_perform(&(struct action){ .kind = ACTION_RUN, .frames = AFTERMATH_FRAMES }, &trial);

    struct machine_status end = machine_status(inquiry->session->machine);
    /* Another report from the same statement shows just as well that the answer decides. */
    if (activity_is_fault(end.activity) &&
        current_place(inquiry->session) == inquiry->lookout.place)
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
    struct strings others = { 0 };
    monkey_list_answers(inquiry->monkey, before, answer->kind, &others);
    bool guilty = false;
    for (size_t i = 0; i < MIN(others.count, MOST_OTHER_ANSWERS) && !guilty; i++)
        guilty = gets_past(inquiry, before, index, others.items[i], false) ||
                 gets_past(inquiry, before, index, others.items[i], true);
    VEC_FREE(&others);
    free(before);
    return guilty;
}

/* BREAK and its kin come from keys alone; and a ZX80 game does not expect endless wrong guesses. */
static const struct action *blame_by_report(const struct inquiry *inquiry)
{
    const char *code = inquiry->fault.code;
    const struct action *last = actions_last_key(inquiry->actions);
    bool screen_full = inquiry->session->machine->family == &zx80_family && strcmp(code, "5") == 0;
    if (screen_full && last != NULL)
        return count_answers(inquiry->actions, last->prompt) > RECENT_ANSWERS ? last : NULL;
    return strlen(code) == 1 && strchr("DHL", code[0]) != NULL ? last : NULL;
}

const struct action *blame_answer(struct session *session, const struct machine *start,
                                  struct monkey *monkey, const struct actions *actions)
{
    struct inquiry inquiry = {
        .session = session,
        .monkey = monkey,
        .actions = actions,
        .fault = machine_status(session->machine),
        .lookout = { .tracer.step = look, .place = current_place(session) },
    };
    if (inquiry.fault.activity != ACTIVITY_FAILED)
        return NULL;
    const struct action *culprit = blame_by_report(&inquiry);
    if (culprit != NULL || inquiry.lookout.place == 0)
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
