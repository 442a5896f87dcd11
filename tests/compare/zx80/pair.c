#include "tests/compare/zx80/pair.h"

#include <string.h>

#include "player/machine/machine.h"

#define SHOWN_BYTES 60 /* which hold the system variables */

bool pair_start(struct pair *pair, struct machine_setup setup)
{
    struct diag quiet = { 0 };
    const struct family *family = setup.model != NULL ? &zx81_family : &zx80_family;
    *pair = (struct pair){ .watches_stack = setup.ram_kb == 1 && family == &zx80_family };
    pair->machines[ORIGINAL] = (struct zx80 *)family->start(&setup, &quiet);
    setup.rom.name = NULL;
    pair->machines[OURS] = (struct zx80 *)family->start(&setup, &quiet);
    return pair->machines[OURS] != NULL && pair->machines[ORIGINAL] != NULL;
}

void pair_free(struct pair *pair)
{
    for (enum side side = OURS; side < SIDES; side++) {
        free(pair->machines[side]);
        buf_free(&pair->printed[side]);
    }
    buf_free(&pair->typed);
}

static bool is_at_rest(const struct zx80 *m)
{
    return zx80_has_stopped(m) ||
           (m->watch.is_waiting && !m->model->family->is_typing(&m->board.machine));
}

static bool settle(struct pair *pair, enum side side, unsigned frames)
{
    struct zx80 *m = pair->machines[side];
    uint32_t frame = m->board.machine.cycles_per_frame;
    uint64_t end = m->board.machine.cycles + (uint64_t)frames * frame;
    while (m->board.machine.cycles < end && !is_at_rest(m)) {
        /* Very short frames let us look at the stack between instructions. */
        if (side == ORIGINAL && pair->watches_stack &&
            (!m->watch.is_waiting || zx80_typist_keys_for_firmware(&m->typist) != 0))
            m->board.machine.cycles_per_frame = 10;
        machine_step(&m->board.machine, &(struct frame_output){ .printed = &pair->printed[side] });
        m->board.machine.cycles_per_frame = frame;
        pair->stack_overran |= side == ORIGINAL && m->board.cpu.sp < zx80_word(m, ZX80_DF_END);
    }
    return is_at_rest(m);
}

bool pair_settle(struct pair *pair, unsigned frames)
{
    bool ours_rests = settle(pair, OURS, frames);
    return settle(pair, ORIGINAL, frames) && ours_rests;
}

bool pair_type(struct pair *pair, unsigned code, unsigned frames)
{
    pair->machines[OURS]->model->family->charset->write(&(uint8_t){ (uint8_t)code }, 1,
                                                        &pair->typed);
    for (enum side side = OURS; side < SIDES; side++)
        pair->machines[side]->model->family->type(&pair->machines[side]->board.machine, code);
    return pair_settle(pair, frames);
}

uint64_t pair_time(struct pair *pair, enum side side)
{
    enum {
        SLICE = 200,
        MOST_SLICES = 1000000
    };
    struct machine *machine = &pair->machines[side]->board.machine;
    uint64_t start = machine->cycles;
    uint32_t frame = machine->cycles_per_frame;
    machine->cycles_per_frame = SLICE;
    settle(pair, side, MOST_SLICES);
    machine->cycles_per_frame = frame;
    return machine->cycles - start;
}

bool pair_play(struct pair *pair, uint64_t program_cycles, uint64_t keys)
{
    enum {
        SLICE = 4,
        PATIENCE = 100000000
    };
    bool is_playing = true;
    for (enum side side = OURS; side < SIDES; side++) {
        struct zx80 *m = pair->machines[side];
        uint32_t frame = m->board.machine.cycles_per_frame;
        uint64_t end = m->board.machine.cycles + PATIENCE;
        m->board.machine.inputs.keys[0] = keys;
        while (m->board.machine.program_cycles < program_cycles && !is_at_rest(m) &&
               m->board.machine.cycles < end) {
            bool is_near = program_cycles - m->board.machine.program_cycles < 2 * (uint64_t)frame;
            m->board.machine.cycles_per_frame = is_near ? SLICE : frame;
            machine_step(&m->board.machine,
                         &(struct frame_output){ .printed = &pair->printed[side] });
        }
        m->board.machine.cycles_per_frame = frame;
        m->board.machine.inputs.keys[0] = 0;
        is_playing =
            is_playing && m->board.machine.program_cycles >= program_cycles && !is_at_rest(m);
    }
    return is_playing;
}

bool pair_pictures_differ(const struct pair *pair)
{
    static struct picture pictures[SIDES];
    for (enum side side = OURS; side < SIDES; side++)
        zx80_read_picture(pair->machines[side], &pictures[side]);
    return memcmp(pictures[OURS].pixels, pictures[ORIGINAL].pixels, sizeof pictures->pixels) != 0;
}

bool pair_same_memory(const struct pair *pair, unsigned start, unsigned end)
{
    for (unsigned at = start; at < end; at++) {
        if (zx80_peek(pair->machines[OURS], at) != zx80_peek(pair->machines[ORIGINAL], at))
            return false;
    }
    return true;
}

static bool same_screen(const struct pair *pair)
{
    struct screen screens[SIDES];
    for (enum side side = OURS; side < SIDES; side++)
        pair->machines[side]->model->family->screen(&pair->machines[side]->board.machine,
                                                    &screens[side]);
    return memcmp(screens[OURS].cells, screens[ORIGINAL].cells, sizeof screens->cells) == 0;
}

const char *pair_visible_difference(const struct pair *pair)
{
    struct machine_status ours = machine_status(&pair->machines[OURS]->board.machine);
    struct machine_status original = machine_status(&pair->machines[ORIGINAL]->board.machine);
    if (ours.activity != original.activity || strcmp(ours.code, original.code) != 0 ||
        ours.line != original.line)
        return "state";
    if (!bytes_equal(buf_bytes(&pair->printed[OURS]), buf_bytes(&pair->printed[ORIGINAL])))
        return "output";
    return same_screen(pair) ? NULL : "screen";
}

const char *pair_difference(struct pair *pair)
{
    const char *difference = pair_visible_difference(pair);
    if (difference != NULL || !pair->machines[OURS]->watch.is_waiting)
        return difference;
    /* The rest are the interpreter's scratch, or count frames. */
    if (!pair_same_memory(pair, ZX80_PPC, ZX80_P_PTR) ||
        !pair_same_memory(pair, ZX80_E_PPC, ZX80_X_PTR) ||
        !pair_same_memory(pair, ZX80_OLDPPC, ZX80_FLAGX) ||
        !pair_same_memory(pair, ZX80_SEED, ZX80_FRAMES) ||
        !pair_same_memory(pair, ZX80_COLUMN, ZX80_CH_ADD))
        return "system variables";
    return pair_same_memory(pair, ZX80_PROGRAM, zx80_word(pair->machines[OURS], ZX80_DF_END))
               ? NULL
               : "memory";
}

void pair_show(struct pair *pair)
{
    printf("typed: %s\n", buf_str(&pair->typed));
    for (enum side side = OURS; side < SIDES; side++) {
        const struct zx80 *m = pair->machines[side];
        struct machine_status status = machine_status(&m->board.machine);
        printf("%-8s activity %d, report %s/%d %s\n ", side == OURS ? "ours" : "original",
               status.activity, status.code, status.line, status.message);
        for (unsigned i = 0; i < SHOWN_BYTES; i++)
            printf("%s%02X", i % 4 == 0 ? " " : "", m->board.ram[i]);
        struct buf text = { 0 };
        screen_text(&m->board.machine, &text);
        for (size_t i = 0; i < text.len; i++)
            text.data[i] = text.data[i] == '\n' ? '|' : text.data[i];
        printf("\n  %s\n", buf_str(&text));
        buf_free(&text);
    }
}
