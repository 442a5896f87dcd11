#include "player/check/life.h"

#include <zlib.h>

/* Prime, so that a picture which cycles is not always caught at the same moment. */
#define GLANCE_FRAMES 61

static uint32_t sum_of(const void *data, size_t len)
{
    return (uint32_t)crc32(0, data, (uInt)len);
}

uint32_t life_picture_sum(struct life *life, const struct machine *machine)
{
    if (life->picture == NULL)
        life->picture = memory_alloc(sizeof *life->picture);
    machine_picture(machine, life->picture);
    return sum_of(life->picture->pixels, (size_t)life->picture->width * life->picture->height);
}

/* The Spectrum's FLASH goes on in a dead program, so it is always seen in one phase. */
uint32_t life_glance(struct life *life, const struct machine *machine)
{
    struct machine *later = machine_copy(machine);
    unsigned period = machine->family->flash_frames;
    while (period > 0 && later->frames % period != 0)
        machine_step(later, NULL);
    uint32_t sum = life_picture_sum(life, later);
    free(later);
    return sum;
}

static void look(struct life *life, const struct machine *machine, bool closely)
{
    struct screen screen = { 0 };
    machine->family->screen(machine, &screen);
    uint32_t text_sum = sum_of(screen.cells, sizeof screen.cells);
    bool is_new_note = machine->audible && machine->tone != life->tone;
    life->tone = is_new_note ? machine->tone : life->tone;
    bool alive = text_sum != life->text_sum || is_new_note || machine->loading ||
                 machine_status(machine).activity != ACTIVITY_RUNNING;
    life->text_sum = text_sum;

    if (closely || (!alive && machine->frames >= life->glanced_at + GLANCE_FRAMES)) {
        uint32_t sum = life_glance(life, machine);
        alive |= sum != life->picture_sum;
        life->picture_sum = sum;
        life->glanced_at = machine->frames;
    }
    if (alive)
        life->seen_at = machine->frames;
}

void life_look(struct life *life, const struct machine *machine)
{
    look(life, machine, false);
}

void life_look_closely(struct life *life, const struct machine *machine)
{
    look(life, machine, true);
}

void life_restart(struct life *life)
{
    life->seen_at = life->glanced_at = 0;
}

void life_free(struct life *life)
{
    free(life->picture);
    life->picture = NULL;
}
