#include "player/machines/spectrum/crash.h"

#include <stdarg.h>
#include <string.h>

#include "player/machines/spectrum/opense.h"
#include "player/machines/spectrum/other_machines.h"
#include "player/machines/spectrum/spectrum.h"

void crash_note_jumps(struct spectrum *zx)
{
    jumps_describe(&zx->code.jumps, zx->watch.note, sizeof zx->watch.note);
}

bool crash_doubt(const struct spectrum *zx, char *text, size_t size)
{
    return other_machines_doubt(zx, text, size) || opense_doubt(zx, text, size);
}

bool crash_excuse(struct spectrum *zx, const char *fault)
{
    char doubt[sizeof zx->watch.detail];
    if (!crash_doubt(zx, doubt, sizeof doubt))
        return false;
    watch_stop(zx, ACTIVITY_BEYOND, -1, "%s", doubt);
    snprintf(zx->watch.note, sizeof zx->watch.note, "after that, %s", fault);
    return true;
}

void crash_at(struct spectrum *zx, uint16_t address, const char *format, ...)
{
    struct watch *watch = &zx->watch;
    struct buf text = { 0 };
    char fault[sizeof watch->detail];
    if (!watch->started || activity_is_over(watch->activity))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);

    if (stack_is_overwritten(zx))
        buf_printf(&text, "%s, and then ", zx->stack.cause);
    buf_add_str(&text, fault);
    if (watch->in_usr && watch->usr >= 0)
        buf_printf(&text, ", after USR %d", (int)watch->usr);

    /* No difference between machines makes BASIC call an address that holds nothing. */
    struct jump last = jumps_last(&zx->code.jumps);
    bool is_plain = last.kind == JUMP_USR && last.to == address && address >= SYS_KSTATE;
    if (is_plain && zx->code.loaded_size > 0)
        buf_printf(&text, "; the last block was loaded at %u to %u", zx->code.loaded_start,
                   zx->code.loaded_start + zx->code.loaded_size - 1);
    if (is_plain || !crash_excuse(zx, fault)) {
        watch_stop(zx, ACTIVITY_CRASHED, -1, "%s", buf_str(&text));
        crash_note_jumps(zx);
    }
    watch->address = address;
    buf_free(&text);
}

void crash_into(struct spectrum *zx, const char *what)
{
    crash_at(zx, zx->cpu.pc, "the Z80 ran into %s at $%04X", what, zx->cpu.pc);
}

void crash_reset(struct spectrum *zx)
{
    struct jump last = jumps_last(&zx->code.jumps);
    if (activity_is_over(zx->watch.activity) || (zx->watch.keyword == TOKEN_NEW && zx->cpu.pc != 0))
        return;
    /* NEW and a reset share their code, and A tells them apart there. */
    bool is_new = zx->cpu.pc != 0 && zx->cpu.a == UINT8_MAX;
    const char *what = is_new ? "NEW was called" : "the machine was reset";
    if (last.kind == JUMP_STATEMENT || last.kind == JUMP_USR)
        crash_at(zx, zx->cpu.pc, "%s", what);
    else
        crash_at(zx, last.from, "%s from $%04X", what, last.from);
    bool is_asked_for = last.kind == JUMP_USR || last.kind == Z80_JP || last.kind == Z80_CALL ||
                        last.kind == Z80_RST;
    zx->watch.may_be_meant = is_asked_for && (last.to == 0 || is_new);
}
