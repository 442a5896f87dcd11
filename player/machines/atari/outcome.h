/* How a program has ended, failed or crashed, and the words for that. */
#ifndef PLAYER_MACHINES_ATARI_OUTCOME_H
#define PLAYER_MACHINES_ATARI_OUTCOME_H

#include "player/machine/machine.h"
#include "player/machines/atari/addresses.h"

struct atari;

struct outcome {
    struct machine_status status; /* set once: the first way in which the program is over */
    unsigned frames_held_back;    /* until the host may see it */
    unsigned frames_of_reset;     /* left in which a cold start is the RESET key's doing */
    unsigned breaks;              /* through empty memory, in this frame */

    bool own_rom;
    uint8_t rom_entries[ROM_SIZE / 8]; /* of our ROM: those seen, and found to be proper */
};

void outcome_reset(struct atari *atari);
void outcome_start_frame(struct outcome *outcome);

void outcome_note_end(struct atari *atari);
void outcome_note_jam(struct atari *atari);

/* The program reads past the end of an image that was cut short. */
void outcome_note_lost_sector(struct atari *atari, unsigned sector, unsigned last);

/* A bare program cannot be loaded or started. That is no report, so no script can expect it. */
void outcome_note_bad_load(struct atari *atari, const char *format, ...) PRINTF_LIKE(2, 3);

/* The error's number is in A. */
void outcome_note_error(struct atari *atari, uint16_t address);

/* In place of any end so far. The format says what the disk did, and `hint` may be "". */
void outcome_note_no_boot(struct atari *atari, const char *hint, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Only some of these are crashes. */
void outcome_note_break(struct atari *atari);
void outcome_note_cold_start(struct atari *atari);

/* After a jump: stops the CPU if it has come into our ROM at a place that only Atari's has. */
void outcome_check_rom_entry(struct atari *atari);

/* A status with no message, and with the stack as it is now. */
struct machine_status outcome_status_at(const struct atari *atari, enum activity activity,
                                        int32_t address);

static inline bool outcome_is_known(const struct outcome *outcome)
{
    return outcome->status.activity != ACTIVITY_RUNNING;
}

#endif
