#include "common/atari_basic/number.h"

#include <stdio.h>

#define SIGN 0x80
#define BIAS 64
#define DIGITS 10
#define DIGITS_READ 9
#define LOWEST_POWER (-98) /* of ten */
#define HIGHEST_POWER 97

/* The digit at an index among the ten. */
static unsigned digit_at(const uint8_t *number, int index)
{
    return number[1 + index / 2] >> (index % 2 == 0 ? 4 : 0) & 0xF;
}

static int char_at(struct bytes text, size_t at)
{
    return at < text.len ? text.data[at] : '\0';
}

/* One or two digits after an E and a sign. An exponent of 0 is not taken for one. */
static int read_exponent(struct bytes text, size_t *end)
{
    size_t at = *end;
    if (char_at(text, at++) != 'E')
        return 0;
    int sign = char_at(text, at), value = 0;
    at += sign == '+' || sign == '-';
    for (int count = 0; count < 2 && is_digit(char_at(text, at)); count++)
        value = value * 10 + text.data[at++] - '0';
    if (value != 0)
        *end = at;
    return sign == '-' ? -value : value;
}

size_t atari_number_read(struct bytes text, uint8_t number[ATARI_NUMBER_SIZE])
{
    size_t at = 0;
    while (char_at(text, at) == ' ')
        at++;
    int sign = char_at(text, at);
    at += sign == '+' || sign == '-';

    uint64_t digits = 0; /* four bits each */
    int count = 0;
    long power = -1; /* of the first digit that is not 0 */
    bool has_digit = false, has_point = false;
    for (int c; is_digit(c = char_at(text, at)) || (c == '.' && !has_point); at++) {
        has_point |= c == '.';
        has_digit |= c != '.';
        if (c == '0' && count == 0) {
            power -= has_point;
        } else if (c != '.') {
            power += !has_point;
            if (count < DIGITS_READ)
                digits |= (uint64_t)(c - '0') << 4 * (DIGITS - ++count);
        }
    }
    if (!has_digit)
        return 0;
    power += read_exponent(text, &at);
    if (count > 0 && power > HIGHEST_POWER)
        return 0;

    memset(number, 0, ATARI_NUMBER_SIZE);
    if (count > 0 && power >= LOWEST_POWER) {
        number[0] = (uint8_t)((power + 2 * BIAS) / 2);
        digits >>= power % 2 == 0 ? 4 : 0;
        for (int i = 1; i < ATARI_NUMBER_SIZE; i++)
            number[i] = (uint8_t)(digits >> 8 * (ATARI_NUMBER_SIZE - 1 - i));
    }
    if (sign == '-')
        number[0] |= SIGN;
    return at;
}

size_t atari_number_write(const uint8_t number[ATARI_NUMBER_SIZE],
                          char text[ATARI_NUMBER_TEXT_SIZE])
{
    int hundreds = (number[0] & ~SIGN) - BIAS;
    if (hundreds == -BIAS)
        return (size_t)snprintf(text, ATARI_NUMBER_TEXT_SIZE, "0");
    bool is_plain = hundreds >= -1 && hundreds < DIGITS / 2;
    int first = hundreds != -1 && digit_at(number, 0) == 0;
    int point = is_plain ? 2 * hundreds + 2 : first + 1; /* it stands before this digit */
    int end = DIGITS;
    while (end > MAX(point, 2) - (hundreds == -1) && digit_at(number, end - 1) == 0)
        end--;

    size_t len = 0;
    if (number[0] & SIGN)
        text[len++] = '-';
    if (point == 0)
        text[len++] = '0';
    for (int i = first; i < end; i++) {
        if (i == point)
            text[len++] = '.';
        text[len++] = (char)('0' + digit_at(number, i));
    }
    text[len] = '\0';
    if (!is_plain)
        len += (size_t)snprintf(text + len, ATARI_NUMBER_TEXT_SIZE - len, "E%+03d",
                                2 * hundreds + 1 - first);
    return len;
}

long atari_number_round(const uint8_t number[ATARI_NUMBER_SIZE])
{
    int point = 2 * (number[0] - BIAS) + 2;
    if (point > 6) /* as it is with a sign */
        return -1;
    long value = 0;
    for (int i = 0; i < point; i++)
        value = value * 10 + digit_at(number, i);
    if (value > UINT16_MAX)
        return -1;
    /* As in the OS, the first digit decides for all below 1, and 65535.5 wraps round to 0. */
    return (uint16_t)(value + (digit_at(number, MAX(point, 0)) >= 5));
}
