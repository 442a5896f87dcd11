/*
 * The grammar takes AT 0 ,0 as well as AT 0,0, but a listing that never has a blank before a comma
 * did not have one at a break either. This is what tells a column from a word wrap, and a true
 * indent from a false one, where both readings parse.
 */
#include "common/text/spacing.h"

#include <string.h>

#define LONGEST_WORD 40

/* A short listing shows few words twice, so the commonest in programs' messages count as known. */
static const char common_words[] =
    "about above across after again against all already also an and another answer any anything "
    "are "
    "around as at attack away back bad base be been before begin below best better between black "
    "blue bomb bonus both but button by can cannot card change character check choice choose "
    "colour come complete computer control copy correct could crash cursor date day dead destroyed "
    "did different difficulty direction do does done down each end enemy enough enter error escape "
    "every example exit field file find finish finished fire first following found from fuel full "
    "game games get give goes going good got graphics green guess had has have he height help here "
    "high highest hit hold how if instructions into is it its just key keyboard keys know last "
    "left length letter letters level life like lines listing little lives loaded loading long "
    "lose lost luck machine made make many may me memory menu message minutes missed mission "
    "money more most move moves much must my name need no now number numbers of off once one only "
    "option other our own page per place player players playing please points position press "
    "program question quit random ready record red remaining reset result right room round routine "
    "same saved score screen second seconds see select set ship should show side size so some "
    "sorry space spectrum speed square start still string sure take tape target than that the "
    "their them there these they this three through time times too total try turn two type under "
    "until up us use used using value very wait want was way we welcome well were what when where "
    "which while white who will win wins wish with without won word words would written wrong "
    "year yellow yes you your";

struct piece {
    const char *chars;
    size_t len;
};

/* The word that ends at `end`, without any "$" or "#" after it. It may be empty. */
static struct piece word_before(const struct row *row, size_t end)
{
    end -= end > 0 && strchr("$#", row->chars[end - 1]) != NULL;
    size_t start = end;
    while (start > 0 && is_alnum(row->chars[start - 1]))
        start--;
    return (struct piece){ row->chars + start, end - start };
}

static struct piece word_from(const struct row *row, size_t start)
{
    return (struct piece){ row->chars + start, word_length(row->chars + start, row->len - start) };
}

static bool is_keyword(const struct spacing *spacing, struct piece word)
{
    return word.len > 1 && !(spacing->has_capitals && word.chars[0] >= 'a') &&
           spacing->language->is_keyword(word.chars, word.len);
}

static bool is_known(const struct spacing *spacing, struct piece word)
{
    return is_digit(word.chars[0]) || is_keyword(spacing, word) ||
           vocabulary_count(&spacing->words, word.chars, word.len) > 0;
}

static struct piece join(char whole[static LONGEST_WORD], struct piece left, struct piece right)
{
    left.len = MIN(left.len, LONGEST_WORD / 2);
    right.len = MIN(right.len, LONGEST_WORD / 2);
    memcpy(whole, left.chars, left.len);
    memcpy(whole + left.len, right.chars, right.len);
    return (struct piece){ whole, left.len + right.len };
}

static void learn_blank(struct spacing *spacing, const struct row *row, size_t at)
{
    size_t next = row_skip_blanks(row, at);
    spacing->has_double_blanks |= next > at + 1;
    if (is_keyword(spacing, word_before(row, at)) || is_keyword(spacing, word_from(row, next)))
        return;
    spacing->blank_after[row->chars[at - 1] & 0x7F] = true;
    spacing->blank_before[row->chars[next] & 0x7F] = true;
}

void spacing_learn(struct spacing *spacing, const struct rows *rows, const enum row_kind *kinds,
                   const struct language *language)
{
    *spacing = (struct spacing){ .language = language };
    vocabulary_learn(&spacing->common, common_words, strlen(common_words));
    spacing->has_capitals = kinds != NULL;
    for (size_t i = 0, end; i < rows->count && kinds != NULL; i++) {
        if (kinds[i] == ROW_LINE && row_number(&rows->items[i], &end) >= 0)
            spacing->has_capitals &=
                rows->items[i].chars[row_skip_escapes(&rows->items[i], end)] < 'a';
    }
    struct line_scan scan = { 0 };
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        size_t start = row->first;
        size_t end = row->len;
        enum row_kind kind = kinds != NULL ? kinds[i] : ROW_FRAGMENT;
        bool is_last = i + 1 == rows->count || (kinds != NULL && kinds[i + 1] == ROW_LINE);
        if (kind == ROW_LINE) {
            scan = (struct line_scan){ .recent = '0' };
            row_number(row, &start);
            start = row_skip_blanks(row, start);
        }
        for (size_t at = start; at < row->last && kind != ROW_ASIDE; at++) {
            if (row->chars[at] == ' ' && row->chars[at - 1] != ' ' && scan.place == IN_CODE)
                learn_blank(spacing, row, at);
            if (row->chars[at] == ':' && scan.place == IN_CODE && at + 1 < row->last)
                spacing->colons[row->chars[at + 1] == ' ']++;
            line_scan_byte(&scan, row, at);
        }
        if (kind != ROW_LINE)
            start += word_from(row, start).len;
        while (!is_last && end > start && is_alnum(row->chars[end - 1]))
            end--;
        vocabulary_learn(&spacing->words, row->chars + start, end - start);
    }
}

void spacing_free(struct spacing *spacing)
{
    vocabulary_free(&spacing->words);
    vocabulary_free(&spacing->common);
}

enum blank spacing_at(const struct spacing *spacing, const struct row *row)
{
    char last = row[-1].chars[row[-1].last - 1];
    char next = row->chars[row->first];
    struct piece left = word_before(row - 1, row[-1].last);
    struct piece right = word_from(row, row->first);
    bool has_keyword = is_keyword(spacing, left) || is_keyword(spacing, right);
    if (last == ':' && is_letter(next) && spacing->colons[false] == 0 && spacing->colons[true] > 0)
        return BLANK_ALWAYS;
    if (!is_alnum(last) || !is_alnum(next)) {
        bool is_usual = (!is_alnum(last) && spacing->blank_after[last & 0x7F]) ||
                        (!is_alnum(next) && spacing->blank_before[next & 0x7F]);
        return (has_keyword && next != '$') || is_usual || last == ':' ? BLANK_MAY_BE : BLANK_NEVER;
    }
    if (is_keyword(spacing, left) && is_keyword(spacing, right))
        return is_word(left.chars, left.len, "GO") ? BLANK_MAY_BE : BLANK_ALWAYS;
    char whole[LONGEST_WORD];
    if (is_digit(left.chars[0]) ? is_digit(next) : is_known(spacing, join(whole, left, right)))
        return BLANK_NEVER;
    bool are_known = is_known(spacing, left) && is_known(spacing, right);
    return !has_keyword ? BLANK_SELDOM : are_known ? BLANK_ALWAYS : BLANK_MAY_BE;
}

static bool is_word_of_text(const struct spacing *spacing, struct piece word)
{
    /* Any letter may be a variable, but few are words. */
    if (word.len == 1)
        return strchr("aAiI", word.chars[0]) != NULL;
    return is_known(spacing, word) || vocabulary_count(&spacing->common, word.chars, word.len) > 0;
}

bool spacing_cuts_word(const struct spacing *spacing, const struct row *row)
{
    struct piece left = word_before(row - 1, row[-1].len);
    struct piece right = word_from(row, row->first);
    char whole[LONGEST_WORD];
    return left.len > 0 && right.len > 0 && is_letter(left.chars[0]) &&
           is_letter(row[-1].chars[row[-1].len - 1]) && is_letter(right.chars[0]) &&
           is_word_of_text(spacing, join(whole, left, right)) &&
           !(is_word_of_text(spacing, left) && is_word_of_text(spacing, right));
}
