/* Line numbers, given or made up, and the labels that stand for them. */
#include "common/proof/proof.h"
#include "zxtap/listing/builder.h"

#define USUAL_FIRST_LINE 10
#define ZMAKEBAS_STEP 2
#define BASIN_STEP 10

struct numbering {
    long next, step;  /* for a line without a number */
    size_t unsettled; /* the first label that still waits for its line */
    bool overflowed;
};

static struct span number_span(const struct builder *b, const struct entry *entry)
{
    return text_span(b->listing, entry->start, MAX(entry->body - entry->start, 1));
}

static void settle_labels(struct builder *b, struct numbering *numbering, long line)
{
    struct labels *labels = &b->tokenizer.labels;
    for (; numbering->unsettled < labels->count; numbering->unsettled++)
        labels->items[numbering->unsettled].line = (unsigned)MIN(line, UINT16_MAX);
}

/* Line 0 cannot be edited, so it is a custom for a notice, and for every line of a loader. */
static bool is_protected(const struct builder *b, const struct entry *entry)
{
    const char *text = text_chars(b->listing);
    const struct program *program = b->program;
    size_t word = skip_gaps(text, entry->body, entry->end);
    if (entry->number != 0)
        return false;
    return has_prefix(text + word, entry->end - word, "REM") ||
           (program->lines.count > 0 &&
            program->lines.items[program->lines.count - 1].number == 0) ||
           (entry->end + 1 < b->end && entry_read(text, b->end - 1, entry->end + 1).number == 0);
}

static void check_number(struct builder *b, const struct entry *entry)
{
    bool is_typable = entry->number >= 1 && entry->number <= LAST_LINE;
    if (is_typable && entry->step == NO_NUMBER)
        return;
    struct span span = number_span(b, entry);
    if (entry->step != NO_NUMBER && !b->options->given.labelled)
        diag_error(b->diag, span, "a step after the line number needs -l");
    if (entry->number > UINT16_MAX)
        diag_error(b->diag, span, "this is too large for a line number");
    else if (is_typable || b->settings.verbatim)
        return;
    else if (b->options->given.lenient || is_protected(b, entry))
        diag_warn(b->diag, W_UNCHECKED_LINE, span, "the editor takes only lines 1 to %d",
                  LAST_LINE);
    else
        diag_error(b->diag, span,
                   "line numbers run from 1 to %d; with a #!verbatim row, any is stored",
                   LAST_LINE);
}

static long number_of(struct builder *b, struct numbering *numbering, const struct entry *entry)
{
    if (entry->number != NO_NUMBER) {
        check_number(b, entry);
        if (entry->step > 0)
            numbering->step = entry->step;
        return entry->number;
    }
    if (!b->options->given.labelled) {
        diag_error(b->diag, number_span(b, entry),
                   "expected a line number; -l numbers a listing that has none");
        proof_refused_line(b->options->proof, entry->start);
        return NO_NUMBER;
    }
    if (numbering->next > LAST_LINE && !numbering->overflowed)
        diag_error(b->diag, number_span(b, entry),
                   "this would be line %ld, beyond %d; try -s 1 -i 1", numbering->next, LAST_LINE);
    numbering->overflowed |= numbering->next > LAST_LINE;
    return MIN(numbering->next, LAST_LINE + 1);
}

static void add_line(struct builder *b, struct numbering *numbering, const struct entry *entry)
{
    long number = number_of(b, numbering, entry);
    if (number == NO_NUMBER)
        return;
    settle_labels(b, numbering, number);
    numbering->next = number;
    if (skip_gaps(text_chars(b->listing), entry->body, entry->end) == entry->end) {
        if (!b->options->given.labelled)
            diag_warn(b->diag, W_EMPTY_LINE, number_span(b, entry),
                      "a number alone stores no line");
        return;
    }
    numbering->next += numbering->step;
    VEC_PUSH(&b->program->lines, (struct program_line){ .number = (unsigned)number,
                                                        .start = (uint32_t)entry->start,
                                                        .body = (uint32_t)entry->body,
                                                        .end = (uint32_t)entry->end });
}

static struct span label_span(const struct builder *b, const struct label *label)
{
    return text_span(b->listing, (size_t)(label->name - text_chars(b->listing)), label->len);
}

static void check_labels(struct builder *b)
{
    struct labels *labels = &b->tokenizer.labels;
    labels_sort(labels);
    for (size_t i = 1; i < labels->count; i++) {
        const struct label *label = &labels->items[i];
        if (labels_are_same(label - 1, label)) {
            diag_error(b->diag, label_span(b, label), "the label '@%.*s' is defined twice",
                       (int)label->len, label->name);
            diag_note(b->diag, label_span(b, label - 1), "it was defined here before");
        }
    }
}

void number_lines(struct builder *b)
{
    const struct listing_options *options = b->options;
    long usual_step = b->tokenizer.options.notation == NOTATION_BASIN ? BASIN_STEP : ZMAKEBAS_STEP;
    struct numbering numbering = {
        .next = options->given.first_line != UNSET ? options->given.first_line : USUAL_FIRST_LINE,
        .step = options->given.step != UNSET ? options->given.step : usual_step,
    };
    const char *text = text_chars(b->listing);
    b->program->lines.items =
        memory_grow(NULL, &b->program->lines.capacity, b->line_count, sizeof(struct program_line));
    for (size_t at = b->start; at < b->end;) {
        struct entry entry = entry_read(text, text_len(b->listing), at);
        at = entry.end + 1;
        if (entry.label_len > 0)
            VEC_PUSH(&b->tokenizer.labels,
                     (struct label){ text + entry.label, entry.label_len, 0 });
        if (entry.kind == ENTRY_LINE)
            add_line(b, &numbering, &entry);
    }
    settle_labels(b, &numbering, numbering.next);
    check_labels(b);
}
