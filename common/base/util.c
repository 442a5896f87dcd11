#include "common/base/util.h"

bool is_word(const char *text, size_t len, const char *word)
{
    for (size_t i = 0; i < len; i++) {
        if (word[i] == '\0' || to_upper(text[i]) != to_upper(word[i]))
            return false;
    }
    return word[len] == '\0';
}

bool has_prefix(const char *text, size_t len, const char *prefix)
{
    for (size_t i = 0; prefix[i] != '\0'; i++) {
        if (i == len || to_upper(text[i]) != to_upper(prefix[i]))
            return false;
    }
    return true;
}

bool parse_number(const char *text, size_t len, long *value)
{
    size_t at = 0;
    if (len > 0 && text[0] == '$')
        at = 1;
    else if (len > 1 && text[0] == '0' && to_upper(text[1]) == 'X')
        at = 2;
    int base = at > 0 ? 16 : 10;
    if (at == len)
        return false;

    int64_t total = 0;
    for (; at < len; at++) {
        int digit = hex_value(text[at]);
        if (digit < 0 || digit >= base)
            return false;
        total = total * base + digit;
        if (total > INT32_MAX)
            return false;
    }
    *value = (long)total;
    return true;
}

size_t edit_distance(const char *a, size_t a_len, const char *b, size_t b_len)
{
    enum {
        LONGEST = 40
    };
    if (a_len > LONGEST || b_len > LONGEST)
        return MAX(a_len, b_len);

    uint8_t cost[LONGEST + 1][LONGEST + 1] = { { 0 } };
    for (size_t i = 0; i <= a_len; i++) {
        for (size_t j = 0; j <= b_len; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + (to_upper(a[i - 1]) != to_upper(b[j - 1])));
            if (i > 1 && j > 1 && to_upper(a[i - 1]) == to_upper(b[j - 2]) &&
                to_upper(a[i - 2]) == to_upper(b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_len][b_len];
}

int choice_find(const char *const *choices, const char *word, size_t len)
{
    for (int i = 0; choices != NULL && choices[i] != NULL; i++) {
        if (is_word(word, len, choices[i]))
            return i;
    }
    return -1;
}
