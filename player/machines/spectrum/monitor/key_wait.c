/*
 * Finds a loop that only waits for a key, such as `10 IF INKEY$="" THEN GO TO 10`. The firmware is
 * not waiting then, so the loop is told by its effect: if one place looks at the keys twice and
 * nothing has changed between, only a key can end it. That is known within a few frames.
 *
 * In BASIC the place is the position in the line, and what counts is the screen and the variables.
 * Machine code may look at port 254, at LAST_K, FLAGS or KSTATE, or through the ROM's routines, and
 * what counts is the registers and all the RAM. But many such loops count as they wait, for a
 * random number or a blinking cursor. If one has looked for two seconds, in silence and with the
 * picture still or blinking, a copy of the machine runs ahead to see whether it would give up
 * within a minute.
 */
#include "player/machine/digest.h"
#include "player/machines/spectrum/monitor/monitor.h"

enum {
    BREAK_ROWS = 0x81,
    LOOKS_IN_A_TURN = 64,
    INTERRUPT_STACK = 64, /* bytes below SP that an interrupt may leave changed */
    EAGER_LOOKS = 50,     /* in a frame, so that the loop can do little else */

    /* In frames. */
    SHORTEST_REST = 2,
    LONGEST_REST = 16,
    LONGEST_GAP = 25,
    PICTURE_INTERVAL = 4,
    STILL_TIME = 100,
    KNOWN_STILL_TIME = 20,
    LONGEST_TIMEOUT = 3000,
    DIGEST_INTERVAL = 3,
    LONGEST_BASIC_LOOP = 100,
};

/* Nothing, unless `from` is below `to`. */
static inline uint64_t digest_memory(uint64_t digest, const struct spectrum *zx, size_t from,
                                     size_t to)
{
    return from < to ? digest_bytes(digest, zx->board.memory + from, to - from) : digest;
}

/* BASIC */

/* Leaves out the clock, and what the interrupt and the calculator leave lying about. */
static uint64_t digest_of(const struct spectrum *zx)
{
    uint64_t digest =
        digest_word(spectrum_word(&zx->board, SYS_SEED), spectrum_word(&zx->board, SYS_DATADD));
    digest = digest_memory(digest, zx, ULA_BITMAP, SYS_KSTATE);
    digest = digest_memory(digest, zx, spectrum_word(&zx->board, SYS_VARS),
                           spectrum_word(&zx->board, SYS_E_LINE));
    digest =
        digest_memory(digest, zx, spectrum_word(&zx->board, SYS_RAMTOP), sizeof zx->board.memory);
    return digest_word(digest, zx->board.cpu.sp);
}

void basic_wait_poll(struct spectrum *zx, uint32_t site)
{
    struct basic_key_wait *wait = &zx->basic_wait;
    if (spectrum_has_input(&zx->board)) {
        basic_wait_forget(zx);
    } else if (wait->site == 0) {
        *wait = (struct basic_key_wait){ .site = site, .digest = digest_of(zx) };
    } else if (wait->site == site && wait->frames >= DIGEST_INTERVAL) {
        uint64_t digest = digest_of(zx);
        *wait = (struct basic_key_wait){ .found = digest == wait->digest,
                                         .site = site,
                                         .digest = digest };
    } else if (!wait->found && wait->frames >= wait->patience) {
        /* That place was left behind, or the loop is long: try this one, for longer. */
        unsigned patience = MAX(2 * wait->patience, 2 * DIGEST_INTERVAL);
        *wait =
            (struct basic_key_wait){ .site = site, .digest = digest_of(zx), .patience = patience };
    }
}

void basic_wait_forget(struct spectrum *zx)
{
    zx->basic_wait = (struct basic_key_wait){ 0 };
}

static void basic_wait_end_frame(struct spectrum *zx)
{
    if (++zx->basic_wait.frames > LONGEST_BASIC_LOOP || spectrum_has_input(&zx->board))
        basic_wait_forget(zx);
}

/* Machine code */

static void forget_repeat(struct code_key_wait *wait)
{
    wait->repeats = false;
    wait->memory = 0;
}

/* Returns whether the state is wanted at this look. */
static bool look(struct spectrum *zx, bool beyond_break)
{
    struct code_key_wait *wait = &zx->code_wait;
    if (spectrum_typist_is_busy(zx))
        forget_repeat(wait);
    spectrum_typist_poll_slowly(zx);
    wait->looks++;
    wait->beyond_break |= beyond_break;
    return wait->rest == 0 && !wait->repeats;
}

/* The registers cannot be read in the middle of an instruction, so the CPU must stop after it. */
static void look_and_stop(struct spectrum *zx, bool beyond_break)
{
    if (look(zx, beyond_break) && zx->board.stop_mask != 0) {
        zx->code_wait.sampling = true;
        zx->board.stop_mask |= MARK_PROGRAM;
    }
}

void code_wait_read(struct spectrum *zx, uint16_t address)
{
    if (address >= SYS_FRAMES) {
        forget_repeat(&zx->code_wait);
    } else if ((address <= SYS_LAST_K || address == SYS_FLAGS) && zx->board.cpu.iff1) {
        zx->typist.flag_is_read = address == SYS_FLAGS;
        look_and_stop(zx, true);
    }
}

void code_wait_port(struct spectrum *zx, uint8_t rows)
{
    if (rows != UINT8_MAX && !zx->board.machine.loading)
        look_and_stop(zx, (rows | BREAK_ROWS) != UINT8_MAX);
}

void code_wait_call(struct spectrum *zx)
{
    if (look(zx, true))
        code_wait_sample(zx);
}

static uint64_t digest_registers(const struct z80 *cpu)
{
    const uint16_t registers[] = { cpu->pc,     cpu->sp,     cpu->a,     cpu->f,  cpu->bc,
                                   cpu->de,     cpu->hl,     cpu->ix,    cpu->iy, cpu->af_alt,
                                   cpu->bc_alt, cpu->de_alt, cpu->hl_alt };
    return digest_bytes(0, registers, sizeof registers);
}

/* Leaves out what the firmware's interrupt changes. */
static uint64_t digest_ram(const struct spectrum *zx)
{
    unsigned sp = zx->board.cpu.sp != 0 ? zx->board.cpu.sp : sizeof zx->board.memory;
    unsigned spare = MAX(sp, INTERRUPT_STACK) - INTERRUPT_STACK;
    const unsigned parts[][2] = { { ULA_BITMAP, SYS_KSTATE },
                                  { SYS_LAST_K, SYS_FRAMES },
                                  { SYS_UDG, sizeof zx->board.memory } };
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        digest = digest_memory(digest, zx, parts[i][0], MIN(parts[i][1], spare));
        digest = digest_memory(digest, zx, MAX(parts[i][0], sp), parts[i][1]);
    }
    return digest;
}

void code_wait_sample(struct spectrum *zx)
{
    struct code_key_wait *wait = &zx->code_wait;
    uint64_t registers = digest_registers(&zx->board.cpu);
    wait->sampling = false;
    wait->site = zx->watch.in_machine_code ? zx->board.cpu.pc : spectrum_return_address(&zx->board);
    if (registers != wait->registers && wait->tries > 0) {
        wait->tries--;
        return;
    }
    uint64_t memory = registers == wait->registers ? digest_ram(zx) : 0;
    wait->repeats = memory != 0 && memory == wait->memory;
    wait->registers = registers;
    wait->memory = memory;
    wait->tries = LOOKS_IN_A_TURN;
    wait->rest = MAX(wait->interval / 2, SHORTEST_REST);
    wait->interval = MIN(wait->interval + 2, 2 * LONGEST_REST);
}

/* Whether the picture is one of the last two. */
static bool is_still_or_blinking(struct spectrum *zx)
{
    uint64_t *pictures = zx->code_wait.pictures;
    if (zx->board.machine.frames % PICTURE_INTERVAL != 0)
        return true;
    uint64_t picture = digest_memory(0, zx, ULA_BITMAP, ULA_SCREEN_END);
    if (picture == pictures[0] || picture == pictures[1])
        return true;
    pictures[1] = pictures[0];
    pictures[0] = picture;
    return false;
}

static bool is_known_endless(const struct code_key_wait *wait)
{
    return wait->site >= wait->ahead.first_site && wait->site <= wait->ahead.last_site &&
           wait->ahead.last_site != 0;
}

static void run_ahead(struct spectrum *zx)
{
    struct code_key_wait *wait = &zx->code_wait;
    struct spectrum *copy = (struct spectrum *)machine_copy(&zx->board.machine);
    copy->code_wait.ahead.is_copy = true;
    copy->board.machine.inputs = (struct inputs){ 0 };
    copy->typist = (struct spectrum_typist){ 0 };
    copy->board.typed_keys = 0;
    uint16_t first = wait->site, last = wait->site;
    for (unsigned frame = 0; frame < LONGEST_TIMEOUT && !wait->gives_up; frame++) {
        machine_step(&copy->board.machine, NULL);
        wait->gives_up = copy->code_wait.still_frames == 0;
        first = MIN(first, copy->code_wait.site);
        last = MAX(last, copy->code_wait.site);
    }
    free(copy);
    if (!wait->gives_up) {
        wait->ahead.first_site = first;
        wait->ahead.last_site = last;
    }
    wait->ahead.rest = wait->ahead.interval;
    wait->ahead.interval = MIN(2 * wait->ahead.interval + STILL_TIME, LONGEST_TIMEOUT);
}

/* A long calculation may look at BREAK now and then, and is not waiting. */
static void count_still_frame(struct spectrum *zx)
{
    struct code_key_wait *wait = &zx->code_wait;
    if (!zx->watch.in_usr || zx->board.machine.audible || !is_still_or_blinking(zx)) {
        wait->still_frames = 0;
        wait->gives_up = false;
    } else if (wait->looks >= EAGER_LOOKS || zx->board.cpu.halted || wait->beyond_break) {
        wait->still_frames = MIN(wait->still_frames + 1, STILL_TIME);
    }
    if (wait->still_frames == STILL_TIME && !wait->repeats && !wait->gives_up &&
        !wait->ahead.is_copy && wait->ahead.rest == 0 && !is_known_endless(wait))
        run_ahead(zx);
}

static void code_wait_end_frame(struct spectrum *zx)
{
    struct code_key_wait *wait = &zx->code_wait;
    wait->rest -= wait->rest > 0;
    wait->ahead.rest -= wait->ahead.rest > 0;
    wait->tries -= MIN(wait->tries, LOOKS_IN_A_TURN / LONGEST_REST); /* or slow loops take long */
    wait->unlooked = wait->looks > 0 ? 0 : MIN(wait->unlooked + 1, LONGEST_GAP);
    if (wait->unlooked == LONGEST_GAP || zx->board.machine.loading) {
        *wait = (struct code_key_wait){ .unlooked = LONGEST_GAP, .ahead = wait->ahead };
        return;
    }
    if (spectrum_has_input(&zx->board)) {
        forget_repeat(wait);
        wait->interval = wait->rest = wait->tries = 0;
        wait->settled_frames = 0;
    } else if (wait->looks > 0) {
        wait->settled_frames = MIN(wait->settled_frames + 1, SHORTEST_REST);
    }
    if (wait->looks > 0)
        count_still_frame(zx);
    wait->looks = 0;
    wait->beyond_break = false;
}

void spectrum_wait_end_frame(struct spectrum *zx)
{
    basic_wait_end_frame(zx);
    code_wait_end_frame(zx);
}

bool spectrum_waits_for_key(const struct spectrum *zx)
{
    const struct code_key_wait *wait = &zx->code_wait;
    return zx->basic_wait.found || wait->repeats ||
           (is_known_endless(wait) && wait->still_frames >= KNOWN_STILL_TIME &&
            wait->settled_frames == SHORTEST_REST);
}
