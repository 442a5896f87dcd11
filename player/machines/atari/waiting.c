#include "player/machines/atari/addresses.h"
#include "player/machines/atari/atari.h"

/* Finding CH empty this often in a frame is waiting, and not a look on the way past. */
#define POLLS_IN_A_CALL 8
#define POLLS_IN_A_LOOP 100

/* A loop may also be watching the clock, so a new one gets time to end by itself. */
#define FRAMES_OF_A_NEW_LOOP 120
#define FRAMES_OF_A_KNOWN_LOOP 2

/* Reads through the bus are slow, so a program that is not polling is only sampled. */
#define SAMPLING_FRAMES 16
#define READ_LIMIT 600

static bool is_in_call(const struct waiting *waiting)
{
    return waiting->call != ACTIVITY_RUNNING;
}

static bool has_polled_enough(const struct waiting *waiting)
{
    return waiting->empty_polls >= (is_in_call(waiting) ? POLLS_IN_A_CALL : POLLS_IN_A_LOOP);
}

static void tap_reads(struct atari *atari)
{
    const struct waiting *waiting = &atari->waiting;
    uint8_t *page = &atari->cpu.pages[OS_CH >> 8];
    bool counts = is_in_call(waiting) || (waiting->counting && waiting->reads < READ_LIMIT);
    bool wanted =
        (counts && !has_polled_enough(waiting)) || atari_keys_awaits_reading(&atari->keyboard);

    *page = (*page & ~M6502_BUS_READS) | (wanted ? M6502_BUS_READS : 0);
}

void waiting_note_read(struct atari *atari, uint16_t address)
{
    struct waiting *waiting = &atari->waiting;

    waiting->reads++;
    if (address == OS_CH) {
        waiting->empty_polls =
            atari->cpu.memory[OS_CH] == NO_KEY_CODE ? waiting->empty_polls + 1 : 0;
        waiting->polling_at = atari->cpu.pc;
        waiting->polls_chip = false;
        if (!atari->cpu.zone)
            atari_keys_note_read(&atari->keyboard);
    }
    tap_reads(atari);
}

void waiting_note_chip_read(struct atari *atari)
{
    struct waiting *waiting = &atari->waiting;
    bool is_key_down = atari->keyboard.frames_up == 0;

    if (is_key_down)
        atari_keys_note_read(&atari->keyboard);
    if (is_in_call(waiting))
        return;
    waiting->empty_polls = is_key_down ? 0 : waiting->empty_polls + 1;
    waiting->polling_at = atari->cpu.pc;
    waiting->polls_chip = true;
}

/* A call can also be left without a return. Then the stack is no deeper than when it began. */
bool waiting_is_inside_call(const struct atari *atari)
{
    return is_in_call(&atari->waiting) && atari->cpu.s < atari->waiting.stack;
}

bool waiting_has_returned(const struct atari *atari)
{
    return is_in_call(&atari->waiting) && atari->cpu.s > atari->waiting.stack;
}

void waiting_end_call(struct atari *atari)
{
    struct waiting *waiting = &atari->waiting;

    if (!is_in_call(waiting))
        return;
    waiting->call = ACTIVITY_RUNNING;
    waiting->empty_polls = 0;
    m6502_watch(&atari->cpu, waiting->return_address, false);
    if (waiting->return_address >= ROM_START)
        monitor_watch_firmware(atari);
    tap_reads(atari);
}

void waiting_begin_call(struct atari *atari, enum activity kind)
{
    struct waiting *waiting = &atari->waiting;

    if (waiting_is_inside_call(atari))
        return;
    waiting_end_call(atari);
    waiting->call = kind;
    waiting->stack = atari->cpu.s;
    waiting->return_address = m6502_return_address(&atari->cpu);
    waiting->empty_polls = 0;
    m6502_watch(&atari->cpu, waiting->return_address, true);
    tap_reads(atari);
}

void waiting_start_frame(struct atari *atari)
{
    struct waiting *waiting = &atari->waiting;

    if (waiting_has_returned(atari))
        waiting_end_call(atari);
    waiting->counting = waiting->still_frames != 0 || atari->keyboard.stage != TYPING_NONE ||
                        ++waiting->frames_uncounted == SAMPLING_FRAMES;
    if (waiting->counting)
        waiting->frames_uncounted = 0;
    waiting->reads = waiting->empty_polls = 0;
    tap_reads(atari);
}

static uint64_t hash_memory(const uint8_t *memory, size_t from, size_t to, uint64_t hash)
{
    for (; from < to; from += sizeof hash) {
        uint64_t word;

        memcpy(&word, &memory[from], sizeof word);
        hash = (hash << 7 | hash >> 57) + word;
    }
    return hash;
}

static bool is_stuck_in_loop(const struct waiting *waiting)
{
    return waiting->still_frames >= (waiting->polling_at == waiting->known_loop
                                         ? FRAMES_OF_A_KNOWN_LOOP
                                         : FRAMES_OF_A_NEW_LOOP);
}

void waiting_end_frame(struct atari *atari)
{
    struct waiting *waiting = &atari->waiting;
    const uint8_t *memory = atari->cpu.memory;

    if (is_in_call(waiting) || !has_polled_enough(waiting)) {
        waiting->still_frames = 0;
        return;
    }

    uint64_t hash = hash_memory(memory, PROGRAM_ZERO_PAGE, M6502_STACK,
                                hash_memory(memory, PROGRAM_MEMORY, ROM_START, 0));
    waiting->still_frames = hash == waiting->memory_hash ? waiting->still_frames + 1 : 1;
    waiting->memory_hash = hash;
    if (is_stuck_in_loop(waiting))
        waiting->known_loop = waiting->polling_at;
}

enum activity waiting_activity(const struct atari *atari)
{
    const struct waiting *waiting = &atari->waiting;

    if (!has_polled_enough(waiting) ||
        (!waiting->polls_chip && atari->cpu.memory[OS_CH] != NO_KEY_CODE))
        return ACTIVITY_RUNNING;
    if (is_in_call(waiting))
        return waiting->call;
    return is_stuck_in_loop(waiting) ? ACTIVITY_WANTS_KEY : ACTIVITY_RUNNING;
}
