/*
 * atari_basic OS.rom BASIC.rom [--same-os] FILE...      real programs, or disks that start one
 * atari_basic OS.rom BASIC.rom [--same-os] FIRST LAST   generated ones, by their seeds
 * atari_basic SEED                                      prints a generated one
 *
 * Plays each on those ROMs, and on our BASIC over our OS or the same one. It compares the path (the
 * statements in order, and the ending), then the tables and the screen, and the time.
 */
#include <math.h>

#include "common/atari_basic/program.h"
#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "tests/compare/atari_basic/generate.h"
#include "tests/compare/atari_basic/play.h"

#define TIME_TOLERANCE 0.05

struct comparison {
    struct machine_setup original, ours;
    unsigned programs, same_paths, same_memories, same_times;
    struct {
        unsigned count;
        double original, ours;
    } times[STMT_COUNT + 1];
};

static void compare_times(struct comparison *c, const struct played_program *original,
                          const struct played_program *ours, const char *name)
{
    double wanted = 1, taken = 1;

    for (size_t i = 0; i < MIN(original->path.count, ours->path.count); i++) {
        struct played_statement a = original->path.items[i], b = ours->path.items[i];
        unsigned token = MIN(a.token, STMT_COUNT);

        if (a.cycles == 0 || b.cycles == 0)
            continue;
        c->times[token].count++;
        c->times[token].original += (double)a.cycles;
        c->times[token].ours += (double)b.cycles;
        wanted += (double)a.cycles;
        taken += (double)b.cycles;
    }
    if (fabs(taken / wanted - 1) <= TIME_TOLERANCE)
        c->same_times++;
    else
        printf("%s: takes %.2f times as long\n", name, taken / wanted);
}

static void print_way(const char *side, const struct played_program *play, size_t fork)
{
    printf("    %s:", side);
    for (size_t i = MAX(fork, 2) - 2; i < MIN(fork + 2, play->path.count); i++)
        printf(" %u:%u", TRACED_LINE(play->path.items[i].place), play->path.items[i].place & 0xFF);
    printf(" of %zu; %s\n", play->path.count, play->ending);
}

/* A program that meets the limit of frames gets a little further on the faster BASIC. */
static bool takes_same_path(const struct played_program *original,
                            const struct played_program *ours, const char *name)
{
    size_t shorter = MIN(original->path.count, ours->path.count), same = 0;
    size_t longer = MAX(original->path.count, ours->path.count);

    while (same < shorter && original->path.items[same].place == ours->path.items[same].place)
        same++;
    if (same == shorter && strcmp(original->ending, ours->ending) == 0 &&
        (shorter == longer || (ours->ending[0] == '\0' && shorter > longer * 0.8)))
        return true;

    printf("%s: the paths part after %zu statements\n", name, same);
    print_way("original", original, same);
    print_way("ours", ours, same);
    return false;
}

static bool is_same(const struct buf *original, const struct buf *ours, const char *name,
                    const char *part)
{
    size_t at = 0;

    while (at < MIN(original->len, ours->len) && original->data[at] == ours->data[at])
        at++;
    if (at < MAX(original->len, ours->len))
        printf("%s: a difference in the %s, at byte %zu of %zu\n", name, part, at, original->len);
    return at == MAX(original->len, ours->len);
}

static void compare(struct comparison *c, struct named_bytes media, bool is_generated)
{
    struct played_program original = { 0 }, ours = { 0 };

    c->original.media = c->ours.media = media;
    if (play_program(&c->original, is_generated, NULL, &original) && original.path.count > 0) {
        c->programs++;
        play_program(&c->ours, is_generated, &original, &ours);
        if (takes_same_path(&original, &ours, media.name)) {
            c->same_paths++;
            c->same_memories += is_same(&original.tables, &ours.tables, media.name, "tables") &&
                                is_same(&original.screen, &ours.screen, media.name, "screen");
            compare_times(c, &original, &ours, media.name);
        }
    }
    played_program_free(&original);
    played_program_free(&ours);
}

static void compare_generated(struct comparison *c, unsigned seed)
{
    struct buf text = { 0 }, lines = { 0 }, file = { 0 };
    struct atari_names names = { 0 };
    char name[20];

    generate_atari_program(seed, &text);
    for (const char *row = buf_str(&text); *row != '\0'; row += strcspn(row, "\n") + 1) {
        struct atari_line line;

        atari_tokenize((struct bytes){ (const uint8_t *)row, strcspn(row, "\n") }, &names, &line);
        if (line.verdict == ATARI_LINE_TAKEN || line.verdict == ATARI_LINE_REFUSED)
            buf_add(&lines, line.bytes, line.size);
    }
    atari_program_write(&names, buf_bytes(&lines), &file);
    snprintf(name, sizeof name, "%u.bas", seed);
    compare(c, (struct named_bytes){ name, buf_bytes(&file) }, true);
    atari_names_free(&names);
    buf_free(&text);
    buf_free(&lines);
    buf_free(&file);
}

static void print_results(const struct comparison *c)
{
    puts("statement     count   our time over the original's");
    for (unsigned i = 0; i < STMT_COUNT; i++) {
        if (c->times[i].count != 0)
            printf("%-10s %8u   %.3f\n", i == STMT_IMPLIED_LET ? "(LET)" : atari_statement_names[i],
                   c->times[i].count, c->times[i].ours / c->times[i].original);
    }
    printf("%u programs: %u take the same path; of those, %u leave the same tables and screen, and "
           "%u take the same time within 5%%\n",
           c->programs, c->same_paths, c->same_memories, c->same_times);
}

static struct named_bytes read_named(const char *path, struct buf *file, struct diag *diag)
{
    file->len = 0;
    file_read(path, file, diag);
    return (struct named_bytes){ path, buf_bytes(file) };
}

static bool read_seed(const char *text, long *seed)
{
    return parse_number(text, strlen(text), seed);
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "atari_basic", .stream = stderr);
    struct machine_setup setup = { .model = atari_family.models[0], .seed = -1 };
    struct comparison c = { .original = setup, .ours = setup };
    struct buf os = { 0 }, basic = { 0 }, file = { 0 };
    long first, last;

    if (argc == 2 && read_seed(argv[1], &first)) {
        generate_atari_program((unsigned)first, &file);
        fputs(buf_str(&file), stdout);
        return 0;
    }
    if (argc < 4) {
        fputs("usage: atari_basic OS.rom BASIC.rom [--same-os] FILE... | FIRST LAST\n", stderr);
        return STATUS_USAGE;
    }
    c.original.rom = read_named(argv[1], &os, &diag);
    c.original.cart = read_named(argv[2], &basic, &diag);

    int next = 3;
    if (strcmp(argv[next], "--same-os") == 0) {
        c.ours.rom = c.original.rom;
        next++;
    }
    if (argc - next == 2 && read_seed(argv[next], &first) && read_seed(argv[next + 1], &last)) {
        for (long seed = first; seed <= last && diag.status == 0; seed++)
            compare_generated(&c, (unsigned)seed);
    } else {
        for (; next < argc && diag.status == 0; next++)
            compare(&c, read_named(argv[next], &file, &diag), false);
    }
    print_results(&c);
    return c.programs == 0 || c.same_paths < c.programs ? STATUS_BAD_INPUT : (int)diag.status;
}
