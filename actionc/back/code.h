/* The back end: from the intermediate form to 6502 instructions with symbolic addresses. */
#ifndef ACTIONC_BACK_CODE_H
#define ACTIONC_BACK_CODE_H

#include "actionc/back/opcodes.h"
#include "actionc/base/report.h"
#include "actionc/ir/ir.h"

enum line_kind {
    LINE_INSTRUCTION,
    LINE_HELPER, /* a JSR to where the compile-time vector at `ref` leads */
    LINE_LABEL,
    LINE_SOURCE,
    LINE_ITEMS,
    LINE_BLOCK,
    LINE_ONE_PAGE, /* the code up to `ref` stays in one page, where branches take their least */
};

struct line {
    enum line_kind kind;
    enum mnemonic mnemonic;
    enum mode mode; /* the linker turns absolute modes into page-zero ones where it can */
    struct ref ref;
    bool high;           /* an immediate operand is the high byte of `ref` */
    bool far;            /* a branch is the opposite one, over a JMP */
    bool always;         /* a branch is always taken, so a far one is the JMP alone */
    bool keeps_mode;     /* an index may lead out of page zero */
    struct ref fallback; /* if it has a label, a branch that cannot reach goes there instead */
    struct span span;
    const struct item *items;
    uint16_t address; /* set by the linker */
};

struct code {
    VEC(struct line) lines;
    bool is_optimised;
    const char *why_plain; /* if the optimiser has left it so */
};

/* For the operators that the 6502 does a byte at a time. */
static inline enum mnemonic bytewise_mnemonic(enum operation op)
{
    static const enum mnemonic mnemonics[] = {
        [OP_ADD] = ADC, [OP_SUBTRACT] = SBC, [OP_AND] = AND, [OP_OR] = ORA, [OP_XOR] = EOR,
    };
    return mnemonics[op];
}

/* Appends plain code, which is the cartridge's in layout and in pace. */
void code_generate(struct arena *arena, struct report *report, const struct routine *routine,
                   struct code *code);

#endif
