#include "tests/compare/zx80/generate.h"

#include <string.h>

#include "zx80tok/zx80/zx80.h"

/* In these patterns a small letter stands for something to be generated: see expand(). */
#define PICK(g, patterns) (patterns)[generate_below(g, COUNT_OF(patterns))]

static const char *const numbers[] = {
    "d",
    "d",
    "d",
    "c",
    "c",
    "v",
    "v",
    "v",
    "v",
    "n+n",
    "n-n",
    "n*d",
    "n/c",
    "(n)",
    "-n",
    "NOT n",
    "n AND n",
    "n OR n",
    "n=n",
    "n<n",
    "n>n",
    "(s=s)",
    "(s<s)",
    "(s>s)",
    "ABS(n)",
    "RND(c)",
    "CODE(s)",
    "PEEK(p)",
    "A((n) AND 3)",
    "d**((n) AND 3)",
    "n \\00+\\00 n",
};
static const char *const risky_numbers[] = {
    "n*n",  "n/n",  "n**n", "32767",  "(-32767-1)", "181",
    "A(n)", "B(n)", "Q",    "RND(n)", "00c",        "USR(16427)",
};
static const char *const variables[] = { "A", "B", "I", "J", "AB", "AB1", "TOTAL" };
static const char *const strings[] = {
    "\"t\"",  "\"t\"",   "\"\"",    "A$",          "A$",  "B$",
    "TL$(s)", "STR$(n)", "CHR$(n)", "CHR$(c+200)", "(s)",
};
static const char *const addresses[] = {
    "16386", "16392", "16394", "16396",   "16398", "16400",
    "16412", "16420", "16421", "16424+d", "16384",
};
static const char *const items[] = { "n", "s", "s", "i;i", "i,i", "i;", "i,", ",i" };
static const char *const statements[] = {
    "PRINT i",     "PRINT i",     "PRINT i",       "PRINT",        "LET v=n",
    "LET v=n",     "LET v=n",     "LET A$=s",      "LET B$=s",     "LET A((n) AND 3)=n",
    "IF n THEN x", "IF n THEN x", "IF s=s THEN x", "GO TO f",      "GO SUB 9000",
    "REM t",       "CLS",         "RANDOMISE c+1", "POKE 16412,n", "FOR K=d TO d",
    "\\00 x",      "DIM C(d)",
};
static const char *const risky_statements[] = {
    "FOR I=n TO n",
    "FOR J=1 TO c",
    "FOR I=1 TO c",
    "NEXT I",
    "NEXT J",
    "NEXT I",
    "NEXT A",
    "NEXT Z",
    "DIM B(n)",
    "DIM A(c)",
    "LET B(n)=n",
    "LET C$=s",
    "LET Z=n",
    "LET LONGER=n",
    "LET A$=C$",
    "GO TO l",
    "GO SUB l",
    "GO SUB l",
    "RETURN",
    "GO TO n",
    "INPUT v",
    "INPUT A$",
    "INPUT A(n)",
    "INPUT Y",
    "INPUT D$",
    "REM",
    "IF n THEN",
    "STOP",
    "CLEAR",
    "RUN f",
    "CONTINUE",
    "LIST l",
    "POKE 16421,24",
    "POKE 16384,d OR -(d AND 1)",
    "LET RND(n)=n",
    "IF PEEK(16420)<30 AND PEEK(16421)=23 THEN POKE PEEK(16396)+256*PEEK(16397)+1,d",
};

unsigned generate_below(struct generator *g, unsigned limit)
{
    g->state = g->state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((g->state >> 32) * limit >> 32);
}

static bool takes_risk(struct generator *g, unsigned one_in)
{
    return !g->is_careful && generate_below(g, one_in) == 0;
}

static void add_text(struct generator *g)
{
    static const char *const pieces[] = {
        "A", "B", "HELLO", " ",    "1",    "▒",    "▞",          "?",
        ",", "+", "(",     "\\D5", "\\E0", "\\E2", "0123456789",
    };
    for (unsigned count = 1 + generate_below(g, 5); count > 0; count--)
        buf_add_str(g->text, PICK(g, pieces));
}

/* The pattern for a small letter, or NULL. Deep down, it is one of the first and simplest. */
static const char *pattern_for(struct generator *g, char letter, unsigned depth)
{
    bool is_deep = depth > 2 + generate_below(g, 3);
    switch (letter) {
    case 'n':
        if (takes_risk(g, 25))
            return PICK(g, risky_numbers);
        return numbers[generate_below(g, is_deep ? 9 : COUNT_OF(numbers))];
    case 's':
        return strings[generate_below(g, is_deep ? 6 : COUNT_OF(strings))];
    case 'i':
        return items[generate_below(g, is_deep ? 3 : COUNT_OF(items))];
    case 'x':
        return takes_risk(g, 3) ? PICK(g, risky_statements) : PICK(g, statements);
    case 'v':
        return PICK(g, variables);
    case 'p':
        return PICK(g, addresses);
    default:
        return NULL;
    }
}

static void expand(struct generator *g, const char *pattern, unsigned depth)
{
    for (; *pattern != '\0'; pattern++) {
        const char *inner = pattern_for(g, *pattern, depth);
        if (inner != NULL)
            expand(g, inner, depth + 1);
        else if (*pattern == 'd' || *pattern == 'c')
            buf_printf(g->text, "%u",
                       *pattern == 'd' ? generate_below(g, 10) : 1 + generate_below(g, 99));
        else if (*pattern == 'l' || *pattern == 'f') /* any line, or a later one */
            buf_printf(g->text, "%u",
                       *pattern == 'f' ? g->line + 5 + 5 * generate_below(g, 4)
                                       : 100 + 5 * generate_below(g, 2 * g->line_count + 3));
        else if (*pattern == 't')
            add_text(g);
        else
            buf_add_byte(g->text, (uint8_t)*pattern);
    }
}

void generate_program(struct generator *g, struct buf *text)
{
    /* Line 1 is INC HL and RET, for USR. */
    static const char *const opening[] = {
        "REM \\23\\C9", "LET A=c",     "LET B=-d",     "LET I=d",      "LET J=c",  "LET AB=d",
        "LET AB1=c",    "LET TOTAL=d", "LET A$=\"t\"", "LET B$=\"t\"", "DIM A(3)",
    };
    g->text = text;
    g->line_count = 1 + generate_below(g, 14);
    for (unsigned i = 0; i < COUNT_OF(opening); i++) {
        if (i > 0 && takes_risk(g, 60))
            continue;
        buf_printf(text, "%u ", i + 1);
        expand(g, opening[i], 0);
        buf_add_byte(text, '\n');
    }
    bool loops = generate_below(g, 2) == 0;
    if (loops)
        buf_printf(text, "90 FOR L=1 TO %u\n", 2 + generate_below(g, 12));
    for (unsigned i = 0; i < g->line_count; i++) {
        g->line = 100 + 10 * i;
        buf_printf(text, "%u ", g->line);
        expand(g, "x\n", 0);
    }
    buf_add_str(text, loops ? "900 NEXT L\n" : "");
    expand(g, "910 GO TO 9999\n9000 LET v=n\n9010 RETURN\n", 0);
}

static void generate_codes(struct generator *g, const char *pattern, struct buf *codes)
{
    static const struct zx80_dialect plain = { &zx80tok_zx80_basic, .notation = NOTATION_PLAIN };
    struct buf text = { 0 };
    struct lexed_line line = { 0 };
    g->text = &text;
    expand(g, pattern, 1);
    zx80tok_lex_line(&plain, buf_str(&text), text.len, &line);
    buf_add(codes, line.codes.data, line.codes.len);
    zx80tok_free_line(&line);
    buf_free(&text);
}

void generate_statement(struct generator *g, struct buf *codes)
{
    generate_codes(g, "x", codes);
}

void generate_answer(struct generator *g, bool is_string, struct buf *codes)
{
    size_t start = codes->len;
    generate_codes(g, is_string ? "REM t" : "PRINT n", codes);
    memmove(codes->data + start, codes->data + start + 1, --codes->len - start);
}

void generate_slips(struct generator *g, struct buf *codes)
{
    for (unsigned count = 1 + generate_below(g, 2); count > 0; count--) {
        static const uint8_t others[] = {
            ZX80_SPACE, ZX80_QUOTE, ZX80_DOLLAR, ZX80_COLON,  ZX80_DOT,
            ZX80_0,     ZX80_0 + 9, ZX80_A,      ZX80_A + 19,
        };
        size_t at = generate_below(g, (unsigned)codes->len + 1);
        unsigned kind = generate_below(g, 3);
        if (kind != 0 && at < codes->len)
            memmove(codes->data + at, codes->data + at + 1, --codes->len - at);
        if (kind == 2)
            continue;
        buf_add_byte(codes, 0);
        memmove(codes->data + at + 1, codes->data + at, codes->len - 1 - at);
        codes->data[at] = generate_below(g, 2) == 0
                              ? PICK(g, others)
                              : (uint8_t)(ZX80_THEN + generate_below(g, ZX80_LIST - ZX80_THEN));
    }
}
