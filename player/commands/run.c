/* player run: the program as a console program. */
#include "player/commands/commands.h"

#include <string.h>

#include "common/base/json.h"
#include "common/base/path.h"
#include "common/base/utf8.h"
#include "player/observe/observe.h"
#include "player/session/media.h"

static const char help[] =
    "usage: player run [OPTION]... MEDIA|LISTING\n"
    "Runs a program, types standard input when it waits, and prints what it prints.\n"
    "It ends when the program ends, or waits for input when there is no more.\n\n"
    "  --for TIME        end after this much emulated time: 50f (frames) or 2s\n"
    "  --timeout TIME    fail if it has not ended after this much\n"
    "  --screen FILE     then write the screen: .png, text, or - to print only that\n"
    "  --stats FILE      then write frames and cycles as JSON\n" MEASURES_HELP SETTINGS_HELP "\n"
    "example: echo 46 | player run --ram 1k --screen - game.o\n";

/* A machine's keyboard and printing, joined to two streams. */
struct console {
    FILE *input;
    FILE *output; /* NULL drops what is printed */
    struct diag *diag;

    struct buf printed; /* codes that are not yet written */
    struct buf line;    /* the codes of the input line in hand */
    size_t typed;       /* how many of them have gone; ENTER comes last */
    bool has_line;
    unsigned line_number;
};

#define INPUT_NAME path_shown("-")
#define LONGEST_LINE 65536

/* Writes the finished lines of `printed`, or with `all` the unfinished one too. */
static void console_print(struct console *console, const struct machine *machine, bool all)
{
    const struct charset *charset = machine->family->charset;
    struct buf *printed = &console->printed;
    if (console->output == NULL)
        printed->len = 0;
    if (printed->len == 0)
        return;

    struct buf text = { 0 };
    size_t done = 0;
    while (done < printed->len) {
        const uint8_t *start = printed->data + done;
        const uint8_t *end = memchr(start, charset->newline, printed->len - done);
        if (end == NULL && !all && printed->len - done < LONGEST_LINE)
            break;
        size_t count = end != NULL ? (size_t)(end - start) : printed->len - done;
        charset->write(start, count, &text);
        if (end != NULL)
            buf_add_byte(&text, '\n');
        done += count + (end != NULL);
    }
    printed->len -= done;
    memmove(printed->data, printed->data + done, printed->len);
    if (text.len > 0)
        fwrite(text.data, 1, text.len, console->output);
    if (all)
        fflush(console->output);
    buf_free(&text);
}

/* False at the end of the input. */
static bool read_text(FILE *input, struct buf *text)
{
    int c;
    while ((c = getc(input)) != EOF && c != '\n' && text->len < LONGEST_LINE)
        buf_add_byte(text, (unsigned)c);
    if (text->len > 0 && text->data[text->len - 1] == '\r')
        text->len--;
    return c != EOF || text->len > 0;
}

static bool read_line(struct console *console, const struct family *family)
{
    struct buf text = { 0 };
    bool ok = read_text(console->input, &text);
    const char *chars = buf_str(&text);
    size_t start = console->line_number++ == 0 && strncmp(chars, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    console->line.len = console->typed = 0;
    size_t read = start + family->charset->read(chars + start, text.len - start, &console->line);
    if (read < text.len) {
        uint32_t character;
        diag_file_error(console->diag, STATUS_BAD_INPUT, INPUT_NAME,
                        "line %u: the %s has no character '%.*s'", console->line_number,
                        family->title, (int)utf8_read(chars + read, text.len - read, &character),
                        chars + read);
        ok = false;
    }
    buf_free(&text);
    return ok;
}

/* Types the next key if the machine wants one. False when it wants one and none can be had. */
static bool console_feed(struct console *console, struct machine *machine, enum activity activity)
{
    const struct family *family = machine->family;
    if (!activity_is_waiting(activity) || family->is_typing(machine))
        return true;
    if (activity == ACTIVITY_PAGING)
        return family->type(machine, TYPE_ENTER);
    if (!console->has_line) {
        console_print(console, machine, true);
        if (!read_line(console, family))
            return false;
    }
    console->has_line = console->typed < console->line.len;
    if (family->type(machine,
                     console->has_line ? console->line.data[console->typed++] : TYPE_ENTER))
        return true;
    diag_file_error(console->diag, STATUS_BAD_INPUT, INPUT_NAME,
                    "line %u: character %zu cannot be typed on the %s", console->line_number,
                    console->typed, family->title);
    return false;
}

static void console_free(struct console *console)
{
    buf_free(&console->printed);
    buf_free(&console->line);
}

/* Without --timeout, a program that is still computing at the default gets this long. */
#define LONGEST_CALCULATION SECONDS(1800)

struct console_run {
    struct machine_settings settings;
    struct duration length, timeout;
    bool must_end; /* the timeout is the user's own */
    const char *screen, *stats;
    struct measures measures;
};

static uint64_t frame_limit(struct duration time, const struct machine *machine)
{
    return time.unit != DURATION_NONE ? MAX(duration_frames(time, machine), 1) : UINT64_MAX;
}

/* The time is up. Returns whether the program may go on. */
static bool judge_timeout(struct console_run *run, struct session *session)
{
    static const char *const findings[] = {
        [LOOP_COMPUTING] = "it is still busy, so a longer --timeout may do",
        [LOOP_PARKED] = "it is in a loop with no way out",
        [LOOP_WAITING] = "it waits for a joystick or a button",
        [LOOP_HANG] = "it hangs",
    };
    struct arena *arena = &session->tool->arena;
    struct loop_verdict loop = loop_examine(session);
    if (!run->must_end && loop.kind == LOOP_WAITING)
        return false;
    if (!run->must_end && loop.kind == LOOP_PARKED && !loop.prints) {
        loop_check_parking(session);
        return false;
    }
    if (!run->must_end && loop.kind == LOOP_COMPUTING &&
        run->timeout.count < LONGEST_CALCULATION.count) {
        run->timeout = LONGEST_CALCULATION;
        return true;
    }
    report_stuck(session, arena_printf(arena, "timeout: the program has not ended after %s; %s",
                                       duration_text(arena, run->timeout), findings[loop.kind]));
    if (report_place(session).source == NULL)
        report_whereabouts(session);
    report_screen(session);
    return false;
}

static void run_to_end(struct console_run *run, struct session *session, struct console *console)
{
    struct machine *machine = session->machine;
    uint64_t length = frame_limit(run->length, machine);
    struct observers observers = { .printed = &console->printed,
                                   .meter = measures_meter(&run->measures, session) };
    enum activity activity;
    while (!activity_is_over(activity = machine_status(machine).activity) &&
           machine_frames_played(machine) < length && !ferror(stdout) &&
           console_feed(console, machine, activity)) {
        if (machine_frames_played(machine) >= frame_limit(run->timeout, machine)) {
            console_print(console, machine, true);
            if (!judge_timeout(run, session))
                break;
        }
        observers_step(&observers, session);
        console_print(console, machine, false);
    }
    console_print(console, machine, true);
    measures_take(&run->measures, observers.meter);

    if (activity_is_fault(activity)) {
        report_fault(session);
        report_screen(session);
    } else if (run->screen == NULL) { /* a picture on a tape has no program, and needs none */
        report_check_start(session);
    }
}

static void write_stats(struct session *session, const char *path)
{
    const struct machine *machine = session->machine;
    struct buf file = { 0 };
    struct json json = { .out = &file };
    json_object(&json, NULL);
    json_number(&json, "frames", machine->frames);
    json_number(&json, "cycles", machine->cycles);
    json_number(&json, "program_cycles", machine->program_cycles);
    json_end(&json);
    tool_write(session->tool, path, buf_bytes(&file));
    buf_free(&file);
}

static void run_media(struct tool *tool, struct console_run *run, const char *media)
{
    struct session session;
    if (session_open(&session, tool, &run->settings, media) &&
        measures_start(&run->measures, tool)) {
        bool screen_only = run->screen != NULL && path_is_standard(run->screen);
        struct console console = { .input = stdin,
                                   .output = screen_only ? NULL : stdout,
                                   .diag = &tool->diag };
        run_to_end(run, &session, &console);
        console_free(&console);
        if (run->screen != NULL)
            session_save_screen(&session, run->screen);
        if (run->stats != NULL)
            write_stats(&session, run->stats);
        measures_finish(&run->measures, tool, stderr);
    }
    session_close(&session);
}

void command_run(struct tool *tool, int argc, char **argv)
{
    struct console_run run = { 0 };
    const char *length = NULL;
    const char *timeout = NULL;
    const struct option options[] = {
        { "--for", .text = &length },
        { "--timeout", .text = &timeout },
        { "--screen", .text = &run.screen },
        { "--stats", .text = &run.stats },
        MEASURES_OPTIONS(run.measures),
        SETTINGS_OPTIONS(run.settings),
        { 0 },
    };
    const struct command_line line = { help, options, player_warnings(&tool->arena), NULL, 0, 1 };
    struct strings media;
    if (!options_parse(tool, &line, argc, argv, &media))
        return;
    if (media.count == 0 && run.settings.values[SETTING_CART] == NULL)
        diag_usage(&tool->diag, "expected a file to run; see --help");
    if (length == NULL)
        run.timeout = SECONDS(120);
    run.must_end = timeout != NULL;
    duration_length_option(&tool->diag, length, &run.length);
    duration_option(&tool->diag, "--timeout", timeout, &run.timeout);
    output_check_report(&tool->diag, "--screen", run.screen);
    output_check_report(&tool->diag, "--stats", run.stats);
    if (settings_finish_options(&run.settings, tool))
        run_media(tool, &run, media.count > 0 ? media.items[0] : NULL);
}
