/* The steps by which a ZX80 or a ZX81 is checked, switched on and given its first commands. */
#include <string.h>

#include "player/machine/rom_probe.h"
#include "player/machines/zx80/run.h"

/* In emulated time. A healthy file starts in a few seconds. */
#define PATIENCE ((uint64_t)60 * ZX80_CLOCK_HZ)

bool zx80_check_setup(const struct zx80_model *model, const struct machine_setup *setup,
                      unsigned ram_kb, struct diag *diag)
{
    const char *title = model->family->title;
    size_t rom_size = setup->rom.bytes.len;
    if (ram_kb > ZX80_MAX_RAM / 1024 || (ram_kb & (ram_kb - 1)) != 0)
        diag_usage(diag, "a %s has 1k, 2k, 4k, 8k or 16k of RAM", title);
    else if (setup->cart.name != NULL || setup->drives[0].name != NULL || setup->file_count > 0)
        diag_usage(diag, "a %s has no cartridge slot or disk drive", title);
    else if (setup->rom.name != NULL && rom_size != model->rom_size)
        diag_file_error(diag, STATUS_BAD_INPUT, setup->rom.name,
                        "this is not the %s's %dK ROM: it has %zu bytes, not %d", title,
                        model->rom_size / 1024, rom_size, model->rom_size);
    else
        return true;
    return false;
}

bool zx80_check_size(const struct zx80_model *model, const char *name, size_t size, size_t limit,
                     unsigned ram_kb, struct diag *diag)
{
    if (size > limit)
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the program is %zu bytes, and a %uK %s can load at most %zu", size, ram_kb,
                        model->family->title, limit);
    return size <= limit;
}

void zx80_report_hang(const struct zx80_model *model, const struct machine_setup *setup,
                      struct diag *diag)
{
    diag_file_error(diag, STATUS_BAD_INPUT, setup->media.name,
                    "the %s hangs when it loads this: the file is damaged", model->family->title);
}

bool zx80_passes_probes(struct zx80 *m)
{
    static const struct rom_probe probes[] = {
        { "INPUT", "", ACTIVITY_WANTS_LINE, "", "", 1, -1 },
        { "an error", "5\n", ACTIVITY_FAILED, "7", "5\n", 3, 2 },
    };
    return rom_probe(&m->board.machine, probes, COUNT_OF(probes)) == NULL;
}

void zx80_report_strange_rom(const struct zx80_model *model, const struct machine_setup *setup,
                             struct diag *diag)
{
    diag_file_error(diag, STATUS_HOST, setup->rom.name,
                    "this is no %s ROM that the player can follow, since its routines are not "
                    "where Sinclair's are; leave out --rom to use the player's own",
                    model->family->title);
}

struct zx80 *zx80_switch_on(const struct zx80_model *model, size_t size,
                            const struct machine_setup *setup, unsigned ram_kb)
{
    struct zx80 *m = memory_alloc(size);
    m->model = model;
    m->board.is_pal = setup->video != VIDEO_NTSC;
    m->board.machine = (struct machine){
        .family = model->family,
        .size = size,
        .clock_hz = ZX80_CLOCK_HZ,
        .cycles_per_frame = m->board.is_pal ? model->pal_frame_cycles : model->ntsc_frame_cycles,
    };
    m->board.ram_mask = (uint16_t)(ram_kb * 1024 - 1);
    m->watch = (struct zx80_watch){ ACTIVITY_ENDED, .report = -1, .line = -1 };
    z80_note_jump(&m->board.jumps, JUMP_STATEMENT, 0, 0);
    z80_reset(&m->board.cpu);
    m->has_original_rom = setup->rom.name != NULL;
    if (m->has_original_rom)
        memcpy(m->board.rom, setup->rom.bytes.data, model->rom_size);
    (m->has_original_rom ? model->install_original : model->install_firmware)(m);
    return m;
}

/* Runs until the firmware has dealt with the last key. False if it will never ask for more. */
static bool settle(struct zx80 *m)
{
    while (zx80_typist_is_busy(&m->typist) || !m->watch.is_waiting) {
        if (zx80_now(m) > PATIENCE || zx80_has_stopped(m))
            return false;
        zx80_run_editor_frame(m);
        if (m->board.in_program)
            return false;
    }
    return true;
}

bool zx80_type_command(struct zx80 *m, const char *keys)
{
    const struct family *family = m->model->family;
    struct buf codes = { 0 };
    family->charset->read(keys, strlen(keys), &codes);
    bool is_typed = true;
    for (size_t i = 0; i <= codes.len && is_typed; i++)
        is_typed = settle(m) &&
                   family->type(&m->board.machine, i < codes.len ? codes.data[i] : TYPE_ENTER);
    buf_free(&codes);
    return is_typed;
}

void zx80_await_command(struct zx80 *m)
{
    while (!m->watch.is_interpreting && !zx80_has_stopped(m) && zx80_now(m) <= PATIENCE)
        zx80_run_editor_frame(m);
}
