/* Variables that have values, but whose spelling in one place looks like a slip. */
#include <string.h>

#include "common/proof/basic/checks.h"
#include "common/proof/basic/remedy.h"
#include "common/proof/lookalike.h"

/* Each is compared with every name. */
#define MOST_LONERS 100

static bool is_target(const struct word *word)
{
    return word[-1].kind == KEY_LET || word[-1].kind == KEY_FOR || word[-1].kind == KEY_NEXT ||
           word[-1].kind == KEY_INPUT || word[-1].kind == KEY_READ;
}

static void warn_of_digit(struct basic *basic, const struct word *word, const char *why)
{
    struct edit edit = basic_place(basic, word);
    edit.with = basic_number_for(basic, word, edit);
    if (edit.with != NULL && !is_target(word) && strchr("0158", edit.with[0]) != NULL)
        proof_warn(basic->proof, W_SCANNING_SLIP, edit, "'%.*s' %s; it may be a slip for '%s'",
                   (int)edit.len, proof_text(basic->proof, edit.at), why, edit.with);
}

/* One capital I among names in small letters is likelier a 1; so is one l among capitals. */
static void check_letter_case(struct basic *basic)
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
        const struct word *word = &basic->words.items[i];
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

static const struct basic_variable *twin_of(const struct basic *basic,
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

static void report_loner(struct basic *basic, size_t index, const char *twin)
{
    const struct word *word = basic->words.items;
    while (word->kind != WORD_NAME || (size_t)word->value != index)
        word++;
    struct edit edit = basic_place(basic, word);
    edit.with = basic_respell(basic, edit, twin);
    proof_warn(basic->proof, W_SCANNING_SLIP, edit,
               "'%.*s' is set here and never read; it may be a slip for '%s'", (int)edit.len,
               proof_text(basic->proof, edit.at), edit.with);
}

/* As in LET a1t=alt+1. */
static void check_loners(struct basic *basic)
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

void basic_check_spellings(struct basic *basic)
{
    check_letter_case(basic);
    check_loners(basic);
}
