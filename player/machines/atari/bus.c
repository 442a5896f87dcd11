#include "player/machines/atari/bus.h"

#include <string.h>

#include "common/atari/signals.h"
#include "player/machines/atari/addresses.h"

/* The CPU acts on an interrupt at the end of an instruction with this many cycles left. */
#define INTERRUPT_LATENCY 2

#define WSYNC_RELEASE 105
#define CARTRIDGE_TRIGGER 0x08
#define COLLISION_READ_DELAY 2
#define OPEN_BUS 0xFF

#define GTIA_MIRROR 0x1F
#define POKEY_MIRROR 0x0F
#define PIA_MIRROR 0x03
#define ANTIC_MIRROR 0x0F

static void draw_to(struct bus *bus, unsigned cycle, unsigned delay)
{
    struct atari *atari = bus->atari;
    uint8_t *row = NULL;

    if (bus->pixels != NULL && antic_in_display(&atari->antic))
        row = &bus->pixels[(atari->antic.line - FIRST_DISPLAY_LINE) * (size_t)PICTURE_WIDTH];
    antic_fetch(&atari->antic, atari->cpu.memory, cycle);
    gtia_draw(&atari->gtia, &atari->antic, 2 * cycle + delay, row);
}

static void plan_line(struct atari *atari)
{
    atari->line_end = bus_time_of(atari, LINE_CYCLES);
}

static uint64_t nmi_time(const struct atari *atari)
{
    return bus_time_of(atari, atari->antic.nmi_cycle) + INTERRUPT_LATENCY;
}

void bus_disturb(struct atari *atari, unsigned cycle)
{
    antic_fetch(&atari->antic, atari->cpu.memory, cycle);
    atari->calm_from = atari->line_cycle + 2 * (uint64_t)LINE_CYCLES;
}

/* A line that is the same as the one above it has no new collisions. */
static inline bool may_collide(const struct atari *atari)
{
    return gtia_has_objects(&atari->gtia) &&
           (atari->line_cycle < atari->calm_from || !antic_repeats_line(&atari->antic) ||
            atari->gtia.registers[GTIA_VDELAY] != 0 || atari->shares_direct_pages);
}

void bus_next_line(struct bus *bus)
{
    struct atari *atari = bus->atari;
    struct antic *antic = &atari->antic;

    if (bus->pixels != NULL || may_collide(atari))
        draw_to(bus, LINE_CYCLES, 0);
    gtia_start_line(&atari->gtia);
    antic_next_line(antic, atari->cpu.memory);
    if (antic->request.fetches & FETCH_MISSILES)
        gtia_load_shapes(&atari->gtia, antic, atari->cpu.memory);

    atari->line_cycle += LINE_CYCLES;
    atari->line_time = atari->line_end;
    plan_line(atari);
    if (antic->nmi_cycle != 0)
        atari->cpu.nmi_at = MIN(atari->cpu.nmi_at, nmi_time(atari));
    if (antic->line == 0)
        bus->frame_done = true;
}

static void update_irq(struct atari *atari, uint64_t now)
{
    struct m6502 *cpu = &atari->cpu;
    bool from_pokey = pokey_interrupts(&atari->pokey);

    if (!from_pokey && !pia_interrupts(&atari->pia)) {
        cpu->irq_at = M6502_NEVER;
    } else if (cpu->irq_at == M6502_NEVER) {
        uint64_t since = from_pokey ? MIN(atari->pokey.irq_time, now + 1) : now;

        cpu->irq_at = INTERRUPT_LATENCY +
                      (since >= atari->line_cycle
                           ? bus_time_of(atari, MIN(since - atari->line_cycle, LINE_CYCLES))
                           : atari->line_time - MIN(atari->line_cycle - since, INTERRUPT_LATENCY));
        m6502_pause(cpu);
    }
}

void bus_run_devices(struct atari *atari, uint64_t now)
{
    uint64_t wake = sio_run(atari, now);

    if (wake < atari->wake)
        m6502_pause(&atari->cpu);
    atari->wake = wake;
    update_irq(atari, now);
}

void bus_update_triggers(struct atari *atari)
{
    const uint8_t *joysticks = atari->machine.inputs.joysticks;

    gtia_set_triggers(&atari->gtia,
                      (joysticks[0] & JOY_FIRE ? 1 : 0) | (joysticks[1] & JOY_FIRE ? 2 : 0) |
                          (cartridge_is_on(&atari->cartridge) ? 0 : CARTRIDGE_TRIGGER));
}

static void access_cartridge(struct atari *atari, uint16_t address, int value)
{
    if (cartridge_access(&atari->cartridge, (uint8_t)address, value)) {
        bus_disturb(atari, bus_cycle(atari));
        mmu_remap(atari);
        bus_update_triggers(atari);
    }
}

static inline uint8_t value_at(const struct atari *atari, uint16_t address, unsigned cycle)
{
    switch (address & 0xFF00) {
    case GTIA_BASE:
        return gtia_read(&atari->gtia, address & GTIA_MIRROR);
    case POKEY_BASE:
        return pokey_read(&atari->pokey, address & POKEY_MIRROR, atari->line_cycle + cycle);
    case PIA_BASE:
        return pia_peek(&atari->pia, address & PIA_MIRROR);
    case ANTIC_BASE:
        return antic_read(&atari->antic, address & ANTIC_MIRROR, cycle);
    default:
        return is_chip_address(address) ? OPEN_BUS : atari->cpu.memory[address];
    }
}

uint8_t bus_peek(const struct atari *atari, uint16_t address)
{
    return value_at(atari, address, bus_cycle(atari));
}

/* In place of a draw_to() that nothing needs: what that would fetch early must be so always. */
static void fetch_unshared(struct atari *atari, unsigned cycle)
{
    if (atari->antic.first_line || atari->shares_direct_pages)
        antic_fetch(&atari->antic, atari->cpu.memory, cycle);
}

static void update_hits(struct bus *bus, unsigned reg, unsigned cycle)
{
    if (bus->pixels != NULL ||
        (gtia_may_change_hits(&bus->atari->gtia, reg) && may_collide(bus->atari)))
        draw_to(bus, cycle, COLLISION_READ_DELAY);
    else
        fetch_unshared(bus->atari, cycle);
}

/* For the program's own reads. The OS's say nothing of what the program is waiting for. */
static inline void note_pokey_read(struct atari *atari, unsigned reg)
{
    if (reg == POKEY_KBCODE)
        atari_keys_note_read(&atari->keyboard);
    if (reg == POKEY_KBCODE || reg == POKEY_SKSTAT)
        waiting_note_chip_read(atari);
}

/* Does what a read does besides giving a value. */
static inline void touch_chip(struct bus *bus, uint16_t address, unsigned cycle)
{
    struct atari *atari = bus->atari;
    uint64_t now = atari->line_cycle + cycle;

    switch (address & 0xFF00) {
    case GTIA_BASE:
        if ((address & GTIA_MIRROR) < GTIA_TRIG0)
            update_hits(bus, address & GTIA_MIRROR, cycle);
        else if (address >= SIGNAL_ENDED && address <= SIGNAL_STARTING)
            monitor_note_signal(atari, address);
        break;
    case POKEY_BASE:
        if (now >= atari->wake)
            bus_run_devices(atari, now);
        if (!atari->cpu.zone)
            note_pokey_read(atari, address & POKEY_MIRROR);
        break;
    case PIA_BASE:
        pia_note_read(&atari->pia, address & PIA_MIRROR);
        update_irq(atari, now);
        break;
    case CARTRIDGE_CONTROL:
        access_cartridge(atari, address, -1);
        break;
    default:
        break;
    }
}

uint8_t bus_read(void *context, uint16_t address)
{
    struct bus *bus = context;
    unsigned cycle = bus_catch_up(bus);

    if (address < GTIA_BASE)
        waiting_note_read(bus->atari, address);
    else
        touch_chip(bus, address, cycle);
    return value_at(bus->atari, address, cycle);
}

static bool is_free(const struct atari *atari, unsigned cycle)
{
    if (cycle == LINE_CYCLES)
        return !(atari->antic.request.fetches & FETCH_MISSILES);
    return bus_time_of(atari, cycle) != bus_time_of(atari, cycle + 1);
}

/* The halt takes hold a cycle late, so a write just before the release waits a whole line. */
static void write_wsync(struct atari *atari, unsigned cycle)
{
    struct m6502 *cpu = &atari->cpu;
    struct halt *halt = &atari->halt;
    uint64_t until =
        atari->line_cycle + WSYNC_RELEASE + (cycle + 1 >= WSYNC_RELEASE ? LINE_CYCLES : 0);

    /* The second write of an INC takes the cycle that the next instruction might have had. */
    halt->head_start = until != halt->until && is_free(atari, cycle + 1);
    halt->until = until;
    halt->since = cpu->time + 1;

    /* With nothing due before the release, the CPU need not even stop. */
    if (!cpu->writes_again && cycle + 1 < WSYNC_RELEASE && until < atari->wake &&
        (cpu->nmi_at & cpu->irq_at) == M6502_NEVER) {
        m6502_skip_to(cpu, bus_time_of(atari, WSYNC_RELEASE) - halt->head_start - 1);
        halt->until = 0;
    } else {
        m6502_pause(cpu);
    }
}

void bus_share_pages(struct atari *atari)
{
    const struct page_range wanted[] = { antic_font_pages(&atari->antic),
                                         antic_object_pages(&atari->antic) };

    if (memcmp(wanted, atari->shared, sizeof wanted) == 0)
        return;
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        mmu_share(atari, atari->shared[i], false);
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        mmu_share(atari, atari->shared[i] = wanted[i], true);
    atari->shares_direct_pages = (atari->cpu.pages[0] | atari->cpu.pages[1]) & PAGE_SHARED;
}

static void write_antic(struct bus *bus, unsigned reg, uint8_t value, unsigned cycle)
{
    struct atari *atari = bus->atari;
    uint8_t nmi_cycle = atari->antic.nmi_cycle;

    if (reg == ANTIC_WSYNC) {
        write_wsync(atari, cycle);
        return;
    }
    bus_disturb(atari, cycle + (reg == ANTIC_CHACTL || reg == ANTIC_CHBASE));
    if (reg == ANTIC_DMACTL || reg == ANTIC_HSCROL)
        draw_to(bus, cycle, 2 * GLYPH_DELAY);
    antic_write(&atari->antic, reg, value, cycle);
    bus_share_pages(atari);
    plan_line(atari);
    if (atari->antic.nmi_cycle != nmi_cycle)
        atari->cpu.nmi_at = atari->antic.nmi_cycle != 0 ? nmi_time(atari) : M6502_NEVER;
    m6502_pause(&atari->cpu);
}

static void write_gtia(struct bus *bus, unsigned reg, uint8_t value, unsigned cycle)
{
    struct atari *atari = bus->atari;

    /* A colour matters only to the picture. */
    if (!gtia_is_colour(reg))
        bus_disturb(atari, cycle);
    if (!gtia_is_colour(reg) || bus->pixels != NULL)
        draw_to(bus, cycle, gtia_write_delay(reg));
    else
        fetch_unshared(atari, cycle);
    gtia_write(&atari->gtia, reg, value);
    if (reg == GTIA_CONSOL)
        pokey_set_speaker(&atari->pokey, !(value & CONSOL_SPEAKER), atari->line_cycle + cycle);
}

static void write_pia(struct atari *atari, unsigned reg, uint8_t value, uint64_t now)
{
    uint8_t portb = pia_pins(&atari->pia, PIA_B);

    pia_write(&atari->pia, reg, value);
    if (pia_pins(&atari->pia, PIA_B) != portb) {
        bus_disturb(atari, bus_cycle(atari));
        mmu_remap(atari);
    }
    sio_set_command_line(atari, pia_line_is_low(&atari->pia, PIA_B), now);
    bus_run_devices(atari, now);
}

static inline void write_in_cycle(struct bus *bus, uint16_t address, uint8_t value, unsigned cycle)
{
    struct atari *atari = bus->atari;
    uint64_t now = atari->line_cycle + cycle;

    switch (address & 0xFF00) {
    case GTIA_BASE:
        write_gtia(bus, address & GTIA_MIRROR, value, cycle);
        break;
    case POKEY_BASE:
        pokey_write(&atari->pokey, address & POKEY_MIRROR, value, now);
        bus_run_devices(atari, now);
        break;
    case PIA_BASE:
        write_pia(atari, address & PIA_MIRROR, value, now);
        break;
    case ANTIC_BASE:
        write_antic(bus, address & ANTIC_MIRROR, value, cycle);
        break;
    case CARTRIDGE_CONTROL:
        access_cartridge(atari, address, value);
        break;
    default:
        bus_disturb(atari, cycle);
        mmu_store(atari, address, value);
        break;
    }
}

void bus_write(void *context, uint16_t address, uint8_t value)
{
    write_in_cycle(context, address, value, bus_catch_up(context));
}

void bus_poke(struct atari *atari, uint16_t address, uint8_t value)
{
    write_in_cycle(&(struct bus){ .atari = atari }, address, value, bus_cycle(atari));
}
