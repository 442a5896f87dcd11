/* The codes that the keys give, and the names by which scripts press them. */
#include <string.h>

#include "player/machines/zx80/hardware/board.h"

static const char legends[ZX80_KEY_COUNT + 1] = "^ZXCVASDFGQWERT1234509876POIUY\nLKJH .MNB";

/* clang-format off */
static const uint8_t shifted_codes[ZX80_KEY_COUNT] = {
    0,           ZX80_COLON, ZX80_SEMICOLON, ZX80_QUESTION, ZX80_DIVIDE,
    9,           8,          6,              7,             11, /* block graphics */
    2,           3,          4,              5,             10,
    ZX80_NOT,    ZX80_AND,   ZX80_THEN,      ZX80_TO,       ZX80_LEFT,
    ZX80_RUBOUT, ZX80_HOME,  ZX80_RIGHT,     ZX80_UP,       ZX80_DOWN,
    ZX80_TIMES,  ZX80_CLOSE, ZX80_OPEN,      ZX80_DOLLAR,   ZX80_QUOTE,
    ZX80_EDIT,   ZX80_EQUAL, ZX80_PLUS,      ZX80_MINUS,    ZX80_POWER,
    ZX80_POUND,  ZX80_COMMA, ZX80_GREATER,   ZX80_LESS,     ZX80_OR,
};
/* clang-format on */

enum keyboard_kind {
    OF_ZX80 = 1,
    OF_ZX81 = 2,
    OF_BOTH = OF_ZX80 | OF_ZX81,
};

static const struct {
    const char *name, *legends;
    enum keyboard_kind kind;
} named_keys[] = {
    { "ENTER", "\n", OF_BOTH },  { "NEWLINE", "\n", OF_BOTH },   { "RETURN", "\n", OF_BOTH },
    { "SPACE", " ", OF_BOTH },   { "BREAK", " ", OF_BOTH },      { "PERIOD", ".", OF_BOTH },
    { "RUBOUT", "^0", OF_BOTH }, { "BACKSPACE", "^0", OF_BOTH }, { "DELETE", "^0", OF_BOTH },
    { "EDIT", "^\n", OF_ZX80 },  { "HOME", "^9", OF_ZX80 },      { "UP", "^7", OF_BOTH },
    { "DOWN", "^6", OF_BOTH },   { "LEFT", "^5", OF_BOTH },      { "RIGHT", "^8", OF_BOTH },
    { "EDIT", "^1", OF_ZX81 },   { "GRAPHICS", "^9", OF_ZX81 },  { "FUNCTION", "^\n", OF_ZX81 },
};

uint8_t zx80_key_code(unsigned key, bool shifted)
{
    if (shifted)
        return shifted_codes[key];
    return legends[key] == '\n' ? ZX80_NEWLINE : (uint8_t)zx80_glyph((uint8_t)legends[key]);
}

/* The keys that give a code, or 0. */
static uint64_t keys_for(unsigned code)
{
    for (unsigned key = ZX80_KEY_SHIFT + 1; key < ZX80_KEY_COUNT; key++) {
        if (zx80_key_code(key, false) == code)
            return ZX80_KEY_BIT(key);
        if (zx80_key_code(key, true) == code)
            return ZX80_KEY_BIT(key) | ZX80_KEY_BIT(ZX80_KEY_SHIFT);
    }
    return 0;
}

static int find_key(const char *name, enum keyboard_kind kind)
{
    if (strcmp(name, "SHIFT") == 0)
        return ZX80_KEY_SHIFT;
    for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
        if ((named_keys[i].kind & kind) != 0 && strcmp(name, named_keys[i].name) == 0)
            return ZX80_KEY_COUNT + (int)i;
    }
    const char *legend = strlen(name) == 1 ? strchr(legends + 1, name[0]) : NULL;
    return legend != NULL ? (int)(legend - legends) : -1;
}

int zx80_find_key(const char *name)
{
    return find_key(name, OF_ZX80);
}

int zx81_find_key(const char *name)
{
    return find_key(name, OF_ZX81);
}

uint64_t zx80_real_keys(uint64_t named)
{
    uint64_t keys = named % ZX80_KEY_BIT(ZX80_KEY_COUNT);
    for (size_t i = 0; named >= ZX80_KEY_BIT(ZX80_KEY_COUNT) && i < COUNT_OF(named_keys); i++) {
        if ((named & ZX80_KEY_BIT(ZX80_KEY_COUNT + i)) == 0)
            continue;
        for (const char *legend = named_keys[i].legends; *legend != '\0'; legend++)
            keys |= ZX80_KEY_BIT(strchr(legends, *legend) - legends);
    }
    return keys;
}

uint64_t zx80_keys_for(unsigned code)
{
    if (code == TYPE_ENTER)
        code = ZX80_NEWLINE;
    else if (code >= ZX80_LIST && zx80_is_keyword(code))
        code -= ZX80_LIST - ZX80_A;
    return keys_for(zx80_typed_code(code));
}

unsigned zx80_key_matrix(uint64_t keys)
{
    unsigned down = (keys & ZX80_KEY_BIT(ZX80_KEY_SHIFT)) != 0 ? ZX80_UNSHIFTED : 0;
    for (unsigned key = ZX80_KEY_SHIFT + 1; keys >> key != 0; key++) {
        if ((keys & ZX80_KEY_BIT(key)) != 0)
            down |= 1U << key / ZX80_ROW_KEYS | 0x200U << key % ZX80_ROW_KEYS;
    }
    return ZX80_NO_KEY ^ down;
}

unsigned zx80_key_in_matrix(unsigned matrix)
{
    unsigned down = (uint16_t) ~(matrix | ZX80_UNSHIFTED);
    if (down % 0x100 == 0 || down < 0x200)
        return 0;
    unsigned key = (unsigned)(__builtin_ctz(down) * ZX80_ROW_KEYS + __builtin_ctz(down / 0x200));
    return key < ZX80_KEY_COUNT && zx80_key_matrix(ZX80_KEY_BIT(key)) == (matrix | ZX80_UNSHIFTED)
               ? key
               : 0;
}
