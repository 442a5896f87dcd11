/* Runs the CPU from one scan line, halt or device event to the next, for a frame. */
#include <string.h>

#include "player/machines/atari/bus.h"

#define STICK_BITS (JOY_UP | JOY_DOWN | JOY_LEFT | JOY_RIGHT)

/* With an absolute address. STA lies between them. */
#define OPCODE_STY 0x8C
#define OPCODE_STX 0x8E

void atari_reset(struct atari *atari)
{
    bus_disturb(atari, 0);
    atari->pia = (struct pia){ 0 };
    atari->halt.until = 0;
    antic_reset(&atari->antic);
    bus_share_pages(atari);
    mmu_remap(atari);
    m6502_reset(&atari->cpu);
    monitor_reset(atari);
}

static void take_inputs(struct atari *atari)
{
    const uint8_t *joysticks = atari->machine.inputs.joysticks;

    if (atari_keys_start_frame(atari))
        atari_reset(atari);
    atari->pia.ports[PIA_A].pulled_low =
        (uint8_t)((joysticks[0] & STICK_BITS) | (joysticks[1] & STICK_BITS) << 4);
    bus_update_triggers(atari);
    bus_run_devices(atari, atari->line_cycle + bus_cycle(atari));
}

/* The instruction that was held up had passed its look at the interrupts. */
static uint64_t after_halt(const struct atari *atari, uint64_t interrupt)
{
    return interrupt <= atari->halt.since ? interrupt : MAX(interrupt, atari->cpu.time + 1);
}

static void wait_for_sync(struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;
    struct halt *halt = &atari->halt;

    if (halt->until >= atari->line_cycle + LINE_CYCLES) {
        m6502_skip_to(cpu, atari->line_end);
        return;
    }
    if (halt->until > atari->line_cycle) {
        m6502_skip_to(cpu, bus_time_of(atari, halt->until - atari->line_cycle) - halt->head_start);
        if (atari->wake < halt->until)
            bus_run_devices(atari, MAX(halt->until - 1, atari->line_cycle + bus_cycle(atari)));
    }
    cpu->nmi_at = after_halt(atari, cpu->nmi_at);
    cpu->irq_at = after_halt(atari, cpu->irq_at);
    halt->until = 0;
}

/* Serves a device whose time has come, and says how long the CPU may run before the next. */
static uint64_t device_deadline(struct atari *atari)
{
    uint64_t now = atari->line_cycle + bus_cycle(atari);

    if (atari->wake <= now)
        bus_run_devices(atari, now);
    return bus_time_of(atari, MIN(atari->wake - atari->line_cycle, LINE_CYCLES));
}

/* The CPU can run ahead through quiet lines: whatever ANTIC could notice makes it catch up. */
static uint64_t line_deadline(const struct atari *atari)
{
    struct quiet_lines quiet = antic_quiet_lines(&atari->antic);

    if (quiet.count == 0 || atari->shares_direct_pages ||
        atari->wake < atari->line_cycle + (quiet.count + 1) * LINE_CYCLES)
        return atari->line_end;
    return atari->line_end + quiet.count * quiet.free_cycles;
}

static struct instruction next_instruction(const struct m6502 *cpu)
{
    uint8_t opcode = cpu->memory[cpu->pc];
    unsigned page = cpu->memory[cpu->pc + 2] << 8U;
    bool stores = opcode >= OPCODE_STY && opcode <= OPCODE_STX;

    return (struct instruction){ cpu->pc,
                                 cpu->s,
                                 .is_firmware = cpu->zone != 0,
                                 .is_conditional = m6502_is_branch(opcode),
                                 .may_read = m6502_has_address(opcode),
                                 .paints = stores && (page == GTIA_BASE || page == ANTIC_BASE) };
}

/* The interrupt that is due comes first, so that the tracer hears of what really runs. */
static void trace(struct atari *atari, struct tracer *tracer)
{
    struct m6502 *cpu = &atari->cpu;
    struct instruction put_off = { cpu->pc, cpu->s, .is_interrupted = true };

    m6502_take_interrupt(cpu);
    tracer->step(tracer, cpu->pc, atari->line_cycle + bus_cycle(atari));
    if (tracer->instruction != NULL)
        tracer->instruction(tracer, cpu->s != put_off.stack ? put_off : next_instruction(cpu));
}

static void run_cpu(struct bus *bus, const struct m6502_bus *cpu_bus, struct tracer *tracer)
{
    struct atari *atari = bus->atari;
    struct m6502 *cpu = &atari->cpu;
    uint64_t deadline = atari->wake < atari->line_cycle + LINE_CYCLES ? device_deadline(atari)
                                                                      : line_deadline(atari);

    if (atari->monitor.parking != NOT_PARKED && cpu->pc == atari->monitor.parked_at) {
        uint64_t interrupt = m6502_next_interrupt(cpu);

        if (interrupt > cpu->time) {
            m6502_skip_to(cpu, MIN(deadline, interrupt));
            return;
        }
        m6502_idle(cpu);
    }
    if (tracer != NULL && !cpu->jammed) {
        trace(atari, tracer);
        deadline = cpu->time;
    }

    enum m6502_stop stop = m6502_run(cpu, cpu_bus, deadline);
    if (stop != M6502_PAUSED) {
        bus_catch_up(bus);
        monitor_note_stop(atari, stop);
    }
}

static void hand_over(struct atari *atari, const struct frame_output *output)
{
    if (output->picture != NULL) {
        output->picture->width = PICTURE_WIDTH;
        output->picture->height = PICTURE_HEIGHT;
        memcpy(output->picture->palette, atari->palette, sizeof atari->palette);
    }
    if (output->sound != NULL)
        *output->sound = atari->pokey.mixer.sound;
    atari->machine.cycles = atari->line_cycle;
    atari->machine.program_cycles =
        m6502_program_cycles(&atari->cpu) - atari->monitor.cycles_before_start;
}

void atari_run_frame(struct atari *atari, const struct frame_output *output)
{
    struct bus bus = { atari, output->picture != NULL ? output->picture->pixels : NULL, false };
    const struct m6502_bus cpu_bus = { bus_read, bus_write, &bus };

    pokey_start_frame(&atari->pokey, output->sound != NULL, atari->line_cycle);
    take_inputs(atari);
    monitor_start_frame(atari);
    waiting_start_frame(atari);
    while (!bus.frame_done) {
        if (atari->cpu.time >= atari->line_end)
            bus_next_line(&bus);
        else if (atari->halt.until != 0)
            wait_for_sync(atari);
        else
            run_cpu(&bus, &cpu_bus, output->tracer);
    }
    atari->machine.audible = pokey_end_frame(&atari->pokey, atari->line_cycle);
    atari->machine.tone = pokey_tone(&atari->pokey);
    atari->machine.loading = atari->sio.was_on_wire;
    atari->sio.was_on_wire = false;
    atari_keys_end_frame(atari);
    waiting_end_frame(atari);
    hand_over(atari, output);
}
