/* Says why a line is refused, and what the ZX80 has in place of a habit from another BASIC. */
#include <string.h>

#include "common/base/utf8.h"
#include "zx80tok/basic/lexer.h"

#define LONGEST_WORD 16

/* Words of ZX81, Spectrum and Microsoft BASIC, with spaces around each. */
static const struct {
    const char *words, *advice;
} foreign_words[] = {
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
};

/* A refused line, seen from the place at fault. */
struct refused_line {
    const struct zx80_verdict *verdict;
    struct bytes codes;
    size_t at;
    struct buf *message;
};

/* The code some way from the fault; NEWLINE outside the line. */
static unsigned code_at(const struct refused_line *f, int distance)
{
    size_t at = f->at + (size_t)distance;
    return at < f->codes.len ? f->codes.data[at] : ZX80_NEWLINE;
}

/* The letters and any "$" that start at `at`, with a space on each side. */
static void word_at(const struct refused_line *f, size_t at, struct buf *word)
{
    buf_add_byte(word, ' ');
    for (; at < f->codes.len && word->len <= LONGEST_WORD; at++) {
        if (!zx80_is_letter(f->codes.data[at]) && f->codes.data[at] != ZX80_DOLLAR)
            break;
        zx80_write_character(f->codes.data[at], word);
    }
    buf_add_byte(word, ' ');
}

/* Where the name just before the fault starts: in PRINT AT 1,2 it is the 1 that is refused. */
static size_t previous_name(const struct refused_line *f)
{
    size_t at = f->at;
    while (at > 0 && f->codes.data[at - 1] == ZX80_SPACE)
        at--;
    while (at > 0 &&
           (zx80_is_alphanumeric(f->codes.data[at - 1]) || f->codes.data[at - 1] == ZX80_DOLLAR))
        at--;
    return at;
}

static bool explain_word(struct refused_line *f, size_t at)
{
    struct buf word = { 0 };
    word_at(f, at, &word);
    for (size_t i = 0; i < COUNT_OF(foreign_words); i++) {
        if (strstr(foreign_words[i].words, buf_str(&word)) != NULL)
            buf_printf(f->message, "the ZX80 has no %.*s: %s", (int)word.len - 2, word.data + 1,
                       foreign_words[i].advice);
    }
    size_t name_len = word.len - 2;
    bool is_function = zx80_find_function(f->codes.data + at, name_len) != ZX80_NO_FUNCTION;
    if (is_function && f->verdict->problem != ZX80_WANTS_STATEMENT &&
        (at < f->at || f->verdict->problem == ZX80_LONG_NAME) &&
        code_at(f, (int)(at + name_len - f->at)) != ZX80_OPEN)
        buf_printf(f->message, "%.*s needs a bracket straight after it, as in %.*s(...)",
                   (int)name_len, word.data + 1, (int)name_len, word.data + 1);
    buf_free(&word);
    if (f->message->len > 0)
        f->at = at;
    return f->message->len > 0;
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

static bool explain_other_basic(struct refused_line *f)
{
    const char *text = comparison_advice(code_at(f, -1), code_at(f, 0));
    if (text != NULL)
        f->at--;
    else
        text = statement_advice(f);
    if (text == NULL)
        text = sign_advice(f);
    if (text != NULL)
        buf_add_str(f->message, text);
    return text != NULL || explain_word(f, f->at) || explain_word(f, previous_name(f));
}

static void add_code(struct buf *message, unsigned code)
{
    if (zx80_is_keyword(code)) {
        buf_add_str(message, zx80_token_text(code));
        return;
    }
    buf_add_byte(message, '\'');
    if (code > ZX80_QUOTE_IMAGE && zx80_token_text(code) != NULL)
        buf_add_str(message, zx80_token_text(code));
    else
        zx80_write_character(code, message);
    buf_add_byte(message, '\'');
}

/* Names what stands at the fault, and returns how many codes that is. */
static int add_found(const struct refused_line *f)
{
    int len = 0;
    if (code_at(f, 0) == ZX80_NEWLINE) {
        buf_add_str(f->message, "the end of the line");
    } else if (zx80_is_alphanumeric(code_at(f, 0))) {
        buf_add_byte(f->message, '\'');
        for (; len < LONGEST_WORD && zx80_is_alphanumeric(code_at(f, len)); len++)
            zx80_write_character(code_at(f, len), f->message);
        buf_add_byte(f->message, '\'');
    } else {
        add_code(f->message, code_at(f, 0));
    }
    return len;
}

static void add_expected(const struct refused_line *f, const char *what)
{
    buf_add_str(f->message, "expected ");
    if (what != NULL)
        buf_add_str(f->message, what);
    else
        add_code(f->message, f->verdict->token);
    buf_add_str(f->message, ", but found ");
    add_found(f);
}

static void explain_statement(const struct refused_line *f)
{
    buf_add_str(f->message, "expected a statement, but found ");
    size_t start = f->message->len + 1;
    int len = add_found(f);
    unsigned next = code_at(f, len);
    if (len > 0 &&
        (next == ZX80_EQUAL || (len == 1 && (next == ZX80_DOLLAR || next == ZX80_OPEN)))) {
        buf_add_str(f->message, ": an assignment needs LET");
        return;
    }
    for (unsigned token = ZX80_LIST; len > 1 && token <= ZX80_REM; token++) {
        const char *word = zx80_token_text(token);
        if (word != NULL && edit_distance((char *)f->message->data + start, (size_t)len, word,
                                          strlen(word)) <= 1U + (strchr(word, ' ') != NULL)) {
            buf_printf(f->message, "; did you mean %s?", word);
            return;
        }
    }
}

static void explain_problem(const struct refused_line *f)
{
    static const char *const expected[] = {
        [ZX80_WANTS_OPERAND] = "a number, a string or a variable",
        [ZX80_WANTS_VARIABLE] = "a variable",
        [ZX80_WANTS_TOKEN] = NULL,
        [ZX80_WANTS_END] = "the end of the line",
        [ZX80_WANTS_SEPARATOR] = "';', ',' or the end of the line",
    };
    static const char *const texts[] = {
        [ZX80_WANTS_NUMBER] = "expected a number, but this is a string",
        [ZX80_WANTS_STRING] = "expected a string, but this is a number",
        [ZX80_OPEN_STRING] = "this string has no closing quote",
        [ZX80_BIG_NUMBER] = "a number is at most 32767; write -32768 as -32767-1",
        [ZX80_STRING_OPERATOR] = "strings can only be compared, with '=', '<' or '>'",
        [ZX80_LONG_NAME] = "no such function; a string or an array has a one-letter name",
        [ZX80_LOOP_NAME] = "the name of a FOR variable is one letter",
    };
    enum zx80_problem problem = f->verdict->problem;
    if (problem == ZX80_WANTS_STATEMENT)
        explain_statement(f);
    else if (problem == ZX80_TOO_DEEP)
        buf_printf(f->message, "the expression is nested more than %d deep", ZX80_NESTING_LIMIT);
    else if (problem < COUNT_OF(expected))
        add_expected(f, expected[problem]);
    else
        buf_add_str(f->message, texts[problem]);
}

size_t zx80tok_explain_verdict(const struct zx80_verdict *verdict, struct bytes codes,
                               struct buf *message)
{
    struct refused_line f = { verdict, codes, verdict->culprit, message };
    if (verdict->problem == ZX80_OPEN_STRING || !explain_other_basic(&f))
        explain_problem(&f);
    return f.at;
}

static const char *advice_for(uint32_t character)
{
    switch (character) {
    case '^':
    case 0x2191: /* the upward arrow */
        return ": a power is written **";
    case 0x2260:
        return ": write NOT A=B";
    case 0x2264:
        return ": write NOT A>B";
    case 0x2265:
        return ": write NOT A<B";
    default:
        return "";
    }
}

void zx80tok_explain_fault(const struct lexed_line *line, const char *text, struct buf *message)
{
    const char *at = text + line->fault_at;
    int len = (int)line->fault_len;
    uint32_t character;
    utf8_read(at, line->fault_len, &character);
    if (line->fault == LEX_LABEL)
        buf_printf(message, "there is no label '%.*s'", len, at);
    else if (character == '#')
        buf_add_str(message, "'#' is a space with --notation sync, and £ with --notation "
                             "eightyone: say which this listing uses");
    else if (character == '\\')
        buf_add_str(message, "a backslash needs two hex digits, as in \\7F, or a pair that draws a "
                             "graphic, as in \\::");
    else if (character == '%')
        buf_add_str(message, "the ZX80 has no '%'; here it makes the next character inverse");
    else if (character < ' ' || (character >= 0x7F && character <= 0xA0))
        buf_printf(message, "the ZX80 has no character U+%04X", (unsigned)character);
    else
        buf_printf(message, "the ZX80 has no '%.*s' (U+%04X)%s", len, at, (unsigned)character,
                   advice_for(character));
}
