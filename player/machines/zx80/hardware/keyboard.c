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

static const struct {
    const char *name;
    uint8_t code;
} named_keys[] = {
    { "ENTER", ZX80_NEWLINE }, { "NEWLINE", ZX80_NEWLINE },  { "RETURN", ZX80_NEWLINE },
    { "SPACE", ZX80_SPACE },   { "BREAK", ZX80_SPACE },      { "PERIOD", ZX80_DOT },
    { "RUBOUT", ZX80_RUBOUT }, { "BACKSPACE", ZX80_RUBOUT }, { "DELETE", ZX80_RUBOUT },
    { "EDIT", ZX80_EDIT },     { "HOME", ZX80_HOME },        { "UP", ZX80_UP },
    { "DOWN", ZX80_DOWN },     { "LEFT", ZX80_LEFT },        { "RIGHT", ZX80_RIGHT },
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

int zx80_find_key(const char *name)
{
    if (strcmp(name, "SHIFT") == 0)
        return ZX80_KEY_SHIFT;
    for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
        if (strcmp(name, named_keys[i].name) == 0)
            return ZX80_KEY_COUNT + (int)i;
    }
    const char *legend = strlen(name) == 1 ? strchr(legends + 1, name[0]) : NULL;
    return legend != NULL ? (int)(legend - legends) : -1;
}

uint64_t zx80_real_keys(uint64_t named)
{
    uint64_t keys = named % ZX80_KEY_BIT(ZX80_KEY_COUNT);
    for (size_t i = 0; named >= ZX80_KEY_BIT(ZX80_KEY_COUNT) && i < COUNT_OF(named_keys); i++) {
        if ((named & ZX80_KEY_BIT(ZX80_KEY_COUNT + i)) != 0)
            keys |= keys_for(named_keys[i].code);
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
