/*
 * Tells the ZX81's keywords from its names. On the machine a keyword is one key, so a name may hold
 * one's letters, and spaces too. The names that the listing sets are found first, and settle it:
 *
 *     LET COST=2 ... PRINT COST       a name that is set is a name,
 *     LET LEN=1 ... PRINT LEN A$      unless it is a function's and an operand follows
 *     PRINT PI, PEEK16396, LENA$      a whole word is a keyword, as is one before a plain operand
 *     IFA=BTHENPRINTSINX              in a line with no spaces, names that are set show the breaks
 *     LET T=2 ... PRINT COST          in any other line that would be a guess, and is an error
 */
#include "zx80tok/zx81/zx81.h"

/* No more of a word is looked at to judge it, so that an endless one stays quick. */
#define LONGEST_NAME 64

struct keyword_found {
    unsigned token; /* 0 if there is none */
    size_t end;
};

/* The keyword that the text at `at` starts with. */
static struct keyword_found find_keyword(const char *text, size_t len, size_t at)
{
    /* clang-format off */
    static const uint8_t by_initial['Z' - 'A' + 1][11] = {
        ['A' - 'A'] = { ZX81_AND, ZX81_ATN, ZX81_AT, ZX81_ABS, ZX81_ASN, ZX81_ACS },
        ['C' - 'A'] = { ZX81_CHR, ZX81_CODE, ZX81_CLS, ZX81_COS, ZX81_CLEAR, ZX81_CONT, ZX81_COPY },
        ['D' - 'A'] = { ZX81_DIM },
        ['E' - 'A'] = { ZX81_EXP },
        ['F' - 'A'] = { ZX81_FOR, ZX81_FAST },
        ['G' - 'A'] = { ZX81_GOTO, ZX81_GOSUB },
        ['I' - 'A'] = { ZX81_IF, ZX81_INT, ZX81_INKEY, ZX81_INPUT },
        ['L' - 'A'] = { ZX81_LET, ZX81_LEN, ZX81_LN, ZX81_LPRINT, ZX81_LIST, ZX81_LOAD, ZX81_LLIST },
        ['N' - 'A'] = { ZX81_NEXT, ZX81_NOT, ZX81_NEW },
        ['O' - 'A'] = { ZX81_OR },
        ['P' - 'A'] = { ZX81_PRINT, ZX81_POKE, ZX81_PEEK, ZX81_PI, ZX81_PLOT, ZX81_PAUSE },
        ['R' - 'A'] = { ZX81_REM, ZX81_RETURN, ZX81_RND, ZX81_RAND, ZX81_RUN },
        ['S' - 'A'] = { ZX81_STEP, ZX81_STOP, ZX81_STR, ZX81_SIN, ZX81_SGN, ZX81_SQR, ZX81_SLOW,
                        ZX81_SCROLL, ZX81_SAVE },
        ['T' - 'A'] = { ZX81_THEN, ZX81_TO, ZX81_TAB, ZX81_TAN },
        ['U' - 'A'] = { ZX81_USR, ZX81_UNPLOT },
        ['V' - 'A'] = { ZX81_VAL },
    };
    /* clang-format on */
    if (len - at < 2 || !is_letter(text[at]) || !is_letter(text[at + 1]))
        return (struct keyword_found){ 0 };
    int second = to_upper(text[at + 1]);
    for (const uint8_t *token = by_initial[to_upper(text[at]) - 'A']; *token != 0; token++) {
        const char *word = zx81_token_text(*token);
        size_t end = word[1] == second ? match_word(text, len, at + 2, word + 2) : 0;
        if (end != 0)
            return (struct keyword_found){ *token, end };
    }
    return (struct keyword_found){ 0 };
}

/* A statement may also be spelled as on the ZX80 or the Spectrum. */
static struct keyword_found find_statement(const char *text, size_t len, size_t at)
{
    static const struct {
        const char *word;
        uint8_t token;
    } others[] = {
        { "GO TO", ZX81_GOTO },     { "GO SUB", ZX81_GOSUB },  { "RANDOMIZE", ZX81_RAND },
        { "RANDOMISE", ZX81_RAND }, { "CONTINUE", ZX81_CONT },
    };
    struct keyword_found found = find_keyword(text, len, at);
    bool may_be_other = found.token == 0 || found.token == ZX81_RAND || found.token == ZX81_CONT;
    for (size_t i = 0; may_be_other && i < COUNT_OF(others); i++) {
        size_t end = match_word(text, len, at, others[i].word);
        if (end != 0)
            return (struct keyword_found){ others[i].token, end };
    }
    /* RANDOM is a slip, and not RAND and a name. */
    bool is_slip = found.token == ZX81_RAND && match_word(text, len, at, "RANDOM") != 0;
    return found.token >= ZX81_LPRINT && !is_slip ? found : (struct keyword_found){ 0 };
}

unsigned zx80tok_zx81_token(const char *text, size_t len)
{
    for (unsigned code = ZX81_RND; code <= UINT8_MAX; code++) {
        if (zx81_token_text(code) != NULL && is_word(text, len, zx81_token_text(code)))
            return code;
    }
    return 0;
}

static size_t word_end(const char *text, size_t len, size_t at)
{
    for (size_t end = MIN(len, at + LONGEST_NAME); at < end && is_alnum(text[at]);)
        at++;
    return at;
}

/* The survey. */

/* A name with spaces is also the name without them. */
static void note_name(struct zx80_dialect *dialect, const char *name, size_t len)
{
    multiset_add(&dialect->names, name_hash(name, len));
    if (memchr(name, ' ', len) == NULL)
        return;
    uint64_t hash = MULTISET_HASH_START;
    for (size_t i = 0; i < len; i++)
        hash = name[i] == ' ' ? hash : multiset_hash(hash, (uint8_t)to_upper(name[i]));
    multiset_add(&dialect->names, hash);
    dialect->has_spaced_name = true;
}

/* Notes the target of the statement at `at`. False if nothing after it could set another. */
static bool note_target(struct zx80_dialect *dialect, const char *row, size_t len, size_t at)
{
    struct keyword_found found = find_keyword(row, len, listing_skip_blanks(row, at, len));
    if (found.token != ZX81_LET && found.token != ZX81_INPUT && found.token != ZX81_FOR)
        return found.token == ZX81_IF;
    size_t start = listing_skip_blanks(row, found.end, len), end = start, next = start;
    for (; next < len && is_alnum(row[next]); next = listing_skip_blanks(row, end, len))
        end = word_end(row, len, next);
    if (end > start && (next == len ? found.token == ZX81_INPUT : row[next] == '='))
        note_name(dialect, row + start, end - start);
    return false;
}

void zx80tok_note_zx81_names(struct zx80_dialect *dialect, const char *row, size_t len)
{
    bool may_follow = note_target(dialect, row, len, 0), is_quoted = false;
    for (size_t at = 0; may_follow && (at += strcspn(row + at, "Tt\"\n")) < len; at++) {
        is_quoted ^= row[at] == '"';
        size_t end = is_quoted ? 0 : match_word(row, len, at, "THEN");
        if (end != 0 && find_statement(row, len, listing_skip_blanks(row, end, len)).token != 0)
            may_follow = note_target(dialect, row, len, end);
    }
}

/* The lexer's part. */

static int next_after(const struct line_lexer *l, size_t at)
{
    at = listing_skip_blanks(l->text, at, l->len);
    return at < l->len ? l->text[at] : '\0';
}

static bool is_infix(unsigned token)
{
    return token >= ZX81_OR && token <= ZX81_STEP;
}

static bool takes_operand(unsigned token)
{
    return token >= ZX81_AT && token <= ZX81_NOT;
}

static bool is_whole(const struct line_lexer *l, struct keyword_found found)
{
    return found.token != 0 &&
           (l->text[found.end - 1] == '$' || word_end(l->text, l->len, found.end) == found.end);
}

bool zx80tok_starts_zx81_operator(const struct line_lexer *l, size_t at)
{
    struct keyword_found found = find_keyword(l->text, l->len, at);
    return is_infix(found.token) && (l->state == AT_OPERATOR || is_whole(l, found));
}

/* In a line with no spaces, one letter is surely a name. */
static bool is_set(const struct line_lexer *l, size_t at, size_t end)
{
    return (l->is_packed && end == at + 1) || is_set_name(l->dialect, l->text + at, end - at);
}

/* The end of the longest run of words from `at` that is a number's name and is set; or 0. */
static size_t set_name_end(const struct line_lexer *l, size_t at)
{
    size_t longest = 0;
    for (size_t next = at; next < MIN(l->len, at + LONGEST_NAME) && is_alnum(l->text[next]);) {
        size_t end = word_end(l->text, l->len, next);
        if (is_set(l, at, end) && next_after(l, end) != '$' && next_after(l, end) != '(')
            longest = end;
        next = l->dialect->has_spaced_name ? listing_skip_blanks(l->text, end, l->len) : end;
    }
    return longest;
}

/* In a word with no spaces, the end of a name that is set and has an operator after it; or 0. */
static size_t packed_name_end(const struct line_lexer *l, size_t at)
{
    for (size_t end = word_end(l->text, l->len, at); --end > at;) {
        if (is_infix(find_keyword(l->text, l->len, end).token) && is_set(l, at, end))
            return end;
    }
    return 0;
}

enum operand_evidence {
    NO_OPERAND,
    SET_OPERAND,   /* it is the name of a variable that is set */
    PLAIN_OPERAND, /* a number, or a string or array, whose name is one letter */
};

/* Whether the rest of a word, from `at`, is an operand. It may start with more functions. */
static enum operand_evidence operand_at(const struct line_lexer *l, size_t at)
{
    while (at < l->at + LONGEST_NAME) {
        size_t end = word_end(l->text, l->len, at);
        bool is_indexed = next_after(l, end) == '$' || next_after(l, end) == '(';
        if (is_digit(l->text[at]) || (end == at + 1 && is_indexed))
            return PLAIN_OPERAND;
        struct keyword_found found = find_keyword(l->text, l->len, at);
        bool is_operand =
            takes_operand(found.token) || (found.token != 0 && found.token <= ZX81_PI);
        if (is_operand && is_whole(l, found))
            return is_indexed ? PLAIN_OPERAND : SET_OPERAND;
        if (is_set(l, at, end) || (l->is_packed && packed_name_end(l, at) != 0))
            return SET_OPERAND;
        if (!takes_operand(found.token))
            break;
        at = found.end;
    }
    return NO_OPERAND;
}

static bool is_before_operand(const struct line_lexer *l, size_t at)
{
    at = listing_skip_blanks(l->text, at, l->len);
    struct keyword_found found = find_keyword(l->text, l->len, at);
    return at < l->len && !(is_infix(found.token) && is_whole(l, found)) &&
           (is_alnum(l->text[at]) || l->text[at] == '.' || (l->text[at] == '"' && !l->in_val));
}

static void take_keyword(struct line_lexer *l, struct keyword_found found)
{
    zx80tok_take_keyword(l, found.token, found.end);
    if (found.token <= ZX81_PI)
        l->state = AT_OPERATOR;
}

/* Takes a name of one word or several. */
static void take_name(struct line_lexer *l, size_t end)
{
    for (zx80tok_take_name(l, end); l->at < end; zx80tok_take_name(l, end)) {
        l->at = listing_skip_blanks(l->text, l->at, end);
        l->after_space = true;
    }
}

/* A name may have spaces, so the ROM would take PRINT INK 2, and only stop when it ran. */
static bool is_foreign(const struct line_lexer *l, size_t end)
{
    static const char *const words[] = { "BIN",     "BRIGHT", "ELSE", "FLASH", "FN",    "IN", "INK",
                                         "INVERSE", "LINE",   "MOD",  "OVER",  "PAPER", NULL };
    return end < l->len && is_blank(l->text[end]) && is_before_operand(l, end) &&
           choice_find(words, l->text + l->at, end - l->at) >= 0;
}

/* A word where an operand may stand, and that is no name that the listing sets. */
static void take_unset_word(struct line_lexer *l, struct keyword_found found)
{
    size_t end = word_end(l->text, l->len, l->at);
    size_t packed_end = l->is_packed ? packed_name_end(l, l->at) : 0;
    enum operand_evidence evidence = NO_OPERAND;
    if (is_whole(l, found) || (found.token != 0 && found.token <= ZX81_PI && l->is_packed &&
                               is_infix(find_keyword(l->text, l->len, found.end).token)))
        evidence = PLAIN_OPERAND;
    else if (takes_operand(found.token) && packed_end == 0)
        evidence = operand_at(l, found.end);

    if (evidence == PLAIN_OPERAND || (evidence == SET_OPERAND && l->is_packed))
        take_keyword(l, found);
    else if (evidence == SET_OPERAND)
        lexer_fail(l, LEX_PACKED_WORD, end - l->at);
    else if (is_foreign(l, end))
        lexer_fail(l, LEX_FOREIGN_WORD, end - l->at);
    else
        zx80tok_take_name(l, packed_end != 0 ? packed_end : l->len);
    l->after_space |= packed_end != 0 && l->at == packed_end; /* so that the name ends here */
}

void zx80tok_take_zx81_word(struct line_lexer *l)
{
    unsigned last = l->after_space ? ZX81_SPACE : lexer_code_before(l, 1);
    bool is_exponent = to_upper(l->text[l->at]) == 'E' && (zx80_is_digit(last) || last == ZX81_DOT);
    bool is_alone =
        l->at + 1 == l->len || !(is_alnum(l->text[l->at + 1]) || l->dialect->has_spaced_name);
    /* A name whose first letter is an escape is a name, whatever follows. */
    if (is_exponent || is_alone || zx80_is_letter(last)) {
        zx80tok_take_name(l, is_exponent ? l->at + 1 : l->len);
        return;
    }
    struct keyword_found found =
        (l->state == AT_STATEMENT ? find_statement : find_keyword)(l->text, l->len, l->at);
    if (l->state == AT_STATEMENT ? found.token != 0
                                 : l->state == AT_OPERATOR && is_infix(found.token)) {
        take_keyword(l, found);
        return;
    }
    size_t end = set_name_end(l, l->at);
    if (end == 0)
        take_unset_word(l, found);
    else if (end == found.end && takes_operand(found.token) && is_before_operand(l, end))
        take_keyword(l, found);
    else
        take_name(l, end);
}
