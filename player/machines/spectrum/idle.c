#include "player/machines/spectrum/idle.h"

#include "player/machines/spectrum/digest.h"
#include "player/machines/spectrum/keyboard.h"
#include "player/machines/spectrum/spectrum.h"

/* In frames. */
enum {
    DIGEST_INTERVAL = 3,
    LONGEST_LOOP = 100,
};

/* Leaves out the clock, and what the interrupt and the calculator leave lying about. */
static uint64_t digest_of(const struct spectrum *zx)
{
    uint64_t digest = digest_word(spectrum_word(zx, SYS_SEED), spectrum_word(zx, SYS_DATADD));
    digest = digest_memory(digest, zx, ULA_BITMAP, SYS_KSTATE);
    digest = digest_memory(digest, zx, spectrum_word(zx, SYS_VARS), spectrum_word(zx, SYS_E_LINE));
    digest = digest_memory(digest, zx, spectrum_word(zx, SYS_RAMTOP), sizeof zx->memory);
    return digest_word(digest, zx->cpu.sp);
}

void idle_poll(struct spectrum *zx, uint32_t site)
{
    struct idle *idle = &zx->idle;
    if (keyboard_is_busy(zx)) {
        idle_forget(zx);
    } else if (idle->site == 0) {
        *idle = (struct idle){ .site = site, .digest = digest_of(zx) };
    } else if (idle->site == site && idle->frames >= DIGEST_INTERVAL) {
        uint64_t digest = digest_of(zx);
        *idle = (struct idle){ .found = digest == idle->digest, .site = site, .digest = digest };
    } else if (!idle->found && idle->frames >= idle->patience) {
        /* That place was left behind, or the loop is long: try this one, for longer. */
        unsigned patience = MAX(2 * idle->patience, 2 * DIGEST_INTERVAL);
        *idle = (struct idle){ .site = site, .digest = digest_of(zx), .patience = patience };
    }
}

void idle_forget(struct spectrum *zx)
{
    zx->idle = (struct idle){ 0 };
}

void idle_end_frame(struct spectrum *zx)
{
    if (++zx->idle.frames > LONGEST_LOOP || keyboard_is_busy(zx))
        idle_forget(zx);
}
