#include "tests/compare/zx80tok/generate.h"

#include "zx80tok/zx81/zx81.h"

#define DEPTH_LIMIT 4

/*
 * In a pattern [WORD] is a token. The small letters stand for a number, a string, a variable, a
 * literal, a statement, and any statement's keyword, function or operator.
 */
/* clang-format off */
static const char *const numbers[] = {
    "l", "l", "A", "l", "X Y2", "E", "B(n)", "B(n,n)", "non", "non", "-n", "(n)", "[NOT]n", "sos",
    "s=s", "fn", "fs", "[LEN]s", "[RND]", "[PI]",
};

static const char *const strings[] = {
    "\"X\"", "\"A[\"\"]B\"", "A$", "A$(n)", "A$(n,n[TO]n)", "A$([TO])", "A$()", "A$(n,)", "s(n[TO])",
    "s([TO]n)", "s(n)", "s+s", "s[AND]n", "(s)", "[CHR$]n", "[STR$]n", "[INKEY$]",
};

static const char *const variables[] = { "A", "X Y2", "A$", "B(n)", "A$(n[TO]n)", "A$(n,n)(n)" };

static const char *const statements[] = {
    "[LET]A=n", "[PRINT]l", "[PRINT]n", "[LET]v=n", "[LET]v=s", "[PRINT]s;n,", "[LPRINT];s",
    "[PRINT][AT]n,n;[TAB]n", "[INPUT]v", "[IF]n[THEN]t", "[IF]n[THEN]", "[FOR]I=n[TO]n",
    "[FOR]v=n[TO]n[STEP]n", "[NEXT]v", "[DIM]A(n,n)", "[DIM]A$(n)", "[DIM]v", "[PLOT]n,n",
    "[GOTO]n", "[SAVE]s", "[REM]1\"X", "k", "kn", "ks", "kn,n",
};
/* clang-format on */

unsigned generate_below(uint64_t *state, size_t count)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((*state >> 32) * count >> 32);
}

static void add_digits(uint64_t *state, unsigned most, struct buf *codes)
{
    for (unsigned count = generate_below(state, most + 1); count > 0; count--)
        buf_add_byte(codes, ZX81_0 + generate_below(state, 10));
}

static void add_literal(uint64_t *state, struct buf *codes)
{
    size_t start = codes->len;
    add_digits(state, generate_below(state, 4) == 0 ? 14 : 4, codes);
    if (codes->len == start || generate_below(state, 3) == 0) {
        buf_add_byte(codes, ZX81_DOT);
        add_digits(state, generate_below(state, 4) == 0 ? 45 : 8, codes);
    }
    if (generate_below(state, 4) == 0) {
        buf_add_byte(codes, ZX81_LETTER('E'));
        buf_fill(codes, (uint8_t)(ZX81_PLUS + generate_below(state, 2)), generate_below(state, 2));
        add_digits(state, generate_below(state, 8) == 0 ? 3 : 2, codes);
    }
}

static unsigned code_between(uint64_t *state, unsigned first, unsigned last)
{
    return first + generate_below(state, last - first + 1);
}

static void expand(uint64_t *state, const char *pattern, unsigned depth, struct buf *codes)
{
    /* Past the depth limit only the first few, which are the simplest, are chosen. */
#define EXPAND_ANY(patterns)                                                                 \
    expand(state,                                                                            \
           (patterns)[generate_below(                                                        \
               state, generate_below(state, DEPTH_LIMIT) < depth ? 3 : COUNT_OF(patterns))], \
           depth + 1, codes)
    for (const char *p = pattern; *p != '\0'; p++) {
        if (p > pattern && generate_below(state, 40) == 0)
            buf_add_byte(codes, ZX81_SPACE);
        if (*p == '[') {
            buf_add_byte(codes, zx80tok_zx81_token(p + 1, strcspn(p + 1, "]")));
            p = strchr(p, ']');
        } else if (*p == 'n') {
            EXPAND_ANY(numbers);
        } else if (*p == 's') {
            EXPAND_ANY(strings);
        } else if (*p == 'v') {
            EXPAND_ANY(variables);
        } else if (*p == 't') {
            EXPAND_ANY(statements);
        } else if (*p == 'l') {
            add_literal(state, codes);
        } else if (*p == 'k') {
            buf_add_byte(codes, code_between(state, ZX81_LPRINT, ZX81_COPY));
        } else if (*p == 'f') {
            buf_add_byte(codes, code_between(state, ZX81_CODE, ZX81_CHR));
        } else if (*p == 'o') {
            buf_add_byte(codes, generate_below(state, 2) == 0
                                    ? code_between(state, ZX81_GREATER, ZX81_DIVIDE)
                                    : code_between(state, ZX81_POWER, ZX81_UNEQUAL));
        } else {
            buf_add_byte(codes, (unsigned)zx8x_glyph(&zx81_glyphs, (uint8_t)*p));
        }
    }
}

/* A space, a sign, a digit, a letter that starts no keyword, or a token. */
static uint8_t stray_code(uint64_t *state)
{
    unsigned kind = generate_below(state, 5);
    unsigned code = kind == 0   ? ZX81_SPACE
                    : kind <= 2 ? code_between(state, ZX81_GREY, ZX81_LETTER('B'))
                                : code_between(state, ZX81_QUOTE_IMAGE, ZX81_COPY);
    return (uint8_t)(zx80_is_glyph(code) || zx81_token_text(code) != NULL ? code : ZX81_PI);
}

void generate_line(uint64_t *state, struct buf *codes)
{
    size_t start = codes->len;
    expand(state, statements[generate_below(state, COUNT_OF(statements))], 0, codes);
    for (unsigned slips = generate_below(state, 4) / 2 * (1 + generate_below(state, 2)); slips > 0;
         slips--) {
        /* The first code stays, lest a digit there join the line's number. */
        size_t at = start + 1 + generate_below(state, codes->len - start);
        unsigned kind = at == codes->len ? 0 : generate_below(state, 3);
        if (kind == 0) {
            buf_add_byte(codes, 0);
            memmove(codes->data + at + 1, codes->data + at, codes->len - at - 1);
        }
        codes->data[at] = stray_code(state);
        if (kind == 1)
            memmove(codes->data + at, codes->data + at + 1, --codes->len - at);
    }
}
