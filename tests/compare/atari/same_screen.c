/*
 * same_screen OS.rom [--cart FILE] [--type LINE] MEDIA...: does what works on that ROM work on
 * ours?
 *
 * Each file runs for 10 seconds on the given ROM, after LINE is typed at its first prompt. Ours
 * must show the same screen at some time in its first 25, since animations differ in phase. A
 * screen is the display list's rows with their bytes, the colour shadows and the font's page. Both
 * are then played for 15 seconds with the same keys, and ours must not come to a fault alone.
 */
#include <stdlib.h>
#include <string.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "player/machine/machine.h"

enum {
    SDLSTL = 0x0230,
    PCOLR0 = 0x02C0,
    COLOURS = 9,
    CHBAS = 0x02F4
};
enum {
    SETTLED_FRAME = 600,
    LAST_FRAME = 1500,
    PLAYED_FRAMES = 900,
    SCAN_LINES = 240
};
enum {
    MODE_MASK = 0x0F,
    BLANK = 0,
    JUMP = 1,
    LOAD_OR_WAIT = 0x40
};

static void describe_screen(const struct machine *machine, struct buf *screen)
{
    static const uint8_t widths[] = {
        0, 0, 40, 40, 40, 40, 20, 20, 10, 10, 20, 20, 20, 40, 40, 40
    };
    uint16_t list = machine_peek_word(machine, SDLSTL), data = 0;

    screen->len = 0;
    for (unsigned i = 0; i < COLOURS; i++)
        buf_add_byte(screen, atari_family.peek(machine, PCOLR0 + i));
    buf_add_byte(screen, atari_family.peek(machine, CHBAS));
    for (unsigned i = 0; i < SCAN_LINES; i++) {
        unsigned instruction = atari_family.peek(machine, list++), mode = instruction & MODE_MASK;

        buf_add_byte(screen, instruction);
        if (mode == JUMP && instruction & LOAD_OR_WAIT)
            return;
        if (mode == JUMP) {
            list = machine_peek_word(machine, list);
        } else if (mode != BLANK && instruction & LOAD_OR_WAIT) {
            data = machine_peek_word(machine, list);
            list += 2;
        }
        for (unsigned column = 0; column < widths[mode]; column++)
            buf_add_byte(screen, atari_family.peek(machine, data++));
    }
}

static bool is_faulty(const struct machine *machine)
{
    return activity_is_fault(machine_status(machine).activity);
}

static struct machine *start(const struct machine_setup *setup, const char *line)
{
    struct diag quiet = { 0 };
    struct machine *machine = atari_family.start(setup, &quiet);
    size_t typed = 0;

    for (unsigned frame = 0; machine != NULL && line != NULL && frame < LAST_FRAME; frame++) {
        if (activity_is_waiting(machine_status(machine).activity) &&
            !atari_family.is_typing(machine)) {
            atari_family.type(machine, line[typed] != '\0' ? (uint8_t)line[typed] : TYPE_ENTER);
            if (line[typed++] == '\0')
                break;
        }
        machine_step(machine, NULL);
    }
    return machine;
}

static bool reaches(struct machine *machine, const struct buf *wanted)
{
    struct buf screen = { 0 };
    bool same = false;

    for (unsigned frame = 0; !same && frame < LAST_FRAME; frame++) {
        machine_step(machine, NULL);
        describe_screen(machine, &screen);
        same = screen.len == wanted->len && memcmp(screen.data, wanted->data, screen.len) == 0;
    }
    buf_free(&screen);
    return same;
}

/* Every half second it presses the next of the keys that start and answer most programs. */
static void play(struct machine *machine)
{
    static const char *const keys[] = { "START", "SPACE", "1", "RETURN", "Y", "RETURN", "SELECT" };

    for (unsigned frame = 0; frame < PLAYED_FRAMES; frame++) {
        unsigned turn = frame / 30;

        machine->inputs = (struct inputs){ 0 };
        if (frame % 30 < 8) {
            inputs_press(&machine->inputs, atari_family.find_key(keys[turn % COUNT_OF(keys)]));
            machine->inputs.joysticks[0] = (uint8_t)(JOY_FIRE | 1U << turn % 4);
        }
        machine_step(machine, NULL);
    }
}

struct tally {
    size_t files, working, same, sound;
};

static void compare(struct machine_setup setup, const char *line, struct tally *tally)
{
    struct machine *original = start(&setup, line);
    struct buf wanted = { 0 };

    tally->files++;
    for (unsigned frame = 0; original != NULL && frame < SETTLED_FRAME; frame++)
        machine_step(original, NULL);
    if (original != NULL && !is_faulty(original)) {
        setup.rom = (struct named_bytes){ 0 };
        describe_screen(original, &wanted);

        struct machine *ours = start(&setup, line);
        bool same = reaches(ours, &wanted);

        play(original);
        play(ours);

        bool sound = !is_faulty(ours) || is_faulty(original);
        if (!sound)
            printf("fails: %s: %s\n", setup.media.name, machine_status(ours).message);
        else if (!same)
            printf("differs: %s\n", setup.media.name);
        tally->working++;
        tally->same += same;
        tally->sound += sound;
        free(ours);
    }
    buf_free(&wanted);
    free(original);
}

static struct named_bytes read_named(const char *path, struct buf *file, struct diag *diag)
{
    file->len = 0;
    file_read(path, file, diag);
    return (struct named_bytes){ path, buf_bytes(file) };
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "same_screen", .stream = stderr);
    struct machine_setup setup = { .model = atari_family.models[0], .seed = 1 };
    struct buf rom = { 0 }, cart = { 0 }, media = { 0 };
    struct tally tally = { 0 };
    const char *line = NULL;

    if (argc < 3) {
        fputs("usage: same_screen OS.rom [--cart FILE] [--type LINE] MEDIA...\n", stderr);
        return STATUS_USAGE;
    }
    setup.rom = read_named(argv[1], &rom, &diag);
    for (int i = 2; i < argc && diag.status == 0; i++) {
        if (strcmp(argv[i], "--cart") == 0 && i + 1 < argc) {
            setup.cart = read_named(argv[++i], &cart, &diag);
        } else if (strcmp(argv[i], "--type") == 0 && i + 1 < argc) {
            line = argv[++i];
        } else {
            setup.media = read_named(argv[i], &media, &diag);
            compare(setup, line, &tally);
        }
    }
    printf("%zu files, %zu run on that ROM; on ours %zu run and %zu reach the same screen\n",
           tally.files, tally.working, tally.sound, tally.same);
    buf_free(&rom);
    buf_free(&cart);
    buf_free(&media);
    return tally.working == 0 || tally.sound < tally.working ? STATUS_BAD_INPUT : (int)diag.status;
}
