#include "player/terminal/keys.h"

#include <string.h>

#include "common/base/utf8.h"

#define ESCAPE 0x1B
#define PASTE_START 200

static uint32_t key_of_letter(uint8_t letter)
{
    static const uint32_t arrows[] = { KEY_UP, KEY_DOWN, KEY_RIGHT, KEY_LEFT };
    if (letter >= 'A' && letter <= 'D')
        return arrows[letter - 'A'];
    if (letter >= 'P' && letter <= 'S')
        return KEY_F1 + (letter - 'P');
    return letter == 'M' ? KEY_ENTER : 0;
}

static uint32_t key_of_number(unsigned number)
{
    static const uint8_t function_keys[] = { 11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24 };
    for (uint32_t i = 0; i < COUNT_OF(function_keys); i++) {
        if (function_keys[i] == number)
            return KEY_F1 + i;
    }
    return 0;
}

static struct terminal_key read_paste(struct bytes input, size_t start)
{
    static const char end[] = "\033[201~";
    for (size_t at = start; at + sizeof end - 1 <= input.len; at++) {
        if (memcmp(input.data + at, end, sizeof end - 1) == 0)
            return (
                struct terminal_key){ at + sizeof end - 1, 0, { input.data + start, at - start } };
    }
    return (struct terminal_key){ 0 };
}

/* ESC [ numbers letter, ESC O letter, or the Linux console's ESC [ [ letter. */
static struct terminal_key read_sequence(struct bytes input, bool settled)
{
    size_t at = 2;
    unsigned number = 0;
    for (; at < input.len && is_digit(input.data[at]); at++)
        number = MIN(number * 10 + (input.data[at] - '0'), 1000);
    while (at < input.len && input.data[at] >= ' ' && input.data[at] < '@')
        at++;
    bool console = at == 2 && at < input.len && input.data[at] == '[';
    if (at + console >= input.len)
        return (struct terminal_key){ .len = settled ? input.len : 0 };

    uint8_t last = input.data[at + console];
    struct terminal_key key = { .len = at + console + 1 };
    if (last == '~' && number == PASTE_START)
        return read_paste(input, key.len);
    if (console)
        key.key = last >= 'A' && last <= 'E' ? KEY_F1 + (last - 'A') : 0;
    else
        key.key = last == '~' ? key_of_number(number) : key_of_letter(last);
    return key;
}

struct terminal_key terminal_key_read(struct bytes input, bool settled)
{
    uint8_t first = input.data[0];
    if (first == ESCAPE && input.len > 1 && (input.data[1] == '[' || input.data[1] == 'O'))
        return read_sequence(input, settled);
    if (first == ESCAPE)
        return (struct terminal_key){ .len = settled || input.len > 1, .key = KEY_ESCAPE };
    if (first == '\r' || first == '\n')
        return (struct terminal_key){ .len = 1, .key = KEY_ENTER };
    if (first == '\b' || first == 0x7F)
        return (struct terminal_key){ .len = 1, .key = KEY_BACKSPACE };
    if (first == '\t')
        return (struct terminal_key){ .len = 1, .key = KEY_TAB };

    struct terminal_key key = { 0 };
    key.len = utf8_read((const char *)input.data, input.len, &key.key);
    if (first >= 0xC0 && key.len == 1 && input.len < 4 && !settled)
        key.len = 0;
    return key;
}
