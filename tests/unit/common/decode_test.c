#include "tests/unit/support/unit.h"

#include <string.h>

#include "common/host/diag_printer.h"
#include "common/text/text.h"

static void every_encoding_gives_the_same_text(void **state)
{
    static const struct {
        const char *name;
        struct bytes file;
        const char *text;
    } cases[] = {
        { "UTF-8", { BYTES("1 £\n2\n") }, "1 £\n2\n" },
        { "byte order mark",
          { BYTES("\xEF\xBB\xBF"
                  "1 £\n") },
          "1 £\n" },
        { "CRLF and Ctrl-Z", { BYTES("1\r\n2\r\n\x1A") }, "1\n2\n" },
        { "CR", { BYTES("1\r\r2") }, "1\n\n2" },
        { "Windows-1252", { BYTES("\x93\xA3\x94\r\n") }, "“£”\n" },
        { "a byte that Windows-1252 lacks",
          { BYTES("\xA3\x9D\x9D!\x81") },
          "£\uFFFD\uFFFD!\uFFFD" },
        { "half a surrogate pair", { BYTES("\xFF\xFE\x3E\xD8!\0") }, "\uFFFD!" },
        { "UTF-16 and Ctrl-Z", { BYTES("\xFF\xFE!\0\x1A") }, "!" },
        { "UTF-16LE",
          { BYTES("\xFF\xFE"
                  "1\0\xA3\0\n\0") },
          "1£\n" },
        { "UTF-16BE, no mark",
          { BYTES("\0"
                  "1\0 \0\xA3\0\n") },
          "1 £\n" },
        { "surrogates", { BYTES("\xFF\xFE\x3E\xD8\x8F\xDF") }, "\U0001FB8F" },
        { "ATASCII",
          { BYTES("a=\"\0\xAA\"\x9B"
                  "b\\{\x9B") },
          "a=\"\uE000\uE0AA\"\nb\\\uE07B\n" },
        { "empty", { BYTES("") }, "" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct arena arena = { 0 };
        struct diag diag = { 0 };
        const struct source *source = text_decode(&arena, "file", cases[i].file, &diag);
        if (source == NULL || strcmp(source->text, cases[i].text) != 0)
            fail_msg("%s: got '%s'", cases[i].name, source != NULL ? source->text : "an error");
        arena_free(&arena);
    }
}

static void files_that_are_not_text_are_named(void **state)
{
    static const struct {
        struct bytes file;
        const char *message;
    } cases[] = {
        { { BYTES("%PDF-1.4\n") }, "file: error: this is a PDF document, not plain text\n" },
        { { BYTES("\x13\0\0\0name") }, "file: error: this is a binary file, not plain text\n" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct arena arena = { 0 };
        struct buf log = { 0 };
        struct diag diag = DIAG_PRINTED(.log = &log);
        assert_null(text_decode(&arena, "file", cases[i].file, &diag));
        assert_string_equal(buf_str(&log), cases[i].message);
        assert_int_equal(diag.status, STATUS_BAD_INPUT);
        buf_free(&log);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(files_that_are_not_text_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
