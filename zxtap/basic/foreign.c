#include "zxtap/basic/foreign.h"

#include <string.h>

#include "common/charset/spectrum.h"

#define BAS2TAP_LONGEST 16

static size_t one_code(struct foreign_codes *out, int code, size_t size)
{
    out->codes[0] = (uint8_t)code;
    out->count = 1;
    return size;
}

/* Up to three digits; -1 if there are none or they exceed a byte. */
static int decimal_byte(const char *text, size_t len, size_t *at)
{
    size_t start = *at;
    int value = 0;
    for (; *at < len && *at < start + 3 && is_digit(text[*at]); ++*at)
        value = value * 10 + text[*at] - '0';
    return *at > start && value <= UINT8_MAX ? value : -1;
}

/* One of a group's items: i2, p7, f1, b1, o1, vi, vn, a1,2 or t5. */
static bool basin_item(const char *text, size_t len, size_t *at, struct foreign_codes *out)
{
    static const char letters[] = "IPFBVOAT"; /* in the order of their codes */
    const char *letter = memchr(letters, to_upper(text[(*at)++]), sizeof letters - 1);
    if (letter == NULL || *at == len || out->count + 3 > FOREIGN_CODE_LIMIT)
        return false;
    uint8_t code = (uint8_t)(SPECTRUM_INK + (letter - letters));
    int operands[2] = { 0, 0 };
    if (code == SPECTRUM_INVERSE) {
        int state = to_upper(text[(*at)++]);
        operands[0] = state == 'I' || state == 'N' ? state == 'I' : -1;
    } else {
        operands[0] = decimal_byte(text, len, at);
    }
    if (code >= SPECTRUM_AT && *at < len && text[*at] == ',') {
        ++*at;
        operands[1] = decimal_byte(text, len, at);
    } else if (code == SPECTRUM_AT) {
        return false;
    }
    out->codes[out->count++] = code;
    out->codes[out->count++] = (uint8_t)operands[0];
    if (code >= SPECTRUM_AT)
        out->codes[out->count++] = (uint8_t)operands[1];
    return operands[0] >= 0 && operands[1] >= 0;
}

static size_t basin_group(const char *text, size_t len, struct foreign_codes *out)
{
    size_t at = 2;
    out->count = 0;
    while (at < len && text[at] != '}') {
        if (!basin_item(text, len, &at, out))
            return 0;
    }
    return at < len && out->count > 0 ? at + 1 : 0;
}

size_t basin_escape(const char *text, size_t len, struct foreign_codes *out)
{
    if (len < 2 || text[0] != '\\')
        return 0;
    if (text[1] == '`')
        return one_code(out, SPECTRUM_POUND, 2);
    if (text[1] == '{')
        return basin_group(text, len, out);
    if (text[1] != '#')
        return 0;
    if (len >= 6 && is_word(text + 2, 2, "0x") && hex_pair(text + 4) >= 0)
        return one_code(out, hex_pair(text + 4), 6);
    size_t at = 2;
    int value = decimal_byte(text, len, &at);
    return value >= 0 ? one_code(out, value, at) : 0;
}

/* The code for what stands between the braces, or -1. */
static int bas2tap_code(const char *text, size_t len)
{
    if (len == 1 && to_upper(text[0]) >= 'A' && to_upper(text[0]) <= 'U')
        return SPECTRUM_FIRST_UDG + to_upper(text[0]) - 'A';
    if (len == 2 && (text[0] == '-' || text[0] == '+') && text[1] >= '1' && text[1] <= '8') {
        int unshifted = (text[1] - '0') % 8;
        return SPECTRUM_FIRST_BLOCK + (text[0] == '-' ? unshifted : 15 - unshifted);
    }
    if (len == 2)
        return hex_pair(text);
    if (is_word(text, len, "(C)"))
        return SPECTRUM_COPYRIGHT;
    if (is_word(text, len, "CODE"))
        return TOKEN_CODE;
    return is_word(text, len, "CAT") ? TOKEN_CAT : -1;
}

size_t bas2tap_escape(const char *text, size_t len, struct foreign_codes *out)
{
    const char *close = text[0] == '{' ? memchr(text, '}', MIN(len, BAS2TAP_LONGEST)) : NULL;
    if (close == NULL)
        return 0;
    size_t inside = (size_t)(close - text) - 1;
    int code = bas2tap_code(text + 1, inside);
    if (code >= 0)
        return one_code(out, code, inside + 2);
    struct spectrum_codes control;
    if (!spectrum_read_control(text + 1, inside, &control))
        return 0;
    memcpy(out->codes, control.codes, control.count);
    out->count = control.count;
    return inside + 2;
}
