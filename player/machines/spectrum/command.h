/* Lets a command be typed letter by letter on any firmware, as Sinclair spelled it. */
#ifndef PLAYER_MACHINES_SPECTRUM_COMMAND_H
#define PLAYER_MACHINES_SPECTRUM_COMMAND_H

struct spectrum;

/* As ENTER is taken at the command prompt: turns the edit line's words into keywords. */
void command_tokenize(struct spectrum *zx);

#endif
