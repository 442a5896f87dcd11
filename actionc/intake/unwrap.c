/*
 * Joins the rows of an ACTION! listing. Line ends mean nothing in the language, so wrapping harms
 * only a word, number, string or comment that it cuts.
 *
 * A listing that compiles as it stands stays as it is. Otherwise each candidate wrap judges every
 * break (breaks.c), and a break near an error is reversed if the parser then finds fewer. The wraps
 * that explain the rows survive (wrap_choice.c), and a break on which they differ is an ambiguity.
 */
#include "actionc/intake/unwrap.h"

#include <string.h>

#include "actionc/front/token.h"
#include "actionc/intake/breaks.h"
#include "common/text/ambiguity.h"
#include "common/text/wrap_choice.h"

/* Each trial parses the whole listing, so a budget of bytes keeps the whole linear. */
#define EFFORT_LIMIT (48U << 20)
#define MOST_REPAIR_TRIALS 200

/* An error shows at the break that caused it, or a few rows on. */
#define ROWS_BACK 2

/* Slips in a listing that was never wrapped can look like so many breaks. */
#define FEW_BREAKS 3

#define NARROWEST_SCREEN 28 /* 32 columns, less a short word that did not fit */

struct reading {
    struct wrap wrap;
    struct row_break *breaks;
    size_t errors;
};

struct search {
    struct trial *trial;
    struct unwrapping *job;
    struct action_page page;
    struct buf text;
    size_t *starts; /* of each row, in `text` */
    size_t trials_left, effort;
};

static bool can_afford_trial(const struct search *s)
{
    return s->trials_left > 0 && s->effort < EFFORT_LIMIT;
}

static size_t count_errors(struct search *s, const struct reading *reading)
{
    size_t open_strings =
        0; /* a string over two rows may compile, but the wrap does not explain it */
    s->text.len = 0;
    for (size_t i = 0; i < s->page.rows.count; i++) {
        const struct row *row = &s->page.rows.items[i];
        const struct row_break *own = &reading->breaks[i];
        size_t skip = own->is_joined ? own->joint.skip : 0;
        buf_fill(&s->text, own->is_joined ? ' ' : '\n', own->is_joined ? own->joint.spaces : 1);
        open_strings += own->kind == BREAK_STRING && !own->is_joined;
        s->starts[i] = s->text.len;
        buf_add(&s->text, row->chars + skip, row->len - skip);
    }
    s->trials_left -= s->trials_left > 0;
    size_t errors = trial_parse(s->trial, &s->text);
    s->effort += s->text.len + s->trial->inserted + TRIAL_OVERHEAD;
    return errors + open_strings;
}

static struct reading read_rows(struct search *s, struct wrap wrap)
{
    struct reading reading = { wrap, memory_alloc(s->page.rows.count * sizeof *reading.breaks), 0 };
    breaks_judge(&s->page, &wrap, reading.breaks);
    reading.errors = count_errors(s, &reading);
    return reading;
}

static void reverse(const struct search *s, struct reading *reading, size_t row)
{
    reading->breaks[row].is_reversed ^= true;
    breaks_judge(&s->page, &reading->wrap, reading->breaks);
}

static size_t errors_if_reversed(struct search *s, struct reading *reading, size_t row)
{
    reverse(s, reading, row);
    size_t errors = count_errors(s, reading);
    reverse(s, reading, row);
    return errors;
}

/* The first row from `from` on that had an error in the last trial; or the number of rows. */
static size_t next_faulty_row(const struct search *s, size_t from)
{
    size_t count = s->page.rows.count;
    size_t first = SIZE_MAX;
    for (size_t i = 0; i < s->trial->errors.count && from < count; i++) {
        if (s->trial->errors.items[i] >= s->starts[from])
            first = MIN(first, s->trial->errors.items[i]);
    }
    while (from + 1 < count && s->starts[from + 1] <= first)
        from++;
    return first == SIZE_MAX ? count : from;
}

/* Any faulty row is silenced by making it part of a comment, so that needs a full row above. */
static bool may_reverse(const struct row_break *own)
{
    return own->kind != BREAK_HARMLESS && own->joint.fits &&
           (own->kind != BREAK_COMMENT || own->is_joined || own->joint.is_tight);
}

/* Of two ways with as many errors, the one that gets further from `from` is better. */
static bool repair_near(struct search *s, struct reading *reading, size_t from, size_t faulty)
{
    size_t best = 0;
    size_t reached = faulty;
    for (size_t row = faulty - MIN(faulty, ROWS_BACK);
         row <= faulty + 1 && row < s->page.rows.count && can_afford_trial(s); row++) {
        size_t errors =
            may_reverse(&reading->breaks[row]) ? errors_if_reversed(s, reading, row) : SIZE_MAX;
        if (errors < reading->errors ||
            (errors == reading->errors && next_faulty_row(s, from) > reached)) {
            reading->errors = errors;
            reached = next_faulty_row(s, from);
            best = row;
        }
    }
    if (best > 0)
        reverse(s, reading, best);
    return best > 0;
}

static void repair(struct search *s, struct reading *reading)
{
    size_t count = s->page.rows.count;
    s->trials_left = MOST_REPAIR_TRIALS;
    for (size_t from = 0; reading->errors > 0 && can_afford_trial(s);) {
        count_errors(s, reading);
        size_t faulty = next_faulty_row(s, from);
        if (faulty == count)
            break;
        from = repair_near(s, reading, from, faulty) ? from : faulty + 1;
    }
    /* What is left may come of a declaration, or an IF, that was taken for part of a comment. */
    for (size_t row = 1; row < count && reading->errors > 0 && can_afford_trial(s); row++) {
        size_t errors =
            may_reverse(&reading->breaks[row]) ? errors_if_reversed(s, reading, row) : SIZE_MAX;
        if (errors < reading->errors) {
            reading->errors = errors;
            reverse(s, reading, row);
        }
    }
}

static bool matters(const struct row_break *own)
{
    return own->is_joined && own->kind != BREAK_HARMLESS;
}

static struct wrap_trial trial_of(const struct search *s, const struct reading *reading)
{
    struct wrap_trial trial = { reading->wrap, reading->errors, .breaks = 0 };
    for (size_t i = 1; i < s->page.rows.count; i++) {
        const struct row_break *own = &reading->breaks[i];
        const struct row *row = &s->page.rows.items[i];
        /* No line starts so, and no blank comes before it. */
        bool is_cut = own->is_joined && strchr(",)", row->chars[row->first]) != NULL;
        if (is_cut || matters(own))
            wrap_count_break(&trial, row, &own->joint,
                             is_cut || own->kind == BREAK_WORD || own->is_telling ||
                                 spacing_cuts_word(&s->page.spacing, row));
    }
    /* Where no row starts with a blank, those that a short row lacks may have been its indent. */
    trial.is_trimmed = reading->wrap.style == WRAP_COLUMN && !reading->wrap.is_stated &&
                       trial.loses_blank && !rows_have_indents(&s->page.rows);
    return trial;
}

static const char *between(const struct search *s, size_t index, bool is_joined,
                           const struct joint *joint)
{
    return is_joined ? ambiguity_blanks(s->job, wrap_blanks_at(&s->page.rows.items[index], joint))
                     : "\n";
}

static void doubt(const struct search *s, size_t index, const char *other, const struct wrap *own,
                  const struct wrap *rival)
{
    struct ambiguity ambiguity = { .other = other };
    if (rival != NULL) {
        ambiguity.options[0] = wrap_option(s->job->arena, own);
        ambiguity.options[1] = wrap_option(s->job->arena, rival);
    }
    ambiguity_add(s->job, &s->page.rows, &s->page.rows.items[index], ambiguity);
}

static bool doubt_rival(struct search *s, const struct reading *reading,
                        const struct reading *rival, size_t index)
{
    const struct row *row = &s->page.rows.items[index];
    const struct row_break *own = &reading->breaks[index];
    const struct row_break *other = &rival->breaks[index];
    bool is_comment_anyway = row->chars[row->first] == ';';
    bool differs = matters(own) != matters(other)
                       ? !is_comment_anyway
                       : matters(own) && own->kind == BREAK_STRING &&
                             wrap_blanks_at(row, &own->joint) != wrap_blanks_at(row, &other->joint);
    if (differs)
        doubt(s, index, between(s, index, matters(other), &other->joint), &reading->wrap,
              &rival->wrap);
    return differs;
}

static void doubt_own(struct search *s, struct reading *reading, size_t index, bool is_trimmed)
{
    const struct row *row = &s->page.rows.items[index];
    struct row_break own = reading->breaks[index];
    /* The parser took this for comment, but code with a slip in it does not parse either. */
    bool hides_slip = own.kind == BREAK_COMMENT && own.is_joined &&
                      (own.is_reversed ? row_has_code(row) && row->first > reading->wrap.indent + 1
                                       : own.hides_slip);
    if (own.kind == BREAK_STRING && own.is_joined && (own.joint.is_open || is_trimmed)) {
        own.joint.spaces = own.joint.spaces == 0;
        doubt(s, index, between(s, index, true, &own.joint), NULL, NULL);
    } else if (hides_slip || (own.kind == BREAK_STRING && !own.is_joined && reading->errors <= 1) ||
               (own.is_unsure && (!can_afford_trial(s) ||
                                  errors_if_reversed(s, reading, index) <= reading->errors))) {
        doubt(s, index, between(s, index, !own.is_joined, &own.joint), NULL, NULL);
    }
}

static void write_rows(const struct rows *rows, const struct row_break *breaks, struct text *out)
{
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        const struct row_break *own = &breaks[i];
        size_t skip = own->is_joined ? own->joint.skip : 0;
        for (size_t n = own->is_joined ? own->joint.spaces : row->blanks_above + (i > 0); n-- > 0;)
            text_add_char(out, own->is_joined ? ' ' : '\n');
        text_add_text(out, rows->text, row->offset + skip, row->len - skip);
    }
    text_add_char(out, '\n');
}

static struct wraps candidates_of(const struct search *s, const struct reading *by_hand)
{
    const struct rows *rows = &s->page.rows;
    enum row_role *roles = memory_alloc(rows->count * sizeof *roles);
    for (size_t i = 1; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        size_t widest = s->page.glossary.width;
        if (row_width(row - 1) == widest ||
            (matters(&by_hand->breaks[i]) && wrap_overflows(widest, row - 1, row)))
            roles[i] = ROW_CONTINUES;
    }
    struct wraps wraps = wrap_candidates(rows, roles, s->job->stated, &(struct language){ 0 });
    free(roles);
    return wraps;
}

/* Returns false if no wrap is better than the listing as it stands, which has so many errors. */
static bool join_rows(struct search *s, size_t errors, struct text *out)
{
    const struct language action = action_language(s->trial);
    spacing_learn(&s->page.spacing, &s->page.rows, NULL, &action);
    struct reading by_hand = read_rows(s, (struct wrap){ .style = WRAP_BY_HAND });
    struct wraps wraps = candidates_of(s, &by_hand);
    struct reading *readings = memory_alloc(wraps.count * sizeof *readings);
    struct wrap_trial *trials = memory_alloc(wraps.count * sizeof *trials);
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < wraps.count; i++) {
        readings[i] = read_rows(s, wraps.items[i]);
        fewest = MIN(fewest, readings[i].errors);
    }
    for (size_t i = 0; i < wraps.count; i++) {
        if (readings[i].errors <= 2 * fewest + ROWS_BACK)
            repair(s, &readings[i]);
        trials[i] = trial_of(s, &readings[i]);
    }
    bool is_stated = s->job->stated.is_stated;
    size_t best = wrap_choose(trials, wraps.count, is_stated || by_hand.errors > 0 ? SIZE_MAX : 0);
    struct reading *reading = best != SIZE_MAX ? &readings[best] : &by_hand;
    /* A lost quote looks like a cut string, and is better left for the proofreader to find. */
    bool is_better =
        is_stated
            ? best != SIZE_MAX
            : reading->errors == 0 ||
                  reading->errors * (best != SIZE_MAX && trials[best].breaks > FEW_BREAKS ? 1 : 2) <
                      errors;
    s->trials_left = MOST_REPAIR_TRIALS;
    for (size_t row = 1; row < s->page.rows.count && is_better; row++) {
        bool is_doubted = false;
        for (size_t i = 0; i < wraps.count && !is_doubted; i++)
            is_doubted = trials[i].survives && doubt_rival(s, reading, &readings[i], row);
        if (!is_doubted)
            doubt_own(s, reading, row, best != SIZE_MAX && trials[best].is_trimmed);
    }
    if (is_better)
        write_rows(&s->page.rows, reading->breaks, out);
    for (size_t i = 0; i < wraps.count; i++)
        free(readings[i].breaks);
    spacing_free(&s->page.spacing);
    free(by_hand.breaks);
    free(readings);
    free(trials);
    VEC_FREE(&wraps);
    return is_better;
}

/*
 * Whether a table runs on to the margin, as one that was laid out in rows does not: the one blank
 * between two numbers starts a row, or the row that declares it and the next are both full.
 */
static bool shows_cut_table(const struct rows *rows, const struct wrap *column)
{
    for (size_t i = 1; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        struct joint joint = wrap_joint(column, row);
        if (!joint.is_tight || !is_digit(row[-1].chars[row[-1].last - 1]) ||
            !is_digit(row->chars[row->first]) || row_mentions(row, "  "))
            continue;
        if ((joint.spaces == 0 && wrap_blanks_at(row, &joint) == 1) ||
            (row_mentions(row - 1, "ARRAY") && row_width(row) + 1 >= column->width))
            return true;
    }
    return false;
}

/*
 * A cut string or number may well compile, but nobody means a line end in a string, or leaves one
 * piece of a number on a row of its own just under the widest row.
 */
static void doubt_stubs(struct search *s, const struct row_break *by_hand,
                        const struct row_break *cut, const struct wrap *column)
{
    const struct rows *rows = &s->page.rows;
    const struct wrap none = { .style = WRAP_NONE };
    bool is_cut_table =
        wrap_is_customary(column->width) && (s->job->in_article || shows_cut_table(rows, column));
    size_t strings = 0;
    for (size_t i = 1; i < rows->count; i++)
        strings += by_hand[i].kind == BREAK_STRING;
    /* No screen was so narrow, so one row is too little to show such a column. */
    bool shows_column = column->width >= NARROWEST_SCREEN || strings > 1;
    for (size_t i = 1; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        bool is_alone =
            strspn(row->chars + row->first, "0123456789ABCDEF]") >= row->last - row->first;
        bool is_customary = wrap_is_customary(column->width);
        bool is_telling = by_hand[i].is_telling && row_width(row - 1) == column->width &&
                          (row->first == 0 || row->first != row[-1].first || cut[i].is_joined);
        if (is_telling || (cut[i].kind == BREAK_NUMBER && cut[i].is_joined && !cut[i].is_unsure &&
                           (is_alone || is_cut_table)))
            doubt(s, i, "", &none, column);
        else if (by_hand[i].kind == BREAK_STRING && shows_column &&
                 (is_customary || wrap_overflows(column->width, row - 1, row))) {
            bool is_cut = cut[i].is_joined &&
                          (cut[i].joint.is_tight || !wrap_overflows(column->width, row - 1, row));
            doubt(s, i, between(s, i, true, is_cut ? &cut[i].joint : &by_hand[i].joint), &none,
                  is_cut ? column : &(struct wrap){ .style = WRAP_WORDS });
        }
    }
}

/* The column that the widest row gives. A screen's may have an indent, if each row under one as
 * wide has it. */
static struct wrap widest_column(const struct rows *rows)
{
    struct wrap column = { .style = WRAP_COLUMN };
    for (size_t i = 0; i < rows->count; i++) {
        size_t width = row_width(&rows->items[i]);
        size_t indent = i + 1 < rows->count ? row_indent(&rows->items[i + 1]) : 0;
        if (width >= column.width)
            column.indent = width > column.width ? indent : MIN(indent, column.indent);
        column.width = MAX(column.width, width);
    }
    column.indent =
        wrap_is_customary(column.width) && column.indent < column.width ? column.indent : 0;
    return column;
}

static bool join_if_wrapped(struct search *s, const struct text *text, const struct wrap *column,
                            struct text *out)
{
    size_t count = s->page.rows.count;
    struct row_break *by_hand = memory_alloc(2 * count * sizeof *by_hand);
    struct row_break *cut = by_hand + count;
    breaks_judge(&s->page, &(struct wrap){ .style = WRAP_BY_HAND }, by_hand);
    breaks_judge(&s->page, column, cut);
    /* Most sources have no break that could matter, and need no trial. */
    bool has_signs = false;
    for (size_t i = 1; i < count; i++)
        has_signs |= matters(&by_hand[i]) || matters(&cut[i]) || by_hand[i].kind == BREAK_STRING ||
                     by_hand[i].is_telling;
    buf_add(&s->text, text_chars(text), has_signs ? text_len(text) : 0);
    size_t errors = has_signs ? trial_parse(s->trial, &s->text) : 0;
    if (has_signs && errors == 0)
        doubt_stubs(s, by_hand, cut, column);
    free(by_hand);
    /* On a printed page, stubs are reason enough to look for its wrap. */
    if (errors == 0 && !(s->job->in_article && s->job->ambiguities.count > 0))
        return false;
    s->job->ambiguities.count = 0;
    return join_rows(s, errors, out);
}

/* A number that stands apart in a table may be the page's. The other reading makes a comment of it.
 */
static void doubt_page_numbers(const struct search *s)
{
    const struct rows *rows = &s->page.rows;
    for (size_t i = 1; i + 1 < rows->count; i++) {
        const struct row *row = &rows->items[i];
        if (row_is_only_number(row) && row->blanks_above > 0 && row[1].blanks_above > 0)
            doubt(s, i, " ; ", NULL, NULL);
    }
}

static bool unwrap(void *context, const struct text *text, struct unwrapping *job, struct text *out)
{
    if (job->stated.style == WRAP_NONE)
        return false;
    struct search s = { context, job, .page.rows = rows_of(text) };
    struct rows *rows = &s.page.rows;
    rows_drop_blanks(rows);
    struct wrap column = widest_column(rows);
    glossary_learn(&s.page.glossary, rows, column.width);
    s.starts = memory_alloc(rows->count * sizeof *s.starts);
    bool is_joined = job->stated.is_stated ? join_rows(&s, SIZE_MAX, out)
                                           : column.width >= WRAP_NARROWEST &&
                                                 join_if_wrapped(&s, text, &column, out);
    if (job->in_article)
        doubt_page_numbers(&s);
    free(s.starts);
    buf_free(&s.text);
    vocabulary_free(&s.page.glossary.names);
    VEC_FREE(rows);
    return is_joined;
}

struct language action_language(struct trial *trial)
{
    return (struct language){ LAYOUT_FREE,
                              trial,
                              .is_keyword = is_reserved_word,
                              .keyword_at = reserved_word,
                              .comment = ';',
                              .unwrap = unwrap };
}
