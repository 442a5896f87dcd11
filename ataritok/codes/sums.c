/*
 * TYPO II adds up each code times its position, from 1, and gives the last two digits in base 26.
 * Compute!'s Proofreader adds up all codes but blanks, and gives the last two in base 16. A is 0.
 */
#include "ataritok/codes/codes.h"

size_t ataritok_sum(enum line_code_scheme scheme, struct bytes line)
{
    size_t sum = 0;
    for (size_t i = 0; i < line.len; i++)
        sum += line.data[i] * (scheme == CODES_TYPO2 ? i + 1 : line.data[i] != ' ');
    return sum;
}

struct code_letters ataritok_letters(enum line_code_scheme scheme, size_t sum)
{
    if (scheme == CODES_TYPO2)
        return (struct code_letters){ { (char)('A' + sum / 26 % 26), (char)('A' + sum % 26) } };
    return (struct code_letters){ { (char)('A' + sum / 16 % 16), (char)('A' + sum % 16) } };
}

bool ataritok_is_sum(const struct line_code *code, size_t sum)
{
    struct code_letters own = ataritok_letters(code->scheme, sum);
    return memcmp(own.text, code->letters.text, sizeof "AA") == 0;
}

bool ataritok_relist(struct bytes line, struct buf *out)
{
    struct atari_names names = { 0 };
    struct atari_line tokens;
    ataritok_tokenize(line, &names, &tokens);
    bool is_taken = tokens.verdict == ATARI_LINE_TAKEN && tokens.number <= ATARI_LAST_LINE;
    if (is_taken) {
        atari_list_line((struct bytes){ tokens.bytes, tokens.size }, &names, out);
        out->len -=
            tokens.bytes[tokens.size - 2] == tokens.statement && out->data[out->len - 1] == ' ';
    }
    atari_names_free(&names);
    return is_taken;
}

bool ataritok_fits_as_listed(const struct line_code *code, struct bytes line)
{
    struct buf listed = { 0 };
    bool fits = ataritok_relist(line, &listed) &&
                ataritok_is_sum(code, ataritok_sum(code->scheme, buf_bytes(&listed)));
    buf_free(&listed);
    return fits;
}

bool ataritok_fits(const struct line_code *code, struct bytes line)
{
    return ataritok_is_sum(code, ataritok_sum(code->scheme, line)) ||
           ataritok_fits_as_listed(code, line);
}

bool ataritok_text_fits(const struct line_code *code, const char *text, size_t len)
{
    struct typed_line typed = { 0 };
    ataritok_type(&typed, text, len);
    bool fits = typed.problem == NULL && ataritok_fits(code, buf_bytes(&typed.codes));
    ataritok_free_typed(&typed);
    return fits;
}
