#include "player/machines/spectrum/stack.h"

#include "player/machines/spectrum/crash.h"
#include "player/machines/spectrum/spectrum.h"

enum {
    DEEPEST = 256, /* bytes that BASIC has on the stack as it loads; far fewer in truth */

    /* In frames. */
    LONGEST_LOST = 50,
    LONGEST_SUSPECT = 250, /* machine code that has run so long was meant to */
};

void stack_check_load(struct spectrum *zx, uint16_t start, const uint8_t *bytes, unsigned size)
{
    /* BASIC's part ends with the address for errors. Of machine code's, only the top is known. */
    uint16_t sp = zx->cpu.sp, depth = spectrum_word(zx, SYS_ERR_SP) - sp;
    if (zx->watch.in_usr || depth > DEEPEST)
        depth = 0;
    for (unsigned i = 0; i < depth + 2U; i++) {
        uint16_t address = sp + i, offset = address - start;
        if (offset < size && bytes[offset] != zx->memory[address]) {
            zx->stack =
                (struct stack){ .lost = true, .is_image = (uint16_t)(SYS_ERR_SP - start) < size };
            snprintf(zx->stack.cause, sizeof zx->stack.cause,
                     "loading %u to %u wrote over the stack at %u", start,
                     (uint16_t)(start + size - 1), address);
            return;
        }
    }
}

bool stack_is_overwritten(const struct spectrum *zx)
{
    return zx->stack.cause[0] != '\0';
}

void stack_statement(struct spectrum *zx)
{
    if (!stack_is_overwritten(zx))
        return;
    zx->stack.lost = false;
    uint16_t on_error = spectrum_word(zx, spectrum_word(zx, SYS_ERR_SP));
    if (on_error == firmware_address(zx, PLACE_AFTER_RUN))
        zx->stack = (struct stack){ 0 };
}

static void crash_lost(struct spectrum *zx)
{
    crash_at(zx, zx->cpu.pc, "the Z80 never came back to the program");
}

void stack_clean_end(struct spectrum *zx)
{
    if (zx->stack.lost && !zx->stack.is_image && !zx->watch.in_usr)
        crash_lost(zx);
}

void stack_end_frame(struct spectrum *zx)
{
    struct stack *stack = &zx->stack;
    if (!stack_is_overwritten(zx) || !(stack->lost || zx->watch.in_machine_code))
        return;
    stack->frames++;
    if (stack->lost && stack->frames == LONGEST_LOST && !zx->watch.reporting)
        crash_lost(zx);
    if (stack->frames == LONGEST_SUSPECT)
        *stack = (struct stack){ 0 };
}
