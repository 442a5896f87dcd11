/* Names that compile, but look like slips. */
#include "actionc/front/token.h"
#include "actionc/proof/checks.h"
#include "common/proof/lookalike.h"

/* A letter must stand so often in one case for the other to be odd. */
#define HABIT 3

static bool is_declared_here(const struct token *last)
{
    return last->kind == TOKEN_PROC || last->kind == TOKEN_FUNC || last->kind == TOKEN_COMMA ||
           last->kind == TOKEN_BASE_TYPE || last->kind == TOKEN_ARRAY ||
           last->kind == TOKEN_POINTER || last->kind == TOKEN_DEFINE;
}

void names_take(struct names *names, const struct token *last, const struct token *token, size_t at)
{
    if (token->kind != TOKEN_NAME)
        return;
    struct edit place = { .at = at, .len = token->len };
    vocabulary_learn(&names->all, token->text, token->len);
    if (token->len == 1) {
        struct letter *letter = &names->letters[token->text[0] - 'A'];
        letter->uses++;
        letter->operand = last->kind == TOKEN_OPERATOR || last->kind == TOKEN_TO ? at : 0;
    } else if (is_declared_here(last) && lookalike_stray_digit(token->text, token->len) > 0) {
        VEC_PUSH(&names->odd, place);
    }
}

/* One that was used would be undeclared, if it were misread here. */
static void check_unused(struct proof *proof, const struct names *names, struct edit place)
{
    const char *name = proof_text(proof, place.at);
    size_t digit = lookalike_stray_digit(name, place.len);
    if (vocabulary_count(&names->all, name, place.len) > 1)
        return;
    const char *letter = lookalike_letter(name, digit);
    proof_warn(proof, W_SCANNING_SLIP, (struct edit){ place.at + digit, 1, letter, true },
               "'%.*s' is never used, and may be a slip for '%.*s%s%.*s'", (int)place.len, name,
               (int)digit, name, letter, (int)(place.len - digit - 1), name + digit + 1);
}

static void check_letter(struct proof *proof, const struct names *names, char c)
{
    const struct letter *letter = &names->letters[c - 'A'];
    size_t others = names->letters[(c ^ ('a' - 'A')) - 'A'].uses;
    if (letter->uses != 1 || letter->operand == 0 || others < HABIT)
        return;
    const char *digit = lookalike_number(proof->build->arena, &c, 1);
    proof_warn(proof, W_SCANNING_SLIP, (struct edit){ letter->operand, 1, digit, false },
               "'%c' is written '%c' everywhere else; it may be a slip for '%s'", c,
               c ^ ('a' - 'A'), digit);
}

void names_finish(struct proof *proof, struct names *names, bool has_parsed)
{
    for (size_t i = 0; i < names->odd.count && has_parsed; i++)
        check_unused(proof, names, names->odd.items[i]);
    for (const char *c = "IOSBl"; *c != '\0' && has_parsed; c++)
        check_letter(proof, names, *c);
    vocabulary_free(&names->all);
    VEC_FREE(&names->odd);
}
