#include "common/base/diag.h"

#include <string.h>

#include "common/base/utf8.h"

/*
 * A column counts characters, and a web page may be one huge row. So that each place need not be
 * counted from the start of such a row, the count so far is kept at intervals of this many bytes.
 */
#define MILESTONE_GAP 1024U

static size_t next_row(const char *text, size_t len, size_t at)
{
    const char *end = memchr(text + at, '\n', len - at);
    return (end != NULL ? (size_t)(end - text) : len) + 1;
}

static const uint32_t *find_milestones(struct arena *arena, const struct source *source)
{
    uint32_t last = source->len / MILESTONE_GAP;
    uint32_t *milestones = arena_alloc(arena, (last + 1) * sizeof *milestones);
    for (size_t i = 0; i < last; i++)
        milestones[i + 1] =
            milestones[i] + (uint32_t)utf8_count(source->text + i * MILESTONE_GAP, MILESTONE_GAP);
    return milestones;
}

static size_t characters_before(const struct source *source, uint32_t offset)
{
    uint32_t rest = offset % MILESTONE_GAP;
    return source->milestones[offset / MILESTONE_GAP] +
           utf8_count(source->text + offset - rest, rest);
}

const struct source *source_new(struct arena *arena, const char *name, const char *text, size_t len)
{
    struct source *source = ARENA_NEW(arena, struct source);
    source->name = arena_copy(arena, name, strlen(name));
    source->text = arena_copy(arena, text, len);
    source->len = (uint32_t)len;

    size_t at = 0;
    do {
        at = next_row(source->text, len, at);
        source->row_count++;
    } while (at < len);

    uint32_t *starts = arena_alloc(arena, (source->row_count + 1) * sizeof *starts);
    for (uint32_t row = 0; row < source->row_count; row++) {
        starts[row + 1] = (uint32_t)next_row(source->text, len, starts[row]);
        if (starts[row + 1] - starts[row] > MILESTONE_GAP && source->milestones == NULL)
            source->milestones = find_milestones(arena, source);
    }
    source->row_starts = starts;
    return source;
}

struct span source_row(const struct source *source, uint32_t row)
{
    uint32_t start = source->row_starts[row - 1];
    return (struct span){ source, start, source->row_starts[row] - 1 - start };
}

struct span source_at(const struct source *source, struct position position)
{
    struct span span = source_row(source, MAX(1, MIN(position.row, source->row_count)));
    for (uint32_t column = 1; column < position.column && span.len > 0; column++) {
        uint32_t character;
        uint32_t size = (uint32_t)utf8_read(span_text(span), span.len, &character);
        span.start += size;
        span.len -= size;
    }
    span.len = MIN(span.len, 1);
    return span;
}

struct position span_position(struct span span)
{
    const struct source *source = span.source;
    uint32_t low = 0;
    uint32_t high = source->row_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (source->row_starts[middle] <= span.start)
            low = middle;
        else
            high = middle;
    }
    struct span row = source_row(source, low + 1);
    uint32_t bytes = MIN(span.start - row.start, row.len);
    size_t before = bytes > MILESTONE_GAP ? characters_before(source, row.start + bytes) -
                                                characters_before(source, row.start)
                                          : utf8_count(span_text(row), bytes);
    return (struct position){ low + 1, (uint32_t)before + 1 };
}

/*
 * A large file could give millions of errors or warnings, so only this many of each are shown. One
 * about a whole file is always shown: a run over an archive must name every bad file.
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
