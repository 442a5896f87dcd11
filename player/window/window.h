/* The window, for playing and for watching scripts. */
#ifndef PLAYER_WINDOW_WINDOW_H
#define PLAYER_WINDOW_WINDOW_H

#include "player/live/live.h"

/* Plays until the person leaves. Returns NULL then, or at once why there can be no window. */
const char *window_play(struct live *live);

/* A viewer that shows frames at true speed; the window opens with the first. Close it after use. */
struct viewer *window_viewer(struct diag *diag);
void window_viewer_close(struct viewer *viewer);

#endif
