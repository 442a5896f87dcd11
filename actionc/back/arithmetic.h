/*
 * Instructions for moves, operators and comparisons. They take about the time that the cartridge's
 * take and use the same registers, since programs are paced by them and code blocks follow them.
 */
#ifndef ACTIONC_BACK_ARITHMETIC_H
#define ACTIONC_BACK_ARITHMETIC_H

#include "actionc/back/emitter.h"

void select_move(struct emitter *emitter, struct operand result, struct operand value);
void select_binary(struct emitter *emitter, const struct ir *ir);
void select_word_element(struct emitter *emitter, const struct ir *ir);
void select_branch(struct emitter *emitter, const struct ir *ir);
void select_step(struct emitter *emitter, const struct ir *ir);

#endif
