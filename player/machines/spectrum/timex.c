#include "player/machines/spectrum/timex.h"

#include <string.h>

#include "player/machines/spectrum/spectrum.h"

enum {
    PORT_PAGING = 0xF4,
    PORT_AY_SELECT = 0xF5,
    PORT_AY_DATA = 0xF6,
    PORT_CONTROL = 0xFF,
    CHUNK_SIZE = 1 << SPECTRUM_CHUNK_BITS,
    CHUNK_COUNT = 8,
    STICK_FIRE = 0x80,
};

static enum bank bank_of(uint8_t paged, uint8_t control, unsigned chunk)
{
    if (!(paged >> chunk & 1))
        return BANK_HOME;
    return control & TIMEX_EXROM ? BANK_EXROM : BANK_DOCK;
}

enum bank timex_bank(const struct spectrum *zx, uint16_t address)
{
    return bank_of(zx->timex.paged, zx->timex.control, address >> SPECTRUM_CHUNK_BITS);
}

const uint8_t *timex_home(const struct spectrum *zx, uint16_t address)
{
    return (timex_bank(zx, address) == BANK_HOME ? zx->memory : zx->timex.home) + address;
}

/* Paging is rare, so it copies; every other access is then a plain index. */
static void page(struct spectrum *zx, uint8_t paged, uint8_t control)
{
    struct timex *timex = &zx->timex;
    for (unsigned chunk = 0; chunk < CHUNK_COUNT; chunk++) {
        enum bank old = bank_of(timex->paged, timex->control, chunk);
        enum bank new = bank_of(paged, control, chunk);
        uint8_t *seen = zx->memory + chunk * CHUNK_SIZE, *kept = timex->home + chunk * CHUNK_SIZE;
        if (new == old)
            continue;
        if (old == BANK_HOME)
            memcpy(kept, seen, CHUNK_SIZE);
        if (new == BANK_DOCK)
            memset(seen, 0xFF, CHUNK_SIZE);
        else
            memcpy(seen, new == BANK_HOME ? kept : timex->exrom, CHUNK_SIZE);
    }
    timex->paged = paged;
    timex->control = control;
    zx->writable = SPECTRUM_RAM_CHUNKS & ~paged;
    firmware_mark_places(zx);
}

/* A8 and A9 select the sticks, which pull lines of the sound chip's input port low. */
static uint8_t read_sticks(const struct spectrum *zx, uint16_t port)
{
    uint8_t held = 0;
    for (unsigned stick = 0; stick < 2; stick++) {
        if (port >> (8 + stick) & 1)
            held |= zx->machine.inputs.joysticks[stick];
    }
    return ~((held & ~JOY_FIRE) | (held & JOY_FIRE ? STICK_FIRE : 0));
}

uint8_t timex_in(const struct spectrum *zx, uint16_t port)
{
    const struct ay *ay = &zx->speaker.ay;
    switch (port & 0xFF) {
    case PORT_PAGING:
        return zx->timex.paged;
    case PORT_CONTROL:
        return zx->timex.control;
    case PORT_AY_DATA:
        return ay->selected == AY_PORT_A ? read_sticks(zx, port) : ay->registers[ay->selected];
    default:
        return 0xFF;
    }
}

void timex_out(struct spectrum *zx, uint16_t port, uint8_t value, uint32_t now)
{
    switch (port & 0xFF) {
    case PORT_PAGING:
        page(zx, value, zx->timex.control);
        break;
    case PORT_CONTROL:
        picture_catch_up(zx, now);
        page(zx, zx->timex.paged, value);
        picture_watch(zx);
        zx->ula.interrupt_end = value & TIMEX_NO_INTERRUPT ? 0 : ULA_INTERRUPT_TIME;
        break;
    case PORT_AY_SELECT:
        zx->speaker.ay.selected = value % AY_REGISTER_COUNT;
        break;
    case PORT_AY_DATA:
        sound_catch_up(zx, now);
        ay_write(&zx->speaker.ay, value);
        break;
    default:
        break;
    }
}
