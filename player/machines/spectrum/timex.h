/* What the Timex 2068 adds: paging, more screen modes, and the ports of its sound chip. */
#ifndef PLAYER_MACHINES_SPECTRUM_TIMEX_H
#define PLAYER_MACHINES_SPECTRUM_TIMEX_H

#include <stdint.h>

struct spectrum;

#define TIMEX_EXROM_SIZE 0x2000

/* The bits of port FF. */
enum {
    TIMEX_SECOND_SCREEN = 0x01,
    TIMEX_FINE_COLOUR = 0x02, /* the second screen holds an attribute for each byte of the first */
    TIMEX_WIDE = 0x04,        /* the two screens' columns alternate, in one pair of colours */
    TIMEX_WIDE_INK_SHIFT = 3,
    TIMEX_NO_INTERRUPT = 0x40,
    TIMEX_EXROM = 0x80,
};

/* From the first screen to the second. */
#define TIMEX_SCREEN_STEP 0x2000

enum bank {
    BANK_HOME,
    BANK_DOCK, /* the cartridge slot, which is empty */
    BANK_EXROM,
};

/* All zeros, as it stays on a Spectrum, is the home bank and the usual screen. */
struct timex {
    uint8_t paged;   /* port F4: a bit for each chunk that is not the home bank's */
    uint8_t control; /* port FF */
    uint8_t exrom[TIMEX_EXROM_SIZE];
    uint8_t home[0x10000]; /* the chunks that are paged out */
};

enum bank timex_bank(const struct spectrum *zx, uint16_t address);

/* The home bank from an address to the end of its chunk, whether or not the CPU sees it. */
const uint8_t *timex_home(const struct spectrum *zx, uint16_t address);

uint8_t timex_in(const struct spectrum *zx, uint16_t port);
void timex_out(struct spectrum *zx, uint16_t port, uint8_t value, uint32_t now);

#endif
