/*
 * Much ZX81 BASIC is good Spectrum BASIC too, and only its addresses give it away: the ZX81 has its
 * system variables and its first REM where the Spectrum has its screen.
 */
#include "zxtap/proof/checks.h"

enum {
    FIRST_POINTER = 16386,
    LAST_POINTER = 16436,
    REM_BYTES = 16514,
};

/* Those that listings use by themselves, and not as half of a pointer. */
static const struct known_address known[] = {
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
    for (const struct known_address *address = known; address->name != NULL; address++) {
        if ((is_pointer || is_plain) && (unsigned)number->value - address->address < address->size)
            return address->name;
    }
    return is_pointer && number->value >= FIRST_POINTER && number->value <= LAST_POINTER
               ? "system variable"
               : NULL;
}

void check_zx81(struct basic_proof *basic)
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
                   "Spectrum's screen",
                   number->value, meaning);
        return;
    }
}
