/*
 * On the machine a keyword is one key, so a name may be spelled like one. The lexer tells them
 * apart as a reader does, by whether a statement, an operand or an operator comes next:
 *
 *     FORI=TOP TO9
 *
 * A statement comes first, so FOR is a keyword. An operand follows "=", so TOP is a name. After an
 * operand no name can start, so TO is a keyword even though a digit follows.
 */
#include "zx80tok/basic/lexer.h"

#include <stdio.h>
#include <string.h>

#include "common/base/utf8.h"
#include "common/text/text.h"

/* What comes next in the line. */
enum lexer_state {
    AT_STATEMENT,
    AT_OPERAND,
    AT_OPERATOR,
    IN_STRING,
    IN_REMARK,
};

struct line_lexer {
    const struct zx80_dialect *dialect;
    const char *text;
    size_t len, at;
    enum lexer_state state;
    bool curly;       /* the open string began with a typographic quote */
    bool after_space; /* spaces that are not stored came before this item */
    struct lexed_line *line;
};

static const uint8_t word_operators[] = { ZX80_THEN, ZX80_TO, ZX80_AND, ZX80_OR };

/* Reads a character as a word processor should have left it. */
static size_t read_plain(const char *text, size_t len, uint32_t *character)
{
    if ((uint8_t)text[0] < 0x80) {
        *character = (uint8_t)text[0];
        return 1;
    }
    size_t used = utf8_read(text, len, character);
    *character = plain_punctuation(*character);
    return used;
}

/* Where `word` ends if it stands at `at`, or 0. A space in it stands for any number, or none. */
static size_t match_letters(const char *text, size_t len, size_t at, const char *word)
{
    for (; *word != '\0'; word++) {
        if (*word == ' ')
            at = listing_skip_blanks(text, at, len);
        else if (at < len && to_upper(text[at]) == *word)
            at++;
        else
            return 0;
    }
    return at;
}

/* The same. Most tries fail at the first letter, and so cost no call. */
static inline size_t match(const char *text, size_t len, size_t at, const char *word)
{
    bool may_match = word[0] == ' ' || (at < len && to_upper(text[at]) == word[0]);
    return may_match ? match_letters(text, len, at, word) : 0;
}

/* The same, if no letter or digit follows. */
static size_t match_whole(const char *text, size_t len, size_t at, const char *word)
{
    size_t end = match(text, len, at, word);
    return end != 0 && end < len && is_alnum(text[end]) ? 0 : end;
}

void zx80tok_find_names(struct zx80_dialect *dialect, const char *text)
{
    size_t len = strlen(text);
    for (size_t at = 0; (at += strcspn(text + at, "LlIi")) < len; at++) {
        int initial = to_upper(text[at]);
        size_t name = match(text, len, at, initial == 'L' ? "LET " : "INPUT ");
        for (size_t i = 0; name != 0 && i < COUNT_OF(word_operators); i++) {
            size_t end = match_whole(text, len, name, zx80_token_text(word_operators[i]));
            if (end == 0)
                continue;
            end = listing_skip_blanks(text, end, len);
            if (initial == 'L' ? text[end] == '=' : end == len || text[end] == '\n')
                dialect->operator_names |= 1U << i;
        }
    }
}

static enum lexer_state state_after(enum lexer_state state, unsigned code)
{
    if (state == IN_REMARK || code == ZX80_SPACE)
        return state;
    if (state == IN_STRING)
        return code == ZX80_QUOTE ? AT_OPERATOR : IN_STRING;
    if (code == ZX80_QUOTE)
        return IN_STRING;
    if (code == ZX80_THEN)
        return AT_STATEMENT;
    if (code == ZX80_REM && state == AT_STATEMENT)
        return IN_REMARK;
    bool ends_operand =
        (int)zx80_is_alphanumeric(code) | (code == ZX80_DOLLAR) | (code == ZX80_CLOSE);
    return ends_operand ? AT_OPERATOR : AT_OPERAND;
}

static inline void append(struct lexed_line *line, unsigned code, size_t origin)
{
    buf_add_byte(&line->codes, code);
    if (line->origins.count < line->origins.capacity)
        line->origins.items[line->origins.count++] = (uint32_t)origin;
    else
        VEC_PUSH(&line->origins, (uint32_t)origin);
}

static inline void store(struct line_lexer *l, unsigned code, size_t origin)
{
    append(l->line, code, origin);
    l->state = state_after(l->state, code);
    if (code == ZX80_REM && l->state == IN_REMARK && l->line->remark_at == NOWHERE)
        l->line->remark_at = l->line->codes.len;
}

/* Stores a code for the next `len` bytes of text. */
static inline void take(struct line_lexer *l, unsigned code, size_t len)
{
    const struct buf *codes = &l->line->codes;
    /* Dropping the space would make one name or number of two, so it stays to be refused. */
    if (l->after_space && zx80_is_alphanumeric(code) && codes->len > 0 &&
        zx80_is_alphanumeric(codes->data[codes->len - 1]))
        store(l, ZX80_SPACE, l->at);
    l->after_space = false;
    store(l, code, l->at);
    l->at += len;
}

/* Takes the letters and digits that go on with a name or a text: they do not change the state. */
static void take_run(struct line_lexer *l)
{
    size_t at = l->at;
    for (; at < l->len && is_alnum(l->text[at]); at++) {
        int c = (uint8_t)l->text[at];
        if (c >= 'a' && l->state == IN_STRING)
            l->line->lower_case_at = MIN(l->line->lower_case_at, at);
        append(l->line, zx80_alphanumeric(c), at);
    }
    l->at = at;
}

static void fail(struct line_lexer *l, enum lex_fault fault, size_t len)
{
    l->line->fault = fault;
    l->line->fault_at = l->at;
    l->line->fault_len = len;
}

static void take_character(struct line_lexer *l)
{
    static const int hash_glyphs[] = { -1, ZX80_SPACE, ZX80_POUND };
    unsigned sign = zx80_sign_token(l->text[l->at]);
    if (sign != 0) {
        take(l, sign, 1);
        return;
    }
    struct zx8x_character next = zx8x_read_character(&zx80_glyphs, l->text + l->at, l->len - l->at,
                                                     hash_glyphs[l->dialect->notation]);
    if (next.spelling == ZX8X_SPELLED_WRONG)
        fail(l, LEX_CHARACTER, next.len);
    else
        take(l, next.spelling == ZX8X_SPELLED_PLAIN ? zx80_typed_code(next.code) : next.code,
             next.len);
}

/* A keyword owns the one space after it, which LIST invents. */
static bool take_keyword(struct line_lexer *l, unsigned token, size_t end)
{
    if (end == 0)
        return false;
    uint32_t character = 0;
    size_t space = end < l->len ? read_plain(l->text + end, l->len - end, &character) : 0;
    take(l, token, end - l->at + (is_blank((int)character) ? space : 0));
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
        size_t end = match_letters(l->text, l->len, l->at, zx80_token_text(*token));
        if (end != 0)
            return take_keyword(l, *token, end);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        size_t end = match(l->text, l->len, l->at, others[i].word);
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
        size_t end = 0;
        if (l->state == AT_OPERATOR)
            end = match(l->text, l->len, at, word);
        else if ((l->dialect->operator_names >> i & 1) == 0)
            end = match_whole(l->text, l->len, at, word);
        if (end != 0) {
            *token = word_operators[i];
            return end;
        }
    }
    *token = ZX80_NOT;
    return match_whole(l->text, l->len, at, "NOT");
}

static void take_word(struct line_lexer *l)
{
    const struct buf *codes = &l->line->codes;
    /* A name whose first letter is an escape is a name, whatever follows. */
    bool continues =
        !l->after_space && codes->len > 0 && zx80_is_letter(codes->data[codes->len - 1]);
    if (l->state == AT_STATEMENT && take_statement(l))
        return;
    unsigned token;
    size_t end = continues ? 0 : match_operator(l, l->at, &token);
    if (end != 0 && take_keyword(l, token, end))
        return;
    take(l, zx80_alphanumeric(l->text[l->at]), 1);
    take_run(l);
}

static void take_label(struct line_lexer *l)
{
    const char *name = l->text + l->at + 1;
    size_t len = line_label_length(&l->dialect->labels, name, l->len - l->at - 1);
    const struct line_label *found = line_labels_find(&l->dialect->labels, name, len);
    if (len == 0 || (found == NULL && l->dialect->knows_labels)) {
        fail(l, len == 0 ? LEX_CHARACTER : LEX_LABEL, len + 1);
        return;
    }
    char digits[12];
    snprintf(digits, sizeof digits, "%u", found != NULL ? found->number : 0);
    for (const char *digit = digits; *digit != '\0'; digit++)
        take(l, zx80_alphanumeric(*digit), 0);
    l->at += len + 1;
    l->after_space = true;
}

/* EightyOne lists each stored space, so there the ones that no keyword owns are kept. */
static size_t spaces_to_store(const struct line_lexer *l, size_t end)
{
    if (l->dialect->notation != NOTATION_EIGHTYONE || end == l->len)
        return 0;
    size_t count = utf8_count(l->text + l->at, end - l->at);
    unsigned token;
    if (l->state == AT_OPERATOR && (l->text[end] == '(' || l->text[end] == '$'))
        return 0;
    if (l->line->codes.len == 0)
        return count - MIN(count, 2); /* one follows the number, and one leads the keyword */
    return count - (l->state == AT_OPERATOR && match_operator(l, end, &token) != 0);
}

static void take_spaces(struct line_lexer *l)
{
    size_t end = listing_skip_blanks(l->text, l->at, l->len);
    for (size_t count = spaces_to_store(l, end); count > 0; count--)
        store(l, ZX80_SPACE, l->at);
    l->at = end;
    l->after_space = true;
}

static void take_code(struct line_lexer *l)
{
    uint32_t character;
    size_t len = read_plain(l->text + l->at, l->len - l->at, &character);
    if (is_blank((int)character)) {
        take_spaces(l);
    } else if (is_letter((int)character)) {
        take_word(l);
    } else if (is_digit((int)character)) {
        take(l, zx80_alphanumeric((int)character), 1);
        for (; l->at < l->len && is_digit(l->text[l->at]); l->at++)
            append(l->line, zx80_alphanumeric(l->text[l->at]), l->at);
    } else if (character == '@') {
        take_label(l);
    } else if (character == '*' && l->at + 1 < l->len && l->text[l->at + 1] == '*') {
        take(l, ZX80_POWER, 2);
    } else if (character == '"' || character == '-') {
        l->curly = len > 1;
        take(l, character == '"' ? ZX80_QUOTE : ZX80_MINUS, len);
    } else {
        take_character(l);
    }
}

static void take_string(struct line_lexer *l)
{
    uint32_t character;
    size_t len = read_plain(l->text + l->at, l->len - l->at, &character);
    /* A typographic quote ends a plain string only when nothing else can. */
    if (character == '"' && (l->curly || memchr(l->text + l->at, '"', l->len - l->at) == NULL)) {
        take(l, ZX80_QUOTE, len);
        return;
    }
    take_character(l);
}

/* Spaces at the end of a row cannot be seen and editors strip them, so they do not count. */
static void take_remark(struct line_lexer *l)
{
    size_t end = listing_skip_blanks(l->text, l->at, l->len);
    if (end == l->len)
        l->at = end;
    else if (end == l->at)
        take_character(l);
    while (l->at < end) {
        uint32_t character;
        take(l, ZX80_SPACE, utf8_read(l->text + l->at, end - l->at, &character));
    }
}

void zx80tok_lex_line(const struct zx80_dialect *dialect, const char *text, size_t len,
                      struct lexed_line *line)
{
    struct line_lexer l = { .dialect = dialect, .text = text, .len = len, .line = line };
    line->codes.len = line->origins.count = 0;
    line->fault = LEX_FINE;
    line->lower_case_at = line->remark_at = NOWHERE;
    while (l.at < len && line->fault == LEX_FINE) {
        if (l.state != IN_STRING && l.state != IN_REMARK)
            take_code(&l);
        else if (is_alnum(text[l.at]))
            take_run(&l);
        else if (l.state == IN_STRING)
            take_string(&l);
        else
            take_remark(&l);
    }
    VEC_PUSH(&line->origins, (uint32_t)l.at);
}

void zx80tok_free_line(struct lexed_line *line)
{
    buf_free(&line->codes);
    VEC_FREE(&line->origins);
}
