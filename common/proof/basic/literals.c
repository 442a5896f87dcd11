/* Checks of what is written out in a program: numbers, addresses, strings and idle colons. */
#include "common/proof/basic/checks.h"

/* Smaller numbers are counts and coordinates. */
#define SMALLEST_POINTER 4096

void basic_check_range(struct basic_proof *basic, const struct basic_word *operand, long min,
                       long max, const char *what)
{
    long value;
    const struct basic_word *number = basic_constant(operand, &value);
    if (number != NULL && (value < min || value > max))
        proof_warn(basic->proof, W_OUT_OF_RANGE, basic_place(basic, number),
                   "%s runs from %ld to %ld", what, min < 0 && value > 0 ? 0 : min, max);
}

void basic_check_poked_value(struct basic_proof *basic, const struct basic_word *poke)
{
    const struct basic_word *comma = basic_operand_end(poke + 1);
    if (comma->kind == ',')
        basic_check_range(basic, comma + 1, -UINT8_MAX, UINT8_MAX, "the value of a POKE");
}

/* The keyword whose whole first operand the number is; or 0. PEEK and USR bind tightly. */
static int user_of(const struct basic_proof *basic, const struct basic_word *number)
{
    size_t index = (size_t)(number - basic->words.items);
    if (index >= 2 && number[-1].kind == '(' && number[1].kind == ')')
        return number[-2].kind != KEY_POKE || number[2].kind == ',' ? number[-2].kind : 0;
    if (index == 0 || (number[-1].kind == KEY_POKE && number[1].kind != ','))
        return 0;
    return number[-1].kind;
}

/*
 * Whether the program's other numbers show that it keeps something near the address. A misprint
 * tends to be repeated, so one PEEK is no evidence for another, nor one POKE for another.
 */
static bool is_in_use(const struct basic_proof *basic, const struct memory_map *map, long address,
                      int user)
{
    bool loads_code = false;
    for (size_t i = 0; i < basic->statements.count; i++) {
        const struct basic_word *key = basic_first(basic, &basic->statements.items[i]);
        for (const struct basic_word *word = key; word->kind != WORD_END; word++) {
            loads_code |=
                word->kind == KEY_CODE && (key->kind == KEY_LOAD || key->kind == KEY_SAVE);
            if (word->kind != WORD_NUMBER || word->value < SMALLEST_POINTER)
                continue;
            int other_user = user_of(basic, word);
            if (other_user == KEY_CLEAR && address > word->value)
                return true;
            /* A system variable is no evidence for the memory above it. */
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

void basic_check_addresses(struct basic_proof *basic, const struct memory_map *map)
{
    size_t strays = 0;
    if (!basic->has[KEY_PEEK] && !basic->has[KEY_POKE])
        return;
    const struct basic_word *end = basic->words.items + basic->words.count;
    for (const struct basic_word *key = basic->words.items; key < end; key++) {
        int user = key->kind;
        if (user != KEY_PEEK && user != KEY_POKE)
            continue;
        const struct basic_word *word = key + 1 + (key[1].kind == '(');
        if (word->kind != WORD_NUMBER || user_of(basic, word) != user || strays == MOST_STRAYS)
            continue;
        const char *why = map->fault(basic, word->value, user == KEY_POKE);
        if (why != NULL && why[0] == '\0')
            continue;
        strays++;
        if (why == NULL && !is_in_use(basic, map, word->value, user))
            why = user == KEY_PEEK ? "is in memory that this program never fills" : ADDRESS_UNUSED;
        if (why != NULL)
            proof_check_address(basic->proof, map->known, basic_place(basic, word), why);
    }
}

/* Finding a string in the listing is slow, and most hold nothing that could be a slip. */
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

static void check_strings(struct basic_proof *basic)
{
    for (size_t i = 0; i < basic->statements.count; i++) {
        const struct basic_statement *statement = &basic->statements.items[i];
        const uint8_t *stored = basic->lines.items[statement->line].stored.data;
        for (const struct basic_word *word = basic_first(basic, statement); word->kind != WORD_END;
             word++) {
            if (word->kind != WORD_STRING ||
                !is_worth_reading(basic->meanings, stored + word->at + 1, (size_t)word->value))
                continue;
            struct edit place = basic_place(basic, word);
            if (place.len > 2)
                proof_check_string(basic->proof, place.at + 1, place.at + place.len - 1);
        }
    }
}

/* PRINT "A": and PRINT "A":: both parse, but a colon with nothing after it does nothing. */
static bool follows_print_item(const struct basic_proof *basic, const struct basic_statement *empty)
{
    const struct basic_word *colon = basic_first(basic, empty) - 1;
    return basic_first(basic, empty - 1)->kind == KEY_PRINT && colon[-1].kind != ';' &&
           colon[-1].kind != KEY_PRINT;
}

static void check_empty_statements(struct basic_proof *basic)
{
    const struct basic_word *colons[FEW_SLIPS];
    size_t count = 0;
    size_t others = 0;
    for (size_t i = 1; i < basic->statements.count; i++) {
        const struct basic_statement *statement = &basic->statements.items[i];
        if (basic_first(basic, statement)->kind != WORD_END ||
            statement->line != statement[-1].line)
            continue;
        if (count < FEW_SLIPS && follows_print_item(basic, statement))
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

void basic_check_text(struct basic_proof *basic)
{
    check_strings(basic);
    check_empty_statements(basic);
}
