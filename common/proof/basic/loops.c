/* FOR and NEXT. Any NEXT may serve any FOR of its letter, so only a letter with none is certain. */
#include "common/proof/basic/checks.h"

#define LETTERS 26

struct letters {
    bool opened[LETTERS], closed[LETTERS];
};

/* The letter of a FOR or NEXT, from 0; or -1 for any other statement. */
static int loop_letter(const struct basic *basic, const struct word *key)
{
    if ((key->kind != KEY_FOR && key->kind != KEY_NEXT) || key[1].kind != WORD_NAME)
        return -1;
    return to_upper(variable_of(basic, key + 1)->name[0]) - 'A';
}

/* The FOR that a NEXT would close by nesting, or the reverse; NULL if there is none. */
static const struct word *partner(const struct basic *basic, size_t index)
{
    const struct word *own = basic_first(basic, &basic->statements.items[index]);
    size_t step = own->kind == KEY_FOR ? 1 : SIZE_MAX;
    size_t depth = 0;
    for (size_t i = index + step; i < basic->statements.count; i += step) {
        const struct word *key = basic_first(basic, &basic->statements.items[i]);
        if (loop_letter(basic, key) < 0)
            continue;
        if (key->kind == own->kind)
            depth++;
        else if (depth-- == 0)
            return key;
    }
    return NULL;
}

static void report(struct basic *basic, const struct letters *letters, size_t index)
{
    const struct word *key = basic_first(basic, &basic->statements.items[index]);
    const struct word *other = partner(basic, index);
    const char *name = variable_of(basic, key + 1)->name;
    bool is_for = key->kind == KEY_FOR;
    /* Where both ends are wrong, one change mends them, and it is suggested at NEXT. */
    if (basic_opaque_mentions(basic, name) ||
        (is_for && other != NULL && !letters->opened[loop_letter(basic, other)]))
        return;
    struct edit edit = basic_place(basic, key + 1);
    const char *ending = "";
    if (other != NULL) {
        edit.with = variable_of(basic, other + 1)->name;
        edit.is_guess = is_for || letters->closed[loop_letter(basic, other)];
        ending = arena_printf(&basic->proof->tool->arena, "; did you mean '%s'?", edit.with);
    }
    proof_warn(basic->proof, W_UNMATCHED_LOOP, edit, "%s %s has no %s%s", is_for ? "FOR" : "NEXT",
               name, is_for ? "NEXT" : "FOR", ending);
    if (other != NULL) {
        edit = basic_place(basic, other + 1);
        diag_note(&basic->proof->tool->diag, text_span(basic->proof->listing, edit.at, edit.len),
                  "the loop %s here", is_for ? "ends" : "starts");
    }
}

void basic_check_loops(struct basic *basic)
{
    if (basic->may_be_incomplete)
        return;
    struct letters letters = { 0 };
    bool unmatched[LETTERS];
    for (size_t i = 0; i < basic->statements.count; i++) {
        const struct word *key = basic_first(basic, &basic->statements.items[i]);
        int letter = loop_letter(basic, key);
        if (letter >= 0)
            (key->kind == KEY_FOR ? letters.opened : letters.closed)[letter] = true;
    }
    for (int letter = 0; letter < LETTERS; letter++)
        unmatched[letter] = letters.opened[letter] != letters.closed[letter];
    for (size_t i = 0; i < basic->statements.count; i++) {
        int letter = loop_letter(basic, basic_first(basic, &basic->statements.items[i]));
        if (letter >= 0 && unmatched[letter]) {
            unmatched[letter] = false;
            report(basic, &letters, i);
        }
    }
}
