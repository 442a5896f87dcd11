/*
 * A reading of a page is a wrap, and a choice at each break: the line ends there, or goes on with
 * so many blanks. Its cost is how unlikely it is, in bits, so that 10 bits is 1 in 1,000. It pays
 * for the wrap, for each row that the wrap does not explain, for each line that does not parse, and
 * for what it makes of the text at each break, as judged by the rest of the listing (ngrams.c):
 *
 *                                           at column 32     between words
 *     10 PRINT "PRESS ANY KEY TO START
 *     AGAIN"                                STARTAGAIN  3    START AGAIN  -3
 *     20 IF A=1 THEN LET SCORE=20: PRI
 *     NT SCORE                              PRINT      -9    PRI NT       11, and a fault
 *
 * The cheapest reading is built only if every other within the margin stores the same bytes. Line
 * 10 alone is therefore an error that shows both readings, and with line 20 it is not. A count of
 * blanks that the page does not show is never taken from the costs.
 */
#include "common/text/joiner.h"

#include <math.h>
#include <string.h>

#include "common/base/utf8.h"
#include "common/text/decode.h"

#define MARGIN 10

/* No machine holds a listing with so many rows, so it is not worth the memory to join them. */
#define MOST_ROWS 20000
#define MOST_BYTES (1U << 20)

/* The cost of an empty row in mid-line, on a page that has other gaps and on one that has none. */
#define USUAL_GAP_COST 2
#define LONE_GAP_COST 20

/* A wrap that costs more than the best is not parsed in the hope of mending more faults than this.
 */
#define MOST_MENDED 3

/* A longer run of blanks is no stranger than this one. */
#define LONGEST_RUN (NGRAM_ORDER + 1)

/*
 * The model has seen too little to be surer than this. The most is for code and for text, with up
 * to one blank and with a run.
 */
#define LEAST_TEXT_COST (-8)
static const double most_text_costs[2][2] = { { 14, 26 }, { 9, 15 } };

/* Most wraps ask the same things about a row. */
struct row_memo {
    ngram_history history;  /* at its end */
    struct line_scan entry; /* the latest state that it was scanned from, and what that led to */
    struct line_scan exit;
    struct line_scan scored; /* the state above, for which `bits` hold */
    double bits[LONGEST_RUN + 1];
    unsigned has_exit, has_bits;
};

static bool is_same_scan(const struct line_scan *a, const struct line_scan *b)
{
    return a->place == b->place && a->recent == b->recent && a->flags == b->flags;
}

/* A place in the listing, for the model to learn from or to predict. */
struct cursor {
    struct line_scan scan;
    ngram_history history;
    enum {
        PASSES,
        LEARNS,
        PREDICTS
    } mode;
    double bits;
};

static void step(struct printed_page *page, struct cursor *cursor, uint32_t c)
{
    bool is_text = cursor->scan.place != IN_CODE;
    if (cursor->mode == LEARNS)
        ngrams_learn(&page->ngrams, is_text, cursor->history, c);
    else if (cursor->mode == PREDICTS)
        cursor->bits += ngrams_bits(&page->ngrams, is_text, cursor->history, c);
    cursor->history = ngrams_shift(cursor->history, c);
    page->grammar->scan(page, &cursor->scan, c);
}

/* Over the blanks, and then at most `count` characters of the row. */
static void step_row(struct printed_page *page, struct cursor *cursor, size_t blanks,
                     const struct row *row, size_t count)
{
    for (size_t i = 0; i < MIN(blanks, LONGEST_RUN); i++)
        step(page, cursor, ' ');
    for (size_t at = row->first; at < row->last && count-- > 0;) {
        uint32_t c;
        at += utf8_read(row->chars + at, row->last - at, &c);
        step(page, cursor, plain_punctuation(c));
    }
}

/* Learns only what no wrap could change. */
static void learn(struct printed_page *page)
{
    ngrams_learn_english(&page->ngrams);
    page->grammar->teach(page, &page->ngrams);
    page->gap_cost = page->is_valid ? USUAL_GAP_COST : LONE_GAP_COST;
    struct cursor cursor = { .mode = LEARNS };
    for (size_t i = 0; i < page->rows.count; i++) {
        const struct row *row = &page->rows.items[i];
        if (page->roles[i] != ROW_MAY_CONTINUE) {
            /* A line's end ends a word, as a blank does. */
            ngrams_learn(&page->ngrams, cursor.scan.place != IN_CODE, cursor.history, ' ');
            page->grammar->scan(page, &cursor.scan, '\n');
        }
        cursor.history = 0;
        if (i > 0 && row->blanks_above > 0 && cursor.scan.place == IN_CODE &&
            page->language->layout != LAYOUT_FREE)
            page->gap_cost = USUAL_GAP_COST;
        step_row(page, &cursor, 0, row, SIZE_MAX);
        page->memos[i].history = cursor.history;
    }
}

/* How much stranger the row's start is after these blanks than it is by itself. */
static double text_cost(struct printed_page *page, size_t index, const struct line_scan *scan,
                        size_t blanks)
{
    const struct row *row = &page->rows.items[index];
    struct row_memo *memo = &page->memos[index];
    blanks = MIN(blanks, LONGEST_RUN);
    memo->has_bits = is_same_scan(&memo->scored, scan) ? memo->has_bits : 0;
    memo->scored = *scan;
    if (!(memo->has_bits & 1U << blanks)) {
        struct cursor joined = { *scan, memo[-1].history, PREDICTS, 0 };
        struct cursor alone = { *scan, 0, PREDICTS, 0 };
        step_row(page, &joined, blanks, row, NGRAM_ORDER);
        step_row(page, &alone, 0, row, NGRAM_ORDER);
        memo->bits[blanks] = joined.bits - alone.bits;
        memo->has_bits |= 1U << blanks;
    }
    double most = most_text_costs[scan->place != IN_CODE][blanks > 1];
    return MAX(LEAST_TEXT_COST, MIN(memo->bits[blanks], most));
}

static struct joints joints_at(struct printed_page *page, const struct reading *reading,
                               size_t index)
{
    const struct row *row = &page->rows.items[index];
    const struct line_scan *scan = &reading->rows[index].scan;
    const struct wrap *wrap = &reading->wrap;
    struct break_rule rule = page->grammar->judge_break(page, reading, index);
    struct joints joints = { { rule.own }, 1 };
    if (page->ngrams.counts.count == 0 &&
        (rule.is_blank || (rule.joining != JOINS_NEVER && wrap->style != WRAP_NONE)))
        learn(page);
    if (rule.is_blank)
        joints.items[0].cost += text_cost(page, index, scan, 1);
    if (rule.joining == JOINS_ANYHOW || (rule.joining == JOINS_AS_WRAPPED && wrap->width > 0))
        wrap_add_joints(wrap, row, page->gap_cost, &joints);
    if (rule.joining == JOINS_ANYHOW && joints.count == 1 && wrap->width > 0 && !wrap->is_stated)
        wrap_add_guesses(row, MISFIT_COST + (row->blanks_above > 0) * page->gap_cost, &joints);
    size_t kept = 1;
    for (size_t i = 1; i < joints.count; i++) {
        struct joint joint = joints.items[i];
        size_t blanks = wrap_blanks_at(row, &joint);
        if (scan->place != IN_CODE && page->language->spells_spaces)
            joint = (struct joint){ true, .skip = row->first, .cost = joint.cost };
        else
            joint.cost += rule.join_cost + text_cost(page, index, scan, blanks);
        if (blanks == 0 || !rule.is_blank)
            joints.items[kept++] = joint;
    }
    joints.count = kept;
    return joints;
}

static struct line_scan scan_past(struct printed_page *page, size_t index,
                                  const struct row_reading *own)
{
    const struct row *row = &page->rows.items[index];
    struct row_memo *memo = &page->memos[index];
    struct cursor cursor = { own->scan, .mode = PASSES };
    if (!own->joint.is_joined || wrap_blanks_at(row, &own->joint) > 0)
        step(page, &cursor, own->joint.is_joined ? ' ' : '\n');
    if (!memo->has_exit || !is_same_scan(&memo->entry, &cursor.scan)) {
        memo->entry = cursor.scan;
        step_row(page, &cursor, 0, row, SIZE_MAX);
        memo->exit = cursor.scan;
        memo->has_exit = true;
    }
    return memo->exit;
}

/* Chooses the joints from `index` on, until the rest would stay as it is. Returns that row. */
static size_t choose_joints(struct printed_page *page, struct reading *reading, size_t index,
                            bool is_new)
{
    for (;; index++) {
        struct row_reading *own = &reading->rows[index];
        struct joints joints =
            index > 0 ? joints_at(page, reading, index) : (struct joints){ .count = 1 };
        size_t best = 0;
        for (size_t i = 1; i < joints.count; i++)
            best = joints.items[i].cost < joints.items[best].cost ? i : best;
        best = own->forced > 0 && own->forced <= joints.count ? own->forced - 1 : best;
        reading->cost += joints.items[best].cost - own->joint.cost;
        own->joint = joints.items[best];
        struct line_scan next = scan_past(page, index, own);
        if (index + 1 == page->rows.count || (!is_new && is_same_scan(&next, &own[1].scan)))
            return index + 1;
        own[1].scan = next;
    }
}

size_t reading_line_end(const struct printed_page *page, const struct reading *reading,
                        size_t index)
{
    while (++index < page->rows.count && reading->rows[index].joint.is_joined)
        continue;
    return index;
}

size_t reading_line_start(const struct reading *reading, size_t index)
{
    while (reading->rows[index].joint.is_joined)
        index--;
    return index;
}

static double total(const struct reading *reading)
{
    return reading->cost + reading->fault_cost * reading->faults;
}

static bool is_parsed_whole(const struct printed_page *page)
{
    return page->language->layout == LAYOUT_FREE;
}

/* What is needed to take back another choice at one break. */
struct undo {
    size_t index, forced;
    int faults;
};

static struct undo force(struct printed_page *page, struct reading *reading, size_t index,
                         size_t forced)
{
    struct undo undo = { index, reading->rows[index].forced, reading->faults };
    reading->rows[index].forced = forced;
    size_t end = reading_line_end(page, reading, choose_joints(page, reading, index, false) - 1);
    page->grammar->check(page, reading, reading_line_start(reading, index - 1), end);
    return undo;
}

static void take_back(struct printed_page *page, struct reading *reading, struct undo undo)
{
    if (is_parsed_whole(page)) {
        reading->rows[undo.index].forced = undo.forced;
        choose_joints(page, reading, undo.index, false);
        reading->faults = undo.faults;
    } else {
        force(page, reading, undo.index, undo.forced);
    }
}

/* Tries the other joints that cost less than `limit` more, where the grammar finds fault. */
static void mend(struct printed_page *page, struct reading *reading, double limit)
{
    for (size_t index = 1, first = 0;
         index < page->rows.count && reading->faults > 0 && !page_is_spent(page); index++) {
        struct row_reading *own = &reading->rows[index];
        first = own[-1].joint.is_joined ? reading_line_start(reading, first) : index - 1;
        int faults =
            is_parsed_whole(page) ? reading->faults : reading->rows[first].faults + own->faults;
        struct joints joints = faults > 0 ? joints_at(page, reading, index) : (struct joints){ 0 };
        for (size_t i = 0; i < joints.count; i++) {
            double extra = joints.items[i].cost - own->joint.cost;
            if (extra <= 0 || extra >= MIN(page->fault_cost * faults, limit) ||
                (is_parsed_whole(page) &&
                 !page->grammar->differs(page, reading, index, joints.items[i])))
                continue;
            double before = total(reading);
            struct undo undo = force(page, reading, index, i + 1);
            if (total(reading) >= before)
                take_back(page, reading, undo);
        }
    }
}

static int by_total(const void *a, const void *b)
{
    return (total(a) > total(b)) - (total(a) < total(b));
}

/* Returns how many of them, from the first, are worth comparing. */
static size_t read_all(struct printed_page *page, struct reading *readings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct reading *reading = &readings[i];
        reading->rows = memory_alloc(page->rows.count * sizeof *reading->rows);
        reading->cost = reading->wrap.cost;
        reading->fault_cost = page->fault_cost;
        choose_joints(page, reading, 0, true);
        for (size_t row = 0; row < page->rows.count; row++) {
            if (page->roles[row] != ROW_IS_APART &&
                wrap_is_overrun(&reading->wrap, &page->rows.items[row]))
                reading->cost += MISFIT_COST;
        }
    }
    double unjoined =
        readings[count - 1].wrap.style == WRAP_NONE ? readings[count - 1].cost : HUGE_VAL;
    qsort(readings, count, sizeof *readings, by_total);
    size_t checked = 0;
    for (double bound = HUGE_VAL; checked < count && readings[checked].cost <= bound; checked++) {
        struct reading *reading = &readings[checked];
        page->grammar->check(page, reading, 0, page->rows.count);
        for (int step = 1; step <= MOST_MENDED; step++)
            mend(page, reading, step * MARGIN);
        /* Any join may hide one error behind another, so fewer errors alone prove nothing. */
        if (is_parsed_whole(page) && reading->faults > 0 && reading->cost > unjoined)
            reading->cost = HUGE_VAL;
        bound = MIN(bound,
                    reading->cost + page->fault_cost * MIN(reading->faults, MOST_MENDED) + MARGIN);
    }
    qsort(readings, checked, sizeof *readings, by_total);
    return checked;
}

static bool is_same_joint(const struct row *row, const struct joint *a, const struct joint *b)
{
    return a->is_joined == b->is_joined && a->drops_backslash == b->drops_backslash &&
           wrap_blanks_at(row, a) * a->is_joined == wrap_blanks_at(row, b) * b->is_joined;
}

static void record(struct printed_page *page, struct reading *chosen, const struct wrap *rival,
                   size_t index, const struct joint *other)
{
    struct unwrapping *job = page->job;
    const struct row *row = &page->rows.items[index];
    const struct joint *own = &chosen->rows[index].joint;
    struct ambiguity ambiguity = {
        .other = !other->is_joined ? "\n"
                 : own->drops_backslash
                     ? "\\"
                     : arena_printf(job->arena, "%*s", (int)wrap_blanks_at(row, other), ""),
        .options = { own->is_guess ? NULL : wrap_option(job->arena, &chosen->wrap),
                     other->is_guess ? NULL : wrap_option(job->arena, rival) },
        .needs_fault = !own->is_joined && page->language->try_line != NULL &&
                       !row_is_only_number(row) && !row_stands_alone(row, page->language) &&
                       !row_parses(row, page->language)
    };
    chosen->rows[index].is_open = true;
    ambiguity_add(job, &page->rows, row, ambiguity);
}

/* Whether the rival, or one that differs from it at this break alone, builds another program. */
static bool find_other(struct printed_page *page, struct reading *chosen, struct reading *rival,
                       size_t index, double bound)
{
    struct row_reading *own = &rival->rows[index];
    struct joints joints = joints_at(page, rival, index);
    for (size_t i = 0; i < joints.count; i++) {
        struct joint other = joints.items[i];
        bool is_guess = own->joint.is_guess && other.is_joined && own->scan.place != IN_CODE;
        if ((!is_guess && total(rival) + other.cost - own->joint.cost > bound) ||
            is_same_joint(&page->rows.items[index], &chosen->rows[index].joint, &other))
            continue;
        if (!page->grammar->differs(page, chosen, index, other))
            continue;
        bool is_likely = is_guess || page_is_spent(page) ||
                         is_same_joint(&page->rows.items[index], &own->joint, &other);
        if (!is_likely) {
            struct undo undo = force(page, rival, index, i + 1);
            /* One slip may cause many errors in a listing that is parsed whole. */
            int faults =
                is_parsed_whole(page) ? MIN(rival->faults, undo.faults + 1) : rival->faults;
            is_likely = rival->cost + page->fault_cost * faults <= bound;
            take_back(page, rival, undo);
        }
        if (is_likely) {
            record(page, chosen, &rival->wrap, index, &other);
            return true;
        }
    }
    return false;
}

static bool agrees(struct printed_page *page, struct reading *chosen, const struct reading *rival)
{
    for (size_t i = 1; i < page->rows.count; i++) {
        if (page->grammar->differs(page, chosen, i, rival->rows[i].joint))
            return false;
    }
    return true;
}

/* The cost up to which another reading casts doubt on the chosen one. */
static double doubt_bound(struct printed_page *page, struct reading *chosen,
                          const struct reading *rivals, size_t count)
{
    if (!page->is_valid || !is_parsed_whole(page))
        return total(chosen) + MARGIN;
    /* Any table that compiles could have been cut, so the cut must be the likelier by the margin.
     */
    double cheapest = total(chosen);
    for (size_t i = 0; i < count; i++)
        cheapest = agrees(page, chosen, &rivals[i]) ? MIN(cheapest, total(&rivals[i])) : cheapest;
    return cheapest - MARGIN;
}

struct reading joiner_read(struct printed_page *page)
{
    struct wrap stated = page->job->stated;
    struct wrap none = { WRAP_NONE, .is_stated = stated.is_stated };
    struct wraps wraps = { 0 };
    page->memos = memory_alloc(page->rows.count * sizeof *page->memos);
    if (stated.style != WRAP_NONE && page->rows.count <= MOST_ROWS &&
        text_len(page->rows.text) <= MOST_BYTES) {
        wraps = wrap_candidates(&page->rows, page->roles, stated, page->language);
    }
    if (!stated.is_stated || wraps.count == 0)
        VEC_PUSH(&wraps, none);
    struct reading *readings = memory_alloc((wraps.count + 1) * sizeof *readings);
    for (size_t i = 0; i <= wraps.count; i++)
        readings[i].wrap = i < wraps.count ? wraps.items[i] : none;
    size_t rivals = read_all(page, readings, wraps.count);
    struct reading *chosen = &readings[page->is_valid ? wraps.count : 0];
    if (page->is_valid)
        read_all(page, chosen, 1);

    double bound = doubt_bound(page, chosen, readings, rivals);
    /* Where the rows are best left as they are, their errors are only slips. */
    rivals = chosen->wrap.style == WRAP_NONE && chosen->faults > 0 ? 0 : rivals;
    for (size_t index = 1; index < page->rows.count; index++) {
        for (size_t i = 0; i < rivals && total(&readings[i]) <= bound; i++) {
            if (find_other(page, chosen, &readings[i], index, bound))
                break;
        }
    }
    struct reading result = *chosen;
    chosen->rows = NULL;
    for (size_t i = 0; i <= wraps.count; i++)
        free(readings[i].rows);
    free(readings);
    free(page->memos);
    ngrams_free(&page->ngrams);
    VEC_FREE(&wraps);
    return result;
}

void reading_copy_line(const struct printed_page *page, const struct reading *reading, size_t first,
                       size_t end, struct text *out)
{
    for (size_t i = first; i < end; i++) {
        const struct row *row = &page->rows.items[i];
        const struct joint *joint = &reading->rows[i].joint;
        bool drops_backslash = i + 1 < end && reading->rows[i + 1].joint.drops_backslash;
        for (size_t space = 0; space < joint->spaces; space++)
            text_add_char(out, ' ');
        text_add_text(out, page->rows.text, row->offset + joint->skip,
                      row->len - joint->skip - drops_backslash);
    }
}
