/* The table of keys, and how those that the host holds reach POKEY and GTIA. */
#include "player/machines/atari/hardware/keyboard.h"

#include <string.h>

#include "common/charset/atari.h"
#include "player/machines/atari/hardware/board.h"

/* A key's name, and its characters: alone, with SHIFT and with CONTROL. 0 is none. */
static const struct atari_key {
    const char *name;
    uint8_t characters[3];
} keys[KEY_COUNT] = {
    [0x00] = { "L", { 'l', 'L', 0x0C } },
    [0x01] = { "J", { 'j', 'J', 0x0A } },
    [0x02] = { ";", { ';', ':', 0x7B } },
    [0x05] = { "K", { 'k', 'K', 0x0B } },
    [0x06] = { "PLUS", { '+', '\\', 0x1E } },
    [0x07] = { "*", { '*', '^', 0x1F } },
    [0x08] = { "O", { 'o', 'O', 0x0F } },
    [0x0A] = { "P", { 'p', 'P', 0x10 } },
    [0x0B] = { "U", { 'u', 'U', 0x15 } },
    [0x0C] = { "RETURN", { ATARI_EOL } },
    [0x0D] = { "I", { 'i', 'I', 0x09 } },
    [0x0E] = { "-", { '-', '_', 0x1C } },
    [0x0F] = { "=", { '=', '|', 0x1D } },
    [0x10] = { "V", { 'v', 'V', 0x16 } },
    [0x11] = { "HELP", { 0 } },
    [0x12] = { "C", { 'c', 'C', 0x03 } },
    [0x15] = { "B", { 'b', 'B', 0x02 } },
    [0x16] = { "X", { 'x', 'X', 0x18 } },
    [0x17] = { "Z", { 'z', 'Z', 0x1A } },
    [0x18] = { "4", { '4', '$' } },
    [0x1A] = { "3", { '3', '#' } },
    [0x1B] = { "6", { '6', '&' } },
    [0x1C] = { "ESC", { 0x1B } },
    [0x1D] = { "5", { '5', '%' } },
    [0x1E] = { "2", { '2', '"', 0xFD } },
    [0x1F] = { "1", { '1', '!' } },
    [0x20] = { ",", { ',', '[' } },
    [0x21] = { "SPACE", { ' ' } },
    [0x22] = { ".", { '.', ']', 0x60 } },
    [0x23] = { "N", { 'n', 'N', 0x0E } },
    [0x25] = { "M", { 'm', 'M', 0x0D } },
    [0x26] = { "/", { '/', '?' } },
    [0x27] = { "INVERSE", { 0 } },
    [0x28] = { "R", { 'r', 'R', 0x12 } },
    [0x2A] = { "E", { 'e', 'E', 0x05 } },
    [0x2B] = { "Y", { 'y', 'Y', 0x19 } },
    [0x2C] = { "TAB", { 0x7F, 0x9F, 0x9E } },
    [0x2D] = { "T", { 't', 'T', 0x14 } },
    [0x2E] = { "W", { 'w', 'W', 0x17 } },
    [0x2F] = { "Q", { 'q', 'Q', 0x11 } },
    [0x30] = { "9", { '9', '(' } },
    [0x32] = { "0", { '0', ')' } },
    [0x33] = { "7", { '7', '\'' } },
    [0x34] = { "BACKSPACE", { 0x7E, 0x9C, 0xFE } },
    [0x35] = { "8", { '8', '@' } },
    [0x36] = { "<", { '<', 0x7D } },
    [0x37] = { ">", { '>', 0x9D, 0xFF } },
    [0x38] = { "F", { 'f', 'F', 0x06 } },
    [0x39] = { "H", { 'h', 'H', 0x08 } },
    [0x3A] = { "D", { 'd', 'D', 0x04 } },
    [0x3C] = { "CAPS", { 0 } },
    [0x3D] = { "G", { 'g', 'G', 0x07 } },
    [0x3E] = { "S", { 's', 'S', 0x13 } },
    [0x3F] = { "A", { 'a', 'A', 0x01 } },
};

#define CURSOR_UP 0x1C

/* The one key that gives the character 0. */
#define HEART_KEY (KEY_CONTROL | 0x20)

int atari_keys_find(const char *name)
{
    static const char *const special[] = { "START", "SELECT", "OPTION", "SHIFT", "CONTROL", "BREAK",
                                           "RESET", "UP",     "DOWN",   "LEFT",  "RIGHT" };
    static const char *const aliases[][2] = {
        { "ENTER", "RETURN" },     { "CTRL", "CONTROL" }, { "ESCAPE", "ESC" },
        { "DELETE", "BACKSPACE" }, { "+", "PLUS" },       { "MINUS", "-" },
        { "EQUALS", "=" },         { "STAR", "*" },       { "COMMA", "," },
        { "PERIOD", "." },         { "SLASH", "/" },      { "SEMICOLON", ";" },
        { "LESS", "<" },           { "GREATER", ">" },
    };

    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(name, aliases[i][0]) == 0)
            name = aliases[i][1];
    for (int i = 0; i < KEY_COUNT; i++)
        if (keys[i].name != NULL && strcmp(name, keys[i].name) == 0)
            return i;
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (strcmp(name, special[i]) == 0)
            return KEY_COUNT + (int)i;
    return -1;
}

int atari_keys_code_for(uint8_t character)
{
    if (character == 0)
        return HEART_KEY;
    for (int shifts = 0; shifts < 3; shifts++)
        for (int i = 0; i < KEY_COUNT; i++)
            if (keys[i].characters[shifts] == character)
                return shifts * KEY_SHIFT + i;
    return -1;
}

static void hold_code(uint64_t held[2], int code)
{
    held[0] |= UINT64_C(1) << code % KEY_COUNT;
    held[1] |= (code & KEY_SHIFT ? SPECIAL_SHIFT : 0) | (code & KEY_CONTROL ? SPECIAL_CONTROL : 0);
}

bool atari_keys_for(unsigned code, struct inputs *inputs)
{
    int key = code == TYPE_ENTER ? atari_keys_code_for(ATARI_EOL)
              : code <= 0xFF     ? atari_keys_code_for((uint8_t)code)
                                 : -1;

    if (key >= 0)
        hold_code(inputs->keys, key);
    return key >= 0;
}

void atari_keys_press(struct atari *atari, uint8_t code)
{
    atari->keyboard.last_code = code;
    pokey_press_key(&atari->pokey, code, atari->line_cycle);
}

/* Of several keys that go down together, POKEY reports the first that its scan comes to. */
static void press_new_key(struct atari *atari, uint64_t pressed, uint64_t special)
{
    uint8_t code = 0;

    while (!(pressed >> code & 1))
        code++;
    atari_keys_press(atari, code | (special & SPECIAL_SHIFT ? KEY_SHIFT : 0) |
                                (special & SPECIAL_CONTROL ? KEY_CONTROL : 0));
}

void atari_keys_hold_option(struct atari *atari, bool down)
{
    unsigned held = atari->keyboard.held[1] & (SPECIAL_START | SPECIAL_SELECT | SPECIAL_OPTION);

    atari->keyboard.boots_with_option =
        down && atari->mmu.basic == 0 && !cartridge_is_on(&atari->cartridge);
    atari->gtia.console_keys =
        (uint8_t)(held | (atari->keyboard.boots_with_option ? SPECIAL_OPTION : 0));
}

struct key_presses atari_keys_scan(struct atari *atari)
{
    struct atari_keyboard *keyboard = &atari->keyboard;
    uint64_t held[2] = { atari->machine.inputs.keys[0], atari->machine.inputs.keys[1] };

    for (unsigned i = 0; i < 4; i++)
        if (held[1] & (uint64_t)SPECIAL_UP << i)
            hold_code(held, atari_keys_code_for((uint8_t)(CURSOR_UP + i)));

    uint64_t pressed = held[0] & ~keyboard->held[0], special = held[1] & ~keyboard->held[1];

    memcpy(keyboard->held, held, sizeof keyboard->held);
    atari_keys_hold_option(atari, keyboard->boots_with_option);
    if (special & SPECIAL_BREAK)
        pokey_press_break(&atari->pokey, atari->line_cycle);
    if (pressed != 0)
        press_new_key(atari, pressed, held[1]);
    return (struct key_presses){ pressed != 0, special & SPECIAL_RESET };
}

void atari_keys_hold(struct atari *atari, bool also_last_pressed)
{
    struct atari_keyboard *keyboard = &atari->keyboard;
    bool key = also_last_pressed || keyboard->held[0] != 0;
    bool shift = (keyboard->held[1] & SPECIAL_SHIFT) ||
                 (also_last_pressed && (keyboard->last_code & KEY_SHIFT));

    pokey_hold_keys(&atari->pokey, key, shift);
    keyboard->frames_up = key ? 0 : (uint8_t)MIN(keyboard->frames_up + 1, UINT8_MAX);
}
