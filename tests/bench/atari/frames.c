/*
 * frames MEDIA: Atari frames a second, on the title screen and then after START.
 *
 * Built with ATARI800=FOLDER (atari800's src, holding libatari800.a), it runs atari800 on the same
 * media in turns with our machine. Each figure is that side's best turn.
 */
#include <time.h>

#include "common/host/diag_printer.h"
#include "common/host/file.h"
#include "player/machine/machine.h"

#define TURNS 15
#define TURN_FRAMES 1000
#define SETTLING_FRAMES 300
#define PRESS_FRAMES 10

struct emulator {
    void (*run_frame)(bool with_output, bool start_held);
};

static struct machine *machine;

static void run_ours(bool with_output, bool start_held)
{
    static struct picture picture;
    static struct sound sound;

    machine->inputs = (struct inputs){ 0 };
    if (start_held)
        inputs_press(&machine->inputs, machine->family->find_key("START"));
    machine_step(machine, with_output
                              ? &(struct frame_output){ .picture = &picture, .sound = &sound }
                              : NULL);
}

#ifdef WITH_ATARI800
#include "libatari800/libatari800.h"

void GTIA_Frame(void);
void ANTIC_Frame(int draw);
void POKEY_Frame(void);

/* The library always draws, so a skipped frame is made of the chips' own calls. */
static void run_atari800(bool with_output, bool start_held)
{
    static input_template_t input;

    if (with_output) {
        input.start = start_held;
        libatari800_next_frame(&input);
    } else {
        GTIA_Frame();
        ANTIC_Frame(0);
        POKEY_Frame();
    }
}
#endif

static struct emulator emulators[] = {
    { .run_frame = run_ours },
#ifdef WITH_ATARI800
    { .run_frame = run_atari800 },
#endif
};

static void run_all(unsigned frames, bool start_held)
{
    for (size_t i = 0; i < COUNT_OF(emulators); i++)
        for (unsigned frame = 0; frame < frames; frame++)
            emulators[i].run_frame(true, start_held);
}

static double frames_a_second(const struct emulator *emulator, bool with_output)
{
    clock_t began = clock();

    for (unsigned frame = 0; frame < TURN_FRAMES; frame++)
        emulator->run_frame(with_output, false);
    return TURN_FRAMES * (double)CLOCKS_PER_SEC / (double)(clock() - began);
}

static void measure(const char *scene, bool with_output)
{
    double best[2] = { 0 };

    for (unsigned turn = 0; turn < TURNS; turn++) {
        for (size_t i = 0; i < COUNT_OF(emulators); i++) {
            double rate = frames_a_second(&emulators[i], with_output);

            best[i] = MAX(best[i], rate);
        }
    }
    printf("Atari, %s, %s picture and sound: %.0f frames/s", scene,
           with_output ? "with" : "without", best[0]);
    if (best[1] > 0)
        printf("; atari800 %.0f; %.2f times; target %g\n", best[1], best[0] / best[1],
               with_output ? 1.5 : 2);
    else
        puts("; give ATARI800=FOLDER to measure atari800");
}

int main(int argc, char **argv)
{
    struct diag diag = DIAG_PRINTED(.program = "frames", .stream = stderr);
    struct buf media = { 0 };

    if (argc != 2) {
        fputs("usage: frames MEDIA\n", stderr);
        return STATUS_USAGE;
    }
    if (file_read(argv[1], &media, &diag))
        machine = atari_family.start(
            &(struct machine_setup){ .media = { argv[1], buf_bytes(&media) } }, &diag);
    buf_free(&media);
    if (machine == NULL)
        return diag.status;
#ifdef WITH_ATARI800
    static char options[][16] = { "atari800", "-xl", "-ntsc", "-nobasic" };
    if (!libatari800_init(5, (char *[]){ options[0], options[1], options[2], options[3], argv[1] }))
        return STATUS_HOST;
#endif

    for (int playing = 0; playing < 2; playing++) {
        run_all(PRESS_FRAMES, playing);
        run_all(SETTLING_FRAMES, false);
        measure(playing ? "playing" : "title", false);
        measure(playing ? "playing" : "title", true);
    }
    free(machine);
    return STATUS_OK;
}
