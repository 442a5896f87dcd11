#include "tests/unit/support/unit.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/host/file.h"

static uint64_t stamp_at(const char *path, long nanoseconds)
{
    const struct timespec times[2] = { { 1000, nanoseconds }, { 1000, nanoseconds } };
    assert_int_equal(utimensat(AT_FDCWD, path, times, 0), 0);
    return file_stamp(path);
}

/* A quick build can rewrite a file that is being watched twice in a second. */
static void stamp_tells_writes_within_a_second_apart(void **state)
{
    (void)state;
    char path[] = "/tmp/typein-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    uint64_t first = stamp_at(path, 100000000);
    uint64_t second = stamp_at(path, 600000000);
    unlink(path);
    assert_true(first != second);
    assert_int_equal(file_stamp(path), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stamp_tells_writes_within_a_second_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
