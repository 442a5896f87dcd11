#include "player/check/check.h"

#include <string.h>

#include "common/base/file.h"
#include "common/base/path.h"
#include "player/check/blame.h"
#include "player/check/life.h"
#include "player/check/shrink.h"
#include "player/host/identify.h"
#include "player/host/report.h"
#include "player/script/write.h"

/* A program that ends is started again, for other answers, up to this many times in all. */
#define MOST_ROUNDS 12
#define GAP_FRAMES 4
#define STILL_FRAMES 256

enum ending {
    ENDING_QUIET,
    ENDING_FAULT,
    ENDING_HANG,
};

struct checker {
    struct tool *tool;
    const struct check_options *options;
    struct session session;
    struct machine *start;
    struct meter *meter; /* or NULL */
    struct monkey monkey;
    struct actions actions; /* of this round */
    uint64_t frames_left;
    VEC(struct machine_status) excused; /* faults that answers caused */
    struct life life;
};

/* Whether the input can go on and not be typed at a prompt. Sinclair's joysticks are keys too. */
static bool is_undisturbed(const struct action *action, const struct machine *machine)
{
    enum activity activity = machine_status(machine).activity;
    bool may_wait = action->leans || action->kind == ACTION_JOY;
    return activity == ACTIVITY_RUNNING || (may_wait && activity == ACTIVITY_WANTS_KEY);
}

/* Only the play itself is measured, not the replays that judge a fault. */
static bool perform_measured(struct checker *c, const struct action *action)
{
    struct trial trial = { &c->session, c->meter != NULL ? meter_tracer(c->meter) : NULL };
    bool going = action_perform(action, &trial);
    if (c->meter != NULL)
        meter_note_frame(c->meter, c->session.machine);
    return going;
}

/* A key that brings up a prompt is let go at once, or it would be typed there. */
static bool perform(struct checker *c, struct action action)
{
    if (action.kind == ACTION_TYPE) {
        actions_add(&c->actions, action);
        return perform_measured(c, &action);
    }
    struct action one_frame = action;
    one_frame.frames = 1;
    bool going = true;
    uint32_t frames = 0;
    while (going && frames < action.frames &&
           (frames == 0 || is_undisturbed(&action, c->session.machine))) {
        going = perform_measured(c, &one_frame);
        frames++;
    }
    action.frames = frames;
    actions_add(&c->actions, action);
    return going;
}

/*
 * A copy of the machine first does without the input. That shows whether the input matters, and
 * whether a prompt is about to come up, for which it is better to wait.
 */
static bool take_turn(struct checker *c)
{
    const struct machine *machine = c->session.machine;
    struct action action = monkey_choose(&c->monkey, &c->session);
    bool is_held = action.kind == ACTION_PRESS || action.kind == ACTION_JOY;
    bool is_keystroke =
        action.kind == ACTION_TYPE && machine_status(machine).activity == ACTIVITY_WANTS_KEY;
    struct machine *unaided = is_held || is_keystroke ? machine_copy(machine) : NULL;
    while (is_held && unaided->frames < machine->frames + action.frames + GAP_FRAMES &&
           is_undisturbed(&action, unaided))
        machine_step(unaided, NULL);
    if (is_held && !is_undisturbed(&action, unaided))
        action = (struct action){ .kind = ACTION_RUN,
                                  .frames = (uint32_t)(unaided->frames - machine->frames) };

    bool going = perform(c, action) &&
                 perform(c, (struct action){ .kind = ACTION_RUN, .frames = GAP_FRAMES });
    if (going && unaided != NULL && monkey_is_curious(&c->monkey, &action) &&
        life_picture_sum(&c->life, unaided) != life_picture_sum(&c->life, machine))
        monkey_note_effect(&c->monkey, &action);
    free(unaided);
    return going;
}

static enum ending play_round(struct checker *c)
{
    session_restore(&c->session, c->start);
    const struct machine *machine = c->session.machine;
    uint64_t patience = duration_frames(c->options->timeout, machine);
    c->actions.count = 0;
    life_restart(&c->life);
    if (c->meter != NULL)
        meter_restart(c->meter);
    bool going = !activity_is_over(machine_status(machine).activity);

    /* A program that is still when the time is up gets the whole timeout to stir. */
    while (going && (machine->frames < c->frames_left ||
                     c->life.seen_at + STILL_FRAMES < MIN(machine->frames, c->frames_left))) {
        if (machine->frames - c->life.seen_at > patience)
            return ENDING_HANG;
        going = take_turn(c);
        life_look(&c->life, machine);
    }
    c->frames_left -= MIN(c->frames_left, machine->frames);
    return activity_is_fault(machine_status(machine).activity) ? ENDING_FAULT : ENDING_QUIET;
}

static void write_script(struct checker *c, const char *finding, const char *last_line)
{
    struct tool *tool = c->tool;
    if (!file_make_folder(c->options->artifacts, &tool->diag))
        return;
    const char *path = path_join(&tool->arena, c->options->artifacts,
                                 arena_printf(&tool->arena, "%s" SCRIPT_ENDING,
                                              path_flattened(&tool->arena, c->session.name)));
    struct buf script = { 0 };
    buf_printf(&script, "# Found by player check: %s\n", finding);
    write_opening(&script, path, &c->options->settings, c->session.name);
    for (size_t i = 0; i < c->actions.count; i++)
        action_write(&c->actions.items[i], &script);
    buf_add_str(&script, last_line);
    if (tool_write(tool, path, buf_bytes(&script)))
        diag_note(&tool->diag, NO_SPAN, "to repeat it: player test %s", path);
    buf_free(&script);
}

static void report_hang(struct checker *c)
{
    struct arena *arena = &c->tool->arena;
    const char *timeout = duration_text(arena, c->options->timeout);
    struct machine_status status = machine_status(c->session.machine);
    const char *finding = arena_printf(
        arena,
        "the program hangs: it %s, and for %s no key has changed its picture or made a sound",
        report_activity(arena, &status), timeout);
    report_error(&c->session, STATUS_BAD_INPUT, finding);
    report_screen(&c->session);
    shrink_actions(&c->session, c->start, &status, &c->actions);
    write_script(c, finding, arena_printf(arena, "expect input within %s\n", timeout));
}

static void excuse(struct checker *c, const struct machine_status *fault,
                   const struct action *answer)
{
    struct arena *arena = &c->tool->arena;
    struct trial plain = { &c->session, NULL };
    bool told = false;
    for (size_t i = 0; i < c->excused.count; i++)
        told = told || same_place(fault, &c->excused.items[i]);
    VEC_PUSH(&c->excused, *fault);
    if (told)
        return;
    actions_replay(c->actions.items, c->actions.count, c->start, &plain);
    const char *message =
        arena_printf(arena, "after the checker's answer \"%.*s\", the program %s",
                     (int)strcspn(answer->text, "\n"), answer->text, report_activity(arena, fault));
    struct span place = report_place(&c->session);
    if (place.source != NULL)
        diag_warn(&c->tool->diag, W_BAD_ANSWER, place, "%s", message);
    else
        diag_file_warn(&c->tool->diag, W_BAD_ANSWER, c->session.name, "%s", message);
}

/* False when the fault is the program's. */
static bool judge_fault(struct checker *c)
{
    struct arena *arena = &c->tool->arena;
    struct machine_status fault = machine_status(c->session.machine);
    for (size_t i = 0; i < c->excused.count; i++) {
        if (same_fault(&fault, &c->excused.items[i]))
            return true;
    }
    const struct action *answer = blame_answer(&c->session, c->start, &c->monkey, &c->actions);
    if (answer != NULL) {
        excuse(c, &fault, answer);
        return true;
    }
    shrink_actions(&c->session, c->start, &fault, &c->actions);
    /* Choosing "load a game" with no game on the tape is no fault of the program's. */
    answer = strcmp(fault.code, "R") == 0 ? actions_last_key(&c->actions) : NULL;
    if (answer != NULL) {
        excuse(c, &fault, answer);
        return true;
    }
    report_fault(&c->session);
    report_screen(&c->session);
    write_script(c, arena_printf(arena, "the program %s", report_activity(arena, &fault)), "");
    return false;
}

static bool has_inputs(const struct actions *actions)
{
    return actions->count > 1 || (actions->count == 1 && actions->items[0].kind != ACTION_RUN);
}

static void play(struct checker *c)
{
    for (int round = 0; round < MOST_ROUNDS && c->frames_left > 0; round++) {
        enum ending ending = play_round(c);
        if (ending == ENDING_HANG)
            report_hang(c);
        if (ending == ENDING_HANG || (ending == ENDING_FAULT && !judge_fault(c)) ||
            !has_inputs(&c->actions))
            return;
    }
}

void check_media(struct tool *tool, const struct check_options *options, const char *path)
{
    struct checker c = { .tool = tool, .options = options };
    if (session_open(&c.session, tool, &options->settings, path)) {
        struct machine_setup setup;
        settings_apply(&options->settings, &setup);
        c.meter = measures_meter(options->measures, &c.session);
        c.start = machine_copy(c.session.machine);
        monkey_start(&c.monkey, &c.session, (unsigned)(setup.seed + 1));
        c.frames_left = duration_frames(options->length, c.start);
        play(&c);
        measures_take(options->measures, c.meter);
    }
    life_free(&c.life);
    monkey_free(&c.monkey);
    VEC_FREE(&c.excused);
    free(c.start);
    VEC_FREE(&c.actions);
    session_close(&c.session);
}
