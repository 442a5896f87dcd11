/*
 * --record-script. Each change of the inputs is logged with its frame. On leaving, the log is
 * replayed on a copy of the machine, and written as the lines that do the same:
 *
 *     frame 120: SPACE down, frame 126: SPACE up      run 120f, press SPACE for 6f
 *     frame 300: types 7, frame 340: types ENTER      expect input, type "7\n"
 *
 * The pauses before typed keys are left out, unless the replay then ends on another screen.
 */
#include "player/live/live.h"

#include <string.h>

#include "common/base/path.h"
#include "player/script/expect.h"

/* The log */

void input_log_start(struct input_log *input_log, const struct machine *machine)
{
    input_log_free(input_log);
    input_log->start = machine_copy(machine);
}

void input_log_note(struct input_log *input_log, const struct machine *machine, int typed)
{
    size_t count = input_log->events.count;
    const struct inputs *before =
        count > 0 ? &input_log->events.items[count - 1].inputs : &input_log->start->inputs;
    if (typed < 0 && inputs_equal(before, &machine->inputs))
        return;
    VEC_PUSH(&input_log->events, (struct input_event){ machine->frames, machine->inputs, typed });
}

void input_log_rewind(struct input_log *input_log, const struct machine *machine)
{
    while (input_log->events.count > 0 &&
           input_log->events.items[input_log->events.count - 1].frame >= machine->frames)
        input_log->events.count--;
}

void input_log_free(struct input_log *input_log)
{
    free(input_log->start);
    input_log->start = NULL;
    VEC_FREE(&input_log->events);
}

/* The script */

/* A script being written while a machine plays it, which shows how long each typed key takes. */
struct script_export {
    struct machine *machine;
    struct buf *script;
    struct buf typed; /* for a `type` line that may yet grow */
    uint64_t frame;   /* of the log; the machine is behind by the waits that were left out */
    struct machine_status accepted; /* by an `expect stop`, for as long as that report stands */
    const char *key_names[INPUT_KEYS];
    struct arena arena;
};

static void name_key(struct script_export *s, const char *name)
{
    int key = s->machine->family->find_key(name);
    if (key >= 0 && s->key_names[key] == NULL)
        s->key_names[key] = arena_copy(&s->arena, name, strlen(name));
}

static void name_keys(struct script_export *s)
{
    static const char *const names[] = {
        "ENTER",     "SPACE",  "SHIFT", "SYMBOL", "CONTROL", "ESC",   "TAB",
        "BACKSPACE", "BREAK",  "UP",    "DOWN",   "LEFT",    "RIGHT", "START",
        "SELECT",    "OPTION", "RESET", "CAPS",   "INVERSE",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        name_key(s, names[i]);
    for (const char *c = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,;/-=<>*+"; *c != '\0'; c++)
        name_key(s, (char[]){ *c, '\0' });
}

static void end_typing(struct script_export *s)
{
    if (s->typed.len > 0)
        script_write_typing(s->script, buf_str(&s->typed));
    s->typed.len = 0;
}

static void pass_frames(struct script_export *s, uint64_t until)
{
    for (; s->frame < until; s->frame++) {
        machine_step(s->machine, NULL);
        struct machine_status status = machine_status(s->machine);
        if (!status_same_report(&status, &s->accepted))
            s->accepted.activity = ACTIVITY_RUNNING;
    }
}

/* The person saw the report and went on, so the script must too. */
static void accept_report(struct script_export *s)
{
    struct machine_status status = machine_status(s->machine);
    if (status.activity != ACTIVITY_FAILED || status_same_report(&status, &s->accepted))
        return;
    end_typing(s);
    buf_printf(s->script, "expect stop %s\n", status_code(&status));
    s->accepted = status;
}

static void write_wait(struct script_export *s, uint64_t until)
{
    if (until <= s->frame)
        return;
    end_typing(s);
    buf_printf(s->script, "run %lluf\n", (unsigned long long)(until - s->frame));
    pass_frames(s, until);
}

/* In place of the time that the person took to think. */
static void write_wait_for_prompt(struct script_export *s, uint64_t until)
{
    uint64_t from = s->frame;
    while (s->frame < until && !activity_is_waiting(machine_status(s->machine).activity))
        pass_frames(s, s->frame + 1);
    uint64_t waited = s->frame - from;
    s->frame = until;
    if (waited == 0)
        return;
    end_typing(s);
    if (!activity_is_waiting(machine_status(s->machine).activity))
        buf_printf(s->script, "run %lluf\n", (unsigned long long)waited);
    else if (waited < duration_frames(DEFAULT_TIMEOUT, s->machine))
        buf_add_str(s->script, "expect input\n");
    else
        buf_printf(s->script, "expect input within %lluf\n", (unsigned long long)waited * 2);
}

/* One line for the keys and one for each joystick. Returns how many there were. */
static size_t write_inputs(const struct script_export *s, const struct inputs *inputs,
                           const char *verb, struct buf *out)
{
    size_t lines = 0;
    for (int key = 0; key < INPUT_KEYS; key++) {
        if (inputs_has(inputs, key) && s->key_names[key] != NULL) {
            buf_printf(out, "%s%s",
                       lines > 0      ? "+"
                       : verb != NULL ? verb
                                      : "press ",
                       s->key_names[key]);
            lines = 1;
        }
    }
    for (unsigned port = 0; port < s->machine->joysticks; port++) {
        if (inputs->joysticks[port] == 0)
            continue;
        buf_printf(out, "%s%s", lines++ > 0 ? "\n" : "", verb != NULL ? verb : "");
        script_write_joystick(out, port, inputs->joysticks[port]);
    }
    return lines;
}

static void write_change(struct script_export *s, const struct inputs *wanted)
{
    struct inputs gone = s->machine->inputs;
    struct inputs come = *wanted;
    inputs_change(&gone, wanted, false);
    inputs_change(&come, &s->machine->inputs, false);
    if (!inputs_equal(&s->machine->inputs, wanted))
        end_typing(s);
    buf_fill(s->script, '\n', write_inputs(s, &gone, "release ", s->script) > 0);
    buf_fill(s->script, '\n', write_inputs(s, &come, "hold ", s->script) > 0);
    s->machine->inputs = *wanted;
}

/* Something that goes down and comes up with nothing between takes one line, not three. */
static bool write_press(struct script_export *s, const struct input_event *down,
                        const struct input_event *up)
{
    struct inputs held = s->machine->inputs;
    struct inputs come = down->inputs;
    struct inputs gone = held;
    inputs_change(&come, &held, false);
    inputs_change(&gone, &down->inputs, false);
    struct buf line = { 0 };
    bool simple = down->typed < 0 && inputs_equal(&up->inputs, &held) &&
                  write_inputs(s, &gone, NULL, &line) == 0 &&
                  write_inputs(s, &come, NULL, &line) == 1;
    if (simple) {
        end_typing(s);
        buf_printf(s->script, "%s for %lluf\n", buf_str(&line),
                   (unsigned long long)(up->frame - down->frame));
        s->machine->inputs = down->inputs;
        pass_frames(s, up->frame);
        s->machine->inputs = held;
    }
    buf_free(&line);
    return simple;
}

static void write_key(struct script_export *s, int typed)
{
    struct machine *machine = s->machine;
    uint16_t code = (uint16_t)typed;
    size_t before = s->typed.len;
    if (typed == TYPE_ENTER)
        buf_add_byte(&s->typed, '\n');
    else
        screen_spell(machine->family->charset, &code, 1, &s->typed);
    /* Where a backslash spells itself, it must not join what follows into an escape. */
    if (s->typed.len == before + 1 && s->typed.data[before] == '\\')
        buf_add_byte(&s->typed, '\\');
    machine->family->type(machine, code);
    for (uint64_t left = duration_frames(DEFAULT_TIMEOUT, machine);
         left > 0 && machine->family->is_typing(machine); left--)
        pass_frames(s, s->frame + 1);
    if (typed == TYPE_ENTER)
        end_typing(s);
}

/* Writes the events, and says whether the script so written comes to this screen. */
static bool write_events(const struct input_log *input_log, const struct machine *now,
                         bool skips_pauses, const struct golden *golden, struct buf *script)
{
    struct script_export s = { .machine = machine_copy(input_log->start), .script = script };
    name_keys(&s);
    for (size_t i = 0; i < input_log->events.count; i++) {
        const struct input_event *event = &input_log->events.items[i];
        if (skips_pauses && event->typed >= 0)
            write_wait_for_prompt(&s, MAX(event->frame, s.frame));
        else
            write_wait(&s, event->frame);
        accept_report(&s);
        if (i + 1 == input_log->events.count || !write_press(&s, event, event + 1))
            write_change(&s, &event->inputs);
        if (event->typed >= 0)
            write_key(&s, event->typed);
    }
    write_wait(&s, now->frames);
    end_typing(&s);
    accept_report(&s);
    bool same = golden_matches(golden, s.machine);
    free(s.machine);
    buf_free(&s.typed);
    arena_free(&s.arena);
    return same;
}

bool script_export_write(const struct input_log *input_log, struct session *session,
                         const struct machine_settings *settings, const char *media,
                         const char *path)
{
    struct tool *tool = session->tool;
    struct golden golden = golden_of_machine(session->machine, false);
    if (golden.text.len == 0) {
        golden_free(&golden);
        golden = golden_of_machine(session->machine, true);
    }
    const char *screen =
        path_with_ending(&tool->arena, path, golden.is_picture ? ".screen.png" : ".screen");

    /* The pauses before typed keys go, unless the program's course depends on them. */
    struct buf script = { 0 };
    script_write_opening(&script, path, settings, media);
    size_t opening = script.len;
    if (!write_events(input_log, session->machine, true, &golden, &script)) {
        script.len = opening;
        write_events(input_log, session->machine, false, &golden, &script);
    }
    struct machine_status status = machine_status(session->machine);
    if (status.activity == ACTIVITY_ENDED)
        buf_printf(&script, "expect stop%s%s\n", status.code[0] != '\0' ? " " : "", status.code);
    buf_add_str(&script, "expect screen");
    script_write_name(&script, path_name(screen));
    buf_add_byte(&script, '\n');

    struct buf shown = { 0 };
    screen_file(session->machine, screen, &shown);
    bool ok = tool_write_editable(tool, path, buf_bytes(&script)) &&
              tool_write_editable(tool, screen, buf_bytes(&shown));
    buf_free(&shown);
    buf_free(&script);
    golden_free(&golden);
    return ok;
}
