#include "actionc/intake/row_features.h"

#include <string.h>

#include "actionc/front/parse.h"
#include "actionc/front/token.h"
#include "common/base/utf8.h"
#include "common/text/decode.h"
#include "common/text/wrap.h"

size_t pass_row(struct reading_state *state, const struct row *row, size_t at)
{
    while (at < row->len && state->place != IN_REMARK) {
        uint32_t c;
        at += utf8_read(row->chars + at, row->len - at, &c);
        c = plain_punctuation(c);
        if (state->place != IN_CODE) {
            state->follows_string = state->place == IN_STRING;
            state->place = state->place == IN_CHARACTER || c == '"' ? IN_CODE : IN_STRING;
            continue;
        }
        state->place = c == '"'    ? IN_STRING
                       : c == '\'' ? IN_CHARACTER
                       : c == ';'  ? IN_REMARK
                                   : IN_CODE;
        if (c != ' ' && c != ';') {
            state->is_open = c < 0x80 && strchr(",=+-/&%", (int)c) != NULL;
            state->in_defines &= !state->follows_string || c == ',' || c == '"';
            state->follows_string = false;
        }
        state->in_defines |= to_upper((int)c) == 'D' &&
                             has_prefix(row->chars + at, row->len - at, "EFINE") &&
                             !is_word_character(row->chars[at + strlen("EFINE")]);
        state->round = MAX(0, state->round + (c == '(') - (c == ')'));
        state->square = c == '[' || (state->square > 0 && c != ']');
    }
    return at;
}

size_t last_word_length(const struct row *row)
{
    size_t start = row->len;
    while (start > 0 && is_word_character(row->chars[start - 1]))
        start--;
    return row->len - start;
}

/* Words at the edge of the column may be parts of words, and those under a comment parts of it. */
void glossary_learn(struct glossary *glossary, const struct rows *rows, size_t width)
{
    glossary->width = width;
    glossary->has_capitals = strstr(text_chars(rows->text), "PROC") != NULL;
    /* These two are no English words, so they show that some keywords are in small letters. */
    for (size_t i = 0; i < rows->count; i++) {
        const char *word = rows->items[i].chars + rows->items[i].first;
        bool is_short = word_length(word, rows->items[i].len - rows->items[i].first) == 2;
        glossary->has_capitals &= !is_short || (i > 0 && row_width(&rows->items[i - 1]) == width) ||
                                  (strncmp(word, "fi", 2) != 0 && strncmp(word, "od", 2) != 0);
    }
    vocabulary_learn(&glossary->names, (const char *)actionc_runtime_declarations,
                     actionc_runtime_declarations_size);
    struct reading_state state = { 0 };
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        bool may_be_comment = state.place == IN_REMARK && wrap_overflows(width, row - 1, row);
        size_t start = row->first;
        if (i > 0 && row_width(row - 1) == width && last_word_length(row - 1) > 0)
            start += word_length(row->chars + start, row->len - start);
        state.place = IN_CODE;
        size_t end = pass_row(&state, row, row->first);
        if (end == row->len && row_width(row) == width)
            end -= last_word_length(row);
        if (start < end && (!may_be_comment || row_has_code(row)))
            vocabulary_learn(&glossary->names, row->chars + start, end - start);
    }
}

/* The "to" or "if" of a comment is not spelled as the listing's keywords are. */
static bool is_keyword(const struct glossary *glossary, const char *word, size_t len)
{
    return is_reserved_word(word, len) && !(glossary->has_capitals && word[len - 1] >= 'a');
}

bool glossary_knows(const struct glossary *glossary, const char *word, size_t len)
{
    if (is_reserved_word(word, len))
        return is_keyword(glossary, word, len);
    return is_digit(word[0]) || vocabulary_count(&glossary->names, word, len) > 0;
}

bool row_has_code(const struct row *row)
{
    size_t end = MIN(row->last, strcspn(row->chars, ";\n"));
    size_t at = row->first + 1;
    while (at < end && row->chars[at] != '=' &&
           !(row->chars[at] == '(' && is_word_character(row->chars[at - 1])))
        at++;
    return at < end && is_letter(row->chars[row->first]);
}

size_t row_unknown_words(const struct glossary *glossary, const struct row *row)
{
    struct reading_state state = { 0 };
    size_t end = MIN(pass_row(&state, row, row->first), strcspn(row->chars, "\"'\n"));
    if (end == row->len && row_width(row) >= glossary->width)
        end -= last_word_length(row);
    size_t count = 0;
    for (size_t at = row->first, len; at < end; at += MAX(len, 1)) {
        len = word_length(row->chars + at, end - at);
        count += len > 0 && (at == 0 || row->chars[at - 1] != '$') &&
                 !glossary_knows(glossary, row->chars + at, len);
    }
    return count;
}

bool row_starts_as_code(const struct glossary *glossary, const struct reading_state *state,
                        const struct row *row)
{
    const char *text = row->chars + row->first;
    size_t len = word_length(text, row->last - row->first);
    if (len == 0)
        return strchr(state->square > 0 ? "$]'" : state->round > 0 ? "()[" : "[~", *text) != NULL;
    char next = text[len + strspn(text + len, " \t")];
    return state->square > 0 || state->round > 0 || state->is_open ||
           is_keyword(glossary, text, len) ||
           (is_letter(*text) && next != '\0' && strchr("(=^", next) != NULL) ||
           (is_letter(*text) && text[len] == '.' && is_letter(text[len + 1]));
}

bool row_declares(const struct row *row)
{
    static const char *const words[] = { "PROC ", "BYTE ", "CARD ", "CHAR ", "INT ", "DEFINE " };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strncmp(row->chars + row->first, words[i], strlen(words[i])) == 0)
            return true;
    }
    return false;
}
