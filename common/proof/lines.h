/* Notes on what a tool has just reported about one BASIC line. */
#ifndef COMMON_PROOF_LINES_H
#define COMMON_PROOF_LINES_H

#include "common/proof/proof.h"

/*
 * Each takes any offset in the line, and does nothing if `proof` is NULL.
 */

/* The machine would refuse the line: notes the slips that explain it. */
void proof_refused_line(struct proof *proof, size_t at);

/* Its number is out of order, or was used before: notes the number that would fit. */
void proof_misplaced_line(struct proof *proof, size_t at);

/* The same as a warning, where the tool speaks of a repeated number only later. */
void proof_repeated_line(struct proof *proof, size_t at);

#endif
