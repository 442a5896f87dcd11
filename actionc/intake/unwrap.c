/*
 * Line ends mean nothing in ACTION!, so wrapping harms only a word, string or comment that it cuts.
 * Seams are joined by their looks, and then reversed one by one where the parser finds fewer errors
 * so. A listing that this does not improve was never wrapped, and stays as it is.
 */
#include "actionc/intake/unwrap.h"

#include "actionc/front/token.h"
#include "actionc/intake/seams.h"
#include "common/text/warnings.h"

/* Each trial parses the whole listing, so a fixed number of them keeps the whole linear. */
#define TRIALS_TO_REPAIR 200
#define TRIALS_TO_WARN 12        /* after these, a doubt is shown without one */
#define EFFORT_LIMIT (32U << 20) /* bytes in all */

/* An error shows at the seam that caused it, or a few rows on. */
#define ROWS_BACK 2

struct search {
    struct trial *trial;
    struct seams seams;
    struct buf text;
    size_t *starts; /* of each row, in `text` */
    size_t errors;
    size_t trials_left, effort;
};

static bool can_afford_trial(const struct search *s)
{
    return s->trials_left > 0 && s->effort < EFFORT_LIMIT;
}

static size_t count_errors(struct search *s)
{
    s->text.len = 0;
    for (size_t i = 0; i < s->seams.rows.count; i++) {
        const struct row *row = &s->seams.rows.items[i];
        const struct seam *seam = &s->seams.items[i];
        size_t skip = seam->is_joined ? seam->joint.skip : 0;
        buf_fill(&s->text, seam->is_joined ? ' ' : '\n', seam->is_joined ? seam->joint.spaces : 1);
        s->starts[i] = s->text.len;
        buf_add(&s->text, row->chars + skip, row->len - skip);
    }
    s->trials_left -= s->trials_left > 0;
    size_t errors = trial_parse(s->trial, &s->text);
    s->effort += s->text.len + s->trial->inserted + TRIAL_OVERHEAD;
    return errors;
}

static void reverse(struct search *s, size_t row)
{
    s->seams.items[row].is_reversed ^= true;
    seams_judge(&s->seams);
}

static size_t errors_if_reversed(struct search *s, size_t row)
{
    reverse(s, row);
    size_t errors = count_errors(s);
    reverse(s, row);
    return errors;
}

/* The first row from `from` on that had an error in the last trial; or the number of rows. */
static size_t next_faulty_row(const struct search *s, size_t from)
{
    size_t first = SIZE_MAX;
    for (size_t i = 0; i < s->trial->errors.count && from < s->seams.rows.count; i++) {
        if (s->trial->errors.items[i] >= s->starts[from])
            first = MIN(first, s->trial->errors.items[i]);
    }
    while (from + 1 < s->seams.rows.count && s->starts[from + 1] <= first)
        from++;
    return first == SIZE_MAX ? s->seams.rows.count : from;
}

/* Any faulty row is silenced by making it part of a comment, so that needs the layout's support. */
static bool may_reverse(const struct search *s, size_t row)
{
    const struct seam *seam = &s->seams.items[row];
    const struct wrap *wrap = &s->seams.wrap;
    if (seam->kind == SEAM_COMMENT && !seam->is_joined)
        return seam->is_like_code ? seam->joint.plausible && wrap->joints > 1
                                  : wrap->joints + seam->joint.plausible > 1;
    return seam->kind != SEAM_NONE;
}

/* Of two ways with as many errors, the one that gets further from `from` is better. */
static bool repair_near(struct search *s, size_t from, size_t faulty)
{
    size_t best = 0;
    size_t reached = faulty;
    for (size_t row = faulty - MIN(faulty, ROWS_BACK);
         row <= faulty + 1 && row < s->seams.rows.count && can_afford_trial(s); row++) {
        size_t errors = may_reverse(s, row) ? errors_if_reversed(s, row) : SIZE_MAX;
        if (errors < s->errors || (errors == s->errors && next_faulty_row(s, from) > reached)) {
            s->errors = errors;
            reached = next_faulty_row(s, from);
            best = row;
        }
    }
    if (best > 0)
        reverse(s, best);
    return best > 0;
}

/* What is left may come of a declaration, or an IF, that was taken for the rest of a comment. */
static void repair_anywhere(struct search *s)
{
    for (size_t row = 1; row < s->seams.rows.count && s->errors > 0 && can_afford_trial(s); row++) {
        const struct seam *seam = &s->seams.items[row];
        if (!may_reverse(s, row) || !(seam->is_joined || seam->joint.plausible))
            continue;
        size_t errors = errors_if_reversed(s, row);
        if (errors < s->errors) {
            s->errors = errors;
            reverse(s, row);
        }
    }
}

static void repair(struct search *s)
{
    s->errors = count_errors(s);
    for (size_t from = 0; s->errors > 0 && can_afford_trial(s);) {
        size_t faulty = next_faulty_row(s, from);
        if (faulty == s->seams.rows.count)
            break;
        from = repair_near(s, from, faulty) ? from : faulty + 1;
        count_errors(s);
    }
    repair_anywhere(s);
}

static bool other_reading_parses(struct search *s, size_t row)
{
    return !can_afford_trial(s) || errors_if_reversed(s, row) <= s->errors;
}

static void warn_of_comment(struct search *s, size_t index, struct diag *diag)
{
    const struct row *row = &s->seams.rows.items[index];
    const struct seam seam = s->seams.items[index];
    struct span span = row_span(&s->seams.rows, row);
    /* Code with a slip in it does not parse either. */
    bool may_hide_slip = !s->seams.wrap.proven || row_has_code(row) || !seam.joint.plausible;
    if (seam.is_joined && (may_hide_slip || (seam.is_doubtful && other_reading_parses(s, index))))
        diag_warn(diag, W_WRAPPED_ROW, span,
                  "this row is read as the rest of the comment above, but it may be code");
    else if (!seam.is_joined && seam.is_doubtful && other_reading_parses(s, index))
        diag_warn(diag, W_WRAPPED_ROW, span,
                  "this row is read as code, but it may be the rest of the comment above");
}

static void warn_of_seam(struct search *s, size_t index, struct diag *diag)
{
    const struct seam seam = s->seams.items[index];
    if (seam.kind == SEAM_COMMENT)
        warn_of_comment(s, index, diag);
    else if (seam.kind == SEAM_STRING && seam.is_joined && !seam.joint.certain)
        wrap_warn(diag, &s->seams.rows, index, seam.joint);
    else if (seam.kind != SEAM_STRING && seam.is_doubtful && other_reading_parses(s, index))
        wrap_warn(diag, &s->seams.rows, index,
                  (struct joint){ .spaces = !seam.is_joined, .skip = seam.joint.skip });
}

static void emit(const struct seams *seams, struct text *out)
{
    for (size_t i = 0; i < seams->rows.count; i++) {
        const struct row *row = &seams->rows.items[i];
        const struct seam *seam = &seams->items[i];
        size_t skip = seam->is_joined ? seam->joint.skip : 0;
        for (size_t n = seam->is_joined ? seam->joint.spaces : row->blanks_above + (i > 0);
             n-- > 0;)
            text_add_char(out, seam->is_joined ? ' ' : '\n');
        text_add_text(out, seams->rows.text, row->offset + skip, row->len - skip);
    }
    text_add_char(out, '\n');
}

static bool joins_anything(const struct seams *seams)
{
    for (size_t i = 0; i < seams->rows.count; i++) {
        if (seams->items[i].kind != SEAM_NONE && seams->items[i].is_joined)
            return true;
    }
    return false;
}

static bool leaves_stub(const struct seams *seams, size_t row)
{
    return seams->items[row].kind == SEAM_NUMBER && seams->items[row].is_joined &&
           row_width(&seams->rows.items[row]) + 1 < seams->wrap.width;
}

/* A cut string or number may well compile; but nobody ends a line so, just at the margin. */
static bool cuts_constants(const struct seams *seams)
{
    enum {
        TELLING_STUBS = 3
    };
    size_t stubs = 0;
    for (size_t i = 0; i < seams->rows.count; i++) {
        const struct seam *seam = &seams->items[i];
        if (seam->is_telling && seam->is_joined && seam->kind != SEAM_COMMENT &&
            (seam->is_doubtful || seam->joint.spaces == 0))
            return true;
        stubs += leaves_stub(seams, i) && seam->joint.skip == 0;
    }
    return stubs >= TELLING_STUBS;
}

/* In a listing that compiles as it is, such signs of wrapping are too little to act on. */
static void warn_of_signs(struct search *s, struct diag *diag)
{
    for (size_t i = 0; i < s->seams.rows.count; i++) {
        const struct seam *seam = &s->seams.items[i];
        const struct row *row = &s->seams.rows.items[i];
        if (seam->kind == SEAM_STRING && seam->is_joined && seam->is_doubtful)
            diag_warn(diag, W_WRAPPED_ROW, row_span(&s->seams.rows, row),
                      "a string runs on into this row, and so holds a line end; if print has "
                      "wrapped it, join the rows");
        else if (leaves_stub(&s->seams, i))
            wrap_warn(diag, &s->seams.rows, i,
                      (struct joint){ .spaces = 1, .skip = seam->joint.skip });
    }
}

static bool find_lines(struct search *s, const struct text *text, struct diag *diag)
{
    /* The cartridge would not mend a row, so --strict does that only where wrapping is plain. */
    if (s->seams.wrap.width == SIZE_MAX || !joins_anything(&s->seams) ||
        (s->trial->strict && !s->seams.wrap.proven))
        return false;
    buf_add(&s->text, text_chars(text), text_len(text));
    size_t errors_as_it_is = trial_parse(s->trial, &s->text);
    if (errors_as_it_is == 0 &&
        !(wrap_shows_column(&s->seams.wrap, &s->seams.rows) && cuts_constants(&s->seams))) {
        warn_of_signs(s, diag);
        return false;
    }
    s->starts = memory_alloc(s->seams.rows.count * sizeof *s->starts);
    repair(s);
    /* A lost quote looks like a cut string, and is better left for the proofreader to find. */
    const struct wrap *wrap = &s->seams.wrap;
    return s->errors == 0 || (wrap->proven && s->errors < errors_as_it_is) ||
           (wrap->joints > 1 && 2 * s->errors < errors_as_it_is);
}

static bool unwrap(void *context, const struct text *text, struct diag *diag, struct text *out)
{
    struct search s = { context, .trials_left = TRIALS_TO_REPAIR };
    seams_start(&s.seams, text);
    bool is_wrapped = find_lines(&s, text, diag);
    s.trials_left = TRIALS_TO_WARN;
    for (size_t i = 1; i < s.seams.rows.count && is_wrapped; i++)
        warn_of_seam(&s, i, diag);
    if (is_wrapped)
        emit(&s.seams, out);
    seams_free(&s.seams);
    buf_free(&s.text);
    free(s.starts);
    return is_wrapped;
}

struct language action_language(struct trial *trial)
{
    return (struct language){ LAYOUT_FREE, trial, .is_keyword = is_reserved_word, .comment = ';',
                              .unwrap = unwrap };
}
