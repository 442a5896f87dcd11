/*
 * The game is played again from an answer, with others in its place.
 *
 * The answer decides the matter if, with another, the same statement runs and does not fail. That
 * another merely avoids the statement proves nothing: a typo under the third choice of a menu is
 * still a typo.
 *
 * An answer that decides is at fault, unless the program has vouched for it: its prompt offered it,
 * or it refuses worse answers and took this one.
 *
 *     INPUT n: PRINT a(n)                              4 is at fault, if a() has three elements
 *     INPUT "(1-4)";n: PRINT a(n)                      the program is
 *     INPUT n: IF n>4 THEN GO TO 10: ... PRINT a(n)    the program is
 */
#include "player/check/blame.h"

#include <string.h>

#include "player/check/life.h"
#include "player/machine/program.h"
#include "player/machine/screen.h"

#define RECENT_ANSWERS 3
#define MOST_QUESTIONS 6
#define MOST_OTHER_ANSWERS 32
#define AFTERMATH_FRAMES 100

/* For a loop to end, or for a refusal's message and pause. */
#define PATIENCE_FRAMES 500

struct lookout {
    struct tracer tracer; /* first, so that the two pointers are one */
    uint32_t place;
    uint64_t passes;
};

struct inquiry {
    struct session *session;
    struct monkey *monkey;
    const struct actions *actions;
    struct machine_status fault; /* still running, for a hang */
    struct lookout lookout;
    struct trial trial;

    /* The answer in question. */
    size_t index;
    const struct action *answer;
    struct machine *before;
    struct strings others;
};

enum finding {
    ANSWER_IRRELEVANT,
    ANSWER_AT_FAULT,
    ANSWER_VOUCHED_FOR,
};

static void look(struct tracer *tracer, uint32_t place, uint64_t cycles)
{
    struct lookout *lookout = (struct lookout *)tracer;
    (void)cycles;
    lookout->passes += place == lookout->place;
}

static struct machine_status status_now(const struct inquiry *inquiry)
{
    return machine_status(inquiry->session->machine);
}

static void run_on(struct inquiry *inquiry, uint32_t frames)
{
    if (!activity_is_over(status_now(inquiry).activity))
        action_perform(&(struct action){ .kind = ACTION_RUN, .frames = frames }, &inquiry->trial);
}

static void run_to_wait(struct inquiry *inquiry)
{
    run_on(inquiry, 2);
    for (int i = 0; i < PATIENCE_FRAMES && status_now(inquiry).activity == ACTIVITY_RUNNING; i++)
        run_on(inquiry, 1);
}

/* Gives `text` for the answer, and nothing after it. */
static void answer_with(struct inquiry *inquiry, const char *text)
{
    struct action action = *inquiry->answer;
    action.text = text;
    session_restore(inquiry->session, inquiry->before);
    inquiry->lookout.passes = 0;
    action_perform(&action, &inquiry->trial);
}

/* Plays the rest of the game with `text` for the answer, or with `all` for the later ones too. */
static void replay_with(struct inquiry *inquiry, const char *text, bool all)
{
    const struct action *answer = inquiry->answer;
    answer_with(inquiry, text);
    bool going = !activity_is_over(status_now(inquiry).activity);
    for (size_t i = inquiry->index + 1; i < inquiry->actions->count; i++) {
        struct action action = inquiry->actions->items[i];
        if (all && action.kind == answer->kind)
            action.text = text;
        /* Winning a game early says nothing of a fault that comes in a later turn. */
        if (answer->prompt != 0 && action.prompt == answer->prompt)
            inquiry->lookout.passes = 0;
        going = going && action_perform(&action, &inquiry->trial);
    }
    run_on(inquiry, AFTERMATH_FRAMES);
}

static bool has_left_loop(struct inquiry *inquiry)
{
    run_to_wait(inquiry);
    uint64_t passes = inquiry->lookout.passes;
    if (status_now(inquiry).activity != ACTIVITY_RUNNING)
        return passes > 0;
    run_on(inquiry, AFTERMATH_FRAMES);
    return passes > 0 && inquiry->lookout.passes == passes;
}

static bool gets_past(struct inquiry *inquiry, const char *text, bool all)
{
    replay_with(inquiry, text, all);
    if (inquiry->fault.activity == ACTIVITY_RUNNING)
        return has_left_loop(inquiry);
    struct machine_status end = status_now(inquiry);
    /* Another report from the same statement shows just as well that the answer decides. */
    if (activity_is_fault(end.activity) &&
        current_place(inquiry->session) == inquiry->lookout.place)
        return strcmp(end.code, inquiry->fault.code) != 0;
    return inquiry->lookout.passes > 0;
}

/* The first other answer that gets past, or NULL. Those that were offered are tried first. */
static const char *find_good_answer(struct inquiry *inquiry)
{
    bool has_later = false;
    for (size_t i = inquiry->index + 1; i < inquiry->actions->count; i++)
        has_later |= inquiry->actions->items[i].kind == inquiry->answer->kind;
    for (size_t i = 0; i < MIN(inquiry->others.count, MOST_OTHER_ANSWERS); i++) {
        const char *text = inquiry->others.items[i];
        if (gets_past(inquiry, text, false) || (has_later && gets_past(inquiry, text, true)))
            return text;
    }
    return NULL;
}

/* If no offered answer works, "4 DIGITS (1-6)" may have been misread. */
static bool was_offered(const struct inquiry *inquiry, const char *good)
{
    const struct offer *offer = inquiry->answer->offer;
    return offer_has(offer, inquiry->answer->text) &&
           (offer_has(offer, good) ||
            (offer->is_plain &&
             (!offer->is_range || machine_status(inquiry->before).wants_number)));
}

static bool shows_same_screen(const struct inquiry *inquiry)
{
    struct screen then = { 0 };
    struct screen now = { 0 };
    inquiry->before->family->screen(inquiry->before, &then);
    inquiry->before->family->screen(inquiry->session->machine, &now);
    return memcmp(then.cells, now.cells, sizeof now.cells) == 0;
}

/* Whether the program asks again, or ends, without coming to the statement. */
static bool refuses(struct inquiry *inquiry, const char *text)
{
    enum activity asked = machine_status(inquiry->before).activity;
    answer_with(inquiry, text);
    run_to_wait(inquiry);
    if (asked == ACTIVITY_WANTS_LINE && status_now(inquiry).activity == ACTIVITY_WANTS_KEY) {
        action_perform(&(struct action){ .kind = ACTION_TYPE, .text = "\n" }, &inquiry->trial);
        run_to_wait(inquiry);
    }
    enum activity now = status_now(inquiry).activity;
    /* A loop that polls the keys may be at any of its statements. */
    bool asks_again = now == asked && (current_place(inquiry->session) == inquiry->answer->prompt ||
                                       (asked == ACTIVITY_WANTS_KEY && shows_same_screen(inquiry)));
    return inquiry->lookout.passes == 0 && (asks_again || now == ACTIVITY_ENDED);
}

/*
 * A test of one end of a range says nothing of the other, so a number is tried that lies further on
 * the same side. A word is tried with the same length.
 */
static bool was_validated(struct inquiry *inquiry, const char *good)
{
    const char *text = inquiry->answer->text;
    size_t len = strcspn(text, "\n");
    if (inquiry->answer->kind != ACTION_TYPE || len == 0)
        return false;
    char *worse = arena_copy(&inquiry->session->tool->arena, text, strlen(text));
    memset(worse, to_upper(text[0]) == 'Z' ? 'X' : 'Z', len);
    long bad_number;
    const char *probe = worse;
    if (text[len] == '\n' && parse_number(text, len, &bad_number))
        probe = bad_number > strtol(good, NULL, 10) ? "9876\n" : "-9876\n";
    return refuses(inquiry, probe) && !refuses(inquiry, text);
}

/*
 * DOS's "run at address" goes wrong whatever it is told, but each answer takes it somewhere else.
 * A fault of the program's own comes in one way, or not at all.
 */
static bool is_taken_as_address(struct inquiry *inquiry)
{
    static const char *const addresses[] = { "1\n", "46\n", "100\n", "1000\n", "5000\n", "9876\n" };
    struct machine_status last = inquiry->fault;
    size_t changes = 0;
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        answer_with(inquiry, addresses[i]);
        run_on(inquiry, AFTERMATH_FRAMES);
        struct machine_status end = status_now(inquiry);
        if (end.activity < ACTIVITY_CRASHED)
            continue;
        changes += end.address != last.address && end.address != inquiry->fault.address;
        last = end;
    }
    return changes >= COUNT_OF(addresses) / 2;
}

static enum finding judge_answer(struct inquiry *inquiry)
{
    const char *good = inquiry->lookout.place != 0 ? find_good_answer(inquiry) : NULL;
    if (good == NULL && inquiry->fault.activity != ACTIVITY_FAILED &&
        machine_status(inquiry->before).activity == ACTIVITY_WANTS_LINE &&
        !offer_has(inquiry->answer->offer, inquiry->answer->text) && is_taken_as_address(inquiry))
        return ANSWER_AT_FAULT;
    if (good == NULL)
        return ANSWER_IRRELEVANT;
    return was_offered(inquiry, good) || was_validated(inquiry, good) ? ANSWER_VOUCHED_FOR
                                                                      : ANSWER_AT_FAULT;
}

/* Whether the program stopped in a LOAD whose file it names with a variable. */
static bool loads_by_name(const struct inquiry *inquiry)
{
    struct program program = program_read(inquiry->before);
    const struct statement *load = program_find(&program, inquiry->lookout.place);
    bool by_name =
        load != NULL && strchr(load->text, '$') != NULL && strstr(load->text, "SCREEN$") == NULL;
    basic_program_free(&program);
    return by_name;
}

/*
 * Choosing "load a game" with no game on the tape is no fault of the program's. But a file is
 * missing if every key leads to the LOAD, or if the other keys do nothing.
 */
static enum finding judge_load(struct inquiry *inquiry)
{
    bool is_line = machine_status(inquiry->before).activity == ACTIVITY_WANTS_LINE;
    if (is_line && loads_by_name(inquiry))
        return ANSWER_AT_FAULT;
    struct life eye = { 0 };
    session_restore(inquiry->session, inquiry->before);
    uint32_t picture = life_glance(&eye, inquiry->session->machine);
    bool is_choice = false;
    for (size_t i = 0; i < inquiry->others.count && !is_choice; i++) {
        answer_with(inquiry, inquiry->others.items[i]);
        run_on(inquiry, AFTERMATH_FRAMES);
        if (!is_line && status_now(inquiry).activity != ACTIVITY_ENDED &&
            life_glance(&eye, inquiry->session->machine) == picture)
            continue;
        replay_with(inquiry, inquiry->others.items[i], false);
        run_to_wait(inquiry);
        is_choice =
            inquiry->lookout.passes == 0 && !activity_is_fault(status_now(inquiry).activity);
    }
    life_free(&eye);
    return is_choice ? ANSWER_AT_FAULT : ANSWER_IRRELEVANT;
}

static bool is_about_tape(const struct inquiry *inquiry)
{
    return strcmp(inquiry->fault.code, "R") == 0;
}

static enum finding examine(struct inquiry *inquiry, const struct machine *start, size_t index)
{
    struct trial plain = { inquiry->session, NULL };
    if (actions_replay(inquiry->actions->items, index, start, &plain).activity == ACTIVITY_PAGING)
        return ANSWER_IRRELEVANT;
    inquiry->index = index;
    inquiry->answer = &inquiry->actions->items[index];
    inquiry->before = machine_copy(inquiry->session->machine);
    monkey_list_answers(inquiry->monkey, inquiry->before, inquiry->answer, &inquiry->others);
    enum finding finding = is_about_tape(inquiry) ? judge_load(inquiry) : judge_answer(inquiry);
    VEC_FREE(&inquiry->others);
    free(inquiry->before);
    return finding;
}

/* A held key is an answer where BASIC has evaluated it, as in VAL INKEY$, or it chose to load. */
static bool is_answer(const struct inquiry *inquiry, const struct action *action)
{
    const char *code = inquiry->fault.code;
    return action->kind == ACTION_TYPE ||
           (action->kind == ACTION_PRESS &&
            (strcmp(code, "C") == 0 || strcmp(code, "2") == 0 || is_about_tape(inquiry)));
}

/* Those to one prompt, from `index` on. */
static size_t count_answers(const struct actions *actions, size_t index, uint32_t prompt)
{
    size_t count = 0;
    for (size_t i = index; i < actions->count; i++)
        count += prompt != 0 && actions->items[i].prompt == prompt;
    return count;
}

/* BREAK and its kin come from keys alone; and a ZX80 game does not expect endless wrong guesses. */
static const struct action *blame_by_report(const struct inquiry *inquiry)
{
    const char *code = inquiry->fault.code;
    const struct action *last = actions_last_input(inquiry->actions);
    if (last == NULL || last->kind == ACTION_JOY)
        return NULL;
    bool screen_full = inquiry->session->machine->family == &zx80_family && strcmp(code, "5") == 0;
    if (screen_full)
        return count_answers(inquiry->actions, 0, last->prompt) > RECENT_ANSWERS ? last : NULL;
    return strlen(code) == 1 && strchr("DHL", code[0]) != NULL ? last : NULL;
}

const struct action *blame_answer(struct session *session, const struct machine *start,
                                  struct monkey *monkey, const struct actions *actions,
                                  uint32_t place)
{
    struct inquiry inquiry = {
        .session = session,
        .monkey = monkey,
        .actions = actions,
        .fault = machine_status(session->machine),
        .lookout = { .tracer.step = look, .place = place },
        .trial = { session, &inquiry.lookout.tracer },
    };
    /* The statement that machine code crashed in is not known, only those that called it. */
    if (inquiry.fault.activity >= ACTIVITY_CRASHED && inquiry.fault.line < 0)
        inquiry.lookout.place = 0;
    const struct action *culprit = blame_by_report(&inquiry);
    if (culprit != NULL)
        return culprit;

    /* Early answers, and the last to each question, set sizes and levels that tell much later. */
    size_t total = 0;
    for (size_t i = 0; i < actions->count; i++)
        total += is_answer(&inquiry, &actions->items[i]);
    for (size_t i = actions->count, seen = 0, questions = 0; i-- > 0;) {
        if (!is_answer(&inquiry, &actions->items[i]))
            continue;
        seen++;
        bool is_standing = count_answers(actions, i, actions->items[i].prompt) == 1 &&
                           questions++ < MOST_QUESTIONS;
        if (seen > RECENT_ANSWERS && total - seen >= RECENT_ANSWERS && !is_standing)
            continue;
        enum finding finding = examine(&inquiry, start, i);
        if (finding != ANSWER_IRRELEVANT)
            return finding == ANSWER_AT_FAULT ? &actions->items[i] : NULL;
    }
    return NULL;
}
