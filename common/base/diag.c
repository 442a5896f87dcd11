#include "common/base/diag.h"

#include <string.h>

#include "common/base/diag_render.h"

/* A file of the wrong kind would otherwise scroll its first and most useful error away. */
#define ERROR_LIMIT 200

static void print(const struct diag *diag, const struct diagnostic *item)
{
    struct buf out = { 0 };
    diag_render(diag, item, &out);
    if (diag->log != NULL)
        buf_add(diag->log, out.data, out.len);
    if (diag->stream != NULL)
        fwrite(out.data, 1, out.len, diag->stream);
    buf_free(&out);
}

static bool is_silenced(const struct diag *diag, const char *name)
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

    diag->last_hidden = item->warning != NULL && is_silenced(diag, item->warning);
    if (diag->last_hidden)
        return false;
    if (item->severity == SEVERITY_WARNING && !diag->warnings_are_errors) {
        diag->warnings++;
        return true;
    }
    item->severity = SEVERITY_ERROR;
    diag->status = MAX(diag->status, status);
    if (++diag->errors == ERROR_LIMIT + 1) {
        print(diag, &(struct diagnostic){ .severity = SEVERITY_NOTE,
                                          .message = "further errors are not shown" });
    }
    diag->last_hidden = diag->errors > ERROR_LIMIT;
    return !diag->last_hidden;
}

PRINTF_LIKE(4, 0)
static void report(struct diag *diag, struct diagnostic item, enum status status,
                   const char *format, va_list arguments)
{
    if (!admit(diag, &item, status) || (diag->stream == NULL && diag->log == NULL))
        return;
    struct buf message = { 0 };
    buf_vprintf(&message, format, arguments);
    item.message = buf_str(&message);
    print(diag, &item);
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

void diag_note_block(struct diag *diag, const char *title, const char *block)
{
    struct diagnostic item = { .severity = SEVERITY_NOTE, .message = title, .block = block };
    if (admit(diag, &item, STATUS_OK))
        print(diag, &item);
}
