#include "common/disk/boot.h"
#include "common/disk/build.h"
#include "common/media/xex.h"
#include "player/machines/atari/addresses.h"
#include "player/machines/atari/bus.h"

#define BOOT_CONTINUATION (BOOT_START + 6)
#define DOS_START BOOT_LOADER_END

/* The loader's routines are addresses with no memory, where the CPU stops as it would on a jam. */
enum {
    ROUTINE_INIT = 0xD7F0,
    ROUTINE_LOAD_MORE,
    ROUTINE_END,
};

/* Returns where to start a program that does not say. */
static uint16_t pack(const struct xex *xex, struct buf *segments)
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

static void make_bare_disk(struct disk *disk)
{
    disk_new(disk, (struct disk_geometry){ DISK_BOOT_SECTOR_SIZE, DISK_STANDARD_SECTORS });

    uint8_t *header = disk_sector(disk, 1);
    header[BOOT_SECTOR_COUNT] = 1;
    put_le16(&header[BOOT_ADDRESS], BOOT_START);
    put_le16(&header[BOOT_INIT], ROUTINE_INIT);
}

static bool make_dos_disk(struct disk *disk, const struct machine_setup *setup, struct diag *diag)
{
    struct disk_file *files = memory_alloc((setup->file_count + 1) * sizeof *files);

    for (size_t i = 0; i < setup->file_count; i++)
        files[i] = (struct disk_file){ setup->files[i].name, setup->files[i].bytes };

    bool ok = disk_for_program(disk, setup->media.bytes, setup->media.name, files,
                               setup->file_count, diag);
    free(files);
    return ok;
}

/* Only a program that is given files must have the DOS. */
bool loader_prepare(struct loader *loader, const struct machine_setup *setup, struct disk *disk,
                    struct buf *segments, struct diag *diag)
{
    struct diag quiet = { 0 };
    struct xex xex = { 0 };
    bool has_files = setup->file_count > 0;
    bool ok = xex_read(&xex, setup->media.bytes, setup->media.name, has_files ? &quiet : diag);

    loader->start = pack(&xex, segments);
    loader->broken_at = xex.has_broken_tail ? (uint32_t)xex.used : 0;
    xex_free(&xex);
    loader->takeover = DOS_START;
    if (has_files)
        return make_dos_disk(disk, setup, diag);
    if (ok && disk_program_leaves_room_for_dos(setup->media.bytes) &&
        make_dos_disk(disk, setup, &quiet))
        return true;
    disk_free(disk);
    make_bare_disk(disk);
    loader->takeover = BOOT_CONTINUATION;
    return ok;
}

void loader_power_on(struct atari *atari)
{
    struct loader *loader = &atari->loader;

    loader->next = loader->first;
    loader->booted = loader->has_run_code = false;
    if (loader->end != 0)
        m6502_watch(&atari->cpu, loader->takeover, true);
}

/* False if a part of it meets a cartridge, and not memory. */
static bool load_segment(struct atari *atari)
{
    const uint8_t *segment = atari_bytes(atari, atari->loader.next);
    unsigned first = get_le16(segment), count = get_le16(&segment[2]) - first + 1;

    for (unsigned at = first; at < first + count; at++) {
        if (at < ROM_START && !mmu_is_ram(atari, (uint16_t)at)) {
            outcome_note_bad_load(atari, "it does not fit: there is no RAM at $%04X", at);
            return false;
        }
        bus_poke(atari, (uint16_t)at, segment[4 + at - first]);
    }
    atari->loader.next += 4 + count;
    return true;
}

static bool was_loaded(struct atari *atari, uint16_t address)
{
    for (uint32_t at = atari->loader.first; at < atari->loader.next;) {
        const uint8_t *segment = atari_bytes(atari, at);
        unsigned first = get_le16(segment), last = get_le16(&segment[2]);

        if (address >= first && address <= last)
            return true;
        at += 4 + last - first + 1;
    }
    return false;
}

/* Until some of the program has run, there can be code only where it loaded some, or in a ROM. */
static void call_program(struct atari *atari, const char *vector, uint16_t address, uint16_t back)
{
    bool is_loaded = was_loaded(atari, address);

    m6502_call(&atari->cpu, address, back);
    if (!is_loaded && !atari->loader.has_run_code && address < CARTRIDGE_UPPER_HALF &&
        mmu_is_ram(atari, address))
        outcome_note_bad_load(atari, "its %s is $%04X, where it has loaded nothing", vector,
                              address);
    atari->loader.has_run_code |= is_loaded;
}

/* Stops after a segment that sets INITAD, and calls that. */
static void load_more(struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;

    while (atari->loader.next < atari->loader.end) {
        put_le16(&cpu->memory[XEX_INITAD], ROUTINE_LOAD_MORE);
        if (!load_segment(atari)) {
            monitor_park(atari, PARKED_FOR_GOOD);
            return;
        }
        if (atari_word(atari, XEX_INITAD) != ROUTINE_LOAD_MORE) {
            call_program(atari, "INITAD", atari_word(atari, XEX_INITAD), ROUTINE_LOAD_MORE);
            return;
        }
    }
    if (atari->loader.broken_at != 0) {
        outcome_note_bad_load(atari,
                              "loading has reached offset %u, where the file is damaged or cut off",
                              atari->loader.broken_at);
        monitor_park(atari, PARKED_FOR_GOOD);
        return;
    }
    call_program(atari, "RUNAD", atari_word(atari, XEX_RUNAD), ROUTINE_END);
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

/* The DOS sets itself up, and returns here instead. Without one, the boot goes on to DOSINI. */
static void take_over(struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;

    m6502_watch(cpu, atari->loader.takeover, false);
    m6502_set_flags(cpu, m6502_flags(cpu) & ~M6502_CARRY);
    m6502_return(cpu);
    if (atari->loader.takeover == DOS_START) {
        monitor_note_resident(atari, BOOT_BUILTIN_DOS_END);
        m6502_call(cpu, DOS_START, ROUTINE_INIT);
    }
}

bool loader_arrive(struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;

    if (atari->loader.end == 0)
        return false;
    if (cpu->pc == atari->loader.takeover && !atari->loader.booted && !cpu->jammed) {
        take_over(atari);
    } else if (cpu->pc == ROUTINE_INIT) {
        initialise(atari);
    } else if (cpu->pc == ROUTINE_LOAD_MORE) {
        load_more(atari);
    } else if (cpu->pc == ROUTINE_END) {
        outcome_note_end(atari);
        monitor_park(atari, PARKED_FOR_GOOD);
    } else {
        return false;
    }
    return true;
}
