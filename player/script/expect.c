#include "player/script/expect.h"

#include "player/host/inspect.h"
#include "player/host/report.h"
#include "player/machine/screen.h"
#include "player/script/words.h"

static bool text_is_there(const struct screen *screen, const struct step *step,
                          const struct binding *binding)
{
    unsigned row;
    unsigned column;
    if (step->row >= 0)
        return screen_has_at(screen, buf_bytes(&binding->codes), (unsigned)step->row,
                             (unsigned)step->column);
    return screen_find(screen, buf_bytes(&binding->codes), &row, &column);
}

static long memory_value(const struct machine *machine, const struct step *step,
                         const struct binding *binding, size_t index)
{
    size_t address = bound_address(machine, step, binding) + index * inspect_width(binding->type);
    return inspect_number(machine_peek_word(machine, (uint16_t)address), binding->type);
}

/* -1 and $FFFF are the same bits. But no CARD is below -1, so a declared type orders as written. */
static long wanted_value(const struct step *step, const struct binding *binding, size_t index)
{
    long number = step->values[index].number;
    bool orders = step->comparison != COMPARE_EQUAL && step->comparison != COMPARE_UNEQUAL;
    return binding->is_declared && orders ? number
                                          : inspect_number((unsigned long)number, binding->type);
}

static bool compares(enum comparison comparison, long actual, long wanted)
{
    switch (comparison) {
    case COMPARE_LESS:
        return actual < wanted;
    case COMPARE_GREATER:
        return actual > wanted;
    case COMPARE_AT_MOST:
        return actual <= wanted;
    case COMPARE_AT_LEAST:
        return actual >= wanted;
    default:
        return actual == wanted;
    }
}

/* != is the opposite of ==, so one differing value is enough; the others need every value. */
static bool memory_holds(const struct machine *machine, const struct step *step,
                         const struct binding *binding)
{
    bool all = true;
    for (size_t i = 0; i < step->value_count && all; i++)
        all = compares(step->comparison, memory_value(machine, step, binding, i),
                       wanted_value(step, binding, i));
    return all != (step->comparison == COMPARE_UNEQUAL);
}

bool stop_matches(const struct step *step, const struct machine_status *status)
{
    if (step->line >= 0 && step->line != status->line)
        return false;
    if (step->argument.len == 0)
        return status->activity == ACTIVITY_ENDED;
    return (status->activity == ACTIVITY_ENDED || status->activity == ACTIVITY_FAILED) &&
           span_is(step->argument, status_code(status));
}

bool expectation_holds(const struct machine *machine, const struct step *step,
                       const struct binding *binding)
{
    if (step->kind == STEP_EXPECT_MEMORY)
        return memory_holds(machine, step, binding);
    if (step->kind == STEP_EXPECT_SOUND)
        return machine->audible != step->negated;
    if (step->kind == STEP_EXPECT_TEXT) {
        struct screen screen = { 0 };
        machine->family->screen(machine, &screen);
        return text_is_there(&screen, step, binding) != step->negated;
    }
    struct machine_status status = machine_status(machine);
    return step->kind == STEP_EXPECT_STOP ? stop_matches(step, &status)
                                          : activity_is_waiting(status.activity);
}

static void explain_text(const struct machine *machine, const struct step *step,
                         const struct binding *binding, struct buf *out)
{
    struct screen screen = { 0 };
    machine->family->screen(machine, &screen);
    buf_printf(out, "%s\"%.*s\"", step->negated ? "no " : "", SPAN_ARGUMENTS(step->argument));
    if (step->row >= 0)
        buf_printf(out, " at %ld,%ld", step->row, step->column);

    unsigned row = (unsigned)step->row;
    unsigned column = (unsigned)step->column;
    if (step->negated && step->row >= 0) {
        buf_add_str(out, ", but it is there");
    } else if (screen_find(&screen, buf_bytes(&binding->codes), &row, &column)) {
        buf_printf(out, ", but it is at %u,%u", row, column);
    } else if (step->row < 0) {
        buf_add_str(out, ", but it is not on the screen");
    } else if (step->row >= (long)screen.rows || step->column >= (long)screen.columns) {
        buf_printf(out, ", but the screen has %u rows of %u", screen.rows, screen.columns);
    } else {
        buf_add_str(out, ", but found \"");
        screen_spell(machine->family->charset, &screen.cells[step->row][step->column],
                     MIN(binding->codes.len, screen.columns - (size_t)step->column), out);
        buf_add_byte(out, '"');
    }
}

static void add_value(const struct step *step, const struct binding *binding, long value,
                      struct buf *out)
{
    if (binding->is_declared)
        buf_printf(out, " %ld", value);
    else
        buf_printf(out, " $%0*lX", 2 * (int)inspect_width(binding->type), (unsigned long)value);
    if (!binding->is_declared && step->value_count == 1)
        buf_printf(out, " (%ld)", value);
}

static void explain_memory(const struct machine *machine, const struct step *step,
                           const struct binding *binding, struct buf *out)
{
    if (binding->variable == NULL)
        buf_printf(out, "memory at $%04X", bound_address(machine, step, binding));
    else if (step->address.offset == 0)
        buf_add_str(out, binding->variable->name);
    else
        buf_printf(out, "%s%+ld", binding->variable->name, step->address.offset);
    buf_printf(out, " %s", comparison_names[step->comparison]);
    for (size_t i = 0; i < step->value_count; i++)
        add_value(step, binding, wanted_value(step, binding, i), out);
    buf_add_str(out, ", but found");
    for (size_t i = 0; i < step->value_count; i++)
        add_value(step, binding, memory_value(machine, step, binding, i), out);
}

static void explain_activity(const struct machine *machine, const struct step *step,
                             struct buf *out)
{
    buf_add_str(out, step->kind == STEP_EXPECT_STOP ? "a stop" : "a wait for input");
    if (step->argument.len > 0)
        buf_printf(out, " with report %.*s", SPAN_ARGUMENTS(step->argument));
    if (step->line >= 0)
        buf_printf(out, " at line %ld", step->line);
    struct arena scratch = { 0 };
    struct machine_status status = machine_status(machine);
    buf_printf(out, ", but the program %s", report_activity(&scratch, &status));
    arena_free(&scratch);
}

void expectation_explain(const struct machine *machine, const struct step *step,
                         const struct binding *binding, struct buf *out)
{
    buf_add_str(out, "expected ");
    if (step->kind == STEP_EXPECT_TEXT)
        explain_text(machine, step, binding, out);
    else if (step->kind == STEP_EXPECT_MEMORY)
        explain_memory(machine, step, binding, out);
    else if (step->kind == STEP_EXPECT_SOUND)
        buf_add_str(out, step->negated ? "silence, but there is sound" : "sound, but it is silent");
    else
        explain_activity(machine, step, out);
}
