/*
 * Times whole runs of zxtap and of zmakebas on one 40 KB listing, turn and turn about.
 * Usage: zxtap-bench FOLDER ZXTAP PEER...      (it writes bench.bas and bench.tap in the folder)
 */
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "common/base/file.h"

#define LISTING_SIZE 40000
#define RUNS 301

extern char **environ;

/* The mix of a type-in game. Each # becomes a number. */
static const char *const lines[] = {
    "REM move the player, and see what is there",
    "LET score=score+bonus*level: LET x=x+dx",
    "IF INKEY$=\"p\" AND x<# THEN LET x=x+1: GO TO #",
    "PRINT AT y,x; INK colour;\"\\a\\b\";AT y+1,x;\"  \"",
    "FOR i=1 TO #: READ a: POKE USR \"a\"+i,a: NEXT i",
    "PRINT \"You are in a dark cave. Exits lead north and east.\"",
    "IF a$( TO 3)=w$(n) OR LEN a$=0 THEN GO SUB #",
    "LET r=INT (RND*#)+1: BEEP .05,r",
    "INPUT \"What is your name? \"; LINE n$: CLS",
    "DATA \"lamp\",\"sword\",\"silver key\",\"rope\",#",
    "IF SCREEN$ (y,x)<>\" \" THEN LET lives=lives-1: RETURN",
    "PLOT x,y: DRAW r*COS a,r*SIN a",
};

static void make_listing(struct buf *listing)
{
    for (unsigned i = 0; listing->len < LISTING_SIZE; i++) {
        buf_printf(listing, "%u ", 10 * (i + 1));
        for (const char *p = lines[i % COUNT_OF(lines)]; *p != '\0'; p++) {
            if (*p == '#')
                buf_printf(listing, "%u", 10 * (i * 7 % 200 + 1));
            else
                buf_add_byte(listing, (uint8_t)*p);
        }
        buf_add_byte(listing, '\n');
    }
}

static double children_ms(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

/* Processor time, which other jobs disturb less than the clock's; negative if the run failed. */
static double time_run(char **arguments)
{
    double before = children_ms();
    pid_t child;
    int status;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) != 0 ||
        waitpid(child, &status, 0) != child || status != 0)
        return -1;
    return children_ms() - before;
}

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static bool race(char **programs, size_t count, char *listing, char *tape)
{
    double(*times)[RUNS] = memory_alloc(count * sizeof *times);
    char flag[] = "-o";
    bool ok = true;
    for (size_t turn = 0; ok && turn < RUNS * count; turn++) {
        char *arguments[] = { programs[turn % count], flag, tape, listing, NULL };
        times[turn % count][turn / count] = time_run(arguments);
        ok = times[turn % count][turn / count] >= 0;
        if (!ok)
            fprintf(stderr, "%s failed\n", arguments[0]);
    }
    for (size_t i = 0; ok && i < count; i++) {
        qsort(times[i], RUNS, sizeof **times, compare_times);
        printf("%-30s median %6.2f ms, %5.2f times zxtap's\n", programs[i], times[i][RUNS / 2],
               times[i][RUNS / 2] / times[0][RUNS / 2]);
    }
    free(times);
    return ok;
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("usage: zxtap-bench FOLDER ZXTAP PEER...\n", stderr);
        return STATUS_USAGE;
    }
    struct diag diag = { .program = "zxtap-bench", .stream = stderr };
    struct arena arena = { 0 };
    struct buf listing = { 0 };
    make_listing(&listing);
    char *path = arena_printf(&arena, "%s/bench.bas", argv[1]);
    bool ok = file_write(path, buf_bytes(&listing), &diag) &&
              race(argv + 2, (size_t)argc - 2, path, arena_printf(&arena, "%s/bench.tap", argv[1]));
    buf_free(&listing);
    arena_free(&arena);
    return ok ? STATUS_OK : STATUS_HOST;
}
