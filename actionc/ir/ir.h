/*
 * The intermediate form: three-address code, one list for each routine. An operand in memory is
 * read by the instruction that uses it and no sooner, which is the language's own order of
 * evaluation.
 */
#ifndef ACTIONC_IR_IR_H
#define ACTIONC_IR_IR_H

#include "actionc/tree/tree.h"

enum operand_kind {
    OPERAND_NONE,
    OPERAND_CONSTANT, /* `ref` */
    OPERAND_MEMORY,   /* at `ref` */
    OPERAND_TEMP,     /* number `temp` */
    OPERAND_INDEXED,  /* the byte at `ref` plus the low byte of `via` */
    OPERAND_INDIRECT, /* where the word `via` points; in memory, that must be in page zero */
};

/* An operand that is read at another width is cut, or widened with zeros. */
struct operand {
    enum operand_kind kind;
    unsigned width;
    struct ref ref;
    unsigned temp;
    const struct operand *via; /* memory or a temporary */
};

enum ir_kind {
    IR_SOURCE,      /* what follows comes from `span`: a statement, unless it has no length */
    IR_LABEL,       /* `target` */
    IR_ITEMS,       /* data, a code block or SETs, right here */
    IR_ENTER,       /* stores the arguments of the routine */
    IR_TIMING_LOOP, /* the empty loop from here to `target` must keep its pace */

    IR_MOVE,         /* `result` = `left` */
    IR_BINARY,       /* `result` = `left` `op` `right`, worked out in `type` */
    IR_WORD_ELEMENT, /* `result` = `left` + 2 * `right` */

    IR_JUMP,
    IR_BRANCH,     /* to `target` if `left` `op` `right`, compared in `type` */
    IR_STEP,       /* adds 1 to `result`, and jumps to `target` */
    IR_BEGIN_CALL, /* before the arguments are worked out; calls may nest */
    IR_CALL,       /* of `target`, with `result` if that is used */
    IR_RETURN,
};

struct ir {
    enum ir_kind kind;
    enum operation op;
    enum data_type type;
    struct operand result, left, right;
    struct ref target;
    struct span span;
    bool far;      /* a branch over a JMP, as the cartridge's are: programs are paced by them */
    bool is_block; /* the items are a code block */
    const struct item *items;
    const struct operand *arguments;
    unsigned argument_count;
    const struct routine *callee;
};

/* A partial result. It lives within one statement. */
struct temp {
    unsigned width;
    unsigned home; /* where it must be, if it is an argument; or 0 */
};

struct ir_routine {
    const struct routine *routine;
    VEC(struct ir) code;
    VEC(struct temp) temps;
};

/* All zeros lowers the whole routine, once all that lies before it has been given addresses. */
struct lower_options {
    bool before_linking; /* go by the parser's guess at which pointers are in page zero */

    /* If it is set, it sees each statement first, and may return true to have it left out. */
    bool (*skip)(void *context, const struct statement *statement);
    void *context;
};

/* `ir` starts as all zeros. */
void ir_lower(struct arena *arena, const struct routine *routine, struct lower_options options,
              struct ir_routine *ir);
void ir_free(struct ir_routine *ir);

static inline struct operand operand_number(unsigned number)
{
    return (struct operand){ OPERAND_CONSTANT, 2, .ref = { NULL, (uint16_t)number } };
}

static inline bool operand_is_number(struct operand operand, unsigned number)
{
    return operand.kind == OPERAND_CONSTANT && operand.ref.label == NULL &&
           operand.ref.offset == number;
}

bool operand_same_place(struct operand a, struct operand b);

/* The manual's Error(n) passes n in A alone, but the standard handler reads Y: so both get it. */
static inline bool call_repeats_a_in_y(const struct routine *callee, unsigned argument_bytes)
{
    return argument_bytes == 1 && ref_equal(callee->entry, (struct ref){ NULL, ERROR_JUMP });
}

#endif
