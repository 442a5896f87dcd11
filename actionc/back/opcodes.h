/* The documented instructions of the 6502. */
#ifndef ACTIONC_BACK_OPCODES_H
#define ACTIONC_BACK_OPCODES_H

#include "common/base/util.h"

/* clang-format off */
enum mnemonic {
    ADC, AND, ASL, BCC, BCS, BEQ, BIT, BMI, BNE, BPL, BRK, BVC, BVS, CLC,
    CLD, CLI, CLV, CMP, CPX, CPY, DEC, DEX, DEY, EOR, INC, INX, INY, JMP,
    JSR, LDA, LDX, LDY, LSR, NOP, ORA, PHA, PHP, PLA, PLP, ROL, ROR, RTI,
    RTS, SBC, SEC, SED, SEI, STA, STX, STY, TAX, TAY, TSX, TXA, TXS, TYA,
    MNEMONIC_COUNT
};
/* clang-format on */

enum address_mode {
    MODE_IMPLIED, /* or the accumulator */
    MODE_IMMEDIATE,
    MODE_ZERO_PAGE,
    MODE_ZERO_PAGE_X,
    MODE_ZERO_PAGE_Y,
    MODE_ABSOLUTE,
    MODE_ABSOLUTE_X,
    MODE_ABSOLUTE_Y,
    MODE_INDIRECT_X,
    MODE_INDIRECT_Y,
    MODE_INDIRECT,
    MODE_RELATIVE,
    MODE_COUNT
};

/* -1 if there is no such instruction. */
int opcode_encode(enum mnemonic mnemonic, enum address_mode mode);
bool opcode_decode(uint8_t opcode, enum mnemonic *mnemonic, enum address_mode *mode);
const char *mnemonic_name(enum mnemonic mnemonic);
enum mnemonic branch_opposite(enum mnemonic branch);

/* With the opcode. */
unsigned mode_size(enum address_mode mode);

#endif
