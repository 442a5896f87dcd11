#include "player/watch/measures.h"

#include <errno.h>
#include <string.h>

#include "common/base/path.h"
#include "player/host/media.h"
#include "player/watch/coverage.h"

static void report_trace_failure(const struct measures *measures, struct tool *tool)
{
    diag_file_error(&tool->diag, STATUS_HOST, measures->trace_path, "cannot write: %s",
                    strerror(errno));
}

/* A trace has no bound on its size, so it is written as it grows. */
bool measures_start(struct measures *measures, struct tool *tool)
{
    if (measures->trace_path == NULL)
        return true;
    bool standard = path_is_standard(measures->trace_path);
    if (!standard && (media_has_ending(measures->trace_path) ||
                      path_has_ending(measures->trace_path, ".play"))) {
        diag_file_error(&tool->diag, STATUS_USAGE, measures->trace_path,
                        "--trace would write over this; it takes the name of a new text file");
        return false;
    }
    measures->trace = standard ? stdout : fopen(measures->trace_path, "w");
    if (measures->trace == NULL)
        report_trace_failure(measures, tool);
    return measures->trace != NULL;
}

struct meter *measures_meter(struct measures *measures, struct session *session)
{
    if (measures == NULL || (measures->coverage_path == NULL && measures->profile_path == NULL &&
                             measures->trace == NULL))
        return NULL;
    bool is_basic = session->machine->family->variables != NULL;
    if (session->map.files.count == 0 && (measures->coverage_path != NULL || !is_basic))
        diag_file_warn(&session->tool->diag, W_NO_MAP, session->name,
                       "there is no source map, so its rows cannot be followed; build with -g");
    return meter_start(session, measures->trace);
}

void measures_take(struct measures *measures, struct meter *meter)
{
    if (meter == NULL)
        return;
    meter_finish(meter, &measures->tally);
    if (measures->trace != NULL)
        fflush(measures->trace);
}

static void write_view(const struct measures *measures, struct tool *tool, const char *path,
                       void (*write)(const struct tally *, struct buf *))
{
    if (path == NULL)
        return;
    struct buf text = { 0 };
    write(&measures->tally, &text);
    tool_write(tool, path, buf_bytes(&text));
    buf_free(&text);
}

void measures_finish(struct measures *measures, struct tool *tool, FILE *summary)
{
    if (measures->trace != NULL && measures->trace != stdout &&
        (ferror(measures->trace) | fclose(measures->trace)) != 0)
        report_trace_failure(measures, tool);
    write_view(measures, tool, measures->coverage_path, coverage_write_lcov);
    write_view(measures, tool, measures->profile_path, coverage_write_profile);
    if (measures->coverage_path != NULL) {
        struct buf text = { 0 };
        coverage_write_summary(&measures->tally, &text);
        fputs(buf_str(&text), summary);
        buf_free(&text);
    }
    tally_free(&measures->tally);
}
