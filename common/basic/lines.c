/*
 * Numbers a listing's lines, and leaves them as the machine's editor would if they were typed in.
 *
 *     20 PRINT "B"
 *     10 PRINT "A"       is out of order, and goes before line 20
 *     @again:            stands for 20, the number of the next line
 *     20 GO TO @again    replaces the first line 20
 *
 * Every number is settled before any line is tokenized, since a label may be used before it is
 * defined. Faults in the numbers are reported only as the tokenizer comes to each line, so that
 * messages keep the order of the text.
 */
#include "common/basic/listing.h"
#include "common/proof/proof.h"

/* Room for the rows of a usual program is made at once, to save growing the array by steps. */
#define USUAL_ROW_COUNT 2000

struct span listing_number_span(const struct basic_listing *listing, const struct listing_row *row)
{
    if (row == NULL)
        return NO_SPAN;
    return text_span(listing->text, row->start, MAX(row->body - row->start, 1));
}

static bool is_separator(const struct basic_listing *listing, const struct listing_row *row)
{
    struct directive_reader d = directive_open(listing->text, row, listing->diag);
    return listing->rules->separator != NULL && directive_is(&d, listing->rules->separator);
}

void listing_read(struct basic_listing *listing, size_t start)
{
    const char *text = text_chars(listing->text);
    size_t len = text_len(listing->text);
    bool has_begun = false;
    listing->latest = NO_NUMBER;
    listing->labels.follows_zmakebas = listing->rules->follows_zmakebas;
    listing->rows.items =
        memory_grow(NULL, &listing->rows.capacity, USUAL_ROW_COUNT, sizeof(struct listing_row));
    for (listing->end = start; listing->end < len;) {
        struct listing_row row = listing_read_row(listing->rules, text, len, listing->end);
        if (row.kind == LISTING_DIRECTIVE && has_begun && is_separator(listing, &row))
            break;
        if (row.kind != LISTING_BLANK || row.label_len > 0)
            VEC_PUSH(&listing->rows, row);
        has_begun |= row.kind != LISTING_BLANK;
        listing->end = row.end + 1;
    }
    listing->lines.items = memory_grow(NULL, &listing->lines.capacity, listing->rows.count,
                                       sizeof(struct listing_line));
}

static struct span label_span(const struct basic_listing *listing, size_t index)
{
    const struct line_label *label = &listing->labels.items[index];
    return text_span(listing->text, (size_t)(label->name - text_chars(listing->text)), label->len);
}

static void refuse_repeated_labels(const struct basic_listing *listing)
{
    for (size_t i = 1; i < listing->labels.count; i++) {
        const struct line_label *label = &listing->labels.items[i];
        if (line_labels_match(&listing->labels, i - 1, i)) {
            diag_error(listing->diag, label_span(listing, i), "the label '@%.*s' is defined twice",
                       (int)label->len, label->name);
            diag_note(listing->diag, label_span(listing, i - 1), "it was defined here before");
        }
    }
}

/* Gives the number to the labels from `*waiting` on, which have had no line after them so far. */
static void settle_labels(struct line_labels *labels, size_t *waiting, int number)
{
    for (; *waiting < labels->count; ++*waiting)
        labels->items[*waiting].number = (unsigned)MIN(number, UINT16_MAX);
}

void listing_number(struct basic_listing *listing, int first, int step)
{
    const struct listing_rules *rules = listing->rules;
    struct line_labels *labels = &listing->labels;
    size_t waiting = 0;
    int next = first, highest = 0;
    for (size_t i = 0; i < listing->rows.count; i++) {
        struct listing_row *row = &listing->rows.items[i];
        if (row->label_len > 0)
            VEC_PUSH(labels, (struct line_label){ text_chars(listing->text) + row->label,
                                                  row->label_len, 0 });
        if (row->number == NO_NUMBER && row->kind == LISTING_LINE && listing->numbers_lines)
            row->number = MIN(next, rules->last_number + 1);
        if (row->number == NO_NUMBER)
            continue;
        settle_labels(labels, &waiting, row->number);
        if (row->number > highest && row->number <= rules->largest_number)
            highest = row->number;
        if (row->step > 0)
            step = row->step;
        if (row->kind == LISTING_LINE)
            next = row->number + (row->is_number_alone && rules->follows_zmakebas ? 0 : step);
    }
    settle_labels(labels, &waiting, rules->follows_zmakebas ? next : highest + step);
    line_labels_sort(labels);
    refuse_repeated_labels(listing);
}

static bool is_typable(const struct listing_rules *rules, long number)
{
    return number >= rules->first_number && number <= rules->last_number;
}

static void report_range(const struct basic_listing *listing, const struct listing_row *row,
                         bool is_tolerated)
{
    const struct listing_rules *rules = listing->rules;
    struct span span = listing_number_span(listing, row);
    if (row->body == row->start) {
        /* The number was made up. Those that follow it are too high as well, and get no error. */
        if (listing->latest != row->number || listing->diag->errors == 0)
            diag_error(listing->diag, span, "this line would be numbered beyond %d; %s",
                       rules->last_number, rules->overflow_advice);
    } else if (row->number > rules->largest_number) {
        diag_error(listing->diag, span, "this is too large for a line number");
    } else if (!listing->keeps_order && is_tolerated) {
        diag_warn(listing->diag, W_UNCHECKED_LINE, span, "the editor takes only lines %d to %d",
                  rules->first_number, rules->last_number);
    } else if (!listing->keeps_order) {
        diag_error(listing->diag, span, "line numbers run from %d to %d; %s", rules->first_number,
                   rules->last_number, rules->range_advice);
    }
}

bool listing_check_number(struct basic_listing *listing, const struct listing_row *row,
                          bool is_tolerated)
{
    if (row->number == NO_NUMBER) {
        diag_error(listing->diag, listing_number_span(listing, row), "expected a line number; %s",
                   listing->rules->missing_advice);
        proof_refused_line(listing->proof, row->start);
        return false;
    }
    if (!is_typable(listing->rules, row->number))
        report_range(listing, row, is_tolerated);
    if (row->is_number_alone && listing->rules->follows_zmakebas) {
        if (!listing->numbers_lines)
            diag_warn(listing->diag, W_EMPTY_LINE, listing_number_span(listing, row),
                      "a number alone stores no line");
        return false;
    }
    if (row->number < listing->latest && !listing->keeps_order) {
        diag_warn(listing->diag, W_LINE_ORDER, listing_number_span(listing, row),
                  "line %d comes after line %d; it is stored in its place by number", row->number,
                  listing->latest);
        proof_misplaced_line(listing->proof, row->start);
    }
    listing->latest = row->number;
    return true;
}

void listing_store(struct basic_listing *listing, const struct listing_row *row, size_t at,
                   size_t size)
{
    VEC_PUSH(&listing->lines,
             (struct listing_line){ row, (unsigned)MAX(listing->latest, 0), (uint32_t)at,
                                    (uint32_t)size, (uint32_t)listing->statements.count, 0,
                                    row != NULL && row->kind != LISTING_LINE });
}

void listing_add_statement(struct basic_listing *listing, size_t at)
{
    VEC_PUSH(&listing->statements, (uint32_t)at);
    listing->lines.items[listing->lines.count - 1].statement_count++;
}

static int compare_lines(const void *left, const void *right)
{
    const struct listing_line *a = left;
    const struct listing_line *b = right;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    if (a->is_directive != b->is_directive)
        return a->is_directive ? 1 : -1;
    return (a->row > b->row) - (a->row < b->row);
}

static bool is_deletion(const struct basic_listing *listing, const struct listing_line *line)
{
    return line->size == 0 && !listing->rules->follows_zmakebas;
}

static void report_repeat(const struct basic_listing *listing, const struct listing_line *earlier,
                          const struct listing_line *later)
{
    diag_warn(listing->diag, W_REPEATED_LINE, listing_number_span(listing, later->row),
              "line %u is given again, and this %s the earlier one", later->number,
              is_deletion(listing, later) ? "deletes" : "replaces");
    diag_note(listing->diag, listing_number_span(listing, earlier->row), "the earlier one is here");
    if (later->row != NULL)
        proof_misplaced_line(listing->proof, later->row->start);
}

void listing_sort(struct basic_listing *listing)
{
    struct listing_line *lines = listing->lines.items;
    size_t count = listing->lines.count;
    size_t in_order = 1, kept = 0;
    if (listing->keeps_order)
        return;
    while (in_order < count && compare_lines(&lines[in_order - 1], &lines[in_order]) < 0)
        in_order++;
    if (in_order < count)
        qsort(lines, count, sizeof *lines, compare_lines);
    for (size_t i = 0; i < count; i++) {
        /* A line beyond the editor's range can be neither typed nor replaced. */
        if (i + 1 < count && lines[i + 1].number == lines[i].number && !lines[i + 1].is_directive &&
            is_typable(listing->rules, lines[i].number))
            report_repeat(listing, &lines[i], &lines[i + 1]);
        else if (!is_deletion(listing, &lines[i]))
            lines[kept++] = lines[i];
    }
    listing->lines.count = kept;
}

void listing_map(const struct basic_listing *listing, struct srcmap *map)
{
    for (size_t i = 0; i < listing->lines.count; i++) {
        const struct listing_line *line = &listing->lines.items[i];
        for (size_t n = 0; n < MIN(line->statement_count, UINT8_MAX); n++) {
            struct span span =
                text_span(listing->text, listing->statements.items[line->statement + n], 1);
            VEC_PUSH(&map->statements,
                     (struct srcmap_statement){ (uint16_t)line->number, (uint16_t)(n + 1),
                                                srcmap_place(map, span) });
        }
    }
}

void basic_listing_free(struct basic_listing *listing)
{
    VEC_FREE(&listing->rows);
    VEC_FREE(&listing->labels);
    VEC_FREE(&listing->lines);
    VEC_FREE(&listing->statements);
}
