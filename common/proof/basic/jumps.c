/* Jumps to lines that are not there. The machine goes on at the next one, and says nothing. */
#include <string.h>

#include "common/proof/basic/checks.h"
#include "common/proof/lookalike.h"

#define LAST_LINE 9999
#define MOST_JUMPS 1000
#define FEW_JUMPS 2
#define SHORT_PROGRAM 40 /* lines; too few to show a habit */

struct targets {
    uint8_t bits[LAST_LINE / 8 + 1];
    long first, last;
};

static void add_target(struct targets *targets, long line)
{
    if (line > LAST_LINE)
        return;
    targets->bits[line / 8] |= (uint8_t)(1 << line % 8);
    targets->first = MIN(targets->first, line);
    targets->last = MAX(targets->last, line);
}

static bool has_target(const struct targets *targets, long line)
{
    return line >= 0 && line <= LAST_LINE && (targets->bits[line / 8] >> line % 8 & 1);
}

static long next_target(const struct targets *targets, long line)
{
    while (line <= targets->last && !has_target(targets, line))
        line++;
    return line;
}

static long previous_target(const struct targets *targets, long line)
{
    for (line = MIN(line - 1, LAST_LINE); line > 0 && !has_target(targets, line);)
        line--;
    return MAX(line, 0);
}

static void find_targets(const struct basic *basic, struct targets *targets)
{
    for (size_t i = 0; i < basic->lines.count; i++)
        add_target(targets, basic->lines.items[i].number);
    for (size_t i = 0; i < basic->proof->opaque.count; i++)
        add_target(targets, MAX(strtol(basic->proof->opaque.items[i].text, NULL, 10), 0));
    for (size_t i = 0; i < basic->proof->other_numbers.count; i++)
        add_target(targets, basic->proof->other_numbers.items[i]);
}

static const struct word *missing_target(const struct word *key, const struct targets *targets)
{
    long line;
    if (key->kind != KEY_GO_TO && key->kind != KEY_GO_SUB && key->kind != KEY_RESTORE &&
        key->kind != KEY_RUN)
        return NULL;
    const struct word *number = basic_constant(key + 1, &line);
    /* By custom 0 and 1 mean the start, and GO TO 9999 the end. */
    if (number == NULL || has_target(targets, line) || line == 0 || line == 1 ||
        (line == LAST_LINE && key->kind == KEY_GO_TO))
        return NULL;
    return number;
}

/* The one line whose number differs by a digit that looks alike, or by two that changed places. */
static long likely_target(const struct targets *targets, long line)
{
    char digits[24];
    int len = snprintf(digits, sizeof digits, "%ld", line);
    long found = 0;
    int count = 0;
    for (long i = len - 1, unit = 1; i >= 0 && len <= 4; i--, unit *= 10) {
        for (int digit = '0'; digit <= '9'; digit++) {
            long other = line + (digit - digits[i]) * unit;
            if (lookalike_digits(digits[i], (char)digit) && has_target(targets, other)) {
                found = other;
                count++;
            }
        }
        long swapped = i > 0 ? line + (digits[i] - digits[i - 1]) * unit * 9 : line;
        if (has_target(targets, swapped)) {
            found = swapped;
            count++;
        }
    }
    return count == 1 && found > 9 ? found : 0;
}

static void report(struct basic *basic, const struct targets *targets, const struct word *number,
                   bool speaks, size_t others)
{
    struct arena *arena = &basic->proof->tool->arena;
    struct edit edit = basic_place(basic, number);
    long next = next_target(targets, number->value);
    const char *message =
        next <= targets->last
            ? arena_printf(arena, "there is no line %d, so this means line %ld", number->value,
                           next)
            : arena_printf(arena, "there is no line %d, nor any after it", number->value);
    long likely = others == 0 ? likely_target(targets, number->value) : 0;
    if (likely != 0 && likely != next) {
        edit.with = arena_printf(arena, "%ld", likely);
        edit.is_guess = true;
        message = arena_printf(arena, "%s; did you mean %ld?", message, likely);
    }
    if (!speaks)
        proof_repeat(basic->proof, edit, message);
    else if (others == 0)
        proof_warn(basic->proof, W_MISSING_LINE, edit, "%s", message);
    else
        proof_warn(basic->proof, W_MISSING_LINE, edit, "%s; --suggest lists %zu more jumps like it",
                   message, others);
}

/*
 * Authors aim just before a routine, often at a round number, or at the number that would follow
 * a run of lines. In a long program that is taken as meant, unless it leaves a hole in even steps.
 */
static bool is_customary(const struct targets *targets, long line)
{
    long next = next_target(targets, line);
    long before = previous_target(targets, line);
    if (next > targets->last || (before > 0 && next - line == line - before))
        return false;
    return line < targets->first || (line % 10 == 0 && next - line < 10) ||
           (line % 100 == 0 && next - line < 100) ||
           (next - line <= 2 && line - before > next - line) ||
           (line - before == before - previous_target(targets, before) &&
            next - line > line - before);
}

void basic_check_jumps(struct basic *basic)
{
    struct targets targets = { .first = LAST_LINE };
    VEC(const struct word *) missing = { 0 };
    bool is_long = basic->lines.count > SHORT_PROGRAM;
    find_targets(basic, &targets);
    for (size_t i = 0; i < basic->statements.count && missing.count < MOST_JUMPS; i++) {
        const struct word *number =
            missing_target(basic_first(basic, &basic->statements.items[i]), &targets);
        if (number != NULL && !basic->may_be_incomplete &&
            !(is_long && is_customary(&targets, number->value)) &&
            *proof_text(basic->proof, basic_place(basic, number).at) != '@')
            VEC_PUSH(&missing, number);
    }
    bool is_habit = is_long && missing.count > FEW_JUMPS;
    for (size_t i = 0; i < missing.count; i++)
        report(basic, &targets, missing.items[i], !is_habit || i == 0,
               is_habit ? missing.count - 1 : 0);
    VEC_FREE(&missing);
}
