#include "actionc/base/report.h"

/* An inclusion is always recorded after the one that it stands in. */
static void note_inclusions(struct reporter *report, const struct source *source)
{
    for (size_t i = report->inclusions.count; i-- > 0;) {
        const struct inclusion *inclusion = &report->inclusions.items[i];
        if (inclusion->source == source) {
            diag_note(report->diag, inclusion->at, "included from here");
            source = inclusion->at.source;
        }
    }
}

void reporter_verror(struct reporter *report, enum cartridge_error number, struct span span,
                     const char *format, va_list arguments)
{
    struct buf message = { 0 };
    buf_vprintf(&message, format, arguments);
    if (report->strict && number != ERR_UNNUMBERED)
        buf_printf(&message, " (cartridge error %d)", (int)number);
    diag_error(report->diag, span, "%s", buf_str(&message));
    buf_free(&message);
    note_inclusions(report, span.source);
    if (report->after_error != NULL)
        report->after_error(report->context, span);
}

void reporter_error(struct reporter *report, enum cartridge_error number, struct span span,
                    const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reporter_verror(report, number, span, format, arguments);
    va_end(arguments);
}

void reporter_warning(struct reporter *report, const char *name, struct span span,
                      const char *format, ...)
{
    struct buf message = { 0 };
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&message, format, arguments);
    va_end(arguments);
    diag_warn(report->diag, name, span, "%s", buf_str(&message));
    buf_free(&message);
    note_inclusions(report, span.source);
}

void reporter_extension(struct reporter *report, enum cartridge_error number, struct span span,
                        const char *what)
{
    if (report->strict)
        reporter_error(report, number, span, "the cartridge refuses %s", what);
}

void reporter_free(struct reporter *report)
{
    VEC_FREE(&report->inclusions);
}
