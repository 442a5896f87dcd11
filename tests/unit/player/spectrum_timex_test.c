/*
 * OpenSE as a 2068's BASIC does what Timex's ROMs do, and needs each of its patches and hooks for
 * that. Every outcome was measured on those ROMs, which TIMEX_ROM can name to check them again.
 */
#include "tests/unit/player/spectrum_behaviour.h"

/* A line that shows the report, line and statement of the error that ON ERR took, and its flags. */
#define HANDLER "90 PRINT PEEK 23739;\" \";PEEK 23736;\":\";PEEK 23738;\" \";PEEK 23735: "
#define LINES "2 PRINT 2\n3 PRINT 3\n4 PRINT 4\n"
#define STICKS "PAUSE 2: PRINT STICK (1,1);\" \";STICK (2,1);\" \";STICK (1,2);\" \";STICK (2,2)"
#define BREAK_KEYS                 \
    {                              \
        .keys = { 1 | 1ULL << 35 } \
    }

static const struct behaviour behaviours[] = {
    /* clang-format off */
    /* Memory. */
    { "PRINT PEEK 23635+256*PEEK 23636;\" \";PEEK 23613+256*PEEK 23614", "0|26710 25084", .needs = { 0x1242, 0x1225 } },
    { "CLEAR 3e4: PRINT FREE;\" \";1+FREE", "0|3260 3256", .needs = { 0x26EF } },
    { "CLEAR 3e4: PRINT PEEK 3e4;\" \";PEEK 23613+256*PEEK 23614", "0|0 25084", .needs = { 0x1EE2 } },
    { "DIM a$(FREE-120): PRINT 1: DIM b$(40)", "4|1", .needs = { 0x1F12 } },
    { "1 LET n=n+1: IF n>76 THEN PRINT n\n2 GO SUB 1\nLET n=0: GO TO 1", "4|77|78", .needs = { 0x1F02 } },
    { "PRINT AT 0,0;: INPUT \"\": FOR a=26688 TO 26695: PRINT PEEK a;\" \";: NEXT a", "0|0 5 14 12 75 0 5 191",
      .needs = { 0x15FB, 0x0A88, 0x0D9D, 0x0DA5 } },
    { "CLS : LET a=PEEK 26693: PRINT a", "0|0", .needs = { 0x0DC8 } },
    { RUN_CODE, "0|3086", .needs = { 0x1111 }, /* a colour key is read in two calls */
      CODE("\xFD\x36\xCE\x12\xFD\xCB\x01\xEE\xCD\x0E\x0C\xAF\xCD\x30\x12\xCD\xE1\x11\x3E\x02\xCD\x30\x12\xED\x4B\x42\x68\xC9") },

    /* ON ERR. */
    { "1 ON ERR GO TO 90: PRINT x\n" HANDLER "ON ERR RESET : PRINT PEEK 23735: PRINT y\nRUN", "2|2 1:2 192|0",
      .needs = { 0x0BB6 } },
    { .typed = "1 ON ERR GO TO 90: STOP\n" HANDLER "GO TO 99\nRUN", "0|9 1:2 192" },
    { .typed = "1 ON ERR GO TO 90: PRINT x;PEEK 23735: GO TO 99\n90 LET x=5: ON ERR CONTINUE\nRUN", "0|5128" },
    { .typed = "ON ERR CONTINUE : ON ERR GO TO -20000.6: PRINT PEEK 23734;\" \";PEEK 23735", "0|33 142" },
    { .typed = "1 ON ERR GO TO 90: GO SUB 2: PRINT 1: GO TO 99\n2 PRINT x\n90 RETURN\nRUN", "0|1" },
    { .typed = "1 ON ERR GO TO 89: PRINT x\n90 PRINT 1\nRUN", "" }, /* report N, which it takes for ever */
    { HANDLER "PRINT 1\nON ERR GO TO 90: PAUSE 9", "0|21 254:1 192|1",
      .needs = { 0x1F5A }, .held = BREAK_KEYS },

    /* SOUND and STICK. */
    { .typed = "SOUND 0,200;8,15;7,62: PAUSE 3: OUT 245,0: PRINT IN 246", "0, with sound|200" },
    { .typed = "1 SOUND 7,62\nRUN\nOUT 245,7: PRINT IN 246", "0|255" },
    { .typed = "SOUND -2,300.6: PRINT IN 246: SOUND 16,1: SOUND 17,1", "C|45" },
    { STICKS, "0|5 0 8 1", .held = { .joysticks = { JOY_UP | JOY_LEFT, JOY_RIGHT | JOY_FIRE } } },
    { STICKS, "0|0 1 0 0", .held = { .joysticks = { 0x1F } } },
    { .typed = "PRINT STICK (-1,1.6): PRINT STICK (3,1)", "A|0" },
    { .typed = "PRINT STICK (1,256)", "B" },

    /* DELETE and RESET. */
    { "1 DELETE 2,3: PRINT 1\n" LINES "RUN", "0|1|4", .needs = { 0x0087 } },
    { .typed = "1 DELETE 3,\n" LINES "RUN", "0|2" },
    { .typed = LINES "DELETE ,2: RUN", "0|3|4" },
    { .typed = LINES "DELETE 3,16387: RUN", "0|2|4" },
    { .typed = LINES "DELETE 3,0", "C" },
    { .typed = LINES "DELETE 5,9", "C" },
    { .typed = "1 DELETE 1,2: PRINT 1\n" LINES "RUN", "C" },
    { .typed = "RESET : RESET *: RESET #3: RESET #16: PRINT 1: RESET #4", "O|1" },

    /* Streams and devices. */
    { "CAT \"a\",any thing", "J", .needs = { 0x1A3A, 0x1AE2 } },
    { "OPEN #4,\"d\"", "J", .needs = { 0x1766 } },
    { "CLOSE #4: LPRINT 2: PRINT 1", "0|1", .needs = { 0x18AF } },
    { "OPEN #1,\"s\": INPUT a: PRINT a\n7", "0|7", .needs = { 0x2091 } },

    /* Printing. */
    { .typed = "PRINT \"{|}~\";CHR$ 127;CHR$ 12", "0|{ STICK } FREE \u00A9?" },
    { "POKE 23611,204: PRINT \"{\"", "0|{", .needs = { 0x1FCF } },
    { "1 ON ERR RESET : DELETE 5,: PRINT \":}\"\n2 SOUND 1,1: REM {\nLIST 1",
      "0|   1>ON ERR RESET : DELETE 5,: P|RINT \":}\"|   2 SOUND 1,1: REM {", .needs = { 0x1883, 0x18A3 } },
    { .typed = "PRINT CHR$ 8;\"a\";CHR$ 9;\"b\"'CHR$ 8;\"c\"", "0|a b                            c" },

    /* Faults of Sinclair's that Timex mended. */
    { "PRINT 1/2=.5;INT (.1*10)", "0|11", .needs = { 0x3200 } },
    { .typed = "PRINT \"pq\": PRINT \"x\"+SCREEN$ (0,1);\"y\"+SCREEN$ (9,9);\"b\"+STR$ .25", "0|pq|xqy b0.25" },
    { .typed = "POKE 23611,236: PAUSE 0: PRINT 1", "" },

    /* Machine code: H'L', and routines of the ROM. */
    { RUN_CODE, "0|11030", .needs = { 0x3496, 0x3499 }, CODE("\xD9\xE5\xD9\xC1\xC9") },
    { RUN_CODE, "0|a42|7", CODE("\x3E\x02\xCD\x30\x12\x3E\x61\xD7\x01\x2A\x00\xCD\xE9\x30\xCD\xA1\x31\x3E\x0D\xD7\x01\x07\x00\xC9") },
    { RUN_CODE, "0|7", CODE("\x01\x07\x00\x21\x65\x05\xE5\xC9") }, /* a RET to another */
    { .typed = "PRINT 1'2'3: RANDOMIZE USR 2361: POKE 23692,9: RANDOMIZE USR 1988", "0|3" },
    { .typed = "POKE 26693,101: PRINT 1: POKE 26693,0: PRINT 2", "0|2" },
    { .typed = "PRINT CHR$ PEEK 153;CHR$ PEEK 154;CHR$ PEEK 551", "0|RNB" },
    { RUN_CODE, "0|9", CODE("\x3E\x02\xCD\xE6\x30\xCD\xEB\x1F\x01\x09\x00\xC9") }, /* PAUSE */
    /* The dispatcher, twice: service 135 prints A. */
    { RUN_CODE, "0|aa7", CODE("\xCD\x43\x9C\x01\x00\x00\xC5\xC5\x0E\x87\xC5\x3E\x61\xCD\x00\x62\x01\x07\x00\xC9") },
    /* The extension ROM is paged in, and loads a header at 36864. */
    { "RANDOMIZE USR 4e4: PRINT CHR$ PEEK 36865", "0|c",
      CODE("\xF3\x3E\x80\xD3\xFF\x3E\x01\xD3\xF4\xDD\x21\x00\x90\x11\x11\x00\xAF\x37\xCD\xFC\x00"
           "\xF3\xAF\xD3\xF4\xD3\xFF\xFB\xC9") },
    /* clang-format on */
};

static void programs_do_as_on_timexs_roms(void **state)
{
    (void)state;
    behaviours_start(rig_start_timex);
    behaviours_check(behaviours, COUNT_OF(behaviours));
}

/* What lies from TIMEX_AFTER_USR on is our own code, which is reached only through the rest. */
static void each_patch_and_hook_is_needed(void **state)
{
    unsigned idle = 0;
    (void)state;
    behaviours_start(rig_start_timex);
    if (rig.zx->firmware.kind != FIRMWARE_OPENSE_2068)
        skip();
    for (const struct opense_patch *patch = timex_patches; patch->size > 0; patch++)
        idle += patch->address < TIMEX_AFTER_USR &&
                !behaviours_need(behaviours, COUNT_OF(behaviours), patch->address);
    for (const struct opense_hook *hook = timex_hooks; hook < timex_hooks + TIMEX_HOOK_COUNT;
         hook++)
        idle += hook->address < TIMEX_AFTER_USR &&
                !behaviours_need(behaviours, COUNT_OF(behaviours), hook->address);
    assert_int_equal(idle, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(programs_do_as_on_timexs_roms),
        RIG_TEST(each_patch_and_hook_is_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
