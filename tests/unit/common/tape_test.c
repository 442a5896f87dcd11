#include <string.h>

#include "common/host/diag_printer.h"
#include "common/media/media.h"
#include "common/media/tape.h"
#include "common/media/tape_deck.h"
#include "tests/unit/support/unit.h"

/* `blocks` is a TZX without its header, in hexadecimal. Messages go to `log`. */
static bool make_reel(const char *blocks, struct buf *reel, struct buf *log)
{
    struct buf file = { 0 };
    tzx_add_header(&file, TZX_MAJOR, TZX_MINOR);
    for (const char *p = blocks; *p != '\0'; p += *p == ' ' ? 1 : 2) {
        if (*p != ' ')
            buf_add_byte(&file, (unsigned)(hex_value(p[0]) * 16 + hex_value(p[1])));
    }
    struct diag diag = DIAG_PRINTED(.log = log);
    struct tape tape;
    bool ok = tape_read(&tape, "t", buf_bytes(&file), &diag) &&
              tape_report_rest(&tape, false, "t", &diag) && tape_reel_make(reel, &tape, "t", &diag);
    tape_free(&tape);
    buf_free(&file);
    return ok;
}

static void each_block_plays_its_pulses(void **state)
{
    /* + is high, - low, and ! a stop. */
    static const char *const cases[][3] = {
        { "tone", "12 0500 0300", "+5-5+5-3500" },
        { "pulses", "13 02 0700 0900", "+7-9+3500" },
        { "turbo", "11 0900 0100 0200 0300 0400 0200 02 0000 010000 80", "+9-9+1-2+4-4+3-3+3500" },
        { "pure data and pause", "14 0300 0400 01 0200 010000 00", "+3-3+3500-3500" },
        { "direct", "15 0A00 0000 05 010000 D8", "+20-10+20-3500" },
        { "CSW", "18 10000000 0000 E06735 01 02000000 02 0003000000", "+2-3+3500" },
        { "deflated CSW", "18 14000000 0000 E06735 02 02000000 789C6362060000090006", "+2-3+3500" },
        { "generalized",
          "19 1F000000 0000 01000000 01 01 02000000 02 02 000900 000200 0001000200 0103000000 40",
          "+9-9+1-2-3+3500" },
        { "level", "2B 01000000 00 12 0500 0100", "+0-5+3500" },
        { "stops", "20 0000 2A 00000000", "!0!0" },
        { "the edge before a pause of its own", "13 02 0700 0900 20 0200", "+7-9+3500-3500" },
        { "no edge between two pauses", "13 01 0700 20 0200 20 0200", "+7-3500-3500-3500-3500" },
        { "the edge before a stop", "13 02 0700 0900 20 0000", "+7-9+3500!0" },
        { "padding", "13 01 0700 1A1A1A",
          "t: warning: the file ends in 3 bytes of padding [-Wdamaged-tape]\n+7-3500" },
        { "loop", "24 0300 13 01 0100 25", "+1-1+1-3500" },
        { "jump", "23 0200 13 01 0100 13 01 0200", "+2-3500" },
        { "calls", "26 0200 0400 0200 23 0500 13 01 0100 27 13 01 0200 27", "+2-1+3500" },
        { "text and an unknown block", "30 01 41 7F 01000000 00 13 01 0100", "+1-3500" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf reel = { 0 };
        struct buf heard = { 0 };
        struct tape_deck deck = { 0 };
        bool ok = make_reel(cases[i][1], &reel, &heard);
        for (struct tape_pulse pulse; ok && tape_deck_pulse(&deck, reel.data, &pulse);)
            buf_printf(&heard, "%c%u", pulse.stop ? '!' : pulse.high ? '+' : '-', pulse.tstates);
        if (strcmp(buf_str(&heard), cases[i][2]) != 0)
            fail_msg("%s: %s", cases[i][0], buf_str(&heard));
        buf_free(&heard);
        buf_free(&reel);
    }
}

static void a_broken_tape_names_the_block(void **state)
{
    static const char *const cases[][2] = {
        { "22 10 0000 0500 FF", "block 2 (standard data, id 0x10) is cut short" },
        { "22 23 0000", "block 2 (jump) repeats the tape without end" },
        { "23 F0FF", "block 1 (jump) leads off the tape" },
        { "26 0100 0000", "block 1 (call) repeats the tape without end" },
        { "18 0B000000 0000 000000 01 00000000 01", "block 1 (CSW recording) is malformed" },
        { "19 0E000000 0000 01000000 01 01 00000000 00 00", "(generalized data) is malformed" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf reel = { 0 };
        struct buf log = { 0 };
        if (make_reel(cases[i][0], &reel, &log) || strstr(buf_str(&log), cases[i][1]) == NULL)
            fail_msg("%s: %s", cases[i][0], buf_str(&log));
        buf_free(&log);
        buf_free(&reel);
    }
}

static void instant_loading_takes_only_what_the_rom_could(void **state)
{
    (void)state;
    struct buf reel = { 0 };
    assert_true(make_reel("10 0100 0200 0101 20 0000 10 0100 0200 0202 10 0100 0200 0303"
                          "11 7808 9B02 DF02 F401 E803 0010 08 0000 010000 04",
                          &reel, NULL));
    struct tape_deck deck = { 0 };
    struct bytes data;
    struct tape_pulse pulse;
    assert_true(tape_deck_pulse(&deck, reel.data, &pulse));
    assert_int_equal(tape_deck_take(&deck, reel.data, &data), TAPE_AHEAD_BLOCK);
    assert_int_equal(data.len, 2);
    assert_int_equal(data.data[0], 1);

    /* Play until the second block's first sync pulse has gone by: it is then too late for it. */
    while (tape_deck_pulse(&deck, reel.data, &pulse) && pulse.tstates != 667)
        continue;
    assert_int_equal(tape_deck_take(&deck, reel.data, &data), TAPE_AHEAD_BLOCK);
    assert_int_equal(data.data[0], 3);
    assert_int_equal(tape_deck_take(&deck, reel.data, &data), TAPE_AHEAD_SIGNAL);
    while (tape_deck_pulse(&deck, reel.data, &pulse))
        continue;
    assert_int_equal(tape_deck_take(&deck, reel.data, &data), TAPE_AHEAD_END);
    buf_free(&reel);
}

static void wav_levels_keep_time_and_the_header_has_the_sizes(void **state)
{
    static const uint8_t expected[] = "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x64\0\0\0\x64\0\0\0"
                                      "\1\0\x08\0data\3\0\0\0\xFF\0\0";
    (void)state;
    struct buf file = { 0 };
    struct wav wav;
    wav_start(&wav, &file, 100, 8);
    wav_add_level(&wav, INT16_MAX, 15, 1000);
    wav_add_level(&wav, INT16_MIN, 15, 1000);
    wav_finish(&wav);
    assert_int_equal(file.len, sizeof expected);
    assert_memory_equal(file.data, expected, sizeof expected);

    file.len = 0;
    wav_start(&wav, &file, 100, 16);
    wav_add_samples(&wav, (const int16_t[]){ -2 }, 1);
    wav_finish(&wav);
    assert_memory_equal(file.data + 28, "\xC8\0\0\0\2\0\x10\0data\2\0\0\0\xFE\xFF", 18);
    buf_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_block_plays_its_pulses),
        cmocka_unit_test(a_broken_tape_names_the_block),
        cmocka_unit_test(instant_loading_takes_only_what_the_rom_could),
        cmocka_unit_test(wav_levels_keep_time_and_the_header_has_the_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
