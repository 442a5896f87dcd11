/* Finding one's way among the words. */
#include "common/base/utf8.h"
#include "common/proof/basic/words.h"

const struct basic_statement *basic_statement_of(const struct basic *basic, const struct word *word)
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

const struct basic_line *basic_line_of(const struct basic *basic, const struct word *word)
{
    return &basic->lines.items[basic_statement_of(basic, word)->line];
}

struct edit basic_place(const struct basic *basic, const struct word *word)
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

struct bytes basic_string(const struct basic *basic, const struct word *word)
{
    return (struct bytes){ basic_line_of(basic, word)->stored.data + word->at + 1,
                           (size_t)word->value };
}

static bool ends_operand(const struct word *word)
{
    return word->kind == WORD_END || word->kind == ',' || word->kind == ';' || word->kind == ')' ||
           word->kind == '\'' || word->kind == KEY_TO || word->kind == KEY_STEP;
}

const struct word *basic_constant(const struct word *operand, long *value)
{
    bool is_bracketed = operand->kind == '(';
    const struct word *number = operand + is_bracketed;
    bool is_negative = number->kind == '-';
    number += is_negative;
    if (number->kind != WORD_NUMBER || (is_bracketed && number[1].kind != ')') ||
        !ends_operand(number + 1 + is_bracketed))
        return NULL;
    *value = is_negative ? -number->value : number->value;
    return number;
}

const struct word *basic_operand_end(const struct word *operand)
{
    for (size_t depth = 0; operand->kind != WORD_END && (depth > 0 || !ends_operand(operand));
         operand++)
        depth += (size_t)((operand->kind == '(') - (operand->kind == ')'));
    return operand;
}
