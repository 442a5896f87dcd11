/* The front end that plays in a window, which can also show a script as it runs. */
#ifndef PLAYER_WINDOW_WINDOW_H
#define PLAYER_WINDOW_WINDOW_H

#include "player/live/live.h"

/* Plays until the person leaves. Returns NULL then, or at once why there can be no window. */
const char *window_play(struct live_session *live);

/* A viewer that shows frames at true speed; the window opens with the first. Close it after use. */
struct viewer *window_viewer(struct diag *diag);
void window_viewer_close(struct viewer *viewer);

#endif
