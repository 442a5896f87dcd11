#include "player/script/playback.h"

#include "common/base/path.h"
#include "common/host/file.h"
#include "player/host/report.h"
#include "player/script/expect.h"

/* FOLDER/games-chess-12.actual.png for row 12 of games/chess.play, so that no two clash. */
static const char *artifact_path(struct playback *playback, const char *ending)
{
    struct arena *arena = &playback->tool->arena;
    const char *script = path_flattened(arena, path_with_ending(arena, playback->script->path, ""));
    const char *name = arena_printf(arena, "%s-%u%s", script,
                                    (unsigned)span_position(playback->step->span).row, ending);
    return path_join(arena, playback->options->artifacts, name);
}

static void write_difference(struct playback *playback, const struct golden *golden)
{
    struct image actual = image_of_machine(playback->session.machine);
    struct image difference = image_difference(&golden->image, &actual);
    struct buf file = { 0 };
    image_to_png(&difference, &file);
    const char *path = artifact_path(playback, ".diff.png");
    if (tool_write(playback->tool, path, buf_bytes(&file)))
        diag_note(&playback->tool->diag, NO_SPAN, "the difference is in %s", path);
    buf_free(&file);
    image_free(&difference);
    image_free(&actual);
}

static void write_artifacts(struct playback *playback, const struct golden *golden)
{
    struct diag *diag = &playback->tool->diag;
    if (playback->options->artifacts == NULL ||
        !file_make_folder(playback->options->artifacts, diag))
        return;
    const char *picture = artifact_path(playback, ".actual.png");
    if (session_save_screen(&playback->session, picture) &&
        session_save_screen(&playback->session, artifact_path(playback, ".actual.txt")))
        diag_note(diag, NO_SPAN, "the picture is in %s", picture);
    if (golden != NULL && golden->is_picture)
        write_difference(playback, golden);
}

bool playback_fail(struct playback *playback, const char *message, const struct golden *golden)
{
    struct diag *diag = &playback->tool->diag;
    struct machine_status status = machine_status(playback->session.machine);
    /* A program that is still running may have gone astray through no fault of its own. */
    if (status.activity == ACTIVITY_RUNNING && status.doubt[0] != '\0')
        diag_fail(diag, STATUS_HOST, playback->step->span, "%s; but %s", message, status.doubt);
    else
        diag_error(diag, playback->step->span, "%s", message);
    report_whereabouts(&playback->session);
    report_screen(&playback->session);
    write_artifacts(playback, golden);
    return false;
}

/* The `expect stop` that will judge the way this program ends, or NULL. */
static const struct step *next_stop(const struct playback *playback)
{
    const struct step *end = playback->script->steps.items + playback->script->steps.count;
    for (const struct step *step = playback->step; step < end; step++) {
        if (step->kind == STEP_EXPECT_STOP)
            return step;
        if (step->kind == STEP_LOAD && step != playback->step)
            break;
    }
    return NULL;
}

bool playback_is_sound(struct playback *playback)
{
    struct machine_status status = machine_status(playback->session.machine);
    if (status_same_report(&status, &playback->accepted))
        return true;
    playback->accepted.activity = ACTIVITY_RUNNING;
    if (!activity_is_fault(status.activity))
        return true;
    const struct step *stop = playback->is_running_on ? NULL : next_stop(playback);
    if (stop != NULL && stop_matches(stop, &status))
        return true;

    struct diag *diag = &playback->tool->diag;
    report_fault(&playback->session);
    diag_note(diag, playback->step->span, "%s",
              playback->is_running_on ? "that was just after this line, the last for the program"
                                      : "the script was at this line");
    if (stop != NULL && stop->argument.len == 0 && status.activity == ACTIVITY_FAILED)
        diag_note(diag, NO_SPAN, "to expect this report, write 'expect stop %s'",
                  status_code(&status));
    if (stop != NULL && stop != playback->step && status.activity == ACTIVITY_FAILED)
        diag_note(diag, stop->span, "it expects another stop");
    report_screen(&playback->session);
    write_artifacts(playback, NULL);
    return false;
}

bool playback_advance(struct playback *playback, uint64_t frames)
{
    for (uint64_t i = 0; i < frames; i++) {
        watch_step(&playback->watch, &playback->session);
        if (!playback_is_sound(playback))
            return false;
        if (recorder_is_full(&playback->watch.recorder)) {
            diag_error(&playback->tool->diag, playback->step->span,
                       "the recording has reached the limit of %d MiB", RECORDING_LIMIT_MIB);
            return false;
        }
    }
    return true;
}

/* The status may still show the wait that the script's last key has ended. */
#define FRAMES_TO_NOTICE_INPUT 10

bool playback_run_on(struct playback *playback)
{
    struct machine *machine = playback->session.machine;
    if (machine == NULL)
        return true;
    machine->inputs = (struct inputs){ 0 };
    playback->is_running_on = true;
    bool ok = true;
    for (uint64_t i = 0; ok && i < duration_frames(RUN_ON_TIME, machine); i += !machine->loading) {
        enum activity activity = machine_status(machine).activity;
        if (activity == ACTIVITY_PAGING && !machine->family->is_typing(machine))
            machine->family->type(machine, TYPE_ENTER);
        if (activity != ACTIVITY_RUNNING && activity != ACTIVITY_PAGING &&
            i >= FRAMES_TO_NOTICE_INPUT)
            break;
        session_step(&playback->session, NULL);
        ok = playback_is_sound(playback);
    }
    playback->is_running_on = false;
    return ok;
}

uint64_t playback_patience(const struct playback *playback)
{
    struct duration own = playback->step->time;
    return duration_frames(own.unit != DURATION_NONE ? own : playback->timeout,
                           playback->session.machine);
}
