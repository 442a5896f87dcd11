/* Builds a machine from its ROM and media, and boots it. A ROM of the user's is tried out first. */
#include <string.h>

#include "common/base/path.h"
#include "common/media/xex.h"
#include "player/machines/atari/atari.h"

#define PROBE_FRAMES 60

/* Spreads seeds over the long noise generator's period. */
#define SEED_STRIDE 7919

/* The bytes that will follow the state, and the parts of the state that refer to them. */
struct atari_media {
    struct buf tail;
    struct cartridge cartridge;
    struct disk_drive drives[DRIVE_COUNT];
    struct xex_loader loader;
    uint32_t extended;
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

static bool add_disk(struct atari_media *media, size_t unit, struct named_bytes file,
                     struct diag *diag)
{
    struct disk disk = { 0 };
    bool ok = disk_read(&disk, file.bytes, file.name, diag);

    if (ok)
        mount(media, unit, &disk);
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

static bool is_program(struct named_bytes file)
{
    if (xex_has_signature(file.bytes) || disk_is_image(file.bytes))
        return xex_has_signature(file.bytes);
    return path_has_ending(file.name, ".xex");
}

static bool add_media(struct atari_media *media, const struct machine_setup *setup,
                      struct diag *diag)
{
    if (setup->file_count > 0 && (setup->media.name == NULL || !is_program(setup->media))) {
        diag_file_error(diag, STATUS_USAGE, setup->media.name,
                        "only a bare program can be given a folder; put the files on a disk");
        return false;
    }
    if (setup->media.name == NULL)
        return true;
    if (cartridge_has_signature(setup->media.bytes) || path_has_ending(setup->media.name, ".car"))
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

static struct atari_monitor *assemble(const struct atari_media *media)
{
    struct atari_monitor *monitor = memory_alloc(tail_offset(media));
    struct atari *atari = &monitor->atari;

    atari->machine.family = &atari_family;
    atari->machine.size = tail_offset(media);
    if (media->tail.len != 0)
        memcpy(monitor + 1, media->tail.data, media->tail.len);
    atari->cartridge = media->cartridge;
    memcpy(atari->sio.drives, media->drives, sizeof media->drives);
    atari->mmu.extended = media->extended;
    monitor->loader = media->loader;
    return monitor;
}

struct atari_monitor *atari_switch_on(const struct machine_setup *setup, struct diag *diag)
{
    struct atari_media media = { 0 };
    struct atari_monitor *monitor = gather(&media, setup, diag) ? assemble(&media) : NULL;
    bool own_rom = setup->rom.name == NULL;

    buf_free(&media.tail);
    if (monitor != NULL) {
        atari_power_on(&monitor->atari, own_rom ? player_atari_os_rom : setup->rom.bytes.data,
                       setup->video == VIDEO_PAL);
        monitor->outcome.own_rom = own_rom;
        atari_boot(monitor);
    }
    return monitor;
}

/* A program that uses all that the monitor follows in an OS. */
/* clang-format off */
static const uint8_t probe_file[] = {
    0xFF, 0xFF, 0x00, 0x60, 0x19, 0x60, /* one segment, at $6000 */
    0xA0, 0x06, 0xA9, 'A',              /* ldy #6: the editor's put routine; lda #'A' */
    0x20, 0x0D, 0x60,                   /* jsr call */
    0xA0, 0x04, 0x20, 0x0D, 0x60,       /* ldy #4: its get routine; jsr call */
    0x60,                               /* rts */
    0xAA,                               /* call: tax */
    0xB9, 0x01, 0xE4, 0x48,             /* lda EDITRV+1,y; pha */
    0xB9, 0x00, 0xE4, 0x48,             /* lda EDITRV,y; pha */
    0x8A, 0xA2, 0x00, 0x60,             /* txa; ldx #0; rts */
};
/* clang-format on */

static bool comes_to(struct machine *machine, enum activity activity, struct buf *printed)
{
    for (unsigned i = 0; i < PROBE_FRAMES && machine_status(machine).activity != activity; i++)
        machine_step(machine, &(struct frame_output){ .printed = printed });
    return machine_status(machine).activity == activity;
}

/* For a machine that has booted the probe: what its OS fails to do, or NULL. */
static const char *probe_fault(struct atari_monitor *monitor)
{
    struct machine *machine = &monitor->atari.machine;
    struct buf printed = { 0 };
    const char *fault = NULL;

    if (!monitor->started)
        fault = "boot a disk";
    else if (!comes_to(machine, ACTIVITY_WANTS_LINE, &printed) ||
             strcmp(buf_str(&printed), "A") != 0)
        fault = "print and wait for a line through its table at $E400";
    else if (!machine->family->type(machine, TYPE_ENTER) ||
             !comes_to(machine, ACTIVITY_ENDED, &printed))
        fault = "read the keyboard";
    buf_free(&printed);
    return fault;
}

/* Under a ROM that the monitor cannot follow, any verdict would be a guess. */
static bool is_understood(struct named_bytes rom, struct diag *diag)
{
    struct machine_setup setup = { .rom = rom,
                                   .media = { "probe.xex", { probe_file, sizeof probe_file } } };
    struct atari_monitor *monitor = atari_switch_on(&setup, diag);
    const char *fault = monitor != NULL ? probe_fault(monitor) : NULL;

    if (fault != NULL)
        diag_file_error(diag, STATUS_HOST, rom.name,
                        "this is no XL operating system that the player can follow: it does not "
                        "%s; leave out --rom to use the player's own",
                        fault);

    bool ok = monitor != NULL && fault == NULL;
    free(monitor);
    return ok;
}

struct machine *atari_start(const struct machine_setup *setup, struct diag *diag)
{
    if (setup->rom.name != NULL && !is_understood(setup->rom, diag))
        return NULL;

    struct atari_monitor *monitor = atari_switch_on(setup, diag);
    if (monitor == NULL)
        return NULL;
    if (setup->seed >= 0)
        pokey_seed(&monitor->atari.pokey, (uint64_t)setup->seed * SEED_STRIDE,
                   monitor->atari.line_cycle);
    return &monitor->atari.machine;
}
