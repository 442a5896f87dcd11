#include "tests/compare/zx81/generate.h"

#include "common/zx81/image.h"
#include "common/zx81/syntax.h"

#define FIRST_LINE 100
#define DEEPEST 4

/* In these patterns a small letter stands for a pick from another list: see patterns_for(). */
#define PATTERNS(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const char *const *const plain_numbers =
    PATTERNS("d", "d", "d", "dd", "ddd", "d.d", ".dd", "v", "v", "v", "v", "v", "PI", "RND");
static const char *const *const numbers =
    PATTERNS("p", "p", "p", "p", "p", "p", "p", "p", "p", "p", "p", "p", "n+n", "n+n", "n-n", "n-n",
             "n*p", "n*p", "n/c", "(n)", "-p", "(NOT n)", "(n AND n)", "(n OR n)", "(nbn)", "(nbn)",
             "(sbs)", "ABS p", "SGN (n)", "INT (n)", "INT (RND*dd)", "CODE w", "LEN w", "PEEK a",
             "A(i)", "B(i,i)", "VAL \"k\"", "p_+_p", "f");
static const char *const *const functions =
    PATTERNS("SIN p", "COS (n)", "TAN p", "ATN (n)", "ASN .dd", "ACS -.d", "LN c", "LN .dc",
             "EXP d.d", "EXP -dd", "SQR ABS (n)", "c**d", "d.d**.c");
static const char *const *const risky_numbers =
    PATTERNS("n/n", "n**n", "1E38", "dE-38", "d.ddE-d", "ddEdd", "65535", "A(n)", "B(n,n)", "B(i)",
             "A(i,i)", "Q", "Q(1)", "VAL w", "VAL \"n\"", "LN p", "SQR (n)", "ASN p", "EXP (n)",
             "PEEK -c", "-.d", "SIN dEd", "INT -dEd", "256", "-255");
static const char *const *const plain_strings =
    PATTERNS("\"t\"", "\"tt\"", "\"tttttt\"", "\"\"", "A$", "A$", "B$", "C$(i)", "D$", "INKEY$");
static const char *const *const strings =
    PATTERNS("w", "w", "w", "w", "w", "w", "s+w", "STR$ p", "STR$ (n)", "CHR$ dd", "CHR$ 2dd",
             "(s)", "(s AND n)", "D$(i)", "D$(i TO 5)", "D$( TO i)", "C$(i,i)", "C$(i)(i TO )",
             "C$(i,2 TO i)", "\"ABCDEF\"(i)", "A$()");
static const char *const *const risky_strings =
    PATTERNS("w(n)", "w(n TO n)", "w(d TO d)", "w( TO d)", "w(d TO )", "C$", "C$(n)", "C$(d,d)",
             "C$(i,i,i)", "C$(i TO i)", "Q$", "CHR$ (n)", "CHR$ 1dd", "A$(i,i)", "w( TO )");
static const char *const *const items =
    PATTERNS("s", "s", "s", "n", "p", "AT r,o;s", "AT r,o;s", "AT r,o", "TAB dd", "TAB o;s");
static const char *const *const statements = PATTERNS(
    "LET v=n", "LET v=n", "LET v=v+d", "LET A(i)=n", "LET B(i,i)=n", "LET A$=s", "LET B$=s",
    "LET C$(i)=s", "LET D$(i)=s", "LET D$(i TO 5)=s", "LET D$=s", "LET C$(i,i)=s", "LET h=n",
    "PRINT AT r,o;e", "PRINT AT r,o;e;e", "PRINT e;", "PRINT e", "PRINT e,e", "PRINT", "PRINT ,,e",
    "IF n THEN m", "IF nbn THEN m", "IF sbs THEN m", "GOTO l", "GOSUB 900", "PLOT x,y", "PLOT x,y",
    "UNPLOT x,y", "POKE 16507,dd", "POKE 16508,-d", "RAND c", "REM ttt", "g");
static const char *const *const rare_statements = PATTERNS(
    "CLS", "CLS", "SCROLL", "SCROLL", "SCROLL", "DIM E(c)", "DIM E(i,i,c)", "DIM E$(i,c)",
    "LET E$=s", "FOR K=d TO d", "FOR K=d TO d STEP -d.c", "LIST 900", "LPRINT e,e", "LPRINT e;");
static const char *const *const risky_statements = PATTERNS(
    "INPUT v", "INPUT A$", "INPUT A(i)", "INPUT D$(i TO 5)", "INPUT h", "NEXT I", "NEXT A",
    "NEXT Q", "RETURN", "STOP", "CLEAR", "CONT", "RUN 900", "GOTO n", "GOSUB l", "GOSUB n", "LIST",
    "LIST n", "LLIST 900", "COPY", "FAST", "SLOW", "PAUSE d", "PLOT n,n", "PRINT AT n,n;e",
    "PRINT AT 2d,3d;e", "PRINT TAB n;e", "POKE 16507,n", "DIM A(n)", "DIM C$(n,n)", "DIM A$(ddd)",
    "DIM E(ddd,dd)", "LET A$(n TO n)=s", "LET A$(d)=s", "LET Q$(1)=s", "LET Q(1)=n", "LET C$=s",
    "FOR I=n TO n STEP n", "FOR A=d TO d", "POKE 16418,d", "POKE 16384,d", "IF n THEN", "NEW",
    "PRINT AT 21,2d;e;e", "PRINT AT 21,o,e", "LPRINT AT n,n;e;TAB n;e", "RAND n+1", "SAVE \"\"");

static const char *pick(struct generator *g, const char *const *patterns)
{
    unsigned count = 0;
    while (patterns[count] != NULL)
        count++;
    return patterns[generate_below(g, count)];
}

static bool is_risky(struct generator *g, unsigned one_in)
{
    return !g->is_careful && generate_below(g, one_in) == 0;
}

/* NULL for a letter that stands for a number in a range. */
static const char *pattern_for(struct generator *g, char letter, unsigned depth)
{
    switch (letter) {
    case 'n':
        return pick(g, depth > DEEPEST ? plain_numbers : is_risky(g, 60) ? risky_numbers : numbers);
    case 's':
        return pick(g, depth > DEEPEST ? plain_strings : is_risky(g, 30) ? risky_strings : strings);
    case 'm':
        return pick(g, is_risky(g, 8) ? risky_statements : statements);
    case 'p':
        return pick(g, plain_numbers);
    case 'w':
        return pick(g, plain_strings);
    case 'f':
        return pick(g, functions);
    case 'e':
        return pick(g, items);
    case 'g':
        return pick(g, rare_statements);
    case 'v':
        return pick(g, PATTERNS("A", "B", "X", "Y", "AB", "A_B1", "TOTAL"));
    case 'h':
        return pick(g, PATTERNS("M", "N", "ABC", "TOT"));
    case 'b':
        return pick(g, PATTERNS("=", "<", ">", "<=", ">=", "<>"));
    case 'k':
        return pick(g,
                    PATTERNS("d", "dd", "dd", "ddd", "ddddd", "d.d", ".dd", "v", "dd+v", "-d*d"));
    case 't':
        return pick(g, PATTERNS("A", "Z", "1", "_", "_", "*", "\\80", "\\A6", "\\08", "\\05", "X_Y",
                                "W", "M", "+", "?", "\\C0", "\\F5", "\\42", "\\DA", "\\DB"));
    case 'a':
        return pick(g, PATTERNS("(16509+dd)", "16507", "16396", "16398", "16400", "16404", "16441",
                                "16442", "16434", "16391", "(PEEK 16396+256*PEEK 16397+d)"));
    default:
        return NULL;
    }
}

static void expand(struct generator *g, const char *pattern, unsigned depth, struct buf *text)
{
    static const struct {
        char letter;
        unsigned least, count;
    } ranges[] = {
        { 'd', 0, 10 }, { 'c', 1, 9 },  { 'i', 1, 4 },  { 'r', 0, 20 },
        { 'o', 0, 32 }, { 'x', 0, 64 }, { 'y', 4, 40 }, { 'z', 0, 256 },
    };
    for (; *pattern != '\0'; pattern++) {
        const char *inner = pattern_for(g, *pattern, depth);
        if (inner != NULL)
            expand(g, inner, depth + 1, text);
        else if (*pattern == 'l')
            buf_printf(text, "%u", g->line + 5 + generate_below(g, 40));
        else if (*pattern == 'u')
            buf_printf(text, "\\%02X", generate_below(g, 22));
        else if (*pattern == 'j')
            buf_printf(text, "\\%02X", generate_below(g, 256));
        else if (*pattern < 'a')
            buf_add_byte(text, (uint8_t)*pattern);
        for (size_t i = 0; i < COUNT_OF(ranges); i++) {
            if (ranges[i].letter == *pattern)
                buf_printf(text, "%u", ranges[i].least + generate_below(g, ranges[i].count));
        }
    }
}

static void add_line(struct generator *g, const char *pattern, struct buf *text)
{
    buf_printf(text, "%u ", g->line += 10);
    expand(g, pattern, 0, text);
    buf_add_byte(text, '\n');
}

void zx81_generate_program(struct generator *g, struct buf *text)
{
    expand(g,
           "1 LET A=d\n2 LET AB=d.d\n3 LET A$=\"tt\"\n4 LET B=dd\n5 DIM A(4)\n6 LET X=-d\n"
           "7 DIM C$(4,5)\n8 LET AB1=0\n9 LET Y=d\n10 DIM B(4,4)\n11 LET TOTAL=ddd\n"
           "12 LET B$=\"t\"\n13 DIM D$(6)\n",
           0, text);
    g->line = FIRST_LINE;
    unsigned count = g->line_count != 0 ? g->line_count : 4 + generate_below(g, 20);
    for (unsigned loop = 0; count > 0 || loop > 0; count -= count > 0) {
        if (loop == 0 && count > 1 && generate_below(g, 6) == 0) {
            add_line(
                g,
                pick(g, PATTERNS("FOR I=1 TO i", "FOR I=d TO i STEP -c", "FOR I=i TO 3 STEP .6")),
                text);
            loop = 2 + generate_below(g, 3);
        } else {
            add_line(g, loop > 0 && --loop == 0 ? "NEXT I" : "m", text);
        }
    }
    expand(g, "890 GOTO 9000\n900 LET Y=Y+1\n910 RETURN\n", 0, text);
}

void zx81_generate_statement(struct generator *g, struct buf *text)
{
    expand(g, "m", 2, text);
}

void zx81_generate_answer(struct generator *g, bool is_string, struct buf *text)
{
    expand(g, is_string ? "tt" : pick(g, PATTERNS("p", "dd", "n", "-d.d", "d+", "STOP")), 3, text);
}

/* Each piece of code ends with a value in BC. \01 is LD BC, \3E is LD A and \CD is CALL. */
void zx81_generate_calls(struct generator *g, struct buf *text)
{
    const char *const *calls = PATTERNS(
        "\\3E\\26\\D7\\3E\\76\\D7\\3E\\80\\D7\\01jj", "\\01uu\\CD\\F5\\08\\3E\\30\\D7\\44\\4D",
        "\\CD\\2A\\0A\\44\\4D", "\\CD\\BB\\02\\44\\4D",
        "\\01\\FD\\F7\\CD\\BD\\07\\4E\\06\\00\\CB\\10", "\\01\\DF\\FC\\CD\\BD\\07\\44\\4D",
        "\\CD\\46\\0F\\01\\00\\00\\CB\\11", "\\CD\\23\\0F\\ED\\4B\\3A\\40\\CD\\2B\\0F",
        "\\CD\\E7\\02\\ED\\4B\\3A\\40\\C5\\CD\\07\\02\\C1", "\\11\\7D\\40\\01u\\00\\CD\\6B\\0B",
        "\\CFu");
    struct buf pattern = { 0 };
    bool takes_value = generate_below(g, 8) == 0;
    buf_printf(&pattern, "1 REM %s",
               takes_value ? "\\2A\\16\\40\\23\\22\\16\\40\\CD\\55\\0F\\01jj" : pick(g, calls));
    buf_printf(&pattern, "\\C9\n2 PRINT AT r,o;\"t\";\n3 LET A=1+USR 16514%s\n4 PRINT A\n",
               takes_value ? ",dd*c.d" : "");
    expand(g, buf_str(&pattern), 0, text);
    buf_free(&pattern);
}

/* Building */

void zx81_encode(const char *text, struct buf *codes)
{
    while (*text != '\0' && *text != '\n') {
        int code = *text == '\\'  ? hex_pair(text + 1)
                   : *text == '_' ? ZX81_SPACE
                                  : zx8x_glyph(&zx81_glyphs, (uint8_t)*text);
        size_t len = *text == '\\' ? 3 : 1;
        for (unsigned token = ZX81_RND; token <= ZX81_COPY; token++) {
            const char *word = token != ZX81_QUOTE_IMAGE ? zx81_token_text(token) : NULL;
            size_t size = word != NULL ? strlen(word) : 0;
            bool is_whole = size > len && strncmp(text, word, size) == 0 &&
                            !(is_letter(word[0]) && is_letter(text[size]));
            code = is_whole ? (int)token : code;
            len = is_whole ? size : len;
        }
        if (*text != ' ')
            buf_add_byte(codes, (unsigned)code);
        text += len;
    }
}

void zx81_make_file(const char *listing, bool is_fast, bool is_collapsed, struct buf *file)
{
    file->len = 0;
    buf_fill(file, 0, ZX81_SYSTEM_SIZE);
    for (; *listing != '\0'; listing = strchr(listing, '\n') + 1) {
        char *text;
        unsigned number = (unsigned)strtoul(listing, &text, 10);
        struct buf codes = { 0 };
        struct buf stored = { 0 };
        zx81_encode(text, &codes);
        if ((uint8_t)buf_str(&codes)[0] == ZX81_REM ||
            zx81_check_statement(codes.data, codes.len, &stored).problem != ZX80_FINE)
            buf_add(&stored, codes.data, codes.len);
        buf_add_byte(&stored, ZX81_NEWLINE);
        buf_add(file, (const uint8_t[]){ number >> 8, number, stored.len, stored.len >> 8 }, 4);
        buf_add(file, stored.data, stored.len);
        buf_free(&codes);
        buf_free(&stored);
    }
    size_t display = file->len;
    zx81_add_display(file, is_collapsed);
    zx81_image_system(file->data, display - ZX81_SYSTEM_SIZE, file->len - display, 1);
    file->data[ZX81_OFFSET(ZX81_CDFLAG)] = is_fast ? 0 : ZX81_SLOW_WANTED;
    buf_add_byte(file, ZX81_VARIABLES_END);
}
