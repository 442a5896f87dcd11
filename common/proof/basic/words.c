/*
 * Splits stored lines into words, and finds the way from a word back to its place in the listing.
 *
 *     IF a$="" THEN GO TO 10      IF, name, =, string, end; GO TO, number, end
 *
 * Spaces and colour codes make no word. A number takes its value from the five bytes that a
 * Spectrum hides after its digits, since those are what runs.
 */
#include <string.h>

#include "common/base/utf8.h"
#include "common/proof/basic/checks.h"
#include "common/spectrum/number.h"

#define LONGEST_NAME 64 /* longer ones that start alike are taken for one */
#define HUGE_NUMBER 1000000000
#define MOST_DIGITS 8
#define MOST_OPAQUE 200 /* with more lines, the listing is too damaged to reason about */

struct word_splitter {
    struct basic_proof *basic;
    const uint8_t *codes, *meanings;
    size_t len, at;
};

struct basic_variable *basic_variable(struct basic_proof *basic, const char *name, size_t len,
                                      enum variable_type type)
{
    size_t hash = 0;
    for (size_t i = 0; i < len; i++)
        hash = hash * 37 + ((uint8_t)name[i] & 0x1F);
    uint32_t *bucket = &basic->buckets[(hash * VARIABLE_TYPES + type) % NAME_BUCKETS];
    for (uint32_t i = *bucket; i != 0; i = basic->variables.items[i - 1].next) {
        struct basic_variable *variable = &basic->variables.items[i - 1];
        if (variable->type == type &&
            (len == 1 ? to_upper(name[0]) == to_upper(variable->name[0]) && !variable->name[1]
                      : is_word(name, len, variable->name)))
            return variable;
    }
    const char *copy = arena_copy(basic->proof->build->arena, name, len);
    VEC_PUSH(&basic->variables, (struct basic_variable){ copy, type, .next = *bucket });
    *bucket = (uint32_t)basic->variables.count;
    return &basic->variables.items[*bucket - 1];
}

static int meaning_at(const struct word_splitter *s, size_t at)
{
    return at < s->len ? s->meanings[s->codes[at]] : WORD_END;
}

/* The next meaning that is no space or colour control. */
static inline int peek(struct word_splitter *s)
{
    for (;;) {
        int meaning = meaning_at(s, s->at);
        if (meaning > ' ')
            return meaning;
        s->at += meaning == CODE_WITH_OPERAND ? 2 : meaning == CODE_WITH_TWO_OPERANDS ? 3 : 1;
    }
}

/* The ZX80 spells its functions out, and no array's name has more than one letter. */
static uint8_t function_kind(const char *name, size_t len)
{
    return is_word(name, len, "PEEK") ? KEY_PEEK : is_word(name, len, "USR") ? KEY_USR : WORD_OTHER;
}

static void read_name(struct word_splitter *s, struct basic_word *word, bool follows_fn)
{
    char name[LONGEST_NAME];
    size_t len = 0;
    int next = peek(s);
    do {
        if (len < LONGEST_NAME)
            name[len++] = (char)next;
        s->at++;
        next = peek(s);
    } while (is_alnum(next));
    bool is_string = next == '$';
    s->at += is_string;
    if (len > 1 && peek(s) == '(') {
        word->kind = function_kind(name, len);
        return;
    }
    enum variable_type type = follows_fn    ? (is_string ? STRING_FUNCTION : NUMERIC_FUNCTION)
                              : is_string   ? STRING_VARIABLE
                              : next == '(' ? NUMERIC_ARRAY
                                            : NUMERIC_VARIABLE;
    struct basic_variable *variable = basic_variable(s->basic, name, len, type);
    variable->uses++;
    variable->capitals += name[0] < 'a';
    word->kind = WORD_NAME;
    word->value = (int32_t)(variable - s->basic->variables.items);
}

static void read_number(struct word_splitter *s, struct basic_word *word)
{
    word->kind = WORD_NUMBER;
    size_t end = s->at;
    while (is_digit(meaning_at(s, end)))
        end++;
    /* Digits count only where no hidden value follows them. */
    s->at = meaning_at(s, end) == CODE_HIDDEN_NUMBER ? end : s->at;
    int next = peek(s);
    for (int last = 0; is_digit(next) || next == '.' || to_upper(next) == 'E' ||
                       (to_upper(last) == 'E' && (next == '+' || next == '-'));
         next = peek(s)) {
        if (is_digit(next) && word->value < HUGE_NUMBER / 10)
            word->value = word->value * 10 + next - '0';
        last = next;
        s->at++;
    }
    if (next != CODE_HIDDEN_NUMBER)
        return;
    if (s->at + SPECTRUM_NUMBER_SIZE < s->len) {
        double value = spectrum_number(s->codes + s->at + 1);
        word->value = (int32_t)MIN(MAX(value, -value) + 0.5, HUGE_NUMBER);
        word->is_fraction = MAX(value, -value) != word->value || word->value > UINT16_MAX;
    }
    s->at += 1 + SPECTRUM_NUMBER_SIZE;
}

static void read_string(struct word_splitter *s, struct basic_word *word)
{
    uint8_t quote = s->codes[s->at];
    do {
        const uint8_t *close = memchr(s->codes + s->at + 1, quote, s->len - s->at - 1);
        s->at = close != NULL ? (size_t)(close - s->codes) + 1 : s->len;
    } while (meaning_at(s, s->at) == '"');
    word->kind = WORD_STRING;
    word->value = (int32_t)MAX(s->at - word->at, 2) - 2;
    s->basic->has_empty_string |= word->value == 0;
}

/* VAL "100" takes less memory than 100, and is as much a constant. */
static void read_val(struct word_splitter *s, struct basic_word *word)
{
    s->at++;
    if (peek(s) != '"')
        return;
    size_t end = s->at + 1;
    int32_t value = 0;
    for (; is_digit(meaning_at(s, end)) && end - s->at <= MOST_DIGITS; end++)
        value = value * 10 + meaning_at(s, end) - '0';
    if (end > s->at + 1 && meaning_at(s, end) == '"' && meaning_at(s, end + 1) != '"') {
        *word = (struct basic_word){ WORD_NUMBER, false, (uint16_t)(s->at + 1), value };
        s->at = end + 1;
    }
}

/* Returns the meaning that ended the statement. `next` is moved past its last word. */
static int read_statement(struct word_splitter *s, struct basic_word **next)
{
    bool *has = s->basic->has;
    struct basic_word *word = *next;
    for (int last = 0;; word++) {
        int meaning = last == KEY_REM ? WORD_END : peek(s);
        *word = (struct basic_word){ (uint8_t)meaning, false, (uint16_t)MIN(s->at, s->len), 0 };
        if (meaning == WORD_END || meaning == KEY_THEN) {
            word->kind = WORD_END;
            s->at = last == KEY_REM ? s->len + 1 : s->at + 1;
            *next = word + 1;
            return meaning;
        }
        if (is_digit(meaning) || meaning == '.' || meaning == CODE_HIDDEN_NUMBER)
            read_number(s, word);
        else if (is_letter(meaning))
            read_name(s, word, last == KEY_FN || last == KEY_DEF_FN);
        else if (meaning == '"')
            read_string(s, word);
        else if (meaning == KEY_VAL)
            read_val(s, word);
        else
            s->at++;
        last = word->kind;
        has[last] = true;
    }
}

void basic_split_words(struct basic_proof *basic)
{
    size_t most_words = 1;
    for (size_t i = 0; i < basic->lines.count; i++)
        most_words += basic->lines.items[i].stored.len + 2;
    /* Room for the worst case spares a test for each word, and unused pages cost nothing. */
    struct basic_word *words = memory_grow(NULL, &basic->words.capacity, most_words, sizeof *words);
    struct basic_statement *statements =
        memory_grow(NULL, &basic->statements.capacity, most_words, sizeof *statements);
    basic->words.items = words;
    basic->statements.items = statements;
    for (size_t i = 0; i < basic->lines.count; i++) {
        struct bytes stored = basic->lines.items[i].stored;
        struct word_splitter splitter = { basic, stored.data, basic->meanings,
                                          MIN(stored.len, UINT16_MAX), 0 };
        for (bool is_conditional = false; splitter.at <= splitter.len;) {
            *statements++ = (struct basic_statement){ (uint32_t)(words - basic->words.items),
                                                      (uint32_t)i, is_conditional };
            is_conditional |= read_statement(&splitter, &words) == KEY_THEN;
        }
    }
    basic->words.count = (size_t)(words - basic->words.items);
    basic->statements.count = (size_t)(statements - basic->statements.items);
}

void basic_free(struct basic_proof *basic)
{
    VEC_FREE(&basic->lines);
    VEC_FREE(&basic->words);
    VEC_FREE(&basic->statements);
    VEC_FREE(&basic->variables);
}

const struct basic_statement *basic_statement_of(const struct basic_proof *basic,
                                                 const struct basic_word *word)
{
    size_t low = 0;
    size_t high = basic->statements.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (basic_first(basic, &basic->statements.items[middle]) <= word)
            low = middle;
        else
            high = middle;
    }
    return &basic->statements.items[low];
}

const struct basic_line *basic_line_of(const struct basic_proof *basic,
                                       const struct basic_word *word)
{
    return &basic->lines.items[basic_statement_of(basic, word)->line];
}

struct edit basic_place(const struct basic_proof *basic, const struct basic_word *word)
{
    const struct basic_line *line = basic_line_of(basic, word);
    const char *text = proof_text(basic->proof, 0);
    size_t start = basic->locate(basic->context, line, word->at);
    size_t end = start + (start < line->end);
    if (word->kind == WORD_STRING) {
        end = basic->locate(basic->context, line, word->at + (size_t)word->value + 1);
        end = MAX(end + (end < line->end), start);
    } else if (word->kind == WORD_NUMBER) {
        while (end < line->end && (is_digit(text[end]) || text[end] == '.'))
            end++;
    } else if (word->kind == WORD_NAME) {
        for (const char *name = variable_of(basic, word)->name + 1;
             *name != '\0' && end < line->end; end++)
            name += is_alnum(text[end]);
    }
    while (end < line->end && utf8_is_continuation(text[end]))
        end++;
    return (struct edit){ .at = start, .len = end - start };
}

struct bytes basic_string(const struct basic_proof *basic, const struct basic_word *word)
{
    return (struct bytes){ basic_line_of(basic, word)->stored.data + word->at + 1,
                           (size_t)word->value };
}

static bool ends_operand(const struct basic_word *word)
{
    return word->kind == WORD_END || word->kind == ',' || word->kind == ';' || word->kind == ')' ||
           word->kind == '\'' || word->kind == KEY_TO || word->kind == KEY_STEP;
}

const struct basic_word *basic_constant(const struct basic_word *operand, long *value)
{
    bool is_bracketed = operand->kind == '(';
    const struct basic_word *number = operand + is_bracketed;
    bool is_negative = number->kind == '-';
    number += is_negative;
    if (number->kind != WORD_NUMBER || (is_bracketed && number[1].kind != ')') ||
        !ends_operand(number + 1 + is_bracketed))
        return NULL;
    *value = is_negative ? -number->value : number->value;
    return number;
}

const struct basic_word *basic_operand_end(const struct basic_word *operand)
{
    for (size_t depth = 0; operand->kind != WORD_END && (depth > 0 || !ends_operand(operand));
         operand++)
        depth += (size_t)((operand->kind == '(') - (operand->kind == ')'));
    return operand;
}

bool basic_opaque_mentions(const struct basic_proof *basic, const char *word)
{
    const struct proof *proof = basic->proof;
    size_t len = strlen(word);
    for (size_t i = 0; i < proof->opaque.count && i < MOST_OPAQUE; i++) {
        const struct opaque_line *line = &proof->opaque.items[i];
        for (size_t at = 0; at + len <= line->len; at++) {
            if ((at == 0 || !is_alnum(line->text[at - 1])) && is_word(line->text + at, len, word) &&
                !is_alnum(line->text[at + len]))
                return true;
        }
    }
    return proof->opaque.count > MOST_OPAQUE;
}
