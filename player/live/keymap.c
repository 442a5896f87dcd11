#include "player/live/keymap.h"

#include "common/base/utf8.h"

static bool is_atari(const struct machine *machine)
{
    return machine->family == &atari_family;
}

static bool add_key(const struct machine *machine, const char *name, struct inputs *inputs)
{
    int key = machine->family->find_key(name);
    if (key >= 0)
        inputs_press(inputs, key);
    return key >= 0;
}

int keymap_code(const struct machine *machine, uint32_t key)
{
    const struct charset *charset = machine->family->charset;
    if (key >= KEY_ENTER)
        return key == KEY_ENTER ? TYPE_ENTER : -1;
    struct buf text = { 0 };
    struct buf codes = { 0 };
    if (key == '\\' && charset->backslash != NULL)
        buf_add_str(&text, charset->backslash);
    else
        utf8_write(&text, key);
    bool known = charset->read(buf_str(&text), text.len, &codes) == text.len && codes.len == 1;
    int code = known ? codes.data[0] : -1;
    buf_free(&text);
    buf_free(&codes);
    return code;
}

const char *keymap_alt_name(const struct machine *machine)
{
    if (machine->family->find_key("SYMBOL") >= 0)
        return "SYMBOL";
    return is_atari(machine) ? "CONTROL" : "SHIFT";
}

/* Alt and the space bar are both shifts at once: the Spectrum's extended mode. */
static bool add_alt_key(const struct machine *machine, char character, struct inputs *inputs)
{
    const char name[] = { (char)to_upper(character), '\0' };
    return add_key(machine, character == ' ' ? "SHIFT" : name, inputs) &&
           add_key(machine, keymap_alt_name(machine), inputs);
}

bool keymap_add_named(const struct machine *machine, uint32_t key, struct inputs *inputs)
{
    static const struct {
        uint32_t key;
        const char *name;
    } names[] = {
        { KEY_ENTER, "ENTER" }, { KEY_BACKSPACE, "BACKSPACE" }, { KEY_TAB, "TAB" },
        { KEY_ESCAPE, "ESC" },  { KEY_ESCAPE, "BREAK" },        { KEY_UP, "UP" },
        { KEY_DOWN, "DOWN" },   { KEY_LEFT, "LEFT" },           { KEY_RIGHT, "RIGHT" },
        { KEY_F(2), "OPTION" }, { KEY_F(3), "SELECT" },         { KEY_F(4), "START" },
        { KEY_F(7), "BREAK" },  { KEY_SHIFT, "SHIFT" },
    };
    if (key >= KEY_ALT && key < KEY_F1)
        return add_alt_key(machine, (char)(key - KEY_ALT), inputs);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].key == key && add_key(machine, names[i].name, inputs))
            return true;
    }
    return false;
}

/* Only on the Atari do letters steer as well: Sinclair's joysticks are keys themselves. */
bool keymap_add_joystick(const struct machine *machine, uint32_t key, struct inputs *inputs)
{
    static const struct {
        uint32_t key;
        uint8_t port, direction;
        bool atari_only;
        const char *sinclair_key;
    } moves[] = {
        { KEY_UP, 0, JOY_UP, false, "7" },
        { KEY_DOWN, 0, JOY_DOWN, false, "6" },
        { KEY_LEFT, 0, JOY_LEFT, false, "5" },
        { KEY_RIGHT, 0, JOY_RIGHT, false, "8" },
        { KEY_RIGHT_CONTROL, 0, JOY_FIRE, false, NULL },
        { KEY_ENTER, 0, JOY_FIRE, true, NULL },
        { 'W', 1, JOY_UP, true, NULL },
        { 'S', 1, JOY_DOWN, true, NULL },
        { 'A', 1, JOY_LEFT, true, NULL },
        { 'D', 1, JOY_RIGHT, true, NULL },
        { KEY_TAB, 1, JOY_FIRE, true, NULL },
        { KEY_TAB, 0, JOY_FIRE, false, NULL },
    };
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        if (moves[i].key != (uint32_t)to_upper((int)key) ||
            (moves[i].atari_only && !is_atari(machine)))
            continue;
        if (moves[i].port < machine->joysticks)
            inputs->joysticks[moves[i].port] |= moves[i].direction;
        if (moves[i].sinclair_key != NULL && !is_atari(machine))
            add_key(machine, moves[i].sinclair_key, inputs);
        return true;
    }
    return false;
}

bool keymap_add_code(const struct machine *machine, int code, struct inputs *inputs)
{
    if (code == TYPE_ENTER)
        return add_key(machine, "ENTER", inputs);
    return code >= 0 && machine->family->keys_for((unsigned)code, inputs);
}
