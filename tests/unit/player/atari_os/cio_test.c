#include "tests/unit/player/atari_os/rig.h"

enum {
    CLOSED = 0xFF,
    READ = 4,
    WRITE = 8
};

static void misuse_has_its_status(void **state)
{
    static const struct {
        unsigned command;
        const char *text;
        unsigned aux1, status;
    } steps[] = {
        { CIO_CLOSE, "", 0, 1 },
        { CIO_GET_BYTES, "", 0, 131 },
        { CIO_PUT_BYTES, "", 0, 135 },
        { CIO_GET_BYTES, "", READ, 133 },
        { CIO_PUT_LINE, "A", WRITE, 133 },
        { 2, "", 0, 132 },
        { CIO_OPEN, "Q:\n", READ, 130 },
        { CIO_STATUS, "Q:\n", 0, 130 },
        { CIO_STATUS, "K:\n", 0, 1 },
        { CIO_OPEN, "K:\n", READ, 1 },
        { CIO_OPEN, "K:\n", READ, 129 },
        { CIO_PUT_BYTES, "A", READ, 135 },
        { CIO_GET_BYTES, "A", WRITE, 131 },
        { CIO_PUT_BYTES, "A", WRITE, 146 },
        { CIO_DRAW, "", READ, 146 },
        { CIO_CLOSE, "", 0, 1 },
        { CIO_OPEN, "P:\n", WRITE, 138 },
        { CIO_OPEN, "C:\n", READ, 129 },
        { CIO_CLOSE, "", 0, 1 },
        { CIO_OPEN, "C:\n", READ, 138 },
    };

    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        os_poke(*state, IOCB + IOCB_SIZE + ICAX1, steps[i].aux1);

        unsigned status = os_cio(*state, 1, steps[i].command, steps[i].text);
        if (status != steps[i].status || os_peek(*state, IOCB + IOCB_SIZE + ICSTA) != status)
            fail_msg("step %zu gave %u", i, status);
    }
    assert_int_equal(os_call(*state, CIOV, (struct registers){ .x = 1 }).y, 134);
    assert_int_equal(os_call(*state, CIOV, (struct registers){ .x = 128 }).y, 134);
}

static void a_line_stops_at_its_end_or_is_given_one(void **state)
{
    os_cio(*state, 0, CIO_PUT_LINE, "AB\nCD");
    assert_int_equal(os_moved(*state, 0), 3);
    os_cio(*state, 0, CIO_PUT_LINE, "EF");
    assert_int_equal(os_moved(*state, 0), 2);
    os_cio(*state, 0, CIO_PUT_BYTES, "G\nH");
    assert_int_equal(os_moved(*state, 0), 3);
    assert_int_equal(machine_peek_word(*state, IOCB + ICBAL), BUFFER);
    assert_string_equal(os_text(*state, TEXT, 24), "  AB|  EF|  G|  H_");
}

static void a_transfer_counts_up_to_its_error(void **state)
{
    os_graphics(*state, 1 + FULL_SCREEN);
    os_begin_cio(*state, SCREEN_CHANNEL, CIO_GET_BYTES, 1000, 0);
    assert_int_equal(os_finish(*state).y, 141);
    assert_int_equal(os_moved(*state, SCREEN_CHANNEL), 20 * 24);
    assert_int_equal(os_peek(*state, BUFFER + 20 * 24 - 1), ' ');
    assert_int_equal(os_peek(*state, BUFFER + 20 * 24), 0);
}

static void a_program_can_add_a_device(void **state)
{
    enum {
        PHENTV = 0xE486,
        HATABS = 0x031A
    };
    struct registers editor_as_z = { .a = 0xE4, .x = 'Z', .y = 0x00 };

    assert_false(os_call(*state, PHENTV, editor_as_z).carry);

    struct registers again = os_call(*state, PHENTV, editor_as_z);
    assert_true(again.carry && !again.negative);
    assert_int_equal(machine_peek_word(*state, HATABS + again.x), 0xE400);

    assert_int_equal(os_open(*state, 2, "Z7:\n", WRITE), 1);
    assert_int_equal(os_peek(*state, IOCB + 2 * IOCB_SIZE + ICHID), again.x - 1);
    assert_int_equal(os_peek(*state, IOCB + 2 * IOCB_SIZE + ICDNO), 7);

    /* BASIC prints through the address in the channel. */
    os_call(*state, machine_peek_word(*state, IOCB + 2 * IOCB_SIZE + ICPTL) + 1,
            (struct registers){ .a = 'A' });
    assert_string_equal(os_text(*state, TEXT, 24), "  A_");
    os_cio(*state, 2, CIO_CLOSE, "");
    assert_int_equal(os_peek(*state, IOCB + 2 * IOCB_SIZE + ICHID), CLOSED);

    struct registers out = { 0 };
    for (editor_as_z.x = '0'; editor_as_z.x <= '9'; editor_as_z.x++)
        out = os_call(*state, PHENTV, editor_as_z);
    assert_true(out.carry && out.negative);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        os_test(misuse_has_its_status),
        os_test(a_line_stops_at_its_end_or_is_given_one),
        os_test(a_transfer_counts_up_to_its_error),
        os_test(a_program_can_add_a_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
