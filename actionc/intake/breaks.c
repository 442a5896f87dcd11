/*
 * A wrap says where a line can have been cut. But any line may also end just at the margin, and
 * ACTION! has no line numbers to tell which. So the listing's own names decide:
 *
 *     total==+rainf          rainfall is a name here and rainf is not, so the rows are one
 *     all(month) ; adds up
 *     the year               "the" is no name, so the comment goes on
 */
#include "actionc/intake/breaks.h"

#include <string.h>

#include "actionc/front/token.h"
#include "common/text/line_start.h"

struct judge {
    const struct action_page *page;
    const struct wrap *wrap;
    struct row_break *breaks;
    struct reading_state state;
    bool comment_has_code;   /* such as a statement that is commented out */
    bool table_has_own_rows; /* lines of the open table start where wrapped rows would */
    size_t table;            /* its first row */
};

static bool quotes_code(const char *comment, size_t len)
{
    for (size_t at = 1; at < len; at++) {
        if (comment[at] == '=' || (comment[at] == '(' && is_word_character(comment[at - 1])))
            return true;
    }
    return false;
}

/* Anything but plain words, or a keyword with a slip in it. */
static bool may_be_code(const struct row *row)
{
    static const struct language action = { .keyword_at = reserved_word };
    const char *word = row->chars + row->first;
    return row_has_any(row, "=()[]\"$+-*0123456789") ||
           (word[1] < 'a' &&
            is_nearly_keyword(word, word_length(word, row->last - row->first), &action));
}

static void judge_comment(const struct judge *j, const struct row *row, struct row_break *own)
{
    const struct wrap *wrap = j->wrap;
    bool is_by_hand = wrap->style == WRAP_BY_HAND;
    bool is_tight =
        is_by_hand ? wrap_overflows(j->page->glossary.width, row - 1, row) : own->joint.is_tight;
    if (row->chars[row->first] == ';' &&
        !(is_tight && wrap->style == WRAP_COLUMN && row->first == wrap->indent &&
          row_width(row) < wrap->width && j->state.indent != row->first))
        return;
    size_t unknown = row_unknown_words(&j->page->glossary, row);
    bool starts_as_code = row_starts_as_code(&j->page->glossary, &j->state, row);
    bool is_code = row_declares(row) || (starts_as_code && unknown == 0);
    /* Code lines up with the code above it; the rest of a comment, with the column. */
    bool is_at_column = row->first <= wrap->indent + (wrap->style == WRAP_COLUMN);
    bool is_outdented = is_at_column && row->first != j->state.indent && !row_declares(row);
    if (!is_tight && wrap->style != WRAP_COLUMN)
        return;
    own->kind = BREAK_COMMENT;
    own->is_joined =
        !is_code &&
        (is_tight || (!row_has_code(row) && (unknown > 0 || !is_letter(row->chars[row->first]))));
    own->is_unsure = is_code && is_tight && !is_by_hand && is_at_column && row->blanks_above == 0 &&
                     !row_declares(row) &&
                     (j->state.square > 0 ? is_outdented : j->comment_has_code);
    /* A table's own rows are whole ones, and a comment's last words are not. */
    if (own->is_unsure && is_outdented &&
        (wrap->style == WRAP_FOLD || j->state.indent > row->first)) {
        own->is_joined = true;
        own->is_unsure = row_width(row - 1) < wrap->width && wrap->style == WRAP_COLUMN;
    }
    /* A name alone may be a DEFINE that stands for statements. */
    own->is_unsure |=
        own->is_joined && !is_code && unknown == 0 && is_letter(row->chars[row->first]);
    bool is_nearly_code =
        is_tight ? starts_as_code && unknown == 1 && row_has_code(row) && !j->comment_has_code
                 : is_letter(row->chars[row->first]) && unknown == 1 && may_be_code(row) &&
                       row->first == j->state.indent;
    own->hides_slip = own->is_joined && !is_code && is_nearly_code && !is_outdented;
    own->is_joined &= !is_by_hand || !may_be_code(row);
}

static bool has_only_bytes(const struct row *row)
{
    for (size_t at = row->first, len; at < row->last; at += MAX(len, 1)) {
        long value;
        len = word_length(row->chars + at, row->last - at);
        if (len > 0 && parse_number(row->chars + at, len, &value) && value > UINT8_MAX)
            return false;
    }
    return true;
}

/* `word` is what the pieces on both sides of the break make, with any "$" before it. */
static void judge_pieces(struct judge *j, const struct row *row, const char *word, size_t left,
                         struct row_break *own)
{
    bool is_hex = word[0] == '$';
    bool is_cut = j->wrap->style != WRAP_BY_HAND;
    size_t digits = is_hex + strspn(word + is_hex, is_hex ? "0123456789ABCDEF" : "0123456789");
    if (digits > left) {
        bool is_byte =
            !is_hex && j->state.square > 0 && has_only_bytes(row - 1) && has_only_bytes(row);
        long value;
        own->kind = BREAK_NUMBER;
        bool can_be_one =
            parse_number(word, digits, &value) && value <= (is_byte ? UINT8_MAX : UINT16_MAX);
        own->is_joined = can_be_one && (is_cut || left == is_hex);
        /* Hex digits come in pairs, and a decimal number does not start with a nought. */
        own->is_telling = is_hex ? left == 1 || (left % 2 == 0 && (digits == 3 || digits == 5))
                                 : word[left] == '0' && digits > left + 1 && digits <= 3;
        own->is_unsure = own->is_joined
                             ? !own->is_telling
                             : can_be_one && row_width(row - 1) == j->page->glossary.width;
        j->table_has_own_rows |= !can_be_one;
    } else if (digits < left || (is_hex && hex_value(word[left]) >= 0)) {
        /* A name may follow a number with no blank, as in $20Print. */
        const char *name = word + digits;
        const char *rest = word + left;
        const struct glossary *glossary = &j->page->glossary;
        bool are_two = (digits == left || glossary_knows(glossary, name, left - digits)) &&
                       glossary_knows(glossary, rest, strlen(rest));
        bool is_one = glossary_knows(glossary, name, strlen(name));
        own->kind = BREAK_WORD;
        own->is_joined = is_one ? is_cut || !are_two : is_cut && !are_two;
        own->is_unsure = is_cut && are_two &&
                         ((is_one && digits == 0) ||
                          (digits == left && rest[strspn(rest, "0123456789ABCDEFabcdef")] == '\0'));
    }
}

static void judge_code(struct judge *j, const struct row *row, struct row_break *own)
{
    const struct row *above = row - 1;
    const char *next = row->chars + own->joint.skip;
    char last = above->chars[above->len - 1];
    bool may_be_cut = row->blanks_above == 0 && (own->joint.spaces == 0 || own->joint.is_open);
    size_t left = last_word_length(above);
    left += left < above->len && above->chars[above->len - left - 1] == '$';
    size_t right = word_length(next, row->len - own->joint.skip);
    if (may_be_cut && left > 0 && right > 0) {
        struct buf word = { 0 };
        buf_add(&word, above->chars + above->len - left, left);
        buf_add(&word, next, right);
        judge_pieces(j, row, buf_str(&word), left, own);
        buf_free(&word);
    } else if (may_be_cut && ((last == '"' && *next == '"') || (last == '<' && *next == '>') ||
                              (strchr("<>=", last) != NULL && *next == '='))) {
        own->kind = BREAK_WORD;
        own->is_joined = true;
    }
    if (own->kind != BREAK_HARMLESS)
        own->joint = (struct joint){ true, own->joint.is_tight, .skip = own->joint.skip };
    else /* only so that the clean listing has whole lines, for errata to quote */
        own->is_joined = own->joint.is_tight && row->blanks_above == 0 && j->state.square == 0 &&
                         row->first <= j->wrap->indent + 1 &&
                         (j->state.round > 0 || strchr("=(+-*/<>#&", last) != NULL ||
                          strchr("=(+-*/<>#&,", *next) != NULL);
    /* A short row that is not the end of a wrapped line is a whole line. */
    j->table_has_own_rows |= !own->joint.is_tight && is_digit(*next) && !own[-1].joint.is_tight;
}

static void judge_break(struct judge *j, const struct row *row, struct row_break *own)
{
    const struct reading_state *state = &j->state;
    *own = (struct row_break){ .joint = wrap_joint(j->wrap, row), .is_reversed = own->is_reversed };
    own->kind = state->place == IN_STRING && !state->in_defines ? BREAK_STRING : BREAK_HARMLESS;
    if (!own->joint.fits)
        return;
    if (state->place == IN_REMARK) {
        judge_comment(j, row, own);
    } else if (state->place == IN_CODE) {
        judge_code(j, row, own);
    } else {
        /* A string that is left open has lost its quote, if a statement follows. */
        bool is_tight =
            own->joint.is_tight || (j->wrap->style == WRAP_BY_HAND &&
                                    wrap_overflows(j->page->glossary.width, row - 1, row));
        own->kind = BREAK_STRING;
        own->is_joined =
            is_tight || (!state->in_defines && (row_has_any(row, "\"") || !row_has_code(row)) &&
                         !row_declares(row));
        /* A DEFINE's string is code, so its blanks matter only inside a word. */
        if (state->in_defines && state->place == IN_STRING) {
            *own = (struct row_break){ .joint = own->joint, .is_reversed = own->is_reversed };
            judge_code(j, row, own);
        }
    }
    own->is_joined ^= own->is_reversed && own->kind != BREAK_HARMLESS;
}

/* A number is cut only in a long line. Where a table is laid out in rows, one may just fill its
 * row. */
static void close_table(struct judge *j, size_t end)
{
    for (size_t i = j->table + 1; i < end && !j->table_has_own_rows; i++)
        j->breaks[i].is_unsure &=
            j->breaks[i].kind != BREAK_NUMBER || j->breaks[i].is_joined == j->breaks[i].is_reversed;
    j->table = end - 1;
    j->table_has_own_rows = false;
}

void breaks_judge(const struct action_page *page, const struct wrap *wrap, struct row_break *breaks)
{
    struct judge j = { page, wrap, breaks, .table = 0 };
    struct reading_state *state = &j.state;
    for (size_t i = 0; i < page->rows.count; i++) {
        const struct row *row = &page->rows.items[i];
        struct row_break *own = &breaks[i];
        if (i > 0)
            judge_break(&j, row, own);
        bool goes_on = own->is_joined ? state->place != IN_CHARACTER || own->joint.spaces == 0
                                      : state->place == IN_STRING && state->in_defines;
        state->place = goes_on ? state->place : IN_CODE;
        bool is_wrapped =
            own->is_joined || (own->joint.fits && own->joint.is_tight &&
                               row->first <= wrap->indent + 1 && wrap->style == WRAP_COLUMN);
        state->indent = is_wrapped ? state->indent : row->first;
        j.comment_has_code &= state->place == IN_REMARK;
        size_t comment = pass_row(state, row, own->is_joined ? own->joint.skip : row->first);
        j.comment_has_code |= quotes_code(row->chars + comment, row->len - comment);
        if (state->square == 0 || i + 1 == page->rows.count)
            close_table(&j, i + 1);
    }
}
