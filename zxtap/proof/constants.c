/*
 * Questions the constants that make no sense on a Spectrum: operands at which the ROM would stop
 * with report B, K or 5, addresses that belong to a ZX81, and addresses at which nothing lies.
 */
#include "zxtap/proof/proofread.h"

#define LAST_X 255
#define LAST_Y 175
#define LAST_ROW 21
#define LAST_COLUMN 31
#define LAST_WIDE_COLUMN 63

/* The ROM drops the sign of a place on the screen, and adds 256 to a negative byte. */
static void check_coordinates(struct basic_proof *basic, const struct basic_word *first)
{
    basic_check_range(basic, first, -LAST_X, LAST_X, "x");
    const struct basic_word *comma = basic_operand_end(first);
    if (comma->kind == ',')
        basic_check_range(basic, comma + 1, -LAST_Y, LAST_Y, "y");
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
    for (size_t i = 0; i < basic->words.count && wide <= FEW_SLIPS; i++) {
        const struct basic_word *word = &basic->words.items[i];
        long column;
        if (word->kind != KEY_AT || (word = basic_operand_end(word + 1))->kind != ',')
            continue;
        wide += basic_constant(word + 1, &column) != NULL && column > LAST_COLUMN &&
                column <= LAST_WIDE_COLUMN;
    }
    return wide > FEW_SLIPS ? LAST_WIDE_COLUMN : LAST_COLUMN;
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
        check_coordinates(
            basic, key->kind == KEY_POINT && key[1].kind == '(' ? key + 2 : after_colours(key + 1));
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

static void check_ranges(struct basic_proof *basic)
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

/*
 * Much ZX81 BASIC is good Spectrum BASIC too, and only its addresses give it away: the ZX81 has its
 * system variables and its first REM where the Spectrum has its screen.
 */
enum {
    FIRST_POINTER = 16386,
    LAST_POINTER = 16436,
    REM_BYTES = 16514,
};

/* The ZX81's addresses that listings use by themselves, and not as half of a pointer. */
static const struct known_address zx81_addresses[] = {
    { 16388, 2, "RAMTOP" },
    { 16396, 2, "D_FILE" },
    { 16418, 1, "DF_SZ" },
    { 16421, 2, "LAST_K" },
    { 16436, 2, "FRAMES" },
    { 16441, 2, "S_POSN" },
    { 16510, 1, "first line number" },
    { 0 },
};

/* The ZX81 has one statement a line, and none of these. */
static bool has_spectrum_features(const struct basic_proof *basic)
{
    static const uint8_t keys[] = { KEY_BORDER,  KEY_CIRCLE, KEY_DATA,  KEY_DEF_FN,
                                    KEY_INK,     KEY_PAPER,  KEY_FLASH, KEY_BRIGHT,
                                    KEY_INVERSE, KEY_OVER,   KEY_READ,  KEY_POINT };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (basic->has[keys[i]])
            return true;
    }
    for (size_t i = 1; i < basic->statements.count; i++) {
        const struct basic_statement *statement = &basic->statements.items[i];
        if (statement->line == statement[-1].line && !statement->is_conditional)
            return true;
    }
    return false;
}

/* What the number is on a ZX81, if its use here makes no sense on a Spectrum's screen; or NULL. */
static const char *zx81_meaning(const struct basic_proof *basic, const struct basic_word *number,
                                bool is_plain)
{
    int user = number[-1].kind == '(' ? number[-2].kind : number[-1].kind;
    bool starts_with_remark = basic->words.items[0].kind == KEY_REM;
    if (number->value == REM_BYTES && (user == KEY_USR || starts_with_remark || is_plain))
        return "first byte of a first REM";
    if (user != KEY_PEEK && user != KEY_POKE)
        return NULL;
    const struct basic_word *high = number + 1 + (number[1].kind == ')');
    bool is_pointer = user == KEY_PEEK && high[0].kind == '+' && high[1].kind == WORD_NUMBER &&
                      high[1].value == UINT8_MAX + 1;
    for (const struct known_address *address = zx81_addresses; address->name != NULL; address++) {
        if ((is_pointer || is_plain) && (unsigned)number->value - address->address < address->size)
            return address->name;
    }
    return is_pointer && number->value >= FIRST_POINTER && number->value <= LAST_POINTER
               ? "system variable"
               : NULL;
}

static void check_zx81(struct basic_proof *basic)
{
    int is_plain = -1; /* not known yet */
    for (size_t i = 1; i < basic->words.count; i++) {
        const struct basic_word *number = &basic->words.items[i];
        if (number->kind != WORD_NUMBER || number->value < FIRST_POINTER ||
            number->value > REM_BYTES)
            continue;
        is_plain = is_plain < 0 ? !has_spectrum_features(basic) : is_plain;
        const char *meaning = zx81_meaning(basic, number, is_plain);
        if (meaning == NULL)
            continue;
        proof_warn(basic->proof, W_STRAY_ADDRESS, basic_place(basic, number),
                   "this looks like a ZX81 listing: %d is that machine's %s, but is in a "
                   "Spectrum's screen; zx80tok --machine zx81 builds those",
                   number->value, meaning);
        if (basic->proof->build->result != NULL)
            basic->proof->build->result->has_foreign_address = true;
        return;
    }
}

/* The Spectrum's own memory. */
enum {
    LOW_ROM_END = 10000, /* shorter numbers are ROM routines, or dummies as in POKE 0,0 */
    FONT = 15360,
    SCREEN = 16384,
    PROGRAM = 23755,
    TIMEX_PROGRAM = 26710,
    GRAPHICS = 65368,
};

/* The system variables that listings use, the commonest first. */
static const struct known_address known[] = {
    { 23692, 1, "SCR_CT (the scroll count)" },
    { 23658, 1, "FLAGS2 (caps lock)" },
    { 23609, 1, "PIP (the key click)" },
    { 23606, 2, "CHARS (the font)" },
    { 23672, 3, "FRAMES (the clock)" },
    { 23560, 1, "LAST_K (the last key)" },
    { 23675, 2, "UDG (the graphics)" },
    { 23624, 1, "BORDCR (the border)" },
    { 23693, 1, "ATTR_P (the colours)" },
    { 23659, 1, "DF_SZ (the lower screen)" },
    { 23677, 2, "COORDS (the last point)" },
    { 23688, 2, "S_POSN (the print position)" },
    { 23635, 2, "PROG (the program)" },
    { 23627, 2, "VARS (the variables)" },
    { 23730, 2, "RAMTOP" },
    { 23613, 2, "ERR_SP (the error handler)" },
    { 23670, 2, "SEED" },
    { 23561, 2, "REPDEL and REPPER (key repeat)" },
    { 23556, 1, "KSTATE (the keyboard)" },
    { 23617, 1, "MODE (the cursor)" },
    { 23641, 2, "E_LINE (the edit line)" },
    { 23653, 2, "STKEND (free memory)" },
    { 23732, 2, "P_RAMT (the end of RAM)" },
    { 0 },
};

/* For `struct memory_map`: why no program would use an address, "" if any might, or NULL. */
static const char *fault(const struct basic_proof *basic, long address, bool is_write)
{
    if (address < SCREEN)
        return address < LOW_ROM_END || (!is_write && address >= FONT) ? "" : ADDRESS_IN_ROM;
    if (address < PROGRAM || address >= GRAPHICS)
        return "";
    /* Machine code is kept in a first REM, and programs patch their own first line. */
    long first_line = basic->lines.count > 0 ? (long)basic->lines.items[0].stored.len + 5 : 0;
    bool is_first_line = address < PROGRAM + first_line ||
                         (address >= TIMEX_PROGRAM && address < TIMEX_PROGRAM + first_line);
    return is_first_line ? "" : NULL;
}

void zxtap_check_constants(struct basic_proof *basic)
{
    check_ranges(basic);
    check_zx81(basic);
    basic_check_addresses(basic, &(struct memory_map){ known, fault });
}
