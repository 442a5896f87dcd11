/* Compares our ZX81 firmware with the original ROM. docs/accuracy.md has the results. */
#include <math.h>

#include "player/machines/zx81/monitor/monitor.h"
#include "tests/compare/zx80/command.h"
#include "tests/compare/zx81/generate.h"

#define PATIENCE 6000 /* frames */
#define MOST_ANSWERS 6
#define ALLOWED_ERROR 0.05

static bool start(struct trial *t)
{
    t->setup.model = "zx81";
    t->setup.media = (struct named_bytes){ "generated", buf_bytes(&t->file) };
    return pair_start(&t->pair, t->setup);
}

static void make_file(struct trial *t, bool is_fast)
{
    zx81_make_file(buf_str(&t->listing), is_fast, t->setup.ram_kb != 0, &t->file);
}

static struct zx81 *side_of(const struct trial *t, enum side side)
{
    return (struct zx81 *)t->pair.machines[side];
}

/* The other system variables are the interpreter's scratch, or count frames. */
static const char *memory_difference(const struct trial *t)
{
    static const uint16_t kept[][2] = {
        { ZX81_ERR_NR, ZX81_FLAGS }, { ZX81_ERR_SP, ZX81_DEST },  { ZX81_E_LINE, ZX81_CH_ADD },
        { ZX81_STKBOT, ZX81_BREG },  { ZX81_DF_SZ, ZX81_LAST_K }, { ZX81_OLDPPC, ZX81_FLAGX },
        { ZX81_SEED, ZX81_FRAMES },  { ZX81_COORDS, ZX81_PR_CC }, { ZX81_COLUMN, ZX81_CDFLAG },
    };
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        if (!pair_same_memory(&t->pair, kept[i][0], kept[i][1]))
            return "system variables";
    }
    return pair_same_memory(&t->pair, ZX81_PROGRAM, zx81_word(side_of(t, OURS), ZX81_STKBOT))
               ? NULL
               : "memory";
}

static enum verdict judge(struct trial *t, bool is_at_rest)
{
    if (!is_at_rest)
        return UNDECIDED;
    t->difference = pair_visible_difference(&t->pair);
    if (t->difference == NULL && t->pair.machines[OURS]->watch.is_waiting)
        t->difference = memory_difference(t);
    return t->difference == NULL ? SAME : DIFFERENT;
}

/* Types the codes and NEWLINE, comparing after each. */
static enum verdict type_line(struct trial *t, struct buf *codes)
{
    enum verdict verdict = SAME;
    buf_add_byte(codes, ZX81_NEWLINE);
    for (size_t i = 0; i < codes->len && verdict == SAME; i++)
        verdict = judge(t, pair_type(&t->pair, codes->data[i], PATIENCE));
    buf_free(codes);
    return verdict;
}

static enum verdict play(struct trial *t)
{
    enum verdict verdict = judge(t, start(t) && pair_settle(&t->pair, PATIENCE));
    for (unsigned i = 0; i < MOST_ANSWERS && verdict == SAME; i++) {
        struct machine_status status = machine_status(&t->pair.machines[OURS]->board.machine);
        if (status.activity != ACTIVITY_WANTS_LINE)
            break;
        struct buf text = { 0 };
        struct buf codes = { 0 };
        zx81_generate_answer(&t->generator, !status.wants_number, &text);
        zx81_encode(buf_str(&text), &codes);
        buf_free(&text);
        verdict = type_line(t, &codes);
    }
    return verdict;
}

/* One in four has 2K, and so a display file that grows. */
static enum verdict try_generated(struct trial *t)
{
    t->setup.ram_kb = generate_below(&t->generator, 4) == 0 ? 2 : 0;
    t->generator.line_count = t->setup.ram_kb != 0 ? 8 : 0;
    zx81_generate_program(&t->generator, &t->listing);
    make_file(t, generate_below(&t->generator, 4) > 0);
    return play(t);
}

/* Pads the program until its variables leave little of 2K free. */
static enum verdict try_little_room(struct trial *t)
{
    t->setup.ram_kb = 2;
    t->generator.line_count = 6;
    zx81_generate_program(&t->generator, &t->listing);
    make_file(t, true);
    size_t wanted = 2048 - 290 - generate_below(&t->generator, 160);
    buf_add_str(&t->listing, "920 REM ");
    buf_fill(&t->listing, 'X', wanted - MIN(wanted, t->file.len + 6));
    buf_add_byte(&t->listing, '\n');
    make_file(t, true);
    return play(t);
}

static enum verdict try_editing(struct trial *t)
{
    static const uint8_t editing[] = { ZX81_UP,   ZX81_UP,    ZX81_DOWN, ZX81_DOWN,  ZX81_LEFT,
                                       ZX81_LEFT, ZX81_RIGHT, ZX81_EDIT, ZX81_RUBOUT };
    struct generator *g = &t->generator;
    enum verdict verdict = try_generated(t);
    for (unsigned line = 0; line < 4 && verdict == SAME; line++) {
        struct buf text = { 0 };
        struct buf keys = { 0 };
        for (unsigned digits = generate_below(g, 4); digits > 0; digits--)
            buf_add_byte(&text, '1' + generate_below(g, 8));
        if (generate_below(g, 4) > 0)
            zx81_generate_statement(g, &text);
        zx81_encode(buf_str(&text), &keys);
        buf_free(&text);
        for (unsigned count = generate_below(g, 2) * generate_below(g, 6); count > 0; count--)
            buf_add_byte(&keys, editing[generate_below(g, COUNT_OF(editing))]);
        verdict = type_line(t, &keys);
    }
    return verdict;
}

static enum verdict try_calls(struct trial *t)
{
    zx81_generate_calls(&t->generator, &t->listing);
    make_file(t, generate_below(&t->generator, 2) > 0);
    return play(t);
}

/* Time */

/* Notes when each statement starts, and the screen as it was at one of them. */
struct statement_log {
    struct tracer tracer; /* first, so that the two pointers are one */
    const struct machine *machine;
    VEC(uint64_t) times;
    size_t wanted;
    struct screen screen;
};

static void log_statement(struct tracer *tracer, uint32_t place, uint64_t cycles)
{
    struct statement_log *log = (struct statement_log *)tracer;
    (void)place;
    VEC_PUSH(&log->times, cycles);
    if (log->times.count == log->wanted)
        log->machine->family->screen(log->machine, &log->screen);
}

static void log_run(struct statement_log *log, struct machine *machine, unsigned frames)
{
    log->tracer.step = log_statement;
    log->machine = machine;
    for (; frames > 0 && machine_status(machine).activity == ACTIVITY_RUNNING; frames--) {
        machine_step(machine, &(struct frame_output){ .tracer = &log->tracer });
        if (log->wanted > 0 && log->times.count >= log->wanted)
            break;
    }
}

static struct {
    unsigned count, within;
    double total, worst;
} statement_errors;

/* In SLOW a statement may or may not straddle a picture, so only FAST can time each by itself. */
static enum verdict time_program(struct trial *t, bool is_fast)
{
    struct statement_log logs[SIDES] = { 0 };
    t->generator.is_careful = true;
    t->setup.video = generate_below(&t->generator, 2) == 0 ? VIDEO_PAL : VIDEO_NTSC;
    t->setup.ram_kb = generate_below(&t->generator, 4) == 0 ? 2 : 0;
    t->generator.line_count = t->setup.ram_kb != 0 ? 8 : 0;
    zx81_generate_program(&t->generator, &t->listing);
    make_file(t, is_fast);
    if (!start(t))
        return UNDECIDED;
    for (enum side side = OURS; side < SIDES; side++)
        log_run(&logs[side], &t->pair.machines[side]->board.machine, PATIENCE);
    const uint64_t *ours = logs[OURS].times.items;
    const uint64_t *original = logs[ORIGINAL].times.items;
    size_t last = MIN(logs[OURS].times.count, logs[ORIGINAL].times.count) - 1;
    for (size_t i = 0; i < last && is_fast; i++) {
        double error =
            fabs((double)(ours[i + 1] - ours[i]) / (double)(original[i + 1] - original[i]) - 1);
        statement_errors.count++;
        statement_errors.within += error <= ALLOWED_ERROR;
        statement_errors.total += error;
        statement_errors.worst = MAX(statement_errors.worst, error);
    }
    t->error = fabs((double)(ours[last] - ours[0]) / (double)(original[last] - original[0]) - 1);
    t->difference = "time";
    for (enum side side = OURS; side < SIDES; side++)
        VEC_FREE(&logs[side].times);
    return t->error <= ALLOWED_ERROR ? SAME : DIFFERENT;
}

static enum verdict try_fast(struct trial *t)
{
    return time_program(t, true);
}

static enum verdict try_slow(struct trial *t)
{
    return time_program(t, false);
}

/* Real files */

#define PLAYED_FRAMES 750
#define MOST_TURNS 8

static void press(struct machine *machine, const char *text)
{
    struct buf codes = { 0 };
    zx81_encode(text, &codes);
    if (machine_status(machine).activity == ACTIVITY_WANTS_LINE)
        buf_add_byte(&codes, ZX81_NEWLINE);
    else
        codes.len = 1;
    for (size_t i = 0; i < codes.len; i++) {
        zx81_family.type(machine, codes.data[i]);
        /* The last key is left to the run that follows, so that its statements are counted. */
        for (unsigned frame = 0;
             i + 1 < codes.len && frame < PATIENCE && zx81_family.is_typing(machine); frame++)
            machine_step(machine, NULL);
    }
    for (unsigned frame = 0;
         frame < PLAYED_FRAMES && activity_is_waiting(machine_status(machine).activity); frame++)
        machine_step(machine, NULL);
    buf_free(&codes);
}

/* One that still runs after the same time is compared there, and failing that at the same
 * statement. */
static enum verdict judge_running(struct trial *t, struct machine *before[SIDES], size_t count)
{
    struct statement_log logs[SIDES] = { 0 };
    for (enum side side = OURS; side < SIDES; side++) {
        logs[side].wanted = count;
        log_run(&logs[side], before[side], 2 * PLAYED_FRAMES);
        VEC_FREE(&logs[side].times);
    }
    bool is_same = memcmp(logs[OURS].screen.cells, logs[ORIGINAL].screen.cells,
                          sizeof logs->screen.cells) == 0;
    t->difference = is_same ? "at the same statement" : "screen";
    return is_same ? SAME : DIFFERENT;
}

static enum verdict take_turn(struct trial *t)
{
    struct machine *before[SIDES];
    struct statement_log logs[SIDES] = { 0 };
    struct buf screens[SIDES] = { 0 };
    bool is_running = false;
    bool runs_basic = true; /* both have started a statement in the last second */
    for (enum side side = OURS; side < SIDES; side++) {
        struct machine *machine = &t->pair.machines[side]->board.machine;
        before[side] = machine_copy(machine);
        log_run(&logs[side], machine, PLAYED_FRAMES);
        runs_basic &= logs[side].times.count > 0 &&
                      machine->cycles <
                          logs[side].times.items[logs[side].times.count - 1] + machine->clock_hz;
        is_running |= machine_status(machine).activity == ACTIVITY_RUNNING;
        screen_text(machine, &screens[side]);
    }
    enum verdict verdict =
        bytes_equal(buf_bytes(&screens[OURS]), buf_bytes(&screens[ORIGINAL])) ? SAME : DIFFERENT;
    t->difference = verdict == SAME ? NULL : "screen";
    if (t->pair.machines[OURS]->watch.activity == ACTIVITY_BEYOND) {
        t->difference = t->pair.machines[OURS]->watch.message;
        verdict = UNDECIDED;
    } else if (verdict == DIFFERENT && is_running && runs_basic) {
        verdict = judge_running(t, before, MIN(logs[OURS].times.count, logs[ORIGINAL].times.count));
    }
    for (enum side side = OURS; side < SIDES; side++) {
        free(before[side]);
        VEC_FREE(&logs[side].times);
        buf_free(&screens[side]);
    }
    return verdict;
}

/* Plays for 15 seconds, and again after each answer. A run that exits 3 on ours is undecided. */
static enum verdict try_real_file(struct trial *t)
{
    static const char *const answers[] = { "1", "Y", "5", "2", "N", "A", "3", "8" };
    t->setup.seed = 1;
    t->difference = "it does not load";
    if (!start(t))
        return UNDECIDED;
    enum verdict verdict = take_turn(t);
    for (unsigned turn = 0; turn < MOST_TURNS && verdict == SAME; turn++) {
        struct machine_status status = machine_status(&t->pair.machines[OURS]->board.machine);
        if (!activity_is_waiting(status.activity) ||
            !activity_is_waiting(
                machine_status(&t->pair.machines[ORIGINAL]->board.machine).activity))
            break;
        bool is_unfit = status.wants_number && !is_digit(answers[turn][0]);
        for (enum side side = OURS; side < SIDES; side++)
            press(&t->pair.machines[side]->board.machine, is_unfit ? "4" : answers[turn]);
        verdict = take_turn(t);
    }
    return verdict;
}

int main(int argc, char **argv)
{
    static const struct trial_kind kinds[] = {
        { "programs", try_generated },
        { "tight", try_little_room },
        { "editor", try_editing },
        { "calls", try_calls },
        { "fast", try_fast },
        { "slow", try_slow },
        { NULL, NULL },
    };
    int status =
        compare_main(&(struct comparison){ "zx81-compare", kinds, try_real_file }, argc, argv);
    if (statement_errors.count > 0)
        printf(
            "%u of %u statements are within 5%%: off by %.2f%% on average, and %.1f%% at worst\n",
            statement_errors.within, statement_errors.count,
            100 * statement_errors.total / statement_errors.count, 100 * statement_errors.worst);
    return status;
}
