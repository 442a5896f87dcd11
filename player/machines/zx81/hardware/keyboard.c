/* The codes that the keys give under each cursor, and the keys that type a code. */
#include "player/machines/zx81/hardware/board.h"

#define KEY_NEWLINE 30
#define KEY_9 21
#define SHIFT ZX80_KEY_BIT(ZX80_KEY_SHIFT)
#define NONE ZX81_PLAIN

/* clang-format off */
static const uint8_t shifted_codes[ZX80_KEY_COUNT] = {
    0,                ZX81_COLON,  ZX81_SEMICOLON,  ZX81_QUESTION,      ZX81_DIVIDE,
    ZX81_STOP,        ZX81_LPRINT, ZX81_SLOW,       ZX81_FAST,          ZX81_LLIST,
    ZX81_QUOTE_IMAGE, ZX81_OR,     ZX81_STEP,       ZX81_LESS_EQUAL,    ZX81_UNEQUAL,
    ZX81_EDIT,        ZX81_AND,    ZX81_THEN,       ZX81_TO,            ZX81_LEFT,
    ZX81_RUBOUT,      ZX81_GRAPHICS, ZX81_RIGHT,    ZX81_UP,            ZX81_DOWN,
    ZX81_QUOTE,       ZX81_CLOSE,  ZX81_OPEN,       ZX81_DOLLAR,        ZX81_GREATER_EQUAL,
    ZX81_FUNCTION,    ZX81_EQUAL,  ZX81_PLUS,       ZX81_MINUS,         ZX81_POWER,
    ZX81_POUND,       ZX81_COMMA,  ZX81_GREATER,    ZX81_LESS,          ZX81_TIMES,
};

static const uint8_t function_codes[ZX80_KEY_COUNT] = {
    0,        ZX81_LN,  ZX81_EXP,  ZX81_AT,  NONE,
    ZX81_ASN, ZX81_ACS, ZX81_ATN,  ZX81_SGN, ZX81_ABS,
    ZX81_SIN, ZX81_COS, ZX81_TAN,  ZX81_INT, ZX81_RND,
    NONE,     NONE,     NONE,      NONE,     NONE,
    NONE,     NONE,     NONE,      NONE,     NONE,
    ZX81_TAB, ZX81_PEEK, ZX81_CODE, ZX81_CHR, ZX81_STR,
    NONE,     ZX81_USR, ZX81_LEN,  ZX81_VAL, ZX81_SQR,
    NONE,     NONE,     ZX81_PI,   ZX81_NOT, ZX81_INKEY,
};

/* With SHIFT under G. Where there is none, the key gives the inverse of its shifted sign. */
static const uint8_t block_codes[ZX80_KEY_COUNT] = {
    0,    0,    0,    0,    0,
    0x08, 0x0A, 0x09, 0x8A, 0x89,
    0x81, 0x82, 0x07, 0x84, 0x06,
    0x01, 0x02, 0x87, 0x04, 0x05,
    ZX81_RUBOUT, NONE, 0x85, 0x03, 0x83,
    0,    0,    0,    0,    0x86,
    NONE, 0,    0,    0,    0x88,
};
/* clang-format on */

uint8_t zx81_key_code(unsigned key, bool shifted, enum zx81_cursor cursor)
{
    uint8_t code = shifted ? shifted_codes[key] : zx80_key_code(key, false);
    if (cursor == CURSOR_G && shifted && block_codes[key] != 0)
        return block_codes[key];
    if (cursor == CURSOR_G)
        return code == ZX81_NEWLINE ? NONE : code | ZX81_INVERSE;
    if (cursor == CURSOR_F && !shifted)
        return function_codes[key];
    return cursor == CURSOR_K && zx80_is_letter(code) ? code - ZX81_A + ZX81_NEW : code;
}

static uint64_t keys_under(enum zx81_cursor cursor, unsigned code)
{
    for (unsigned key = ZX80_KEY_SHIFT + 1; key < ZX80_KEY_COUNT; key++) {
        if (zx81_key_code(key, false, cursor) == code)
            return ZX80_KEY_BIT(key);
        if (zx81_key_code(key, true, cursor) == code)
            return ZX80_KEY_BIT(key) | SHIFT;
    }
    return 0;
}

size_t zx81_keys_for(unsigned code, uint64_t presses[ZX81_MOST_PRESSES])
{
    if (code == TYPE_ENTER)
        code = ZX81_NEWLINE;
    if ((presses[0] = keys_under(CURSOR_L, code)) != 0 ||
        (presses[0] = keys_under(CURSOR_K, code)) != 0)
        return 1;
    presses[0] = SHIFT | ZX80_KEY_BIT(KEY_NEWLINE);
    if ((presses[1] = keys_under(CURSOR_F, code)) != 0)
        return 2;
    presses[0] = presses[2] = SHIFT | ZX80_KEY_BIT(KEY_9);
    return (presses[1] = keys_under(CURSOR_G, code)) != 0 ? 3 : 0;
}
