/* Tells the user where a program is and what it holds, in its listing's terms if there is a map. */
#include "player/session/session.h"

#include <string.h>

#define MOST_ELEMENTS 10 /* of an array, that are shown */

/* Calls and variables */

static bool take_call(void *context, uint16_t address)
{
    struct calls *calls = context;
    if (calls->count == MOST_CALLS || srcmap_find_code(calls->map, address) == NULL)
        return false;
    calls->addresses[calls->count++] = address;
    return true;
}

struct calls inspect_calls(const struct machine *machine, const struct srcmap *map)
{
    struct machine_status status = machine_status(machine);
    struct calls calls = { .map = map };
    if (status.address >= 0)
        take_call(&calls, (uint16_t)status.address);
    if (machine->family->callers != NULL)
        machine->family->callers(machine, take_call, &calls);
    return calls;
}

long inspect_number(unsigned long bits, enum srcmap_type type)
{
    long number = (long)(bits & (inspect_width(type) == 2 ? UINT16_MAX : UINT8_MAX));
    return type == SRCMAP_INT && number > INT16_MAX ? number - 0x10000 : number;
}

static void add_value(const struct machine *machine, uint16_t address, enum srcmap_type type,
                      struct buf *text)
{
    buf_printf(text, "%ld", inspect_number(machine_peek_word(machine, address), type));
}

static void add_elements(const struct machine *machine, const struct srcmap_variable *variable,
                         struct buf *text)
{
    uint16_t address = variable->address;
    if (variable->shape == SRCMAP_INDIRECT_ARRAY)
        address = machine_peek_word(machine, address);
    size_t width = inspect_width(variable->type);
    size_t count = variable->size > 0 ? variable->size / width : MOST_ELEMENTS + 1;
    buf_add_byte(text, '[');
    for (size_t i = 0; i < count && i < MOST_ELEMENTS; i++) {
        buf_fill(text, ' ', i > 0);
        add_value(machine, (uint16_t)(address + i * width), variable->type, text);
    }
    buf_printf(text, "%s] at $%04X", count > MOST_ELEMENTS ? " ..." : "", address);
}

static void add_variable(const struct machine *machine, const struct srcmap_variable *variable,
                         struct buf *text)
{
    if (variable->routine != NULL)
        buf_printf(text, "%s.", variable->routine);
    buf_printf(text, "%s = ", variable->name);
    if (variable->shape == SRCMAP_POINTER)
        buf_printf(text, "$%04X", machine_peek_word(machine, variable->address));
    else if (variable->shape == SRCMAP_SCALAR && variable->type != SRCMAP_RECORD)
        add_value(machine, variable->address, variable->type, text);
    else
        add_elements(machine, variable, text);
    buf_add_byte(text, '\n');
}

/* `routine` is NULL for the globals. */
static void add_scope(const struct machine *machine, const struct srcmap *map, const char *routine,
                      struct buf *text)
{
    for (size_t i = 0; i < map->variables.count; i++) {
        const struct srcmap_variable *variable = &map->variables.items[i];
        if (routine == NULL || variable->routine == NULL ? routine == variable->routine
                                                         : strcmp(routine, variable->routine) == 0)
            add_variable(machine, variable, text);
    }
}

/* Appends a line for each BASIC variable, or each global and each local of the routines called. */
static void inspect_variables(const struct machine *machine, const struct srcmap *map,
                              struct buf *text)
{
    if (machine->family->variables != NULL)
        machine->family->variables(machine, text);
    struct calls calls = inspect_calls(machine, map);
    const struct srcmap_routine *last = NULL;
    for (size_t i = 0; i < calls.count; i++) {
        const struct srcmap_routine *routine = srcmap_find_routine(map, calls.addresses[i]);
        if (routine != NULL && routine != last)
            add_scope(machine, map, routine->name, text);
        last = routine;
    }
    add_scope(machine, map, NULL, text);
}

/* Messages */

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
    if (status->never_started)
        return arena_printf(arena, "never started: %s", status->message);
    bool over = activity_is_over(status->activity);
    const char *code =
        over && status->code[0] != '\0' ? arena_printf(arena, " with report %s", status->code) : "";
    const char *message =
        over && status->message[0] != '\0' ? arena_printf(arena, ": %s", status->message) : "";
    const char *place = place_text(arena, status);
    if (strstr(message, place) != NULL)
        place = "";
    return arena_printf(arena, "%s%s%s%s", verbs[status->activity], code, place, message);
}

static struct span span_of(struct session *session, const struct srcmap_place *place)
{
    const struct source *source = place != NULL ? session_listing(session, place->file) : NULL;
    return source != NULL ? source_at(source, place->position) : NO_SPAN;
}

static struct span span_of_code(struct session *session, uint16_t address)
{
    return span_of(session, srcmap_find_code(&session->map, address));
}

struct span report_place(struct session *session)
{
    struct machine_status status = machine_status(session->machine);
    if (session->machine->basic_loads > 1)
        return NO_SPAN;
    if (status.line >= 0)
        return span_of(session, srcmap_find_statement(&session->map, (unsigned)status.line,
                                                      (unsigned)MAX(status.statement, 1)));
    struct calls calls = inspect_calls(session->machine, &session->map);
    if (session->last_address >= 0 && status.activity == ACTIVITY_CRASHED)
        return span_of_code(session, (uint16_t)session->last_address);
    return calls.count > 0 ? span_of_code(session, calls.addresses[0]) : NO_SPAN;
}

static void report_calls(struct session *session, struct span place)
{
    struct calls calls = inspect_calls(session->machine, &session->map);
    for (size_t i = 0; i < calls.count; i++) {
        struct span span = span_of_code(session, calls.addresses[i]);
        if (i == 0 && span.start == place.start)
            continue;
        const struct srcmap_routine *routine =
            srcmap_find_routine(&session->map, calls.addresses[i]);
        diag_note(&session->tool->diag, span, "called from %s",
                  routine != NULL ? routine->name : "here");
    }
}

static void report_variables(struct session *session)
{
    enum {
        MOST_VARIABLES = 60
    };
    struct buf text = { 0 };
    inspect_variables(session->machine, &session->map, &text);
    size_t count = 0;
    size_t shown = text.len;
    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] == '\n' && ++count == MOST_VARIABLES)
            shown = i + 1;
    }
    text.len = shown;
    if (count > MOST_VARIABLES)
        buf_printf(&text, "and %zu more\n", count - MOST_VARIABLES);
    if (count > 0)
        diag_note_block(&session->tool->diag, "the variables:", buf_str(&text));
    buf_free(&text);
}

void report_run_error(struct session *session, enum status status, const char *message)
{
    struct diag *diag = &session->tool->diag;
    struct span span = report_place(session);
    if (span.source != NULL)
        diag_fail(diag, status, span, "%s", message);
    else
        diag_file_error(diag, status, session->name, "%s", message);
    struct machine_status now = machine_status(session->machine);
    if (now.detail[0] != '\0')
        diag_note(diag, NO_SPAN, "%s", now.detail);
    report_calls(session, span);
    report_variables(session);
}

void report_fault(struct session *session)
{
    struct arena *arena = &session->tool->arena;
    struct machine_status status = machine_status(session->machine);
    report_run_error(session, status.activity == ACTIVITY_BEYOND ? STATUS_HOST : STATUS_BAD_INPUT,
                     arena_printf(arena, "the program %s", report_activity(arena, &status)));
}

void report_stuck(struct session *session, const char *message)
{
    struct machine_status status = machine_status(session->machine);
    if (status.doubt[0] == '\0')
        report_run_error(session, STATUS_BAD_INPUT, message);
    else
        report_run_error(session, STATUS_HOST,
                         arena_printf(&session->tool->arena, "%s; but %s", message, status.doubt));
}

bool report_check_start(struct session *session)
{
    struct machine_status status = machine_status(session->machine);
    if (status.never_started)
        diag_file_error(&session->tool->diag, STATUS_HOST, session->name, "%s", status.message);
    return !status.never_started;
}

void report_whereabouts(struct session *session)
{
    struct tool *tool = session->tool;
    struct machine_status status = machine_status(session->machine);
    diag_note(&tool->diag, report_place(session), "the program %s",
              report_activity(&tool->arena, &status));
}

/* A screen is mostly empty, and a log is read by scrolling. */
static void fold_empty_rows(const char *text, struct buf *out)
{
    while (text[strspn(text, "\n")] != '\0') {
        size_t empty = strspn(text, "\n");
        if (empty > 3)
            buf_printf(out, "(%zu empty rows)\n", empty);
        else
            buf_fill(out, '\n', empty);
        size_t len = strcspn(text + empty, "\n") + 1;
        buf_add(out, text + empty, len);
        text += empty + len;
    }
}

void report_screen(struct session *session)
{
    struct buf text = { 0 };
    struct buf folded = { 0 };
    screen_text(session->machine, &text);
    fold_empty_rows(buf_str(&text), &folded);
    diag_note_block(&session->tool->diag, folded.len > 0 ? "the screen:" : "the screen has no text",
                    folded.len > 0 ? buf_str(&folded) : NULL);
    buf_free(&folded);
    buf_free(&text);
}
