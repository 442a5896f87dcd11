/*
 * Types on the host's behalf, and tells when a program waits for the keyboard.
 *
 * A typed key goes down for two frames. The next may follow once the OS has passed it on, or once
 * the program has looked at it and had time to clear it.
 *
 * A program waits if it keeps finding no key, in one of two ways. Inside the OS's routine that gets
 * a line or a key, a few empty looks at CH are enough. A loop of its own, such as
 *
 *     DO UNTIL CH <> 255 OD
 *
 * must look a hundred times in every frame, and leave the program's memory unchanged for two
 * seconds. A game that polls while it moves something therefore counts as running. BASIC is too
 * slow for a hundred looks, so there one statement must keep looking, and find the same memory each
 * time.
 */
#include <string.h>

#include "common/charset/atari.h"
#include "player/machines/atari/monitor/monitor.h"

/* Typing */

#define NO_KEY_CODE 0xFF
#define SHFLOK_CAPITALS 0x40

/* The OS takes the same key again within three frames of its release for a bounce. */
#define BOUNCE_FRAMES 4
#define HOLD_FRAMES 2

/* A program that has seen a key in CH gets this long to clear it, before the next one comes. */
#define CLEARING_FRAMES 10

/* Every code has a key of its own, or is the inverse of one that has. */
bool atari_input_type(struct atari_monitor *monitor, unsigned code)
{
    struct typed_key *typing = &monitor->typing;

    if (code > 0xFF && code != TYPE_ENTER)
        return false;
    typing->character = code == TYPE_ENTER ? ATARI_EOL : (uint8_t)code;
    typing->stage = TYPING_READY;
    return true;
}

static bool awaits_reading(const struct typed_key *typing)
{
    return typing->stage == TYPING_PRESSED && typing->read_after == 0;
}

/* The program itself, and not the OS, has read CH or KBCODE. */
static void note_key_read(struct typed_key *typing)
{
    if (awaits_reading(typing))
        typing->read_after = typing->frames + 1;
}

static void restore_locks(struct atari_monitor *monitor)
{
    struct typed_key *typing = &monitor->typing;

    if (typing->changed_locks) {
        monitor->atari.cpu.memory[OS_SHFLOK] = typing->shift_lock;
        monitor->atari.cpu.memory[OS_INVFLG] = typing->inverse_lock;
    }
    typing->changed_locks = false;
}

/* Setting the OS's locks, rather than pressing their keys, sends the program no extra key. */
static void set_locks(struct atari_monitor *monitor, bool lower_case, bool inverse)
{
    struct typed_key *typing = &monitor->typing;
    uint8_t *memory = monitor->atari.cpu.memory;
    uint8_t shift_lock = lower_case ? 0 : memory[OS_SHFLOK];
    uint8_t inverse_lock = inverse ? ATARI_INVERSE : 0;
    bool has_os = mmu_rom_is_on(&monitor->atari) || atari_input_is_inside_call(monitor);

    if (!has_os || (shift_lock == memory[OS_SHFLOK] && inverse_lock == memory[OS_INVFLG]))
        return;
    typing->changed_locks = true;
    typing->shift_lock = memory[OS_SHFLOK];
    typing->inverse_lock = memory[OS_INVFLG];
    memory[OS_SHFLOK] = shift_lock;
    memory[OS_INVFLG] = inverse_lock;
}

static void press_typed_key(struct atari_monitor *monitor)
{
    struct typed_key *typing = &monitor->typing;
    bool inverse = atari_keys_code_for(typing->character) < 0;
    uint8_t plain = inverse ? typing->character ^ ATARI_INVERSE : typing->character;
    uint8_t code = (uint8_t)atari_keys_code_for(plain);
    bool lower_case = is_letter(plain) && to_upper(plain) != plain;

    if (is_letter(plain) && monitor->atari.cpu.memory[OS_SHFLOK] == SHFLOK_CAPITALS)
        code &= ~KEY_SHIFT;
    if ((code ^ monitor->atari.keyboard.last_code) % KEY_COUNT == 0 &&
        monitor->atari.keyboard.frames_up < BOUNCE_FRAMES)
        return;
    restore_locks(monitor);
    set_locks(monitor, lower_case, inverse);
    atari_keys_press(&monitor->atari, code);
    typing->stage = TYPING_PRESSED;
    typing->frames = typing->read_after = 0;
}

bool atari_input_press_keys(struct atari_monitor *monitor)
{
    struct key_presses presses = atari_keys_scan(&monitor->atari);

    if (!presses.key && monitor->typing.stage == TYPING_READY)
        press_typed_key(monitor);
    atari_keys_hold(&monitor->atari, monitor->typing.stage == TYPING_PRESSED &&
                                         monitor->typing.frames < HOLD_FRAMES);
    return presses.reset;
}

/* The interrupt has put the key in CH, and something has taken it out again. */
static bool os_has_passed_key_on(const struct atari_monitor *monitor)
{
    return pokey_awaits_key(&monitor->atari.pokey) &&
           monitor->atari.cpu.memory[OS_CH] == NO_KEY_CODE;
}

static void finish_typing(struct atari_monitor *monitor)
{
    struct typed_key *typing = &monitor->typing;

    if (typing->stage != TYPING_PRESSED || ++typing->frames < HOLD_FRAMES)
        return;
    if (os_has_passed_key_on(monitor) ||
        (typing->read_after != 0 && typing->frames >= typing->read_after + CLEARING_FRAMES)) {
        restore_locks(monitor);
        typing->stage = TYPING_NONE;
    }
}

/* Waiting */

/* Finding CH empty this often in a frame is waiting, and not a look on the way past. */
#define POLLS_IN_A_CALL 8
#define POLLS_IN_A_LOOP 100

/* A loop may also be watching the clock, so a new one gets time to end by itself. */
#define FRAMES_OF_A_NEW_LOOP 120
#define FRAMES_OF_A_KNOWN_LOOP 2
#define LONGEST_BASIC_LOOP 30 /* frames from one look to the next */

/* A BASIC program that has not looked at the keyboard for this long wants no key. */
#define FRAMES_OF_INTEREST 60

/* Reads through the bus are slow, so a program that is not polling is only sampled. */
#define SAMPLING_FRAMES 16
#define READ_LIMIT 600

static bool is_in_call(const struct key_wait *waiting)
{
    return waiting->call != ACTIVITY_RUNNING;
}

static bool has_polled_enough(const struct key_wait *waiting)
{
    return waiting->empty_polls >= (is_in_call(waiting) ? POLLS_IN_A_CALL : POLLS_IN_A_LOOP);
}

/* Sends reads of CH's page through the bus for as long as they tell something. */
static void tap_reads(struct atari_monitor *monitor)
{
    const struct key_wait *waiting = &monitor->waiting;
    uint8_t *page = &monitor->atari.cpu.pages[OS_CH >> 8];
    bool counts = is_in_call(waiting) || (waiting->counting && waiting->reads < READ_LIMIT);
    bool wanted = (counts && !has_polled_enough(waiting)) || awaits_reading(&monitor->typing);

    *page = (*page & ~M6502_BUS_READS) | (wanted ? M6502_BUS_READS : 0);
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

/* BASIC's own buffers lie below its variables, and a report or a sum may leave anything there. */
static uint64_t hash_basic_memory(const struct atari *atari)
{
    size_t first = MIN(atari_word(atari, VVTP), ROM_START);

    return hash_memory(atari->cpu.memory, first, ROM_START, 0);
}

/* Memory is compared at one statement, and so at one point of the loop, at most once a frame. */
static void note_basic_poll(struct atari_monitor *monitor, bool is_empty)
{
    struct key_wait *waiting = &monitor->waiting;
    struct basic_poll *poll = &waiting->basic;
    uint16_t here = (uint16_t)(monitor->basic.line_address + monitor->basic.end);
    bool is_new = poll->at == 0 || poll->age > LONGEST_BASIC_LOOP;

    if (!monitor->basic.is_running || !is_empty) {
        poll->at = 0;
    } else if (is_new || (here == poll->at && poll->age > 0)) {
        uint64_t hash = hash_basic_memory(&monitor->atari);
        bool is_same = !is_new && hash == poll->memory_hash;

        *poll = (struct basic_poll){ here, .period = is_same ? MAX(poll->period, poll->age) : 0,
                                     .still_frames = is_same ? poll->still_frames + poll->age : 0,
                                     .memory_hash = hash };
    }
}

static void note_memory_read(struct atari_monitor *monitor, uint16_t address)
{
    struct key_wait *waiting = &monitor->waiting;

    waiting->reads++;
    if (!monitor->atari.cpu.zone &&
        (address == OS_CH || address == OS_CH1 || address == OS_KEYDEL || address == OS_SRTIMR))
        waiting->frames_of_interest = FRAMES_OF_INTEREST;
    if (address == OS_CH) {
        waiting->empty_polls =
            monitor->atari.cpu.memory[OS_CH] == NO_KEY_CODE ? waiting->empty_polls + 1 : 0;
        waiting->polling_at = monitor->atari.cpu.pc;
        waiting->polls_chip = false;
        if (!monitor->atari.cpu.zone) {
            note_key_read(&monitor->typing);
            note_basic_poll(monitor, waiting->empty_polls > 0);
        }
    }
    tap_reads(monitor);
}

static void note_pokey_read(struct atari_monitor *monitor)
{
    struct key_wait *waiting = &monitor->waiting;
    bool is_key_down = monitor->atari.keyboard.frames_up == 0;

    waiting->frames_of_interest = FRAMES_OF_INTEREST;
    if (is_key_down)
        note_key_read(&monitor->typing);
    if (is_in_call(waiting))
        return;
    waiting->empty_polls = is_key_down ? 0 : waiting->empty_polls + 1;
    waiting->polling_at = monitor->atari.cpu.pc;
    waiting->polls_chip = true;
    note_basic_poll(monitor, !is_key_down);
}

void atari_input_note_read(struct atari_monitor *monitor, uint16_t address)
{
    if (!is_chip_address(address)) {
        note_memory_read(monitor, address);
        return;
    }
    /* The OS's own reads say nothing of what the program is waiting for. */
    if (monitor->atari.cpu.zone)
        return;
    if (address == POKEY_BASE + POKEY_KBCODE)
        note_key_read(&monitor->typing);
    note_pokey_read(monitor);
}

/* Revision C leaves bytes on the stack at each TRAP, so the stack comes to wrap round. */
static int depth_in_call(const struct atari_monitor *monitor)
{
    return (int8_t)(monitor->waiting.stack - monitor->atari.cpu.s);
}

/* A call can also be left without a return. Then the stack is no deeper than when it began. */
bool atari_input_is_inside_call(const struct atari_monitor *monitor)
{
    return is_in_call(&monitor->waiting) && depth_in_call(monitor) > 0;
}

void atari_input_end_call(struct atari_monitor *monitor)
{
    struct key_wait *waiting = &monitor->waiting;

    if (!is_in_call(waiting))
        return;
    waiting->call = ACTIVITY_RUNNING;
    waiting->empty_polls = 0;
    m6502_watch(&monitor->atari.cpu, waiting->return_address, false);
    if (waiting->return_address >= ROM_START)
        atari_watch_firmware(monitor);
    tap_reads(monitor);
}

void atari_input_check_return(struct atari_monitor *monitor)
{
    if (is_in_call(&monitor->waiting) && depth_in_call(monitor) < 0)
        atari_input_end_call(monitor);
}

void atari_input_begin_call(struct atari_monitor *monitor, enum activity kind)
{
    struct key_wait *waiting = &monitor->waiting;

    if (atari_input_is_inside_call(monitor))
        return;
    atari_input_end_call(monitor);
    waiting->call = kind;
    waiting->stack = monitor->atari.cpu.s;
    waiting->return_address = m6502_return_address(&monitor->atari.cpu);
    waiting->empty_polls = 0;
    m6502_watch(&monitor->atari.cpu, waiting->return_address, true);
    tap_reads(monitor);
}

void atari_input_start_frame(struct atari_monitor *monitor)
{
    struct key_wait *waiting = &monitor->waiting;

    atari_input_check_return(monitor);
    waiting->counting = waiting->still_frames != 0 || monitor->typing.stage != TYPING_NONE ||
                        monitor->basic.is_running || ++waiting->frames_uncounted == SAMPLING_FRAMES;
    if (waiting->counting)
        waiting->frames_uncounted = 0;
    waiting->reads = waiting->empty_polls = 0;
    tap_reads(monitor);
}

static unsigned frames_needed(const struct key_wait *waiting, uint16_t loop)
{
    return loop == waiting->known_loop ? FRAMES_OF_A_KNOWN_LOOP : FRAMES_OF_A_NEW_LOOP;
}

static bool is_stuck_in_loop(const struct key_wait *waiting)
{
    return waiting->still_frames >= frames_needed(waiting, waiting->polling_at);
}

/* A look that is overdue means that the program has left its loop in another way. */
static bool is_stuck_in_basic(const struct key_wait *waiting)
{
    const struct basic_poll *poll = &waiting->basic;

    return poll->at != 0 && poll->age <= poll->period + 1 &&
           poll->still_frames >= frames_needed(waiting, poll->at);
}

static void end_basic_frame(struct atari_monitor *monitor)
{
    struct key_wait *waiting = &monitor->waiting;

    waiting->frames_of_interest -= waiting->frames_of_interest > 0;
    monitor->atari.machine.stores_keys = monitor->basic.is_running &&
                                         waiting->frames_of_interest == 0 &&
                                         atari_word(&monitor->atari, OS_VKEYBD) >= ROM_START;
    waiting->basic.age++;
    if (is_stuck_in_basic(waiting))
        waiting->known_loop = waiting->basic.at;
}

void atari_input_end_frame(struct atari_monitor *monitor)
{
    struct key_wait *waiting = &monitor->waiting;
    const uint8_t *memory = monitor->atari.cpu.memory;

    finish_typing(monitor);
    end_basic_frame(monitor);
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

enum activity atari_input_activity(const struct atari_monitor *monitor)
{
    const struct key_wait *waiting = &monitor->waiting;

    if (!waiting->polls_chip && monitor->atari.cpu.memory[OS_CH] != NO_KEY_CODE)
        return ACTIVITY_RUNNING;
    if (!has_polled_enough(waiting))
        return is_stuck_in_basic(waiting) && !is_in_call(waiting) ? ACTIVITY_WANTS_KEY
                                                                  : ACTIVITY_RUNNING;
    if (is_in_call(waiting))
        return waiting->call;
    return is_stuck_in_loop(waiting) ? ACTIVITY_WANTS_KEY : ACTIVITY_RUNNING;
}
