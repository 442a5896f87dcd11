#include "common/proof/lookalike.h"

#include <string.h>

/* clang-format off */
static const char *const lookalikes[128] = {
    ['0'] = "OoDQ@", ['1'] = "Ili", ['2'] = "Z", ['3'] = ";", ['5'] = "Ss$", ['6'] = "Gb", ['8'] = "B",
    ['O'] = "0DQ", ['o'] = "0", ['Q'] = "O0", ['D'] = "O0", ['@'] = "0",
    ['I'] = "1l", ['l'] = "1Ii", ['i'] = "1l", ['|'] = "1Il", ['!'] = "1Il",
    ['S'] = "5$", ['s'] = "5$", ['t'] = "$", ['#'] = "$*", ['$'] = "S5#t", ['*'] = "#",
    ['B'] = "8", ['Z'] = "2", ['G'] = "6", ['-'] = "=",
    [';'] = ":,3", [':'] = ";", ['.'] = ",", [','] = ".;",
    ['['] = "(", [']'] = ")", ['{'] = "([", ['}'] = ")]", ['\''] = "\"",
};
/* clang-format on */

const char *lookalikes_of(char c)
{
    uint8_t code = (uint8_t)c;
    return code < COUNT_OF(lookalikes) && lookalikes[code] != NULL ? lookalikes[code] : "";
}

char lookalike_digit(char c)
{
    if (is_digit(c))
        return c;
    return is_digit(lookalikes_of(c)[0]) ? lookalikes_of(c)[0] : '\0';
}

const char *lookalike_number(struct arena *arena, const char *word, size_t len)
{
    bool has_letter = false;
    for (size_t i = 0; i < len; i++) {
        if (lookalike_digit(word[i]) == '\0')
            return NULL;
        has_letter |= !is_digit(word[i]);
    }
    if (!has_letter)
        return NULL;
    char *number = arena_copy(arena, word, len);
    for (size_t i = 0; i < len; i++)
        number[i] = lookalike_digit(word[i]);
    return number;
}

size_t lookalike_stray_digit(const char *word, size_t len)
{
    size_t found = 0;
    for (size_t i = 0; i < len; i++) {
        if (!is_digit(word[i]))
            continue;
        if (found > 0 || i == 0 || i + 1 == len || !is_letter(word[i - 1]) ||
            !is_letter(word[i + 1]) || strchr("0158", word[i]) == NULL)
            return 0;
        if (i + 3 == len && (is_word(word + i + 1, 2, "th") || is_word(word + i + 1, 2, "st")))
            return 0;
        found = i;
    }
    return found;
}

const char *lookalike_letter(const char *word, size_t at)
{
    bool is_small = word[at + 1] >= 'a';
    if (word[at] == '0')
        return is_small && at > 0 ? "o" : "O";
    if (word[at] == '1')
        return is_small && at > 0 ? "l" : "I";
    return word[at] == '8' ? "B" : is_small && at > 1 ? "s" : "S";
}

/* One character stands for all that look alike. */
static int shape_of(char c)
{
    char capital = (char)to_upper(c);
    if (capital == 'L')
        return '1';
    return lookalike_digit(capital) != '\0' ? lookalike_digit(capital) : capital;
}

bool lookalike_words(const char *a, size_t a_len, const char *b, size_t b_len)
{
    for (size_t i = 0; i < a_len && a_len == b_len; i++) {
        if (shape_of(a[i]) != shape_of(b[i]))
            return false;
    }
    return a_len == b_len;
}

bool lookalike_digits(char a, char b)
{
    static const char *const families[] = { "0689", "3589", "56", "17", "27" };
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (strchr(families[i], a) != NULL && strchr(families[i], b) != NULL)
            return true;
    }
    return false;
}

/* How one address may be a slip for another, the likeliest last. */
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

void proof_check_address(struct proof *proof, const struct known_address *table, struct edit place,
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
