/* Errors: their text, their places, and that each is reported once. */
#include "tests/unit/actionc/rig.h"

static void an_error_names_its_place_and_cause(void **state)
{
    static const struct diagnosed cases[] = {
        { "BYTE score\nPROC Main() scroe=1 scroe=2",
          "2:13: error: 'scroe' is not declared; did you mean 'score'?\n" },
        { "PROC A() BYTE own RETURN\nPROC B() own=1",
          "2:10: error: 'own' is not declared\n"
          "1:15: note: this one is local to 'A'; MODULE starts globals again\n" },
        { "BYTE a\nCARD a", "2:6: error: 'a' is already declared\n"
                            "1:6: note: it was declared here\n" },
        { "BYTE step", "1:6: error: 'step' is a reserved word, not a name\n" },
        { "DEFINE N=\"1\"\nBYTE N", "2:6: error: 'N' is already a DEFINE\n" },
        { "DEFINE A=\"B\", B=\"A\"\n[A]", "2:2: error: the DEFINE of 'A' uses itself\n" },
        { "DEFINE A=\"A(1)\"\nPROC P() A", "2:10: error: the DEFINE of 'A' uses itself\n" },
        { "BYTE ARRAY a(400*400-300*300)", "1:14: error: a dimension must be from 0 to 65535\n" },
        { "BYTE ARRAY a(65535*65535*2-65535*65535)",
          "1:14: error: a dimension must be from 0 to 65535\n" },
        { "PROC P(BYTE a) P(1,2)", "1:16: error: 'P' takes 1 argument, not 2\n" },
        { "PROC P() P", "1:10: error: a call needs parentheses: P()\n" },
        { "PROC P() BYTE b b=P()", "1:19: error: 'P' is a PROC, so it gives no value\n" },
        { "BYTE FUNC F() RETURN",
          "1:15: error: a FUNC returns a value, in parentheses: RETURN(value)\n" },
        { "PROC P() RETURN(1)", "1:16: error: only a FUNC returns a value\n" },
        { "BYTE ARRAY s(4) PROC P() s=1", "1:26: error: this cannot be assigned: a BYTE ARRAY of "
                                          "up to 256 elements has a fixed address\n" },
        { "CARD c PROC P() c=c(0)",
          "1:19: error: 'c' is a plain variable, so it takes no subscript or arguments\n" },
        { "TYPE T=[BYTE f] T r BYTE b PROC P() r.b=1",
          "1:39: error: 'b' is a plain variable, not a field\n" },
        { "BYTE a PROC P() IF 1<a<3 THEN FI",
          "1:23: error: comparisons cannot be chained; join them with AND\n" },
        { "BYTE a PROC P() a=65536", "1:19: error: the largest number is 65535\n" },
        { "PROC P() Later() RETURN ; PROC Never\nBYTE FUNC later() Never()",
          "1:10: error: 'Later' is not declared yet; a routine must come before its calls\n"
          "2:19: error: 'Never' is not declared\n" },
        { "BYTE a a=$54\nPROC P() RETURN",
          "1:8: error: this statement is in no routine, so nothing would run it\n" },
        { "BYTE a PROC P() IF a==1 THEN FI IF a!=1 THEN a+=1 FI",
          "1:21: error: '==' does not compare; write '='\n"
          "1:37: error: '!=' does not compare; write '<>'\n"
          "1:47: error: expected '='; to change a variable in place, write ==+\n" },
        { "BYTE a PROC P() a=2 (a+1)",
          "1:21: error: '(' cannot follow a value; is an operator or a name missing?\n" },
        { "PROC P() END", "1:10: error: 'END' is not declared; did you mean 'AND'?\n" },
        { "PROC P() EXIT", "1:10: error: EXIT is not in a loop\n" },
        { "PROC P() PrintE(\"€\")", "1:18: error: the Atari has no such character; write its code, "
                                    "as in \\{$1B} (this is U+20AC)\n" },
        { "BYTE ARRAY s=[1 2\nPROC P() RETURN", "1:14: error: this '[' has no ']'\n" },
        { "BYTE POINTER screen=88^", "1:14: error: '^' reads $0058 while compiling, but only a "
                                     "running Atari has a value there\n" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

static void an_unclosed_block_is_shown_where_it_opened(void **state)
{
    static const struct diagnosed cases[] = {
        { "PROC P()\n IF 1 THEN\nPROC Q() RETURN", "2:2: error: this IF has no FI\n"
                                                   "3:1: note: it is still open at this 'PROC'\n" },
        { "PROC P()\n WHILE 1\n DO\n  IF 1 THEN EXIT\n OD\nRETURN",
          "4:3: error: this IF has no FI\n"
          "5:2: note: it is still open at this 'OD'\n" },
        { "PROC P()\n DO\n  DO\n   Put(1)\n OD\nRETURN",
          "2:2: error: this DO has no OD\n"
          "3:3: note: by the indentation, it is this DO that lacks its OD\n" },
        { "PROC P()\n IF 1 THEN\n ELSE IF 2 THEN\n FI",
          "2:2: error: this IF has no FI\n"
          "3:7: note: ELSE IF opens another IF; ELSEIF is one word\n" },
        { "PROC P() OD FI", "1:10: error: this 'OD' belongs to no DO\n"
                            "1:13: error: this 'FI' belongs to no IF\n" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

static void one_run_reports_each_error_once(void **state)
{
    static const struct diagnosed cases[] = {
        { "BTYE a\nCARD b\nPROC P()\n a=(b+\n IF a THEN b=c FI\n Put(1 2)\n Retrun",
          "1:1: error: 'BTYE' is not declared; did you mean 'BYTE'?\n"
          "4:6: error: expected a value after this\n"
          "5:14: error: 'c' is not declared\n"
          "6:8: error: expected ',' or ')', not '2'\n"
          "7:2: error: 'Retrun' is not declared; did you mean 'RETURN'?\n" },
        { "PROC P()\n PrintE(\"open)\n Put(x)\n PrintE(\"shut\")\nRETURN",
          "2:9: error: this string has no closing quote, or more than 255 characters\n"
          "3:6: error: 'x' is not declared\n" },
        { "PROC P() channel=1", "1:10: error: 'channel' is not declared\n" },
        { "PROC P() RETURN\nBYTE late\nPROC Q() late=1",
          "2:1: error: declarations come before a routine's statements, or after MODULE\n" },
        { "INCLUDE \"D:NO.SUCH\"\nPROC P() FromThere() Put(",
          "1:9: error: cannot find \"D:NO.SUCH\" beside this file or in a folder given with -I\n"
          "2:25: error: expected a value, but the program ends here\n" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

static void a_program_must_fit_and_stand_alone(void **state)
{
    static const struct diagnosed cases[] = {
        { "BYTE ARRAY big(40000) PROC P() RETURN",
          "1:12: error: the program does not fit: it ends at $BD3D, 286 bytes past the start of "
          "the screen at $BC20; it takes 40254 bytes: 9 of code and data, 245 of run-time library "
          "and 40000 of arrays\n" },
        { "CARD ARRAY big(40000), more(40000)",
          "1:24: error: the program does not fit: it ends at $291FD, 120286 bytes past the start "
          "of the screen at $BC20; it takes 160254 bytes: 9 of code and data, 245 of run-time "
          "library and 160000 of arrays\n" },
        { "SET $E=$1000 MODULE PROC P() RETURN",
          "1:26: error: the program would load over DOS ($0700-$1CFB), at $1000-$1004; it takes "
          "250 bytes: 5 of code and data, 245 of run-time library and 0 of arrays\n" },
        { "SET $E=$600 MODULE PROC P() Put(1) RETURN", "" },
        { "PROC Cold=$A326() PROC P() Cold()",
          "1:28: error: $A326 is inside the ACTION! cartridge but is no entry of its library, so a "
          "stand-alone program cannot call it\n" },
        { "PROC Cold=$A326() PROC P() RETURN", "" },
        { "PROC P=*() [$D0 1 $60\n$4C $A034]",
          "2:1: error: $A034 is inside the ACTION! cartridge but is no entry of its library, so a "
          "stand-alone program cannot call it\n" },
        { "PROC Shape() [$20 $34 $A1] PROC P() MoveBlock($600,Shape,3)", "" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_names_its_place_and_cause),
        cmocka_unit_test(an_unclosed_block_is_shown_where_it_opened),
        cmocka_unit_test(one_run_reports_each_error_once),
        cmocka_unit_test(a_program_must_fit_and_stand_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
