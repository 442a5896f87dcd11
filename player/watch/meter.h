/* Follows one session's program through its listing. */
#ifndef PLAYER_WATCH_METER_H
#define PLAYER_WATCH_METER_H

#include "player/host/session.h"
#include "player/watch/tally.h"

struct meter;

/* `trace` gets a line for each statement that starts; it may be NULL. */
struct meter *meter_start(const struct session *session, FILE *trace);
struct tracer *meter_tracer(struct meter *meter);

/* Call after each frame that was traced, so that a statement pays even if none follows it. */
void meter_note_frame(struct meter *meter, const struct machine *machine);

/* Call when the machine has been put back to an earlier time. */
void meter_restart(struct meter *meter);

/* Adds every statement of the map to the tally, run or not, and frees the meter. */
void meter_finish(struct meter *meter, struct tally *tally);

#endif
