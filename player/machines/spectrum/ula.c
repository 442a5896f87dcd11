#include "player/machines/spectrum/ula.h"

#include <string.h>

#include "player/machines/spectrum/keyboard.h"
#include "player/machines/spectrum/signal.h"
#include "player/machines/spectrum/spectrum.h"

enum {
    FETCH_TIME = 128, /* of each line */
    FETCH_GROUP = 8,  /* two columns are fetched in the first half of each group */
    PORT_SAMPLE_TIME = 3,
    IDLE_BUS = 0xFF,
    ULA_EAR = 0x40,
    ULA_UNUSED = 0xA0,
    KEMPSTON_ZEROS = 0xE0,
};

void ula_start(struct spectrum *zx, enum video video)
{
    static const uint8_t pattern[FETCH_GROUP] = { 6, 5, 4, 3, 2, 1, 0, 0 };
    bool timex = zx->firmware == FIRMWARE_TIMEX;
    bool ntsc = video == VIDEO_NTSC || (video == VIDEO_DEFAULT && timex);
    unsigned ntsc_lines = timex ? 262 : 264;
    struct ula *ula = &zx->ula;

    zx->machine.clock_hz = ntsc ? 3528000 : 3500000;
    zx->machine.cycles_per_frame = ntsc ? ntsc_lines * ULA_LINE_TIME : ULA_LONGEST_FRAME;
    ula->first_pixel = (ntsc ? 40 : 64) * ULA_LINE_TIME;
    ula->interrupt_end = ULA_INTERRUPT_TIME;
    for (unsigned y = 0; y < ULA_ROWS; y++) {
        uint8_t *line = ula->delays + ula->first_pixel - 1 + y * ULA_LINE_TIME;
        for (unsigned time = 0; time < FETCH_TIME; time += FETCH_GROUP)
            memcpy(line + time, pattern, sizeof pattern);
    }
}

unsigned ula_idle_wait(struct ula *ula, uint32_t now, unsigned count)
{
    unsigned wait = 0;
    for (unsigned i = 0; i < count; i++)
        wait += ula->delays[now + wait + i];
    ula->waited += wait;
    return wait;
}

/* The ULA holds the clock for its own port, and for any that looks like an address of its RAM. */
unsigned ula_port_wait(struct ula *ula, uint16_t port, uint32_t now)
{
    if (ula_contends(port))
        return ula_idle_wait(ula, now, port & 1 ? 4 : 2);
    return port & 1 ? 0 : ula_idle_wait(ula, now + 1, 1);
}

/* With nothing to answer a port, the CPU reads whatever the ULA is fetching. */
static uint8_t floating_bus(const struct spectrum *zx, uint32_t now)
{
    uint32_t since = now + PORT_SAMPLE_TIME - (zx->ula.first_pixel + 2);
    unsigned y = since / ULA_LINE_TIME, time = since % ULA_LINE_TIME;
    if (y >= ULA_ROWS || time >= FETCH_TIME || time % FETCH_GROUP >= FETCH_GROUP / 2)
        return IDLE_BUS;
    unsigned column = time / FETCH_GROUP * 2 + time % FETCH_GROUP / 2;
    unsigned offset = time & 1 ? ula_attribute_offset(y, column) : ula_bitmap_offset(y, column);
    return zx->memory[ULA_BITMAP + offset];
}

static uint8_t read_keys_and_tape(struct spectrum *zx, uint16_t port, uint32_t now)
{
    if (zx->watch.in_machine_code)
        key_wait_port(zx, port >> 8);
    uint8_t keys = keyboard_read(zx, port >> 8);
    if (zx->firmware == FIRMWARE_TIMEX)
        return keys | signal_read(zx, now) * ULA_EAR;
    /* The speaker's output feeds back into the input, as on an issue 3 board. */
    bool high = signal_read(zx, now) || (zx->ula.port & ULA_SPEAKER && !zx->cassette.playing);
    return keys | ULA_UNUSED | high * ULA_EAR;
}

uint8_t ula_in(struct spectrum *zx, uint16_t port, uint32_t now)
{
    if (zx->firmware == FIRMWARE_TIMEX && (port & 0xFF) != ULA_PORT)
        return timex_in(zx, port);
    if (!(port & 1))
        return read_keys_and_tape(zx, port, now);
    if (!(port & KEMPSTON_ZEROS))
        return keyboard_kempston(zx);
    return floating_bus(zx, now);
}

void ula_out(struct spectrum *zx, uint16_t port, uint8_t value, uint32_t now)
{
    if ((port & 0xFF) != ULA_PORT)
        other_machines_check_out(zx, port, value);
    if (zx->firmware == FIRMWARE_TIMEX && (port & 0xFF) != ULA_PORT) {
        timex_out(zx, port, value, now);
        return;
    }
    if (port & 1)
        return;
    zx->watch.mute_frames = 0;
    uint8_t changed = zx->ula.port ^ value;
    if (changed & ULA_BORDER)
        picture_catch_up(zx, now);
    if (changed & ULA_SPEAKER)
        sound_edge(zx, now);
    zx->ula.port = value;
}
