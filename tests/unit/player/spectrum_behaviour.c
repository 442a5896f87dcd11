#include "tests/unit/player/spectrum_behaviour.h"

#include <string.h>

#define PATIENCE 600 /* frames */
#define UPPER_ROWS 22

void behaviours_start(void (*start_rig)(const struct buf *tape))
{
    struct buf tap = { 0 }, tape = { 0 };
    struct tape_header header = { .type = TAPE_CODE };
    memcpy(header.name, "code      ", sizeof header.name);
    tap_add_header(&tap, &header);
    tzx_add_standard(&tape, (struct bytes){ tap.data + 2, tap.len - 2 }, TZX_USUAL_PAUSE_MS);
    start_rig(&tape);
    buf_free(&tap);
    buf_free(&tape);
}

/* Returns whether the program made a sound. A firmware that lacks a patch may never answer. */
static bool type_and_run(struct spectrum *zx, const struct behaviour *behaviour)
{
    const char *text = behaviour->typed;
    struct machine *machine = &zx->board.machine;
    size_t len = strlen(text);
    for (size_t i = 0; i <= len; i++) {
        spectrum_family.type(machine, i == len || text[i] == '\n' ? TYPE_ENTER : (uint8_t)text[i]);
        for (unsigned frame = 0; spectrum_family.is_typing(machine); frame++) {
            if (frame == PATIENCE)
                return false;
            machine_step(machine, NULL);
        }
    }
    machine->inputs = behaviour->held;
    bool has_sound = false;
    for (unsigned frame = 0; frame < PATIENCE; frame++) {
        if (zx->watch.statement_frames < frame && activity_is_over(zx->watch.activity))
            break;
        machine_step(machine, NULL);
        has_sound |= machine->audible;
    }
    return has_sound;
}

/* Frees the machine. The text is valid until the next call. */
static const char *outcome_of(struct spectrum *zx, const struct behaviour *behaviour)
{
    struct buf screen = { 0 };
    for (size_t i = 0; i < behaviour->code.len; i++)
        spectrum_poke(&zx->board, 40000 + i, behaviour->code.data[i]);
    bool has_sound = type_and_run(zx, behaviour);
    struct machine_status status = machine_status(&zx->board.machine);
    rig.text.len = 0;
    buf_printf(&rig.text, "%s%s", status.code, has_sound ? ", with sound" : "");
    screen_text(&zx->board.machine, &screen);
    const char *row = buf_str(&screen);
    for (unsigned i = 0; i < UPPER_ROWS; i++, row += strcspn(row, "\n") + 1) {
        if (*row != '\n')
            buf_printf(&rig.text, "|%.*s", (int)strcspn(row, "\n"), row);
    }
    buf_free(&screen);
    free(zx);
    return buf_str(&rig.text);
}

/* A copy of the machine, started afresh without the patch or hook at this address; 0 keeps all. */
static struct spectrum *restart_without(uint16_t address)
{
    struct spectrum *zx = (struct spectrum *)machine_copy(rig.machine);
    for (const struct opense_patch *patch = zx->board.is_timex ? timex_patches : opense_patches;
         patch->size > 0; patch++) {
        if (patch->address == address)
            memcpy(zx->board.memory + address, rig.rom.data + address, patch->size);
    }
    if ((zx->board.marks[address] & MARK_PLACE) >= PLACE_STOP_COUNT)
        zx->board.marks[address] &= ~MARK_PLACE;
    z80_reset(&zx->board.cpu);
    zx->watch = (struct spectrum_watch){ 0 };
    for (unsigned frame = 0; frame < PATIENCE && !zx->watch.started; frame++)
        machine_step(&zx->board.machine, NULL);
    return zx;
}

void behaviours_check(const struct behaviour *behaviours, size_t count)
{
    unsigned failures = 0;
    for (size_t i = 0; i < count; i++) {
        const char *outcome = outcome_of(restart_without(0), &behaviours[i]);
        if (strcmp(outcome, behaviours[i].outcome) != 0) {
            print_error("%s: %s, not %s\n", behaviours[i].typed, outcome, behaviours[i].outcome);
            failures++;
        }
    }
    assert_int_equal(failures, 0);
}

bool behaviours_need(const struct behaviour *behaviours, size_t count, uint16_t address)
{
    for (size_t i = 0; i < count; i++) {
        const struct behaviour *behaviour = &behaviours[i];
        for (size_t j = 0; j < COUNT_OF(behaviour->needs); j++) {
            if (behaviour->needs[j] == address &&
                strcmp(outcome_of(restart_without(address), behaviour), behaviour->outcome) != 0)
                return true;
        }
    }
    print_error("no behaviour changes without the patch or hook at %04X\n", address);
    return false;
}
