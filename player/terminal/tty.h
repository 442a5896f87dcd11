/* The terminal itself: raw mode, its size, and the keys that it sends. */
#ifndef PLAYER_TERMINAL_TTY_H
#define PLAYER_TERMINAL_TTY_H

#include "common/base/memory.h"

/* False if standard input and output are not a terminal. Any signal that kills also restores it. */
bool tty_enter(void);
void tty_leave(void);

void tty_size(unsigned *columns, unsigned *rows);

/* Whether it can take more now. Over a slow line, frames are better skipped than queued. */
bool tty_is_ready(void);
void tty_write(struct bytes text);

/* Appends what has been typed, without waiting. False once the terminal has gone. */
bool tty_read(struct buf *typed);

/* Stops the process as Ctrl-Z would, with the terminal restored until it is continued. */
void tty_suspend(void);

#endif
