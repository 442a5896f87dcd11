/* LOAD, SAVE, VERIFY and MERGE through the traps, and the real signal for other loaders. */
#include <string.h>

#include "common/media/tape.h"
#include "tests/unit/player/spectrum_rig.h"

#define TARGET 40000

static void add_block(struct buf *tape, uint8_t flag, const char *payload, size_t len, bool sound)
{
    struct buf tap = { 0 };
    tap_add_block(&tap, flag, (struct bytes){ (const uint8_t *)payload, len });
    tap.data[tap.len - 1] ^= !sound;
    tzx_add_standard(tape, (struct bytes){ tap.data + 2, tap.len - 2 }, TZX_USUAL_PAUSE_MS);
    buf_free(&tap);
}

/* Three bytes of CODE for TARGET, named after the first. */
static void add_code(struct buf *tape, const char *bytes, bool sound)
{
    char header[] = "\3?         \3\0\x40\x9C\0\x80";
    header[1] = bytes[0];
    add_block(tape, TAPE_FLAG_HEADER, header, TAPE_HEADER_SIZE, true);
    add_block(tape, TAPE_FLAG_DATA, bytes, 3, sound);
}

static void start_with(struct buf *tape)
{
    rig_start(tape);
    buf_free(tape);
}

static struct machine_status enter_and_answer(const char *lines)
{
    struct machine_status status = rig_enter(lines);
    for (; status.activity == ACTIVITY_PAGING; status = rig_settle())
        rig_type("\n");
    return status;
}

static void a_named_file_is_found_anywhere_on_the_tape(void **state)
{
    struct buf tape = { 0 };
    (void)state;
    add_code(&tape, "abc", true);
    add_code(&tape, "def", true);
    start_with(&tape);
    assert_string_equal(rig_enter("LOAD \"d\" CODE 40003: LOAD \"a\" CODE").code, "0");
    assert_memory_equal(rig.zx->board.memory + TARGET, "abcdef", 6);
    assert_string_equal(rig_screen(22), "Bytes: a / Bytes: d / Program: empty / Bytes: a");
    assert_string_equal(rig_printed(), "");
}

static void a_missing_file_or_a_bad_block_is_report_r(void **state)
{
    static const struct {
        const char *command, *cause;
    } cases[] = {
        { "LOAD \"z\" CODE", "the tape ended" },
        { "LOAD \"a\" CODE : LOAD \"\"", "the tape ended" },
        { "LOAD \"b\" CODE", "check byte" },
        { "VERIFY \"a\" CODE", "differs" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf tape = { 0 };
        add_code(&tape, "abc", true);
        add_code(&tape, "bad", false);
        start_with(&tape);
        struct machine_status status = rig_enter(cases[i].command);
        if (status.activity != ACTIVITY_FAILED || strcmp(status.code, "R") != 0 ||
            strstr(status.message, cases[i].cause) == NULL)
            fail_msg("%s: %s %s", cases[i].command, status.code, status.message);
    }
}

static void save_makes_a_tap_file(void **state)
{
    static const char wanted[] = "\x13\0\0\3ab        \2\0\x40\x9C\0\x80\x5E\4\0\xFF\7\0\xF8";
    struct buf file = { 0 };
    (void)state;
    rig_start(NULL);
    assert_false(spectrum_family.saved(rig.machine, &file));
    enter_and_answer("POKE 4e4,7: SAVE \"ab\" CODE 4e4,2");
    assert_true(spectrum_family.saved(rig.machine, &file));
    assert_int_equal(file.len, sizeof wanted - 1);
    assert_memory_equal(file.data, wanted, file.len);
    buf_free(&file);
}

static void what_was_saved_can_be_verified_loaded_and_merged(void **state)
{
    (void)state;
    rig_start(NULL);
    assert_string_equal(enter_and_answer("2 PRINT 2\nSAVE \"p\": VERIFY \"\"").code, "0");
    enter_and_answer("DIM a(1): SAVE \"a\" DATA a(): LET a(1)=5: SAVE \"a\" DATA a()");
    rig_enter("2\n1 LOAD \"a\" DATA b(): PRINT b(1)\nMERGE \"p\": RUN");
    assert_string_equal(rig_printed(), "5\n2\n");
}

/*
 * Games copy the firmware's loader to RAM, to change its stripes. No trap sees that. They adjust
 * its CALLs and its JP NC, as Sinclair's has no other address of its own in it.
 */
static void copy_loader(uint16_t page)
{
    enum {
        START = 0x0556,
        END = 0x0605
    };
    for (unsigned address = START; address < END; address++) {
        uint8_t byte = rig.zx->board.memory[address], opcode = rig.zx->board.memory[address - 2];
        bool is_target = byte == START >> 8 && (opcode == 0xCD || opcode == 0xD2);
        spectrum_poke(&rig.zx->board, page + address, byte + (is_target ? page >> 8 : 0));
    }
}

static void a_loader_in_ram_gets_the_signal_but_a_wait_for_a_key_does_not(void **state)
{
    static const uint8_t code[] = {
        0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 0x1F, 0x28, 0xF8, /* wait for any key but SPACE */
        0xDD, 0x21, 0x40, 0x9C, 0x11, 0x03, 0x00,       /* LD IX,TARGET; LD DE,3 */
        0x3E, 0x99, 0x37, 0xC3, 0x56, 0x85,             /* LD A,99h; SCF; JP the copy */
    };
    struct buf tape = { 0 };
    (void)state;
    add_block(&tape, 0x99, "raw", 3, true);
    add_code(&tape, "abc", true);
    start_with(&tape);
    copy_loader(0x8000);
    rig_poke(0x8000, code, sizeof code);
    rig_type("RANDOMIZE USR 32768: BEEP 2,0: LOAD \"\" CODE 40003\n");
    rig_run(200);
    rig_type("k");
    assert_string_equal(rig_settle().code, "0");
    assert_memory_equal(rig.zx->board.memory + TARGET, "rawabc", 6);
}

static void only_a_loader_counts_as_loading(void **state)
{
    static const struct {
        const char *name;
        uint8_t code[8];
        bool loading;
    } cases[] = {
        { "the copied loader", { 0xAF, 0x37, 0xC3, 0x56, 0x85 }, true },
        { "a wait for any key", { 0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 0x1F, 0x28, 0xF8 }, false },
        { "one that compares the whole port", { 0xAF, 0xDB, 0xFE, 0xFE, 0xBF, 0x28, 0xF9 }, false },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf tape = { 0 };
        add_code(&tape, "abc", true);
        start_with(&tape);
        copy_loader(0x8000);
        rig_poke(0x8000, cases[i].code, sizeof cases[i].code);
        rig_type("RANDOMIZE USR 32768\n");
        while (!rig.zx->watch.in_usr)
            rig_run(1);
        rig_run(1);
        for (unsigned frame = 0; frame < 200; frame++, rig_run(1)) {
            if (rig.machine->loading != cases[i].loading)
                fail_msg("%s, in frame %u", cases[i].name, frame);
        }
    }
}

static void machine_code_that_ignores_a_bad_load_fails(void **state)
{
    static const struct {
        uint8_t page; /* of the loader: the firmware's, or the copy's */
        uint16_t wanted, given;
        bool sound;
        const char *code, *cause;
    } cases[] = {
        { 0x05, 3, 3, true, "0", "" },
        { 0x05, 2, 3, true, "0", "" },
        { 0x05, 0xFFFF, 3, true, "0", "" },
        { 0x05, 3, 3, false, "R", "check byte" },
        { 0x05, 9, 3, true, "R", "too short" },
        { 0x05, 3, 0, true, "R", "the tape ended" },
        { 0x85, 3, 3, true, "0", "" },
        { 0x85, 3, 3, false, "R", "check byte" },
        { 0x85, 3, 0, true, "R", "the tape ended while the program's loader" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint16_t size = cases[i].wanted;
        const uint8_t code[] = {
            0xDD, 0x21, 0x40, 0x9C, 0x11, size & 0xFF,   size >> 8, /* LD IX,TARGET; LD DE,size */
            0x3E, 0xFF, 0x37, 0xC3, 0x56, cases[i].page,            /* LD A,FFh; SCF; JP */
        };
        struct buf tape = { 0 };
        if (cases[i].given > 0)
            add_block(&tape, TAPE_FLAG_DATA, "raw", cases[i].given, cases[i].sound);
        start_with(&tape);
        copy_loader(0x8000);
        rig_poke(0x8000, code, sizeof code);
        struct machine_status status = rig_enter("RANDOMIZE USR 32768: PAUSE 9");
        if (strcmp(status.code, cases[i].code) != 0 || !strstr(status.message, cases[i].cause))
            fail_msg("case %zu: %s %s", i, status.code, status.message);
    }
}

static void a_loader_may_be_reached_through_empty_memory(void **state)
{
    /* LD IX,30000; LD DE,3; LD A,FFh; SCF; JP 0556h */
    static const char loader[] = "\xDD\x21\x30\x75\x11\x03\x00\x3E\xFF\x37\xC3\x56\x05";
    static const char header[] = "\3l         \15\0\x40\x9C\0\x80";
    (void)state;
    for (int has_block = 0; has_block < 2; has_block++) {
        struct buf tape = { 0 };
        add_block(&tape, TAPE_FLAG_HEADER, header, TAPE_HEADER_SIZE, true);
        add_block(&tape, TAPE_FLAG_DATA, loader, sizeof loader - 1, true);
        if (has_block)
            add_block(&tape, TAPE_FLAG_DATA, "raw", 3, true);
        start_with(&tape);
        assert_int_equal(rig_enter("LOAD \"\" CODE : RANDOMIZE USR 32768").activity,
                         has_block ? ACTIVITY_ENDED : ACTIVITY_CRASHED);
    }
}

/* The pilot tone and the bits are in blocks of their own, so no trap can take them. */
static void the_firmware_loads_a_block_that_is_only_signal(void **state)
{
    static const uint8_t blocks[] = {
        TZX_TONE, 0x78, 0x08,
        0x97,     0x0C, TZX_PULSES,
        2,        0x9B, 0x02,
        0xDF,     0x02, TZX_PURE_DATA,
        0x57,     0x03, 0xAE,
        0x06,     8,    100,
        0,        5,    0,
        0,        0xFF, 's',
        'i',      'g',  0xFF ^ 's' ^ 'i' ^ 'g',
    };
    struct buf tape = { 0 };
    (void)state;
    add_block(&tape, TAPE_FLAG_HEADER, "\3s         \3\0\x40\x9C\0\x80", TAPE_HEADER_SIZE, true);
    buf_add(&tape, blocks, sizeof blocks);
    start_with(&tape);
    assert_string_equal(rig_enter("LOAD \"\" CODE").code, "0");
    assert_memory_equal(rig.zx->board.memory + TARGET, "sig", 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_named_file_is_found_anywhere_on_the_tape),
        RIG_TEST(a_missing_file_or_a_bad_block_is_report_r),
        RIG_TEST(save_makes_a_tap_file),
        RIG_TEST(what_was_saved_can_be_verified_loaded_and_merged),
        RIG_TEST(a_loader_in_ram_gets_the_signal_but_a_wait_for_a_key_does_not),
        RIG_TEST(only_a_loader_counts_as_loading),
        RIG_TEST(machine_code_that_ignores_a_bad_load_fails),
        RIG_TEST(a_loader_may_be_reached_through_empty_memory),
        RIG_TEST(the_firmware_loads_a_block_that_is_only_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
