/* What the two halves of the lowering share. */
#ifndef ACTIONC_IR_LOWERING_H
#define ACTIONC_IR_LOWERING_H

#include "actionc/ir/ir.h"

struct lowering {
    struct arena *arena;
    struct ir_routine *ir;
    struct operand target; /* of the assignment under way */
    struct ref exit;       /* of the innermost loop */
};

static inline void lower_emit(struct lowering *lowering, struct ir ir)
{
    VEC_PUSH(&lowering->ir->code, ir);
}

static inline void lower_label(struct lowering *lowering, struct ref label)
{
    lower_emit(lowering, (struct ir){ IR_LABEL, .target = label });
}

static inline void lower_jump(struct lowering *lowering, struct ref label)
{
    lower_emit(lowering, (struct ir){ IR_JUMP, .target = label });
}

/* Emits what finds the value or the place, but does not yet read it. */
struct operand lower_operand(struct lowering *lowering, const struct expr *expr);
void lower_store(struct lowering *lowering, struct operand result, const struct expr *expr);
void lower_discard(struct lowering *lowering, const struct expr *expr);
struct operand lower_call(struct lowering *lowering, const struct expr *call, bool result_used);

/* Jumps to `target` if the condition is `truth`, and otherwise goes on. */
void lower_branch(struct lowering *lowering, const struct expr *condition, bool truth,
                  struct ref target);

/* Puts one labelled item in the code. The caller sees to it that nothing runs into it. */
void lower_data(struct lowering *lowering, struct ref label, struct item item);

#endif
