#include "common/base/diag.h"

#include <string.h>

/*
 * For errors and for warnings with a place in a text, of which a large file could give millions.
 * One about a whole file is always shown: a run over an archive must name every bad file.
 */
#define SHOWN_LIMIT 1000

static void show(const struct diag *diag, const struct diagnostic *item)
{
    if (diag->show != NULL)
        diag->show(diag->context, item);
}

bool diag_is_silenced(const struct diag *diag, const char *name)
{
    for (size_t i = 0; i < diag->silenced.count; i++) {
        if (strcmp(diag->silenced.items[i], name) == 0)
            return true;
    }
    return false;
}

/* Counts the item, and says whether it is to be shown. */
static bool admit(struct diag *diag, struct diagnostic *item, enum status status)
{
    if (item->severity == SEVERITY_NOTE)
        return !diag->last_hidden;

    diag->last_hidden = item->warning != NULL && diag_is_silenced(diag, item->warning);
    if (diag->last_hidden)
        return false;
    bool is_error = item->severity == SEVERITY_ERROR || diag->warnings_are_errors;
    if (is_error) {
        item->severity = SEVERITY_ERROR;
        diag->status = MAX(diag->status, status);
        diag->errors++;
    } else {
        diag->warnings++;
    }
    if (item->span.source == NULL)
        return true;
    if (++diag->placed[is_error] == SHOWN_LIMIT + 1) {
        const char *message =
            is_error ? "further errors are not shown" : "further warnings are not shown";
        show(diag, &(struct diagnostic){ .severity = SEVERITY_NOTE, .message = message });
    }
    diag->last_hidden = diag->placed[is_error] > SHOWN_LIMIT;
    return !diag->last_hidden;
}

PRINTF_LIKE(4, 0)
static void report(struct diag *diag, struct diagnostic item, enum status status,
                   const char *format, va_list arguments)
{
    if (!admit(diag, &item, status) || diag->show == NULL)
        return;
    struct buf message = { 0 };
    buf_vprintf(&message, format, arguments);
    item.message = buf_str(&message);
    show(diag, &item);
    buf_free(&message);
}

#define REPORT(status, ...)                                                          \
    do {                                                                             \
        va_list arguments;                                                           \
        va_start(arguments, format);                                                 \
        report(diag, (struct diagnostic){ __VA_ARGS__ }, status, format, arguments); \
        va_end(arguments);                                                           \
    } while (0)

void diag_error(struct diag *diag, struct span span, const char *format, ...)
{
    REPORT(STATUS_BAD_INPUT, .severity = SEVERITY_ERROR, .span = span);
}

void diag_warn(struct diag *diag, const char *name, struct span span, const char *format, ...)
{
    REPORT(STATUS_BAD_INPUT, .severity = SEVERITY_WARNING, .span = span, .warning = name);
}

void diag_note(struct diag *diag, struct span span, const char *format, ...)
{
    REPORT(STATUS_OK, .severity = SEVERITY_NOTE, .span = span);
}

void diag_fail(struct diag *diag, enum status status, struct span span, const char *format, ...)
{
    REPORT(status, .severity = SEVERITY_ERROR, .span = span);
}

void diag_file_error(struct diag *diag, enum status status, const char *file, const char *format,
                     ...)
{
    REPORT(status, .severity = SEVERITY_ERROR, .file = file);
}

void diag_file_warn(struct diag *diag, const char *name, const char *file, const char *format, ...)
{
    REPORT(STATUS_BAD_INPUT, .severity = SEVERITY_WARNING, .file = file, .warning = name);
}

void diag_usage(struct diag *diag, const char *format, ...)
{
    REPORT(STATUS_USAGE, .severity = SEVERITY_ERROR);
}

void diag_note_block(struct diag *diag, const char *title, const char *block)
{
    struct diagnostic item = { .severity = SEVERITY_NOTE, .message = title, .block = block };
    if (admit(diag, &item, STATUS_OK))
        show(diag, &item);
}

const char *choice_list(struct arena *arena, const char *const *choices)
{
    const char *list = choices[0];
    for (size_t i = 1; choices[i] != NULL; i++)
        list =
            arena_printf(arena, "%s%s%s", list, choices[i + 1] != NULL ? ", " : " or ", choices[i]);
    return list;
}
