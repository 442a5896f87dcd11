#include "tests/compare/zx80/trial.h"

#include <string.h>

#include "zx80tok/zx80/zx80.h"

#define PATIENCE 1500 /* frames */
#define MOST_ANSWERS 6
#define KEY_TABLE 0x6C
#define KEY_TABLE_SIZE 78

static void link_listing(struct trial *t)
{
    struct arena arena = { 0 };
    struct diag quiet = { 0 };
    struct text text = { 0 };
    struct zx80_program program = { 0 };
    struct zx80_dialect dialect = { &zx80tok_zx80_basic, .notation = NOTATION_PLAIN };
    const struct source *source = source_new(&arena, "", buf_str(&t->listing), t->listing.len);
    text_add_span(&text, (struct span){ source, 0, source->len });
    zx80tok_parse(&program, &dialect, &text, NULL, &quiet);
    t->file.len = 0;
    zx80tok_link_zx80(&program, &t->file);
    zx80tok_free_program(&program);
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
        if (machine_status(&m->board.machine).activity != ACTIVITY_WANTS_LINE)
            break;
        struct buf answer = { 0 };
        generate_answer(&t->generator, zx80_peek(m, zx80_word(m, ZX80_E_LINE)) == ZX80_QUOTE,
                        &answer);
        verdict = type_line(t, &answer);
    }
    return verdict;
}

enum verdict try_program(struct trial *t)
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

enum verdict try_tight(struct trial *t)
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

static enum verdict edit(struct trial *t, enum verdict verdict)
{
    for (unsigned line = 0; line < 6 && verdict == SAME; line++) {
        struct buf keys = { 0 };
        if (t->pair.machines[OURS]->watch.report >= 0)
            buf_add_byte(&keys, ZX80_NEWLINE); /* a report swallows a key */
        generate_keys(&t->generator, &keys);
        verdict = type_line(t, &keys);
    }
    return verdict;
}

enum verdict try_editor(struct trial *t)
{
    return edit(t, try_program(t));
}

enum verdict try_tight_editor(struct trial *t)
{
    return edit(t, try_tight(t));
}

/* The marker and the cursor's letter are compared after each key, so for each start of the line. */
enum verdict try_syntax(struct trial *t)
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

/* Files made by other tools hold lines that the editor would refuse. */
enum verdict try_refused(struct trial *t)
{
    struct buf line = { 0 };
    generate_program(&t->generator, &t->listing);
    generate_statement(&t->generator, &line);
    generate_slips(&t->generator, &line);
    struct buf text = { 0 };
    const char *listing = buf_str(&t->listing);
    const char *body = strstr(listing, "\n100 ") + 1;
    buf_printf(&text, "%.*s#!line 95 ", (int)(body - listing), listing);
    for (size_t i = 0; i < line.len; i++)
        buf_printf(&text, "\\%02X", line.data[i]);
    buf_printf(&text, "\n%s", body);
    buf_free(&line);
    buf_free(&t->listing);
    t->listing = text;
    link_listing(t);
    return play(t);
}

enum verdict try_timing(struct trial *t)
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

/* Machine code runs in step on both, so the pictures must match at every look. */
static enum verdict play_game(struct trial *t)
{
    enum {
        FIRST_LOOK = 4,
        LOOKS = 100,
        CYCLES_BETWEEN = 100000
    };
    for (unsigned look = FIRST_LOOK; look <= LOOKS; look++) {
        uint64_t key = (uint64_t)1 << generate_below(&t->generator, ZX80_KEY_SPACE);
        if (!pair_play(&t->pair, (uint64_t)look * CYCLES_BETWEEN,
                       look > FIRST_LOOK && look % 2 != 0 ? key : 0))
            return judge(t, pair_settle(&t->pair, PATIENCE));
        if (pair_pictures_differ(&t->pair)) {
            t->difference = "picture";
            return DIFFERENT;
        }
    }
    return SAME;
}

enum verdict try_file(struct trial *t)
{
    static const char *const answers[] = { "1", "4A00", "25/12/1980", "Y", "C", "7", "C9", "" };
    t->setup.seed = -1;
    if (!start(t))
        return UNDECIDED;
    struct zx80 *ours = t->pair.machines[OURS];
    const uint8_t *rom = t->pair.machines[ORIGINAL]->board.rom;
    if (memcmp(&ours->board.rom[KEY_TABLE], &rom[KEY_TABLE], KEY_TABLE_SIZE) != 0) {
        t->difference = "key table";
        return DIFFERENT;
    }
    /* Only as data: for the font, and for the games that take its bytes as random numbers. */
    memcpy(ours->board.rom, rom, sizeof ours->board.rom);
    enum verdict verdict = play_game(t);
    for (unsigned i = 0; i < MOST_ANSWERS && verdict == SAME; i++) {
        if (machine_status(&ours->board.machine).activity != ACTIVITY_WANTS_LINE)
            break;
        struct buf codes = { 0 };
        bool is_string = zx80_peek(ours, zx80_word(ours, ZX80_E_LINE)) == ZX80_QUOTE;
        const char *answer = answers[is_string ? (i + 1) % COUNT_OF(answers) : 0];
        zx80_charset.read(answer, strlen(answer), &codes);
        verdict = type_line(t, &codes);
    }
    return verdict;
}

void end_trial(struct trial *t)
{
    pair_free(&t->pair);
    buf_free(&t->listing);
    buf_free(&t->file);
}
