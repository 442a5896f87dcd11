/* Constants that the ROM would stop at, with report B, K or 5. */
#include "zxtap/proof/checks.h"

#define LAST_X 255
#define LAST_Y 175
#define LAST_ROW 21
#define LAST_COLUMN 31
#define LAST_WIDE_COLUMN 63

/* The ROM drops the sign of a place on the screen, and adds 256 to a negative byte. */
static void check_pair(struct basic_proof *basic, const struct basic_word *first, long first_max,
                       const char *first_name, long second_max, const char *second_name)
{
    basic_check_range(basic, first, -first_max, first_max, first_name);
    const struct basic_word *comma = basic_operand_end(first);
    if (comma->kind == ',')
        basic_check_range(basic, comma + 1, -second_max, second_max, second_name);
}

static const struct basic_word *after_colours(const struct basic_word *word)
{
    while (word->kind >= KEY_INK && word->kind <= KEY_OVER) {
        word = basic_operand_end(word + 1);
        word += word->kind != WORD_END;
    }
    return word;
}

static void check_switch(struct basic_proof *basic, const struct basic_word *key, const char *name)
{
    enum {
        TRANSPARENT = 8
    };
    long value;
    const struct basic_word *number = basic_constant(key + 1, &value);
    if (number != NULL && value != 0 && value != 1 && value != TRANSPARENT)
        proof_warn(basic->proof, W_OUT_OF_RANGE, basic_place(basic, number), "%s takes 0, 1 or 8",
                   name);
}

/* A program that often prints beyond the usual columns is for the Timex's wide screen. */
static long last_column(const struct basic_proof *basic)
{
    size_t wide = 0;
    for (size_t i = 0; i < basic->words.count && wide <= FEW_DOUBTS; i++) {
        const struct basic_word *word = &basic->words.items[i];
        long column;
        if (word->kind != KEY_AT || (word = basic_operand_end(word + 1))->kind != ',')
            continue;
        wide += basic_constant(word + 1, &column) != NULL && column > LAST_COLUMN &&
                column <= LAST_WIDE_COLUMN;
    }
    return wide > FEW_DOUBTS ? LAST_WIDE_COLUMN : LAST_COLUMN;
}

/* The lower screen has other rows, and the printer has none. `columns` is 0 until it is needed. */
static void check_position(struct basic_proof *basic, const struct basic_word *key, long *columns)
{
    long value;
    if (basic_constant(key + 1, &value) != NULL && labs(value) > LAST_ROW) {
        const struct basic_word *first = basic_first(basic, basic_statement_of(basic, key));
        bool is_upper_screen = first->kind == KEY_PRINT;
        for (const struct basic_word *word = first; word < key; word++)
            is_upper_screen &= word->kind != '#';
        long last = is_upper_screen ? LAST_ROW : UINT8_MAX;
        basic_check_range(basic, key + 1, -last, last, "the row of AT");
    }
    const struct basic_word *comma = basic_operand_end(key + 1);
    if (comma->kind == ',' && basic_constant(comma + 1, &value) != NULL &&
        labs(value) > LAST_COLUMN) {
        *columns = *columns != 0 ? *columns : last_column(basic);
        basic_check_range(basic, comma + 1, -*columns, *columns, "the column of AT");
    }
}

static void check_keyword(struct basic_proof *basic, const struct basic_word *key)
{
    switch (key->kind) {
    case KEY_POKE:
    case KEY_PEEK:
        basic_check_range(basic, key + 1, 0, UINT16_MAX, "an address");
        if (key->kind == KEY_POKE)
            basic_check_poked_value(basic, key);
        break;
    case KEY_POINT:
    case KEY_PLOT:
    case KEY_CIRCLE:
        check_pair(basic,
                   key->kind == KEY_POINT && key[1].kind == '(' ? key + 2 : after_colours(key + 1),
                   LAST_X, "x", LAST_Y, "y");
        break;
    case KEY_INK:
    case KEY_PAPER:
        basic_check_range(basic, key + 1, 0, 9, key->kind == KEY_INK ? "INK" : "PAPER");
        break;
    case KEY_BORDER:
        basic_check_range(basic, key + 1, 0, 7, "BORDER");
        break;
    case KEY_FLASH:
    case KEY_BRIGHT:
        check_switch(basic, key, key->kind == KEY_FLASH ? "FLASH" : "BRIGHT");
        break;
    case KEY_INVERSE:
    case KEY_OVER:
        basic_check_range(basic, key + 1, 0, 1, key->kind == KEY_OVER ? "OVER" : "INVERSE");
        break;
    case KEY_CHR:
        basic_check_range(basic, key + 1, 0, UINT8_MAX, "a character's code");
        break;
    default:
        break;
    }
}

void check_ranges(struct basic_proof *basic)
{
    long columns = 0;
    const struct basic_word *end = basic->words.items + basic->words.count;
    for (const struct basic_word *word = basic->words.items; word < end; word++) {
        if (word->kind == KEY_AT)
            check_position(basic, word, &columns);
        else if (word->kind > KEY_AT)
            check_keyword(basic, word);
    }
}
