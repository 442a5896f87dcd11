/* Each trap is named, and sound code that looks like it is left alone. */
#include "tests/unit/actionc/rig.h"

#define DECLARED "BYTE b CARD c INT i BYTE ARRAY s(10) PROC P() "

static void loops_that_cannot_work(void **state)
{
    static const struct diagnosed cases[] = {
        { DECLARED "FOR b=0 TO 255 DO OD",
          "1:58: warning: this loop never ends: the BYTE 'b' wraps round before it can pass 255 "
          "[-Wendless-loop]\n" },
        { DECLARED "FOR b=0 TO 254 STEP 2 DO OD",
          "1:58: warning: this loop never ends: the BYTE 'b' wraps round before it can pass 254 "
          "[-Wendless-loop]\n" },
        { DECLARED "FOR c=0 TO $FFFF DO OD",
          "1:58: warning: this loop never ends: the CARD 'c' wraps round before it can pass 65535 "
          "[-Wendless-loop]\n" },
        { DECLARED "FOR b=0 TO 300 DO OD",
          "1:58: warning: 'b' is a BYTE, so this limit is cut to 44 [-Wcut-limit]\n" },
        { DECLARED "FOR i=5 TO 1 STEP -1 DO OD",
          "1:65: warning: FOR cannot count down: it runs only while 'i' is at most the limit "
          "[-Wnegative-step]\n" },
        { DECLARED "FOR b=0 TO 254 DO OD FOR c=0 TO 255 DO OD "
                   "FOR b=1 TO 254 STEP 2 DO OD",
          "" },
        { DECLARED "FOR b=0 TO 255 DO IF b=255 THEN EXIT FI "
                   "OD",
          "" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

static void loops_in_disguise(void **state)
{
    static const struct diagnosed cases[] = {
        { "CARD c PROC P() FOR c=9 TO 0 STEP $FFFF DO OD",
          "1:35: warning: FOR cannot count down: it runs only while 'c' is at most the limit "
          "[-Wnegative-step]\n" },
        { "CARD c PROC P() FOR c=0 TO $7000 STEP $8000 DO OD", "" },
        { "BYTE b PROC P() FOR b=0 TO 255 DO IF device THEN EXIT FI OD",
          "1:28: warning: this loop never runs out: the BYTE 'b' wraps round before it can pass "
          "255 [-Wendless-loop]\n" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

static void division_of_a_large_card(void **state)
{
    static const struct diagnosed cases[] = {
        { DECLARED "c=40000 c=c/2",
          "1:58: warning: '/' is signed even for a CARD, so 40000 counts as -25536 here "
          "[-Wsigned-division]\n" },
        { DECLARED "c=$9800 MOD 10",
          "1:55: warning: MOD is signed even for a CARD, so 38912 counts as -26624 here "
          "[-Wsigned-division]\n" },
        { DECLARED "c=40000 c=100 c=c/2 i=-7/2 i=i/-2", "" },
        { DECLARED "c=$9800 b=c/256 Poke(756,c/256)", "" },
        { "CARD c PROC P() c=$A000 c=(c-1)/3 c=$8000 c=(c-1)/3",
          "1:32: warning: '/' is signed even for a CARD, so 40959 counts as -24577 here "
          "[-Wsigned-division]\n" },
        { "CARD big=[50000] PROC P() big==/10",
          "1:32: warning: '/' is signed even for a CARD, so 50000 counts as -15536 here "
          "[-Wsigned-division]\n" },
        { "PROC Half(CARD n) n=n/2 RETURN PROC P() Half(60000)",
          "1:22: warning: '/' is signed even for a CARD, so 60000 counts as -5536 here "
          "[-Wsigned-division]\n" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

static void routines_that_run_on(void **state)
{
    static const struct diagnosed cases[] = {
        { "PROC A() Put(1) PROC B() RETURN", "1:6: warning: 'A' can reach its end without RETURN, "
                                             "and then runs on into 'B' [-Wmissing-return]\n" },
        { "BYTE FUNC F(BYTE a) IF a THEN RETURN(1) FI",
          "1:11: warning: 'F' can reach its end without RETURN, and then has no value "
          "[-Wmissing-return]\n" },
        { "PROC A() DO IF device THEN EXIT FI OD PROC B()",
          "1:6: warning: 'A' can reach its end without RETURN, and then runs on into 'B' "
          "[-Wmissing-return]\n" },
        { "BYTE FUNC F(BYTE a) IF a THEN RETURN(1) ELSE RETURN(2) FI PROC Data() [1 2] PROC Slot() "
          "PROC Hang() DO OD PROC Die() Hang() PROC Main() Put(1)",
          "" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

static void calls_that_go_wrong(void **state)
{
    static const struct diagnosed cases[] = {
        { "PROC A(BYTE n) IF n THEN A(n-1) FI RETURN",
          "1:26: warning: 'A' calls itself, and all its calls share one set of parameters and "
          "locals [-Wrecursion]\n" },
        { "PROC Later() PROC A() Later() RETURN PROC B() A() RETURN PROC M() Later=B",
          "1:23: warning: 'A' is called again through this, and all its calls share one set of "
          "parameters and locals [-Wrecursion]\n"
          "1:47: warning: 'B' is called again through this, and all its calls share one set of "
          "parameters and locals [-Wrecursion]\n" },
        { "PROC Later() PROC A() Later() Later() RETURN PROC M() Later=A",
          "1:23: warning: 'A' is called again through this, and all its calls share one set of "
          "parameters and locals [-Wrecursion]\n"
          "1:31: warning: 'A' is called again through this, and all its calls share one set of "
          "parameters and locals [-Wrecursion]\n" },
        { "PROC P() Poke(1)", "1:10: warning: 'Poke' needs 2 arguments and gets 1; the rest will "
                              "be whatever was left [-Wtoo-few-arguments]\n" },
        { "PROC P() PrintF(\"%U %U%E\",1)",
          "1:10: warning: 'PrintF' needs 3 arguments and gets 2; the rest will be whatever was "
          "left [-Wtoo-few-arguments]\n" },
        { "PROC P() Open(1,\"K:\",4)", "" },
        { "PROC Cio=$E456(BYTE a,x) PROC P() PrintF(\"100%%%E\") Error(1) Cio()", "" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

static void subscripts_past_the_end(void **state)
{
    static const struct diagnosed cases[] = {
        { DECLARED "s(10)=1",
          "1:49: warning: this subscript is 10, but 's' has room only for elements 0 to 9 "
          "[-Wsubscript]\n" },
        { DECLARED "FOR b=1 TO 10 DO s(b)=0 OD",
          "1:66: warning: this subscript reaches 10, but 's' has room only for elements 0 to 9 "
          "[-Wsubscript]\n" },
        { DECLARED "s(9)=1 FOR b=0 TO 9 DO s(b)=0 OD FOR b=0 "
                   "TO 20 DO IF b<10 THEN s(b)=0 FI OD",
          "" },
        { "BYTE ARRAY s(40)=\"ab\" PROC P() s(3)=1",
          "1:34: warning: this subscript is 3, but 's' has room only for elements 0 to 2 "
          "[-Wsubscript]\n" },
        { "BYTE b BYTE ARRAY s(10) PROC P() FOR b=0 TO 5 DO s(b*2-1)=s(b*2) OD",
          "1:62: warning: this subscript reaches 10, but 's' has room only for elements 0 to 9 "
          "[-Wsubscript]\n" },
        { "BYTE ARRAY s(300*300-60000) PROC P() s(30000)=1",
          "1:40: warning: this subscript is 30000, but 's' has room only for elements 0 to 29999 "
          "[-Wsubscript]\n" },
        { "BYTE ARRAY hits(3)=$D008 PROC P() Put(hits(3))", "" },
        { "BYTE n=[4] BYTE ARRAY s(n) PROC P() s(9)=1",
          "1:25: warning: this is an address, not a value, and counts as 8192; DEFINE a size "
          "[-Waddress-dimension]\n" },
        { "CARD ARRAY w(2) PROC P() w=$600 w(5)=1", "" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

static void text_that_is_easily_misread(void **state)
{
    static const struct diagnosed cases[] = {
        { DECLARED "IF b&1=1 THEN FI",
          "1:51: warning: the comparison is made before '&'; put parentheses round the bits "
          "[-Wprecedence]\n" },
        { DECLARED "b=1 | b=2",
          "1:51: warning: '|' means nothing in ACTION!, and is skipped [-Wstray-character]\n" },
        { DECLARED "[$100 'A]",
          "1:53: warning: after a number above 255, a character takes two bytes: $0141 "
          "[-Wwide-character]\n" },
        { DECLARED "Print(\"Á\")",
          "1:54: warning: the Atari has no 'Á'; it is taken for its code, \\{$C1}, which is "
          "inverse video [-Wlatin-character]\n" },
        { "PROC P() Print(\"˝\")",
          "1:17: warning: the Atari has no '˝'; it is taken for its code, \\{$FD}, which is "
          "inverse video [-Wlatin-character]\n" },
        { "BYTE b PROC P() b== Put(b)", "1:19: warning: '==' has no operator after it, so it "
                                        "changes nothing [-Wempty-update]\n" },
        { "PROC F=$E456() PROC P() F=P", "1:25: warning: 'F' has a fixed address and no JMP to "
                                         "change, so this has no effect [-Wfixed-routine]\n" },
        { "BYTE ARRAY buffer(256)=$2080 PROC P() RETURN",
          "1:12: warning: 'buffer' is at $2080, where the run-time library lies; move that with "
          "--origin [-Wmemory-clash]\n" },
        { DECLARED "b=1 : {b=2} ~[$EA] Print(“a”) b=b−1", "" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

static void a_source_with_nothing_in_it(void **state)
{
    static const char empty[] = " warning: there is no program here [-Wempty-program]\n";
    static const struct diagnosed cases[] = {
        { "", empty },
        { "\n  ; PROC P()\n\n", empty },
        { "DEFINE N=\"1\"", "" },
        { "BYTE b=$600", "" },
        { "SET $600=1", "" },
    };
    (void)state;
    expect_each(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_that_cannot_work),
        cmocka_unit_test(loops_in_disguise),
        cmocka_unit_test(division_of_a_large_card),
        cmocka_unit_test(routines_that_run_on),
        cmocka_unit_test(calls_that_go_wrong),
        cmocka_unit_test(subscripts_past_the_end),
        cmocka_unit_test(text_that_is_easily_misread),
        cmocka_unit_test(a_source_with_nothing_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
