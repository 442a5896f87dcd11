/*
 * Switches the ZX80 on, and does what its owner would: LOAD, and then RUN or GO TO 0.
 *
 * A file does not say which. RUN erases the saved variables, which is right if they are only left
 * over from a run. So the listing is read from the top for each: `10 LET A=1` sets A before any
 * use, and A can go; `10 PRINT A` reads it first, and GO TO keeps it.
 */
#include <string.h>

#include "common/zx80/image.h"
#include "player/machines/zx80/firmware/firmware.h"
#include "player/machines/zx80/run.h"

static const struct zx80_model model = {
    .family = &zx80_family,
    .pal_frame_cycles = 64167,
    .ntsc_frame_cycles = 54231,
    .rom_size = ZX80_ROM_SIZE,
    .font = ZX80_FONT,
    .ppc = ZX80_PPC,
    .flagx = ZX80_FLAGX,
    .meanings = zx80_meanings,
    .install_firmware = zx80_firmware_install,
    .install_original = zx80_install_original,
    .run_board = zx80_board_run,
    .step_firmware = zx80_firmware_step,
    .watch_original = zx80_watch_original,
    .watch_machine_code = zx80_watch_machine_code,
    .watch_end_frame = zx80_watch_end_frame,
    .keys_down = zx80_keys_down,
    .digest = zx80_digest,
};

/* A walk down the listing, looking for one saved variable. */
struct variable_search {
    struct bytes program, variable;
    size_t at;
};

enum variable_use {
    UNUSED,
    SET,
    READ, /* a line that does both reads first */
};

static unsigned here(const struct variable_search *s)
{
    return s->at < s->program.len ? s->program.data[s->at] : ZX80_NEWLINE;
}

/* As its name shows it: a FOR variable is a number. */
static unsigned kind_of(struct bytes variable)
{
    unsigned kind = variable.data[0] & ZX80_KIND_MASK;
    return kind == ZX80_KIND_LOOP ? ZX80_KIND_NUMBER : kind;
}

static bool has_long_name(struct bytes variable, struct bytes name)
{
    if (variable.len != name.len + sizeof(uint16_t))
        return false;
    for (size_t i = 1; i < name.len; i++) {
        if (variable.data[i] % ZX80_INVERSE != name.data[i])
            return false;
    }
    return true;
}

/* Passes a name, and returns whether it is the variable's. */
static bool pass_name(struct variable_search *s)
{
    struct bytes name = { s->program.data + s->at, 0 };
    for (; zx80_is_alphanumeric(here(s)); s->at++)
        name.len++;
    unsigned kind = here(s) == ZX80_DOLLAR ? ZX80_KIND_STRING
                    : here(s) == ZX80_OPEN ? ZX80_KIND_ARRAY
                    : name.len > 1         ? ZX80_KIND_LONG_NAME
                                           : ZX80_KIND_NUMBER;
    if (kind != kind_of(s->variable) || name.data[0] != zx80_variable_letter(s->variable.data[0]))
        return false;
    /* Any other long name is a function's. */
    return kind == ZX80_KIND_LONG_NAME ? has_long_name(s->variable, name) : name.len == 1;
}

static bool sets(unsigned keyword, struct bytes variable)
{
    if (kind_of(variable) == ZX80_KIND_ARRAY)
        return keyword == ZX80_DIM;
    return keyword == ZX80_LET || keyword == ZX80_INPUT || keyword == ZX80_FOR;
}

static enum variable_use pass_line(struct variable_search *s)
{
    enum variable_use use = UNUSED;
    unsigned previous = ZX80_SPACE;
    bool in_string = false;
    bool in_remark = false;
    s->at += ZX80_LINE_NUMBER_SIZE;
    for (unsigned code; (code = here(s)) != ZX80_NEWLINE;) {
        if (!zx80_is_letter(code) || in_string || in_remark) {
            in_string ^= code == ZX80_QUOTE;
            in_remark = in_remark || (code == ZX80_REM && !in_string);
            s->at++;
        } else if (pass_name(s) && use != READ) {
            use = sets(previous, s->variable) ? SET : READ;
        }
        previous = code != ZX80_SPACE ? code : previous;
    }
    s->at++;
    return use;
}

/* An array that BASIC makes but never touches holds bytes for machine code. */
static bool is_left_over(struct bytes program, struct bytes variable)
{
    struct variable_search s = { program, variable, 0 };
    bool is_made = false;
    while (s.at < program.len) {
        enum variable_use use = pass_line(&s);
        if (use == READ)
            return is_made;
        if (use == SET && kind_of(variable) != ZX80_KIND_ARRAY)
            return true;
        is_made = is_made || use == SET;
    }
    return false;
}

/* Whether the program uses any saved variable before it sets it. */
static bool needs_its_variables(const struct zx80_image *image)
{
    struct bytes rest = { image->variables.data, image->variables.len - 1 };
    for (struct bytes variable; zx80_take_variable(&rest, &variable);) {
        if (!is_left_over(image->program, variable))
            return true;
    }
    return rest.len > 0;
}

/* Whether its first line starts with an opcode, which the Z80 runs as it draws the listing. */
static bool starts_itself(const struct zx80_image *image)
{
    return image->program.len > ZX80_LINE_NUMBER_SIZE &&
           zx80_is_opcode(image->program.data[ZX80_LINE_NUMBER_SIZE]);
}

/* As keywords, W is LOAD, G is GO TO and R is RUN. */
static void load_and_run(struct zx80 *m, bool keeps_variables)
{
    if (zx80_type_command(m, "W") && zx80_type_command(m, keeps_variables ? "G0" : "R"))
        zx80_await_command(m);
}

/* LOAD ends with a listing, which machine code in a REM can crash. This one starts past the end. */
static void hide_listing(struct zx80 *m)
{
    put_le16(&m->board.tape[ZX80_E_PPC - ZX80_RAM], ZX80_LINE_LIMIT - 1);
    put_le16(&m->board.tape[ZX80_S_TOP - ZX80_RAM], ZX80_LINE_LIMIT - 1);
}

/* Leaves no trace of hide_listing(), or of how long the typing took. FRAMES gets the seed for
 * RANDOMISE. */
static void set_system_variables(struct zx80 *m, long seed)
{
    static const enum zx80_address from_file[] = { ZX80_E_PPC, ZX80_S_TOP, ZX80_FRAMES };
    for (size_t i = 0; i < COUNT_OF(from_file); i++)
        zx80_set_word(m, from_file[i], get_le16(&m->board.tape[from_file[i] - ZX80_RAM]));
    if (seed >= 0) {
        zx80_set_word(m, ZX80_SEED, (unsigned)seed);
        zx80_set_word(m, ZX80_FRAMES, (unsigned)seed);
    }
}

static bool start_program(struct zx80 *m, const struct machine_setup *setup,
                          const struct zx80_image *image, struct diag *diag)
{
    m->board.tape_len = zx80_image_size(image);
    memcpy(m->board.tape, image->system.data, m->board.tape_len);
    if (!starts_itself(image))
        hide_listing(m);
    load_and_run(m, needs_its_variables(image));
    memcpy(m->board.tape, image->system.data, ZX80_SYSTEM_SIZE);

    if (m->watch.is_interpreting || zx80_has_stopped(m)) {
        if (!m->board.in_program)
            set_system_variables(m, setup->seed);
        return true;
    }
    zx80_report_hang(&model, setup, diag);
    return false;
}

/* Under a ROM that does not keep the original's addresses, any verdict would be a guess. */
static bool can_follow(const struct machine_setup *setup, struct diag *diag)
{
    /* clang-format off */
    static const uint8_t program[] = {
        0, 1, ZX80_INPUT, ZX80_A, ZX80_NEWLINE,
        0, 2, ZX80_PRINT, ZX80_A, ZX80_NEWLINE,
        0, 3, ZX80_IF, ZX80_A, ZX80_THEN, ZX80_RETURN, ZX80_NEWLINE,
        ZX80_VARIABLES_END,
    };
    /* clang-format on */
    uint8_t file[ZX80_SYSTEM_SIZE + sizeof program] = { 0 };
    zx80_image_system(file, sizeof program - 1, 1);
    memcpy(file + ZX80_SYSTEM_SIZE, program, sizeof program);

    struct diag quiet = { 0 };
    struct zx80_image image;
    struct zx80 *m = zx80_switch_on(&model, sizeof *m, setup, 1);
    bool ok = zx80_image_read(&image, NULL, (struct bytes){ file, sizeof file }, &quiet) &&
              start_program(m, &(struct machine_setup){ .seed = -1 }, &image, &quiet) &&
              zx80_passes_probes(m);
    if (!ok)
        zx80_report_strange_rom(&model, setup, diag);
    free(m);
    return ok;
}

struct machine *zx80_start(const struct machine_setup *setup, struct diag *diag)
{
    unsigned ram_kb = setup->ram_kb != 0 ? setup->ram_kb : ZX80_MAX_RAM / 1024;
    const char *name = setup->media.name;
    struct zx80_image image;
    struct zx80 *m = NULL;
    if (zx80_check_setup(&model, setup, ram_kb, diag) &&
        zx80_image_read(&image, name, setup->media.bytes, diag) &&
        zx80_check_size(&model, name, zx80_image_size(&image),
                        zx80_image_limit((size_t)ram_kb * 1024), ram_kb, diag) &&
        (setup->rom.name == NULL || can_follow(setup, diag))) {
        m = zx80_switch_on(&model, sizeof *m, setup, ram_kb);
        if (!start_program(m, setup, &image, diag)) {
            free(m);
            m = NULL;
        }
    }
    return m != NULL ? &m->board.machine : NULL;
}
