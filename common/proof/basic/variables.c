/* Variables that are read but never set. */
#include <string.h>

#include "common/proof/basic/checks.h"
#include "common/proof/lookalike.h"

/* Each suspect is compared with every name, and looked for in the whole program. */
#define MOST_SUSPECTS 100

/* Assigning to an element or a slice needs the variable to be there already. */
static void note_target(struct basic_proof *basic, const struct basic_word *word)
{
    word += word->kind == KEY_LINE;
    if (word->kind == WORD_NAME && word[1].kind != '(')
        variable_of(basic, word)->sets++;
}

/* The operands of AT stand among the items of INPUT, and are read. */
static void note_targets(struct basic_proof *basic, const struct basic_word *word)
{
    for (bool in_position = false; word->kind != WORD_END; word = basic_operand_end(word + 1)) {
        if (!in_position)
            note_target(basic, word + 1);
        in_position = word[1].kind == KEY_AT;
    }
}

static void note_sets(struct basic_proof *basic, const struct basic_word *word)
{
    switch (word->kind) {
    case KEY_LET:
    case KEY_FOR:
        note_target(basic, word + 1);
        break;
    case KEY_READ:
    case KEY_INPUT:
        note_targets(basic, word);
        break;
    case KEY_DIM:
        if (word[1].kind == WORD_NAME)
            variable_of(basic, word + 1)->sets++;
        break;
    case KEY_DEF_FN:
        for (; word->kind != WORD_END && word->kind != '='; word++) {
            if (word->kind == WORD_NAME)
                variable_of(basic, word)->is_saved = true;
        }
        break;
    case KEY_LOAD:
        for (; word->kind != WORD_END; word++) {
            if (word->kind == KEY_DATA && word[1].kind == WORD_NAME)
                variable_of(basic, word + 1)->is_saved = true;
        }
        break;
    default:
        break;
    }
}

static const char *lack_of(const struct basic_variable *variable)
{
    if (variable->type == NUMERIC_ARRAY)
        return "is used as an array, but has no DIM";
    return variable->type >= NUMERIC_FUNCTION ? "has no DEF FN" : "is read but never set";
}

/* Without `speaks` it is only kept for --suggest. */
static void report_unset(struct basic_proof *basic, const struct basic_word *word, bool speaks,
                         bool is_guess, const char *ending)
{
    const struct basic_variable *variable = variable_of(basic, word);
    struct arena *arena = basic->proof->build->arena;
    struct edit edit = basic_place(basic, word);
    struct remedy remedy = basic_remedy(basic, word, edit);
    const char *message = arena_printf(
        arena, "'%s%.*s%s' %s", variable->type >= NUMERIC_FUNCTION ? "FN " : "", (int)edit.len,
        proof_text(basic->proof, edit.at), dollar_of(variable), lack_of(variable));
    if (remedy.name != NULL && ending[0] == '\0') {
        message =
            arena_printf(arena, "%s; did you mean '%s%s'?", message, remedy.name, remedy.dollar);
        edit.with = arena_printf(arena, "%s%s", remedy.name,
                                 dollar_of(variable)[0] == '\0' ? remedy.dollar : "");
        edit.is_guess = remedy.is_guess || is_guess;
    }
    if (speaks)
        proof_warn(basic->proof, W_UNSET_VARIABLE, edit, "%s%s", message, ending);
    else
        proof_repeat(basic->proof, edit, message);
}

/* A name that is set and never read, and is nearly the unset one, may be the slip instead. */
static const struct basic_variable *unread_twin(const struct basic_proof *basic,
                                                const struct basic_variable *variable)
{
    for (size_t i = 0; i < basic->variables.count; i++) {
        const struct basic_variable *other = &basic->variables.items[i];
        if (other->uses == other->sets && basic_kinship(variable, other) >= KIN_SHORT)
            return other;
    }
    return NULL;
}

static void note_twin(struct basic_proof *basic, const struct basic_variable *variable,
                      const struct basic_variable *twin, bool is_guess)
{
    for (size_t i = 0, notes = 0; i < basic->words.count && notes < (is_guess ? 1 : twin->uses);
         i++) {
        const struct basic_word *word = &basic->words.items[i];
        if (word->kind != WORD_NAME || variable_of(basic, word) != twin)
            continue;
        struct edit edit = basic_place(basic, word);
        edit.with = basic_respell(basic, edit, variable->name);
        edit.is_guess = is_guess;
        proof_note(basic->proof, edit, "'%s%s' is set here, and never read", twin->name,
                   dollar_of(twin));
        notes++;
    }
}

struct suspect {
    const struct basic_word *first;
    bool is_explained; /* by a slip that is nearly certain */
};

/* NEXT has a check of its own. */
static const struct basic_word *next_read(const struct basic_proof *basic,
                                          const struct basic_word *word, size_t index)
{
    for (; word < basic->words.items + basic->words.count; word++) {
        if (word->kind == WORD_NAME && (size_t)word->value == index &&
            (word == basic->words.items || word[-1].kind != KEY_NEXT))
            return word;
    }
    return NULL;
}

/* How many places must change to be rid of a name. One like SC0RE counts for none. */
static size_t cost_of(const struct basic_variable *variable)
{
    return lookalike_stray_digit(variable->name, strlen(variable->name)) > 0 ? 0 : variable->uses;
}

/* In a fragment, where others are unset too, any name may have been set in the part that is
 * missing. */
static void report_suspect(struct basic_proof *basic, const struct suspect *suspect,
                           bool is_fragment)
{
    const struct basic_variable *variable = variable_of(basic, suspect->first);
    const struct basic_variable *twin = unread_twin(basic, variable);
    bool is_guess = (is_fragment && strpbrk(variable->name, "0158") == NULL) ||
                    (twin != NULL && cost_of(twin) <= cost_of(variable));
    report_unset(basic, suspect->first, true, is_guess, "");
    if (twin != NULL)
        note_twin(basic, variable, twin,
                  is_fragment || cost_of(twin) >= cost_of(variable) ||
                      basic_kinship(variable, twin) < KIN_ONE_EDIT);
    const struct basic_word *word = suspect->first;
    for (size_t i = 0; i < MOST_SUSPECTS && suspect->is_explained && !(twin != NULL && is_guess);
         i++) {
        word = next_read(basic, word + 1, (size_t)word->value);
        if (word == NULL)
            break;
        report_unset(basic, word, variable->uses <= FEW_DOUBTS, is_guess, "");
    }
}

static size_t find_suspects(const struct basic_proof *basic, struct suspect suspects[MOST_SUSPECTS])
{
    size_t count = 0;
    for (size_t i = 0, tried = 0; i < basic->variables.count && tried < MOST_SUSPECTS; i++) {
        const struct basic_variable *variable = &basic->variables.items[i];
        if (has_value(variable))
            continue;
        tried++;
        const struct basic_word *word = next_read(basic, basic->words.items, i);
        if (word == NULL || word == basic->words.items ||
            basic_opaque_mentions(basic, variable->name))
            continue;
        struct remedy remedy = basic_remedy(basic, word, basic_place(basic, word));
        suspects[count++] =
            (struct suspect){ word, remedy.name != NULL &&
                                        (!remedy.is_guess || is_digit(remedy.name[0])) };
    }
    return count;
}

/* With many, it is a part of a program, or was saved with variables that no listing shows. */
static void check_unset(struct basic_proof *basic)
{
    struct suspect suspects[MOST_SUSPECTS];
    size_t count = find_suspects(basic, suspects);
    size_t unexplained = 0;
    for (size_t i = 0; i < count; i++)
        unexplained += !suspects[i].is_explained;
    bool is_habit = unexplained > FEW_DOUBTS || basic->may_be_incomplete;
    for (size_t i = 0; i < count; i++) {
        struct suspect *suspect = &suspects[i];
        suspect->is_explained &= !is_habit || variable_of(basic, suspect->first)->uses == 1;
        if (!is_habit || suspect->is_explained)
            report_suspect(basic, suspect, unexplained > !suspect->is_explained);
    }
    const char *ending = ", and others are unset too; is a part of the program missing?";
    for (size_t i = 0, shown = 0; i < count && is_habit && !basic->may_be_incomplete; i++) {
        if (!suspects[i].is_explained)
            report_unset(basic, suspects[i].first, shown++ == 0, true, ending);
    }
}

void basic_check_variables(struct basic_proof *basic)
{
    for (size_t i = 0; i < basic->statements.count; i++)
        note_sets(basic, basic_first(basic, &basic->statements.items[i]));
    check_unset(basic);
    basic_check_spellings(basic);
}
