/* What the ZX80 has in place of a habit from another BASIC. */
#include "zx80tok/zx80/zx80.h"

/* Words of ZX81, Spectrum and Microsoft BASIC. */
const struct foreign_words zx80tok_zx80_lacks[] = {
    { " STEP ", "FOR always adds 1, so work the value out from the counter, or loop with IF and "
                "GO TO" },
    { " ELSE ", "put a second IF, with NOT, on the next line" },
    { " INT ", "every number is whole already, so leave it out" },
    { " LEN ", "count how often TL$ can drop a character before the string is \"\"" },
    { " ASC ", "write CODE" },
    { " SGN ", "write (X<0)-(X>0), as true is -1" },
    { " MOD ", "write A-(A/B)*B" },
    { " VAL ", "INPUT a number instead, or take each digit as CODE(A$)-28" },
    { " LEFT$ RIGHT$ MID$ ", "take a string apart with CODE and TL$" },
    { " SQR SIN COS TAN ASN ACS ATN LN LOG EXP PI ",
      "it has whole numbers only, and the functions ABS, CHR$, CODE, PEEK, RND, STR$, TL$ and "
      "USR" },
    { " INKEY$ GET ", "keys are read only by INPUT, or by machine code" },
    { " AT TAB SPC ", "PRINT spaces, commas and empty rows, or POKE the display file" },
    { " PLOT UNPLOT DRAW ", "PRINT the block graphics" },
    { " PAUSE ", "wait with INPUT, as there is no picture while a program runs" },
    { " SCROLL ", "use CLS when the screen is full" },
    { " FAST SLOW ", "it always runs as a ZX81 does in FAST, so leave the line out" },
    { " LPRINT LLIST COPY ", "it has no printer; use PRINT or LIST" },
    { " DATA READ RESTORE ", "keep the values in a string or a REM, and use CODE and TL$ or PEEK" },
    { " END ", "write STOP" },
    { " ON ", "GO TO and GO SUB take any expression, such as 100*N" },
    { " DEF FN ", "use GO SUB" },
    { 0 },
};

static bool explain_word(struct refused_line *f, size_t at)
{
    size_t len = zx80tok_word_length(f, at);
    if (zx80_find_function(f->codes.data + at, len) == ZX80_NO_FUNCTION ||
        f->verdict->problem == ZX80_WANTS_STATEMENT ||
        (at >= f->at && f->verdict->problem != ZX80_LONG_NAME) ||
        code_at(f, (int)(at + len - f->at)) == ZX80_OPEN)
        return zx80tok_explain_word(f, at);
    struct buf name = { 0 };
    zx80_charset.write(f->codes.data + at, len, &name);
    const char *text = buf_str(&name);
    buf_printf(f->message, "%s needs a bracket straight after it, as in %s(...)", text, text);
    buf_free(&name);
    f->at = at;
    return true;
}

static const char *comparison_advice(unsigned first, unsigned second)
{
    if (!zx80_is_comparison(first) || !zx80_is_comparison(second) || first == second)
        return NULL;
    if (first != ZX80_EQUAL && second != ZX80_EQUAL)
        return "the ZX80 has no '<>': write NOT A=B";
    if (first == ZX80_LESS || second == ZX80_LESS)
        return "the ZX80 has no '<=': write NOT A>B";
    return "the ZX80 has no '>=': write NOT A<B";
}

static const char *statement_advice(const struct refused_line *f)
{
    unsigned statement = f->verdict->statement;
    unsigned code = code_at(f, 0);
    if (f->verdict->problem == ZX80_WANTS_STATEMENT)
        return statement == ZX80_IF && zx80_is_digit(code)
                   ? "THEN needs a statement on the ZX80: write THEN GO TO and the line number"
                   : NULL;
    if (statement == ZX80_INPUT && code == ZX80_QUOTE)
        return "INPUT has no prompt on the ZX80: PRINT it on the line before";
    if (statement == ZX80_INPUT && f->verdict->problem == ZX80_WANTS_END && code == ZX80_COMMA)
        return "INPUT takes one variable on the ZX80: use a line for each";
    if (statement == ZX80_DIM && code == ZX80_DOLLAR)
        return "the ZX80 has no string arrays: a string needs no DIM, and an array holds numbers";
    if ((statement == ZX80_SAVE || statement == ZX80_LOAD) && code == ZX80_QUOTE)
        return "a ZX80 tape has no names: write SAVE or LOAD alone";
    return NULL;
}

static const char *sign_advice(const struct refused_line *f)
{
    unsigned code = code_at(f, 0);
    if (code == ZX80_DOT && (zx80_is_digit(code_at(f, -1)) || zx80_is_digit(code_at(f, 1))))
        return "the ZX80 has no decimals, only whole numbers (integers) from -32768 to 32767: "
               "scale the values up";
    if (code == ZX80_COLON)
        return "the ZX80 has no ':' between statements: it takes one statement a line";
    if (code == ZX80_PLUS && f->verdict->problem == ZX80_WANTS_OPERAND)
        return "the ZX80 has no '+' before a number: leave it out";
    if (code == ZX80_PLUS && f->verdict->problem == ZX80_STRING_OPERATOR)
        return "the ZX80 cannot join strings: PRINT them one after the other, with ';' between";
    if (code == ZX80_OPEN && code_at(f, -1) == ZX80_DOLLAR)
        return "the ZX80 cannot slice a string: take it apart with CODE and TL$";
    if (code == ZX80_QUOTE && code_at(f, -1) == ZX80_QUOTE)
        return "a ZX80 string cannot hold a quote: print one with CHR$(212)";
    if (code == ZX80_COMMA && f->verdict->token == ZX80_CLOSE)
        return "expected ')': a ZX80 array has one subscript, and a function one argument";
    return NULL;
}

static const char *problem_advice(enum zx80_problem problem)
{
    if (problem == ZX80_BIG_NUMBER)
        return "a number is at most 32767; write -32768 as -32767-1";
    return problem == ZX80_STRING_OPERATOR ? "strings can only be compared, with '=', '<' or '>'"
                                           : NULL;
}

bool zx80tok_advise_zx80(struct refused_line *f)
{
    if (advise(f, comparison_advice(code_at(f, -1), code_at(f, 0)))) {
        f->at--;
        return true;
    }
    return advise(f, statement_advice(f)) || advise(f, sign_advice(f)) || explain_word(f, f->at) ||
           explain_word(f, zx80tok_previous_name(f)) ||
           advise(f, problem_advice(f->verdict->problem));
}

const char *zx80tok_zx80_character_advice(uint32_t character)
{
    switch (character) {
    case U'≠':
        return ": write NOT A=B";
    case U'≤':
        return ": write NOT A>B";
    case U'≥':
        return ": write NOT A<B";
    default:
        return "";
    }
}
