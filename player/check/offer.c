/*
 * The question is taken to be in the last few rows. They may hold one range or one list:
 *
 *     ROOM (1-3)?      LEVEL 1 TO 9      BETWEEN 1 AND 100      COLUMN (A-H)
 *     AGAIN (Y/N)?     NORTH, EAST OR WEST                      SIZE (1,2,3)
 *
 * With two, as in "MOVE (A-H,1-8)", nobody can say what one answer looks like. With none, all the
 * rows are searched for a menu: items such as "1. PLAY" or "B=BUY" whose numbers follow each other.
 */
#include "player/check/offer.h"

#include <string.h>

#define QUESTION_ROWS 3
#define ITEM_SIGNS ".)]>-=:"
#define LONGEST_WORD 16
#define LONGEST_NUMBER 4 /* the ZX80's editor refuses one over 32767 */

/* A run of letters and digits, or one sign. */
struct token {
    const char *text;
    size_t len, row;
};

struct reader {
    struct arena *arena;
    VEC(struct token) tokens;
    struct offer offer;
};

static void split(struct reader *r, const char *text)
{
    for (size_t row = 0, len; *text != '\0'; text += MAX(len, 1)) {
        for (len = 0; is_alnum(text[len]);)
            len++;
        bool row_has_tokens =
            r->tokens.count > 0 && r->tokens.items[r->tokens.count - 1].row == row;
        if (*text == '\n')
            row += row_has_tokens;
        else if (*text == '%' && is_alnum(text[1])) /* an inverse letter, or a cursor */
            len = 2;
        else if (*text > ' ' && *text <= '~' && *text != '"')
            VEC_PUSH(&r->tokens, (struct token){ text, MAX(len, 1), row });
    }
}

static struct token at(const struct reader *r, size_t index)
{
    return index < r->tokens.count ? r->tokens.items[index] : (struct token){ "", 0, SIZE_MAX };
}

static bool is(struct token token, const char *word)
{
    return is_word(token.text, token.len, word);
}

static bool is_answer(struct token token)
{
    return is_alnum(token.text[0]) && token.len <= LONGEST_WORD;
}

static bool is_sign_in(struct token token, const char *signs)
{
    return token.len == 1 && strchr(signs, token.text[0]) != NULL;
}

/* Its value, or -1. */
static long number_of(struct token token)
{
    bool is_number = token.len > 0 && token.len <= LONGEST_NUMBER &&
                     strspn(token.text, "0123456789") >= token.len;
    return is_number ? strtol(token.text, NULL, 10) : -1;
}

/* In capitals, or -1. */
static long letter_of(struct token token)
{
    return token.len == 1 && is_letter(token.text[0]) ? to_upper(token.text[0]) : -1;
}

static void add(struct reader *r, const char *word)
{
    if (r->offer.count < MOST_OFFERED && !offer_has(&r->offer, word))
        r->offer.words[r->offer.count++] = word;
}

static void add_token(struct reader *r, struct token token)
{
    add(r, arena_copy(r->arena, token.text, token.len));
}

/* Each of these returns how many tokens it took. A slip is likeliest at an end of a range. */
static size_t read_range(struct reader *r, size_t start)
{
    size_t end = start + 1;
    while (is_sign_in(at(r, end), "-.") && end < start + 4)
        end++;
    bool is_decimal = end == start + 2 && is(at(r, start + 1), ".");
    if (is(at(r, end), "TO") || (is(at(r, end), "AND") && is(at(r, start - 1), "BETWEEN")))
        end++;
    bool of_letters = letter_of(at(r, start)) >= 0;
    long low = of_letters ? letter_of(at(r, start)) : number_of(at(r, start));
    long high = of_letters ? letter_of(at(r, end)) : number_of(at(r, end));
    if (end == start + 1 || is_decimal || low < 0 || high <= low)
        return 0;
    for (long i = 0; i <= MIN(high - low, MOST_OFFERED); i++) {
        long value = i % 2 == 0 ? low + i / 2 : high - i / 2;
        add(r, of_letters ? arena_printf(r->arena, "%c", (int)(at(r, start).text[0] + value - low))
                          : arena_printf(r->arena, "%ld", value));
    }
    r->offer.is_range = true;
    if (!of_letters) {
        r->offer.lowest = low;
        r->offer.highest = high;
    }
    return end + 1 - start;
}

static size_t read_list(struct reader *r, size_t start)
{
    size_t end = start;
    bool has_choice = false;
    while (is_answer(at(r, end + 2)) &&
           (is_sign_in(at(r, end + 1), "/,") || is(at(r, end + 1), "OR"))) {
        has_choice |= !is(at(r, end + 1), ",");
        end += 2;
    }
    /* Commas alone may as well part the fields of one answer, as in "(X,Y)". */
    has_choice |= end > start + 2 && is(at(r, start - 1), "(") && number_of(at(r, start)) >= 0;
    if (!is_answer(at(r, start)) || !has_choice)
        return 0;
    for (size_t i = start; i <= end; i += 2)
        add_token(r, at(r, i));
    return end + 1 - start;
}

/* Returns how many ranges and lists there are. */
static size_t read_question(struct reader *r)
{
    size_t last_row = at(r, r->tokens.count - 1).row;
    size_t found = 0;
    bool has_other_number = false;
    for (size_t i = 0, taken; i < r->tokens.count; i += MAX(taken, 1)) {
        taken = 0;
        if (at(r, i).row + QUESTION_ROWS <= last_row)
            continue;
        taken = read_range(r, i);
        taken = taken > 0 ? taken : read_list(r, i);
        found += taken > 0;
        has_other_number |= taken == 0 && is_digit(at(r, i).text[0]);
    }
    r->offer.is_plain = !has_other_number;
    return found;
}

/* The number or letter of the item that starts here, or -1. */
static long item_at(const struct reader *r, size_t index)
{
    struct token label = at(r, index);
    size_t next = index + 1;
    while (is_sign_in(at(r, next), ITEM_SIGNS))
        next++;
    bool has_sign = next > index + 1;
    if (!is_letter(at(r, next).text[0]) || at(r, next).row != label.row)
        return -1;
    bool stands_out = has_sign || at(r, index - 1).row != label.row || is(at(r, next), "FOR") ||
                      is(at(r, next), "TO");
    if (number_of(label) >= 0)
        return stands_out ? number_of(label) : -1;
    return has_sign ? letter_of(label) : -1;
}

static void read_menu(struct reader *r)
{
    size_t last = SIZE_MAX;
    r->offer.is_plain = true;
    for (size_t i = 0; i < r->tokens.count; i++) {
        long item = item_at(r, i);
        if (item < 0)
            continue;
        long before = item_at(r, last);
        bool are_initials = letter_of(at(r, i)) >= 0 && letter_of(at(r, last)) >= 0;
        bool starts_row = at(r, i - 1).row != at(r, i).row && is_sign_in(at(r, i + 1), ITEM_SIGNS);
        if (before >= 0 && (item == before + 1 || are_initials || (starts_row && item > before))) {
            add_token(r, at(r, last));
            add_token(r, at(r, i));
        }
        last = i;
    }
}

const struct offer *offer_read(struct arena *arena, const char *rows)
{
    struct reader r = { arena, .offer.highest = -1 };
    split(&r, rows);
    size_t found = read_question(&r);
    if (found == 0)
        read_menu(&r);
    VEC_FREE(&r.tokens);
    if (found > 1 || r.offer.count == 0)
        return NULL;
    return memcpy(arena_alloc(arena, sizeof r.offer), &r.offer, sizeof r.offer);
}

bool offer_has(const struct offer *offer, const char *answer)
{
    struct token token = { answer, strcspn(answer, "\n"), 0 };
    for (size_t i = 0; offer != NULL && i < offer->count; i++) {
        if (is(token, offer->words[i]))
            return true;
    }
    return offer != NULL && number_of(token) >= offer->lowest && number_of(token) <= offer->highest;
}
