/* player check: smoke-tests media, with no script. */
#include "player/commands/commands.h"

#include "player/batch/batch.h"
#include "player/check/check.h"
#include "player/session/media.h"

static const char help[] =
    "usage: player check [OPTION]... MEDIA|LISTING|FOLDER...\n"
    "Loads each file, answers its prompts, plays with random keys and joysticks, and\n"
    "reports errors, crashes and hangs. It looks inside .zip and .gz files.\n"
    "In a folder it takes only media; a listing is checked when it is named.\n\n"
    "  --for TIME        play each for this much emulated time (default 60s)\n"
    "  --timeout TIME    how long a program may be stuck (default 120s)\n"
    "  --artifacts DIR   for scripts that repeat failures (default check-failures)\n" BATCH_HELP
        MEASURES_HELP SETTINGS_HELP "\n"
    "example: player check --junit report.xml tapes/\n";

static const char *judge(void *context, struct tool *tool, const char *path)
{
    return check_media(tool, context, path);
}

void command_check(struct tool *tool, int argc, char **argv)
{
    struct measures measures = { 0 };
    struct check_options check = {
        .length = SECONDS(60),
        .timeout = SECONDS(120),
        .artifacts = "check-failures",
        .measures = &measures,
    };
    struct batch_options batching = { 0 };
    const char *length = NULL;
    const char *timeout = NULL;
    const struct option options[] = {
        { "--for", .text = &length },
        { "--timeout", .text = &timeout },
        { "--artifacts", .text = &check.artifacts },
        BATCH_OPTIONS(batching),
        MEASURES_OPTIONS(measures),
        SETTINGS_OPTIONS(check.settings),
        { 0 },
    };
    const struct command_line line = {
        help, options, player_warnings(&tool->arena), "a file or a folder", 1, SIZE_MAX,
    };
    struct strings paths;
    if (!options_parse(tool, &line, argc, argv, &paths))
        return;
    duration_length_option(&tool->diag, length, &check.length);
    duration_option(&tool->diag, "--timeout", timeout, &check.timeout);
    struct batch batch = {
        .title = "player check",
        .noun = "media; a listing is checked only when it is named",
        .finder = { media_is_wanted, media_list_zip },
        .judge = judge,
        .context = &check,
        .measures = &measures,
    };
    if (settings_finish_options(&check.settings, tool))
        batch_run(&batch, tool, &batching, paths);
}
