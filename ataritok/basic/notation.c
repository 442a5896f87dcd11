/*
 * A listing spells its characters as common/charset/atari.h says, or as Compute! printed them:
 *
 *     braces = "{" [ count ] ( name | key ) "}"         {CLEAR}  {3 LEFT}  {T}  {20 R}
 *
 * A key stands for itself with CONTROL. A "{" before any other letter or digit is an error, since
 * it is far likelier a misread name than the spade that has its code.
 */
#include "ataritok/basic/notation.h"

#include "common/base/utf8.h"
#include "common/charset/atari.h"
#include "common/text/text.h"

/* No line that fits in 255 bytes is spelled with more codes, short of padding. */
#define MOST_CODES 4096
#define LONGEST_BRACES 20
#define EM_DASH 0x2014

static const struct {
    const char *name;
    uint8_t code;
} brace_names[] = {
    { "CLEAR", 0x7D },   { "UP", 0x1C },     { "DOWN", 0x1D },   { "LEFT", 0x1E },
    { "RIGHT", 0x1F },   { "BACKS", 0x7E },  { "TAB", 0x7F },    { "ESC", 0x1B },
    { "BELL", 0xFD },    { "DELETE", 0xFE }, { "INSERT", 0xFF }, { "DELLINE", 0x9C },
    { "INSLINE", 0x9D }, { "CLRTAB", 0x9E }, { "SETTAB", 0x9F }, { "SPACE", ' ' },
    { "SPACES", ' ' },   { ",", 0x00 },      { ".", 0x60 },      { ";", 0x7B },
    { "=", 0x7C },       { "-", 0x5F }, /* these two are with SHIFT */
};

/* Blanks inside the braces do not count, since a row may have been broken at one. */
static size_t read_braces(const char *text, size_t len, struct buf *codes, const char **problem)
{
    char name[LONGEST_BRACES];
    size_t at = 1, letters = 0, count = 0;
    for (; at < MIN(len, LONGEST_BRACES) && text[at] != '}' && text[at] != '"'; at++) {
        if (is_digit(text[at]) && letters == 0 && count < ATARI_LINE_LIMIT)
            count = count * 10 + (size_t)(text[at] - '0');
        else if (text[at] != ' ')
            name[letters++] = text[at];
    }
    int code = letters == 1 && is_capital(name[0]) ? name[0] - 'A' + 1 : -1;
    for (size_t i = 0; i < COUNT_OF(brace_names); i++)
        code = is_word(name, letters, brace_names[i].name) ? brace_names[i].code : code;
    bool is_closed = at < len && text[at] == '}';
    if (is_closed && code >= 0 && (count > 0 || text[1] != '0')) {
        buf_fill(codes, (uint8_t)code, MAX(count, 1));
        return at + 1;
    }
    if (len > 1 && is_alnum(text[1])) {
        *problem = "this is none of Compute!'s braces, such as {CLEAR}, {3 LEFT} or {T}; "
                   "the character with the code of '{' is ♠";
        return is_closed ? at + 1 : 1;
    }
    buf_add_byte(codes, '{');
    return 1;
}

/* Whether the codes so far have started the text of a REM or DATA. */
static bool is_in_text(struct bytes codes)
{
    struct atari_names none = { 0 };
    struct atari_line line;
    atari_tokenize(codes, &none, &line);
    atari_names_free(&none);
    return line.verdict == ATARI_LINE_TAKEN && atari_holds_text(line.statement) &&
           line.bytes[line.size - 2] != line.statement;
}

/*
 * The Atari has none of a word processor's blanks, dashes and quotes, so they stand for the plain
 * ones. But in text a tab is a code, a long dash may have been two, and a quote may be meant to
 * show.
 */
static bool is_plain_form(uint32_t c, uint32_t quote, struct bytes before)
{
    if (c == '\t' || c == EM_DASH)
        return quote == 0 && !is_in_text(before);
    return plain_punctuation(c) != '"' || quote != '"';
}

static bool is_plain(const char *text, size_t len)
{
    bool is_odd = false;
    for (size_t i = 0; i < len; i++)
        is_odd |= (uint8_t)(text[i] - ' ') >= '{' - ' ';
    return !is_odd && len <= MOST_CODES;
}

void ataritok_type(struct typed_line *typed, const char *text, size_t len)
{
    struct buf *codes = &typed->codes;
    codes->len = typed->origins.count = 0;
    typed->problem = NULL;
    if (is_plain(text, len)) {
        buf_add(codes, text, len);
        buf_str(codes);
        return;
    }
    uint32_t quote = 0; /* that opened the string */
    size_t at = 0;
    for (size_t size; at < len && codes->len <= MOST_CODES; at += size) {
        uint32_t c;
        size = utf8_read(text + at, len - at, &c);
        uint32_t plain = plain_punctuation(c);
        const char *problem = NULL;
        if (has_prefix(text + at, len - at, FILLER))
            continue;
        if (plain != c && is_plain_form(c, quote, buf_bytes(codes)))
            buf_add_byte(codes, plain);
        else if (c == '{')
            size = read_braces(text + at, len - at, codes, &problem);
        else
            size = atari_read_one(text + at, len - at, codes, &problem);
        if (problem != NULL)
            buf_add_byte(codes, '?');
        if (problem != NULL && typed->problem == NULL) {
            typed->problem = problem;
            typed->problem_at = at;
            typed->problem_len = size;
        }
        while (typed->origins.count < codes->len) {
            if (codes->data[typed->origins.count] == '"')
                quote = quote != 0 ? 0 : c;
            VEC_PUSH(&typed->origins, (uint32_t)at);
        }
    }
    VEC_PUSH(&typed->origins, (uint32_t)at);
    buf_str(codes);
    if (at < len && typed->problem == NULL) {
        typed->problem = "this line is far too long";
        typed->problem_at = at;
        typed->problem_len = 1;
    }
}

void ataritok_free_typed(struct typed_line *typed)
{
    buf_free(&typed->codes);
    VEC_FREE(&typed->origins);
}

void ataritok_tokenize(struct bytes codes, struct atari_names *names, struct atari_line *line)
{
    static const char word[] = "ERROR- ";
    atari_tokenize(codes, names, line);
    size_t at = line->statement_start + strlen(word);
    if (line->verdict == ATARI_LINE_TAKEN || line->statement_count != 1 || at >= codes.len ||
        memcmp(codes.data + line->statement_start, word, strlen(word)) != 0)
        return;
    while (at < codes.len && codes.data[at] == ' ')
        at++;
    size_t size = ATARI_LINE_HEADER + 2 + codes.len - at + 1;
    if (size > ATARI_LINE_LIMIT)
        return;
    line->verdict = ATARI_LINE_TAKEN;
    line->size = line->bytes[2] = line->bytes[3] = (uint8_t)size;
    line->statement = line->bytes[4] = STMT_ERROR;
    memcpy(line->bytes + ATARI_LINE_HEADER + 2, codes.data + at, codes.len - at);
    line->bytes[size - 1] = ATARI_EOL;
}

bool ataritok_is_keyword(const char *word, size_t len)
{
    static const char *const others[] = { "GO", "STR", "CHR", NULL };
    bool found = choice_find(others, word, len) >= 0;
    for (unsigned token = 0; token < STMT_IMPLIED_LET && !found; token++)
        found = is_word(word, len, atari_statement_names[token]);
    for (unsigned token = ITEM_GOTO; token < ITEM_COUNT && !found && len > 1; token++)
        found = is_letter(word[0]) && is_word(word, len, atari_item_names[token]);
    return found;
}
