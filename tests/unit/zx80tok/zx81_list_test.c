/* Whatever bytes a ZX81's file holds, its exact listing must rebuild it. */
#include "common/zx81/image.h"
#include "common/zx81/number.h"
#include "tests/unit/support/unit.h"
#include "zx80tok/zx80tok.h"

static unsigned next_random(uint32_t *state, unsigned limit)
{
    *state = *state * 1664525 + 1013904223;
    return (*state >> 16) % limit;
}

/* Words whose letters and keywords are easily taken for each other. */
static void add_word(uint32_t *state, struct buf *body)
{
    static const char *const texts[] = {
        "T", "COST", "PI", "TO", "LEN", "A B", "INK 2", "A$", "\"", "\"\"", "\"PI\"", "\"T**2\"",
        "<", ">",    "=",  "*",  "(",   ")",   " ",     "E",  ",",  "%\"",  "\\7E",   "\\76",
    };
    static const uint8_t tokens[] = { ZX81_VAL, ZX81_CODE, ZX81_INKEY, ZX81_PI,         ZX81_COS,
                                      ZX81_TO,  ZX81_OR,   ZX81_THEN,  ZX81_REM,        ZX81_LET,
                                      ZX81_LEN, ZX81_AT,   ZX81_POWER, ZX81_QUOTE_IMAGE };
    unsigned kind = next_random(state, 8);
    if (kind < 5) {
        const char *text = texts[next_random(state, COUNT_OF(texts))];
        zx81_charset.read(text, strlen(text), body);
    } else if (kind < 7) {
        buf_add_byte(body, tokens[next_random(state, COUNT_OF(tokens))]);
    } else {
        uint8_t one[] = { ZX81_0 + 1, ZX81_NUMBER, 0x81, 0, 0, 0, 0 };
        one[6] = next_random(state, 4) == 0 ? (uint8_t)next_random(state, 256) : 0;
        buf_add(body, one, sizeof one);
    }
}

static void add_line(uint32_t *state, unsigned number, struct buf *file)
{
    static const uint8_t statements[] = { ZX81_PRINT, ZX81_PRINT, ZX81_INPUT, ZX81_REM, ZX81_IF };
    struct buf body = { 0 };
    buf_add_byte(&body, statements[next_random(state, COUNT_OF(statements))]);
    for (unsigned count = 1 + next_random(state, 4); count > 0; count--)
        add_word(state, &body);
    buf_add_be16(file, next_random(state, 10) == 0 ? next_random(state, 0x4100) : number);
    buf_add_le16(file, (unsigned)body.len + (next_random(state, 40) != 0));
    buf_add(file, body.data, body.len);
    buf_add_byte(file, ZX81_NEWLINE);
    buf_free(&body);
}

static void make_file(uint32_t *state, struct buf *file)
{
    buf_fill(file, 0, ZX81_SYSTEM_SIZE);
    for (unsigned i = 0, count = next_random(state, 12); i < count; i++)
        add_line(state, i, file);
    size_t program_len = file->len - ZX81_SYSTEM_SIZE;
    zx81_add_display(file, next_random(state, 8) != 0);
    size_t display_len = file->len - ZX81_SYSTEM_SIZE - program_len;
    buf_add(file, "\x66\x81\0\0\0\0\x80", 7);
    zx81_image_system(file->data, program_len, display_len, 7);
    /* Any byte may be changed but those of E_LINE, which say how much is loaded. */
    for (unsigned count = next_random(state, 3); count > 0; count--) {
        size_t at = next_random(state, (unsigned)file->len);
        if (at - ZX81_OFFSET(ZX81_E_LINE) >= 2)
            file->data[at] = (uint8_t)next_random(state, 256);
    }
}

static void any_file_is_rebuilt_from_its_listing(void **state)
{
    (void)state;
    uint32_t random = 1;
    struct zx80tok_options options = zx80tok_defaults;
    options.machine = ZX80TOK_ZX81;
    for (unsigned i = 0; i < 5000; i++) {
        struct buf file = { 0 }, listing = { 0 };
        struct build_result result;
        make_file(&random, &file);
        assert_true(
            zx80tok_list(ZX80TOK_ZX81, "", buf_bytes(&file), true, &listing, &(struct diag){ 0 }));
        struct build_request request = { "listing", .contents = buf_bytes(&listing) };
        if (!zx80tok_build(&request, &options, NULL, &result) ||
            !bytes_equal(buf_bytes(&result.media), buf_bytes(&file)))
            fail_msg("file %u is not rebuilt from:\n%s", i, buf_str(&listing));
        build_result_free(&result);
        buf_free(&file);
        buf_free(&listing);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(any_file_is_rebuilt_from_its_listing) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
