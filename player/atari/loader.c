#include "player/atari/addresses.h"
#include "player/atari/bus.h"

#define BOOT_CONTINUATION (BOOT_AREA + 6)

/* The loader's routines are watched addresses where no memory is. */
enum {
    ROUTINE_INIT = 0xD7F0,
    ROUTINE_LOAD_MORE,
    ROUTINE_END,
};

uint16_t loader_pack(const struct xex *xex, struct buf *segments)
{
    for (size_t i = 0; i < xex->segments.count; i++) {
        const struct xex_segment *segment = &xex->segments.items[i];

        buf_add_le16(segments, segment->first);
        buf_add_le16(segments, segment->last);
        buf_add(segments, segment->data, segment->last - segment->first + 1U);
    }
    if (xex->segments.count == 0 || xex_sets(xex, XEX_RUNAD) || xex_sets(xex, XEX_INITAD))
        return 0;
    return xex->segments.items[0].first;
}

void loader_make_disk(struct disk *disk)
{
    disk_new(disk, (struct disk_geometry){ DISK_BOOT_SECTOR_SIZE, DISK_STANDARD_SECTORS });

    uint8_t *header = disk_sector(disk, 1);
    header[1] = 1;
    put_le16(&header[2], BOOT_AREA);
    put_le16(&header[4], ROUTINE_INIT);
}

void loader_power_on(struct atari *atari)
{
    static const uint16_t watched[] = { BOOT_CONTINUATION, ROUTINE_INIT, ROUTINE_LOAD_MORE,
                                        ROUTINE_END };

    for (size_t i = 0; i < COUNT_OF(watched) && atari->loader.end != 0; i++)
        m6502_watch(&atari->cpu, watched[i], true);
}

static void load_segment(struct atari *atari)
{
    const uint8_t *segment = atari_bytes(atari, atari->loader.next);
    unsigned first = get_le16(segment), count = get_le16(&segment[2]) - first + 1;

    for (unsigned i = 0; i < count; i++)
        bus_poke(atari, (uint16_t)(first + i), segment[4 + i]);
    atari->loader.next += 4 + count;
}

/* Stops after a segment that sets INITAD, and calls that. */
static void load_more(struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;

    while (atari->loader.next < atari->loader.end) {
        put_le16(&cpu->memory[XEX_INITAD], ROUTINE_LOAD_MORE);
        load_segment(atari);
        if (atari_word(atari, XEX_INITAD) != ROUTINE_LOAD_MORE) {
            m6502_call(cpu, atari_word(atari, XEX_INITAD), ROUTINE_LOAD_MORE);
            return;
        }
    }
    m6502_call(cpu, atari_word(atari, XEX_RUNAD), ROUTINE_END);
    monitor_note_start(atari);
}

/* The OS calls DOSINI before it would start a cartridge, and again after every reset. */
static void initialise(struct atari *atari)
{
    uint8_t *memory = atari->cpu.memory;

    if (atari->loader.booted) {
        m6502_return(&atari->cpu);
        return;
    }
    atari->loader.booted = true;
    memory[OS_BOOTED] = 1;
    memory[OS_COLDST] = 0;
    put_le16(&memory[OS_DOSVEC], ROUTINE_END);
    put_le16(&memory[XEX_RUNAD], atari->loader.start != 0 ? atari->loader.start : ROUTINE_END);
    load_more(atari);
}

bool loader_arrive(struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;

    if (atari->loader.end == 0)
        return false;
    if (cpu->pc == BOOT_CONTINUATION && !atari->loader.booted) {
        m6502_watch(cpu, BOOT_CONTINUATION, false);
        m6502_set_flags(cpu, m6502_flags(cpu) & ~M6502_CARRY);
        m6502_return(cpu);
    } else if (cpu->pc == ROUTINE_INIT) {
        initialise(atari);
    } else if (cpu->pc == ROUTINE_LOAD_MORE) {
        load_more(atari);
    } else if (cpu->pc == ROUTINE_END) {
        monitor_note_end(atari);
        monitor_park(atari, PARKED_FOR_GOOD);
    } else {
        return false;
    }
    return true;
}
