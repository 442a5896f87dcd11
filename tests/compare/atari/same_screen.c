/*
 * same_screen DISKS DUMPS: does each disk reach, on our OS, the screen that it has in another
 * emulator? DUMPS/NAME.mem is that emulator's 64K, 900 NTSC frames after booting DISKS/NAME.
 *
 * A screen is the display list's rows with their bytes, the colour shadows and the font's page.
 * It may come at any time from 5 to 30 seconds after power-on, since animations differ in phase.
 * A disk does not start if it has no dump, an empty boot header, or a screen that says BOOT ERROR.
 */
#include <stdlib.h>
#include <string.h>

#include "common/base/file.h"
#include "common/base/path.h"
#include "common/disk/image.h"
#include "player/machine/machine.h"

enum {
    SDLSTL = 0x0230,
    PCOLR0 = 0x02C0,
    COLOURS = 9,
    CHBAS = 0x02F4,
    MEMORY_SIZE = 0x10000
};
enum {
    FIRST_FRAME = 300,
    LAST_FRAME = 1800,
    SCAN_LINES = 240,
    BOOT_HEADER = 6
};
enum {
    MODE_MASK = 0x0F,
    BLANK = 0,
    JUMP = 1,
    LOAD_OR_WAIT = 0x40
};

/* One of the two. */
struct memory_view {
    const uint8_t *dump;
    const struct machine *machine;
};

static unsigned byte_at(struct memory_view memory, uint16_t address)
{
    return memory.machine != NULL ? atari_family.peek(memory.machine, address)
                                  : memory.dump[address];
}

static uint16_t word_at(struct memory_view memory, uint16_t address)
{
    return (uint16_t)(byte_at(memory, address) | byte_at(memory, address + 1) << 8);
}

static void describe_screen(struct memory_view memory, struct buf *screen)
{
    static const uint8_t widths[] = {
        0, 0, 40, 40, 40, 40, 20, 20, 10, 10, 20, 20, 20, 40, 40, 40
    };
    uint16_t list = word_at(memory, SDLSTL), data = 0;

    screen->len = 0;
    for (unsigned i = 0; i < COLOURS; i++)
        buf_add_byte(screen, byte_at(memory, PCOLR0 + i));
    buf_add_byte(screen, byte_at(memory, CHBAS));
    for (unsigned i = 0; i < SCAN_LINES; i++) {
        unsigned instruction = byte_at(memory, list++), mode = instruction & MODE_MASK;

        buf_add_byte(screen, instruction);
        if (mode == JUMP && instruction & LOAD_OR_WAIT)
            return;
        if (mode == JUMP) {
            list = word_at(memory, list);
        } else if (mode != BLANK && instruction & LOAD_OR_WAIT) {
            data = word_at(memory, list);
            list += 2;
        }
        for (unsigned column = 0; column < widths[mode]; column++)
            buf_add_byte(screen, byte_at(memory, data++));
    }
}

static bool says(const struct buf *screen, const char *text)
{
    size_t matched = 0;

    for (size_t i = 0; i < screen->len && text[matched] != '\0'; i++)
        matched = screen->data[i] + ' ' == text[matched] ? matched + 1 : 0;
    return text[matched] == '\0';
}

static bool has_boot_header(struct named_bytes media)
{
    static const uint8_t empty[BOOT_HEADER];
    struct diag quiet = { 0 };
    struct disk disk = { 0 };
    bool has = disk_read(&disk, media.bytes, media.name, &quiet) &&
               memcmp(disk_sector(&disk, 1), empty, sizeof empty) != 0;

    disk_free(&disk);
    return has;
}

static bool reaches(struct named_bytes media, const struct buf *wanted)
{
    struct diag quiet = { 0 };
    struct machine_setup setup = { .model = atari_family.models[0], .seed = -1, .media = media };
    struct machine *machine = atari_family.start(&setup, &quiet);
    struct buf screen = { 0 };
    bool same = false;

    for (unsigned frame = 0; machine != NULL && !same && frame < LAST_FRAME; frame++) {
        machine_step(machine, NULL);
        if (machine->cycles < (uint64_t)FIRST_FRAME * machine->cycles_per_frame)
            continue;
        describe_screen((struct memory_view){ .machine = machine }, &screen);
        same = screen.len == wanted->len && memcmp(screen.data, wanted->data, screen.len) == 0;
    }
    if (!same)
        printf("differs: %s %s\n", media.name,
               machine != NULL ? machine_status(machine).message : "");
    buf_free(&screen);
    free(machine);
    return same;
}

struct tally {
    size_t started, same;
};

static void compare(const char *disk_path, const char *dump_path, struct tally *tally,
                    struct diag *diag)
{
    struct buf file = { 0 }, dump = { 0 }, wanted = { 0 };

    if (file_exists(dump_path) && file_read(dump_path, &dump, diag) && dump.len == MEMORY_SIZE &&
        file_read(disk_path, &file, diag)) {
        struct named_bytes media = { path_name(disk_path), buf_bytes(&file) };

        describe_screen((struct memory_view){ .dump = dump.data }, &wanted);
        if (has_boot_header(media) && !says(&wanted, "BOOT ERROR")) {
            tally->started++;
            tally->same += reaches(media, &wanted);
        }
    }
    buf_free(&file);
    buf_free(&dump);
    buf_free(&wanted);
}

int main(int argc, char **argv)
{
    struct diag diag = { .program = "same_screen", .stream = stderr };
    struct arena arena = { 0 };
    struct strings names = { 0 };
    struct buf dump_name = { 0 };
    struct tally tally = { 0 };

    if (argc != 3) {
        fputs("usage: same_screen DISKS DUMPS\n", stderr);
        return STATUS_USAGE;
    }
    file_list_folder(argv[1], &arena, &names, &diag);
    for (size_t i = 0; i < names.count; i++) {
        dump_name.len = 0;
        buf_printf(&dump_name, "%s/%s.mem", argv[2], names.items[i]);
        compare(path_join(&arena, argv[1], names.items[i]), buf_str(&dump_name), &tally, &diag);
    }
    printf("%zu disks, %zu start, %zu reach the same screen\n", names.count, tally.started,
           tally.same);
    buf_free(&dump_name);
    free(names.items);
    arena_free(&arena);
    return tally.started == 0 || tally.same * 100 < tally.started * 95 ? STATUS_BAD_INPUT
                                                                       : (int)diag.status;
}
