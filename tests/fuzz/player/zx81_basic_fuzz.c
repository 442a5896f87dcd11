/*
 * A digit that picks a ZX81's RAM and pace, then the bytes of its program, whatever they are. Those
 * after a last $FF are typed when it waits. The firmware is C, so a fault would be the player's
 * own.
 */
#include "common/zx81/image.h"
#include "player/machine/machine.h"
#include "tests/fuzz/support/fuzz.h"

#define MOST_FRAMES 300
#define LONGEST_PROGRAM 700

void fuzz(struct bytes input)
{
    unsigned choice = take_choice(&input, 4);
    size_t keys = input.len;
    while (keys > 0 && input.data[keys - 1] != 0xFF)
        keys--;
    size_t len = MIN(keys > 0 ? keys - 1 : input.len, LONGEST_PROGRAM);
    struct buf file = { 0 };
    buf_fill(&file, 0, ZX81_SYSTEM_SIZE);
    buf_add(&file, input.data, len);
    zx81_add_display(&file, true);
    buf_add_byte(&file, ZX81_VARIABLES_END);
    zx81_image_system(file.data, len, 1 + ZX81_ROWS, 1);
    file.data[ZX81_OFFSET(ZX81_CDFLAG)] = choice % 2 == 0 ? 0 : ZX81_SLOW_WANTED;

    const struct machine_setup setup = { .ram_kb = choice < 2 ? 16 : 1,
                                         .seed = -1,
                                         .media = { "in.p", buf_bytes(&file) } };
    struct machine *machine = zx81_family.start(&setup, &(struct diag){ 0 });
    require(machine != NULL, "the machine starts");
    struct buf text = { 0 };
    const struct frame_output output = { .printed = &text };
    for (size_t frame = 0; frame < MOST_FRAMES; frame++) {
        if (machine_status(machine).activity != ACTIVITY_RUNNING &&
            !zx81_family.is_typing(machine)) {
            if (keys == 0 || keys == input.len)
                break;
            zx81_family.type(machine, input.data[keys++]);
        }
        machine_step(machine, &output);
    }
    screen_text(machine, &text);
    zx81_family.variables(machine, &text);
    struct loaded_program program = loaded_program_read(machine);
    loaded_program_free(&program);
    buf_free(&text);
    buf_free(&file);
    free(machine);
}
