/* A line number that is out of order or repeated: which one is wrong, and what would fit. */
#include <string.h>

#include "common/proof/lines.h"
#include "common/proof/lookalike.h"

#define MOST_DIGITS 5
#define MOST_ASIDES 50
#define SEARCH_EFFORT 50000 /* at worst, for it tries every line number */
#define CONVINCING 5        /* a score */

#define FIT_MESSAGE "this '%.*s' may be a slip for '%s', which fits between its neighbours"

struct number {
    size_t at, len; /* no length if there is no such line */
    long value;
    bool is_misread; /* letters follow that may be digits, so the line has an error too */
};

struct fit {
    struct number number;
    long value;
    int score;
    bool is_tied;
};

static struct number number_at(const struct proof *proof, size_t start)
{
    const char *text = proof_text(proof, 0);
    struct number number = { .at = start + strspn(text + start, " \t") };
    for (; is_digit(text[number.at + number.len]) && number.len < MOST_DIGITS; number.len++)
        number.value = number.value * 10 + text[number.at + number.len] - '0';
    size_t end = number.at + number.len;
    while (lookalike_digit(text[end]) != '\0')
        end++;
    number.is_misread = end > number.at + number.len && is_blank(text[end]);
    return number;
}

/* The nearest numbered line before or after the one that holds `at`. */
static struct number neighbour(const struct proof *proof, size_t at, bool after)
{
    for (int rows = 0; rows < MOST_ASIDES; rows++) {
        at = after ? text_line_end(proof->listing, at) + 1 : proof_line_start(proof, at);
        if (after ? at >= text_len(proof->listing) : at == 0)
            break;
        at = after ? at : proof_line_start(proof, at - 1);
        struct number number = number_at(proof, at);
        if (number.len > 0)
            return number;
    }
    return (struct number){ .value = after ? BASIC_LAST_LINE + 1 : 0 };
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

static void try_number(const struct proof *proof, struct number number, struct fit *best)
{
    long low = neighbour(proof, number.at, false).value;
    long high = MIN(neighbour(proof, number.at, true).value, BASIC_LAST_LINE + 1);
    for (long value = low + 1; value < high && number.len > 0; value++) {
        int score = score_of(proof_text(proof, number.at), number.len, value, low, high);
        if (score > best->score)
            *best = (struct fit){ number, value, score, false };
        else if (score == best->score)
            best->is_tied = true;
    }
}

/* `with` is NULL if no small change to this number or the one before it would fit. */
static struct edit find_fit(struct proof *proof, size_t at)
{
    struct number own = number_at(proof, proof_line_start(proof, at));
    struct number before = neighbour(proof, at, false);
    if (own.len == 0 || own.is_misread || before.is_misread || own.value > before.value ||
        !proof_afford(proof, SEARCH_EFFORT))
        return (struct edit){ 0 };
    struct fit best = { .score = 0 };
    try_number(proof, own, &best);
    try_number(proof, before, &best);
    if (best.score == 0)
        return (struct edit){ 0 };
    VEC_PUSH(&proof->other_numbers, best.value);
    return (struct edit){ best.number.at, best.number.len,
                          arena_printf(proof->build->arena, "%ld", best.value),
                          best.is_tied || best.score < CONVINCING };
}

void proof_misplaced_line(struct proof *proof, size_t at)
{
    struct edit edit = proof != NULL ? find_fit(proof, at) : (struct edit){ 0 };
    if (edit.with != NULL)
        proof_note(proof, edit, FIT_MESSAGE, (int)edit.len, proof_text(proof, edit.at), edit.with);
}

void proof_repeated_line(struct proof *proof, size_t at)
{
    struct edit edit = proof != NULL ? find_fit(proof, at) : (struct edit){ 0 };
    if (edit.with != NULL && !edit.is_guess)
        proof_warn(proof, W_SCANNING_SLIP, edit, FIT_MESSAGE, (int)edit.len,
                   proof_text(proof, edit.at), edit.with);
}
