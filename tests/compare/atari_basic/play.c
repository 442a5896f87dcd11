/*
 * The clock, RANDOM, collisions, the joystick and the keys all go by the count of statements. So
 * two BASICs that do the same take the same path, even if one is a few cycles ahead when an
 * interrupt comes.
 */
#include "tests/compare/atari_basic/play.h"

#include <stdio.h>

#include "common/charset/atari.h"
#include "player/machines/atari/monitor/monitor.h"
#include "tests/compare/atari_basic/generate.h"

#define FRAME_LIMIT 12000
#define STATEMENTS_PER_TICK 6
#define STATEMENTS_PER_MOVE 150

/* A statement that has lasted this many frames may be waiting for the clock. */
#define LONG_STATEMENT 20

enum {
    RTCLOK = 0x12,
    SAVMSC = 0x58,
    RAMTOP = 0x6A,
    STICK0 = 0x0278,
    PTRIG0 = 0x027C,
    STRIG0 = 0x0284,
};

static struct {
    struct atari_monitor *monitor; /* NULL until the program starts */
    struct played_program *play;
    const struct played_program *model;
    uint32_t noise;
    unsigned frames_in_statement;
    uint64_t statement_start;
    bool has_waited;
} now;

static void move_clock(int ticks)
{
    uint8_t *clock = &now.monitor->atari.cpu.memory[RTCLOK];
    uint32_t time = (uint32_t)((clock[0] << 16 | get_be16(clock + 1)) + ticks);

    for (int i = 0; i < 3; i++)
        clock[i] = (uint8_t)(time >> (16 - 8 * i));
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
uint8_t __real_pokey_read(const struct pokey *pokey, unsigned reg, uint64_t time);
uint8_t __wrap_pokey_read(const struct pokey *pokey, unsigned reg, uint64_t time);
uint8_t __real_gtia_read(const struct gtia *gtia, unsigned reg);
uint8_t __wrap_gtia_read(const struct gtia *gtia, unsigned reg);
enum m6502_stop __real_m6502_run(struct m6502 *cpu, const struct m6502_bus *bus, uint64_t deadline);
enum m6502_stop __wrap_m6502_run(struct m6502 *cpu, const struct m6502_bus *bus, uint64_t deadline);

uint8_t __wrap_pokey_read(const struct pokey *pokey, unsigned reg, uint64_t time)
{
    if (reg != POKEY_RANDOM)
        return __real_pokey_read(pokey, reg, time);
    now.noise = now.noise * 1664525 + 1013904223;
    return (uint8_t)(now.noise >> 24);
}

/* What has collided by a statement depends on where the beam is, so the second play is told. */
uint8_t __wrap_gtia_read(const struct gtia *gtia, unsigned reg)
{
    uint8_t value = __real_gtia_read(gtia, reg);
    size_t count = now.monitor != NULL ? now.play->path.count : 0;

    if (reg >= GTIA_TRIG0 || count == 0)
        return value;
    if (now.model != NULL && count <= now.model->path.count)
        value = now.model->path.items[count - 1].collisions[reg];
    return now.play->path.items[count - 1].collisions[reg] = value;
}

/* Takes away the tick that the vertical blank is about to add. */
enum m6502_stop __wrap_m6502_run(struct m6502 *cpu, const struct m6502_bus *bus, uint64_t deadline)
{
    if (now.monitor != NULL && cpu->nmi_at <= cpu->time - cpu->poll_lag &&
        now.monitor->atari.antic.line >= VERTICAL_BLANK_LINE &&
        ++now.frames_in_statement <= LONG_STATEMENT)
        move_clock(-1);
    return __real_m6502_run(cpu, bus, deadline);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* The caps lock is on, so a letter needs no SHIFT. */
static void press(uint8_t character)
{
    int code = atari_keys_code_for(character);

    now.monitor->atari.cpu.memory[OS_CH] =
        (uint8_t)(is_letter(character) ? code & ~KEY_SHIFT : code);
}

/* The chips and the OS's copies change at once, and the next frame then finds them as they are. */
static void make_move(size_t move)
{
    static const uint8_t sticks[] = { 0, JOY_FIRE,  JOY_LEFT, JOY_UP | JOY_FIRE,
                                      0, JOY_RIGHT, JOY_DOWN };
    static const char keys[] = " 1Y\x9B"
                               "A2N";
    struct atari *atari = &now.monitor->atari;
    uint8_t stick = sticks[move % COUNT_OF(sticks)], *memory = atari->cpu.memory;
    bool starts = move % 3 == 1;

    atari->machine.inputs = (struct inputs){ .joysticks = { stick } };
    if (starts)
        inputs_press(&atari->machine.inputs, atari_family.find_key("START"));
    atari->gtia.console_keys = starts;
    atari->pia.ports[PIA_A].pulled_low = stick & ~JOY_FIRE;
    gtia_set_triggers(&atari->gtia, (atari->gtia.triggers & ~1U) | (stick >= JOY_FIRE));
    memory[STICK0] = memory[STICK0 + 2] = ~stick & (JOY_FIRE - 1);
    memory[PTRIG0] = memory[PTRIG0 + 4] = !(stick & JOY_LEFT);
    memory[PTRIG0 + 1] = memory[PTRIG0 + 5] = !(stick & JOY_RIGHT);
    memory[STRIG0] = memory[STRIG0 + 2] = stick < JOY_FIRE;
    if (move % 2 == 1)
        press((uint8_t)keys[move / 2 % strlen(keys)]);
}

static void copy_memory(struct buf *copy, unsigned start, unsigned end)
{
    copy->len = 0;
    buf_add(copy, &now.monitor->atari.cpu.memory[start], MAX(start, end) - start);
}

static void note_statement(struct tracer *tracer, uint32_t place, uint64_t cycles)
{
    const struct atari *atari = &now.monitor->atari;
    struct played_program *play = now.play;
    size_t count = play->path.count;
    struct atari_statement statement;

    (void)tracer;
    if (count == STATEMENT_LIMIT)
        return;
    if (count > 0 && !now.has_waited)
        play->path.items[count - 1].cycles = cycles - now.statement_start;
    atari_basic_find_statement(atari, now.monitor->basic.line_address, now.monitor->basic.end,
                               &statement);
    VEC_PUSH(&play->path, (struct played_statement){ .place = place, .token = statement.token });
    copy_memory(&play->tables, atari_word(atari, VNTP), atari_word(atari, MEMTOP));
    copy_memory(&play->screen, atari_word(atari, SAVMSC), atari->cpu.memory[RAMTOP] << 8U);

    move_clock((count % STATEMENTS_PER_TICK == 0) -
               (int)(MAX(now.frames_in_statement, LONG_STATEMENT) - LONG_STATEMENT));
    if (count % STATEMENTS_PER_MOVE == 0)
        make_move(count / STATEMENTS_PER_MOVE);
    now.noise = (uint32_t)(count * count * 2654435761U);
    now.frames_in_statement = 0;
    now.statement_start = cycles;
    now.has_waited = false;
}

static void choose_answer(struct machine_status status, bool is_generated, unsigned count,
                          struct buf *answer)
{
    static const char *const numbers[] = { "1", "2", "5", "10", "3" };
    static const char *const words[] = { "Y", "1", "A", "N", "YES", "2", "" };

    if (is_generated)
        generate_atari_answer(count, answer);
    else if (status.wants_number)
        buf_add_str(answer, numbers[count % COUNT_OF(numbers)]);
    else
        buf_add_str(answer, words[count % COUNT_OF(words)]);
    if (status.activity == ACTIVITY_WANTS_LINE || answer->len == 0)
        buf_add_byte(answer, ATARI_EOL);
    else
        answer->len = 1;
}

bool play_program(const struct machine_setup *setup, bool is_generated,
                  const struct played_program *model, struct played_program *play)
{
    struct machine *machine = atari_family.start(setup, &(struct diag){ 0 });
    struct frame_output output = { .tracer = &(struct tracer){ .step = note_statement } };
    struct buf answer = { 0 };
    unsigned answers = 0;

    if (machine == NULL)
        return false;
    now.monitor = (struct atari_monitor *)machine;
    now.play = play;
    now.model = model;
    now.frames_in_statement = 0;
    memset(&now.monitor->atari.cpu.memory[RTCLOK], 0, 3);
    for (size_t typed = 0; machine->frames < FRAME_LIMIT && play->path.count < STATEMENT_LIMIT;) {
        struct machine_status status = machine_status(machine);

        if (activity_is_over(status.activity)) {
            snprintf(play->ending, sizeof play->ending, "%s in line %d: %s", status_code(&status),
                     status.line, status.message);
            break;
        }
        if (activity_is_waiting(status.activity) && now.monitor->waiting.call != ACTIVITY_RUNNING) {
            if (typed == answer.len) {
                typed = answer.len = 0;
                choose_answer(status, is_generated, answers++, &answer);
            }
            press(answer.data[typed++]);
            now.has_waited = true;
        }
        machine_step(machine, &output);
    }
    now.monitor = NULL;
    buf_free(&answer);
    free(machine);
    return true;
}

void played_program_free(struct played_program *play)
{
    VEC_FREE(&play->path);
    buf_free(&play->tables);
    buf_free(&play->screen);
}
