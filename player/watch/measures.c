#include "player/watch/measures.h"

#include <errno.h>
#include <string.h>

#include "common/base/path.h"
#include "common/host/output.h"
#include "player/host/guard.h"
#include "player/watch/coverage.h"

bool measures_start(struct measures *measures, struct tool *tool)
{
    if (!guard_output(&tool->diag, "--coverage", measures->coverage_path) ||
        !guard_output(&tool->diag, "--profile", measures->profile_path) ||
        !guard_output(&tool->diag, "--trace", measures->trace_path))
        return false;
    if (measures->trace_path == NULL)
        return true;
    /* A trace has no bound on its size, so it grows in a temporary file. */
    measures->trace = path_is_standard(measures->trace_path) ? stdout : tmpfile();
    if (measures->trace == NULL)
        diag_file_error(&tool->diag, STATUS_HOST, measures->trace_path, "cannot write: %s",
                        strerror(errno));
    return measures->trace != NULL;
}

struct meter *measures_meter(struct measures *measures, struct session *session)
{
    if (measures->coverage_path == NULL && measures->profile_path == NULL &&
        measures->trace == NULL)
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

void measures_check_trace(const struct measures *measures, struct tool *tool)
{
    if (measures->trace != NULL && ferror(measures->trace))
        diag_file_error(&tool->diag, STATUS_HOST, measures->trace_path, "cannot write all of it");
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
    if (measures->trace != NULL && measures->trace != stdout)
        output_write_draft(tool, measures->trace_path, measures->trace);
    tally_merge(&measures->tally);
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
