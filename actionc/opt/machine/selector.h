/* What the parts of the instruction selector share. */
#ifndef ACTIONC_OPT_MACHINE_SELECTOR_H
#define ACTIONC_OPT_MACHINE_SELECTOR_H

#include "actionc/opt/model/model.h"

/* The regs that a loop would like to keep in X and Y, by the CPU's cell; or 0. It is only a
 * habit of loading them there: later passes find that the loads, and often the stores, can go. */
struct loop_registers {
    unsigned regs[CELL_Y + 1];
};

struct selector {
    struct optimiser *opt;
    const struct procedure *proc;
    struct graph *machine;
    struct basic_block *block;
    const struct basic_block *source;
    const struct step *step;
    struct loop_registers registers, last_loaded;
    const struct step *x_used_by;
};

/* One byte of a value. */
struct value_byte {
    struct value value;
    unsigned byte;
};

/* operands.c */
void put(struct selector *selector, struct cpu_instruction instruction);
void put_implied(struct selector *selector, enum mnemonic mnemonic);
void put_number(struct selector *selector, enum mnemonic mnemonic, unsigned number);

/* First loads X or Y as the value needs, which changes neither A nor the carry. */
void put_byte(struct selector *selector, enum mnemonic mnemonic, struct value value, unsigned byte);
void put_copy(struct selector *selector, struct value to, struct value from, unsigned byte);

/* Stores A as the low byte of a result that has no more to it. */
void put_low_result(struct selector *selector, struct value result);

/* The byte's value if it is a known number, or -1. */
int known_byte(struct value value, unsigned byte);
bool a_holds(const struct selector *selector, struct value value, unsigned byte);

/* CELL_X or CELL_Y if the value is a reg that is to live there; or else 0. */
unsigned loop_register_of(const struct selector *selector, struct value value);

/* Whether it can be reached with neither X nor Y. */
bool is_direct(struct value value);

/* Whether INC and the shifts can work on it where it lies. */
bool can_change_in_place(struct selector *selector, struct value value);

static inline struct value value_at(unsigned address, unsigned width)
{
    return (struct value){ VALUE_MEMORY, width, .ref = { NULL, (uint16_t)address } };
}

/* sums.c */
void select_copy(struct selector *selector, struct value result, struct value value);
void select_bytewise(struct selector *selector, struct step step);

/* shifts.c: by a constant. */
void select_shift(struct selector *selector, const struct step *step);

/* tests.c: closes the block, and any others that it needs. */
void select_comparison(struct selector *selector, struct step test, struct basic_block *yes,
                       struct basic_block *no);

/* calls.c */
void select_entry(struct selector *selector);
void select_call(struct selector *selector, const struct step *call);
void select_return(struct selector *selector, const struct step *step);

/* helpers.c */
bool needs_helper(const struct step *step);
void select_helper(struct selector *selector, struct step step);

#endif
