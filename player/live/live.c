#include "player/live/live.h"

#include <string.h>

#include "common/base/path.h"
#include "common/host/file.h"
#include "player/host/families.h"
#include "player/host/media.h"
#include "player/host/report.h"
#include "player/live/scribe.h"

#define NOTICE_TICKS 100
#define TICKS_A_LETTER 3
#define FAST_FRAMES 8
#define KEEP_TICKS 50
#define RELOAD_TICKS 10

void live_notice(struct live *live, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(live->notice, sizeof live->notice, format, arguments);
    va_end(arguments);
    live->notice_ticks = NOTICE_TICKS + TICKS_A_LETTER * (unsigned)strlen(live->notice);
}

/* A notice fades, so the names of files go to standard error as well. */
static void announce(struct live *live, const char *what, const char *path)
{
    struct tool *tool = live->tool;
    live_notice(live, "%s %s", what, path_name(path));
    diag_note_block(&tool->diag, arena_printf(&tool->arena, "%s %s", what, path), NULL);
}

static uint64_t media_stamp(const struct live *live)
{
    struct arena scratch = { 0 };
    uint64_t stamp = live->media != NULL ? file_stamp(media_host_file(&scratch, live->media)) : 0;
    arena_free(&scratch);
    return stamp;
}

static void keep_saves(struct live *live)
{
    for (unsigned unit = 0; unit < DRIVE_COUNT; unit++) {
        const char *loaded =
            unit == 0 ? live->session.name : live->settings.values[SETTING_DRIVE + unit - 1];
        bool is_new = live->keeper.files[unit].path == NULL;
        enum keeping result =
            keeper_keep(&live->keeper, &live->session, unit, loaded, live->options->write_disk);
        const char *path = live->keeper.files[unit].path;
        if (result == KEEP_FAILED)
            live_notice(live, "cannot write %s, so what the program saved is not kept yet", path);
        else if (result == KEEP_WRITTEN && is_new)
            announce(live, "what the program saved is in", path);
        else if (result == KEEP_WRITTEN)
            live_notice(live, "saved again in %s", path_name(path));
        /* Writing the disk back is no rebuild. */
        if (result == KEEP_WRITTEN && path == live->session.name)
            live->media_stamp = live->seen_stamp = media_stamp(live);
    }
}

static void begin(struct live *live)
{
    const struct machine *machine = live->session.machine;
    controls_reset(&live->controls);
    history_free(&live->history);
    keeper_restart(&live->keeper, machine);
    if (live->options->script != NULL)
        journal_start(&live->journal, machine);
    live->media_stamp = live->seen_stamp = media_stamp(live);
    live->status.activity = ACTIVITY_RUNNING;
    machine_picture(machine, live->watch.picture);
}

bool live_start(struct live *live, struct tool *tool, const struct live_options *options,
                const char *media)
{
    *live = (struct live){
        .tool = tool, .options = options, .settings = options->settings, .media = media
    };
    if (!session_open(&live->session, tool, &options->settings, media)) {
        session_close(&live->session);
        return false;
    }
    live->first_family = live->session.machine->family;
    live->watch.picture = memory_alloc(sizeof *live->watch.picture);
    begin(live);
    live_notice(live, "F1 shows the keys");
    return true;
}

/* Standard error may be out of sight. */
static void notice_refusal(struct live *live, const char *media, const char *transcript)
{
    const char *error = strstr(transcript, "error: ");
    error = error != NULL ? error + strlen("error: ") : transcript;
    live_notice(live, "cannot load %s: %.*s", media != NULL ? path_name(media) : "it",
                (int)strcspn(error, "\n"), error);
}

static void load(struct live *live, struct settings settings, const char *media)
{
    struct tool *tool = live->tool;
    keep_saves(live);
    /* A file that does not load is shown, but it is not how this run ends. */
    enum status status = tool->diag.status;
    tool->bytes_read = 0; /* the limit is on one load, however many there are */
    struct buf transcript = { 0 };
    tool->printer.transcript = &transcript;
    struct session fresh;
    bool loaded = session_open(&fresh, tool, &settings, media);
    tool->printer.transcript = NULL;
    tool->diag.status = status;
    tool->diag.errors = 0;
    if (!loaded)
        notice_refusal(live, media, buf_str(&transcript));
    buf_free(&transcript);
    if (!loaded) {
        session_close(&fresh);
        return;
    }
    session_close(&live->session);
    live->session = fresh;
    live->settings = settings;
    live->media = media;
    live->paused = live->helping = false;
    begin(live);
    live_notice(live, "loaded %s", path_name(fresh.name));
}

/* The options were meant for one kind of machine, and a map for one program. */
void live_open(struct live *live, const char *media)
{
    struct tool trial = { 0 };
    struct named_bytes file;
    struct settings settings = { 0 };
    if (media_read(&trial, media, &file) && family_for_contents(file.bytes) == live->first_family)
        settings = live->options->settings;
    settings.values[SETTING_MAP] = NULL;
    tool_finish(&trial);
    load(live, settings, arena_copy(&live->tool->arena, media, strlen(media)));
}

/* A file that is being written must stand still before it is read. */
static void reload_if_rebuilt(struct live *live)
{
    uint64_t stamp = media_stamp(live);
    bool settled = stamp == live->seen_stamp;
    live->seen_stamp = stamp;
    if (settled && stamp != 0 && stamp != live->media_stamp) {
        live->media_stamp = stamp;
        load(live, live->settings, live->media);
    }
}

static void notice_faults(struct live *live)
{
    struct machine_status status = machine_status(live->session.machine);
    bool is_new = status.activity == ACTIVITY_FAILED ? !status_same_report(&status, &live->status)
                                                     : status.activity != live->status.activity;
    if (activity_is_fault(status.activity) && is_new) {
        struct tool *tool = live->tool;
        const char *activity = report_activity(&tool->arena, &status);
        struct span place = report_place(&live->session);
        const char *row = place.source != NULL
                              ? arena_printf(&tool->arena, "%s:%u: ", path_name(place.source->name),
                                             (unsigned)span_position(place).row)
                              : "";
        live_notice(live, "%sthe program %s", row, activity);
        tool->diag.last_hidden = false;
        report_whereabouts(&live->session);
    }
    live->status = status;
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

static void rewind_time(struct live *live)
{
    keep_saves(live);
    if (!history_rewind(&live->history, &live->session)) {
        live_notice(live, "cannot go further back");
        return;
    }
    const struct machine *machine = live->session.machine;
    controls_reset(&live->controls);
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
    else
        live_notice(live, "cannot write %s", path);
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
    } else {
        live_notice(live, "cannot write the recording");
    }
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
    if (recorder_is_full(&live->watch.recorder))
        toggle_recording(live);
    if (live->ticks % KEEP_TICKS == 0)
        keep_saves(live);
    return true;
}

static bool obey(struct live *live, uint32_t key)
{
    switch (key) {
    case KEY_F(1):
        live->helping = !live->helping;
        return true;
    case KEY_F(5):
        load(live, live->settings, live->media);
        return true;
    case KEY_F(6):
        rewind_time(live);
        return true;
    case KEY_F(8):
        live->fast = !live->fast;
        live->notice_ticks = 0;
        return true;
    case KEY_F(9):
        live->paused = !live->paused;
        live->notice_ticks = 0;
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

void live_overlay(const struct live *live, const struct shortcut *own, unsigned notice_columns,
                  struct page *page)
{
    if (live->helping)
        help_write(page, live->session.machine, own);
    else if (live->notice_ticks > 0)
        page_add_wrapped(page, live->notice, notice_columns);
    else if (live->paused)
        page_add(page, INK_PLAIN, "paused; F9 goes on");
    else if (live->fast)
        page_add(page, INK_PLAIN, "fast forward; F8 ends it");
}

void live_finish(struct live *live)
{
    const struct live_options *options = live->options;
    /* A script cannot end in the middle of a typed key. */
    while (live->session.machine->family->is_typing(live->session.machine))
        run_frame(live, false);
    keep_saves(live);
    if (live->watch.recorder.gif_path != NULL)
        toggle_recording(live);
    if (options->script != NULL &&
        scribe_write(&live->journal, &live->session, &live->settings, live->media, options->script))
        announce(live, "the script is in", options->script);
    controls_reset(&live->controls);
    history_free(&live->history);
    journal_free(&live->journal);
    keeper_free(&live->keeper);
    watch_free(&live->watch);
    session_close(&live->session);
}
