/*
 * The adapted OpenSE does what Sinclair's ROM does, and needs each of its patches and hooks for
 * that. Every outcome was measured on Sinclair's ROM, which SPECTRUM_ROM can name to check them
 * again.
 */
#include "tests/unit/player/spectrum_behaviour.h"

static const struct behaviour behaviours[] = {
    /* clang-format off */
    /* Printing. */
    { "PRINT \"a\";CHR$ 9;\"b\"", "0|ab", .needs = { 0x0A41 } },
    { "POKE 23611,204: PRINT CHR$ 167;CHR$ 143", "0|PI\u2588", .needs = { 0x0AD9 } },
    { "PRINT 1: CLS : PRINT CHR$ 197;PEEK 23688", "0| OR 29", .needs = { 0x0D6B } },
    { "PRINT INK 2;STR$ 1;ATTR (0,0)", "0|156", .needs = { 0x360B } },
    { "7 STOP\nLIST 7", "0|   7>STOP", .needs = { 0x1A30, 0x185C } },
    { "7 STOP\nLIST 7: PRINT POINT (32,175)", "0|   7>STOP|0", .needs = { 0x187C } },
    { "PRINT CHR$ 2;CHR$ 30", "0|??", .needs = { 0x09F7 } },
    { "PRINT \"a\"'CHR$ 8;\"b\"''CHR$ 8;\"c\"", "0|a|b|                               c", .needs = { 0x0A2A } },
    { "PRINT CHR$ 217;CHR$ 237;CHR$ 207;CHR$ 199;CHR$ 167;CHR$ 255", "0| INK GO SUB CAT <=PI COPY",
      .needs = { 0x0C10, 0x38FF } },
    { "LOAD \"\" CODE", "R|Bytes: code", .needs = { 0x0C0A } },

    /* Commands and functions. */
    { "PLOT -9,-9: LET p=POINT (-9,9): CLS : PRINT p", "0|1", .needs = { 0x22CB, 0x22DC } },
    { "PRINT ATTR (-1,2);ATTR (24,5)", "0|560", .needs = { 0x2580 } },
    { "PRINT \"pq\": PRINT \"x\"+SCREEN$ (0,-1)", "0|pq|qq", .needs = { 0x2535, 0x2568 } },
    { "PLOT 0,7: LET a$=\"x\"+SCREEN$ (21,0): CLS : PRINT LEN a$", "0|0", .needs = { 0x257F } },
    { "POKE USR \"b\",9: PRINT CHR$ 145: LET a$=SCREEN$ (0,0): PRINT LEN a$", "0|\\b|0", .needs = { 0x2564 } },
    { "POKE 23611,236: PAUSE 0: PRINT 1", "0|1", .needs = { 0x1F3A } },
    { "PRINT PEEK 23561;\" \";PEEK 23562", "0|35 5", .needs = { 0x126B } },
    { "LET s=0: FOR a=23296 TO 23551: LET s=s+PEEK a: NEXT a: PRINT s", "0|0", .needs = { 0x120B, 0x1274 } },
    { "POKE 23680,0: PRINT x", "2", .needs = { 0x1308 } },
    { "PAUSE 3: STOP", "9", .needs = { 0x1310 } },
    { "1 DEF FN f(a,b)=10*a+b\nPRINT USR 4e4'FN f(1,FN f(2,3))'USR 40004'PEEK 23548+PEEK 23549",
      "0|1234|43|1234|0", .needs = { 0x2855 },
      CODE("\xDD\x21\xD2\x04\xDD\xE5\xC1\xC9") }, /* sets IX; gives IX */
    { "RESTORE 20000: GO TO 16384", "0", .needs = { 0x3901 } },
    { .typed = "GO TO 61440", "B" },
    { "OPEN #2,\"p\": PRINT 1: CLOSE #2: PRINT 2", "0|2", .needs = { 0x164D, 0x177E, 0x178A } },
    { "OPEN #3,\"s\": LPRINT 1", "0|1", .needs = { 0x1753 } },
    { "PRINT VAL (CHR$ 1+\"7\")", "0|7", .needs = { 0x008A } },
    { "PRINT VAL \"&FF\"", "C", .needs = { 0x2503 } },
    { "CAT", "O", .needs = { 0x1A3A } },
    { "MOVE \"a\",\"b\"", "O", .needs = { 0x1AE2 } },
    { "INPUT a: PRINT a\n1)\n\f2", "0|12", .needs = { 0x0013 } }, /* \f is DELETE */
    { "7 IF a OR b THEN go to 9\n1000 LET total=1\nLIST 16391",
      "0|   7>IF a OR b THEN GO TO 9|1000 LET total=1", .needs = { 0x39D7 } },
    { "PRINT 1: COPY : PRINT 2", "5|1", .needs = { 0x0B1F } },

    /* Arithmetic. */
    { "PRINT .5=1/2;1/2=.5", "0|10", .needs = { 0x2CE3 } },
    { "PRINT SQR 49=7;SQR 0", "0|00", .needs = { 0x3813 } },
    { "PRINT -1-65535", "0|-1E-38", .needs = { 0x3225 } },
    { "PRINT INT -65536", "0|-1", .needs = { 0x323D } },
    { "PRINT \"b\"+STR$ .25", "0|0.25", .needs = { 0x2E25 } },
    { "BEEP .01,69.8: PRINT 1: BEEP .01,69.9", "B, with sound|1", .needs = { 0x0458 } },
    { "DRAW 0,0,1", "0", .needs = { 0x23B4 } },
    { "PLOT 9,9: DRAW 2,0,2: LET p=POINT (10,9): CLS : PRINT p", "0|1", .needs = { 0x23ED } },

    /* The interrupt routine: from 003Ah and 0048h with AF and HL pushed, and 004Dh with all four. */
    { RUN_CODE, "0|1234", .needs = { 0x0038 }, CODE("\x21\xD2\x04\xCD\x49\x9C\x44\x4D\xC9\xF5\xE5\xC3\x3A\x00") },
    { RUN_CODE, "0|1234", .needs = { 0x003E, 0x004A }, CODE("\x21\xD2\x04\xCD\x49\x9C\x44\x4D\xC9\xF5\xE5\xC3\x48\x00") },
    { RUN_CODE, "0|1234", .needs = { 0x004D }, CODE("\x01\xD2\x04\x11\x00\x00\xF5\xE5\xC5\xD5\xC3\x4D\x00") },
    /* A call of the RET at 0052h, to find one's own address. */
    { RUN_CODE, "0|40004", CODE("\xF3\xCD\x52\x00\x3B\x3B\xC1\xFB\xC9") },
    /* It puts `LD BC,7; RET` at 65129 and halts in mode 2, with register I at 9. */
    { RUN_CODE, "0|7", CODE("\x21\x01\x07\x22\x69\xFE\x21\x00\xC9\x22\x6B\xFE\x3E\x09\xED\x47\xED\x5E\x76"
                            "\xED\x56\xFB\xC9") },

    /*
     * The loader is copied to 8556h, with its CALLs and its JP NC relocated. The code loads a header
     * with it, and gives the page of the last CALL in it, from below the stack: 85h if it stayed there.
     */
    { "FOR a=1366 TO 1540: POKE a+32768,PEEK a+128*(PEEK a=5 AND (PEEK (a-2)=205 OR PEEK (a-2)=210)): "
      "NEXT a: " RUN_CODE, "0|133", .needs = { 0x05BA },
      CODE("\xDD\x21\x00\x90\x11\x11\x00\xAF\x37\xCD\x56\x85\x21\xFB\xFF\x39\x4E\x06\x00\xC9") },

    /* The keyboard's routine is at 10A8h: in its channel, and in the ROM's table of channels. */
    { "PRINT PEEK 23736+256*PEEK 23737", "0|4264", .needs = { 0x0DA5 } },
    { "PRINT PEEK 5553", "0|168", .needs = { 0x15B1 } },
    /* A colour key is read in two calls, and the channel then has that address again. */
    { RUN_CODE, "0|4264", .needs = { 0x1111 },
      CODE("\xFD\x36\xCE\x12\xFD\xCB\x01\xEE\xCD\xA8\x10\x2A\xB8\x5C\xCD\x2C\x16\xED\x4B\xB8\x5C\xC9") },
    /* A call of it, with 7 in A, leaves alone the byte that BC points at. */
    { RUN_CODE, "0|0", .needs = { 0x10A8 }, CODE("\x01\x00\x90\x3E\x07\xCD\xA8\x10\xED\x4B\x00\x90\xC9") },

    /* Signs of a 48K: register I, the address that a program returns to, and bytes to PEEK. */
    { RUN_CODE, "0|63", .needs = { 0x11D3 }, CODE("\xED\x57\x4F\x06\x00\xC9") },
    { RUN_CODE, "0|4867", .needs = { 0x12FE, 0x1300 }, CODE("\x2A\x3D\x5C\x4E\x23\x46\xC9") },
    { "PRINT PEEK 14446'PEEK 75'PEEK 2899'PEEK 23681", "0|255|191|165|91", .needs = { 0x127D } },
    /* Reads of the spare part, and of the table of keywords. */
    { RUN_CODE, "0|65535", CODE("\xED\x4B\x80\x3A\xC9") },
    { RUN_CODE, "0|20050", CODE("\xED\x4B\x96\x00\xC9") },

    /* Routines that OpenSE lacks or has moved. */
    { "CLEAR 30000: PRINT 65535-USR 7962", "0|6092", .needs = { 7962 } },
    { .typed = "PRINT 1'2: RANDOMIZE USR 3280", "0|2" },
    { .typed = "1 PRINT 7\nRANDOMIZE USR 4700\nRUN", "0|7" },
    /* 33C3h copies; 0A4Fh starts a new row, and the code gives the number of rows moved. */
    { RUN_CODE, "0|32770", CODE("\x21\x40\x9C\x11\x00\x80\x01\x02\x00\xCD\xC3\x33\x42\x4B\xC9") },
    { RUN_CODE, "0|1", CODE("\x3E\x02\xCD\x01\x16\xCD\x03\x0B\xC5\xCD\x4F\x0A\xF1\xFD\x96\x4F\x4F\x06\x00\xC9") },
    /* clang-format on */
};

static void programs_do_as_on_sinclairs_rom(void **state)
{
    (void)state;
    behaviours_start(rig_start);
    behaviours_check(behaviours, COUNT_OF(behaviours));
}

static void each_patch_and_hook_is_needed(void **state)
{
    unsigned idle = 0;
    (void)state;
    behaviours_start(rig_start);
    if (rig.zx->firmware.kind != FIRMWARE_OPENSE)
        skip();
    for (const struct opense_patch *patch = opense_patches; patch->size > 0; patch++)
        idle += !behaviours_need(behaviours, COUNT_OF(behaviours), patch->address);
    for (unsigned address = 0; address < SPECTRUM_ROM_SIZE; address++) {
        if ((rig.zx->board.marks[address] & MARK_PLACE) >= PLACE_STOP_COUNT)
            idle += !behaviours_need(behaviours, COUNT_OF(behaviours), address);
    }
    assert_int_equal(idle, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(programs_do_as_on_sinclairs_rom),
        RIG_TEST(each_patch_and_hook_is_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
