#include <string.h>

#include "common/charset/atari.h"
#include "player/atari/addresses.h"
#include "player/atari/atari.h"

#define KEY_COUNT 64
#define CURSOR_UP 0x1C
#define IRQEN_KEY 0x40
#define SHFLOK_CAPITALS 0x40

/* The OS takes the same key again within three frames of its release for a bounce. */
#define BOUNCE_FRAMES 4
#define HOLD_FRAMES 2

/* A program that has seen a key in CH gets this long to clear it, before the next one comes. */
#define CLEARING_FRAMES 10

/* A key's name, and its characters: alone, with SHIFT and with CONTROL. 0 is none, but for the
 * comma. */
static const struct key {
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

/* The key code that gives a character with no lock on, or -1. */
static int code_for(uint8_t character)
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
    int key = code == TYPE_ENTER ? code_for(ATARI_EOL)
              : code <= 0xFF     ? code_for((uint8_t)code)
                                 : -1;

    if (key >= 0)
        hold_code(inputs->keys, key);
    return key >= 0;
}

/* Every code has a key of its own, or is the inverse of one that has. */
bool atari_keys_type(struct keyboard *keyboard, unsigned code)
{
    if (code > 0xFF && code != TYPE_ENTER)
        return false;
    keyboard->character = code == TYPE_ENTER ? ATARI_EOL : (uint8_t)code;
    keyboard->stage = TYPING_READY;
    return true;
}

void atari_keys_note_read(struct keyboard *keyboard)
{
    if (atari_keys_awaits_reading(keyboard))
        keyboard->read_after = keyboard->frames + 1;
}

static void restore_locks(struct atari *atari)
{
    struct keyboard *keyboard = &atari->keyboard;

    if (keyboard->changed_locks) {
        atari->cpu.memory[OS_SHFLOK] = keyboard->shift_lock;
        atari->cpu.memory[OS_INVFLG] = keyboard->inverse_lock;
    }
    keyboard->changed_locks = false;
}

/* Setting the OS's locks, rather than pressing their keys, sends the program no extra key. */
static void set_locks(struct atari *atari, bool lower_case, bool inverse)
{
    struct keyboard *keyboard = &atari->keyboard;
    uint8_t *memory = atari->cpu.memory;
    uint8_t shift_lock = lower_case ? 0 : memory[OS_SHFLOK];
    uint8_t inverse_lock = inverse ? ATARI_INVERSE : 0;
    bool has_os = mmu_rom_is_on(atari) || waiting_is_inside_call(atari);

    if (!has_os || (shift_lock == memory[OS_SHFLOK] && inverse_lock == memory[OS_INVFLG]))
        return;
    keyboard->changed_locks = true;
    keyboard->shift_lock = memory[OS_SHFLOK];
    keyboard->inverse_lock = memory[OS_INVFLG];
    memory[OS_SHFLOK] = shift_lock;
    memory[OS_INVFLG] = inverse_lock;
}

static void press(struct atari *atari, uint8_t code)
{
    atari->keyboard.last_code = code;
    pokey_press_key(&atari->pokey, code, atari->line_cycle);
}

static void press_typed_key(struct atari *atari)
{
    struct keyboard *keyboard = &atari->keyboard;
    bool inverse = code_for(keyboard->character) < 0;
    uint8_t plain = inverse ? keyboard->character ^ ATARI_INVERSE : keyboard->character;
    uint8_t code = (uint8_t)code_for(plain);
    bool lower_case = is_letter(plain) && to_upper(plain) != plain;

    if (is_letter(plain) && atari->cpu.memory[OS_SHFLOK] == SHFLOK_CAPITALS)
        code &= ~KEY_SHIFT;
    if ((code ^ keyboard->last_code) % KEY_COUNT == 0 && keyboard->frames_up < BOUNCE_FRAMES)
        return;
    restore_locks(atari);
    set_locks(atari, lower_case, inverse);
    press(atari, code);
    keyboard->stage = TYPING_PRESSED;
    keyboard->frames = keyboard->read_after = 0;
}

/* Of several keys that go down together, POKEY reports the first that its scan comes to. */
static void press_new_key(struct atari *atari, uint64_t pressed, uint64_t special)
{
    uint8_t code = 0;

    while (!(pressed >> code & 1))
        code++;
    press(atari, code | (special & SPECIAL_SHIFT ? KEY_SHIFT : 0) |
                     (special & SPECIAL_CONTROL ? KEY_CONTROL : 0));
}

void atari_keys_hold_option(struct atari *atari, bool down)
{
    unsigned held = atari->keyboard.held[1] & (SPECIAL_START | SPECIAL_SELECT | SPECIAL_OPTION);

    atari->keyboard.boots_with_option = down && !cartridge_is_on(&atari->cartridge);
    atari->gtia.console_keys =
        (uint8_t)(held | (atari->keyboard.boots_with_option ? SPECIAL_OPTION : 0));
}

bool atari_keys_start_frame(struct atari *atari)
{
    struct keyboard *keyboard = &atari->keyboard;
    uint64_t held[2] = { atari->machine.inputs.keys[0], atari->machine.inputs.keys[1] };

    for (unsigned i = 0; i < 4; i++)
        if (held[1] & (uint64_t)SPECIAL_UP << i)
            hold_code(held, code_for((uint8_t)(CURSOR_UP + i)));

    uint64_t pressed = held[0] & ~keyboard->held[0], special = held[1] & ~keyboard->held[1];

    memcpy(keyboard->held, held, sizeof keyboard->held);
    atari_keys_hold_option(atari, keyboard->boots_with_option);
    if (special & SPECIAL_BREAK)
        pokey_press_break(&atari->pokey, atari->line_cycle);
    if (pressed != 0)
        press_new_key(atari, pressed, held[1]);
    else if (keyboard->stage == TYPING_READY)
        press_typed_key(atari);

    bool typed = keyboard->stage == TYPING_PRESSED && keyboard->frames < HOLD_FRAMES;
    pokey_hold_keys(&atari->pokey, typed || held[0] != 0,
                    (held[1] & SPECIAL_SHIFT) || (typed && (keyboard->last_code & KEY_SHIFT)));
    keyboard->frames_up = typed || held[0] != 0 ? 0 : MIN(keyboard->frames_up + 1, BOUNCE_FRAMES);
    return special & SPECIAL_RESET;
}

/* The interrupt has put the key in CH, and something has taken it out again. */
static bool os_has_passed_key_on(const struct atari *atari)
{
    return (atari->pokey.irqen & ~atari->pokey.irqs & IRQEN_KEY) &&
           atari->cpu.memory[OS_CH] == NO_KEY_CODE;
}

void atari_keys_end_frame(struct atari *atari)
{
    struct keyboard *keyboard = &atari->keyboard;

    if (keyboard->stage != TYPING_PRESSED || ++keyboard->frames < HOLD_FRAMES)
        return;
    if (os_has_passed_key_on(atari) ||
        (keyboard->read_after != 0 && keyboard->frames >= keyboard->read_after + CLEARING_FRAMES)) {
        restore_locks(atari);
        keyboard->stage = TYPING_NONE;
    }
}
