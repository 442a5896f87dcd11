#include "player/machines/spectrum/key_wait.h"

#include "player/machines/spectrum/digest.h"
#include "player/machines/spectrum/keyboard.h"
#include "player/machines/spectrum/spectrum.h"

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
};

static void forget_repeat(struct key_wait *wait)
{
    wait->repeats = false;
    wait->memory = 0;
}

/* Returns whether the state is wanted at this look. */
static bool look(struct spectrum *zx, bool beyond_break)
{
    struct key_wait *wait = &zx->key_wait;
    if (typist_is_busy(zx))
        forget_repeat(wait);
    typist_poll_slowly(zx);
    wait->looks++;
    wait->beyond_break |= beyond_break;
    return wait->rest == 0 && !wait->repeats;
}

/* In the middle of an instruction, the registers are not to be had. */
static void look_and_stop(struct spectrum *zx, bool beyond_break)
{
    if (look(zx, beyond_break) && zx->stop_mask != 0) {
        zx->key_wait.sampling = true;
        zx->stop_mask |= MARK_PROGRAM;
    }
}

void key_wait_read(struct spectrum *zx, uint16_t address)
{
    if (address >= SYS_FRAMES) {
        forget_repeat(&zx->key_wait);
    } else if ((address <= SYS_LAST_K || address == SYS_FLAGS) && zx->cpu.iff1) {
        zx->typist.flag_is_read = address == SYS_FLAGS;
        look_and_stop(zx, true);
    }
}

void key_wait_port(struct spectrum *zx, uint8_t rows)
{
    if (rows != UINT8_MAX && !zx->machine.loading)
        look_and_stop(zx, (rows | BREAK_ROWS) != UINT8_MAX);
}

void key_wait_call(struct spectrum *zx)
{
    if (look(zx, true))
        key_wait_sample(zx);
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
    unsigned sp = zx->cpu.sp != 0 ? zx->cpu.sp : sizeof zx->memory;
    unsigned spare = MAX(sp, INTERRUPT_STACK) - INTERRUPT_STACK;
    const unsigned parts[][2] = { { ULA_BITMAP, SYS_KSTATE },
                                  { SYS_LAST_K, SYS_FRAMES },
                                  { SYS_UDG, sizeof zx->memory } };
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        digest = digest_memory(digest, zx, parts[i][0], MIN(parts[i][1], spare));
        digest = digest_memory(digest, zx, MAX(parts[i][0], sp), parts[i][1]);
    }
    return digest;
}

void key_wait_sample(struct spectrum *zx)
{
    struct key_wait *wait = &zx->key_wait;
    uint64_t registers = digest_registers(&zx->cpu);
    wait->sampling = false;
    wait->site = zx->watch.in_machine_code ? zx->cpu.pc : spectrum_return_address(zx);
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
    uint64_t *pictures = zx->key_wait.pictures;
    if (zx->machine.frames % PICTURE_INTERVAL != 0)
        return true;
    uint64_t picture = digest_memory(0, zx, ULA_BITMAP, ULA_SCREEN_END);
    if (picture == pictures[0] || picture == pictures[1])
        return true;
    pictures[1] = pictures[0];
    pictures[0] = picture;
    return false;
}

static bool is_known_endless(const struct key_wait *wait)
{
    return wait->site >= wait->ahead.first_site && wait->site <= wait->ahead.last_site &&
           wait->ahead.last_site != 0;
}

static void run_ahead(struct spectrum *zx)
{
    struct key_wait *wait = &zx->key_wait;
    struct spectrum *copy = (struct spectrum *)machine_copy(&zx->machine);
    copy->key_wait.ahead.is_copy = true;
    copy->machine.inputs = (struct inputs){ 0 };
    copy->typist = (struct typist){ 0 };
    uint16_t first = wait->site, last = wait->site;
    for (unsigned frame = 0; frame < LONGEST_TIMEOUT && !wait->gives_up; frame++) {
        machine_step(&copy->machine, NULL);
        wait->gives_up = copy->key_wait.still_frames == 0;
        first = MIN(first, copy->key_wait.site);
        last = MAX(last, copy->key_wait.site);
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
    struct key_wait *wait = &zx->key_wait;
    if (!zx->watch.in_usr || zx->machine.audible || !is_still_or_blinking(zx)) {
        wait->still_frames = 0;
        wait->gives_up = false;
    } else if (wait->looks >= EAGER_LOOKS || zx->cpu.halted || wait->beyond_break) {
        wait->still_frames = MIN(wait->still_frames + 1, STILL_TIME);
    }
    if (wait->still_frames == STILL_TIME && !wait->repeats && !wait->gives_up &&
        !wait->ahead.is_copy && wait->ahead.rest == 0 && !is_known_endless(wait))
        run_ahead(zx);
}

void key_wait_end_frame(struct spectrum *zx)
{
    struct key_wait *wait = &zx->key_wait;
    wait->rest -= wait->rest > 0;
    wait->ahead.rest -= wait->ahead.rest > 0;
    wait->tries -= MIN(wait->tries, LOOKS_IN_A_TURN / LONGEST_REST); /* or slow loops take long */
    wait->unlooked = wait->looks > 0 ? 0 : MIN(wait->unlooked + 1, LONGEST_GAP);
    if (wait->unlooked == LONGEST_GAP || zx->machine.loading) {
        *wait = (struct key_wait){ .unlooked = LONGEST_GAP, .ahead = wait->ahead };
        return;
    }
    if (keyboard_is_busy(zx)) {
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

bool key_wait_found(const struct spectrum *zx)
{
    const struct key_wait *wait = &zx->key_wait;
    return wait->repeats || (is_known_endless(wait) && wait->still_frames >= KNOWN_STILL_TIME &&
                             wait->settled_frames == SHORTEST_REST);
}
