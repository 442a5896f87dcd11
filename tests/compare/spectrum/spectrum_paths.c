/*
 * spectrum_paths ROM ROM TAPE...: runs every distinct program on the tapes under two firmwares,
 * and says where they part. Both get the same keys and the same clock, counted in statements.
 */
#include <string.h>
#include <zlib.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "common/media/tape.h"
#include "player/machine/machine.h"
#include "player/machines/spectrum/monitor/monitor.h"

enum {
    STATEMENTS = 5000,
    LONGEST_STATEMENT = 3000, /* frames */
    LONG_RUN = 100,           /* statements */
    STATEMENTS_PER_KEY = 7,
    SYS_SCR_CT = 23692,
};

struct course {
    size_t count;
    uint32_t steps[STATEMENTS];
    char ending[240];
    struct buf state; /* the variables and the screen, at the end */
    bool calls_rom;
};

struct totals {
    unsigned programs, same_path, same_state;
    unsigned long_runs, long_same_path;
};

static uint32_t scramble(uint32_t number)
{
    return number * 2654435761U >> 12;
}

/* Starting each statement at the top of a frame keeps the interrupt out of nearly all of them. */
static void set_clock_and_keys(struct spectrum *zx, size_t count)
{
    static const char keys[] = "0123456789abcdefghijklmnopqrstuvwxyz11225678qaopyy";
    uint32_t choice = scramble(count / STATEMENTS_PER_KEY);
    char key = keys[choice / 2 % (sizeof keys - 1)];
    zx->board.cpu.clock = ULA_INTERRUPT_TIME;
    spectrum_poke_word(&zx->board, SYS_FRAMES, count);
    spectrum_poke(&zx->board, SYS_SCR_CT, UINT8_MAX);
    spectrum_poke(&zx->board, SYS_LAST_K, key);
    zx->board.machine.inputs.keys[0] = 0;
    if (choice & 1 && zx->watch.keyword != TOKEN_INPUT)
        zx->board.machine.inputs.keys[0] = 1ULL << spectrum_family.find_key((char[]){ key, 0 });
}

static void answer(struct machine *machine, size_t count, unsigned *typed)
{
    struct machine_status status = machine_status(machine);
    const char *answers = status.wants_number ? "1122334589" : "yyna123bs";
    struct spectrum *zx = (struct spectrum *)machine;
    if (!activity_is_waiting(zx->watch.activity) || spectrum_family.is_typing(machine))
        return;
    machine->inputs.keys[0] = 0;
    if (status.activity == ACTIVITY_PAGING || (*typed)++ % 2 != 0)
        spectrum_family.type(machine, TYPE_ENTER);
    else
        spectrum_family.type(machine, answers[scramble(count + *typed) % strlen(answers)]);
}

static bool run_statement(struct spectrum *zx, size_t count)
{
    static const struct frame_output nothing;
    unsigned typed = 0;
    set_clock_and_keys(zx, count);
    for (unsigned frame = 0; frame < LONGEST_STATEMENT; frame++) {
        if (spectrum_advance(zx, &nothing) == EVENT_STATEMENT)
            return true;
        if (activity_is_over(zx->watch.activity))
            break;
        answer(&zx->board.machine, count, &typed);
    }
    return false;
}

static void follow(struct named_bytes rom, struct bytes tap, struct course *course)
{
    struct machine_setup setup = { .model = "48k", .media = { "", tap }, .rom = rom, .seed = 1 };
    struct machine *machine = spectrum_family.start(&setup, &(struct diag){ 0 });
    struct spectrum *zx = (struct spectrum *)machine;
    *course = (struct course){ .ending = "does not load" };
    if (machine == NULL)
        return;
    do
        course->steps[course->count++] = zx->watch.line << 8 | zx->watch.statement;
    while (course->count < STATEMENTS && run_statement(zx, course->count));

    struct machine_status status = machine_status(machine);
    bool over = activity_is_over(status.activity);
    snprintf(course->ending, sizeof course->ending, "%s",
             !over                    ? "goes on"
             : status.code[0] != '\0' ? status.code
                                      : status.message);
    course->calls_rom = zx->watch.has_called_rom;
    spectrum_family.variables(machine, &course->state);
    screen_text(machine, &course->state);
    free(machine);
}

static void compare(const struct course *a, const struct course *b, const char *name,
                    struct totals *totals)
{
    size_t shared = 0;
    while (shared < a->count && shared < b->count && a->steps[shared] == b->steps[shared])
        shared++;
    bool same_path = shared == a->count && shared == b->count && strcmp(a->ending, b->ending) == 0;
    bool same_state = same_path && bytes_equal(buf_bytes(&a->state), buf_bytes(&b->state));
    totals->programs++;
    totals->same_path += same_path;
    totals->same_state += same_state;
    totals->long_runs += a->count >= LONG_RUN;
    totals->long_same_path += a->count >= LONG_RUN && same_path;
    if (same_state)
        return;
    uint32_t last = shared > 0 ? a->steps[shared - 1] : 0;
    printf("%s%s: %s after %u:%u (step %zu); %s / %s\n", name,
           a->calls_rom ? " (calls the ROM)" : "",
           same_path ? "other screen or variables" : "OTHER PATH", last >> 8, last & 0xFF, shared,
           a->ending, b->ending);
}

static struct named_bytes roms[2];
static struct totals totals[2]; /* by whether the program calls the ROM */
static VEC(uint32_t) seen;

static bool starts_program(const struct tape *tape, size_t block)
{
    struct tape_header header;
    return block + 1 < tape->blocks.count &&
           tape_header_read(tape->blocks.items[block].data, &header) && header.type == TAPE_PROGRAM;
}

/* A program is told by its bytes and those of the code after it, since many share a loader. */
static bool is_new(const struct tape *tape, size_t first)
{
    uint32_t crc = 0;
    for (size_t i = first + 1; i < tape->blocks.count && !starts_program(tape, i); i++) {
        if (tape->blocks.items[i].data.len > 0)
            crc = crc32(crc, tape->blocks.items[i].data.data, tape->blocks.items[i].data.len);
    }
    for (size_t i = 0; i < seen.count; i++) {
        if (seen.items[i] == crc)
            return false;
    }
    VEC_PUSH(&seen, crc);
    return true;
}

/* The tape from one program's header on. */
static void try_program(const struct tape *tape, size_t first, const char *path)
{
    static struct course a, b;
    struct buf tap = { 0 }, name = { 0 };
    for (size_t i = first; i < tape->blocks.count; i++) {
        if (tape->blocks.items[i].data.len > 0 && tape->blocks.items[i].data.len <= UINT16_MAX)
            tap_add_data(&tap, tape->blocks.items[i].data);
    }
    follow(roms[0], buf_bytes(&tap), &a);
    follow(roms[1], buf_bytes(&tap), &b);
    buf_printf(&name, "%s, block %zu", path, first + 1);
    if (a.count > 0 || b.count > 0)
        compare(&a, &b, buf_str(&name), &totals[a.calls_rom]);
    buf_free(&a.state);
    buf_free(&b.state);
    buf_free(&tap);
    buf_free(&name);
}

static void try_tape(const char *path, struct diag *diag)
{
    struct buf file = { 0 };
    struct tape tape = { 0 };
    if (file_read(path, &file, diag))
        tape_read(&tape, path, buf_bytes(&file), &(struct diag){ 0 });
    for (size_t i = 0; i + 1 < tape.blocks.count; i++) {
        if (starts_program(&tape, i) && is_new(&tape, i))
            try_program(&tape, i, path);
    }
    tape_free(&tape);
    buf_free(&file);
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "spectrum_paths", .stream = stderr);
    struct buf files[2] = { 0 };
    if (argc < 4) {
        fputs("usage: spectrum_paths ROM ROM TAPE...\n", stderr);
        return STATUS_USAGE;
    }
    for (size_t i = 0; i < 2; i++) {
        file_read(argv[1 + i], &files[i], &diag);
        roms[i] = (struct named_bytes){ argv[1 + i], buf_bytes(&files[i]) };
    }
    for (int i = 3; i < argc && diag.errors == 0; i++)
        try_tape(argv[i], &diag);
    for (size_t i = 0; i < 2; i++) {
        printf("%u programs %s the ROM with USR: %u take the same path, and %u also end with the "
               "same screen and variables\n",
               totals[i].programs, i == 0 ? "do not call" : "call", totals[i].same_path,
               totals[i].same_state);
        printf("  %u of them run %d statements or more: %u take the same path\n",
               totals[i].long_runs, LONG_RUN, totals[i].long_same_path);
        buf_free(&files[i]);
    }
    VEC_FREE(&seen);
    return diag.status;
}
