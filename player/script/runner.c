#include "player/script/runner.h"

#include "common/base/path.h"
#include "common/host/file.h"
#include "player/host/inspect.h"
#include "player/machine/screen.h"
#include "player/script/expect.h"
#include "player/script/playback.h"

/* Without `for`: long enough for every firmware to see no key, then this one, then none. */
#define PRESS_FRAMES 6
#define RELEASE_FRAMES 8

/* Binds the steps up to the next `load`, to find a misspelt key before any time is spent. */
static bool check_steps_ahead(struct playback *playback)
{
    const struct step *end = playback->script->steps.items + playback->script->steps.count;
    bool ok = true;
    for (const struct step *step = playback->step + 1; step < end && step->kind != STEP_LOAD;
         step++) {
        struct binding binding;
        ok = bind_step(&playback->session, step, &binding) && ok;
        binding_free(&binding);
    }
    return ok;
}

static void unload(struct playback *playback)
{
    measures_take(playback->options->measures, playback->watch.meter);
    playback->watch.meter = NULL;
    playback->accepted.activity = ACTIVITY_RUNNING;
    session_close(&playback->session);
}

static bool run_load(struct playback *playback)
{
    const struct step *step = playback->step;
    struct diag *diag = &playback->tool->diag;
    struct settings settings = playback->settings;
    settings_override(&settings, &playback->options->settings);
    const char *media = step->value != NULL ? step->value : playback->options->media;
    if (media == NULL && settings.values[SETTING_CART] == NULL) {
        diag_fail(diag, STATUS_USAGE, step->span,
                  "there is nothing to load; name a file here, or give one with --media");
        return false;
    }
    unload(playback);
    if (!session_open(&playback->session, playback->tool, &settings, media)) {
        diag_note(diag, step->span, "the script was at this line");
        return false;
    }
    playback->watch.meter = measures_meter(playback->options->measures, &playback->session);
    return check_steps_ahead(playback) && playback_is_sound(playback);
}

static bool run_set(struct playback *playback)
{
    const struct step *step = playback->step;
    if (settings_set(&playback->settings, step->setting, step->value))
        return true;
    diag_fail(&playback->tool->diag, STATUS_USAGE, step->span, "there are only %d drives",
              DRIVE_COUNT);
    return false;
}

static const char *key_text(struct playback *playback, uint16_t code)
{
    struct buf text = { 0 };
    if (code == TYPE_ENTER)
        buf_add_str(&text, "\\n");
    else
        screen_spell(playback->session.machine->family->charset, &code, 1, &text);
    const char *copy = arena_copy(&playback->tool->arena, text.data, text.len);
    buf_free(&text);
    return copy;
}

static bool type_key(struct playback *playback, uint16_t code)
{
    struct machine *machine = playback->session.machine;
    if (!machine->family->type(machine, code)) {
        diag_fail(&playback->tool->diag, STATUS_USAGE, playback->step->argument,
                  "\"%s\" cannot be typed on the %s", key_text(playback, code),
                  machine->family->title);
        return false;
    }
    for (uint64_t left = playback_patience(playback); machine->family->is_typing(machine); left--) {
        if (left == 0) {
            struct arena *arena = &playback->tool->arena;
            const char *message =
                arena_printf(arena, "the machine did not read \"%s\" in %s",
                             key_text(playback, code), duration_text(arena, playback->timeout));
            return playback_fail(playback, message, NULL);
        }
        if (!playback_advance(playback, 1))
            return false;
    }
    return true;
}

static bool run_type(struct playback *playback, const struct binding *binding)
{
    for (size_t i = 0; i < binding->keystrokes.count; i++) {
        if (!type_key(playback, binding->keystrokes.items[i]))
            return false;
    }
    return true;
}

static bool run_press(struct playback *playback, const struct binding *binding)
{
    struct machine *machine = playback->session.machine;
    struct duration time = playback->step->time;
    bool timed = time.unit != DURATION_NONE;
    struct inputs held = machine->inputs;
    if (!timed && !playback_advance(playback, RELEASE_FRAMES))
        return false;
    inputs_change(&machine->inputs, &binding->inputs, true);
    bool ok = playback_advance(playback, timed ? duration_frames(time, machine) : PRESS_FRAMES);
    machine->inputs = held;
    return ok && (timed || playback_advance(playback, RELEASE_FRAMES));
}

static void run_poke(struct machine *machine, const struct step *step,
                     const struct binding *binding)
{
    uint16_t address = bound_address(machine, step, binding);
    for (size_t i = 0; i < step->value_count; i++) {
        uint16_t bits = (uint16_t)step->values[i].number;
        machine->family->poke(machine, address++, (uint8_t)bits);
        if (inspect_width(binding->type) == 2)
            machine->family->poke(machine, address++, (uint8_t)(bits >> 8));
    }
}

/* A file that this script made is its own to replace, even after it has been loaded. */
static bool write_saved(struct playback *playback, const char *path, struct bytes file)
{
    for (size_t i = 0; i < playback->written.count; i++) {
        if (file_is_same(path, playback->written.items[i]))
            return file_write(path, file, &playback->tool->diag);
    }
    VEC_PUSH(&playback->written, path);
    return tool_write(playback->tool, path, file);
}

static bool run_save(struct playback *playback)
{
    const char *path = playback->step->value;
    const struct machine *machine = playback->session.machine;
    const struct family *family = machine->family;
    if (path_has_ending(path, ".png") || path_has_ending(path, ".txt"))
        return session_save_screen(&playback->session, path);
    if (!path_has_ending(path, family->saved_ending)) {
        diag_fail(&playback->tool->diag, STATUS_USAGE, playback->step->argument,
                  "on the %s, the name must end in .png or .txt for the screen, or %s for what "
                  "the program has saved",
                  family->title, family->saved_ending);
        return false;
    }
    struct buf file = { 0 };
    bool ok = family->saved(machine, &file)
                  ? write_saved(playback, path, buf_bytes(&file))
                  : playback_fail(playback, "the program has saved nothing", NULL);
    buf_free(&file);
    return ok;
}

static bool step_holds(const struct playback *playback, const struct binding *binding,
                       const struct golden *golden)
{
    const struct machine *machine = playback->session.machine;
    return golden != NULL ? golden_matches(golden, machine)
                          : expectation_holds(machine, playback->step, binding);
}

static bool fail_expectation(struct playback *playback, const struct binding *binding,
                             const struct golden *golden, uint64_t waited)
{
    const struct machine *machine = playback->session.machine;
    struct buf message = { 0 };
    if (golden != NULL)
        golden_explain(golden, machine, &message);
    else
        expectation_explain(machine, playback->step, binding, &message);
    if (waited > 0)
        buf_printf(&message, " (after %llu frames)", (unsigned long long)waited);
    playback_fail(playback, buf_str(&message), golden);
    buf_free(&message);
    return false;
}

/* One of `binding` and `golden` says what to wait for. */
static bool wait_for(struct playback *playback, const struct binding *binding,
                     const struct golden *golden)
{
    uint64_t patience = playback_patience(playback);
    const struct machine *machine = playback->session.machine;
    for (uint64_t waited = 0; !step_holds(playback, binding, golden); waited += !machine->loading) {
        if (waited == patience)
            return fail_expectation(playback, binding, golden, waited);
        if (!playback_advance(playback, 1))
            return false;
    }
    if (playback->step->kind == STEP_EXPECT_STOP)
        playback->accepted = machine_status(playback->session.machine);
    return true;
}

static bool run_expect_screen(struct playback *playback)
{
    const char *path = playback->step->value;
    if (playback->options->update) {
        const struct golden *golden = golden_update(&playback->updates, playback->session.machine,
                                                    path, playback_patience(playback));
        return wait_for(playback, NULL, golden);
    }
    if (!file_exists(path))
        return playback_fail(playback, "there is no such golden screen; --update writes it", NULL);
    struct golden golden;
    bool ok = golden_read(&golden, playback->tool, path) && wait_for(playback, NULL, &golden);
    golden_free(&golden);
    return ok;
}

static bool run_bound_step(struct playback *playback, const struct binding *binding)
{
    const struct step *step = playback->step;
    struct machine *machine = playback->session.machine;
    switch (step->kind) {
    case STEP_TYPE:
        return run_type(playback, binding);
    case STEP_PRESS:
        return run_press(playback, binding);
    case STEP_HOLD:
    case STEP_RELEASE:
        inputs_change(&machine->inputs, &binding->inputs, step->kind == STEP_HOLD);
        return true;
    case STEP_RUN:
        return playback_advance(playback, duration_frames(step->time, machine));
    case STEP_POKE:
        run_poke(machine, step, binding);
        session_changed(&playback->session);
        return true;
    case STEP_SAVE:
        return run_save(playback);
    case STEP_RECORD:
        return step->value != NULL
                   ? recorder_start(&playback->watch.recorder, playback->tool, machine, step->value)
                   : recorder_stop(&playback->watch.recorder, playback->tool, machine);
    case STEP_EXPECT_SCREEN:
        return run_expect_screen(playback);
    default:
        return wait_for(playback, binding, NULL);
    }
}

/* Git keeps no empty folder, so the one for a script's outputs may not be there yet. */
static bool make_output_folder(struct playback *playback)
{
    const struct step *step = playback->step;
    struct tool *tool = playback->tool;
    bool writes = step->kind == STEP_SAVE || (step->kind == STEP_RECORD && step->value != NULL);
    return !writes || file_make_folder(path_beside(&tool->arena, step->value, "."), &tool->diag);
}

static bool run_step(struct playback *playback)
{
    const struct step *step = playback->step;
    if (!make_output_folder(playback))
        return false;
    if (step->kind == STEP_LOAD)
        return run_load(playback);
    if (step->kind == STEP_SET)
        return run_set(playback);
    if (step->kind == STEP_TIMEOUT) {
        playback->timeout = step->time;
        return true;
    }
    struct binding binding;
    bool ok = bind_step(&playback->session, step, &binding) && run_bound_step(playback, &binding);
    binding_free(&binding);
    return ok;
}

void script_run(const struct script *script, struct tool *tool, const struct run_options *options)
{
    struct playback playback = {
        .tool = tool,
        .script = script,
        .options = options,
        .timeout = DEFAULT_TIMEOUT,
        .watch.viewer = options->viewer,
    };
    const struct step *last_played = NULL;
    bool ok = true;
    for (size_t i = 0; i < script->steps.count && ok; i++) {
        playback.step = &script->steps.items[i];
        bool is_last = i + 1 == script->steps.count || playback.step[1].kind == STEP_LOAD;
        ok = run_step(&playback);
        if (ok && playback.step->kind != STEP_SET && playback.step->kind != STEP_TIMEOUT)
            last_played = playback.step;
        if (ok && is_last && last_played != NULL) {
            playback.step = last_played;
            ok = playback_run_on(&playback);
        }
    }
    recorder_stop(&playback.watch.recorder, tool, playback.session.machine);
    golden_updates_finish(&playback.updates, tool, tool->diag.status == STATUS_OK);
    unload(&playback);
    watch_free(&playback.watch);
    VEC_FREE(&playback.written);
}
