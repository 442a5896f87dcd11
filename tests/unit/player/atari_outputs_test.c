/* Random programs that hammer the chips must run alike, whatever the host asks to be made. */
#include "tests/unit/support/unit.h"

#include <string.h>

#include "tests/unit/player/atari_bare.h"

#define PROGRAMS 120
#define STEPS 300
#define FRAMES 6
#define LOG 0x0400
#define SHAPES 0x8000 /* both the font and the objects */

static uint32_t seed;

static unsigned below(unsigned limit)
{
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) % limit;
}

static unsigned any_register(void)
{
    static const unsigned bases[] = { PIA_BASE,  POKEY_BASE,     ANTIC_BASE, GTIA_BASE,
                                      GTIA_BASE, GTIA_BASE + 16, POKEY_BASE, ANTIC_BASE };

    return bases[below(COUNT_OF(bases))] + below(16);
}

/* Adds a register to a running sum, so that no value read is ever overwritten unseen. */
static void add_to_log(struct buf *code, unsigned address, unsigned entry)
{
    code_absolute(code, LDA, address);
    code_absolute(code, ADC, LOG + entry);
    code_absolute(code, STA, LOG + entry);
}

static void add_step(struct buf *code, unsigned step)
{
    unsigned kind = below(10);

    if (kind < 4)
        code_store(code, any_register(), below(4) == 0 ? 0 : below(256));
    else if (kind < 7)
        add_to_log(code, any_register(), step);
    else if (kind == 7)
        code_store(code, GTIA(HITCLR), 0);
    else if (kind == 8)
        code_copy(code, POKEY(RANDOM), 0x4000 + below(0x8000));
    else
        code_delay(code, 2 + below(60));
}

/* Leaves the chips alone for whole lines, so that the machine takes its short cuts. */
static void add_calm_step(struct buf *code, unsigned step)
{
    unsigned kind = below(12);

    if (kind < 3) {
        code_store(code, GTIA(COLPM0) + below(9), below(256));
    } else if (kind < 6) {
        code_copy(code, POKEY(RANDOM), SHAPES + below(0x400));
    } else if (kind < 9) {
        add_to_log(code, GTIA_BASE + below(16), step);
        if (below(2) == 0)
            code_store(code, GTIA(HITCLR), 0);
    } else if (kind == 9) {
        code_store(code, GTIA(HPOSP0) + below(8), below(256));
    } else {
        code_delay(code, 2 + below(250));
    }
}

static void show_calm_screen(struct atari *atari)
{
    uint8_t list[64];

    for (size_t i = 0; i < sizeof list; i++)
        list[i] = (uint8_t)((below(2) ? 5 + 2 * below(2) : 2 + below(14)) |
                            (below(8) << 4 & ~LIST_LOAD) | (below(4) == 0 ? LIST_INTERRUPT : 0));
    bare_show(atari, list, sizeof list, (uint8_t)(0x2D + below(3) + 0x10 * below(2)));
    atari_poke(atari, ANTIC(CHBASE), SHAPES >> 8);
    atari_poke(atari, ANTIC(PMBASE), SHAPES >> 8);
    atari_poke(atari, ANTIC(NMIEN), 0xC0);
    atari_poke(atari, GTIA(GRACTL), 3);
    atari_poke(atari, POKEY(SKCTL), 3);
}

static struct machine *start_random_program(bool calm)
{
    struct atari *atari = bare_start((struct machine_setup){ .video = below(3) });
    struct buf code = { 0 };

    for (unsigned address = BARE_FONT; address < ROM_START; address++)
        atari->cpu.memory[address] = below(3) == 0 ? 0 : (uint8_t)below(256);
    if (calm)
        show_calm_screen(atari);
    for (unsigned step = 0; step < (calm ? STEPS / 4 : STEPS); step++)
        (calm ? add_calm_step : add_step)(&code, step);
    code_absolute(&code, JMP, BARE_CODE);
    bare_run(atari, &code, NULL);
    return &atari->machine;
}

static void ignore_step(struct tracer *tracer, uint32_t place, uint64_t cycles)
{
    (void)tracer, (void)place, (void)cycles;
}

static bool run_alike(const struct machine *a, const struct machine *b)
{
    const struct m6502 *one = &((const struct atari *)a)->cpu;
    const struct m6502 *other = &((const struct atari *)b)->cpu;

    return one->time == other->time && one->pc == other->pc && a->audible == b->audible &&
           a->program_cycles == b->program_cycles &&
           memcmp(one->memory, other->memory, ROM_START) == 0;
}

static void no_output_changes_the_run(void **state)
{
    static struct picture picture;
    static struct sound sound;
    static struct tracer tracer = { .step = ignore_step };
    const struct frame_output outputs[] = { { .picture = &picture },
                                            { .sound = &sound },
                                            { .tracer = &tracer } };
    (void)state;
    for (unsigned program = 0; program < PROGRAMS; program++) {
        seed = program;

        struct machine *plain = start_random_program(program % 2), *others[COUNT_OF(outputs)];
        for (size_t i = 0; i < COUNT_OF(outputs); i++)
            others[i] = machine_copy(plain);
        for (unsigned frame = 0; frame < FRAMES; frame++) {
            machine_step(plain, NULL);
            for (size_t i = 0; i < COUNT_OF(outputs); i++) {
                machine_step(others[i], &outputs[i]);
                if (!run_alike(plain, others[i]))
                    fail_msg("program %u, frame %u, output %zu", program, frame, i);
            }
        }
        for (size_t i = 0; i < COUNT_OF(outputs); i++)
            free(others[i]);
        free(plain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(no_output_changes_the_run) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
