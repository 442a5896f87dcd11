#include "tests/unit/support/unit.h"

#include <string.h>

#include "zx80tok/zx80/zx80.h"
#include "zx80tok/zx80tok.h"

static unsigned next_random(uint32_t *state, unsigned limit)
{
    *state = *state * 1664525U + 1013904223U;
    return (*state >> 16) % limit;
}

/* Mostly the codes that lines are made of, so that many come close to being valid. */
static void add_random_bytes(uint32_t *state, struct buf *out)
{
    static const uint8_t common[] = {
        ZX80_SPACE,       ZX80_QUOTE,       ZX80_DOLLAR, ZX80_0 + 1, ZX80_LETTER('T'),
        ZX80_LETTER('O'), ZX80_LETTER('R'), ZX80_TIMES,  ZX80_POWER, ZX80_NOT,
        ZX80_OR,          ZX80_THEN,        ZX80_EQUAL,  ZX80_PRINT, ZX80_REM,
        ZX80_IF,          ZX80_OPEN,        ZX80_CLOSE,  2,
    };
    for (unsigned count = next_random(state, 7); count > 0; count--)
        buf_add_byte(out, next_random(state, 6) == 0
                              ? next_random(state, 256)
                              : common[next_random(state, COUNT_OF(common))]);
}

static void make_file(uint32_t *state, struct buf *file)
{
    static const uint8_t starts[] = { ZX80_PRINT, ZX80_PRINT, ZX80_REM, ZX80_LET, ZX80_SPACE };
    buf_fill(file, 0, ZX80_SYSTEM_SIZE);
    for (unsigned lines = next_random(state, 6), number = 0; lines > 0; lines--) {
        number = next_random(state, 8) == 0 ? next_random(state, 20000) : number + 59;
        buf_add_be16(file, number);
        buf_add_byte(file, starts[next_random(state, COUNT_OF(starts))]);
        add_random_bytes(state, file);
        if (next_random(state, 10) > 0)
            buf_add_byte(file, ZX80_NEWLINE);
    }
    size_t program_len = file->len - ZX80_SYSTEM_SIZE;
    add_random_bytes(state, file);
    buf_add_byte(file, next_random(state, 4) > 0 ? ZX80_VARIABLES_END : next_random(state, 256));
    zx80_image_system(file->data, program_len, file->len - ZX80_SYSTEM_SIZE - program_len);
}

static void rebuild(struct buf *listing, struct buf *file, struct diag *diag)
{
    struct arena arena = { 0 };
    struct text text = { 0 };
    struct zx80_program program = { 0 };
    struct zx80_dialect dialect = { &zx80tok_zx80_basic, .notation = NOTATION_PLAIN };
    const struct source *source = source_new(&arena, "", buf_str(listing), listing->len);
    dialect_survey(&dialect, source->text);
    text_add_span(&text, (struct span){ source, 0, source->len });
    zx80tok_parse(&program, &dialect, &text, NULL, diag);
    zx80tok_link_zx80(&program, file);
    zx80tok_free_program(&program);
    multiset_free(&dialect.names);
    text_free(&text);
    arena_free(&arena);
}

static void any_file_is_rebuilt_from_its_listing(void **state)
{
    (void)state;
    uint32_t random = 1;
    for (unsigned i = 0; i < 20000; i++) {
        struct buf file = { 0 }, listing = { 0 }, again = { 0 };
        struct diag diag = { 0 };
        make_file(&random, &file);
        assert_true(zx80tok_list(ZX80TOK_ZX80, "", buf_bytes(&file), true, &listing, &diag));
        rebuild(&listing, &again, &diag);
        if (diag.errors > 0 || !bytes_equal(buf_bytes(&again), buf_bytes(&file)))
            fail_msg("file %u is not rebuilt from:\n%s", i, buf_str(&listing));
        buf_free(&file);
        buf_free(&listing);
        buf_free(&again);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_file_is_rebuilt_from_its_listing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
