/* The proofreader's work on one BASIC line at a time. */
#ifndef COMMON_PROOF_LINES_H
#define COMMON_PROOF_LINES_H

#include "common/proof/proof.h"

#define BASIC_LAST_LINE 9999

/* The language's try_line(), for a line with an edit made. A labelled one needs no number. */
bool proof_try_line(const struct proof *proof, const char *line, size_t len, struct edit edit,
                    struct buf *stored, size_t *reached);

/*
 * Notes on what a tool has just reported. Each takes any offset in the line, and does nothing if
 * `proof` is NULL.
 */

/* The machine would refuse the line: notes the slips that explain it. */
void proof_refused_line(struct proof *proof, size_t at);

/* Its number is out of order, or was used before: notes the number that would fit. */
void proof_misplaced_line(struct proof *proof, size_t at);

/* The same as a warning, where the tool speaks of a repeated number only later. */
void proof_repeated_line(struct proof *proof, size_t at);

#endif
