/*
 * spectrum_paths ROM ROM TAPE...: runs every distinct program on the tapes under two firmwares,
 * and says where they part. Both get the same keys and the same clock, counted in statements.
 * If either ROM is the 2068's two in one file, both machines are 2068s.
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
    uint32_t digests[STATEMENTS]; /* of the picture and the variables, as each statement starts */
    char ending[240];
    struct buf state;  /* the variables and the screen, at the end */
    struct buf output; /* the picture and the sound chip's registers, likewise */
    bool calls_rom, is_beyond;
};

struct totals {
    unsigned programs, same_path, same_state, same_output;
    unsigned beyond; /* of those that take another path, as the second firmware admits */
    unsigned long_runs, long_same_path;
};

static struct named_bytes roms[2];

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
    zx->board.typed_keys = 0;
    zx->board.cpu.clock = ULA_INTERRUPT_TIME;
    spectrum_poke_word(&zx->board, SYS_FRAMES, count);
    spectrum_poke(&zx->board, SYS_SCR_CT, UINT8_MAX);
    spectrum_poke(&zx->board, SYS_LAST_K, key);
    zx->board.machine.inputs.keys[0] = 0;
    for (size_t i = 0; i < 2 && zx->board.is_timex; i++)
        zx->board.machine.inputs.joysticks[i] = scramble(choice + i) % (2 * JOY_FIRE);
    if (choice & 1 && zx->watch.keyword != TOKEN_INPUT && zx->watch.keyword != TOKEN_SAVE)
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
        if (zx->watch.reporting) /* each editor would show the key in its own way */
            zx->board.machine.inputs.keys[0] = 0;
        answer(&zx->board.machine, count, &typed);
    }
    return false;
}

static uint32_t digest(const struct spectrum_board *board)
{
    uint16_t start = spectrum_word(board, SYS_VARS), end = spectrum_word(board, SYS_E_LINE);
    uint32_t crc = crc32(0, board->memory + ULA_BITMAP, ULA_SCREEN_END - ULA_BITMAP);
    return crc32(crc, board->memory + start, end > start ? end - start : 0);
}

static void follow(struct named_bytes rom, struct bytes tap, struct course *course)
{
    bool is_timex = MAX(roms[0].bytes.len, roms[1].bytes.len) > SPECTRUM_ROM_SIZE;
    struct machine_setup setup = { is_timex ? "ts2068" : "48k", .media = { "", tap }, .rom = rom,
                                   .seed = 1 };
    struct machine *machine = spectrum_family.start(&setup, &(struct diag){ 0 });
    struct spectrum *zx = (struct spectrum *)machine;
    *course = (struct course){ .ending = "does not load" };
    if (machine == NULL)
        return;
    do {
        course->digests[course->count] = digest(&zx->board);
        course->steps[course->count++] = zx->watch.line << 8 | zx->watch.statement;
    } while (course->count < STATEMENTS && run_statement(zx, course->count));

    struct machine_status status = machine_status(machine);
    bool over = activity_is_over(status.activity);
    snprintf(course->ending, sizeof course->ending, "%s",
             !over                    ? "goes on"
             : status.code[0] != '\0' ? status.code
                                      : status.message);
    course->calls_rom = zx->watch.has_called_rom;
    course->is_beyond = status.activity == ACTIVITY_BEYOND;
    buf_add(&course->output, zx->board.memory + ULA_BITMAP, ULA_SCREEN_END - ULA_BITMAP);
    buf_add(&course->output, zx->board.speaker.ay.registers, AY_REGISTER_COUNT);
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
    bool same_output = same_state && bytes_equal(buf_bytes(&a->output), buf_bytes(&b->output));
    totals->programs++;
    totals->same_output += same_output;
    totals->beyond += !same_path && b->is_beyond;
    totals->same_path += same_path;
    totals->same_state += same_state;
    totals->long_runs += a->count >= LONG_RUN;
    totals->long_same_path += a->count >= LONG_RUN && same_path;
    if (same_output)
        return;
    size_t alike = 0;
    while (alike < shared && a->digests[alike] == b->digests[alike])
        alike++;
    uint32_t last = alike > 0 ? a->steps[alike - 1] : 0;
    printf("%s%s: %s; they part at %u:%u (step %zu); %s / %s\n", name,
           a->calls_rom ? " (calls the ROM)" : "",
           same_state  ? "other picture or sound"
           : same_path ? "other screen or variables"
                       : "OTHER PATH",
           last >> 8, last & 0xFF, alike, a->ending, b->ending);
}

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
    buf_free(&a.output);
    buf_free(&b.output);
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
    /* The glyphs that differ would hide all other differences in a picture. */
    if (files[0].len >= SPECTRUM_ROM_SIZE && files[1].len == SPECTRUM_ROM_SIZE)
        memcpy(files[1].data + ROM_GLYPHS, files[0].data + ROM_GLYPHS,
               SPECTRUM_ROM_SIZE - ROM_GLYPHS);
    for (int i = 3; i < argc && diag.errors == 0; i++)
        try_tape(argv[i], &diag);
    for (size_t i = 0; i < 2; i++) {
        printf("%u programs %s the ROM with USR: %u take the same path, and %u also end with the "
               "same screen and variables\n",
               totals[i].programs, i == 0 ? "do not call" : "call", totals[i].same_path,
               totals[i].same_state);
        printf(
            "  %u also have the same picture and sound; of the other paths, %u end with status 3\n",
            totals[i].same_output, totals[i].beyond);
        printf("  %u of them run %d statements or more: %u take the same path\n",
               totals[i].long_runs, LONG_RUN, totals[i].long_same_path);
        buf_free(&files[i]);
    }
    VEC_FREE(&seen);
    return diag.status;
}
