#include "actionc/back/opcodes.h"

#define NO (-1)

/* The condition of a branch is turned round by this bit of its opcode. */
#define BRANCH_SENSE 0x20

static const struct {
    const char *name;
    short opcodes[MODE_COUNT];
} table[MNEMONIC_COUNT] = {
    /* clang-format off */
    /*         none     #    zp  zp,x  zp,y   abs abs,x abs,y  (,x)  (),y    ()   rel */
    { "adc", {   NO, 0x69, 0x65, 0x75,   NO, 0x6D, 0x7D, 0x79, 0x61, 0x71,   NO,   NO } },
    { "and", {   NO, 0x29, 0x25, 0x35,   NO, 0x2D, 0x3D, 0x39, 0x21, 0x31,   NO,   NO } },
    { "asl", { 0x0A,   NO, 0x06, 0x16,   NO, 0x0E, 0x1E,   NO,   NO,   NO,   NO,   NO } },
    { "bcc", {   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO, 0x90 } },
    { "bcs", {   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO, 0xB0 } },
    { "beq", {   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO, 0xF0 } },
    { "bit", {   NO,   NO, 0x24,   NO,   NO, 0x2C,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "bmi", {   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO, 0x30 } },
    { "bne", {   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO, 0xD0 } },
    { "bpl", {   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO, 0x10 } },
    { "brk", { 0x00,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "bvc", {   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO, 0x50 } },
    { "bvs", {   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO, 0x70 } },
    { "clc", { 0x18,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "cld", { 0xD8,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "cli", { 0x58,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "clv", { 0xB8,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "cmp", {   NO, 0xC9, 0xC5, 0xD5,   NO, 0xCD, 0xDD, 0xD9, 0xC1, 0xD1,   NO,   NO } },
    { "cpx", {   NO, 0xE0, 0xE4,   NO,   NO, 0xEC,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "cpy", {   NO, 0xC0, 0xC4,   NO,   NO, 0xCC,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "dec", {   NO,   NO, 0xC6, 0xD6,   NO, 0xCE, 0xDE,   NO,   NO,   NO,   NO,   NO } },
    { "dex", { 0xCA,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "dey", { 0x88,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "eor", {   NO, 0x49, 0x45, 0x55,   NO, 0x4D, 0x5D, 0x59, 0x41, 0x51,   NO,   NO } },
    { "inc", {   NO,   NO, 0xE6, 0xF6,   NO, 0xEE, 0xFE,   NO,   NO,   NO,   NO,   NO } },
    { "inx", { 0xE8,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "iny", { 0xC8,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "jmp", {   NO,   NO,   NO,   NO,   NO, 0x4C,   NO,   NO,   NO,   NO, 0x6C,   NO } },
    { "jsr", {   NO,   NO,   NO,   NO,   NO, 0x20,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "lda", {   NO, 0xA9, 0xA5, 0xB5,   NO, 0xAD, 0xBD, 0xB9, 0xA1, 0xB1,   NO,   NO } },
    { "ldx", {   NO, 0xA2, 0xA6,   NO, 0xB6, 0xAE,   NO, 0xBE,   NO,   NO,   NO,   NO } },
    { "ldy", {   NO, 0xA0, 0xA4, 0xB4,   NO, 0xAC, 0xBC,   NO,   NO,   NO,   NO,   NO } },
    { "lsr", { 0x4A,   NO, 0x46, 0x56,   NO, 0x4E, 0x5E,   NO,   NO,   NO,   NO,   NO } },
    { "nop", { 0xEA,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "ora", {   NO, 0x09, 0x05, 0x15,   NO, 0x0D, 0x1D, 0x19, 0x01, 0x11,   NO,   NO } },
    { "pha", { 0x48,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "php", { 0x08,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "pla", { 0x68,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "plp", { 0x28,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "rol", { 0x2A,   NO, 0x26, 0x36,   NO, 0x2E, 0x3E,   NO,   NO,   NO,   NO,   NO } },
    { "ror", { 0x6A,   NO, 0x66, 0x76,   NO, 0x6E, 0x7E,   NO,   NO,   NO,   NO,   NO } },
    { "rti", { 0x40,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "rts", { 0x60,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "sbc", {   NO, 0xE9, 0xE5, 0xF5,   NO, 0xED, 0xFD, 0xF9, 0xE1, 0xF1,   NO,   NO } },
    { "sec", { 0x38,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "sed", { 0xF8,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "sei", { 0x78,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "sta", {   NO,   NO, 0x85, 0x95,   NO, 0x8D, 0x9D, 0x99, 0x81, 0x91,   NO,   NO } },
    { "stx", {   NO,   NO, 0x86,   NO, 0x96, 0x8E,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "sty", {   NO,   NO, 0x84, 0x94,   NO, 0x8C,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "tax", { 0xAA,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "tay", { 0xA8,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "tsx", { 0xBA,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "txa", { 0x8A,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "txs", { 0x9A,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    { "tya", { 0x98,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO,   NO } },
    /* clang-format on */
};

int opcode_encode(enum mnemonic mnemonic, enum address_mode mode)
{
    return table[mnemonic].opcodes[mode];
}

bool opcode_decode(uint8_t opcode, enum mnemonic *mnemonic, enum address_mode *mode)
{
    for (unsigned row = 0; row < MNEMONIC_COUNT; row++) {
        for (unsigned column = 0; column < MODE_COUNT; column++) {
            if (table[row].opcodes[column] == opcode) {
                *mnemonic = (enum mnemonic)row;
                *mode = (enum address_mode)column;
                return true;
            }
        }
    }
    return false;
}

const char *mnemonic_name(enum mnemonic mnemonic)
{
    return table[mnemonic].name;
}

enum mnemonic branch_opposite(enum mnemonic branch)
{
    int wanted = opcode_encode(branch, MODE_RELATIVE) ^ BRANCH_SENSE;
    enum mnemonic opposite = BCC;
    while (opcode_encode(opposite, MODE_RELATIVE) != wanted)
        opposite++;
    return opposite;
}

unsigned mode_size(enum address_mode mode)
{
    if (mode == MODE_IMPLIED)
        return 1;
    return (mode >= MODE_ABSOLUTE && mode <= MODE_ABSOLUTE_Y) || mode == MODE_INDIRECT ? 3 : 2;
}
