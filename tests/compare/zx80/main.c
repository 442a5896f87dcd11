/* Compares our ZX80 firmware with the original ROM. docs/accuracy.md has the results. */
#include <string.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "tests/compare/zx80/trial.h"

static const char usage[] =
    "usage: zx80-compare ROM KIND COUNT [FIRST-SEED]\n"
    "       zx80-compare ROM files FILE...\n"
    "KIND is programs, tight, editor, tight-editor, syntax, refused or timing.\n";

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
    if (try == try_timing)
        printf("our time is off by %.2f%% on average, and %.2f%% at worst\n",
               100 * total_error / (double)count, 100 * worst_error);
    return counts[SAME] > 0 && counts[DIFFERENT] == 0;
}

static bool compare_files(struct named_bytes rom, char **paths, struct diag *diag)
{
    static const char *const words[] = { "same", "DIFFERENT", "overrun", "undecided" };
    unsigned counts[UNDECIDED + 1] = { 0 };
    for (; *paths != NULL; paths++) {
        struct trial t = { .setup.rom = rom };
        enum verdict verdict = file_read(*paths, &t.file, diag) ? try_file(&t) : UNDECIDED;
        printf("%-10s %s %s\n", words[verdict], *paths, verdict == DIFFERENT ? t.difference : "");
        if (++counts[verdict] <= MOST_SHOWN && verdict == DIFFERENT)
            pair_show(&t.pair);
        end_trial(&t);
    }
    return counts[SAME] > 0 && counts[DIFFERENT] == 0 && diag->errors == 0;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        enum verdict (*try)(struct trial *);
    } kinds[] = {
        { "programs", try_program }, { "tight", try_tight },   { "editor", try_editor },
        { "syntax", try_syntax },    { "timing", try_timing }, { "tight-editor", try_tight_editor },
        { "refused", try_refused },
    };
    struct diag diag = DIAG_PRINTED(.program = "zx80-compare", .stream = stderr);
    struct buf rom = { 0 };
    long count = 0;
    long first = 1;
    int status = STATUS_USAGE;
    if (argc >= 4 && file_read(argv[1], &rom, &diag)) {
        struct named_bytes original = { argv[1], buf_bytes(&rom) };
        if (strcmp(argv[2], "files") == 0)
            status = !compare_files(original, argv + 3, &diag);
        bool has_numbers = parse_number(argv[3], strlen(argv[3]), &count) && count > 0 &&
                           (argc == 4 || parse_number(argv[4], strlen(argv[4]), &first));
        for (size_t i = 0; has_numbers && i < COUNT_OF(kinds); i++) {
            if (strcmp(argv[2], kinds[i].name) == 0)
                status = !compare_generated(kinds[i].try, original, count, first);
        }
    }
    if (status == STATUS_USAGE)
        fputs(usage, stderr);
    buf_free(&rom);
    return status;
}
