#include "ataritok/codes/codes.h"

struct code_letters ataritok_code_of(enum line_code_scheme scheme, struct bytes line)
{
    unsigned base = scheme == CODES_TYPO2 ? 26 : 16;
    size_t sum = 0;
    for (size_t i = 0; i < line.len; i++)
        sum += line.data[i] * (scheme == CODES_TYPO2 ? i + 1 : line.data[i] != ' ');
    return (struct code_letters){ { (char)('A' + sum / base % base), (char)('A' + sum % base) } };
}
