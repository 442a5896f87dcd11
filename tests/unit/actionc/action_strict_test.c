/* --strict, against what the cartridge answered; and the limits that hold without it. */
#include <stdlib.h>
#include <string.h>

#include "tests/unit/actionc/rig.h"

/* The first error's number, or 0 if it compiles. */
static long refusal_of(const char *text)
{
    static const char words[] = "(cartridge error ";
    struct buf log = { 0 };
    bool compiles = compile_text(text, true, &log);
    const char *found = strstr(buf_str(&log), words);
    long number = compiles ? 0 : found != NULL ? strtol(found + strlen(words), NULL, 10) : -1;
    buf_free(&log);
    return number;
}

static void forms_get_the_cartridge_s_number(void **state)
{
    static const struct {
        const char *text;
        long number;
    } cases[] = {
        { "BYTE a, CARD b", 6 },
        { "BYTE a,a", 6 },
        { "PROC P(BYTE a=1)", 7 },
        { "PROC P(BYTE a,b,c,d,e,f,g,h,i)", 7 },
        { "TYPE T=[BYTE f] PROC P(BYTE a, T POINTER p)", 7 },
        { "TYPE T=[BYTE f, CARD g]", 6 },
        { "TYPE T=[BYTE f] [T]", 0 },
        { "CARD a=[1+2]", 9 },
        { "BYTE ARRAY a=[1,2]", 9 },
        { "[-1]", 9 },
        { "[70000]", 9 },
        { "BYTE ARRAY a(2*3)", 6 },
        { "DEFINE A=\"1\", B=\"A+1\" [B]", 2 },
        { "DEFINE A=\"1\", B=\"2 A\" [B]", 0 },
        { "SET $600", 5 },
        { "BYTE ARRAY s=\"ab", 1 },
        { "[$ff]", 8 },
        { "BYTE a a=1 BYTE b", 11 },
        { "BYTE a a", 10 },
        { "BYTE a a=(a", 18 },
        { "BYTE a a=(a=1)", 17 },
        { "BYTE a Put(a=1)", 23 },
        { "BYTE a IF a AND a=1 THEN FI", 23 },
        { "BYTE a IF a=1ELSE", 17 },
        { "BYTE a IF a FI", 12 },
        { "IF 1 THEN", 13 },
        { "WHILE 1 OD", 15 },
        { "DO", 19 },
        { "EXIT", 25 },
        { "BYTE a FOR a=1 DO OD", 24 },
        { "TYPE T=[BYTE f] T r FOR r.f=1 TO 2 DO OD", 24 },
        { "PROC P() IF 1 THEN ) FI", 13 },
        { "PROC P() IF 1 THEN DO ELSE OD FI", 19 },
        { "PROC P() DO Put(1)) OD", 19 },
        { "BYTE a PROC P() a=1 (2)", 17 },
        { "BYTE a PROC P() Put(a @)", 17 },
        { "BYTE a PROC P() a(1)=2", 10 },
        { "BYTE a PROC P() FOR a^=1 TO 2 DO OD", 24 },
        { "BYTE a PROC P() a==1", 11 },
        { "BYTE a PROC P() IF a THEN a==1 FI", 13 },
        { "BYTE a PROC P() IF a THEN a== FI a== Put(a)", 0 },
        { "PROC P() [1 +1]", 9 },
        { "PROC P() [1+ 1]", 0 },
        { "BYTE a=$600 +1", 11 },
        { "BYTE ARRAY s=\"ab\" CARD c=s ^", 11 },
        { "BYTE ARRAY a(2 +1)", 6 },
        { "DEFINE N=\"2\" BYTE ARRAY a(N+1)", 0 },
        { "PROC P=$600 +1()", 7 },
        { "SET $600 +1=2", 5 },
        { "BYTE a a=3 PROC P()", 11 },
        { "BYTE a a=3 RETURN", 28 },
        { "PROC P() RETURN MODULE Put(1) RETURN", 0 },
        { "BYTE n=[4] BYTE ARRAY a(n)", 0 },
        { "BYTE ARRAY s(3) s(s(1))=1", 21 },
        { "BYTE ARRAY s(3) Put(@s)", 17 },
        { "Put(Peek(1))", 17 },
        { "BYTE a a=Peek(1)+Peek(2)", 17 },
        { "BYTE a a=Peek(1)+1+Peek(2)", 0 },
        { "BYTE ARRAY s(3) s(Peek(1))=Peek(2)", 17 },
        { "BYTE ARRAY u u(Peek(1))=Peek(2)", 0 },
        { "CARD c PrintF(\"\",c+1,c+1,c+1)", 0 },
        { "CARD c PrintF(\"\",c+1,c+1,c+1,c+1)", 17 },
        { "CARD ARRAY w MoveBlock(w(1)&w(2),w(1)!w(2),w+1)", 17 },
        { "BYTE ARRAY u MoveBlock(u(1)&u(2),u(1)!u(2),u+1)", 0 },
        { "CARD a FOR a=1 TO 2 DO UNTIL (a+1)+((a+1)+((a+1)+((a+1)+((a+1)+(a+1))))) OD", 0 },
        { "CARD a FOR a=1 TO 2 STEP 2 DO UNTIL (a+1)+((a+1)+((a+1)+((a+1)+((a+1)+(a+1))))) OD",
          17 },
        { "CARD a CARD ARRAY w FOR a=w(1) TO (a+1)+((a+1)+((a+1)+((a+1)+((a+1)+(a+1))))) DO OD",
          17 },
        { "CARD a a=(a+1)+((a+1)+((a+1)+((a+1)+((a+1)+(a+1)))))", 0 },
        { "CARD a a=(a+1)+((a+1)+((a+1)+((a+1)+((a+1)+((a+1)+(a+1))))))", 17 },
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (refusal_of(cases[i].text) != cases[i].number)
            fail_msg("%s: %ld, not %ld", cases[i].text, refusal_of(cases[i].text), cases[i].number);
    }
}

/* A # in `open` becomes a number of three digits. */
struct pattern {
    const char *head, *open, *middle, *close;
};

static const char *repeat(struct buf *text, struct pattern pattern, unsigned count)
{
    size_t mark = strcspn(pattern.open, "#");
    text->len = 0;
    buf_add_str(text, pattern.head);
    for (unsigned i = 0; i < count; i++) {
        buf_add(text, pattern.open, mark);
        if (pattern.open[mark] != '\0')
            buf_printf(text, "%03u%s", i, pattern.open + mark + 1);
    }
    buf_add_str(text, pattern.middle);
    for (unsigned i = 0; i < count; i++)
        buf_add_str(text, pattern.close);
    return buf_str(text);
}

static void tables_are_as_large_as_the_cartridge_s(void **state)
{
    static const struct {
        struct pattern pattern;
        unsigned most;
        long number;
    } cases[] = {
        { { "", "DO\n", "", "OD\n" }, 64, 26 },
        { { "", "IF 1 THEN\n", "", "FI\n" }, 73, 26 },
        { { "BYTE a ", "FOR a=1 TO 2 DO\n", "", "OD\n" }, 22, 26 },
        { { "", "BYTE v#\n", "", "" }, 255, 61 },
        { { "", "BYTE vvvvvvvvvvvvvvv#\n", "", "" }, 93, 61 },
        { { "PROC P()\n", "BYTE v#\n", "", "" }, 251, 61 },
        { { "[1];", "x", "", "" }, 235, 137 },
    };
    struct buf text = { 0 };
    struct buf log = { 0 };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        long at_most = refusal_of(repeat(&text, cases[i].pattern, cases[i].most));
        long beyond = refusal_of(repeat(&text, cases[i].pattern, cases[i].most + 1));
        if (at_most != 0 || beyond != cases[i].number || !compile_text(buf_str(&text), false, &log))
            fail_msg("%s: %ld at the limit, %ld beyond it", cases[i].pattern.open, at_most, beyond);
    }
    buf_free(&text);
    buf_free(&log);
}

static void endless_nesting_is_one_error(void **state)
{
    static const struct pattern cases[] = {
        { "", "DO ", "", "OD " },      { "BYTE a a=", "(", "1", ")" },
        { "BYTE a a=", "-", "1", "" }, { "BYTE ARRAY a a=", "a(", "1", ")" },
        { "", "[", "1", "]" },         { "BYTE a a=a", "+a", "", "" },
    };
    struct buf text = { 0 };
    struct buf log = { 0 };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        log.len = 0;
        assert_false(compile_text(repeat(&text, cases[i], 20000), false, &log));
        if (strstr(buf_str(&log), "more than") == NULL ||
            strcspn(buf_str(&log), "\n") + 1 != log.len)
            fail_msg("%s: %s", cases[i].open, buf_str(&log));
    }
    buf_free(&text);
    buf_free(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forms_get_the_cartridge_s_number),
        cmocka_unit_test(tables_are_as_large_as_the_cartridge_s),
        cmocka_unit_test(endless_nesting_is_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
