/* Which machine to power on: the same names serve as options (--ram) and in scripts (set ram). */
#ifndef PLAYER_HOST_SETTINGS_H
#define PLAYER_HOST_SETTINGS_H

#include "common/host/tool.h"
#include "player/machine/machine.h"

enum setting {
    SETTING_MACHINE,
    SETTING_RAM,
    SETTING_VIDEO,
    SETTING_SEED,
    SETTING_ROM,   /* paths from here on */
    SETTING_EXROM, /* the Timex 2068's second ROM */
    SETTING_CART,
    SETTING_MAP,
    SETTING_FOLDER,
    SETTING_DRIVE, /* repeatable, and last: the second drive and up */
    SETTING_SLOTS = SETTING_DRIVE + DRIVE_COUNT - 1,
};

/* Indexed by enum setting; ends with NULL. */
extern const char *const setting_names[];

static inline bool setting_is_path(enum setting setting)
{
    return setting >= SETTING_ROM;
}

/* Each value is as the user wrote it, or NULL. */
struct settings {
    const char *values[SETTING_SLOTS];
    struct arguments rom_options, drive_options;
};

/* clang-format off */
#define SETTINGS_OPTIONS(s) \
    { "--machine", .text = &(s).values[SETTING_MACHINE] }, \
    { "--ram", .text = &(s).values[SETTING_RAM] }, \
    { "--video", .text = &(s).values[SETTING_VIDEO] }, \
    { "--seed", .text = &(s).values[SETTING_SEED] }, \
    { "--rom", .list = &(s).rom_options }, \
    { "--cart", .text = &(s).values[SETTING_CART] }, \
    { "--map", .text = &(s).values[SETTING_MAP] }, \
    { "--folder", .text = &(s).values[SETTING_FOLDER] }, \
    { "--drive", .list = &(s).drive_options }
/* clang-format on */

#define SETTINGS_HELP                                                                \
    "  --machine NAME    zx80, 48k, ts2068 or 800xl; by default the media decides\n" \
    "  --ram SIZE  --video pal|ntsc  --seed N  --map FILE (in place of MEDIA.map)\n" \
    "  --rom FILE        original firmware; twice for the 2068\n"                    \
    "  --cart FILE  --drive DISK  --folder DIR    Atari: cartridge, more drives, D:\n"

/* Call after parsing the options. Reports bad values; false after any error, even earlier. */
bool settings_finish_options(struct settings *settings, struct tool *tool);

/* NULL for a good value; otherwise what the setting takes. */
const char *setting_problem(struct arena *arena, enum setting setting, const char *value);

/* False when every drive is taken. */
bool settings_set(struct settings *settings, enum setting setting, const char *value);
void settings_override(struct settings *settings, const struct settings *stronger);

/* Fills in the RAM, video and seed from values that have been checked. */
void settings_apply(const struct settings *settings, struct machine_setup *setup);

#endif
