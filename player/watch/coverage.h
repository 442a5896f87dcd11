/* A merged tally, written for people and for other tools. */
#ifndef PLAYER_WATCH_COVERAGE_H
#define PLAYER_WATCH_COVERAGE_H

#include "player/watch/tally.h"

/* These two leave out programs that had no map. */
void coverage_write_lcov(const struct tally *tally, struct buf *out);

/* For each listing: the share of rows that ran, and the rows where a typo may still hide. */
void coverage_write_summary(const struct tally *tally, struct buf *out);

/* The rows that ran, the costliest first. */
void coverage_write_profile(const struct tally *tally, struct buf *out);

#endif
