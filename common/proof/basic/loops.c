/*
 * FOR without NEXT, and the reverse. Any NEXT may serve any FOR of its variable, so only one
 * that lacks one altogether is reported. Nesting then shows the other end of the loop.
 */
#include <string.h>

#include "common/proof/basic/checks.h"

#define MOST_COUNTERS 500 /* each may be followed to the end of the program */

/* What the program has for one variable. */
struct loop_ends {
    bool has_for, has_next, is_reported;
};

static bool is_loop_end(const struct basic_word *key)
{
    return (key->kind == KEY_FOR || key->kind == KEY_NEXT) && key[1].kind == WORD_NAME;
}

/* The FOR that a NEXT would close by nesting, or the reverse; NULL if there is none. */
static const struct basic_word *partner(const struct basic_proof *basic, size_t index)
{
    const struct basic_word *own = basic_first(basic, &basic->statements.items[index]);
    size_t step = own->kind == KEY_FOR ? 1 : SIZE_MAX;
    size_t depth = 0;
    for (size_t i = index + step; i < basic->statements.count; i += step) {
        const struct basic_word *key = basic_first(basic, &basic->statements.items[i]);
        if (!is_loop_end(key))
            continue;
        if (key->kind == own->kind)
            depth++;
        else if (depth-- == 0)
            return key;
    }
    return NULL;
}

/* The places where the variable stands between two words. */
static size_t uses_between(const struct basic_word *from, const struct basic_word *to,
                           const struct basic_word *name)
{
    size_t uses = 0;
    for (const struct basic_word *word = from; word < to; word++)
        uses += word->kind == WORD_NAME && word->value == name->value;
    return uses;
}

/*
 * FOR T with NEXT i has one slip, at the end whose letter the loop's body does not use. If it uses
 * both or neither, only the page can tell.
 */
static void report(struct basic_proof *basic, const struct loop_ends *ends, size_t index)
{
    const struct basic_word *key = basic_first(basic, &basic->statements.items[index]);
    const struct basic_word *other = partner(basic, index);
    const char *name = variable_of(basic, key + 1)->name;
    bool is_for = key->kind == KEY_FOR;
    /* Where both ends are wrong, one edit corrects them, and it is reported at NEXT. */
    if (basic_opaque_mentions(basic, name) ||
        (is_for && other != NULL && !ends[other[1].value].has_for))
        return;
    struct edit edit = basic_place(basic, key + 1);
    const char *problem = is_for ? "has no NEXT" : "has no FOR";
    if (other == NULL) {
        proof_warn(basic->proof, W_UNMATCHED_LOOP, edit, "%s %s %s", is_for ? "FOR" : "NEXT", name,
                   problem);
        return;
    }
    const struct basic_word *body = MIN(key, other) + 2;
    size_t own_uses = uses_between(body, MAX(key, other), key + 1);
    size_t other_uses = uses_between(body, MAX(key, other), other + 1);
    struct edit other_edit = basic_place(basic, other + 1);
    if (own_uses > 0 && other_uses == 0) {
        other_edit.with = name;
        proof_warn(basic->proof, W_UNMATCHED_LOOP, other_edit,
                   "this loop %s with %s %s, and uses that letter; did you mean '%s'?",
                   is_for ? "starts" : "ends", is_for ? "FOR" : "NEXT", name, name);
        variable_of(basic, key + 1)->is_saved = true; /* its uses need no edit of their own */
        return;
    }
    edit.with = variable_of(basic, other + 1)->name;
    edit.is_guess =
        own_uses > 0 || other_uses == 0 || (is_for && variable_of(basic, key + 1)->uses > 1);
    proof_warn(basic->proof, W_UNMATCHED_LOOP, edit, "%s %s %s; did you mean '%s'?",
               is_for ? "FOR" : "NEXT", name, problem, edit.with);
    diag_note(basic->proof->build->diag,
              text_span(basic->proof->listing, other_edit.at, other_edit.len), "the loop %s here",
              is_for ? "ends" : "starts");
}

static bool is_digit_word(const struct basic_word *word, int digit)
{
    return word->kind == WORD_NUMBER && word->value == digit && !word->is_fraction;
}

/* The digit in a PEEK or POKE that may be the loop's letter; or NULL. */
static const struct basic_word *misread_counter(const struct basic_word *key, int digit,
                                                bool is_unused)
{
    if (is_digit_word(key + 1, digit) && (key->kind == KEY_PEEK || key[2].kind == ',') &&
        (digit == 1 || is_unused))
        return key + 1; /* POKE 1,x */
    if (key->kind == KEY_PEEK || !is_unused || digit != 1 || key[1].kind != WORD_NUMBER)
        return NULL;
    if (key[2].kind == '+' && is_digit_word(key + 3, 1) && key[4].kind == ',')
        return key + 3; /* POKE 30000+1,x */
    if (key[2].kind == ',' && is_digit_word(key + 3, 1) && key[4].kind == WORD_END)
        return key + 3; /* POKE 30000,1 */
    return NULL;
}

/* Inside FOR I or FOR O, the loop's letter may have been read as a digit. */
static void check_counter(struct basic_proof *basic, size_t index)
{
    const struct basic_word *key = basic_first(basic, &basic->statements.items[index]);
    const char *name = variable_of(basic, key + 1)->name;
    int digit = strchr("IiLl", name[0]) != NULL ? 1 : to_upper(name[0]) == 'O' ? 0 : -1;
    const struct basic_word *next = digit >= 0 && name[1] == '\0' ? partner(basic, index) : NULL;
    if (next == NULL || next[1].value != key[1].value)
        return;
    bool is_unused = uses_between(key + 2, next, key + 1) == 0;
    for (const struct basic_word *word = key; word < next; word++) {
        bool is_access = word->kind == KEY_POKE || word->kind == KEY_PEEK;
        const struct basic_word *suspect =
            is_access ? misread_counter(word, digit, is_unused) : NULL;
        if (suspect == NULL)
            continue;
        struct edit edit = basic_place(basic, suspect);
        edit.with = name;
        edit.is_guess = suspect[-1].kind == ',' || digit == 0;
        proof_warn(basic->proof, W_SCANNING_SLIP, edit, "'%d' inside FOR %s may be a slip for '%s'",
                   digit, name, name);
    }
}

void basic_check_loops(struct basic_proof *basic)
{
    if (basic->may_be_incomplete)
        return;
    struct loop_ends *ends = memory_alloc(basic->variables.count * sizeof *ends);
    size_t counters = 0;
    for (size_t i = 0; i < basic->statements.count; i++) {
        const struct basic_word *key = basic_first(basic, &basic->statements.items[i]);
        if (!is_loop_end(key))
            continue;
        ends[key[1].value].has_for |= key->kind == KEY_FOR;
        ends[key[1].value].has_next |= key->kind == KEY_NEXT;
        if (key->kind == KEY_FOR && (basic->has[KEY_POKE] || basic->has[KEY_PEEK]) &&
            counters++ < MOST_COUNTERS)
            check_counter(basic, i);
    }
    for (size_t i = 0; i < basic->statements.count; i++) {
        const struct basic_word *key = basic_first(basic, &basic->statements.items[i]);
        struct loop_ends *own = is_loop_end(key) ? &ends[key[1].value] : NULL;
        if (own != NULL && own->has_for != own->has_next && !own->is_reported) {
            own->is_reported = true;
            report(basic, ends, i);
        }
    }
    free(ends);
}
