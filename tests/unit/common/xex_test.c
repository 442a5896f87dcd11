#include "tests/unit/support/unit.h"

#include <string.h>

#include "common/host/diag_printer.h"
#include "common/media/xex.h"

#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1
#define START "\xFF\xFF\x00\x20\x01\x20\xEA\x60"

static void files_are_read_as_dos_would(void **state)
{
    static const struct {
        struct bytes file;
        size_t segments;
        const char *message;
    } cases[] = {
        { { BYTES(START) }, 1, "" },
        { { BYTES(START "\xFF\xFF\xFF\xFF\x00\x06\x00\x06\x60") }, 2, "" },
        { { BYTES(START "\x01\x02\x03") }, 1, "warning: the 3 bytes from offset 8" },
        { { BYTES(START "\x1A\x1A\x1A\x1A\x1A\x1A\x1A") }, 1, "warning: the 7 bytes" },
        { { BYTES(START "\x00\x30\x02\x30\x60") },
          1,
          "error: segment 2 ($3000-$3002) at offset 8 is cut off after 1 of its 3 bytes" },
        { { BYTES(START "\x01\x30\x00\x30") }, 1, "error: segment 2 at offset 8 ends at $3000" },
        { { BYTES("\xFF\xFF") }, 0, "error: the executable has no segments" },
        { { BYTES("\x00\x20\x00\x20\x60") }, 0, "error: this is not an Atari executable" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf log = { 0 };
        struct diag diag = DIAG_PRINTED(.log = &log);
        struct xex xex;
        bool ok = xex_read(&xex, cases[i].file, "x", &diag);
        if (ok != (*cases[i].message != 'e') || xex.segments.count != cases[i].segments ||
            strstr(buf_str(&log), cases[i].message) == NULL || !log.len != !*cases[i].message)
            fail_msg("case %zu: %zu segments, %s", i, xex.segments.count, buf_str(&log));
        xex_free(&xex);
        buf_free(&log);
    }
}

static void vectors_are_written_and_found(void **state)
{
    struct buf file = { 0 };
    struct diag diag = { 0 };
    struct xex xex;
    (void)state;
    xex_add_segment(&file, 0x2000, (struct bytes){ BYTES("\xEA\x60") });
    xex_add_vector(&file, XEX_RUNAD, 0x2001);
    assert_int_equal(file.len, 14);
    assert_memory_equal(file.data, START "\xE0\x02\xE1\x02\x01\x20", file.len);
    assert_true(xex_read(&xex, buf_bytes(&file), "x", &diag));
    assert_int_equal(xex_vector(&xex.segments.items[1], XEX_RUNAD), 0x2001);
    assert_int_equal(xex_vector(&xex.segments.items[1], XEX_RUNAD + 1), -1);
    assert_false(xex_sets(&xex, XEX_INITAD));
    xex_free(&xex);
    buf_free(&file);
}

/* Zeros are both segments and, had the file ended with them, its padding. */
static void segments_have_a_limit(void **state)
{
    (void)state;
    for (size_t count = XEX_SEGMENT_LIMIT; count <= XEX_SEGMENT_LIMIT + 1; count++) {
        struct buf file = { 0 }, log = { 0 };
        struct diag diag = DIAG_PRINTED(.log = &log);
        struct xex xex;
        buf_add_le16(&file, 0xFFFF);
        buf_fill(&file, 0, 5 * count - 1);
        buf_add_byte(&file, 1);
        bool ok = xex_read(&xex, buf_bytes(&file), "x", &diag);
        assert_int_equal(ok, count == XEX_SEGMENT_LIMIT);
        assert_int_equal(xex.segments.count, XEX_SEGMENT_LIMIT);
        assert_true(ok || strstr(buf_str(&log), "past the limit of 65535 segments") != NULL);
        xex_free(&xex);
        buf_free(&file);
        buf_free(&log);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_read_as_dos_would),
        cmocka_unit_test(vectors_are_written_and_found),
        cmocka_unit_test(segments_have_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
