/*
 * Jumps to lines that are not there. An Atari stops with an error, so each is reported. A Sinclair
 * machine goes on at the next line and says nothing, and authors also aimed between lines on
 * purpose:
 *
 *     GO TO 200      with lines 190 and 205: a round number just before a line, so it is meant
 *     GO TO 380      with lines 330 and 400, where another jump names 400: it may be a slip for 330
 */
#include "common/proof/basic/checks.h"

#define MOST_JUMPS 1000
#define FEW_LINES 2
#define SHORT_PROGRAM 40 /* lines; too few to show a habit */

struct line_set {
    uint8_t bits[BASIC_LAST_LINE / 8 + 1];
    long first, last;
};

static void add_target(struct line_set *targets, long line)
{
    if (line < 0 || line > BASIC_LAST_LINE)
        return;
    targets->bits[line / 8] |= (uint8_t)(1 << line % 8);
    targets->first = MIN(targets->first, line);
    targets->last = MAX(targets->last, line);
}

static bool has_target(const struct line_set *targets, long line)
{
    return line >= 0 && line <= BASIC_LAST_LINE && (targets->bits[line / 8] >> line % 8 & 1);
}

static long next_target(const struct line_set *targets, long line)
{
    while (line <= targets->last && !has_target(targets, line))
        line++;
    return line;
}

static long previous_target(const struct line_set *targets, long line)
{
    for (line = MIN(line - 1, BASIC_LAST_LINE); line > 0 && !has_target(targets, line);)
        line--;
    return MAX(line, 0);
}

static void find_targets(const struct basic_proof *basic, struct line_set *targets)
{
    for (size_t i = 0; i < basic->lines.count; i++)
        add_target(targets, basic->lines.items[i].number);
    for (size_t i = 0; i < basic->proof->opaque.count; i++) {
        const char *text = basic->proof->opaque.items[i].text;
        char *end;
        long line = strtol(text, &end, 10);
        add_target(targets, end > text ? line : -1);
    }
    for (size_t i = 0; i < basic->proof->other_numbers.count; i++)
        add_target(targets, basic->proof->other_numbers.items[i]);
}

static bool is_jump(const struct basic_word *key)
{
    return key->kind == KEY_GO_TO || key->kind == KEY_GO_SUB || key->kind == KEY_RUN;
}

static const struct basic_word *missing_target(const struct basic_proof *basic,
                                               const struct basic_word *key,
                                               const struct line_set *targets)
{
    long line;
    if (!is_jump(key) && key->kind != KEY_RESTORE)
        return NULL;
    const struct basic_word *number = basic_constant(key + 1, &line);
    /* By custom 0 and 1 mean the start, and GO TO 9999 the end. */
    bool is_custom =
        number != NULL && !basic->is_strict &&
        (line == 0 || line == 1 || (line == SINCLAIR_LAST_LINE && key->kind == KEY_GO_TO));
    return number == NULL || is_custom || has_target(targets, line) ? NULL : number;
}

/* The one line whose number differs by a digit that looks alike, or by two that changed places. */
static long likely_target(const struct line_set *targets, long line)
{
    char digits[24];
    int len = snprintf(digits, sizeof digits, "%ld", line);
    long found = 0;
    int count = 0;
    for (long i = len - 1, unit = 1; i >= 0 && len <= 5; i--, unit *= 10) {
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

static const char *describe(struct basic_proof *basic, const struct line_set *targets,
                            const struct basic_word *number, struct edit *edit)
{
    struct arena *arena = basic->proof->build->arena;
    long next = next_target(targets, number->value);
    long likely = likely_target(targets, number->value);
    *edit = basic_place(basic, number);
    const char *message =
        basic->is_strict ? arena_printf(arena, "there is no line %d", number->value)
        : next <= targets->last
            ? arena_printf(arena, "there is no line %d, so this means line %ld", number->value,
                           next)
            : arena_printf(arena, "there is no line %d, nor any after it", number->value);
    if (likely == 0 || (likely == next && !basic->is_strict))
        return message;
    edit->with = arena_printf(arena, "%ld", likely);
    edit->is_guess = true;
    return arena_printf(arena, "%s; did you mean %ld?", message, likely);
}

/* The lines that run on from the line before, or that a jump names. */
static void find_reached(const struct basic_proof *basic, struct line_set *reached)
{
    bool runs_on = true;
    for (size_t i = 0; i < basic->statements.count; i++) {
        const struct basic_statement *statement = &basic->statements.items[i];
        const struct basic_word *key = basic_first(basic, statement);
        long line;
        if (i == 0 || statement->line != statement[-1].line) {
            if (runs_on)
                add_target(reached, basic->lines.items[statement->line].number);
            runs_on = runs_on || (key->kind != KEY_REM && key->kind != KEY_DATA);
        }
        if (is_jump(key) && basic_constant(key + 1, &line) != NULL)
            add_target(reached, line);
        runs_on = runs_on && (statement->is_conditional ||
                              !(key->kind == KEY_GO_TO || key->kind == KEY_RETURN ||
                                key->kind == KEY_STOP || key->kind == KEY_RUN));
    }
}

/* Whether a jump to this missing line is of a kind that authors wrote on purpose. */
static bool is_customary(const struct line_set *targets, const struct line_set *reached, long line)
{
    long next = next_target(targets, line);
    long before = previous_target(targets, line);
    long ahead = next - line;
    long behind = line - before;
    bool fills_even_steps = before > 0 && ahead == behind; /* so the line itself may be lost */
    if (next > targets->last || fills_even_steps)
        return false;
    bool is_round = (line % 10 == 0 && ahead < 10) || (line % 100 == 0 && ahead < 100);
    bool is_just_before = ahead <= 2 && behind > ahead;
    bool ends_run = behind == before - previous_target(targets, before) && ahead > behind;
    bool is_only_way_in = !has_target(reached, next);
    return line < targets->first || is_round || is_just_before || ends_run || is_only_way_in;
}

struct missing_jumps {
    const struct basic_word **items;
    size_t count, capacity;
};

static bool is_first_of_its_line(const struct missing_jumps *jumps, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (jumps->items[i]->value == jumps->items[index]->value)
            return false;
    }
    return true;
}

/* Leaves the customary jumps to --suggest, with no warning. */
static void excuse_customary(struct basic_proof *basic, const struct line_set *targets,
                             struct missing_jumps *missing)
{
    struct line_set reached = { .first = BASIC_LAST_LINE };
    size_t kept = 0;
    find_reached(basic, &reached);
    for (size_t i = 0; i < missing->count; i++) {
        struct edit edit;
        if (is_customary(targets, &reached, missing->items[i]->value)) {
            const char *message = describe(basic, targets, missing->items[i], &edit);
            proof_warn_quietly(basic->proof, W_MISSING_LINE, edit, message);
        } else {
            missing->items[kept++] = missing->items[i];
        }
    }
    missing->count = kept;
}

/* One warning, with a note for each later jump to the same line, or to any if it is a habit. */
static void report(struct basic_proof *basic, const struct line_set *targets,
                   const struct missing_jumps *missing, size_t first, bool is_habit)
{
    struct edit edit;
    const char *message = describe(basic, targets, missing->items[first], &edit);
    proof_warn(basic->proof, W_MISSING_LINE, edit, "%s", message);
    for (size_t i = first + 1; i < missing->count; i++) {
        if (is_habit || missing->items[i]->value == missing->items[first]->value) {
            message = describe(basic, targets, missing->items[i], &edit);
            proof_note(basic->proof, edit, "%s", message);
        }
    }
}

static void find_missing(struct basic_proof *basic, const struct line_set *targets,
                         struct missing_jumps *missing)
{
    for (size_t i = 0; i < basic->statements.count && missing->count < MOST_JUMPS; i++) {
        const struct basic_word *number =
            missing_target(basic, basic_first(basic, &basic->statements.items[i]), targets);
        if (number == NULL)
            continue;
        struct edit place = basic_place(basic, number);
        if (number[-1].kind == '-')
            proof_warn(basic->proof, W_MISSING_LINE, place, "there is no line -%d", number->value);
        else if (*proof_text(basic->proof, place.at) != '@') /* a label has its own error */
            VEC_PUSH(missing, number);
    }
}

void basic_check_jumps(struct basic_proof *basic)
{
    if (basic->may_be_incomplete)
        return;
    struct line_set targets = { .first = BASIC_LAST_LINE };
    struct missing_jumps missing = { 0 };
    find_targets(basic, &targets);
    find_missing(basic, &targets, &missing);
    bool is_long = basic->lines.count > SHORT_PROGRAM && !basic->is_strict;
    if (is_long && missing.count > 0)
        excuse_customary(basic, &targets, &missing);
    size_t lines = 0;
    for (size_t i = 0; i < missing.count; i++)
        lines += is_first_of_its_line(&missing, i);
    bool is_habit = is_long && lines > FEW_LINES;
    for (size_t i = 0; i < (is_habit ? 1 : missing.count); i++) {
        if (is_first_of_its_line(&missing, i))
            report(basic, &targets, &missing, i, is_habit);
    }
    VEC_FREE(&missing);
}
