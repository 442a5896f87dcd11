/* A user's text file, and places in it. */
#ifndef COMMON_BASE_SOURCE_H
#define COMMON_BASE_SOURCE_H

#include "common/base/memory.h"

struct source {
    const char *name;
    const char *text; /* UTF-8 with LF line ends, and a NUL after it */
    uint32_t len;
    const uint32_t *row_starts; /* row_count + 1 offsets; the last is past the final line end */
    uint32_t row_count;
    const uint32_t *milestones; /* characters so far, at intervals; NULL unless a row is long */
};

/* Bytes of a source. With no source, it stands for no place. */
struct span {
    const struct source *source;
    uint32_t start, len;
};

#define NO_SPAN ((struct span){ 0 })

/* Both count from 1; the column counts characters. */
struct position {
    uint32_t row, column;
};

/* Copies the name and the text, which is already decoded. */
const struct source *source_new(struct arena *arena, const char *name, const char *text,
                                size_t len);

/* A row, counted from 1, without its line end. */
struct span source_row(const struct source *source, uint32_t row);

/* The character at a position, or the nearest place if the file has no such position. */
struct span source_at(const struct source *source, struct position position);
struct position span_position(struct span span);

static inline const char *span_text(struct span span)
{
    return span.source->text + span.start;
}

#endif
