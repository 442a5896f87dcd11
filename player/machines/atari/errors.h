/* What the numbers of ACTION!'s run-time errors mean. From 128 they are CIO's and DOS's. */
#ifndef PLAYER_MACHINES_ATARI_ERRORS_H
#define PLAYER_MACHINES_ATARI_ERRORS_H

const char *atari_error_text(unsigned number);

#endif
