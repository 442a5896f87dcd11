/* Compares our ZX80 firmware with the original ROM. docs/zx80.md has the results. */
#include <string.h>

#include "common/base/file.h"
#include "common/zx80/syntax.h"
#include "tests/compare/zx80/generate.h"
#include "tests/compare/zx80/pair.h"
#include "zx80tok/parse.h"

static const char usage[] =
    "usage: zx80-compare ROM programs|tight|editor|syntax|timing COUNT [FIRST-SEED]\n"
    "       zx80-compare ROM files FILE...\n";

#define PATIENCE 1500 /* frames */
#define MOST_SHOWN 4
#define MOST_ANSWERS 6

struct trial {
    struct generator generator;
    struct machine_setup setup;
    struct buf listing, file;
    struct pair pair;
    const char *difference;
    double error; /* of our time, as a part of the original's */
};

enum verdict {
    SAME,
    DIFFERENT,
    OVERRUN,   /* different, after the original has overwritten its own screen */
    UNDECIDED, /* it does not load, or does not end */
};

static void link_listing(struct trial *t)
{
    struct arena arena = { 0 };
    struct diag quiet = { 0 };
    struct text text = { 0 };
    struct program program = { 0 };
    struct dialect dialect = { 0 };
    const struct source *source = source_new(&arena, "", buf_str(&t->listing), t->listing.len);
    text_add_span(&text, (struct span){ source, 0, source->len });
    parse_listing(&program, &dialect, &text, &quiet);
    t->file.len = 0;
    program_link(&program, &t->file, NULL, &quiet);
    program_free(&program);
    text_free(&text);
    arena_free(&arena);
}

static bool start(struct trial *t)
{
    t->setup.media = (struct named_bytes){ "generated", buf_bytes(&t->file) };
    return pair_start(&t->pair, t->setup);
}

static enum verdict judge(struct trial *t, bool is_at_rest)
{
    if (!is_at_rest)
        return UNDECIDED;
    t->difference = pair_difference(&t->pair);
    if (t->difference == NULL)
        return SAME;
    return t->pair.stack_overran ? OVERRUN : DIFFERENT;
}

/* Types a line and NEWLINE, comparing after each key. */
static enum verdict type_line(struct trial *t, struct buf *codes)
{
    enum verdict verdict = SAME;
    buf_add_byte(codes, ZX80_NEWLINE);
    for (size_t i = 0; i < codes->len && verdict == SAME; i++)
        verdict = judge(t, pair_type(&t->pair, codes->data[i], PATIENCE));
    buf_free(codes);
    return verdict;
}

static enum verdict play(struct trial *t)
{
    enum verdict verdict = judge(t, start(t) && pair_settle(&t->pair, PATIENCE));
    for (unsigned i = 0; i < MOST_ANSWERS && verdict == SAME; i++) {
        const struct zx80 *m = t->pair.machines[OURS];
        if (machine_status(&m->base).activity != ACTIVITY_WANTS_LINE)
            break;
        struct buf answer = { 0 };
        generate_answer(&t->generator, zx80_peek(m, zx80_word(m, ZX80_E_LINE)) == ZX80_QUOTE,
                        &answer);
        verdict = type_line(t, &answer);
    }
    return verdict;
}

static enum verdict try_program(struct trial *t)
{
    generate_program(&t->generator, &t->listing);
    link_listing(t);
    return play(t);
}

/* Pads the program until it leaves little of 1K free. */
static void fill_memory(struct trial *t)
{
    size_t wanted = 1024 - 70 - generate_below(&t->generator, 190);
    link_listing(t);
    if (t->file.len + 5 <= wanted) {
        buf_add_str(&t->listing, "9990 REM ");
        buf_fill(&t->listing, 'X', wanted - t->file.len - 4);
        buf_add_byte(&t->listing, '\n');
        link_listing(t);
    }
    t->setup.ram_kb = 1;
}

static enum verdict try_tight(struct trial *t)
{
    generate_program(&t->generator, &t->listing);
    fill_memory(t);
    return play(t);
}

static void generate_keys(struct generator *g, struct buf *keys)
{
    static const uint8_t editing[] = { ZX80_UP,   ZX80_UP,    ZX80_DOWN, ZX80_DOWN, ZX80_LEFT,
                                       ZX80_LEFT, ZX80_RIGHT, ZX80_HOME, ZX80_EDIT, ZX80_RUBOUT };
    for (unsigned digits = generate_below(g, 4); digits > 0; digits--)
        buf_add_byte(keys, ZX80_0 + 2 + generate_below(g, 8));
    if (generate_below(g, 4) > 0)
        generate_statement(g, keys);
    for (unsigned count = generate_below(g, 2) * generate_below(g, 8); count > 0; count--)
        buf_add_byte(keys, editing[generate_below(g, COUNT_OF(editing))]);
}

static enum verdict try_editor(struct trial *t)
{
    generate_program(&t->generator, &t->listing);
    link_listing(t);
    if (generate_below(&t->generator, 4) == 0)
        fill_memory(t);
    enum verdict verdict = play(t);
    for (unsigned line = 0; line < 6 && verdict == SAME; line++) {
        struct buf keys = { 0 };
        if (t->pair.machines[OURS]->watch.report >= 0)
            buf_add_byte(&keys, ZX80_NEWLINE); /* a report swallows a key */
        generate_keys(&t->generator, &keys);
        verdict = type_line(t, &keys);
    }
    return verdict;
}

/* The marker and the cursor's letter are compared after each key, so for each start of the line. */
static enum verdict try_syntax(struct trial *t)
{
    struct buf keys = { 0 };
    struct buf line = { 0 };
    link_listing(t);
    enum verdict verdict = play(t);
    generate_statement(&t->generator, &line);
    generate_slips(&t->generator, &line);
    buf_add(&keys, (const uint8_t[]){ ZX80_NEWLINE, ZX80_0 + 1 }, 2);
    buf_add(&keys, line.data, line.len);
    buf_free(&line);
    if (verdict == SAME)
        verdict = type_line(t, &keys);
    buf_free(&keys);
    return verdict;
}

static enum verdict try_timing(struct trial *t)
{
    t->generator.is_careful = true;
    generate_program(&t->generator, &t->listing);
    link_listing(t);
    if (!start(t))
        return UNDECIDED;
    double ours = (double)pair_time(&t->pair, OURS);
    double ratio = ours / (double)pair_time(&t->pair, ORIGINAL);
    t->error = ratio > 1 ? ratio - 1 : 1 - ratio;
    return judge(t, pair_settle(&t->pair, 1));
}

static void end_trial(struct trial *t)
{
    pair_free(&t->pair);
    buf_free(&t->listing);
    buf_free(&t->file);
}

static unsigned compare_generated(enum verdict (*try)(struct trial *), struct named_bytes rom,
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
    return counts[DIFFERENT];
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        enum verdict (*try)(struct trial *);
    } kinds[] = {
        { "programs", try_program }, { "tight", try_tight },   { "editor", try_editor },
        { "syntax", try_syntax },    { "timing", try_timing },
    };
    struct diag diag = { .program = "zx80-compare", .stream = stderr };
    struct buf rom = { 0 };
    long count = 0;
    long first = 1;
    int status = STATUS_USAGE;
    if (argc >= 4 && file_read(argv[1], &rom, &diag)) {
        struct named_bytes original = { argv[1], buf_bytes(&rom) };
        bool has_numbers = parse_number(argv[3], strlen(argv[3]), &count) && count > 0 &&
                           (argc == 4 || parse_number(argv[4], strlen(argv[4]), &first));
        for (size_t i = 0; has_numbers && i < COUNT_OF(kinds); i++) {
            if (strcmp(argv[2], kinds[i].name) == 0)
                status = compare_generated(kinds[i].try, original, count, first) > 0;
        }
    }
    if (status == STATUS_USAGE)
        fputs(usage, stderr);
    buf_free(&rom);
    return status;
}
