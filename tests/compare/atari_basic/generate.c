#include "tests/compare/atari_basic/generate.h"

#define FIRST_LINE 100
#define LINE_STEP 10
#define LONGEST_ROW 100

struct program_writer {
    uint64_t state;
    unsigned risk; /* one choice in this many is likely to be an error or an edge */
    unsigned line, last_line;
    struct buf *text;
};

/* In these patterns a small letter stands for something to be generated: see expand(). */
#define PICK(w, patterns) (patterns)[below(w, COUNT_OF(patterns))]

/* clang-format off */
static const char *const plain_numbers[] = { "d", "d", "c", "c", "r", "v", "v", "v", "I", "J" };

/* Large whole powers are left out, since ours are right and Atari's are not. */
static const char *const numbers[] = {
    "n+n", "n-n", "n*n", "n/e", "(n)", "(n+n)", "-v", "+v", "(NOT v)", "n AND n", "n OR n", "n=n",
    "n<n", "n>n", "n<=n", "n>=n", "n<>n", "s=s", "s<s", "s>s", "s<=s", "s>=s", "s<>s", "V(d)",
    "V(ABS(v)>d)", "M(q,q)", "ABS(n)", "SGN(n)", "INT(n)", "INT(n/e)", "SQR(ABS(n))", "SIN(n)",
    "COS(r)", "ATN(n)", "EXP(d/e)", "LOG(e+ABS(n))", "CLOG(e)", "(2^d)", "(e^-d)", "(ABS(n)^0.e)",
    "(d.5^q)", "LEN(s)", "ASC(\"t\")", "VAL(\"r\")", "VAL(STR$(n))", "PEEK(p)", "FRE(0)", "ADR(A$)",
    "INT(RND(0)*c)", "STICK(q)", "STRIG(q)", "PADDLE(q)", "PTRIG(q)", "USR(1536,c,c)",
};
static const char *const risky_numbers[] = {
    "n/n", "eE+ee", "eE-ee", "e.cE+9d", "65535", "65536", "32767", "32768", "255.5", "-c", "V(n)",
    "M(n,n)", "M(n)", "W(n)", "SQR(n)", "LOG(n)", "CLOG(n)", "EXP(n)", "COS(n)", "(n)^-e", "(n)^0.5",
    "(-d.5)^d", "VAL(s)", "ASC(s)", "STICK(n)", "USR(1536,n,n)", "LEN(U$)", "0.00d",
};
static const char *const variables[] = { "A", "B", "X", "Y", "TOTAL" };
static const char *const strings[] = {
    "\"t\"", "\"t\"", "\"tt\"", "\"\"", "A$", "A$", "B$", "A$(1,1)", "STR$(n)", "CHR$(48+q*d)",
};
static const char *const risky_strings[] = { "A$(n)", "B$(d,e)", "B$(n,n)", "U$", "CHR$(c)", "B$(e)" };
static const char *const addresses[] = {
    "12q+8", "13d", "14q", "144", "14", "84", "85", "87", "182", "183", "186", "187", "195", "200",
    "201", "251", "71d", "766", "16dd", "PEEK(144)+256*PEEK(145)-e", "PEEK(134)+256*PEEK(135)+dd",
};
static const char *const items[] = { "n", "n", "s", "s", "i;i", "i,i", "i;", "i,", ",i" };
static const char *const data[] = { "c", "c", "r", "-r", "t", "", " c", "c ", "a,a", "a,a", "a,a,a" };
static const char *const statements[] = {
    "PRINT i", "PRINT i", "? i", "? i", "PRINT", "v=n", "v=n", "LET v=n", "V(d)=n", "M(q,q)=n",
    "A$=s", "B$=s", "A$(e)=s", "B$(e,1d)=s", "B$(LEN(B$)+1)=s", "B$(2)=B$", "IF n THEN x",
    "IF n THEN x", "IF n THEN f", "GOTO f", "GO TO f", "GOSUB 20", "GOSUB 30", "ON q GOTO f,f",
    "ON q GOSUB 20,30", "FOR I=1 TO e:x:NEXT I", "FOR J=e TO d STEP -e:x:NEXT J", "FOR I=d TO e",
    "FOR J=0 TO 1 STEP 0.e", "READ v", "READ A$", "READ v,B$", "RESTORE", "RESTORE l", "DATA a",
    "DATA a", "REM t", "DEG", "RAD", "POKE 16dd,dd", "POKE 201,e", "SETCOLOR q,c,c",
    "SOUND q,c,c,d", "COLOR c", "PLOT d,d", "DRAWTO 1d,d", "LOCATE d,d,v", "POSITION d,d",
    "PRINT #6;i", "PUT #6,c", "GET #6,v", "STATUS #6,v",
};
static const char *const risky_statements[] = {
    "NEXT I", "NEXT I", "NEXT J", "RETURN", "POP", "GOSUB f", "GOTO n+32000", "ON n GOTO f,f,f",
    "ON n GOSUB f,1/0,40000", "ON q GOTO 40000,f", "FOR K=n TO n", "FOR K=1 TO n STEP n",
    "DIM W(n)", "DIM W(d,n)", "COM U$(n)", "DIM U$(e),W(e)", "W(n)=n", "U$=s", "A$(n)=s",
    "B$(n,n)=s", "CLR:GOSUB 40", "POKE 16dd,n", "COLOR n", "PLOT n,n", "POSITION n,n",
    "SETCOLOR n,n,n", "SOUND n,n,n,n", "GRAPHICS dq/4", "GRAPHICS q+32", "RESTORE n", "TRAP n+32768",
    "INPUT v", "INPUT A$", "INPUT v,v", "INPUT v,B$,v", "INPUT #16,A$", "LIST l", "LIST l,l",
    "OPEN #q,8,0,\"D:Fq\"", "OPEN #q,4,0,\"D:Fq\"", "OPEN #1,12,0,\"D:Fq\"", "CLOSE #q", "CLOSE #d",
    "CLOSE #1:OPEN #1,8,0,\"D:F1\":? #1;i:? #1,i:CLOSE #1:OPEN #1,4,0,\"D:F1\"", "PRINT #q;i",
    "INPUT #q,v", "INPUT #1;A$", "GET #q,v", "PUT #q,n", "NOTE #1,X,Y", "POINT #1,X,Y",
    "STATUS #q,v", "XIO 33,#q,0,0,\"D:Fq\"", "XIO 18,#6,0,0,\"S:\"", "LPRINT i", "LOAD \"D:Fq\"",
    "SAVE \"D:S\"", "LIST \"D:L\",l,l", "CONT", "STOP", "END", "v=", "ENTER \"D:Fq\"",
};
/* clang-format on */

static unsigned below(struct program_writer *w, unsigned limit)
{
    w->state = w->state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((w->state >> 32) * limit >> 32);
}

static bool takes_risk(struct program_writer *w)
{
    return below(w, w->risk) == 0;
}

/* The pattern that a letter stands for, or NULL. */
static const char *pattern_for(struct program_writer *w, char letter, unsigned depth)
{
    static const char *const reals[] = { "d.d", "c.c", "0.c", "0.0ec", "ecc", "e.ccc" };
    static const char *const texts[] = { "A", "B", "HELLO", " ", "1", "-2.5", "?", "X Y", "1E3" };

    switch (letter) {
    case 'n':
        if (below(w, 5) < depth)
            return PICK(w, plain_numbers);
        return takes_risk(w) ? PICK(w, risky_numbers) : PICK(w, numbers);
    case 's':
        return takes_risk(w) ? PICK(w, risky_strings) : PICK(w, strings);
    case 'x':
        return below(w, w->risk) < 2 ? PICK(w, risky_statements) : PICK(w, statements);
    case 'v':
        return PICK(w, variables);
    case 'r':
        return PICK(w, reals);
    case 't':
        return PICK(w, texts);
    case 'p':
        return PICK(w, addresses);
    case 'i':
        return PICK(w, items);
    case 'a':
        return PICK(w, data);
    default:
        return NULL;
    }
}

/* Jumps go forwards only, so that a program ends. */
static void expand(struct program_writer *w, const char *pattern, unsigned depth)
{
    for (; *pattern != '\0'; pattern++) {
        const char *inner = pattern_for(w, *pattern, depth);

        if (inner != NULL)
            expand(w, inner, depth + 1);
        else if (*pattern == 'd' || *pattern == 'q' || *pattern == 'c')
            buf_printf(w->text, "%u", below(w, *pattern == 'd' ? 10 : *pattern == 'q' ? 4 : 300));
        else if (*pattern == 'e')
            buf_printf(w->text, "%u", 1 + below(w, 9));
        else if (*pattern == 'f')
            buf_printf(w->text, "%u", w->line + LINE_STEP * (1 + below(w, 3)));
        else if (*pattern == 'l')
            buf_printf(w->text, "%u", below(w, w->last_line / LINE_STEP) * LINE_STEP);
        else
            buf_add_byte(w->text, (uint8_t)*pattern);
    }
}

static struct program_writer writer_for(unsigned seed, struct buf *text)
{
    struct program_writer w = { .state = seed * 0x9E3779B97F4A7C15U, .text = text };

    w.risk = seed % 2 == 0 ? 6 : 60;
    return w;
}

static void write_line(struct program_writer *w)
{
    static const char *const lines[] = { "x", "x", "x:x", "x:x:x" };
    size_t start = w->text->len;

    do {
        w->text->len = start;
        buf_printf(w->text, "%u ", w->line);
        expand(w, PICK(w, lines), 0);
    } while (w->text->len - start > LONGEST_ROW);
    buf_add_byte(w->text, '\n');
}

/* The machine code at 1536 gives the low byte of one argument and the high byte of the other. */
void generate_atari_program(unsigned seed, struct buf *text)
{
    struct program_writer w = writer_for(seed, text);

    w.last_line = FIRST_LINE + LINE_STEP * (10 + below(&w, 30));
    expand(
        &w,
        "1 FOR I=1536 TO 1545:READ A:POKE I,A:NEXT I:DATA 104,104,104,133,212,104,133,213,104,96\n"
        "2 GRAPHICS q*2+1:A=r:B=-c:X=d:GOSUB 40:TRAP 10:GOTO 100\n"
        "10 L=PEEK(186)+256*PEEK(187):? \"E\";PEEK(195);\" IN \";L:IF L<100 THEN END\n"
        "11 TRAP 10:GOTO L+10\n"
        "20 Y=Y+1:RETURN\n"
        "30 FOR K=1 TO 2:? Y;:RETURN\n"
        "40 DIM A$(12),B$(30),V(9),M(3,4):A$=\"tt\":B$=\"ttt\":RETURN\n",
        0);
    for (w.line = FIRST_LINE; w.line <= w.last_line; w.line += LINE_STEP)
        write_line(&w);
    for (unsigned i = 0; i < 3; i++, w.line += LINE_STEP)
        buf_printf(text, "%u TRAP 40000:? A;B;X;Y;FRE(0)\n", w.line);
}

void generate_atari_answer(unsigned seed, struct buf *text)
{
    struct program_writer w = writer_for(seed, text);

    expand(&w, "a", 0);
}
