#include "player/machines/atari/boot.h"

#include <string.h>

#include "player/machine/screen.h"

/* A disk that sends no signal has loaded once its drive has been quiet for this long. */
#define QUIET_FRAMES 30
#define LONGEST_BOOT_FRAMES 1500

/* As many as DOS has. They hold a loader or a message, and seldom a whole program. */
#define FEW_BOOT_SECTORS 3

#define PROBE_FRAMES 60

#define DATA_DISK_HINT \
    "a disk of data goes in with --drive; 'atrtool create --boot' makes one that starts a program"

/* Without a disk to wait for, it is the cartridge's first instruction that counts. */
static bool has_booted(const struct atari *atari)
{
    uint64_t used = atari->sio.last_used;

    if (monitor_wants_host(atari))
        return true;
    if (used == 0)
        return atari->sio.drives[0].offset == 0 && atari->machine.program_cycles != 0;
    return atari->line_cycle - used > (uint64_t)QUIET_FRAMES * atari->machine.cycles_per_frame;
}

/* Such as "Error: No DOS" or "Not a boot disk". */
static bool is_refusal(const char *row)
{
    static const char *const denials[] = {
        "NO", "NOT", "NON", "CANNOT", "T", "INSERT", "NEED", NULL
    };
    bool denies = false, names_boot = false;

    for (size_t len; *row != '\n'; row += MAX(len, 1)) {
        for (len = 0; is_letter(row[len]);)
            len++;
        if (is_word(row, len, "ERROR") || is_word(row, len, "UNBOOTABLE"))
            return true;
        denies |= choice_find(denials, row, len) >= 0;
        names_boot |= is_word(row, len, "DOS") || has_prefix(row, len, "BOOT");
    }
    return denies && names_boot;
}

/* Every OS says BOOT ERROR. Boot sectors that have nothing to load have words of their own. */
static void look_for_refusal(struct atari *atari)
{
    bool has_loaded_more = atari->sio.highest_sector > FEW_BOOT_SECTORS;
    struct buf screen = { 0 };

    screen_text(&atari->machine, &screen);
    for (const char *row = buf_str(&screen); *row != '\0'; row += strcspn(row, "\n") + 1) {
        row += strspn(row, " ");

        int len = (int)strcspn(row, "\n");
        if (is_word(row, (size_t)len, "BOOT ERROR") || (!has_loaded_more && is_refusal(row))) {
            outcome_note_no_boot(atari, has_loaded_more ? "" : DATA_DISK_HINT, "it says \"%.*s\"",
                                 MIN(len, 80), row);
            break;
        }
    }
    buf_free(&screen);
}

static void judge_disk(struct atari *atari)
{
    struct machine_status *status = &atari->outcome.status;
    bool has_printed = atari->monitor.printed_count > 0;

    if (status->activity == ACTIVITY_CRASHED && status->detail[0] == '\0')
        snprintf(status->detail, sizeof status->detail,
                 "that was while the disk booted, and the highest sector read was %u",
                 atari->sio.highest_sector);
    if (status->activity == ACTIVITY_RUNNING || status->activity == ACTIVITY_ENDED)
        look_for_refusal(atari);
    if (status->activity == ACTIVITY_ENDED && !has_printed &&
        atari->sio.highest_sector <= FEW_BOOT_SECTORS)
        outcome_note_no_boot(atari, DATA_DISK_HINT, "its boot sectors start no program");
}

void atari_boot(struct atari *atari)
{
    for (unsigned i = 0; i < LONGEST_BOOT_FRAMES && !has_booted(atari); i++)
        atari_run_frame(atari, &(struct frame_output){ 0 });
    if (atari->loader.end == 0 && atari->sio.last_used != 0 && !atari->monitor.started)
        judge_disk(atari);
}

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

const struct bytes atari_probe = { probe_file, sizeof probe_file };

static bool comes_to(struct machine *machine, enum activity activity, struct buf *printed)
{
    for (unsigned i = 0; i < PROBE_FRAMES && machine_status(machine).activity != activity; i++)
        machine_step(machine, &(struct frame_output){ .printed = printed });
    return machine_status(machine).activity == activity;
}

const char *atari_probe_fault(struct atari *atari)
{
    struct machine *machine = &atari->machine;
    struct buf printed = { 0 };
    const char *fault = NULL;

    if (!atari->monitor.started)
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
