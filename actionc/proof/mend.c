/*
 * The slip behind an error. Rows mean nothing in ACTION!, so each change is tried by parsing the
 * routine with what it needs of the listing, and is believed if that leaves fewer errors.
 */
#include <string.h>

#include "actionc/front/token.h"
#include "actionc/intake/trial.h"
#include "actionc/proof/checks.h"
#include "common/proof/lookalike.h"
#include "common/proof/proof.h"

#define MOST_SEARCHES 1000
#define MOST_ROUNDS 4
#define PARSES_FOR_ONE 8 /* so many bytes of these parses count as one of a line of BASIC */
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

/* Parses the excerpt with the mends made. The trial's errors become offsets in the listing. */
static size_t errors_when_mended(const struct mender *mender)
{
    struct proof *proof = mender->proof;
    struct trial *trial = proof->language->context;
    struct text text = { 0 };
    const struct source listing = { 0 }; /* only so that the pieces have places */
    size_t next = 0;
    for (size_t i = 0; i < mender->excerpt.count; i++) {
        size_t from = mender->excerpt.items[i].at;
        size_t end = from + mender->excerpt.items[i].len;
        while (next < mender->mends.count && mender->mends.items[next].at < from)
            next++;
        for (;; next++) {
            const struct edit *edit =
                next < mender->mends.count &&
                        mender->mends.items[next].at < end + (end == text_len(proof->listing))
                    ? &mender->mends.items[next]
                    : NULL;
            size_t to = edit != NULL ? edit->at : end;
            VEC_PUSH(&text.pieces,
                     (struct text_piece){ (uint32_t)text_len(&text),
                                          { &listing, (uint32_t)from, (uint32_t)(to - from) } });
            buf_add(&text.bytes, proof_text(proof, from), to - from);
            if (edit == NULL)
                break;
            buf_add_str(&text.bytes, edit->with);
            from = MIN(edit->at + edit->len, end);
        }
    }
    size_t errors = trial_parse(trial, buf_bytes(&text.bytes));
    for (size_t i = 0; i < errors; i++) {
        size_t *error = &trial->errors.items[i];
        *error = *error == SIZE_MAX ? SIZE_MAX : text_span(&text, *error, 0).start;
    }
    proof->effort += (text_len(&text) + trial->inserted + TRIAL_OVERHEAD) / PARSES_FOR_ONE;
    text_free(&text);
    return errors;
}

/* Whether the last parse had an error in the rows from one place to the other. */
static bool has_error_between(const struct mender *mender, size_t a, size_t b)
{
    const struct trial *trial = mender->proof->language->context;
    size_t from = proof_line_start(mender->proof, MIN(a, b));
    size_t to = text_line_end(mender->proof->listing, MAX(a, b));
    for (size_t i = 0; i < trial->errors.count; i++) {
        if (trial->errors.items[i] >= from && trial->errors.items[i] <= to)
            return true;
    }
    return false;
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

/* SIZE_MAX if the edit cannot be made. */
static size_t errors_with(struct mender *mender, struct edit edit)
{
    size_t index;
    if (!proof_afford(mender->proof, 0) || !add_mend(mender, edit, &index))
        return SIZE_MAX;
    size_t errors = errors_when_mended(mender);
    struct edit *place = &mender->mends.items[index];
    memmove(place, place + 1, (--mender->mends.count - index) * sizeof *place);
    return errors;
}

/*
 * A change is whole if it leaves fewer errors, and none in its own rows. Spoiling a keyword or a
 * bracket can hide errors without mending any, so that must leave none at all.
 */
static size_t judge(void *context, struct edit edit)
{
    struct mender *mender = context;
    struct proof *proof = mender->proof;
    size_t row = proof_line_start(proof, edit.at);
    if (edit.len > 0 && edit.with[0] != '"' &&
        balance_of(proof_text(proof, row), edit.at - row).open_string == 0)
        return SIZE_MAX;
    /* A comment would hide the rest of the row, faults and all. */
    if (edit.with[0] == ';' && *proof_text(proof, edit.at) != ':' && edit.at > row &&
        !is_blank(*proof_text(proof, edit.at - 1)) && *proof_text(proof, edit.at - 1) != ')')
        return SIZE_MAX;
    size_t errors = errors_with(mender, edit);
    bool may_spoil = edit.len > 0 ? is_in_keyword(proof, edit.at) : closes_nothing(proof, edit);
    if (errors >= (may_spoil ? 1 : mender->errors_left))
        return SIZE_MAX;
    return has_error_between(mender, edit.at, mender->error) ? errors : 0;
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

static void take_whole(struct mender *mender)
{
    mender->excerpt.count = 0;
    VEC_PUSH(&mender->excerpt, (struct edit){ .len = text_len(mender->proof->listing) });
}

/*
 * The slip may be in the declaration of the name at the error. If a name is declared once and used
 * once, it may be misread in either place.
 */
static void weigh_twins(struct mender *mender, struct slip *best)
{
    const char *text = proof_text(mender->proof, 0);
    size_t error = mender->error;
    size_t len = word_length(text + error, text_len(mender->proof->listing) - error);
    const char *name = arena_copy(mender->proof->build->arena, text + error, len);
    size_t fewest = 0;
    for (size_t at = 0, trials = 0, other; len > 0 && at < error && trials < MOST_TWINS;
         at += other + 1) {
        other = word_length(text + at, error - at);
        if (!lookalike_words(text + at, other, name, len) || is_word(text + at, len, name))
            continue;
        /* One that is spelled so several times is no slip. */
        if (best->still_wrong == 0 &&
            vocabulary_count(&mender->proof->words, text + at, len) > MOST_TWINS)
            return;
        if (trials++ == 0) {
            take_whole(mender);
            fewest = best->best.with != NULL ? errors_with(mender, best->best)
                                             : errors_when_mended(mender);
        }
        struct edit twin = { at, len, name, false };
        size_t errors = errors_with(mender, twin);
        if (errors < fewest)
            *best = (struct slip){ twin, 0, .other.with = NULL };
        else if (errors == fewest && best->best.with != NULL &&
                 lookalike_stray_digit(name, len) == 0)
            *best = lookalike_stray_digit(text + at, len) > 0
                        ? (struct slip){ twin, 0, .other.with = NULL }
                        : (struct slip){ best->best, 0, twin };
        fewest = MIN(fewest, errors);
    }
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
    /* Only the last rows count, since slips further up have their own errors. */
    size_t near = rows_back(proof, rows_back(proof, error));
    const struct edit *part = &mender->excerpt.items[mender->excerpt.count - 1];
    struct balance balance =
        balance_of(proof_text(proof, near), text_line_end(proof->listing, error) - near);
    struct balance whole = balance_of(proof_text(proof, part->at), part->len);
    balance.round = balance.round != 0 ? balance.round : whole.round;
    balance.square = whole.square;
    balance.open_string = balance.open_string != SIZE_MAX ? near + balance.open_string
                          : whole.open_string != SIZE_MAX ? part->at + whole.open_string
                                                          : SIZE_MAX;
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
    if (best.still_wrong > 0)
        keep_better(&best, search_rows(mender, rows_back(proof, error), error, lost));
    weigh_twins(mender, &best);
    return best;
}

/* Returns whether it found and noted a slip. */
static bool mend_at(struct mender *mender, size_t error)
{
    for (size_t i = 0; i < mender->tried.count; i++) {
        if (mender->tried.items[i] == error)
            return false;
    }
    if (mender->tried.count == MOST_SEARCHES ||
        !proof_afford(mender->proof, text_len(mender->proof->listing) / PARSES_FOR_ONE))
        return false;
    VEC_PUSH(&mender->tried, error);
    mender->error = error;
    excerpt_round(mender->proof, error, &mender->excerpt);
    mender->errors_left = errors_when_mended(mender);
    if (!has_error_between(mender, error, error)) /* it came of a slip that is mended */
        return false;
    struct slip slip = search(mender, error);
    slip.best.is_guess = slip.still_wrong > 0;
    size_t index;
    bool is_found = slip.best.with != NULL && add_mend(mender, slip.best, &index);
    if (is_found)
        slips_note(mender->proof, 0, &slip);
    return is_found;
}

void mend_error(void *context, struct span span)
{
    struct mender *mender = context;
    struct edit place;
    if (mender->searches++ < MOST_SEARCHES && proof_afford(mender->proof, 0) &&
        proof_find(mender->proof, span, &place))
        mend_at(mender, place.at);
}

void mend_finish(struct mender *mender)
{
    const struct trial *trial = mender->proof->language->context;
    bool goes_on = mender->mends.count > 0;
    for (int round = 0; round < MOST_ROUNDS && goes_on; round++) {
        take_whole(mender);
        size_t count = errors_when_mended(mender);
        size_t *errors =
            arena_copy(mender->proof->build->arena, trial->errors.items, count * sizeof *errors);
        goes_on = false;
        for (size_t i = 0; i < count; i++)
            goes_on |= errors[i] != SIZE_MAX && mend_at(mender, errors[i]);
    }
    VEC_FREE(&mender->mends);
    VEC_FREE(&mender->tried);
    VEC_FREE(&mender->excerpt);
}
