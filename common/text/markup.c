#include "common/text/markup.h"

#include <string.h>

#include "common/text/html.h"

#define FENCE "```\n"

/* One row may start with a > by chance, as the rest of a comparison. */
#define SHORTEST_QUOTATION 3

static bool is_quoted(const struct source *source, uint32_t row)
{
    const char *text = span_text(source_row(source, row));
    return text[0] == '>' && (text[1] == ' ' || text[1] == '\n' || text[1] == '\0');
}

static uint32_t quotation_end(const struct source *source, uint32_t first)
{
    uint32_t end = first;
    while (end <= source->row_count && is_quoted(source, end))
        end++;
    return end - first >= SHORTEST_QUOTATION ? end : first;
}

static void drop_start(struct span *span, size_t len)
{
    len = MIN(len, span->len);
    span->start += (uint32_t)len;
    span->len -= (uint32_t)len;
}

static void add_row(struct span row, struct text *out)
{
    static const char opener[] = "[code]";
    static const char closer[] = "[/code]";
    const char *text = span_text(row);
    if (row.len == 3 && (has_prefix(text, row.len, "{{{") || has_prefix(text, row.len, "}}}"))) {
        text_add_as(out, row, FENCE);
        return;
    }
    if (has_prefix(text, row.len, opener)) {
        text_add_as(out, row, FENCE);
        drop_start(&row, strlen(opener));
    }
    bool closes = row.len >= strlen(closer) &&
                  is_word(span_text(row) + row.len - strlen(closer), strlen(closer), closer);
    row.len -= closes ? (uint32_t)strlen(closer) : 0;
    text_add_span(out, row);
    if (closes)
        text_add_as(out, (struct span){ row.source, row.start + row.len, 0 }, "\n" FENCE);
    else
        text_add_char(out, '\n');
}

/* Returns the row after the one that closes it. */
static uint32_t add_preformatted(const struct source *source, uint32_t row, struct text *out)
{
    struct span span = source_row(source, row);
    const char *text = span_text(span);
    const char *close = strchr(text, '<');
    while (close != NULL && !has_prefix(close, SIZE_MAX, "</pre>"))
        close = strchr(close + 1, '<');
    span.len = close != NULL ? (uint32_t)(close - text) : source->len - span.start;
    html_to_text(span, out);
    text_add_as(out, (struct span){ source, span.start + span.len, 0 }, "\n\n");
    return span_position((struct span){ source, span.start + span.len, 0 }).row + 1;
}

void markup_to_text(const struct source *source, struct text *out)
{
    for (uint32_t row = 1, quoted_end = 0; row <= source->row_count;) {
        struct span span = source_row(source, row);
        if (has_prefix(span_text(span), span.len, "<pre>") ||
            has_prefix(span_text(span), span.len, "<pre ")) {
            row = add_preformatted(source, row, out);
            continue;
        }
        quoted_end = row < quoted_end ? quoted_end : quotation_end(source, row);
        drop_start(&span, row < quoted_end ? strlen("> ") : 0);
        add_row(span, out);
        row++;
    }
}
