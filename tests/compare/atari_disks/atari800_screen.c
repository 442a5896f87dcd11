/*
 * atari800_screen EVENTS [ATARI800-OPTION]...: runs atari800, and prints its GRAPHICS 0 screen.
 *
 * Each character of EVENTS is one event. "." lets five seconds pass,
 * "r" presses RESET and "e" RETURN, and any other is typed. basic_boot.sh builds it.
 */
#include <stdio.h>

#ifdef WITH_ATARI800
#include "libatari800/libatari800.h"

#define SAVMSC 0x58
#define WAIT_FRAMES 300
#define KEY_FRAMES 6
#define SPECIAL_WARM_START 2

static void run(input_template_t input, int frames)
{
    while (frames-- > 0)
        libatari800_next_frame(&input);
}

int main(int argc, char **argv)
{
    const char *events = argv[1];

    if (argc < 2 || !libatari800_init(argc - 2, argv + 2))
        return 2;
    for (; *events != '\0'; events++) {
        if (*events == '.')
            run((input_template_t){ 0 }, WAIT_FRAMES);
        else if (*events == 'r')
            run((input_template_t){ .special = SPECIAL_WARM_START }, 1);
        else
            run((input_template_t){ .keychar = *events == 'e' ? '\n' : *events }, KEY_FRAMES);
        run((input_template_t){ 0 }, KEY_FRAMES);
    }

    const unsigned char *memory = libatari800_get_main_memory_ptr();
    const unsigned char *screen = memory + (memory[SAVMSC] | memory[SAVMSC + 1] << 8);
    for (int cell = 0; cell < 24 * 40; cell++)
        printf("%c%s", ' ' + screen[cell] % 64, cell % 40 == 39 ? "\n" : "");
    return 0;
}
#endif
