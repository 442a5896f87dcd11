#include "common/proof/strings.h"

#include <string.h>

#include "common/proof/instructions.h"
#include "common/proof/lookalike.h"

/* Machine code is often kept as a long run of hex digits. */
static void check_hex(struct proof *proof, size_t start, size_t end)
{
    enum {
        SHORTEST = 12
    };
    const char *text = proof_text(proof, 0);
    size_t strays = 0;
    size_t digits = 0;
    for (size_t at = start; at < end; at++) {
        if (hex_value(text[at]) < 0 && strchr("OIlS", text[at]) == NULL)
            return;
        strays += hex_value(text[at]) < 0;
        digits += is_digit(text[at]);
    }
    size_t len = end - start;
    if (len < SHORTEST || len % 2 != 0 || strays * 6 > len || digits * 3 < len ||
        digits + strays == len)
        return;
    for (size_t at = start; at < end; at++) {
        if (hex_value(text[at]) >= 0)
            continue;
        const char *digit = lookalike_number(proof->build->arena, text + at, 1);
        proof_warn(proof, W_SCANNING_SLIP, (struct edit){ at, 1, digit, false },
                   "'%c' among hex digits may be a slip for '%s'", text[at], digit);
    }
}

/* As in 0VER. A count may stand before its unit, as in 5pts or 8BIT. */
static bool starts_with_stray_digit(const char *word, size_t len)
{
    size_t capitals = strspn(word + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    bool has_vowel = strcspn(word, "AEIOUY") < len;
    return 1 + capitals >= len && (word[0] == '0' || (word[0] == '5' && has_vowel) ||
                                   (word[0] == '1' && strchr("NT", word[1]) != NULL));
}

/* As in 198O. */
static size_t stray_letter(const char *word, size_t len)
{
    size_t digits = strspn(word, "0123456789");
    return digits > 0 && digits < len && word[digits] == 'O' &&
                   digits + 1 + strspn(word + digits + 1, "0123456789") >= len
               ? digits
               : 0;
}

static void check_word(struct proof *proof, size_t start, size_t end)
{
    enum {
        SHORTEST_NUMBER = 2,
        SHORTEST_WORD = 4,
    };
    const char *word = proof_text(proof, start);
    size_t len = end - start;
    size_t at = len >= SHORTEST_NUMBER ? stray_letter(word, len) : 0;
    if (at > 0) {
        proof_warn(proof, W_SCANNING_SLIP, (struct edit){ start + at, 1, "0", true },
                   "'O' in a number may be a slip for '0'");
        return;
    }
    at = lookalike_stray_digit(word, len);
    if (len < SHORTEST_WORD || strspn(word, "0123456789ABCDEFabcdef") >= len ||
        (at == 0 && !starts_with_stray_digit(word, len)))
        return;
    const char *letter = lookalike_letter(word, at);
    proof_warn(proof, W_SCANNING_SLIP, (struct edit){ start + at, 1, letter, true },
               "'%c' in a word may be a slip for '%s'", word[at], letter);
}

void strings_check(struct proof *proof, size_t start, size_t end)
{
    const char *text = proof_text(proof, 0);
    check_hex(proof, start, end);
    for (size_t at = start; at < end; at++) {
        size_t word = at;
        while (at < end && is_alnum(text[at]))
            at++;
        if (at > word && (word == start || text[word - 1] == ' '))
            check_word(proof, word, at);
        if (at < end && (text[at] == '(' || text[at] == '[' || text[at] == '{'))
            instruction_check(proof, at, end);
    }
}
