#include <string.h>

#include "tests/unit/zxtap/support.h"

/* One line's bytes, with each keyword in brackets and each hidden number as "~". */
static void show_line(struct bytes program, int machine, struct buf *out)
{
    static struct spectrum_dialect dialect;
    zxtap_init_dialect(&dialect, (enum zxtap_machine)machine);
    for (size_t at = LINE_HEAD_SIZE; at + 1 < program.len; at++) {
        uint8_t code = program.data[at];
        if (dialect.by_code[code] != NULL)
            buf_printf(out, "[%s]", dialect.by_code[code]->spelling);
        else
            buf_add_byte(out, code == SPECTRUM_NUMBER ? '~' : code);
        at += code == SPECTRUM_NUMBER ? SPECTRUM_NUMBER_SIZE : 0;
    }
}

static void check_reading(const char *listing, int machine, const char *expected)
{
    struct built built = build_text(listing, machine);
    if (!built.ok || built.messages.len > 0)
        fail_msg("%s: %s", listing, buf_str(&built.messages));
    struct buf shown = { 0 };
    show_line((struct bytes){ built.bytes.data, built.header.param2 }, machine, &shown);
    if (strcmp(buf_str(&shown), expected) != 0)
        fail_msg("%s: read as %s", listing, buf_str(&shown));
    buf_free(&shown);
    built_free(&built);
}

static void the_grammar_decides_between_keywords_and_names(void **state)
{
    static const char *const cases[][2] = {
        { "1 pRiNt sin x", "[PRINT][SIN]x" },
        { "1 IFa=bTHENGOTO5", "[IF]a=b[THEN][GO TO]5~" },
        { "1 fori=atobstepc", "[FOR]i=a[TO]b[STEP]c" },
        { "1 PRINTSINX;INTRND", "[PRINT][SIN]X;[INT][RND]" },
        { "1 PRINT INTx;LENa$", "[PRINT][INT]x;[LEN]a$" },
        { "1 print total;score;cost;length;table", "[PRINT]total;score;cost;length;table" },
        { "1 PRINT hi score AND x", "[PRINT]hi score[AND]x" },
        { "1 PRINT ln+1;ln 2", "[PRINT]ln+1~;[LN]2~" },
        { "1 LET pi=3: PRINT pi;PI", "[LET]pi=3~:[PRINT]pi;[PI]" },
        { "1 LET IN=3: PRINT IN-1;IN 254", "[LET]IN=3~:[PRINT]IN-1~;[IN]254~" },
        { "1 LET val=3: PRINT VAL", "[LET]val=3~:[PRINT]VAL" },
        { "1 LET stop=1: PRINT a$(s TO p)", "[LET]stop=1~:[PRINT]a$(s[TO]p)" },
        { "1 LET GAME OVER=1: IF GAME OVER THEN STOP",
          "[LET]GAME OVER=1~:[IF]GAME OVER[THEN][STOP]" },
        { "#!var GAME OVER=1\n1 IF GAME OVER THEN STOP", "[IF]GAME OVER[THEN][STOP]" },
        { "1 print abs-1: let abs=2", "[PRINT]abs-1~:[LET]abs=2~" },
        { "1 print abs-1", "[PRINT][ABS]-1~" },
        { "1 letb=1:databorrar", "[LET]b=1~:[DATA]borrar" },
        { "1 forn=0to9:printatn,0;atn(n)", "[FOR]n=0~[TO]9~:[PRINT][AT]n,0~;[ATN](n)" },
        { "1 letscore=1:ifscoreandscorethenstop", "[LET]score=1~:[IF]score[AND]score[THEN][STOP]" },
        { "1 INPUT in2;line;LINE a$;ink2", "[INPUT]in2;line;[LINE]a$;ink2" },
        { "1 DEFFNa(x)=FNb(x): randomise", "[DEF FN]a(x~)=[FN]b(x):[RANDOMIZE]" },
        { "1 SAVE STR$ n LINE n", "[SAVE][STR$]n[LINE]n" },
        { "1\tPRINT\u00A0\u201Ca\u201D;\u22121", "[PRINT]\"a\";-1~" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_reading(cases[i][0], MACHINE_48K, cases[i][1]);
}

static void each_machine_has_its_own_statements(void **state)
{
    static const struct {
        const char *line;
        int machine;
        const char *stored;
    } cases[] = {
        { "1 PLAY a$,\"c\": SPECTRUM", MACHINE_128K, "[PLAY]a$,\"c\":[SPECTRUM]" },
        { "1 SAVE !\"a\": CAT !: ERASE !\"a\"", MACHINE_128K, "[SAVE]!\"a\":[CAT]!:[ERASE]!\"a\"" },
        { "1 FORMAT a$,\\{34}:1\\{34}: CLS", MACHINE_TS2068, "[FORMAT]a$,\":1\":[CLS]" },
        { "1 FORMAT \"p\";9", MACHINE_128K, "[FORMAT]\"p\";9~" },
        { "1 on err go to 5: SOUND 1,2;3,4", MACHINE_TS2068,
          "[ON ERR][GO TO]5~:[SOUND]1~,2~;3~,4~" },
        { "1 PRINT FREE;STICK (1,2): DELETE ,5", MACHINE_TS2068,
          "[PRINT][FREE];[STICK](1~,2~):[DELETE],5~" },
        { "1 CAT \"a\",12: PRINT 3", MACHINE_TS2068, "[CAT]\"a\",12:[PRINT]3~" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_reading(cases[i].line, cases[i].machine, cases[i].stored);
        struct built built = build_text(cases[i].line, MACHINE_48K);
        assert_false(built.ok);
        assert_non_null(strstr(buf_str(&built.messages), zxtap_machines[cases[i].machine]));
        built_free(&built);
    }
}

static void a_refused_line_gets_its_place_and_cause(void **state)
{
    static const char *const cases[][2] = {
        { "1 PR1NT 2", "1:3: error: expected a statement, not 'PR1NT'" },
        { "1 a=1", "1:3: error: expected a statement such as LET, not 'a'" },
        { "1 GO TO 1O", "1:10: error: expected ':' or the end of the line, not 'O'" },
        { "1 LET a=b PRINT c", "1:11: error: expected ':' or the end of the line, not 'PRINT'" },
        { "1 let a=b print c", "1:11: error: expected ':' or the end of the line, not 'print'" },
        { "1 IF a=THEN STOP", "1:8: error: expected an expression, not 'THEN'" },
        { "1 IF a GO TO 5", "1:8: error: expected THEN, not 'GO'" },
        { "1 PRINT LEN 5", "1:13: error: expected a string, not a number" },
        { "1 PRINT SIN", "1:12: error: expected an expression at the end of the line" },
        { "1 LET a$=\"a\"*2", "1:13: error: this operator cannot follow a string" },
        { "1 PRINT CODE \"a\"+\"b\"", "1:18: error: expected a number, not a string" },
        { "1 PRINT STR$ 5(1)", "1:15: error: expected ';', ',' or the end of the statement" },
        { "1 PRINT \"a", "1:9: error: this string has no closing quote" },
        { "1 PRINT \"é\"", "1:10: error: the Spectrum has no character 'é' (U+00E9)" },
        { "1 PRINT \"\\z\"", "1:10: error: '\\z' is not an escape" },
        { "1 PRINT \"\\{256}\"", "1:10: error: '\\{256}' is not an escape" },
        { "1 PRINT (1", "1:11: error: expected ')' at the end of the line" },
        { "1 LET ab$=\"\"", "1:7: error: the name of a string is one letter" },
        { "1 FOR a$=1 TO 2", "1:7: error: the variable of a loop cannot be a string" },
        { "1 INPUT", "1:8: error: expected a variable" },
        { "1 INPUT LINE a", "1:14: error: INPUT LINE needs a string variable" },
        { "1 LOAD \"\" LINE 1", "1:11: error: LOAD does not take LINE" },
        { "1 SAVE \"a\"CODE 1", "1:17: error: expected ','" },
        { "1 GO TO @far", "1:9: error: there is no label '@far'" },
        { "10000 STOP", "1:1: error: line numbers run from 1 to 9999" },
        { "#!nmae \"x\"\n1 STOP", "1:3: error: expected program, machine" },
        { "#!var m(2)=1,2,3", "1:16: error: the array has no room for this element" },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct built built = build_text(cases[i][0], MACHINE_48K);
        if (built.ok || strstr(buf_str(&built.messages), cases[i][1]) == NULL)
            fail_msg("%s: %s", cases[i][0], buf_str(&built.messages));
        built_free(&built);
    }
}

static bool accepts_repeated(const char *head, const char *opening, const char *middle,
                             const char *closing, int count)
{
    struct buf line = { 0 };
    buf_add_str(&line, head);
    for (int i = 0; i < 2 * count + 1; i++)
        buf_add_str(&line, i < count ? opening : i == count ? middle : closing);
    struct built built = build_text(buf_str(&line), MACHINE_48K);
    built_free(&built);
    buf_free(&line);
    return built.ok;
}

static void limits_are_where_the_manual_says(void **state)
{
    (void)state;
    assert_true(accepts_repeated("1 PRINT ", "(", "1", ")", NESTING_LIMIT - 1));
    assert_false(accepts_repeated("1 PRINT ", "(", "1", ")", NESTING_LIMIT));
    assert_false(accepts_repeated("1 PRINT ", "-", "1", "", 100000));
    assert_true(accepts_repeated("1 ", "CLS:", "CLS", "", STATEMENT_LIMIT - 1));
    assert_false(accepts_repeated("1 ", "CLS:", "CLS", "", STATEMENT_LIMIT));
    assert_false(accepts_repeated("1 print", "sinaorb+", ")", "", 2000));
}

static void check_editor_row(const char *typed, int machine, const char *expected)
{
    struct built built = build_text(typed, machine);
    struct buf wanted = { 0 };
    for (const char *p = expected; *p != '\0'; p++) {
        if (*p != ' ')
            buf_add_byte(&wanted, (uint8_t)*p);
    }
    /* The editor leaves leftovers in a DEF FN's slots. */
    for (size_t i = LINE_HEAD_SIZE;
         strstr(typed, "DEF FN") != NULL && i < built.bytes.len && built.bytes.data[i] != ')';
         i++) {
        if (built.bytes.data[i] == SPECTRUM_NUMBER &&
            2 * (i + 1 + SPECTRUM_NUMBER_SIZE) < wanted.len)
            memset(wanted.data + 2 * (i + 1), '0', (size_t)2 * SPECTRUM_NUMBER_SIZE);
    }
    bool is_refused = expected[0] == 'R' || expected[0] == 'N';
    if (is_refused ? built.ok : strcmp(hex_of(buf_bytes(&built.bytes)), buf_str(&wanted)) != 0)
        fail_msg("%s on the %s: %s %s", typed, zxtap_machines[machine],
                 hex_of(buf_bytes(&built.bytes)), buf_str(&built.messages));
    buf_free(&wanted);
    built_free(&built);
}

static void lines_match_the_measured_editors(void **state)
{
    (void)state;
    struct buf table = { 0 };
    read_measured("spectrum/editor.tsv", &table);
    buf_str(&table);
    char *at = strchr((char *)table.data, '\n') + 1;
    size_t rows = 0;
    for (const char *typed; (typed = next_field(&at)) != NULL; rows++) {
        const char *sinclair = next_field(&at);
        next_field(&at);
        const char *timex = next_field(&at);
        check_editor_row(typed, MACHINE_48K, sinclair);
        check_editor_row(typed, MACHINE_TS2068, strcmp(timex, "=") == 0 ? sinclair : timex);
    }
    assert_true(rows >= 92);
    buf_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grammar_decides_between_keywords_and_names),
        cmocka_unit_test(each_machine_has_its_own_statements),
        cmocka_unit_test(a_refused_line_gets_its_place_and_cause),
        cmocka_unit_test(limits_are_where_the_manual_says),
        cmocka_unit_test(lines_match_the_measured_editors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
