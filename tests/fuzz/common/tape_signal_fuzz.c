/* A TAP or TZX file, played as the Spectrum hears it. */
#include "common/media/tape_deck.h"
#include "tests/fuzz/support/fuzz.h"

#define PULSES_AT_A_TIME 300
#define TURNS 20

static void play(const uint8_t *reel, bool instantly)
{
    struct tape_deck deck = { 0 };
    struct tape_pulse pulse;
    struct bytes data;
    for (unsigned turn = 0; turn < TURNS; turn++) {
        if (instantly && tape_deck_take(&deck, reel, &data) == TAPE_AHEAD_BLOCK)
            tape_parity(data);
        for (unsigned i = 0; i < PULSES_AT_A_TIME; i++) {
            if (!tape_deck_pulse(&deck, reel, &pulse))
                return;
        }
    }
}

void fuzz(struct bytes input)
{
    struct tool tool;
    struct tape tape;
    struct buf reel = { 0 };
    start_quietly(&tool, "tape");
    bool ok =
        tape_read(&tape, "in", input, &tool.diag) && tape_reel_make(&reel, &tape, "in", &tool.diag);
    require(ok == (tool.diag.errors == 0), "a failure has a message");
    if (ok) {
        /* Without the buffer's spare room, so that an overrun is seen. */
        reel.data = memory_resize(reel.data, reel.len);
        play(reel.data, false);
        play(reel.data, true);
    }
    buf_free(&reel);
    tape_free(&tape);
    tool_finish(&tool);
}
