/* Telling the user where a program is, in the terms of its listing when there is a map. */
#ifndef PLAYER_HOST_REPORT_H
#define PLAYER_HOST_REPORT_H

#include "player/host/session.h"

/* What the program is doing, as the end of "the program ...", with its line or address. */
const char *report_activity(struct arena *arena, const struct machine_status *status);

/* Where the program is in its listing; no span without a map. */
struct span report_place(struct session *session);

/* An error at that place, with the chain of calls and the variables. */
void report_run_error(struct session *session, enum status status, const char *message);

/* That error, for a machine that has failed, crashed or gone beyond what is emulated. */
void report_fault(struct session *session);

/* That error, for a program that hangs or is late. It is no fault if the machine has a doubt. */
void report_stuck(struct session *session, const char *message);

/* Reports, and returns false, if the media has had nothing to run. */
bool report_check_start(struct session *session);

/* Notes for an error of the caller's own: the program's place in its listing. */
void report_whereabouts(struct session *session);
void report_screen(struct session *session);

#endif
