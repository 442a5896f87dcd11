/*
 * Finds the one small edit that makes faulty text parse.
 *
 * The candidates near the error are a character's lookalikes, and a bracket or quote that the text
 * is short of. Each is scored by how often such slips happen, and by whether it makes the text more
 * like the rest of the listing. They are then parsed, the likeliest first:
 *
 *     FOR i=1 T0 9      the parser stops at T0, and 0 looks like O, o, D and Q
 *     FOR i=1 TO 9      this scores highest, as other lines have " TO ", and it parses
 *
 * If a second edit parses too and scores nearly as well, both are only guesses.
 */
#include <string.h>

#include "common/base/utf8.h"
#include "common/proof/lookalike.h"

#define MOST_LEARNT 65536 /* bytes; no machine holds more */
#define POINTS_PER_BIT 1.25
#define SCORING_EFFORT 16 /* for proof_afford(), of one candidate */

/* Points for an edit, beside those for the surprise that it takes out of the text. */
enum {
    FOR_LOOKALIKE = 16,
    FOR_EACH_RANK = -6,  /* down the list of a character's lookalikes */
    FOR_WHOLE_WORD = 16, /* it becomes all digits, or all letters */
    FOR_AT_ERROR = 5,
    FOR_NATURAL_PLACE = 8,
    FOR_SPLITTING = -8,
    AS_LIKELY = 12,         /* a rival that parses, and is no further behind, makes a tie */
    AS_LIKELY_A_PLACE = 24, /* the same for a lost sign, whose place is less sure */
};

struct slip_candidate {
    struct edit edit;
    int score;
};

struct slip_candidates {
    struct proof *proof;
    const struct slip_search *search;
    struct buf window;
    struct slip_candidate *items;
    size_t count, capacity;
};

/* The model's surprise at the text from `from` on. */
static double bits_from(const struct ngrams *ngrams, const char *text, size_t from, size_t len)
{
    ngram_history history = 0;
    double bits = 0;
    for (size_t i = 0; i < len; i++) {
        bits += i >= from ? ngrams_bits(ngrams, false, history, (uint8_t)text[i]) : 0;
        history = ngrams_shift(history, (uint8_t)text[i]);
    }
    return bits;
}

static void add(struct slip_candidates *c, struct edit edit, int score)
{
    size_t before = MIN(edit.at, NGRAM_ORDER);
    size_t len = MIN(c->search->len - edit.at, edit.len + NGRAM_ORDER) + before;
    const char *text = c->search->text + edit.at - before;
    c->window.len = 0;
    edit_apply(&c->window, text, len, (struct edit){ before, edit.len, edit.with, false });
    double saved = bits_from(&c->proof->ngrams, text, before, len) -
                   bits_from(&c->proof->ngrams, buf_str(&c->window), before, c->window.len);
    VEC_PUSH(c, (struct slip_candidate){ edit, score + (int)(POINTS_PER_BIT * saved) });
}

static const char *as_string(struct proof *proof, char c)
{
    char *string = proof->characters[(uint8_t)c];
    string[0] = c;
    return string;
}

/* Whether `c` at `at` would make its word all digits, all letters or a hex number. */
static bool completes_word(const struct slip_search *search, size_t at, char c)
{
    size_t start = at;
    size_t end = at + 1;
    while (start > search->from && is_alnum(search->text[start - 1]))
        start--;
    while (end < search->to && is_alnum(search->text[end]))
        end++;
    if (c == '$') /* it starts a hex number */
        return start == at && end > at + 1 &&
               strspn(search->text + at + 1, "0123456789ABCDEF") >= end - at - 1;
    bool was_mixed = end - start > 1 && is_digit(search->text[at]) != is_digit(c);
    for (size_t i = start; i < end && was_mixed; i++)
        was_mixed = i == at || is_digit(search->text[i]) == is_digit(c);
    return was_mixed && is_alnum(c);
}

static void add_lookalikes(struct slip_candidates *c, size_t at)
{
    const struct slip_search *search = c->search;
    const char *others = lookalikes_of(search->text[at]);
    /* A "$" ends a name or starts a number. */
    bool may_be_dollar = at > 0 && is_letter(search->text[at - 1])
                             ? !is_letter(search->text[at + 1]) || search->text[at - 1] <= 'Z'
                             : hex_value(search->text[at + 1]) >= 0;
    for (int rank = 0; others[rank] != '\0'; rank++) {
        int score = FOR_LOOKALIKE + rank * FOR_EACH_RANK + (at == search->error ? FOR_AT_ERROR : 0);
        score += completes_word(search, at, others[rank]) ? FOR_WHOLE_WORD : 0;
        if (others[rank] != '$' || may_be_dollar)
            add(c, (struct edit){ at, 1, as_string(c->proof, others[rank]), false }, score);
    }
}

/* As in 1OO, where changing one character gets the parser no further than the next. */
static void add_number(struct slip_candidates *c, size_t at)
{
    const struct slip_search *search = c->search;
    size_t letters = 0;
    size_t end = at;
    for (; end < search->to && is_alnum(search->text[end]); end++)
        letters += is_letter(search->text[end]);
    const char *number =
        letters > 1 ? lookalike_number(c->proof->build->arena, search->text + at, end - at) : NULL;
    if (number != NULL && (at == 0 || search->text[at - 1] != '$'))
        add(c, (struct edit){ at, end - at, number, false },
            FOR_LOOKALIKE + FOR_WHOLE_WORD + (int)(letters - 1) * FOR_EACH_RANK);
}

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c) != NULL;
}

static void add_lost_sign(struct slip_candidates *c, size_t at, char sign)
{
    const struct slip_search *search = c->search;
    char before = at > 0 ? search->text[at - 1] : '\n';
    char after = at < search->len ? search->text[at] : '\n';
    bool may_open = is_one_of(sign, "([\"") && !is_one_of(after, sign == '"' ? "\n" : " \n");
    bool may_close = is_one_of(sign, ")]\"") && !is_one_of(before, sign == '"' ? "\n" : " \n");
    if ((!may_open && !may_close) || utf8_is_continuation(after) || before == sign)
        return;
    bool is_natural = (may_open && is_one_of(before, sign == '"' ? " =;,(" : " =(")) ||
                      (may_close && is_one_of(after, sign == '"' ? "\n;:)" : "\n;:, "));
    add(c, (struct edit){ at, 0, as_string(c->proof, sign), false },
        (is_natural ? FOR_NATURAL_PLACE : 0) + (at == search->error ? FOR_AT_ERROR : 0) +
            (is_alnum(before) && is_alnum(after) ? FOR_SPLITTING : 0));
}

static int compare_candidates(const void *left, const void *right)
{
    const struct slip_candidate *a = left;
    const struct slip_candidate *b = right;
    if (a->score != b->score)
        return b->score - a->score;
    if (a->edit.at != b->edit.at)
        return a->edit.at > b->edit.at ? -1 : 1; /* nearer to the error */
    return strcmp(a->edit.with, b->edit.with);
}

static void gather(struct slip_candidates *c)
{
    const struct slip_search *search = c->search;
    for (size_t at = search->from; at <= search->to; at++) {
        for (const char *sign = search->lost; *sign != '\0'; sign++)
            add_lost_sign(c, at, *sign);
        if (at == search->to)
            break;
        add_lookalikes(c, at);
        if (at == 0 || !is_alnum(search->text[at - 1]))
            add_number(c, at);
    }
    if (c->count > 0)
        qsort(c->items, c->count, sizeof *c->items, compare_candidates);
}

enum novelty {
    NOT_NOVEL,
    NOVEL_WORD,    /* such as ENO for END: believed only if nothing is then wrong */
    NOVEL_MIXTURE, /* such as B1N for BIN: never believed */
};

/* Whether the change makes a name that the listing does not have. It is left in the window. */
static bool makes_new_name(struct slip_candidates *c, struct edit edit, size_t *start)
{
    const struct slip_search *search = c->search;
    const char *text = search->text;
    if (edit.len != 1 || !is_alnum(edit.with[0]))
        return false;
    for (*start = edit.at; *start > 0 && is_word_character(text[*start - 1]);)
        --*start;
    size_t end = edit.at + 1 + word_length(text + edit.at + 1, search->len - edit.at - 1);
    c->window.len = 0;
    edit_apply(&c->window, text + *start, end - *start,
               (struct edit){ edit.at - *start, 1, edit.with, false });
    const char *word = buf_str(&c->window);
    return is_letter(word[0]) && !(*start > 0 && text[*start - 1] == '$') &&
           vocabulary_count(&c->proof->words, word, c->window.len) == 0;
}

/* Almost any error can be hidden by making a new name of it, so those edits are distrusted. */
static enum novelty novelty_of(struct slip_candidates *c, struct edit edit)
{
    const char *text = c->search->text;
    size_t start;
    if (!makes_new_name(c, edit, &start))
        return NOT_NOVEL;
    const char *word = buf_str(&c->window);
    if (is_digit(edit.with[0]))
        return is_letter(word[edit.at - start + 1]) ? NOVEL_MIXTURE : NOVEL_WORD;
    if (is_letter(text[edit.at]))
        return (edit.with[0] >= 'a') != (text[edit.at] >= 'a') && text[edit.at] != 'l'
                   ? NOVEL_MIXTURE
                   : NOVEL_WORD;
    return edit.at == start && is_letter(word[1]) && is_digit(word[2]) ? NOVEL_MIXTURE : NOT_NOVEL;
}

static bool invents_name(struct slip_candidates *c, struct edit edit)
{
    size_t start;
    return makes_new_name(c, edit, &start) &&
           !c->proof->language->is_keyword(buf_str(&c->window), c->window.len);
}

/* A new name is no rival. Nor is a bracket on the other side of a blank, or i for I. */
static bool is_rival(struct slip_candidates *c, struct edit a, struct edit b)
{
    if (invents_name(c, b) && !invents_name(c, a))
        return false;
    size_t from = MIN(a.at, b.at);
    size_t apart = MAX(a.at, b.at) - from;
    bool is_same = a.len == b.len && is_word(a.with, strlen(a.with), b.with) &&
                   (apart == 0 || (a.len == 0 && a.with[0] != '"' &&
                                   strspn(c->search->text + from, " ") >= apart));
    return !is_same;
}

struct slip slips_find(struct proof *proof, const struct slip_search *search)
{
    struct slip slip = { .still_wrong = SIZE_MAX };
    if (!proof_afford(proof, search->trial_cost))
        return slip;
    if (proof->ngrams.counts.count == 0) {
        ngrams_learn_string(&proof->ngrams, false, proof_text(proof, 0),
                            MIN(text_len(proof->listing), MOST_LEARNT));
        vocabulary_learn(&proof->words, proof_text(proof, 0), text_len(proof->listing));
    }
    struct slip_candidates c = { proof, search, .count = 0 };
    gather(&c);
    proof_afford(proof, c.count * SCORING_EFFORT);
    int best_score = 0;
    for (size_t i = 0; i < MIN(c.count, search->most_trials) && slip.other.with == NULL; i++) {
        int margin = slip.best.len > 0 ? AS_LIKELY : AS_LIKELY_A_PLACE;
        bool is_outclassed = slip.still_wrong == 0 && c.items[i].score + margin < best_score;
        if (is_outclassed || !proof_afford(proof, search->trial_cost))
            break;
        enum novelty novelty = novelty_of(&c, c.items[i].edit);
        size_t wrong =
            novelty == NOVEL_MIXTURE ? SIZE_MAX : search->judge(search->context, c.items[i].edit);
        wrong = novelty == NOVEL_WORD && wrong > 0 ? SIZE_MAX : wrong;
        if (wrong < slip.still_wrong ||
            (wrong == 0 && invents_name(&c, slip.best) && !invents_name(&c, c.items[i].edit))) {
            slip = (struct slip){ c.items[i].edit, wrong, .other.with = NULL };
            best_score = c.items[i].score;
        } else if (wrong == 0 && is_rival(&c, slip.best, c.items[i].edit)) {
            slip.other = c.items[i].edit;
        }
    }
    buf_free(&c.window);
    VEC_FREE(&c);
    return slip;
}

/* A changed letter or digit is shown in its word. */
static void note_edit(struct proof *proof, size_t base, struct edit edit, bool is_tied,
                      const char *opening)
{
    edit.at += base;
    edit.is_guess |= is_tied;
    if (edit.len == 0) {
        proof_note(proof, edit, "%sa '%s' may have been lost here", opening, edit.with);
        return;
    }
    const char *text = proof_text(proof, 0);
    size_t start = edit.at;
    size_t end = edit.at + edit.len;
    bool in_word = is_alnum(text[start]) || is_alnum(edit.with[0]);
    while (in_word && start > 0 && is_word_character(text[start - 1]))
        start--;
    while (in_word && is_word_character(text[end]))
        end++;
    proof_note(proof, edit, "%sthis '%.*s' may be a slip for '%.*s%s%.*s'", opening,
               (int)(end - start), text + start, (int)(edit.at - start), text + start, edit.with,
               (int)(end - edit.at - edit.len), text + edit.at + edit.len);
}

void slips_note(struct proof *proof, size_t base, const struct slip *slip)
{
    note_edit(proof, base, slip->best, slip->other.with != NULL, "");
    if (slip->other.with != NULL)
        note_edit(proof, base, slip->other, true, "or ");
}
