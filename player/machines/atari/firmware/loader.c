/*
 * Loads a bare program. The OS boots a disk that is made for it, and the loader takes over as that
 * starts. It then copies segments in, and has the CPU call each INITAD and at last RUNAD. Those
 * calls return to addresses with no memory, where the CPU stops and the loader goes on.
 */
#include <stdio.h>

#include "common/disk/program_disk.h"
#include "common/media/xex.h"
#include "player/machines/atari/firmware/firmware.h"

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

bool atari_make_disk(struct disk *disk, const struct machine_setup *setup, struct diag *diag)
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
bool xex_loader_prepare(struct xex_loader *loader, const struct machine_setup *setup,
                        struct disk *disk, struct buf *segments, struct diag *diag)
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
        return atari_make_disk(disk, setup, diag);
    if (ok && disk_program_leaves_room_for_dos(setup->media.bytes) &&
        atari_make_disk(disk, setup, &quiet))
        return true;
    disk_free(disk);
    make_bare_disk(disk);
    loader->takeover = BOOT_CONTINUATION;
    return ok;
}

void xex_loader_power_on(struct xex_loader *loader, struct atari *atari)
{
    loader->next = loader->first;
    loader->booted = loader->has_run_code = false;
    if (loader->end != 0)
        m6502_watch(&atari->cpu, loader->takeover, true);
}

/* Returns false if a part of the segment meets a cartridge, and not memory. */
static bool load_segment(struct xex_loader *loader, struct atari *atari)
{
    const uint8_t *segment = atari_bytes(atari, loader->next);
    unsigned first = get_le16(segment), count = get_le16(&segment[2]) - first + 1;

    for (unsigned at = first; at < first + count; at++) {
        if (at < ROM_START && !mmu_is_ram(atari, (uint16_t)at)) {
            snprintf(loader->fault, sizeof loader->fault,
                     "it does not fit: there is no RAM at $%04X", at);
            return false;
        }
        atari_poke(atari, (uint16_t)at, segment[4 + at - first]);
    }
    loader->next += 4 + count;
    return true;
}

static bool was_loaded(struct xex_loader *loader, struct atari *atari, uint16_t address)
{
    for (uint32_t at = loader->first; at < loader->next;) {
        const uint8_t *segment = atari_bytes(atari, at);
        unsigned first = get_le16(segment), last = get_le16(&segment[2]);

        if (address >= first && address <= last)
            return true;
        at += 4 + last - first + 1;
    }
    return false;
}

/* Until some of the program has run, there can be code only where it loaded some, or in a ROM. */
static void call_program(struct xex_loader *loader, struct atari *atari, const char *vector,
                         uint16_t address, uint16_t back)
{
    bool is_loaded = was_loaded(loader, atari, address);

    m6502_call(&atari->cpu, address, back);
    if (!is_loaded && !loader->has_run_code && address < CARTRIDGE_UPPER_HALF &&
        mmu_is_ram(atari, address))
        snprintf(loader->fault, sizeof loader->fault,
                 "its %s is $%04X, where it has loaded nothing", vector, address);
    loader->has_run_code |= is_loaded;
}

/* Stops after a segment that sets INITAD, and calls that. */
static enum xex_loader_event load_more(struct xex_loader *loader, struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;

    while (loader->next < loader->end) {
        put_le16(&cpu->memory[XEX_INITAD], ROUTINE_LOAD_MORE);
        if (!load_segment(loader, atari)) {
            atari_park(atari, PARKED_FOR_GOOD);
            return LOADER_BUSY;
        }
        if (atari_word(atari, XEX_INITAD) != ROUTINE_LOAD_MORE) {
            call_program(loader, atari, "INITAD", atari_word(atari, XEX_INITAD), ROUTINE_LOAD_MORE);
            return LOADER_BUSY;
        }
    }
    if (loader->broken_at != 0) {
        snprintf(loader->fault, sizeof loader->fault,
                 "loading has reached offset %u, where the file is damaged or cut off",
                 loader->broken_at);
        atari_park(atari, PARKED_FOR_GOOD);
        return LOADER_BUSY;
    }
    call_program(loader, atari, "RUNAD", atari_word(atari, XEX_RUNAD), ROUTINE_END);
    return LOADER_STARTS_PROGRAM;
}

/* The OS calls DOSINI before it would start a cartridge, and again after every reset. */
static enum xex_loader_event initialise(struct xex_loader *loader, struct atari *atari)
{
    uint8_t *memory = atari->cpu.memory;

    if (loader->booted) {
        m6502_return(&atari->cpu);
        return LOADER_BUSY;
    }
    loader->booted = true;
    memory[OS_BOOTED] = 1;
    memory[OS_COLDST] = 0;
    put_le16(&memory[OS_DOSVEC], ROUTINE_END);
    put_le16(&memory[XEX_RUNAD], loader->start != 0 ? loader->start : ROUTINE_END);
    return load_more(loader, atari);
}

void atari_mark_resident(struct atari *atari, unsigned end)
{
    for (unsigned page = BOOT_START >> 8; page < end >> 8 && end <= EXTENDED_WINDOW; page++)
        atari->cpu.pages[page] |= M6502_FIRMWARE;
    m6502_jump(&atari->cpu, atari->cpu.pc);
}

/* The DOS sets itself up, and returns here instead. Without one, the boot goes on to DOSINI. */
static void take_over(struct xex_loader *loader, struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;

    m6502_watch(cpu, loader->takeover, false);
    m6502_set_flags(cpu, m6502_flags(cpu) & ~M6502_CARRY);
    m6502_return(cpu);
    if (loader->takeover == DOS_START) {
        atari_mark_resident(atari, BOOT_BUILTIN_DOS_END);
        m6502_call(cpu, DOS_START, ROUTINE_INIT);
    }
}

enum xex_loader_event xex_loader_arrive(struct xex_loader *loader, struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;

    loader->fault[0] = '\0';
    if (loader->end == 0)
        return LOADER_ELSEWHERE;
    if (cpu->pc == loader->takeover && !loader->booted && !cpu->jammed) {
        take_over(loader, atari);
        return LOADER_BUSY;
    }
    if (cpu->pc == ROUTINE_INIT)
        return initialise(loader, atari);
    if (cpu->pc == ROUTINE_LOAD_MORE)
        return load_more(loader, atari);
    if (cpu->pc != ROUTINE_END)
        return LOADER_ELSEWHERE;
    atari_park(atari, PARKED_FOR_GOOD);
    return LOADER_PROGRAM_ENDED;
}
