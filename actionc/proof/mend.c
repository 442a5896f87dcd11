/*
 * The slip behind an error. Rows mean nothing in ACTION!, so each change is tried by parsing the
 * whole listing, and is believed if that leaves fewer errors.
 */
#include <string.h>

#include "actionc/front/token.h"
#include "actionc/intake/trial.h"
#include "actionc/proof/checks.h"
#include "common/proof/lookalike.h"
#include "common/proof/slips.h"

#define MOST_SEARCHES 30
#define MOST_TRIALS 100
#define MOST_TWINS 3
#define ROWS_BACK 2

/* Keeps the mends in order. False if the edit meets one of them. */
static bool add_mend(struct mender *mender, struct edit edit, size_t *index)
{
    for (*index = 0; *index < mender->mends.count; ++*index) {
        const struct edit *other = &mender->mends.items[*index];
        if (edit.at + MAX(edit.len, 1) <= other->at)
            break;
        if (edit.at < other->at + MAX(other->len, 1))
            return false;
    }
    VEC_PUSH(&mender->mends, edit);
    struct edit *place = &mender->mends.items[*index];
    memmove(place + 1, place, (mender->mends.count - 1 - *index) * sizeof *place);
    *place = edit;
    return true;
}

static size_t errors_when_mended(const struct mender *mender)
{
    struct proof *proof = mender->proof;
    struct trial *trial = proof->language->context;
    struct buf text = { 0 };
    size_t copied = 0;
    for (size_t i = 0; i < mender->mends.count; i++) {
        const struct edit *edit = &mender->mends.items[i];
        buf_add(&text, proof_text(proof, copied), edit->at - copied);
        buf_add_str(&text, edit->with);
        copied = edit->at + edit->len;
    }
    buf_add(&text, proof_text(proof, copied), text_len(proof->listing) - copied);
    size_t errors = trial_parse(trial, &text);
    proof->effort += trial->inserted;
    buf_free(&text);
    return errors;
}

/* Brackets and quotes in part of the listing, outside comments. */
struct balance {
    long round, square;
    size_t open_string; /* the start of the first row that ends inside one, or SIZE_MAX */
};

static struct balance balance_of(const char *text, size_t len)
{
    struct balance balance = { 0, 0, SIZE_MAX };
    bool quoted = false;
    for (size_t at = 0, row = 0; at <= len; at++) {
        char c = at < len ? text[at] : '\n';
        if (c == '\n') {
            balance.open_string = quoted ? MIN(balance.open_string, row) : balance.open_string;
            quoted = false;
            row = at + 1;
        } else if (c == '"' || quoted) {
            quoted ^= c == '"';
        } else if (c == ';') {
            at += strcspn(text + at, "\n") - 1;
        } else {
            at += c == '\'' && text[at + 1] != '\n';
            balance.round += (c == '(') - (c == ')');
            balance.square += (c == '[') - (c == ']');
        }
    }
    return balance;
}

static bool is_in_keyword(const struct proof *proof, size_t at)
{
    const char *text = proof_text(proof, 0);
    size_t end = at;
    while (at > 0 && is_alnum(text[at - 1]))
        at--;
    while (is_alnum(text[end]))
        end++;
    return is_reserved_word(text + at, end - at);
}

/* The parser notices a lost bracket at the next word, which may be some rows on. */
static size_t rows_back(const struct proof *proof, size_t at)
{
    at = proof_line_start(proof, at);
    for (int rows = 0; rows < ROWS_BACK && at > 0;) {
        at = proof_line_start(proof, at - 1);
        char first = *proof_text(proof, at + strspn(proof_text(proof, at), " \t"));
        rows += first != '\n' && first != ';';
    }
    return at;
}

static bool closes_nothing(const struct proof *proof, struct edit edit)
{
    size_t from = rows_back(proof, edit.at);
    return edit.with[0] == ')' && balance_of(proof_text(proof, from), edit.at - from).round <= 0;
}

/* Spoiling a keyword or a bracket can hide errors without mending any, so it must mend all. */
static size_t judge(void *context, struct edit edit)
{
    struct mender *mender = context;
    struct proof *proof = mender->proof;
    size_t row = proof_line_start(proof, edit.at);
    size_t index;
    if ((edit.len > 0 && edit.with[0] != '"' &&
         balance_of(proof_text(proof, row), edit.at - row).open_string == 0) ||
        !proof_afford(proof, TRIAL_OVERHEAD) || !add_mend(mender, edit, &index))
        return SIZE_MAX;
    size_t errors = errors_when_mended(mender);
    struct edit *place = &mender->mends.items[index];
    memmove(place, place + 1, (--mender->mends.count - index) * sizeof *place);
    bool may_spoil = edit.len > 0 ? is_in_keyword(proof, edit.at) : closes_nothing(proof, edit);
    size_t limit = may_spoil ? 1 : mender->errors_left;
    return errors < limit ? errors : SIZE_MAX;
}

static struct slip search_rows(struct mender *mender, size_t from, size_t error, const char *lost)
{
    struct proof *proof = mender->proof;
    enum {
        REACH = 300
    };
    const struct slip_search search = {
        .text = proof_text(proof, 0),
        .len = text_len(proof->listing),
        .from = MAX(from, error - MIN(error, REACH)),
        .to = MIN(text_line_end(proof->listing, error), error + REACH),
        .error = error,
        .lost = lost,
        .most_trials = MOST_TRIALS,
        .judge = judge,
        .context = mender,
    };
    return slips_find(proof, &search);
}

/* The slip may be in the declaration of the name at the error. */
static struct slip search_twin(struct mender *mender, size_t error)
{
    const char *text = proof_text(mender->proof, 0);
    size_t len = word_length(text + error, text_len(mender->proof->listing) - error);
    const char *name = arena_copy(&mender->proof->tool->arena, text + error, len);
    struct slip slip = { .still_wrong = SIZE_MAX };
    for (size_t at = 0, trials = 0, other; len > 0 && at < error && trials < MOST_TWINS;
         at += other + 1) {
        other = word_length(text + at, error - at);
        if (!lookalike_words(text + at, other, name, len) || is_word(text + at, len, name))
            continue;
        struct edit edit = { at, len, name, false };
        size_t wrong = judge(mender, edit);
        slip = wrong < slip.still_wrong ? (struct slip){ edit, wrong, .other.with = NULL } : slip;
        trials++;
    }
    return slip;
}

/* A name that is declared once and used once may be misread in either place. */
static void weigh_twin(const struct proof *proof, struct slip *best, struct slip twin)
{
    if (twin.best.with == NULL || twin.still_wrong > best->still_wrong)
        return;
    if (twin.still_wrong < best->still_wrong)
        *best = twin;
    else if (lookalike_stray_digit(proof_text(proof, twin.best.at), twin.best.len) > 0)
        *best = (struct slip){ twin.best, twin.still_wrong, best->best };
    else
        best->other = twin.best;
}

/* Declarations after an open list of parameters pass for more of them, so the first row wins. */
static struct slip search_row_ends(struct mender *mender, size_t error)
{
    const struct proof *proof = mender->proof;
    size_t last = proof_line_start(proof, error);
    for (size_t at = rows_back(proof, rows_back(proof, error)); at < last;
         at = text_line_end(proof->listing, at) + 1) {
        const char *row = proof_text(proof, at);
        size_t end = strcspn(row, ";\n");
        while (end > 0 && is_blank(row[end - 1]))
            end--;
        struct edit edit = { at + end, 0, ")", false };
        if (end > 0 && (row[end - 1] == '(' || is_word_character(row[end - 1])) &&
            judge(mender, edit) == 0)
            return (struct slip){ edit, 0, .other.with = NULL };
    }
    return (struct slip){ .still_wrong = SIZE_MAX };
}

static void keep_better(struct slip *best, struct slip other)
{
    if (other.still_wrong < best->still_wrong)
        *best = other;
}

static struct slip search(struct mender *mender, size_t error)
{
    const struct proof *proof = mender->proof;
    struct balance balance = balance_of(proof_text(proof, 0), text_len(proof->listing));
    char lost[4] = "";
    snprintf(lost, sizeof lost, "%s%s",
             balance.round > 0   ? ")"
             : balance.round < 0 ? "("
                                 : "",
             balance.square > 0   ? "]"
             : balance.square < 0 ? "["
                                  : "");
    struct slip best = { .still_wrong = SIZE_MAX };
    if (balance.open_string <= error)
        best = search_rows(mender, balance.open_string,
                           text_line_end(proof->listing, balance.open_string), "\"");
    if (best.still_wrong > 0 && balance.round > 0)
        keep_better(&best, search_row_ends(mender, error));
    if (best.still_wrong > 0)
        keep_better(&best, search_rows(mender, proof_line_start(proof, error), error, lost));
    weigh_twin(proof, &best, search_twin(mender, error));
    if (best.still_wrong > 0)
        keep_better(&best, search_rows(mender, rows_back(proof, error), error, lost));
    return best;
}

void mend_error(void *context, struct span span)
{
    struct mender *mender = context;
    struct proof *proof = mender->proof;
    if (mender->searches++ == 0)
        mender->errors_left =
            proof_afford(proof, text_len(proof->listing)) ? errors_when_mended(mender) : 0;
    struct edit place;
    if (mender->searches > MOST_SEARCHES || mender->errors_left == 0 ||
        !proof_find(proof, span, &place))
        return;
    struct slip slip = search(mender, place.at);
    size_t index;
    if (slip.best.with != NULL && add_mend(mender, slip.best, &index)) {
        mender->errors_left = slip.still_wrong;
        slips_note(proof, 0, &slip);
    }
}
