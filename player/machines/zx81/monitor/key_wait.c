/*
 * Gives the typist's keys to a program that polls, and finds a loop that only waits for one:
 *
 *     10 IF INKEY$="" THEN GOTO 10
 *
 * If one line reads the keys twice and memory is the same each time, only a key can end the loop,
 * unless it also reads the clock. Machine code that never returns is judged as on the ZX80.
 */
#include "player/machine/digest.h"
#include "player/machines/zx81/monitor/monitor.h"

/* In frames. */
#define DIGEST_INTERVAL 6 /* it takes a while, so a quick loop is not compared at every turn */
#define LONGEST_LOOP 400

#define LOOK_BITS 61 /* a prime, since line numbers are mostly round */

#define INTERRUPT_STACK 64 /* the bytes below SP that the display may leave changed */
#define STACK_ROOM 128     /* and those below RAMTOP, wherever SP is */

#define WORD_AT(variable) ((uint64_t)3 << ((variable)-ZX81_RAM))

/*
 * A typed key goes down when one place looks for the second time. So it is not wasted on the line
 * with which many programs first wait for all keys to be up.
 */
void zx81_watch_poll(struct zx81 *m)
{
    struct zx80 *base = &m->base;
    unsigned place = base->watch.last_line + z80_last_jump(&base->board.jumps).from;
    uint64_t look = (uint64_t)1 << place % LOOK_BITS;
    m->key_wait.was_polled = true;
    if (!zx80_typist_is_busy(&base->typist) || base->typist.seen > 0) {
        base->board.was_polled = true;
        m->looks = 0;
    } else if ((m->looks & look) != 0 && base->watch.is_interpreting) {
        base->typist.seen = 1;
    } else {
        m->looks |= look;
    }
}

/* A typed key stays up until the program looks, or a SPACE meant for a later INPUT would break. */
uint64_t zx81_keys_down(const struct zx80 *base)
{
    if (!base->watch.is_interpreting)
        return base->watch.is_waiting ? zx80_typist_keys_for_firmware(&base->typist) : 0;
    bool is_shown = base->typist.seen > 0 || base->board.in_program;
    return base->host_keys | (is_shown ? zx80_typist_keys_for_program(&base->typist) : 0);
}

static void split_memory(const struct zx81 *m, unsigned unused, unsigned stack,
                         struct bytes parts[3])
{
    parts[0] = zx81_ram(m, ZX81_NXTLIN, ZX81_FRAMES);
    parts[1] = zx81_ram(m, ZX81_COORDS, MAX(unused, zx81_word(m, ZX81_E_LINE)));
    parts[2] = zx81_ram(m, stack, UINT16_MAX);
}

void zx81_lasting_memory(const struct zx81 *m, struct bytes parts[3])
{
    unsigned stack = m->base.board.cpu.sp;
    split_memory(m, (uint16_t)(stack - INTERRUPT_STACK), stack, parts);
}

static uint64_t digest_without(const struct zx81 *m, unsigned unused, unsigned stack)
{
    struct bytes parts[3];
    split_memory(m, unused, stack, parts);
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        digest = digest_bytes(digest, parts[i].data, parts[i].len);
    return digest;
}

uint64_t zx81_digest(const struct zx80 *base)
{
    const struct zx81 *m = (const struct zx81 *)base;
    unsigned top = zx81_word(m, ZX81_RAMTOP);
    return digest_without(m, (uint16_t)(top - STACK_ROOM), top);
}

/* In SLOW, a program may take the keys from LAST_K. */
static void note_reads(struct zx81 *m)
{
    struct zx80_board *board = &m->base.board;
    if (m->base.watch.is_interpreting && (board->reads & WORD_AT(ZX81_LAST_K)) != 0)
        zx81_watch_poll(m);
    if ((board->reads & WORD_AT(ZX81_FRAMES)) != 0) {
        m->key_wait = (struct zx81_key_wait){ 0 };
        m->base.watch.idle_frames = 0;
    }
    board->reads = 0;
}

void zx81_key_wait_statement(struct zx81 *m)
{
    struct zx81_key_wait *wait = &m->key_wait;
    note_reads(m);
    bool was_polled = wait->was_polled || m->base.board.was_polled;
    wait->was_polled = false;
    m->base.watch.idle_frames = 0;
    if (!was_polled || wait->is_found)
        return;
    uint16_t line = m->base.watch.last_line;
    bool is_back = line == wait->line && wait->patience > 0;
    if (wait->frames < (is_back ? DIGEST_INTERVAL : wait->patience))
        return;
    /* If the line was left behind, or the loop is long, this one gets longer to come round. */
    unsigned patience = MIN(2 * wait->patience + 2 * DIGEST_INTERVAL, LONGEST_LOOP);
    uint64_t digest = digest_without(m, 0, m->base.board.cpu.sp);
    *wait = (struct zx81_key_wait){ .is_found = is_back && digest == wait->digest,
                                    .line = line,
                                    .patience = is_back ? wait->patience : patience,
                                    .digest = digest };
}

void zx81_key_wait_end_frame(struct zx81 *m)
{
    struct zx80 *base = &m->base;
    note_reads(m);
    base->board.was_polled &= base->watch.is_interpreting;
    m->key_wait.was_polled |= base->board.was_polled;
    m->key_wait.frames++;
    if (base->host_keys != 0 || zx80_typist_is_busy(&base->typist) || !base->watch.is_interpreting)
        m->key_wait = (struct zx81_key_wait){ 0 };
    if (z80_last_jump(&base->board.jumps).kind != JUMP_STATEMENT)
        zx80_watch_end_frame(base);
}
