#include <string.h>

#include "common/charset/atari.h"
#include "player/machines/atari/addresses.h"
#include "player/machines/atari/atari.h"

#define CURSOR_UP 0x1C
#define SHFLOK_CAPITALS 0x40

/* The OS takes the same key again within three frames of its release for a bounce. */
#define BOUNCE_FRAMES 4
#define HOLD_FRAMES 2

/* A program that has seen a key in CH gets this long to clear it, before the next one comes. */
#define CLEARING_FRAMES 10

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
    bool inverse = atari_keys_code_for(keyboard->character) < 0;
    uint8_t plain = inverse ? keyboard->character ^ ATARI_INVERSE : keyboard->character;
    uint8_t code = (uint8_t)atari_keys_code_for(plain);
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
            atari_keys_hold_code(held, atari_keys_code_for((uint8_t)(CURSOR_UP + i)));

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
    return pokey_awaits_key(&atari->pokey) && atari->cpu.memory[OS_CH] == NO_KEY_CODE;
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
