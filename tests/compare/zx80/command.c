#include "tests/compare/zx80/command.h"

#include <string.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"

#define MOST_SHOWN 4

/* Each passes if something was the same and nothing differed: with a wrong ROM, nothing starts. */
static bool compare_generated(enum verdict (*try)(struct trial *), struct named_bytes rom,
                              long count, long first)
{
    unsigned counts[UNDECIDED + 1] = { 0 };
    double total_error = 0;
    double worst_error = 0;
    for (long seed = first; seed < first + count; seed++) {
        struct trial t = { .generator.state = (uint64_t)seed * 0x9E3779B97F4A7C15U,
                           .setup = { .rom = rom, .seed = seed & 0xFFFF } };
        enum verdict verdict = try(&t);
        if (++counts[verdict] <= MOST_SHOWN && verdict == DIFFERENT) {
            printf("== seed %ld: %s\n%s", seed, t.difference, buf_str(&t.listing));
            pair_show(&t.pair);
        }
        total_error += t.error;
        worst_error = MAX(worst_error, t.error);
        end_trial(&t);
    }
    printf(
        "%u same, %u different, %u after a stack overrun on the original, %u endless or too big\n",
        counts[SAME], counts[DIFFERENT], counts[OVERRUN], counts[UNDECIDED]);
    if (worst_error > 0)
        printf("our time is off by %.2f%% on average, and %.2f%% at worst\n",
               100 * total_error / (double)count, 100 * worst_error);
    return counts[SAME] > 0 && counts[DIFFERENT] == 0;
}

static bool compare_files(enum verdict (*try)(struct trial *), struct named_bytes rom, char **paths,
                          struct diag *diag)
{
    static const char *const words[] = { "same", "DIFFERENT", "overrun", "undecided" };
    unsigned counts[UNDECIDED + 1] = { 0 };
    for (; *paths != NULL; paths++) {
        struct trial t = { .setup.rom = rom };
        enum verdict verdict = file_read(*paths, &t.file, diag) ? try(&t) : UNDECIDED;
        printf("%-10s %s %s\n", words[verdict], *paths, t.difference != NULL ? t.difference : "");
        if (++counts[verdict] <= MOST_SHOWN && verdict == DIFFERENT)
            pair_show(&t.pair);
        end_trial(&t);
    }
    printf("%u same, %u different, %u undecided\n", counts[SAME], counts[DIFFERENT],
           counts[UNDECIDED]);
    return counts[SAME] > 0 && counts[DIFFERENT] == 0 && diag->errors == 0;
}

int compare_main(const struct comparison *comparison, int argc, char **argv)
{
    const struct trial_kind *kinds = comparison->kinds;
    struct diag diag = DIAG_PRINTED(.program = comparison->program, .stream = stderr);
    struct buf rom = { 0 };
    long count = 0;
    long first = 1;
    int status = STATUS_USAGE;
    if (argc >= 4 && file_read(argv[1], &rom, &diag)) {
        struct named_bytes original = { argv[1], buf_bytes(&rom) };
        if (strcmp(argv[2], "files") == 0)
            status = !compare_files(comparison->try_file, original, argv + 3, &diag);
        bool has_numbers = parse_number(argv[3], strlen(argv[3]), &count) && count > 0 &&
                           (argc == 4 || parse_number(argv[4], strlen(argv[4]), &first));
        for (size_t i = 0; has_numbers && kinds[i].name != NULL; i++) {
            if (strcmp(argv[2], kinds[i].name) == 0)
                status = !compare_generated(kinds[i].try, original, count, first);
        }
    }
    if (status == STATUS_USAGE) {
        fprintf(stderr,
                "usage: %s ROM KIND COUNT [FIRST-SEED]\n       %s ROM files FILE...\nkinds:",
                comparison->program, comparison->program);
        for (size_t i = 0; kinds[i].name != NULL; i++)
            fprintf(stderr, " %s", kinds[i].name);
        fputc('\n', stderr);
    }
    buf_free(&rom);
    return status;
}
