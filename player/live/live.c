#include "player/live/live.h"

#include <string.h>

#include "common/base/file.h"
#include "common/base/path.h"
#include "player/host/report.h"

#define NOTICE_TICKS 200
#define FAST_FRAMES 8
#define KEEP_TICKS 50
#define RELOAD_TICKS 10

void live_notice(struct live *live, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(live->notice, sizeof live->notice, format, arguments);
    va_end(arguments);
    live->notice_ticks = NOTICE_TICKS;
}

/* A notice fades, so the names of files go to standard error as well. */
static void announce(struct live *live, const char *what, const char *path)
{
    struct tool *tool = live->tool;
    live_notice(live, "%s %s", what, path_name(path));
    if (path != live->announced)
        diag_note_block(&tool->diag, arena_printf(&tool->arena, "%s %s", what, path), NULL);
    live->announced = path;
}

static void keep_saves(struct live *live)
{
    const char *path = keeper_keep(&live->keeper, &live->session, live->options->write_disk);
    if (path == NULL)
        return;
    announce(live, "what the program saved is in", path);
    /* Writing the disk back is no rebuild. */
    if (path == live->session.name)
        live->media_stamp = live->seen_stamp = file_stamp(live->media);
}

static void begin(struct live *live)
{
    const struct machine *machine = live->session.machine;
    controls_free(&live->controls);
    history_free(&live->history);
    keeper_restart(&live->keeper, machine);
    if (live->options->script != NULL)
        journal_start(&live->journal, machine);
    live->media_stamp = live->seen_stamp = live->media != NULL ? file_stamp(live->media) : 0;
    live->activity = ACTIVITY_RUNNING;
    machine_picture(machine, live->watch.picture);
}

bool live_start(struct live *live, struct tool *tool, const struct live_options *options,
                const char *media)
{
    *live = (struct live){ .tool = tool, .options = options, .media = media };
    if (!session_open(&live->session, tool, &options->settings, media)) {
        session_close(&live->session);
        return false;
    }
    live->watch.picture = memory_alloc(sizeof *live->watch.picture);
    begin(live);
    live_notice(live, "F1 shows the keys");
    return true;
}

void live_load(struct live *live, const char *media)
{
    struct tool *tool = live->tool;
    keep_saves(live);
    /* A file that does not load is shown, but it is not how this run ends. */
    enum status status = tool->diag.status;
    struct session fresh;
    bool loaded = session_open(&fresh, tool, &live->options->settings, media);
    tool->diag.status = status;
    tool->diag.errors = 0;
    if (!loaded) {
        session_close(&fresh);
        live_notice(live, "cannot load %s; the terminal says why",
                    media != NULL ? path_name(media) : "it");
        return;
    }
    session_close(&live->session);
    live->session = fresh;
    live->media = media != NULL ? arena_copy(&tool->arena, media, strlen(media)) : NULL;
    begin(live);
    live_notice(live, "loaded %s", path_name(fresh.name));
}

/* A file that is being written must stand still before it is read. */
static void reload_if_rebuilt(struct live *live)
{
    uint64_t stamp = file_stamp(live->media);
    bool settled = stamp == live->seen_stamp;
    live->seen_stamp = stamp;
    if (settled && stamp != 0 && stamp != live->media_stamp) {
        live->media_stamp = stamp;
        live_load(live, live->media);
    }
}

static void notice_faults(struct live *live)
{
    struct machine_status status = machine_status(live->session.machine);
    if (activity_is_fault(status.activity) && status.activity != live->activity) {
        struct tool *tool = live->tool;
        const char *activity = report_activity(&tool->arena, &status);
        live_notice(live, "the program %s", activity);
        tool->diag.last_hidden = false;
        report_whereabouts(&live->session);
    }
    live->activity = status.activity;
}

static void run_frame(struct live *live, bool shown)
{
    struct machine *machine = live->session.machine;
    history_note(&live->history, machine);
    int typed = controls_apply(&live->controls, machine);
    if (live->options->script != NULL)
        journal_note(&live->journal, machine, typed);
    live->watch.wants_picture = shown;
    watch_step(&live->watch, &live->session);
    notice_faults(live);
}

bool live_tick(struct live *live)
{
    live->ticks++;
    live->notice_ticks -= live->notice_ticks > 0;
    if (live->options->reload && live->media != NULL && live->ticks % RELOAD_TICKS == 0)
        reload_if_rebuilt(live);
    if (live->paused || live->helping)
        return false;
    for (int i = 1; i < FAST_FRAMES && live->fast; i++)
        run_frame(live, false);
    run_frame(live, true);
    if (live->ticks % KEEP_TICKS == 0)
        keep_saves(live);
    return true;
}

static void rewind_time(struct live *live)
{
    keep_saves(live);
    if (!history_rewind(&live->history, &live->session)) {
        live_notice(live, "cannot go further back");
        return;
    }
    const struct machine *machine = live->session.machine;
    controls_free(&live->controls);
    journal_rewind(&live->journal, machine);
    keeper_restart(&live->keeper, machine);
    machine_picture(machine, live->watch.picture);
    live_notice(
        live, "back at %llu s",
        (unsigned long long)(machine->frames * machine_frame_microseconds(machine) / 1000000));
}

static void take_screenshot(struct live *live)
{
    const char *path = keeper_new_name(&live->tool->arena, live->session.name, "screen", ".png");
    if (session_save_screen(&live->session, path))
        announce(live, "the screen is in", path);
}

static void toggle_recording(struct live *live)
{
    struct recorder *recorder = &live->watch.recorder;
    struct tool *tool = live->tool;
    const struct machine *machine = live->session.machine;
    const char *gif = recorder->gif_path;
    const char *wav = recorder->wav_path;
    if (gif == NULL) {
        const char *name = live->session.name;
        recorder_start(recorder, tool, machine,
                       keeper_new_name(&tool->arena, name, "recording", ".gif"));
        recorder_start(recorder, tool, machine,
                       keeper_new_name(&tool->arena, name, "recording", ".wav"));
        live_notice(live, "recording; F12 stops");
    } else if (recorder_stop(recorder, tool, machine)) {
        announce(live, "the sound is in", wav);
        announce(live, "the recording is in", gif);
    }
}

static bool obey(struct live *live, uint32_t key)
{
    switch (key) {
    case KEY_F(1):
        live->helping = !live->helping;
        return true;
    case KEY_F(5):
        live_load(live, live->media);
        return true;
    case KEY_F(6):
        rewind_time(live);
        return true;
    case KEY_F(8):
        live->fast = !live->fast;
        live_notice(live, live->fast ? "fast forward" : "true speed");
        return true;
    case KEY_F(9):
        live->paused = !live->paused;
        live_notice(live, live->paused ? "paused; F9 goes on" : "playing");
        return true;
    case KEY_F(10):
        take_screenshot(live);
        return true;
    case KEY_F(12):
        toggle_recording(live);
        return true;
    default:
        return false;
    }
}

void live_key(struct live *live, uint32_t id, uint32_t key, bool repeat)
{
    if ((repeat && key >= KEY_F1 && key != KEY_F(6)) || obey(live, key))
        return;
    const struct machine *machine = live->session.machine;
    if (live->helping)
        live->helping = key == KEY_SHIFT;
    else if (!live->paused && !controls_press(&live->controls, machine, id, key, repeat) &&
             key < KEY_ENTER)
        live_notice(live, "the %s has no such key", machine->family->title);
}

void live_paste(struct live *live, const char *text)
{
    const struct machine *machine = live->session.machine;
    size_t lacking = controls_paste(&live->controls, machine, text);
    if (lacking > 0)
        live_notice(live, "the %s lacks %zu of those characters", machine->family->title, lacking);
}

void live_help(const struct live *live, const char *own_keys, struct buf *text)
{
    const struct machine *machine = live->session.machine;
    buf_add_str(text, "F1 help    F5 reset   F6 rewind   F7 BREAK   F8 fast forward   F9 pause\n"
                      "F10 screenshot        F12 record GIF and WAV\n");
    buf_add_str(text, own_keys);
    if (machine->family == &atari_family)
        buf_add_str(text, "F2 OPTION  F3 SELECT  F4 START\n"
                          "Joystick 0: arrows, Enter fires.   Joystick 1: W A S D, Tab fires.\n");
    else if (machine->joysticks > 0)
        buf_add_str(text, "Arrows: keys 5 to 8 and the Kempston joystick. Tab fires.\n");
    else
        buf_add_str(text, "Arrows: keys 5 to 8.\n");
    if (machine->family->keyboard != NULL)
        buf_printf(text, "\nJust type. The %s's own keyboard:\n%s", machine->family->title,
                   machine->family->keyboard);
}

void live_finish(struct live *live)
{
    const struct live_options *options = live->options;
    keep_saves(live);
    if (live->watch.recorder.gif_path != NULL)
        toggle_recording(live);
    if (options->script != NULL && journal_write(&live->journal, &live->session, &options->settings,
                                                 live->media, options->script))
        announce(live, "the script is in", options->script);
    controls_free(&live->controls);
    history_free(&live->history);
    journal_free(&live->journal);
    keeper_free(&live->keeper);
    watch_free(&live->watch);
    session_close(&live->session);
}
