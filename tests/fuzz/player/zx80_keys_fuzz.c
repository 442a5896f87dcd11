/*
 * A digit that picks the size of a ZX80's RAM, then a byte for each key that is typed, with SHIFT
 * in its top bit. The firmware is C, so a fault in its editor would be the player's own.
 */
#include "common/zx80/image.h"
#include "player/machine/machine.h"
#include "player/machines/zx80/monitor/monitor.h"
#include "tests/fuzz/support/fuzz.h"

#define MOST_FRAMES 300
#define SHIFTED 0x80

static struct machine *at_the_prompt(unsigned ram_kb)
{
    uint8_t program[ZX80_SYSTEM_SIZE + 1] = { [ZX80_SYSTEM_SIZE] = ZX80_VARIABLES_END };
    zx80_image_system(program, 0, 1);
    struct diag quiet = { 0 };
    const struct machine_setup setup = { .ram_kb = ram_kb,
                                         .seed = -1,
                                         .media = { "empty.o", { program, sizeof program } } };
    struct machine *machine = zx80_family.start(&setup, &quiet);
    require(machine != NULL, "the machine starts");
    return machine;
}

void fuzz(struct bytes input)
{
    static struct machine *fresh[2];
    unsigned choice = take_choice(&input, COUNT_OF(fresh));
    if (fresh[choice] == NULL)
        fresh[choice] = at_the_prompt(choice + 1);
    struct machine *machine = machine_copy(fresh[choice]);
    struct buf text = { 0 };
    const struct frame_output output = { .printed = &text };
    for (size_t frame = 0, at = 0; frame < MOST_FRAMES; frame++) {
        if (!zx80_family.is_typing(machine)) {
            if (at == input.len)
                break;
            uint8_t key = input.data[at++];
            zx80_typist_add(&((struct zx80 *)machine)->typist,
                            ZX80_KEY_BIT(key % SHIFTED % ZX80_KEY_COUNT) |
                                (key >= SHIFTED ? ZX80_KEY_BIT(ZX80_KEY_SHIFT) : 0));
        }
        machine_step(machine, &output);
    }
    screen_text(machine, &text);
    zx80_family.variables(machine, &text);
    buf_free(&text);
    free(machine);
}
