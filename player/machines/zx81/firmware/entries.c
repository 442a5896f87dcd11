#include "player/machines/zx81/firmware/firmware.h"

void zx81_firmware_install(struct zx80 *base)
{
    base->board.cpu.pc = 1;
}

void zx81_firmware_step(struct zx80 *base, uint32_t until)
{
    (void)until;
    zx80_watch_stop(base, ACTIVITY_BEYOND, "the ZX81 needs its ROM; give it with --rom");
}
