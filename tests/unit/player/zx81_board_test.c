/* The ZX81's scan lines, NMI and WAIT, under small programs of our own in place of a ROM. */
#include "tests/unit/support/unit.h"

#include "player/machines/zx81/hardware/board.h"

#define LINES 100

/* Its NMI routine counts in B and takes 14 T-states. */
static struct zx80_board *board_with(const uint8_t *program, size_t len)
{
    struct zx80_board *board = memory_alloc(sizeof *board);
    memcpy(board->rom, program, len);
    memcpy(board->rom + Z80_NMI_ADDRESS, "\x04\xC9", 2); /* INC B; RET */
    board->ram_mask = 0x3FF;
    board->tv.has_steady_lines = true;
    board->next_sync = TV_LINE_CYCLES;
    z80_reset(&board->cpu);
    board->cpu.sp = 0x4400;
    return board;
}

static void run_until(struct zx80_board *board, uint32_t until)
{
    while (zx81_board_run(board, until))
        board->in_program = (board->cpu.pc & ZX81_RAM) != 0;
}

static void each_line_raises_an_nmi_while_they_are_on(void **state)
{
    static const struct {
        const char *name;
        uint8_t program[8];
        unsigned nmis;
    } cases[] = {
        { "never switched on", { 0x18, 0xFE }, 0 },
        { "OUT to FE", { 0, 0, 0, 0, 0xD3, 0xFE, 0x18, 0xFE }, LINES },
        { "and to FD after one", { 0xE3, 0xD3, 0xFE, 0x76, 0xD3, 0xFD, 0x76 }, 1 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct zx80_board *board = board_with(cases[i].program, sizeof cases[i].program);
        run_until(board, LINES * TV_LINE_CYCLES + 100);
        if (board->cpu.bc >> 8 != cases[i].nmis)
            fail_msg("%s: %u NMIs", cases[i].name, board->cpu.bc >> 8U);
        free(board);
    }
}

static void wait_takes_part_of_each_line(void **state)
{
    (void)state;
    /* OUT (FE),A, and then INC DE; JP in a loop of 16 T-states. */
    struct zx80_board *board = board_with(BYTES("\0\0\0\0\xD3\xFE\x13\xC3\x06\x00"));
    run_until(board, TV_LINE_CYCLES + 100);
    unsigned before = board->cpu.de;
    run_until(board, (1 + LINES) * TV_LINE_CYCLES + 100);
    /* Of 207, the NMI takes 11, its routine 14, and WAIT another 14. */
    assert_in_range(board->cpu.de - before, LINES * 168 / 16 - 1, LINES * 168 / 16 + 1);
    free(board);
}

static void a_halted_cpu_goes_on_at_a_fixed_point_of_the_line(void **state)
{
    /* OUT (FE),A; an instruction of 4, 7, 6 or 13 T-states; HALT. */
    static const uint8_t delays[][3] = { { 0x00 }, { 0x7E }, { 0x13 }, { 0x3A } };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(delays); i++) {
        struct zx80_board *board = board_with(BYTES("\0\0\0\0\xD3\xFE...\x76"));
        memcpy(board->rom + 6, delays[i], 3);
        board->traps[Z80_NMI_ADDRESS] = true;
        assert_true(zx81_board_run(board, 2 * TV_LINE_CYCLES));
        assert_int_equal(board->cpu.clock, TV_LINE_CYCLES + 28);
        free(board);
    }
}

static void reading_the_keys_starts_no_sync_pulse_while_nmis_are_on(void **state)
{
    (void)state;
    for (unsigned port = 0xFD; port <= 0xFE; port++) {
        struct zx80_board *board = board_with(BYTES("\0\0\0\0\xD3.\xDB\xFE\x18\xFE"));
        board->rom[5] = (uint8_t)port;
        run_until(board, 100);
        assert_int_equal(board->tv.in_sync, port == 0xFD);
        free(board);
    }
}

static void the_dots_come_from_wherever_i_points(void **state)
{
    static const struct {
        const char *name;
        uint8_t page, dots;
    } cases[] = {
        { "the font, by the character's code", 0x1E, 0x0F },
        { "RAM, by the refresh address", 0x41, 0x33 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct zx80_board *board = board_with(BYTES(""));
        board->ram[0] = 2;
        board->rom[0x1E00 + 2 * 8] = 0x0F;
        board->ram[0x105] = 0x33;
        board->cpu.i = cases[i].page;
        board->cpu.r = 5;
        board->cpu.pc = ZX81_RAM | ZX80_DISPLAY_ECHO;
        board->cpu.clock = 55; /* the first column */
        run_until(board, 56);
        if (board->tv.fields[0].pixels[0][4] != cases[i].dots)
            fail_msg("%s: %02X", cases[i].name, board->tv.fields[0].pixels[0][4]);
        free(board);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_raises_an_nmi_while_they_are_on),
        cmocka_unit_test(wait_takes_part_of_each_line),
        cmocka_unit_test(a_halted_cpu_goes_on_at_a_fixed_point_of_the_line),
        cmocka_unit_test(reading_the_keys_starts_no_sync_pulse_while_nmis_are_on),
        cmocka_unit_test(the_dots_come_from_wherever_i_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
