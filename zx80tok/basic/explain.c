#include "zx80tok/basic/explain.h"

#include "common/base/utf8.h"

#define LONGEST_WORD 16

size_t zx80tok_word_length(const struct refused_line *f, size_t at)
{
    size_t len = 0;
    while (at + len < f->codes.len && len < LONGEST_WORD &&
           (zx80_is_letter(f->codes.data[at + len]) || f->codes.data[at + len] == ZX80_DOLLAR))
        len++;
    return len;
}

size_t zx80tok_previous_name(const struct refused_line *f)
{
    size_t at = f->at;
    while (at > 0 && f->codes.data[at - 1] == ZX80_SPACE)
        at--;
    while (at > 0 &&
           (zx80_is_alphanumeric(f->codes.data[at - 1]) || f->codes.data[at - 1] == ZX80_DOLLAR))
        at--;
    return at;
}

static bool explain_foreign(const struct zx8x_basic *basic, const char *text, size_t len,
                            struct buf *message)
{
    char word[LONGEST_WORD + 3] = " ";
    len = MIN(len, LONGEST_WORD);
    for (size_t i = 0; i < len; i++)
        word[i + 1] = (char)to_upper(text[i]);
    word[len + 1] = ' ';
    for (const struct foreign_words *row = basic->foreign_words; row->words != NULL; row++) {
        if (strstr(row->words, word) != NULL)
            buf_printf(message, "the %s has no %.*s: %s", basic->title, (int)len, word + 1,
                       row->advice);
    }
    return message->len > 0;
}

bool zx80tok_explain_word(struct refused_line *f, size_t at)
{
    struct buf word = { 0 };
    for (size_t i = 0, len = zx80tok_word_length(f, at); i < len; i++)
        zx80_write_character(f->codes.data[at + i], &word);
    bool is_foreign = explain_foreign(f->basic, buf_str(&word), word.len, f->message);
    buf_free(&word);
    f->at = is_foreign ? at : f->at;
    return is_foreign;
}

static void add_code(const struct refused_line *f, unsigned code)
{
    const char *text = f->basic->token_text(code);
    if (text != NULL && is_letter(text[0])) {
        buf_add_str(f->message, text);
        return;
    }
    buf_add_byte(f->message, '\'');
    if (text != NULL && text[0] != '"')
        buf_add_str(f->message, text);
    else
        zx8x_write_character(f->basic->glyphs, code, f->message);
    buf_add_byte(f->message, '\'');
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
        add_code(f, code_at(f, 0));
    }
    return len;
}

static void add_expected(const struct refused_line *f, const char *what)
{
    buf_add_str(f->message, "expected ");
    if (what != NULL)
        buf_add_str(f->message, what);
    else
        add_code(f, f->verdict->token);
    buf_add_str(f->message, ", but found ");
    add_found(f);
}

static void explain_statement(const struct refused_line *f)
{
    buf_add_str(f->message, "expected a statement, but found ");
    size_t start = f->message->len + 1;
    int len = add_found(f);
    unsigned next = f->basic->meanings[code_at(f, len)];
    if (len > 0 && (next == '=' || (len == 1 && (next == '$' || next == '(')))) {
        buf_add_str(f->message, ": an assignment needs LET");
        return;
    }
    for (unsigned token = f->basic->first_statement; len > 1 && token <= UINT8_MAX; token++) {
        const char *word = f->basic->token_text(token);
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

size_t zx80tok_explain_verdict(const struct zx8x_basic *basic, const struct zx80_verdict *verdict,
                               struct bytes codes, struct buf *message)
{
    struct refused_line f = { basic, verdict, codes, verdict->culprit, message };
    if (verdict->problem == ZX80_OPEN_STRING || !basic->advise(&f))
        explain_problem(&f);
    return f.at;
}

void zx80tok_explain_fault(const struct zx8x_basic *basic, const struct lexed_line *line,
                           const char *text, struct buf *message)
{
    const char *at = text + line->fault_at;
    int len = (int)line->fault_len;
    uint32_t character;
    utf8_read(at, line->fault_len, &character);
    if (line->fault == LEX_LABEL)
        buf_printf(message, "there is no label '%.*s'", len, at);
    else if (line->fault == LEX_FOREIGN_WORD)
        explain_foreign(basic, at, line->fault_len, message);
    else if (line->fault == LEX_PACKED_WORD)
        buf_printf(message,
                   "no variable '%.*s' is ever set, so this may start with a keyword: put a space "
                   "after that, or keep the name by writing \\%02X for its first letter",
                   len, at, zx80_alphanumeric(*at));
    else if (line->fault == LEX_ZMAKEBAS)
        buf_printf(message,
                   "'%.*s' has another meaning in zmakebas than in other notations: say which this "
                   "listing uses, with --notation zmakebas or --notation plain",
                   len, at);
    else if (character == '#')
        buf_add_str(message, "'#' is a space with --notation sync, and £ with --notation "
                             "eightyone: say which this listing uses");
    else if (character == '\\')
        buf_printf(message,
                   "a backslash needs two hex digits, as in \\7F, or a pair that draws a graphic, "
                   "as in \\::%s",
                   basic->knows_zmakebas ? "; zmakebas's escapes need --notation zmakebas" : "");
    else if (character == '%')
        buf_printf(message, "the %s has no '%%'; here it makes the next character inverse",
                   basic->title);
    else if (character < ' ' || (character >= 0x7F && character <= 0xA0))
        buf_printf(message, "the %s has no character U+%04X", basic->title, (unsigned)character);
    else
        buf_printf(message, "the %s has no '%.*s' (U+%04X)%s", basic->title, len, at,
                   (unsigned)character,
                   character == '^' || character == U'↑' ? ": a power is written **"
                                                         : basic->advice_for(character));
}
