/* Builds a machine from its ROM and media, and boots it. */
#include <string.h>

#include "common/base/path.h"
#include "common/media/xex.h"
#include "player/machines/atari/boot.h"
#include "player/machines/atari/bus.h"
#include "player/machines/atari/os/rom.h"
#include "player/machines/atari/palette.h"

#define NTSC_CLOCK_HZ 1789772
#define PAL_CLOCK_HZ 1773447

/* Spreads seeds over the long noise generator's period. */
#define SEED_STRIDE 7919

/* What follows `struct atari`, and the parts of it that point there. */
struct parts {
    struct buf tail;
    struct cartridge cartridge;
    struct drive drives[DRIVE_COUNT];
    struct loader loader;
    uint32_t extended;
};

static uint32_t tail_offset(const struct parts *parts)
{
    return (uint32_t)(sizeof(struct atari) + parts->tail.len);
}

static bool add_cartridge(struct parts *parts, struct named_bytes file, struct diag *diag)
{
    struct bytes rom;

    if (parts->cartridge.scheme != CARTRIDGE_NONE) {
        diag_file_error(diag, STATUS_USAGE, file.name, "there is already a cartridge in the slot");
        return false;
    }
    if (!cartridge_read(&parts->cartridge, file, &rom, diag))
        return false;
    parts->cartridge.offset = tail_offset(parts);
    buf_add(&parts->tail, rom.data, rom.len);
    return true;
}

static void mount(struct parts *parts, size_t unit, const struct disk *disk)
{
    parts->drives[unit] = (struct drive){ .offset = tail_offset(parts),
                                          .geometry = disk->geometry,
                                          .wanted = disk->geometry,
                                          .sectors_present = disk->sectors_present,
                                          .write_protected = disk->write_protected };
    buf_add(&parts->tail, disk->data.data, disk_data_size(disk->geometry));
}

static bool add_disk(struct parts *parts, size_t unit, struct named_bytes file, struct diag *diag)
{
    struct disk disk = { 0 };
    bool ok = disk_read(&disk, file.bytes, file.name, diag);

    if (ok)
        mount(parts, unit, &disk);
    disk_free(&disk);
    return ok;
}

static bool add_program(struct parts *parts, const struct machine_setup *setup, struct diag *diag)
{
    struct disk disk = { 0 };

    parts->loader.first = tail_offset(parts);

    bool ok = loader_prepare(&parts->loader, setup, &disk, &parts->tail, diag);
    parts->loader.end = tail_offset(parts);
    if (ok)
        mount(parts, 0, &disk);
    disk_free(&disk);
    return ok;
}

static bool is_program(struct named_bytes media)
{
    if (xex_has_signature(media.bytes) || disk_is_image(media.bytes))
        return xex_has_signature(media.bytes);
    return path_has_ending(media.name, ".xex");
}

static bool add_media(struct parts *parts, const struct machine_setup *setup, struct diag *diag)
{
    if (setup->file_count > 0 && (setup->media.name == NULL || !is_program(setup->media))) {
        diag_file_error(diag, STATUS_USAGE, setup->media.name,
                        "only a bare program can be given a folder; put the files on a disk");
        return false;
    }
    if (setup->media.name == NULL)
        return true;
    if (cartridge_has_signature(setup->media.bytes) || path_has_ending(setup->media.name, ".car"))
        return add_cartridge(parts, setup->media, diag);
    if (is_program(setup->media))
        return add_program(parts, setup, diag);
    return add_disk(parts, 0, setup->media, diag);
}

static bool add_ram(struct parts *parts, unsigned ram_kb, struct diag *diag)
{
    if (ram_kb == 128) {
        parts->extended = tail_offset(parts);
        buf_fill(&parts->tail, 0, EXTENDED_SIZE);
    } else if (ram_kb != 0 && ram_kb != 64) {
        diag_file_error(diag, STATUS_USAGE, NULL, "the Atari has 64K or 128K of RAM, not %uK",
                        ram_kb);
        return false;
    }
    return true;
}

static bool check_rom(struct named_bytes rom, struct diag *diag)
{
    if (rom.name == NULL || rom.bytes.len == ROM_SIZE)
        return true;
    diag_file_error(diag, STATUS_BAD_INPUT, rom.name, "an XL's OS ROM is %d bytes, not %zu",
                    ROM_SIZE, rom.bytes.len);
    return false;
}

static bool gather(struct parts *parts, const struct machine_setup *setup, struct diag *diag)
{
    bool ok = check_rom(setup->rom, diag);

    ok &= add_ram(parts, setup->ram_kb, diag);
    ok &= setup->cart.name == NULL || add_cartridge(parts, setup->cart, diag);
    ok &= add_media(parts, setup, diag);
    for (size_t i = 0; i < COUNT_OF(setup->drives); i++)
        ok &= setup->drives[i].name == NULL || add_disk(parts, i + 1, setup->drives[i], diag);
    return ok;
}

static struct atari *assemble(const struct parts *parts)
{
    struct atari *atari = memory_alloc(tail_offset(parts));

    atari->machine.family = &atari_family;
    atari->machine.size = tail_offset(parts);
    if (parts->tail.len != 0)
        memcpy(atari + 1, parts->tail.data, parts->tail.len);
    atari->cartridge = parts->cartridge;
    memcpy(atari->sio.drives, parts->drives, sizeof parts->drives);
    atari->loader = parts->loader;
    atari->mmu.extended = parts->extended;
    return atari;
}

static void power_on(struct atari *atari, const struct machine_setup *setup)
{
    bool pal = setup->video == VIDEO_PAL, own_rom = setup->rom.name == NULL;

    atari->gtia.pal = pal;
    atari->antic.lines_per_frame = pal ? PAL_LINES : NTSC_LINES;
    atari->machine.clock_hz = pal ? PAL_CLOCK_HZ : NTSC_CLOCK_HZ;
    atari->machine.cycles_per_frame = atari->antic.lines_per_frame * LINE_CYCLES;
    atari->machine.joysticks = 2;
    palette_make(atari->palette, pal);
    memcpy(atari->mmu.rom, own_rom ? player_machines_atari_os_rom : setup->rom.bytes.data,
           ROM_SIZE);

    dma_reset(&atari->antic.dma);
    atari->line_end = bus_time_of(atari, LINE_CYCLES);
    pokey_power_on(&atari->pokey, atari->machine.clock_hz);
    mmu_power_on(atari);
    atari->outcome.own_rom = own_rom;
    monitor_power_on(atari);
    loader_power_on(atari);
    atari_keys_hold_option(atari, true);
    atari_reset(atari);
}

struct atari *atari_switch_on(const struct machine_setup *setup, struct diag *diag)
{
    struct parts parts = { 0 };
    struct atari *atari = gather(&parts, setup, diag) ? assemble(&parts) : NULL;

    buf_free(&parts.tail);
    if (atari != NULL) {
        power_on(atari, setup);
        atari_boot(atari);
    }
    return atari;
}

/* Under a ROM that the monitor cannot follow, any verdict would be a guess. */
static bool is_understood(struct named_bytes rom, struct diag *diag)
{
    struct machine_setup setup = { .rom = rom, .media = { "probe.xex", atari_probe } };
    struct atari *atari = atari_switch_on(&setup, diag);
    const char *fault = atari != NULL ? atari_probe_fault(atari) : NULL;

    if (fault != NULL)
        diag_file_error(diag, STATUS_HOST, rom.name,
                        "this is no XL operating system that the player can follow: it does not "
                        "%s; leave out --rom to use the player's own",
                        fault);

    bool ok = atari != NULL && fault == NULL;
    free(atari);
    return ok;
}

struct machine *atari_start(const struct machine_setup *setup, struct diag *diag)
{
    if (setup->rom.name != NULL && !is_understood(setup->rom, diag))
        return NULL;

    struct atari *atari = atari_switch_on(setup, diag);
    if (atari == NULL)
        return NULL;
    if (setup->seed >= 0)
        pokey_seed(&atari->pokey, (uint64_t)setup->seed * SEED_STRIDE, atari->line_cycle);
    return &atari->machine;
}
