/* player test: runs scripts. */
#include "player/commands/commands.h"

#include "common/base/path.h"
#include "player/batch/batch.h"
#include "player/script/runner.h"

static const char help[] =
    "usage: player test [OPTION]... SCRIPT|FOLDER...\n"
    "Runs .play scripts, and prints a line for each and then the totals.\n\n"
    "  --media FILE      what 'load' loads when it names no file\n"
    "  --update          write the golden screens that do not match\n"
    "  --artifacts DIR   write pictures of each failure there\n" BATCH_HELP MEASURES_HELP
    "These win over a script's own settings:\n" SETTINGS_HELP "\n"
    "example: player test --media chess.tap chess.play\n";

static bool is_script(const char *path)
{
    return path_has_ending(path, ".play");
}

static void judge(void *context, struct tool *tool, const char *path)
{
    struct script script;
    if (script_read(&script, tool, path))
        script_run(&script, tool, context);
    script_free(&script);
}

void command_test(struct tool *tool, int argc, char **argv)
{
    struct measures measures = { 0 };
    struct run_options run = { .measures = &measures };
    struct batch_options batching = { 0 };
    const struct option options[] = {
        { "--media", .text = &run.media },
        { "--update", .flag = &run.update },
        { "--artifacts", .text = &run.artifacts },
        BATCH_OPTIONS(batching),
        MEASURES_OPTIONS(measures),
        SETTINGS_OPTIONS(run.settings),
        { 0 },
    };
    const struct command_line line = {
        help, options, player_warnings, "a script or a folder", 1, SIZE_MAX,
    };
    struct arguments paths;
    if (!options_parse(tool, &line, argc, argv, &paths) ||
        !settings_finish_options(&run.settings, tool))
        return;
    const struct batch batch = {
        .title = "player test",
        .noun = ".play scripts",
        .finder = { .wants = is_script },
        .judge = judge,
        .context = &run,
        .measures = &measures,
    };
    batch_run(&batch, tool, &batching, paths);
}
