/* BASIC gives Sinclair's results on the default firmware. Each was measured on Sinclair's ROM. */
#include <string.h>

#include "tests/unit/player/spectrum_rig.h"

#define UPPER_ROWS 22

static void commands_do_as_on_sinclairs_rom(void **state)
{
    static const struct {
        const char *lines, *code, *screen;
    } cases[] = {
        { "PLOT -9,-9: PRINT POINT (-9,9);ATTR (-1,2);ATTR (24,5)", "0", "1560 / \uFFFD" },
        { "PRINT \"pq\": PRINT \"x\"+SCREEN$ (0,-1)", "0", "pq / qq" },
        { "POKE USR \"b\",9: PRINT \"\\b\": LET a$=SCREEN$ (0,0): PRINT LEN a$", "0", "\\b / 0" },
        { "PRINT SQR 49=7;SQR 0;.5=1/2;1/2=.5", "0", "0010" },
        { "PRINT INT -65536;\" \";-1-65535", "0", "-1 -1E-38" },
        { "PRINT \"b\"+STR$ .25", "0", "0.25" },
        { "BEEP .01,69.8: PRINT 1: BEEP .01,69.9", "B", "1" },
        { "PRINT CHR$ 2;CHR$ 30;\"a\";CHR$ 9;\"b\"", "0", "??ab" },
        { "PRINT \"a\"'CHR$ 8;\"b\"''CHR$ 8;\"c\"", "0", "a / b / c" },
        { "PRINT CHR$ 217;CHR$ 237;CHR$ 207;CHR$ 199;CHR$ 167;CHR$ 255", "0",
          "INK GO SUB CAT <=PI COPY" },
        { "7 IF a OR b THEN go to 9\n1000 LET total=1\nLIST 16391", "0",
          "7>IF a OR b THEN GO TO 9 / 1000 LET total=1" },
        { "RESTORE 20000: GO TO 16384", "0", "" },
        { "GO TO 61440", "B", "" },
        { "OPEN #2,\"p\": PRINT 1: CLOSE #2: PRINT 2", "0", "2" },
        { "PRINT 1: CLS : PRINT CHR$ 197;PEEK 23688", "0", "OR 29" },
        { "PRINT INK 2;STR$ 1;ATTR (0,0)", "0", "156" },
        { "DRAW 0,0,1: PLOT 9,9: DRAW 2,0,2: PRINT POINT (10,9)", "0", "1 / \uFFFD" },
        { "PRINT 1: COPY : PRINT 2", "5", "1" },
        { "CAT", "O", "" },
        { "MOVE \"a\",\"b\"", "O", "" },
        { "PRINT VAL \"&FF\"", "C", "" },
        { "POKE 23680,0: PRINT x", "2", "" },
        { "CLEAR 30000: PRINT 65535-USR 7962", "0", "6092" },
        { "PRINT 1'2: RANDOMIZE USR 3280", "0", "2" },
        { "PRINT PEEK 23561;\" \";PEEK 23562", "0", "35 5" },
    };
    unsigned failures = 0;
    (void)state;
    rig_start(NULL);
    struct machine *fresh = machine_copy(rig.machine);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        memcpy(rig.machine, fresh, sizeof *rig.zx);
        struct machine_status status = rig_enter(cases[i].lines);
        const char *screen = rig_screen(UPPER_ROWS);
        if (strcmp(status.code, cases[i].code) != 0 || strcmp(screen, cases[i].screen) != 0) {
            print_error("%s: report %s, screen %s\n", cases[i].lines, status.code, screen);
            failures++;
        }
    }
    free(fresh);
    assert_int_equal(failures, 0);
}

/* The table shows a cell that is no character of the font as "?", and a solid one as a space. */
static void spell_as_table(const char *screen, unsigned report, struct buf *text)
{
    static const char *const spellings[][2] = {
        { "\uFFFD", "?" }, { "\\a", "?" }, { "\u259D", "?" }, { "\u2588", " " }
    };
    while (*screen != '\0') {
        size_t i = 0;
        while (i < COUNT_OF(spellings) &&
               strncmp(screen, spellings[i][0], strlen(spellings[i][0])) != 0)
            i++;
        buf_add_byte(text, i < COUNT_OF(spellings) ? *spellings[i][1] : *screen);
        screen += i < COUNT_OF(spellings) ? strlen(spellings[i][0]) : 1;
    }
    buf_printf(text, "%s[report %u]", text->len > 0 ? " " : "", report);
}

static void the_measured_table_matches(void **state)
{
    struct buf table = { 0 };
    unsigned rows = 0, failures = 0;
    (void)state;
    rig_start(NULL);
    read_measured("spectrum/runtime.tsv", &table);
    buf_str(&table);
    struct machine *fresh = machine_copy(rig.machine);
    char *lines, *fields;
    strtok_r((char *)table.data, "\n", &lines);
    for (char *row; (row = strtok_r(NULL, "\n", &lines)) != NULL; rows++) {
        const char *command = strtok_r(row, "\t", &fields), *wanted = strtok_r(NULL, "\t", &fields);
        strtok_r(NULL, "\t", &fields); /* what OpenSE does by itself */
        const char *timex = strtok_r(NULL, "\t", &fields);
        if (rig.zx->board.is_timex && strcmp(timex, "=") != 0)
            wanted = timex;
        struct buf got = { 0 };
        memcpy(rig.machine, fresh, sizeof *rig.zx);
        rig_enter(command);
        spell_as_table(rig_screen(UPPER_ROWS), rig.zx->watch.report, &got);
        if (strcmp(buf_str(&got), wanted) != 0) {
            print_error("%s: %s, not %s\n", command, buf_str(&got), wanted);
            failures++;
        }
        buf_free(&got);
    }
    free(fresh);
    buf_free(&table);
    assert_int_not_equal(rows, 0);
    assert_int_equal(failures, 0);
}

static void reports_have_sinclairs_code_and_text(void **state)
{
    (void)state;
    rig_start(NULL);
    struct machine_status status = rig_enter("20 DIM a(2): PRINT a(3)\nRUN");
    assert_int_equal(status.activity, ACTIVITY_FAILED);
    assert_string_equal(status.code, "3");
    assert_string_equal(status.message, "Subscript wrong");
    assert_int_equal(status.line, 20);
    assert_int_equal(status.statement, 2);
    assert_string_equal(rig_screen(24), "3 Subscript wrong, 20:2");

    status = rig_enter("20 STOP\nRUN");
    assert_int_equal(status.activity, ACTIVITY_ENDED);
    assert_string_equal(rig_screen(24), "9 STOP statement, 20:1");
}

/* It is called at the very end of a frame too, where the interrupt comes between. */
static void machine_code_finds_a_routine_that_opense_has_moved(void **state)
{
    static const uint8_t code[] = {
        0x11, 0x00, 0x08,                         /* LD DE,2048 */
        0xD5, 0x21, 0x16, 0x80,                   /* again: PUSH DE; LD HL,number */
        0xCD, 0xB4, 0x33,                         /* CALL STACK-NUM */
        0xCD, 0xA2, 0x2D,                         /* CALL FP-TO-BC */
        0xD1, 0x1B, 0x7A, 0xB3,                   /* POP DE; DEC DE; LD A,D; OR E */
        0x20, 0xF0, 0xC9,                         /* JR NZ,again; RET */
        0x00, 0x00, 0x00, 0x00, 0x39, 0x30, 0x00, /* number: 12345 */
    };
    (void)state;
    rig_start(NULL);
    rig_poke(0x8000, code, sizeof code);
    rig_enter("PRINT USR 32768");
    assert_string_equal(rig_printed(), "12345\n");
}

static void variables_are_listed(void **state)
{
    struct buf text = { 0 };
    (void)state;
    rig_start(NULL);
    rig_enter("LET a=-7: LET big=1/8: LET s$=\"hi\": DIM n(12): DIM t$(2,1): FOR i=3 TO 4");
    spectrum_family.variables(rig.machine, &text);
    assert_string_equal(buf_str(&text), "a = -7\nbig = 0.125\ns$ = \"hi\"\n"
                                        "n(12) = 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ...\n"
                                        "t$(2,1) = \"  \"\ni = 3\n");
    buf_free(&text);
}

static void screen_text_knows_fonts_graphics_and_inverse(void **state)
{
    (void)state;
    rig_start(NULL);
    rig_enter("POKE 33288,77: POKE 23607,128: PRINT \"A\";: POKE 23607,60: "
              "PRINT \"\u259E\u2588 \"; INVERSE 1;\"a b\"");
    assert_string_equal(rig_screen(1), "A\u259E\u2588 a b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(commands_do_as_on_sinclairs_rom),
        RIG_TEST(the_measured_table_matches),
        RIG_TEST(reports_have_sinclairs_code_and_text),
        RIG_TEST(machine_code_finds_a_routine_that_opense_has_moved),
        RIG_TEST(variables_are_listed),
        RIG_TEST(screen_text_knows_fonts_graphics_and_inverse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
