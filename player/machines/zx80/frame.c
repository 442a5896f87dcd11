#include "player/machines/zx80/frame.h"

#include "player/machine/z80_trace.h"
#include "player/machines/zx80/core/board.h"
#include "player/machines/zx80/core/watch.h"
#include "player/machines/zx80/firmware/firmware.h"
#include "player/machines/zx80/original.h"

static bool run_cpu(struct zx80 *m, uint32_t until)
{
    if (!tracer_wants_instructions(m->tracer))
        return zx80_run_cpu(m, until);
    struct z80 before = m->cpu;
    bool trapped = zx80_run_cpu(m, before.clock + 1);
    /* The display's interrupts never return, and what they run is the picture. */
    if ((before.pc & ZX80_RAM) != 0 && before.pc < ZX80_DISPLAY_ECHO && !before.iff1)
        z80_trace(m->tracer, &before, &m->cpu, zx80_peek(m, before.pc), false);
    return trapped;
}

/* Runs to the end of the frame, or to the next thing that the firmware does. */
static void step(struct zx80 *m)
{
    uint32_t until = m->base.cycles_per_frame;
    if (!m->has_original_rom && (m->cpu.pc & ZX80_RAM) == 0)
        zx80_firmware_step(m, until);
    else if (run_cpu(m, until) && m->has_original_rom && !m->in_program)
        zx80_original_notice(m);

    /* A program that starts itself from the display file has left the wait for a key. */
    if (m->in_program && m->watch.is_waiting) {
        zx80_watch_key(m);
        zx80_watch_run(m);
        m->watch.started_itself = true;
    }
    if (m->in_program && zx80_is_empty(m, m->cpu.pc))
        zx80_watch_stop(m, ACTIVITY_CRASHED, "the Z80 ran into empty memory at $%04X", m->cpu.pc);
    if (m->cpu.halted && !m->cpu.iff1) {
        m->cpu.pc--;
        zx80_watch_stop(m, ACTIVITY_CRASHED, "the Z80 has halted with interrupts off, at $%04X",
                        m->cpu.pc);
    }
}

static void end_frame(struct zx80 *m, uint32_t cycles)
{
    m->base.cycles += cycles;
    m->cpu.clock -= MIN(m->cpu.clock, cycles);
    zx80_watch_end_frame(m);
    zx80_typist_end_frame(&m->typist, m->watch.is_waiting);
}

static bool has_time_left(const struct zx80 *m)
{
    return m->cpu.clock < m->base.cycles_per_frame && !zx80_has_stopped(m);
}

void zx80_run_frame(struct zx80 *m)
{
    while (has_time_left(m))
        step(m);
    end_frame(m, m->base.cycles_per_frame);
}

void zx80_run_editor_frame(struct zx80 *m)
{
    while (has_time_left(m)) {
        bool was_editing = !m->watch.is_interpreting;
        step(m);
        if (was_editing && m->watch.is_interpreting) {
            end_frame(m, m->cpu.clock);
            return;
        }
    }
    end_frame(m, m->base.cycles_per_frame);
}
