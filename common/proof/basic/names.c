#include "common/proof/basic/checks.h"

#include <string.h>

#include "common/proof/lookalike.h"
#include "common/proof/proof.h"

/* As in N, N5 or Nt for N$. */
static bool has_lost_dollar(const struct basic_variable *variable,
                            const struct basic_variable *other)
{
    const char *name = variable->name;
    return variable->type == NUMERIC_VARIABLE && other->type == STRING_VARIABLE &&
           to_upper(name[0]) == to_upper(other->name[0]) &&
           (name[1] == '\0' || (strchr(lookalikes_of(name[1]), '$') != NULL && name[2] == '\0'));
}

enum kinship basic_kinship(const struct basic_variable *variable,
                           const struct basic_variable *other)
{
    if (other == variable || !has_value(other))
        return KIN_NONE;
    if (other->type != variable->type)
        return has_lost_dollar(variable, other) ? KIN_FAINT : KIN_NONE;
    size_t len = strlen(variable->name);
    size_t other_len = strlen(other->name);
    if (lookalike_words(variable->name, len, other->name, other_len))
        return KIN_LOOKALIKE;
    /* One edit leaves one end of a name as it was, unless it swaps the two. */
    bool shares_end = to_upper(variable->name[0]) == to_upper(other->name[0]) ||
                      to_upper(variable->name[len - 1]) == to_upper(other->name[other_len - 1]);
    if (len + other_len == 2 || MAX(len, other_len) > MIN(len, other_len) + 1 ||
        (!shares_end && len > 2) || edit_distance(variable->name, len, other->name, other_len) != 1)
        return KIN_NONE;
    return MIN(len, other_len) > 2 ? KIN_ONE_EDIT : len == other_len ? KIN_SHORT : KIN_FAINT;
}

static struct remedy near_name(const struct basic_proof *basic,
                               const struct basic_variable *variable)
{
    struct remedy remedy = { 0 };
    enum kinship best = KIN_NONE;
    for (size_t i = 0; i < basic->variables.count; i++) {
        const struct basic_variable *other = &basic->variables.items[i];
        enum kinship score = basic_kinship(variable, other);
        if (score > best)
            remedy = (struct remedy){ other->name, dollar_of(other),
                                      score < KIN_ONE_EDIT ||
                                          (score == KIN_ONE_EDIT && variable->uses > 1) };
        remedy.is_guess |= score == best && score != KIN_NONE;
        best = MAX(best, score);
    }
    return remedy;
}

const char *basic_number_for(const struct basic_proof *basic, const struct basic_word *word,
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

const char *basic_respell(const struct basic_proof *basic, struct edit place, const char *name)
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

struct remedy basic_remedy(const struct basic_proof *basic, const struct basic_word *word,
                           struct edit place)
{
    const struct basic_variable *variable = variable_of(basic, word);
    struct remedy near = near_name(basic, variable);
    near.name = near.name != NULL ? basic_respell(basic, place, near.name) : NULL;
    const char *number = basic_number_for(basic, word, place);
    bool is_sure_name = near.name != NULL && !near.is_guess;
    const char *keyword = number == NULL && !is_sure_name ? keyword_for(basic, place) : NULL;
    if (keyword != NULL)
        return (struct remedy){ keyword, "", false };
    if (number == NULL || (is_sure_name && place.len > 1))
        return near;
    /* S and B are as good names as any, and "is" and "so" are words. */
    const char *name = proof_text(basic->proof, place.at);
    bool has_digit = strcspn(name, "0123456789") < place.len;
    bool is_plain = strspn(name, "0123456789IlOo") >= place.len ? has_digit || variable->uses <= 2
                                                                : has_digit && variable->uses == 1;
    return (struct remedy){ number, "", is_sure_name || !is_plain };
}

/* Variables that have values, but whose spelling in one place looks like a slip. */

/* Each is compared with every name. */
#define MOST_LONERS 100

static bool is_assigned(const struct basic_word *word)
{
    return word[-1].kind == KEY_LET || word[-1].kind == KEY_FOR || word[-1].kind == KEY_NEXT ||
           word[-1].kind == KEY_INPUT || word[-1].kind == KEY_READ;
}

static void warn_of_digit(struct basic_proof *basic, const struct basic_word *word, const char *why)
{
    struct edit edit = basic_place(basic, word);
    edit.with = basic_number_for(basic, word, edit);
    if (edit.with != NULL && !is_assigned(word) && strchr("0158", edit.with[0]) != NULL)
        proof_warn(basic->proof, W_SCANNING_SLIP, edit, "'%.*s' %s; it may be a slip for '%s'",
                   (int)edit.len, proof_text(basic->proof, edit.at), why, edit.with);
}

/* One capital I among names in small letters is likelier a 1; so is one l among capitals. */
static void check_letter_case(struct basic_proof *basic)
{
    enum {
        STRANGERS = 2,
        NATIVES = 12, /* for each stranger, at least */
    };
    size_t uses = 0;
    size_t capitals = 0;
    for (size_t i = 0; i < basic->variables.count; i++) {
        uses += basic->variables.items[i].uses;
        capitals += basic->variables.items[i].capitals;
    }
    bool capital_is_odd = capitals < uses - capitals;
    size_t strangers = MIN(capitals, uses - capitals);
    if (strangers == 0 || strangers > STRANGERS || uses < strangers * NATIVES)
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

static const struct basic_variable *twin_of(const struct basic_proof *basic,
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

static void report_loner(struct basic_proof *basic, size_t index, const char *twin)
{
    const struct basic_word *word = basic->words.items;
    while (word->kind != WORD_NAME || (size_t)word->value != index)
        word++;
    struct edit edit = basic_place(basic, word);
    edit.with = basic_respell(basic, edit, twin);
    proof_warn(basic->proof, W_SCANNING_SLIP, edit,
               "'%.*s' is set here and never read; it may be a slip for '%s'", (int)edit.len,
               proof_text(basic->proof, edit.at), edit.with);
}

/* As in LET a1t=alt+1. */
static void check_loners(struct basic_proof *basic)
{
    for (size_t i = 0, loners = 0; i < basic->variables.count && loners < MOST_LONERS; i++) {
        const struct basic_variable *variable = &basic->variables.items[i];
        if (variable->uses != 1 || variable->sets != 1 || variable->name[1] == '\0')
            continue;
        loners++;
        const struct basic_variable *twin = twin_of(basic, variable);
        if (twin != NULL && !basic_opaque_mentions(basic, variable->name))
            report_loner(basic, i, twin->name);
    }
}

void basic_check_spellings(struct basic_proof *basic)
{
    check_letter_case(basic);
    check_loners(basic);
}
