/*
 * Damage to a sound disk, since a whole image is too large to mutate. One character picks the disk
 * and one the command. Each three bytes after them are a sector among those in use, a place in it
 * and a new value.
 */
#include <string.h>

#include "common/disk/volume.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

static const struct {
    const char *flags;
    bool has_folders;
} kinds[] = {
    { "--format dos2 data=DOS.SYS data=DUP.SYS", false },
    { "--format dos25 --boot game.xex", false },
    { "--format dos2d --dos builtin", false },
    { "--format mydos --sector-size 128", true },
    { "--format mydos --sector-size 128 --sectors 1100", true },
    { "--format sparta --sector-size 128 --sectors 200 game.xex=X.DOS", true },
    { "--format sparta --sectors 100 --boot game.xex", true },
    { "--format sparta --sector-size 512 --sectors 60", true },
};

struct sound_disk {
    struct disk disk;
    VEC(uint32_t) used;
};

static void put_host_files(void)
{
    static const uint8_t game[] = { 0xFF, 0xFF, 0, 0x20, 0, 0x20, 0x60, 0xE0, 2, 0xE1, 2, 0, 0x20 };
    uint8_t data[600];
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (uint8_t)(i * 7);
    files_put("game.xex", (struct bytes){ game, sizeof game });
    files_put("data", (struct bytes){ data, sizeof data });
}

static void make_sound_disk(struct sound_disk *sound, unsigned kind)
{
    struct diag quiet = { 0 };
    require(run("atrtool create disk %s data=A data=GONE game.xex=B", kinds[kind].flags) &&
                (!kinds[kind].has_folders ||
                 (run("atrtool mkdir disk F F/G") && run("atrtool put disk data=F/G/C"))) &&
                run("atrtool rm disk GONE") &&
                disk_read(&sound->disk, files_get("disk"), "disk", &quiet),
            "a disk can be made");
    static const uint8_t zeros[DISK_BOOT_SECTOR_SIZE];
    for (uint32_t sector = 1; sector <= sound->disk.geometry.sector_count; sector++) {
        if (memcmp(disk_sector(&sound->disk, sector), zeros, sizeof zeros) != 0)
            VEC_PUSH(&sound->used, sector);
    }
}

static void put_damaged(const struct sound_disk *sound, struct bytes damage)
{
    const struct disk *disk = &sound->disk;
    struct buf file = { 0 };
    disk_write_atr(disk->geometry, disk->data.data, false, &file);
    uint8_t *sectors = file.data + file.len - disk->data.len;
    for (const uint8_t *p = damage.data; sound->used.count > 0 && p + 3 <= damage.data + damage.len;
         p += 3) {
        size_t start =
            disk_sector_offset(disk->geometry, sound->used.items[p[0] % sound->used.count]);
        sectors[(start + p[1] % disk->geometry.sector_size) % disk->data.len] = p[2];
    }
    files_put("disk", buf_bytes(&file));
    buf_free(&file);
}

/* Neither a repair nor an edit of another file may change what A reads as. */
static void require_harmless(const char *command)
{
    bool was_sound = run("atrtool check disk");
    bool was_read = run("atrtool get disk A -o before");
    run("atrtool %s", command);
    require(!was_sound || run("atrtool check disk"), "a sound disk stays sound");
    require(!was_read || (run("atrtool get disk A -o after") &&
                          bytes_equal(files_get("before"), files_get("after"))),
            "another file reads as it did");
}

void fuzz(struct bytes input)
{
    static const char *const readings[] = { "ls disk --deleted",
                                            "ls disk --json",
                                            "info disk",
                                            "extract disk --deleted -o files",
                                            "create new.atr --dos disk --boot game.xex",
                                            "convert disk -o new.xfd" };
    static const char *const edits[] = {
        "check disk --repair", "put disk data=NEW", "put disk --force data=B", "rm disk B",
        "mv disk B F/G",       "mv disk B NEW",     "mkdir disk F/NEW",        "lock disk B",
    };
    static struct sound_disk sound[COUNT_OF(kinds)];
    unsigned kind = take_choice(&input, COUNT_OF(kinds));
    unsigned command = take_choice(&input, COUNT_OF(readings) + COUNT_OF(edits));
    put_host_files();
    if (sound[kind].used.count == 0)
        make_sound_disk(&sound[kind], kind);
    put_damaged(&sound[kind], input);
    if (command < COUNT_OF(readings))
        run("atrtool %s", readings[command]);
    else
        require_harmless(edits[command - COUNT_OF(readings)]);
}
