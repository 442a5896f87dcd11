/* ANTIC's hold on the CPU: DMA, WSYNC, VCOUNT and interrupts. */
#include "tests/unit/support/unit.h"

#include <string.h>

#include "tests/unit/player/atari_bare.h"

#define RESULT 0x0600

/* The figures are measured ones for the OS's screens, whose lists fetch a few bytes more. */
static void each_screen_leaves_the_cpu_its_cycles(void **state)
{
    static const struct {
        const char *name;
        uint8_t mode, rows, dmactl, more_list_bytes;
        enum video video;
        unsigned cycles;
    } cases[] = {
        { "off", 2, 24, 0x00, 0, VIDEO_NTSC, 27510 },
        { "GRAPHICS 0", 2, 24, 0x22, 3, VIDEO_NTSC, 19030 },
        { "GRAPHICS 0, PAL", 2, 24, 0x22, 3, VIDEO_PAL, 19030 + 5250 },
        { "GRAPHICS 0, narrow", 2, 24, 0x21, 3, VIDEO_NTSC, 20734 },
        { "GRAPHICS 17", 6, 24, 0x22, 3, VIDEO_NTSC, 23158 },
        { "GRAPHICS 18", 7, 12, 0x22, 3, VIDEO_NTSC, 23410 },
        { "GRAPHICS 18, players", 7, 12, 0x2E, 3, VIDEO_NTSC, 22210 },
        { "GRAPHICS 18, missiles", 7, 12, 0x26, 3, VIDEO_NTSC, 23410 - 240 },
        { "GRAPHICS 19", 8, 24, 0x22, 3, VIDEO_NTSC, 27238 },
        { "GRAPHICS 20", 9, 48, 0x22, 3, VIDEO_NTSC, 26974 },
        { "GRAPHICS 21", 10, 48, 0x22, 3, VIDEO_NTSC, 26494 },
        { "GRAPHICS 22", 11, 96, 0x22, 3, VIDEO_NTSC, 25486 },
        { "GRAPHICS 23", 13, 96, 0x22, 3, VIDEO_NTSC, 23566 },
        { "GRAPHICS 24", 15, 192, 0x22, 5, VIDEO_NTSC, 19628 },
        { "GRAPHICS 29", 5, 12, 0x22, 3, VIDEO_NTSC, 19426 },
        { "GRAPHICS 30", 12, 192, 0x22, 3, VIDEO_NTSC, 23470 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct atari *atari = bare_start((struct machine_setup){ .video = cases[i].video });
        uint8_t list[192];

        memset(list, cases[i].mode, sizeof list);
        bare_show(atari, list, cases[i].rows, cases[i].dmactl);

        uint64_t before = atari->line_time;
        bare_frame(atari, NULL);
        unsigned cycles = (unsigned)(atari->line_time - before) - cases[i].more_list_bytes;
        free(atari);
        if (cycles != cases[i].cycles)
            fail_msg("%s: %u cycles", cases[i].name, cycles);
    }
}

/* After WSYNC, an instruction has had one cycle and gets its second in cycle 105. */
static void registers_change_in_their_cycle(void **state)
{
    static const struct {
        const char *name;
        unsigned line, read_cycle, address;
        uint8_t value;
    } cases[] = {
        { "VCOUNT, just before", 5, 110, ANTIC(VCOUNT), 2 },
        { "VCOUNT", 5, 111, ANTIC(VCOUNT), 3 },
        { "VCOUNT past the end", 261, 111, ANTIC(VCOUNT), 131 },
        { "VCOUNT at the top", 261, 112, ANTIC(VCOUNT), 0 },
        { "NMIST, just before", 247, LINE_CYCLES + 6, ANTIC(NMIRES), 0x1F },
        { "NMIST", 247, LINE_CYCLES + 7, ANTIC(NMIRES), 0x5F },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct atari *atari = bare_start((struct machine_setup){ 0 });
        struct buf code = { 0 };

        code_store(&code, ANTIC(NMIRES), 0);
        code_wait_for_line(&code, cases[i].line - 1);
        code_store(&code, ANTIC(WSYNC), 0);
        code_store(&code, ANTIC(WSYNC), 0);
        code_delay(&code, cases[i].read_cycle - 107);
        code_copy(&code, cases[i].address, RESULT);
        bare_run(atari, &code, NULL);
        bare_frame(atari, NULL);

        uint8_t value = atari->cpu.memory[RESULT];
        free(atari);
        if (value != cases[i].value)
            fail_msg("%s: $%02X", cases[i].name, value);
    }
}

struct interrupts {
    struct tracer tracer;
    const struct atari *atari;
    struct buf lines;
};

static void note_handler(struct tracer *tracer, uint32_t place, uint64_t cycles)
{
    struct interrupts *seen = (struct interrupts *)tracer;

    if (place >= ROM_START)
        buf_printf(&seen->lines, "%u ",
                   (unsigned)(cycles % seen->atari->machine.cycles_per_frame / LINE_CYCLES));
}

static void interrupts_come_on_a_rows_last_line(void **state)
{
    static const struct {
        const char *lines;
        uint8_t list[4], vscrol, nmien;
    } cases[] = {
        { "", { 0x82, 0x8B, 0x00, 0x00 }, 0, 0x00 },
        { "15 17 248 ", { 0x82, 0x8B, 0x00, 0x00 }, 0, 0xC0 },
        { "248 ", { 0x82, 0x8B, 0x00, 0x00 }, 0, 0x40 },
        { "17 20 ", { 0x83, 0xA0, 0x00, 0x00 }, 0, 0x80 },
        { "12 20 24 32 ", { 0xA2, 0xA2, 0x82, 0x82 }, 3, 0x80 },
        { "14 ", { 0xAF, 0x00, 0x00, 0x00 }, 10, 0x80 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct atari *atari = bare_start((struct machine_setup){ 0 });
        struct interrupts seen = { { .step = note_handler }, atari, { 0 } };

        bare_show(atari, cases[i].list, sizeof cases[i].list, 0x22);
        atari_poke(atari, ANTIC(VSCROL), cases[i].vscrol);
        atari_poke(atari, ANTIC(NMIEN), cases[i].nmien);
        bare_run(atari, &(struct buf){ 0 }, NULL);
        machine_step(&atari->machine, &(struct frame_output){ .tracer = &seen.tracer });
        assert_string_equal(buf_str(&seen.lines), cases[i].lines);
        buf_free(&seen.lines);
        free(atari);
    }
}

/* The second write of an INC can miss the release that the first was in time for. */
static void wsync_waits_a_line_more_once_it_is_too_late(void **state)
{
    static const struct {
        unsigned write_cycle;
        uint8_t opcode, vcount;
    } cases[] = { { 103, STA, 2 }, { 104, STA, 3 }, { 103, INC, 2 }, { 104, INC, 3 } };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct atari *atari = bare_start((struct machine_setup){ 0 });
        unsigned refreshes = 9, length = cases[i].opcode == INC ? 6 : 4;
        struct buf code = { 0 };

        code_wait_for_line(&code, 4);
        code_store(&code, ANTIC(WSYNC), 0);
        code_delay(&code, LINE_CYCLES + cases[i].write_cycle - 103 - refreshes - length);
        code_absolute(&code, cases[i].opcode, ANTIC(WSYNC));
        code_copy(&code, ANTIC(VCOUNT), RESULT);
        bare_run(atari, &code, NULL);
        assert_int_equal(atari->cpu.memory[RESULT], cases[i].vcount);
        free(atari);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_screen_leaves_the_cpu_its_cycles),
        cmocka_unit_test(registers_change_in_their_cycle),
        cmocka_unit_test(interrupts_come_on_a_rows_last_line),
        cmocka_unit_test(wsync_waits_a_line_more_once_it_is_too_late),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
