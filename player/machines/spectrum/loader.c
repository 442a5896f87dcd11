#include "player/machines/spectrum/loader.h"

#include <string.h>

#include "player/machines/spectrum/report.h"
#include "player/machines/spectrum/signal.h"
#include "player/machines/spectrum/spectrum.h"

enum {
    LOADER_READS = 100, /* in a frame; scanning the keyboard from BASIC takes far fewer */
    TRIAL_TIME = 2000,  /* T-states */
    LOOP_SIZE = 32,     /* bytes */

    /* In frames. */
    TRIAL_INTERVAL = 25,
    LONGEST_DEAFNESS = 100, /* the firmware's loader ignores a second of each pilot tone */
    LONGEST_UNFED = 250,    /* some listen for a while only to make sure that the tape is silent */
};

/* All but the outer key of each half-row, where loaders look for BREAK. */
#define INNER_KEYS 0xF7BDEF7BDEU

/* Returns a number that differs if the CPU takes another path. */
static uint64_t trial(const struct spectrum *zx, struct spectrum *copy, bool tone, uint64_t keys)
{
    static const struct frame_output nothing;
    memcpy(copy, zx, sizeof *copy);
    copy->output = &nothing;
    copy->stop_mask = 0;
    copy->cpu.iff1 = false;
    copy->typist = (struct typist){ 0 };
    copy->machine.inputs = (struct inputs){ .keys = { keys } };
    copy->cassette.on_trial = copy->cassette.playing = true;
    copy->cassette.pulse.high = tone;
    spectrum_run_cpu(copy, TRIAL_TIME);
    return (uint64_t)copy->cpu.clock << 32 | (uint32_t)copy->cpu.r << 16 | copy->cpu.pc;
}

static bool is_listening(struct spectrum *zx)
{
    struct loader *loader = &zx->loader;
    if (zx->cassette.reads < LOADER_READS) {
        loader->trust = 0;
        return false;
    }
    bool same_loop = loader->listening || abs(zx->cpu.pc - loader->pc) < LOOP_SIZE;
    if (loader->trust > 0 && same_loop) {
        loader->trust--;
        return loader->listening;
    }
    struct spectrum *copy = memory_resize(NULL, sizeof *copy);
    uint64_t alone = trial(zx, copy, false, 0);
    loader->listening =
        trial(zx, copy, true, 0) != alone && trial(zx, copy, false, INNER_KEYS) == alone;
    loader->pc = zx->cpu.pc;
    loader->trust = TRIAL_INTERVAL;
    free(copy);
    return loader->listening;
}

static bool has_signal_left(const struct spectrum *zx)
{
    struct tape_deck deck = zx->cassette.deck;
    struct tape_pulse pulse;
    return tape_deck_pulse(&deck, zx->tapes, &pulse);
}

/*
 * Many loaders go on whatever the check byte says, so it is judged here as each block ends. Only a
 * block with the firmware's timing and one of its two flags is sure to have such a byte.
 */
static void judge_block(struct spectrum *zx)
{
    uint32_t part = zx->cassette.deck.part;
    struct tape_deck deck = { .part = part };
    struct bytes block;
    if (part < zx->loader.judged || tape_deck_take(&deck, zx->tapes, &block) != TAPE_AHEAD_BLOCK ||
        deck.part != part || zx->cassette.deck.step + 1 < deck.step)
        return;
    zx->loader.judged = part + 1;
    if (block.len > 0 && (block.data[0] == TAPE_FLAG_HEADER || block.data[0] == TAPE_FLAG_DATA) &&
        tape_parity(block) != 0)
        watch_stop(zx, ACTIVITY_FAILED, REPORT_TAPE,
                   "the program's loader has read a block whose check byte is wrong");
}

void loader_end_frame(struct spectrum *zx)
{
    struct cassette *cassette = &zx->cassette;
    struct loader *loader = &zx->loader;
    signal_end_frame(zx);
    if (cassette->playing && loader->grace > 0)
        judge_block(zx);

    /* Only between blocks does the tape stop: loaders ignore it for long spells within one. */
    bool in_block = cassette->playing && !cassette->pulse.silent;
    if (!in_block && loader->listening)
        loader->trust = 0;
    bool listening = is_listening(zx);
    if (!in_block)
        cassette->playing = listening && has_signal_left(zx);

    bool may_be_deaf = in_block || (cassette->reads < LOADER_READS && !zx->cpu.iff1);
    cassette->reads = 0;
    if (listening)
        loader->grace = LONGEST_DEAFNESS;
    else
        loader->grace = may_be_deaf && loader->grace > 0 ? loader->grace - 1 : 0;
    loader->unfed = listening && !cassette->playing ? loader->unfed + 1 : 0;
    if (loader->unfed == LONGEST_UNFED)
        watch_stop(zx, ACTIVITY_FAILED, REPORT_TAPE,
                   "the tape ended while the program's loader was still listening: a block is "
                   "missing, cut or damaged");
    zx->machine.loading = loader->grace > 0 && !activity_is_over(zx->watch.activity);
}
