#include "common/proof/basic/checks.h"

#include <string.h>

#include "common/base/utf8.h"
#include "common/spectrum/number.h"

#define LONGEST_NAME 64 /* longer ones that start alike are taken for one */
#define HUGE_NUMBER 1000000000

struct cutter {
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

static int meaning_at(const struct cutter *c, size_t at)
{
    return at < c->len ? c->meanings[c->codes[at]] : WORD_END;
}

/* The next meaning that is no space or colour control. */
static inline int look(struct cutter *c)
{
    for (;;) {
        int meaning = meaning_at(c, c->at);
        if (meaning > ' ')
            return meaning;
        c->at += meaning == CODE_WITH_OPERAND ? 2 : meaning == CODE_WITH_TWO_OPERANDS ? 3 : 1;
    }
}

/* The ZX80 spells its functions out, and no array's name has more than one letter. */
static uint8_t function_kind(const char *name, size_t len)
{
    return is_word(name, len, "PEEK") ? KEY_PEEK : is_word(name, len, "USR") ? KEY_USR : WORD_OTHER;
}

static void cut_name(struct cutter *c, struct basic_word *word, bool follows_fn)
{
    char name[LONGEST_NAME];
    size_t len = 0;
    int next = look(c);
    do {
        if (len < LONGEST_NAME)
            name[len++] = (char)next;
        c->at++;
        next = look(c);
    } while (is_alnum(next));
    bool is_string = next == '$';
    c->at += is_string;
    if (len > 1 && look(c) == '(') {
        word->kind = function_kind(name, len);
        return;
    }
    enum variable_type type = follows_fn    ? (is_string ? STRING_FUNCTION : NUMERIC_FUNCTION)
                              : is_string   ? STRING_VARIABLE
                              : next == '(' ? NUMERIC_ARRAY
                                            : NUMERIC_VARIABLE;
    struct basic_variable *variable = basic_variable(c->basic, name, len, type);
    variable->uses++;
    variable->capitals += name[0] < 'a';
    word->kind = WORD_NAME;
    word->value = (int32_t)(variable - c->basic->variables.items);
}

/* A word holds no sign, so this is the size of the number, rounded. */
static int32_t hidden_value(const uint8_t *bytes)
{
    double value = spectrum_number(bytes);
    value = value < 0 ? -value : value;
    return value < HUGE_NUMBER ? (int32_t)(value + 0.5) : HUGE_NUMBER;
}

static void cut_number(struct cutter *c, struct basic_word *word)
{
    word->kind = WORD_NUMBER;
    size_t end = c->at;
    while (is_digit(meaning_at(c, end)))
        end++;
    /* Digits count only where no hidden value follows them. */
    c->at = meaning_at(c, end) == CODE_HIDDEN_NUMBER ? end : c->at;
    int next = look(c);
    for (int last = 0; is_digit(next) || next == '.' || to_upper(next) == 'E' ||
                       (to_upper(last) == 'E' && (next == '+' || next == '-'));
         next = look(c)) {
        if (is_digit(next) && word->value < HUGE_NUMBER / 10)
            word->value = word->value * 10 + next - '0';
        last = next;
        c->at++;
    }
    if (next != CODE_HIDDEN_NUMBER)
        return;
    if (c->at + SPECTRUM_NUMBER_SIZE < c->len) {
        word->value = hidden_value(c->codes + c->at + 1);
        word->is_fraction = c->codes[c->at + 1] != 0;
    }
    c->at += 1 + SPECTRUM_NUMBER_SIZE;
}

static void cut_string(struct cutter *c, struct basic_word *word)
{
    uint8_t quote = c->codes[c->at];
    do {
        const uint8_t *close = memchr(c->codes + c->at + 1, quote, c->len - c->at - 1);
        c->at = close != NULL ? (size_t)(close - c->codes) + 1 : c->len;
    } while (meaning_at(c, c->at) == '"');
    word->kind = WORD_STRING;
    word->value = (int32_t)MAX(c->at - word->at, 2) - 2;
    c->basic->has_empty_string |= word->value == 0;
}

/* VAL "100" takes less memory than 100, and is as much a constant. */
static void cut_val(struct cutter *c, struct basic_word *word)
{
    enum {
        MOST_DIGITS = 8
    };
    c->at++;
    if (look(c) != '"')
        return;
    size_t end = c->at + 1;
    int32_t value = 0;
    for (; is_digit(meaning_at(c, end)) && end - c->at <= MOST_DIGITS; end++)
        value = value * 10 + meaning_at(c, end) - '0';
    if (end > c->at + 1 && meaning_at(c, end) == '"' && meaning_at(c, end + 1) != '"') {
        *word = (struct basic_word){ WORD_NUMBER, false, (uint16_t)(c->at + 1), value };
        c->at = end + 1;
    }
}

/* Returns the meaning that ended the statement. `word` is moved past its last. */
static int cut_statement(struct cutter *c, struct basic_word **next)
{
    bool *has = c->basic->has;
    struct basic_word *word = *next;
    for (int last = 0;; word++) {
        int meaning = last == KEY_REM ? WORD_END : look(c);
        *word = (struct basic_word){ (uint8_t)meaning, false, (uint16_t)MIN(c->at, c->len), 0 };
        if (meaning == WORD_END || meaning == KEY_THEN) {
            word->kind = WORD_END;
            c->at = last == KEY_REM ? c->len + 1 : c->at + 1;
            *next = word + 1;
            return meaning;
        }
        if (is_digit(meaning) || meaning == '.' || meaning == CODE_HIDDEN_NUMBER)
            cut_number(c, word);
        else if (is_letter(meaning))
            cut_name(c, word, last == KEY_FN || last == KEY_DEF_FN);
        else if (meaning == '"')
            cut_string(c, word);
        else if (meaning == KEY_VAL)
            cut_val(c, word);
        else
            c->at++;
        last = word->kind;
        has[last] = true;
    }
}

void basic_split_words(struct basic_proof *basic)
{
    size_t most_words = 1;
    for (size_t i = 0; i < basic->lines.count; i++)
        most_words += basic->lines.items[i].stored.len + 2;
    /* What is not written to costs nothing, and spares a test for each word. */
    struct basic_word *words = memory_grow(NULL, &basic->words.capacity, most_words, sizeof *words);
    struct basic_statement *statements =
        memory_grow(NULL, &basic->statements.capacity, most_words, sizeof *statements);
    basic->words.items = words;
    basic->statements.items = statements;
    for (size_t i = 0; i < basic->lines.count; i++) {
        struct bytes stored = basic->lines.items[i].stored;
        struct cutter cutter = { basic, stored.data, basic->meanings, MIN(stored.len, UINT16_MAX),
                                 0 };
        for (bool is_conditional = false; cutter.at <= cutter.len;) {
            *statements++ = (struct basic_statement){ (uint32_t)(words - basic->words.items),
                                                      (uint32_t)i, is_conditional };
            is_conditional |= cut_statement(&cutter, &words) == KEY_THEN;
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

/* Finding one's way among the words. */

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
