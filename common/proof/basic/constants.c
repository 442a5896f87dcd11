/* Constants that cannot be right: out of range, or the address of nothing. */
#include "common/proof/basic/checks.h"

/* Smaller numbers are counts and coordinates. */
#define SMALLEST_POINTER 4096

void basic_check_range(struct basic *basic, const struct word *operand, long min, long max,
                       const char *what)
{
    long value;
    const struct word *number = basic_constant(operand, &value);
    if (number != NULL && (value < min || value > max))
        proof_warn(basic->proof, W_OUT_OF_RANGE, basic_place(basic, number),
                   "%s runs from %ld to %ld", what, min < 0 && value > 0 ? 0 : min, max);
}

void basic_check_poked_value(struct basic *basic, const struct word *poke)
{
    const struct word *comma = basic_operand_end(poke + 1);
    if (comma->kind == ',')
        basic_check_range(basic, comma + 1, -UINT8_MAX, UINT8_MAX, "the value of a POKE");
}

/* The keyword whose whole first operand the number is; or 0. PEEK and USR bind tightly. */
static int user_of(const struct basic *basic, const struct word *number)
{
    size_t index = (size_t)(number - basic->words.items);
    if (index >= 2 && number[-1].kind == '(' && number[1].kind == ')')
        return number[-2].kind != KEY_POKE || number[2].kind == ',' ? number[-2].kind : 0;
    if (index == 0 || (number[-1].kind == KEY_POKE && number[1].kind != ','))
        return 0;
    return number[-1].kind;
}

/* A misprint tends to be repeated, so one PEEK says nothing for another, nor a POKE for a POKE. */
static bool is_in_use(const struct basic *basic, const struct memory_map *map, long address,
                      int user)
{
    bool loads_code = false;
    for (size_t i = 0; i < basic->statements.count; i++) {
        const struct word *key = basic_first(basic, &basic->statements.items[i]);
        for (const struct word *word = key; word->kind != WORD_END; word++) {
            loads_code |=
                word->kind == KEY_CODE && (key->kind == KEY_LOAD || key->kind == KEY_SAVE);
            if (word->kind != WORD_NUMBER || word->value < SMALLEST_POINTER)
                continue;
            int other_user = user_of(basic, word);
            if (other_user == KEY_CLEAR && address > word->value)
                return true;
            /* A system variable says nothing for the memory above it. */
            if ((other_user == KEY_PEEK || other_user == KEY_POKE) &&
                map->fault(basic, word->value, false) != NULL)
                continue;
            if (other_user != user && key->kind != KEY_GO_TO && key->kind != KEY_GO_SUB &&
                address_is_near(address, word->value))
                return true;
        }
    }
    return loads_code && !basic->has[KEY_CLEAR];
}

void basic_check_addresses(struct basic *basic, const struct memory_map *map)
{
    size_t strays = 0;
    if (!basic->has[KEY_PEEK] && !basic->has[KEY_POKE])
        return;
    const struct word *end = basic->words.items + basic->words.count;
    for (const struct word *key = basic->words.items; key < end; key++) {
        int user = key->kind;
        if (user != KEY_PEEK && user != KEY_POKE)
            continue;
        const struct word *word = key + 1 + (key[1].kind == '(');
        if (word->kind != WORD_NUMBER || user_of(basic, word) != user || strays == MOST_STRAYS)
            continue;
        const char *why = map->fault(basic, word->value, user == KEY_POKE);
        if (why != NULL && why[0] == '\0')
            continue;
        strays++;
        if (why == NULL && !is_in_use(basic, map, word->value, user))
            why = user == KEY_PEEK ? "is in memory that this program never fills" : ADDRESS_UNUSED;
        if (why != NULL)
            address_question(basic->proof, map->known, basic_place(basic, word), why);
    }
}
