#include "actionc/ir/ir.h"

void ir_free(struct ir_routine *ir)
{
    VEC_FREE(&ir->code);
    VEC_FREE(&ir->temps);
}

bool operand_same_place(struct operand a, struct operand b)
{
    if (a.kind != b.kind || a.width != b.width || !ref_equal(a.ref, b.ref) || a.temp != b.temp)
        return false;
    return a.via == NULL || operand_same_place(*a.via, *b.via);
}
