/* player test: runs scripts. */
#include "player/commands/commands.h"

#include "player/batch/batch.h"
#include "player/script/script.h"
#include "player/session/media.h"
#include "player/window/window.h"

static const char help[] =
    "usage: player test [OPTION]... SCRIPT|FOLDER...\n"
    "Runs .play scripts, and prints a line for each and then the totals.\n\n"
    "  --media FILE      the media or listing for a 'load' that names no file\n"
    "  --show            play them in a window, at true speed\n"
    "  --update          write the golden screens that do not match\n"
    "  --artifacts DIR   write pictures of each failure there\n" BATCH_HELP MEASURES_HELP
    "These win over a script's own settings:\n" SETTINGS_HELP "\n"
    "example: player test --media chess.tap chess.play\n";

struct test {
    struct script_options run;
    bool show;
};

static const char *judge(void *context, struct tool *tool, const char *path)
{
    struct test *test = context;
    struct script script;
    if (test->show)
        test->run.viewer = window_viewer(&tool->diag);
    const char *remark =
        script_read(&script, tool, path) ? script_run(&script, tool, &test->run) : NULL;
    script_free(&script);
    if (test->show)
        window_viewer_close(test->run.viewer);
    return remark;
}

void command_test(struct tool *tool, int argc, char **argv)
{
    struct measures measures = { 0 };
    struct test test = { .run.measures = &measures };
    struct batch_options batching = { 0 };
    const struct option options[] = {
        { "--media", .text = &test.run.media },
        { "--update", .flag = &test.run.update },
        { "--artifacts", .text = &test.run.artifacts },
        { "--show", .flag = &test.show },
        BATCH_OPTIONS(batching),
        MEASURES_OPTIONS(measures),
        SETTINGS_OPTIONS(test.run.settings),
        { 0 },
    };
    const struct command_line line = {
        help, options, player_warnings(&tool->arena), "a script or a folder", 1, SIZE_MAX,
    };
    struct strings paths;
    if (!options_parse(tool, &line, argc, argv, &paths) ||
        !settings_finish_options(&test.run.settings, tool))
        return;
    if (test.show)
        batching.jobs = 1;
    struct batch batch = {
        .title = "player test",
        .noun = ".play scripts",
        .finder = { .wants = is_script_name },
        .judge = judge,
        .context = &test,
        .measures = &measures,
    };
    batch_run(&batch, tool, &batching, paths);
}
