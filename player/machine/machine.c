#include "player/machine/machine.h"

#include <string.h>

#include "player/machine/complaint.h"

/* An hour, which is longer than a side of any cassette. A loader that reads on is not loading. */
#define MOST_LOADING_FRAMES 180000

static struct machine_status own_status(const struct machine *machine)
{
    struct machine_status status = { .line = -1, .statement = -1, .address = -1, .stack = -1 };
    machine->family->status(machine, &status);
    return status;
}

void machine_step(struct machine *machine, const struct frame_output *output)
{
    struct buf unwanted = { 0 };
    struct frame_output frame = output != NULL ? *output : (struct frame_output){ 0 };
    if (frame.printed == NULL)
        frame.printed = &unwanted;
    size_t known = frame.printed->len;
    machine->family->run_frame(machine, &frame);
    machine->frames++;
    machine->loading &= machine->loading_frames < MOST_LOADING_FRAMES;
    machine->loading_frames += machine->loading;

    struct machine_status status = own_status(machine);
    complaint_listen(machine, &status, frame.printed, known);
    buf_free(&unwanted);
}

struct machine_status machine_status(const struct machine *machine)
{
    struct machine_status status = own_status(machine);
    if (status.activity == ACTIVITY_ENDED && machine->last_words.complaint[0] != '\0') {
        status.activity = ACTIVITY_FAILED;
        snprintf(status.message, sizeof status.message, "%s", machine->last_words.complaint);
    }
    return status;
}

struct machine *machine_copy(const struct machine *machine)
{
    return memcpy(memory_resize(NULL, machine->size), machine, machine->size);
}

void machine_picture(const struct machine *machine, struct picture *picture)
{
    struct machine *copy = machine_copy(machine);
    machine_step(copy, &(struct frame_output){ .picture = picture });
    free(copy);
}

uint16_t machine_peek_word(const struct machine *machine, uint16_t address)
{
    uint8_t low = machine->family->peek(machine, address);
    return (uint16_t)(low | machine->family->peek(machine, (uint16_t)(address + 1)) << 8);
}

uint32_t machine_frame_microseconds(const struct machine *machine)
{
    return (uint32_t)(machine->cycles_per_frame * UINT64_C(1000000) / machine->clock_hz);
}

bool status_same_report(const struct machine_status *a, const struct machine_status *b)
{
    return a->activity == ACTIVITY_FAILED && b->activity == ACTIVITY_FAILED &&
           strcmp(a->code, b->code) == 0 && a->line == b->line;
}

void inputs_press(struct inputs *inputs, int key)
{
    inputs->keys[key / 64] |= UINT64_C(1) << key % 64;
}

bool inputs_has(const struct inputs *inputs, int key)
{
    return (inputs->keys[key / 64] >> key % 64 & 1) != 0;
}

void inputs_change(struct inputs *inputs, const struct inputs *which, bool down)
{
    for (size_t i = 0; i < COUNT_OF(inputs->keys); i++)
        inputs->keys[i] = (inputs->keys[i] & ~which->keys[i]) | (down ? which->keys[i] : 0);
    for (size_t i = 0; i < JOYSTICK_COUNT; i++) {
        uint8_t bits = which->joysticks[i];
        inputs->joysticks[i] = (uint8_t)((inputs->joysticks[i] & ~bits) | (down ? bits : 0));
    }
}

bool inputs_equal(const struct inputs *a, const struct inputs *b)
{
    return memcmp(a->keys, b->keys, sizeof a->keys) == 0 &&
           memcmp(a->joysticks, b->joysticks, sizeof a->joysticks) == 0;
}
