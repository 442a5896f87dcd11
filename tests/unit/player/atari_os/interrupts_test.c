#include "tests/unit/player/atari_os/rig.h"

enum {
    WARMST = 0x08,
    POKMSK = 0x10,
    RTCLOK = 0x12,
    ATRACT = 0x4D,
    DRKMSK = 0x4E,
    VTIMR1 = 0x0210,
    CDTMV1 = 0x0218,
    CDTMA1 = 0x0226,
    CDTMF3 = 0x022A,
    PADDL0 = 0x0270,
    STICK0 = 0x0278,
    PTRIG0 = 0x027C,
    STRIG0 = 0x0284,
    COLOR4 = 0x02C8,
    AUDF1 = 0xD200,
    IRQEN = 0xD20E,
    SETVBV = 0xE45C,
    DEFERRED_BLANK = 7,
};

static void set_vblank(struct machine *machine, unsigned which, unsigned value)
{
    os_call(machine, SETVBV, (struct registers){ .a = which, .x = value >> 8, .y = value });
}

static void the_clock_carries_and_dims_an_idle_screen(void **state)
{
    os_run(*state, 1);
    os_poke(*state, RTCLOK + 1, 0xFF);
    os_poke(*state, RTCLOK + 2, 0xFE);
    os_poke(*state, ATRACT, 127);
    os_run(*state, 1);
    assert_int_equal(os_peek(*state, DRKMSK), 0xFE);
    os_run(*state, 2);
    assert_int_equal(os_peek(*state, RTCLOK), 1);
    assert_int_equal(machine_peek_word(*state, RTCLOK + 1), 0x0100);
    assert_int_equal(os_peek(*state, DRKMSK), 0xF6);
    os_hold_key(*state, "A", 2);
    assert_int_equal(os_peek(*state, DRKMSK), 0xFE);
}

/* The first two call a routine, and the others clear a flag. */
static void each_timer_ends_once_and_on_time(void **state)
{
    for (unsigned timer = 0; timer < 5; timer++) {
        unsigned witness = timer < 2 ? TIMER_CALLS : CDTMF3 + 2 * (timer - 2);

        os_poke_word(*state, CDTMA1 + 2 * (timer % 2), TIMER_ROUTINE);
        os_poke(*state, witness, 0xFF);
        set_vblank(*state, timer + 1, 260);

        unsigned left = machine_peek_word(*state, CDTMV1 + 2 * timer);
        assert_in_range(left, 258, 260);
        os_run(*state, left - 1);
        assert_int_equal(os_peek(*state, witness), 0xFF);
        os_run(*state, 1);
        assert_int_equal(os_peek(*state, witness), 0);
        os_run(*state, 3);
        assert_int_equal(os_peek(*state, witness), 0);
    }
}

static void critical_code_holds_off_the_second_stage(void **state)
{
    set_vblank(*state, DEFERRED_BLANK, BLANK_ROUTINE);
    for (unsigned critic = 0; critic < 2; critic++) {
        os_poke(*state, CRITIC, critic);
        os_poke(*state, BLANK_CALLS, 0);
        os_poke(*state, RTCLOK + 2, 0);
        os_run(*state, 5);
        assert_int_equal(os_peek(*state, RTCLOK + 2), 5);
        assert_int_equal(os_peek(*state, BLANK_CALLS), critic ? 0 : 5);
    }
}

static void colours_reach_the_chips(void **state)
{
    static struct picture picture;

    os_poke(*state, COLOR4, 0x36);
    os_run(*state, 1);
    machine_picture(*state, &picture);
    assert_int_equal(picture.pixels[picture.width * 2 + picture.width / 2], 0x36);
}

static void controllers_are_copied_for_four_ports(void **state)
{
    struct machine *machine = *state;

    machine->inputs.joysticks[0] = JOY_UP;
    machine->inputs.joysticks[1] = JOY_RIGHT | JOY_FIRE;
    os_run(machine, 3);
    for (unsigned port = 0; port < 4; port++) {
        assert_int_equal(os_peek(machine, STICK0 + port), port % 2 ? 7 : 14);
        assert_int_equal(os_peek(machine, STRIG0 + port), port % 2 ? 0 : 1);
        assert_int_equal(os_peek(machine, PTRIG0 + 2 * port), 1);
        assert_int_equal(os_peek(machine, PTRIG0 + 2 * port + 1), port % 2 ? 0 : 1);
        assert_int_equal(os_peek(machine, PADDL0 + 2 * port), 228);
    }
}

static void a_pokey_timer_goes_through_its_vector(void **state)
{
    os_poke_word(*state, VTIMR1, IRQ_ROUTINE);
    os_poke(*state, AUDF1, 255);
    os_run(*state, 1);
    os_poke(*state, POKMSK, 0xC1);
    os_poke(*state, IRQEN, 0xC1);
    os_run(*state, 24); /* of 29,868 cycles, at 256 * 28 a call */
    assert_in_range(os_peek(*state, IRQ_CALLS), 99, 101);
}

static void reset_keeps_the_program_and_renews_the_os(void **state)
{
    os_graphics(*state, 7);
    set_vblank(*state, DEFERRED_BLANK, BLANK_ROUTINE);
    os_poke(*state, BUFFER, 0x55);
    os_poke(*state, 0x80, 0x66);
    os_hold_key(*state, "RESET", 1);
    os_poke(*state, BLANK_CALLS, 0);
    os_run(*state, 10);
    assert_int_equal(os_peek(*state, WARMST), 0xFF);
    assert_int_equal(os_peek(*state, DINDEX), 0);
    assert_int_equal(os_peek(*state, BLANK_CALLS), 0);
    assert_int_equal(os_peek(*state, BUFFER), 0x55);
    assert_int_equal(os_peek(*state, 0x80), 0x66);
    assert_int_equal(os_cio(*state, 0, CIO_PUT_LINE, "A"), 1);
}

/* Times one stay in the ROM, from an entry. */
struct stopwatch {
    struct tracer tracer;
    uint32_t entry;
    uint64_t started, cycles;
};

static void time_step(struct tracer *tracer, uint32_t place, uint64_t cycles)
{
    struct stopwatch *watch = (struct stopwatch *)tracer;

    if (place == watch->entry && watch->started == 0)
        watch->started = cycles;
    else if (place < 0xC000 && watch->started != 0 && watch->cycles == 0)
        watch->cycles = cycles - watch->started;
}

/* With the screen off, only 9 refreshes in 114 cycles are not the CPU's. */
static void assert_cost(struct machine *machine, unsigned entry, unsigned on_an_atari)
{
    struct stopwatch watch = { .tracer = { time_step }, .entry = entry };

    machine_step(machine, &(struct frame_output){ .tracer = &watch.tracer });
    assert_in_range(watch.cycles * 105 / 114, on_an_atari * 96 / 100, on_an_atari * 104 / 100);
}

static void what_paces_games_costs_as_on_an_atari(void **state)
{
    os_graphics(*state, 2 + FULL_SCREEN);
    os_poke(*state, SDMCTL, 0);
    os_run(*state, 2);
    assert_cost(*state, machine_peek_word(*state, 0xFFFA), 778);
    os_begin_cio(*state, SCREEN_CHANNEL, CIO_GET_BYTES, 0, 0);
    assert_cost(*state, CIOV, 1070);
    os_begin_cio(*state, SCREEN_CHANNEL, CIO_PUT_BYTES, 0, 'A');
    assert_cost(*state, CIOV, 1440);
    os_graphics(*state, 0);
    os_poke(*state, SDMCTL, 0);
    os_run(*state, 2);
    os_begin_cio(*state, 0, CIO_PUT_BYTES, 0, 'A');
    assert_cost(*state, CIOV, 2171);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        os_test(the_clock_carries_and_dims_an_idle_screen),
        os_test(each_timer_ends_once_and_on_time),
        os_test(critical_code_holds_off_the_second_stage),
        os_test(colours_reach_the_chips),
        os_test(controllers_are_copied_for_four_ports),
        os_test(a_pokey_timer_goes_through_its_vector),
        os_test(reset_keeps_the_program_and_renews_the_os),
        os_test(what_paces_games_costs_as_on_an_atari),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
