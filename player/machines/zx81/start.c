/*
 * Switches the ZX81 on, and does what its owner would: LOAD, and unless the file starts itself,
 * RUN. That would erase any variables that were saved with it, so such a file gets GOTO 0.
 */
#include "player/machines/zx81/start.h"

#include <string.h>

#include "common/zx81/image.h"
#include "player/machines/zx80/run.h"
#include "player/machines/zx81/firmware/firmware.h"

#define MOST_LOADING_FRAMES 50

static const struct zx80_model model = {
    .family = &zx81_family,
    .pal_frame_cycles = 64168,
    .ntsc_frame_cycles = 54232,
    .rom_size = ZX81_ROM_SIZE,
    .font = ZX81_FONT,
    .ppc = ZX81_PPC,
    .flagx = ZX81_FLAGX,
    .meanings = zx81_meanings,
    .install_firmware = zx81_firmware_install,
    .install_original = zx81_install_original,
    .run_board = zx81_board_run,
    .step_firmware = zx81_firmware_step,
    .watch_original = zx81_watch_original,
    .watch_machine_code = zx81_watch_machine_code,
    .watch_end_frame = zx81_watch_end_frame,
    .keys_down = zx81_keys_down,
    .digest = zx81_digest,
};

static struct zx81 *switch_on(const struct machine_setup *setup, unsigned ram_kb)
{
    struct zx80 *base = zx80_switch_on(&model, sizeof(struct zx81), setup, ram_kb);
    base->board.tv.has_steady_lines = true;
    return (struct zx81 *)base;
}

/* As keywords, J is LOAD, G is GOTO and R is RUN. */
static bool load(struct zx81 *m)
{
    if (!zx80_type_command(&m->base, "J\"\""))
        return false;
    zx80_await_command(&m->base);
    const struct machine *machine = &m->base.board.machine;
    for (unsigned frame = 0; frame < MOST_LOADING_FRAMES && machine->basic_loads == 0; frame++)
        zx80_run_editor_frame(&m->base);
    return machine->basic_loads > 0;
}

/* The command starts as a frame does, so that nothing depends on how long the typing took. */
static void run(struct zx81 *m, const char *command)
{
    if (!zx80_type_command(&m->base, command))
        return;
    zx80_await_command(&m->base);
    struct z80 *cpu = &m->base.board.cpu;
    if (m->base.board.makes_nmi) {
        cpu->ix = ZX81_DRAW_PICTURE;
        cpu->af_alt = (uint16_t)((1U - zx81_byte(m, ZX81_MARGIN)) << 8 | 0x81);
    }
}

static bool start_program(struct zx81 *m, const struct zx81_image *image, long seed)
{
    struct zx80_board *board = &m->base.board;
    board->tape_len = zx81_image_size(image);
    memcpy(board->tape, image->system.data, board->tape_len);
    if (!load(m))
        return false;
    unsigned frames = zx81_word(m, ZX81_FRAMES);
    if (!zx80_is_line_number(zx81_peek(m, zx81_word(m, ZX81_NXTLIN)) << 8U))
        run(m, image->variables.len > 1 ? "G0" : "R");

    /* RAND takes its seed from FRAMES, which crashes the machine if it counts down to 0. */
    zx81_set_word(m, ZX81_FRAMES, seed < 0 ? frames : seed % 0x8000 == 0 ? 0 : seed | 0x8000);
    if (seed >= 0)
        zx81_set_word(m, ZX81_SEED, (unsigned)seed);
    return m->base.watch.is_interpreting || zx80_has_stopped(&m->base);
}

/* Under a ROM that does not keep the original's addresses, any verdict would be a guess. */
static bool can_follow(const struct machine_setup *setup, struct diag *diag)
{
    /* clang-format off */
    static const uint8_t program[] = {
        0, 1, 3, 0, ZX81_INPUT, ZX81_A, ZX81_NEWLINE,
        0, 2, 3, 0, ZX81_PRINT, ZX81_A, ZX81_NEWLINE,
        0, 3, 5, 0, ZX81_IF, ZX81_A, ZX81_THEN, ZX81_RETURN, ZX81_NEWLINE,
    };
    /* clang-format on */
    struct buf file = { 0 };
    buf_fill(&file, 0, ZX81_SYSTEM_SIZE);
    buf_add(&file, program, sizeof program);
    zx81_add_display(&file, true);
    buf_add_byte(&file, ZX81_VARIABLES_END);
    zx81_image_system(file.data, sizeof program, 1 + ZX81_ROWS, 1);

    struct zx81_image image;
    struct zx81 *m = switch_on(setup, 1);
    bool ok = zx81_image_read(&image, NULL, buf_bytes(&file), &(struct diag){ 0 }) &&
              start_program(m, &image, -1) && zx80_passes_probes(&m->base);
    if (!ok)
        zx80_report_strange_rom(&model, setup, diag);
    free(m);
    buf_free(&file);
    return ok;
}

static bool fits_a_pack(const char *name, const struct zx81_image *image, struct diag *diag)
{
    bool fits = zx81_image_size(image) <= zx81_image_limit(ZX81_MAX_RAM);
    if (!fits)
        diag_file_error(diag, STATUS_HOST, name,
                        "the program is %zu bytes and needs more than 16K, which is not emulated",
                        zx81_image_size(image));
    return fits;
}

struct machine *zx81_start(const struct machine_setup *setup, struct diag *diag)
{
    bool is_timex = setup->model != NULL && strcmp(setup->model, "ts1000") == 0;
    unsigned ram_kb = setup->ram_kb != 0 ? setup->ram_kb : is_timex ? 2 : ZX81_MAX_RAM / 1024;
    struct machine_setup wanted = *setup;
    if (is_timex && setup->video == VIDEO_DEFAULT)
        wanted.video = VIDEO_NTSC;

    const char *name = setup->media.name;
    struct zx81_image image;
    if (!zx80_check_setup(&model, setup, ram_kb, diag) ||
        !zx81_image_read(&image, name, setup->media.bytes, diag) ||
        !fits_a_pack(name, &image, diag) ||
        !zx80_check_size(&model, name, zx81_image_size(&image),
                         zx81_image_limit((size_t)ram_kb * 1024), ram_kb, diag) ||
        (setup->rom.name != NULL && !can_follow(setup, diag)))
        return NULL;
    struct zx81 *m = switch_on(&wanted, ram_kb);
    if (start_program(m, &image, setup->seed))
        return &m->base.board.machine;
    zx80_report_hang(&model, setup, diag);
    free(m);
    return NULL;
}
