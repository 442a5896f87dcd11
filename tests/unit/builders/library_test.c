/* All the builders in one program that has none of common/host: their files are in memory. */
#include <string.h>

#include "actionc/actionc.h"
#include "ataritok/ataritok.h"
#include "tests/unit/support/unit.h"
#include "zx80tok/zx80tok.h"
#include "zxtap/zxtap.h"

static bool read_file(void *context, const char *path, struct bytes *contents, struct diag *diag)
{
    static const char *const files[][2] = {
        { "fix.errata", "- PR1NT\n+ PRINT\n" },
        { "SEVEN.ACT", "BYTE seven=[7]\n" },
    };
    (void)context;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (strcmp(path, files[i][0]) == 0) {
            *contents = string_bytes(files[i][1]);
            return true;
        }
    }
    diag_file_error(diag, STATUS_BAD_INPUT, path, "there is no such file");
    return false;
}

static const struct file_reader reader = { .read = read_file };

static bool holds(const struct buf *media, struct bytes part)
{
    for (size_t at = 0; at + part.len <= media->len; at++) {
        if (memcmp(media->data + at, part.data, part.len) == 0)
            return true;
    }
    return false;
}

static void the_basics_take_errata_from_the_reader(void **state)
{
    const char *errata = "fix.errata";
    struct build_request request = { "a.bas", string_bytes("10 PR1NT \"A\"\n"),
                                     .errata = { &errata, 1 }, .wants_map = true };
    struct build_result result;
    (void)state;
    assert_true(zx80tok_build(&request, &zx80tok_defaults, &reader, &result));
    assert_true(holds(&result.media, (struct bytes){ BYTES("\x00\x0A\xF4\x01\x26\x01\x76") }));
    build_result_free(&result);
    assert_true(zxtap_build(&request, &zxtap_defaults, &reader, &result));
    assert_true(holds(&result.media, (struct bytes){ BYTES("\x00\x0A\x05\x00\xF5\"A\"\r") }));
    build_result_free(&result);
    assert_true(ataritok_build(&request, &ataritok_defaults, &reader, &result));
    assert_true(holds(&result.media, (struct bytes){ BYTES("\x09\x20\x0F\x01\x41\x16") }));
    build_result_free(&result);
}

static void action_takes_an_include_from_the_reader(void **state)
{
    struct build_request request = {
        .name = "a.act",
        .contents = string_bytes("INCLUDE \"D:SEVEN.ACT\"\nPROC Main() PrintBE(seven) RETURN\n"),
    };
    struct build_result result;
    (void)state;
    assert_true(actionc_build(&request, &actionc_defaults, &reader, &result));
    assert_memory_equal(result.media.data, "\xFF\xFF\x00\x20", 4);
    build_result_free(&result);
}

static void an_error_and_its_cure_come_back_as_data(void **state)
{
    struct build_request request = { .name = "a.bas",
                                     .contents = string_bytes("10 CLS\n20 PR1NT 1\n") };
    struct build_result result;
    (void)state;
    assert_false(zxtap_build(&request, &zxtap_defaults, &reader, &result));
    assert_int_equal(result.diag.status, STATUS_BAD_INPUT);
    assert_int_equal(result.media.len, 0);
    assert_int_equal(result.diagnostics.items[0].severity, SEVERITY_ERROR);
    assert_int_equal(span_position(result.diagnostics.items[0].span).row, 2);
    assert_int_equal(result.suggestions.count, 1);
    assert_int_equal(span_position(result.suggestions.items[0].place).column, 6);
    assert_string_equal(result.suggestions.items[0].replacement, "I");
    build_result_free(&result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_basics_take_errata_from_the_reader),
        cmocka_unit_test(action_takes_an_include_from_the_reader),
        cmocka_unit_test(an_error_and_its_cure_come_back_as_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
