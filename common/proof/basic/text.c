/* Checks that need the listing's own text: its strings, and the lines that did not parse. */
#include <string.h>

#include "common/proof/basic/checks.h"
#include "common/proof/strings.h"

/* With more, the listing is too damaged to reason about. */
#define MOST_OPAQUE 200

bool basic_opaque_mentions(const struct basic *basic, const char *word)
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

/* Finding a string in the listing is slow, and most hold nothing that could be doubted. */
static bool is_worth_reading(const uint8_t meanings[256], const uint8_t *codes, size_t len)
{
    for (size_t i = 1; i < len; i++) {
        int before = meanings[codes[i - 1]];
        if (is_digit(before) ? is_letter(meanings[codes[i]])
                             : before == '(' || before == '[' || before == '{')
            return true;
    }
    return false;
}

static void check_strings(struct basic *basic)
{
    for (size_t i = 0; i < basic->statements.count; i++) {
        const struct basic_statement *statement = &basic->statements.items[i];
        const uint8_t *stored = basic->lines.items[statement->line].stored.data;
        for (const struct word *word = basic_first(basic, statement); word->kind != WORD_END;
             word++) {
            if (word->kind != WORD_STRING ||
                !is_worth_reading(basic->meanings, stored + word->at + 1, (size_t)word->value))
                continue;
            struct edit place = basic_place(basic, word);
            if (place.len > 2)
                strings_check(basic->proof, place.at + 1, place.at + place.len - 1);
        }
    }
}

/* PRINT "A": and PRINT "A":: both parse, but a colon with nothing after it does nothing. */
static bool follows_print_item(const struct basic *basic, const struct basic_statement *empty)
{
    const struct word *colon = basic_first(basic, empty) - 1;
    return basic_first(basic, empty - 1)->kind == KEY_PRINT && colon[-1].kind != ';' &&
           colon[-1].kind != KEY_PRINT;
}

static void check_empty_statements(struct basic *basic)
{
    const struct word *colons[FEW_DOUBTS];
    size_t count = 0;
    size_t others = 0;
    for (size_t i = 1; i < basic->statements.count; i++) {
        const struct basic_statement *statement = &basic->statements.items[i];
        if (basic_first(basic, statement)->kind != WORD_END ||
            statement->line != statement[-1].line)
            continue;
        if (count < FEW_DOUBTS && follows_print_item(basic, statement))
            colons[count++] = basic_first(basic, statement) - 1;
        else
            others++;
    }
    for (size_t i = 0; i < count && others == 0; i++) {
        struct edit edit = basic_place(basic, colons[i]);
        edit.with = ";";
        edit.is_guess = true;
        proof_warn(basic->proof, W_SCANNING_SLIP, edit,
                   "no statement follows this ':'; it may be a slip for ';'");
    }
}

void basic_check_text(struct basic *basic)
{
    check_strings(basic);
    check_empty_statements(basic);
}
