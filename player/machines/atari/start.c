/*
 * Builds a machine from its ROM and media, and boots it.
 *
 * Built-in BASIC takes 8K from a program, so it is fitted only where it is wanted: for a BASIC
 * program, and for a disk that proves to start one. Such a disk is booted twice. If the second
 * boot, with BASIC, runs no program by itself, the first machine is the one that is kept.
 */
#include <string.h>

#include "common/atari_basic/program.h"
#include "common/base/path.h"
#include "common/disk/basic_starter.h"
#include "common/media/xex.h"
#include "player/machines/atari/atari.h"

#define LINE_NUMBER_DIGITS 5

/* Spreads seeds over the long noise generator's period. */
#define SEED_STRIDE 7919

/* The bytes that will follow the state, and the parts of the state that refer to them. */
struct atari_media {
    struct buf tail;
    struct cartridge cartridge;
    struct basic_entry cartridge_entry;
    struct disk_drive drives[DRIVE_COUNT];
    struct xex_loader loader;
    uint32_t extended;
    bool is_basic;    /* the program itself */
    bool holds_basic; /* the first disk, by the look of it */
};

static uint32_t tail_offset(const struct atari_media *media)
{
    return (uint32_t)(sizeof(struct atari_monitor) + media->tail.len);
}

static bool add_cartridge(struct atari_media *media, struct named_bytes file, struct diag *diag)
{
    struct bytes rom;

    if (media->cartridge.scheme != CARTRIDGE_NONE) {
        diag_file_error(diag, STATUS_USAGE, file.name, "there is already a cartridge in the slot");
        return false;
    }
    if (!cartridge_read(&media->cartridge, file, &rom, diag))
        return false;
    media->cartridge.offset = tail_offset(media);
    buf_add(&media->tail, rom.data, rom.len);
    return true;
}

static void mount(struct atari_media *media, size_t unit, const struct disk *disk)
{
    media->drives[unit] = (struct disk_drive){ .offset = tail_offset(media),
                                               .geometry = disk->geometry,
                                               .wanted = disk->geometry,
                                               .sectors_present = disk->sectors_present,
                                               .write_protected = disk->write_protected };
    buf_add(&media->tail, disk->data.data, disk_data_size(disk->geometry));
}

/* Only a hint, to spare most disks their second boot. In every file system a file starts a sector.
 */
static bool may_hold_basic(const struct disk *disk)
{
    for (uint32_t sector = 1; sector <= disk->geometry.sector_count; sector++) {
        struct bytes start = { disk_sector(disk, sector), DISK_BOOT_SECTOR_SIZE };
        size_t digits = 0;

        while (digits < LINE_NUMBER_DIGITS && is_digit(start.data[digits]))
            digits++;
        if (atari_program_is_recognised(start) || (digits > 0 && start.data[digits] == ' '))
            return true;
    }
    return false;
}

static bool add_disk(struct atari_media *media, size_t unit, struct named_bytes file,
                     struct diag *diag)
{
    struct disk disk = { 0 };
    bool ok = disk_read(&disk, file.bytes, file.name, diag);

    if (ok)
        mount(media, unit, &disk);
    media->holds_basic |= ok && unit == 0 && may_hold_basic(&disk);
    disk_free(&disk);
    return ok;
}

static bool add_program(struct atari_media *media, const struct machine_setup *setup,
                        struct diag *diag)
{
    struct disk disk = { 0 };

    media->loader.first = tail_offset(media);

    bool ok = xex_loader_prepare(&media->loader, setup, &disk, &media->tail, diag);
    media->loader.end = tail_offset(media);
    if (ok)
        mount(media, 0, &disk);
    disk_free(&disk);
    return ok;
}

static bool add_basic(struct atari_media *media, const struct machine_setup *setup,
                      struct diag *diag)
{
    struct disk disk = { 0 };
    bool ok = atari_make_disk(&disk, setup, diag);

    if (ok)
        mount(media, 0, &disk);
    disk_free(&disk);
    media->is_basic = true;
    return ok;
}

static bool is_cartridge(struct named_bytes file)
{
    return file.name != NULL &&
           (cartridge_has_signature(file.bytes) || path_has_ending(file.name, ".car"));
}

static bool is_program(struct named_bytes file)
{
    if (xex_has_signature(file.bytes) || disk_is_image(file.bytes))
        return xex_has_signature(file.bytes);
    return path_has_ending(file.name, ".xex");
}

static bool add_media(struct atari_media *media, const struct machine_setup *setup,
                      struct diag *diag)
{
    if (basic_form_of(setup->media.bytes) != BASIC_NONE && !disk_is_image(setup->media.bytes))
        return add_basic(media, setup, diag);
    if (setup->file_count > 0 && (setup->media.name == NULL || !is_program(setup->media))) {
        diag_file_error(diag, STATUS_USAGE, setup->media.name,
                        "only a bare program can be given a folder; put the files on a disk");
        return false;
    }
    if (setup->media.name == NULL)
        return true;
    if (is_cartridge(setup->media))
        return add_cartridge(media, setup->media, diag);
    if (is_program(setup->media))
        return add_program(media, setup, diag);
    return add_disk(media, 0, setup->media, diag);
}

static bool add_ram(struct atari_media *media, unsigned ram_kb, struct diag *diag)
{
    if (ram_kb == 128) {
        media->extended = tail_offset(media);
        buf_fill(&media->tail, 0, EXTENDED_SIZE);
    } else if (ram_kb != 0 && ram_kb != 64) {
        diag_file_error(diag, STATUS_USAGE, NULL, "the Atari has 64K or 128K of RAM, not %uK",
                        ram_kb);
        return false;
    }
    return true;
}

static bool gather(struct atari_media *media, const struct machine_setup *setup, struct diag *diag)
{
    bool ok = setup->rom.name == NULL || setup->rom.bytes.len == ROM_SIZE;

    if (!ok)
        diag_file_error(diag, STATUS_BAD_INPUT, setup->rom.name,
                        "an XL's OS ROM is %d bytes, not %zu", ROM_SIZE, setup->rom.bytes.len);
    ok &= add_ram(media, setup->ram_kb, diag);
    ok &= setup->cart.name == NULL || add_cartridge(media, setup->cart, diag);
    ok &= add_media(media, setup, diag);
    for (size_t i = 0; i < COUNT_OF(setup->drives); i++)
        ok &= setup->drives[i].name == NULL || add_disk(media, i + 1, setup->drives[i], diag);
    return ok;
}

static struct atari_monitor *assemble(const struct atari_media *media, bool with_basic)
{
    size_t size = tail_offset(media) + (with_basic ? BASIC_ROM_SIZE : 0);
    struct atari_monitor *monitor = memory_alloc(size);
    struct atari *atari = &monitor->atari;

    atari->machine.family = &atari_family;
    atari->machine.size = size;
    if (media->tail.len != 0)
        memcpy(monitor + 1, media->tail.data, media->tail.len);
    atari->cartridge = media->cartridge;
    memcpy(atari->sio.drives, media->drives, sizeof media->drives);
    atari->mmu.extended = media->extended;
    monitor->loader = media->loader;
    monitor->basic.entry = media->cartridge_entry;
    if (with_basic) {
        atari->mmu.basic = tail_offset(media);
        memcpy(atari_bytes(atari, atari->mmu.basic), player_atari_basic_rom, BASIC_ROM_SIZE);
        monitor->basic.entry = (struct basic_entry){ BASIC_STATEMENT, NXTSTD };
    }
    monitor->has_own_basic = with_basic || (atari->cartridge.size == BASIC_ROM_SIZE &&
                                            memcmp(atari_bytes(atari, atari->cartridge.offset),
                                                   player_atari_basic_rom, BASIC_ROM_SIZE) == 0);
    atari->machine.lacks_basic = monitor->basic.entry.address == 0;
    return monitor;
}

static struct atari_monitor *boot(const struct atari_media *media,
                                  const struct machine_setup *setup, bool awaits_basic)
{
    bool is_asked_for = setup->model != NULL && strcmp(setup->model, ATARI_WITH_BASIC) == 0;
    bool has_cartridge = media->cartridge.scheme != CARTRIDGE_NONE;
    bool is_for_basic = awaits_basic || is_asked_for;
    struct atari_monitor *monitor = assemble(media, is_for_basic && !has_cartridge);
    bool own_rom = setup->rom.name == NULL;
    const uint8_t *os = is_for_basic ? player_atari_os_for_basic : player_atari_os_rom;

    atari_power_on(&monitor->atari, own_rom ? os : setup->rom.bytes.data,
                   setup->video == VIDEO_PAL);
    monitor->outcome.own_rom = own_rom;
    atari_boot(monitor, awaits_basic);
    return monitor;
}

/* After a plain boot. A cartridge's BASIC boots again too, to get the same OS as ours would. */
static bool may_need_basic(const struct atari_media *media, const struct atari_monitor *plain)
{
    if (media->cartridge.scheme != CARTRIDGE_NONE && media->cartridge_entry.address == 0)
        return false;
    if (plain->started)
        return plain->basic.started_itself;
    return media->holds_basic || plain->outcome.status.activity == ACTIVITY_BEYOND;
}

static struct atari_monitor *boot_as_needed(const struct atari_media *media,
                                            const struct machine_setup *setup)
{
    struct atari_monitor *plain = boot(media, setup, media->is_basic);

    if (media->is_basic || !may_need_basic(media, plain))
        return plain;

    struct atari_monitor *trial = boot(media, setup, true);
    bool has_failed_to_run = trial->atari.runs_basic && atari_is_over(trial);
    bool needs_basic = trial->basic.started_itself || has_failed_to_run;

    free(needs_basic ? plain : trial);
    return needs_basic ? trial : plain;
}

static struct atari_monitor *switch_on(const struct machine_setup *setup,
                                       struct basic_entry cartridge_entry, struct diag *diag)
{
    struct atari_media media = { .cartridge_entry = cartridge_entry };
    struct atari_monitor *monitor =
        gather(&media, setup, diag) ? boot_as_needed(&media, setup) : NULL;

    buf_free(&media.tail);
    return monitor;
}

struct atari_monitor *atari_switch_on(const struct machine_setup *setup, struct diag *diag)
{
    return switch_on(setup, (struct basic_entry){ 0 }, diag);
}

struct machine *atari_start(const struct machine_setup *setup, struct diag *diag)
{
    if (setup->rom.name != NULL && !atari_probe_os(setup->rom, diag))
        return NULL;

    struct named_bytes cartridge = is_cartridge(setup->media) ? setup->media : setup->cart;
    struct atari_monitor *monitor = switch_on(setup, atari_probe_basic(cartridge), diag);
    if (monitor == NULL)
        return NULL;
    if (setup->seed >= 0)
        pokey_seed(&monitor->atari.pokey, (uint64_t)setup->seed * SEED_STRIDE,
                   monitor->atari.line_cycle);
    return &monitor->atari.machine;
}
