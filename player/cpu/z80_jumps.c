#include "player/cpu/z80_jumps.h"

#include <stdio.h>

#include "common/base/memory.h"

#define JUMPS_SHOWN 5
#define MODE_1_INTERRUPT 0x0038

/* Returns how many, newest first. A loop counts once, and the ROM's own interrupt not at all. */
static size_t find_last(const struct jumps *jumps, struct jump found[JUMPS_SHOWN])
{
    size_t count = 0;
    for (unsigned age = 0; age < COUNT_OF(jumps->ring) && count < JUMPS_SHOWN; age++) {
        struct jump jump = jumps->ring[(uint8_t)(jumps->newest - age)];
        bool skip = jump.kind == Z80_INTERRUPT && jump.to == MODE_1_INTERRUPT;
        if (jump.kind == JUMP_STATEMENT)
            break;
        for (size_t i = 0; i < count; i++)
            skip |= found[i].from == jump.from && found[i].to == jump.to;
        if (!skip)
            found[count++] = jump;
    }
    return count;
}

void jumps_describe(const struct jumps *jumps, char *text, size_t size)
{
    static const char *const names[] = {
        [Z80_JP] = "JP",   [Z80_JP_REGISTER] = "JP", [Z80_CALL] = "CALL",
        [Z80_RST] = "RST", [Z80_RET] = "RET",        [Z80_INTERRUPT] = "interrupt",
    };
    struct jump last[JUMPS_SHOWN];
    struct buf words = { 0 };
    for (size_t i = find_last(jumps, last); i-- > 0;) {
        buf_add_str(&words, words.len == 0 ? "the last jumps: " : ", ");
        if (last[i].kind == JUMP_USR)
            buf_printf(&words, "USR to $%04X", last[i].to);
        else
            buf_printf(&words, "%s at $%04X to $%04X", names[last[i].kind], last[i].from,
                       last[i].to);
    }
    snprintf(text, size, "%s", buf_str(&words));
    buf_free(&words);
}
