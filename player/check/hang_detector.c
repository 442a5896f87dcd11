#include "player/check/tester.h"

#include <zlib.h>

/* Prime, so that a picture which cycles is not always caught at the same moment. */
#define PICTURE_FRAMES 61

static uint32_t sum_of(const void *data, size_t len)
{
    return (uint32_t)crc32(0, data, (uInt)len);
}

uint32_t picture_checksum(struct hang_detector *detector, const struct machine *machine)
{
    if (detector->picture == NULL)
        detector->picture = memory_alloc(sizeof *detector->picture);
    machine_picture(machine, detector->picture);
    return sum_of(detector->picture->pixels, (size_t)detector->picture->width * detector->picture->height);
}

/* The Spectrum's FLASH goes on in a dead program, so it is always seen in one phase. */
uint32_t steady_picture_checksum(struct hang_detector *detector, const struct machine *machine)
{
    struct machine *later = machine_copy(machine);
    unsigned period = machine->family->flash_frames;
    while (period > 0 && later->frames % period != 0)
        machine_step(later, NULL);
    uint32_t sum = picture_checksum(detector, later);
    free(later);
    return sum;
}

static void look(struct hang_detector *detector, const struct machine *machine, bool closely)
{
    struct screen screen = { 0 };
    machine->family->screen(machine, &screen);
    uint32_t text_sum = sum_of(screen.cells, sizeof screen.cells);
    bool is_new_note = machine->audible && machine->tone != detector->tone;
    detector->tone = is_new_note ? machine->tone : detector->tone;
    bool alive = text_sum != detector->text_sum || is_new_note || machine->loading ||
                 machine_status(machine).activity != ACTIVITY_RUNNING;
    detector->text_sum = text_sum;

    if (closely || (!alive && machine->frames >= detector->pictured_at + PICTURE_FRAMES)) {
        uint32_t sum = steady_picture_checksum(detector, machine);
        alive |= sum != detector->picture_sum;
        detector->picture_sum = sum;
        detector->pictured_at = machine->frames;
    }
    if (alive)
        detector->seen_at = machine->frames;
}

void hang_detector_look(struct hang_detector *detector, const struct machine *machine)
{
    look(detector, machine, false);
}

void hang_detector_look_closely(struct hang_detector *detector, const struct machine *machine)
{
    look(detector, machine, true);
}

void hang_detector_restart(struct hang_detector *detector)
{
    detector->seen_at = detector->pictured_at = 0;
}

void hang_detector_free(struct hang_detector *detector)
{
    free(detector->picture);
    detector->picture = NULL;
}
