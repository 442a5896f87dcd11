/* Variables that are read but never set. */
#include <string.h>

#include "common/proof/basic/checks.h"
#include "common/proof/lookalike.h"
#include "common/proof/slips.h"

/* Each suspect is compared with every name, and looked for in the whole program. */
#define MOST_SUSPECTS 100

/* Assigning to an element or a slice needs the variable to be there already. */
static void note_target(struct basic *basic, const struct word *word)
{
    word += word->kind == KEY_LINE;
    if (word->kind == WORD_NAME && word[1].kind != '(')
        variable_of(basic, word)->sets++;
}

/* The operands of AT stand among the items of INPUT, and are read. */
static void note_targets(struct basic *basic, const struct word *word)
{
    for (bool in_position = false; word->kind != WORD_END; word = basic_operand_end(word + 1)) {
        if (!in_position)
            note_target(basic, word + 1);
        in_position = word[1].kind == KEY_AT;
    }
}

static void note_sets(struct basic *basic, const struct word *word)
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

static const char *dollar_of(const struct basic_variable *variable)
{
    return variable->type == STRING_VARIABLE || variable->type == STRING_FUNCTION ? "$" : "";
}

struct remedy {
    const char *name; /* or a number; NULL if there is none */
    const char *dollar;
    bool is_guess;
};

/* How likely it is that `other` was meant; 0 for not at all. */
static int kinship(const struct basic_variable *variable, const struct basic_variable *other)
{
    size_t len = strlen(variable->name);
    size_t other_len = strlen(other->name);
    if (other == variable || !has_value(other))
        return 0;
    if (other->type != variable->type)
        return variable->type == NUMERIC_VARIABLE && other->type == STRING_VARIABLE && len <= 2 &&
               to_upper(variable->name[0]) == to_upper(other->name[0]) &&
               (len == 1 || lookalike_digit(variable->name[1]) == '5');
    if (lookalike_words(variable->name, len, other->name, other_len))
        return 4;
    /* One edit leaves one end of a name as it was, unless it swaps the two. */
    bool shares_end = to_upper(variable->name[0]) == to_upper(other->name[0]) ||
                      to_upper(variable->name[len - 1]) == to_upper(other->name[other_len - 1]);
    if (len + other_len == 2 || MAX(len, other_len) > MIN(len, other_len) + 1 ||
        (!shares_end && len > 2) || edit_distance(variable->name, len, other->name, other_len) != 1)
        return 0;
    return MIN(len, other_len) > 2 ? 3 : 1 + (len == other_len);
}

static struct remedy near_name(const struct basic *basic, const struct basic_variable *variable)
{
    struct remedy remedy = { 0 };
    int best = 0;
    for (size_t i = 0; i < basic->variables.count; i++) {
        const struct basic_variable *other = &basic->variables.items[i];
        int score = kinship(variable, other);
        if (score > best)
            remedy = (struct remedy){ other->name, dollar_of(other), score < 3 };
        remedy.is_guess |= score == best && score > 0;
        best = MAX(best, score);
    }
    return remedy;
}

const char *basic_number_for(const struct basic *basic, const struct word *word, struct edit place)
{
    if (variable_of(basic, word)->type != NUMERIC_VARIABLE || word[-1].kind == KEY_NEXT)
        return NULL;
    return lookalike_number(&basic->proof->tool->arena, proof_text(basic->proof, place.at),
                            place.len);
}

/* The size that the machine would store the line in, with the edit made; SIZE_MAX if it would not.
 */
static size_t stored_size(const struct proof *proof, struct edit edit)
{
    size_t start = proof_line_start(proof, edit.at);
    struct buf line = { 0 };
    struct buf stored = { 0 };
    size_t reached;
    size_t len = text_line_end(proof->listing, edit.at) - start;
    edit.at -= start;
    edit_apply(&line, proof_text(proof, start), len, edit);
    bool parses = proof->language->try_line(proof->language->context, buf_str(&line), line.len,
                                            &stored, &reached);
    size_t size = parses ? stored.len : SIZE_MAX;
    buf_free(&line);
    buf_free(&stored);
    return size;
}

/* FLA5H 1 is a fair name on a Spectrum. A keyword shows by making the line's letters fewer. */
static const char *keyword_for(const struct basic *basic, struct edit place)
{
    enum {
        LONGEST_KEYWORD = 9,
        HIDDEN_NUMBER = 6, /* bytes, which the digits after the keyword then gain */
    };
    const char *name = proof_text(basic->proof, place.at);
    size_t at = strcspn(name, "0158");
    if (place.len < 2 || at >= MIN(place.len, LONGEST_KEYWORD) ||
        !slips_afford(basic->proof, text_line_end(basic->proof->listing, place.at) - place.at))
        return NULL;
    char *spelled = arena_copy(&basic->proof->tool->arena, name, place.len);
    spelled[at] = (char)to_upper(name[at] == '1' ? 'I' : *lookalike_letter(name, at));
    size_t before = stored_size(basic->proof, (struct edit){ .at = place.at, .with = "" });
    size_t after = stored_size(basic->proof, (struct edit){ place.at, place.len, spelled, false });
    return before != SIZE_MAX && after != before && after < before + HIDDEN_NUMBER ? spelled : NULL;
}

static struct remedy remedy_for(const struct basic *basic, const struct word *word,
                                struct edit place)
{
    const struct basic_variable *variable = variable_of(basic, word);
    struct remedy near = near_name(basic, variable);
    const char *number = basic_number_for(basic, word, place);
    bool is_sure_name = near.name != NULL && !near.is_guess;
    const char *keyword = number == NULL && !is_sure_name ? keyword_for(basic, place) : NULL;
    if (keyword != NULL)
        return (struct remedy){ keyword, "", false };
    if (number == NULL || (is_sure_name && place.len > 1))
        return near;
    return (struct remedy){ number, "", is_sure_name };
}

static const char *lack_of(const struct basic_variable *variable)
{
    if (variable->type == NUMERIC_ARRAY)
        return "is used as an array, but has no DIM";
    return variable->type >= NUMERIC_FUNCTION ? "has no DEF FN" : "is read but never set";
}

/* Without `speaks` it is only kept for --suggest. */
static void report_unset(struct basic *basic, const struct word *word, bool speaks,
                         const char *ending)
{
    const struct basic_variable *variable = variable_of(basic, word);
    struct arena *arena = &basic->proof->tool->arena;
    struct edit edit = basic_place(basic, word);
    struct remedy remedy = remedy_for(basic, word, edit);
    const char *message = arena_printf(
        arena, "'%s%.*s%s' %s", variable->type >= NUMERIC_FUNCTION ? "FN " : "", (int)edit.len,
        proof_text(basic->proof, edit.at), dollar_of(variable), lack_of(variable));
    if (remedy.name != NULL && ending[0] == '\0') {
        message =
            arena_printf(arena, "%s; did you mean '%s%s'?", message, remedy.name, remedy.dollar);
        edit.with = arena_printf(arena, "%s%s", remedy.name,
                                 dollar_of(variable)[0] == '\0' ? remedy.dollar : "");
        edit.is_guess = remedy.is_guess;
    }
    if (speaks)
        proof_warn(basic->proof, W_UNSET_VARIABLE, edit, "%s%s", message, ending);
    else
        proof_repeat(basic->proof, edit, message);
}

/* A name that is set and never read, and is nearly the unset one, may be the slip instead. */
static void note_unread_twin(struct basic *basic, const struct basic_variable *variable)
{
    for (size_t i = 0; i < basic->words.count; i++) {
        const struct word *word = &basic->words.items[i];
        const struct basic_variable *other =
            word->kind == WORD_NAME ? variable_of(basic, word) : NULL;
        if (other == NULL || other->uses != other->sets || kinship(variable, other) < 2)
            continue;
        struct edit edit = basic_place(basic, word);
        edit.with = variable->name;
        edit.is_guess = true;
        proof_note(basic->proof, edit, "'%s%s' is set here, and never read", other->name,
                   dollar_of(other));
        return;
    }
}

struct suspect {
    const struct word *first;
    bool is_explained; /* by a slip that is nearly certain */
};

/* NEXT has a check of its own. */
static const struct word *next_read(const struct basic *basic, const struct word *word,
                                    size_t index)
{
    for (; word < basic->words.items + basic->words.count; word++) {
        if (word->kind == WORD_NAME && (size_t)word->value == index &&
            (word == basic->words.items || word[-1].kind != KEY_NEXT))
            return word;
    }
    return NULL;
}

static void report_suspect(struct basic *basic, const struct suspect *suspect)
{
    const struct basic_variable *variable = variable_of(basic, suspect->first);
    report_unset(basic, suspect->first, true, "");
    note_unread_twin(basic, variable);
    const struct word *word = suspect->first;
    for (size_t i = 0; i < MOST_SUSPECTS && suspect->is_explained; i++) {
        word = next_read(basic, word + 1, (size_t)word->value);
        if (word == NULL)
            break;
        report_unset(basic, word, variable->uses <= FEW_DOUBTS, "");
    }
}

static size_t find_suspects(const struct basic *basic, struct suspect suspects[MOST_SUSPECTS])
{
    size_t count = 0;
    for (size_t i = 0, tried = 0; i < basic->variables.count && tried < MOST_SUSPECTS; i++) {
        const struct basic_variable *variable = &basic->variables.items[i];
        if (has_value(variable))
            continue;
        tried++;
        const struct word *word = next_read(basic, basic->words.items, i);
        if (word == NULL || word == basic->words.items ||
            basic_opaque_mentions(basic, variable->name))
            continue;
        struct remedy remedy = remedy_for(basic, word, basic_place(basic, word));
        suspects[count++] =
            (struct suspect){ word, remedy.name != NULL &&
                                        (!remedy.is_guess || is_digit(remedy.name[0])) };
    }
    return count;
}

/* With many, it is a part of a program, or was saved with variables that no listing shows. */
static void check_unset(struct basic *basic)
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
            report_suspect(basic, suspect);
    }
    const char *ending =
        arena_printf(&basic->proof->tool->arena,
                     ", and others are unset too; is a part of the program missing?");
    for (size_t i = 0, shown = 0; i < count && is_habit && !basic->may_be_incomplete; i++) {
        if (!suspects[i].is_explained)
            report_unset(basic, suspects[i].first, shown++ == 0, ending);
    }
}

void basic_check_variables(struct basic *basic)
{
    for (size_t i = 0; i < basic->statements.count; i++)
        note_sets(basic, basic_first(basic, &basic->statements.items[i]));
    check_unset(basic);
    basic_check_spellings(basic);
}
