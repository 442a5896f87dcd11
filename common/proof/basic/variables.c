/*
 * Finds misspelt variables. A name that is read but never set is compared with those that are set,
 * with the number that it looks like, and with the keywords:
 *
 *     LET score=0: PRINT sc0re      a lookalike of another name: the edit is ready
 *     PRINT AT lO,5                 it looks like 10: ready too
 *     LET ab=1: PRINT ac            one letter from a short name: only a guess
 *
 * A name that has a value is questioned only where it is spelt unlike the rest of the program.
 */
#include <string.h>

#include "common/proof/basic/checks.h"

/* Each such name is compared with every other, and looked for in the whole program. */
#define MOST_SUSPECTS 100

/* What a name that has no value may be a slip for. */
struct name_suggestion {
    const char *name; /* or a number or keyword; NULL if there is none */
    const char *dollar;
    bool is_guess;
};

/* How likely it is that one name is a slip for another. */
enum name_similarity {
    SIMILAR_NOT,
    SIMILAR_FAINTLY,  /* a lost "$", or a letter more or less in a short name */
    SIMILAR_SHORT,    /* a changed letter in a short name */
    SIMILAR_ONE_EDIT, /* in a longer name; from here on it is no guess */
    SIMILAR_LOOKALIKE,
};

/* As in N, N5 or Nt for N$. */
static bool has_lost_dollar(const struct basic_variable *variable,
                            const struct basic_variable *other)
{
    const char *name = variable->name;
    return variable->type == NUMERIC_VARIABLE && other->type == STRING_VARIABLE &&
           to_upper(name[0]) == to_upper(other->name[0]) &&
           (name[1] == '\0' || (strchr(lookalikes_of(name[1]), '$') != NULL && name[2] == '\0'));
}

static enum name_similarity similarity(const struct basic_variable *variable,
                                       const struct basic_variable *other)
{
    if (other == variable || !has_value(other))
        return SIMILAR_NOT;
    if (other->type != variable->type)
        return has_lost_dollar(variable, other) ? SIMILAR_FAINTLY : SIMILAR_NOT;
    size_t len = strlen(variable->name);
    size_t other_len = strlen(other->name);
    if (lookalike_words(variable->name, len, other->name, other_len))
        return SIMILAR_LOOKALIKE;
    /* One edit leaves one end of a name as it was, unless it swaps the two. */
    bool shares_end = to_upper(variable->name[0]) == to_upper(other->name[0]) ||
                      to_upper(variable->name[len - 1]) == to_upper(other->name[other_len - 1]);
    if (len + other_len == 2 || MAX(len, other_len) > MIN(len, other_len) + 1 ||
        (!shares_end && len > 2) || edit_distance(variable->name, len, other->name, other_len) != 1)
        return SIMILAR_NOT;
    return MIN(len, other_len) > 2 ? SIMILAR_ONE_EDIT
           : len == other_len      ? SIMILAR_SHORT
                                   : SIMILAR_FAINTLY;
}

static struct name_suggestion near_name(const struct basic_proof *basic,
                                        const struct basic_variable *variable)
{
    struct name_suggestion meant = { 0 };
    enum name_similarity best = SIMILAR_NOT;
    for (size_t i = 0; i < basic->variables.count; i++) {
        const struct basic_variable *other = &basic->variables.items[i];
        enum name_similarity score = similarity(variable, other);
        if (score > best)
            meant =
                (struct name_suggestion){ other->name, dollar_of(other),
                                          score < SIMILAR_ONE_EDIT ||
                                              (score == SIMILAR_ONE_EDIT && variable->uses > 1) };
        meant.is_guess |= score == best && score != SIMILAR_NOT;
        best = MAX(best, score);
    }
    return meant;
}

/* The number that a name looks like as it is spelled at `place`, where one could stand; or NULL. */
static const char *number_for(const struct basic_proof *basic, const struct basic_word *word,
                              struct edit place)
{
    if (variable_of(basic, word)->type != NUMERIC_VARIABLE || word[-1].kind == KEY_NEXT)
        return NULL;
    return lookalike_number(basic->proof->build->arena, proof_text(basic->proof, place.at),
                            place.len);
}

/* The bytes that the machine would store for the edited line; SIZE_MAX if it would refuse it. */
static size_t stored_size(struct proof *proof, struct edit edit)
{
    size_t start = proof_line_start(proof, edit.at);
    size_t len = text_line_end(proof->listing, edit.at) - start;
    struct buf stored = { 0 };
    size_t reached;
    edit.at -= start;
    bool parses = proof_afford(proof, len) &&
                  proof_try_line(proof, proof_text(proof, start), len, edit, &stored, &reached);
    size_t size = parses ? stored.len : SIZE_MAX;
    buf_free(&stored);
    return size;
}

/* FLA5H 1 is a fair name on a Spectrum. A keyword shows by making the line's letters fewer. */
static const char *keyword_for(const struct basic_proof *basic, struct edit place)
{
    enum {
        LONGEST_KEYWORD = 9,
        HIDDEN_NUMBER = 6, /* bytes, which the digits after the keyword then gain */
    };
    const char *name = proof_text(basic->proof, place.at);
    size_t at = strcspn(name, "0158");
    if (place.len < 2 || at >= MIN(place.len, LONGEST_KEYWORD))
        return NULL;
    char *spelled = arena_copy(basic->proof->build->arena, name, place.len);
    spelled[at] = (char)to_upper(name[at] == '1' ? 'I' : *lookalike_letter(name, at));
    size_t before = stored_size(basic->proof, (struct edit){ .at = place.at, .with = "" });
    size_t after = stored_size(basic->proof, (struct edit){ place.at, place.len, spelled, false });
    return before != SIZE_MAX && after != before && after < before + HIDDEN_NUMBER ? spelled : NULL;
}

/* The name in the letter case of the one that is written at `place`. */
static const char *respell(const struct basic_proof *basic, struct edit place, const char *name)
{
    const char *written = proof_text(basic->proof, place.at);
    if (strlen(name) != place.len)
        return name;
    char *spelled = arena_copy(basic->proof->build->arena, name, place.len);
    for (size_t i = 0; i < place.len; i++) {
        char beside = written[i > 0 ? i - 1 : MIN(1, place.len - 1)];
        if (to_upper(name[i]) == to_upper(written[i]))
            spelled[i] = written[i];
        else if (place.len > 1 && is_letter(name[i]) && is_letter(beside))
            spelled[i] = (char)(to_upper(name[i]) + (beside >= 'a' ? 'a' - 'A' : 0));
    }
    return spelled;
}

static struct name_suggestion suggest_name(const struct basic_proof *basic,
                                           const struct basic_word *word, struct edit place)
{
    const struct basic_variable *variable = variable_of(basic, word);
    struct name_suggestion near = near_name(basic, variable);
    near.name = near.name != NULL ? respell(basic, place, near.name) : NULL;
    const char *number = number_for(basic, word, place);
    bool is_sure_name = near.name != NULL && !near.is_guess;
    const char *keyword = number == NULL && !is_sure_name ? keyword_for(basic, place) : NULL;
    if (keyword != NULL)
        return (struct name_suggestion){ keyword, "", false };
    if (number == NULL || (is_sure_name && place.len > 1))
        return near;
    /* S and B are as good names as any, and "is" and "so" are words. */
    const char *name = proof_text(basic->proof, place.at);
    bool has_digit = strcspn(name, "0123456789") < place.len;
    bool is_plain = strspn(name, "0123456789IlOo") >= place.len ? has_digit || variable->uses <= 2
                                                                : has_digit && variable->uses == 1;
    return (struct name_suggestion){ number, "", is_sure_name || !is_plain };
}

static bool is_assigned(const struct basic_word *word)
{
    return word[-1].kind == KEY_LET || word[-1].kind == KEY_FOR || word[-1].kind == KEY_NEXT ||
           word[-1].kind == KEY_INPUT || word[-1].kind == KEY_READ;
}

static void warn_of_digit(struct basic_proof *basic, const struct basic_word *word, const char *why)
{
    struct edit edit = basic_place(basic, word);
    edit.with = number_for(basic, word, edit);
    if (edit.with != NULL && !is_assigned(word) && strchr("0158", edit.with[0]) != NULL)
        proof_warn(basic->proof, W_SCANNING_SLIP, edit, "'%.*s' %s; it may be a slip for '%s'",
                   (int)edit.len, proof_text(basic->proof, edit.at), why, edit.with);
}

/* One capital I among names in small letters is likelier a 1; so is one l among capitals. */
static void check_letter_case(struct basic_proof *basic)
{
    enum {
        MOST_ODD = 2,
        USUAL_PER_ODD = 12,
    };
    size_t uses = 0;
    size_t capitals = 0;
    for (size_t i = 0; i < basic->variables.count; i++) {
        uses += basic->variables.items[i].uses;
        capitals += basic->variables.items[i].capitals;
    }
    bool capital_is_odd = capitals < uses - capitals;
    size_t odd = MIN(capitals, uses - capitals);
    if (odd == 0 || odd > MOST_ODD || uses < odd * USUAL_PER_ODD)
        return;
    for (size_t i = 1; i < basic->words.count; i++) {
        const struct basic_word *word = &basic->words.items[i];
        const struct basic_variable *variable =
            word->kind == WORD_NAME ? variable_of(basic, word) : NULL;
        if (variable == NULL || !has_value(variable) || variable->capitals == 0 ||
            variable->capitals == variable->uses)
            continue;
        int first = basic->meanings[basic_line_of(basic, word)->stored.data[word->at]];
        if ((first < 'a') == capital_is_odd)
            warn_of_digit(basic, word,
                          capital_is_odd ? "is a capital, among names in small letters"
                                         : "is a small letter, among names in capitals");
    }
}

static const struct basic_variable *lookalike_that_is_read(const struct basic_proof *basic,
                                                           const struct basic_variable *variable)
{
    for (size_t i = 0; i < basic->variables.count; i++) {
        const struct basic_variable *other = &basic->variables.items[i];
        if (other->uses > other->sets && has_value(other) && other->type == variable->type &&
            lookalike_words(variable->name, strlen(variable->name), other->name,
                            strlen(other->name)))
            return other;
    }
    return NULL;
}

static void report_unread(struct basic_proof *basic, size_t index, const char *twin)
{
    const struct basic_word *word = basic->words.items;
    while (word->kind != WORD_NAME || (size_t)word->value != index)
        word++;
    struct edit edit = basic_place(basic, word);
    edit.with = respell(basic, edit, twin);
    proof_warn(basic->proof, W_SCANNING_SLIP, edit,
               "'%.*s' is set here and never read; it may be a slip for '%s'", (int)edit.len,
               proof_text(basic->proof, edit.at), edit.with);
}

/* A name that is set once and never read may be a slip, as in LET a1t=alt+1. */
static void check_unread(struct basic_proof *basic)
{
    for (size_t i = 0, tried = 0; i < basic->variables.count && tried < MOST_SUSPECTS; i++) {
        const struct basic_variable *variable = &basic->variables.items[i];
        if (variable->uses != 1 || variable->sets != 1 || variable->name[1] == '\0')
            continue;
        tried++;
        const struct basic_variable *twin = lookalike_that_is_read(basic, variable);
        if (twin != NULL && !basic_opaque_mentions(basic, variable->name))
            report_unread(basic, i, twin->name);
    }
}

/* Assigning to an element or a slice needs the variable to be there already. */
static void count_target(struct basic_proof *basic, const struct basic_word *word)
{
    word += word->kind == KEY_LINE;
    if (word->kind == WORD_NAME && word[1].kind != '(')
        variable_of(basic, word)->sets++;
}

/* The operands of AT stand among the items of INPUT, and are read. */
static void count_targets(struct basic_proof *basic, const struct basic_word *word)
{
    for (bool in_position = false; word->kind != WORD_END; word = basic_operand_end(word + 1)) {
        if (!in_position)
            count_target(basic, word + 1);
        in_position = word[1].kind == KEY_AT;
    }
}

static void count_sets(struct basic_proof *basic, const struct basic_word *word)
{
    switch (word->kind) {
    case KEY_LET:
    case KEY_FOR:
        count_target(basic, word + 1);
        break;
    case KEY_READ:
    case KEY_INPUT:
        count_targets(basic, word);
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

static const char *lack_of(const struct basic_proof *basic, const struct basic_variable *variable)
{
    if (variable->type == STRING_VARIABLE && basic->is_strict)
        return "has no DIM";
    if (variable->type == NUMERIC_ARRAY)
        return "is used as an array, but has no DIM";
    return variable->type >= NUMERIC_FUNCTION ? "has no DEF FN" : "is read but never set";
}

/* Without `is_shown` it is only kept for --suggest. */
static void report_unset(struct basic_proof *basic, const struct basic_word *word, bool is_shown,
                         bool is_guess, const char *ending)
{
    const struct basic_variable *variable = variable_of(basic, word);
    struct arena *arena = basic->proof->build->arena;
    struct edit edit = basic_place(basic, word);
    struct name_suggestion meant = suggest_name(basic, word, edit);
    const char *message = arena_printf(
        arena, "'%s%.*s%s' %s", variable->type >= NUMERIC_FUNCTION ? "FN " : "", (int)edit.len,
        proof_text(basic->proof, edit.at), dollar_of(variable), lack_of(basic, variable));
    if (meant.name != NULL && ending[0] == '\0') {
        message =
            arena_printf(arena, "%s; did you mean '%s%s'?", message, meant.name, meant.dollar);
        edit.with = arena_printf(arena, "%s%s", meant.name,
                                 dollar_of(variable)[0] == '\0' ? meant.dollar : "");
        edit.is_guess = meant.is_guess || is_guess;
    }
    if (is_shown)
        proof_warn(basic->proof, W_UNSET_VARIABLE, edit, "%s%s", message, ending);
    else
        proof_note_quietly(basic->proof, edit, message);
}

/* A name that is set and never read, and is nearly the unset one, may be the slip instead. */
static const struct basic_variable *similar_but_unread(const struct basic_proof *basic,
                                                       const struct basic_variable *variable)
{
    for (size_t i = 0; i < basic->variables.count; i++) {
        const struct basic_variable *other = &basic->variables.items[i];
        if (other->uses == other->sets && similarity(variable, other) >= SIMILAR_SHORT)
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
        edit.with = respell(basic, edit, variable->name);
        edit.is_guess = is_guess;
        proof_note(basic->proof, edit, "'%s%s' is set here, and never read", twin->name,
                   dollar_of(twin));
        notes++;
    }
}

struct unset_name {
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

/* Where others are unset too, any name may have been set in a part that is missing. */
static void report_suspect(struct basic_proof *basic, const struct unset_name *suspect,
                           bool is_fragment)
{
    const struct basic_variable *variable = variable_of(basic, suspect->first);
    const struct basic_variable *twin = similar_but_unread(basic, variable);
    bool is_guess = (is_fragment && strpbrk(variable->name, "0158") == NULL) ||
                    (twin != NULL && cost_of(twin) <= cost_of(variable));
    report_unset(basic, suspect->first, true, is_guess, "");
    if (twin != NULL)
        note_twin(basic, variable, twin,
                  is_fragment || cost_of(twin) >= cost_of(variable) ||
                      similarity(variable, twin) < SIMILAR_ONE_EDIT);
    const struct basic_word *word = suspect->first;
    for (size_t i = 0; i < MOST_SUSPECTS && suspect->is_explained && !(twin != NULL && is_guess);
         i++) {
        word = next_read(basic, word + 1, (size_t)word->value);
        if (word == NULL)
            break;
        report_unset(basic, word, variable->uses <= FEW_SLIPS, is_guess, "");
    }
}

static size_t find_suspects(const struct basic_proof *basic,
                            struct unset_name suspects[MOST_SUSPECTS])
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
        struct name_suggestion meant = suggest_name(basic, word, basic_place(basic, word));
        suspects[count++] =
            (struct unset_name){ word, meant.name != NULL &&
                                           (!meant.is_guess || is_digit(meant.name[0])) };
    }
    return count;
}

/* With many unset, the listing is a fragment, or was saved with variables that it does not show. */
static void check_unset(struct basic_proof *basic)
{
    struct unset_name suspects[MOST_SUSPECTS];
    size_t count = find_suspects(basic, suspects);
    size_t unexplained = 0;
    for (size_t i = 0; i < count; i++)
        unexplained += !suspects[i].is_explained;
    bool is_habit = unexplained > FEW_SLIPS || basic->may_be_incomplete;
    for (size_t i = 0; i < count; i++) {
        struct unset_name *suspect = &suspects[i];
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
        count_sets(basic, basic_first(basic, &basic->statements.items[i]));
    check_unset(basic);
    check_letter_case(basic);
    check_unread(basic);
}
