/* What the Fuse vectors leave out: interrupts, traps, Q, and block instructions in mid-repeat. */
#include <string.h>

#include "tests/unit/player/z80_rig.h"
#include "tests/unit/support/unit.h"

#define ORIGIN 0x2800
#define STACK 0x9000

static struct z80_rig rig;

static void load(const char *code, size_t len)
{
    rig = (struct z80_rig){ .trap = -1, .vector = 0xFF, .cpu = { .pc = ORIGIN, .sp = STACK } };
    memcpy(rig.memory + ORIGIN, code, len);
}

#define LOAD(code) load(code, sizeof(code) - 1)

static void step(unsigned count)
{
    while (count-- > 0)
        z80_rig_run(&rig, rig.cpu.clock + 1);
}

static uint16_t stack_top(void)
{
    return get_le16(rig.memory + rig.cpu.sp);
}

static void each_interrupt_mode_has_its_target_and_time(void **state)
{
    static const struct {
        uint8_t mode, vector;
        uint16_t target;
        uint32_t time;
    } cases[] = { { 0, 0xD7, 0x10, 13 }, { 1, 0xD7, 0x38, 13 }, { 2, 0xFF, 0x1234, 19 } };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        LOAD("");
        put_le16(rig.memory + 0x80FF, 0x1234);
        rig.cpu.i = 0x80;
        rig.cpu.interrupt_mode = cases[i].mode;
        rig.vector = cases[i].vector;
        rig.interrupt = rig.cpu.iff1 = rig.cpu.iff2 = true;
        step(1);
        assert_int_equal(rig.cpu.pc, cases[i].target);
        assert_int_equal(rig.cpu.wz, cases[i].target);
        assert_int_equal(rig.cpu.clock, cases[i].time);
        assert_int_equal(rig.cpu.r, 1);
        assert_int_equal(stack_top(), ORIGIN);
        assert_false(rig.cpu.iff1 || rig.cpu.iff2);
    }
}

static void no_interrupt_follows_ei_or_a_prefix(void **state)
{
    (void)state;
    LOAD("\xFB\xFB\xDD\xFD\xDD\xFD\x23"); /* EI; EI; INC IY behind three more prefixes */
    rig.interrupt = true;
    while (rig.cpu.sp == STACK && rig.cpu.clock < 100)
        step(1);
    assert_int_equal(stack_top(), ORIGIN + 7);
    assert_int_equal(rig.cpu.iy, 1);
    assert_int_equal(rig.cpu.ix, 0);
}

static void endless_prefixes_do_not_outlast_the_run(void **state)
{
    (void)state;
    LOAD("");
    memset(rig.memory, 0xDD, sizeof rig.memory);
    z80_rig_run(&rig, 1000);
    assert_int_equal(rig.cpu.clock, 1000);
}

static void halt_refreshes_until_an_interrupt(void **state)
{
    (void)state;
    LOAD("\xFB\x76");
    rig.cpu.r = 0xFE;
    z80_rig_run(&rig, 38);
    assert_true(rig.cpu.halted);
    assert_int_equal(rig.cpu.clock, 40);
    assert_int_equal(rig.cpu.r, 0x88);
    rig.interrupt = true;
    step(1);
    assert_false(rig.cpu.halted);
    assert_int_equal(stack_top(), ORIGIN + 2);
}

static void an_interrupt_after_ld_a_i_clears_parity(void **state)
{
    (void)state;
    LOAD("\xFB\xED\x57");
    rig.interrupt = true;
    step(2);
    assert_true(rig.cpu.f & Z80_PV);
    step(1);
    assert_false(rig.cpu.f & Z80_PV);
}

static void a_trap_fires_once_each_time_round(void **state)
{
    (void)state;
    LOAD("\x06\x03\x3C\x10\xFD\x76"); /* LD B,3; INC A; DJNZ back; HALT */
    rig.trap = ORIGIN + 2;
    unsigned traps = 0;
    while (z80_rig_run(&rig, 1000)) {
        assert_int_equal(rig.cpu.pc, rig.trap);
        assert_int_equal(rig.cpu.a, traps++);
    }
    assert_int_equal(traps, 3);
}

static void scf_keeps_y_and_x_only_after_an_instruction_without_flags(void **state)
{
    (void)state;
    LOAD("\xFE\x28\x37"); /* CP 28h; SCF */
    step(2);
    assert_int_equal(rig.cpu.f & (Z80_Y | Z80_X), 0);
    LOAD("\xFE\x28\x00\x37");
    step(3);
    assert_int_equal(rig.cpu.f & (Z80_Y | Z80_X), Z80_Y | Z80_X);
}

static void a_repeat_shows_pc_in_the_flags(void **state)
{
    static const struct {
        const char *name, *code;
        uint16_t bc;
        uint8_t byte, flags;
    } cases[] = {
        { "LDIR", "\xED\xB0", 0x0002, 0x00, 0x2C },
        { "CPDR", "\xED\xB9", 0x0002, 0x01, 0xBE },
        { "INIR, no carry", "\xED\xB2", 0x0A40, 0x0A, 0x28 },
        { "INIR, counting down", "\xED\xB2", 0x1180, 0xF0, 0x3B },
        { "INIR, counting up", "\xED\xB2", 0x10F0, 0x70, 0x39 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        load(cases[i].code, 2);
        rig.cpu.bc = cases[i].bc;
        rig.port_value = rig.memory[0] = cases[i].byte;
        step(1);
        if (rig.cpu.f != cases[i].flags || rig.cpu.pc != ORIGIN || rig.cpu.wz != ORIGIN + 1)
            fail_msg("%s: F is %02X, WZ %04X", cases[i].name, rig.cpu.f, rig.cpu.wz);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_interrupt_mode_has_its_target_and_time),
        cmocka_unit_test(no_interrupt_follows_ei_or_a_prefix),
        cmocka_unit_test(endless_prefixes_do_not_outlast_the_run),
        cmocka_unit_test(halt_refreshes_until_an_interrupt),
        cmocka_unit_test(an_interrupt_after_ld_a_i_clears_parity),
        cmocka_unit_test(a_trap_fires_once_each_time_round),
        cmocka_unit_test(scf_keeps_y_and_x_only_after_an_instruction_without_flags),
        cmocka_unit_test(a_repeat_shows_pc_in_the_flags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
