/*
 * Our OS answers as Atari's does. The files in measured/ are transcripts of Atari's XL OS, made by
 * `os_calls --print` (tests/compare/atari) with the counts given here.
 */
#include <stdlib.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "tests/unit/player/atari_os/transcript.h"

static void assert_as_measured(const char *name, struct buf *ours)
{
    const char *root = getenv("ROOT");
    struct diag diag = DIAG_PRINTED(.program = "test", .stream = stderr);
    struct buf path = { 0 }, measured = { 0 };

    buf_printf(&path, "%s/tests/unit/player/atari_os/measured/%s", root != NULL ? root : ".", name);
    assert_true(file_read(buf_str(&path), &measured, &diag));
    assert_int_equal(transcript_compare(buf_bytes(&measured), buf_bytes(ours), stderr), 0);
    buf_free(&path);
    buf_free(&measured);
    buf_free(ours);
}

static void floating_point_gives_the_same_bytes(void **state)
{
    struct buf ours = { 0 };

    transcribe_float(*state, 80, &ours);
    assert_as_measured("float.txt", &ours);
}

static void cio_gives_the_same_answers(void **state)
{
    struct buf ours = { 0 };

    transcribe_cio(*state, 120, &ours);
    assert_as_measured("cio.txt", &ours);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        os_test(floating_point_gives_the_same_bytes),
        os_test(cio_gives_the_same_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
