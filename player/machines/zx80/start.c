#include "player/machines/zx80/start.h"

#include <string.h>

#include "common/zx80/image.h"
#include "player/machines/zx80/core/watch.h"
#include "player/machines/zx80/firmware/firmware.h"
#include "player/machines/zx80/frame.h"
#include "player/machines/zx80/launch.h"
#include "player/machines/zx80/original.h"

#define PAL_FRAME_CYCLES 64167
#define NTSC_FRAME_CYCLES 54231

/* Emulated. A healthy file needs about two seconds. */
#define PATIENCE ((uint64_t)60 * ZX80_CLOCK_HZ)

static bool check_setup(const struct machine_setup *setup, unsigned ram_kb, struct diag *diag)
{
    struct bytes rom = setup->rom.bytes;
    if (ram_kb > ZX80_MAX_RAM / 1024 || (ram_kb & (ram_kb - 1)) != 0)
        diag_usage(diag, "a ZX80 has 1k, 2k, 4k, 8k or 16k of RAM");
    else if (setup->cart.name != NULL || setup->drives[0].name != NULL || setup->file_count > 0)
        diag_usage(diag, "a ZX80 has no cartridge slot or disk drive");
    else if (setup->rom.name != NULL && rom.len != ZX80_ROM_SIZE)
        diag_file_error(diag, STATUS_BAD_INPUT, setup->rom.name,
                        "this is not the ZX80's 4K ROM: it has %zu bytes, not %d", rom.len,
                        ZX80_ROM_SIZE);
    else
        return true;
    return false;
}

/* Runs until the firmware has dealt with the last key. False if it will never ask for more. */
static bool settle(struct zx80 *m, uint64_t deadline)
{
    while (zx80_typist_is_busy(&m->typist) || !m->watch.is_waiting) {
        if (zx80_now(m) > deadline || zx80_has_stopped(m))
            return false;
        zx80_run_editor_frame(m);
        if (m->in_program)
            return false;
    }
    return true;
}

/* Leaves NEWLINE about to be pressed. As keywords, W is LOAD, G is GO TO and R is RUN. */
static bool type_command(struct zx80 *m, const char *keys, uint64_t deadline)
{
    for (; settle(m, deadline); keys++) {
        if (*keys == '\0')
            return zx80_typist_add(&m->typist, zx80_keys_for(TYPE_ENTER));
        zx80_typist_add(&m->typist, zx80_keys_for((unsigned)zx80_glyph((uint8_t)*keys)));
    }
    return false;
}

static void load_and_run(struct zx80 *m, bool keeps_variables, uint64_t deadline)
{
    if (!type_command(m, "W", deadline) || !type_command(m, keeps_variables ? "G0" : "R", deadline))
        return;
    while (!m->watch.is_interpreting && !zx80_has_stopped(m) && zx80_now(m) <= deadline)
        zx80_run_editor_frame(m);
}

/* LOAD ends with a listing, which machine code in a REM can crash. This one starts past the end. */
static void hide_listing(struct zx80 *m)
{
    put_le16(&m->tape[ZX80_E_PPC - ZX80_RAM], ZX80_LINE_LIMIT - 1);
    put_le16(&m->tape[ZX80_S_TOP - ZX80_RAM], ZX80_LINE_LIMIT - 1);
}

/* Leaves no trace of that, or of how long the typing took. FRAMES gets the seed for RANDOMISE. */
static void set_system_variables(struct zx80 *m, long seed)
{
    static const enum zx80_address from_file[] = { ZX80_E_PPC, ZX80_S_TOP, ZX80_FRAMES };
    for (size_t i = 0; i < COUNT_OF(from_file); i++)
        zx80_set_word(m, from_file[i], get_le16(&m->tape[from_file[i] - ZX80_RAM]));
    if (seed >= 0) {
        zx80_set_word(m, ZX80_SEED, (unsigned)seed);
        zx80_set_word(m, ZX80_FRAMES, (unsigned)seed);
    }
}

static struct zx80 *switch_on(const struct machine_setup *setup, unsigned ram_kb)
{
    struct zx80 *m = memory_alloc(sizeof *m);
    m->is_pal = setup->video != VIDEO_NTSC;
    m->base = (struct machine){
        .family = &zx80_family,
        .size = sizeof *m,
        .clock_hz = ZX80_CLOCK_HZ,
        .cycles_per_frame = m->is_pal ? PAL_FRAME_CYCLES : NTSC_FRAME_CYCLES,
    };
    m->ram_mask = (uint16_t)(ram_kb * 1024 - 1);
    m->watch = (struct zx80_watch){ ACTIVITY_ENDED, .report = -1, .line = -1 };
    jumps_add(&m->jumps, JUMP_STATEMENT, 0, 0);
    z80_reset(&m->cpu);
    if (setup->rom.name != NULL)
        zx80_original_install(m, setup->rom.bytes.data);
    else
        zx80_firmware_install(m);
    return m;
}

static bool start_program(struct zx80 *m, const struct machine_setup *setup,
                          const struct zx80_image *image, struct diag *diag)
{
    m->tape_len = zx80_image_size(image);
    memcpy(m->tape, image->system.data, m->tape_len);
    if (!zx80_starts_itself(image))
        hide_listing(m);
    load_and_run(m, zx80_needs_its_variables(image), PATIENCE);
    memcpy(m->tape, image->system.data, ZX80_SYSTEM_SIZE);

    if (m->watch.is_interpreting || zx80_has_stopped(m)) {
        if (!m->in_program)
            set_system_variables(m, setup->seed);
        return true;
    }
    diag_file_error(diag, STATUS_BAD_INPUT, setup->media.name,
                    "the ZX80 hangs when it loads this: the file is damaged");
    return false;
}

/* Under a ROM that does not keep the original's addresses, any verdict would be a guess. */
static bool is_understood(const struct machine_setup *setup, struct diag *diag)
{
    struct diag quiet = { 0 };
    struct buf file = { 0 };
    struct zx80_image image;
    struct zx80 *m = switch_on(setup, 1);
    zx80_original_write_probe(&file);
    bool ok = zx80_image_read(&image, NULL, buf_bytes(&file), &quiet) &&
              start_program(m, &(struct machine_setup){ .seed = -1 }, &image, &quiet) &&
              zx80_original_passes_probe(m);
    if (!ok)
        diag_file_error(diag, STATUS_HOST, setup->rom.name,
                        "this is no ZX80 ROM that the player can follow, since its routines are "
                        "not where Sinclair's are; leave out --rom to use the player's own");
    buf_free(&file);
    free(m);
    return ok;
}

static bool check_size(const char *name, const struct zx80_image *image, unsigned ram_kb,
                       struct diag *diag)
{
    size_t limit = zx80_image_limit((size_t)ram_kb * 1024);
    if (zx80_image_size(image) > limit)
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "the program is %zu bytes, and a %uK ZX80 can load at most %zu",
                        zx80_image_size(image), ram_kb, limit);
    return zx80_image_size(image) <= limit;
}

struct machine *zx80_start(const struct machine_setup *setup, struct diag *diag)
{
    unsigned ram_kb = setup->ram_kb != 0 ? setup->ram_kb : ZX80_MAX_RAM / 1024;
    const char *name = setup->media.name;
    struct zx80_image image;
    struct zx80 *m = NULL;
    if (check_setup(setup, ram_kb, diag) &&
        zx80_image_read(&image, name, setup->media.bytes, diag) &&
        check_size(name, &image, ram_kb, diag) &&
        (setup->rom.name == NULL || is_understood(setup, diag))) {
        m = switch_on(setup, ram_kb);
        if (!start_program(m, setup, &image, diag)) {
            free(m);
            m = NULL;
        }
    }
    return m != NULL ? &m->base : NULL;
}
