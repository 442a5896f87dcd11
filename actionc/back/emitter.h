/* Writes instructions whose operand is one byte of an operand of the intermediate form. */
#ifndef ACTIONC_BACK_EMITTER_H
#define ACTIONC_BACK_EMITTER_H

#include "actionc/back/code.h"
#include "actionc/back/temps.h"

#define Y_UNKNOWN (-1)

struct emitter {
    struct arena *arena;
    struct code *code;
    struct allocation allocation;
    int y; /* what Y is known to hold */
};

void emit_line(struct emitter *emitter, struct line line);
void emit_implied(struct emitter *emitter, enum mnemonic mnemonic);
void emit_immediate(struct emitter *emitter, enum mnemonic mnemonic, unsigned value);
void emit_absolute(struct emitter *emitter, enum mnemonic mnemonic, struct ref ref);
void emit_fixed(struct emitter *emitter, enum mnemonic mnemonic, unsigned address);
void emit_branch(struct emitter *emitter, enum mnemonic mnemonic, struct ref target, bool far);
void emit_label(struct emitter *emitter, struct ref label);
void emit_helper(struct emitter *emitter, unsigned vector);
void emit_set_y(struct emitter *emitter, int value);

/* Sets up X or Y as the operand needs, which changes N and Z but not A or the carry. */
void emit_byte(struct emitter *emitter, enum mnemonic mnemonic, struct operand operand,
               unsigned byte);

/* The byte's value if it is known now, or -1. */
int operand_known_byte(struct operand operand, unsigned byte);

/* Whether the byte is at this plain address. */
bool operand_byte_is_at(const struct emitter *emitter, struct operand operand, unsigned byte,
                        unsigned address);

#endif
