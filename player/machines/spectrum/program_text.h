/* Reads the BASIC program in the machine's memory, trusting nothing that it finds there. */
#ifndef PLAYER_MACHINES_SPECTRUM_PROGRAM_TEXT_H
#define PLAYER_MACHINES_SPECTRUM_PROGRAM_TEXT_H

#include <stdbool.h>
#include <stdint.h>

struct spectrum;

struct program_walk {
    unsigned statement; /* the address of its keyword */
    unsigned end;       /* of the statement: its colon, THEN or ENTER */
    unsigned line_end;  /* the address of the line's ENTER */
};

/* Starts before the first statement. The walk ends at the first line that is not well formed. */
struct program_walk program_walk(const struct spectrum *zx);
bool program_next_statement(const struct spectrum *zx, struct program_walk *walk);

bool program_is_in_a_line(const struct spectrum *zx, uint16_t address);
bool program_is_in_a_rem(const struct spectrum *zx, uint16_t address);

/* Whether a line has only printable characters from here to its end, as a true remark has. */
bool program_is_text(const struct spectrum *zx, uint16_t address);

/* The first address from here on, and the last code before here, that is no blank. */
uint16_t program_skip_blanks(const struct spectrum *zx, uint16_t address);
uint8_t program_code_before(const struct spectrum *zx, uint16_t address);

/* Whether an operator, a separator or a keyword comes just before. */
bool program_wants_value_at(const struct spectrum *zx, uint16_t address);

#endif
