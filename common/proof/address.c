#include "common/proof/address.h"

#include "common/proof/lookalike.h"

enum nearness {
    FAR,
    DIGIT_LOST_OR_ADDED,
    DIGIT_CHANGED,
    DIGITS_SWAPPED,
    DIGIT_MISREAD,
};

static enum nearness nearness_of(const char *a, size_t a_len, const char *b, size_t b_len)
{
    if (edit_distance(a, a_len, b, b_len) != 1)
        return FAR;
    if (a_len != b_len)
        return DIGIT_LOST_OR_ADDED;
    size_t at = 0;
    while (to_upper(a[at]) == b[at])
        at++;
    if (at + 1 < a_len && to_upper(a[at + 1]) != b[at + 1])
        return DIGITS_SWAPPED;
    return lookalike_digits(a[at], b[at]) ? DIGIT_MISREAD : DIGIT_CHANGED;
}

void address_question(struct proof *proof, const struct known_address *table, struct edit place,
                      const char *why)
{
    const char *written = proof_text(proof, place.at);
    const struct known_address *best = NULL;
    enum nearness nearest = FAR;
    for (const struct known_address *known = table; known->name != NULL; known++) {
        for (unsigned address = known->address; address < known->address + known->size; address++) {
            char digits[12];
            int len = written[0] == '$'
                          ? snprintf(digits, sizeof digits, "$%0*X", place.len > 4 ? 4 : 2, address)
                          : snprintf(digits, sizeof digits, "%u", address);
            enum nearness nearness = nearness_of(written, place.len, digits, (size_t)len);
            if (nearness == FAR || nearness < nearest)
                continue;
            place.is_guess = nearness == nearest || nearness == DIGIT_LOST_OR_ADDED;
            if (nearness > nearest) {
                nearest = nearness;
                best = known;
                place.with = arena_copy(proof->build->arena, digits, (size_t)len);
            }
        }
    }
    if (best != NULL)
        proof_warn(proof, W_STRAY_ADDRESS, place, "%.*s %s; did you mean %s, %s?", (int)place.len,
                   written, why, place.with, best->name);
}
