/* FOR loops that cannot end or cannot start, and subscripts past the end. */
#include "actionc/check/traps.h"
#include "actionc/tree/walk.h"

/* What a loop's body does about the loop's variable. */
struct body_facts {
    struct ref counter;
    bool assigns, compares, leaves;
};

struct open_statement {
    const struct statement *statement;
    struct body_facts facts; /* of a FOR */
};

struct checker {
    struct report *report;
    VEC(struct open_statement) open; /* those round this point */
};

static bool is_variable_at(const struct expr *expr, struct ref place)
{
    return expr != NULL && expr->kind == EXPR_VARIABLE && ref_equal(expr->ref, place);
}

static void note_statement(void *context, const struct statement *statement)
{
    struct body_facts *facts = context;
    facts->assigns |= is_variable_at(statement->target, facts->counter);
    facts->leaves |= statement->kind == STATEMENT_EXIT || statement->kind == STATEMENT_RETURN;
}

static void note_expr(void *context, const struct expr *expr)
{
    struct body_facts *facts = context;
    facts->compares |= expr->kind == EXPR_COMPARE && (is_variable_at(expr->left, facts->counter) ||
                                                      is_variable_at(expr->right, facts->counter));
}

static struct body_facts facts_of(const struct statement *loop)
{
    struct body_facts facts = { loop->target->ref, .leaves = loop->until != NULL };
    struct visitor visitor = { &facts, note_statement, note_expr, NULL };
    walk_statements(loop->body, &visitor);
    walk_expr(loop->until, &visitor);
    return facts;
}

/* A loop that watches its own variable knows how it will end. */
static bool minds_itself(struct body_facts facts)
{
    return facts.assigns || (facts.compares && facts.leaves);
}

/* 0 if it is not a constant. */
static unsigned step_of(const struct statement *loop)
{
    if (loop->step == NULL)
        return 1;
    return expr_is_number(loop->step) ? loop->step->ref.offset : 0;
}

static bool is_negative(const struct expr *expr)
{
    if (expr->kind == EXPR_BINARY)
        return expr->op == OP_SUBTRACT && expr_is_number(expr->left) && expr->left->ref.offset == 0;
    return expr_is_number(expr) && expr->type == TYPE_INT && expr->ref.offset > INT16_MAX;
}

/* A step such as 255 or $FFFF is the same mistake, if the loop starts above its limit. */
static bool counts_down(const struct statement *loop)
{
    unsigned sign = loop->target->type == TYPE_BYTE ? 0x80 : 0x8000;
    return (loop->step != NULL && is_negative(loop->step)) ||
           ((step_of(loop) & sign) != 0 && expr_is_number(loop->value) &&
            expr_is_number(loop->limit) && loop->value->ref.offset > loop->limit->ref.offset);
}

/* Whether the variable wraps round before it has passed the limit, and does so for ever. */
static bool never_passes(const struct statement *loop, unsigned limit, unsigned largest)
{
    unsigned step = step_of(loop) & largest;
    if (limit == largest)
        return true;
    if (step == 0 || !expr_is_number(loop->value))
        return false;
    unsigned grain = step & (0U - step);
    return largest - (largest - (loop->value->ref.offset & largest)) % grain <= limit;
}

static void check_for(struct report *report, const struct statement *loop, struct body_facts facts)
{
    const char *name = loop->target->symbol->name;
    if (counts_down(loop)) {
        report_warning(report, W_NEGATIVE_STEP, loop->step->span,
                       "FOR cannot count down: it runs only while '%s' is at most the limit", name);
        return;
    }
    if (loop->target->type == TYPE_INT || !expr_is_number(loop->limit))
        return;
    bool is_byte = loop->target->type == TYPE_BYTE;
    unsigned largest = is_byte ? UINT8_MAX : UINT16_MAX;
    unsigned limit = loop->limit->ref.offset;
    if (never_passes(loop, limit & largest, largest) && !minds_itself(facts))
        report_warning(report, W_ENDLESS_LOOP, loop->limit->span,
                       "this loop never %s: the %s '%s' wraps round before it can pass %u",
                       facts.leaves ? "runs out" : "ends", is_byte ? "BYTE" : "CARD", name,
                       limit & largest);
    else if (limit > largest)
        report_warning(report, W_CUT_LIMIT, loop->limit->span,
                       "'%s' is a BYTE, so this limit is cut to %u", name, limit & largest);
}

/* The last value that a loop is sure to give the variable, with no IF in between; or -1. */
static long last_value(const struct checker *checker, const struct expr *variable)
{
    for (size_t i = checker->open.count; i-- > 0;) {
        const struct statement *loop = checker->open.items[i].statement;
        if (loop->kind == STATEMENT_IF && i + 1 < checker->open.count)
            return -1;
        if (loop->kind != STATEMENT_FOR || !is_variable_at(variable, loop->target->ref))
            continue;
        struct body_facts facts = checker->open.items[i].facts;
        long step = step_of(loop);
        if (!expr_is_number(loop->value) || !expr_is_number(loop->limit) || step == 0 ||
            facts.assigns || facts.compares || facts.leaves)
            return -1;
        long first = loop->value->ref.offset;
        long limit = loop->limit->ref.offset & (loop->target->type == TYPE_BYTE ? 0xFF : 0xFFFF);
        return first > limit || limit > INT16_MAX ? -1 : limit - (limit - first) % step;
    }
    return -1;
}

/* The same for a subscript, which may go on to add, subtract or multiply by numbers. */
static long last_index(const struct checker *checker, const struct expr *index)
{
    if (expr_is_number(index))
        return index->ref.offset;
    if (index->kind != EXPR_BINARY || !expr_is_number(index->right))
        return last_value(checker, index);
    long left = last_index(checker, index->left);
    long right = index->right->ref.offset;
    long result = index->op == OP_ADD        ? left + right
                  : index->op == OP_SUBTRACT ? left - right
                  : index->op == OP_MULTIPLY ? left * right
                                             : -1;
    return left < 0 || result > (index->type == TYPE_BYTE ? UINT8_MAX : INT16_MAX) ? -1 : result;
}

/* The dimension of an array at a plain address reserves nothing, so programs give any. */
static bool is_overlay(const struct symbol *array)
{
    struct ref place = array->kind == SYMBOL_POINTER ? array->elements : array->address;
    return place.label == NULL && !array->in_library;
}

static void check_subscript(void *context, const struct expr *expr)
{
    const struct checker *checker = context;
    const struct symbol *array = expr->symbol;
    if (expr->kind != EXPR_ELEMENT || expr->left == NULL || !array->is_array ||
        (array->kind == SYMBOL_POINTER && array->changed) || is_overlay(array))
        return;
    /* An array of one element is the custom for memory of unknown size. */
    long count = array->size / type_width(array->type);
    long index = last_index(checker, expr->left);
    if (count <= 1 || index < count || is_negative(expr->left))
        return;
    report_warning(checker->report, W_SUBSCRIPT, expr->left->span,
                   "this subscript %s %ld, but '%s' has room only for elements 0 to %ld",
                   expr_is_number(expr->left) ? "is" : "reaches", index, array->name, count - 1);
}

static void enter(void *context, const struct statement *statement)
{
    struct checker *checker = context;
    struct open_statement open = { .statement = statement };
    if (statement->kind == STATEMENT_FOR) {
        open.facts = facts_of(statement);
        check_for(checker->report, statement, open.facts);
    }
    VEC_PUSH(&checker->open, open);
}

static void leave(void *context, const struct statement *statement)
{
    (void)statement;
    ((struct checker *)context)->open.count--;
}

void check_loops(struct report *report, const struct routine *routine)
{
    struct checker checker = { .report = report };
    walk_statements(routine->body, &(struct visitor){ &checker, enter, check_subscript, leave });
    VEC_FREE(&checker.open);
}
