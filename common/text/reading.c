/*
 * Cuts rows into lines under one wrap, from the top down.
 *
 * The wrap says which rows can continue the one above. Of those, a fragment does. A row that could
 * also stand by itself is decided by the grammar: it continues a line that needs it to parse.
 *
 *     60 IF A=1 THEN PRINT "TYPE IN        the string is open, and the next row closes it
 *     10 GO TO 10"
 *
 * A remark takes anything, so there the order of the line numbers decides. Where nothing does, the
 * row is marked as unsure.
 */
#include "common/text/reading.h"

#include <string.h>

#include "common/tool/options.h"

/* How many rows that could stand by themselves one line may need before it parses. */
#define MOST_LOOKAHEAD 12
#define PROSE_WORDS 3
#define MOST_REPAIRS 16
#define WORK_OF_A_ROW 16
#define FARTHEST_NEIGHBOUR 200

struct reader {
    struct printed_page *page;
    struct reading *reading;
    size_t first; /* row of the line so far */
    struct line_scan scan;
};

bool row_ends_in_backslash(const struct row *row, const struct language *language)
{
    size_t count = 0;
    while (count < row->len && row->chars[row->len - 1 - count] == '\\')
        count++;
    return count % 2 == 1 && !language->has_plain_backslash && !row_stands_alone(row, language);
}

size_t reading_line_end(const struct printed_page *page, const struct reading *reading,
                        size_t first)
{
    size_t end = first + 1;
    while (end < page->rows.count && reading->rows[end].use == CONTINUES_LINE)
        end++;
    return end;
}

static bool parse(struct printed_page *page, const struct reading *reading, size_t first,
                  size_t end, size_t *reached)
{
    page->line.len = page->stored.len = 0;
    if (page->work > MOST_READING_WORK)
        return false;
    buf_add(&page->line, page->rows.items[first].chars, page->rows.items[first].len);
    for (size_t i = first + 1; i < end; i++) {
        const struct row *row = &page->rows.items[i];
        const struct row_reading *own = &reading->rows[i];
        page->line.len -= own->after_backslash;
        buf_fill(&page->line, ' ', own->joint.spaces);
        buf_add(&page->line, row->chars + own->joint.skip, row->len - own->joint.skip);
    }
    page->work += page->line.len + WORK_OF_A_ROW * (end - first);
    return page->language->try_line(page->language->context, buf_str(&page->line), page->line.len,
                                    &page->stored, reached);
}

bool reading_parse(struct printed_page *page, const struct reading *reading, size_t first,
                   size_t end)
{
    size_t reached;
    return parse(page, reading, first, end, &reached);
}

/* Whether the line parses up to `end`, if need be with other spacing at its open breaks in code. */
static bool can_parse(struct reader *r, size_t end)
{
    size_t best = 0;
    if (parse(r->page, r->reading, r->first, end, &best))
        return true;
    for (size_t i = r->first + 1, tried = 0; i < end && tried < MOST_REPAIRS; i++) {
        struct row_reading *own = &r->reading->rows[i];
        if (!own->joint.is_open || own->place != IN_CODE)
            continue;
        tried++;
        size_t reached = 0;
        own->joint.spaces = !own->joint.spaces;
        if (parse(r->page, r->reading, r->first, end, &reached))
            return true;
        if (reached > best + 1)
            best = reached;
        else
            own->joint.spaces = !own->joint.spaces;
    }
    return false;
}

/* Fills in what the break above the row would be, if the line went on. Returns whether it can. */
static bool measure_break(struct reader *r, const struct line_scan *scan, size_t index)
{
    const struct printed_page *page = r->page;
    const struct wrap *wrap = &r->reading->wrap;
    const struct row *row = &page->rows.items[index];
    struct row_reading *own = &r->reading->rows[index];
    *own = (struct row_reading){ STARTS_LINE, scan->place, .joint = wrap_joint(wrap, row) };
    struct joint *joint = &own->joint;
    if ((wrap->style == WRAP_NONE || wrap->style == WRAP_BY_HAND) && row->blanks_above == 0 &&
        row_ends_in_backslash(row - 1, page->language)) {
        own->after_backslash = true;
        *joint = (struct joint){ .fits = true };
    } else if (scan->place != IN_CODE && page->language->spells_spaces) {
        *joint = (struct joint){ joint->fits, joint->is_tight, .skip = row->first };
    } else if (scan->place == IN_CODE && joint->is_open) {
        enum blank blank = spacing_at(&page->spacing, row);
        joint->spaces = blank == BLANK_NEVER ? 0 : joint->spaces;
        joint->is_open = blank == BLANK_MAY_BE || blank == BLANK_SELDOM;
    } else if (scan->place == IN_CODE && row->blanks_above > 0 && wrap->style == WRAP_COLUMN) {
        joint->spaces %= wrap->width - wrap->indent; /* code has no whole rows of spaces */
    }
    return joint->fits;
}

static bool is_fragment(const struct printed_page *page, size_t index)
{
    return page->kinds[index] == ROW_FRAGMENT || page->kinds[index] == ROW_WORDS;
}

/* Whether the line parses if it takes in this row, and perhaps some more. */
static bool parses_with(struct reader *r, size_t index)
{
    const struct printed_page *page = r->page;
    struct line_scan scan = r->scan;
    for (size_t end = index + 1, tried = 0; tried < MOST_LOOKAHEAD; end++) {
        line_scan_row(&scan, &page->rows.items[end - 1]);
        bool goes_on = end < page->rows.count && measure_break(r, &scan, end);
        if (goes_on && is_fragment(page, end) && scan.place == IN_STRING)
            continue;
        if (page->work > MOST_READING_WORK || can_parse(r, end))
            return true;
        /* A remark that comes later makes anything parse, so a good line ends the search. */
        if (!goes_on || (page->kinds[end] == ROW_LINE && scan.place != IN_STRING))
            break;
        tried += !is_fragment(page, end);
    }
    return false;
}

static bool is_in_order(const struct reader *r, size_t index)
{
    const struct printed_page *page = r->page;
    long last = row_likely_number(&page->rows.items[r->first]);
    long number = row_likely_number(&page->rows.items[index]);
    if (number == 0 && last == 0) /* a loader may give every line this number */
        return is_blank(page->rows.items[index].chars[page->rows.items[index].first + 1]);
    for (size_t i = index + 1; i < MIN(page->rows.count, index + FARTHEST_NEIGHBOUR); i++) {
        long next = page->kinds[i] == ROW_LINE ? row_number(&page->rows.items[i], NULL) : -1;
        if (next > last)
            return number > last && number < next;
    }
    return number > last;
}

/* The machine takes 0: and 3 \{INK 0} for lines, but they have no statement to show it, and 00 FOR
 * no number. */
static bool has_statement(const struct row *row)
{
    size_t end;
    row_number(row, &end);
    bool has_leading_nought = row->chars[row->first] == '0' && end > row->first + 1;
    return is_letter(row->chars[row_skip_escapes(row, end)]) && !has_leading_nought;
}

/* Rows such as 20, 5: PRINT and #0;A are lines or comments as they stand, but hardly meant so. */
static bool may_be_stub(const struct reader *r, size_t index)
{
    const struct printed_page *page = r->page;
    const struct row *row = &page->rows.items[index];
    bool is_odd = page->kinds[index] == ROW_NUMBER ||
                          (row_number(row, NULL) >= 0 && row_parses(row, page->language))
                      ? !has_statement(row)
                      : page->kinds[index] == ROW_ASIDE && r->scan.place == IN_CODE &&
                            is_digit(row->chars[row->first + 1]);
    /* No line or page has such a number, so a wrap must explain it. */
    if (page->kinds[index] == ROW_NUMBER && row->chars[row->first] == '0' &&
        r->reading->wrap.style == WRAP_NONE)
        return false;
    bool shows_cut = row_width(row - 1) >= WRAP_NARROWEST &&
                     (wrap_overflows(page->widest, row - 1, row) ||
                      row_indent(row) > row_indent(&page->rows.items[r->first]) + 2);
    return is_odd && shows_cut && (row->blanks_above == 0 || page->kinds[index] == ROW_DAMAGED);
}

/* Joins such a row against the wrap, as one of two readings, if the line then parses. */
static bool takes_stub(struct reader *r, size_t index)
{
    struct row_reading *own = &r->reading->rows[index];
    if (r->reading->wrap.is_stated || !may_be_stub(r, index) || !can_parse(r, index))
        return false;
    own->joint = (struct joint){ .fits = true, .skip = r->page->rows.items[index].first };
    size_t reached = 0;
    own->is_unsure =
        parse(r->page, r->reading, r->first, index + 1, &reached) || reached >= r->page->line.len;
    return own->is_unsure;
}

static bool is_prose(const struct printed_page *page, const struct row *row)
{
    return row_starts_sentence(row) && row_plain_words(row, page->language) >= PROSE_WORDS;
}

static bool continues_remark(struct reader *r, size_t index)
{
    const struct printed_page *page = r->page;
    const struct row *row = &page->rows.items[index];
    struct row_reading *own = &r->reading->rows[index];
    bool is_tight = own->joint.is_tight && row->blanks_above == 0;
    const char *first = row->chars + row->first;
    switch (page->kinds[index]) {
    case ROW_LINE:
        own->is_unsure = is_tight && has_statement(row) != is_in_order(r, index);
        return is_tight && !is_in_order(r, index);
    case ROW_ASIDE:
        own->is_unsure = is_letter(first[1 + (first[1] == ' ')]) && (!is_tight || first[1] == ' ');
        return first[1] != '!' && !is_letter(first[0]) && row->blanks_above == 0;
    case ROW_NUMBER:
        own->is_unsure = !is_tight;
        return row->blanks_above == 0;
    default:
        break;
    }
    if (row_likely_number(row) >= 0 && (row_opens_line(row) || page->kinds[index] == ROW_DAMAGED) &&
        (is_in_order(r, index) || (page->kinds[index] == ROW_DAMAGED && !is_tight))) {
        own->is_unsure = is_tight;
        return false;
    }
    /* After a short row, only blanks of its own at its start show that a row is in mid-line. */
    bool is_indented = own->joint.skip < row->first || r->reading->wrap.indent > 0;
    bool could_stand = page->kinds[index] == ROW_STATEMENT || page->kinds[index] == ROW_DAMAGED ||
                       (page->in_article && page->kinds[index] == ROW_WORDS);
    /* Under the last line, a wrap may explain the article's next sentence as well. */
    bool may_be_text = page->in_article &&
                       (r->reading->wrap.style != WRAP_COLUMN || is_prose(page, row)) &&
                       row_starts_sentence(row) && index > page->last_line;
    own->is_unsure =
        may_be_text || (could_stand && !is_tight && !(is_indented && row->first > 0)) ||
        (page->kinds[index] == ROW_DAMAGED && !row_opens_line(row) && is_digit(*first) &&
         is_letter(row->chars[row_skip_blanks(row, row->first + strcspn(first, " \n"))]) &&
         strcspn(first, " \n") < strcspn(first, ",;:\n"));
    return true;
}

/* As in 55 THEN STOP, the rest of IF A>255. */
static bool starts_with_operator(const struct row *row)
{
    static const char *const words[] = { "THEN", "AND", "OR", "TO", "STEP", NULL };
    size_t end;
    row_number(row, &end);
    end = row_skip_blanks(row, end);
    return choice_find(words, row->chars + end, word_length(row->chars + end, row->len - end)) >= 0;
}

static bool continues_code(struct reader *r, size_t index)
{
    const struct printed_page *page = r->page;
    const struct row *row = &page->rows.items[index];
    struct row_reading *own = &r->reading->rows[index];
    enum row_kind kind = page->kinds[index];
    bool is_tight = own->joint.is_tight && row->blanks_above == 0;
    bool is_cut = is_tight && r->reading->wrap.style == WRAP_COLUMN;
    /* The machine would take 5: PRINT for a line, but nobody writes one so. */
    size_t digits;
    bool is_stub = row_number(row, &digits) >= 0 &&
                   (row->chars[digits] == ':' || (digits == row->last && own->joint.is_tight &&
                                                  r->reading->wrap.style == WRAP_COLUMN));
    if (is_stub && parses_with(r, index)) {
        own->is_unsure = !is_tight && (kind == ROW_NUMBER || can_parse(r, index));
        return true;
    }
    if (is_fragment(page, index) && ((is_cut && !page->in_article) || r->scan.place == IN_STRING))
        return true;
    if (!can_parse(r, index)) {
        bool is_invited = kind == ROW_STATEMENT && (is_tight || r->scan.place == IN_STRING ||
                                                    line_scan_awaits_statement(&r->scan));
        return is_fragment(page, index) || kind == ROW_NUMBER || is_invited ||
               parses_with(r, index);
    }
    if (kind == ROW_LINE ? !is_tight || has_statement(row) || is_in_order(r, index)
                         : !is_tight && (kind == ROW_NUMBER || kind == ROW_ASIDE))
        return false;
    /* A name may hold blanks and digits, so PRINT N over 40 GO T0 10 would parse. */
    if (kind == ROW_DAMAGED &&
        (!is_tight || (is_in_order(r, index) && !starts_with_operator(row)))) {
        own->is_unsure = is_tight && parses_with(r, index);
        return false;
    }
    if (page->in_article && kind == ROW_WORDS && row_starts_sentence(row) && !is_cut)
        return false;
    /* PRINT over RETURN makes a line too. */
    bool lengthens_name = kind == ROW_WORDS && spacing_at(&page->spacing, row) == BLANK_SELDOM;
    own->is_unsure = kind == ROW_STATEMENT
                         ? !is_cut && !line_scan_awaits_statement(&r->scan)
                         : lengthens_name && page->in_article && (!is_cut || is_prose(page, row));
    if (parses_with(r, index))
        return true;
    own->is_unsure = false;
    /* What cannot end the line has a slip in it, unless it is the article's own. */
    return is_tight && kind == ROW_FRAGMENT;
}

static bool continues_line(struct reader *r, size_t index)
{
    const struct printed_page *page = r->page;
    const struct row *row = &page->rows.items[index];
    struct row_reading *own = &r->reading->rows[index];
    bool fits = measure_break(r, &r->scan, index);
    if (own->after_backslash) {
        own->is_unsure = r->scan.place == IN_REMARK && page->kinds[index] == ROW_LINE &&
                         is_in_order(r, index) && !r->reading->wrap.is_stated;
        return true;
    }
    bool is_unnumbered =
        page->kinds[r->first] > ROW_DAMAGED && row_number(&page->rows.items[r->first], NULL) < 0;
    if (page->kinds[r->first] == ROW_ASIDE || (is_unnumbered && !own->joint.is_tight))
        return false;
    if (fits &&
        (r->scan.place == IN_REMARK ? continues_remark(r, index) : continues_code(r, index))) {
        own->joint.is_open |=
            row->blanks_above > 0 && own->place != IN_CODE && row->spaces_above == 0 &&
            (page->has_gaps || strchr(" \"", row->chars[own->joint.skip]) == NULL);
        return true;
    }
    return takes_stub(r, index);
}

struct reading reading_of(struct printed_page *page, struct wrap wrap)
{
    size_t count = page->rows.count;
    struct reading reading = { wrap, memory_alloc(count * sizeof *reading.rows), 0 };
    for (size_t first = 0, end; first < count; first = end) {
        enum row_kind kind = page->kinds[first];
        end = first + 1;
        if (page->in_article && (kind == ROW_WORDS || kind == ROW_NUMBER) &&
            !reading.rows[first].is_unsure) {
            reading.rows[first].use = LEFT_OUT;
            reading.faults++;
            if (end < count)
                reading.rows[end] = (struct row_reading){ STARTS_LINE, .is_unsure = false };
            continue;
        }
        struct reader r = { page, &reading, first, { 0 } };
        line_scan_row(&r.scan, &page->rows.items[first]);
        for (; end < count && page->work <= MOST_READING_WORK && continues_line(&r, end); end++) {
            reading.rows[end].use = CONTINUES_LINE;
            line_scan_row(&r.scan, &page->rows.items[end]);
        }
        const struct row *row = &page->rows.items[first];
        reading.faults += kind == ROW_NUMBER ? row->chars[row->first] == '0'
                                             : kind != ROW_ASIDE && !can_parse(&r, end);
    }
    return reading;
}
