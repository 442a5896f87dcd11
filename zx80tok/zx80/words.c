/* The ZX80's keywords and signs, for the lexer. Its functions are spelled out, as names are. */
#include "zx80tok/zx80/zx80.h"

static const uint8_t word_operators[] = { ZX80_THEN, ZX80_TO, ZX80_AND, ZX80_OR };

/* As match_word(), if no letter or digit follows. */
static size_t match_whole(const char *text, size_t len, size_t at, const char *word)
{
    size_t end = match_word(text, len, at, word);
    return end != 0 && end < len && is_alnum(text[end]) ? 0 : end;
}

void zx80tok_survey_zx80(struct zx80_dialect *dialect, const char *text)
{
    size_t len = strlen(text);
    for (size_t at = 0; (at += strcspn(text + at, "LlIi")) < len; at++) {
        int initial = to_upper(text[at]);
        size_t name = match_word(text, len, at, initial == 'L' ? "LET " : "INPUT ");
        for (size_t i = 0; name != 0 && i < COUNT_OF(word_operators); i++) {
            size_t end = match_whole(text, len, name, zx80_token_text(word_operators[i]));
            if (end == 0)
                continue;
            uint64_t hash = name_hash(text + name, end - name);
            end = listing_skip_blanks(text, end, len);
            if (initial == 'L' ? text[end] == '=' : end == len || text[end] == '\n')
                multiset_add(&dialect->names, hash);
        }
    }
}

static bool take_keyword(struct line_lexer *l, unsigned token, size_t end)
{
    zx80tok_take_keyword(l, token, end);
    return true;
}

/* No statement starts with a name, so its keyword needs no space after it. */
static bool take_statement(struct line_lexer *l)
{
    static const struct {
        const char *word;
        uint8_t token;
    } others[] = {
        { "RANDOMIZE", ZX80_RANDOMISE },
        { "RAND", ZX80_RANDOMISE },
        { "CONT", ZX80_CONTINUE },
    };
    static const uint8_t by_initial['Z' - 'A' + 1][5] = {
        ['C' - 'A'] = { ZX80_CLS, ZX80_CLEAR, ZX80_CONTINUE },
        ['D' - 'A'] = { ZX80_DIM },
        ['F' - 'A'] = { ZX80_FOR },
        ['G' - 'A'] = { ZX80_GO_TO, ZX80_GO_SUB },
        ['I' - 'A'] = { ZX80_IF, ZX80_INPUT },
        ['L' - 'A'] = { ZX80_LET, ZX80_LIST, ZX80_LOAD },
        ['N' - 'A'] = { ZX80_NEXT, ZX80_NEW },
        ['P' - 'A'] = { ZX80_PRINT, ZX80_POKE },
        ['R' - 'A'] = { ZX80_REM, ZX80_RETURN, ZX80_RUN, ZX80_RANDOMISE },
        ['S' - 'A'] = { ZX80_STOP, ZX80_SAVE },
    };
    for (const uint8_t *token = by_initial[to_upper(l->text[l->at]) - 'A']; *token != 0; token++) {
        size_t end = match_word(l->text, l->len, l->at, zx80_token_text(*token));
        if (end != 0)
            return take_keyword(l, *token, end);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        size_t end = match_word(l->text, l->len, l->at, others[i].word);
        /* RANDOM and CONTINU are slips, not a short form and a name. */
        if (end != 0 && (end == l->len || !is_letter(l->text[end])))
            return take_keyword(l, others[i].token, end);
    }
    return false;
}

/* Where the operator word at `at` ends, or 0. After an operand, no name can start with one. */
static size_t match_operator(const struct line_lexer *l, size_t at, unsigned *token)
{
    int initial = at + 1 < l->len ? to_upper(l->text[at]) : 0;
    if ((initial != 'T' && initial != 'A' && initial != 'O' && initial != 'N') ||
        !is_letter(l->text[at + 1]))
        return 0;
    for (size_t i = 0; i < COUNT_OF(word_operators); i++) {
        const char *word = zx80_token_text(word_operators[i]);
        size_t end =
            (l->state == AT_OPERATOR ? match_word : match_whole)(l->text, l->len, at, word);
        if (end != 0 && (l->state == AT_OPERATOR || !is_set_name(l->dialect, word, end - at))) {
            *token = word_operators[i];
            return end;
        }
    }
    *token = ZX80_NOT;
    return match_whole(l->text, l->len, at, "NOT");
}

bool zx80tok_starts_zx80_operator(const struct line_lexer *l, size_t at)
{
    unsigned token;
    return l->state == AT_OPERATOR && match_operator(l, at, &token) != 0;
}

void zx80tok_take_zx80_word(struct line_lexer *l)
{
    /* A name whose first letter is an escape is a name, whatever follows. */
    bool continues = !l->after_space && zx80_is_letter(lexer_code_before(l, 1));
    if (l->state == AT_STATEMENT && take_statement(l))
        return;
    unsigned token;
    size_t end = continues ? 0 : match_operator(l, l->at, &token);
    if (end != 0)
        zx80tok_take_keyword(l, token, end);
    else
        zx80tok_take_name(l, l->len);
}

/* Typing a sign stores its token, even in a string. */
bool zx80tok_take_zx80_symbol(struct line_lexer *l)
{
    unsigned sign = zx80_sign_token(l->text[l->at]);
    bool is_power = sign == ZX80_TIMES && l->state < IN_STRING && l->at + 1 < l->len &&
                    l->text[l->at + 1] == '*';
    if (sign != 0)
        zx80tok_take(l, is_power ? ZX80_POWER : sign, 1U + is_power);
    return sign != 0;
}
