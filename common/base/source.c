#include "common/base/source.h"

#include <string.h>

#include "common/base/utf8.h"

/* Bytes between milestones, which spare each place in a huge row a count from its start. */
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
