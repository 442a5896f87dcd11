/*
 * Types a code, which may take several keys. An answer to INPUT is an expression, and whoever
 * writes `SQR 16` or `STOP` there means the keyword: so when such a word ends, its letters are
 * rubbed out and its own key is pressed.
 */
#include "player/machines/zx81/monitor/monitor.h"

static bool press(struct zx81 *m, unsigned code)
{
    uint64_t presses[ZX81_MOST_PRESSES];
    size_t count = zx81_keys_for(code, presses);
    bool is_taken = count > 0;
    for (size_t i = 0; i < count && is_taken; i++)
        is_taken = zx80_typist_add(&m->base.typist, presses[i]);
    return is_taken;
}

static bool is_in_word(unsigned code)
{
    return zx80_is_alphanumeric(code) || code == ZX81_DOLLAR;
}

static void replace_keyword(struct zx81 *m)
{
    struct bytes line = zx81_ram(m, zx81_word(m, ZX81_E_LINE), zx81_word(m, ZX81_STKBOT));
    struct buf word = { 0 };
    bool in_string = false;
    for (size_t i = 0; i < line.len && line.data[i] != ZX81_CURSOR; i++) {
        in_string ^= line.data[i] == ZX81_QUOTE;
        if (is_in_word(line.data[i]) && !in_string)
            zx81_write_character(line.data[i], &word);
        else
            word.len = 0;
    }
    for (unsigned code = ZX81_RND; code <= ZX81_STOP; code++) {
        if (!zx81_is_keyword(code) || !is_word(buf_str(&word), word.len, zx81_token_text(code)))
            continue;
        for (size_t i = 0; i < word.len; i++)
            press(m, ZX81_RUBOUT);
        press(m, code);
    }
    buf_free(&word);
}

bool zx81_type(struct machine *machine, unsigned code)
{
    struct zx81 *m = (struct zx81 *)machine;
    if (!is_in_word(code) && !zx80_typist_is_busy(&m->base.typist) &&
        machine_status(machine).wants_number)
        replace_keyword(m);
    return press(m, code);
}
