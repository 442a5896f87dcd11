#include "common/proof/basic/remedy.h"

#include <string.h>

#include "common/proof/lines.h"
#include "common/proof/lookalike.h"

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

static struct remedy near_name(const struct basic *basic, const struct basic_variable *variable)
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

const char *basic_number_for(const struct basic *basic, const struct word *word, struct edit place)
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
static const char *keyword_for(const struct basic *basic, struct edit place)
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

const char *basic_respell(const struct basic *basic, struct edit place, const char *name)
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

struct remedy basic_remedy(const struct basic *basic, const struct word *word, struct edit place)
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
