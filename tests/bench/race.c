/*
 * race RUNS COMMAND... [-- COMMAND...]...: whole runs of each command, turn and turn about.
 *
 * It prints a row for each: the median processor time in milliseconds, which other jobs disturb
 * less than the clock's, and the most memory in kilobytes. A command that fails ends the race.
 */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl*): for wait4() */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "common/base/diag.h"

extern char **environ;

struct runner {
    char **arguments;
    VEC(double) times;
    long peak_kb;
};

static double milliseconds(struct timeval time)
{
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

static bool run(struct runner *runner, const posix_spawn_file_actions_t *silence)
{
    char **arguments = runner->arguments;
    struct rusage usage;
    pid_t child;
    int status;

    if (arguments[0] == NULL ||
        posix_spawnp(&child, arguments[0], silence, NULL, arguments, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        fprintf(stderr, "race: '%s' failed\n", arguments[0] != NULL ? arguments[0] : "");
        return false;
    }
    VEC_PUSH(&runner->times, milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime));
    runner->peak_kb = MAX(runner->peak_kb, usage.ru_maxrss);
    return true;
}

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;

    return (a > b) - (a < b);
}

static bool race(struct runner *runners, size_t count, long runs)
{
    posix_spawn_file_actions_t silence;
    bool ok = true;

    posix_spawn_file_actions_init(&silence);
    for (int descriptor = 0; descriptor < 3; descriptor++)
        posix_spawn_file_actions_addopen(&silence, descriptor, "/dev/null", O_RDWR, 0);
    for (size_t turn = 0; ok && turn < (size_t)runs * count; turn++)
        ok = run(&runners[turn % count], &silence);
    posix_spawn_file_actions_destroy(&silence);

    for (size_t i = 0; i < count; i++) {
        if (ok && runners[i].times.count > 0) {
            qsort(runners[i].times.items, runners[i].times.count, sizeof(double), compare_times);
            printf("%.3f %ld\n", runners[i].times.items[runs / 2], runners[i].peak_kb);
        }
        VEC_FREE(&runners[i].times);
    }
    return ok;
}

int main(int argc, char **argv)
{
    VEC(struct runner) runners = { 0 };
    long runs;

    if (argc < 3 || !parse_number(argv[1], strlen(argv[1]), &runs) || runs < 1) {
        fputs("usage: race RUNS COMMAND... [-- COMMAND...]...\n", stderr);
        return STATUS_USAGE;
    }
    for (int i = 1; i < argc; i++) {
        if (i == 1 || strcmp(argv[i], "--") == 0) {
            argv[i] = NULL;
            VEC_PUSH(&runners, (struct runner){ .arguments = &argv[i + 1] });
        }
    }

    bool ok = race(runners.items, runners.count, runs);
    VEC_FREE(&runners);
    return ok ? STATUS_OK : STATUS_HOST;
}
