/*
 * Compares zx80tok with the ZX81's original ROM.
 *
 *     lines    enters generated lines, and builds each from its text: the verdict and the bytes
 *     sums     gives random five-byte operands to + - * / and the comparisons, and prints the
 * result
 */
#include <stdio.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "tests/compare/zx80tok/generate.h"
#include "tests/compare/zx80tok/rom.h"
#include "zx80tok/zx80tok.h"
#include "zx80tok/zx81/zx81.h"

#define SHOWN_LIMIT 25

struct trial_outcome {
    bool agrees, is_accepted;
};

/* As LIST shows it, but with an escape wherever that would hide which keys were pressed. */
static void spell_keys(struct bytes codes, struct buf *text)
{
    bool is_quoted = false, is_remark = false, is_target = false;
    for (size_t i = 0; i < codes.len; i++) {
        unsigned code = codes.data[i], last = i > 0 ? codes.data[i - 1] : ZX81_SPACE;
        bool is_token = zx81_token_text(code) != NULL;
        bool may_pair = code >= ZX81_QUOTE && code <= ZX81_TIMES &&
                        (last == code || last == ZX81_LESS || last == ZX81_GREATER ||
                         last == ZX81_TIMES || last == ZX81_VAL || last == ZX81_QUOTE_IMAGE);
        bool is_sign_token = is_token && !zx81_is_keyword(code);
        if (code == ZX81_SPACE || may_pair || code == ZX81_QUOTE_IMAGE ||
            (is_token &&
             (is_quoted || is_remark || is_target || (is_sign_token && zx81_priority(last) != 0))))
            buf_printf(text, "\\%02X", code);
        else if (is_token)
            buf_printf(text, is_sign_token ? "%s" : " %s ", zx81_token_text(code));
        else
            zx81_write_character(code, text);
        is_quoted ^= code == ZX81_QUOTE;
        is_target = code == ZX81_LET || code == ZX81_INPUT ||
                    (is_target && (code == ZX81_SPACE || code >= ZX81_0));
        is_remark |= code == ZX81_REM && !is_quoted;
    }
}

static struct bytes program_in(const uint8_t *system)
{
    return (struct bytes){ system + ZX81_SYSTEM_SIZE,
                           get_le16(system + ZX81_OFFSET(ZX81_D_FILE)) - (size_t)ZX81_PROGRAM };
}

static struct trial_outcome try_line(uint64_t *state, struct buf *text)
{
    struct buf codes = { 0 };
    buf_add_byte(&codes, ZX81_0 + 1);
    generate_line(state, &codes);
    spell_keys(buf_bytes(&codes), text);
    const uint8_t *memory = rom_enter(buf_bytes(&codes), (struct bytes){ 0 });
    buf_free(&codes);
    if (memory == NULL) {
        text->len = 0;
        return try_line(state, text);
    }
    struct bytes theirs = program_in(memory + ZX81_VERSN);

    struct zx80tok_options options = zx80tok_defaults;
    struct build_request request = { "line", buf_bytes(text), .wrap = "none", .skips_cures = true };
    struct build_result result;
    options.machine = ZX80TOK_ZX81;
    bool agrees = zx80tok_build(&request, &options, NULL, &result)
                      ? bytes_equal(program_in(result.media.data), theirs)
                      : theirs.len == 0;
    build_result_free(&result);
    return (struct trial_outcome){ agrees, theirs.len > 0 };
}

/* The exponents are often near each other's, or such that the result is near a limit. */
static void make_operands(uint64_t *state, uint8_t *a, uint8_t *b)
{
    a[0] = (uint8_t)(1 + generate_below(state, UINT8_MAX));
    const int partners[] = { a[0], a[0] - 16, 128 - a[0], 384 - a[0], a[0] + 128, a[0] - 128 };
    int exponent = partners[generate_below(state, COUNT_OF(partners))];
    exponent += (int)generate_below(state, generate_below(state, 2) == 0 ? 5 : 35) - 2;
    b[0] = exponent > 0 && exponent <= UINT8_MAX ? (uint8_t)exponent : a[0];
    bool is_plain = generate_below(state, 2) == 0;
    for (size_t i = 1; i < SINCLAIR_NUMBER_SIZE; i++) {
        a[i] = (uint8_t)(is_plain ? generate_below(state, 2) * 0xFF : generate_below(state, 256));
        b[i] =
            (uint8_t)(is_plain && generate_below(state, 4) > 0 ? a[i] : generate_below(state, 256));
    }
}

/* LET C=A op B leaves the bytes, and PRINT A leaves the digits on the screen. */
static struct trial_outcome try_sum(uint64_t *state, struct buf *text)
{
    static sinclair_division *const operations[] = { sinclair_add, sinclair_subtract,
                                                     sinclair_multiply, sinclair_divide };
    uint8_t variables[2][1 + SINCLAIR_NUMBER_SIZE] = { { 0x66 }, { 0x67 } };
    struct bytes saved = { variables[0], sizeof variables };
    make_operands(state, variables[0] + 1, variables[1] + 1);
    unsigned code = ZX81_GREATER + generate_below(state, 10);
    code += code > ZX81_DIVIDE ? ZX81_LESS_EQUAL - ZX81_SEMICOLON : 0;
    buf_printf(text, "code %u on", code);
    for (size_t i = 0; i < saved.len; i++)
        buf_printf(text, " %02X", saved.data[i]);

    struct sinclair_number a = sinclair_unpack(variables[0] + 1),
                           b = sinclair_unpack(variables[1] + 1);
    struct sinclair_number ours = zx81_priority(code) == PRIORITY_COMPARE
                                      ? zx81_compare(code, a, b)
                                      : operations[code - ZX81_PLUS](a, b);
    uint8_t packed[SINCLAIR_NUMBER_SIZE], digits[ZX81_LONGEST_NUMBER + 1] = { 0 };
    sinclair_pack(ours, packed);
    zx81_format_number(a, digits);

    const uint8_t let[] = { ZX81_LET, ZX81_A + 2, ZX81_EQUAL, ZX81_A, (uint8_t)code, ZX81_A + 1 };
    const uint8_t *memory = rom_enter((struct bytes){ let, sizeof let }, saved);
    const uint8_t *theirs = memory + get_le16(memory + ZX81_VARS) + saved.len;
    bool is_set = theirs[0] != ZX81_VARIABLES_END;
    bool agrees = is_set
                      ? !sinclair_is_too_big(ours) && memcmp(theirs + 1, packed, sizeof packed) == 0
                      : sinclair_is_too_big(ours);
    const uint8_t print[] = { ZX81_PRINT, ZX81_A };
    memory = rom_enter((struct bytes){ print, sizeof print }, saved);
    agrees &= memcmp(memory + get_le16(memory + ZX81_D_FILE) + 1, digits, sizeof digits) == 0;
    return (struct trial_outcome){ agrees, is_set };
}

int main(int argc, char **argv)
{
    static const char *const kinds[] = { "lines", "sums", NULL };
    struct diag diag = DIAG_PRINTED(.program = "zx81-editor", .stream = stderr);
    struct buf rom = { 0 }, text = { 0 };
    long count = 0, seed = 1;
    int kind = argc > 3 ? choice_find(kinds, argv[1], strlen(argv[1])) : -1;
    bool ok = kind >= 0 && parse_number(argv[3], strlen(argv[3]), &count) &&
              (argc == 4 || parse_number(argv[4], strlen(argv[4]), &seed)) &&
              file_read(argv[2], &rom, &diag) && rom_power_on(buf_bytes(&rom));
    buf_free(&rom);
    if (!ok) {
        fputs("usage: zx81-editor lines|sums ROM COUNT [SEED]\n", stderr);
        return STATUS_USAGE;
    }
    uint64_t state = (uint64_t)seed;
    unsigned long accepted = 0, differing = 0;
    for (long i = 0; i < count; i++, text.len = 0) {
        struct trial_outcome outcome = (kind == 0 ? try_line : try_sum)(&state, &text);
        accepted += outcome.is_accepted;
        if (!outcome.agrees && differing++ < SHOWN_LIMIT)
            printf("the ROM %s: %s\n", outcome.is_accepted ? "accepts" : "refuses", buf_str(&text));
    }
    printf("%ld %s, %lu accepted by the ROM, %lu differ\n", count, kinds[kind], accepted,
           differing);
    buf_free(&text);
    return differing > 0 || accepted == 0;
}
