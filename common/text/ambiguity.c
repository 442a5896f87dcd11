/*
 * Reports the breaks that are open to two readings. They are found before errata are applied, and
 * kept as places in the user's file, so an erratum settles one by replacing the text on both sides.
 * For those that are left, --suggest gets the whole line in each reading:
 *
 *     # + 20 PRINT "ONE MOREGAME?"
 *
 *     # + 20 PRINT "ONE MORE GAME?"
 */
#include <string.h>

#include "common/base/utf8.h"
#include "common/text/intake.h"
#include "common/text/joiner.h"

/* Each is looked for in the whole listing. One is enough to fail the build. */
#define MOST_REPORTED 500
#define SHOWN_BYTES 14

void ambiguity_add(struct unwrapping *job, const struct rows *rows, const struct row *row,
                   struct ambiguity ambiguity)
{
    const struct row *above = row - 1;
    size_t last = utf8_start(above->chars, above->last - 1);
    /* A backslash that joins the rows is not in the listing. */
    if (above->chars[last] == '\\' && last > above->first)
        last = utf8_start(above->chars, last - 1);
    ambiguity.before = text_span(rows->text, above->offset + last, 1);
    ambiguity.after = text_span(rows->text, row->offset + row->first, 1);
    VEC_PUSH(&job->ambiguities, ambiguity);
}

/* Finds the blanks or the line end that stand for the break. False if errata have settled it. */
static bool find_gap(const struct text *listing, const struct ambiguity *ambiguity,
                     const struct language *language, struct text_range *gap)
{
    const char *chars = text_chars(listing);
    gap->end = text_find(listing, ambiguity->after);
    if (gap->end == SIZE_MAX) {
        size_t before = text_find(listing, ambiguity->before);
        if (before == SIZE_MAX || ambiguity->lapses_if_parsed)
            return false;
        for (gap->end = before + 1; utf8_is_continuation(chars[gap->end]);)
            gap->end++;
        gap->end += strspn(chars + gap->end, "\\ \n");
    }
    gap->start = gap->end;
    while (gap->start > 0 && (is_blank(chars[gap->start - 1]) || chars[gap->start - 1] == '\n'))
        gap->start--;
    if (!ambiguity->lapses_if_parsed)
        return true;
    struct row row = row_at_offset(listing, text_line_start(listing, gap->end));
    return !row_parses(&row, language);
}

static void report(const struct unwrapping *job, const struct text *listing,
                   const struct ambiguity *ambiguity, struct text_range gap)
{
    const char *chars = text_chars(listing);
    size_t from = MAX(text_line_start(listing, gap.start), gap.start - MIN(gap.start, SHOWN_BYTES));
    size_t to = MIN(text_line_end(listing, gap.end), gap.end + SHOWN_BYTES);
    from = utf8_start(chars, from);
    to = utf8_start(chars, to);
    const char *between[] = { arena_copy(job->arena, chars + gap.start, gap.end - gap.start),
                              ambiguity->other };
    const char *readings[2];
    for (size_t i = 0; i < 2; i++) {
        const char *option = ambiguity->options[i];
        /* An option is named only if it does not give the other reading too. */
        bool is_telling = option != NULL && (ambiguity->options[!i] == NULL ||
                                             strcmp(option, ambiguity->options[!i]) != 0);
        const char *reading =
            strchr(between[i], '\n') != NULL
                ? "stand by itself"
                : arena_printf(job->arena, "join the last as '%.*s%s%.*s'", (int)(gap.start - from),
                               chars + from, between[i], (int)(to - gap.end), chars + gap.end);
        readings[i] = is_telling ? arena_printf(job->arena, "%s (%s)", reading, option) : reading;
    }
    diag_error(job->diag, ambiguity->after, "this row may %s, or %s", readings[0], readings[1]);
}

/* A line of the listing that has such breaks, and that line with their other readings. */
struct ambiguous_line {
    struct text_range line;
    size_t copied; /* the listing before this is in `other` */
    struct buf other;
};

static void write_entry(struct buf *out, const struct text *listing, bool numbered,
                        struct ambiguous_line *entry)
{
    if (entry->line.end == 0)
        return;
    const char *chars = text_chars(listing);
    struct buf own = { 0 };
    buf_add(&own, chars + entry->line.start, entry->line.end - entry->line.start);
    buf_add(&entry->other, chars + entry->copied, entry->line.end - entry->copied);
    const char *readings[] = { buf_str(&own), buf_str(&entry->other) };
    bool is_whole_line = numbered && strchr(readings[0], '\n') == NULL;
    buf_add_str(out, "\n# These rows may be read in two ways. Keep the one that the page shows.\n");
    for (size_t i = 0; i < 2; i++) {
        buf_add_str(out, i > 0 ? "\n" : "");
        if (!is_whole_line)
            errata_write_rows(out, "# ", '-', readings[0], own.len);
        errata_write_rows(out, "# ", '+', readings[i], strlen(readings[i]));
    }
    buf_free(&own);
    entry->other.len = 0;
}

const char *ambiguities_report(const struct unwrapping *job, const struct text *listing,
                               const struct language *language)
{
    bool numbered = language->layout != LAYOUT_FREE;
    struct buf entries = { 0 };
    struct ambiguous_line entry = { 0 };
    size_t reported = 0;
    for (size_t i = 0; i < job->ambiguities.count && reported < MOST_REPORTED; i++) {
        const struct ambiguity *ambiguity = &job->ambiguities.items[i];
        struct text_range gap;
        if (!find_gap(listing, ambiguity, language, &gap))
            continue;
        report(job, listing, ambiguity, gap);
        reported++;
        if (gap.start >= entry.line.end || gap.start < entry.copied) {
            write_entry(&entries, listing, numbered, &entry);
            entry.copied = entry.line.start = text_line_start(listing, gap.start);
        }
        buf_add(&entry.other, text_chars(listing) + entry.copied, gap.start - entry.copied);
        buf_add_str(&entry.other, ambiguity->other);
        entry.copied = gap.end;
        entry.line.end = text_line_end(listing, gap.end);
    }
    write_entry(&entries, listing, numbered, &entry);
    if (reported > 0)
        diag_note(job->diag, NO_SPAN,
                  "%san erratum that gives the whole line settles it; --suggest FILE writes one "
                  "for each reading",
                  job->stated.is_stated ? ""
                                        : "--wrap says how the page broke all its lines, and ");
    const char *text = arena_copy(job->arena, buf_str(&entries), entries.len);
    buf_free(&entries);
    buf_free(&entry.other);
    return text;
}
