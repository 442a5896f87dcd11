#include "tests/compare/zxtap/generate.h"

#include <string.h>

#define DEPTH_LIMIT 4

/* In a pattern, [WORD] is a keyword; N, S and V stand for a number, a string and a variable. */
/* clang-format off */
static const char *const numbers[] = {
    "L", "L", "L", "a", "hi score 2", "b(N)", "b(N,N)",
    "N+N", "N*N", "N^N", "-N", "+N", "(N)", "N[AND]N",
    "N[OR]N", "[NOT]N", "N[<=]N", "S=S", "S<S", "S[<>]S", "[LEN]S",
    "[SIN]N", "[CODE]S", "[USR]S", "[USR]N", "[RND]", "[PI]", "[BIN]101",
    "[BIN]", "[ATTR](N,N)", "[FN]f(N,S)", "[FN]f()", "[POINT](N,N)", "[PEEK]N", "[VAL]S",
    "[FREE]", "[STICK](N,N)",
};

static const char *const strings[] = {
    "\"x\"", "\"a\"\"b\"", "a$", "a$(N)", "a$(N,N[TO]N)", "a$([TO])", "a$()",
    "a$(N,)", "S(N[TO])", "S([TO]N)", "S(N)", "S+S", "S[AND]N", "(S)",
    "[CHR$]N", "[STR$]N", "[INKEY$]", "[INKEY$]#N", "[VAL$]S", "[FN]g$(N)",
    "[SCREEN$](N,N)",
};

static const char *const variables[] = { "a", "long 1", "a$", "b(N)", "a$(N[TO]N)", "a$(N,N)(N)" };

static const char *const statements[] = {
    "[LET]a=N", "[LET]V=N", "[LET]V=S", "[PRINT]N", "[PRINT]L", "[PRINT]L", "[PRINT]S;N,'",
    "[PRINT][AT]N,N;[INK]N;#N;[TAB]N", "[LPRINT];S", "[INPUT]V", "[INPUT]S;(N;S),[LINE]V'V",
    "[INPUT][AT]N,N;N", "[IF]N[THEN]T", "[IF]N[THEN]", "[FOR]i=N[TO]N", "[FOR]i=N[TO]N[STEP]N",
    "[NEXT]i", "[DIM]a(N,N)", "[DIM]a$(N)", "[DIM]V", "[DEF FN]f(x,y$)=N", "[DEF FN]g$()=S",
    "[READ]V,V", "[DATA]N,S", "[RESTORE]", "[RUN]N", "[LIST]#N", "[LLIST]#N;N", "[LIST]N",
    "[PLOT][OVER]N;N,N", "[DRAW]N,N", "[DRAW][INK]N,N,N,N", "[CIRCLE]N,N,N", "[POKE]N,N",
    "[SAVE]S", "[SAVE]S[LINE]N", "[SAVE]S[CODE]N,N", "[SAVE]S[DATA]a$()", "[SAVE]S[SCREEN$]",
    "[LOAD]S[CODE]", "[LOAD]S[CODE]N", "[LOAD]S[DATA]V", "[VERIFY]S[DATA]b()", "[MERGE]S",
    "[MERGE]S[CODE]", "[OPEN #]N,S", "[OPEN #]N,S,N", "[CLOSE #]N", "[CAT]", "[CAT]S,",
    "[FORMAT]S", "[FORMAT]S,N", "[ERASE]S", "[MOVE]S,S", "[REM]x:\"", "T:T", "T::T", "K", "KN",
    "KS", "KN,N", "[SOUND]N,N;N,N", "[ON ERR][GO TO]N", "[ON ERR]K", "[DELETE]N,N", "[DELETE],N",
    "[DELETE]N,", "[RESET]", "[RESET]*", "[RESET]#N",
};
/* clang-format on */

static unsigned below(struct generator *g, size_t count)
{
    g->state = g->state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((g->state >> 32) * count >> 32);
}

static void add_digits(struct generator *g, unsigned most)
{
    for (unsigned count = 1 + below(g, most); count > 0; count--)
        buf_add_byte(&g->codes, '0' + below(g, 10));
}

static void add_literal(struct generator *g)
{
    unsigned shape = below(g, 8);
    if (shape != 0)
        add_digits(g, below(g, 4) == 0 ? 14 : 3);
    if (shape < 4) {
        buf_add_byte(&g->codes, '.');
        add_digits(g, below(g, 4) == 0 ? 45 : 8);
    }
    if (below(g, 4) == 0)
        buf_printf(&g->codes, below(g, 2) == 0 ? "e-%u" : "E%u", below(g, 44));
}

static uint8_t code_of(const char *word, size_t len)
{
    static struct spectrum_dialect timex;
    if (timex.count == 0)
        zxtap_init_dialect(&timex, MACHINE_TS2068);
    size_t i = 0;
    while (!is_word(word, len, timex.keywords[i].spelling))
        i++;
    return timex.keywords[i].code;
}

static void expand(struct generator *g, const char *pattern, unsigned depth);

/* Past the depth limit only the first few, which are the simplest, are chosen. */
static void expand_any(struct generator *g, const char *const *patterns, size_t count,
                       unsigned depth)
{
    expand(g, patterns[below(g, below(g, DEPTH_LIMIT) < depth ? 3 : count)], depth + 1);
}

static void expand(struct generator *g, const char *pattern, unsigned depth)
{
    for (const char *p = pattern; *p != '\0'; p++) {
        if (*p == '[') {
            size_t len = strcspn(++p, "]");
            buf_add_byte(&g->codes, code_of(p, len));
            p += len;
        } else if (*p == 'N') {
            expand_any(g, numbers, COUNT_OF(numbers), depth);
        } else if (*p == 'S') {
            expand_any(g, strings, COUNT_OF(strings), depth);
        } else if (*p == 'V') {
            expand_any(g, variables, COUNT_OF(variables), 0);
        } else if (*p == 'T') {
            expand_any(g, statements, COUNT_OF(statements), depth);
        } else if (*p == 'K') {
            buf_add_byte(&g->codes, TOKEN_DEF_FN + below(g, 256 - TOKEN_DEF_FN));
        } else if (*p == 'L') {
            add_literal(g);
        } else {
            buf_add_byte(&g->codes, (uint8_t)*p);
        }
    }
}

static void insert(struct generator *g, size_t at, unsigned code)
{
    buf_add_byte(&g->codes, 0);
    memmove(g->codes.data + at + 1, g->codes.data + at, g->codes.len - at - 1);
    g->codes.data[at] = (uint8_t)code;
}

static void mutate(struct generator *g)
{
    static const char likely[] = "  ()(),,;:$$#\"=+-.e1a'*!";
    size_t at = below(g, g->codes.len);
    unsigned kind = below(g, 8);
    if (kind < 3 && g->codes.len > 1) {
        memmove(g->codes.data + at, g->codes.data + at + 1, --g->codes.len - at);
    } else if (kind < 6) {
        insert(g, at + 1, (uint8_t)likely[below(g, sizeof likely - 1)]);
    } else if (kind == 6) {
        insert(g, at + 1, SPECTRUM_FIRST_KEYWORD + below(g, 256 - SPECTRUM_FIRST_KEYWORD));
    } else {
        insert(g, at + 1, 1);
        insert(g, at + 1, SPECTRUM_INK + below(g, 6));
    }
}

struct bytes generate_line(struct generator *g)
{
    do {
        g->codes.len = 0;
        expand(g, "T", 0);
        if (below(g, 2) == 0)
            mutate(g);
        /* A digit or a space here would be read as part of the line's number. */
    } while (is_digit(g->codes.data[0]) || g->codes.data[0] == ' ');
    return buf_bytes(&g->codes);
}
