#include "common/proof/strings.h"

#include <string.h>

#include "common/proof/lookalike.h"

/* Magazines that could not print a character gave an instruction, such as [inverse A]. */
static void check_instruction(struct proof *proof, size_t at, size_t end)
{
    static const char *const words[] = { "inverse", "graphic", "graphics", "ctrl" };
    const char *text = proof_text(proof, 0);
    char closer = text[at] == '(' ? ')' : text[at] == '[' ? ']' : '}';
    size_t start = at + 1 + strspn(text + at + 1, "0123456789*x ");
    size_t len = 0;
    while (is_letter(text[start + len]))
        len++;
    for (size_t i = 0; i < COUNT_OF(words) && start + len < end; i++) {
        if (!is_word(text + start, len, words[i]) || text[start + len] == closer)
            continue;
        const char *close = memchr(text + at, closer, end - at);
        if (close != NULL)
            proof_warn(proof, W_LOST_GRAPHICS,
                       (struct edit){ .at = at, .len = (size_t)(close - text) + 1 - at },
                       "this reads like an instruction to the typist, not the characters to type");
    }
}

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
        const char *digit = lookalike_number(&proof->tool->arena, text + at, 1);
        proof_warn(proof, W_SCANNING_SLIP, (struct edit){ at, 1, digit, false },
                   "'%c' among hex digits may be a slip for '%s'", text[at], digit);
    }
}

/* As in SC0RE: a word with a vowel, or the digit for one, and no other digit. */
static void check_word(struct proof *proof, size_t start, size_t end)
{
    enum {
        SHORTEST = 4
    };
    const char *text = proof_text(proof, 0);
    size_t digit = end;
    size_t small = 0;
    bool is_hex = true;
    for (size_t at = start; at < end; at++) {
        if (is_digit(text[at]) && digit < end)
            return;
        digit = is_digit(text[at]) ? at : digit;
        small += text[at] >= 'a';
        is_hex &= hex_value(text[at]) >= 0;
    }
    if (end - start < SHORTEST || is_hex || digit == start || digit + 1 >= end ||
        (text[digit] != '0' && text[digit] != '1'))
        return;
    const char *letter = text[digit] == '0' ? (small > 0 ? "o" : "O") : (small > 0 ? "l" : "I");
    proof_warn(proof, W_SCANNING_SLIP, (struct edit){ digit, 1, letter, true },
               "'%c' in the middle of a word may be a slip for '%s'", text[digit], letter);
}

void strings_check(struct proof *proof, size_t start, size_t end)
{
    const char *text = proof_text(proof, 0);
    check_hex(proof, start, end);
    for (size_t at = start; at < end; at++) {
        size_t word = at;
        while (at < end && is_alphanumeric(text[at]))
            at++;
        if (at > word && (word == start || text[word - 1] == ' '))
            check_word(proof, word, at);
        if (at < end && (text[at] == '(' || text[at] == '[' || text[at] == '{') &&
            text[at - 1] != '\\')
            check_instruction(proof, at, end);
    }
}
