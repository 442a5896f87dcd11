#include "player/host/report.h"

#include "common/base/file.h"
#include "common/text/decode.h"
#include "player/machine/screen.h"

static const char *place_text(struct arena *arena, const struct machine_status *status)
{
    if (status->line >= 0 && status->statement > 0)
        return arena_printf(arena, " at line %d, statement %d", status->line, status->statement);
    if (status->line >= 0)
        return arena_printf(arena, " at line %d", status->line);
    if (status->address >= 0)
        return arena_printf(arena, " at $%04X", (unsigned)status->address);
    return "";
}

const char *report_activity(struct arena *arena, const struct machine_status *status)
{
    static const char *const verbs[] = {
        [ACTIVITY_RUNNING] = "is running",
        [ACTIVITY_WANTS_LINE] = "waits for input",
        [ACTIVITY_WANTS_KEY] = "waits for a key",
        [ACTIVITY_PAGING] = "waits at a prompt of the firmware",
        [ACTIVITY_ENDED] = "has ended",
        [ACTIVITY_FAILED] = "stopped",
        [ACTIVITY_CRASHED] = "crashed",
        [ACTIVITY_BEYOND] = "cannot go on",
    };
    bool over = activity_is_over(status->activity);
    const char *code =
        over && status->code[0] != '\0' ? arena_printf(arena, " with report %s", status->code) : "";
    const char *message =
        over && status->message[0] != '\0' ? arena_printf(arena, ": %s", status->message) : "";
    return arena_printf(arena, "%s%s%s%s", verbs[status->activity], code, place_text(arena, status),
                        message);
}

static const struct srcmap_place *place_of(const struct srcmap *map,
                                           const struct machine_status *status)
{
    if (status->line >= 0)
        return srcmap_find_statement(map, (unsigned)status->line,
                                     (unsigned)MAX(status->statement, 1));
    return status->address >= 0 ? srcmap_find_code(map, (uint16_t)status->address) : NULL;
}

/* The listing is a help, not a need: if it has gone, there is no span and no complaint. */
static struct span span_of(struct session *session, const struct srcmap_place *place)
{
    if (place == NULL)
        return NO_SPAN;
    const char *path = session->map.files.items[place->file];
    struct diag quiet = { 0 };
    struct buf file = { 0 };
    const struct source *source = NULL;
    if (file_is_regular(path) && file_read(path, &file, &quiet))
        source = text_decode(&session->tool->arena, path, buf_bytes(&file), &quiet);
    buf_free(&file);
    return source != NULL ? source_at(source, place->position) : NO_SPAN;
}

void report_fault(struct session *session)
{
    struct tool *tool = session->tool;
    struct machine_status status = machine_status(session->machine);
    enum status exit_status = status.activity == ACTIVITY_BEYOND ? STATUS_HOST : STATUS_BAD_INPUT;
    const char *activity = report_activity(&tool->arena, &status);
    struct span span = span_of(session, place_of(&session->map, &status));
    if (span.source != NULL)
        diag_fail(&tool->diag, exit_status, span, "the program %s", activity);
    else
        diag_file_error(&tool->diag, exit_status, session->name, "the program %s", activity);
}

void report_whereabouts(struct session *session)
{
    struct tool *tool = session->tool;
    struct machine_status status = machine_status(session->machine);
    diag_note(&tool->diag, span_of(session, place_of(&session->map, &status)), "the program %s",
              report_activity(&tool->arena, &status));
}

void report_screen(struct session *session)
{
    struct buf text = { 0 };
    screen_text(session->machine, &text);
    while (text.len > 0 && text.data[text.len - 1] == '\n')
        text.len--;
    diag_note_block(&session->tool->diag, text.len > 0 ? "the screen:" : "the screen has no text",
                    text.len > 0 ? buf_str(&text) : NULL);
    buf_free(&text);
}
