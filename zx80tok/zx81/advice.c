/* What the ZX81 has in place of a habit from another BASIC. */
#include "zx80tok/zx81/zx81.h"

/* Words of ZX80, Spectrum and Microsoft BASIC. */
const struct foreign_words zx80tok_zx81_lacks[] = {
    { " ELSE ", "put a second IF, with NOT, on the next line" },
    { " ASC ", "write CODE" },
    { " LOG ", "write LN" },
    { " MOD ", "write A-INT (A/B)*B" },
    { " TL$ ", "write A$(2 TO )" },
    { " LEFT$ RIGHT$ MID$ ", "slice the string, as in A$(2 TO 4)" },
    { " GET ", "write INKEY$" },
    { " SPC ", "write TAB" },
    { " LINE ", "INPUT A$ takes any text" },
    { " DATA READ RESTORE ", "keep the values in a string or a REM, and use VAL, CODE or PEEK" },
    { " END ", "write STOP" },
    { " ON ", "GOTO and GOSUB take any expression, such as 100*N" },
    { " DEF FN ", "use GOSUB, or VAL of a string" },
    { " BIN ", "write the number in decimal" },
    { " IN OUT ", "only machine code can use a port" },
    { " DRAW CIRCLE ", "PLOT each point" },
    { " POINT ATTR SCREEN$ ", "PRINT AT the place, and PEEK the address that is in 16398" },
    { " INK PAPER BORDER FLASH BRIGHT INVERSE OVER BEEP ", "it has neither colour nor sound" },
    { 0 },
};

static const char *statement_advice(const struct refused_line *f)
{
    unsigned statement = f->verdict->statement;
    unsigned code = code_at(f, 0);
    if (f->verdict->problem == ZX80_WANTS_STATEMENT)
        return statement == ZX81_IF && zx80_is_digit(code)
                   ? "THEN needs a statement on the ZX81: write THEN GOTO and the line number"
                   : NULL;
    if (statement == ZX81_INPUT && code == ZX81_QUOTE)
        return "INPUT has no prompt on the ZX81: PRINT it on the line before";
    if (f->verdict->problem == ZX80_WANTS_END && code == ZX81_COMMA &&
        (statement == ZX81_INPUT || statement == ZX81_DIM || statement == ZX81_NEXT))
        return "this statement takes one variable on the ZX81: use a line for each";
    return NULL;
}

static const char *sign_advice(const struct refused_line *f)
{
    unsigned code = code_at(f, 0);
    if (f->verdict->marker < f->codes.len && f->codes.data[f->verdict->marker] == ZX81_NEWLINE)
        return "code 76h ends a line; only a REM can hold it";
    if (zx81_priority(code) != PRIORITY_NONE && code_at(f, -1) == ZX81_SPACE &&
        code_at(f, -2) == ZX81_CLOSE)
        return "the ZX81 takes a stored space after a bracket for the end of the expression";
    if (code == ZX81_COLON)
        return "the ZX81 has no ':' between statements: it takes one statement a line";
    if (code == ZX81_PLUS && f->verdict->problem == ZX80_WANTS_OPERAND)
        return "the ZX81 has no '+' before a number: leave it out";
    if (code == ZX81_OPEN && code_at(f, -1) == ZX81_RND)
        return "RND takes no argument on the ZX81: for 1 to N, write INT (RND*N)+1";
    return NULL;
}

static const char *problem_advice(enum zx80_problem problem)
{
    if (problem == ZX80_BIG_NUMBER)
        return "a number is at most 1.7E38";
    return problem == ZX80_STRING_OPERATOR ? "this operator cannot follow a string" : NULL;
}

bool zx80tok_advise_zx81(struct refused_line *f)
{
    /* In PRINT 1 ELSE, the E is the number's. */
    bool follows_e = code_at(f, -1) == ZX81_LETTER('E');
    return advise(f, statement_advice(f)) || advise(f, sign_advice(f)) ||
           zx80tok_explain_word(f, f->at - follows_e) ||
           advise(f, problem_advice(f->verdict->problem));
}

const char *zx80tok_zx81_character_advice(uint32_t character)
{
    switch (character) {
    case U'≠':
        return ": write <>";
    case U'≤':
        return ": write <=";
    case U'≥':
        return ": write >=";
    case '`':
        return ": the quote image is written \"\", except with --notation zmakebas";
    case '[':
        return ": an inverse letter is written %A, and a keyword in a string \\{STOP}";
    default:
        return "";
    }
}
