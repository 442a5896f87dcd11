/* BASIC gives Sinclair's results on the default firmware. Each was measured on Sinclair's ROM. */
#include <string.h>

#include "tests/unit/player/spectrum_rig.h"

#define UPPER_ROWS 22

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

#define FIRST_LINE 23755

/* Each program is entered, and then damaged by one byte at an offset from its start. */
static void damaged_lines_are_read_as_basic_runs_them(void **state)
{
    static const struct {
        const char *name, *lines;
        uint8_t offset, byte;
        const char *statements, *printed;
    } cases[] = {
        { "none", "1 IF PI THEN PRINT \":\";: REM :\n2 STOP", 0, 0,
          "1:1 IF  PI  THEN|1:2 PRINT \":\";|1:3 REM|2:1 STOP|", ":" },
        { "a length past the program's end", "1 PRINT \"a\";: PRINT \"b\";: STOP\n2 CLS", 3, 255,
          "1:1 PRINT \"a\";|1:2 PRINT \"b\";|1:3 STOP|", "ab" },
        { "an early ENTER", "1 PRINT \"a\";: STOP\n2 PRINT \"b\";", 9, SPECTRUM_ENTER,
          "1:1 PRINT \"a\";|2:1 PRINT \"b\";|", "ab" },
        { "a remark with no ENTER", "1 REM\n2 PRINT \"b\";", 5, 'x', "1:1 REM|2:1 PRINT \"b\";|",
          "b" },
        { "a line number of 16384 or more", "1 PRINT \"a\";\n2 PRINT \"b\";", 10, 64,
          "1:1 PRINT \"a\";|", "a" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf text = { 0 };
        rig_start(NULL);
        rig_type(cases[i].lines);
        rig_enter("\nREM");
        rig_poke(FIRST_LINE + cases[i].offset, &cases[i].byte, 1);
        struct loaded_program program = loaded_program_read(rig.machine);
        for (size_t j = 0; j < program.statements.count; j++) {
            const struct loaded_statement *statement = &program.statements.items[j];
            buf_printf(&text, "%u:%u %s|", TRACED_LINE(statement->place),
                       TRACED_STATEMENT(statement->place), statement->text);
        }
        loaded_program_free(&program);
        rig_enter("RUN");
        if (strcmp(buf_str(&text), cases[i].statements) != 0 ||
            strcmp(rig_printed(), cases[i].printed) != 0)
            fail_msg("%s: read %s, printed %s", cases[i].name, buf_str(&text), rig_printed());
        buf_free(&text);
    }
}

/* `1 REM` takes six bytes, and `2 CLS` the next six. */
static void only_an_intact_line_shows_another_machine(void **state)
{
    static const uint8_t keyword = TOKEN_SPECTRUM, junk = 'x';
    static const struct {
        unsigned lost_enter;
        enum activity activity;
    } cases[] = { { 5, ACTIVITY_BEYOND }, { 11, ACTIVITY_FAILED } };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_start(NULL);
        rig_enter("1 REM\n2 CLS\nREM");
        rig_poke(FIRST_LINE + 10, &keyword, 1);
        rig_poke(FIRST_LINE + cases[i].lost_enter, &junk, 1);
        assert_int_equal(rig_enter("RUN").activity, cases[i].activity);
    }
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
        RIG_TEST(the_measured_table_matches),
        RIG_TEST(reports_have_sinclairs_code_and_text),
        RIG_TEST(machine_code_finds_a_routine_that_opense_has_moved),
        RIG_TEST(variables_are_listed),
        RIG_TEST(damaged_lines_are_read_as_basic_runs_them),
        RIG_TEST(only_an_intact_line_shows_another_machine),
        RIG_TEST(screen_text_knows_fonts_graphics_and_inverse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
