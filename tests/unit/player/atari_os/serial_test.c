#include "tests/unit/player/atari_os/rig.h"

enum {
    BRKKEY = 0x11,
    DSKTIM = 0x0246,
    DVSTAT = 0x02EA,
    DDEVIC = 0x0300,
    DUNIT,
    DCOMND,
    DSTATS,
    DBUFLO,
    DTIMLO = 0x0306,
    DBYTLO = 0x0308,
    DAUX1 = 0x030A,
    DSKINV = 0xE453,
    SIOV = 0xE459,
    SECTOR_SIZE = 128,
    RECEIVE = 0x40,
    SEND = 0x80,
};

static void request(struct machine *machine, unsigned unit, unsigned command, unsigned sector)
{
    os_poke(machine, DUNIT, unit);
    os_poke(machine, DCOMND, command);
    os_poke_word(machine, DBUFLO, BUFFER);
    os_poke_word(machine, DAUX1, sector);
}

static unsigned disk_call(struct machine *machine, unsigned command, unsigned sector)
{
    request(machine, 2, command, sector);
    return os_call(machine, DSKINV, (struct registers){ 0 }).y;
}

/* The machine serves SIOV itself, so this goes to where SIOV's jump leads. */
static void begin_on_the_wire(struct machine *machine, unsigned unit, unsigned command,
                              unsigned sector)
{
    request(machine, unit, command, sector);
    os_poke(machine, DDEVIC, 0x31);
    os_poke(machine, DSTATS, command == 'R' ? RECEIVE : SEND);
    os_poke(machine, DTIMLO, 7);
    os_poke_word(machine, DBYTLO, SECTOR_SIZE);
    os_begin(machine, machine_peek_word(machine, SIOV + 1), (struct registers){ 0 });
}

static unsigned on_the_wire(struct machine *machine, unsigned unit, unsigned command,
                            unsigned sector)
{
    begin_on_the_wire(machine, unit, command, sector);

    struct registers out = os_finish(machine);
    assert_int_equal(os_peek(machine, DSTATS), out.y);
    assert_int_equal(out.negative, out.y >= 128);
    assert_int_equal(os_peek(machine, CRITIC), 0);
    return out.y;
}

static void fill_buffer(struct machine *machine, unsigned step)
{
    for (unsigned i = 0; i <= SECTOR_SIZE; i++)
        os_poke(machine, BUFFER + i, i * step);
}

static void assert_buffer(const struct machine *machine, unsigned step)
{
    for (unsigned i = 0; i < SECTOR_SIZE; i++)
        assert_int_equal(os_peek(machine, BUFFER + i), i * step & 0xFF);
}

static void sectors_cross_the_wire_both_ways(void **state)
{
    fill_buffer(*state, 7);
    assert_int_equal(on_the_wire(*state, 2, 'W', 300), 1);
    fill_buffer(*state, 11);
    assert_int_equal(disk_call(*state, 'P', 720), 1);
    assert_int_equal(disk_call(*state, 'R', 300), 1);
    assert_buffer(*state, 7);
    assert_int_equal(on_the_wire(*state, 2, 'R', 720), 1);
    assert_buffer(*state, 11);
    assert_int_equal(os_peek(*state, BUFFER + SECTOR_SIZE), SECTOR_SIZE * 11 & 0xFF);
}

static void failures_on_the_wire_have_their_status(void **state)
{
    assert_int_equal(on_the_wire(*state, 4, 'R', 1), 138);
    assert_int_equal(on_the_wire(*state, 2, 'R', 721), 139);

    begin_on_the_wire(*state, 4, 'R', 1);
    os_hold_key(*state, "BREAK", 2);
    assert_int_equal(os_finish(*state).y, 128);
    assert_int_not_equal(os_peek(*state, BRKKEY), 0);
    assert_int_equal(on_the_wire(*state, 2, 'R', 1), 1);
}

static void status_and_format_fill_in_their_results(void **state)
{
    os_poke(*state, DSKTIM, 0);
    assert_int_equal(disk_call(*state, 'S', 0), 1);
    assert_int_equal(machine_peek_word(*state, DBYTLO), 4);
    assert_int_not_equal(os_peek(*state, DSKTIM), 0);
    assert_int_equal(os_peek(*state, DSKTIM), os_peek(*state, DVSTAT + 2));

    assert_int_equal(disk_call(*state, '!', 0), 1);
    assert_int_equal(os_peek(*state, DTIMLO), os_peek(*state, DSKTIM));
    assert_int_equal(machine_peek_word(*state, DBYTLO), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        os_test(sectors_cross_the_wire_both_ways),
        os_test(failures_on_the_wire_have_their_status),
        os_test(status_and_format_fill_in_their_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
