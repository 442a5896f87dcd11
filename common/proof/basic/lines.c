/*
 * Explains an error that a builder has reported in one line.
 *
 * A line that the machine refuses gets up to a few slips, found from left to right: each edit must
 * take the parser further, and the last must take it to the end.
 *
 * For a number that is out of order, both it and the one before are tried. The edit is the number
 * that is one digit away and best keeps the steps even: in 110, 720, 130 it is 120 for 720.
 */
#include <string.h>

#include "common/proof/basic/checks.h"

#define MOST_SLIPS 6
#define REACH_BACK 600 /* a lost quote or bracket may be far before the error */
#define REACH_ON 12

/* A labelled line gets this for a number, since a trial parse needs one. */
#define STAND_IN_NUMBER "1 "

#define MOST_DIGITS 5
#define MOST_ASIDES 50
#define SEARCH_EFFORT 50000 /* at worst, as every line number is tried */
#define CONVINCING_SCORE 5

struct line_trial {
    const struct proof *proof;
    struct buf line, stored;
    size_t reached;
};

bool proof_try_line(const struct proof *proof, const char *line, size_t len, struct edit edit,
                    struct buf *stored, size_t *reached)
{
    const struct language *language = proof->language;
    struct buf edited = { 0 };
    if (language->layout == LAYOUT_LABELLED && !is_digit(line[strspn(line, " \t")]))
        buf_add_str(&edited, STAND_IN_NUMBER);
    size_t added = edited.len;
    edit_apply(&edited, line, len, edit);
    *reached = added;
    bool ok = language->try_line(language->context, buf_str(&edited), edited.len, stored, reached);
    *reached -= MIN(*reached, added);
    buf_free(&edited);
    return ok;
}

static bool parses(struct line_trial *trial, struct edit edit, size_t *reached)
{
    trial->stored.len = 0;
    return proof_try_line(trial->proof, buf_str(&trial->line), trial->line.len, edit,
                          &trial->stored, reached);
}

/* Only a changed character counts as progress: a quote put anywhere gets a parser further. */
static size_t judge(void *context, struct edit edit)
{
    struct line_trial *trial = context;
    size_t reached;
    if (parses(trial, edit, &reached))
        return 0;
    if (edit.len == 0 || edit.with[0] == '"' || reached <= MAX(trial->reached, edit.at + edit.len))
        return SIZE_MAX;
    return 1 + trial->line.len - MIN(reached, trial->line.len);
}

/* The quotes and brackets that the line is short of. */
static const char *lost_signs(const char *line, size_t len)
{
    bool quoted = false;
    long depth = 0;
    long lowest = 0;
    for (size_t i = 0; i < len; i++) {
        quoted ^= line[i] == '"';
        depth += quoted ? 0 : (line[i] == '(') - (line[i] == ')');
        lowest = MIN(lowest, depth);
    }
    /* A remark may hold anything, so a balance proves little; it only saves trials. */
    if (quoted)
        return depth == 0 ? "\"" : "\"()";
    return lowest < 0 ? "(" : depth > 0 ? ")" : "";
}

static struct slip find_next(struct proof *proof, struct line_trial *trial)
{
    const char *line = buf_str(&trial->line);
    const char *lost = lost_signs(line, trial->line.len);
    /* An open string is reported where it starts, and may have been meant to end anywhere. */
    size_t reach = lost[0] == '"' ? REACH_BACK : REACH_ON;
    const struct slip_search search = {
        .text = line,
        .len = trial->line.len,
        .from = trial->reached - MIN(trial->reached, REACH_BACK),
        .to = MIN(trial->line.len, trial->reached + reach),
        .error = trial->reached,
        .lost = lost,
        .most_trials = SIZE_MAX,
        .trial_cost = trial->line.len,
        .judge = judge,
        .context = trial,
    };
    return slips_find(proof, &search);
}

/* Corrects `trial->line`. Returns how many slips that took, or 0 if they do not explain it. */
static size_t correct_line(struct proof *proof, struct line_trial *trial,
                           struct slip slips[MOST_SLIPS])
{
    for (size_t count = 0; count < MOST_SLIPS; count++) {
        if (parses(trial, (struct edit){ .with = "" }, &trial->reached))
            return 0;
        slips[count] = find_next(proof, trial);
        if (slips[count].best.with == NULL)
            return 0;
        struct buf edited = { 0 };
        edit_apply(&edited, buf_str(&trial->line), trial->line.len, slips[count].best);
        buf_free(&trial->line);
        trial->line = edited;
        if (slips[count].still_wrong == 0)
            return count + 1;
    }
    return 0;
}

/* A machine that lacks the brackets of [inverse A] refuses the line before its strings are read. */
static bool has_instruction(struct proof *proof, struct line_trial *trial, size_t start)
{
    size_t end = start + trial->line.len;
    bool found = false;
    if (parses(trial, (struct edit){ .with = "" }, &trial->reached) || trial->reached == 0 ||
        (*proof_text(proof, start + trial->reached) != '[' &&
         *proof_text(proof, start + trial->reached) != '{'))
        return false;
    for (size_t at = start + trial->reached; at < end; at++) {
        if (*proof_text(proof, at) == '[' || *proof_text(proof, at) == '{')
            found |= proof_check_instruction(proof, at, end);
    }
    return found;
}

void proof_refused_line(struct proof *proof, size_t at)
{
    if (proof == NULL)
        return;
    size_t start = proof_line_start(proof, at);
    struct opaque_line line = { proof_text(proof, start),
                                text_line_end(proof->listing, at) - start };
    struct line_trial trial = { .proof = proof };
    buf_add(&trial.line, line.text, line.len);
    struct slip slips[MOST_SLIPS];
    bool is_hidden = proof->build->diag->last_hidden;
    bool is_explained = !is_hidden && has_instruction(proof, &trial, start);
    size_t count = is_hidden || is_explained ? 0 : correct_line(proof, &trial, slips);
    /* After other changes, a bracket or quote can be found to fit almost any line. */
    for (size_t i = 0; i < count && count > 1; i++)
        slips[i].best.is_guess = slips[count - 1].best.len == 0;
    for (size_t i = 0; i < count; i++)
        slips_note(proof, start, &slips[i]);
    if (count > 0)
        line =
            (struct opaque_line){ arena_copy(proof->build->arena, trial.line.data, trial.line.len),
                                  trial.line.len };
    else if (!is_explained)
        proof_note_quietly(proof, (struct edit){ .at = start, .len = line.len },
                           "the machine refuses this line, and no small change explains it");
    VEC_PUSH(&proof->opaque, line);
    buf_free(&trial.line);
    buf_free(&trial.stored);
}

struct written_number {
    size_t at, len; /* no length if there is no such line */
    long value;
    bool is_misread; /* letters follow that may be digits, so the line has an error too */
};

struct number_fit {
    struct written_number number;
    long value;
    int score;
    bool is_tied;
};

static struct written_number number_at(const struct proof *proof, size_t start)
{
    const char *text = proof_text(proof, 0);
    struct written_number number = { .at = start + strspn(text + start, " \t") };
    for (; is_digit(text[number.at + number.len]) && number.len < MOST_DIGITS; number.len++)
        number.value = number.value * 10 + text[number.at + number.len] - '0';
    size_t end = number.at + number.len;
    while (lookalike_digit(text[end]) != '\0')
        end++;
    number.is_misread = end > number.at + number.len && is_blank(text[end]);
    return number;
}

/* The nearest numbered line before or after the one that holds `at`. */
static struct written_number neighbour(const struct proof *proof, size_t at, bool after)
{
    for (int rows = 0; rows < MOST_ASIDES; rows++) {
        at = after ? text_line_end(proof->listing, at) + 1 : proof_line_start(proof, at);
        if (after ? at >= text_len(proof->listing) : at == 0)
            break;
        at = after ? at : proof_line_start(proof, at - 1);
        struct written_number number = number_at(proof, at);
        if (number.len > 0)
            return number;
    }
    return (struct written_number){ .value = after ? BASIC_LAST_LINE + 1 : 0 };
}

/* Numbers mostly go up in even steps, and are round. */
static int score_of(const char *digits, size_t len, long value, long low, long high)
{
    char fitting[24];
    size_t fitting_len = (size_t)snprintf(fitting, sizeof fitting, "%ld", value);
    if (edit_distance(digits, len, fitting, fitting_len) != 1)
        return 0;
    int score = 1 + 4 * (value - low == high - value) + 3 * (value - low == 10) +
                2 * (value % 10 == 0) + (value % 5 == 0);
    for (size_t i = 0; i < len && len == fitting_len; i++)
        score += digits[i] != fitting[i] && lookalike_digits(digits[i], fitting[i]);
    return score + (len == fitting_len);
}

static void try_number(const struct proof *proof, struct written_number number,
                       struct number_fit *best)
{
    long low = neighbour(proof, number.at, false).value;
    long last = low < SINCLAIR_LAST_LINE ? SINCLAIR_LAST_LINE : BASIC_LAST_LINE;
    long high = MIN(neighbour(proof, number.at, true).value, last + 1);
    for (long value = low + 1; value < high && number.len > 0; value++) {
        int score = score_of(proof_text(proof, number.at), number.len, value, low, high);
        if (score > best->score)
            *best = (struct number_fit){ number, value, score, false };
        else if (score == best->score)
            best->is_tied = true;
    }
}

void proof_misplaced_line(struct proof *proof, size_t at)
{
    if (proof == NULL)
        return;
    struct written_number own = number_at(proof, proof_line_start(proof, at));
    struct written_number before = neighbour(proof, at, false);
    if (own.len == 0 || own.is_misread || before.is_misread || own.value > before.value ||
        !proof_afford(proof, SEARCH_EFFORT))
        return;
    struct number_fit best = { .score = 0 };
    try_number(proof, own, &best);
    try_number(proof, before, &best);
    if (best.score == 0)
        return;
    VEC_PUSH(&proof->other_numbers, best.value);
    struct edit edit = { best.number.at, best.number.len,
                         arena_printf(proof->build->arena, "%ld", best.value),
                         best.is_tied || best.score < CONVINCING_SCORE };
    proof_note(proof, edit, "this '%.*s' may be a slip for '%s', which fits between its neighbours",
               (int)edit.len, proof_text(proof, edit.at), edit.with);
}
